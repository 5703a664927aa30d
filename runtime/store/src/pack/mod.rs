//! Packs: a game's fixed tables in one plain SQLite file.

pub(crate) mod ddl;
mod header;
mod query;
mod read;
mod scan;
mod write;

pub use write::PackWriter;

use rusqlite::Connection;

/// The format of packs and game folders that this build writes, and the newest that it reads.
pub const FORMAT: u32 = 1;

/// "RCPK", at offset 68 of the file.
const APPLICATION_ID: u32 = 0x5243_504b;

/// An open pack, on disk or fresh from a build. Dropping it closes the file.
pub struct Pack {
    db: Connection,
    /// What messages call it.
    name: String,
    bytes: u64,
}
