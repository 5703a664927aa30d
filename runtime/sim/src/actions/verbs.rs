//! Does one step. The build has made sure that each verb has the cells that it needs.

use super::conditions::value_of;
use super::{Occasion, fire, playing, state_of, targeted};
use crate::combat::projectiles;
use crate::rules::Rules;
use crate::space::Space;
use crate::spawns::Order;
use crate::things::Thing;
use crate::{Done, movers, triggers};
use glam::Vec3;
use rowcast_assets::{BlendedPose, orientation};
use rowcast_tables::rows::{EventKind, Marker, ProgressOutcome, Step, StepVerb, VariableState};
use rowcast_tables::{InfoTables, Information};

/// No variable grows beyond this, so that none becomes infinite.
const LARGEST: f64 = 1e300;
/// In metres. A cause often happens on the floor, which would stop what is launched there.
const LIFT: f32 = 0.3;

/// A step about to be done. A script can say more than a row can.
#[derive(Clone, Copy)]
pub struct Deed<'a> {
    pub step: &'a Step,
    pub occasion: Occasion,
    pub marker: Option<&'a Marker>,
    /// In place of those that the step means.
    pub targets: Option<&'a [Thing]>,
    /// Who fires, if no spawn is named.
    pub shooter: Option<Thing>,
    /// For what is said, as `info_saying` holds them.
    pub parameters: &'a str,
}

impl<'a> Deed<'a> {
    pub fn new(rules: &'a Rules, step: &'a Step, occasion: Occasion) -> Self {
        let marker = step.marker.map(|it| &rules.markers[it]);
        Deed { step, occasion, marker, targets: None, shooter: None, parameters: "" }
    }
}

pub fn perform(rules: &Rules, space: &mut Space, info: &mut Information, deed: Deed<'_>) -> Done {
    let Deed { step, occasion, .. } = deed;
    match (step.verb, step.mover, step.other) {
        (StepVerb::Spawn, ..) => spawn(rules, space, info, deed),
        (StepVerb::Fire, ..) => launch(rules, info, deed),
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
        (StepVerb::Enable | StepVerb::Disable, ..) => {
            let enabled = step.verb == StepVerb::Enable;
            step.field.map_or(Ok(()), |it| crate::gravity::switch(rules, info, it, enabled))?;
            step.emitter.map_or(Ok(()), |it| playing::switch(rules, info, it, enabled))
        }
        (StepVerb::Play, ..) => playing::play(rules, info, deed),
        (StepVerb::Music, ..) => playing::change_music(info, step),
        (StepVerb::Run, _, Some(action)) => fire(rules, info, action, occasion, None),
        (StepVerb::Win, ..) => end(info, ProgressOutcome::Won),
        (StepVerb::Lose, ..) => end(info, ProgressOutcome::Lost),
        _ => targeted::perform(rules, space, info, deed),
    }
}

pub fn way(marker: &Marker) -> Vec3 {
    orientation(marker.yaw, marker.pitch, 0.0) * Vec3::NEG_Z
}

pub fn count(step: &Step) -> i64 {
    step.amount.map_or(1, |it| it.round() as i64)
}

/// Players leave their triggers at once, while the actions of that level can still answer.
pub fn change_level(rules: &Rules, info: &mut InfoTables, step: &Step) -> Done {
    let level = step.marker.map(|it| rules.markers[it].level).or(step.to_level);
    let bodies: Vec<_> = info.players.iter().map(|it| Thing::Body(it.body)).collect();
    bodies.into_iter().try_for_each(|body| triggers::leave_all(info, body))?;
    info.progress.edit(|it| (it.next_level, it.next_marker) = (level, step.marker))
}

/// At a marker, or else where the cause happened.
fn spawn(rules: &Rules, space: &Space, info: &mut InfoTables, deed: Deed<'_>) -> Done {
    let Deed { step, occasion, marker, .. } = deed;
    let place = match (step.spawn, marker, info.progress.level) {
        (Some(spawn), ..) => Order::of_spawn(rules, spawn),
        (_, Some(it), _) => Order::at(it.level, it.position, it.yaw),
        (.., Some(level)) => Order::at(level, occasion.place, 0.0),
        _ => return Ok(()),
    };
    let items = step.item.map(|item| (item, count(step)));
    let order = match step.spawn {
        Some(_) => place,
        None => Order { actor: step.actor, prop: step.prop, items, ..place },
    };
    if order.is_crowded(space, info) { Ok(()) } else { order.make(rules, info) }
}

/// From the marker; or else from the shooter's eye; or else upward from where the cause happened.
fn launch(rules: &Rules, info: &mut InfoTables, deed: Deed<'_>) -> Done {
    let Deed { step, occasion, marker, .. } = deed;
    let made = step.spawn.map(|it| Thing::made_by(rules, info, it).next());
    let (Some(kind), Some(level), None | Some(Some(_))) =
        (step.projectile, info.progress.level, made)
    else {
        return Ok(());
    };
    let shooter = made.flatten().or(deed.shooter);
    let eyes = shooter.and_then(|it| info.bodies.get(&it.body()?));
    let eyes = eyes.map(|body| (body.level, BlendedPose::of(rules, body, info.clock.tick, 1.0)));
    let (level, from, direction) = match (marker, eyes) {
        (Some(marker), _) => (marker.level, marker.position, way(marker)),
        (_, Some((level, pose))) => (level, pose.eye, pose.gaze() * Vec3::NEG_Z),
        _ => (level, occasion.place + Vec3::Y * LIFT, Vec3::Y),
    };
    let mut row = projectiles::ready(rules, info, (kind, level), from, direction)?;
    row.shooter = shooter.and_then(Thing::id);
    projectiles::launch(info, row)
}

fn set(rules: &Rules, info: &mut InfoTables, step: &Step, occasion: Occasion) -> Done {
    let Some(variable) = step.variable else {
        return Ok(());
    };
    let (old, amount) =
        (value_of(rules, info, variable), step.amount.or(occasion.amount).unwrap_or(1.0));
    let new =
        if step.verb == StepVerb::Add { (old + amount).clamp(-LARGEST, LARGEST) } else { amount };
    if new == old {
        return Ok(());
    }
    info.variables.put(VariableState::new(variable, new))?;
    let mut event = occasion.event(EventKind::Changed);
    (event.variable, event.amount) = (Some(variable), new);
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
