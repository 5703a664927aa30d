//! Keeps the result of each step of a build under a print of all that went into it, so that the
//! next build repeats only the steps whose inputs have changed.

use std::collections::HashMap;
use std::hash::{Hash, Hasher};

/// A hash that is long enough to stand for its value. It never leaves the process.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Print([u8; 32]);

impl Print {
    pub fn of(value: impl Hash) -> Print {
        let mut printer = Printer::default();
        value.hash(&mut printer);
        Print(printer.hasher.update(&printer.pending).finalize().into())
    }
}

/// Gathers small writes, as BLAKE3 is fast only on long ones.
#[derive(Default)]
struct Printer {
    hasher: blake3::Hasher,
    pending: Vec<u8>,
}

impl Hasher for Printer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        const BATCH: usize = 64 << 10;
        if self.pending.len() + bytes.len() < BATCH {
            self.pending.extend_from_slice(bytes);
        } else {
            self.hasher.update(&self.pending).update(bytes);
            self.pending.clear();
        }
    }

    fn finish(&self) -> u64 {
        let hash = self.hasher.clone().update(&self.pending).finalize();
        u64::from_le_bytes(std::array::from_fn(|at| hash.as_bytes()[at]))
    }
}

pub struct Memo<T> {
    /// What this build has used, and what the one before it did.
    used: HashMap<Print, T>,
    earlier: HashMap<Print, T>,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Memo { used: HashMap::new(), earlier: HashMap::new() }
    }
}

impl<T> Memo<T> {
    pub fn get(&mut self, inputs: Print, work: impl FnOnce() -> T) -> &T {
        self.used.entry(inputs).or_insert_with(|| self.earlier.remove(&inputs).unwrap_or_else(work))
    }

    pub fn has(&self, inputs: Print) -> bool {
        self.used.contains_key(&inputs) || self.earlier.contains_key(&inputs)
    }

    /// Ends a build, and forgets what it did not use.
    pub fn sweep(&mut self) {
        self.earlier = std::mem::take(&mut self.used);
    }
}
