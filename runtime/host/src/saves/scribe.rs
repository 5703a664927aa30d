//! Writes saves on a thread of its own, one at a time and in their order.

use rowcast_assets::Image;
use rowcast_store::{Edition, write_save};
use rowcast_tables::{Problem, Snapshot};
use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

pub struct Job {
    pub target: PathBuf,
    /// The key of its slot, and where that keeps its previous save.
    pub slot: Option<(Box<str>, PathBuf)>,
    pub snapshot: Snapshot,
    pub edition: Arc<Edition>,
    pub thumbnail: Option<Image>,
}

pub struct Written {
    pub slot: Option<Box<str>>,
    pub result: Result<(), Problem>,
}

#[derive(Default)]
pub struct Scribe {
    running: Option<JoinHandle<Written>>,
    waiting: VecDeque<Job>,
}

impl Job {
    fn run(self) -> Written {
        let png = self.thumbnail.and_then(|it| it.to_png().ok());
        let files = (&*self.target, self.slot.as_ref().map(|it| &*it.1));
        let result = write_save(files, &self.snapshot, &self.edition, png.as_deref());
        Written { slot: self.slot.map(|it| it.0), result }
    }
}

impl Scribe {
    /// A job that has not started gives way to a later one for its file, so a slow disk piles
    /// nothing up.
    pub fn add(&mut self, job: Job) {
        self.waiting.retain(|it| it.target != job.target);
        self.waiting.push_back(job);
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_none() && self.waiting.is_empty()
    }

    /// Starts the next job if none runs, and gives one that has ended.
    pub fn poll(&mut self, waits: bool) -> Option<Written> {
        if let Some(job) = self.waiting.pop_front_if(|_| self.running.is_none()) {
            let (target, slot) = (job.target.clone(), job.slot.clone().map(|it| it.0));
            match thread::Builder::new().name("saving".into()).spawn(|| job.run()) {
                Ok(thread) => self.running = Some(thread),
                Err(error) => {
                    return Some(Written {
                        slot,
                        result: Err(Problem::io("write", &target, error)),
                    });
                }
            }
        }
        let ended = self.running.take_if(|it| waits || it.is_finished())?;
        Some(ended.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    }
}

impl Drop for Scribe {
    fn drop(&mut self) {
        while !thread::panicking() && self.poll(true).is_some() {}
    }
}
