//! Makes a pack from checked rows, and saves it.

use super::{APPLICATION_ID, FORMAT, Pack, ddl};
use crate::replace_file;
use crate::sqlite::{in_memory, internal, quote, to_sql};
use rowcast_tables::{Catalogue, Cell, Hash, Problem, TableId};
use rusqlite::Connection;
use rusqlite::backup::Backup;
use std::path::Path;

/// Fills a pack in memory. Its bytes depend on the rows alone.
pub struct PackWriter<'a> {
    catalogue: &'a Catalogue,
    db: Connection,
}

impl<'a> PackWriter<'a> {
    pub fn new(catalogue: &'a Catalogue) -> Result<Self, Problem> {
        let tables = catalogue
            .fixed()
            .map(|(_, table)| format!("CREATE TABLE {};", ddl::declaration(catalogue, table)));
        let sql = format!(
            "PRAGMA journal_mode = OFF; PRAGMA application_id = {APPLICATION_ID};
             PRAGMA user_version = {FORMAT}; BEGIN;
             CREATE TABLE rowcast_meta (key TEXT NOT NULL PRIMARY KEY, value TEXT NOT NULL) STRICT;
             {}",
            tables.collect::<String>()
        );
        let db =
            in_memory().and_then(|db| db.execute_batch(&sql).map(|()| db)).map_err(internal)?;
        Ok(PackWriter { catalogue, db })
    }

    /// Writes one whole table. Its rows come in key order, each as its keyed cells.
    pub fn table<'c, R>(
        &mut self,
        table: TableId,
        rows: impl Iterator<Item = R>,
    ) -> Result<(), Problem>
    where
        R: Iterator<Item = Cell<'c>>,
    {
        let schema = &self.catalogue[table];
        let sql = format!(
            "INSERT INTO {} VALUES (?{})",
            quote(&schema.name),
            ", ?".repeat(schema.columns.len() - 1)
        );
        let insert = || {
            let mut statement = self.db.prepare(&sql)?;
            for row in rows {
                for (column, cell) in row.enumerate() {
                    statement.raw_bind_parameter(column + 1, to_sql(cell))?;
                }
                statement.raw_execute()?;
            }
            Ok(())
        };
        insert().map_err(|error| internal(error).table(&schema.name))
    }

    /// `hash` is that of the rows as loaded, and `name` is what messages will call the pack.
    pub fn finish(self, hash: Hash, name: String) -> Result<Pack, Problem> {
        self.db
            .execute("INSERT INTO rowcast_meta VALUES ('content_hash', ?)", [hash.to_string()])
            .map_err(internal)?;
        self.db.execute_batch("COMMIT").map_err(internal)?;
        let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        let bytes: i64 = self.db.query_row(sql, [], |row| row.get(0)).map_err(internal)?;
        Ok(Pack { db: self.db, name, bytes: bytes as u64 })
    }
}

impl Pack {
    /// Writes the pack to `target`, whole or not at all, and gives its size in bytes.
    pub fn save(&self, target: &Path) -> Result<u64, Problem> {
        let copy = |path: &Path| {
            let mut file = Connection::open(path)?;
            file.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")?;
            Backup::new(&self.db, &mut file)?.run_to_completion(
                i32::MAX,
                std::time::Duration::ZERO,
                None,
            )?;
            file.close().map_err(|(_, error)| error)
        };
        replace_file(target, |path| copy(path).map_err(std::io::Error::other))?;
        Ok(self.bytes)
    }
}
