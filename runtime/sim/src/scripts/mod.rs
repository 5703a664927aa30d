//! A game's scripts. Each handler is called on trial: if it fails, its writes are undone and the
//! game goes on.
//!
//! The machine that runs them holds no state. What scripts make as they load is frozen, and they
//! load without seeing INFORMATION, so a new machine always does what an old one would.

mod budget;
mod cells;
mod faults;
mod freezing;
mod guards;
mod handlers;
mod hits;
mod machine;
mod mathematics;
mod mirror;
mod modules;
mod names;
mod program;
mod queries;
mod rows;
mod stage;
mod types;
mod verbs;

pub use program::{Program, check_script, check_scripts};
pub use types::script_types;

use crate::Done;
use crate::combat::hits::Blow;
use crate::input::Input;
use crate::rules::Rules;
use crate::space::{Hit, Space};
use handlers::{Cause, Handler, Happening};
use machine::Machine;
use rowcast_tables::rows::{Event, EventKind};
use rowcast_tables::{Code, InfoTables, Information, Problem, RowId};
use std::sync::Arc;

/// A tick starts no more handlers once it has taken this many times `script_steps`.
const BUDGETS_A_TICK: i64 = 4;
/// What a call costs a tick before its first step.
const STEPS_A_CALL: i64 = 20;
/// Of each kind. More are not kept until these have been taken.
const MOST_REMARKS: usize = 1000;

/// Something for a game's author to read. It is no part of the game's state.
#[derive(Clone, Debug)]
pub enum Remark {
    Printed { file: String, line: u32, text: String },
    Fault(Problem),
}

pub struct Scripts {
    /// In the order in which scripts have declared them.
    handlers: Arc<[Handler]>,
    machine: Option<Machine>,
    /// The steps that this tick has taken.
    spent: i64,
    remarks: Vec<Remark>,
    /// Of the printed lines among them, and of the faults.
    counts: [usize; 2],
}

impl Clone for Scripts {
    fn clone(&self) -> Scripts {
        Scripts {
            handlers: self.handlers.clone(),
            machine: None,
            spent: 0,
            remarks: Vec::new(),
            counts: [0; 2],
        }
    }
}

impl Scripts {
    pub fn new(rules: &Arc<Rules>) -> Result<Scripts, Problem> {
        let machine = (!rules.scripts.is_empty()).then(|| Machine::new(rules)).transpose()?;
        let handlers = machine.iter().flat_map(Machine::handlers).collect();
        let remarks = machine.iter().flat_map(Machine::take_remarks).collect();
        Ok(Scripts { handlers, machine, spent: 0, remarks, counts: [0; 2] })
    }

    pub fn restart(&mut self) {
        self.machine = None;
    }

    pub fn start_tick(&mut self) {
        self.spent = 0;
    }

    fn listens_to(&self, cause: Cause) -> bool {
        self.handlers.iter().any(|it| it.cause == cause)
    }

    /// The presses and releases in a tick's input, which must not have been remembered yet.
    pub fn edges(&self, info: &Information, input: &Input) -> Vec<Happening> {
        match self.listens_to(Cause::Pressed) || self.listens_to(Cause::Released) {
            true => Happening::of_input(info, input),
            false => Vec::new(),
        }
    }

    /// Handles the events so far, then presses and releases, then the tick itself. An event that a
    /// handler raises waits for the next round, so no cycle can hang.
    pub fn advance(
        &mut self,
        rules: &Arc<Rules>,
        space: &mut Space,
        info: &mut Information,
        edges: Vec<Happening>,
    ) -> Done {
        self.handle_events(rules, space, info)?;
        let tick = self.listens_to(Cause::Tick).then(|| Happening::new(info, Cause::Tick));
        for mut happening in edges.into_iter().chain(tick) {
            self.handle(rules, space, info, &mut happening, 0);
        }
        Ok(())
    }

    /// Those that there are so far, as far as the tick has room.
    pub fn handle_events(
        &mut self,
        rules: &Arc<Rules>,
        space: &mut Space,
        info: &mut Information,
    ) -> Done {
        let newest = info.events.iter().next_back().map_or(0, |it| it.id.get());
        let (mut handled, mut done) = (info.progress.handled, info.progress.handlers_done as usize);
        loop {
            let unseen = info.events.after(&RowId::new(handled));
            let mut unseen = unseen.take_while(|it| it.id.get() <= newest);
            let next = unseen.find(|it| self.listens_to(Cause::Event(it.kind))).cloned();
            drop(unseen);
            let Some(event) = next else {
                (handled, done) = (handled.max(newest), 0);
                break;
            };
            let id = event.id.get();
            if let Some(left) =
                self.handle(rules, space, info, &mut Happening::of_event(event), done)
            {
                done = left;
                break;
            }
            (handled, done) = (id, 0);
        }
        info.progress.edit(|it| (it.handled, it.handlers_done) = (handled, done as i64))
    }

