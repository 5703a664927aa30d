//! Writes each cell of a plan where it belongs: into the CSV file that its row came from, or else
//! into the override sheet. No other kind of file is ever written.

use super::Desk;
use super::page::Page;
use super::plan::{Cells, Plan};
use super::unsaved::{Bytes, Change, Changes};
use crate::draft::{Draft, Giver, Standing};
use crate::export::spelling::{Speller, can_have_sheet};
use crate::overrides::{self, COLUMN, DELETION, KEY, NOTHING, TABLE, VALUE, WAS};
use crate::sheet::decimal::Marks;
use crate::source::Form;
use crate::{Format, Tables};
use rowcast_tables::{Cell, Code, Column, Problem, TableId, Value, spell_key};
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashMap};

/// A cell that has been given an override: its table, its row's key beneath, and its column.
pub type Ruled = (TableId, String, Option<usize>);

pub struct Pen<'a> {
    desk: &'a Desk,
    tables: &'a Tables,
    pages: BTreeMap<String, (Bytes, Page)>,
    ruled: Vec<Ruled>,
    /// By table, and by level or parent: the last row that is in a CSV file.
    lasts: HashMap<TableId, HashMap<Value, usize>>,
}

/// The file and the row of one that is written in a CSV file.
fn home(draft: &Draft, row: usize) -> Option<(&str, u32)> {
    let (origin, source) = (draft.origins[row], draft.source(draft.spot(row, None)));
    let is_csv = matches!(source.giver, Giver::Sheet(Form::Delimited, _));
    (origin.standing == Standing::Written && is_csv).then_some((&source.path, origin.spot.row))
}

/// Those for a row beneath, each with its column, its file and its row there.
fn rules_of(draft: &Draft, row: usize) -> impl Iterator<Item = (Option<usize>, &str, u32)> {
    let rules =
        draft.beneath.iter().flat_map(move |it| it.rules.range((row, None)..(row + 1, None)));
    rules.map(|(at, (path, number))| (at.1, &**path, *number))
}

/// As a rule's `value` or `was`.
fn spell(cell: Cell<'_>, column: &Column, desk: &Desk) -> Result<Option<Value>, Problem> {
    let marks = Marks::declared(desk.ledger.manifest.import.decimal);
    let own = match cell {
        Cell::Integer(bit) if column.kind == rowcast_tables::Kind::Flag => (bit != 0).to_string(),
        _ => cell.to_string(),
    };
    let means_it =
        |text: &&str| overrides::read(text, column, &marks).is_ok_and(|it| it.cell() == cell);
    let padded = Speller::plain(cell, column).unwrap_or_default();
    let text = [&*own, &padded, NOTHING].into_iter().find(means_it);
    let unfit =
        || Problem::new(Code::Editing, format!("an override cannot hold {}", cell.quoted()));
    text.map(|it| (!it.is_empty()).then(|| it.into())).ok_or_else(unfit)
}

impl<'a> Pen<'a> {
    pub fn new(desk: &'a Desk) -> Pen<'a> {
        Pen {
            desk,
            tables: &desk.tables,
            pages: BTreeMap::new(),
            ruled: Vec::new(),
            lasts: HashMap::new(),
        }
    }

    fn on<T>(
        &mut self,
        path: &str,
        work: impl FnOnce(&mut Page) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let (desk, placed) = (self.desk, |it: Problem| it.file(path));
        let (_, page) = match self.pages.entry(path.into()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let bytes = desk.unsaved.get(path)?;
                // The numbers of its rows are those of the text that was read.
                let is_as_read = bytes.as_ref().is_none_or(|it| desk.builder.has_read(path, it));
                let schema = desk.reader().schema_of(path).filter(|_| is_as_read);
                let problem =
                    Problem::new(Code::Editing, "the file has changed just now").help("try again");
                let page = Page::open(
                    bytes.clone(),
                    schema.ok_or(placed(problem))?,
                    desk.ledger.manifest.import,
                );
                new.insert((bytes, page.map_err(placed)?))
            }
        };
        work(page).map_err(placed)
    }

    fn finish(self) -> Result<Changes, Problem> {
        let change = |(path, (old, page)): (String, (Bytes, Page))| {
            let new = page.finish().map_err(|it| it.file(&path))?;
            Ok((path, Change { old, new }))
        };
        let mut changes =
            self.pages.into_iter().map(change).collect::<Result<Changes, Problem>>()?;
        for (path, Change { old, new }) in &mut changes {
            // A file that the editor has made goes again with its last row.
            let is_bare = |it: &mut std::sync::Arc<[u8]>| !it.trim_ascii().contains(&b'\n');
            let is_new = self.desk.unsaved.files.get(path).map_or(&*old, |it| &it.old).is_none();
            new.take_if(|it| is_new && is_bare(it));
        }
        changes.retain(|_, it| it.old != it.new);
        Ok(changes)
    }

