//! A game's content, opened from a folder or a pack.

use crate::{Problem, Problems, Table, internal};
use rowcast_assets::Assets;
use rowcast_store::Edition;
use rowcast_tables::Content;
use std::path::Path;
use std::sync::Arc;

/// The fixed tables and media of one game. They never change, and every [`World`](crate::World) of
/// the game shares them.
#[derive(Clone)]
pub struct Game {
    pub(crate) content: Arc<Content>,
    pub(crate) assets: Arc<Assets>,
    pub(crate) warnings: Problems,
    pub(crate) edition: Arc<Edition>,
}

impl Game {
    /// Opens a game folder or a pack. No file stays open. The error holds every problem that was
    /// found.
    pub fn open(path: impl AsRef<Path>) -> Result<Game, Problems> {
        internal::open(path.as_ref(), &|_| {}).map(|opened| opened.game)
    }

    /// The same, with these patches and mods' folders laid over it. The later wins, and each clash
    /// is among the [warnings](Game::warnings).
    pub fn open_patched(
        path: impl AsRef<Path>,
        patches: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Game, Problems> {
        let patches: Vec<_> = patches.into_iter().map(|it| it.as_ref().into()).collect();
        internal::open_layered(path.as_ref(), &patches, &|_| {}).map(|opened| opened.game)
    }

    /// The `id` of its `game.toml`.
    pub fn id(&self) -> &str {
        self.content.game.keys().next().unwrap_or_default()
    }

    /// The `title` of its `game.toml`.
    pub fn title(&self) -> &str {
        &self.content.game.only().title
    }

    /// The `version` of its `game.toml`.
    pub fn version(&self) -> &str {
        &self.content.game.only().version
    }

    /// The hash of all its fixed rows and media, in hexadecimal. A folder and its pack have the
    /// same one.
    pub fn hash(&self) -> String {
        self.content.hash().to_string()
    }

    /// What `rowcast check` would warn of.
    pub fn warnings(&self) -> &[Problem] {
        &self.warnings
    }

    /// A fixed table, the engine's or the game's own. Outside a world, an INFORMATION table has no
    /// rows.
    pub fn table(&self, name: &str) -> Result<Table<'_>, Problem> {
        Table::named(&self.content, None, name)
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Game")
            .field("id", &self.id())
            .field("version", &self.version())
            .finish_non_exhaustive()
    }
}
