//! One table's rows on their way into a pack, each remembering the cell that it came from.

use rowcast_tables::{Array, Cell, Problem, TableSchema, key_text};

/// A sheet that gave rows.
#[derive(Clone, Default)]
pub struct Source {
    pub path: String,
    /// Whether its rows are the engine's defaults, which give way to a game's rows with the same
    /// keys.
    pub is_default: bool,
    /// For each of the table's columns, its position in the sheet.
    pub positions: Vec<Option<usize>>,
}

impl Source {
    pub fn file(path: String) -> Source {
        Source { path, ..Source::default() }
    }
}

#[derive(Clone, Copy)]
struct Origin {
    source: u32,
    row: u32,
    /// Whether every cell was admitted.
    sound: bool,
}

pub struct Draft<'a> {
    pub schema: &'a TableSchema,
    pub columns: Vec<Array>,
    pub sources: Vec<Source>,
    /// Whether a sheet could not be read to its end, so that a row's absence proves nothing.
    pub incomplete: bool,
    /// The rows that count, in key order. It is filled once every sheet has been read.
    pub order: Vec<usize>,
    origins: Vec<Origin>,
}

impl<'a> Draft<'a> {
    pub fn new(schema: &'a TableSchema) -> Self {
        let columns = schema.columns.iter().map(|column| Array::new(column.ty)).collect();
        Draft {
            schema,
            columns,
            sources: Vec::new(),
            incomplete: false,
            order: Vec::new(),
            origins: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.origins.len()
    }

    /// Closes the row whose cells have just been pushed, as row `number` of the newest source.
    pub fn end_row(&mut self, number: u32, sound: bool) -> usize {
        self.origins.push(Origin { source: self.sources.len() as u32 - 1, row: number, sound });
        self.origins.len() - 1
    }

    pub fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        self.columns[column].get(row)
    }

    pub fn cells(&self, row: usize) -> impl Iterator<Item = Cell<'_>> {
        self.columns.iter().map(move |column| column.get(row))
    }

    pub fn cells_in<'s>(
        &'s self,
        row: usize,
        columns: &'s [usize],
    ) -> impl Iterator<Item = Cell<'s>> + Clone {
        columns.iter().map(move |&column| self.cell(row, column))
    }

    pub fn is_sound(&self, row: usize) -> bool {
        self.origins[row].sound
    }

    pub fn row_number(&self, row: usize) -> u32 {
        self.origins[row].row
    }

    pub fn source(&self, row: usize) -> &Source {
        &self.sources[self.origins[row].source as usize]
    }

    /// Places a problem at a row, and at one of its cells if `column` is given.
    pub fn place(&self, problem: Problem, row: usize, column: Option<usize>) -> Problem {
        let source = self.source(row);
        let key = self.cells_in(row, self.schema.key());
        let key = if key.clone().any(Cell::is_null) { String::new() } else { key_text(key) };
        let problem =
            problem.file(&source.path).table(&self.schema.name).row(self.row_number(row)).key(key);
        match column {
            Some(column) => {
                problem.cell(source.positions[column]).column(&self.schema.columns[column].name)
            }
            None => problem,
        }
    }
}
