//! A server's end: it lets clients in, queues their input, and sends each the change since the
//! last snapshot that it has acknowledged.

mod commands;
mod door;
mod receipts;

pub use commands::Turn;
pub use door::{Applicant, Door};

use crate::messages::{Header, LARGEST_STEERING, Steering, decode, encode};
use crate::{Arrival, Closure, Link, PeerId, Reason, Traffic};
use bytes::Bytes;
use commands::Commands;
use receipts::Receipts;
use rowcast_tables::rows::{Player, Setting};
use rowcast_tables::{Content, Information, Ledger, Problem, RowId};
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::Arc;

/// In seconds. The ledger keeps all that has changed since a client's last acknowledgement, so it
/// cannot wait for ever.
const LONGEST_LAG: u64 = 120;

/// In bytes a second. Newcomers wait for their turn at this rate, so that joining over and over
/// cannot keep a server writing out a large world.
const JOINING_RATE: u64 = 4 << 20;

pub enum News {
    Applies(Applicant),
    Refused(SocketAddr, Closure),
    /// Of the player with this number.
    Gone(u8, Closure),
}

struct Seat {
    peer: PeerId,
    player: RowId<Player>,
    proof: Option<[u8; 32]>,
    commands: Commands,
    receipts: Receipts,
}

pub struct Server {
    link: Link,
    door: Door,
    /// Those that have not yet said hello, with their connections' secrets.
    callers: BTreeMap<PeerId, (SocketAddr, [u8; 32])>,
    /// By player number.
    seats: BTreeMap<u8, Seat>,
    ledger: Ledger,
    /// The first number at which a whole world may be written again.
    next_whole: u64,
    news: Vec<News>,
}

impl Server {
    /// The most datagrams that a client may send in a second: twice what it needs to.
    pub fn allowance(setting: &Setting) -> f64 {
        2.0 * setting.tick_rate as f64 * f64::from(setting.time_scale.max(1.0))
    }

    pub fn new(link: Link, door: Door, content: Arc<Content>) -> Result<Server, Problem> {
        let (callers, seats, news) = Default::default();
        Ok(Server {
            link,
            door,
            callers,
            seats,
            ledger: Ledger::new(content, 0)?,
            next_whole: 0,
            news,
        })
    }

    fn setting(&self) -> &Setting {
        self.ledger.rows().content().setting.only()
    }

    /// Takes in all that has come, and gives what the game must answer.
    pub fn receive(&mut self) -> Vec<News> {
        for (peer, arrival) in self.link.receive() {
            let seated = self.seats.iter().find(|it| it.1.peer == peer).map(|it| *it.0);
            match (arrival, seated) {
                (Arrival::Opened(address, secret), _) => {
                    self.callers.insert(peer, (address, secret));
                }
                (Arrival::Datagram(bytes), Some(number)) => {
                    self.steer(number, &bytes).unwrap_or_else(|why| self.remove(number, why));
                }
                (Arrival::Message(_), Some(number)) => self.remove(number, "a second hello came"),
                (Arrival::Closed(closure), Some(number)) => {
                    self.seats.remove(&number);
                    self.news.push(News::Gone(number, closure));
                }
                (arrival, None) => self.hear_caller(peer, arrival),
            }
        }
        std::mem::take(&mut self.news)
    }

    fn hear_caller(&mut self, peer: PeerId, arrival: Arrival) {
        let Some((address, secret)) = self.callers.remove(&peer) else {
            if matches!(arrival, Arrival::Closed(_)) {
                self.news.retain(|it| !matches!(it, News::Applies(it) if it.peer == peer));
            }
            return;
        };
        let judged = match arrival {
            Arrival::Message(hello) => self.door.judge((peer, address, secret), &hello),
            Arrival::Closed(closure) => Err(closure),
            _ => Err(Closure::new(Reason::Removed, "input came before the hello")),
        };
        self.news.push(judged.map_or_else(
            |closure| {
                self.link.close(peer, &closure);
                News::Refused(address, closure)
            },
            News::Applies,
        ));
    }

