//! Encrypted connections over one port. Each carries messages, which arrive whole and in any order,
//! and datagrams, which may be lost.

mod hub;
mod peer;

use crate::{Port, tls, trouble};
use bytes::Bytes;
use hub::Hub;
use peer::Allowance;
use rowcast_tables::Problem;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

/// How long a link lies untended: while a large message is on its way, and otherwise.
const BUSY_REST: Duration = Duration::from_millis(1);
const REST: Duration = Duration::from_millis(50);
/// In bytes.
const LARGEST_HELLO: usize = 4 << 10;
const LARGEST_SNAPSHOT: usize = 256 << 20;

/// None is used twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(u64);

/// Why a connection ended. The numbers travel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The other end has stopped of its own accord.
    Stopped = 0,
    /// Nobody said why.
    Lost = 1,
    Full = 2,
    Key = 3,
    Version = 4,
    /// For what it sent, or because its player has joined from elsewhere.
    Removed = 5,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Closure {
    pub reason: Reason,
    pub words: String,
}

impl Closure {
    pub fn new(reason: Reason, words: impl Into<String>) -> Closure {
        Closure { reason, words: words.into() }
    }
}

pub enum Arrival {
    /// With the other end's address, and a secret that only the two ends of this connection have.
    Opened(SocketAddr, [u8; 32]),
    Message(Vec<u8>),
    Datagram(Bytes),
    /// The last of a connection, unless it was closed from this end.
    Closed(Closure),
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Traffic {
    pub round_trip: Duration,
    /// In bytes of UDP's payload.
    pub received: u64,
    pub sent: u64,
}

pub struct Link(Arc<Mutex<Hub>>);

fn lock(hub: &Mutex<Hub>) -> MutexGuard<'_, Hub> {
    hub.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Link {
    /// A server's. A peer is closed for sending more than `rate` datagrams a second.
    pub fn listening(port: Box<dyn Port>, rate: f64) -> Result<Link, Problem> {
        let (config, allowance) =
            (tls::server().map_err(trouble)?, Allowance::new(LARGEST_HELLO, rate));
        Ok(Link(Arc::new(Hub::new(port, Some(config), allowance).into())))
    }

    pub fn calling(port: Box<dyn Port>) -> Link {
        Link(Arc::new(Hub::new(port, None, Allowance::new(LARGEST_SNAPSHOT, 10_000.0)).into()))
    }

    /// Has a thread tend it whenever its owner does not, as while a level loads.
    pub fn tended(self) -> Result<Link, Problem> {
        let weak = Arc::downgrade(&self.0);
        let tend = move || {
            let once = |hub: Arc<Mutex<Hub>>| {
                let mut hub = lock(&hub);
                let rest = if hub.is_busy() { BUSY_REST } else { REST };
                if hub.idle_for() >= rest {
                    hub.receive();
                    hub.transmit();
                }
                rest
            };
            while let Some(rest) = weak.upgrade().map(once) {
                std::thread::sleep(rest);
            }
        };
        std::thread::Builder::new().name("link".into()).spawn(tend).map_err(trouble)?;
        Ok(self)
    }

    pub fn call(&self, server: SocketAddr) -> Result<PeerId, Problem> {
        let called = lock(&self.0).call(tls::client().map_err(trouble)?, server);
        called.map_err(|_| trouble(format!("{server} is no address that a server can have")))
    }

    pub fn now(&self) -> Instant {
        lock(&self.0).port.now()
    }

    /// All that has come since the last look, in its order.
    pub fn receive(&self) -> Vec<(PeerId, Arrival)> {
        let mut hub = lock(&self.0);
        hub.receive();
        std::mem::take(&mut hub.arrivals)
    }

    /// Nothing that is sent leaves before this.
    pub fn transmit(&self) {
        lock(&self.0).transmit();
    }

    pub fn send(&self, to: PeerId, parts: Vec<Bytes>) {
        lock(&self.0).peers.get_mut(&to).into_iter().for_each(|it| it.send(parts.clone()));
    }

    pub fn send_datagram(&self, to: PeerId, bytes: Vec<u8>) {
        if let Some(peer) = lock(&self.0).peers.get_mut(&to) {
            let _ = peer.connection.datagrams().send(bytes.into(), true);
        }
    }

    pub fn close(&self, peer: PeerId, closure: &Closure) {
        let hub = &mut *lock(&self.0);
        hub.peers.get_mut(&peer).into_iter().for_each(|it| it.close(hub.port.now(), closure));
    }

    pub fn traffic(&self, peer: PeerId) -> Option<Traffic> {
        let stats = lock(&self.0).peers.get(&peer)?.connection.stats();
        let (received, sent) = (stats.udp_rx.bytes, stats.udp_tx.bytes);
        Some(Traffic { round_trip: stats.path.rtt, received, sent })
    }
}
