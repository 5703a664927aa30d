//! Reads schema files into a catalogue. SQLite parses each statement; the text gives what SQLite
//! forgets.

mod checks;
mod describe;
mod marks;
mod outline;
mod references;

pub use checks::RowJudge;

use crate::sqlite::{for_authored_sql, internal, message, set_deadline};
use crate::tokens::{Token, source, split, tokenize};
use outline::{Note, Outline, Statement, outline};
use rowcast_tables::{Catalogue, Code, Group, Problem, Problems};
use rusqlite::Connection;
use std::time::Duration;

const MOST_TABLES: usize = 2000;
const MOST_BYTES: usize = 4 << 20;
const LONGEST_TIME: Duration = Duration::from_secs(20);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SchemaFile {
    pub path: String,
    pub sql: String,
}

/// The text of one table: its `CREATE TABLE` and any columns added since.
struct Declared {
    name: String,
    note: Note,
    columns: Vec<(String, Note)>,
    /// As text, so that a file's tokens need not outlast it.
    checks: Vec<String>,
    foreign_keys: Vec<(u32, Vec<String>)>,
}

impl Declared {
    /// Whether the engine alone writes its rows, so that no game may extend it.
    fn is_closed(&self) -> bool {
        self.note.engine && Group::of(&self.name) > Some(Group::Init)
    }

    fn column_note(&self, column: &str) -> &Note {
        self.columns
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(column))
            .map_or(&self.note, |(_, note)| note)
    }

    /// Where the reference from `column` to `target` is written.
    fn reference_note(&self, column: &str, target: &str) -> Note {
        let mentions = |names: &[String]| {
            [column, target].iter().all(|name| names.contains(&name.to_lowercase()))
        };
        match self.foreign_keys.iter().find(|(_, names)| mentions(names)) {
            Some((line, _)) => Note { line: *line, ..self.note.clone() },
            None => self.column_note(column).clone(),
        }
    }
}

/// The catalogue of the engine's tables and a game's own, or every problem with them.
pub fn read_catalogue(engine: &[SchemaFile], game: &[SchemaFile]) -> Result<Catalogue, Problems> {
    if let Some(largest) = game.iter().max_by_key(|file| file.sql.len())
        && game.iter().map(|file| file.sql.len()).sum::<usize>() > MOST_BYTES
    {
        return Err(Problem::new(Code::Limit, "the schema is larger than 4 MiB")
            .file(&largest.path)
            .into());
    }
    let mut db = for_authored_sql().map_err(internal)?;
    // Each table and index stays empty, and takes a page.
    db.pragma_update(None, "page_size", 512).map_err(internal)?;
    set_deadline(&mut db, LONGEST_TIME).map_err(internal)?;
    let mut problems = Problems::default();
    let mut declared = Vec::new();
    for (position, file) in engine.iter().chain(game).enumerate() {
        let origin =
            Note { file: file.path.clone(), engine: position < engine.len(), ..Note::default() };
        for statement in split(&tokenize(&file.sql), ";") {
            problems.keep(run(&db, statement, &origin, &mut declared));
        }
    }

    let mut tables = Vec::new();
    for table in &declared {
        match group(table)
            .map_err(Problems::from)
            .and_then(|group| describe::table(&db, table, group))
        {
            Ok(table) => tables.push(table),
            Err(more) => problems.extend(more),
        }
    }
    // A table that is missing would be blamed again by every reference to it.
    if problems.has_errors() {
        return Err(problems);
    }
    for (position, text) in declared.iter().enumerate() {
        tables[position].references =
            references::resolve(&db, text, &tables[position], &tables, &mut problems);
    }
    for (position, text) in declared.iter().enumerate() {
        references::link_marks(text, position, &mut tables, &mut problems);
    }
    let catalogue = Catalogue::new(tables);
    for ((_, table), text) in catalogue.iter().zip(&declared) {
        references::check_marks(
            text,
            table,
            catalogue.owner_column(table).is_some(),
            &mut problems,
        );
    }
    if problems.has_errors() { Err(problems) } else { Ok(catalogue) }
}

