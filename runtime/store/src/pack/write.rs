//! Makes a pack from checked rows, and saves it.

use super::{Pack, ddl};
use crate::container::{FORMAT, FileKind, Writer};
use crate::sqlite::internal;
use rowcast_tables::{Catalogue, Cell, Content, Problem, TableId};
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
    /// One that loads as this content. Its hash may differ from that of the pack which the content
    /// came from, as loading rounds the engine's reals.
    pub fn of_content(content: &Content) -> Result<Pack, Problem> {
        let mut writer = PackWriter::new(content.catalogue(), FORMAT)?;
        for (table, schema) in content.catalogue().fixed() {
            let columns: Vec<_> =
                (0..schema.columns.len()).map(|it| content.column(table, it)).collect();
            let rows = 0..content.row_count(table);
            writer.table(table, rows.map(|row| columns.iter().map(move |it| it.get(row))))?;
        }
        writer.finish("the game in play".into())
    }

    /// Writes the pack to `target`, whole or not at all, and gives its size in bytes.
    pub fn save(&self, target: &Path) -> Result<u64, Problem> {
        self.file.save(target)
    }
}
