//! What one table of a ledger held at its earlier numbers.

use super::Rows;
use super::delta::Entry;
use super::wire::Layout;
use crate::Cell;
use crate::row::KeyedRow;
use std::any::Any;
use std::collections::VecDeque;

/// A table's rows, of the book's own type.
type Table<'a> = &'a dyn Any;
type TableMut<'a> = &'a mut dyn Any;

/// A column, and the player that it must name.
pub(crate) type Owner = Option<(usize, i64)>;

/// `rows` are the ledger's own, at its newest number. A `base` of none is an empty table.
pub(crate) trait Book: Send {
    /// Makes `rows` the same as `source`, which they were at the stamp `seen`.
    fn record(&mut self, rows: TableMut<'_>, source: Table<'_>, seen: Option<u64>, number: u64);
    /// Gives `take` the change for each owner in turn; it is empty if there is none.
    fn write(
        &self,
        rows: (Table<'_>, Layout<'_>),
        base: Option<u64>,
        owners: &[Owner],
        take: &mut dyn FnMut(usize, &[u8]),
    );
    /// With no input, the rows become as they were at `base`.
    fn read(
        &mut self,
        rows: (TableMut<'_>, Layout<'_>),
        numbers: (Option<u64>, u64),
        input: Option<(&mut &[u8], &mut usize)>,
    ) -> Option<()>;
    /// Makes `copy` as the rows were at `number`. `seen` is a number that it was at, and its stamp
    /// then.
    fn project(&self, rows: Table<'_>, copy: TableMut<'_>, seen: Option<(u64, u64)>, number: u64);
    fn forget_before(&mut self, number: u64);
}

/// Each write, oldest first: the number that it led to, and what it replaced.
pub(super) struct Undoing<R: KeyedRow>(pub VecDeque<(u64, Entry<R>)>);

fn typed<R: KeyedRow>(table: Table<'_>) -> &Rows<R> {
    table.downcast_ref().expect("a book is of one table")
}

fn typed_mut<R: KeyedRow>(table: TableMut<'_>) -> &mut Rows<R> {
    table.downcast_mut().expect("a book is of one table")
}

/// The keys that may have been written in `rows` since a stamp; none if that is not known.
fn touched<R: KeyedRow>(rows: &Rows<R>, stamp: u64) -> Option<impl Iterator<Item = R::Key>> {
    Some(rows.removed_since(stamp)?.chain(rows.changed_since(stamp)).map(R::key))
}

fn in_order<K: Ord>(keys: impl Iterator<Item = K>) -> Vec<K> {
    let mut keys = Vec::from_iter(keys);
    keys.sort();
    keys.dedup();
    keys
}

/// Rows that have been written since some number, as they were at it; in key order.
struct Earlier<'a, R: KeyedRow>(Vec<(&'a R::Key, Option<&'a R>)>, &'a Rows<R>);

impl<'a, R: KeyedRow> Earlier<'a, R> {
    fn get(&self, key: &R::Key) -> Option<&'a R> {
        self.0
            .binary_search_by(|it| it.0.cmp(key))
            .map_or_else(|_| self.1.get(key), |it| self.0[it].1)
    }
}

impl<R: KeyedRow> Undoing<R> {
    fn after(&self, number: u64) -> impl Iterator<Item = &(u64, Entry<R>)> {
        self.0.range(self.0.partition_point(|it| it.0 <= number)..)
    }

    fn at<'a>(&'a self, rows: &'a Rows<R>, number: Option<u64>) -> Earlier<'a, R> {
        let Some(number) = number else {
            return Earlier(rows.keys().map(|it| (it, None)).collect(), rows);
        };
        let mut olds = Vec::from_iter(self.after(number).map(|(_, it)| (&it.0, it.1.as_ref())));
        olds.sort_by(|a, b| a.0.cmp(b.0));
        olds.dedup_by(|later, first| later.0 == first.0);
        Earlier(olds, rows)
    }

