//! Doors, lifts and platforms: what starts them, and how they go from stop to stop. `passage` sees
//! to what is on them or in their way.

mod passage;
mod starting;

pub use starting::{board, call, lock, send, start_with_level, stop, touch};

use crate::Done;
use crate::combat::health::{self, Damage};
use crate::rules::Rules;
use crate::space::Space;
use crate::things::Thing;
use rowcast_assets::Machine;
use rowcast_tables::rows::{
    Event, EventKind, Mover, MoverBlocked, MoverStarts, MoverState, MoverTrip,
};
use rowcast_tables::{Id, InfoTables};

fn state_of(info: &InfoTables, mover: Id<Mover>) -> MoverState {
    info.movers.get(&mover).cloned().unwrap_or(MoverState::new(mover))
}

fn event(rules: &Rules, state: &MoverState, kind: EventKind) -> Event {
    let mut event = Event::of(kind);
    (event.mover, event.amount) = (Some(state.mover), state.place.into());
    event.position = rules.assets.machine(state.mover).pose(state.place).0;
    event
}

/// Movers go before everything else that moves, and carry or shove bodies as they do.
pub fn advance(rules: &Rules, space: &mut Space, info: &mut InfoTables) -> Done {
    let Some(level) = info.progress.level else {
        return Ok(());
    };
    let mut next = 0;
    for (id, row) in rules.movers.entries_referring(Mover::LEVEL, level) {
        let is_held =
            row.starts == MoverStarts::Near && starting::approach(rules, space, info, id)?;
        let Some(mut state) = info.movers.get_next(&id, &mut next).cloned() else {
            continue;
        };
        starting::take_riders(rules, info, &mut state)?;
        state.place = state.place.clamp(0.0, rules.assets.machine(id).last_stop() as f32);
        state.last_place = state.place;
        let is_open = state.place == rules.assets.machine(id).last_stop() as f32;
        let stays_open = is_held && is_open && row.trip == MoverTrip::Return && state.goes_on;
        if let Some(goal) =
            state.goal.filter(|_| info.clock.tick >= state.waits_until && !stays_open)
        {
            if space.is_solid(id) {
                space.follow(rules, info);
            }
            go(rules, space, info, &mut state, goal)?;
        }
        info.movers.put(state)?;
    }
    Ok(())
}

/// One tick's travel towards `goal`, which ends at the next stop at the latest.
fn go(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    state: &mut MoverState,
    goal: i64,
) -> Done {
    let (machine, from) = (rules.assets.machine(state.mover), state.place);
    let goal = goal.clamp(0, machine.last_stop());
    if from == goal as f32 {
        arrive(rules, info, state, goal, goal);
        return Ok(());
    }
    let is_forward = from < goal as f32;
    let next = if is_forward { from.floor() + 1.0 } else { from.ceil() - 1.0 };
    let pace = rules.step / machine.seconds_to(next as i64 + i64::from(!is_forward));
    // Rounding must not cost a whole tick more.
    let arrives = (next - from).abs() <= pace * 1.01;
    let to = if arrives { next } else { from + pace.copysign(next - from) };

    if let Some(blocker) = passage::clear(rules, space, info, state.mover, [from, to])? {
        return be_blocked(rules, space, info, state, blocker, is_forward);
    }
    (state.place, state.blocked_at) = (to, None);
    if !std::mem::replace(&mut state.is_under_way, true) {
        info.raise(event(rules, state, EventKind::Departed))?;
    }
    if !arrives {
        return Ok(());
    }
    let mut arrival = event(rules, state, EventKind::Arrived);
    arrival.amount = if is_round(rules, state, machine) { 0.0 } else { to.into() };
    info.raise(arrival)?;
    arrive(rules, info, state, next as i64, goal);
    Ok(())
}

/// Whether it has gone all the way round a loop, and so is at stop 0 again.
fn is_round(rules: &Rules, state: &MoverState, machine: &Machine) -> bool {
    rules.movers[state.mover].trip == MoverTrip::Loop && state.place == machine.last_stop() as f32
}

/// Decides what it does after reaching `stop`.
fn arrive(rules: &Rules, info: &InfoTables, state: &mut MoverState, stop: i64, goal: i64) {
    let machine = rules.assets.machine(state.mover);
    let last = machine.last_stop();
    if is_round(rules, state, machine) {
        (state.place, state.last_place) = (0.0, state.last_place - last as f32);
    }
    state.goal = match rules.movers[state.mover].trip {
        _ if stop != goal => Some(goal),
        _ if !state.goes_on => None,
        MoverTrip::Return if stop == last => Some(0),
        MoverTrip::Shuttle => Some(last - stop),
        MoverTrip::Loop => Some(last),
        MoverTrip::Stay | MoverTrip::Return => None,
    };
    let wait = rules.ticks(machine.wait_at(stop));
    let waits = wait > 0 && state.goal.is_some() && state.goes_on;
    state.waits_until = if waits { info.clock.tick + 1 + wait } else { 0 };
    state.blocked_at = None;
    state.is_under_way &= state.goal.is_some() && !waits;
}

fn be_blocked(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    state: &mut MoverState,
    blocker: Thing,
    was_forward: bool,
) -> Done {
    let row = &rules.movers[state.mover];
    let blocked_for =
        info.clock.tick.saturating_sub(*state.blocked_at.get_or_insert(info.clock.tick));
    if blocked_for == 0 {
        let mut event = blocker.event(info, EventKind::Blocked);
        event.mover = Some(state.mover);
        info.raise(event)?;
    }
    if row.blocked == MoverBlocked::Reverse && row.trip != MoverTrip::Loop {
        let last = rules.assets.machine(state.mover).last_stop();
        state.goal = Some(match (state.goes_on, was_forward) {
            (true, true) => 0,
            (true, false) => last,
            (false, true) => state.place.floor() as i64,
            (false, false) => state.place.ceil() as i64,
        });
    }
    if blocked_for % rules.ticks(1.0) != 0 {
        return Ok(());
    }
    health::harm(rules, space, info, blocker, Damage::plain(row.crush, rules.normal_damage, None))
}
