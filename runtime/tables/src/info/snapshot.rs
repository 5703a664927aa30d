//! A copy of a world's saved rows that is quick to take, for another thread to read.

use super::table::Stored;
use super::{Audience, Information};
use crate::row::Row;
use crate::{Cell, Content, TableId, TableSchema};
use std::sync::Arc;

/// One table's rows, in key order.
pub(crate) trait Frozen: Send {
    fn row_at(&self, position: usize) -> Option<&dyn Stored>;
}

impl<R: Row> Frozen for Vec<R> {
    fn row_at(&self, position: usize) -> Option<&dyn Stored> {
        Some(self.get(position)?)
    }
}

pub struct Snapshot {
    pub content: Arc<Content>,
    pub tick: i64,
    /// The key of the active level.
    pub level: Option<String>,
    tables: Vec<(TableId, Box<dyn Frozen>)>,
}

impl Information {
    pub fn snapshot(&self) -> Snapshot {
        let content = self.content().clone();
        let saved = content.catalogue().information().filter(|it| Audience::Save.gets(it.1.scope));
        Snapshot {
            tick: self.clock.tick,
            level: self.progress.level.map(|it| content.levels.key(it).into()),
            tables: saved.map(|(table, _)| (table, self.table(table).freeze())).collect(),
            content,
        }
    }
}

impl Snapshot {
    /// Each table with its rows, and each row as its keyed cells.
    pub fn tables(
        &self,
    ) -> impl Iterator<Item = (&TableSchema, impl Iterator<Item = impl Iterator<Item = Cell<'_>>>)>
    {
        self.tables.iter().map(|(table, frozen)| {
            let (content, schema) = (&*self.content, &self.content.catalogue()[*table]);
            let rows = (0..).map_while(|position| frozen.row_at(position)).map(move |row| {
                let columns = schema.columns.iter().enumerate();
                columns.map(move |(at, column)| content.to_keyed(column, row.stored(at)))
            });
            (schema, rows)
        })
    }
}
