//! `run`: plays a game, in a window or headless.

use crate::arguments::Run;
use crate::output::{say, tell};
use crate::{input_file, report};
use rowcast::{Code, Game, Problem, Problems, internal};
use rowcast_host::{App, Canvas, Recorder, Replay, Session, WindowOptions, run_in_window};
use rowcast_render::Gpu;
use rowcast_store::write_file;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub fn run(arguments: &Run) -> Result<(), Problems> {
    let game = Game::open(&arguments.game)?;
    tell(game.warnings());
    let mut session = start(&game, arguments)?;
    let interrupted = catch_interrupts();

    let mut problems = Problems::default();
    if arguments.headless {
        while !session.is_over()
            && !interrupted.load(Ordering::Relaxed)
            && problems.keep(session.tick()).is_some()
        {}
    } else {
        let vsync = internal::content(&game).setting.only().vsync;
        let options = WindowOptions {
            title: game.title(),
            size: arguments.size,
            vsync,
            interrupted: &interrupted,
        };
        match run_in_window(&mut session, &options) {
            Err(problem) if session.frames == 0 => return Err(problem.into()),
            played => drop(problems.keep(played)),
        }
    }

    // Each file is written whatever became of the run or of the others: a recording may be the only
    // trace of a fault.
    if let Some((path, recorder)) = arguments.record.as_ref().zip(session.recorder.take()) {
        problems.keep(input_file::write(
            path,
            internal::content(&game),
            &recorder.finish(&session.world),
        ));
    }
    if let Some(path) = &arguments.screenshot {
        problems.keep(screenshot(&mut session, arguments.size, path));
    }
    if let Some(path) = &arguments.report {
        problems.keep(write_file(path, format!("{:#}\n", report::report(&session)).as_bytes()));
    }
    if problems.has_errors() {
        return Err(problems);
    }
    let info = &session.world.info;
    Ok(say(format_args!(
        "tick {}, {}, hash {}",
        info.clock.tick,
        info.progress.outcome.word(),
        info.hash()
    ))?)
}

fn start(game: &Game, arguments: &Run) -> Result<Session, Problems> {
    if internal::content(game).levels.is_empty() {
        return Err(Problem::new(Code::NoLevel, format!("{} has no level to play", game.title()))
            .file(arguments.game.display())
            .help("add a row to init_level; `rowcast query` reads the game's tables as they are")
            .into());
    }
    let replay = arguments
        .input
        .as_ref()
        .map(|path| input_file::read(path, internal::content(game)))
        .transpose()?;
    let mut session = Session::new(internal::simulation(game, arguments.level.as_deref())?)?;
    session.replay = replay.map(Replay::new);
    session.recorder = arguments.record.as_ref().map(|_| Recorder::new(&session.world));
    session.frame_cap = arguments.frame_cap.unwrap_or(session.frame_cap);
    session.set_pace(|pace| pace.time_scale = arguments.time_scale.unwrap_or(pace.time_scale))?;
    session.last_tick = match arguments.ticks {
        Some(ticks) => session.world.info.clock.tick.saturating_add_unsigned(ticks),
        None if arguments.headless => session.replay.as_ref().map_or(0, Replay::end),
        None => i64::MAX,
    };
    Ok(session)
}

/// The first Ctrl+C ends the run in good order, with its files written. A second ends it at once.
fn catch_interrupts() -> Arc<AtomicBool> {
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // Where a signal cannot be caught, it ends the process as it would any other.
        signal_hook::flag::register_conditional_default(signal, interrupted.clone()).ok();
        signal_hook::flag::register(signal, interrupted.clone()).ok();
    }
    interrupted
}

fn screenshot(session: &mut Session, size: [u32; 2], path: &Path) -> Result<(), Problem> {
    let mut canvas = Canvas::new(&Gpu::offscreen()?, size)?;
    session.show(1.0, &mut canvas)?;
    write_file(path, &canvas.read()?.to_png()?)
}
