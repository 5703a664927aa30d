//! A database in memory that holds only the tables that some statements name.
//!
//! Its tables have types, defaults and unique indices, and no other rule: the caller judges the
//! rows afterwards, in a designer's words and all at once.

use super::Statement;
use super::guard::{Guard, LONGEST_TIME, Record, overdue};
use crate::pack::ddl::names;
use crate::sql_literal;
use crate::sqlite::{cells, in_memory, internal, message, quote, to_sql};
use rowcast_tables::{Cell, Code, Problem, TableSchema};
use rusqlite::limits::Limit;
use rusqlite::{Connection, Error, ErrorCode};
use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::Duration;

/// Of 4 KiB each.
const MOST_PAGES: u32 = 1 << 18;
const LONGEST_VALUE: i32 = 16 << 20;

pub struct Scratch<'a> {
    /// Shared with the thread of a statement that may stall.
    db: Arc<Mutex<Connection>>,
    guard: Guard,
    tables: HashMap<&'a str, Held<'a>>,
}

struct Held<'a> {
    schema: &'a TableSchema,
    indices: Indices,
    /// Rows that give way to a new one with the same key.
    yielding: BTreeSet<i64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Indices {
    Unique,
    /// A statement repeated a key. It has been let, so that both rows can be named.
    Loose,
    /// The repeat is still there.
    Broken,
}

/// What a statement did to its table.
#[derive(Default)]
pub struct Effect {
    /// The rowid of each row that it wrote, in order, and whether the row is new.
    pub written: Vec<(i64, bool)>,
    pub deleted: Vec<i64>,
    /// The columns that it set in rows that existed.
    pub set: Vec<usize>,
    /// How many rows it wrote or deleted.
    pub count: usize,
}

const ROWIDS: [&str; 3] = ["rowid", "oid", "_rowid_"];

fn has_column(table: &TableSchema, name: &str) -> bool {
    table.column_names().any(|it| it.eq_ignore_ascii_case(name))
}

/// A name for the rowid that no column has taken.
fn rowid(table: &TableSchema) -> &'static str {
    ROWIDS.into_iter().find(|name| !has_column(table, name)).unwrap_or(ROWIDS[2])
}

impl<'a> Scratch<'a> {
    pub fn new() -> Result<Self, Problem> {
        let open = || {
            let mut db = in_memory()?;
            db.set_limit(Limit::SQLITE_LIMIT_LENGTH, LONGEST_VALUE)?;
            db.pragma_update(None, "max_page_count", MOST_PAGES)?;
            Ok(Scratch {
                guard: Guard::over(&mut db)?,
                db: Arc::new(db.into()),
                tables: HashMap::new(),
            })
        };
        open().map_err(internal)
    }

    /// Makes a table whose rows have the rowids from 1 up. Each comes with whether it gives way to
    /// a new row with its key.
    pub fn add<'c, R: Iterator<Item = Cell<'c>>>(
        &mut self,
        schema: &'a TableSchema,
        rows: impl Iterator<Item = (R, bool)>,
    ) -> Result<(), Problem> {
        let (name, width) = (quote(&schema.name), schema.written_columns().len());
        let columns = schema.written_columns().iter().map(|column| {
            let default = sql_literal(column.default.cell());
            format!("{} {} DEFAULT ({default})", quote(&column.name), column.ty.sql())
        });
        let create =
            format!("BEGIN; CREATE TABLE {name} ({})", columns.collect::<Vec<_>>().join(", "));
        let (mut yielding, db) = (BTreeSet::new(), locked(&self.db));
        let fill = || {
            db.execute_batch(&create)?;
            let mut insert =
                db.prepare(&format!("INSERT INTO {name} VALUES (?{})", ", ?".repeat(width - 1)))?;
            for (rowid, (cells, yields)) in (1..).zip(rows) {
                insert.execute(rusqlite::params_from_iter(cells.take(width).map(to_sql)))?;
                yielding.extend(yields.then_some(rowid));
            }
            db.execute_batch("COMMIT")
        };
        fill().map_err(|error| refusal(&error))?;
        let indices = match index(&db, schema, true) {
            Ok(()) => Indices::Unique,
            Err(_) => Indices::Broken,
        };
        self.tables.insert(&schema.name, Held { schema, indices, yielding });
        Ok(())
    }

    /// None if it cannot be run, because of a repeated key that will be reported with the rows.
    /// After an error of a limit, the database must not be used again.
    pub fn run(&mut self, statement: &Statement<'_>) -> Result<Option<Effect>, Problem> {
        let Scratch { db, guard, tables } = self;
        let Some(held) = tables.get_mut(&*statement.table) else {
            return Err(
                Problem::new(Code::Sql, "the statement names no table").line(statement.line)
            );
        };
        if statement.settles_conflicts && held.indices == Indices::Loose {
            let tightened = index(&locked(db), held.schema, true);
            held.indices = if tightened.is_ok() { Indices::Unique } else { Indices::Broken };
        }
        if statement.settles_conflicts && held.indices == Indices::Broken {
            return Ok(None);
        }
        // Past the largest rowid, SQLite would choose them at random.
        let is_rowid = |name: &String| {
            ROWIDS.iter().any(|it| it.eq_ignore_ascii_case(name)) && !has_column(held.schema, name)
        };
        if statement.columns.iter().flatten().any(is_rowid) {
            return Err(Problem::new(Code::Sql, "a rowid cannot be set").line(statement.line));
        }
        let attempt = || match guard.during(|| execute_in_time(db, statement)) {
            (Some(result), record) => Ok((result, record)),
            (None, _) => Err(overdue().line(statement.line)),
        };
        let (mut result, mut record) = attempt()?;
        let code = result.as_ref().err().and_then(Error::sqlite_error_code);
        if code == Some(ErrorCode::ConstraintViolation) && !statement.settles_conflicts {
            index(&locked(db), held.schema, false).map_err(internal)?;
            held.indices = Indices::Loose;
            (result, record) = attempt()?;
        }
        let Record { written, deleted, set, refusal: stopped, .. } = record;
        let count = result.map_err(|error| {
            let offset = match &error {
                Error::SqlInputError { offset, .. } => usize::try_from(*offset).ok(),
                _ => None,
            };
            // Where SQLite gives no place, its message ends with the name at fault.
            let offset = offset
                .or_else(|| statement.offset_of(message(&error).rsplit(' ').next()?))
                .unwrap_or(0);
            stopped.unwrap_or_else(|| refusal(&error)).line(statement.line_at(offset))
        })?;
        held.make_way(&locked(db), &written).map_err(internal)?;
        let set = set.iter().filter_map(|name| held.schema.column(name)).collect();
        Ok(Some(Effect { written, deleted, set, count }))
    }

