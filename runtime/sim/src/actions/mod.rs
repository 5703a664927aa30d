//! Actions: a cause whose conditions hold starts a run, and a run does its steps as they fall due.
//!
//! Causes are taken one at a time. All the actions that one fires have their conditions judged
//! before any of their steps is done, so two with opposite conditions make a switch; and those
//! steps are done before the next cause, so one coin buys one prize. A tick does a bounded number
//! of steps, so a cycle slows down and never hangs.

mod causes;
mod conditions;
mod formulas;
mod playing;
mod targeted;
mod verbs;

pub use conditions::value_of;
pub use formulas::StepFormulas;
pub use verbs::{Deed, perform};

use crate::input::Input;
use crate::rules::Rules;
use crate::scripts::Scripts;
use crate::space::Space;
use crate::{Done, interface, players};
use glam::Vec3;
use rowcast_tables::rows::{Action, ActionCause, ActionState, Event, EventKind, Run, Step};
use rowcast_tables::{Id, InfoTables, Information, RowId};
use std::borrow::Cow;
use std::sync::Arc;

/// An action does not fire while this many of its runs have steps left.
const MOST_RUNS: i64 = 1000;

/// Who and what an action is about.
#[derive(Clone, Copy, Default)]
pub struct Occasion {
    pub instigator: Option<i64>,
    pub subject: Option<i64>,
    pub place: Vec3,
    /// The value of the slider that caused it.
    pub amount: Option<f64>,
}

impl Occasion {
    pub fn of(event: &Event) -> Occasion {
        let amount = (event.kind == EventKind::Slid).then_some(event.amount);
        let Event { instigator, subject, position: place, .. } = *event;
        Occasion { instigator, subject, place, amount }
    }

    /// An event that is about the same.
    pub fn event(self, kind: EventKind) -> Event {
        let mut event = Event::of(kind);
        (event.instigator, event.subject, event.position) =
            (self.instigator, self.subject, self.place);
        event
    }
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

/// Scripts hear of each choice before the next is judged.
pub fn advance(
    rules: &Arc<Rules>,
    space: &mut Space,
    info: &mut Information,
    scripts: &mut Scripts,
    input: &Input,
) -> Done {
    let mut agenda = Agenda { budget: rules.setting.only().action_budget, passed: RowId::new(0) };
    agenda.work_off(rules, space, info)?;
    for position in 0..info.players.len() {
        if let Some((player, body)) = players::active(info, position) {
            causes::answer_input(rules, info, input, &player, &body)?;
            agenda.work_off(rules, space, info)?;
        }
    }
    for (number, choice) in &input.choices {
        interface::choose(rules, info, *number, choice)?;
        agenda.work_off(rules, space, info)?;
        scripts.handle_events(rules, space, info)?;
        agenda.work_off(rules, space, info)?;
    }
    causes::answer_timers(rules, info)?;
    agenda.work_off(rules, space, info)
}

/// How far a tick has come through the runs.
struct Agenda {
    budget: i64,
    /// No run up to this one is due.
    passed: RowId<Run>,
}

impl Agenda {
    /// Does the steps that are due, and answers each event, until neither is left.
    fn work_off(&mut self, rules: &Rules, space: &mut Space, info: &mut Information) -> Done {
        loop {
            let is_due =
                |run: &&Run| run.due <= info.clock.tick && is_here(rules, info, run.action);
            let run = info.runs.after(&self.passed).find(is_due).cloned();
            let newest = info.runs.iter().next_back().map_or(self.passed, |it| it.id);
            // A run goes on until it must wait, before any later one starts.
            self.passed = run.as_ref().map_or(newest, |it| RowId::new(it.id.get() - 1));
            match run {
                Some(run) if self.budget > 0 => {
                    self.budget -= 1;
                    do_step(rules, space, info, run)?;
                }
                Some(_) => {
                    let busiest =
                        info.actions.iter().max_by_key(|it| it.running).map(|it| it.action);
                    busiest.map_or(Ok(()), |action| tell_of_overload(info, action))?;
                    // Events do not last, but the runs that they start do.
                    while causes::answer_next_event(rules, info)? {}
                    return Ok(());
                }
                None if causes::answer_next_event(rules, info)? => {}
                None => return Ok(()),
            }
        }
    }
}

fn steps_from(rules: &Rules, action: Id<Action>, number: i64) -> &[Step] {
    let steps = rules.steps.children(Step::ACTION, action);
    &steps[steps.partition_point(|step| step.number < number)..]
}

fn do_step(rules: &Rules, space: &mut Space, info: &mut Information, mut run: Run) -> Done {
    let steps = steps_from(rules, run.action, run.step);
    let Run { instigator, subject, position: place, amount, .. } = run;
    let occasion = Occasion { instigator, subject, place, amount };
    let step = steps.first().and_then(|step| match step.formulas {
        Some(_) => rules.step_formulas.fill(info, step, &run).map(Cow::Owned),
        None => Some(Cow::Borrowed(step)),
    });
    if let Some(next) = steps.get(1) {
        (run.step, run.due) = (next.number, info.clock.tick + rules.ticks(next.delay));
        info.runs.put(run)?;
    } else {
        info.runs.remove(&run.id);
        info.actions.edit(&run.action, |it| it.running = it.running.max(1) - 1)?;
    }
    space.follow(rules, info);
    step.map_or(Ok(()), |step| perform(rules, space, info, Deed::new(rules, &step, occasion)))
}

/// Starts a run, if the action is live and ready, and its conditions hold. `clicked` is the key of
/// a widget's row.
fn fire(
    rules: &Rules,
    info: &mut InfoTables,
    action: Id<Action>,
    occasion: Occasion,
    clicked: Option<&str>,
) -> Done {
    let (row, mut state, now) = (&rules.actions[action], state_of(info, action), info.clock.tick);
    let is_ready = now >= state.ready_at || row.cause == ActionCause::Timer;
    if !is_ready
        || !is_live(rules, info, &state)
        || !conditions::hold(rules, info, action, occasion)?
    {
        return Ok(());
    }
    if state.running >= MOST_RUNS {
        return tell_of_overload(info, action);
    }
    state.firings = state.firings.saturating_add(1);
    if row.cause != ActionCause::Timer {
        state.ready_at = now + rules.ticks(row.interval);
    }
    let first = steps_from(rules, action, 0).first();
    state.running += i64::from(first.is_some());
    info.actions.put(state)?;
    let mut event = occasion.event(EventKind::Acted);
    event.action = Some(action);
    info.raise(event)?;
    let Some(first) = first else {
        return Ok(());
    };
    let due = now + rules.ticks(first.delay);
    let mut run = Run::new(info.counter.take()?, action, first.number, due);
    (run.instigator, run.subject) = (occasion.instigator, occasion.subject);
    (run.position, run.amount, run.row) = (occasion.place, occasion.amount, clicked.map(Box::from));
    info.runs.put(run)
}

/// At most once in a tick.
fn tell_of_overload(info: &mut InfoTables, action: Id<Action>) -> Done {
    if info.this_ticks_events().any(|it| it.kind == EventKind::Overloaded) {
        return Ok(());
    }
    let mut event = Event::of(EventKind::Overloaded);
    event.action = Some(action);
    info.raise(event)
}