    pub fn write(mut self, plan: &Plan) -> Result<(Changes, Vec<Ruled>), Problem> {
        plan.sets.iter().try_for_each(|(&(table, row), cells)| self.set(table, row, cells))?;
        plan.removals.iter().try_for_each(|&(table, row)| self.remove(table, row))?;
        plan.additions
            .iter()
            .try_for_each(|(table, cells, beside)| self.add(*table, cells, *beside))?;
        for (path, number) in plan.forgotten.iter().filter_map(|it| it.file.as_ref().zip(it.row)) {
            self.drop_row(path, number)?;
        }
        let ruled = std::mem::take(&mut self.ruled);
        self.finish().map(|it| (it, ruled))
    }

    /// Drops those of these overrides that change nothing.
    pub fn tidy(mut self, ruled: &[Ruled]) -> Result<Changes, Problem> {
        let (tables, rules) = (self.tables, &self.desk.builder.overrides);
        for (table, key, column) in ruled {
            let draft = &tables.drafts[table.0];
            let under = draft.beneath.as_ref().map_or(draft, |it| &it.draft);
            let name = column.map_or(DELETION[0], |it| &draft.schema.columns[it].name);
            let Some(rule) = rules.with_key(&[&*draft.schema.name, key, name].map(Value::from))
            else {
                continue;
            };
            let says = |row, at: usize| {
                let text = rules.cell(rule, VALUE).as_text().unwrap_or_default();
                overrides::read(text, &draft.schema.columns[at], &Marks::default())
                    .is_ok_and(|it| it.cell() == under.cell(row, at))
            };
            let row = draft.schema.key_from(key).and_then(|it| under.with_key(&it));
            if row.is_none_or(|row| column.is_some_and(|it| says(row, it))) {
                let spot = rules.spot(rule, None);
                self.drop_row(&rules.source(spot).path, spot.row)?;
            }
        }
        self.finish()
    }

    /// Gives rules new keys. Each is a row of the rules as they were last read.
    pub fn rekey(mut self, keys: &[(usize, String)]) -> Result<Changes, Problem> {
        let rules = &self.desk.builder.overrides;
        for (rule, key) in keys {
            let spot = rules.spot(*rule, None);
            self.on(&rules.source(spot).path, |page| {
                page.set(spot.row, KEY, Some(&key.as_str().into()))
            })?;
        }
        self.finish()
    }

    fn drop_row(&mut self, path: &str, number: u32) -> Result<(), Problem> {
        self.on(path, |page| {
            page.remove(number);
            Ok(())
        })
    }

    /// A key that SQL has gone by stays in its file as it is.
    fn set(&mut self, table: TableId, row: usize, cells: &Cells) -> Result<(), Problem> {
        let draft = &self.tables.drafts[table.0];
        let ((under, row), schema) = (draft.under(row), &draft.schema);
        let is_updated = |column| under.edits.contains_key(&(row, column));
        let (mut key, mut ruled) = (Vec::from_iter(under.key_of(row)), Vec::new());
        let is_blank = |it| cells.get(&it).map_or(under.given(row, it).is_none(), Option::is_none);
        if !schema.single
            && home(under, row).is_some()
            && (0..schema.written_columns().len()).all(is_blank)
        {
            let problem =
                Problem::new(Code::Editing, "a row with no cell filled would be a blank line");
            return Err(problem.help("delete the row instead"));
        }
        for (&column, value) in cells {
            let (part, cell) = (
                schema.key().iter().position(|&it| it == column),
                value.as_ref().unwrap_or(&schema.columns[column].default).cell(),
            );
            let is_fixed =
                is_updated(column) || part.is_some() && (0..under.columns.len()).any(is_updated);
            let mut home = home(under, row).filter(|_| !is_fixed);
            if let Some((path, _)) = home {
                home = home
                    .zip(self.on(path, |page| Ok(page.spell(column, value.as_ref())))?)
                    .map(|it| it.0);
            }
            let is_same = cell == under.cell(row, column)
                && (value.is_some() && under.is_sound(row) || home.is_none());
            let rule = rules_of(draft, row).find(|it| it.0 == Some(column));
            if let Some((_, path, number)) = rule.filter(|_| is_same || home.is_some()) {
                self.drop_row(path, number)?;
            }
            match home {
                _ if is_same => {}
                Some((path, number)) => {
                    self.on(path, |page| page.set(number, column, value.as_ref()))?;
                    // The rules of a keyless row get its new key once that is known.
                    part.into_iter().filter(|_| !schema.keyless).for_each(|it| key[it] = cell);
                }
                None => ruled.push((column, cell, rule)),
            }
        }
        let (is_rekeyed, key) = (under.key_of(row).ne(key.iter().copied()), spell_key(key));
        for (_, path, number) in rules_of(draft, row).filter(|_| is_rekeyed) {
            self.on(path, |page| page.set(number, KEY, Some(&key.as_str().into())))?;
        }
        for (column, cell, rule) in ruled {
            let described = &schema.columns[column];
            let cells = [
                spell(cell, described, self.desk)?,
                spell(under.cell(row, column), described, self.desk).unwrap_or(None),
            ];
            self.rule((table, key.clone(), Some(column)), cells, rule.map(|it| (it.1, it.2)))?;
        }
        Ok(())
    }

