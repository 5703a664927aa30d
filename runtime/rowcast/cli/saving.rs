//! What `run` and `query` do about saves.

use crate::arguments::Run;
use crate::destination::spare_sources;
use crate::options::user_folder;
use crate::output::tell;
use rowcast::{Code, Game, Problem, Problems, internal};
use rowcast_host::{Canvas, Screen, Session, Verifier};
use rowcast_render::Gpu;
use rowcast_sim::World;
use std::path::Path;
use tempfile::TempDir;

/// What to do with a save that can be loaded only in part.
#[derive(Clone, Copy, PartialEq)]
pub enum Loss {
    Refused,
    Shown,
}

/// Gives the warnings too, which have been told.
pub fn load(game: &Game, path: &Path, loss: Loss) -> Result<(World, Vec<Problem>), Problems> {
    let loaded = internal::load(game, path)?.accept(loss == Loss::Shown).map_err(|problem| {
        problem.help("bring back what is missing, or go on without it with --accept-loss")
    })?;
    tell(&loaded.1);
    Ok(loaded)
}

/// The saves that a run's options ask for.
pub struct Saving<'a> {
    arguments: &'a Run,
    /// What a headless run draws its thumbnails on, if it draws at all.
    canvas: Option<Canvas>,
    /// Holds the file of `--verify`.
    _scratch: Option<TempDir>,
}

impl<'a> Saving<'a> {
    pub fn start(arguments: &'a Run, session: &mut Session) -> Result<Saving<'a>, Problem> {
        arguments.save.iter().try_for_each(|it| spare_sources("save", it))?;
        let own = || Some(user_folder(dirs::data_dir(), session.world.content())?.join("saves"));
        if let Some(folder) = arguments.saves.clone().or_else(|| {
            own().filter(|_| !arguments.headless && !arguments.kiosk && session.guest.is_none())
        }) {
            session.keep_saves_in(folder)?;
        }
        let (now, last) = (session.now(), session.last_tick);
        if let Some(tick) = arguments.save_at.filter(|it| !(now..=last).contains(it)) {
            let (verb, end) = if tick < now { ("starts", now) } else { ("ends", last) };
            return Err(never_saved(tick, &format!("{verb} at tick {end}")));
        }
        session.saves.planned = arguments.save_at.zip(arguments.save.clone());
        session.save_if_due()?;

        let scratch = arguments.verify.then(rowcast_store::scratch_folder).transpose()?;
        session.verifier = scratch.as_ref().map(|it| Verifier::new(it.path().join("verify.save")));
        let is_saving = arguments.save.is_some() || arguments.saves.is_some();
        let is_drawn = !arguments.headless || arguments.screenshot.is_some();
        let canvas = || Canvas::new(&Gpu::offscreen().ok()?, [16, 9]).ok();
        let canvas = (is_saving && is_drawn && arguments.headless).then(canvas).flatten();
        Ok(Saving { arguments, canvas, _scratch: scratch })
    }

    fn with_screen<T>(&mut self, work: impl FnOnce(&mut dyn Screen) -> T) -> T {
        match &mut self.canvas {
            Some(canvas) => work(canvas),
            None => work(&mut ()),
        }
    }

    /// For a run that draws no frames: sets the writing of any new save going.
    pub fn attend(&mut self, session: &mut Session) -> Result<(), Problem> {
        self.with_screen(|screen| session.start_saves(screen))
    }

    /// Makes the save on exit, if the run `has_gone_well`, and waits for them all.
    pub fn finish(mut self, session: &mut Session, has_gone_well: bool) -> Problems {
        let Run { save, save_at, headless, .. } = self.arguments;
        if let Some(path) = save.as_ref().filter(|_| save_at.is_none() && has_gone_well) {
            session.save(path);
            // The window has closed.
            if !headless {
                self.canvas = Gpu::offscreen().and_then(|gpu| Canvas::new(&gpu, [16, 9])).ok();
            }
        }
        let mut problems = Problems::default();
        problems.keep(self.with_screen(|screen| session.finish_saves(screen)));
        problems.extend(session.saves.failures.drain(..));
        let ended = format!("ended at tick {}", session.now());
        problems.extend(session.saves.planned.take().map(|it| never_saved(it.0, &ended)));
        problems
    }
}

fn never_saved(tick: i64, how: &str) -> Problem {
    Problem::new(Code::Io, format!("there is no save at tick {tick}, as the run {how}"))
        .help("--save-at goes by the world's own clock, which goes on after --load")
}
