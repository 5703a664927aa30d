//! One fixed table: its typed rows, and the columns that no Rust type knows.

use super::{Array, Index};
use crate::row::Row;
use crate::{Cell, Id, TableSchema};
use std::marker::PhantomData;
use std::sync::{Arc, OnceLock};

/// Stands for NULL in an array of row numbers.
pub(super) const NO_ROW: u32 = u32::MAX;

/// A reference from rows of `C` to rows of `P`, as a generated constant such as `Block::LEVEL`.
pub struct Link<C, P> {
    column: usize,
    /// Its position among the table's references.
    reference: usize,
    tables: PhantomData<fn(C) -> P>,
}

impl<C, P> Link<C, P> {
    pub(crate) const fn new(column: usize, reference: usize) -> Self {
        Link { column, reference, tables: PhantomData }
    }

    fn follow(&self, row: &C) -> Option<usize>
    where
        C: Row,
    {
        row.get(self.column).as_integer().map(|target| target as usize)
    }
}

/// Where a column's stored cells are.
#[derive(Clone)]
pub(super) enum Home {
    /// In the typed rows.
    Field,
    /// In this part of the key.
    Key(usize),
    Array(Array),
    /// Row numbers in the column's target.
    Rows(Vec<u32>),
}

/// The part of a table that is the same for every row type.
#[derive(Clone)]
pub(crate) struct Columns {
    /// The keyed cells of the key's columns, so that no key depends on another table.
    pub(super) key: Vec<Array>,
    pub(super) homes: Vec<Home>,
    /// For each reference that no one column stores, its row numbers in the target.
    pub(super) links: Vec<Vec<u32>>,
    /// One for each unique set, built on first use.
    pub(super) indices: Vec<OnceLock<Index>>,
    /// For each reference, all rows in the order of their targets; sorted on first use.
    by_target: Vec<OnceLock<Vec<u32>>>,
}

impl Columns {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.key[0].len()
    }

    #[inline]
    pub(super) fn key_of(&self, row: usize) -> impl Iterator<Item = Cell<'_>> + Clone {
        self.key.iter().map(move |part| part.get(row))
    }

    #[inline]
    pub(super) fn find<'a>(&'a self, key: impl Iterator<Item = Cell<'a>> + Clone) -> Option<usize> {
        self.index().find(key, |row| self.key_of(row))
    }

    /// The rows, in key order, whose `reference`th reference leads to `target`.
    pub(super) fn referring(
        &self,
        reference: usize,
        target: usize,
        follow: impl Fn(usize) -> Option<usize>,
    ) -> &[u32] {
        let target_of = |&row: &u32| follow(row as usize);
        let sorted = self.by_target[reference].get_or_init(|| {
            let mut rows: Vec<_> = (0..self.len() as u32).collect();
            rows.sort_by_key(target_of);
            rows
        });
        run_of(sorted, target, target_of)
    }

    pub(super) fn index(&self) -> &Index {
        self.indices[0].get_or_init(|| Index::new(0..self.len(), |row| self.key_of(row)))
    }
}

/// A fixed table's rows in key order. `table[id]` is one array access. Its clones share the rows,
/// so that a reload pays nothing for a table that has not changed.
#[derive(Clone)]
pub struct Table<T>(Arc<Parts<T>>);

#[derive(Clone)]
struct Parts<T> {
    rows: Vec<T>,
    columns: Columns,
    /// The column that the key starts with.
    leading: usize,
}

impl<T: Row> Table<T> {
    pub(crate) fn new(schema: &TableSchema) -> Self {
        let home = |column: usize| match schema.key().iter().position(|&part| part == column) {
            _ if schema.is_field(column) => Home::Field,
            _ if schema.columns[column].target.is_some() => Home::Rows(Vec::new()),
            Some(part) => Home::Key(part),
            None => Home::Array(Array::new(schema.columns[column].ty)),
        };
        let columns = Columns {
            key: schema.key().iter().map(|&column| Array::new(schema.columns[column].ty)).collect(),
            homes: (0..schema.columns.len()).map(home).collect(),
            links: vec![Vec::new(); schema.references.len()],
            indices: vec![OnceLock::new(); schema.uniques.len()],
            by_target: vec![OnceLock::new(); schema.references.len()],
        };
        Table(Arc::new(Parts { rows: Vec::new(), columns, leading: schema.key()[0] }))
    }

    pub(crate) fn erased(&self) -> &dyn FixedTable {
        self
    }

    pub(crate) fn erased_mut(&mut self) -> &mut dyn FixedTable {
        self
    }

    pub fn len(&self) -> usize {
        self.0.rows.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.rows.is_empty()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Id<T>, &T)> {
        self.0.rows.iter().enumerate().map(|(index, row)| (Id::new(index), row))
    }

