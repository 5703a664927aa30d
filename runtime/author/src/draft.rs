//! One table's rows on their way into a pack, each cell remembering where it came from.

use crate::limits::{MOST_HELD_BYTES, MOST_ROWS, over};
use crate::memo::Print;
use crate::overrides::Beneath;
use crate::source::Form;
use rowcast_tables::{
    Array, Cell, Code, Index, List, Place, Problem, TableSchema, Value, key_text,
};
use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

#[derive(Clone, PartialEq)]
pub enum Giver {
    /// The engine's default rows.
    Engine,
    /// With the sheet's name, if its file has several.
    Sheet(Form, Option<String>),
    Sql,
    /// A pack or a patch.
    Pack,
}

/// Something that gave rows or cells.
#[derive(Clone, PartialEq)]
pub struct Source {
    pub path: String,
    pub giver: Giver,
    /// For each of the table's columns, its position in the source.
    pub positions: Vec<Option<usize>>,
}

/// A row of a source.
#[derive(Clone, Copy)]
pub struct Spot {
    pub source: u32,
    pub row: u32,
}

/// Of two rows with one key, the lower gives way to the higher.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// A pattern of files, which is no row itself.
    Pattern,
    Default,
    /// Made for a file that a pattern matched.
    Matched,
    /// Made for a placement of a prefab, or for a named empty of a model.
    Copied {
        is_empty: bool,
    },
    Written,
}

#[derive(Clone, Copy)]
pub struct Origin {
    pub spot: Spot,
    pub standing: Standing,
    /// Whether every cell was admitted.
    pub sound: bool,
}

pub struct Draft {
    pub schema: Arc<TableSchema>,
    pub columns: Vec<Array>,
    pub sources: Vec<Source>,
    pub origins: Vec<Origin>,
    /// The cells that SQL set after their row was made, by row and column.
    pub edits: HashMap<(usize, usize), Spot>,
    /// The keys that SQL deleted or changed, each with the line that did.
    pub removed: BTreeMap<String, Spot>,
    /// What it was before the override sheets, if they have rules for it.
    pub beneath: Option<Arc<Beneath>>,
    /// A bit for each cell that was empty, row after row.
    blanks: Vec<u64>,
    /// Whether a source could not be read to its end, so that a row's absence proves nothing.
    pub incomplete: bool,
    /// How many rows were left out because their keys could not be read.
    pub lost_keys: usize,
    /// The rows that count, in key order. It is filled once every row is in.
    pub order: Vec<usize>,
    /// The same for drafts that were made from the same inputs.
    pub print: Print,
    keys: OnceLock<Print>,
    indices: Vec<OnceLock<Index>>,
}

impl Draft {
    pub fn new(schema: Arc<TableSchema>) -> Self {
        Draft {
            columns: schema.columns.iter().map(|column| Array::new(column.ty)).collect(),
            sources: Vec::new(),
            origins: Vec::new(),
            edits: HashMap::new(),
            removed: BTreeMap::new(),
            beneath: None,
            blanks: Vec::new(),
            incomplete: false,
            lost_keys: 0,
            order: Vec::new(),
            print: Print::default(),
            keys: OnceLock::new(),
            indices: vec![OnceLock::new(); schema.uniques.len()],
            schema,
        }
    }

    /// A copy to which rows can be added, and which must then be settled again.
    pub fn reopened(&self) -> Draft {
        Draft {
            columns: self.columns.clone(),
            sources: self.sources.clone(),
            origins: self.origins.clone(),
            edits: self.edits.clone(),
            removed: self.removed.clone(),
            beneath: self.beneath.clone(),
            blanks: self.blanks.clone(),
            incomplete: self.incomplete,
            ..Draft::new(self.schema.clone())
        }
    }

    /// Adds a row of a draft with the same sources and columns. It does not come to count.
    pub fn push_stray(&mut self, other: &Draft, row: usize) -> Result<usize, Problem> {
        for (column, cell) in other.written(row).enumerate() {
            self.columns[column].push(cell);
            if other.is_blank(row, column) {
                self.mark_blank(column);
            }
        }
        self.end_row_from(other.origins[row])
    }

    pub fn len(&self) -> usize {
        self.origins.len()
    }

