//! Finds a row by the values of a unique set of columns.

use super::Array;
use super::table::NO_ROW;
use crate::Cell;
use foldhash::fast::RandomState;
use hashbrown::HashTable;
use std::hash::{BuildHasher, Hash, Hasher};
use std::iter::once;

/// In a big index nearly every step of a look-up misses the processor's cache. Taking each step for
/// this many keys in a short loop lets the misses overlap.
pub(super) const BATCH: usize = 1024;

/// A hash table of row numbers. The cells stay where they are, and are reached through a closure.
#[derive(Clone, Debug, Default)]
pub struct Index {
    rows: HashTable<u32>,
    state: RandomState,
}

impl Index {
    /// Indexes `rows`, whose keys are distinct.
    pub fn new<'a, K: Iterator<Item = Cell<'a>>>(
        rows: impl ExactSizeIterator<Item = usize>,
        key_of: impl Fn(usize) -> K,
    ) -> Index {
        let mut index =
            Index { rows: HashTable::with_capacity(rows.len()), state: RandomState::default() };
        let state = &index.state;
        let (mut rows, mut batch) = (rows.peekable(), Vec::new());
        while rows.peek().is_some() {
            batch.extend(
                rows.by_ref().take(BATCH).map(|row| (hash(state, key_of(row)), row as u32)),
            );
            for (hashed, row) in batch.drain(..) {
                index.rows.insert_unique(hashed, row, |&row| hash(state, key_of(row as usize)));
            }
        }
        index
    }

    #[inline]
    pub fn find<'a, K: Iterator<Item = Cell<'a>>>(
        &self,
        key: impl Iterator<Item = Cell<'a>> + Clone,
        key_of: impl Fn(usize) -> K,
    ) -> Option<usize> {
        let found = self
            .rows
            .find(hash(&self.state, key.clone()), |&row| key_of(row as usize).eq(key.clone()));
        found.map(|&row| row as usize)
    }

    /// Appends the row of each of `wanted` to `found`, or `NO_ROW` for NULL. `keys` is the one
    /// column that was indexed. The error is the position of a key that no row has.
    pub(super) fn find_all(
        &self,
        keys: &Array,
        wanted: &Array,
        found: &mut Vec<u32>,
    ) -> Result<(), usize> {
        for first in (0..wanted.len()).step_by(BATCH) {
            let wanted: Vec<_> =
                (first..wanted.len().min(first + BATCH)).map(|at| wanted.get(at)).collect();
            let hashes: Vec<_> = wanted.iter().map(|&key| hash(&self.state, once(key))).collect();
            let likely = |&hash| self.rows.find(hash, |_| true).copied().unwrap_or(NO_ROW);
            let rows: Vec<_> = hashes.iter().map(likely).collect();
            let key_of = |&row| if row == NO_ROW { Cell::Null } else { keys.get(row as usize) };
            let held: Vec<_> = rows.iter().map(key_of).collect();
            for (at, &key) in wanted.iter().enumerate() {
                found.push(match key {
                    _ if key == held[at] => rows[at],
                    Cell::Null => NO_ROW,
                    _ => self.find(once(key), |row| once(keys.get(row))).ok_or(first + at)? as u32,
                });
            }
        }
        Ok(())
    }

    pub(super) fn bytes(&self) -> usize {
        self.rows.allocation_size()
    }
}

#[inline]
fn hash<'a>(state: &RandomState, key: impl Iterator<Item = Cell<'a>>) -> u64 {
    let mut hasher = state.build_hasher();
    key.for_each(|cell| cell.hash(&mut hasher));
    hasher.finish()
}
