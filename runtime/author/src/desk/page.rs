//! Changes cells and rows of one delimited file, and leaves every other byte as it is. What it
//! writes is spelt as the file's own cells are.

use super::encoding::encode_like;
use super::unsaved::Bytes;
use crate::ImportSettings;
use crate::export::spelling::{Speller, read_back};
use crate::sheet::decimal::Marks;
use crate::sheet::header::{self, Role};
use crate::sheet::{cell, is_prose, remarks};
use crate::source::{Records, Row, Sheet};
use rowcast_tables::{Cell, Code, Kind, Problem, TableSchema, Type, Value};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

/// The rows from which a file's manner is learnt.
const SAMPLE: usize = 200;
const TRUTHS: [[&str; 2]; 10] = [
    ["false", "true"],
    ["0", "1"],
    ["no", "yes"],
    ["n", "y"],
    ["off", "on"],
    ["no", "x"],
    ["falsch", "wahr"],
    ["faux", "vrai"],
    ["falso", "verdadero"],
    ["falso", "vero"],
];

/// Texts by their positions in a row.
type Texts = BTreeMap<usize, String>;
/// Each with its column's name.
pub type Notes = Vec<(String, String)>;

pub struct Page {
    schema: Arc<TableSchema>,
    settings: ImportSettings,
    old: Bytes,
    sheet: Sheet,
    manner: Manner,
    header: u32,
    /// Of each of the table's columns, of each note column, and of the next that is added.
    positions: Vec<Option<usize>>,
    notes: Vec<(String, usize)>,
    next: usize,
    changed: BTreeMap<u32, Texts>,
    removed: BTreeSet<u32>,
    /// By the row that they follow; at the end if none.
    added: BTreeMap<Option<u32>, Vec<Texts>>,
}

struct Manner {
    delimiter: u8,
    decimal: char,
    /// Whether 3.375 is read as it looks, and needs no last 0 to tell it from 3375.
    has_sure_point: bool,
    /// Whether every name of the header is in quotes, and whether spaces stand round any.
    is_quoted: bool,
    is_padded: bool,
    /// A word for a truth value that each column has, if any has.
    truths: Vec<Option<String>>,
}

impl Page {
    /// A file that is absent or blank gets a header.
    pub fn open(
        old: Bytes,
        schema: Arc<TableSchema>,
        settings: ImportSettings,
    ) -> Result<Page, Problem> {
        let mut sheet = Sheet::delimited(old.as_deref().unwrap_or_default().into(), settings)?;
        if sheet.is_blank() {
            let (columns, mark) = (
                schema.written_columns().iter().enumerate(),
                if settings.decimal == Some(',') { ";" } else { "," },
            );
            let first = columns
                .filter(|it| schema.key().contains(&it.0) || it.0 == 0 || it.1.is_required());
            let names =
                Vec::from_iter(first.map(|it| quoted(&it.1.name, mark.as_bytes()[0], false)));
            sheet = Sheet::delimited(format!("{}\n", names.join(mark)).into(), settings)?;
        }
        let found = header::find(&sheet, &schema, &mut Vec::new())?;
        let found = found.ok_or_else(|| Problem::new(Code::Sheet, "the file has no header"))?;
        let named = found.cells.iter().filter(|it| !it.1.is_blank());
        let notes = named.clone().filter(|it| found.role(it.0) == Role::Ignored);
        let (notes, next) = (
            notes.map(|it| (it.1.shown().trim().into(), it.0)).collect(),
            named.map(|it| it.0 + 1).max().unwrap_or(0),
        );
        let (manner, header, positions) =
            (Manner::of(&sheet, &found, &schema, settings)?, found.row, found.positions);
        let (changed, removed, added) = Default::default();
        Ok(Page {
            schema,
            settings,
            old,
            sheet,
            manner,
            header,
            positions,
            notes,
            next,
            changed,
            removed,
            added,
        })
    }

    /// The cell's text; empty for no value, which asks for the default. None if the file cannot hold it.
    pub fn spell(&self, column: usize, value: Option<&Value>) -> Option<String> {
        let (Some(value), described) = (value, &self.schema.columns[column]) else {
            return Some(String::new());
        };
        let text = match (value.cell(), &described.kind) {
            (Cell::Integer(bit), Kind::Flag) => self.manner.truth(column, bit != 0),
            (Cell::Real(real), _) if self.manner.has_sure_point => Cell::Real(real).to_string(),
            (Cell::Text(text), _)
                if text.starts_with('-')
                    && text[1..].starts_with(|it: char| it.is_ascii_digit())
                    && text.parse::<f64>().is_ok() =>
            {
                text.into()
            }
            (cell @ Cell::Real(_), _) => {
                Speller::plain(cell, described)?.replace('.', &self.manner.decimal.to_string())
            }
            (cell, _) => Speller::plain(cell, described)?,
        };
        let is_prose = is_prose(&self.schema, column) && !self.manner.is_padded;
        read_back(&text, described, is_prose, value.cell()).then_some(text)
    }

