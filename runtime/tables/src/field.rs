//! The Rust types of generated rows' fields, and their conversion to and from stored cells.

use crate::{Cell, Id, RowId};
use std::fmt;
use std::sync::Arc;

/// A type that holds one stored cell.
pub(crate) trait Field: Sized {
    /// What a field holds until the loader fills it.
    fn blank() -> Self;
    fn cell(&self) -> Cell<'_>;
    fn from_cell(cell: Cell<'_>) -> Option<Self>;

    /// Turns -0 into 0. False for NaN and infinity.
    #[inline]
    fn tidy(&mut self) -> bool {
        true
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}

impl Field for i64 {
    fn blank() -> Self {
        0
    }
    fn cell(&self) -> Cell<'_> {
        Cell::Integer(*self)
    }
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        cell.as_integer()
    }
}

impl Field for bool {
    fn blank() -> Self {
        false
    }
    fn cell(&self) -> Cell<'_> {
        Cell::Integer(i64::from(*self))
    }
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        Some(cell.as_integer()? != 0)
    }
}

macro_rules! real {
    ($real:ty) => {
        impl Field for $real {
            fn blank() -> Self {
                0.0
            }
            fn cell(&self) -> Cell<'_> {
                Cell::Real((*self).into())
            }
            fn from_cell(cell: Cell<'_>) -> Option<Self> {
                Some(cell.as_number()? as $real)
            }
            #[inline]
            fn tidy(&mut self) -> bool {
                *self += 0.0;
                self.is_finite()
            }
        }
    };
}

real!(f32);
real!(f64);

impl Field for Box<str> {
    fn blank() -> Self {
        Box::default()
    }
    fn cell(&self) -> Cell<'_> {
        Cell::Text(self)
    }
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        cell.as_text().map(Box::from)
    }
    fn heap_bytes(&self) -> usize {
        self.len()
    }
}

impl Field for Arc<[u8]> {
    fn blank() -> Self {
        Arc::default()
    }
    fn cell(&self) -> Cell<'_> {
        Cell::Blob(self)
    }
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        match cell {
            Cell::Blob(bytes) => Some(bytes.into()),
            _ => None,
        }
    }
    fn heap_bytes(&self) -> usize {
        self.len()
    }
}

impl<T> Field for Id<T> {
    fn blank() -> Self {
        Id::new(0)
    }
    fn cell(&self) -> Cell<'_> {
        Cell::Integer(self.index() as i64)
    }
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        Some(Id::new(cell.as_integer()? as usize))
    }
}

impl<T> Field for RowId<T> {
    fn blank() -> Self {
        RowId::new(0)
    }
    fn cell(&self) -> Cell<'_> {
        Cell::Integer(self.get())
    }
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        cell.as_integer().map(RowId::new)
    }
}

impl<F: Field> Field for Option<F> {
    fn blank() -> Self {
        None
    }
    fn cell(&self) -> Cell<'_> {
        self.as_ref().map_or(Cell::Null, F::cell)
    }
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        if cell.is_null() { Some(None) } else { F::from_cell(cell).map(Some) }
    }
    fn tidy(&mut self) -> bool {
        self.as_mut().is_none_or(F::tidy)
    }
    fn heap_bytes(&self) -> usize {
        self.as_ref().map_or(0, F::heap_bytes)
    }
}

/// An sRGB colour, written `#rrggbb` or `#rrggbbaa` in lower case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Colour {
    /// The cell's own text, padded with zeros, so that the cell can be borrowed.
    text: [u8; 9],
}

impl Colour {
    pub fn parse(text: &str) -> Option<Colour> {
        let text = match *text.as_bytes() {
            [b'#', a, b, c, d, e, f] => [b'#', a, b, c, d, e, f, 0, 0],
            [b'#', a, b, c, d, e, f, g, h] if g != 0 => [b'#', a, b, c, d, e, f, g, h],
            _ => return None,
        };
        let digits = &text[1..if text[7] == 0 { 7 } else { 9 }];
        digits
            .iter()
            .all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'))
            .then_some(Colour { text })
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.text).unwrap_or_default().trim_end_matches('\0')
    }

    /// Red, green, blue and alpha, as written.
    pub fn bytes(self) -> [u8; 4] {
        let byte = |at| u8::from_str_radix(self.as_str().get(at..at + 2)?, 16).ok();
        [1, 3, 5, 7].map(|at| byte(at).unwrap_or(u8::MAX))
    }
}

impl fmt::Debug for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl Field for Colour {
    fn blank() -> Self {
        Colour { text: *b"#000000\0\0" }
    }
    fn cell(&self) -> Cell<'_> {
        Cell::Text(self.as_str())
    }
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        Colour::parse(cell.as_text()?)
    }
}

/// Words in one cell, parted by commas.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct List(Box<str>);

impl List {
    pub fn new(text: &str) -> List {
        List(text.into())
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split(',').map(str::trim).filter(|word| !word.is_empty())
    }
}

impl Field for List {
    fn blank() -> Self {
        List::default()
    }
    fn cell(&self) -> Cell<'_> {
        Cell::Text(&self.0)
    }
    fn from_cell(cell: Cell<'_>) -> Option<Self> {
        cell.as_text().map(List::new)
    }
    fn heap_bytes(&self) -> usize {
        self.0.len()
    }
}

impl From<&str> for List {
    fn from(text: &str) -> List {
        List::new(text)
    }
}
