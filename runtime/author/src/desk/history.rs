//! Undo and redo. A step holds the texts of its files before and after it, and is undone by merging,
//! so it outlives a save and a change from outside.

use super::unsaved::{Change, Changes};
use super::{Desk, Owed};
use rowcast_tables::{Code, Problem};
use std::collections::VecDeque;

/// The oldest steps go once their texts fill this, but never the last few.
const MOST_BYTES: usize = 1 << 30;
const FEWEST_STEPS: usize = 8;

pub struct Step {
    pub label: String,
    pub changes: Changes,
    pub debt: Debt,
}

/// What a step means for the migration that is owed.
pub enum Debt {
    Made(Owed),
    Paid,
}

impl Step {
    pub fn new(label: String, changes: Changes) -> Step {
        Step { label, changes, debt: Debt::Made(Owed::default()) }
    }
}

#[derive(Default)]
pub struct History {
    done: VecDeque<Step>,
    undone: Vec<Step>,
}

impl History {
    pub fn add(&mut self, step: Step) {
        self.undone.clear();
        self.done.push_back(step);
        let bytes = |step: &Step| {
            step.changes.values().flat_map(|it| &it.old).map(|it| it.len()).sum::<usize>()
        };
        while self.done.len() > FEWEST_STEPS
            && self.done.iter().map(bytes).sum::<usize>() > MOST_BYTES
        {
            self.done.pop_front();
        }
    }
}

impl Desk {
    /// What would be undone, and what redone.
    pub fn steps(&self) -> [Option<&str>; 2] {
        [self.history.done.back(), self.history.undone.last()].map(|it| it.map(|it| &*it.label))
    }

    /// For the renames that stand, since the last migration was added.
    pub fn owed(&self) -> Owed {
        let mut all = Owed::default();
        for step in &self.history.done {
            match &step.debt {
                Debt::Made(owed) => all.add(owed),
                Debt::Paid => all = Owed::default(),
            }
        }
        all
    }

    /// The renames so far need no migration.
    pub fn forgive(&mut self) {
        self.history.done.iter_mut().for_each(|it| it.debt = Debt::Made(Owed::default()));
    }

    pub fn undo(&mut self) -> Result<(), Problem> {
        let Some(step) = self.history.done.pop_back() else { return Ok(()) };
        let (step, result) = self.reverse(step);
        self.history.undone.push(step);
        result
    }

    pub fn redo(&mut self) -> Result<(), Problem> {
        let Some(step) = self.history.undone.pop() else { return Ok(()) };
        let (step, result) = self.reverse(step);
        self.history.done.push_back(step);
        result
    }

    /// Undoes the last step for good, as when a drag goes on or is called off. Nothing is built until
    /// the next edit or refresh.
    pub fn retract(&mut self) -> Result<(), Problem> {
        self.history.done.pop_back().map_or(Ok(()), |it| self.take_back(it).1)
    }

    fn reverse(&mut self, step: Step) -> (Step, Result<(), Problem>) {
        self.refresh();
        let reversed = self.take_back(step);
        self.settle();
        reversed
    }

    /// Gives the step that takes this back in turn. A cell that has been changed outside since stays.
    fn take_back(&mut self, Step { label, changes, debt }: Step) -> (Step, Result<(), Problem>) {
        let (reader, mut result, mut made) = (self.reader(), Ok(()), Changes::new());
        for (path, Change { old, new }) in changes {
            let Ok(now) = self.unsaved.get(&path).map_err(|it| result = Err(it)) else { continue };
            let merged = reader.merge(&path, [&new, &old, &now], false);
            if let Some(clash) = merged.clashes.first() {
                let message =
                    format!("what has been changed outside since is left as it is: {clash}");
                result = Err(Problem::new(Code::Editing, message).file(&path).warning());
            }
            let change = Change { old: now, new: merged.bytes };
            self.unsaved.put(&path, change.clone());
            made.insert(path, change);
        }
        (Step { label, changes: made, debt }, result)
    }
}
