//! `serve`: a dedicated server, with no window, picture or sound.

use super::{join_key, replicated_hash, resolve, version};
use crate::arguments::Serve;
use crate::destination::spare_sources;
use crate::interrupts::catch_interrupts;
use crate::opening::needs_a_level;
use crate::output::{note, tell};
use crate::saving::{self, Loss};
use crate::{profile, report};
use rowcast::{Code, Game, Problem, Problems, internal};
use rowcast_host::{Dedicated, SystemClock};
use rowcast_online::{Door, Link, Server, Udp};
use rowcast_store::write_file;
use serde_json::{Value, json};
use std::path::PathBuf;
use std::sync::atomic::Ordering;

pub fn serve(arguments: &Serve) -> Result<(), Problems> {
    let key = arguments.key.as_deref().map(join_key).transpose()?;
    arguments.save.iter().try_for_each(|it| spare_sources("save", it))?;
    let game = &arguments.layers.open(&arguments.game)?.game;
    needs_a_level(game, &arguments.game)?;
    let mut world = internal::simulation(game, arguments.level.as_deref(), arguments.seed)?;
    let first_level = world.info.progress.level;
    // One command then serves for the first start, and for every later one.
    let is_first = |path: &&PathBuf| arguments.save.as_ref() == Some(path) && !path.exists();
    if let Some(path) =
        arguments.save.as_ref().filter(|it| it.is_file() && arguments.load.is_none())
    {
        let problem =
            Problem::new(Code::WouldLose, "a new game begins, and will be saved over this one");
        tell(&[problem
            .file(path.display())
            .help("to go on from it, name it with --load too")
            .warning()]);
    }
    if let Some(path) = arguments.load.as_ref().filter(|it| !is_first(it)) {
        let loss = if arguments.accept_loss { Loss::Shown } else { Loss::Refused };
        world = saving::load(game, path, loss)?.0;
        note(format_args!("going on from tick {} of {}", world.info.clock.tick, path.display()));
    }
    let port = Udp::listen(resolve(&arguments.listen)?)?;
    let (address, allowance) = (port.address, Server::allowance(world.content().setting.only()));
    let link = Link::listening(Box::new(port), allowance)?.tended()?;
    let whom = if key.is_some() { "holders of the key" } else { "anyone" };
    let mut served = Dedicated::new(world, link, Door { key, version: version(game) })?;
    served.first_level = first_level;

    let mut problems = Problems::default();
    let has_gone_well =
        problems.keep(play(&mut served, game, arguments, (address, whom))).is_some();
    pass_on(&mut served);
    let clients = clients(&served);
    served.deliver(&mut SystemClock::default());
    if let Some(path) = arguments.save.as_ref().filter(|_| has_gone_well) {
        served.save(path, internal::edition(game).clone());
    }
    problems.keep(std::iter::from_fn(|| served.saved(true)).last().unwrap_or(Ok(())));
    if let Some(path) = &arguments.report {
        let mut report = report::of_world(&served.world.info, &served.faults);
        (report["clients"], report["systems"]) = (clients, profile::systems(&served.profiler));
        problems.keep(write_file(path, format!("{report:#}\n").as_bytes()));
    }
    if problems.has_errors() { Err(problems) } else { Ok(report::say_end(&served.world.info)?) }
}

fn play(
    served: &mut Dedicated,
    game: &Game,
    arguments: &Serve,
    (address, whom): (std::net::SocketAddr, &str),
) -> Result<(), Problem> {
    let (interrupted, mut clock) = (catch_interrupts(), SystemClock::default());
    let interval =
        u64::from(arguments.save_every) * served.world.content().setting.only().tick_rate as u64;
    note(format_args!("listening at {address} for {whom}"));
    while arguments.ticks.is_none_or(|it| served.ticks < it) && !interrupted.load(Ordering::Relaxed)
    {
        served.tick()?;
        if let Some(path) =
            arguments.save.as_ref().filter(|_| served.ticks.is_multiple_of(interval))
        {
            served.save(path, internal::edition(game).clone());
        }
        if let Some(Err(problem)) = served.saved(false) {
            tell(&[problem.warning()]);
        }
        pass_on(served);
        served.pace(&mut clock);
    }
    Ok(())
}

fn pass_on(served: &mut Dedicated) {
    served.log.drain(..).chain(served.faults.printed.drain(..)).for_each(note);
    tell(&std::mem::take(&mut served.faults.new));
}

fn clients(served: &Dedicated) -> Value {
    let client = |number| {
        let traffic = served.server.traffic(number).unwrap_or_default();
        json!({
            "player": number,
            "hash": replicated_hash(&served.world.info, number).map(|it| it.to_string()),
            "bytes_sent": traffic.sent,
            "bytes_received": traffic.received,
            "round_trip_ms": traffic.round_trip.as_secs_f64() * 1e3,
        })
    };
    served.server.seated().map(client).collect()
}
