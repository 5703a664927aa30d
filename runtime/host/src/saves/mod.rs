//! Saving and loading worlds.

mod scribe;
mod slots;
mod verifier;

pub(crate) use scribe::{Job, Scribe, Written};
pub(crate) use slots::{QUICK, Shelf};
pub use verifier::{Verifier, agree};

use rowcast_assets::Assets;
use rowcast_sim::World;
use rowcast_store::{Edition, Restored, Save};
use rowcast_tables::{Content, Problem, Problems};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where one session's saves go, and those that are on their way.
#[derive(Default)]
pub struct Saves {
    /// Of the content in play.
    pub edition: Arc<Edition>,
    /// A save that is to be made when the clock reads this.
    pub planned: Option<(i64, PathBuf)>,
    /// What has failed, of saves to a path. The interface tells of those to a slot.
    pub failures: Vec<Problem>,
    /// None if the session has no slots.
    pub(crate) shelf: Option<Shelf>,
    /// Those that wait for a frame to draw their thumbnail.
    pub(crate) unsent: Vec<Job>,
    pub(crate) scribe: Scribe,
    /// The real seconds for which `info_saving.news` is still to show.
    pub(crate) news_left: f32,
    /// The tick of the last autosave, and whether another is called for.
    pub(crate) auto: (Option<i64>, bool),
}

pub struct Loaded {
    pub world: World,
    /// Warnings: that the save was edited, and what had to change.
    pub notes: Vec<Problem>,
    /// What going on with this world would lose. The player must agree to it.
    pub loss: Option<Problem>,
}

/// Never writes to the file.
pub fn load(
    path: &Path,
    (content, assets): (&Arc<Content>, &Arc<Assets>),
    edition: &Edition,
) -> Result<Loaded, Problems> {
    let Restored { info, is_exact, mut notes, loss } =
        Save::open(path)?.restore(content, edition)?;
    let named = |problem: Problem| problem.file(path.display());
    let (world, changes) = match is_exact {
        true => (World::from_rows(info, assets.clone()).map_err(named)?, Vec::new()),
        false => World::from_old_rows(info, assets.clone()).map_err(named)?,
    };
    notes.extend(changes.into_iter().map(named));
    Ok(Loaded { world, notes, loss })
}

impl Loaded {
    /// The world and its warnings, unless it loses something and the player has not agreed to that.
    pub fn accept(mut self, agrees_to_loss: bool) -> Result<(World, Vec<Problem>), Problem> {
        match self.loss {
            Some(loss) if !agrees_to_loss => return Err(loss),
            loss => self.notes.extend(loss.map(Problem::warning)),
        }
        Ok((self.world, self.notes))
    }
}
