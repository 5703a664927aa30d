//! Works the interface's formulas out, and answers what they ask of it.

mod lists;
mod texts;

use crate::bindings::{controls_on, plain_name};
use crate::plan::Plan;
use rowcast_tables::formula::{Answer, Context, Formula, Oracle, Question, Scope};
use rowcast_tables::rows::{RebindingDevice, Reply};
use rowcast_tables::{Id, Information, Scrap, TableId};
use std::cell::RefCell;
use std::collections::HashMap;

/// A table, and a position in it.
pub type Row = Option<(TableId, usize)>;

/// What is kept from frame to frame, only to save time.
#[derive(Default)]
pub struct Memory {
    lists: lists::Lists,
    texts: texts::Texts,
    conditions: RefCell<HashMap<Id<Reply>, Option<Formula>>>,
}

#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub plan: &'a Plan,
    pub info: &'a Information,
    memory: &'a Memory,
}

impl<'a> Reader<'a> {
    pub fn new(plan: &'a Plan, memory: &'a Memory, info: &'a Information) -> Reader<'a> {
        memory.lists.doubt();
        Reader { plan, info, memory }
    }

    pub fn scope(&self, row: Row) -> Scope<'_> {
        Scope { row, oracle: Some(self), ..Scope::new(self.info, self.info.view.player) }
    }

    /// No formula at all holds.
    pub fn holds(&self, formula: &Option<Formula>, row: Row) -> bool {
        formula.as_ref().is_none_or(|it| it.holds(&self.scope(row)))
    }

    pub fn number(&self, formula: &Option<Formula>, row: Row, usual: f64) -> f64 {
        formula.as_ref().map_or(usual, |it| it.number(&self.scope(row)).unwrap_or(0.0))
    }

    fn controls(&self, action: &str, scope: &Scope<'_>) -> Option<Answer<'static>> {
        let action = self.plan.content.input_actions.find(action)?;
        let device = match self.info.focus.gamepad {
            true => RebindingDevice::Gamepad,
            false => RebindingDevice::Keyboard,
        };
        let mut names = Scrap::default();
        for (at, control) in controls_on(self.info, action, device).enumerate() {
            let own = self.text(&Scrap::of(format_args!("control_{}", control.word())));
            names.push_str(if at == 0 { "" } else { ", " });
            names.push_str(&own.map_or_else(|| plain_name(control), |it| self.fill(it, scope)));
        }
        Some(names.into())
    }

    fn is_offered(&self, reply: &str, scope: &Scope<'_>) -> Option<bool> {
        let content = &*self.plan.content;
        let reply = content.replies.find(reply)?;
        let Some(condition) = &content.replies[reply].condition else {
            return Some(true);
        };
        // A formula of the tick cannot ask this again.
        let mut known = self.memory.conditions.borrow_mut();
        let read = || Formula::new(condition, Context::of_tick(content)).ok();
        Some(known.entry(reply).or_insert_with(read).as_ref()?.holds(scope))
    }
}

impl Oracle for Reader<'_> {
    fn answer(
        &self,
        question: Question,
        [key, more]: [Answer<'_>; 2],
        scope: &Scope<'_>,
    ) -> Answer<'static> {
        let key = key.text(self.info);
        let list = || self.plan.content.widgets.find(&key);
        let answer = match question {
            Question::Text => Some(self.say(&key, &more.text(self.info), scope).into()),
            Question::HasText => Some(self.text(&key).is_some().into()),
            Question::Controls => self.controls(&key, scope),
            Question::Offered => self.is_offered(&key, scope).map(Answer::from),
            Question::Listed => list().map(|it| Answer::Number(self.listing(it).len() as f64)),
            Question::Chosen => list().and_then(|list| {
                let listing = self.listing(list);
                listing.row(self.chosen(list, &listing)).map(|(table, row)| Answer::Row(table, row))
            }),
        };
        answer.unwrap_or(Answer::Empty)
    }
}
