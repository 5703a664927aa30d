//! Runs a game's migrations on rows in transit. An SQL file gets them as a database in memory, with
//! the fixed tables that it names to read.

mod executing;
mod fixed;
mod tables;

use crate::sqlite::{internal, message, set_deadline};
use crate::tokens::stream;
use executing::execute;
use rowcast_tables::{Code, Content, Migration, Problem, Transit};
use rusqlite::{Error, ErrorCode};
use std::time::Duration;
use tables::{lay_out, read_back};

const LONGEST_TIME: Duration = Duration::from_secs(30);

/// What to make of a statement about an INFORMATION table that neither the rows nor the game has.
#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    /// It is passed over: the table came and went after the save was made.
    AnySave,
    /// It is an error: the rows are of the version that the migration was written for.
    LastVersion,
}

pub fn migrate(
    transit: &mut Transit,
    content: &Content,
    migrations: &[Migration],
    strictness: Strictness,
) -> Result<(), Problem> {
    migrations.iter().enumerate().try_for_each(|(at, migration)| {
        let Some(sql) = &migration.sql else {
            transit.rename(content.catalogue(), &migration.name, &migration.renames);
            return Ok(());
        };
        run(transit, content, (sql, &migrations[at..]), strictness)
            .map_err(|it| it.file(migration.path()))
    })
}

fn run(
    transit: &mut Transit,
    content: &Content,
    (sql, later): (&str, &[Migration]),
    strictness: Strictness,
) -> Result<(), Problem> {
    let mut db = lay_out(transit, content, sql, later).map_err(internal)?;
    set_deadline(&mut db, LONGEST_TIME).map_err(internal)?;
    let mut tokens = stream(sql);
    while let Some(first) = tokens.find(|it| !it.is(";")) {
        let rest = tokens.by_ref().take_while(|it| !it.is(";"));
        let statement: Vec<_> = std::iter::once(first).chain(rest).collect();
        statement.iter().try_for_each(|it| it.refuse_unclosed(Code::Migration))?;
        let (first, last) = (&statement[0], &statement[statement.len() - 1]);
        // A client wraps what it writes in these.
        let is_wrapping = ["begin", "commit", "end"].iter().any(|it| first.is(it))
            && statement.len() <= 3
            || first.is("pragma") && statement.get(1).is_some_and(|it| it.is("foreign_keys"));
        if !is_wrapping {
            let text = &sql[first.offset..last.offset + last.text.len()];
            execute(&mut db, content.catalogue(), (text, &statement), strictness)
                .map_err(|error| failure(&error).line(first.line))?;
        }
    }
    read_back(&db, content.catalogue(), transit)?;
    transit.follow_deletions(content.catalogue());
    Ok(())
}

fn failure(error: &Error) -> Problem {
    let text = message(error);
    let problem = |why: &str| Problem::new(Code::Migration, format!("the migration fails: {why}"));
    match error.sqlite_error_code() {
        Some(ErrorCode::OperationInterrupted) => {
            problem(&format!("it ran for over {} seconds", LONGEST_TIME.as_secs()))
        }
        Some(ErrorCode::AuthorizationForStatementDenied) => {
            problem("it may change only INFORMATION tables, and scratch tables with no prefix")
        }
        _ => problem(&text.chars().take(300).collect::<String>()),
    }
}