    fn position(&mut self, column: usize) -> usize {
        let position = self.positions[column]
            .unwrap_or_else(|| self.add_column(self.schema.columns[column].name.clone()));
        *self.positions[column].insert(position)
    }

    /// Gives the header every column of the table.
    pub fn have_columns(&mut self) {
        (0..self.schema.written_columns().len()).for_each(|it| _ = self.position(it));
    }

    fn add_column(&mut self, name: String) -> usize {
        self.changed.entry(self.header).or_default().insert(self.next, name);
        self.next += 1;
        self.next - 1
    }

    /// A column that the file lacks is added, unless the cell would say nothing.
    fn cell(
        &mut self,
        column: usize,
        value: Option<&Value>,
    ) -> Result<Option<(usize, String)>, Problem> {
        let described = &self.schema.columns[column];
        if self.positions[column].is_none() && value.is_none_or(|it| *it == described.default) {
            return Ok(None);
        }
        let unfit = |what| {
            let value = value.map_or(Cell::Null, Value::cell).quoted();
            Problem::new(Code::Editing, format!("in this file, {value} would {what}"))
                .column(&described.name)
        };
        let text = self.spell(column, value).ok_or_else(|| unfit("not be read back as it is"))?;
        let is_first = self.positions[column].is_some()
            && self.positions[column] == self.positions.iter().flatten().min().copied();
        if is_first && remarks::is_note(&text, is_prose(&self.schema, column), &self.schema.skipped)
        {
            return Err(unfit("turn its row into a note"));
        }
        Ok(Some((self.position(column), text)))
    }

    pub fn set(&mut self, row: u32, column: usize, value: Option<&Value>) -> Result<(), Problem> {
        let cell = self.cell(column, value)?;
        self.changed.entry(row).or_default().extend(cell);
        Ok(())
    }

    pub fn remove(&mut self, row: u32) {
        self.removed.insert(row);
    }

    pub fn add(
        &mut self,
        after: Option<u32>,
        cells: &[(usize, Value)],
        notes: Notes,
    ) -> Result<(), Problem> {
        let mut texts = Texts::new();
        for (column, value) in cells {
            texts.extend(self.cell(*column, Some(value))?);
        }
        for (name, text) in notes {
            let known = self.notes.iter().find(|it| it.0 == name).map(|it| it.1);
            let position = known.unwrap_or_else(|| self.add_column(name.clone()));
            self.notes.extend(known.is_none().then_some((name, position)));
            texts.insert(position, text);
        }
        if texts.values().all(String::is_empty) {
            return Err(Problem::new(
                Code::Editing,
                "a row with no cell filled would be a blank line",
            ));
        }
        self.added.entry(after).or_default().push(texts);
        Ok(())
    }

    /// What the note columns hold, by row, in the order of their names.
    pub fn notes(&self) -> HashMap<u32, Notes> {
        let (mut records, mut cells, mut all) =
            (self.manner.records(&self.sheet), Row::new(), HashMap::new());
        while !self.notes.is_empty() && records.next(&mut cells) == Ok(true) {
            let note = |(name, at): &(String, usize)| {
                Some((name.clone(), cells.iter().find(|it| it.0 == *at)?.1.shown().into()))
            };
            let filled = self
                .notes
                .iter()
                .filter_map(note)
                .filter(|it: &(String, String)| !it.1.trim().is_empty());
            let mut notes = Notes::from_iter(filled);
            notes.sort();
            all.insert(records.row, notes);
        }
        all
    }

    /// The file's bytes.
    pub fn finish(self) -> Result<Bytes, Problem> {
        if self.changed.values().all(Texts::is_empty)
            && self.removed.is_empty()
            && self.added.is_empty()
        {
            return Ok(self.old);
        }
        let (text, mut records) = (self.sheet.text(), self.manner.records(&self.sheet));
        let mut out =
            String::with_capacity(text.len() + 256) + &text[..text.len() - records.rest().len()];
        let (mut cells, mut newline, mut end_of_rows, mut width) = (Vec::new(), "\n", 0, 0);
        let (none, mut names) = (Texts::new(), Vec::new());
        while let Some(end) = records.next_written(&mut cells)? {
            let row = records.row;
            newline = if end.is_empty() { newline } else { end };
            if row == self.header {
                (width, names) = (cells.len().max(self.next), cells.clone());
            }
            // A row that repeats the header is left out only while it does.
            let like = if cells.len() > 1 && cells == names { self.header } else { row };
            if !self.removed.contains(&row) {
                self.manner.write(&cells, self.changed.get(&like).unwrap_or(&none), &mut out);
                out += newline;
            }
            out += &self.new_rows(Some(row), width, newline);
            if cells.iter().any(|it| !it.trim().is_empty()) {
                end_of_rows = out.len();
            }
        }
        out.insert_str(end_of_rows, &self.new_rows(None, width, newline));
        if !text.ends_with(['\n', '\r']) {
            out.truncate(out.strip_suffix(newline).map_or(out.len(), str::len));
        }
        let old = self.old.as_deref().unwrap_or_default();
        Ok(Some(encode_like(&out, old, self.settings.encoding)?.into()))
    }

