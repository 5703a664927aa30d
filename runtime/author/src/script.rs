//! Runs one file of a game's SQL over the drafts that it names, and notes which line set which
//! cell.

use crate::ImportSettings;
use crate::draft::{Draft, Giver, Origin, Source, Spot, Standing};
use crate::memo::Print;
use crate::report::Report;
use crate::sheet::cell;
use crate::source::Raw;
use crate::sources::takes_no_rows;
use crate::text::{decode, with_plain_newlines};
use rowcast_store::{Effect, Scratch, Statement, names_in, statements};
use rowcast_tables::{Catalogue, Cell, Code, Group, Problem, TableId, nearest};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

pub struct Script {
    pub path: String,
    pub print: Print,
    sql: Result<String, Problem>,
    /// Every word in it that could be a table's name.
    names: BTreeSet<String>,
    /// The names of the tables that it writes.
    written: BTreeSet<String>,
}

/// What the statements so far have done to one table.
#[derive(Default)]
struct Changes {
    /// Those of the draft, and then the file's own: one for each list of columns.
    sources: Vec<Source>,
    /// By rowid. A row that is not here is as it was in the draft.
    rows: HashMap<i64, Trace>,
    incomplete: bool,
}

#[derive(Default)]
struct Trace {
    inserted: Option<Spot>,
    /// By column.
    edits: BTreeMap<usize, Spot>,
}

impl Script {
    pub fn new(path: &str, bytes: Vec<u8>, settings: ImportSettings) -> Script {
        let names_of = |sql: &str| names_in(sql, |name| Group::of(name).is_some());
        let print =
            Print::of((path, &bytes, settings.decimal, settings.encoding.map(|it| it.name())));
        let sql = decode(bytes.clone(), settings.encoding).map(|sql| with_plain_newlines(&sql));
        let names =
            sql.as_deref().map_or_else(|_| names_of(&String::from_utf8_lossy(&bytes)), names_of);
        let written =
            sql.iter().flat_map(|sql| statements(sql)).flatten().map(|it| it.table).collect();
        Script { path: path.into(), print, sql, names, written }
    }

    /// The tables that it may read or write, and those that it may have misspelt.
    pub fn tables(&self, catalogue: &Catalogue) -> Vec<TableId> {
        let all = || catalogue.authored().map(|(_, table)| table.name.as_str());
        let unknown = self.written.iter().filter(|&name| all().all(|it| it != name));
        let meant: BTreeSet<_> = unknown.filter_map(|name| nearest(name, all())).collect();
        let is_named = |name: &str| self.names.contains(name) || meant.contains(name);
        catalogue.authored().filter(|(_, it)| is_named(&it.name)).map(|(id, _)| id).collect()
    }

    /// A new draft, not yet in order, for each table that it wrote.
    pub fn run(
        &self,
        catalogue: &Catalogue,
        drafts: &[Arc<Draft>],
        settings: ImportSettings,
        report: &mut Report,
    ) -> Result<Vec<(TableId, Draft)>, Problem> {
        let named = self.tables(catalogue);
        let mut run = Run {
            script: self,
            catalogue,
            drafts,
            scratch: Scratch::new()?,
            changes: BTreeMap::new(),
            has_faulty_input: named.iter().any(|table| drafts[table.0].has_faults()),
        };
        for draft in named.iter().map(|table| &drafts[table.0]) {
            let rows = draft
                .order
                .iter()
                .map(|&row| (draft.cells(row), draft.origins[row].standing < Standing::Written));
            run.scratch.add(&draft.schema, rows)?;
        }
        if let Err(problem) =
            self.sql.as_deref().map_err(Problem::clone).and_then(|sql| run.all(sql, report))
        {
            named.iter().for_each(|&table| run.changes_of(table).incomplete = true);
            report.push(problem.file(&self.path));
        }
        let lacks_rows = |it: &TableId| drafts[it.0].incomplete || drafts[it.0].lost_keys > 0;
        let changes = std::mem::take(&mut run.changes).into_iter();
        let read = changes.map(|(table, mut changes)| {
            changes.incomplete |= named.iter().any(|it| *it != table && lacks_rows(it));
            Ok((table, run.read_back(&drafts[table.0], changes, settings, report)?))
        });
        read.collect()
    }
}

