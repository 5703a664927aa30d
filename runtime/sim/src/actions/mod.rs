//! Actions: a cause whose conditions hold starts a run, and a run does its steps as they fall due.
//!
//! All the actions that one event fires have their conditions judged before any of their steps is
//! done, so two with opposite conditions make a switch. A tick does a bounded number of steps, so a
//! cycle slows down and never hangs.

mod causes;
mod conditions;
mod verbs;

use crate::Done;
use crate::input::Input;
use crate::rules::Rules;
use crate::space::Space;
use glam::Vec3;
use rowcast_tables::rows::{Action, ActionCause, ActionState, Event, EventKind, Run, Step};
use rowcast_tables::{Id, InfoTables, RowId};

/// No action fires while this many runs have steps left.
const MOST_RUNS: usize = 10_000;

/// Who and what an action is about.
#[derive(Clone, Copy, Default)]
struct Occasion {
    instigator: Option<i64>,
    subject: Option<i64>,
    place: Vec3,
}

fn state_of(info: &InfoTables, action: Id<Action>) -> ActionState {
    info.actions.get(&action).cloned().unwrap_or(ActionState::new(action))
}

fn is_here(rules: &Rules, info: &InfoTables, action: Id<Action>) -> bool {
    rules.actions[action].level.is_none_or(|level| Some(level) == info.progress.level)
}

/// Whether it could fire at all, whatever the time and its conditions.
fn is_live(rules: &Rules, info: &InfoTables, state: &ActionState) -> bool {
    let row = &rules.actions[state.action];
    let is_spent = row.once && state.firings > 0;
    state.enabled.unwrap_or(row.enabled) && !is_spent && is_here(rules, info, state.action)
}

pub fn advance(rules: &Rules, space: &mut Space, info: &mut InfoTables, input: &Input) -> Done {
    causes::answer_events(rules, info)?;
    causes::answer_input(rules, info, input)?;
    causes::answer_timers(rules, info)?;
    let (mut budget, mut last) = (rules.setting.only().action_budget, RowId::new(0));
    loop {
        let is_due = |run: &&Run| run.due <= info.clock.tick && is_here(rules, info, run.action);
        let Some(run) = info.runs.after(&last).find(is_due).cloned() else {
            return causes::answer_events(rules, info);
        };
        if budget == 0 {
            return tell_of_overload(info, run.action);
        }
        budget -= 1;
        // A run goes on until it must wait, before any later one starts.
        last = RowId::new(run.id.get() - 1);
        do_step(rules, space, info, run)?;
        causes::answer_events(rules, info)?;
    }
}

fn steps_from(rules: &Rules, action: Id<Action>, number: i64) -> &[Step] {
    let steps = rules.steps.children(Step::ACTION, action);
    &steps[steps.partition_point(|step| step.number < number)..]
}

fn do_step(rules: &Rules, space: &mut Space, info: &mut InfoTables, mut run: Run) -> Done {
    let steps = steps_from(rules, run.action, run.step);
    let occasion =
        Occasion { instigator: run.instigator, subject: run.subject, place: run.position };
    if let Some(next) = steps.get(1) {
        (run.step, run.due) = (next.number, info.clock.tick + rules.ticks(next.delay));
        info.runs.put(run)?;
    } else {
        info.runs.remove(&run.id);
    }
    space.follow(rules, info);
    steps.first().map_or(Ok(()), |step| verbs::perform(rules, space, info, step, occasion))
}

/// Starts a run, if the action is live and ready, and its conditions hold.
fn fire(rules: &Rules, info: &mut InfoTables, action: Id<Action>, occasion: Occasion) -> Done {
    let (row, mut state, now) = (&rules.actions[action], state_of(info, action), info.clock.tick);
    let is_ready = now >= state.ready_at || row.cause == ActionCause::Timer;
    if !is_ready
        || !is_live(rules, info, &state)
        || !conditions::hold(rules, info, action, occasion)?
    {
        return Ok(());
    }
    if info.runs.len() >= MOST_RUNS {
        return tell_of_overload(info, action);
    }
    state.firings = state.firings.saturating_add(1);
    if row.cause != ActionCause::Timer {
        state.ready_at = now + rules.ticks(row.interval);
    }
    info.actions.put(state)?;
    let mut event = Event::of(EventKind::Acted);
    (event.action, event.position) = (Some(action), occasion.place);
    (event.instigator, event.subject) = (occasion.instigator, occasion.subject);
    info.raise(event)?;
    let Some(first) = steps_from(rules, action, 0).first() else {
        return Ok(());
    };
    let due = now + rules.ticks(first.delay);
    let mut run = Run::new(info.counter.take()?, action, first.number, due);
    (run.instigator, run.subject, run.position) =
        (occasion.instigator, occasion.subject, occasion.place);
    info.runs.put(run)
}

/// At most once in a tick.
fn tell_of_overload(info: &mut InfoTables, action: Id<Action>) -> Done {
    let mut this_tick = info.events.iter().rev().take_while(|it| it.tick == info.clock.tick);
    if this_tick.any(|it| it.kind == EventKind::Overloaded) {
        return Ok(());
    }
    drop(this_tick);
    let mut event = Event::of(EventKind::Overloaded);
    event.action = Some(action);
    info.raise(event)
}
