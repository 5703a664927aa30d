//! Items that lie in a level, and the bodies that take them by touch.

use crate::rules::Rules;
use crate::space::Space;
use crate::things::Thing;
use crate::walking::{Figure, SKIN};
use crate::{Done, gravity, inventory, players};
use glam::Vec3;
use rapier3d::parry::query::PointQuery;
use rowcast_tables::rows::{Body, EventKind, Pickup};
use rowcast_tables::{InfoTables, RowId};
use smallvec::SmallVec;

/// In metres. A pickup that hangs no higher than this over a mover goes with it.
const HOVER: f32 = 1.0;

pub fn advance(rules: &Rules, space: &Space, info: &mut InfoTables) -> Done {
    if info.pickups.is_empty() {
        return Ok(());
    }
    let bodies = info.bodies.iter().filter(|it| Some(it.level) == info.progress.level);
    let able = bodies.filter(|body| players::can_act(info, body));
    let touches: SmallVec<[_; 8]> =
        able.flat_map(|body| touched(rules, space, info, body)).collect();
    for (body, id) in touches {
        let Some(&Pickup { item, count, .. }) = info.pickups.get(&id) else {
            continue;
        };
        let taken = inventory::give(rules, info, body, item, count)?;
        if taken > 0 {
            let mut event = Thing::Pickup(id).event(info, EventKind::PickedUp);
            (event.instigator, event.amount) = (Some(body.get()), taken as f64);
            info.raise(event)?;
        }
        match count - taken {
            0 => Thing::Pickup(id).remove(rules, info)?,
            left => info.pickups.edit(&id, |it| it.count = left)?,
        }
    }
    Ok(())
}

/// Finds the mover, if any, that each new pickup lies on.
pub fn settle(rules: &Rules, space: &Space, info: &mut InfoTables) -> Done {
    let level = info.progress.level;
    info.pickups.edit_each(
        |it| !it.settled && Some(it.level) == level,
        |it| {
            let down =
                gravity::at(rules, &info.fields, it.level, it.position).normalize_or(Vec3::NEG_Y);
            let walls = space.sight_of_walls(rules, rules.items[it.item].collides_as);
            let ground = walls.ray(it.position - down * SKIN, down, HOVER + SKIN);
            (it.settled, it.riding) = (true, ground.and_then(|hit| hit.thing.mover()));
        },
    )
}

/// Nothing is taken through a wall.
fn touched(
    rules: &Rules,
    space: &Space,
    info: &InfoTables,
    body: &Body,
) -> impl Iterator<Item = (RowId<Body>, RowId<Pickup>)> {
    let (group, figure) =
        (rules.meeting.of_body(rules, info, body), Figure::of(&rules.actors[body.actor]));
    let pose = figure.pose(body.position, body.tilt);
    let takes_any = rules.items.iter().any(|(_, it)| rules.meeting.meet(group, it.collides_as));
    let is_touched = move |pickup: &&Pickup| {
        let item = &rules.items[pickup.item];
        let centre = pickup.position + pose.rotation * Vec3::Y * item.radius;
        let is_hidden = || {
            let (direction, distance) = (centre - pose.translation).normalize_and_length();
            let wall =
                space.sight_of_walls(rules, group).ray(pose.translation, direction, distance);
            wall.is_some()
        };
        pickup.level == body.level
            && centre.distance_squared(pose.translation) <= (figure.lift.y + item.radius).powi(2)
            && rules.meeting.meet(group, item.collides_as)
            && figure.capsule.distance_to_point(&pose, centre, true) <= item.radius
            && !is_hidden()
    };
    let pickups = info.pickups.iter().take_while(move |_| takes_any);
    pickups.filter(is_touched).map(|pickup| (body.id, pickup.id))
}
