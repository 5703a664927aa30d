//! What generic code needs from a row, and the macros by which generated rows provide it.

use crate::{Cell, TableSchema};

/// A row whose stored cells can be reached by their column's number in the catalogue.
pub trait Row: Clone + PartialEq + Send + Sync + 'static {
    /// A row that is about to be filled, cell by cell.
    fn blank(schema: &TableSchema) -> Self;
    fn get(&self, column: usize) -> Cell<'_>;
    /// Takes a cell that its column has admitted.
    fn set(&mut self, column: usize, cell: Cell<'_>);
    /// Turns each -0 into 0, and gives the first column that holds NaN or infinity.
    fn tidy(&mut self) -> Option<usize>;
    fn heap_bytes(&self) -> usize;
    /// The [`column_bit`] of each column in which it is not as `other` is.
    fn differences(&self, other: &Self) -> u64;
}

/// The last bit stands for all further columns too.
pub(crate) const fn column_bit(column: usize) -> u64 {
    1 << if column < 63 { column } else { 63 }
}

/// A row of an INFORMATION table, which carries its own key.
pub trait KeyedRow: Row {
    type Key: Ord + Clone + Send + Sync;
    fn key(&self) -> Self::Key;
}

/// Implements [`Row`] from a list of fields, then a list of `column => place` pairs.
macro_rules! row {
    (
        $name:ident { $($field:ident),* } { $($vector:ident),* }
        { $($column:literal => $($place:ident).+),* }
    ) => {
        impl $crate::row::Row for $name {
            #[inline]
            fn blank(_: &$crate::TableSchema) -> Self {
                Self { $($field: $crate::field::Field::blank(),)* $($vector: Default::default(),)* }
            }

            #[inline]
            fn get(&self, column: usize) -> $crate::Cell<'_> {
                match column {
                    $($column => $crate::field::Field::cell(&self.$($place).+),)*
                    _ => $crate::Cell::Null,
                }
            }

            #[inline]
            #[allow(unused_variables, reason = "a table may have no column but its key")]
            fn set(&mut self, column: usize, cell: $crate::Cell<'_>) {
                match column {
                    $($column => if let Some(value) = $crate::field::Field::from_cell(cell) {
                        self.$($place).+ = value;
                    },)*
                    _ => {}
                }
            }

            #[inline]
            fn tidy(&mut self) -> Option<usize> {
                // With no branch for each cell, the usual case is done several cells at a time.
                if true $(& $crate::field::Field::tidy(&mut self.$($place).+))* {
                    return None;
                }
                $(if !$crate::field::Field::tidy(&mut self.$($place).+) {
                    return Some($column);
                })*
                None
            }

            fn heap_bytes(&self) -> usize {
                [$($crate::field::Field::heap_bytes(&self.$field)),*].iter().sum()
            }

            #[inline]
            #[allow(unused_variables, reason = "a table may have no column but its key")]
            fn differences(&self, other: &Self) -> u64 {
                0 $(| u64::from(self.$($place).+ != other.$($place).+)
                    * const { $crate::row::column_bit($column) })*
            }
        }
    };
}

/// Declares the enum of a choice column. Variants come in the order of their words, so they sort as
/// keys do.
macro_rules! choice {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $word:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $($variant,)*
        }

        impl $name {
            pub const ALL: &[$name] = &[$($name::$variant,)*];

            /// The word that a cell holds.
            pub fn word(self) -> &'static str {
                match self {
                    $($name::$variant => $word,)*
                }
            }
        }

        impl $crate::field::Field for $name {
            fn blank() -> Self {
                Self::ALL[0]
            }

            fn cell(&self) -> $crate::Cell<'_> {
                $crate::Cell::Text(self.word())
            }

            fn from_cell(cell: $crate::Cell<'_>) -> Option<Self> {
                match cell.as_text()? {
                    $($word => Some($name::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

/// Declares a struct with a field for each of the engine's tables in some groups, reachable by name
/// too.
macro_rules! tables {
    (
        $(#[$doc:meta])*
        $name:ident as $face:path { $($field:ident: $table:ty = $position:literal,)* }
    ) => {
        $(#[$doc])*
        #[derive(Clone)]
        #[non_exhaustive]
        pub struct $name {
            $(pub $field: $table,)*
        }

        impl $name {
            pub(crate) fn new(catalogue: &$crate::Catalogue) -> Self {
                Self { $($field: <$table>::new(&catalogue[$crate::TableId($position)]),)* }
            }

            #[inline]
            pub(crate) fn get(&self, table: $crate::TableId) -> Option<&dyn $face> {
                match table.0 {
                    $($position => Some(self.$field.erased()),)*
                    _ => None,
                }
            }

            #[inline]
            pub(crate) fn get_mut(&mut self, table: $crate::TableId) -> Option<&mut dyn $face> {
                match table.0 {
                    $($position => Some(self.$field.erased_mut()),)*
                    _ => None,
                }
            }
        }
    };
}

pub(crate) use {choice, row, tables};
