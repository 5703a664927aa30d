//! The value of a formula.

use crate::{Cell, Column, Information, Phrase, Scrap, TableId, Type, Value};
use std::cmp::Ordering;

/// True is 1 and false is 0, as in a flag.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer<'a> {
    Empty,
    Number(f64),
    Text(Phrase<'a>),
    /// By its position in key order. Wherever a number or a text is wanted, it is its key.
    Row(TableId, usize),
}

impl<'a> From<Cell<'a>> for Answer<'a> {
    fn from(cell: Cell<'a>) -> Self {
        match cell {
            Cell::Text(text) => Answer::Text(text.into()),
            other => other.as_number().map_or(Answer::Empty, Answer::Number),
        }
    }
}

impl From<bool> for Answer<'_> {
    fn from(holds: bool) -> Self {
        Answer::Number(holds.into())
    }
}

impl From<Scrap> for Answer<'_> {
    fn from(text: Scrap) -> Self {
        Answer::Text(text.into())
    }
}

impl<'a> Answer<'a> {
    /// All but 0, no text and nothing.
    pub fn holds(&self) -> bool {
        match self {
            Answer::Empty => false,
            Answer::Number(number) => *number != 0.0,
            Answer::Text(text) => !text.is_empty(),
            Answer::Row(..) => true,
        }
    }

    /// With its key in place of a row.
    pub fn plain(self, info: &'a Information) -> Answer<'a> {
        let Answer::Row(table, row) = self else {
            return self;
        };
        match info.content().catalogue()[table].key() {
            &[column] => info.read(table, row, column).into(),
            _ => {
                let mut text = Scrap::default();
                for (at, part) in info.key_of(table, row).enumerate() {
                    text.add(format_args!("{}{part}", if at == 0 { "" } else { ", " }));
                }
                text.into()
            }
        }
    }

    pub fn number(self, info: &'a Information) -> Option<f64> {
        match self.plain(info) {
            Answer::Number(number) => Some(number),
            Answer::Text(text) => text.trim().parse().ok().filter(|it: &f64| it.is_finite()),
            _ => None,
        }
    }

    /// A number has at most four decimals.
    pub fn text(self, info: &'a Information) -> Phrase<'a> {
        match self.plain(info) {
            Answer::Text(text) => text,
            Answer::Number(number) if number.abs() < 1e11 => {
                Scrap::of((number * 1e4).round() / 1e4 + 0.0).into()
            }
            Answer::Number(number) => Scrap::of(Cell::Real(number.round())).into(),
            _ => "".into(),
        }
    }

    /// The row of `table` that it is, or is the key of.
    pub fn row_of(self, table: TableId, info: &'a Information) -> Option<usize> {
        let schema = &info.content().catalogue()[table];
        match (self, schema.key()) {
            (Answer::Row(own, row), _) if own == table => Some(row),
            (key, &[column]) => {
                info.look_up(table, &[key.plain(info).cell_for(&schema.columns[column])])
            }
            (key, _) => info.row_called(table, &key.text(info)),
        }
    }

    /// A row makes no cell: see [`Answer::plain`].
    pub fn cell_for(&self, column: &Column) -> Cell<'_> {
        match self {
            Answer::Number(number) => column.cell_of(*number),
            Answer::Text(text) => Cell::Text(text),
            _ => Cell::Null,
        }
    }

    /// What a column would hold of it.
    pub fn value_for(self, column: &Column, info: &'a Information) -> Value {
        match (self.plain(info), column.ty) {
            (Answer::Number(number), Type::Integer) => column.cell_of(number.round()).to_value(),
            (number @ Answer::Number(_), Type::Text) => Value::from(&*number.text(info)),
            (other, _) => other.cell_for(column).to_value(),
        }
    }

    pub fn into_owned(self) -> Answer<'static> {
        match self {
            Answer::Empty => Answer::Empty,
            Answer::Number(number) => Answer::Number(number),
            Answer::Text(text) => text.into_scrap().into(),
            Answer::Row(table, row) => Answer::Row(table, row),
        }
    }

    /// Of plain answers: nothing, then numbers, then texts.
    pub fn order(&self, other: &Answer<'_>) -> Ordering {
        let rank = |it: &Answer<'_>| match it {
            Answer::Empty => 0,
            Answer::Number(_) => 1,
            _ => 2,
        };
        match (self, other) {
            (Answer::Number(a), Answer::Number(b)) => (a + 0.0).total_cmp(&(b + 0.0)),
            (Answer::Text(a), Answer::Text(b)) => str::cmp(a, b),
            _ => rank(self).cmp(&rank(other)),
        }
    }
}
