//! Packs: a game's fixed tables in one plain SQLite file.

pub(crate) mod ddl;
mod query;
mod read;
mod scan;
mod upgrade;
mod write;

pub use write::PackWriter;

use crate::container::Container;

/// An open pack, on disk or fresh from a build. Dropping it closes the file.
pub struct Pack {
    pub(crate) file: Container,
    /// The file itself, if loading has brought a copy of it to a later format.
    pub(crate) stored: Option<Container>,
}

impl Pack {
    pub(crate) fn of(file: Container) -> Pack {
        Pack { file, stored: None }
    }
}

/// An id names a folder of the user's, so it must be able to name no other.
pub fn is_game_id(id: &str) -> bool {
    let is_plain = |it: char| it.is_alphanumeric() || "_-.".contains(it);
    !id.is_empty() && !id.starts_with('.') && id.chars().all(is_plain)
}

fn unreadable(error: rusqlite::Error) -> rowcast_tables::Problem {
    crate::FileKind::Pack.unreadable(error)
}
