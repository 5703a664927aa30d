//! A world's rows on their way from one version of a game's content to another.

mod dropping;
mod fitting;
mod renaming;

use crate::{Audience, Catalogue, Cell, Content, Dump, Information, Problem, Value};
use std::sync::Arc;

/// A reference from an INFORMATION table to the key of a fixed table, by name.
#[derive(Clone, Debug, PartialEq)]
pub struct Tie {
    pub table: String,
    pub columns: Vec<String>,
    pub target: String,
}

#[derive(Clone, Debug)]
pub struct Transit {
    pub dump: Dump,
    /// As they were when the rows were made, for the new content may have none for a column that a
    /// later migration renames.
    pub ties: Vec<Tie>,
    /// What has been changed or dropped on purpose, as warnings.
    pub notes: Vec<Problem>,
}

impl Catalogue {
    pub fn ties(&self) -> Vec<Tie> {
        let references =
            self.information().flat_map(|(_, it)| it.references.iter().map(move |to| (it, to)));
        references
            .filter(|(_, to)| to.unique == 0 && self[to.target].group.is_fixed())
            .map(|(table, to)| Tie {
                table: table.name.clone(),
                columns: table.names_of(&to.columns),
                target: self[to.target].name.clone(),
            })
            .collect()
    }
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