fn group(table: &Declared) -> Result<Group, Problem> {
    Group::of(&table.name)
        .filter(|&group| group != Group::Bookkeeping || table.note.engine)
        .ok_or_else(|| {
            let message =
                format!("the name {} does not say which group the table is in", table.name);
            table
                .note
                .problem(Code::GroupRule, message)
                .help("start it with media_, db_, init_, info_ or staging_")
        })
}

/// SQLite's complaint about a statement, at the line that it means.
fn refusal(error: &rusqlite::Error, tokens: &[Token<'_>], origin: &Note) -> Problem {
    let text = message(error);
    let mistyped =
        text.strip_prefix("unknown datatype for ").and_then(|it| it.split(['.', ':']).nth(1));
    let culprit = match (error, mistyped) {
        (_, Some(column)) => tokens.iter().find(|token| token.unquoted() == column),
        (rusqlite::Error::SqlInputError { offset, .. }, _) => {
            let offset = tokens[0].offset + usize::try_from(*offset).unwrap_or_default();
            tokens.iter().rfind(|token| token.offset <= offset)
        }
        _ => None,
    };
    let mut problem =
        Problem::new(Code::Schema, text.split_whitespace().collect::<Vec<_>>().join(" "));
    problem.help = mistyped.map(|_| describe::MISTYPED.into());
    problem.file(&origin.file).row(culprit.unwrap_or(&tokens[0]).line)
}

/// Has SQLite run one statement, and notes what it declares.
fn run(
    db: &Connection,
    tokens: &[Token<'_>],
    origin: &Note,
    declared: &mut Vec<Declared>,
) -> Result<(), Problem> {
    let text = source(tokens);
    let execute =
        || db.execute(&text, []).map(drop).map_err(|error| refusal(&error, tokens, origin));
    let refuse =
        |code, message: String| Problem::new(code, message).file(&origin.file).row(tokens[0].line);
    let Outline { table: name, note, columns, checks, foreign_keys } =
        match outline(tokens, origin)? {
            Statement::Wrapping => return Ok(()),
            Statement::Index(Some(name))
                if declared.iter().any(|it| it.name == name && it.is_closed()) =>
            {
                return Err(refuse(Code::GroupRule, format!("a game cannot add a rule to {name}")));
            }
            Statement::Index(_) => return execute(),
            Statement::Columns(outline) => outline,
        };
    let checks = checks.into_iter().map(source);
    let count = declared.len();
    match (note, declared.iter_mut().find(|table| table.name == name)) {
        (Some(_), Some(first)) if first.note.engine => {
            let extension = format!(", or extend it with ALTER TABLE {name} ADD COLUMN");
            let extension = if name.starts_with("info_") { "" } else { &extension };
            Err(refuse(Code::Schema, format!("the engine has a table {name}"))
                .help(format!("choose another name{extension}")))
        }
        (Some(_), Some(first)) => Err(refuse(Code::Schema, format!("{name} is declared twice"))
            .help(format!("the first is in {}, line {}", first.note.file, first.note.line))),
        (Some(_), None) if count >= MOST_TABLES => {
            Err(refuse(Code::Limit, format!("there are over {MOST_TABLES} tables")))
        }
        (Some(note), None) => {
            execute()?;
            let checks = checks.collect();
            declared.push(Declared { name, note, columns, checks, foreign_keys });
            Ok(())
        }
        (None, Some(table)) if table.is_closed() => {
            Err(refuse(Code::GroupRule, format!("a game cannot add columns to {name}"))
                .help("declare a table of the game's own that refers to it"))
        }
        (None, Some(table)) => {
            execute()?;
            table.columns.extend(columns);
            table.checks.extend(checks);
            Ok(())
        }
        (None, None) => Err(refuse(Code::Schema, format!("there is no table {name} yet"))
            .suggest(&name, declared.iter().map(|table| table.name.as_str()))),
    }
}
