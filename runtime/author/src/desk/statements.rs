//! Turns SQL that writes into the edits that would do the same.

use super::{Desk, Edit, Listing};
use crate::draft::Draft;
use crate::report::Report;
use crate::sql::{SqlFile, batches};
use crate::steps::Context;
use crate::{ImportSettings, order};
use rowcast_tables::{Code, Problem, Problems, Value};
use std::sync::Arc;
use std::time::Instant;

const SOURCE: &str = "the console";

impl Desk {
    /// None unless it starts with an `INSERT`, an `UPDATE` or a `DELETE`.
    pub fn edits_of(&self, sql: &str) -> Option<Result<Vec<Edit>, Problems>> {
        rowcast_store::statements(sql, 1).next()?.ok()?;
        let (settings, mut report, mut edits) =
            (ImportSettings::default(), Report::default(), Vec::new());
        let files = [Arc::new(SqlFile::new(SOURCE, sql.into(), settings))];
        let context = Context {
            engine: &self.builder.engine,
            settings,
            media: &self.media,
            progress: &|_| {},
        };
        report.extend(files[0].problems.iter().cloned());
        for batch in batches(&files, &self.tables.catalogue) {
            let written = batch.run(
                &self.tables.catalogue,
                &self.tables.drafts,
                context,
                Instant::now(),
                &mut report,
            );
            for (table, mut new) in report.keep(written).into_iter().flatten() {
                order::settle(&mut new, &mut report);
                report.keep(differences(
                    &Listing(self.tables.drafts[table.0].clone()),
                    &new,
                    &mut edits,
                ));
            }
        }
        Some(if report.has_errors() { Err(report.finish()) } else { Ok(edits) })
    }
}

/// To 15 digits, as a spreadsheet would write it, so that 9 times 1.2 is 10.8.
fn rounded(value: Value) -> Value {
    match value {
        Value::Real(real) => format!("{real:.14e}")
            .parse()
            .ok()
            .filter(|it: &f64| it.is_finite())
            .map_or(value, Value::Real),
        other => other,
    }
}

fn differences(old: &Listing, new: &Draft, edits: &mut Vec<Edit>) -> Result<(), Problem> {
    let (schema, columns) = (old.schema(), old.schema().written_columns());
    let is_ours = |row, column| new.source(new.spot(row, column)).path == SOURCE;
    let (inserted, kept): (Vec<usize>, Vec<_>) = (0..new.len()).partition(|&it| is_ours(it, None));
    if kept.iter().any(|&row| schema.key().iter().any(|&it| is_ours(row, Some(it)))) {
        let problem = Problem::new(Code::Editing, "the console changes no key");
        return Err(problem.help("change it in its cell, and all that refers to it will follow"));
    }
    let mut update = |old_row, row| {
        let changed =
            columns.iter().enumerate().filter(|it| old.cell(old_row, it.0) != new.cell(row, it.0));
        edits.extend(changed.map(|(at, it)| Edit::Set {
            row: old.name(old_row),
            column: it.name.clone(),
            value: Some(rounded(new.cell(row, at).to_value())),
        }));
    };
    // The rows that stay are in their old order.
    let (mut kept, mut gone) = (kept.into_iter().peekable(), std::collections::BTreeSet::new());
    for &old_row in old.keyed() {
        let is_it = |&row: &usize| {
            (0..columns.len())
                .all(|it| is_ours(row, Some(it)) || new.cell(row, it) == old.cell(old_row, it))
        };
        match kept.next_if(is_it) {
            Some(row) => update(old_row, row),
            None => drop(gone.insert(old_row)),
        }
    }
    let mut added = Vec::new();
    for row in inserted {
        let key = Vec::from_iter(new.key_of(row).map(|it| it.to_value()));
        match old.with_key(&key).filter(|it| !schema.keyless && gone.remove(it)) {
            Some(replaced) => update(replaced, row),
            None => added.push(
                new.givens(row)
                    .into_iter()
                    .map(|it| (columns[it.0].name.clone(), rounded(it.1)))
                    .collect(),
            ),
        }
    }
    edits.extend(gone.into_iter().map(|it| Edit::Remove(old.name(it))));
    edits.extend(added.into_iter().map(|cells| Edit::Add {
        table: schema.name.clone(),
        cells,
        beside: None,
    }));
    Ok(())
}
