//! Everything that touches SQLite: schemas, packs and queries. Also the safe writing of files.
//!
//! This crate is internal to Rowcast and may change in any release. Use the `rowcast` crate.

mod atomic;
mod pack;
mod schema;
mod sqlite;

pub use atomic::{replace_file, write_file};
pub use pack::{FORMAT, Pack, PackWriter};
pub use schema::{RowJudge, SchemaFile, read_catalogue};
