//! How a value is written in a sheet so that it reads back the same, if it can be.

use super::Format;
use crate::draft::Draft;
use crate::sheet::decimal::Marks;
use crate::sheet::number::{self, ROUNDED, Reading};
use crate::sheet::{cell, is_prose, remarks};
use crate::shelf::{LONGEST_SHEET_NAME, table_called};
use crate::source::Raw;
use rowcast_tables::{Catalogue, Cell, Column, Kind, TableSchema};

/// A workbook's cell holds this many UTF-16 units.
const LONGEST_TEXT: usize = 32_767;

pub fn is_plain(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '-')
}

pub fn sheet_name(table: &TableSchema) -> String {
    table.name.chars().take(LONGEST_SHEET_NAME).collect()
}

/// Whether a sheet can be named after the table, and a header after each of its columns.
pub fn can_have_sheet(catalogue: &Catalogue, table: &TableSchema, format: Format) -> bool {
    let name = if format == Format::Xlsx { sheet_name(table) } else { table.name.clone() };
    let is_header = |Column { name, .. }: &Column| {
        let is_taken = table
            .columns
            .iter()
            .any(|it| it.name != *name && it.writing.alias.as_ref() == Some(name));
        name.starts_with(is_plain)
            && name.trim() == name
            && !name.contains(['=', '\r'])
            && !name.contains(char::is_control)
            && !is_taken
    };
    name.chars().all(is_plain)
        && table_called(catalogue, &name).is_some_and(|found| catalogue[found].name == table.name)
        && table.written_columns().iter().all(is_header)
}

/// Whether a sheet's cell with this text has this value, whichever decimal mark the sheet has.
pub fn read_back(text: &str, column: &Column, is_prose: bool, value: Cell<'_>) -> bool {
    let (raw, mut is_same) = (Raw::Text(text.into()), false);
    cell::read(Some(&raw), column, is_prose, &Marks::default(), |it| is_same = it == value).is_ok()
        && is_same
}

pub struct Speller {
    format: Format,
    /// By column.
    is_prose: Vec<bool>,
}

impl Speller {
    pub fn new(table: &TableSchema, format: Format) -> Speller {
        Speller {
            format,
            is_prose: (0..table.columns.len()).map(|it| is_prose(table, it)).collect(),
        }
    }

    /// One cell of a CSV file. It may not read back the same.
    pub fn plain(value: Cell<'_>, column: &Column) -> Option<String> {
        Some(
            Speller { format: Format::Csv, is_prose: Vec::new() }
                .cell(value, column)?
                .shown()
                .into(),
        )
    }

    /// The cells of a row, or none if a sheet cannot hold it.
    pub fn row<'a>(&self, draft: &'a Draft, row: usize) -> Option<Vec<Raw<'a>>> {
        let columns = draft.schema.written_columns();
        let spell = |(at, column): (usize, &Column)| {
            let (value, mut is_same) = (draft.cell(row, at), false);
            let raw = self.cell(value, column)?;
            cell::read(Some(&raw), column, self.is_prose[at], &Marks::default(), |read| {
                is_same = read == value
            })
            .ok()?;
            is_same.then_some(raw)
        };
        let cells = columns.iter().enumerate().map(spell).collect::<Option<Vec<_>>>()?;
        let is_header = cells.iter().zip(columns).all(|(cell, column)| cell.shown() == column.name);
        let first = cells.iter().position(|cell| !cell.is_blank())?;
        let is_note =
            remarks::is_note(&cells[first].shown(), self.is_prose[first], &draft.schema.skipped);
        (!is_header && !is_note).then_some(cells)
    }

    fn cell<'a>(&self, value: Cell<'a>, column: &Column) -> Option<Raw<'a>> {
        let is_typed = self.format == Format::Xlsx;
        let text = match value {
            Cell::Integer(bit) if column.kind == Kind::Flag && is_typed => {
                return Some(Raw::Truth(bit == 1));
            }
            Cell::Integer(integer) if is_typed && (integer as f64).abs() < ROUNDED => {
                return Some(Raw::Number(integer as f64));
            }
            Cell::Real(real) if is_typed => return Some(Raw::Number(real)),
            Cell::Real(_) => match value.to_string() {
                text if matches!(number::read(&text), Reading::Ambiguous { .. }) => {
                    (text + "0").into()
                }
                text => text.into(),
            },
            Cell::Text(text) => self.text(text, column)?,
            other => other.to_string().into(),
        };
        (!is_typed || text.encode_utf16().count() <= LONGEST_TEXT).then_some(Raw::Text(text))
    }

    fn text<'a>(&self, text: &'a str, column: &Column) -> Option<std::borrow::Cow<'a, str>> {
        let is_lost = match self.format {
            // The writer takes the second for markup of its own.
            Format::Xlsx => {
                text.contains(|c: char| {
                    (c.is_control() && !"\n\t".contains(c)) || "\u{fffe}\u{ffff}".contains(c)
                }) || text.starts_with("<r>")
                    || text.contains("_x0")
            }
            _ => text.contains(['\r', '\0']),
        };
        let text: std::borrow::Cow<'_, str> = match column.writing.separator {
            Some(separator) => text.replace(',', &separator.to_string()).into(),
            None => text.into(),
        };
        // A workbook's text cell never runs as a formula.
        let is_safe = self.format == Format::Xlsx && text.starts_with(['=', '+', '-', '@']);
        (!is_lost).then(|| {
            if cell::needs_apostrophe(&text) && !is_safe { format!("'{text}").into() } else { text }
        })
    }
}
