//! `run`: plays a game, in a window or headless.

use crate::arguments::Run;
use crate::options::{Options, language_like};
use crate::output::{note, say};
use crate::saving::{self, Loss, Saving};
use crate::watch::{Reloads, Watched};
use crate::{input_file, report};
use rowcast::{Cell, Code, Game, Problem, Problems, internal};
use rowcast_audio::Tape;
use rowcast_host::{
    App, Canvas, Recorder, Replay, Session, SystemClock, WindowOptions, run_in_window,
};
use rowcast_render::Gpu;
use rowcast_store::{replace_file, write_file};
use rowcast_tables::rows::SavingTrouble;
use signal_hook::consts::{SIGINT, SIGTERM};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

pub fn run(arguments: &Run) -> Result<(), Problems> {
    let (reloads, game) = match arguments.watch {
        true => Reloads::start(&arguments.game, &arguments.layers.over(&arguments.game)?)
            .map(|(reloads, opened)| (Some(reloads), opened.game))?,
        false => (None, arguments.layers.open(&arguments.game)?.game),
    };
    let mut session = start(game, arguments)?;
    let mut saving = Saving::start(arguments, &mut session)?;
    let mut options =
        if arguments.headless { None } else { Options::load(&mut session.world.info) };
    dress(&mut session, arguments)?;
    options.iter_mut().for_each(|it| it.overlook(&session.world.info));
    let mut app = Watched { session, reloads, options };
    let interrupted = catch_interrupts();

    let mut problems = Problems::default();
    match play(&mut app, &mut saving, arguments, &interrupted) {
        Err(problem) if !arguments.headless && app.session.frames == 0 => {
            return Err(problem.into());
        }
        played => drop(problems.keep(played)),
    }
    problems.extend(saving.finish(&mut app.session, !problems.has_errors()));
    problems.keep(app.tell_faults());
    let Watched { mut session, reloads, mut options } = app;
    options.iter_mut().for_each(|it| it.keep(&session.world.info));

    // Each file is written whatever became of the run or of the others: a recording may be the only
    // trace of a fault.
    if let Some((path, recorder)) = arguments.record.as_ref().zip(session.recorder.take()) {
        problems.keep(input_file::write(
            path,
            session.world.content(),
            &recorder.finish(&session.world),
        ));
    }
    if let Some((path, tape)) = arguments.audio_out.as_ref().zip(session.sounds.tape.take()) {
        problems.keep(replace_file(path, |draft| tape.write(draft)));
    }
    if let Some(path) = &arguments.screenshot {
        problems.keep(screenshot(&mut session, arguments.size, path));
    }
    if let Some(path) = &arguments.report {
        if session.frames == 0 {
            problems.keep(session.lay_out(arguments.size));
        }
        problems.keep(write_file(
            path,
            format!("{:#}\n", report::report(&session, reloads.as_ref())).as_bytes(),
        ));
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

fn play(
    app: &mut Watched,
    saving: &mut Saving<'_>,
    arguments: &Run,
    interrupted: &AtomicBool,
) -> Result<(), Problem> {
    if arguments.watch {
        note(format_args!("watching {}", arguments.game.display()));
    }
    let content = app.session.world.content();
    let (title, setting) = (content.game.only().title.clone(), content.setting.only().clone());
    if !arguments.headless {
        let options = WindowOptions {
            title: &title,
            size: arguments.size,
            vsync: setting.vsync,
            interrupted,
        };
        return run_in_window(app, &options);
    }
    let (mut clock, is_endless) =
        (SystemClock::default(), arguments.watch && arguments.ticks.is_none());
    while !app.is_over() && !interrupted.load(Ordering::Relaxed) {
        saving.attend(&mut app.session)?;
        if is_endless {
            // There is no display to wait for.
            app.session.frame_cap = setting.tick_rate as u32;
            app.frame(&mut clock, &mut ())?;
        } else {
            app.tick()?;
        }
    }
    Ok(())
}

fn start(game: Game, arguments: &Run) -> Result<Session, Problems> {
    let game = &game;
    if internal::content(game).levels.iter().all(|(_, level)| level.prefab) {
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
    let loss = if arguments.accept_loss { Loss::Shown } else { Loss::Refused };
    let (world, mut notes) = match &arguments.load {
        Some(path) => saving::load(game, path, loss)?,
        None => {
            (internal::simulation(game, arguments.level.as_deref(), arguments.seed)?, Vec::new())
        }
    };
    let mut session = Session::new(world)?;
    session.saves.edition = internal::edition(game).clone();
    if arguments.load.is_some() {
        session.first_level = None;
    }
    notes.retain(|it| it.code != Code::WouldLose);
    if !notes.is_empty() && !arguments.headless && replay.is_none() && arguments.ticks.is_none() {
        session.report(SavingTrouble::Changes, None, &notes)?;
    }
    let tape = |path| Tape::new(&session.world.info).map_err(|it| Problem::io("write", path, it));
    session.sounds.tape = arguments.audio_out.as_deref().map(tape).transpose()?;
    session.sounds.wants_device = !arguments.headless;
    session.replay = replay.map(Replay::new);
    session.recorder = arguments.record.as_ref().map(|_| Recorder::new(&session.world));
    session.frame_cap = arguments.frame_cap.unwrap_or(session.frame_cap);
    session.set_pace(|pace| pace.time_scale = arguments.time_scale.unwrap_or(pace.time_scale))?;
    session.last_tick = match arguments.ticks {
        Some(ticks) => session.world.info.clock.tick.saturating_add_unsigned(ticks),
        None if arguments.headless && !arguments.watch => {
            let end = session.replay.as_ref().map_or(0, Replay::end);
            end.max(arguments.save_at.unwrap_or(0)).max(session.world.info.clock.tick)
        }
        None => i64::MAX,
    };
    Ok(session)
}

/// Sets the language, and opens the first screens. A run that says where to start, what to do or
/// when to end does not wait at the title.
fn dress(session: &mut Session, arguments: &Run) -> Result<(), Problem> {
    let content = session.world.content().clone();
    if let Some(tag) = &arguments.language {
        let language = language_like(&content, tag).ok_or_else(|| {
            let known: Vec<_> = content.languages.keys().collect();
            Problem::new(Code::UnknownKey, format!("the game has no language {tag:?}"))
                .table("db_language")
                .help(format!("its languages are {}", known.join(", ")))
        })?;
        let set = session.world.info.preference.edit(|it| it.language = Some(language));
        set.map_err(|it| it.problem(content.catalogue()))?;
    }
    let Run { level, load, input, ticks, headless, screen: screens, .. } = arguments;
    let is_directed =
        level.is_some() || load.is_some() || input.is_some() || ticks.is_some() || *headless;
    if content.setting.only().shows_title && !is_directed && screens.is_empty() {
        session.open(content.setting.only().title_screen)?;
    }
    screens.iter().try_for_each(|key| {
        let table = content.catalogue().find("db_screen")?;
        let unknown = || content.no_such_row(table, Cell::Text(key));
        session.open(content.screens.find(key).ok_or_else(unknown)?)
    })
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
