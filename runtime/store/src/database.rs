//! Reads the tables of a SQLite database that an author keeps with some other program.

use crate::sqlite::{cells, harden, message, quote, set_deadline};
use rowcast_tables::{Cell, Code, Problem};
use rusqlite::Connection;
use std::time::Duration;
use tempfile::TempDir;

const LONGEST_TIME: Duration = Duration::from_secs(60);

/// A private copy, so that reading takes no lock and leaves nothing beside the author's file.
pub struct Database {
    db: Connection,
    _folder: TempDir,
}

pub struct DatabaseTable {
    pub name: String,
    /// A view, whose SQL is never run.
    pub is_view: bool,
}

/// What a table's declaration says of its columns, by their names.
#[derive(Clone, Default)]
pub struct Declared {
    pub key: Vec<String>,
    /// Each column that refers by itself, with the table that it refers to.
    pub references: Vec<(String, String)>,
    /// Those of text. None count as that where all are, as after importing a CSV file.
    pub texts: Vec<String>,
}

impl Declared {
    /// Whether the key ends in this column, which counts the rows of a keyless table.
    pub fn is_in_order_of(&self, column: &str) -> bool {
        self.key.last().is_some_and(|it| it == column && it.ends_with("position"))
    }
}

fn unreadable(error: rusqlite::Error) -> Problem {
    Problem::new(Code::Workbook, format!("the database cannot be read: {}", message(&error)))
        .help("open it in a SQLite client, and run PRAGMA integrity_check")
}

impl Database {
    /// What a client that has a database open keeps beside it, by the end of the file's name.
    pub const COMPANIONS: [&str; 2] = ["-wal", "-journal"];

    /// Opens a database from its bytes, and those of its companions that exist.
    pub fn open(bytes: &[u8], companions: &[(&str, Vec<u8>)]) -> Result<Database, Problem> {
        let failed = |error| Problem::new(Code::Io, format!("cannot copy the database: {error}"));
        let folder = tempfile::tempdir().map_err(failed)?;
        let files = companions.iter().map(|(end, bytes)| (*end, &bytes[..]));
        for (end, bytes) in files.chain([("", bytes)]) {
            std::fs::write(folder.path().join(format!("copy{end}")), bytes).map_err(failed)?;
        }
        let mut db = Connection::open(folder.path().join("copy")).map_err(unreadable)?;
        harden(&db).and_then(|()| set_deadline(&mut db, LONGEST_TIME)).map_err(unreadable)?;
        Ok(Database { db, _folder: folder })
    }

    /// Its tables and views in name order, less SQLite's own and a pack's bookkeeping.
    pub fn tables(&self) -> Result<Vec<DatabaseTable>, Problem> {
        let sql = "SELECT name, type = 'view' FROM sqlite_schema WHERE type IN ('table', 'view') \
                   AND name NOT GLOB 'sqlite_*' AND name NOT GLOB 'rowcast_*' ORDER BY name";
        let table =
            |row: &rusqlite::Row<'_>| Ok(DatabaseTable { name: row.get(0)?, is_view: row.get(1)? });
        self.db
            .prepare(sql)
            .and_then(|mut it| it.query_map([], table)?.collect())
            .map_err(unreadable)
    }

    pub fn declared(&self, table: &str) -> Result<Declared, Problem> {
        let pairs = |sql: &str| -> Result<Vec<(String, String)>, _> {
            let rows = self
                .db
                .prepare(sql)
                .and_then(|mut it| it.query_map([table], |row| row.try_into())?.collect());
            rows.map_err(unreadable)
        };
        let key = pairs("SELECT name, '' FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk")?;
        let references = pairs(
            "SELECT \"from\", \"table\" FROM pragma_foreign_key_list(?) \
             GROUP BY id HAVING count(*) = 1",
        )?;
        let columns = pairs("SELECT name, upper(type) FROM pragma_table_info(?)")?.into_iter();
        let (texts, others): (Vec<_>, Vec<_>) =
            columns.partition(|(_, ty)| ty.contains("TEXT") || ty.contains("CHAR"));
        let names = |pairs: Vec<(String, _)>| pairs.into_iter().map(|(name, _)| name).collect();
        let texts = if others.is_empty() && key.is_empty() { Vec::new() } else { names(texts) };
        Ok(Declared { key: names(key), references, texts })
    }

    /// Gives `take` the names of a table's columns, and then each of its rows.
    pub fn read(
        &self,
        table: &str,
        declared: &Declared,
        mut take: impl FnMut(&[Cell<'_>]) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        // Asking for the names this way gives an error, and no panic, for one that is not UTF-8.
        let sql = "SELECT name FROM pragma_table_xinfo(?) WHERE hidden != 1";
        let names = self
            .db
            .prepare(sql)
            .and_then(|mut it| it.query_map([table], |row| row.get(0))?.collect());
        let names: Vec<String> = names.map_err(unreadable)?;
        take(&names.iter().map(|name| Cell::Text(name)).collect::<Vec<_>>())?;
        let mut sql = format!("SELECT * FROM {} NOT INDEXED", quote(table));
        if names.iter().any(|name| declared.is_in_order_of(name)) {
            sql += &format!(
                " ORDER BY {}",
                declared.key.iter().map(|it| quote(it)).collect::<Vec<_>>().join(", ")
            );
        }
        let mut select = self.db.prepare(&sql).map_err(unreadable)?;
        let (mut rows, mut number) = (select.query([]).map_err(unreadable)?, 0);
        while let Some(row) = rows.next().map_err(unreadable)? {
            number += 1;
            cells(row).and_then(|cells| take(&cells)).map_err(|problem| problem.row(number))?;
        }
        Ok(())
    }
}
