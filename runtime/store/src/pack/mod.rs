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

/// An id names a folder of the user's, so it must be able to name no other.
pub fn is_game_id(id: &str) -> bool {
    let is_plain = |it: char| it.is_alphanumeric() || "_-.".contains(it);
    !id.is_empty() && !id.starts_with('.') && id.chars().all(is_plain)
}