    /// Gives `take` each row of a table with its rowid, in their order.
    pub fn each_row(
        &self,
        schema: &TableSchema,
        mut take: impl FnMut(i64, &[Cell<'_>]) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let sql = format!("SELECT {}, * FROM {} ORDER BY 1", rowid(schema), quote(&schema.name));
        let db = locked(&self.db);
        let mut select = db.prepare(&sql).map_err(internal)?;
        let mut rows = select.query([]).map_err(internal)?;
        while let Some(row) = rows.next().map_err(internal)? {
            let cells = cells(row)?;
            take(cells[0].as_integer().unwrap_or_default(), &cells[1..])?;
        }
        Ok(())
    }
}

impl Held<'_> {
    /// Deletes the yielding rows whose keys new rows have taken.
    fn make_way(&mut self, db: &Connection, written: &[(i64, bool)]) -> rusqlite::Result<()> {
        let new = || written.iter().filter(|(_, is_new)| *is_new).map(|&(rowid, _)| rowid);
        // A row that has been updated must not lose that in silence.
        written.iter().for_each(|(rowid, _)| _ = self.yielding.remove(rowid));
        let Some(&last) = self.yielding.last().filter(|_| self.indices != Indices::Unique) else {
            return Ok(());
        };
        let (table, id) = (quote(&self.schema.name), rowid(self.schema));
        let key = names(self.schema, self.schema.key().iter().copied());
        let mut twins = db.prepare_cached(&format!(
            "SELECT {id} FROM {table} WHERE ({key}) = (SELECT {key} FROM {table} WHERE {id} = ?) \
             AND {id} <= ?"
        ))?;
        for rowid in new() {
            let twins = twins.query_map([rowid, last], |row| row.get(0))?;
            for twin in twins.collect::<Result<Vec<i64>, _>>()? {
                if self.yielding.remove(&twin) {
                    db.execute(&format!("DELETE FROM {table} WHERE {id} = ?"), [twin])?;
                }
            }
        }
        Ok(())
    }
}

/// Gives a table an index for each of its unique sets, in place of those that it had.
fn index(db: &Connection, table: &TableSchema, is_unique: bool) -> rusqlite::Result<()> {
    let sets = table.uniques.iter().enumerate().skip(table.keyless.into());
    sets.into_iter().try_for_each(|(position, columns)| {
        let (index, name) = (quote(&format!("{position} {}", table.name)), quote(&table.name));
        let (unique, columns) =
            (if is_unique { "UNIQUE" } else { "" }, names(table, columns.iter().copied()));
        db.execute_batch(&format!(
            "DROP INDEX IF EXISTS {index}; CREATE {unique} INDEX {index} ON {name} ({columns})"
        ))
    })
}

fn locked(db: &Mutex<Connection>) -> MutexGuard<'_, Connection> {
    db.lock().unwrap_or_else(PoisonError::into_inner)
}

/// None if the statement has stalled, and been left to end by itself.
fn execute_in_time(
    db: &Arc<Mutex<Connection>>,
    statement: &Statement<'_>,
) -> Option<rusqlite::Result<usize>> {
    if statement.may_stall {
        let (db, sql, (send, result)) = (db.clone(), statement.sql.clone(), mpsc::channel());
        let stop = locked(&db).get_interrupt_handle();
        if std::thread::Builder::new()
            .spawn(move || send.send(execute(&locked(&db), &sql)).is_ok())
            .is_ok()
        {
            return result
                .recv_timeout(LONGEST_TIME + Duration::from_secs(1))
                .inspect_err(|_| stop.interrupt())
                .ok();
        }
    }
    Some(execute(&locked(db), &statement.sql))
}

/// Runs a statement to its end, whether or not it has `RETURNING`, and counts its changes.
fn execute(db: &Connection, sql: &str) -> rusqlite::Result<usize> {
    let mut statement = db.prepare(sql)?;
    let mut rows = statement.query([])?;
    while rows.next()?.is_some() {}
    Ok(db.changes() as usize)
}

fn refusal(error: &Error) -> Problem {
    let limit = |message| Problem::new(Code::Limit, message);
    match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => limit("the tables that the SQL works on fill over 1 GiB"),
        Some(ErrorCode::TooBig) => limit("a value or a row is longer than 16 MiB"),
        _ if matches!(error, Error::InvalidParameterCount(..)) => {
            Problem::new(Code::Sql, "the statement has a parameter, and nothing gives it a value")
        }
        _ => Problem::new(Code::Sql, message(error).chars().take(300).collect::<String>()),
    }
}
