//! One column of the catalogue, and which cells it admits.

use crate::likeness::sharing_words;
use crate::{Cell, Code, Colour, Problem, TableId, Value};
use std::ops::{Bound, RangeBounds};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    Integer,
    Real,
    Text,
    Blob,
}

impl Type {
    pub fn sql(self) -> &'static str {
        match self {
            Type::Integer => "INTEGER",
            Type::Real => "REAL",
            Type::Text => "TEXT",
            Type::Blob => "BLOB",
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Type::Integer => "a whole number",
            Type::Real => "a number",
            Type::Text => "text",
            Type::Blob => "bytes in hexadecimal",
        }
    }
}

/// What a column means, beyond its SQL type.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    Plain,
    /// 0 or 1.
    Flag,
    /// `#rrggbb` or `#rrggbbaa`.
    Colour,
    /// Words parted by commas.
    List,
    /// A path inside the media folder.
    File,
    /// A date, a time or both, as in `2031-10-27 18:30:00`.
    Date,
    /// One of these values.
    Choice(Vec<Value>),
}

/// The range that a column's `CHECK`s allow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: Bound<f64>,
    pub high: Bound<f64>,
}

impl Bounds {
    pub const NONE: Bounds = Bounds { low: Bound::Unbounded, high: Bound::Unbounded };

    /// Such as "from 0 to 1" or "above 0". Empty if there are none.
    pub fn in_words(self) -> String {
        let side = |bound, included, excluded| match bound {
            Bound::Included(limit) => Some(format!("{included} {}", Cell::Real(limit))),
            Bound::Excluded(limit) => Some(format!("{excluded} {}", Cell::Real(limit))),
            Bound::Unbounded => None,
        };
        match (self.low, self.high) {
            (Bound::Included(low), Bound::Included(high)) if low == high => {
                Cell::Real(low).to_string()
            }
            (Bound::Included(low), Bound::Included(high)) => {
                format!("from {} to {}", Cell::Real(low), Cell::Real(high))
            }
            (low, high) => {
                let sides = [side(low, "at least", "above"), side(high, "at most", "below")];
                sides.into_iter().flatten().collect::<Vec<_>>().join(" and ")
            }
        }
    }
}

/// How sheets write a column, where that differs from what a pack holds.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Writing {
    /// Another name that its header may have.
    pub alias: Option<String>,
    /// Words that stand for an empty cell, in any letter case.
    pub empty_words: Vec<String>,
    /// What parts the items of a list, in place of commas.
    pub separator: Option<char>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub name: String,
    pub comment: String,
    pub ty: Type,
    pub kind: Kind,
    pub nullable: bool,
    /// NULL if it has none.
    pub default: Value,
    pub bounds: Bounds,
    /// The fixed table whose key this column holds by itself. Its stored form is then an index.
    pub target: Option<TableId>,
    /// The table whose keys a list's items are.
    pub items: Option<TableId>,
    /// If it names a clip, the column that holds the key of the clip's model.
    pub clip_of: Option<usize>,
    /// The language of its text, if other columns hold the same in other languages.
    pub language: Option<String>,
    pub writing: Writing,
    /// Whether the engine declares it.
    pub engine: bool,
    /// Whether a real is held in 32 bits, as the engine's are unless they are marked `@precise`.
    pub narrow: bool,
    /// The schema file and the line that declare it.
    pub origin: (String, u32),
}

impl Column {
    /// A column that is required, and has no other rule.
    pub fn plain(name: &str, ty: Type) -> Column {
        Column {
            name: name.into(),
            comment: String::new(),
            ty,
            kind: Kind::Plain,
            nullable: false,
            default: Value::Null,
            bounds: Bounds::NONE,
            target: None,
            items: None,
            clip_of: None,
            language: None,
            writing: Writing::default(),
            engine: false,
            narrow: false,
            origin: Default::default(),
        }
    }

    /// Whether every row must give it a value.
    pub fn is_required(&self) -> bool {
        !self.nullable && self.default.cell().is_null()
    }

    /// Its default as a sheet would have it; none if that is an empty cell.
    pub fn default_in_words(&self) -> Option<String> {
        match (&self.default, &self.kind) {
            (Value::Integer(bit), Kind::Flag) => Some((*bit != 0).to_string()),
            (default, _) => Some(default.to_string()).filter(|text| !text.is_empty()),
        }
    }

