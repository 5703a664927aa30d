//! Moves things out of walls that have come to stand where they are, and wakes those whose floor
//! has gone. A thing that is where its spawn puts it is there by its author's wish.

use super::note;
use crate::rules::Rules;
use crate::space::{Sight, Space};
use crate::things::is_lost;
use crate::walking::{self, Figure, SKIN};
use crate::{Done, gravity, players};
use glam::{Quat, Vec3};
use rapier3d::parry::shape::{Ball, Shape};
use rowcast_assets::unit;
use rowcast_tables::rows::{Body, FieldState, Pickup, PropState, Spawn};
use rowcast_tables::{Id, InfoTables, Problem, Rows};

/// In metres. Play itself leaves overlaps of less than this, and mends them.
const CAUGHT: f32 = 0.1;
/// How far below a free place there must be ground, in metres.
const DROP: f32 = 3.0;

/// A shape, where it is in the level, and what it must keep out of.
#[derive(Clone, Copy)]
struct Solid<'a> {
    sight: Sight<'a>,
    shape: &'a dyn Shape,
    centre: Vec3,
    turn: Quat,
}

impl Solid<'_> {
    /// Below 0 if it overlaps something, once it has moved by `shift`.
    fn gap(&self, shift: Vec3) -> f32 {
        let sight = self.sight.from(self.centre + shift, self.turn);
        sight.nearest(self.shape, Vec3::ZERO, CAUGHT).map_or(CAUGHT, |it| it.distance)
    }

    /// The shortest shift that frees it: straight up, or aside to somewhere with ground.
    fn way_out(&self, up: Vec3) -> Option<Vec3> {
        const WAYS: u8 = 16;
        let (a, b) = up.any_orthonormal_pair();
        let aside = (0..WAYS).map(|way| {
            let (sin, cos) =
                libm::sincosf(std::f32::consts::TAU * f32::from(way) / f32::from(WAYS));
            a * cos + b * sin
        });
        let ways: Vec<_> = aside.chain([up]).collect();
        let reach = DROP + self.shape.compute_local_aabb().half_extents().max_element();
        let distances = std::iter::successors(Some(CAUGHT), |it| Some(it * 1.05 + CAUGHT));
        let mut shifts = distances
            .take_while(|&it| it < 100.0)
            .flat_map(|it| ways.iter().map(move |way| *way * it));
        shifts.find(|&shift| {
            self.gap(shift) > -SKIN && self.sight.ray(self.centre + shift, -up, reach).is_some()
        })
    }
}

fn is_as_spawned(rules: &Rules, spawn: Option<Id<Spawn>>, position: Vec3) -> bool {
    spawn.is_some_and(|it| rules.spawns[it].position == position) || is_lost(position)
}

fn moved(table: &str, id: i64, kind: &str, shift: Vec3) -> Problem {
    note(
        table,
        id,
        format!("{kind}: it was caught in a wall, and has moved {:.1} m", shift.length()),
    )
}

pub fn free_all(rules: &Rules, info: &mut InfoTables, notes: &mut Vec<Problem>) -> Done {
    let (level, mut space) = (info.progress.level, Space::new(rules, info));
    for body in info.bodies.iter().filter(|it| Some(it.level) == level).cloned().collect::<Vec<_>>()
    {
        notes.extend(free_body(rules, &space, info, body)?);
        space.follow(rules, info);
    }
    for prop in info.props.iter().filter(|it| Some(it.level) == level).cloned().collect::<Vec<_>>()
    {
        notes.extend(free_prop(rules, &space, info, prop)?);
        space.follow(rules, info);
    }
    info.pickups.edit_each(
        |it| Some(it.level) == level,
        |it| notes.extend(free_pickup(rules, &space, &info.fields, it)),
    )
}

