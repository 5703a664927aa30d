//! Carries the changes between two versions of a sheet over to a third, cell by cell. Rows are
//! matched by key and cells by value, so a spreadsheet may have sorted and respelt all of the third.

use super::page::Page;
use super::unsaved::Bytes;
use crate::draft::Draft;
use crate::report::Report;
use crate::shelf::{file_stem, table_called};
use crate::source::Sheet;
use crate::{ImportSettings, overrides, sheet};
use rowcast_tables::{Catalogue, Cell, Problem, TableSchema, Value, key_text};
use std::collections::HashMap;
use std::sync::Arc;

pub struct Reader {
    pub catalogue: Arc<Catalogue>,
    pub settings: ImportSettings,
}

pub struct Merged {
    pub bytes: Bytes,
    /// What both have changed, each in their own way.
    pub clashes: Vec<String>,
}

/// A row's key, and how many rows before it have the same.
type Name = (Vec<Value>, usize);

struct Version {
    draft: Draft,
    names: Vec<Name>,
    rows: HashMap<Name, usize>,
}

impl Reader {
    /// That of the rows of a file in `tables/`.
    pub fn schema_of(&self, path: &str) -> Option<Arc<TableSchema>> {
        let name = file_stem(path.strip_prefix("tables/")?);
        let table = table_called(&self.catalogue, name).map(|it| self.catalogue[it].clone());
        table
            .or_else(|| name.eq_ignore_ascii_case(overrides::NAME).then(overrides::schema))
            .map(Arc::new)
    }

    /// Makes in `theirs` the changes that lead from `base` to `mine`.
    pub fn merge(&self, path: &str, [base, mine, theirs]: [&Bytes; 3], keeps_mine: bool) -> Merged {
        if theirs == base || theirs == mine || mine == base {
            return Merged {
                bytes: if theirs == base { mine } else { theirs }.clone(),
                clashes: Vec::new(),
            };
        }
        let by_cells = self
            .schema_of(path)
            .filter(|_| theirs.is_some())
            .and_then(|it| self.by_cells(it, [base, mine, theirs], keeps_mine).ok());
        by_cells.unwrap_or_else(|| {
            let what = if theirs.is_none() {
                "the file has been deleted"
            } else {
                "the two cannot be compared cell by cell"
            };
            Merged {
                bytes: if keeps_mine { mine } else { theirs }.clone(),
                clashes: vec![what.into()],
            }
        })
    }

    fn version(&self, bytes: &Bytes, schema: &Arc<TableSchema>) -> Result<Version, Problem> {
        let (mut draft, mut report) = (Draft::new(schema.clone()), Report::default());
        let sheet = Sheet::delimited(bytes.as_deref().unwrap_or_default().into(), self.settings)?;
        sheet::read(&sheet, "", self.settings, &mut draft, &mut report);
        let is_unread = draft.incomplete || bytes.is_some() && sheet.is_blank();
        if let Some(problem) = report.finish().into_iter().next().filter(|_| is_unread) {
            return Err(problem);
        }
        let (key, mut counts) =
            (&schema.key()[..schema.key().len() - usize::from(schema.keyless)], HashMap::new());
        let name = |row| {
            let key = Vec::from_iter(draft.cells_in(row, key).map(Cell::to_value));
            (key.clone(), *counts.entry(key).and_modify(|it| *it += 1).or_insert(0))
        };
        let names = Vec::from_iter((0..draft.len()).map(name));
        Ok(Version { rows: names.iter().cloned().zip(0..).collect(), names, draft })
    }

    fn by_cells(
        &self,
        schema: Arc<TableSchema>,
        files: [&Bytes; 3],
        keeps_mine: bool,
    ) -> Result<Merged, Problem> {
        let [base, mine, theirs] = files.map(|it| self.version(it, &schema));
        let (base, mine, theirs) = (base?, mine?, theirs?);
        let open = |bytes: &Bytes| Page::open(bytes.clone(), schema.clone(), self.settings);
        let (mut page, mut notes, mut clashes) =
            (open(files[2])?, open(files[1])?.notes(), Vec::new());
        let mut wins = |(key, number): &Name, what: String| {
            let number = schema.keyless.then_some(Cell::Integer(*number as i64 + 1));
            clashes.push(format!(
                "row {:?}: {what}",
                key_text(key.iter().map(Value::cell).chain(number))
            ));
            keeps_mine
        };
        for (old, name) in base.names.iter().enumerate().filter(|it| !mine.rows.contains_key(it.1))
        {
            if let Some(&row) = theirs.rows.get(name)
                && (theirs.agrees(row, &base, old)
                    || wins(name, "deleted or renamed here, and changed outside".into()))
            {
                page.remove(theirs.number(row));
            }
        }
        let mut last = None;
        for (own, name) in mine.names.iter().enumerate() {
            let (old, found) = (base.rows.get(name).copied(), theirs.rows.get(name).copied());
            match (old, found) {
                (Some(old), _) if mine.agrees(own, &base, old) => {}
                // Two rows with no key that were both added are two rows.
                (_, Some(row)) if old.is_some() || !schema.keyless => {
                    let has_moved =
                        schema.keyless && old.is_some_and(|it| !theirs.agrees(row, &base, it));
                    for (at, column) in schema.written_columns().iter().enumerate() {
                        let (was, [new, other]) = (
                            old.map(|it| base.draft.cell(it, at)),
                            [mine.draft.cell(own, at), theirs.draft.cell(row, at)],
                        );
                        let what = || {
                            format!(
                                "{} is {} here, and {} outside",
                                column.name,
                                new.quoted(),
                                other.quoted()
                            )
                        };
                        if was != Some(new)
                            && new != other
                            && (was == Some(other) && !has_moved || wins(name, what()))
                        {
                            page.set(
                                theirs.number(row),
                                at,
                                mine.draft.given(own, at).map(Cell::to_value).as_ref(),
                            )?;
                        }
                    }
                }
                _ if old.is_none() || wins(name, "changed here, and deleted outside".into()) => {
                    page.add(
                        last,
                        &mine.draft.givens(own),
                        notes.remove(&mine.number(own)).unwrap_or_default(),
                    )?;
                }
                _ => {}
            }
            last = found.map(|it| theirs.number(it)).or(last);
        }
        Ok(Merged { bytes: page.finish()?, clashes })
    }
}

impl Version {
    fn number(&self, row: usize) -> u32 {
        self.draft.spot(row, None).row
    }

    fn agrees(&self, row: usize, other: &Version, others: usize) -> bool {
        (0..self.draft.schema.written_columns().len())
            .all(|it| self.draft.cell(row, it) == other.draft.cell(others, it))
    }
}
