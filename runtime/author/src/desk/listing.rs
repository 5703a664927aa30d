//! One table as an editor shows it: its rows, faulty ones too, and the ways from each to others.

use super::Desk;
use crate::draft::{Draft, Giver, Standing};
use crate::explain::{referring, setter};
use crate::references::item_key;
use crate::sheet::decimal::Marks;
use crate::sheet::{cell, is_prose};
use crate::source::Raw;
use crate::{Setter, Tables};
use rowcast_tables::{Cell, Kind, List, Place, Problem, TableSchema, Type, Value, key_text};
use std::collections::HashSet;
use std::sync::Arc;

/// It stays as it is, whatever is edited. A row is a position that means something only here.
#[derive(Clone)]
pub struct Listing(pub(super) Arc<Draft>);

/// What a row is known by from one edit to the next.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct RowName {
    pub table: String,
    pub key: Vec<Value>,
    /// The file and the row of one whose key is missing, or is another's.
    stray: Option<(String, u32)>,
}

/// Where a cell's value is from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Written,
    /// The column's default, or the engine's row.
    Default,
    Overridden,
}

/// A value that a cell may take, with a word on what it stands for.
pub struct Choice {
    pub text: String,
    pub hint: String,
}

impl RowName {
    pub fn new(table: &str, key: Vec<Value>) -> RowName {
        RowName { table: table.into(), key, stray: None }
    }

    pub fn key_text(&self) -> String {
        key_text(self.key.iter().map(Value::cell))
    }
}

impl PartialEq for Listing {
    fn eq(&self, other: &Listing) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Listing {
    pub fn schema(&self) -> &TableSchema {
        &self.0.schema
    }

    /// Those that count, in key order.
    pub fn keyed(&self) -> &[usize] {
        &self.0.order
    }

    /// All of them, in the order of their sources, and then the engine's.
    pub fn rows(&self) -> Vec<u32> {
        let draft = &self.0;
        let mut shown =
            Vec::from_iter(draft.origins.iter().map(|it| it.standing == Standing::Written));
        draft.order.iter().for_each(|&it| shown[it] = true);
        let mut rows = Vec::from_iter((0..draft.len() as u32).filter(|&it| shown[it as usize]));
        rows.sort_by_key(|&it| {
            let spot = draft.spot(it as usize, None);
            (
                draft.is_default(it as usize),
                &draft.source(spot).path,
                spot.row,
                draft.under(it as usize).1,
            )
        });
        rows
    }

    pub fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        self.0.cell(row, column)
    }

    /// NULL if there is no such column.
    pub fn named(&self, row: usize, column: &str) -> Cell<'_> {
        self.0.named(row, column)
    }

    pub fn tone(&self, row: usize, column: usize) -> Tone {
        let draft = &self.0;
        match &draft.beneath {
            Some(it)
                if it
                    .rows
                    .get(row)
                    .is_some_and(|&row| it.rules.contains_key(&(row, Some(column)))) =>
            {
                Tone::Overridden
            }
            _ if draft.given(row, column).is_none() => Tone::Default,
            _ if draft.source(draft.spot(row, Some(column))).giver == Giver::Engine => {
                Tone::Default
            }
            _ => Tone::Written,
        }
    }

    pub fn setter(&self, row: usize, column: usize) -> Setter {
        setter(&self.0, row, column)
    }

    pub fn name(&self, row: usize) -> RowName {
        let (draft, spot) = (&self.0, self.0.spot(row, None));
        let name =
            RowName::new(&draft.schema.name, draft.key_of(row).map(Cell::to_value).collect());
        let is_stray = self.with_key(&name.key) != Some(row);
        RowName { stray: is_stray.then(|| (draft.source(spot).path.clone(), spot.row)), ..name }
    }

    /// By halving, so that no index of a large table is made after each edit.
    pub fn with_key(&self, key: &[Value]) -> Option<usize> {
        let found =
            self.keyed().binary_search_by(|&it| self.0.key_of(it).cmp(key.iter().map(Value::cell)));
        found.ok().map(|it| self.keyed()[it])
    }

    pub fn find(&self, name: &RowName) -> Option<usize> {
        match &name.stray {
            Some((path, number)) => self.written_at(path, *number),
            None => self.with_key(&name.key),
        }
    }

    fn written_at(&self, path: &str, number: u32) -> Option<usize> {
        let draft = &self.0;
        let is_there =
            |it: &crate::draft::Origin| it.spot.row == number && draft.source(it.spot).path == path;
        draft.origins.iter().position(|it| it.standing != Standing::Pattern && is_there(it))
    }

    /// The row that a problem is about: itself, or the one of a prefab that it is a copy of.
    pub fn placed(&self, place: &Place) -> Option<usize> {
        let written = place
            .file
            .as_ref()
            .zip(place.row)
            .and_then(|(path, number)| self.written_at(path, number));
        let has_key = |&row: &usize| Some(self.0.key_text(row)) == place.key;
        let keyed = || self.with_key(&self.schema().key_from(place.key.as_ref()?)?);
        written.filter(has_key).or_else(keyed).or(written)
    }

    /// Whether a row of the table is the engine's, which the game's own have no part in.
    pub fn is_engines(&self, row: usize) -> bool {
        self.0.is_default(row)
    }
}

