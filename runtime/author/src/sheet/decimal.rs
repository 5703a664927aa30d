//! Decides whether the mark in a number such as `1,234` is the decimal one, where that can be
//! known.

use super::number::{self, Reading};
use crate::source::{Raw, Row, Rows};
use rowcast_tables::{Cell, Type};
use std::cell::OnceCell;

/// What is known of one source's numbers.
#[derive(Default)]
pub struct Marks<'a> {
    /// By `game.toml`.
    declared: Option<char>,
    /// A sheet's rows, and the positions of its numbers.
    witness: Option<(Rows<'a>, Vec<usize>)>,
    /// Whether any of those shows a decimal point, and whether any shows a comma.
    shown: OnceCell<[bool; 2]>,
}

impl<'a> Marks<'a> {
    pub fn declared(declared: Option<char>) -> Self {
        Marks { declared, ..Marks::default() }
    }

    pub fn of_sheet(body: &Rows<'a>, positions: Vec<usize>, declared: Option<char>) -> Self {
        Marks { declared, witness: Some((body.clone(), positions)), shown: OnceCell::new() }
    }

    /// None if it is in doubt. `ty` is that of the number's column.
    pub fn is_decimal(&self, mark: char, ty: Type) -> Option<bool> {
        let delimiter = self.witness.as_ref().and_then(|(rows, _)| rows.delimiter());
        let is_european = delimiter == Some(b';');
        let decimal = match (self.declared, self.shown.get_or_init(|| self.look())) {
            (Some('.'), [_, false]) | (None, [true, false]) => '.',
            (Some(','), [false, _]) => ',',
            // Outside a file of semicolons, one `1,5` may be a slip among points.
            (None, [false, true]) if is_european || mark == ',' => ',',
            // Nobody writes 1.000 for the whole number 1.
            (None, [false, false]) if mark == '.' && !is_european && ty == Type::Real => '.',
            _ => return None,
        };
        Some(decimal == mark)
    }

    /// The decimal mark for a number that is added.
    pub fn usual(&self) -> char {
        let delimiter = self.witness.as_ref().and_then(|(rows, _)| rows.delimiter());
        match self.shown.get_or_init(|| self.look()) {
            [true, _] => '.',
            [_, true] => ',',
            _ => self.declared.unwrap_or(if delimiter == Some(b';') { ',' } else { '.' }),
        }
    }

    fn look(&self) -> [bool; 2] {
        let (mut cells, mut shown) = (Row::new(), [false; 2]);
        let Some((mut rows, positions)) = self.witness.clone() else {
            return shown;
        };
        while let Ok(Some(_)) = rows.next(&mut cells) {
            for (position, cell) in &cells {
                let text = match cell {
                    Raw::Text(text) => text,
                    Raw::Exact(Cell::Text(text)) => *text,
                    _ => continue,
                };
                if text.contains(['.', ','])
                    && positions.contains(position)
                    && let Reading::Plain(_, Some(mark)) = number::read(text.trim())
                {
                    shown[usize::from(mark == ',')] = true;
                }
            }
        }
        shown
    }
}
