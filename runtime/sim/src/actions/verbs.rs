//! Does one step. The build has made sure that each verb has the cells that it needs.

use super::conditions::value_of;
use super::{Occasion, fire, state_of};
use crate::combat::health::{self, Damage};
use crate::combat::projectiles;
use crate::rules::Rules;
use crate::space::Space;
use crate::spawns::{self, Order};
use crate::things::Thing;
use crate::{Done, inventory, modifiers, movers, physics, players};
use glam::Vec3;
use rowcast_assets::orientation;
use rowcast_tables::InfoTables;
use rowcast_tables::rows::{
    Body, Checkpoint, Event, EventKind, Marker, ProgressOutcome, Step, StepTarget, StepVerb,
    VariableState,
};

/// No variable grows beyond this, so that none becomes infinite.
const LARGEST: f32 = 1e30;

pub fn perform(
    rules: &Rules,
    space: &mut Space,
    info: &mut InfoTables,
    step: &Step,
    occasion: Occasion,
) -> Done {
    let marker = step.marker.map(|it| &rules.markers[it]);
    match (step.verb, step.mover, step.other) {
        (StepVerb::Spawn, ..) => spawn(rules, info, step, occasion),
        (StepVerb::Fire, ..) => step.projectile.zip(marker).map_or(Ok(()), |(kind, at)| {
            let row = projectiles::ready(rules, info, (kind, at.level), at.position, way(at))?;
            projectiles::launch(info, row)
        }),
        (StepVerb::Move, Some(mover), _) => {
            movers::send(rules, info, mover, step.amount.map(|it| it.round() as i64))
        }
        (StepVerb::Stop, Some(mover), _) => movers::stop(info, mover),
        (StepVerb::Lock, Some(mover), _) => movers::lock(info, mover, true),
        (StepVerb::Unlock, Some(mover), _) => movers::lock(info, mover, false),
        (StepVerb::Level, ..) => change_level(rules, info, step),
        (StepVerb::Set | StepVerb::Add, ..) => set(rules, info, step, occasion),
        (StepVerb::Enable | StepVerb::Disable, _, Some(action)) => {
            let (mut state, enabled) = (state_of(info, action), step.verb == StepVerb::Enable);
            if state.enabled.unwrap_or(rules.actions[action].enabled) != enabled {
                (state.enabled, state.ready_at) = (Some(enabled), 0);
            }
            info.actions.put(state)
        }
        (StepVerb::Run, _, Some(action)) => fire(rules, info, action, occasion),
        (StepVerb::Win, ..) => end(info, ProgressOutcome::Won),
        (StepVerb::Lose, ..) => end(info, ProgressOutcome::Lost),
        _ => targets(info, step, occasion).into_iter().try_for_each(|thing| {
            space.follow(rules, info);
            do_to(rules, space, info, step, (thing, occasion.instigator))
        }),
    }
}

fn way(marker: &Marker) -> Vec3 {
    orientation(marker.yaw, marker.pitch, 0.0) * Vec3::NEG_Z
}

fn count(step: &Step) -> i64 {
    step.amount.map_or(1, |it| it.round() as i64)
}

fn targets(info: &InfoTables, step: &Step, occasion: Occasion) -> Vec<Thing> {
    let one = |id: Option<i64>| id.and_then(|id| Thing::with_id(info, id)).into_iter().collect();
    match (step.spawn, step.target) {
        (Some(spawn), _) => Thing::made_by(info, spawn).collect(),
        (None, StepTarget::Subject) => one(occasion.subject),
        (None, StepTarget::Instigator) if occasion.instigator.is_some() => one(occasion.instigator),
        (None, _) => info.players.iter().map(|it| Thing::Body(it.body)).collect(),
    }
}

fn do_to(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    step: &Step,
    (thing, source): (Thing, Option<i64>),
) -> Done {
    let (amount, marker) = (step.amount.unwrap_or(0.0), step.marker.map(|it| &rules.markers[it]));
    let body = thing.body().and_then(|id| info.bodies.get(&id)).cloned();
    match (step.verb, body) {
        (StepVerb::Remove, _) => thing.remove(rules, info),
        (StepVerb::Push, _) => physics::speed_up(info, thing, marker.map_or(Vec3::Y, way) * amount),
        (StepVerb::Teleport, _) => teleport(rules, space, info, step, thing),
        (StepVerb::Damage, _) => {
            let kind = step.damage_type.unwrap_or(rules.normal_damage);
            health::harm(rules, space, info, thing, Damage { amount, kind, source })
        }
        (_, Some(body)) => do_to_body(rules, info, step, &body, source),
        (_, None) => Ok(()),
    }
}

