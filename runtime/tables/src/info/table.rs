//! An INFORMATION table of any row type, as the shared mechanism sees it.

use super::Rows;
use super::book::{Book, Undoing};
use super::snapshot::Frozen;
use super::wire::Wired;
use crate::row::{KeyedRow, Row};
use crate::{Cell, TableSchema};

/// A row of any type.
pub(crate) trait Stored {
    fn stored(&self, column: usize) -> Cell<'_>;
}

impl<R: Row> Stored for R {
    #[inline]
    fn stored(&self, column: usize) -> Cell<'_> {
        self.get(column)
    }
}

pub(crate) type Visitor<'v, 'r> = &'v mut dyn FnMut(&'r dyn Stored);

/// All cells here are stored cells that their columns have admitted. Rows and keys lie end to end
/// in one slice.
pub(crate) trait InfoTable: Wired {
    fn row_count(&self) -> usize;
    fn last_stamp(&self) -> u64;
    /// True too if that is no longer known.
    fn has_lost_rows_since(&self, stamp: u64) -> bool;
    /// The row at this position in key order.
    fn row_at(&self, position: usize) -> Option<&dyn Stored>;
    fn each<'r>(&'r self, visit: Visitor<'_, 'r>);
    /// Visits what changed after `stamp`, in key order. False, with nothing visited, if that is no
    /// longer known.
    fn each_since<'r>(
        &'r self,
        stamp: u64,
        written: Visitor<'_, 'r>,
        removed: Visitor<'_, 'r>,
    ) -> bool;
    /// Removes `keys`, or with `whole` every row that is not among `rows`; then writes `rows`.
    fn write(&mut self, schema: &TableSchema, whole: bool, keys: &[Cell<'_>], rows: &[Cell<'_>]);
    fn freeze(&self) -> Box<dyn Frozen>;
    /// An empty one, for rows of its type.
    fn new_book(&self) -> Box<dyn Book>;
    fn start_trial(&mut self);
    fn end_trial(&mut self, is_kept: bool);
}

fn build<R: Row>(
    schema: &TableSchema,
    columns: impl Iterator<Item = usize>,
    cells: &[Cell<'_>],
) -> R {
    let mut row = R::blank(schema);
    columns.zip(cells).for_each(|(column, &cell)| row.set(column, cell));
    row.tidy();
    row
}

fn key_from<R: KeyedRow>(schema: &TableSchema, key: &[Cell<'_>]) -> R::Key {
    build::<R>(schema, schema.key().iter().copied(), key).key()
}

fn in_key_order<'r, R: KeyedRow>(rows: impl Iterator<Item = &'r R>, visit: Visitor<'_, 'r>) {
    let mut rows: Vec<_> = rows.map(|row| (row.key(), row)).collect();
    rows.sort_unstable_by(|a, b| a.0.cmp(&b.0));
    rows.dedup_by(|a, b| a.0 == b.0);
    rows.into_iter().for_each(|(_, row)| visit(row));
}

impl<R: KeyedRow> InfoTable for Rows<R> {
    fn row_count(&self) -> usize {
        self.len()
    }

    fn last_stamp(&self) -> u64 {
        self.stamp()
    }

    fn has_lost_rows_since(&self, stamp: u64) -> bool {
        self.removed_since(stamp).is_none_or(|mut gone| gone.next().is_some())
    }

    fn row_at(&self, position: usize) -> Option<&dyn Stored> {
        Some(self.nth(position)?)
    }

    fn each<'r>(&'r self, visit: Visitor<'_, 'r>) {
        self.iter().for_each(|row| visit(row));
    }

    fn each_since<'r>(
        &'r self,
        stamp: u64,
        written: Visitor<'_, 'r>,
        removed: Visitor<'_, 'r>,
    ) -> bool {
        let Some(gone) = self.removed_since(stamp) else {
            return false;
        };
        in_key_order(gone, removed);
        in_key_order(self.changed_since(stamp), written);
        true
    }

    fn freeze(&self) -> Box<dyn Frozen> {
        Box::new(self.iter().cloned().collect::<Vec<_>>())
    }

    fn new_book(&self) -> Box<dyn Book> {
        Box::new(Undoing::<R>(Default::default()))
    }

    fn start_trial(&mut self) {
        Rows::start_trial(self);
    }

    fn end_trial(&mut self, is_kept: bool) {
        Rows::end_trial(self, is_kept);
    }

    fn write(&mut self, schema: &TableSchema, whole: bool, keys: &[Cell<'_>], rows: &[Cell<'_>]) {
        let width = schema.columns.len();
        let mut rows: Vec<R> =
            rows.chunks_exact(width).map(|cells| build(schema, 0..width, cells)).collect();
        rows.sort_by_cached_key(R::key);
        if whole {
            self.retain(|old| rows.binary_search_by_key(&old.key(), R::key).is_ok());
        }
        for key in keys.chunks_exact(schema.key().len()) {
            self.remove(&key_from::<R>(schema, key));
        }
        rows.into_iter().for_each(|row| self.put_tidy(row));
    }
}
