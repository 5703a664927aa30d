//! The table layer: the catalogue, fixed tables as arrays, and INFORMATION as change-tracked rows.
//!
//! This crate is internal to Rowcast and may change in any release. Use the `rowcast` crate.
//!
//! A cell has two forms. In its *keyed* form, which files and hashes hold, a reference is the key
//! of the row that it names. In its *stored* form, which arrays and rows hold, a reference to a
//! fixed table is that row's index.

mod catalogue;
mod code;
mod date;
mod digest;
mod field;
mod fixed;
pub mod formula;
#[rustfmt::skip]
mod generated;
mod id;
mod info;
mod likeness;
mod migrations;
mod phrase;
mod problem;
mod row;
mod transit;
pub mod usage;
mod value;
mod widgets;

pub use catalogue::{
    Bounds, Catalogue, Check, Column, Group, Kind, OnDelete, Reference, Scope, TableId,
    TableSchema, Type, Writing,
};
pub use code::Code;
pub use date::is_date;
pub use digest::{Digest, Hash};
pub use field::{Colour, List};
pub use fixed::{Array, ColumnView, Content, Index, Link, Loader, ReferenceView, Sink, Table};
pub use generated::{FixedTables, InfoTables, rows};
pub use id::{Id, RowId};
pub use info::{
    Audience, Change, Cursor, Diff, Dump, EventCursor, Feed, Follower, Information, Ledger,
    NotFinite, Projection, Rows, Sheet, Single, Snapshot, Sweeper,
};
pub use likeness::nearest;
pub use migrations::{Fate, Migration, Renames, spell_key, split_key};
pub use phrase::{Phrase, Scrap};
pub use problem::{Place, Problem, Problems, Severity, column_letters};
pub use row::{KeyedRow, Row};
pub use transit::{Tie, Transit, Upshot};
pub use value::{Cell, Value, counted, key_text, widened};
