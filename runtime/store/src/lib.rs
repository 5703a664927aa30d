//! Everything that touches SQLite: schemas, packs, patches, saves, queries, and the SQL and
//! databases of authors. Also the safe writing of files.
//!
//! This crate is internal to Rowcast and may change in any release. Use the `rowcast` crate.

mod atomic;
mod authored;
mod container;
mod database;
mod format;
mod mathematics;
mod pack;
mod patch;
mod proof;
mod save;
mod schema;
mod spelling;
mod sqlite;
mod tokens;

pub use atomic::{replace_file, scratch_folder, write_file};
pub use authored::{Effect, Scratch, Statement, statements, table_names_in};
pub use container::{FORMAT, FileKind};
pub use database::{Database, DatabaseTable, Declared};
pub use format::{FormatStep, Formats};
pub use pack::{Pack, PackWriter, is_game_id};
pub use patch::{CellChange, Change, Patch, PatchTable, Release, Verb};
pub use proof::{UNSEEN, prove};
pub use save::{
    Edition, Label, Layer, Restored, Save, Strictness, is_later_version, migrate, write_save,
};
pub use schema::{RowJudge, SchemaFile, read_catalogue};
pub use spelling::{sql_literal, sql_name};
