//! Makes way for one tick of a mover's travel: its riders are carried, and other bodies shoved. The
//! solver does as much for props.

use crate::rules::Rules;
use crate::space::{Space, mover_pose};
use crate::things::Thing;
use crate::walking::{Figure, SKIN, Walker, surroundings};
use crate::{Done, players};
use glam::{Quat, Vec3};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{Aabb, Collider, Pose, Shape};
use rowcast_assets::{bearing, unit, within_half_turn};
use rowcast_tables::rows::{Body, Mover};
use rowcast_tables::{Id, InfoTables};

/// In metres. A prop that is pressed further into anything has nowhere to go.
const SQUEEZED: f32 = 0.03;
/// In metres. Smaller changes of depth are rounding.
const DEEPER: f32 = 1e-4;
const MOST_SHOVES: usize = 3;

struct Passage<'a> {
    rules: &'a Rules,
    space: &'a Space,
    mover: Id<Mover>,
    from: Pose,
    to: Pose,
    /// From the one to the other.
    turn: Quat,
}

/// Gives what leaves no room for a move between two `places` on the path. Then nothing has moved.
pub fn clear(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    mover: Id<Mover>,
    places: [f32; 2],
) -> Done<Option<Thing>> {
    if !space.is_solid(mover) {
        return Ok(None);
    }
    let [from, to] = places.map(|it| mover_pose(rules, mover, it));
    let Some(region) = space.mover_bounds(mover, to).map(|it| it.loosened(SKIN)) else {
        return Ok(None);
    };
    let passage =
        Passage { rules, space, mover, from, to, turn: to.rotation * from.rotation.inverse() };
    // A blow sinks a prop too, but only until the solver has set it going.
    let is_stalled = info.movers.get(&mover).is_some_and(|it| it.blocked_at.is_some());
    let squeezed = space.sunken_props(mover, SQUEEZED).filter(|(_, prop, speed)| {
        let is_sinking = speed * rules.step > passage.carry(prop.translation()).length() / 10.0;
        (is_stalled || is_sinking) && passage.presses_on(prop)
    });
    if let Some(prop) = squeezed.map(|(thing, ..)| thing).min() {
        return Ok(Some(prop));
    }
    let is_concerned = |body: &&Body| passage.concerns(info, body, &region);
    // Each body is tried before any is moved. A second pass spares the tick a list of them.
    let has_no_room =
        |body: &&Body| body.died_at.is_none() && passage.way_for(info, body).is_none();
    if let Some(body) = info.bodies.iter().filter(is_concerned).find(has_no_room) {
        return Ok(Some(Thing::Body(body.id)));
    }
    for position in 0..info.bodies.len() {
        let is_concerned = |body: &&Body| passage.concerns(info, body, &region);
        if let Some(body) = info.bodies.nth(position).filter(is_concerned).cloned() {
            passage.take_along(info, body)?;
        }
    }
    info.pickups
        .edit_each(|it| it.riding == Some(mover), |it| it.position += passage.carry(it.position))?;
    Ok(None)
}

impl Passage<'_> {
    fn concerns(&self, info: &InfoTables, body: &Body, region: &Aabb) -> bool {
        let (rules, row) = (self.rules, &self.rules.movers[self.mover]);
        let is_near = || {
            let figure = Figure::of(&rules.actors[body.actor]);
            figure.capsule.aabb(&figure.pose(body.position, body.tilt)).intersects(region)
                && rules.meeting.meet(row.collides_as, rules.meeting.of_body(rules, info, body))
        };
        body.level == row.level
            && !body.away
            && (body.riding == Some(self.mover) || self.push_on(body).is_some() || is_near())
    }

    /// How far the props that the mover pushes must push a body that is beyond them.
    fn push_on(&self, body: &Body) -> Option<Vec3> {
        let carried = self.carry(body.position);
        let props = self.space.pressing_on(body.id, self.mover);
        let coming = props.filter(|(normal, _)| carried.dot(*normal) > 0.0);
        let pushes =
            coming.map(|(normal, gap)| normal * (carried.dot(normal) + SKIN - gap).max(0.0));
        pushes.filter(|it| *it != Vec3::ZERO).max_by(|a, b| a.length().total_cmp(&b.length()))
    }

    /// How far a shape is inside the mover, were that `at` a pose.
    fn depth(&self, at: Pose, shape: &dyn Shape, pose: Pose) -> f32 {
        self.space.mover_gap((self.mover, at), (shape, pose), 0.0).map_or(0.0, |it| -it.distance)
    }

    fn presses_on(&self, prop: &Collider) -> bool {
        let [before, after] =
            [self.from, self.to].map(|it| self.depth(it, prop.shape(), *prop.position()));
        after > before + DEEPER
    }

    /// How far the body goes, in its own frame; none if walls leave it inside the mover.
    fn way_for(&self, info: &InfoTables, body: &Body) -> Option<Vec3> {
        let (actor, tilt) = (&self.rules.actors[body.actor], unit(body.tilt));
        let sight = surroundings(self.rules, self.space, info, body).past_mover(self.mover);
        let (walker, figure) = (Walker::new(sight, actor), Figure::of(actor));
        let pose = |way: Vec3| figure.pose(body.position + tilt * way, tilt);
        let mut way = Vec3::ZERO;
        if body.riding == Some(self.mover) {
            way = walker.shove(way, tilt.inverse() * self.carry(body.position));
        } else if let Some(push) = self.push_on(body) {
            way = walker.shove(way, tilt.inverse() * push);
        }
        for _ in 0..MOST_SHOVES {
            let shape = (&figure.capsule as &dyn Shape, pose(way));
            match self.space.mover_gap((self.mover, self.to), shape, SKIN / 2.0) {
                Some(near) => way = walker.shove(way, near.normal * (SKIN - near.distance)),
                None => return Some(way),
            }
        }
        let before = self.depth(self.from, &figure.capsule, pose(Vec3::ZERO));
        (self.depth(self.to, &figure.capsule, pose(way)) <= before + DEEPER).then_some(way)
    }

    /// How far the part of the mover that is at `point` goes.
    fn carry(&self, point: Vec3) -> Vec3 {
        let arm = point - self.from.translation;
        self.to.translation - self.from.translation + (self.turn * arm - arm)
    }

    /// A rider turns with the mover, and so does their player's look.
    fn take_along(&self, info: &mut InfoTables, mut body: Body) -> Done {
        let tilt = unit(body.tilt);
        body.position += tilt * self.way_for(info, &body).unwrap_or_default();
        if body.riding == Some(self.mover) && self.to.rotation != self.from.rotation {
            let [yaw, _] = bearing(tilt.inverse() * self.turn * tilt * Vec3::NEG_Z);
            (body.yaw, body.carried_yaw) = (within_half_turn(body.yaw + yaw), yaw);
            if let Some(player) = players::steering(info, body.id).map(|it| it.id) {
                info.players
                    .edit(&player, |it| it.yaw_offset = within_half_turn(it.yaw_offset + yaw))?;
            }
        }
        info.bodies.put(body)
    }
}
