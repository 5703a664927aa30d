//! Opens a pack defensively, and loads it into arrays.

use super::scan::scan;
use super::{Pack, ddl, unreadable};
use crate::container::{Container, FileKind};
use crate::sqlite::{cells, quote};
use crate::{Formats, SchemaFile, read_catalogue};
use rowcast_tables::{Catalogue, Cell, Code, Content, Loader, Problem, Sink, TableSchema};
use rusqlite::Statement;
use std::path::Path;
use std::sync::Arc;

fn damaged(why: impl std::fmt::Display) -> Problem {
    FileKind::Pack.damaged(why)
}

impl Pack {
    pub fn open(path: &Path) -> Result<Pack, Problem> {
        Container::open(FileKind::Pack, path).map(Pack::of)
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.file.name
    }

    /// Loads every fixed table, checking each cell, each reference and the content's hash.
    pub fn load(&mut self, formats: &Formats) -> Result<Content, Problem> {
        self.load_unnamed(formats).map_err(|problem| problem.file(self.name()))
    }

    fn load_unnamed(&mut self, formats: &Formats) -> Result<Content, Problem> {
        self.file.allow_a_reading()?;
        self.upgrade(formats)?;
        // A scan reads each page once, so a larger cache would only add to the peak of memory.
        self.file.db.pragma_update(None, "cache_size", -128).map_err(unreadable)?;
        let catalogue = Arc::new(self.catalogue(formats)?);
        let content = Loader::load(&catalogue, |table, sink| self.scan(&catalogue[table], sink))
            .map_err(|problem| {
                let mut damage = match problem.code {
                    Code::DamagedPack => problem.clone(),
                    _ => damaged(&problem.message),
                };
                damage.place = problem.place;
                damage
            })?;
        if self.file.stated_hash()? != content.hash().to_string() {
            return Err(self.file.mismatch());
        }
        if !content.game.keys().all(super::is_game_id) {
            return Err(damaged("its id holds more than letters, digits, `_`, `-` and `.`"));
        }
        Ok(content)
    }

    pub(super) fn catalogue(&self, formats: &Formats) -> Result<Catalogue, Problem> {
        let sql = "SELECT path, sql FROM rowcast_schema ORDER BY path";
        let own =
            self.file.all(sql, |row| Ok(SchemaFile { path: row.get(0)?, sql: row.get(1)? }))?;
        read_catalogue(&formats.schema, &own).map_err(|problems| {
            let why = problems.first().map_or("", |first| &first.message);
            damaged(format!("its schema is invalid: {why}"))
        })
    }

    fn select(&self, table: &TableSchema) -> Result<Statement<'_>, Problem> {
        let (columns, key) = (
            ddl::names(table, 0..table.columns.len()),
            ddl::names(table, table.key().iter().copied()),
        );
        let sql = format!("SELECT {columns} FROM {} ORDER BY {key}", quote(&table.name));
        self.file.db.prepare(&sql).map_err(unreadable)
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
