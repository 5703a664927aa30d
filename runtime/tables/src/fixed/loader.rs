//! Streams keyed rows into arrays, checking each cell and resolving each reference on the way.

use super::index::BATCH;
use super::table::{Home, NO_ROW};
use super::{Array, Content};
use crate::{Catalogue, Cell, Code, Digest, Hash, Problem, TableId, TableSchema, key_text};
use std::sync::Arc;

/// The keys in one column that still await their row numbers.
struct Waiting {
    table: TableId,
    column: usize,
    target: TableId,
    first_row: usize,
    keys: Array,
}

/// Fills a [`Content`] from any source of rows.
pub struct Loader {
    content: Content,
    loaded: Vec<bool>,
    /// Columns whose target is loaded later, or is their own table.
    deferred: Vec<Waiting>,
    found: Vec<u32>,
}

/// Takes one table's rows, in key order.
pub struct Sink<'a> {
    loader: &'a mut Loader,
    table: TableId,
    schema: &'a TableSchema,
    /// For each column, its part of the key.
    key_parts: Vec<Option<usize>>,
    /// For each column that is a reference, its unresolved keys.
    waiting: Vec<Option<Waiting>>,
    digest: Digest,
    rows: usize,
}

impl Loader {
    /// Calls `read` once for each fixed table, which gives that table's rows to the sink.
    pub fn load(
        catalogue: &Arc<Catalogue>,
        read: impl FnMut(TableId, &mut Sink<'_>) -> Result<(), Problem>,
    ) -> Result<Content, Problem> {
        Loader::reload(&Content::empty(catalogue.clone()), |_| false, read)
    }

    /// The same, but shares with `earlier` the tables that it `keeps`. A table may be kept only if
    /// its rows and the keys of every table that it refers to are as they were.
    pub fn reload(
        earlier: &Content,
        keeps: impl Fn(TableId) -> bool,
        mut read: impl FnMut(TableId, &mut Sink<'_>) -> Result<(), Problem>,
    ) -> Result<Content, Problem> {
        let catalogue = earlier.catalogue();
        let mut loader = Loader {
            content: earlier.clone(),
            loaded: catalogue.iter().map(|(table, _)| keeps(table)).collect(),
            deferred: Vec::new(),
            found: Vec::new(),
        };
        for table in targets_first(catalogue).into_iter().filter(|&table| !keeps(table)) {
            let schema = &catalogue[table];
            loader.content.table_mut(table).clear(schema);
            let mut sink = Sink::new(&mut loader, table, schema);
            let digest = read(table, &mut sink).and_then(|()| sink.finish());
            loader.content.hashes[table.0] = digest.map_err(|it| it.table(&schema.name))?.finish();
        }
        for mut waiting in std::mem::take(&mut loader.deferred) {
            loader.resolve(&mut waiting)?;
        }
        for (table, schema) in catalogue.fixed().filter(|&(table, _)| !keeps(table)) {
            loader.link(table, schema)?;
        }
        let hashes =
            catalogue.fixed().map(|(table, it)| (&*it.name, loader.content.hashes[table.0]));
        loader.content.hash = Hash::of_named(hashes);
        Ok(loader.content)
    }

    fn resolve(&mut self, waiting: &mut Waiting) -> Result<(), Problem> {
        let target = self.content.table(waiting.target).columns();
        self.found.clear();
        if let Err(offset) = target.index().find_all(&target.key[0], &waiting.keys, &mut self.found)
        {
            let problem =
                self.content.catalogue()[waiting.target].no_such_row([waiting.keys.get(offset)]);
            return Err(self.at(
                problem,
                waiting.table,
                waiting.first_row + offset,
                waiting.column,
            ));
        }
        let (fields, columns) = self.content.table_mut(waiting.table).parts_mut();
        if let Home::Rows(rows) = &mut columns.homes[waiting.column] {
            rows.extend_from_slice(&self.found);
        } else {
            for (offset, &row) in self.found.iter().enumerate().filter(|(_, row)| **row != NO_ROW) {
                fields.set(waiting.first_row + offset, waiting.column, Cell::Integer(row.into()));
            }
        }
        waiting.first_row += self.found.len();
        waiting.keys.clear();
        Ok(())
    }

    /// Resolves the references that span several columns, or that name something other than a key.
    fn link(&mut self, table: TableId, schema: &TableSchema) -> Result<(), Problem> {
        for (position, reference) in schema.references.iter().enumerate() {
            if schema.stored_in(reference).is_some() {
                continue;
            }
            let content = &self.content;
            let link = |row| {
                let cells =
                    reference.columns.iter().map(move |&column| content.cell(table, row, column));
                if cells.clone().any(Cell::is_null) {
                    return Ok(NO_ROW);
                }
                content.resolve(reference, cells.clone()).map(|row| row as u32).ok_or_else(|| {
                    self.at(
                        content.catalogue()[reference.target].no_such_row(cells),
                        table,
                        row,
                        reference.columns[0],
                    )
                })
            };
            let rows = (0..content.row_count(table)).map(link).collect::<Result<_, _>>()?;
            self.content.table_mut(table).parts_mut().1.links[position] = rows;
        }
        Ok(())
    }

    fn at(&self, problem: Problem, table: TableId, row: usize, column: usize) -> Problem {
        let schema = &self.content.catalogue()[table];
        problem
            .table(&schema.name)
            .key(self.content.key_text(table, row))
            .column(&schema.columns[column].name)
    }
}

impl<'a> Sink<'a> {
    fn new(loader: &'a mut Loader, table: TableId, schema: &'a TableSchema) -> Self {
        let columns = schema.columns.iter().enumerate();
        let waiting = columns.clone().map(|(column, described)| {
            let keys = Array::new(described.ty);
            described.target.map(|target| Waiting { table, column, target, first_row: 0, keys })
        });
        Sink {
            loader,
            table,
            schema,
            key_parts: columns
                .map(|(column, _)| schema.key().iter().position(|&part| part == column))
                .collect(),
            waiting: waiting.collect(),
            digest: Digest::default(),
            rows: 0,
        }
    }

    /// Appends the row whose keyed cells `cell_at` gives, by column number.
    #[inline]
    pub fn push<'c>(
        &mut self,
        cell_at: impl Fn(usize) -> Result<Cell<'c>, Problem>,
    ) -> Result<(), Problem> {
        self.append(&cell_at).map_err(|problem| {
            problem
                .key(key_text(self.schema.key().iter().filter_map(|&column| cell_at(column).ok())))
        })?;
        self.rows += 1;
        if self.rows.is_multiple_of(BATCH) { self.resolve_loaded() } else { Ok(()) }
    }

    #[inline]
    fn append<'c>(
        &mut self,
        cell_at: &impl Fn(usize) -> Result<Cell<'c>, Problem>,
    ) -> Result<(), Problem> {
        let row = self.rows;
        let (fields, columns) = self.loader.content.table_mut(self.table).parts_mut();
        fields.push_blank(self.schema);
        for (column, described) in self.schema.columns.iter().enumerate() {
            let cell = cell_at(column)?;
            described.admit(cell)?;
            self.digest.push(cell);
            if let Some(part) = self.key_parts[column] {
                columns.key[part].push(cell);
            }
            match (&mut self.waiting[column], &mut columns.homes[column]) {
                (Some(waiting), _) => waiting.keys.push(cell),
                (None, Home::Field) => fields.set(row, column, cell),
                (None, Home::Array(array)) => array.push(cell),
                (None, Home::Key(_) | Home::Rows(_)) => {}
            }
        }
        if row > 0 && columns.key_of(row - 1).ge(columns.key_of(row)) {
            return Err(Problem::new(Code::DuplicateKey, "a key is repeated or out of order"));
        }
        Ok(())
    }

