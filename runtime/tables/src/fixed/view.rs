//! One column or one reference of any fixed table, looked up once and then read by row number.

use super::table::NO_ROW;
use super::{Array, FixedTable};
use crate::Cell;

/// A column's stored cells.
#[derive(Clone, Copy)]
pub(crate) enum Stored<'a> {
    Field(&'a dyn FixedTable, usize),
    /// Numbers with no NULL among them. The shorter the way to each, the more of their cache misses
    /// the processor overlaps.
    Integers(&'a [i64]),
    Reals(&'a [f64]),
    Array(&'a Array),
    Rows(&'a [u32]),
}

impl<'a> Stored<'a> {
    #[inline(always)]
    fn get(self, row: usize) -> Cell<'a> {
        match self {
            Stored::Field(table, column) => table.field(row, column),
            Stored::Integers(cells) => Cell::Integer(cells[row]),
            Stored::Reals(cells) => Cell::Real(cells[row]),
            Stored::Array(array) => array.get(row),
            Stored::Rows(rows) if rows[row] == NO_ROW => Cell::Null,
            Stored::Rows(rows) => Cell::Integer(rows[row].into()),
        }
    }
}

#[derive(Clone, Copy)]
pub struct ColumnView<'a> {
    pub(super) stored: Stored<'a>,
    /// The keys of the table that the column refers to, if it does.
    pub(super) keys: Option<&'a Array>,
}

impl<'a> ColumnView<'a> {
    /// A cell in its keyed form.
    #[inline(always)]
    pub fn get(self, row: usize) -> Cell<'a> {
        match self.keys {
            None => self.stored.get(row),
            Some(keys) => {
                ReferenceView(self.stored).follow(row).map_or(Cell::Null, |it| keys.get(it))
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct ReferenceView<'a>(pub(super) Stored<'a>);

impl ReferenceView<'_> {
    /// The row that `row` refers to; none if its reference is NULL.
    #[inline(always)]
    pub fn follow(self, row: usize) -> Option<usize> {
        match self.0 {
            Stored::Rows(rows) => Some(rows[row]).filter(|&it| it != NO_ROW).map(|it| it as usize),
            other => other.get(row).as_integer().map(|target| target as usize),
        }
    }
}
