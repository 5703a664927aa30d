//! The filled cells of one sheet. Its memory follows their number, wherever they lie.

use super::{Raw, Row};
use crate::limits::{MOST_CELLS, MOST_COLUMNS, MOST_HELD_BYTES, over};
use crate::memo::Print;
use crate::text::with_plain_newlines;
use rowcast_tables::{Cell, Problem};
use std::ops::{Range, RangeInclusive};

/// A block of merged cells. Rows are numbered from 1, and columns from 0.
#[derive(Clone, Debug, Hash)]
pub struct Merge {
    pub rows: RangeInclusive<u32>,
    pub columns: RangeInclusive<u32>,
}

/// What one file has given so far. A few bytes of a workbook can stand for any number of cells.
#[derive(Default)]
pub struct Budget {
    cells: usize,
    bytes: usize,
}

impl Budget {
    pub fn spend(&mut self, cells: usize, bytes: usize) -> Result<(), Problem> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(bytes);
        match (self.cells > MOST_CELLS, self.bytes > MOST_HELD_BYTES) {
            (true, _) => Err(over(format!("the file has over {MOST_CELLS} filled cells"))),
            (_, true) => Err(over("the file holds over 2 GiB of text")),
            _ => Ok(()),
        }
    }
}

/// A cell whose text is in its grid.
#[derive(Clone, Hash)]
enum Held {
    /// The bits of a real.
    Number(u64),
    Truth(bool),
    NoResult,
    ZeroOrText,
    Text(Range<u32>),
    Date(Range<u32>),
    Error(Range<u32>),
    ExactNull,
    ExactInteger(i64),
    ExactReal(u64),
    ExactText(Range<u32>),
    ExactBlob(Range<u32>),
}

#[derive(Default)]
pub struct Grid {
    /// Each with its row's number and its position.
    cells: Vec<(u32, u32, Held)>,
    text: String,
    blobs: Vec<u8>,
    pub merges: Vec<Merge>,
}

impl Grid {
    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn push(
        &mut self,
        row: u32,
        column: u32,
        raw: &Raw<'_>,
        budget: &mut Budget,
    ) -> Result<(), Problem> {
        if column as usize >= MOST_COLUMNS {
            return Err(over(format!("the row has over {MOST_COLUMNS} cells")).row(row));
        }
        let before = self.text.len() + self.blobs.len();
        let mut keep = |text: &str| {
            self.text.push_str(text);
            (self.text.len() - text.len()) as u32..self.text.len() as u32
        };
        let held = match *raw {
            Raw::Text(ref text) if text.is_empty() => return Ok(()),
            Raw::Text(ref text) if text.contains('\r') => {
                Held::Text(keep(&with_plain_newlines(text)))
            }
            Raw::Text(ref text) => Held::Text(keep(text)),
            Raw::Date(date) => Held::Date(keep(date)),
            Raw::Error(error) => Held::Error(keep(error)),
            Raw::Number(number) => Held::Number(number.to_bits()),
            Raw::Truth(truth) => Held::Truth(truth),
            Raw::NoResult => Held::NoResult,
            Raw::ZeroOrText => Held::ZeroOrText,
            Raw::Exact(Cell::Null) => Held::ExactNull,
            Raw::Exact(Cell::Integer(integer)) => Held::ExactInteger(integer),
            Raw::Exact(Cell::Real(real)) => Held::ExactReal(real.to_bits()),
            Raw::Exact(Cell::Text(text)) => Held::ExactText(keep(text)),
            Raw::Exact(Cell::Blob(bytes)) => {
                self.blobs.extend_from_slice(bytes);
                Held::ExactBlob((self.blobs.len() - bytes.len()) as u32..self.blobs.len() as u32)
            }
        };
        self.cells.push((row, column, held));
        budget.spend(1, self.text.len() + self.blobs.len() - before)
    }

    /// Copies the cells from the `first` on, which are one row, into the `count` rows under it.
    pub fn repeat_row(
        &mut self,
        first: usize,
        count: u32,
        budget: &mut Budget,
    ) -> Result<(), Problem> {
        let row = first..self.cells.len();
        budget.spend(row.len().saturating_mul(count as usize), 0)?;
        for step in (1..=count).take_while(|_| !row.is_empty()) {
            for at in row.clone() {
                let (number, column, held) = self.cells[at].clone();
                self.cells.push((number.saturating_add(step), column, held));
            }
        }
        Ok(())
    }

    /// Puts the cells in reading order, and gives their hash. Of two in one place, the later
    /// stands.
    pub fn finish(&mut self) -> Print {
        self.cells.sort_by_key(|&(row, column, _)| (row, column));
        self.cells.dedup_by(|later, earlier| {
            let is_same = (later.0, later.1) == (earlier.0, earlier.1);
            if is_same {
                std::mem::swap(later, earlier);
            }
            is_same
        });
        self.merges.sort_by_key(|merge| *merge.rows.start());
        Print::of((&self.cells, &self.merges, &self.text, &self.blobs))
    }

    /// Gives the row that starts after the `read` cells, and counts it as read.
    pub fn row<'a>(&'a self, read: &mut usize, cells: &mut Row<'a>) -> Option<u32> {
        cells.clear();
        let number = self.cells.get(*read)?.0;
        let row = self.cells[*read..].iter().take_while(|(row, ..)| *row == number);
        cells.extend(row.map(|(_, column, held)| (*column as usize, self.raw(held))));
        *read += cells.len();
        Some(number)
    }

    fn raw(&self, held: &Held) -> Raw<'_> {
        let wide = |span: &Range<u32>| span.start as usize..span.end as usize;
        match held {
            Held::Number(bits) => Raw::Number(f64::from_bits(*bits)),
            Held::Truth(truth) => Raw::Truth(*truth),
            Held::NoResult => Raw::NoResult,
            Held::ZeroOrText => Raw::ZeroOrText,
            Held::Text(span) => Raw::Text(self.text[wide(span)].into()),
            Held::Date(span) => Raw::Date(&self.text[wide(span)]),
            Held::Error(span) => Raw::Error(&self.text[wide(span)]),
            Held::ExactNull => Raw::Exact(Cell::Null),
            Held::ExactInteger(integer) => Raw::Exact(Cell::Integer(*integer)),
            Held::ExactReal(bits) => Raw::Exact(Cell::Real(f64::from_bits(*bits))),
            Held::ExactText(span) => Raw::Exact(Cell::Text(&self.text[wide(span)])),
            Held::ExactBlob(span) => Raw::Exact(Cell::Blob(&self.blobs[wide(span)])),
        }
    }
}
