//! One cell of a table, borrowed or owned. Cells of one type are ordered as SQLite orders them.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

/// A borrowed cell.
#[derive(Clone, Copy, Debug)]
pub enum Cell<'a> {
    Null,
    Integer(i64),
    Real(f64),
    Text(&'a str),
    Blob(&'a [u8]),
}

/// An owned cell.
#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Null,
    Integer(i64),
    Real(f64),
    Text(Box<str>),
    Blob(Box<[u8]>),
}

impl<'a> Cell<'a> {
    pub fn is_null(self) -> bool {
        matches!(self, Cell::Null)
    }

    pub fn as_integer(self) -> Option<i64> {
        match self {
            Cell::Integer(integer) => Some(integer),
            _ => None,
        }
    }

    /// The value of a real or an integer.
    pub fn as_number(self) -> Option<f64> {
        match self {
            Cell::Integer(integer) => Some(integer as f64),
            Cell::Real(real) => Some(real),
            _ => None,
        }
    }

    pub fn as_text(self) -> Option<&'a str> {
        match self {
            Cell::Text(text) => Some(text),
            _ => None,
        }
    }

    pub fn to_value(self) -> Value {
        match self {
            Cell::Null => Value::Null,
            Cell::Integer(integer) => Value::Integer(integer),
            Cell::Real(real) => Value::Real(real),
            Cell::Text(text) => Value::Text(text.into()),
            Cell::Blob(bytes) => Value::Blob(bytes.into()),
        }
    }

    /// The cell as a message quotes it: text in quotes and cut short, so that one cell cannot flood
    /// a report.
    pub fn quoted(self) -> String {
        const LONGEST: usize = 60;
        match self {
            Cell::Null => "an empty cell".into(),
            Cell::Text(text) => match text.char_indices().nth(LONGEST) {
                Some((end, _)) => format!("{:?}...", &text[..end]),
                None => format!("{text:?}"),
            },
            Cell::Blob(bytes) => format!("a blob of {} bytes", bytes.len()),
            number => number.to_string(),
        }
    }

    fn rank(self) -> u8 {
        match self {
            Cell::Null => 0,
            Cell::Integer(_) => 1,
            Cell::Real(_) => 2,
            Cell::Text(_) => 3,
            Cell::Blob(_) => 4,
        }
    }
}

impl Value {
    #[inline]
    pub fn cell(&self) -> Cell<'_> {
        match self {
            Value::Null => Cell::Null,
            Value::Integer(integer) => Cell::Integer(*integer),
            Value::Real(real) => Cell::Real(*real),
            Value::Text(text) => Cell::Text(text),
            Value::Blob(bytes) => Cell::Blob(bytes),
        }
    }
}

/// A key as people read it: the parts of a composite key are joined by commas.
pub fn key_text<'a>(key: impl IntoIterator<Item = Cell<'a>>) -> String {
    let parts: Vec<_> = key.into_iter().map(|cell| cell.to_string()).collect();
    parts.join(", ")
}

/// Such as "1 row" or "2 rows".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A 32-bit number with no digits that it never had: 0.1, and not 0.10000000149.
pub fn widened(number: f32) -> f64 {
    match number.fract() == 0.0 && number.abs() < 1e7 {
        true => number.into(),
        false => crate::Scrap::of(number).parse().unwrap_or(number.into()),
    }
}

impl Ord for Cell<'_> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Cell::Integer(a), Cell::Integer(b)) => a.cmp(b),
            (Cell::Real(a), Cell::Real(b)) => a.total_cmp(b),
            (Cell::Text(a), Cell::Text(b)) => a.cmp(b),
            (Cell::Blob(a), Cell::Blob(b)) => a.cmp(b),
            _ => self.rank().cmp(&other.rank()),
        }
    }
}

impl PartialOrd for Cell<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Cell<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Cell::Text(a), Cell::Text(b)) => a == b,
            _ => self.cmp(other).is_eq(),
        }
    }
}

impl Eq for Cell<'_> {}

impl Hash for Cell<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Cell::Null => state.write_u8(0),
            Cell::Integer(integer) => state.write_i64(*integer),
            Cell::Real(real) => state.write_u64(real.to_bits()),
            Cell::Text(text) => state.write(text.as_bytes()),
            Cell::Blob(bytes) => state.write(bytes),
        }
    }
}

/// NULL is empty and a blob is hexadecimal, as in a sheet.
impl fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Cell::Null => Ok(()),
            Cell::Integer(integer) => write!(f, "{integer}"),
            Cell::Real(real) if *real != 0.0 && !(1e-7..1e16).contains(&real.abs()) => {
                write!(f, "{real:e}")
            }
            Cell::Real(real) => write!(f, "{real}"),
            Cell::Text(text) => f.write_str(text),
            Cell::Blob(bytes) => bytes.iter().try_for_each(|byte| write!(f, "{byte:02x}")),
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        self.cell().cmp(&other.cell())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        self.cell() == other.cell()
    }
}

impl Eq for Value {}

impl Hash for Value {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.cell().hash(state);
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cell().fmt(f)
    }
}

impl From<i64> for Value {
    fn from(integer: i64) -> Self {
        Value::Integer(integer)
    }
}

impl From<f64> for Value {
    fn from(real: f64) -> Self {
        Value::Real(real)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Value::Text(text.into())
    }
}
