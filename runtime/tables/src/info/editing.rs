//! Writes to single rows of any INFORMATION table, checked as fully as a loaded world is, and
//! trials, whose writes can be undone.

use super::Information;
use crate::{Cell, Code, OnDelete, Problem, Reference, TableId, Value, key_text};
use std::collections::BTreeSet;

/// All that a removal leads to.
#[derive(Default)]
struct Fallout {
    removed: BTreeSet<(TableId, usize)>,
    /// Each with the position of its reference.
    cleared: BTreeSet<(TableId, usize, usize)>,
}

impl Information {
    /// From here on, every write is noted.
    pub fn start_trial(&mut self) {
        for (table, _) in self.content().clone().catalogue().information() {
            self.table_mut(table).start_trial();
        }
    }

    pub fn end_trial(&mut self, is_kept: bool) {
        for (table, _) in self.content().clone().catalogue().information() {
            self.table_mut(table).end_trial(is_kept);
        }
    }

    /// A copy of a row's keyed cells.
    pub fn values(&self, table: TableId, row: usize) -> Vec<Value> {
        let columns = 0..self.content().catalogue()[table].columns.len();
        columns.map(|it| self.cell(table, row, it).unwrap_or(Cell::Null).to_value()).collect()
    }

    /// Changes one cell that is no part of the key. On an error, nothing has changed.
    pub fn set_cell(
        &mut self,
        (table, row, column): (TableId, usize, usize),
        value: Value,
    ) -> Result<(), Problem> {
        let mut values = self.values(table, row);
        values[column] = value;
        self.put_row(table, &values)
    }

    /// Inserts a row of keyed cells, or replaces the one with its key. On an error, nothing has
    /// changed.
    pub fn put_row(&mut self, table: TableId, values: &[Value]) -> Result<(), Problem> {
        let content = self.content().clone();
        let schema = &content.catalogue()[table];
        let cells = |columns: &[usize]| columns.iter().map(|&it| values[it].cell()).collect();
        let key: Vec<_> = cells(schema.key());
        let place = |it: Problem| it.table(&schema.name).key(key_text(key.iter().copied()));
        let stored = schema.columns.iter().zip(values);
        let stored = stored.map(|(column, value)| content.to_stored(column, value.cell()));
        let stored = stored.collect::<Result<Vec<_>, _>>().map_err(place)?;

        for reference in schema.references.iter().filter(|it| schema.stored_in(it).is_none()) {
            let (named, target) = (cells(&reference.columns), reference.target);
            let unique = &content.catalogue()[target].uniques[reference.unique];
            let exists = || match content.catalogue()[target].group.is_fixed() {
                true => content.resolve(reference, named.iter().copied()).is_some(),
                false if target == table && cells(unique) == named => true,
                false => self.having(target, unique, &named).next().is_some(),
            };
            if !named.contains(&Cell::Null) && !exists() {
                let column = &schema.columns[reference.columns[0]].name;
                return Err(place(content.catalogue()[target].no_such_row(named).column(column)));
            }
        }
        let old = self.find(table, &key);
        for (position, unique) in schema.uniques.iter().enumerate().skip(1) {
            let (new, column) = (cells(unique), &schema.columns[unique[0]].name);
            let refuse = |code, why| Err(place(Problem::new(code, why).column(column)));
            if old.is_some_and(|old| self.cells_at(table, old, unique) == new) {
                continue;
            }
            if !new.contains(&Cell::Null) && self.having(table, unique, &new).next().is_some() {
                return refuse(Code::DuplicateKey, format!("another row has this {column}"));
            }
            let referrers = old.into_iter().flat_map(|old| self.referrers(table, old));
            if referrers.into_iter().any(|(.., it)| it.1.unique == position) {
                return refuse(Code::FailedCheck, format!("other rows refer to its {column}"));
            }
        }
        self.table_mut(table).write(schema, false, &[], &stored);
        Ok(())
    }

    /// Rows that refer to it do as their `ON DELETE` says. It is an error, and nothing has changed,
    /// if that says nothing.
    pub fn remove_row(&mut self, table: TableId, row: usize) -> Result<(), Problem> {
        let mut fallout = Fallout::default();
        self.trace(vec![(table, row)], false, &mut fallout)?;
        self.carry_out(fallout);
        Ok(())
    }

    /// The same, but a row that would refuse goes too, or has its reference emptied.
    pub fn uproot(&mut self, table: TableId, row: usize) {
        let mut fallout = Fallout::default();
        if self.trace(vec![(table, row)], true, &mut fallout).is_ok() {
            self.carry_out(fallout);
        }
    }