    fn set(&mut self, rows: &mut Rows<R>, (key, row): Entry<R>, number: u64) {
        if let Some(old) = rows.exchange(&key, row) {
            self.0.push_back((number, (key, old)));
        }
    }
}

impl<R: KeyedRow> Book for Undoing<R> {
    fn record(&mut self, rows: TableMut<'_>, source: Table<'_>, seen: Option<u64>, number: u64) {
        let (rows, source, mut next) = (typed_mut::<R>(rows), typed::<R>(source), 0);
        let keys = match seen.and_then(|it| touched(source, it)) {
            Some(keys) => in_order(keys),
            None => in_order(rows.keys().chain(source.keys()).cloned()),
        };
        for key in keys {
            let row = source.get_next(&key, &mut next).cloned();
            self.set(rows, (key, row), number);
        }
    }

    fn write(
        &self,
        (rows, layout): (Table<'_>, Layout<'_>),
        base: Option<u64>,
        owners: &[Owner],
        take: &mut dyn FnMut(usize, &[u8]),
    ) {
        let (rows, mut next, mut bytes) = (typed::<R>(rows), 0, Vec::new());
        let olds = self.at(rows, base).0.into_iter();
        let pairs = Vec::from_iter(olds.map(|(key, old)| [old, rows.get_next(key, &mut next)]));
        for (at, owner) in owners.iter().enumerate().filter(|_| !pairs.is_empty()) {
            let is_for = |row: &&R| owner.is_none_or(|it| row.get(it.0) == Cell::Integer(it.1));
            bytes.clear();
            layout.put_delta(pairs.iter().map(|it| it.map(|it| it.filter(is_for))), &mut bytes);
            take(at, &bytes);
        }
    }

    fn read(
        &mut self,
        (rows, layout): (TableMut<'_>, Layout<'_>),
        (base, number): (Option<u64>, u64),
        input: Option<(&mut &[u8], &mut usize)>,
    ) -> Option<()> {
        let rows = typed_mut::<R>(rows);
        let earlier = self.at(rows, base);
        let mut entries = match input {
            Some((input, room)) => layout.take_delta(|it| earlier.get(it), input, room)?,
            None => Vec::new(),
        };
        let is_named = |key: &R::Key| entries.binary_search_by(|it| it.0.cmp(key)).is_ok();
        let unnamed = earlier.0.iter().filter(|it| !is_named(it.0));
        let unnamed = Vec::from_iter(unnamed.map(|it| (it.0.clone(), it.1.cloned())));
        entries.extend(unnamed);
        let gain = |(key, row): &(R::Key, Option<R>)| {
            i64::from(row.is_some()) - i64::from(rows.get(key).is_some())
        };
        if layout.schema.single && entries.iter().map(gain).sum::<i64>() != 0 {
            return None;
        }
        entries.into_iter().for_each(|it| self.set(rows, it, number));
        Some(())
    }

    fn project(&self, rows: Table<'_>, copy: TableMut<'_>, seen: Option<(u64, u64)>, number: u64) {
        let (rows, copy) = (typed::<R>(rows), typed_mut::<R>(copy));
        let written = |from, to| {
            self.after(from).take_while(move |it| it.0 <= to).map(|(_, entry)| entry.0.clone())
        };
        let keys = match seen.and_then(|(from, stamp)| Some((from, touched(copy, stamp)?))) {
            Some((from, own)) => in_order(own.chain(written(from, number))),
            None => in_order(rows.keys().chain(copy.keys()).cloned().chain(written(number, !0))),
        };
        if !keys.is_empty() {
            let earlier = self.at(rows, Some(number));
            keys.iter().for_each(|it| drop(copy.exchange(it, earlier.get(it).cloned())));
        }
    }

    fn forget_before(&mut self, number: u64) {
        self.0.drain(..self.0.partition_point(|it| it.0 <= number));
        // The first record of a large world leaves room for all its rows.
        self.0.shrink_to(4 * self.0.len().max(1024));
    }
}
