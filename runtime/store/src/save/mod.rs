//! Saves: a world's INFORMATION tables in one plain SQLite file.

mod migrating;
mod read;
mod restore;
mod write;

pub use migrating::{Strictness, migrate};
pub use read::{Label, Save};
pub use restore::{Restored, is_later_version};
pub use write::write_save;

/// What some content was put together from. It is no part of the content, so that a patch gives the
/// same rows and hash whether it is applied or laid over.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edition {
    /// The hash of the game under the layers, as its pack's file has it.
    pub base: String,
    pub layers: Vec<Layer>,
    /// Those of the engine that built it.
    pub steps: Vec<crate::FormatStep>,
}

/// A patch or a mod that lies over a game.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub name: String,
    /// The version that it takes the game to, if it changes that.
    pub version: Option<String>,
    /// Of the pack that applying it gives. A folder has none.
    pub hash: Option<String>,
}
