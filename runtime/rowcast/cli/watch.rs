//! A session that takes what comes from outside between two ticks: each new build of its folder
//! under `--watch`, a saved rig, an operator's orders, and word of its server.

use crate::cluster::Hosted;
use crate::online::Joined;
use crate::options::Options;
use crate::output::{counted, note, tell};
use crate::progress::with_progress;
use crate::rig::RigWatch;
use rowcast::internal::{self, Opened};
use rowcast::{Code, Problem, Problems};
use rowcast_assets::Assets;
use rowcast_author::Watch;
use rowcast_host::{App, Clock, DeviceEvent, Screen, Session, Windows};
use rowcast_tables::Content;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// More than any screen has room for.
const MOST_SHOWN: usize = 30;

const BLANK_PAUSE: Duration = Duration::from_millis(20);

type Replaced = (Arc<Content>, Arc<Assets>);

pub struct Watched {
    /// Its nodes end before the session's link does.
    pub hosted: Option<Hosted>,
    pub joined: Option<Joined>,
    pub rig_watch: Option<RigWatch>,
    pub session: Session,
    /// None if nothing is watched.
    pub reloads: Option<Reloads>,
    /// None with no window.
    pub options: Option<Options>,
}

pub struct Reloads {
    watch: Watch,
    /// Those of the content in play, which have been told.
    warnings: Problems,
    pub taken: u64,
    pub refused: u64,
}

impl Reloads {
    /// Starts to watch the folders of a game and its mods, and builds it.
    pub fn start(path: &Path, layers: &[PathBuf]) -> Result<(Reloads, Opened), Problems> {
        if internal::folder(path).is_none() && !layers.iter().any(|it| it.is_dir()) {
            std::fs::metadata(path).map_err(|error| Problem::io("open", path, error))?;
            let problem =
                Problem::new(Code::Io, "--watch needs a game's folder, and this is a file");
            return Err(problem
                .file(path.display())
                .help("name the folder that the pack was built from, or a mod's with --patch")
                .into());
        }
        let builder = internal::builder(path, layers);
        let (watch, built) =
            Watch::start(builder, |builder| with_progress(|progress| builder.build(progress)))?;
        tell(&built.warnings);
        Ok((
            Reloads { watch, warnings: built.warnings.clone(), taken: 0, refused: 0 },
            built.into(),
        ))
    }

    /// Gives the session the newest build, if there is one. Returns what that replaced.
    fn take_newest(&mut self, session: &mut Session) -> Result<Option<Replaced>, Problem> {
        let Some((built, time)) = self.watch.newest() else {
            return Ok(None);
        };
        let old = (session.world.content().clone(), session.world.assets().clone());
        let taken = built.and_then(|built| {
            session.reload(built.content, built.assets)?;
            session.saves.edition = Arc::new(built.edition);
            Ok(built.warnings)
        });
        let warnings = match taken {
            Ok(warnings) => warnings,
            Err(problems) => return self.refuse(problems, session).map(|()| None),
        };
        let new = warnings.iter().filter(|it| !self.warnings.contains(it));
        tell(&new.cloned().collect::<Vec<_>>());
        (self.warnings, self.taken) = (warnings, self.taken + 1);
        let tick = session.world.info.clock.tick;
        note(format_args!("reloaded at tick {tick}, after a build of {} ms", time.as_millis()));
        session.set_notice("").map(|()| Some(old))
    }

    fn refuse(&mut self, problems: Problems, session: &mut Session) -> Result<(), Problem> {
        let errors: Vec<_> = problems.into_iter().filter(Problem::is_error).collect();
        let (tick, count) = (session.world.info.clock.tick, counted(errors.len(), "error"));
        let heading =
            format!("refused an edit at tick {tick}, with {count}; the old content plays on");
        self.refused += 1;
        tell(&errors);
        note(&heading);
        session.set_notice(
            &errors.iter().take(MOST_SHOWN).fold(heading, |all, it| format!("{all}\n\n{it}")),
        )
    }
}

impl Watched {
    fn attend(&mut self) -> Result<(), Problem> {
        self.rig_watch.iter().for_each(|it| it.attend(&mut self.session));
        self.joined.iter_mut().try_for_each(|it| it.attend(&mut self.session))?;
        self.hosted.iter_mut().try_for_each(|it| it.attend(&mut self.session))
    }

    /// Runs one tick. To a cluster, a screen and the profiler, each is a frame.
    pub fn tick(
        &mut self,
        clock: &mut dyn Clock,
        screen: Option<&mut dyn Screen>,
    ) -> Result<(), Problem> {
        self.attend()?;
        if let Some(reloads) = &mut self.reloads {
            reloads.take_newest(&mut self.session)?;
        }
        if self.session.world.info.display.blank {
            clock.sleep(BLANK_PAUSE);
        } else {
            let ticked = self.session.tick();
            ticked.and(self.tell_faults())?;
        }
        match screen {
            None if self.hosted.is_none() => self.session.profiler.frames.end(),
            Some(screen) => self.session.show(1.0, screen)?,
            None => self.session.show(1.0, &mut ())?,
        }
        if self.hosted.is_some() {
            self.session.pace(clock);
        }
        let rate = self.session.world.content().setting.only().tick_rate;
        if self.session.is_over() { Ok(()) } else { self.session.mind_kiosk(1.0 / rate as f32) }
    }

    /// While the author watches, a script's error shows over the picture too.
    pub fn tell_faults(&mut self) -> Result<(), Problem> {
        let faults = &mut self.session.faults;
        faults.printed.drain(..).for_each(note);
        let new = std::mem::take(&mut faults.new);
        tell(&new);
        let errors = new.iter().filter(|it| it.is_error() && self.reloads.is_some());
        errors.take(MOST_SHOWN).try_for_each(|error| {
            let old = &self.session.world.info.notice.text;
            self.session.set_notice(format!("{old}\n\n{error}").trim_start())
        })
    }
}

impl App for Watched {
    fn windows(&self) -> Windows<'_> {
        self.session.windows()
    }

    fn warn(&mut self, warning: Problem) {
        self.session.warn(warning);
    }

    /// New content that builds may yet be more than this device can draw.
    fn frame(&mut self, clock: &mut dyn Clock, screen: &mut dyn Screen) -> Result<(), Problem> {
        self.attend()?;
        self.tell_faults()?;
        let Watched { session, reloads: Some(reloads), .. } = self else {
            return self.session.frame(clock, screen);
        };
        match (reloads.take_newest(session)?, session.frame(clock, screen)) {
            (Some((content, assets)), Err(problem)) => {
                session.reload(content, assets)?;
                reloads.refuse(problem.into(), session)
            }
            (_, result) => result,
        }
    }

    fn handle(&mut self, event: DeviceEvent) -> Result<(), Problem> {
        self.session.handle(event)?;
        let info = &self.session.world.info;
        if matches!(event, DeviceEvent::Level(..)) && !info.focus.pressed {
            self.options.iter_mut().for_each(|it| it.keep(info));
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        self.session.is_over()
    }

    fn wants_mouse(&self) -> bool {
        self.session.wants_mouse()
    }

    fn status(&self) -> &'static str {
        self.session.status()
    }
}