    fn resolve_loaded(&mut self) -> Result<(), Problem> {
        if self.rows >= NO_ROW as usize - BATCH {
            return Err(Problem::new(Code::Limit, "the table has too many rows"));
        }
        for waiting in self.waiting.iter_mut().flatten() {
            if self.loader.loaded[waiting.target.0] && !waiting.keys.is_empty() {
                self.loader.resolve(waiting)?;
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Digest, Problem> {
        if self.schema.single && self.rows != 1 {
            return Err(self.schema.not_single(self.rows));
        }
        self.loader.loaded[self.table.0] = true;
        self.resolve_loaded()?;
        let unresolved =
            self.waiting.into_iter().flatten().filter(|waiting| !waiting.keys.is_empty());
        self.loader.deferred.extend(unresolved);
        Ok(self.digest)
    }
}

/// The fixed tables, each after those that it refers to, as far as cycles allow.
fn targets_first(catalogue: &Catalogue) -> Vec<TableId> {
    fn visit(catalogue: &Catalogue, table: TableId, seen: &mut [bool], order: &mut Vec<TableId>) {
        if !std::mem::replace(&mut seen[table.0], true) {
            for reference in &catalogue[table].references {
                visit(catalogue, reference.target, seen, order);
            }
            order.push(table);
        }
    }
    let (mut seen, mut order) = (vec![false; catalogue.len()], Vec::new());
    for (table, _) in catalogue.fixed() {
        visit(catalogue, table, &mut seen, &mut order);
    }
    order
}
