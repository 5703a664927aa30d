//! All of a game's fixed tables.

use super::table::Home;
use super::view::Stored;
use super::{ColumnView, FixedTable, Index, ReferenceView, Table};
use crate::{
    Catalogue, Cell, Column, FixedTables, Hash, Problem, Reference, TableId, TableSchema, key_text,
};
use std::sync::Arc;

/// The fixed tables of one game. The engine's are typed fields (`content.levels[id]`); every table,
/// the game's own included, can be reached through the catalogue by number.
#[derive(Clone)]
pub struct Content {
    catalogue: Arc<Catalogue>,
    engine: FixedTables,
    /// By catalogue position. The entries of the engine's tables and of INFORMATION stay empty.
    own: Vec<Table<()>>,
    /// Each table's own hash, by catalogue position.
    pub(super) hashes: Vec<Hash>,
    pub(super) hash: Hash,
}

impl Content {
    pub(super) fn empty(catalogue: Arc<Catalogue>) -> Content {
        let own = catalogue.iter().map(|(_, schema)| Table::new(schema)).collect();
        let (hashes, hash) = (vec![Hash::default(); catalogue.len()], Hash::default());
        Content { engine: FixedTables::new(&catalogue), own, hashes, hash, catalogue }
    }

    pub fn catalogue(&self) -> &Arc<Catalogue> {
        &self.catalogue
    }

    /// The hash of every fixed row.
    pub fn hash(&self) -> Hash {
        self.hash
    }

    /// Whether each of its tables that `matters` has the same rows in `other`, so that whatever has
    /// been derived from them fits both.
    pub fn agrees_with(&self, other: &Content, matters: impl Fn(&TableSchema) -> bool) -> bool {
        self.catalogue.fixed().filter(|(_, table)| matters(table)).all(|(own, table)| {
            other
                .catalogue
                .find(&table.name)
                .is_ok_and(|it| self.hashes[own.0] == other.hashes[it.0])
        })
    }

    #[inline]
    pub(super) fn table(&self, table: TableId) -> &dyn FixedTable {
        self.engine.get(table).unwrap_or_else(|| &self.own[table.0])
    }

    #[inline]
    pub(super) fn table_mut(&mut self, table: TableId) -> &mut dyn FixedTable {
        self.engine.get_mut(table).unwrap_or_else(|| &mut self.own[table.0])
    }

    pub fn row_count(&self, table: TableId) -> usize {
        self.table(table).columns().len()
    }

    #[inline]
    fn stored(&self, table: TableId, column: usize) -> Stored<'_> {
        let (table, columns) = (self.table(table), self.table(table).columns());
        match &columns.homes[column] {
            Home::Field => Stored::Field(table, column),
            Home::Key(part) => columns.key[*part].stored(),
            Home::Array(array) => array.stored(),
            Home::Rows(rows) => Stored::Rows(rows),
        }
    }

    #[inline]
    pub fn column(&self, table: TableId, column: usize) -> ColumnView<'_> {
        let target = self.catalogue[table].columns[column].target;
        let keys = target.map(|target| &self.table(target).columns().key[0]);
        ColumnView { stored: self.stored(table, column), keys }
    }

    /// A cell in its keyed form.
    #[inline]
    pub fn cell(&self, table: TableId, row: usize, column: usize) -> Cell<'_> {
        self.column(table, column).get(row)
    }

    /// The key of a row, as people read it.
    pub fn key_text(&self, table: TableId, row: usize) -> String {
        key_text(self.table(table).columns().key_of(row))
    }

    /// The row with this key.
    pub fn find(&self, table: TableId, key: &[Cell<'_>]) -> Option<usize> {
        self.table(table).columns().find(key.iter().copied())
    }

    /// One of the table's references, by its position among them.
    #[inline]
    pub fn reference(&self, table: TableId, reference: usize) -> ReferenceView<'_> {
        let schema = &self.catalogue[table];
        ReferenceView(match schema.stored_in(&schema.references[reference]) {
            Some(column) => self.stored(table, column),
            None => Stored::Rows(&self.table(table).columns().links[reference]),
        })
    }

    /// The rows of `table`, in key order, whose `reference`th reference leads to the row `target`.
    pub fn referring(&self, table: TableId, reference: usize, target: usize) -> &[u32] {
        let view = self.reference(table, reference);
        self.table(table).columns().referring(reference, target, |row| view.follow(row))
    }

    /// The row of a fixed table that a reference names with these keyed cells.
    pub fn resolve<'a>(
        &'a self,
        reference: &Reference,
        cells: impl Iterator<Item = Cell<'a>> + Clone,
    ) -> Option<usize> {
        let target = self.table(reference.target).columns();
        if reference.unique == 0 {
            return target.find(cells);
        }
        let unique = &self.catalogue[reference.target].uniques[reference.unique];
        let key_of =
            |row| unique.iter().map(move |&column| self.cell(reference.target, row, column));
        let index = target.indices[reference.unique].get_or_init(|| {
            let rows: Vec<_> =
                (0..target.len()).filter(|&row| !key_of(row).any(Cell::is_null)).collect();
            Index::new(rows.into_iter(), key_of)
        });
        index.find(cells, key_of)
    }

    #[inline]
    pub fn to_keyed<'a>(&'a self, column: &Column, stored: Cell<'a>) -> Cell<'a> {
        match (column.target, stored) {
            (Some(target), Cell::Integer(row)) => {
                self.table(target).columns().key[0].get(row as usize)
            }
            _ => stored,
        }
    }

    /// Checks a keyed cell, and gives its stored form.
    pub fn to_stored<'a>(&self, column: &Column, keyed: Cell<'a>) -> Result<Cell<'a>, Problem> {
        column.admit(keyed)?;
        match column.target {
            Some(target) if !keyed.is_null() => match self.find(target, &[keyed]) {
                Some(row) => Ok(Cell::Integer(row as i64)),
                None => Err(self.no_such_row(target, keyed).column(&column.name)),
            },
            _ => Ok(keyed),
        }
    }

    /// The problem of naming a row that a fixed table lacks, with the key that may have been meant.
    pub fn no_such_row(&self, table: TableId, key: Cell<'_>) -> Problem {
        let keys = &self.table(table).columns().key[0];
        let keys = (0..keys.len()).filter_map(|row| keys.get(row).as_text());
        self.catalogue[table].no_such_row([key]).suggest(&key.to_string(), keys)
    }

    /// The memory that the arrays fill, in bytes.
    pub fn bytes(&self) -> usize {
        self.catalogue.fixed().map(|(table, _)| self.table(table).bytes()).sum()
    }
}

impl std::ops::Deref for Content {
    type Target = FixedTables;

    #[inline]
    fn deref(&self) -> &FixedTables {
        &self.engine
    }
}
