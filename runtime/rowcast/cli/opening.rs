//! Opens a command's `GAME`, with its mods and patches, and tells of its warnings.

use crate::arguments::{Layers, Run};
use crate::output::{note, tell};
use crate::progress::with_progress;
use rowcast::internal::{self, Opened};
use rowcast::{Code, Game, Problem, Problems};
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

/// A bundle in a window plays without mods that do not fit, and says so in `notice`.
pub fn open_to_play(arguments: &Run, notice: &mut String) -> Result<Game, Problems> {
    let opened = arguments.layers.open(&arguments.game).or_else(|problems| {
        let may_do_without =
            arguments.is_bundled && !arguments.headless && arguments.layers.patch.is_empty();
        let Some(plain) = may_do_without.then(|| open(&arguments.game).ok()).flatten() else {
            return Err(problems);
        };
        tell(&problems);
        let first = problems.iter().find(|it| it.is_error()).map(Problem::to_string);
        *notice = format!(
            "The game plays without its patches and mods.\n\n{}",
            first.unwrap_or_default()
        );
        Ok(plain)
    });
    opened.map(|it| it.game)
}

pub fn needs_a_level(game: &Game, path: &Path) -> Result<(), Problem> {
    if internal::content(game).levels.iter().any(|(_, level)| !level.prefab) {
        return Ok(());
    }
    Err(Problem::new(Code::NoLevel, format!("{} has no level to play", game.title()))
        .file(path.display())
        .help("add a row to init_level; `rowcast query` reads the game's tables as they are"))
}

impl Layers {
    /// In their load order: the mods beside a pack, and then each `--patch`.
    pub fn over(&self, game: &Path) -> Result<Vec<PathBuf>, Problem> {
        if self.no_mods || internal::folder(game).is_some() {
            return Ok(self.patch.clone());
        }
        let (mods, warnings) = mods_beside(game)?;
        let mods = [crate::bundle::patches_beside(game), mods].concat();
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
