//! The one hash of rows, used for a pack's content and for INFORMATION.

use crate::Cell;
use std::fmt;

/// A BLAKE3 hash. It prints as 64 hexadecimal digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Hash([u8; 32]);

impl Hash {
    pub fn of_bytes(bytes: &[u8]) -> Hash {
        Hash(*blake3::hash(bytes).as_bytes())
    }

    pub fn bytes(self) -> [u8; 32] {
        self.0
    }

    /// Joins the digests of tables. Their order is of no account, and an empty table counts as
    /// absent.
    pub fn of_tables<'a>(tables: impl IntoIterator<Item = (&'a str, Digest)>) -> Hash {
        Hash::of_named(tables.into_iter().map(|(name, digest)| (name, digest.finish())))
    }

    /// The same from each table's finished digest.
    pub(crate) fn of_named<'a>(tables: impl Iterator<Item = (&'a str, Hash)>) -> Hash {
        let empty = Digest::default().finish();
        let mut tables: Vec<_> = tables.filter(|(_, hash)| *hash != empty).collect();
        tables.sort_by_key(|(name, _)| *name);
        let mut all = Digest::default();
        for (name, hash) in tables {
            all.push(Cell::Text(name));
            all.push(Cell::Blob(&hash.0));
        }
        all.finish()
    }
}

impl fmt::Display for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Cell::Blob(&self.0).fmt(f)
    }
}

impl fmt::Debug for Hash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Hashes one table's keyed cells, row by row in key order.
#[derive(Default)]
pub struct Digest {
    hasher: Box<blake3::Hasher>,
    /// BLAKE3 uses vector instructions only when it is given many kilobytes at once.
    pending: Vec<u8>,
}

const BATCH: usize = 32 * 1024;

impl Digest {
    #[inline]
    pub fn push(&mut self, cell: Cell<'_>) {
        match cell {
            Cell::Null => self.pending.push(0),
            Cell::Integer(integer) => self.tagged(1, integer as u64),
            Cell::Real(real) => self.tagged(2, real.to_bits()),
            Cell::Text(text) => self.bytes(3, text.as_bytes()),
            Cell::Blob(bytes) => self.bytes(4, bytes),
        }
        if self.pending.len() >= BATCH {
            self.flush();
        }
    }

    #[inline]
    fn tagged(&mut self, tag: u8, number: u64) {
        let mut bytes = [tag; 9];
        bytes[1..].copy_from_slice(&number.to_le_bytes());
        self.pending.extend_from_slice(&bytes);
    }

    #[inline]
    fn bytes(&mut self, tag: u8, bytes: &[u8]) {
        self.tagged(tag, bytes.len() as u64);
        if bytes.len() < BATCH {
            self.pending.extend_from_slice(bytes);
        } else {
            self.hasher.update(&self.pending).update(bytes);
            self.pending.clear();
        }
    }

    /// Hashes whole batches only, as BLAKE3 is fastest on aligned powers of two.
    fn flush(&mut self) {
        self.hasher.update(&self.pending[..BATCH]);
        self.pending.drain(..BATCH);
    }

    pub fn finish(mut self) -> Hash {
        Hash(*self.hasher.update(&self.pending).finalize().as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hash(cells: &[Cell<'_>]) -> Hash {
        let mut digest = Digest::default();
        cells.iter().for_each(|&cell| digest.push(cell));
        Hash::of_tables([("t", digest)])
    }

    #[test]
    fn the_boundary_between_cells_counts() {
        assert_ne!(
            hash(&[Cell::Text("ab"), Cell::Text("c")]),
            hash(&[Cell::Text("a"), Cell::Text("bc")])
        );
        assert_ne!(hash(&[Cell::Null]), hash(&[Cell::Text("")]));
    }

    #[test]
    fn an_empty_table_counts_as_absent() {
        assert_eq!(hash(&[]), Hash::of_tables([]));
    }
}