impl Tables {
    pub fn listing(&self, table: &str) -> Option<Listing> {
        self.listings().find(|it| it.schema().name == table)
    }

    /// Of all that authors fill.
    pub fn listings(&self) -> impl Iterator<Item = Listing> {
        self.drafts.iter().filter(|it| it.schema.group.is_authored()).cloned().map(Listing)
    }

    pub fn find(&self, name: &RowName) -> Option<(Listing, usize)> {
        let listing = self.listing(&name.table)?;
        listing.find(name).map(|row| (listing, row))
    }

    /// The rows that a cell names. For a copy, it is the row that places it.
    pub fn named_by(&self, Listing(draft): &Listing, row: usize, column: usize) -> Vec<RowName> {
        let find = |target: &Arc<Draft>, unique, cells: &[Cell<'_>]| match target
            .find(unique, cells.iter().copied())
        {
            Some(row) => Some(Listing(target.clone()).name(row)),
            None => self.placer_of(cells.first()?.as_text()?),
        };
        if let Some(target) = draft.schema.columns[column].items.map(|it| &self.drafts[it.0]) {
            let list = List::new(draft.cell(row, column).as_text().unwrap_or_default());
            return list.iter().filter_map(|it| find(target, 0, &[item_key(it, target)])).collect();
        }
        let references = draft.schema.references.iter().filter(|it| it.columns.contains(&column));
        let found = references.filter_map(|it| {
            find(
                &self.drafts[it.target.0],
                it.unique,
                &Vec::from_iter(draft.cells_in(row, &it.columns)),
            )
        });
        found.collect()
    }

    /// The placement or the scenery that makes the copy with this key.
    pub fn placer_of(&self, key: &str) -> Option<RowName> {
        let placers = ["init_placement", "init_scenery"].map(|it| self.listing(it));
        key.match_indices('/').find_map(|(end, _)| {
            placers
                .iter()
                .flatten()
                .find_map(|it| Some(it.name(it.with_key(&[key[..end].into()])?)))
        })
    }

    /// For each reference to a row, its table, its first column and the rows that use it.
    pub fn referrers(
        &self,
        Listing(draft): &Listing,
        row: usize,
    ) -> Vec<(Listing, usize, Vec<usize>)> {
        let Ok(table) = self.catalogue.find(&draft.schema.name) else { return Vec::new() };
        let of = |other: Listing| {
            let found = referring(&other.0, table, draft, row).into_iter();
            found.map(move |(columns, rows)| (other.clone(), columns[0], rows))
        };
        self.listings().flat_map(of).collect()
    }
}

/// A cell's text, under this decimal mark if one is declared.
pub(super) fn read(
    schema: &TableSchema,
    column: usize,
    text: &str,
    mark: Option<char>,
) -> Result<Option<Value>, Problem> {
    let (raw, mut value) = (Raw::Text(crate::text::with_plain_newlines(text).into()), Value::Null);
    let (described, marks) = (&schema.columns[column], Marks::declared(mark));
    let taken = cell::read(Some(&raw), described, is_prose(schema, column), &marks, |it| {
        value = it.to_value()
    })?;
    Ok((taken != cell::Taken::Default).then_some(value))
}

impl Desk {
    /// A cell as it is typed or pasted; none if that is empty, and so asks for the default.
    pub fn parse(
        &self,
        schema: &TableSchema,
        column: usize,
        text: &str,
    ) -> Result<Option<Value>, Problem> {
        // The editor shows a point, whatever the game's files have.
        read(schema, column, text, None)
            .or_else(|_| read(schema, column, text, self.ledger.manifest.import.decimal))
    }

