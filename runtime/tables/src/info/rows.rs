//! One INFORMATION table: rows in key order, each write stamped and each removal logged.

use super::InfoTable;
use super::recency::Recency;
use crate::row::KeyedRow;
use crate::{Catalogue, Code, Problem, TableSchema};
use std::cmp::Ordering;
use std::collections::VecDeque;
use std::sync::Arc;

/// The removal log keeps this many entries, or one for each living row if that is more. A reader
/// who has fallen further behind is sent the whole table, which by then is the smaller message.
const LEAST_REMOVALS: usize = 1024;

/// A write was refused, because it would have put NaN or infinity in a cell. The row is as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NotFinite {
    table: Arc<str>,
    column: usize,
}

impl NotFinite {
    pub fn problem(&self, catalogue: &Catalogue) -> Problem {
        let problem =
            Problem::new(Code::NotFinite, "a value came out as NaN or infinity").table(&self.table);
        match catalogue.find(&self.table) {
            Ok(table) => problem.column(&catalogue[table].columns[self.column].name),
            Err(_) => problem,
        }
    }
}

#[derive(Clone)]
pub struct Rows<R: KeyedRow> {
    table: Arc<str>,
    /// A row keeps its slot for life. A free slot holds a stale row.
    slots: Vec<R>,
    free: Vec<u32>,
    /// The living rows by key. New ids land at the back and old rows tend to leave from the front.
    order: VecDeque<(R::Key, u32)>,
    recency: Recency,
    removals: VecDeque<(u64, R)>,
    /// The stamp of the newest removal that has left the log.
    horizon: u64,
    stamp: u64,
    /// The position after the last edit. Edits mostly come in key order, and then need no search.
    next_edit: usize,
    /// While writes are on trial, how to undo each of them.
    journal: Option<Vec<Undo<R>>>,
}

#[derive(Clone)]
enum Undo<R: KeyedRow> {
    Put(R),
    Remove(R::Key),
}

impl<R: KeyedRow> Rows<R> {
    pub(crate) fn new(schema: &TableSchema) -> Self {
        Rows {
            table: schema.name.as_str().into(),
            slots: Vec::new(),
            free: Vec::new(),
            order: VecDeque::new(),
            recency: Recency::new(),
            removals: VecDeque::new(),
            horizon: 0,
            stamp: 0,
            next_edit: 0,
            journal: None,
        }
    }

    pub(crate) fn erased(&self) -> &dyn InfoTable {
        self
    }

    pub(crate) fn erased_mut(&mut self) -> &mut dyn InfoTable {
        self
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    /// The rows in key order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &R> + ExactSizeIterator {
        self.order.iter().map(|(_, slot)| &self.slots[*slot as usize])
    }

    pub(super) fn keys(&self) -> impl Iterator<Item = &R::Key> {
        self.order.iter().map(|it| &it.0)
    }

