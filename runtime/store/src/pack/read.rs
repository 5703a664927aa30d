//! Opens a pack defensively, and loads it into arrays.

use super::header::{self, damaged, unreadable};
use super::scan::scan;
use super::{Pack, ddl};
use crate::sqlite::{cells, harden, quote, set_deadline};
use crate::{SchemaFile, read_catalogue};
use rowcast_tables::{Cell, Content, Loader, Problem, Sink, TableSchema};
use rusqlite::{Connection, OpenFlags, Statement};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

impl Pack {
    pub fn open(path: &Path) -> Result<Pack, Problem> {
        let bytes = header::check(path)?;
        // An absolute path cannot be taken for a `file:` URI.
        let absolute =
            std::path::absolute(path).map_err(|error| Problem::io("read", path, error))?;
        let db = Connection::open_with_flags(
            absolute,
            OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX,
        )
        .and_then(|db| harden(&db).map(|()| db))
        .map_err(|error| unreadable(error).file(path.display()))?;
        Ok(Pack { db, name: path.display().to_string(), bytes })
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Loads every fixed table, checking each cell, each reference and the content's hash.
    pub fn load(&mut self, engine: &[SchemaFile]) -> Result<Content, Problem> {
        self.load_unnamed(engine).map_err(|problem| problem.file(&self.name))
    }

    fn load_unnamed(&mut self, engine: &[SchemaFile]) -> Result<Content, Problem> {
        const SLOWEST_BYTES_A_SECOND: u64 = 200_000;
        let allowed = Duration::from_secs(30 + self.bytes / SLOWEST_BYTES_A_SECOND);
        set_deadline(&mut self.db, allowed).map_err(unreadable)?;

        // A scan reads each page once, so a larger cache would only add to the peak of memory.
        self.db.pragma_update(None, "cache_size", -128).map_err(unreadable)?;
        let game = self.schema_files().map_err(unreadable)?;
        let catalogue = read_catalogue(engine, &game).map_err(|problems| {
            damaged(format!(
                "its schema is invalid: {}",
                problems.first().map_or("", |first| &first.message)
            ))
        })?;
        let catalogue = Arc::new(catalogue);
        let content = Loader::load(&catalogue, |table, sink| self.scan(&catalogue[table], sink))
            .map_err(|problem| {
                let mut damage = if problem.code == damaged("").code {
                    problem.clone()
                } else {
                    damaged(&problem.message)
                };
                damage.place = problem.place;
                damage
            })?;

        let sql = "SELECT value FROM rowcast_meta WHERE key = 'content_hash'";
        let stated: String = self.db.query_row(sql, [], |row| row.get(0)).map_err(unreadable)?;
        if stated != content.hash().to_string() {
            return Err(damaged(
                "its rows do not match its content hash, so it was changed after it was built",
            ));
        }
        if !content.game.keys().all(super::is_game_id) {
            return Err(damaged("its id holds more than letters, digits, `_`, `-` and `.`"));
        }
        Ok(content)
    }

    fn schema_files(&self) -> rusqlite::Result<Vec<SchemaFile>> {
        let mut query = self.db.prepare("SELECT path, sql FROM rowcast_schema ORDER BY path")?;
        query.query_map([], |row| Ok(SchemaFile { path: row.get(0)?, sql: row.get(1)? }))?.collect()
    }

    fn select(&self, table: &TableSchema) -> Result<Statement<'_>, Problem> {
        let (columns, key) = (
            ddl::names(table, 0..table.columns.len()),
            ddl::names(table, table.key().iter().copied()),
        );
        let sql = format!("SELECT {columns} FROM {} ORDER BY {key}", quote(&table.name));
        self.db.prepare(&sql).map_err(unreadable)
    }

    fn scan(&self, table: &TableSchema, sink: &mut Sink<'_>) -> Result<(), Problem> {
        scan(table, self.select(table)?.query([]).map_err(unreadable)?, sink)
    }

    /// Gives `take` a table's rows in key order, exactly as they were authored: loading rounds the
    /// engine's reals. The pack must have loaded.
    pub fn each_row(
        &self,
        table: &TableSchema,
        mut take: impl FnMut(&[Cell<'_>]) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let mut select = self.select(table)?;
        let mut rows = select.query([]).map_err(unreadable)?;
        while let Some(row) = rows.next().map_err(unreadable)? {
            take(&cells(row)?)?;
        }
        Ok(())
    }
}
