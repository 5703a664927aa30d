//! Builds a game's folder again, off the loop, whenever its files are saved.

use crate::folder::is_skipped;
use crate::{Builder, Built};
use notify::event::{AccessKind, AccessMode};
use notify::{Config, Event, EventKind, PollWatcher, RecursiveMode, Watcher};
use rowcast_tables::{Problem, Problems};
use std::path::Path;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// A save is several writes and renames. It is taken to be over after this long without one.
const QUIET: Duration = Duration::from_millis(80);
/// A failure is believed only if nothing more is written for this long, and a second try agrees.
const PATIENCE: Duration = Duration::from_millis(400);
/// A file that never stops changing must not hold up the others for ever.
const LONGEST_WAIT: Duration = Duration::from_secs(3);
const POLL: Duration = Duration::from_millis(300);

const WATCHED: [&str; 6] = ["game.toml", "tables", "schema", "media", "scripts", "migrations"];

/// Dropping it ends the watch, once any build under way has ended.
pub struct Watch {
    _watcher: Box<dyn Watcher>,
    builds: Receiver<(Result<Built, Problems>, Duration)>,
}

impl Watch {
    /// Starts to watch, and only then calls `first`, so that no save falls between the two.
    pub fn start<T>(
        mut builder: Builder,
        first: impl FnOnce(&mut Builder) -> Result<T, Problems>,
    ) -> Result<(Watch, T), Problems> {
        let failed = |error: &dyn std::fmt::Display| Problem::io("watch", &builder.path, error);
        let root = builder.path.canonicalize().map_err(|it| failed(&it))?;
        let ((saved, saves), (built, builds)) = (mpsc::channel(), mpsc::channel());
        // The system may have run out of watches, or have none for this disk.
        let watcher = watcher::<notify::RecommendedWatcher>(&root, &saved)
            .or_else(|_| watcher::<PollWatcher>(&root, &saved))
            .map_err(|it| failed(&it))?;
        let made = first(&mut builder)?;
        let work = move || {
            while next_build(&mut builder, &saves).is_some_and(|it| built.send(it).is_ok()) {}
        };
        std::thread::Builder::new().spawn(work).map_err(|it| Problem::io("watch", &root, it))?;
        Ok((Watch { _watcher: watcher, builds }, made))
    }

    /// The newest build since the last look, with the time that it took.
    pub fn newest(&self) -> Option<(Result<Built, Problems>, Duration)> {
        self.builds.try_iter().last()
    }
}

fn watcher<W: Watcher + 'static>(
    root: &Path,
    saved: &Sender<()>,
) -> notify::Result<Box<dyn Watcher>> {
    let (saved, inside) = (saved.clone(), root.to_path_buf());
    // After an error, events may have been lost.
    let handle = move |event: notify::Result<Event>| {
        if event.is_err() || event.is_ok_and(|event| is_save(&event, &inside)) {
            saved.send(()).ok();
        }
    };
    let mut watcher = W::new(handle, Config::default().with_poll_interval(POLL))?;
    watcher.watch(root, RecursiveMode::Recursive)?;
    Ok(Box::new(watcher))
}

fn is_save(event: &Event, root: &Path) -> bool {
    let is_source = |path: &Path| {
        let mut parts =
            path.strip_prefix(root).unwrap_or(path).iter().map(|it| it.to_string_lossy());
        parts.next().is_some_and(|top| WATCHED.contains(&&*top)) && !parts.any(|it| is_skipped(&it))
    };
    let is_read =
        matches!(event.kind, EventKind::Access(how) if how != AccessKind::Close(AccessMode::Write));
    event.need_rescan() || (!is_read && event.paths.iter().any(|path| is_source(path)))
}

/// Waits for a save, and builds it. None once the watch has ended.
fn next_build(
    builder: &mut Builder,
    saves: &Receiver<()>,
) -> Option<(Result<Built, Problems>, Duration)> {
    let is_saved_within = |time| match saves.recv_timeout(time) {
        Err(RecvTimeoutError::Disconnected) => None,
        heard => Some(heard.is_ok()),
    };
    saves.recv().ok()?;
    let (since, mut has_failed) = (Instant::now(), false);
    loop {
        while since.elapsed() < LONGEST_WAIT && is_saved_within(QUIET)? {}
        let start = Instant::now();
        let built = builder.build(&|_| {});
        if built.is_ok() || has_failed || since.elapsed() > LONGEST_WAIT {
            return Some((built, start.elapsed()));
        }
        has_failed = !is_saved_within(PATIENCE)?;
    }
}