    /// The row of a `@single` table, which the loader has made sure of.
    pub fn only(&self) -> &T {
        &self.0.rows[0]
    }

    /// The key of a row in a table that is keyed by one text column.
    pub fn key(&self, id: Id<T>) -> &str {
        self.0.columns.key[0].get(id.index()).as_text().unwrap_or_default()
    }

    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.iter().map(|(id, _)| self.key(id))
    }

    /// Looks a text key up. This is for start-up and tools; the tick follows ids.
    pub fn find(&self, key: &str) -> Option<Id<T>> {
        self.0.columns.find([Cell::Text(key)].into_iter()).map(Id::new)
    }

    /// The rows that refer to `parent`, in key order.
    pub fn referring<P>(
        &self,
        link: Link<T, P>,
        parent: Id<P>,
    ) -> impl ExactSizeIterator<Item = &T> {
        self.entries_referring(link, parent).map(|(_, row)| row)
    }

    /// The same, each with its id.
    pub fn entries_referring<P>(
        &self,
        link: Link<T, P>,
        parent: Id<P>,
    ) -> impl ExactSizeIterator<Item = (Id<T>, &T)> {
        let follow = |row| link.follow(&self.0.rows[row]);
        let rows = self.0.columns.referring(link.reference, parent.index(), follow);
        rows.iter().map(|&row| (Id::new(row as usize), &self.0.rows[row as usize]))
    }

    /// The child rows of `parent`. The link must be the first column of this table's key, which
    /// keeps them together.
    pub fn children<P>(&self, link: Link<T, P>, parent: Id<P>) -> &[T] {
        assert_eq!(
            link.column, self.0.leading,
            "children() needs the key's first column; use referring()"
        );
        run_of(&self.0.rows, parent.index(), |row| link.follow(row))
    }
}

fn run_of<I>(sorted: &[I], parent: usize, parent_of: impl Fn(&I) -> Option<usize>) -> &[I] {
    let parent = Some(parent);
    let rest = &sorted[sorted.partition_point(|item| parent_of(item) < parent)..];
    &rest[..rest.partition_point(|item| parent_of(item) == parent)]
}

impl<T> std::ops::Index<Id<T>> for Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        &self.0.rows[id.index()]
    }
}

/// A [`Table`] of any row type.
pub(crate) trait FixedTable {
    fn columns(&self) -> &Columns;
    fn parts_mut(&mut self) -> (&mut dyn Fields, &mut Columns);
    fn clear(&mut self, schema: &TableSchema);
    fn field(&self, row: usize, column: usize) -> Cell<'_>;
    fn bytes(&self) -> usize;
}

/// The typed rows of a table that is being loaded.
pub(crate) trait Fields {
    fn push_blank(&mut self, schema: &TableSchema);
    fn set(&mut self, row: usize, column: usize, cell: Cell<'_>);
}

impl<T: Row> Fields for Vec<T> {
    fn push_blank(&mut self, schema: &TableSchema) {
        self.push(T::blank(schema));
    }

    fn set(&mut self, row: usize, column: usize, cell: Cell<'_>) {
        self[row].set(column, cell);
    }
}

impl<T: Row> FixedTable for Table<T> {
    fn columns(&self) -> &Columns {
        &self.0.columns
    }

    fn parts_mut(&mut self) -> (&mut dyn Fields, &mut Columns) {
        let parts = Arc::make_mut(&mut self.0);
        (&mut parts.rows, &mut parts.columns)
    }

    fn clear(&mut self, schema: &TableSchema) {
        *self = Table::new(schema);
    }

    fn field(&self, row: usize, column: usize) -> Cell<'_> {
        self.0.rows[row].get(column)
    }

    fn bytes(&self) -> usize {
        let home = |home: &Home| match home {
            Home::Field | Home::Key(_) => 0,
            Home::Array(array) => array.bytes(),
            Home::Rows(rows) => size_of_val(&rows[..]),
        };
        let columns = &self.0.columns;
        size_of_val(&self.0.rows[..])
            + self.0.rows.iter().map(T::heap_bytes).sum::<usize>()
            + columns.key.iter().map(Array::bytes).sum::<usize>()
            + columns.homes.iter().map(home).sum::<usize>()
            + columns.links.iter().map(|rows| size_of_val(&rows[..])).sum::<usize>()
            + columns.indices.iter().filter_map(OnceLock::get).map(Index::bytes).sum::<usize>()
    }
}

/// The row type of a game's own fixed table, which has no fields: all its cells are in columns.
impl Row for () {
    fn blank(_: &TableSchema) {}

    fn get(&self, _: usize) -> Cell<'_> {
        Cell::Null
    }

    fn set(&mut self, _: usize, _: Cell<'_>) {}

    fn tidy(&mut self) -> Option<usize> {
        None
    }

    fn differences(&self, _: &Self) -> u64 {
        0
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}