struct Run<'a> {
    script: &'a Script,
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

    /// Goes on after any error but a limit.
    fn all(&mut self, sql: &str, report: &mut Report) -> Result<(), Problem> {
        for statement in statements(sql) {
            match statement.and_then(|statement| self.one(&statement)) {
                Ok(()) => {}
                Err(problem) if problem.code == Code::Limit => return Err(problem),
                Err(problem) => report.push(problem.file(&self.script.path)),
            }
        }
        Ok(())
    }

    fn one(&mut self, statement: &Statement<'_>) -> Result<(), Problem> {
        let catalogue = self.catalogue;
        let table = catalogue.find(&statement.table).map_err(|problem| {
            let meant = nearest(&statement.table, catalogue.authored().map(|(_, it)| &*it.name));
            if let Some(meant) = meant.and_then(|name| catalogue.find(name).ok()) {
                self.changes_of(meant).incomplete |= statement.inserts;
            }
            problem.line(statement.line)
        })?;
        if !catalogue[table].group.is_authored() {
            return Err(takes_no_rows(&catalogue[table]).line(statement.line));
        }
        let effect = self.scratch.run(statement).map_err(|it| self.explained(it, table));
        let Ok(Some(effect)) = effect else {
            self.changes_of(table).incomplete |= statement.inserts;
            self.has_faulty_input |= statement.inserts;
            return effect.map(drop);
        };
        if effect.count > 0 {
            self.trace(table, statement, &effect);
        } else if !self.has_faulty_input {
            let problem = Problem::new(Code::NoEffect, "the statement changes no row").warning();
            return Err(problem
                .help("check its WHERE, or delete it")
                .table(&statement.table)
                .line(statement.line));
        }
        Ok(())
    }

    /// SQLite's complaint, with the code and the mend that a sheet would have had.
    fn explained(&self, mut problem: Problem, table: TableId) -> Problem {
        let (catalogue, text) = (self.catalogue, problem.message.clone());
        let column =
            text.strip_prefix("no such column: ").or(text.split(" has no column named ").nth(1));
        if let Some(name) = column {
            let name = name.split('"').nth(1).or(name.rsplit('.').next()).unwrap_or(name);
            let named = self
                .script
                .tables(catalogue)
                .into_iter()
                .flat_map(|it| catalogue[it].column_names());
            problem.code = Code::UnknownColumn;
            problem = problem.column(name).help("write text in single quotes");
            problem = problem.suggest(
                name,
                catalogue[table].column_names().chain(named).filter(|&it| it != name),
            );
        } else if let Some(name) = text.strip_prefix("no such table: ") {
            problem.code = Code::UnknownTable;
            problem = match catalogue.find(&name.to_lowercase()) {
                Ok(_) => problem.help("a build has only MEDIA, DB, INIT and staging tables"),
                Err(unknown) => Problem::new(unknown.code, unknown.message)
                    .line(problem.place.row.unwrap_or(1))
                    .suggest(name, catalogue.authored().map(|(_, it)| &*it.name)),
            };
        } else if text.ends_with("syntax error") {
            problem = problem.help("look just before it for a missing comma, quote, bracket or ;");
        } else if text.starts_with("UNIQUE constraint") {
            problem.code = Code::DuplicateKey;
        }
        problem.table(&catalogue[table].name)
    }

    fn trace(&mut self, table: TableId, statement: &Statement<'_>, effect: &Effect) {
        let position = |(at, name): (usize, &str)| match &statement.columns {
            Some(listed) => listed.iter().position(|it| it.eq_ignore_ascii_case(name)),
            None => Some(at),
        };
        let positions = self.catalogue[table].column_names().enumerate().map(position).collect();
        let own = Source { path: self.script.path.clone(), giver: Giver::Sql, positions };
        let Changes { sources, rows, .. } = self.changes_of(table);
        let source = sources.iter().rposition(|it| *it == own).unwrap_or_else(|| {
            sources.push(own);
            sources.len() - 1
        });
        let lines = Some(&statement.row_lines).filter(|lines| lines.len() == effect.written.len());
        for (at, &(rowid, is_new)) in effect.written.iter().enumerate() {
            let spot =
                Spot { source: source as u32, row: lines.map_or(statement.line, |it| it[at]) };
            match is_new {
                true => {
                    drop(rows.insert(rowid, Trace { inserted: Some(spot), ..Trace::default() }))
                }
                false => rows
                    .entry(rowid)
                    .or_default()
                    .edits
                    .extend(effect.set.iter().map(|&it| (it, spot))),
            }
        }
    }

    fn read_back(
        &self,
        old: &Draft,
        changes: Changes,
        settings: ImportSettings,
        report: &mut Report,
    ) -> Result<Draft, Problem> {
        let mut new = Draft::new(old.schema.clone());
        (new.sources, new.lost_keys) = (changes.sources, old.lost_keys);
        new.incomplete = old.incomplete || changes.incomplete;
        let is_decimal =
            |mark| settings.decimal.map(|it| it == mark).or((mark == '.').then_some(true));
        let (untouched, mut faults) = (Trace::default(), Vec::new());
        self.scratch.each_row(&old.schema, |rowid, cells| {
            let trace = changes.rows.get(&rowid).unwrap_or(&untouched);
            let before = old
                .order
                .get((rowid as usize).wrapping_sub(1))
                .copied()
                .filter(|_| trace.inserted.is_none());
            let inserted = trace.inserted.map(|spot| Origin {
                spot,
                standing: Standing::Written,
                sound: true,
            });
            let Some(mut origin) = inserted.or(before.map(|row| old.origins[row])) else {
                return Err(Problem::new(Code::Sql, "a rowid cannot be set"));
            };
            for (column, (&cell, described)) in cells.iter().zip(&old.schema.columns).enumerate() {
                let edit = trace.edits.get(&column);
                let kept = before.filter(|_| edit.is_none());
                let earlier = kept.and_then(|row| old.edits.get(&(row, column)));
                new.edits.extend(edit.or(earlier).map(|&spot| ((new.origins.len(), column), spot)));
                let array = &mut new.columns[column];
                let read = match (kept, cell) {
                    (Some(_), _) => {
                        array.push(cell);
                        Ok(())
                    }
                    // In SQL, NULL does not ask for the default.
                    (None, Cell::Null) if !described.nullable => {
                        let message = format!(
                            "{} needs a value, and the statement gives NULL",
                            described.name
                        );
                        Err(Problem::new(Code::MissingValue, message)
                            .help("give it one, with coalesce() if need be"))
                    }
                    (None, _) => {
                        cell::read(Some(&Raw::Exact(cell)), described, true, &is_decimal, |it| {
                            array.push(it)
                        })
                        .map(drop)
                    }
                };
                if let Err(problem) = read {
                    new.columns[column].push(Cell::Null);
                    origin.sound = false;
                    faults.extend(
                        (!self.has_faulty_input || !cell.is_null()).then_some((problem, column)),
                    );
                } else if kept.is_some_and(|row| old.is_blank(row, column)) {
                    new.mark_blank(column);
                }
            }
            let row = new.end_row_from(origin)?;
            report.extend(
                faults.drain(..).map(|(problem, column)| new.place(problem, row, Some(column))),
            );
            Ok(())
        })?;
        Ok(new)
    }
}
