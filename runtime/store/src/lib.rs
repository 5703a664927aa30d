//! Everything that touches SQLite: schemas, packs, queries, and the SQL and databases of authors.
//! Also the safe writing of files.
//!
//! This crate is internal to Rowcast and may change in any release. Use the `rowcast` crate.

mod atomic;
mod authored;
mod database;
mod mathematics;
mod pack;
mod schema;
mod spelling;
mod sqlite;
mod tokens;

pub use atomic::{replace_file, write_file};
pub use authored::{Effect, Scratch, Statement, statements, table_names_in};
pub use database::{Database, DatabaseTable, Declared};
pub use pack::{FORMAT, Pack, PackWriter, is_game_id};
pub use schema::{RowJudge, SchemaFile, read_catalogue};
pub use spelling::{sql_literal, sql_name};
