//! Connections that are safe for files and SQL from strangers, and cells to and from SQLite.

use rowcast_tables::{Cell, Code, Problem};
use rusqlite::config::DbConfig;
use rusqlite::hooks::{AuthAction, AuthContext, Authorization};
use rusqlite::limits::Limit;
use rusqlite::types::ValueRef;
use rusqlite::{Connection, Error, Row, params_from_iter};
use std::time::{Duration, Instant};

/// Functions whose results differ from run to run, and so may not decide what a build holds.
pub const UNREPEATABLE: &[&str] =
    &["random", "randomblob", "current_date", "current_time", "current_timestamp"];

pub fn in_memory() -> rusqlite::Result<Connection> {
    let db = Connection::open_in_memory()?;
    harden(&db)?;
    Ok(db)
}

/// A scratch database for a game's schema and its expressions.
pub fn for_authored_sql() -> rusqlite::Result<Connection> {
    const LONGEST_VALUE: i32 = 64 << 20;
    let mut db = in_memory()?;
    db.set_limit(Limit::SQLITE_LIMIT_LENGTH, LONGEST_VALUE)?;
    db.authorizer(Some(|context: AuthContext<'_>| match context.action {
        AuthAction::Function { function_name } if UNREPEATABLE.contains(&function_name) => {
            Authorization::Deny
        }
        _ => Authorization::Allow,
    }))?;
    Ok(db)
}

pub fn harden(db: &Connection) -> rusqlite::Result<()> {
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_DEFENSIVE, true)?;
    for off in [
        DbConfig::SQLITE_DBCONFIG_TRUSTED_SCHEMA,
        DbConfig::SQLITE_DBCONFIG_ENABLE_TRIGGER,
        DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW,
        DbConfig::SQLITE_DBCONFIG_ENABLE_FKEY,
        // Otherwise a mistyped "column" is taken for a string.
        DbConfig::SQLITE_DBCONFIG_DQS_DML,
        DbConfig::SQLITE_DBCONFIG_DQS_DDL,
    ] {
        db.set_db_config(off, false)?;
    }
    db.set_limit(Limit::SQLITE_LIMIT_ATTACHED, 0)?;
    crate::mathematics::add(db)?;
    db.pragma_update(None, "cell_size_check", true)
}

/// Interrupts whatever is still running after `allowed`.
pub fn set_deadline(db: &mut Connection, allowed: Duration) -> rusqlite::Result<()> {
    const STEPS_BETWEEN_LOOKS: i32 = 10_000;
    let deadline = Instant::now() + allowed;
    db.progress_handler(STEPS_BETWEEN_LOOKS, Some(move || Instant::now() > deadline))
}

/// A name as SQL quotes it.
pub fn quote(name: &str) -> String {
    format!("\"{}\"", name.replace('"', "\"\""))
}

/// SQLite's own words, without the statement that rusqlite appends.
pub fn message(error: &Error) -> String {
    match error {
        Error::SqlInputError { msg, .. } => msg.clone(),
        other => other.to_string(),
    }
}

/// A failure of a database in memory, which only a lack of memory should cause.
pub fn internal(error: Error) -> Problem {
    Problem::new(Code::Io, format!("SQLite failed: {}", message(&error)))
}

#[inline]
pub fn to_cell(value: ValueRef<'_>) -> Result<Cell<'_>, Problem> {
    Ok(match value {
        ValueRef::Null => Cell::Null,
        ValueRef::Integer(integer) => Cell::Integer(integer),
        ValueRef::Real(real) => Cell::Real(real),
        ValueRef::Text(bytes) => Cell::Text(
            str::from_utf8(bytes)
                .map_err(|_| Problem::new(Code::Encoding, "a cell is not valid UTF-8"))?,
        ),
        ValueRef::Blob(bytes) => Cell::Blob(bytes),
    })
}

pub fn cells<'a>(row: &'a Row<'_>) -> Result<Vec<Cell<'a>>, Problem> {
    let cell = |column| to_cell(row.get_ref(column).map_err(internal)?);
    (0..row.as_ref().column_count()).map(cell).collect()
}

#[inline]
pub fn to_sql(cell: Cell<'_>) -> ValueRef<'_> {
    match cell {
        Cell::Null => ValueRef::Null,
        Cell::Integer(integer) => ValueRef::Integer(integer),
        Cell::Real(real) => ValueRef::Real(real),
        Cell::Text(text) => ValueRef::Text(text.as_bytes()),
        Cell::Blob(bytes) => ValueRef::Blob(bytes),
    }
}

/// Adds rows to a table of `width` columns.
pub fn insert_all<'c, R: IntoIterator<Item = Cell<'c>>>(
    db: &Connection,
    table: &str,
    width: usize,
    mut rows: impl Iterator<Item = R>,
) -> rusqlite::Result<()> {
    let (transaction, marks) = (db.unchecked_transaction()?, vec!["?"; width].join(", "));
    let mut insert = db.prepare(&format!("INSERT INTO {} VALUES ({marks})", quote(table)))?;
    rows.try_for_each(|row| {
        insert.execute(params_from_iter(row.into_iter().map(to_sql))).map(drop)
    })?;
    transaction.commit()
}
