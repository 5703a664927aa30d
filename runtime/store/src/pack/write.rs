//! Makes a pack from checked rows, and saves it.

use super::{Pack, ddl};
use crate::container::{FileKind, Writer};
use crate::sqlite::internal;
use rowcast_tables::{Catalogue, Cell, Problem, TableId};
use std::path::Path;

/// Fills a pack in memory. Its bytes depend on the rows alone.
pub struct PackWriter<'a> {
    catalogue: &'a Catalogue,
    writer: Writer,
}

impl<'a> PackWriter<'a> {
    pub fn new(catalogue: &'a Catalogue, format: u32) -> Result<Self, Problem> {
        let writer = Writer::in_memory(FileKind::Pack, format)?;
        for (_, table) in catalogue.fixed() {
            let sql = format!("CREATE TABLE {}", ddl::declaration(catalogue, table));
            writer.create(&sql).map_err(internal)?;
        }
        Ok(PackWriter { catalogue, writer })
    }

    /// Writes one whole table. Its rows come in key order, each as its keyed cells.
    pub fn table<'c, R: Iterator<Item = Cell<'c>>>(
        &mut self,
        table: TableId,
        rows: impl Iterator<Item = R>,
    ) -> Result<(), Problem> {
        let schema = &self.catalogue[table];
        let filled = self.writer.fill(&schema.name, schema.columns.len(), rows);
        filled.map_err(|error| internal(error).table(&schema.name))
    }

    /// `name` is what messages will call the pack.
    pub fn finish(self, name: String) -> Result<Pack, Problem> {
        self.writer.finish(name).map(Pack::of).map_err(internal)
    }
}

impl Pack {
    /// Writes the pack to `target`, whole or not at all, and gives its size in bytes.
    pub fn save(&self, target: &Path) -> Result<u64, Problem> {
        self.file.save(target)
    }
}
