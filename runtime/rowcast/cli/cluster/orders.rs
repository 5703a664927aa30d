//! What a master does with each order of `cluster ctl`.

use crate::output::counted;
use crate::run::missing_channels;
use glam::Vec3;
use rowcast::{Code, Problem, Problems, internal};
use rowcast_cluster::{Given, Master, Order, Reply, Snapshot};
use rowcast_host::Session;
use rowcast_tables::rows::DisplayPattern;
use rowcast_tables::widened;
use serde_json::{Value, json};

pub fn cluster_status(master: &Master) -> Value {
    let nodes = master.statuses().into_iter().map(|it| {
        json!({
            "name": it.name,
            "state": it.standing.to_string(),
            "dark": it.is_dark,
            "frame": it.drawn,
            "frame_ms": (it.busy.as_secs_f64() * 1e4).round() / 10.0,
            "lapses": it.lapses,
            "resyncs": it.resyncs,
        })
    });
    json!({
        "frame": master.frames,
        "bytes": master.bytes[0],
        "last_frame_bytes": master.bytes[1],
        "nodes": nodes.collect::<Value>(),
    })
}

fn status(session: &Session) -> Value {
    let (info, content) = (&session.world.info, session.world.content());
    let mut status = session.display.master().map_or(json!({}), cluster_status);
    status["title"] = json!(content.game.only().title);
    status["level"] = json!(info.progress.level.map(|it| content.levels.key(it)));
    status["tick"] = json!(info.clock.tick);
    status["outcome"] = json!(info.progress.outcome.word());
    status["paused"] = json!(info.pace.paused);
    status["blank"] = json!(info.display.blank);
    status["pattern"] = json!(info.display.pattern.map(DisplayPattern::word));
    status["attracting"] = json!(info.display.attracting);
    status["eye"] = json!(
        session.display.rig().map(|it| (it.eye + info.display.shift).to_array().map(widened))
    );
    status["online"] = crate::online::figures(session);
    status["resets"] = json!(session.kiosk.as_ref().map(|it| it.resets));
    status
}

/// An order that fails changes nothing.
pub fn carry_out(given: &Given, session: &mut Session) -> Reply {
    let mut snapshots = Vec::new();
    let text = attempt(given, session, &mut snapshots).map_err(|all| {
        let lines = all.iter().flat_map(|it| [Some(it.message.clone()), it.help.clone()]);
        Vec::from_iter(lines.flatten()).join("; ")
    });
    Reply { text, snapshots }
}

fn attempt(
    given: &Given,
    session: &mut Session,
    snapshots: &mut Vec<Snapshot>,
) -> Result<String, Problems> {
    Ok(match &given.order {
        Order::Reset | Order::Load(_) | Order::Level(_) if session.guest.is_some() => {
            return Err(Problem::new(Code::Online, "the game is the server's to begin").into());
        }
        Order::Status => status(session).to_string(),
        Order::Reset => session.reset().map(|()| "a new game has begun".into())?,
        Order::Blank => {
            session.set_display(|it| it.blank = true).map(|()| "the displays are dark".into())?
        }
        Order::Show(word) => {
            let pattern =
                DisplayPattern::ALL.iter().copied().find(|it| Some(it.word()) == word.as_deref());
            session.set_display(|it| (it.blank, it.pattern) = (false, pattern))?;
            pattern.map_or("the game shows".into(), |it| format!("the pattern {} shows", it.word()))
        }
        Order::Load(name) => load(name, &given.bytes, session)?,
        Order::Level(key) => {
            session.take_over(internal::simulation(
                &internal::game_of(session),
                Some(key),
                None,
            )?)?;
            format!("a new game has begun in {key}")
        }
        Order::Eye(position) => {
            let shift =
                Vec3::from(*position) - session.display.rig().map_or(Vec3::ZERO, |it| it.eye);
            if !shift.abs().cmple(Vec3::splat(1e5)).all() {
                return Err(Problem::new(Code::Limit, "the eye must stay within 100 km").into());
            }
            session.set_display(|it| it.shift = shift).map(|()| "the eye has moved".into())?
        }
        Order::Screenshot => {
            *snapshots = session.snapshots()?;
            missing_channels(session, snapshots).map_or(Ok(()), Err)?;
            let tick = session.world.info.clock.tick;
            format!("{} at tick {tick}", counted(snapshots.len(), "picture"))
        }
        Order::Quit => {
            session.has_quit = true;
            "the master ends".into()
        }
    })
}

fn load(name: &str, bytes: &[u8], session: &mut Session) -> Result<String, Problems> {
    let failed = |it| Problem::io("write in", &std::env::temp_dir(), it);
    let file = tempfile::NamedTempFile::new().map_err(failed)?;
    std::fs::write(&file, bytes).map_err(failed)?;
    let loaded = internal::load(&internal::game_of(session), file.path())
        .and_then(|it| Ok(it.accept(false)?));
    let (world, notes) =
        loaded.map_err(|all| Problems::from_iter(all.into_iter().map(|it| it.file(name))))?;
    session.take_over(world)?;
    let notes: String = notes.iter().map(|it| format!("\n{}", it.message)).collect();
    Ok(format!("loaded {name}, at tick {}{notes}", session.world.info.clock.tick))
}