    /// The rows whose keys are above `key`.
    pub fn after(&self, key: &R::Key) -> impl Iterator<Item = &R> + use<'_, R> {
        let first = self.order.partition_point(|(other, _)| other <= key);
        self.order.range(first..).map(|(_, slot)| &self.slots[*slot as usize])
    }

    /// The rows, in key order, whose keys `place` finds equal: those with one first part, say.
    pub fn within<P: Fn(&R::Key) -> Ordering>(
        &self,
        place: P,
    ) -> impl Iterator<Item = &R> + Clone + use<'_, R, P> {
        let first = self.order.partition_point(|(key, _)| place(key).is_lt());
        let end = self.order.partition_point(|(key, _)| place(key).is_le());
        self.order.range(first..end).map(|(_, slot)| &self.slots[*slot as usize])
    }

    /// The row at this position in key order.
    pub fn nth(&self, position: usize) -> Option<&R> {
        self.order.get(position).map(|(_, slot)| &self.slots[*slot as usize])
    }

    pub fn get(&self, key: &R::Key) -> Option<&R> {
        self.nth(self.position(key).ok()?)
    }

    /// The same, and quick for keys that are asked for in order. `next` starts as 0.
    #[inline]
    pub fn get_next(&self, key: &R::Key, next: &mut usize) -> Option<&R> {
        self.nth(self.position_near(key, *next).ok().inspect(|it| *next = it + 1)?)
    }

    /// Inserts a row, or replaces the one with its key. Writing what is already there leaves no
    /// stamp.
    pub fn put(&mut self, row: R) -> Result<(), NotFinite> {
        let row = self.tidied(row)?;
        self.put_tidy(row);
        Ok(())
    }

    pub(super) fn put_tidy(&mut self, row: R) {
        let key = row.key();
        match self.position_near(&key, self.next_edit) {
            Ok(position) => {
                self.next_edit = position + 1;
                self.replace(self.order[position].1, row);
            }
            Err(position) => {
                let slot = self.free.pop().unwrap_or(self.slots.len() as u32);
                match self.slots.get_mut(slot as usize) {
                    Some(stale) => *stale = row,
                    None => self.slots.push(row),
                }
                if let Some(journal) = &mut self.journal {
                    journal.push(Undo::Remove(key.clone()));
                }
                self.order.insert(position, (key, slot));
                self.touch(slot);
            }
        }
    }

    /// Makes a key have this tidy row, or none. Gives what it had, if that was different.
    pub(super) fn exchange(&mut self, key: &R::Key, row: Option<R>) -> Option<Option<R>> {
        let position = self.position_near(key, self.next_edit).ok();
        self.next_edit = position.unwrap_or(self.next_edit);
        let old = position.and_then(|it| self.nth(it));
        let old = (old != row.as_ref()).then(|| old.cloned())?;
        match row {
            Some(row) => self.put_tidy(row),
            None => drop(self.remove(key)),
        }
        Some(old)
    }

    /// Changes the row with this key, if there is one. The key must stay as it is.
    pub fn edit(&mut self, key: &R::Key, change: impl FnOnce(&mut R)) -> Result<(), NotFinite> {
        let Ok(position) = self.position_near(key, self.next_edit) else {
            return Ok(());
        };
        self.next_edit = position + 1;
        self.edit_at(position, change)
    }

    /// Changes each row that `is_chosen`, in key order. Keys must stay as they are.
    pub fn edit_each(
        &mut self,
        is_chosen: impl Fn(&R) -> bool,
        mut change: impl FnMut(&mut R),
    ) -> Result<(), NotFinite> {
        for position in 0..self.order.len() {
            if is_chosen(&self.slots[self.order[position].1 as usize]) {
                self.edit_at(position, &mut change)?;
            }
        }
        Ok(())
    }

    /// Whether there was a row with this key.
    pub fn remove(&mut self, key: &R::Key) -> bool {
        let Some((_, slot)) =
            self.position(key).ok().and_then(|position| self.order.remove(position))
        else {
            return false;
        };
        self.release(slot);
        true
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&R) -> bool) {
        let mut kept = 0;
        for position in 0..self.order.len() {
            let slot = self.order[position].1;
            if keep(&self.slots[slot as usize]) {
                self.order.swap(kept, position);
                kept += 1;
            } else {
                self.release(slot);
            }
        }
        self.order.truncate(kept);
    }

    /// A number that grows with every change to the table.
    pub fn stamp(&self) -> u64 {
        self.stamp
    }

    /// The living rows that were written after `stamp`, newest first.
    pub fn changed_since(&self, stamp: u64) -> impl Iterator<Item = &R> {
        self.recency.since(stamp).map(|slot| &self.slots[slot as usize])
    }

    /// The rows that were removed after `stamp` and are still gone; none if the log no longer
    /// reaches back so far.
    pub fn removed_since(&self, stamp: u64) -> Option<impl Iterator<Item = &R>> {
        let recent = self.removals.iter().rev().take_while(move |(removed, _)| *removed > stamp);
        let gone = recent.map(|(_, row)| row).filter(|row| self.position(&row.key()).is_err());
        (self.horizon..=self.stamp).contains(&stamp).then_some(gone)
    }

    /// A row to change in place, with no check and no undoing. It counts as written.
    #[inline]
    pub(super) fn overwrite(&mut self, position: usize) -> Option<&mut R> {
        let slot = self.order.get(position)?.1;
        self.touch(slot);
        Some(&mut self.slots[slot as usize])
    }

    /// The same for a copy whose changes nobody asks for.
    #[inline]
    pub(super) fn unstamped(&mut self, position: usize) -> &mut R {
        &mut self.slots[self.order[position].1 as usize]
    }

    #[inline]
    pub(super) fn position_near(&self, key: &R::Key, guess: usize) -> Result<usize, usize> {
        if self.order.get(guess).is_some_and(|it| it.0 == *key) {
            Ok(guess)
        } else {
            self.position(key)
        }
    }

    #[inline]
    fn position(&self, key: &R::Key) -> Result<usize, usize> {
        match self.order.back() {
            Some((last, _)) if last == key => Ok(self.order.len() - 1),
            Some((last, _)) if last > key => {
                self.order.binary_search_by(|(other, _)| other.cmp(key))
            }
            _ => Err(self.order.len()),
        }
    }

    #[inline]
    fn edit_at(&mut self, position: usize, change: impl FnOnce(&mut R)) -> Result<(), NotFinite> {
        let (key, slot) = &self.order[position];
        let mut row = self.slots[*slot as usize].clone();
        change(&mut row);
        assert!(row.key() == *key, "an edit changed a key of {}", self.table);
        self.replace(*slot, self.tidied(row)?);
        Ok(())
    }

    #[inline]
    fn tidied(&self, mut row: R) -> Result<R, NotFinite> {
        match row.tidy() {
            Some(column) => Err(NotFinite { table: self.table.clone(), column }),
            None => Ok(row),
        }
    }

    #[inline]
    fn replace(&mut self, slot: u32, row: R) {
        if self.slots[slot as usize] != row {
            self.note_for_undoing(slot);
            self.slots[slot as usize] = row;
            self.touch(slot);
        }
    }

    #[inline]
    fn touch(&mut self, slot: u32) {
        self.stamp += 1;
        self.recency.touch(slot, self.stamp);
    }

    #[inline]
    fn note_for_undoing(&mut self, slot: u32) {
        if let Some(journal) = &mut self.journal {
            journal.push(Undo::Put(self.slots[slot as usize].clone()));
        }
    }

    pub(super) fn start_trial(&mut self) {
        self.journal = Some(Vec::new());
    }

    /// To readers, a write that is undone is two writes.
    pub(super) fn end_trial(&mut self, is_kept: bool) {
        for undo in self.journal.take().filter(|_| !is_kept).into_iter().flatten().rev() {
            match undo {
                Undo::Put(row) => self.put_tidy(row),
                Undo::Remove(key) => drop(self.remove(&key)),
            }
        }
    }

    fn release(&mut self, slot: u32) {
        self.note_for_undoing(slot);
        self.stamp += 1;
        self.recency.forget(slot);
        self.free.push(slot);
        while self.removals.len() >= self.order.len().max(LEAST_REMOVALS) {
            self.horizon = self.removals.pop_front().map_or(self.horizon, |(stamp, _)| stamp);
        }
        self.removals.push_back((self.stamp, self.slots[slot as usize].clone()));
    }
}

/// A `@single` table, which reads as its one row.
#[derive(Clone)]
pub struct Single<R: KeyedRow>(Rows<R>);

impl<R: KeyedRow> Single<R> {
    /// The row itself comes from [`Information::new`](crate::Information::new), as for a game's own
    /// single tables.
    pub(crate) fn new(schema: &TableSchema) -> Self {
        Single(Rows::new(schema))
    }

    pub(crate) fn erased(&self) -> &dyn InfoTable {
        &self.0
    }

    pub(crate) fn erased_mut(&mut self) -> &mut dyn InfoTable {
        &mut self.0
    }

    /// A number that grows with every change to the row.
    pub fn stamp(&self) -> u64 {
        self.0.stamp()
    }

    pub fn edit(&mut self, change: impl FnOnce(&mut R)) -> Result<(), NotFinite> {
        self.0.edit_at(0, change)
    }
}

impl<R: KeyedRow> std::ops::Deref for Single<R> {
    type Target = R;

    #[inline]
    fn deref(&self) -> &R {
        &self.0.slots[self.0.order[0].1 as usize]
    }
}
