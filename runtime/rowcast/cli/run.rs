//! `run` and `cluster`: plays a game, in windows or headless.

use crate::arguments::{Hosting, Run};
use crate::cluster::Hosted;
use crate::interrupts::catch_interrupts;
use crate::online::Joined;
use crate::opening::{needs_a_level, open_to_play};
use crate::options::{Options, language_like};
use crate::output::{note, tell};
use crate::rig::{RigWatch, write_snapshots};
use crate::saving::{self, Loss, Saving};
use crate::watch::{Reloads, Watched};
use crate::{profile, report};
use rowcast::internal::input_file;
use rowcast::{Cell, Code, Game, Problem, Problems, internal};
use rowcast_audio::Tape;
use rowcast_cluster::Snapshot;
use rowcast_host::{
    App, Canvas, Display, Recording, Replay, Screen, Session, SystemClock, run_in_windows,
};
use rowcast_render::Gpu;
use rowcast_store::{replace_file, write_file};
use rowcast_tables::Content;
use rowcast_tables::rows::SavingTrouble;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

/// With `hosting`, it is a cluster's master.
pub fn run(arguments: &Run, hosting: Option<&Hosting>) -> Result<(), Problems> {
    let rig = arguments.rig.as_ref().map(|it| RigWatch::start(it, arguments.size)).transpose()?;
    let (rig_watch, rig) = rig.unzip();
    let mut notice = String::new();
    let (reloads, game) = match arguments.watch {
        true => Reloads::start(&arguments.game, &arguments.layers.over(&arguments.game)?)
            .map(|(reloads, opened)| (Some(reloads), opened.game))?,
        false => (None, open_to_play(arguments, &mut notice)?),
    };
    let (mut session, joined) = start(game, arguments, hosting)?;
    let mut saving = Saving::start(arguments, &mut session)?;
    let mut options =
        if arguments.headless { None } else { Options::load(&mut session.world.info) };
    dress(&mut session, arguments)?;
    session.set_passing_notice(&notice)?;
    options.iter_mut().for_each(|it| it.overlook(&session.world.info));
    options.take_if(|_| arguments.kiosk);
    let interrupted = catch_interrupts();
    session.display = match &rig {
        Some(rig) => Display::of_rig(rig.clone()),
        None => Display::window(&session.world.content().game.only().title, arguments.flat_size()),
    };
    let hosted = hosting.zip(rig).map(|(it, rig)| Hosted::start(it, arguments, rig, &mut session));
    let mut app =
        Watched { hosted: hosted.transpose()?, joined, session, reloads, rig_watch, options };

    let sizes = Vec::from_iter(app.windows().panes.iter().map(|it| it.window.size));
    let canvas = || Canvas::of_sizes(&Gpu::offscreen()?, sizes);
    let mut canvas = arguments.draw.then(canvas).transpose()?;
    let mut problems = Problems::default();
    match play((&mut app, canvas.as_mut()), &mut saving, arguments, &interrupted) {
        Err(problem) if !arguments.headless && app.session.frames == 0 => {
            return Err(problem.into());
        }
        played => drop(problems.keep(played)),
    }
    problems.extend(saving.finish(&mut app.session, !problems.has_errors()));
    problems.keep(app.tell_faults());
    let Watched { session, reloads, options, hosted, .. } = &mut app;
    options.iter_mut().for_each(|it| it.keep(&session.world.info));

    // Each file is written whatever became of the run or of the others: a recording may be the only
    // trace of a fault.
    if let Some((path, recorder)) = arguments.record.as_ref().zip(session.recorder.take()) {
        problems.keep(input_file::write(
            path,
            session.world.content(),
            &recorder.finish(&session.world, session.now()),
        ));
    }
    if let Some((path, tape)) = arguments.audio_out.as_ref().zip(session.sounds.tape.take()) {
        problems.keep(replace_file(path, |draft| tape.write(draft)));
    }
    if let Some(path) = &arguments.screenshot {
        problems.keep(screenshot(session, canvas, arguments.flat_size(), path));
        problems.keep(hosted.as_mut().map_or(Ok(()), |it| it.attend(session)));
    }
    session.settle_profile();
    if let Some(path) = &arguments.trace {
        problems.keep(write_file(path, format!("{}\n", profile::trace(session)).as_bytes()));
    }
    if let Some(path) = &arguments.report {
        if session.frames == 0 {
            problems.keep(session.lay_out(arguments.flat_size()));
        }
        problems.keep(write_file(
            path,
            format!("{:#}\n", report::report(session, reloads.as_ref())).as_bytes(),
        ));
    }
    if problems.has_errors() {
        return Err(problems);
    }
    Ok(report::say_end(session.rows())?)
}

/// A headless run draws only if it has a canvas.
fn play(
    (app, mut canvas): (&mut Watched, Option<&mut Canvas>),
    saving: &mut Saving<'_>,
    arguments: &Run,
    interrupted: &AtomicBool,
) -> Result<(), Problem> {
    if arguments.watch {
        note(format_args!("watching {}", arguments.game.display()));
    }
    if let Some(hosted) = &mut app.hosted {
        hosted.gather(&mut app.session, interrupted)?;
    }
    if !arguments.headless {
        return run_in_windows(app, interrupted);
    }
    let is_endless = app.session.last_tick == i64::MAX && arguments.ticks.is_none();
    let (mut clock, is_live) = (SystemClock::default(), is_endless || app.joined.is_some());
    // There is no display to wait for.
    let usual_cap = if is_live { app.session.world.content().setting.only().tick_rate } else { 0 };
    while !app.is_over() && !interrupted.load(Ordering::Relaxed) {
        saving.attend(&mut app.session)?;
        app.session.frame_cap = arguments.frame_cap.unwrap_or(usual_cap as u32);
        let screen = canvas.as_deref_mut().map(|it| it as &mut dyn Screen);
        if is_live {
            app.frame(&mut clock, screen.unwrap_or(&mut ()))?;
        } else {
            app.tick(&mut clock, screen)?;
        }
    }
    Ok(())
}

