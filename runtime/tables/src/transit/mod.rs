//! A world's rows on their way from one version of a game's content to another.

mod dropping;
mod fitting;
mod renaming;
mod ties;

pub use ties::{Tie, Upshot};

use crate::{Audience, Cell, Content, Dump, Information, Problem, Value};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Transit {
    pub dump: Dump,
    /// As they were when the rows were made, or as a migration has left them.
    pub ties: Vec<Tie>,
    /// What has been changed or dropped on purpose, as warnings.
    pub notes: Vec<Problem>,
}

impl Transit {
    pub fn new(dump: Dump, ties: Vec<Tie>) -> Transit {
        Transit { dump, ties, notes: Vec::new() }
    }

    /// Every row of a world in play, the local ones too.
    pub fn of(info: &Information) -> Transit {
        Transit::new(info.dump(Audience::Node), info.content().catalogue().ties())
    }

    /// The state on `content`, less the tables and columns that its schema no longer has. A row
    /// that names one that is gone does as its reference's `ON DELETE` says. It is an error if that
    /// says nothing, or if a row breaks a rule that is new.
    pub fn into_reloaded(mut self, content: Arc<Content>) -> Result<Information, Problem> {
        self.drop_unknown(content.catalogue());
        self.give_ids(content.catalogue());
        self.drop_strays(&content, false);
        self.rehome(&content);
        Information::load(content, &self.dump)
    }

    /// Makes the rows fit `content` at any cost, and gives what that loses.
    pub fn force_onto(&mut self, content: &Content) -> Vec<Problem> {
        let mut lost = self.drop_unknown(content.catalogue());
        self.give_ids(content.catalogue());
        lost.extend(self.drop_strays(content, true));
        self.rehome(content);
        self.clamp(content.catalogue());
        lost
    }
}

fn cells<'a>(row: &'a [Value], columns: &[usize]) -> Vec<Cell<'a>> {
    columns.iter().map(|&column| row[column].cell()).collect()
}