    fn new_rows(&self, after: Option<u32>, width: usize, newline: &str) -> String {
        let mut out = String::new();
        for texts in self.added.get(&after).into_iter().flatten() {
            self.manner.write(&vec![""; width], texts, &mut out);
            out += newline;
        }
        out
    }
}

fn quoted(text: &str, delimiter: u8, always: bool) -> String {
    let needs_them = text.contains([char::from(delimiter), '"', '\n']) || text.trim() != text;
    match needs_them || always && !text.is_empty() {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text.into(),
    }
}

impl Manner {
    fn of(
        sheet: &Sheet,
        header: &header::Header<'_>,
        schema: &TableSchema,
        settings: ImportSettings,
    ) -> Result<Manner, Problem> {
        let columns = || schema.columns.iter().zip(&header.positions);
        let numeric = columns()
            .filter(|it| matches!(it.0.ty, Type::Integer | Type::Real))
            .filter_map(|it| *it.1);
        let marks = Marks::of_sheet(&header.body, numeric.collect(), settings.decimal);
        let delimiter = header.body.delimiter().unwrap_or(b',');
        let mut manner = Manner {
            delimiter,
            decimal: marks.usual(),
            has_sure_point: marks.is_decimal('.', Type::Real) == Some(true)
                && (delimiter != b';' || settings.decimal.is_some()),
            is_quoted: false,
            is_padded: header.padded,
            truths: vec![None; schema.columns.len()],
        };
        let (mut records, mut names) = (manner.records(sheet), Vec::new());
        while records.row < header.row && records.next_written(&mut names)?.is_some() {}
        manner.is_quoted = names.iter().all(|it| it.trim().starts_with('"'));
        let mut cells = Row::new();
        for _ in 0..SAMPLE {
            records.next(&mut cells)?;
            for ((column, position), truth) in columns().zip(&mut manner.truths) {
                let word =
                    cells.iter().find(|it| column.kind == Kind::Flag && Some(it.0) == *position);
                let word = word
                    .map(|it| it.1.shown().trim().to_string())
                    .filter(|it| cell::truth(it).is_some() || it == "0" || it == "1");
                *truth = truth.take().or(word);
            }
        }
        Ok(manner)
    }

    fn records<'a>(&self, sheet: &'a Sheet) -> Records<'a> {
        let own =
            Records::candidates(sheet.text()).into_iter().find(|it| it.delimiter == self.delimiter);
        own.unwrap_or_else(|| Records::new(sheet.text(), self.delimiter))
    }

    fn truth(&self, column: usize, truth: bool) -> String {
        let known = self.truths[column]
            .as_ref()
            .or(self.truths.iter().flatten().next())
            .map_or("true", |it| it);
        let pair = TRUTHS.iter().find(|it| it.iter().any(|it| it.eq_ignore_ascii_case(known)));
        let word = pair.unwrap_or(&TRUTHS[0])[usize::from(truth)];
        let capitals = if known.contains(char::is_lowercase) {
            usize::from(known.starts_with(char::is_uppercase))
        } else {
            word.len()
        };
        word[..capitals].to_uppercase() + &word[capitals..]
    }

    /// A cell that is replaced keeps its quotes, and in a padded file its spaces.
    fn write(&self, cells: &[&str], texts: &Texts, out: &mut String) {
        let filled = texts.iter().filter(|it| !it.1.is_empty()).map(|it| it.0 + 1).max();
        for position in 0..cells.len().max(filled.unwrap_or(0)) {
            out.extend((position > 0).then_some(char::from(self.delimiter)));
            let old = cells.get(position).copied().unwrap_or_default();
            let Some(text) = texts.get(&position) else {
                *out += old;
                continue;
            };
            let (body, start) = (old.trim(), old.len() - old.trim_start().len());
            let [before, after] = match body {
                _ if !self.is_padded => ["", ""],
                "" => [if position > 0 && !text.is_empty() { " " } else { "" }, ""],
                _ => [&old[..start], &old[start + body.len()..]],
            };
            let has_quotes = body.starts_with('"')
                && (self.is_quoted
                    || !body.trim_matches('"').contains([char::from(self.delimiter), '"', '\n']));
            let has_quotes = has_quotes || body.is_empty() && self.is_quoted;
            out.extend([before, &quoted(text, self.delimiter, has_quotes), after]);
        }
    }
}