fn do_to_body(
    rules: &Rules,
    info: &mut InfoTables,
    step: &Step,
    body: &Body,
    source: Option<i64>,
) -> Done {
    let (id, player) = (body.id, players::steering(info, body.id).map(|it| it.id));
    match (step.verb, step.item, step.modifier, player) {
        (StepVerb::Give, Some(item), ..) => {
            inventory::give(rules, info, id, item, count(step)).map(drop)
        }
        (StepVerb::Take, Some(item), ..) => inventory::take(info, id, item, count(step)).map(drop),
        (StepVerb::Heal, ..) => {
            health::heal(rules, info, id, step.amount.unwrap_or(LARGEST)).map(drop)
        }
        (StepVerb::Armour, ..) => {
            health::armour(rules, info, id, step.amount.unwrap_or(LARGEST)).map(drop)
        }
        (StepVerb::Apply, item, Some(it), _) => {
            modifiers::apply(rules, info, id, (it, item), source)
        }
        (StepVerb::Lift, item, Some(it), _) => {
            modifiers::lift(info, id, (it, item));
            Ok(())
        }
        (StepVerb::Camera, .., Some(player)) => info
            .players
            .edit(&player, |it| (it.camera, it.camera_marker) = (step.camera, step.marker)),
        (StepVerb::Checkpoint, .., Some(player)) => {
            let marker = step.marker.map(|it| &rules.markers[it]);
            let mut row = Checkpoint::new(player, marker.map_or(body.level, |it| it.level));
            (row.position, row.yaw) =
                marker.map_or((body.position, body.yaw), |it| (it.position, it.yaw));
            info.checkpoints.put(row)
        }
        _ => Ok(()),
    }
}

/// A player who is sent to another level takes all players along.
fn teleport(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    step: &Step,
    thing: Thing,
) -> Done {
    let Some(marker) = step.marker.map(|it| &rules.markers[it]) else {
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
            info.pickups
                .edit(&id, |it| (it.level, it.position, it.yaw) = (level, position, yaw))?;
        }
        Thing::Block(..) | Thing::Scenery(..) => {}
    }
    thing.tell(info, EventKind::Teleported)
}

fn change_level(rules: &Rules, info: &mut InfoTables, step: &Step) -> Done {
    let level = step.marker.map(|it| rules.markers[it].level).or(step.to_level);
    info.progress.edit(|it| (it.next_level, it.next_marker) = (level, step.marker))
}

/// At a marker, or else where the cause happened.
fn spawn(rules: &Rules, info: &mut InfoTables, step: &Step, occasion: Occasion) -> Done {
    let marker = step.marker.map(|it| &rules.markers[it]);
    let place = match (step.spawn, marker, info.progress.level) {
        (Some(spawn), ..) => return spawns::make(rules, info, spawn),
        (_, Some(it), _) => Order::at(it.level, it.position, it.yaw),
        (.., Some(level)) => Order::at(level, occasion.place, 0.0),
        _ => return Ok(()),
    };
    let items = step.item.map(|item| (item, count(step)));
    Order { actor: step.actor, prop: step.prop, items, ..place }.make(rules, info)
}

fn set(rules: &Rules, info: &mut InfoTables, step: &Step, occasion: Occasion) -> Done {
    let Some(variable) = step.variable else {
        return Ok(());
    };
    let (old, amount) = (value_of(rules, info, variable), step.amount.unwrap_or(1.0));
    let new =
        if step.verb == StepVerb::Add { (old + amount).clamp(-LARGEST, LARGEST) } else { amount };
    if new == old {
        return Ok(());
    }
    info.variables.put(VariableState::new(variable, new))?;
    let mut event = Event::of(EventKind::Changed);
    (event.variable, event.amount, event.position) = (Some(variable), new, occasion.place);
    (event.instigator, event.subject) = (occasion.instigator, occasion.subject);
    info.raise(event)
}

/// The first ending stands.
fn end(info: &mut InfoTables, outcome: ProgressOutcome) -> Done {
    info.progress.edit(|it| {
        if it.outcome == ProgressOutcome::Playing {
            it.outcome = outcome;
        }
    })
}
