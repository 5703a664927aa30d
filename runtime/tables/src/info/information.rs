//! All of one world's INFORMATION tables.

use super::history::History;
use super::own_row::OwnRow;
use super::table::Stored;
use super::{InfoTable, NotFinite, Rows, Single};
use crate::rows::Counter;
use crate::{
    Audience, Cell, Content, Digest, Hash, InfoTables, Problem, RowId, TableId, TableSchema,
};
use std::cmp::Ordering;
use std::sync::Arc;

/// The state of one world. The engine's tables are typed fields (`info.bodies`); every table, the
/// game's own included, can be reached through the catalogue by number.
///
/// It holds the content whose indices its rows store. To move it to other content, dump it and load
/// the dump.
pub struct Information {
    content: Arc<Content>,
    engine: InfoTables,
    /// By catalogue position. The entries of the engine's tables and of fixed tables stay empty.
    own: Vec<Rows<OwnRow>>,
    pub(super) history: History,
}

impl Clone for Information {
    fn clone(&self) -> Self {
        Information {
            content: self.content.clone(),
            engine: self.engine.clone(),
            own: self.own.clone(),
            history: History::new(self.counter.next_id),
        }
    }
}

impl Information {
    /// Empty tables, except that each `@single` table has its row of defaults.
    pub fn new(content: Arc<Content>) -> Result<Information, Problem> {
        let catalogue = content.catalogue();
        let own = catalogue.iter().map(|(_, schema)| Rows::new(schema)).collect();
        let mut info = Information {
            content: content.clone(),
            engine: InfoTables::new(catalogue),
            own,
            history: History::new(1),
        };
        for (table, schema) in catalogue.information().filter(|(_, schema)| schema.single) {
            info.table_mut(table).write(schema, true, &[], &default_row(&content, schema)?);
        }
        Ok(info)
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    #[inline]
    pub(super) fn table(&self, table: TableId) -> &dyn InfoTable {
        self.engine.get(table).unwrap_or_else(|| &self.own[table.0])
    }

    pub(super) fn table_mut(&mut self, table: TableId) -> &mut dyn InfoTable {
        self.engine.get_mut(table).unwrap_or_else(|| &mut self.own[table.0])
    }

    pub fn row_count(&self, table: TableId) -> usize {
        self.table(table).row_count()
    }

    /// The position in key order of the row with this keyed key.
    pub fn find(&self, table: TableId, key: &[Cell<'_>]) -> Option<usize> {
        let (schema, rows) = (&self.content.catalogue()[table], self.table(table));
        let (mut low, mut high) = (0, rows.row_count());
        while low < high {
            let middle = low.midpoint(high);
            let row = rows.row_at(middle)?;
            match schema
                .key()
                .iter()
                .map(|&column| self.keyed(schema, row, column))
                .cmp(key.iter().copied())
            {
                Ordering::Less => low = middle + 1,
                Ordering::Greater => high = middle,
                Ordering::Equal => return Some(middle),
            }
        }
        None
    }

    /// A cell, in its keyed form, of the row at this position in key order.
    pub fn cell(&self, table: TableId, position: usize, column: usize) -> Option<Cell<'_>> {
        Some(self.keyed(
            &self.content.catalogue()[table],
            self.table(table).row_at(position)?,
            column,
        ))
    }

    #[inline]
    pub(super) fn keyed<'a>(
        &'a self,
        schema: &TableSchema,
        row: &'a dyn Stored,
        column: usize,
    ) -> Cell<'a> {
        self.content.to_keyed(&schema.columns[column], row.stored(column))
    }

    /// The hash of everything that a save holds. It depends on keys and values alone, never on
    /// indices or history.
    pub fn hash(&self) -> Hash {
        let saved = self
            .content
            .catalogue()
            .information()
            .filter(|(_, schema)| Audience::Save.gets(schema.scope));
        Hash::of_tables(saved.map(|(table, schema)| {
            let mut digest = Digest::default();
            self.table(table).each(&mut |row| {
                (0..schema.columns.len())
                    .for_each(|column| digest.push(self.keyed(schema, row, column)));
            });
            (schema.name.as_str(), digest)
        }))
    }
}

fn default_row<'a>(content: &Content, schema: &'a TableSchema) -> Result<Vec<Cell<'a>>, Problem> {
    let cells =
        schema.columns.iter().map(|column| content.to_stored(column, column.default.cell()));
    cells.collect::<Result<_, _>>().map_err(|problem| problem.table(&schema.name))
}

impl std::ops::Deref for Information {
    type Target = InfoTables;

    #[inline]
    fn deref(&self) -> &InfoTables {
        &self.engine
    }
}

impl std::ops::DerefMut for Information {
    #[inline]
    fn deref_mut(&mut self) -> &mut InfoTables {
        &mut self.engine
    }
}

impl Single<Counter> {
    /// An id that no row has had.
    pub fn take<T>(&mut self) -> Result<RowId<T>, NotFinite> {
        let id = RowId::new(self.next_id);
        self.edit(|counter| counter.next_id += 1)?;
        Ok(id)
    }
}
