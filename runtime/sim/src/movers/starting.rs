//! What sets a mover going, and the locks that keep it still.

use super::{event, state_of};
use crate::rules::Rules;
use crate::space::{Space, mover_pose};
use crate::walking::Figure;
use crate::{Done, inventory};
use glam::Vec3;
use rapier3d::parry::query::PointQuery;
use rowcast_tables::rows::{Body, EventKind, Level, Mover, MoverStarts, MoverState, MoverTrip};
use rowcast_tables::{Id, InfoTables, RowId};

fn is_locked(rules: &Rules, state: &MoverState) -> bool {
    state.locked.unwrap_or(rules.movers[state.mover].lock.is_some())
}

/// Sends it on its own trip. A second start turns `stay` round, and holds `return` at its far end.
fn begin(rules: &Rules, state: &mut MoverState) {
    let last = rules.assets.machine(state.mover).last_stop();
    let is_far = state.goal.map_or(state.place == last as f32, |goal| goal == last);
    let goal = match rules.movers[state.mover].trip {
        MoverTrip::Stay | MoverTrip::Shuttle if is_far => 0,
        _ => last,
    };
    (state.goal, state.goes_on, state.waits_until) = (Some(goal), true, 0);
}

/// Whether the mover is open to the body, who unlocks it if they have its key.
fn admits(
    rules: &Rules,
    info: &mut InfoTables,
    state: &mut MoverState,
    body: RowId<Body>,
) -> Done<bool> {
    if !is_locked(rules, state) {
        return Ok(true);
    }
    let row = &rules.movers[state.mover];
    let key = row.lock.filter(|&key| inventory::count(info, body, key) > 0);
    let mut event = event(rules, state, key.map_or(EventKind::Locked, |_| EventKind::Unlocked));
    (event.instigator, event.item) = (Some(body.get()), row.lock);
    info.raise(event)?;
    if let Some(key) = key {
        state.locked = Some(false);
        inventory::take(info, body, key, row.spends_key.into())?;
    }
    Ok(key.is_some())
}

/// A body has used it. One that goes on for ever is switched on and off so.
pub fn touch(rules: &Rules, info: &mut InfoTables, mover: Id<Mover>, body: RowId<Body>) -> Done {
    let (row, mut state) = (&rules.movers[mover], state_of(info, mover));
    if row.starts != MoverStarts::Use || !admits(rules, info, &mut state, body)? {
        return Ok(());
    }
    match row.trip {
        MoverTrip::Shuttle | MoverTrip::Loop if state.goal.is_some() => halt(&mut state),
        _ => begin(rules, &mut state),
    }
    info.movers.put(state)
}

/// A body has stepped on to it.
pub fn board(rules: &Rules, info: &mut InfoTables, mover: Id<Mover>, body: RowId<Body>) -> Done {
    let mut state = state_of(info, mover);
    let waits_for_riders = rules.movers[mover].starts == MoverStarts::Ride && state.goal.is_none();
    if !waits_for_riders || !admits(rules, info, &mut state, body)? {
        return Ok(());
    }
    begin(rules, &mut state);
    info.movers.put(state)
}

/// Starts it for the bodies that are near. True if any is.
pub(super) fn approach(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    mover: Id<Mover>,
) -> Done<bool> {
    let (row, mut state, mut is_held) = (&rules.movers[mover], state_of(info, mover), false);
    let home = mover_pose(rules, mover, 0.0);
    let bounds = space.mover_bounds(mover, home);
    for position in 0..info.bodies.len() {
        let body =
            info.bodies.nth(position).filter(|it| it.level == row.level && it.died_at.is_none());
        let Some(body) = body else {
            continue;
        };
        let figure = Figure::of(&rules.actors[body.actor]);
        let middle: Vec3 = figure.pose(body.position, body.tilt).translation;
        let distance = bounds.map_or(middle.distance(home.translation), |it| {
            it.distance_to_local_point(middle, true)
        });
        if distance > row.range
            || !rules.meeting.meet(row.collides_as, rules.meeting.of_body(rules, info, body))
        {
            continue;
        }
        // A lock rattles once a second, and not in every tick.
        let id = body.id;
        let has_key = row.lock.is_some_and(|key| inventory::count(info, id, key) > 0);
        let has_rattled =
            || info.events.iter().any(|it| it.kind == EventKind::Locked && it.mover == Some(mover));
        if has_key || !is_locked(rules, &state) || !has_rattled() {
            is_held |= admits(rules, info, &mut state, id)?;
        }
    }
    if is_held {
        let is_open = state.place == rules.assets.machine(mover).last_stop() as f32;
        let is_closing = row.trip == MoverTrip::Return && state.goal == Some(0);
        if !is_open && (state.goal.is_none() || is_closing && !state.is_blocked) {
            begin(rules, &mut state);
        }
        info.movers.put(state)?;
    }
    Ok(is_held)
}

/// Starts those that go from the first, unless something has started or stopped them before.
pub fn start_with_level(rules: &Rules, info: &mut InfoTables, level: Id<Level>) -> Done {
    for (id, row) in rules.movers.entries_referring(Mover::LEVEL, level) {
        if row.starts == MoverStarts::Level && info.movers.get(&id).is_none() {
            send(rules, info, id, None)?;
        }
    }
    Ok(())
}

/// To a stop, where it stays, or else on its own trip. No lock holds it.
pub fn send(rules: &Rules, info: &mut InfoTables, mover: Id<Mover>, stop: Option<i64>) -> Done {
    let mut state = state_of(info, mover);
    begin(rules, &mut state);
    if let Some(stop) = stop {
        let last = rules.assets.machine(mover).last_stop();
        (state.goal, state.goes_on) = (Some(stop.clamp(0, last)), false);
    }
    info.movers.put(state)
}

fn halt(state: &mut MoverState) {
    (state.goal, state.is_under_way, state.is_blocked) = (None, false, false);
}

pub fn stop(info: &mut InfoTables, mover: Id<Mover>) -> Done {
    let mut state = state_of(info, mover);
    halt(&mut state);
    info.movers.put(state)
}

pub fn lock(info: &mut InfoTables, mover: Id<Mover>, locked: bool) -> Done {
    let mut state = state_of(info, mover);
    state.locked = Some(locked);
    info.movers.put(state)
}
