//! `run --watch`: a session that takes each new build of its folder between two ticks.

use crate::output::{counted, note, tell};
use crate::progress::with_progress;
use rowcast::internal::{self, Opened};
use rowcast::{Code, Problem, Problems};
use rowcast_author::{Builder, Watch};
use rowcast_host::{App, Clock, DeviceEvent, Screen, Session};
use std::path::Path;
use std::sync::Arc;

/// More than any screen has room for.
const MOST_SHOWN: usize = 30;

pub struct Watched {
    pub session: Session,
    /// None if nothing is watched.
    pub saves: Option<Saves>,
}

pub struct Saves {
    watch: Watch,
    /// Those of the content in play, which have been told.
    warnings: Problems,
    pub taken: u64,
    pub refused: u64,
}

impl Saves {
    /// Starts to watch a game's folder, and builds it.
    pub fn start(path: &Path) -> Result<(Saves, Opened), Problems> {
        let Some(folder) = internal::folder(path) else {
            std::fs::metadata(path).map_err(|error| Problem::io("open", path, error))?;
            let problem =
                Problem::new(Code::Io, "--watch needs a game's folder, and this is a file");
            return Err(problem
                .file(path.display())
                .help("name the folder that the pack was built from")
                .into());
        };
        let builder = Builder::new(internal::engine(), &folder);
        let (watch, built) =
            Watch::start(builder, |builder| with_progress(|progress| builder.build(progress)))?;
        tell(&built.warnings);
        Ok((Saves { watch, warnings: built.warnings.clone(), taken: 0, refused: 0 }, built.into()))
    }
}

impl Watched {
    /// Takes the newest build, if there is one.
    pub fn catch_up(&mut self) -> Result<(), Problem> {
        let Some((saves, (built, time))) =
            self.saves.as_mut().and_then(|it| it.watch.newest().map(|built| (it, built)))
        else {
            return Ok(());
        };
        let taken = built.and_then(|built| {
            self.session.reload(Arc::clone(&built.content), Arc::clone(&built.assets))?;
            Ok(built.warnings)
        });
        let tick = self.session.world.info.clock.tick;
        match taken {
            Ok(warnings) => {
                tell(
                    &warnings
                        .iter()
                        .filter(|it| !saves.warnings.contains(it))
                        .cloned()
                        .collect::<Vec<_>>(),
                );
                (saves.warnings, saves.taken) = (warnings, saves.taken + 1);
                note(format_args!(
                    "reloaded at tick {tick}, after a build of {} ms",
                    time.as_millis()
                ));
                self.session.set_notice("")
            }
            Err(problems) => {
                let errors: Vec<_> = problems.into_iter().filter(Problem::is_error).collect();
                let heading = format!(
                    "refused a save at tick {tick}, with {}; the old content plays on",
                    counted(errors.len(), "error")
                );
                saves.refused += 1;
                tell(&errors);
                note(&heading);
                let shown = errors
                    .iter()
                    .take(MOST_SHOWN)
                    .fold(heading, |all, it| format!("{all}\n\n{it}"));
                self.session.set_notice(&shown)
            }
        }
    }
}

impl App for Watched {
    fn frame(&mut self, clock: &mut dyn Clock, screen: &mut dyn Screen) -> Result<(), Problem> {
        self.catch_up()?;
        self.session.frame(clock, screen)
    }

    fn handle(&mut self, event: DeviceEvent) -> Result<(), Problem> {
        self.session.handle(event)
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
