//! Builds a game again, off the loop, whenever a file of its folder or of a mod's is saved.

use crate::folder::{SOURCES, extension, is_skipped};
use crate::source::Form;
use crate::{Builder, Built};
use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{Config, Event, EventKind, PollWatcher, RecursiveMode, Watcher, WatcherKind};
use rowcast_tables::{Code, Problem, Problems, Severity};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// A save is several writes and renames. It is taken to be over after this long without one.
const QUIET: Duration = Duration::from_millis(80);
/// A failure, or a file that is gone, is believed only if nothing more is written for this long.
const PATIENCE: Duration = Duration::from_millis(400);
/// A file that never stops changing, or is never closed, must not hold up the others for ever.
const LONGEST_WAIT: Duration = Duration::from_secs(5);
const POLL: Duration = Duration::from_millis(300);

/// A build, with the time that it took.
type Timed = (Result<Built, Problems>, Duration);

/// Dropping it ends the watch, once any build under way has ended.
pub struct Watch<T = Timed> {
    _watcher: Box<dyn Watcher>,
    builds: Receiver<T>,
}

impl Watch {
    /// Starts to watch, and only then calls `first`, so that no save falls between the two.
    pub fn start<T>(
        mut builder: Builder,
        first: impl FnOnce(&mut Builder) -> Result<T, Problems>,
    ) -> Result<(Watch, T), Problems> {
        let paths = builder.layers.all.iter().map(|it| &*it.0).chain([&*builder.path]);
        let (path, hearing) = (builder.path.clone(), Saves::of(paths, &builder.path)?);
        let made = first(&mut builder)?;
        Ok((Watch::spawn(hearing, &path, move |it| it.next_build(&mut builder))?, made))
    }
}

impl Watch<()> {
    /// One that builds nothing, and only tells that a save is over.
    pub(crate) fn saves(path: &Path) -> Result<Watch<()>, Problem> {
        Watch::spawn(Saves::of([path], path)?, path, |it| {
            while !it.hear(Duration::MAX)? {}
            it.await_quiet()
        })
    }
}

impl<T: Send + 'static> Watch<T> {
    fn spawn(
        (watcher, mut saves): (Box<dyn Watcher>, Saves),
        path: &Path,
        mut next: impl FnMut(&mut Saves) -> Option<T> + Send + 'static,
    ) -> Result<Watch<T>, Problem> {
        let (built, builds) = mpsc::channel();
        let work = move || while next(&mut saves).is_some_and(|it| built.send(it).is_ok()) {};
        std::thread::Builder::new().spawn(work).map_err(|it| Problem::io("watch", path, it))?;
        Ok(Watch { _watcher: watcher, builds })
    }

    /// The newest since the last look.
    pub fn newest(&self) -> Option<T> {
        self.builds.try_iter().last()
    }
}

fn watcher<W: Watcher + 'static>(
    roots: &[PathBuf],
    saved: &Sender<Event>,
) -> notify::Result<(Box<dyn Watcher>, WatcherKind)> {
    let (saved, inside) = (saved.clone(), roots.to_vec());
    // After an error, events may have been lost.
    let handle = move |event: notify::Result<Event>| {
        if event.as_ref().map_or(true, |event| inside.iter().any(|it| is_save(event, it))) {
            saved.send(event.unwrap_or_default()).ok();
        }
    };
    let mut watcher = W::new(handle, Config::default().with_poll_interval(POLL))?;
    roots.iter().try_for_each(|it| watcher.watch(it, RecursiveMode::Recursive))?;
    Ok((Box::new(watcher), W::kind()))
}

fn is_save(event: &Event, root: &Path) -> bool {
    let is_source = |path: &Path| {
        let mut parts =
            path.strip_prefix(root).unwrap_or(path).iter().map(|it| it.to_string_lossy());
        parts.next().is_some_and(|top| SOURCES.contains(&&*top)) && !parts.any(|it| is_skipped(&it))
    };
    let is_read =
        matches!(event.kind, EventKind::Access(how) if how != AccessKind::Close(AccessMode::Write));
    event.need_rescan() || (!is_read && event.paths.iter().any(|path| is_source(path)))
}