    fn cells_at(&self, table: TableId, row: usize, columns: &[usize]) -> Vec<Cell<'_>> {
        columns.iter().map(|&it| self.cell(table, row, it).unwrap_or(Cell::Null)).collect()
    }

    /// The rows that have these cells in these columns.
    fn having<'a>(
        &'a self,
        table: TableId,
        columns: &'a [usize],
        cells: &'a [Cell<'a>],
    ) -> impl Iterator<Item = usize> {
        let key = self.content().catalogue()[table].key();
        let shared = key.iter().zip(columns).take_while(|(a, b)| a == b).count();
        self.starting_with(table, &cells[..shared]).filter(move |&row| {
            columns.iter().zip(cells).all(|(&it, &cell)| self.cell(table, row, it) == Some(cell))
        })
    }

    fn referrers(&self, table: TableId, row: usize) -> Vec<(TableId, usize, (usize, &Reference))> {
        let (catalogue, mut found) = (self.content().catalogue(), Vec::new());
        for (other, schema) in catalogue.information() {
            for it in schema.references.iter().enumerate().filter(|it| it.1.target == table) {
                let named = self.cells_at(table, row, &catalogue[table].uniques[it.1.unique]);
                if !named.contains(&Cell::Null) {
                    found.extend(
                        self.having(other, &it.1.columns, &named).map(|at| (other, at, it)),
                    );
                }
            }
        }
        found
    }

    /// With `must`, a reference that says nothing is emptied if it can be, and else takes its row.
    fn trace(
        &self,
        mut waiting: Vec<(TableId, usize)>,
        must: bool,
        fallout: &mut Fallout,
    ) -> Result<(), Problem> {
        let catalogue = self.content().catalogue();
        while let Some((table, row)) = waiting.pop() {
            if !fallout.removed.insert((table, row)) {
                continue;
            }
            for (other, at, (position, reference)) in self.referrers(table, row) {
                let is_itself = (other, at) == (table, row);
                if reference.on_delete == OnDelete::Refuse && !must && !is_itself {
                    let (name, key) = (&catalogue[other].name, key_text(self.key_of(other, at)));
                    let message = format!("the row {key:?} of {name} still refers to it");
                    return Err(Problem::new(Code::FailedCheck, message)
                        .table(&catalogue[table].name)
                        .key(key_text(self.key_of(table, row)))
                        .help("remove that row first, or give its reference an ON DELETE"));
                }
                self.let_go((other, at, position), &mut waiting, fallout);
            }
        }
        Ok(())
    }

    fn let_go(
        &self,
        (table, row, position): (TableId, usize, usize),
        waiting: &mut Vec<(TableId, usize)>,
        fallout: &mut Fallout,
    ) {
        let schema = &self.content().catalogue()[table];
        let reference = &schema.references[position];
        let can_be_empty = reference.columns.iter().all(|&it| schema.columns[it].nullable);
        if can_be_empty && (schema.single || reference.on_delete != OnDelete::Cascade) {
            fallout.cleared.insert((table, row, position));
        } else if !schema.single {
            waiting.push((table, row));
        }
    }

    fn carry_out(&mut self, Fallout { removed, cleared }: Fallout) {
        let content = self.content().clone();
        let stored = |info: &Information, table, row, columns: &mut dyn Iterator<Item = usize>| {
            let row = info.table(table).row_at(row);
            columns.filter_map(|it| Some(row?.stored(it).to_value())).collect::<Vec<_>>()
        };
        for (table, row, reference) in cleared {
            let schema = &content.catalogue()[table];
            let mut values = stored(self, table, row, &mut (0..schema.columns.len()));
            schema.references[reference].columns.iter().for_each(|&it| values[it] = Value::Null);
            let cells: Vec<_> = values.iter().map(Value::cell).collect();
            self.table_mut(table).write(schema, false, &[], &cells);
        }
        for (table, row) in removed.into_iter().rev() {
            let schema = &content.catalogue()[table];
            let key = stored(self, table, row, &mut schema.key().iter().copied());
            let key: Vec<_> = key.iter().map(Value::cell).collect();
            self.table_mut(table).write(schema, false, &key, &[]);
        }
    }
}

/// Takes a game's own rows along with the engine's rows that they refer to. The engine's systems
/// know nothing of them, and cannot be refused.
#[derive(Clone)]
pub struct Sweeper {
    /// A table, the position of its reference, and the target's stamp when it was last swept.
    links: Vec<(TableId, usize, Option<u64>)>,
}

impl Sweeper {
    pub fn new(info: &Information) -> Sweeper {
        let catalogue = info.content().catalogue();
        let is_engines =
            |it: TableId| catalogue[it].is_engines() && !catalogue[it].group.is_fixed();
        let own = catalogue.information().filter(|(_, schema)| !schema.is_engines());
        let links = own.flat_map(|(table, schema)| {
            let references = schema.references.iter().enumerate();
            references.filter(|it| is_engines(it.1.target)).map(move |it| (table, it.0, None))
        });
        Sweeper { links: links.collect() }
    }

    pub fn sweep(&mut self, info: &mut Information) {
        let (mut waiting, mut fallout) = (Vec::new(), Fallout::default());
        for (table, position, seen) in &mut self.links {
            let catalogue = info.content().catalogue();
            let reference = &catalogue[*table].references[*position];
            let (target, rows) = (reference.target, info.table(reference.target));
            if seen.replace(rows.last_stamp()).is_some_and(|it| !rows.has_lost_rows_since(it)) {
                continue;
            }
            for row in 0..info.row_count(*table) {
                let named = info.cells_at(*table, row, &reference.columns);
                let unique = &catalogue[target].uniques[reference.unique];
                if !named.contains(&Cell::Null) && info.having(target, unique, &named).count() == 0
                {
                    info.let_go((*table, row, *position), &mut waiting, &mut fallout);
                }
            }
        }
        let is_idle = waiting.is_empty() && fallout.cleared.is_empty();
        if !is_idle && info.trace(waiting, true, &mut fallout).is_ok() {
            info.carry_out(fallout);
        }
    }
}