fn free_body(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    mut body: Body,
) -> Done<Option<Problem>> {
    let (actor, group) = (&rules.actors[body.actor], rules.meeting.of_body(rules, info, &body));
    let (Figure { capsule, lift }, turn) = (Figure::of(actor), unit(body.tilt));
    let (sight, centre) = (space.sight_of_walls(rules, group), body.position + turn * lift);
    let in_walls = Solid { sight, shape: &capsule, centre, turn };
    if is_as_spawned(rules, body.spawn, body.position) && !body.asleep || is_lost(body.position) {
        return Ok(None);
    }
    if in_walls.gap(Vec3::ZERO) > -CAUGHT {
        let walker = walking::Walker::new(walking::surroundings(rules, space, info, &body), actor);
        body.asleep &= walker.ground(Vec3::ZERO).is_some();
        return info.bodies.put(body).map(|()| None);
    }
    let among_all =
        Solid { sight: space.sight(rules, group).past(Some(body.id.get())), ..in_walls };
    let refuge =
        players::steering(info, body.id).map(|it| players::refuge(rules, info, it, body.level));
    let way_home = refuge.map(|it| it.0 - body.position);
    let Some(shift) = among_all.way_out(turn * Vec3::Y).or(way_home) else {
        return Ok(None);
    };
    let told = moved("info_body", body.id.get(), rules.actors.key(body.actor), shift);
    (body.position, body.last) = (body.position + shift, body.position + shift);
    (body.asleep, body.grounded, body.riding) = (false, false, None);
    info.bodies.put(body).map(|()| Some(told))
}

fn free_prop(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    mut prop: PropState,
) -> Done<Option<Problem>> {
    let solid = space.solid_of(&prop).filter(|_| !is_lost(prop.position));
    let hangs = prop.spawn.is_some_and(|it| rules.spawns[it].asleep);
    let Some((shape, pose)) =
        solid.filter(|_| !hangs || !is_as_spawned(rules, prop.spawn, prop.position))
    else {
        return Ok(None);
    };
    let sight = space.sight_of_walls(rules, rules.props[prop.prop].collides_as);
    let solid = Solid { sight, shape, centre: pose.translation, turn: pose.rotation };
    let up = -gravity::at(rules, &info.fields, prop.level, prop.position).normalize_or(Vec3::NEG_Y);
    let gap = solid.gap(Vec3::ZERO);
    let shift = if gap < -CAUGHT { solid.way_out(up) } else { None };
    let Some(shift) = shift else {
        let all = space.sight(rules, rules.props[prop.prop].collides_as);
        let among_all = Solid { sight: all.past_prop(prop.id.get()), ..solid };
        prop.asleep &= among_all.gap(-up * CAUGHT) < 0.0 || rules.props[prop.prop].gravity == 0.0;
        return info.props.put(prop).map(|()| None);
    };
    let told = moved("info_prop", prop.id.get(), rules.props.key(prop.prop), shift);
    (prop.position, prop.last, prop.asleep) = (prop.position + shift, prop.position + shift, false);
    info.props.put(prop).map(|()| Some(told))
}

fn free_pickup(
    rules: &Rules,
    space: &Space,
    fields: &Rows<FieldState>,
    pickup: &mut Pickup,
) -> Option<Problem> {
    let (item, position) = (&rules.items[pickup.item], pickup.position);
    let up = -gravity::at(rules, fields, pickup.level, position).normalize_or(Vec3::NEG_Y);
    // It is taken only by one who can see its centre.
    let (shape, centre) = (&Ball::new(SKIN * 2.0), position + up * item.radius);
    let sight = space.sight_of_walls(rules, item.collides_as);
    let solid = Solid { sight, shape, centre, turn: Quat::IDENTITY };
    if is_as_spawned(rules, pickup.spawn, position) || solid.gap(Vec3::ZERO) > -SKIN * 2.0 {
        return None;
    }
    let shift = solid.way_out(up)?;
    (pickup.position, pickup.settled) = (position + shift, false);
    Some(moved("info_pickup", pickup.id.get(), rules.items.key(pickup.item), shift))
}
