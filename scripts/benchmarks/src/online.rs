//! A server's tick with 32 bots and 200 moving agents, against that of the same world offline.

use crate::Result;
use crate::games::Games;
use crate::race::{Outcome, timed};
use glam::Vec3;
use rowcast::{Game, internal};
use rowcast_host::{Clock, Dedicated, SystemClock};
use rowcast_online::{Call, Client, Command, Door, Identity, JoinKey, Link, Port, Report};
use rowcast_online::{Server, Udp, Version};
use rowcast_sim::{Input, World};
use std::collections::VecDeque;
use std::net::{Ipv4Addr, SocketAddr};
use std::time::{Duration, Instant};

const BOTS: u8 = 32;
const AGENTS: usize = 200;
/// Of a second each. One more first warms all up.
const ROUNDS: usize = 9;
const TICKS: usize = 60;
const ROUND_TRIP: Duration = Duration::from_millis(100);
/// In KiB a second.
const BUDGET: f64 = 160.0;

/// A bot's port. It sends late, so that each snapshot is a change from one of a round trip ago.
struct Distant(Udp, VecDeque<(Instant, SocketAddr, Vec<u8>)>);

impl Port for Distant {
    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        self.1.push_back((Instant::now() + ROUND_TRIP, to, packet.into()));
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        while let Some((_, to, packet)) = self.1.pop_front_if(|it| it.0 <= Instant::now()) {
            self.0.send(to, &packet);
        }
        self.0.receive(buffer)
    }

    fn now(&self) -> Instant {
        Instant::now()
    }
}

/// Runs round in a circle, and keeps the server's rows.
fn steer(bot: &mut Client, world: &World) -> Result<()> {
    bot.receive();
    while let Some(report) = bot.next_report() {
        match report {
            Report::Rows(header) => bot.ledger.forget_before(header.base.unwrap_or(0)),
            Report::Closed(closure) => return Err(closure.words.into()),
        }
    }
    if bot.has_room() {
        let (actions, yaw) = (world.actions(), (bot.sent() % 720) as f32 / 2.0);
        let values = [(actions.yaw, yaw), (actions.forward, 1.0), (actions.run, 1.0)];
        let values = values.iter().take(if bot.sent() == 0 { 3 } else { 1 });
        bot.add(Command {
            values: values.map(|it| (it.0.index() as u32, it.1)).collect(),
            picks: vec![],
        });
    }
    bot.transmit();
    Ok(())
}

fn gather(game: &Game) -> Result<(Dedicated, Vec<Client>)> {
    let (content, key) = (internal::content(game), Some(JoinKey([7; 32])));
    let (port, version) = (
        Udp::listen((Ipv4Addr::LOCALHOST, 0).into())?,
        Version::of(content, &[], internal::build()),
    );
    let server = port.address;
    let link = Link::listening(Box::new(port), Server::allowance(content.setting.only()))?;
    let door = Door { key: key.clone(), version: version.clone() };
    let bot = |number| -> Result<Client> {
        let (identity, key, version) =
            (Identity::new(&[number; 32])?, key.clone(), version.clone());
        let link = Link::calling(Box::new(Distant(Udp::towards(server)?, VecDeque::new())));
        let call = Call { server, key, insists: true, identity, name: None, version };
        Ok(Client::new(link, call, content.clone())?)
    };
    let served = Dedicated::new(internal::simulation(game, None, None)?, link, door)?;
    Ok((served, (0..BOTS).map(bot).collect::<Result<_>>()?))
}

pub fn run(games: &Games) -> Result<Vec<Outcome>> {
    let yard = crate::agents::yard(games, games.scaled(AGENTS))?;
    let starts = (1..BOTS).map(|it| format!("('bot_{it}', 'level', {}, -20)", u32::from(it) * 6));
    let sql = "INSERT INTO init_start (key, level, x, z) VALUES";
    std::fs::write(
        yard.join("tables/then_bots.sql"),
        format!("{sql} {};", Vec::from_iter(starts).join(",")),
    )?;
    let (mut served, mut bots) = gather(&Game::open(&yard)?)?;
    let (mut clock, mut times, mut marks) = (SystemClock::default(), Vec::new(), Vec::new());
    while bots.iter().any(|it| it.sent() < 30) {
        served.tick()?;
        bots.iter_mut().try_for_each(|it| steer(it, &served.world))?;
        served.pace(&mut clock);
        (clock.now().as_secs() < 30).then_some(()).ok_or("the bots did not all join")?;
    }
    let mut offline = served.world.clone();
    for _ in 0..=ROUNDS {
        let mut sums = [0.0; 2];
        for _ in 0..TICKS {
            sums[0] += timed(|| Ok(served.tick()?))?;
            bots.iter_mut().try_for_each(|it| steer(it, &served.world))?;
            // Each has slept first, as it would between its ticks.
            clock.sleep(Duration::from_millis(2));
            let input = Input::resumed(&served.world.info);
            sums[1] += timed(|| Ok(offline.tick(&input, &mut ())?))?;
            served.pace(&mut clock);
        }
        times.push(sums.map(|it| it * 1e3 / TICKS as f64));
        marks.push(Vec::from_iter(bots.iter().map(|it| it.traffic().received)));
    }
    let moving = served.world.info.bodies.iter().filter(|it| it.velocity != Vec3::ZERO).count();
    if moving * 100 < (games.scaled(AGENTS) + usize::from(BOTS)) * 95 {
        return Err(format!("only {moving} bodies move").into());
    }
    let [ours, theirs] = [0, 1].map(|side| {
        times[1..].sort_by(|a, b| a[side].total_cmp(&b[side]));
        times[1 + ROUNDS / 2][side]
    });
    let most = marks[0].iter().zip(&marks[ROUNDS]).map(|it| it.1 - it.0).max().unwrap_or(0);
    let (name, bytes) = (|it| format!("online/{it}"), most as f64 / 1024.0 / ROUNDS as f64);
    Ok(vec![
        Outcome {
            name: name("tick"),
            baseline: "the same world offline",
            ours,
            theirs,
            unit: "ms",
            target: 2.0,
        },
        Outcome {
            name: name("bytes"),
            baseline: "the budget",
            ours: bytes,
            theirs: BUDGET,
            unit: "KiB/s",
            target: 1.0,
        },
    ])
}
