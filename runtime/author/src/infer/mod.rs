//! Drafts a game for sheets that have no schema. The guesses are made here once, and written down
//! for a person to review; a build never guesses.

mod asides;
mod inputs;
mod keys;
mod languages;
mod layout;
mod links;
mod names;
mod schema;
mod survey;
mod types;

use crate::report::Report;
use crate::{Engine, ImportSettings, Progress};
use rowcast_store::{Declared, read_catalogue};
use rowcast_tables::{Code, Column, Problem, Problems, Value};
use std::path::PathBuf;

const SCHEMA: &str = "schema/tables.sql";

pub struct Drafted {
    /// Each file's path in the game, and its bytes. `game.toml` is not among them.
    pub files: Vec<(String, Vec<u8>)>,
    pub tables: usize,
    pub references: usize,
    pub warnings: Problems,
}

/// A table as it seems to be.
struct Table {
    name: String,
    /// What its sheets are called, if the build would not know them by that.
    alias: Option<String>,
    /// What its rows that are no data start with.
    skipped: Vec<String>,
    /// What its database declares.
    declared: Declared,
    /// The files that fill it.
    files: Vec<String>,
    /// Whether the engine declares it, so that only its further columns are drafted.
    is_engines: bool,
    fields: Vec<Field>,
    /// Empty if nothing tells its rows apart.
    key: Vec<usize>,
}

/// A column as it seems to be, with its values.
struct Field {
    /// Its comment holds what the reviewer should know.
    column: Column,
    /// The distinct values, none of them NULL.
    values: Vec<Value>,
    /// Each row's value, by its position in `values`.
    rows: Vec<Option<u32>>,
    /// The table and the column that its values, or its items, are found in.
    link: Option<(usize, usize)>,
}

impl Table {
    fn doubts(&self) -> impl Iterator<Item = Problem> {
        let doubt = |message: String| {
            Problem::new(Code::Guess, message).file(SCHEMA).table(&self.name).warning()
        };
        let skipped = self.skipped.iter().map(move |it| {
            doubt(format!("rows that start with {it:?} are taken for notes"))
                .help("if they are data, take that out of @skip")
        });
        let noted = self
            .fields
            .iter()
            .map(|it| &it.column)
            .filter(|it| !it.engine && !it.comment.is_empty());
        skipped.chain(noted.map(move |it| doubt(it.comment.clone()).column(&it.name)))
    }
}

impl Field {
    fn filled(&self) -> usize {
        self.rows.iter().flatten().count()
    }

    /// Whether every row has a value of its own.
    fn is_distinct(&self) -> bool {
        self.values.len() == self.rows.len()
    }

    /// Takes the values that `is_empty` picks for empty cells.
    fn drop_values(&mut self, is_empty: impl Fn(&Value) -> bool) {
        let mut kept = 0..;
        let moved: Vec<_> =
            self.values.iter().map(|it| if is_empty(it) { None } else { kept.next() }).collect();
        self.rows.iter_mut().for_each(|row| *row = row.and_then(|at| moved[at as usize]));
        self.column
            .writing
            .empty_words
            .extend(self.values.extract_if(.., |it| is_empty(it)).map(|it| it.to_string()));
        self.column.nullable |= self.rows.contains(&None);
    }
}

/// `paths` are files, and folders of them. Any that cannot be read is an error.
pub fn draft_game(
    engine: &Engine,
    paths: &[PathBuf],
    settings: ImportSettings,
    progress: Progress<'_>,
) -> Result<Drafted, Problems> {
    let (catalogue, mut report) = (read_catalogue(&engine.formats.schema, &[])?, Report::default());
    let inputs = inputs::read(paths, &catalogue, settings, progress, &mut report);
    let survey = |group: &inputs::Group<'_>| {
        progress(format_args!("studying {}", group.name));
        survey::table(group, &catalogue, settings, &mut report)
    };
    let mut tables: Vec<_> = inputs::by_table(&inputs).iter().filter_map(survey).collect();
    if report.has_errors() {
        return Err(report.finish());
    }
    progress(format_args!("looking for keys and references"));
    for table in &mut tables {
        languages::mark(table);
        keys::find_single(table);
    }
    links::find(&mut tables);
    for table in &mut tables {
        keys::find_composite(table);
        types::narrow(table);
    }
    report.extend(tables.iter().flat_map(Table::doubts));
    let mut files = vec![(SCHEMA.into(), schema::write(&tables).into_bytes())];
    let references =
        tables.iter().flat_map(|table| &table.fields).filter(|it| it.link.is_some()).count();
    files.extend(inputs.into_iter().flat_map(|input| input.copies));
    Ok(Drafted { files, tables: tables.len(), references, warnings: report.finish() })
}