    /// The blow as handlers leave it; none if they have cancelled it.
    pub fn alter(
        &mut self,
        rules: &Arc<Rules>,
        space: &mut Space,
        info: &mut Information,
        blow: Blow,
        hit: &Hit,
    ) -> Option<Blow> {
        if !self.listens_to(Cause::BeforeHit) {
            return Some(blow);
        }
        let mut happening = Happening::of_hit(info, blow, hit);
        self.handle(rules, space, info, &mut happening, 0);
        happening.blow
    }

    fn is_overloaded(&mut self, rules: &Rules, info: &InfoTables) -> bool {
        let is_overloaded = self.spent >= BUDGETS_A_TICK * rules.setting.only().script_steps;
        if is_overloaded {
            let message = "scripts had more to do than one tick may, so some handlers did not run";
            let help = "do less in each tick, or raise script_steps in db_setting";
            let problem = Problem::new(Code::Overloaded, message).help(help).warning();
            self.note_fault(problem, info);
        }
        is_overloaded
    }

    fn note_fault(&mut self, mut problem: Problem, info: &InfoTables) {
        problem.message = format!("in tick {}, {}", info.clock.tick, problem.message);
        self.remark(Remark::Fault(problem));
    }

    /// However much is printed, there is room for faults.
    fn remark(&mut self, remark: Remark) {
        let count = &mut self.counts[usize::from(matches!(remark, Remark::Fault(_)))];
        if *count < MOST_REMARKS {
            *count += 1;
            self.remarks.push(remark);
        }
    }

    pub fn take_remarks(&mut self) -> Vec<Remark> {
        self.counts = [0; 2];
        std::mem::take(&mut self.remarks)
    }

    /// Calls the handlers from position `first` on. Gives the first that the tick had no room for.
    fn handle(
        &mut self,
        rules: &Arc<Rules>,
        space: &mut Space,
        info: &mut Information,
        happening: &mut Happening,
        first: usize,
    ) -> Option<usize> {
        for (position, handler) in self.handlers.clone().iter().enumerate().skip(first) {
            if !handler.answers(happening) {
                continue;
            }
            if self.is_overloaded(rules, info) {
                return Some(position);
            }
            if let Err(problem) = self.call(rules, space, info, position, happening) {
                self.note_fault(handler.blame(problem), info);
            }
        }
        None
    }

    /// How much a handler allocates depends a little on what its machine has done before. So one
    /// that needs over half its bytes is undone, and judged again in a new machine.
    fn call(
        &mut self,
        rules: &Arc<Rules>,
        space: &mut Space,
        info: &mut Information,
        handler: usize,
        happening: &mut Happening,
    ) -> Result<(), Problem> {
        let whole = rules.setting.only().script_bytes as usize;
        let mut bytes = whole / 2;
        loop {
            let machine = match self.machine.take() {
                Some(machine) => machine,
                None => Machine::new(rules).inspect(|it| drop(it.take_remarks()))?,
            };
            let (result, steps) = machine.call(space, info, (handler, happening), bytes);
            let is_short = result.as_ref().is_err_and(|it| it.code == Code::ScriptMemory);
            if is_short && bytes < whole {
                bytes = whole;
                continue;
            }
            self.spent += steps + STEPS_A_CALL;
            machine.take_remarks().into_iter().for_each(|it| self.remark(it));
            self.machine = (!is_short && machine.tidy()).then_some(machine);
            return result;
        }
    }
}

/// Raises the event of each timer that is due.
pub fn ring_timers(info: &mut InfoTables) -> Done {
    let due: Vec<_> = info.timers.iter().filter(|it| it.due <= info.clock.tick).cloned().collect();
    due.into_iter().try_for_each(|timer| {
        info.timers.remove(&timer.id);
        let thing = timer.subject.and_then(|id| crate::things::Thing::with_id(info, id));
        let kind = EventKind::Timer;
        let mut event = thing.map_or(Event::of(kind), |it| it.event(info, kind));
        (event.name, event.subject) = (Some(timer.name), timer.subject);
        info.raise(event)
    })
}