/// Tells when a save is over.
struct Saves {
    events: Receiver<Event>,
    hears_closing: bool,
    /// The files that are being written, and those that have been removed and may yet come back.
    open: HashSet<PathBuf>,
    gone: HashSet<PathBuf>,
}

impl Saves {
    /// In those of these that are folders. They are heard for as long as the watcher lives.
    fn of<'a>(
        paths: impl IntoIterator<Item = &'a Path>,
        game: &Path,
    ) -> Result<(Box<dyn Watcher>, Saves), Problem> {
        let failed = |error: &dyn std::fmt::Display| Problem::io("watch", game, error);
        let roots = paths.into_iter().filter(|it| it.is_dir()).map(|it| it.canonicalize());
        let roots = roots.collect::<Result<Vec<_>, _>>().map_err(|it| failed(&it))?;
        let ((saved, events), (open, gone)) = (mpsc::channel(), Default::default());
        // The system may have run out of watches, or have none for this disk.
        let (watcher, kind) = watcher::<notify::RecommendedWatcher>(&roots, &saved)
            .or_else(|_| watcher::<PollWatcher>(&roots, &saved))
            .map_err(|it| failed(&it))?;
        Ok((watcher, Saves { events, hears_closing: kind == WatcherKind::Inotify, open, gone }))
    }

    /// None once the watch has ended.
    fn await_quiet(&mut self) -> Option<()> {
        let since = Instant::now();
        while since.elapsed() < LONGEST_WAIT && self.hear(self.quiet())? {}
        (self.open, self.gone) = Default::default();
        Some(())
    }

    /// Whether anything was saved within this time. None once the watch has ended.
    fn hear(&mut self, time: Duration) -> Option<bool> {
        let event = match self.events.recv_timeout(time) {
            Ok(event) => event,
            Err(error) => return (error == RecvTimeoutError::Timeout).then_some(false),
        };
        let is_write =
            self.hears_closing && matches!(event.kind, EventKind::Modify(ModifyKind::Data(_)));
        for path in event.paths {
            // A client keeps its database open, and its journal comes and goes.
            let kind = extension(&path.to_string_lossy());
            let is_database = Form::of_extension(kind.split('-').next().unwrap_or_default())
                == Some(Form::Database);
            let is_gone = !is_database && !path.exists();
            if !matches!(event.kind, EventKind::Modify(ModifyKind::Metadata(_))) {
                self.open.remove(&path);
            }
            self.gone.remove(&path);
            self.open.extend((is_write && !is_database && !is_gone).then(|| path.clone()));
            self.gone.extend(is_gone.then_some(path));
        }
        Some(true)
    }

    /// Waits for a save, and builds it. None once the watch has ended.
    fn next_build(&mut self, builder: &mut Builder) -> Option<Timed> {
        while !self.hear(Duration::MAX)? {}
        let mut has_failed = false;
        loop {
            let since = Instant::now();
            self.await_quiet()?;
            let start = Instant::now();
            let built = builder.build(&|_| {}).and_then(refusing_empty_files);
            let time = start.elapsed();
            // A file may have been locked for a moment, so a quick failure gets a second try. One
            // that a later save has overtaken is no news.
            let is_restless = start - since >= LONGEST_WAIT;
            if built.is_ok() || is_restless {
                return Some((built, time));
            }
            let is_overtaken = self.hear(if has_failed { Duration::ZERO } else { PATIENCE })?;
            if !is_overtaken && (has_failed || time > PATIENCE) {
                return Some((built, time));
            }
            has_failed = !is_overtaken;
        }
    }

    fn quiet(&self) -> Duration {
        match (self.open.is_empty(), self.gone.is_empty()) {
            (false, _) => LONGEST_WAIT,
            (_, false) => PATIENCE,
            _ => QUIET,
        }
    }
}

/// A save that has failed often leaves an empty file, and the level would lose its floor.
fn refusing_empty_files(built: Built) -> Result<Built, Problems> {
    let mut errors = Problems::default();
    errors.extend(built.warnings.iter().filter(|it| it.code == Code::EmptyFile).cloned().map(
        |mut problem| {
            problem.severity = Severity::Error;
            problem
        },
    ));
    if errors.is_empty() { Ok(built) } else { Err(errors) }
}
