//! `rig check` and `rig preview`, and the watch on a rig that is in use.

use crate::arguments::{Preview, RigCheck};
use crate::open;
use crate::output::{note, say, sum_up, tell, to_json};
use rowcast::{Problem, Problems, internal};

use rowcast_cluster::Snapshot;
use rowcast_host::{Canvas, Display, Session, Sight};
use rowcast_render::Gpu;
use rowcast_rig::{Rig, RigFile};
use rowcast_store::write_file;
use serde_json::{Value, json};
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

/// How often the files are looked at. A save is over once a look finds no change.
const LOOK: Duration = Duration::from_millis(150);

pub fn check(arguments: &RigCheck) -> Result<(), Problems> {
    let read = RigFile::new(&arguments.rig, None).read();
    let (channels, problems) =
        read.as_ref().map_or_else(|all| (&[][..], all), |it| (&it.channels, &it.warnings));
    if arguments.json {
        let channels = channels.iter().map(|it| {
            let [width, height] = it.size;
            json!({
                "name": it.name,
                "node": it.node,
                "projection": it.kind,
                "width": width,
                "height": height,
            })
        });
        let problems: Value = problems.iter().map(to_json).collect();
        say(format_args!(
            "{:#}",
            json!({ "channels": channels.collect::<Value>(), "problems": problems })
        ))?;
    } else {
        let widest = channels.iter().map(|it| it.name.len().max(it.node.len())).max().unwrap_or(0);
        for it in channels {
            say(format_args!(
                "{:widest$}  on {:widest$}  {}, {}x{}",
                it.name, it.node, it.kind, it.size[0], it.size[1]
            ))?;
        }
        sum_up(&arguments.rig, problems)?;
    }
    // The problems have been told already.
    read.map(drop).map_err(|_| Problems::default())
}

pub fn preview(arguments: &Preview) -> Result<(), Problems> {
    let rig = Arc::new(RigFile::new(&arguments.rig, None).read()?);
    tell(&rig.warnings);
    let images = match &arguments.game {
        None => {
            Canvas::channels(&Gpu::offscreen()?, &rig, None, Sight::Pattern(arguments.pattern))?
        }
        Some(game) => {
            let mut session = Session::new(internal::simulation(&open(game)?.game, None, None)?)?;
            session.display = Display::of_rig(rig.clone());
            session.tick()?;
            session.channels(&rig)?
        }
    };
    write_file(&arguments.output, &rowcast_rig::preview(&rig, &images, arguments.size).to_png()?)?;
    Ok(say(format_args!("wrote {}", arguments.output.display()))?)
}

/// The names may have come from another machine.
pub fn write_snapshots(folder: &Path, snapshots: &[Snapshot]) -> Result<(), Problem> {
    let mut named = snapshots.iter().filter(|it| rowcast_rig::is_name(&it.0));
    named.try_for_each(|(name, png)| write_file(&folder.join(format!("{name}.png")), png))
}

/// Reads a rig again, off the loop, whenever one of its files is saved.
pub struct RigWatch(Receiver<Result<Rig, Problems>>);

impl RigWatch {
    /// `size` replaces that of every channel. The watch lasts as long as the process.
    pub fn start(path: &Path, size: Option<[u32; 2]>) -> Result<(RigWatch, Arc<Rig>), Problems> {
        let (mut file, (send, readings)) = (RigFile::new(path, size), channel());
        let rig = file.read()?;
        tell(&rig.warnings);
        let watch = move || {
            let mut was_saved = false;
            loop {
                std::thread::sleep(LOOK);
                let is_over = std::mem::replace(&mut was_saved, file.was_saved()) && !was_saved;
                if is_over && send.send(file.read()).is_err() {
                    return;
                }
            }
        };
        std::thread::Builder::new().spawn(watch).map_err(|it| Problem::io("watch", path, it))?;
        Ok((RigWatch(readings), rig.into()))
    }

    pub fn attend(&self, session: &mut Session) {
        match self.0.try_iter().last() {
            Some(Ok(rig)) => {
                let told = session.display.rig().map_or(&[][..], |it| &it.warnings);
                tell(&Vec::from_iter(rig.warnings.iter().filter(|it| !told.contains(it)).cloned()));
                note(format_args!("reloaded the rig at tick {}", session.world.info.clock.tick));
                session.display.replace_rig(rig.into());
            }
            Some(Err(problems)) => {
                tell(&problems);
                note("refused the saved rig; the old one stays");
            }
            None => {}
        }
    }
}
