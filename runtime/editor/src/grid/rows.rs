//! What a grid can show: a table of the sources, one of a world, or the answer to a query.

use crate::style::{FAINT, LINK, OVERRIDDEN, TEXT, colour_of, in_words};
use egui::Color32;
use rowcast_author::{Listing, Tone};
use rowcast_tables::{
    Catalogue, Cell, Column, Information, Kind, Problem, TableId, TableSchema, Value,
};
use std::collections::HashMap;

pub trait Rows {
    fn width(&self) -> usize;
    fn heading(&self, column: usize) -> &str;
    fn cell(&self, row: usize, column: usize) -> Cell<'_>;

    /// None unless the rows are a table's.
    fn schema(&self) -> Option<(&Catalogue, &TableSchema)> {
        None
    }

    fn colour(&self, _row: usize, _column: usize) -> Color32 {
        TEXT
    }

    /// That of a cell with a problem.
    fn mark(&self, _row: usize, _column: usize) -> Option<Color32> {
        None
    }

    /// For a pointer that rests on a cell.
    fn remark(&self, _row: usize, _column: usize) -> Option<String> {
        None
    }

    fn column(&self, column: usize) -> Option<&Column> {
        self.schema().map(|it| &it.1.columns[column])
    }

    fn text(&self, row: usize, column: usize) -> String {
        text_of(self.cell(row, column), self.column(column))
    }

    fn about(&self, at: usize) -> Option<String> {
        let ((catalogue, schema), column) = (self.schema()?, self.column(at)?);
        let default =
            column.default_in_words().map(|it| format!("; if empty, {it}")).unwrap_or_default();
        let holds = catalogue.holds(schema, at, str::to_string, str::to_string);
        Some(format!("{}\nIt holds {holds}{default}.", column.comment).trim().into())
    }
}

/// As it is shown, and as it would be typed.
pub fn text_of(cell: Cell<'_>, column: Option<&Column>) -> String {
    match cell {
        Cell::Integer(bit) if column.is_some_and(|it| it.kind == Kind::Flag) => {
            (bit != 0).to_string()
        }
        _ => cell.to_string(),
    }
}

/// A table's problems, by row and column. One that is of no cell is at the row's first.
pub type Faults = HashMap<(usize, usize), Problem>;

pub struct Written<'a> {
    pub catalogue: &'a Catalogue,
    pub listing: &'a Listing,
    pub faults: &'a Faults,
}

impl Rows for Written<'_> {
    fn width(&self) -> usize {
        self.listing.schema().columns.len()
    }

    fn heading(&self, column: usize) -> &str {
        &self.listing.schema().columns[column].name
    }

    fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        self.listing.cell(row, column)
    }

    fn schema(&self) -> Option<(&Catalogue, &TableSchema)> {
        Some((self.catalogue, self.listing.schema()))
    }

    fn colour(&self, row: usize, column: usize) -> Color32 {
        let schema = self.listing.schema();
        let refers = schema.columns[column].items.is_some()
            || schema.references.iter().any(|it| it.columns.contains(&column));
        match self.listing.tone(row, column) {
            Tone::Default => FAINT,
            Tone::Overridden => OVERRIDDEN,
            Tone::Written if refers => LINK,
            Tone::Written => TEXT,
        }
    }

    fn mark(&self, row: usize, column: usize) -> Option<Color32> {
        self.faults.get(&(row, column)).map(colour_of)
    }

    fn remark(&self, row: usize, column: usize) -> Option<String> {
        let fault = self.faults.get(&(row, column)).map(in_words);
        Some(fault.unwrap_or_else(|| format!("From {}", self.listing.setter(row, column))))
    }
}

pub struct Live<'a>(pub &'a Information, pub TableId);

impl Live<'_> {
    fn table(&self) -> &TableSchema {
        &self.0.content().catalogue()[self.1]
    }
}

impl Rows for Live<'_> {
    fn width(&self) -> usize {
        self.table().columns.len()
    }

    fn heading(&self, column: usize) -> &str {
        &self.table().columns[column].name
    }

    fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        self.0.read(self.1, row, column)
    }

    fn schema(&self) -> Option<(&Catalogue, &TableSchema)> {
        Some((self.0.content().catalogue(), self.table()))
    }
}

#[derive(Default)]
pub struct Answer {
    pub names: Vec<String>,
    pub rows: Vec<Vec<Value>>,
}

impl Rows for Answer {
    fn width(&self) -> usize {
        self.names.len()
    }

    fn heading(&self, column: usize) -> &str {
        &self.names[column]
    }

    fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        self.rows[row][column].cell()
    }
}