    /// At most so many of the values that a column is held to, of those that have this text in them.
    /// One that is just that text comes first. None if the column is free.
    pub fn choices(
        &self,
        schema: &TableSchema,
        column: usize,
        text: &str,
        most: usize,
    ) -> Option<Vec<Choice>> {
        let plain = |text: String| Choice { text, hint: String::new() };
        let mut references =
            Vec::from_iter(schema.references.iter().filter(|it| it.columns.contains(&column)));
        references.sort_by_key(|it| it.columns.len());
        let referred = references.first().map(|it| {
            (it.target, it.unique, it.columns.iter().position(|&it| it == column).unwrap_or(0))
        });
        let all: Box<dyn Iterator<Item = Choice>> = match (
            &schema.columns[column].kind,
            referred.or(schema.columns[column].items.map(|it| (it, 0, 0))),
        ) {
            (Kind::Flag, _) => Box::new(["true", "false"].map(String::from).into_iter().map(plain)),
            (Kind::Choice(choices), _) => Box::new(choices.iter().map(Value::to_string).map(plain)),
            (Kind::File, _) => Box::new(self.media.iter().cloned().map(plain)),
            (_, Some((target, unique, part))) => {
                let own = &self.tables.drafts[target.0];
                let built = self
                    .built
                    .iter()
                    .flat_map(|it| &it.tables.drafts)
                    .filter(|it| it.schema == own.schema);
                let copies = built.flat_map(|it| {
                    it.order.iter().filter(|&&row| it.is_copied(row)).map(move |&row| (it, row))
                });
                let rows = own.order.iter().map(move |&row| (own, row)).chain(copies);
                let column = own.schema.uniques[unique][part];
                Box::new(rows.map(move |(draft, row)| Choice {
                    text: draft.cell(row, column).to_string(),
                    hint: hint(draft, row, column),
                }))
            }
            _ => return None,
        };
        let (wanted, mut found, mut seen) =
            (text.trim().to_lowercase(), Vec::new(), HashSet::new());
        for choice in all.filter(|it| !it.text.is_empty()) {
            let [own, hint] = [&choice.text, &choice.hint].map(|it| it.to_lowercase());
            let is_exact = own == wanted || hint == wanted && !hint.is_empty();
            if (is_exact || found.len() < most && (own.contains(&wanted) || hint.contains(&wanted)))
                && seen.insert(choice.text.clone())
            {
                found.insert(if is_exact { 0 } else { found.len() }, choice);
            }
            if found.len() >= most && wanted.is_empty() {
                break;
            }
        }
        Some(found)
    }
}

impl Listing {
    /// What tells a row whose key is a mere number from others.
    pub fn hint(&self, row: usize) -> String {
        hint(&self.0, row, self.schema().key()[0])
    }
}

fn hint(draft: &Draft, row: usize, key: usize) -> String {
    let is_name =
        |&it: &usize| is_prose(&draft.schema, it) || draft.schema.uniques[1..].contains(&vec![it]);
    let mut texts =
        (0..draft.columns.len()).filter(is_name).filter_map(|it| draft.cell(row, it).as_text());
    let text = (draft.schema.columns[key].ty != Type::Text).then(|| texts.next()).flatten();
    text.unwrap_or_default().chars().take_while(|it| *it != '\n').take(40).collect()
}
