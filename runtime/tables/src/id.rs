//! Typed handles to rows.

use std::fmt;
use std::marker::PhantomData;
use std::num::NonZeroU32;

/// The index of a row in a fixed table. It means something only with the `Content` that gave it.
/// Ids order as keys do.
pub struct Id<T> {
    /// The index plus one, which keeps an `Option<Id>` at four bytes.
    ordinal: NonZeroU32,
    table: PhantomData<fn() -> T>,
}

impl<T> Id<T> {
    #[inline]
    pub(crate) fn new(index: usize) -> Self {
        Id { ordinal: NonZeroU32::MIN.saturating_add(index as u32), table: PhantomData }
    }

    #[inline]
    pub fn index(self) -> usize {
        self.ordinal.get() as usize - 1
    }
}

/// The id of an INFORMATION row, from the world's counter. It is never used for another row.
pub struct RowId<T> {
    ordinal: i64,
    table: PhantomData<fn() -> T>,
}

impl<T> RowId<T> {
    pub fn new(id: i64) -> Self {
        RowId { ordinal: id, table: PhantomData }
    }

    pub fn get(self) -> i64 {
        self.ordinal
    }
}

/// Deriving these would demand them of `T` too.
macro_rules! handle {
    ($name:ident, $number:ident) => {
        impl<T> Clone for $name<T> {
            fn clone(&self) -> Self {
                *self
            }
        }
        impl<T> Copy for $name<T> {}
        impl<T> PartialEq for $name<T> {
            fn eq(&self, other: &Self) -> bool {
                self.ordinal == other.ordinal
            }
        }
        impl<T> Eq for $name<T> {}
        impl<T> PartialOrd for $name<T> {
            fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
                Some(self.cmp(other))
            }
        }
        impl<T> Ord for $name<T> {
            fn cmp(&self, other: &Self) -> std::cmp::Ordering {
                self.ordinal.cmp(&other.ordinal)
            }
        }
        impl<T> std::hash::Hash for $name<T> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.ordinal.hash(state);
            }
        }
        impl<T> fmt::Debug for $name<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, "{}({})", stringify!($name), self.$number())
            }
        }
    };
}

handle!(Id, index);
handle!(RowId, get);
