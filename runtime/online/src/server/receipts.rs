//! Which snapshots one client has been sent, and which it has acknowledged.

use std::collections::VecDeque;

/// Of snapshots, and of their bytes, that are unacknowledged. A client that is further behind gets
/// no more until it catches up, and then one for all that it has missed.
const MOST_UNSEEN: u64 = 40;
const MOST_UNSEEN_BYTES: usize = 256 << 10;

#[derive(Default)]
pub struct Receipts {
    /// The newest that it has, of this world.
    pub base: Option<u64>,
    /// Each number with its size.
    unseen: VecDeque<(u64, usize)>,
}

impl Receipts {
    pub fn can_send(&self, number: u64) -> bool {
        let has_room = || self.unseen.iter().map(|it| it.1).sum::<usize>() < MOST_UNSEEN_BYTES;
        self.unseen.is_empty()
            || self.base.is_some_and(|base| number - base <= MOST_UNSEEN && has_room())
    }

    pub fn sent(&mut self, number: u64, bytes: usize) {
        self.unseen.push_back((number, bytes));
    }

    /// Any number but that of an unacknowledged snapshot is out of date, or made up.
    pub fn acknowledge(&mut self, number: u64) {
        if let Some(at) = self.unseen.iter().position(|it| it.0 == number) {
            self.unseen.drain(..=at);
            self.base = Some(number);
        }
    }

    /// The oldest that a later one may be a change from.
    pub fn oldest(&self) -> Option<u64> {
        self.base.or(self.unseen.front().map(|it| it.0))
    }
}
