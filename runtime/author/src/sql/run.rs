//! Runs a batch over the drafts that it names, and notes which line set which cell.

use super::batch::{Batch, meant};
use super::mend::explained;
use super::read_back::{Changes, Trace};
use crate::ImportSettings;
use crate::draft::{Draft, Giver, Source, Spot, Standing};
use crate::limits::{LONGEST_SQL_TIME, over};
use crate::report::Report;
use crate::shelf::takes_no_rows;
use crate::steps::Context;
use rowcast_store::{Effect, Scratch, Statement};
use rowcast_tables::{Catalogue, Code, Problem, TableId};
use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

impl Batch<'_> {
    /// A new draft, not yet in order, for each table that it wrote. It goes on after any error but
    /// a limit. `start` is when the build's SQL began.
    pub fn run(
        &self,
        catalogue: &Catalogue,
        drafts: &[Arc<Draft>],
        context: Context<'_>,
        start: Instant,
        report: &mut Report,
    ) -> Result<Vec<(TableId, Draft)>, Problem> {
        let has_faulty_input = self.tables.iter().any(|table| drafts[table.0].has_faults());
        let mut run = Run {
            catalogue,
            drafts,
            scratch: Scratch::new()?,
            changes: BTreeMap::new(),
            has_faulty_input,
        };
        for draft in self.tables.iter().map(|table| &drafts[table.0]) {
            let row =
                |&row: &usize| (draft.cells(row), draft.origins[row].standing < Standing::Written);
            run.scratch
                .add(&draft.schema, draft.order.iter().map(row))
                .map_err(|it| it.table(&draft.schema.name))?;
        }
        let mut told = "";
        for (path, statement) in self.statements() {
            if std::mem::replace(&mut told, path) != path {
                (context.progress)(format_args!("running {path}"));
            }
            if start.elapsed() > LONGEST_SQL_TIME {
                let message = format!(
                    "the game's SQL has run for over {} seconds",
                    LONGEST_SQL_TIME.as_secs()
                );
                return Err(over(message).file(path).line(statement.line));
            }
            match run.one(path, &statement).map_err(|problem| problem.file(path)) {
                Err(problem) if problem.code == Code::Limit => return Err(problem),
                other => _ = report.keep(other),
            }
        }
        run.finish(self, context.settings, report)
    }
}

struct Run<'a> {
    catalogue: &'a Catalogue,
    drafts: &'a [Arc<Draft>],
    scratch: Scratch<'a>,
    changes: BTreeMap<TableId, Changes>,
    /// Rows and cells are missing for a reason that has been reported, and would be blamed again.
    has_faulty_input: bool,
}

impl Run<'_> {
    fn changes_of(&mut self, table: TableId) -> &mut Changes {
        let fresh =
            || Changes { sources: self.drafts[table.0].sources.clone(), ..Changes::default() };
        self.changes.entry(table).or_insert_with(fresh)
    }

    /// Notes that the rows of an `INSERT` are missing.
    fn fail(&mut self, table: TableId, statement: &Statement<'_>) {
        self.changes_of(table).incomplete |= statement.inserts;
        self.has_faulty_input |= statement.inserts;
    }

    fn one(&mut self, path: &str, statement: &Statement<'_>) -> Result<(), Problem> {
        let catalogue = self.catalogue;
        let table = catalogue.find(&statement.table).map_err(|problem| {
            meant(catalogue, &statement.table).into_iter().for_each(|it| self.fail(it, statement));
            problem.line(statement.line)
        })?;
        if !catalogue[table].group.is_authored() {
            return Err(takes_no_rows(&catalogue[table]).line(statement.line));
        }
        let effect = self
            .scratch
            .run(statement)
            .map_err(|it| explained(it, statement, &catalogue[table], catalogue));
        let Ok(Some(effect)) = effect else {
            self.fail(table, statement);
            return effect.map(drop);
        };
        if effect.count > 0 {
            self.trace(table, path, statement, &effect);
        } else if !self.has_faulty_input {
            let help = match statement.inserts {
                true => "its SELECT finds no row, or each of its keys is taken",
                false => "check its WHERE, or delete it",
            };
            let problem = Problem::new(Code::NoEffect, "the statement changes no row").warning();
            return Err(problem.help(help).table(&statement.table).line(statement.line));
        }
        Ok(())
    }

    fn trace(&mut self, table: TableId, path: &str, statement: &Statement<'_>, effect: &Effect) {
        let position = |(at, name): (usize, &str)| match &statement.columns {
            Some(listed) => listed.iter().position(|it| it.eq_ignore_ascii_case(name)),
            None => Some(at),
        };
        let positions = self.catalogue[table].column_names().enumerate().map(position).collect();
        let own = Source { path: path.into(), giver: Giver::Sql, positions };
        let Changes { sources, rows, deleted, .. } = self.changes_of(table);
        let in_file =
            sources.iter().rev().take_while(|it| it.path == path).position(|it| *it == own);
        sources.extend(in_file.is_none().then_some(own));
        let spot = |row| Spot { source: (sources.len() - 1 - in_file.unwrap_or(0)) as u32, row };
        let lines = Some(&statement.row_lines).filter(|lines| lines.len() == effect.written.len());
        for (at, &(rowid, is_new)) in effect.written.iter().enumerate() {
            let spot = spot(lines.map_or(statement.line, |it| it[at]));
            match is_new {
                true => _ = rows.insert(rowid, Trace { inserted: Some(spot), ..Trace::default() }),
                false => rows
                    .entry(rowid)
                    .or_default()
                    .edits
                    .extend(effect.set.iter().map(|&it| (it, spot))),
            }
        }
        deleted.extend(effect.deleted.iter().map(|&rowid| (rowid, spot(statement.line))));
    }

    fn finish(
        self,
        batch: &Batch<'_>,
        settings: ImportSettings,
        report: &mut Report,
    ) -> Result<Vec<(TableId, Draft)>, Problem> {
        let lacks_rows = |it: &TableId| {
            let draft = &self.drafts[it.0];
            draft.incomplete
                || draft.lost_keys > 0
                || self.changes.get(it).is_some_and(|it| it.incomplete)
        };
        let lacking: Vec<_> = batch.tables.iter().copied().filter(lacks_rows).collect();
        let read = self.changes.into_iter().map(|(table, mut changes)| {
            changes.incomplete |= lacking.iter().any(|&it| it != table);
            changes.excuses_nulls = self.has_faulty_input;
            Ok((table, changes.read_back(&self.scratch, &self.drafts[table.0], settings, report)?))
        });
        read.collect()
    }
}