    /// Notes that a cell of the open row was empty.
    pub fn mark_blank(&mut self, column: usize) {
        let bit = self.len() * self.columns.len() + column;
        self.blanks.resize(self.blanks.len().max(bit / 64 + 1), 0);
        self.blanks[bit / 64] |= 1 << (bit % 64);
    }

    pub fn is_blank(&self, row: usize, column: usize) -> bool {
        let bit = row * self.columns.len() + column;
        self.blanks.get(bit / 64).is_some_and(|bits| bits >> (bit % 64) & 1 == 1)
    }

    /// Closes the row whose cells have just been pushed, as row `number` of the newest source.
    #[inline]
    pub fn end_row(&mut self, number: u32, sound: bool) -> Result<usize, Problem> {
        let spot = Spot { source: self.sources.len() as u32 - 1, row: number };
        self.end_row_from(Origin { spot, standing: Standing::Written, sound })
    }

    #[inline]
    pub fn end_row_from(&mut self, origin: Origin) -> Result<usize, Problem> {
        if let (true, Some(position)) = (self.schema.keyless, self.columns.last_mut()) {
            position.push(Cell::Integer(self.origins.len() as i64));
        }
        self.origins.push(origin);
        if self.len() > MOST_ROWS {
            return Err(over(format!("{} has over {MOST_ROWS} rows", self.schema.name)));
        }
        if self.len().is_multiple_of(64)
            && self.columns.iter().map(Array::bytes).sum::<usize>() > MOST_HELD_BYTES
        {
            return Err(over(format!("the cells of {} fill over 2 GiB", self.schema.name)));
        }
        Ok(self.len() - 1)
    }

