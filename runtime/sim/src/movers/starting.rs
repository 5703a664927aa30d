//! What sets a mover going, and the locks that keep it still.

use super::{event, state_of};
use crate::rules::Rules;
use crate::space::{Space, mover_pose};
use crate::{Done, inventory};
use rapier3d::prelude::Aabb;
use rowcast_tables::rows::{
    Body, Event, EventKind, Item, Level, Mover, MoverStarts, MoverState, MoverTrip,
};
use rowcast_tables::{Id, InfoTables, RowId};
use smallvec::SmallVec;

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

/// The mover's key, if the body has it and no step has barred the mover.
fn key_of(
    rules: &Rules,
    info: &InfoTables,
    state: &MoverState,
    body: RowId<Body>,
) -> Option<Id<Item>> {
    let key = rules.movers[state.mover].lock.filter(|_| state.locked.is_none());
    key.filter(|&key| inventory::count(info, body, key) > 0)
}

/// As `admits`, for a body that stays there. The lock rattles once a second, not in every tick.
fn admits_waiting(
    rules: &Rules,
    info: &mut InfoTables,
    state: &mut MoverState,
    body: RowId<Body>,
) -> Done<bool> {
    let is_rattle = |it: &Event| it.kind == EventKind::Locked && it.mover == Some(state.mover);
    let is_barred = is_locked(rules, state) && key_of(rules, info, state, body).is_none();
    if is_barred && info.events.iter().any(is_rattle) {
        return Ok(false);
    }
    admits(rules, info, state, body)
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
    let key = key_of(rules, info, state, body);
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

/// A body has stepped on to it. That counts while it rests, or is on its way home.
pub fn board(rules: &Rules, info: &mut InfoTables, mover: Id<Mover>) -> Done {
    let (row, mut state) = (&rules.movers[mover], state_of(info, mover));
    let is_free = state.goal.is_none_or(|goal| row.trip == MoverTrip::Return && goal == 0);
    state.boarded = true;
    if row.starts == MoverStarts::Ride && is_free { info.movers.put(state) } else { Ok(()) }
}

/// Starts it for those who have boarded, once it rests and is open to one of them.
pub(super) fn take_riders(rules: &Rules, info: &mut InfoTables, state: &mut MoverState) -> Done {
    if !state.boarded || state.goal.is_some() {
        return Ok(());
    }
    let riders =
        info.bodies.iter().filter(|it| it.riding == Some(state.mover) && it.died_at.is_none());
    let riders: SmallVec<[_; 8]> = riders.map(|it| it.id).collect();
    state.boarded = !riders.is_empty();
    for rider in riders {
        if state.boarded && admits_waiting(rules, info, state, rider)? {
            state.boarded = false;
            begin(rules, state);
        }
    }
    Ok(())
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
    let bounds =
        space.mover_bounds(mover, home).unwrap_or(Aabb::new(home.translation, home.translation));
    for body in space.bodies_near(rules, (bounds, row.range), row.collides_as) {
        is_held |= admits_waiting(rules, info, &mut state, body)?;
    }
    if is_held {
        let is_open = state.place == rules.assets.machine(mover).last_stop() as f32;
        let is_closing = row.trip == MoverTrip::Return && state.goal == Some(0);
        if !is_open && (state.goal.is_none() || is_closing && state.blocked_at.is_none()) {
            begin(rules, &mut state);
        }
        info.movers.put(state)?;
    }
    Ok(is_held)
}

/// Starts those that go from the first, unless something has started or stopped them before; and
/// those whose trip has ended, but has since been made endless.
pub fn start_with_level(rules: &Rules, info: &mut InfoTables, level: Id<Level>) -> Done {
    for (id, row) in rules.movers.entries_referring(Mover::LEVEL, level) {
        let is_endless = matches!(row.trip, MoverTrip::Shuttle | MoverTrip::Loop);
        let is_due = info.movers.get(&id).map_or(row.starts == MoverStarts::Level, |it| {
            is_endless && it.goes_on && it.goal.is_none()
        });
        if is_due {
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

/// An agent waits for it. That sends it on its own trip, if it is at rest and open to all.
pub fn call(rules: &Rules, info: &mut InfoTables, mover: Id<Mover>) -> Done {
    let state = state_of(info, mover);
    let is_free = rules.movers[mover].starts != MoverStarts::Action && !is_locked(rules, &state);
    if is_free && state.goal.is_none() { send(rules, info, mover, None) } else { Ok(()) }
}

fn halt(state: &mut MoverState) {
    (state.goal, state.blocked_at, state.is_under_way, state.goes_on) = (None, None, false, false);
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
