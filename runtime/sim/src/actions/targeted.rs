//! The verbs that are done to bodies, props and pickups, and whom a step means.

use super::verbs::{change_level, count, way};
use super::{Deed, Occasion};
use crate::combat::health::{self, Damage};
use crate::rules::Rules;
use crate::space::Space;
use crate::things::Thing;
use crate::{Done, animation, gravity, interface, inventory, modifiers, physics, players};
use glam::Vec3;
use rowcast_assets::orientation;
use rowcast_tables::rows::{Body, Checkpoint, EventKind, Marker, StepTarget, StepVerb};
use rowcast_tables::{InfoTables, Information};

pub fn perform(rules: &Rules, space: &mut Space, info: &mut Information, deed: Deed<'_>) -> Done {
    targets(rules, info, deed).into_iter().try_for_each(|thing| {
        space.follow(rules, info);
        do_to(rules, space, info, deed, thing)
    })
}

pub fn targets(rules: &Rules, info: &InfoTables, deed: Deed<'_>) -> Vec<Thing> {
    let Deed { step, occasion, .. } = deed;
    if let Some(given) = deed.targets {
        return given.into();
    }
    let one = |id: Option<i64>| id.and_then(|id| Thing::with_id(info, id)).into_iter().collect();
    match (step.spawn, step.target) {
        (Some(spawn), _) => Thing::made_by(rules, info, spawn).collect(),
        _ if step.trigger.is_some() => {
            let inside = info.visits.iter().filter(|it| Some(it.trigger) == step.trigger);
            inside.filter_map(|it| Thing::with_id(info, it.visitor)).collect()
        }
        (None, StepTarget::Subject) => one(occasion.subject),
        (None, StepTarget::Instigator) if occasion.instigator.is_some() => one(occasion.instigator),
        (None, _) => info.players.iter().map(|it| Thing::Body(it.body)).collect(),
    }
}

fn do_to(
    rules: &Rules,
    space: &Space,
    info: &mut Information,
    deed: Deed<'_>,
    thing: Thing,
) -> Done {
    let Deed { step, marker, occasion: Occasion { instigator: source, .. }, .. } = deed;
    let amount = step.amount.unwrap_or(0.0) as f32;
    let body = thing.body().and_then(|id| info.bodies.get(&id)).cloned();
    match (step.verb, body) {
        (StepVerb::Remove, _) => thing.remove(rules, info),
        (StepVerb::Stop, _) => {
            step.animation.map_or(Ok(()), |it| animation::stop(rules, info, thing, it))
        }
        (StepVerb::Push, _) => {
            let pull = thing
                .place(info)
                .map(|(level, place)| gravity::at(rules, &info.fields, level, place));
            let up = pull.and_then(|it| (-it).try_normalize()).unwrap_or(Vec3::Y);
            physics::speed_up(info, thing, marker.map_or(up, way) * amount)
        }
        (StepVerb::Teleport, _) => teleport(rules, space, info, deed, thing),
        (StepVerb::Damage, _) => {
            let kind = step.damage_type.unwrap_or(rules.normal_damage);
            health::harm(rules, space, info, thing, Damage::plain(amount, kind, source))
        }
        (_, Some(body)) => do_to_body(rules, info, deed, &body),
        (_, None) => Ok(()),
    }
}

fn do_to_body(rules: &Rules, info: &mut Information, deed: Deed<'_>, body: &Body) -> Done {
    let Deed { step, marker, occasion: Occasion { instigator: source, .. }, .. } = deed;
    let (id, player) = (body.id, players::steering(info, body.id).map(|it| it.id));
    let amount = step.amount.map_or(f32::MAX, |it| it as f32);
    match (step.verb, step.item, step.modifier, player) {
        (StepVerb::Give, Some(item), ..) => {
            inventory::give(rules, info, id, item, count(step)).map(drop)
        }
        (StepVerb::Take, Some(item), ..) => inventory::take(info, id, item, count(step)).map(drop),
        (StepVerb::Heal, ..) => health::heal(rules, info, id, amount).map(drop),
        (StepVerb::Armour, ..) => health::armour(rules, info, id, amount).map(drop),
        (StepVerb::Apply, item, Some(it), _) => {
            modifiers::apply(rules, info, id, (it, item), source)
        }
        (StepVerb::Dispel, item, Some(it), _) => {
            modifiers::dispel(info, id, (it, item));
            Ok(())
        }
        (StepVerb::Camera, .., Some(player)) => info
            .players
            .edit(&player, |it| (it.camera, it.camera_marker) = (step.camera, step.marker)),
        (StepVerb::Checkpoint, .., Some(player)) => {
            let mut row = Checkpoint::new(player, marker.map_or(body.level, |it| it.level));
            (row.position, row.yaw) =
                marker.map_or((body.position, body.yaw), |it| (it.position, it.yaw));
            row.tick = info.clock.tick;
            info.checkpoints.put(row)
        }
        (StepVerb::Say, .., Some(player)) => interface::say(rules, info, player, deed),
        (StepVerb::Show | StepVerb::Hide, .., Some(player)) => {
            interface::show(rules, info, player, deed)
        }
        _ => Ok(()),
    }
}

/// A player who is sent to another level takes all players along.
fn teleport(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    deed: Deed<'_>,
    thing: Thing,
) -> Done {
    let Deed { step, marker: Some(marker), .. } = deed else {
        return Ok(());
    };
    let Marker { level, position, yaw, .. } = *marker;
    if Some(level) != info.progress.level {
        if thing.body().is_some_and(|body| players::steering(info, body).is_some()) {
            return change_level(rules, info, step);
        }
        crate::triggers::leave_all(info, thing)?;
    }
    match thing {
        Thing::Body(id) => {
            if let Some(mut body) = info.bodies.get(&id).cloned() {
                body.level = level;
                players::place(rules, space, info, body, (position, yaw))?;
            }
        }
        Thing::Prop(id) => info.props.edit(&id, |it| {
            (it.level, it.position, it.rotation) = (level, position, orientation(yaw, 0.0, 0.0));
            (it.last, it.last_rotation) = (it.position, it.rotation);
            (it.velocity, it.spin, it.asleep) = (Vec3::ZERO, Vec3::ZERO, false);
        })?,
        Thing::Pickup(id) => {
            info.pickups.edit(&id, |it| {
                (it.level, it.position, it.yaw) = (level, position, yaw);
                (it.settled, it.riding) = (false, None);
            })?;
        }
        Thing::Block(..) | Thing::Scenery(..) => {}
    }
    thing.tell(info, EventKind::Teleported)
}