    /// The cell that a number makes in it: whole if the column is and the number can be.
    pub fn cell_of(&self, number: f64) -> Cell<'static> {
        match self.ty == Type::Integer && number.fract() == 0.0 && number.abs() < 9e18 {
            true => Cell::Integer(number as i64),
            false => Cell::Real(number + 0.0),
        }
    }

    /// Checks a keyed cell against the column's type, kind and range.
    #[inline]
    pub fn admit(&self, cell: Cell<'_>) -> Result<(), Problem> {
        if self.has_type(cell) && self.allows(cell) { Ok(()) } else { Err(self.refusal(cell)) }
    }

    #[inline]
    fn has_type(&self, cell: Cell<'_>) -> bool {
        match (cell, self.ty) {
            (Cell::Null, _) => self.nullable,
            (Cell::Real(real), Type::Real) => {
                real.abs() <= if self.narrow { f32::MAX.into() } else { f64::MAX }
            }
            (Cell::Integer(_), Type::Integer)
            | (Cell::Text(_), Type::Text)
            | (Cell::Blob(_), Type::Blob) => true,
            _ => false,
        }
    }

    #[inline]
    fn allows(&self, cell: Cell<'_>) -> bool {
        let of_kind = match (&self.kind, cell) {
            (_, Cell::Null) | (Kind::Plain | Kind::List | Kind::File, _) => true,
            (Kind::Flag, _) => matches!(cell, Cell::Integer(0 | 1)),
            (Kind::Colour, _) => cell.as_text().and_then(Colour::parse).is_some(),
            (Kind::Date, _) => cell.as_text().is_some_and(crate::is_date),
            (Kind::Choice(choices), _) => choices.iter().any(|choice| choice.cell() == cell),
        };
        let range = (self.bounds.low, self.bounds.high);
        of_kind
            && match cell {
                // As the engine holds it, so that a value at a bound is still within it when saved.
                Cell::Real(real) if self.narrow => {
                    (range.0.map(|it| it as f32), range.1.map(|it| it as f32))
                        .contains(&(real as f32))
                }
                _ => cell.as_number().is_none_or(|number| range.contains(&number)),
            }
    }

    #[cold]
    fn refusal(&self, cell: Cell<'_>) -> Problem {
        let must_be = |code, what: &str| {
            Problem::new(code, format!("{} must be {what}, not {}", self.name, cell.quoted()))
                .column(&self.name)
        };
        match (&self.kind, cell) {
            (_, Cell::Null) => Problem::new(
                Code::MissingValue,
                format!("{} needs a value, as it has no default", self.name),
            )
            .column(&self.name),
            (_, Cell::Real(real)) if self.ty == Type::Real && !self.has_type(cell) => must_be(
                Code::WrongType,
                if real.is_finite() { "within 3.4e38 of zero" } else { "a finite number" },
            ),
            (Kind::Flag, _) => must_be(Code::WrongType, "true or false"),
            _ if !self.has_type(cell) => must_be(Code::WrongType, self.ty.in_words()),
            (Kind::Colour, _) => must_be(Code::WrongType, "a colour such as #ff8000"),
            (Kind::Date, _) => {
                must_be(Code::WrongType, "a date or time such as 2031-10-27 or 2031-10-27 18:30:00")
            }
            (Kind::Choice(choices), _) if choices.iter().all(|choice| choice.cell() != cell) => {
                const LISTED: usize = 12;
                let what = match choices.len() {
                    ..=LISTED => {
                        format!("one of {}", crate::key_text(choices.iter().map(Value::cell)))
                    }
                    count => format!("one of the {count} choices in the table reference"),
                };
                let words = choices.iter().filter_map(|choice| choice.cell().as_text());
                let (problem, wrong) = (must_be(Code::FailedCheck, &what), cell.to_string());
                match sharing_words(&wrong, words.clone())[..] {
                    ref alike @ [_, ..] if alike.len() <= 5 => {
                        let alike: Vec<_> = alike.iter().map(|it| format!("{it:?}")).collect();
                        problem.help(format!("did you mean {}?", alike.join(" or ")))
                    }
                    _ => problem.suggest(&wrong, words),
                }
            }
            _ => {
                let mut problem = must_be(Code::FailedCheck, &self.bounds.in_words());
                // A number out of range is often in the wrong unit.
                problem.help = Some(&self.comment)
                    .filter(|it| !it.is_empty())
                    .map(|it| format!("{}: {it}", self.name));
                problem
            }
        }
    }
}
