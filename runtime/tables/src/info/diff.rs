//! Rows on their way out of a world: dumps and diffs, which hold keys and never indices.

use super::Information;
use super::history::History;
use super::table::Stored;
use crate::rows::Player;
use crate::{Cell, RowId, Scope, TableId, TableSchema, Value};
use std::cmp::Ordering;

/// Who rows are for, which decides the scopes that they come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// A save, or the hash: everything but local rows.
    Save,
    /// A render node: everything.
    Node,
    /// An online client: shared rows, and the rows that this player owns.
    Player(RowId<Player>),
}

impl Audience {
    pub fn gets(self, scope: Scope) -> bool {
        match self {
            Audience::Save => scope != Scope::Local,
            Audience::Node => true,
            Audience::Player(_) => matches!(scope, Scope::Shared | Scope::Owner),
        }
    }
}

/// Rows of one table, in key order.
#[derive(Clone, Debug, PartialEq)]
pub struct Sheet {
    pub table: String,
    pub columns: Vec<String>,
    /// The rows, end to end.
    pub cells: Vec<Value>,
}

impl Sheet {
    fn empty(schema: &TableSchema) -> Sheet {
        let columns = schema.column_names().map(String::from).collect();
        Sheet { table: schema.name.clone(), columns, cells: Vec::new() }
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Value]> {
        self.cells.chunks_exact(self.columns.len().max(1))
    }

    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [Value]> {
        self.cells.chunks_exact_mut(self.columns.len().max(1))
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|it| it == name)
    }

    /// Where it has these columns, if it has them all.
    pub fn positions(&self, names: &[String]) -> Option<Vec<usize>> {
        names.iter().map(|name| self.column(name)).collect()
    }

    /// Takes out the rows for which `is_gone`, which has an entry for each, is true.
    pub fn remove_rows(&mut self, is_gone: &[bool]) {
        let (width, mut cells) = (self.columns.len(), 0..);
        self.cells.retain(|_| cells.next().is_some_and(|cell| !is_gone[cell / width]));
    }
}

/// Whole tables.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dump {
    pub sheets: Vec<Sheet>,
}

impl Dump {
    pub fn sheet(&self, table: &str) -> Option<&Sheet> {
        self.sheets.iter().find(|it| it.table == table)
    }

    pub fn sheet_mut(&mut self, table: &str) -> Option<&mut Sheet> {
        self.sheets.iter_mut().find(|it| it.table == table)
    }
}

/// What happened to one table.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The rows that are new or different.
    pub written: Sheet,
    /// The keys of the rows that are gone, end to end.
    pub removed: Vec<Value>,
    /// Whether `written` is the whole table, so that any other row is gone.
    pub whole: bool,
}

/// What turns one state into another. A table that did not change is not in it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diff {
    pub changes: Vec<Change>,
}

/// How much of one world's history a reader has seen. A cursor that is new, or that last looked
/// at another world, is sent whole tables.
#[derive(Clone, Debug, Default)]
pub struct Cursor {
    /// By catalogue position.
    stamps: Vec<Option<u64>>,
    history: Option<History>,
}

impl Information {
    pub fn dump(&self, audience: Audience) -> Dump {
        let changes = self.changes(&mut Cursor::default(), audience).changes;
        Dump { sheets: changes.into_iter().map(|change| change.written).collect() }
    }

    /// What changed since `cursor` last looked, at a cost that follows the change. Moves the cursor
    /// to now.
    pub fn changes(&self, cursor: &mut Cursor, audience: Audience) -> Diff {
        let catalogue = self.content().catalogue();
        if self.history.replaces(&mut cursor.history) {
            cursor.stamps.clear();
        }
        cursor.stamps.resize(catalogue.len(), None);
        let mut diff = Diff::default();
        for (table, _) in catalogue.information().filter(|(_, schema)| audience.gets(schema.scope))
        {
            let now = self.table(table).last_stamp();
            let seen = cursor.stamps[table.0].replace(now);
            if seen != Some(now) {
                diff.push(self.change(table, seen, audience));
            }
        }
        diff
    }

    fn change(&self, table: TableId, seen: Option<u64>, audience: Audience) -> Change {
        let catalogue = self.content().catalogue();
        let schema = &catalogue[table];
        let owner = match (audience, schema.scope) {
            (Audience::Player(player), Scope::Owner) => {
                catalogue.owner_column(schema).map(|column| (column, player))
            }
            _ => None,
        };
        let is_for = |row: &dyn Stored| {
            owner.is_none_or(|(at, player)| row.stored(at) == Cell::Integer(player.get()))
        };
        // Unless the owner is part of the key, another player's row may have been this player's a
        // moment ago.
        let changes_hands = owner.is_some_and(|(column, _)| !schema.key().contains(&column));

        let (mut written, mut removed, mut given_away) =
            (Sheet::empty(schema), Vec::new(), Vec::new());
        let known = seen.is_some_and(|stamp| {
            self.table(table).each_since(
                stamp,
                &mut |row| match is_for(row) {
                    true => self.copy_row(schema, row, &mut written),
                    false if changes_hands => self.copy_key(schema, row, &mut given_away),
                    false => {}
                },
                &mut |row| {
                    if changes_hands || is_for(row) {
                        self.copy_key(schema, row, &mut removed);
                    }
                },
            )
        });
        if !known {
            self.table(table).each(&mut |row| {
                if is_for(row) {
                    self.copy_row(schema, row, &mut written);
                }
            });
        }
        removed.append(&mut given_away);
        Change { written, removed, whole: !known }
    }

    /// What turns this state into `later`, by comparing every row. Both must have the same
    /// catalogue.
    pub fn diff(&self, later: &Information, audience: Audience) -> Diff {
        let catalogue = self.content().catalogue();
        let schemas = catalogue.information().filter(|(_, schema)| audience.gets(schema.scope));
        let mut diff = Diff::default();
        for (table, schema) in schemas {
            let [old, new] = [self, later].map(|info| info.change(table, None, audience).written);
            diff.push(compare(schema, &old, &new));
        }
        diff
    }

    fn copy_row(&self, schema: &TableSchema, row: &dyn Stored, to: &mut Sheet) {
        to.cells.extend(
            (0..schema.columns.len()).map(|column| self.keyed(schema, row, column).to_value()),
        );
    }

    fn copy_key(&self, schema: &TableSchema, row: &dyn Stored, to: &mut Vec<Value>) {
        to.extend(schema.key().iter().map(|&column| self.keyed(schema, row, column).to_value()));
    }
}

impl Diff {
    fn push(&mut self, change: Change) {
        if change.whole || !change.written.cells.is_empty() || !change.removed.is_empty() {
            self.changes.push(change);
        }
    }
}

fn compare<'a>(schema: &'a TableSchema, old: &'a Sheet, new: &'a Sheet) -> Change {
    let key = |row: &'a [Value]| schema.key().iter().map(move |&column| &row[column]);
    let mut change = Change { written: Sheet::empty(schema), removed: Vec::new(), whole: false };
    let (mut old, mut new) = (old.rows().peekable(), new.rows().peekable());
    loop {
        let order = match (old.peek(), new.peek()) {
            (Some(old), Some(new)) => key(old).cmp(key(new)),
            (Some(_), None) => Ordering::Less,
            (None, Some(_)) => Ordering::Greater,
            (None, None) => return change,
        };
        match (old.next_if(|_| order.is_le()), new.next_if(|_| order.is_ge())) {
            (Some(gone), None) => change.removed.extend(key(gone).cloned()),
            (old, Some(new)) if old != Some(new) => change.written.cells.extend_from_slice(new),
            _ => {}
        }
    }
}
