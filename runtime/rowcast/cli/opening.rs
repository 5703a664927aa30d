//! Opens a command's `GAME`, with its mods and patches, and tells of its warnings.

use crate::arguments::{Layers, Run};
use crate::bundle::patches_beside;
use crate::output::{note, tell};
use crate::progress::with_progress;
use rowcast::internal::{self, Opened};
use rowcast::{Code, Game, Problem, Problems};
use rowcast_author::{mods_beside, name_layers};
use rowcast_tables::rows::Quality;
use rowcast_tables::{Content, Id};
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

/// With only the patches of its bundle, if it is in one.
pub fn open_updated(path: &Path) -> Result<Opened, Problems> {
    open_under(path, &patches_beside(path))
}

/// A bundle in a window plays without what does not fit, and says so in `notice`.
pub fn open_to_play(
    Run { game, layers, is_bundled, headless, .. }: &Run,
    notice: &mut String,
) -> Result<Game, Problems> {
    let problems = match layers.open(game) {
        Err(problems) if *is_bundled && !headless && layers.patch.is_empty() => problems,
        opened => return opened.map(|it| it.game),
    };
    let lesser = open_updated(game)
        .map(|it| (it, "mods"))
        .or_else(|_| open(game).map(|it| (it, "patches and mods")));
    let (opened, lacking) = lesser?;
    tell(&problems);
    let first = problems.iter().find(|it| it.is_error()).map(Problem::to_string);
    *notice = format!("The game plays without its {lacking}.\n\n{}", first.unwrap_or_default());
    Ok(opened.game)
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
            return Ok([patches_beside(game), self.patch.clone()].concat());
        }
        let (mods, warnings) = mods_beside(game)?;
        let updates = patches_beside(game);
        tell(&warnings);
        for (layers, kind, hint) in
            [(&updates, "updates", ""), (&mods, "mods", " (--no-mods leaves them out)")]
        {
            if !layers.is_empty() {
                let names: Vec<_> = name_layers(layers).into_iter().map(|it| it.1).collect();
                note(format_args!("{kind}: {}{hint}", names.join(", ")));
            }
        }
        Ok([updates, mods, self.patch.clone()].concat())
    }

    pub fn open(&self, game: &Path) -> Result<Opened, Problems> {
        open_under(game, &self.over(game)?)
    }
}

pub fn quality(content: &Content, key: &str) -> Result<Id<Quality>, Problem> {
    content.qualities.find(key).ok_or_else(|| {
        let known = Vec::from_iter(content.qualities.keys());
        Problem::new(Code::UnknownKey, format!("the game has no quality {key:?}"))
            .table("db_quality")
            .help(format!("its qualities are {}", known.join(", ")))
    })
}
