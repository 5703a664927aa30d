//! Finds a row by the values of a unique set of columns.

use crate::Cell;
use foldhash::fast::RandomState;
use hashbrown::HashTable;
use std::hash::{BuildHasher, Hash, Hasher};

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
        for row in rows {
            index.rows.insert_unique(hash(state, key_of(row)), row as u32, |&row| {
                hash(state, key_of(row as usize))
            });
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
