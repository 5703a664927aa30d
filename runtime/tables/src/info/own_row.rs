//! The row type of a game's own INFORMATION tables, which the engine knows only from the catalogue.

use crate::row::{KeyedRow, Row, column_bit};
use crate::{Cell, TableSchema, Value};
use std::sync::Arc;

/// A copy shares its cells until one is set, so a snapshot allocates nothing for each row.
#[derive(Clone, PartialEq)]
pub(super) struct OwnRow {
    cells: Arc<[Value]>,
    key: Arc<[usize]>,
}

impl Row for OwnRow {
    fn blank(schema: &TableSchema) -> Self {
        OwnRow { cells: vec![Value::Null; schema.columns.len()].into(), key: schema.key().into() }
    }

    fn get(&self, column: usize) -> Cell<'_> {
        self.cells[column].cell()
    }

    fn set(&mut self, column: usize, cell: Cell<'_>) {
        Arc::make_mut(&mut self.cells)[column] = match cell {
            Cell::Real(real) => Value::Real(real + 0.0),
            other => other.to_value(),
        };
    }

    fn tidy(&mut self) -> Option<usize> {
        self.cells.iter().position(|cell| matches!(cell, Value::Real(real) if !real.is_finite()))
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&*self.cells) + size_of_val(&*self.key)
    }

    fn differences(&self, other: &Self) -> u64 {
        let pairs = self.cells.iter().zip(&*other.cells).enumerate();
        pairs.filter(|(_, it)| it.0 != it.1).fold(0, |all, it| all | column_bit(it.0))
    }
}

impl KeyedRow for OwnRow {
    type Key = Box<[Value]>;

    fn key(&self) -> Self::Key {
        self.key.iter().map(|&column| self.cells[column].clone()).collect()
    }
}
