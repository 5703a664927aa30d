//! Keeps a table's slots in the order of their last change, so that finding what changed costs only
//! what changed.

const END: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry {
    stamp: u64,
    older: u32,
    newer: u32,
}

const UNLISTED: Entry = Entry { stamp: 0, older: END, newer: END };

/// A doubly linked list over slot numbers, newest last.
#[derive(Clone)]
pub(super) struct Recency {
    entries: Vec<Entry>,
    newest: u32,
}

impl Recency {
    pub fn new() -> Self {
        Recency { entries: Vec::new(), newest: END }
    }

    /// Makes `slot` the newest. Stamps only grow, and start at 1.
    #[inline]
    pub fn touch(&mut self, slot: u32, stamp: u64) {
        if self.entries.len() <= slot as usize {
            self.entries.resize(slot as usize + 1, UNLISTED);
        }
        self.forget(slot);
        if let Some(newest) = self.entries.get_mut(self.newest as usize) {
            newest.newer = slot;
        }
        self.entries[slot as usize] = Entry { stamp, older: self.newest, newer: END };
        self.newest = slot;
    }

    #[inline]
    pub fn forget(&mut self, slot: u32) {
        let Entry { older, newer, .. } =
            std::mem::replace(&mut self.entries[slot as usize], UNLISTED);
        if let Some(entry) = self.entries.get_mut(older as usize) {
            entry.newer = newer;
        }
        if let Some(entry) = self.entries.get_mut(newer as usize) {
            entry.older = older;
        }
        if self.newest == slot {
            self.newest = older;
        }
    }

    /// The slots stamped after `stamp`, newest first.
    pub fn since(&self, stamp: u64) -> impl Iterator<Item = u32> {
        let mut next = self.newest;
        std::iter::from_fn(move || {
            let entry = self.entries.get(next as usize).filter(|entry| entry.stamp > stamp)?;
            Some(std::mem::replace(&mut next, entry.older))
        })
    }
}