    #[inline]
    pub fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        self.columns[column].get(row)
    }

    /// The cell in the column of this name; NULL if there is no such column.
    pub fn named(&self, row: usize, column: &str) -> Cell<'_> {
        self.schema.column(column).map_or(Cell::Null, |column| self.cell(row, column))
    }

    /// The cell, unless it is only the column's default.
    pub fn given(&self, row: usize, column: usize) -> Option<Cell<'_>> {
        let is_there = self.source(self.spot(row, Some(column))).positions[column].is_some();
        let is_given =
            self.edits.contains_key(&(row, column)) || is_there && !self.is_blank(row, column);
        is_given.then(|| self.cell(row, column))
    }

    /// All such of a row, each with its column.
    pub fn givens(&self, row: usize) -> Vec<(usize, Value)> {
        let columns = 0..self.schema.written_columns().len();
        columns.filter_map(|it| Some((it, self.given(row, it)?.to_value()))).collect()
    }

    /// A row as it was before the overrides.
    pub fn under(&self, row: usize) -> (&Draft, usize) {
        let beneath = self.beneath.as_ref().and_then(|it| Some((&*it.draft, *it.rows.get(row)?)));
        beneath.unwrap_or((self, row))
    }

    /// That cell as a list, which is empty if it is NULL.
    pub fn list(&self, row: usize, column: &str) -> List {
        List::new(self.named(row, column).as_text().unwrap_or_default())
    }

    /// The row that counts and has this one-part key.
    pub fn keyed<'s>(&'s self, key: Cell<'s>) -> Option<usize> {
        self.find(0, std::iter::once(key))
    }

    pub fn cells(&self, row: usize) -> impl Iterator<Item = Cell<'_>> + Clone {
        self.columns.iter().map(move |column| column.get(row))
    }

    /// All but the number that the build gives a keyless row.
    pub fn written(&self, row: usize) -> impl Iterator<Item = Cell<'_>> + Clone {
        self.cells(row).take(self.schema.written_columns().len())
    }

    #[inline]
    pub fn cells_in<'s>(
        &'s self,
        row: usize,
        columns: &'s [usize],
    ) -> impl Iterator<Item = Cell<'s>> + Clone {
        columns.iter().map(move |&column| self.cell(row, column))
    }

    pub fn key_of(&self, row: usize) -> impl Iterator<Item = Cell<'_>> + Clone {
        self.cells_in(row, self.schema.key())
    }

    /// The row that counts and has this key.
    pub fn with_key(&self, key: &[Value]) -> Option<usize> {
        self.find(0, key.iter().map(Value::cell))
    }

    /// The row that counts whose `unique`th unique set has these cells.
    #[inline]
    pub fn find<'s>(
        &'s self,
        unique: usize,
        cells: impl Iterator<Item = Cell<'s>> + Clone,
    ) -> Option<usize> {
        let key_of = |row| self.cells_in(row, &self.schema.uniques[unique]);
        let index = self.indices[unique].get_or_init(|| {
            let rows: Vec<_> =
                self.order.iter().copied().filter(|&row| !key_of(row).any(Cell::is_null)).collect();
            Index::new(rows.into_iter(), key_of)
        });
        index.find(cells, key_of)
    }

    /// The same for drafts in which every reference finds the same position in key order.
    pub fn keys_print(&self) -> Print {
        *self.keys.get_or_init(|| {
            let mut digest = rowcast_tables::Digest::default();
            for &row in &self.order {
                self.schema
                    .uniques
                    .iter()
                    .flatten()
                    .for_each(|&column| digest.push(self.cell(row, column)));
            }
            let removed: Vec<_> = self
                .removed
                .iter()
                .map(|(key, &it)| (key, &self.source(it).path, it.row))
                .collect();
            Print::of((digest.finish(), self.incomplete, self.lost_keys, removed))
        })
    }

    pub fn is_sound(&self, row: usize) -> bool {
        self.origins[row].sound
    }

    pub fn is_copied(&self, row: usize) -> bool {
        matches!(self.origins[row].standing, Standing::Copied { .. })
    }

    pub fn is_default(&self, row: usize) -> bool {
        self.origins[row].standing == Standing::Default
    }

    /// Whether anything is known to be wrong with its rows.
    pub fn has_faults(&self) -> bool {
        self.incomplete
            || self.lost_keys > 0
            || self.origins.iter().any(|it| !it.sound && it.standing != Standing::Default)
    }

    /// A row's key as people read it; empty if it has none.
    pub fn key_text(&self, row: usize) -> String {
        let key = self.cells_in(row, self.schema.key());
        if self.schema.keyless || key.clone().any(Cell::is_null) {
            String::new()
        } else {
            key_text(key)
        }
    }

    /// Where a row was written, or where the value in one of its columns was last set.
    pub fn spot(&self, row: usize, column: Option<usize>) -> Spot {
        column
            .and_then(|column| self.edits.get(&(row, column)).copied())
            .unwrap_or(self.origins[row].spot)
    }

    pub fn source(&self, spot: Spot) -> &Source {
        &self.sources[spot.source as usize]
    }

    /// That spot as its file, sheet, row and cell.
    pub fn address(&self, row: usize, column: Option<usize>) -> Place {
        let (spot, mut place) = (self.spot(row, column), Place::default());
        self.locate(&mut place, spot);
        if matches!(self.source(spot).giver, Giver::Sheet(Form::Delimited | Form::Workbook, _)) {
            place.cell =
                column.and_then(|column| self.source(spot).positions[column]).map(|it| it as u32);
        }
        place
    }

    fn locate(&self, place: &mut Place, spot: Spot) {
        let source = self.source(spot);
        (place.file, place.table) = (Some(source.path.clone()), Some(self.schema.name.clone()));
        place.row = place.row.or(Some(spot.row)).filter(|_| source.giver != Giver::Pack);
        place.is_line = source.giver == Giver::Sql;
        if let Giver::Sheet(Form::Workbook, name) = &source.giver {
            place.sheet.clone_from(name);
        }
    }

    /// Places a problem at a row, and at one of its cells if `column` is given.
    pub fn place(&self, mut problem: Problem, row: usize, column: Option<usize>) -> Problem {
        let cell = problem.place.cell;
        *problem.place = self.address(row, column);
        problem.place.cell = problem.place.cell.or(cell);
        problem.place.column = column.map(|column| self.schema.columns[column].name.clone());
        if self.origins[row].standing == (Standing::Copied { is_empty: true }) {
            problem.message.insert_str(0, "in an empty of this scenery's model: ");
            if problem.code == Code::UnknownKey {
                problem =
                    problem.help("rename the empty, or give its old key a rule in a migration");
            }
        }
        problem.key(self.key_text(row))
    }

    /// Places a problem in the newest source, at row `number` unless it has one.
    pub fn place_in_newest(&self, mut problem: Problem, number: u32) -> Problem {
        self.locate(
            &mut problem.place,
            Spot { source: self.sources.len() as u32 - 1, row: number },
        );
        problem
    }
}
