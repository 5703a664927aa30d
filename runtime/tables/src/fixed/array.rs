//! One column's cells, packed by type.

use super::view::Stored;
use crate::{Cell, Type};

/// A growing column of cells of one type, or NULL.
#[derive(Clone, Debug)]
pub struct Array {
    cells: Cells,
    /// A bit for each NULL. It ends at the last one, so a full column pays nothing.
    nulls: Vec<u64>,
}

#[derive(Clone, Debug)]
enum Cells {
    Integer(Vec<i64>),
    Real(Vec<f64>),
    /// All the cells end to end, and where each one ends.
    Text(String, Vec<usize>),
    Blob(Vec<u8>, Vec<usize>),
}

#[inline]
fn span(ends: &[usize], row: usize) -> std::ops::Range<usize> {
    row.checked_sub(1).map_or(0, |before| ends[before])..ends[row]
}

impl Array {
    pub fn new(ty: Type) -> Array {
        let cells = match ty {
            Type::Integer => Cells::Integer(Vec::new()),
            Type::Real => Cells::Real(Vec::new()),
            Type::Text => Cells::Text(String::new(), Vec::new()),
            Type::Blob => Cells::Blob(Vec::new(), Vec::new()),
        };
        Array { cells, nulls: Vec::new() }
    }

    #[inline]
    pub fn len(&self) -> usize {
        match &self.cells {
            Cells::Integer(cells) => cells.len(),
            Cells::Real(cells) => cells.len(),
            Cells::Text(_, ends) | Cells::Blob(_, ends) => ends.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Appends a cell. One of another type is kept as NULL.
    #[inline]
    pub fn push(&mut self, cell: Cell<'_>) {
        match (&mut self.cells, cell) {
            (Cells::Integer(cells), Cell::Integer(integer)) => cells.push(integer),
            (Cells::Real(cells), Cell::Real(real)) => cells.push(real),
            (Cells::Text(all, ends), Cell::Text(text)) => {
                all.push_str(text);
                ends.push(all.len());
            }
            (Cells::Blob(all, ends), Cell::Blob(bytes)) => {
                all.extend_from_slice(bytes);
                ends.push(all.len());
            }
            _ => self.push_null(),
        }
    }

    fn push_null(&mut self) {
        let row = self.len();
        self.nulls.resize(row / 64 + 1, 0);
        self.nulls[row / 64] |= 1 << (row % 64);
        match &mut self.cells {
            Cells::Integer(cells) => cells.push(0),
            Cells::Real(cells) => cells.push(0.0),
            Cells::Text(all, ends) => ends.push(all.len()),
            Cells::Blob(all, ends) => ends.push(all.len()),
        }
    }

    #[inline(always)]
    pub fn get(&self, row: usize) -> Cell<'_> {
        if self.nulls.get(row / 64).is_some_and(|bits| bits >> (row % 64) & 1 == 1) {
            return Cell::Null;
        }
        match &self.cells {
            Cells::Integer(cells) => Cell::Integer(cells[row]),
            Cells::Real(cells) => Cell::Real(cells[row]),
            Cells::Text(all, ends) => Cell::Text(&all[span(ends, row)]),
            Cells::Blob(all, ends) => Cell::Blob(&all[span(ends, row)]),
        }
    }

    #[inline]
    pub(super) fn stored(&self) -> Stored<'_> {
        match (&self.cells, self.nulls.is_empty()) {
            (Cells::Integer(cells), true) => Stored::Integers(cells),
            (Cells::Real(cells), true) => Stored::Reals(cells),
            _ => Stored::Array(self),
        }
    }

    pub(super) fn clear(&mut self) {
        self.nulls.clear();
        match &mut self.cells {
            Cells::Integer(cells) => cells.clear(),
            Cells::Real(cells) => cells.clear(),
            Cells::Text(all, ends) => {
                all.clear();
                ends.clear();
            }
            Cells::Blob(all, ends) => {
                all.clear();
                ends.clear();
            }
        }
    }

    pub fn bytes(&self) -> usize {
        let payload = match &self.cells {
            Cells::Integer(_) | Cells::Real(_) => 0,
            Cells::Text(all, _) => all.len(),
            Cells::Blob(all, _) => all.len(),
        };
        payload + 8 * (self.len() + self.nulls.len())
    }
}
