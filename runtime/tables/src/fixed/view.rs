//! One column or one reference of any fixed table, looked up once and then read by row number.

use super::table::NO_ROW;
use super::{Array, FixedTable};
use crate::Cell;

/// A column's stored cells.
#[derive(Clone, Copy)]
pub(crate) enum Stored<'a> {
    Field(&'a dyn FixedTable, usize),
    Array(&'a Array),
    Rows(&'a [u32]),
}

impl<'a> Stored<'a> {
    #[inline]
    fn get(self, row: usize) -> Cell<'a> {
        match self {
            Stored::Field(table, column) => table.field(row, column),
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
    #[inline]
    pub fn get(self, row: usize) -> Cell<'a> {
        match (self.keys, self.stored.get(row)) {
            (Some(keys), Cell::Integer(target)) => keys.get(target as usize),
            (_, cell) => cell,
        }
    }
}

#[derive(Clone, Copy)]
pub struct ReferenceView<'a>(pub(super) Stored<'a>);

impl ReferenceView<'_> {
    /// The row that `row` refers to; none if its reference is NULL.
    #[inline]
    pub fn follow(self, row: usize) -> Option<usize> {
        self.0.get(row).as_integer().map(|target| target as usize)
    }
}
