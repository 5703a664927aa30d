//! `node`: draws for a master, for as long as it is let.

use super::pass_on;
use crate::arguments;
use crate::interrupts::catch_interrupts;

use crate::output::note;
use rowcast::internal::{self, Opened, user_root};
use rowcast::{Problem, Problems};
use rowcast_assets::Assets;
use rowcast_cluster::{Key, News, NodeOptions};
use rowcast_host::{App, Presented, RenderNode, Surroundings, SystemClock, run_in_windows};
use rowcast_store::Pack;
use rowcast_tables::Content;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};

/// The exit status by which a child tells that its window was closed.
pub const CLOSED: i32 = 3;
/// A child that is stuck in a driver ends all the same, so long after its master.
const GRACE: Duration = Duration::from_secs(3);
const LOG_HEADER: &str = "frame,tick,blend,x,y,z,drawn_us,presented_us\n";

struct Machine {
    interrupted: Arc<AtomicBool>,
    log: Option<File>,
    is_quiet: bool,
}

impl Surroundings for Machine {
    fn open(&mut self, pack: &Path) -> Result<(Arc<Content>, Arc<Assets>), Problem> {
        let game = Opened::of_pack(Pack::open(pack)?)?.game;
        Ok((internal::content(&game).clone(), internal::assets(&game).clone()))
    }

    fn tell(&mut self, news: News) {
        if !self.is_quiet {
            pass_on(news);
        }
    }

    fn note(&mut self, Presented { frame, info, drawn_at, released_at }: Presented<'_>) {
        if let Some(log) = &mut self.log {
            let [drawn, released] = [drawn_at, released_at].map(|it| {
                it.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_micros()
            });
            let (tick, blend, [x, y, z]) =
                (info.clock.tick, info.view.blend, info.view.position.to_array());
            // A full disk must not darken a display.
            log.write_all(
                format!("{frame},{tick},{blend},{x},{y},{z},{drawn},{released}\n").as_bytes(),
            )
            .ok();
        }
    }

    fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }
}

fn open_log(path: &Path) -> Result<File, Problem> {
    let open = || {
        std::fs::create_dir_all(path.parent().unwrap_or(path))?;
        let mut file = File::options().append(true).create(true).open(path)?;
        if file.metadata()?.len() == 0 {
            file.write_all(LOG_HEADER.as_bytes())?;
        }
        Ok(file)
    };
    open().map_err(|it: std::io::Error| Problem::io("write", path, it))
}

pub fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|it| !it.is_empty());
    !cfg!(target_os = "linux") || is_set("DISPLAY") || is_set("WAYLAND_DISPLAY")
}

pub fn node(arguments: &arguments::Node) -> Result<(), Problems> {
    let arguments::Node { master, name, child, .. } = arguments;
    let own =
        || user_root(dirs::cache_dir()).unwrap_or_else(std::env::temp_dir).join(".node-cache");
    let (key, cache) = (Key::read(&arguments.key)?, arguments.cache.clone().unwrap_or_else(own));
    let tried = std::fs::create_dir_all(&cache).and_then(|()| tempfile::tempfile_in(&cache));
    tried.map_err(|it| {
        Problem::io("write in", &cache, it).help("name another folder with --cache")
    })?;
    let options = NodeOptions {
        master: master.clone(),
        key,
        name: name.clone(),
        build: internal::build(),
        cache,
    };
    let (interrupted, log) =
        (catch_interrupts(), arguments.frame_log.as_deref().map(open_log).transpose()?);
    if *child {
        let interrupted = interrupted.clone();
        std::thread::spawn(move || {
            std::io::stdin().read_to_end(&mut Vec::new()).ok();
            interrupted.store(true, Ordering::Relaxed);
            std::thread::sleep(GRACE);
            std::process::exit(0);
        });
    } else {
        note(format_args!("node {name:?} waits for a master at {master}"));
    }
    let mut node = RenderNode::new(
        options,
        Machine { interrupted: interrupted.clone(), log, is_quiet: *child },
    );
    if !arguments.headless && has_display() {
        run_in_windows(&mut node, &interrupted)?;
        if *child && !node.is_over() {
            std::process::exit(CLOSED);
        }
        return Ok(());
    }
    if !arguments.headless && !child {
        note("there is no display, so it draws only for screenshots");
    }
    while !node.is_over() {
        node.frame(&mut SystemClock::default(), &mut ())?;
    }
    Ok(())
}