    fn rule(
        &mut self,
        ruled: Ruled,
        [value, was]: [Option<Value>; 2],
        known: Option<(&str, u32)>,
    ) -> Result<(), Problem> {
        let schema = &self.tables.catalogue[ruled.0];
        let column = ruled.2.map_or(DELETION[0], |it| &schema.columns[it].name);
        let names = [(TABLE, &*schema.name), (KEY, &ruled.1), (COLUMN, column)]
            .map(|it| (it.0, Some(it.1.into())));
        let cells = [(VALUE, value), (WAS, was)];
        let first = self.desk.builder.overrides.sources.first().map(|it| it.path.clone());
        let path = first.unwrap_or_else(|| format!("tables/{}.csv", overrides::NAME));
        self.ruled.push(ruled);
        match known {
            Some((path, number)) => self.on(path, |page| {
                cells.iter().try_for_each(|it| page.set(number, it.0, it.1.as_ref()))
            }),
            None => self.on(&path, |page| {
                let filled = names.into_iter().chain(cells).filter_map(|it| Some((it.0, it.1?)));
                page.have_columns();
                page.add(None, &Vec::from_iter(filled), Vec::new())
            }),
        }
    }

    fn remove(&mut self, table: TableId, row: usize) -> Result<(), Problem> {
        let draft = &self.tables.drafts[table.0];
        let (under, row) = draft.under(row);
        if draft.schema.single {
            return Err(draft.schema.not_single(0));
        }
        rules_of(draft, row).try_for_each(|(_, path, number)| self.drop_row(path, number))?;
        match home(under, row) {
            Some((path, number)) => self.drop_row(path, number),
            None => self.rule(
                (table, spell_key(under.key_of(row)), None),
                [
                    Some(DELETION[1].into()),
                    under.schema.keyless.then(|| spell_key(under.written(row)).as_str().into()),
                ],
                None,
            ),
        }
    }

    /// It joins the last row of a CSV file that has the same level or parent, or else any such row.
    fn add(
        &mut self,
        table: TableId,
        cells: &[(usize, Value)],
        beside: Option<usize>,
    ) -> Result<(), Problem> {
        let (draft, schema) = (&self.tables.drafts[table.0], &self.tables.catalogue[table]);
        if schema.single {
            return Err(schema.not_single(2));
        }
        let under = draft.beneath.as_ref().map_or(draft, |it| &it.draft);
        let shared =
            schema.column("level").or(Some(schema.key()[0]).filter(|_| schema.key().len() > 1));
        let after = beside.and_then(|it| home(under, draft.under(it).1)).or_else(|| {
            let (column, value) = cells.iter().find(|it| Some(it.0) == shared)?;
            let lasts = self.lasts.entry(table).or_insert_with(|| {
                let rows = (0..under.len()).filter(|&it| home(under, it).is_some());
                rows.map(|it| (under.cell(it, *column).to_value(), it)).collect()
            });
            home(under, *lasts.get(value)?)
        });
        let any =
            under.sources.iter().find(|it| matches!(it.giver, Giver::Sheet(Form::Delimited, _)));
        let path = match after.map(|it| it.0).or(any.map(|it| &*it.path)) {
            Some(path) => path.into(),
            None if can_have_sheet(&self.tables.catalogue, schema, Format::Csv) => {
                format!("tables/{}.csv", schema.name)
            }
            None => {
                return Err(Problem::new(
                    Code::Editing,
                    format!("no CSV file can be named for {}", schema.name),
                ));
            }
        };
        let unfit = self.on(&path, |page| {
            let is_fit = |it: &(usize, Value)| {
                schema.keyless
                    || schema.key().contains(&it.0)
                    || page.spell(it.0, Some(&it.1)).is_some()
            };
            let (fit, unfit): (Vec<_>, Vec<_>) = cells.iter().cloned().partition(is_fit);
            page.add(after.map(|it| it.1), &fit, Vec::new()).map(|()| unfit)
        })?;
        let key = spell_key(super::fresh::key_in(schema, cells).iter().map(Value::cell));
        unfit.iter().try_for_each(|(at, value)| {
            self.rule(
                (table, key.clone(), Some(*at)),
                [spell(value.cell(), &schema.columns[*at], self.desk)?, None],
                None,
            )
        })
    }
}