fn read_input(path: &Path, content: &Content) -> Result<Recording, Problems> {
    let (recording, warnings) = input_file::read(path, content)?;
    tell(&warnings);
    Ok(recording)
}

/// A client, and a master that listens for nodes, are there to go on, unless told when to end.
fn start(
    game: Game,
    arguments: &Run,
    hosting: Option<&Hosting>,
) -> Result<(Session, Option<Joined>), Problems> {
    let (game, server) = (&game, arguments.joining.connect.as_ref());
    needs_a_level(game, &arguments.game)?;
    let input = arguments.input.as_ref().filter(|_| !arguments.kiosk);
    let replay = input.map(|it| read_input(it, internal::content(game))).transpose()?;
    let has_company = server.is_some() || hosting.is_some_and(|it| !it.local);
    let is_endless = arguments.watch || arguments.kiosk || has_company && replay.is_none();
    let loss = if arguments.accept_loss { Loss::Shown } else { Loss::Refused };
    let (mut notes, mut joined) = (Vec::new(), None);
    let mut session = match (server, &arguments.load) {
        (Some(server), _) => {
            let (session, own) = Joined::start(game, server, (arguments, hosting))?;
            joined = Some(own);
            session
        }
        (None, Some(path)) => {
            let world;
            (world, notes) = saving::load(game, path, loss)?;
            Session::new(world)?
        }
        (None, None) => {
            Session::new(internal::simulation(game, arguments.level.as_deref(), arguments.seed)?)?
        }
    };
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
    arguments.record.iter().for_each(|_| session.start_recording());
    session.frame_cap = arguments.frame_cap.unwrap_or(session.frame_cap);
    session.set_pace(|pace| pace.time_scale = arguments.time_scale.unwrap_or(pace.time_scale))?;
    session.last_tick = match arguments.ticks {
        Some(ticks) => session.now().saturating_add_unsigned(ticks),
        None if arguments.headless && !is_endless => {
            let end = session.replay.as_ref().map_or(0, Replay::end);
            end.max(arguments.save_at.unwrap_or(0)).max(session.now())
        }
        None => i64::MAX,
    };
    Ok((session, joined))
}

/// Sets the language and the quality, and opens the first screens. A run that says where to start, what to do or
/// when to end does not wait at the title.
fn dress(session: &mut Session, arguments: &Run) -> Result<(), Problems> {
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
    if let Some(key) = &arguments.quality {
        let quality = crate::opening::quality(&content, key)?;
        let set = session.world.info.preference.edit(|it| it.quality = Some(quality));
        set.map_err(|it| it.problem(content.catalogue()))?;
    }
    session.profiler.times_passes = arguments.report.is_some() || arguments.trace.is_some();
    session.show_profiler(arguments.profiler);
    session.set_display(|it| it.pattern = arguments.pattern)?;
    if arguments.kiosk {
        let file = arguments.input.clone().or_else(|| attraction(arguments));
        let file = file.filter(|_| session.guest.is_none());
        if file.is_none() && session.guest.is_none() {
            note("there is no attract.csv beside the game, so nothing plays while nobody does");
        }
        return Ok(session.start_kiosk(file.map(|it| read_input(&it, &content)).transpose()?)?);
    }
    let Run { level, load, input, ticks, headless, screen: screens, .. } = arguments;
    let is_directed =
        level.is_some() || load.is_some() || input.is_some() || ticks.is_some() || *headless;
    if content.setting.only().shows_title
        && !is_directed
        && session.guest.is_none()
        && screens.is_empty()
    {
        session.open(content.setting.only().title_screen)?;
    }
    Ok(screens.iter().try_for_each(|key| {
        let table = content.catalogue().find("db_screen")?;
        let unknown = || content.no_such_row(table, Cell::Text(key));
        session.open(content.screens.find(key).ok_or_else(unknown)?)
    })?)
}

/// What the kiosk's recording is, if the run names none: a file beside the game's own.
fn attraction(arguments: &Run) -> Option<PathBuf> {
    let folder =
        internal::folder(&arguments.game).or_else(|| Some(arguments.game.parent()?.into()))?;
    let mut files = ["attract.csv", "playthrough.csv"].into_iter().map(|it| folder.join(it));
    files.find(|it| it.is_file())
}

fn screenshot(
    session: &mut Session,
    canvas: Option<Canvas>,
    size: [u32; 2],
    path: &Path,
) -> Result<(), Problem> {
    if session.display.rig().is_some() {
        let snapshots = session.snapshots()?;
        write_snapshots(path, &snapshots)?;
        return missing_channels(session, &snapshots).map_or(Ok(()), Err);
    }
    let mut canvas = canvas.map_or_else(|| Canvas::new(&Gpu::offscreen()?, size), Ok)?;
    session.show(1.0, &mut canvas)?;
    write_file(path, &canvas.read()?.to_png()?)
}

pub fn missing_channels(session: &Session, snapshots: &[Snapshot]) -> Option<Problem> {
    let channels = session.display.rig()?.channels.iter();
    let missing = channels.filter(|it| snapshots.iter().all(|taken| taken.0 != it.name));
    let names =
        Vec::from_iter(missing.map(|it| format!("{:?} on {}", it.name, it.node))).join(", ");
    (!names.is_empty()).then(|| Problem::new(Code::Cluster, format!("no picture came of {names}")))
}
