//! The second half of each build, on another thread, so that checks and bakes never hold up an edit.

use crate::finishing::{Finisher, Unfinished};
use crate::report::Report;
use crate::{Built, Engine, Folder};
use rowcast_tables::{Problem, Problems};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};

pub struct Job {
    pub game: Unfinished,
    pub report: Report,
}

pub struct Workshop {
    /// Each with its number, and whether it bakes light.
    jobs: Sender<(u64, bool, Job)>,
    results: Receiver<(u64, Result<Built, Problems>)>,
    /// The number of the newest job, and that of the newest whose result is of no more interest.
    added: u64,
    ended: u64,
    step: Arc<Mutex<String>>,
    /// In the next job.
    pub wants_light: bool,
}

impl Workshop {
    pub fn start(engine: Engine, path: &Path) -> Result<Workshop, Problem> {
        let ((jobs, waiting), (done, results)) =
            (mpsc::channel::<(u64, bool, Job)>(), mpsc::channel());
        let (step, folder) = (Arc::new(Mutex::new(String::new())), path.to_owned());
        let told = step.clone();
        let work = move || {
            let mut finisher = Finisher::default();
            let tell = |it: std::fmt::Arguments<'_>| {
                told.lock().into_iter().for_each(|mut step| *step = it.to_string())
            };
            while let Ok(first) = waiting.recv() {
                let (number, bakes, Job { game, report }) =
                    waiting.try_iter().fold(first, |old, new| (new.0, old.1 || new.1, new.2));
                finisher.skips_light = !bakes;
                let folder = Folder::open(&folder).map_err(Problems::from);
                let built =
                    folder.and_then(|it| finisher.finish(game, &it, &engine, &tell, report));
                tell(format_args!(""));
                done.send((number, built)).ok();
            }
        };
        std::thread::Builder::new()
            .name("build".into())
            .spawn(work)
            .map_err(|it| Problem::io("build", path, it))?;
        Ok(Workshop { jobs, results, added: 0, ended: 0, step, wants_light: false })
    }

    /// It takes the place of any that has not been started.
    pub fn add(&mut self, job: Job) {
        self.added += 1;
        self.jobs.send((self.added, std::mem::take(&mut self.wants_light), job)).ok();
    }

    /// Gives up on the jobs so far.
    pub fn forget(&mut self) {
        self.ended = self.added;
    }

    pub fn newest(&mut self) -> Option<Result<Built, Problems>> {
        let (number, built) = self.results.try_iter().last().filter(|it| it.0 > self.ended)?;
        self.ended = number;
        Some(built)
    }

    pub fn progress(&self) -> Option<String> {
        (self.ended < self.added).then(|| self.step.lock().map(|it| it.clone()).unwrap_or_default())
    }
}
