//! Patches: how the tables of one pack differ from those of earlier ones. Making and applying one
//! need no catalogue.

mod apply;
mod file;
mod make;

use rowcast_tables::Value;

/// A whole patch, in memory.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    /// What messages call it.
    pub name: String,
    pub game: String,
    /// The pack that applying it gives.
    pub result: Release,
    /// The packs that it was made from.
    pub bases: Vec<Release>,
    /// The names of the result's migrations.
    pub migrations: Vec<String>,
    /// Every table of the result, in a pack's order.
    pub tables: Vec<PatchTable>,
    format: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Release {
    pub version: String,
    pub hash: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PatchTable {
    pub name: String,
    /// Its `CREATE TABLE`, unless every base has the same.
    sql: Option<String>,
    /// Empty if it has no changes.
    pub columns: Vec<String>,
    /// Positions in `columns`.
    pub key: Vec<usize>,
    /// In key order, each with the positions of the bases that need it.
    changes: Vec<(Change, Vec<usize>)>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    /// Empty if it is about the whole table.
    pub key: Vec<Value>,
    pub verb: Verb,
    /// None is of the key.
    pub cells: Vec<CellChange>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellChange {
    pub column: usize,
    /// NULL unless the verb is `Set`.
    pub old: Value,
    pub new: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verb {
    /// Removes every row, as the table has another key now.
    Clear,
    /// Gives every row its cells in new columns.
    Fill,
    Remove,
    Add,
    Set,
}

impl Verb {
    const ALL: [Verb; 5] = [Verb::Clear, Verb::Fill, Verb::Remove, Verb::Add, Verb::Set];

    pub fn word(self) -> &'static str {
        ["clear", "fill", "remove", "add", "set"][self as usize]
    }
}

impl PatchTable {
    /// Those for the base at this position.
    pub fn changes(&self, base: usize) -> impl Iterator<Item = &Change> {
        self.changes.iter().filter(move |it| it.1.contains(&base)).map(|it| &it.0)
    }

    /// The row that a change gives, with NULL in the columns that it leaves alone.
    pub fn row_of(&self, change: &Change) -> Vec<Value> {
        let mut row = vec![Value::Null; self.columns.len()];
        self.key.iter().zip(&change.key).for_each(|(&at, part)| row[at] = part.clone());
        change.cells.iter().for_each(|it| row[it.column] = it.new.clone());
        row
    }
}

impl Patch {
    /// The position of the base that has this hash.
    pub fn base_with(&self, hash: &str) -> Option<usize> {
        self.bases.iter().position(|it| it.hash == hash)
    }
}
