//! Reads any table of a world in one way, be it fixed or INFORMATION. A row is its position in key
//! order, and cells are keyed.

use super::Information;
use crate::{Cell, Content, TableId, TableSchema, Type, Value, key_text, widened};
use smallvec::SmallVec;
use std::cmp::Ordering;
use std::ops::Range;

impl Information {
    fn is_fixed(&self, table: TableId) -> bool {
        self.content().catalogue()[table].group.is_fixed()
    }

    /// A number that grows with every change to the table.
    pub fn stamp_of(&self, table: TableId) -> u64 {
        self.table(table).last_stamp()
    }

    /// True too if that is no longer known.
    pub fn has_lost_rows_since(&self, table: TableId, stamp: u64) -> bool {
        self.table(table).has_lost_rows_since(stamp)
    }

    /// Of the rows that were written or removed after `stamp`; none if that is no longer known.
    pub fn keys_changed_since(&self, table: TableId, stamp: u64) -> Option<Vec<Vec<Value>>> {
        let (schema, mut written, mut removed) =
            (&self.content().catalogue()[table], vec![], vec![]);
        let key_of =
            |row| schema.key().iter().map(|&it| self.keyed(schema, row, it).to_value()).collect();
        let (write, remove) =
            (&mut |it| written.push(key_of(it)), &mut |it| removed.push(key_of(it)));
        self.table(table).each_since(stamp, write, remove).then(|| [written, removed].concat())
    }

    pub fn length(&self, table: TableId) -> usize {
        if self.is_fixed(table) { self.content().row_count(table) } else { self.row_count(table) }
    }

    pub fn look_up(&self, table: TableId, key: &[Cell<'_>]) -> Option<usize> {
        if self.is_fixed(table) { self.content().find(table, key) } else { self.find(table, key) }
    }

    /// A 32-bit real is [widened].
    pub fn read(&self, table: TableId, row: usize, column: usize) -> Cell<'_> {
        let cell = match self.is_fixed(table) {
            true => self.content().cell(table, row, column),
            false => self.cell(table, row, column).unwrap_or(Cell::Null),
        };
        match cell {
            Cell::Real(real) if self.content().catalogue()[table].columns[column].narrow => {
                Cell::Real(widened(real as f32))
            }
            other => other,
        }
    }

    pub fn key_of(&self, table: TableId, row: usize) -> impl Iterator<Item = Cell<'_>> + Clone {
        let key = self.content().catalogue()[table].key();
        key.iter().map(move |&column| self.read(table, row, column))
    }

    /// The rows whose keys start with these cells.
    pub fn starting_with(&self, table: TableId, start: &[Cell<'_>]) -> Range<usize> {
        let first_that = |is_past: fn(Ordering) -> bool| {
            let (mut low, mut high) = (0, self.length(table));
            while low < high {
                let middle = low.midpoint(high);
                let own = self.key_of(table, middle).take(start.len());
                match is_past(own.cmp(start.iter().copied())) {
                    true => high = middle,
                    false => low = middle + 1,
                }
            }
            low
        };
        first_that(Ordering::is_ge)..first_that(Ordering::is_gt)
    }

    /// The row whose key reads so, with commas between its parts.
    pub fn row_called(&self, table: TableId, text: &str) -> Option<usize> {
        let (schema, length) = (&self.content().catalogue()[table], self.length(table));
        let key_of = |row| key_text(self.key_of(table, row));
        row_called(schema, text, |key| self.look_up(table, key), (length, key_of))
    }
}

impl Content {
    /// The row of a fixed table whose key reads so.
    pub fn row_called(&self, table: TableId, text: &str) -> Option<usize> {
        let rows = (self.row_count(table), |row| self.key_text(table, row));
        row_called(&self.catalogue()[table], text, |key| self.find(table, key), rows)
    }
}

fn row_called(
    schema: &TableSchema,
    text: &str,
    find: impl Fn(&[Cell<'_>]) -> Option<usize>,
    (length, key_of): (usize, impl Fn(usize) -> String),
) -> Option<usize> {
    let parts = text.splitn(schema.key().len(), ", ").zip(schema.key());
    let cells = parts.map(|(part, &column)| match schema.columns[column].ty {
        Type::Integer => part.parse().ok().map(Cell::Integer),
        Type::Real => part.parse().ok().map(Cell::Real),
        _ => Some(Cell::Text(part)),
    });
    let key =
        cells.collect::<Option<SmallVec<[_; 4]>>>().filter(|it| it.len() == schema.key().len());
    // A part may hold a comma of its own.
    let is_unclear = text.matches(", ").count() >= schema.key().len();
    let mut rows = 0..if is_unclear { length } else { 0 };
    key.and_then(|it| find(&it)).or_else(|| rows.find(|&row| key_of(row) == text))
}
