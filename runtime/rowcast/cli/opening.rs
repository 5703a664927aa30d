//! Opens a command's `GAME`, with its mods and patches, and tells of its warnings.

use crate::arguments::Layers;
use crate::output::{note, tell};
use crate::progress::with_progress;
use rowcast::internal::{self, Opened};
use rowcast::{Problem, Problems};
use rowcast_author::{mods_beside, name_layers};
use std::path::{Path, PathBuf};

/// The game by itself.
pub fn open(path: &Path) -> Result<Opened, Problems> {
    open_under(path, &[])
}

fn open_under(path: &Path, layers: &[PathBuf]) -> Result<Opened, Problems> {
    let opened = with_progress(|progress| internal::open_layered(path, layers, progress))?;
    tell(opened.game.warnings());
    Ok(opened)
}

impl Layers {
    /// In their load order: the mods beside a pack, and then each `--patch`.
    pub fn over(&self, game: &Path) -> Result<Vec<PathBuf>, Problem> {
        if self.no_mods || internal::folder(game).is_some() {
            return Ok(self.patch.clone());
        }
        let (mods, warnings) = mods_beside(game)?;
        tell(&warnings);
        if !mods.is_empty() {
            let names: Vec<_> = name_layers(&mods).into_iter().map(|it| it.1).collect();
            note(format_args!("mods: {} (--no-mods leaves them out)", names.join(", ")));
        }
        Ok([mods, self.patch.clone()].concat())
    }

    pub fn open(&self, game: &Path) -> Result<Opened, Problems> {
        open_under(game, &self.over(game)?)
    }
}
