//! A client's end: it sends commands until they have come, and keeps the server's rows in a ledger.

use crate::messages::{
    Command, FURTHEST_AHEAD, Header, Hello, LARGEST_STEERING, Steering, decode, encode,
};
use crate::{Arrival, Closure, Identity, JoinKey, Link, PeerId, Reason, Traffic, Version};
use rowcast_tables::{Content, Ledger, Problem};
use std::collections::VecDeque;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// In bytes: what a `Steering` takes besides its commands.
const HEADING: usize = 24;

/// Where to join, and as whom.
pub struct Call {
    pub server: SocketAddr,
    pub key: Option<JoinKey>,
    /// Whether a server that does not prove that it holds the key is refused.
    pub insists: bool,
    pub identity: Identity,
    pub name: Option<String>,
    pub version: Version,
}

pub enum Report {
    /// The ledger has taken a snapshot. One with no base has started it anew.
    Rows(Header),
    Closed(Closure),
}

pub struct Client {
    link: Link,
    pub call: Call,
    peer: Option<PeerId>,
    secret: [u8; 32],
    arrivals: VecDeque<(PeerId, Arrival)>,
    pub ledger: Ledger,
    /// Of the newest snapshot of this connection.
    newest: Option<(Header, Instant)>,
    /// Those that the server may lack, each with its size; and how many went before them.
    commands: VecDeque<(Command, usize)>,
    first: u64,
    /// As it last stood.
    traffic: Traffic,
}

impl Client {
    pub fn new(link: Link, call: Call, content: Arc<Content>) -> Result<Client, Problem> {
        let (ledger, (arrivals, commands, traffic)) =
            (Ledger::new(content, 0)?, Default::default());
        let (peer, secret, newest, first) = (None, [0; 32], None, 0);
        let mut client =
            Client { link, call, peer, secret, arrivals, ledger, newest, commands, first, traffic };
        client.call_again().map(|()| client)
    }

    /// Commands count from 0 again.
    pub fn call_again(&mut self) -> Result<(), Problem> {
        self.hang_up(&Closure::new(Reason::Stopped, ""));
        self.peer = Some(self.link.call(self.call.server)?);
        self.link.transmit();
        Ok(())
    }

    pub fn hang_up(&mut self, closure: &Closure) {
        self.traffic = self.traffic();
        self.peer.take().into_iter().for_each(|it| self.link.close(it, closure));
        (self.newest, self.commands, self.first) = (None, VecDeque::new(), 0);
        self.link.transmit();
    }

    pub fn traffic(&self) -> Traffic {
        self.peer.and_then(|it| self.link.traffic(it)).unwrap_or(self.traffic)
    }

    /// Since the last snapshot came; none before the first of a connection.
    pub fn silence(&self) -> Option<Duration> {
        self.newest.as_ref().map(|it| self.link.now() - it.1)
    }

    /// Looks at the port. `next_report` then gives what has come.
    pub fn receive(&mut self) {
        self.arrivals.extend(self.link.receive());
    }

    pub fn next_report(&mut self) -> Option<Report> {
        loop {
            let (peer, arrival) = self.arrivals.pop_front()?;
            let taken = match arrival {
                _ if Some(peer) != self.peer => continue,
                Arrival::Opened(_, secret) => {
                    let Call { key, insists, identity, name, version, .. } = &self.call;
                    let hello = Hello::new(&secret, key.as_ref(), identity, version.clone());
                    let hello = Hello { insists: *insists, name: name.clone(), ..hello };
                    self.link.send(peer, vec![encode(&hello).into()]);
                    self.secret = secret;
                    continue;
                }
                Arrival::Datagram(_) => continue,
                Arrival::Message(bytes) => self.take(&bytes),
                Arrival::Closed(closure) => Err(closure),
            };
            match taken {
                Ok(None) => {}
                Ok(Some(header)) => return Some(Report::Rows(header)),
                Err(closure) => {
                    self.hang_up(&closure);
                    return Some(Report::Closed(closure));
                }
            }
        }
    }

    /// None for a snapshot that a later one has overtaken.
    fn take(&mut self, bytes: &[u8]) -> Result<Option<Header>, Closure> {
        let unreadable = || Closure::new(Reason::Lost, "it sent rows that cannot be read");
        let (header, rows) = decode::<Header>(bytes).ok_or_else(unreadable)?;
        let (number, taken) = self.newest.as_ref().map_or((0, 0), |it| (it.0.number, it.0.taken));
        if header.number <= number {
            return Ok(None);
        }
        if ![taken, header.taken, header.received, self.sent()].is_sorted() {
            return Err(unreadable());
        }
        if header.base.is_none() || self.newest.is_none() {
            let wanted = self.call.key.as_ref().map(|it| it.proof("server", &self.secret));
            if self.call.insists && wanted != header.proof.map(Into::into) {
                return Err(Closure::new(Reason::Key, "the server does not hold the key"));
            }
            let ledger = Ledger::new(self.ledger.rows().content().clone(), 0);
            let mut ledger = ledger.map_err(|_| unreadable())?;
            ledger.read(None, header.number, rows).ok_or_else(unreadable)?;
            self.ledger = ledger;
        } else {
            self.ledger.read(header.base, header.number, rows).ok_or_else(unreadable)?;
        }
        self.commands.drain(..header.received.saturating_sub(self.first) as usize);
        self.first = self.first.max(header.received);
        self.newest = Some((header.clone(), self.link.now()));
        Ok(Some(header))
    }

    /// How many commands this connection has been given.
    pub fn sent(&self) -> u64 {
        self.first + self.commands.len() as u64
    }

    /// Whether the server can be given another command.
    pub fn has_room(&self) -> bool {
        let rate = self.ledger.rows().content().setting.only().tick_rate as u64;
        self.newest.as_ref().is_some_and(|it| self.sent() - it.0.taken < FURTHEST_AHEAD * rate)
    }

    /// Whether one datagram can hold it.
    pub fn fits(command: &Command) -> bool {
        encode(command).len() + HEADING <= LARGEST_STEERING
    }

    pub fn add(&mut self, command: Command) {
        let size = encode(&command).len();
        self.commands.push_back((command, size));
    }

    /// Once in each tick.
    pub fn transmit(&mut self) {
        if let Some((peer, (header, _))) = self.peer.zip(self.newest.as_ref()) {
            let mut size = HEADING;
            let fitting = self.commands.iter().take_while(|it| {
                size += it.1;
                size <= LARGEST_STEERING
            });
            let commands = fitting.map(|it| it.0.clone()).collect();
            let steering = Steering { seen: header.number, first: self.first, commands };
            self.link.send_datagram(peer, encode(&steering));
        }
        self.link.transmit();
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.hang_up(&Closure::new(Reason::Stopped, ""));
    }
}
