//! Carries the changes between two versions of a sheet over to a third, cell by cell. Rows are
//! matched by key, or else by what they hold, and cells by value. So a spreadsheet may have sorted and
//! respelt all of the third.

use super::matching::Matching;
use super::page::{Notes, Page};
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

struct Version {
    draft: Draft,
    /// What its note columns hold, and any that the table does not know, by the file's row.
    notes: HashMap<u32, Notes>,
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
            .and_then(|it| self.by_cells(it, [base, mine, theirs], keeps_mine).ok()?);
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
        Ok(Version {
            draft,
            notes: Page::open(bytes.clone(), schema.clone(), self.settings)?.notes(),
        })
    }

    /// None if an edit is in a column that the table no longer has.
    fn by_cells(
        &self,
        schema: Arc<TableSchema>,
        files: [&Bytes; 3],
        keeps_mine: bool,
    ) -> Result<Option<Merged>, Problem> {
        let [base, mine, theirs] = files.map(|it| self.version(it, &schema));
        let (base, mine, theirs) = (base?, mine?, theirs?);
        let [mut ours, outside] = [&mine, &theirs].map(|it| it.matched(&base));
        let keys = HashMap::<_, _>::from_iter(
            (0..theirs.draft.len()).rev().map(|it| (theirs.key(it), it)),
        );
        let namesake = |own| keys.get(&mine.key(own)).copied().filter(|_| !schema.keyless);
        ours.by_place(|old, own| namesake(own).is_none() && mine.notes(own) == base.notes(old));
        let has_other_notes = |(own, old): (usize, &Option<usize>)| {
            old.is_some_and(|it| mine.notes(own) != base.notes(it))
        };
        let is_unmatched = ours.olds.contains(&None) && ours.news.contains(&None);
        let has_unknown = || {
            base.notes
                .values()
                .chain(mine.notes.values())
                .flatten()
                .any(|it| !it.0.starts_with('#'))
        };
        if ours.olds.iter().enumerate().any(has_other_notes)
            || schema.keyless && is_unmatched && has_unknown()
        {
            return Ok(None);
        }

        let (mut page, mut clashes) =
            (Page::open(files[2].clone(), schema.clone(), self.settings)?, Vec::new());
        let mut wins = |name: String, what: &str| {
            clashes.push(format!("row {name}: {what}"));
            keeps_mine
        };
        for old in (0..base.draft.len()).filter(|&it| ours.news[it].is_none()) {
            if let Some(row) = outside.news[old]
                && (theirs.whole(row) == base.whole(old)
                    || wins(base.name(old), "deleted here, and changed outside"))
            {
                page.remove(theirs.number(row));
            }
        }
        let mut last = None;
        for (own, &old) in ours.olds.iter().enumerate() {
            let found = old.map_or_else(|| namesake(own), |it| outside.news[it]);
            match (old, found) {
                (Some(old), _) if mine.cells(own) == base.cells(old) => {}
                (_, Some(row)) => {
                    for (at, column) in schema.written_columns().iter().enumerate() {
                        let was = old.map(|it| base.draft.cell(it, at));
                        let [new, other] = [mine.draft.cell(own, at), theirs.draft.cell(row, at)];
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
                            && (was == Some(other) || wins(mine.name(own), &what()))
                        {
                            let value = mine.draft.given(own, at).map(Cell::to_value);
                            page.set(theirs.number(row), at, value.as_ref())?;
                        }
                    }
                }
                _ if old.is_none() || wins(mine.name(own), "changed here, and deleted outside") => {
                    page.add(last, &mine.draft.givens(own), mine.notes(own).to_vec())?;
                }
                _ => {}
            }
            last = found.map(|it| theirs.number(it)).or(last);
        }
        Ok(Some(Merged { bytes: page.finish()?, clashes }))
    }
}

impl Version {
    fn number(&self, row: usize) -> u32 {
        self.draft.spot(row, None).row
    }

    fn key(&self, row: usize) -> Vec<Value> {
        self.draft.key_of(row).map(Cell::to_value).collect()
    }

    fn name(&self, row: usize) -> String {
        match self.draft.schema.keyless {
            true => self.number(row).to_string(),
            false => format!("{:?}", key_text(self.draft.key_of(row))),
        }
    }

    fn cells(&self, row: usize) -> Vec<Value> {
        self.draft.written(row).map(Cell::to_value).collect()
    }

    fn notes(&self, row: usize) -> &[(String, String)] {
        self.notes.get(&self.number(row)).map_or(&[], |it| it)
    }

    fn whole(&self, row: usize) -> (Vec<Value>, &[(String, String)]) {
        (self.cells(row), self.notes(row))
    }

    fn matched(&self, base: &Version) -> Matching {
        let mut matching = Matching::new(base.draft.len(), self.draft.len());
        if self.draft.schema.keyless {
            matching.by_ends(|old, new| base.whole(old) == self.whole(new));
            matching.by(|it| base.whole(it), |it| self.whole(it));
            matching.by(|it| base.cells(it), |it| self.cells(it));
            // One that differs in every cell may be another row.
            let is_akin = |old, new| {
                base.draft
                    .written(old)
                    .zip(self.draft.written(new))
                    .any(|it| it.0 == it.1 && !it.0.is_null())
            };
            matching.by_place(|old, new| base.notes(old) == self.notes(new) && is_akin(old, new));
        } else {
            matching.by(|it| base.key(it), |it| self.key(it));
        }
        matching
    }
}
