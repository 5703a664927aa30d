//! The row type of a game's own INFORMATION tables, which the engine knows only from the catalogue.

use crate::row::{KeyedRow, Row};
use crate::{Cell, TableSchema, Value};

#[derive(Clone, PartialEq)]
pub(super) struct OwnRow {
    cells: Box<[Value]>,
    key: Box<[usize]>,
}

impl Row for OwnRow {
    fn blank(schema: &TableSchema) -> Self {
        OwnRow { cells: vec![Value::Null; schema.columns.len()].into(), key: schema.key().into() }
    }

    fn get(&self, column: usize) -> Cell<'_> {
        self.cells[column].cell()
    }

    fn set(&mut self, column: usize, cell: Cell<'_>) {
        self.cells[column] = cell.to_value();
    }

    fn tidy(&mut self) -> Option<usize> {
        self.cells.iter_mut().position(|cell| match cell {
            Value::Real(real) => {
                *real += 0.0;
                !real.is_finite()
            }
            _ => false,
        })
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&*self.cells) + size_of_val(&*self.key)
    }
}

impl KeyedRow for OwnRow {
    type Key = Box<[Value]>;

    fn key(&self) -> Self::Key {
        self.key.iter().map(|&column| self.cells[column].clone()).collect()
    }
}
