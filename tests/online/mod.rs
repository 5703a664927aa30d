//! Servers and clients: in one process over a simulated network, and as real processes on loopback.

mod net;
mod outpost;
mod players;
mod predicting;
#[cfg(all(feature = "cluster", target_os = "linux"))]
mod processes;
mod strangers;

use net::{Net, Weather, address};
use rowcast::{Game, internal};
use rowcast_host::{Dedicated, Guest};
use rowcast_online::{Call, Client, Door, Identity, JoinKey, Link, Server, Version};
use rowcast_sim::{Input, World};
use rowcast_tables::rows::Body;
use rowcast_tables::{Audience, EventCursor, Information};
use std::time::Duration;

const SERVER: u16 = 1;
const KEY: JoinKey = JoinKey([1; 32]);

struct Seat {
    guest: Guest,
    shown: Option<World>,
    input: Input,
    /// Of a tick.
    owed: f64,
    /// The kind of each event that it has shown.
    heard: Vec<&'static str>,
    events: EventCursor,
}

impl Seat {
    fn info(&self) -> &Information {
        &self.shown.as_ref().unwrap().info
    }

    fn number(&self) -> u8 {
        self.guest.number().unwrap()
    }

    fn body(&self) -> &Body {
        body_of(self.info(), self.number())
    }

    fn set(&mut self, action: &str, value: f32) {
        self.input.set(1, Input::check(self.info().content(), action, value).unwrap(), value);
    }

    fn trouble(&self) -> String {
        self.guest.problem().map(|it| it.message).unwrap_or_default()
    }

    /// Lets a sixtieth of a second pass.
    fn go_on(&mut self) {
        self.owed += self.guest.pace();
        while self.owed >= 1.0 {
            self.owed -= 1.0;
            self.tick();
        }
    }

    fn tick(&mut self) {
        self.shown = self.guest.receive().unwrap().or(self.shown.take());
        let Some(shown) = &mut self.shown else {
            return self.guest.client.transmit();
        };
        self.guest.tick((&self.input, 1), shown, &mut ()).unwrap();
        self.input.choices.clear();
        self.heard.extend(self.events.read(&shown.info).map(|it| it.kind.word()));
    }
}

fn body_of(info: &Information, number: u8) -> &Body {
    let player = info.players.iter().find(|it| it.number == i64::from(number)).unwrap();
    info.bodies.get(&player.body).unwrap()
}

fn version(game: &Game) -> Version {
    Version::of(internal::content(game), &[], internal::build())
}

/// A server and its clients.
struct Match {
    game: Game,
    net: Net,
    served: Dedicated,
    seats: Vec<Seat>,
    ports: u16,
}

fn serve(game: &Game, net: &Net, world: World) -> Dedicated {
    let allowance = Server::allowance(world.content().setting.only());
    let (link, level) =
        (Link::listening(net.port(SERVER), allowance).unwrap(), world.info.progress.level);
    let mut served =
        Dedicated::new(world, link, Door { key: Some(KEY), version: version(game) }).unwrap();
    served.first_level = level;
    served
}

impl Match {
    fn new(game: Game, weather: Weather, seed: u64) -> Match {
        Match::in_level(game, None, Net::new(weather, seed))
    }

    fn in_level(game: Game, level: Option<&str>, net: Net) -> Match {
        let served = serve(&game, &net, internal::simulation(&game, level, None).unwrap());
        Match { game, net, served, seats: Vec::new(), ports: SERVER }
    }

    fn link(&mut self) -> Link {
        self.ports += 1;
        Link::calling(self.net.port(self.ports))
    }

    /// `who` tells identities apart.
    fn call(&self, who: u8, name: Option<&str>) -> Call {
        let (identity, version) = (Identity::new(&[who; 32]).unwrap(), version(&self.game));
        let (server, name) = (address(SERVER), name.map(Into::into));
        Call { server, key: Some(KEY), insists: true, identity, name, version }
    }

    fn seat(&mut self, call: Call) -> Seat {
        let client = Client::new(self.link(), call, internal::content(&self.game).clone()).unwrap();
        let guest = Guest::new(client, internal::assets(&self.game).clone());
        let (shown, input, owed, heard, events) = Default::default();
        Seat { guest, shown, input, owed, heard, events }
    }

    /// Gives its place among the seats, once it has joined or been refused.
    fn knock(&mut self, call: Call) -> usize {
        let (seat, at) = (self.seat(call), self.seats.len());
        self.seats.push(seat);
        self.until(|it| it.seats[at].shown.is_some() || it.seats[at].guest.closure.is_some());
        at
    }

    #[track_caller]
    fn join(&mut self, who: u8, name: &str) -> usize {
        let at = self.knock(self.call(who, Some(name)));
        assert_eq!(self.seats[at].trouble(), "");
        at
    }

    fn pass_time(&self) {
        self.net.air().now += Duration::from_secs(1) / 60;
    }

    fn run(&mut self, ticks: usize) {
        for _ in 0..ticks {
            self.pass_time();
            self.served.tick().unwrap();
            self.seats.iter_mut().for_each(Seat::go_on);
        }
        assert_eq!(self.served.faults.new, []);
    }

    /// Gives the ticks that it took.
    #[track_caller]
    fn until(&mut self, is_done: impl Fn(&Match) -> bool) -> usize {
        let ticks = (0..60 * 120).find(|_| {
            is_done(self) || {
                self.run(1);
                false
            }
        });
        ticks.unwrap_or_else(|| panic!("it never came about: {:?}", self.served.log))
    }

    fn info(&self) -> &Information {
        &self.served.world.info
    }

    #[track_caller]
    fn assert_logged(&self, words: &str) {
        assert!(
            self.served.log.iter().any(|it| it.contains(words)),
            "{words:?} is not in {:?}",
            self.served.log
        );
    }

    /// Stops the world, and waits until each client has all that it may see and no more.
    #[track_caller]
    fn assert_replicated(&mut self) {
        let last = self.served.server.published() + 1;
        for _ in 0..600 {
            self.pass_time();
            self.served.server.receive();
            self.served.server.publish(&self.served.world.info);
            self.served.server.transmit();
            self.seats.iter_mut().for_each(Seat::go_on);
            if self.served.server.has_delivered(last) {
                break;
            }
        }
        for seat in self.seats.iter().filter(|it| it.guest.closure.is_none()) {
            let audience = Audience::Player(self.served.world.player(seat.number()).unwrap().id);
            let mut wanted = Information::new(self.info().content().clone()).unwrap();
            wanted.apply(&self.info().changes(&mut Default::default(), audience)).unwrap();
            let differences = wanted.diff(seat.guest.client.ledger.rows(), Audience::Save);
            assert_eq!(differences.changes, []);
        }
    }
}