    fn steer(&mut self, number: u8, bytes: &[u8]) -> Result<(), &'static str> {
        let rate = self.setting().tick_rate as u64;
        let steering = decode::<Steering>(bytes).filter(|it| it.1.is_empty());
        let (steering, _) = steering.ok_or("input could not be read")?;
        let seat = self.seats.get_mut(&number).filter(|_| bytes.len() <= LARGEST_STEERING);
        let seat = seat.ok_or("input was too large")?;
        seat.receipts.acknowledge(steering.seen);
        seat.commands.add(steering, rate)
    }

    /// Whoever had that number has joined again from elsewhere.
    pub fn seat(&mut self, Applicant { peer, proof, .. }: Applicant, player: &Player) {
        let (commands, receipts) = Default::default();
        let seat = Seat { peer, player: player.id, proof, commands, receipts };
        if let Some(old) = self.seats.insert(player.number as u8, seat) {
            let closure =
                Closure::new(Reason::Removed, "the same player has joined from elsewhere");
            self.link.close(old.peer, &closure);
        }
    }

    pub fn refuse(&mut self, applicant: Applicant, closure: Closure) {
        self.link.close(applicant.peer, &closure);
        self.news.push(News::Refused(applicant.address, closure));
    }

    pub fn remove(&mut self, number: u8, why: &str) {
        self.close(number, Closure::new(Reason::Removed, why));
    }

    fn close(&mut self, number: u8, closure: Closure) {
        if let Some(seat) = self.seats.remove(&number) {
            self.link.close(seat.peer, &closure);
            self.news.push(News::Gone(number, closure));
        }
    }

    /// The numbers of the players who are connected.
    pub fn seated(&self) -> impl ExactSizeIterator<Item = u8> {
        self.seats.keys().copied()
    }

    pub fn traffic(&self, number: u8) -> Option<Traffic> {
        self.link.traffic(self.seats.get(&number)?.peer)
    }

    /// What each player does in the next tick.
    pub fn turns(&mut self) -> Vec<(u8, Turn)> {
        let rate = self.setting().tick_rate as u64;
        self.seats.iter_mut().map(|(&number, it)| (number, it.commands.take(rate))).collect()
    }

    /// Goes on in another world, which has a player for each seat.
    pub fn start_over(&mut self, info: &Information) -> Result<(), Problem> {
        (self.ledger, self.next_whole) =
            (Ledger::new(info.content().clone(), self.ledger.number())?, 0);
        for player in info.players.iter() {
            if let Some(seat) = self.seats.get_mut(&(player.number as u8)) {
                (seat.player, seat.receipts) = (player.id, Receipts::default());
            }
        }
        Ok(())
    }

    /// Sends a snapshot to each client that has room for one. Those with one base share its bytes.
    pub fn publish(&mut self, info: &Information) {
        self.ledger.record(info);
        let rate = self.setting().snapshot_rate as u64;
        let (number, mut by_base) = (self.ledger.number(), BTreeMap::<_, Vec<_>>::new());
        for (&player, seat) in self.seats.iter_mut().filter(|it| it.1.receipts.can_send(number)) {
            by_base.entry(seat.receipts.base).or_default().push((player, seat));
        }
        by_base.retain(|base, _| base.is_some() || number >= self.next_whole);
        for (base, seats) in by_base {
            let players = Vec::from_iter(seats.iter().map(|it| it.1.player));
            let (shared, own) = self.ledger.write(base, &players);
            let shared = Bytes::from(shared);
            if base.is_none() {
                self.next_whole = number + shared.len() as u64 * rate / JOINING_RATE;
            }
            for ((player, seat), own) in seats.into_iter().zip(own) {
                let (commands, proof) = (&seat.commands, seat.proof.filter(|_| base.is_none()));
                let (received, taken, waiting) =
                    (commands.received(), commands.taken, commands.waiting());
                let header =
                    encode(&Header { number, base, proof, player, received, taken, waiting });
                seat.receipts.sent(number, shared.len() + own.len());
                self.link.send(seat.peer, vec![header.into(), shared.clone(), own.into()]);
            }
        }
        let longest = LONGEST_LAG * rate;
        let lags = |it: &Seat| it.receipts.oldest().is_some_and(|it| number - it > longest);
        for player in Vec::from_iter(self.seats.iter().filter(|it| lags(it.1)).map(|it| *it.0)) {
            self.close(
                player,
                Closure::new(
                    Reason::Lost,
                    format!("no snapshot was taken for {LONGEST_LAG} seconds"),
                ),
            );
        }
        let oldest = self.seats.values().filter_map(|it| it.receipts.oldest()).min();
        self.ledger.forget_before(oldest.unwrap_or(number));
    }

    /// The number of the newest snapshot.
    pub fn published(&self) -> u64 {
        self.ledger.number()
    }

    /// Whether every client has this snapshot, or a later one.
    pub fn has_delivered(&self, number: u64) -> bool {
        self.seats.values().all(|it| it.receipts.base >= Some(number))
    }

    pub fn transmit(&self) {
        self.link.transmit();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let closure = Closure::new(Reason::Stopped, "");
        self.seats.values().for_each(|it| self.link.close(it.peer, &closure));
        self.link.transmit();
    }
}
