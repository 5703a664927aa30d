//! A connection to a master that has proved that it holds the key.

use crate::messages::{BEAT, Call, Frame, Id, STANDING, TO_ALL, TO_MASTER, TO_ONE, Word};
use crate::messages::{decode, encode};
use crate::{Key, Link, Outlet, key, trouble};
use rowcast_tables::Problem;
use std::net::{SocketAddr, TcpStream, ToSocketAddrs};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

const USUAL_PORT: u16 = 7447;
const KNOCK: Duration = Duration::from_secs(1);
/// A master that says nothing for so long has gone.
const SILENCE: Duration = BEAT.saturating_mul(6);
const HELLO_AGAIN: Duration = Duration::from_millis(50);
/// Frames beyond so many waiting bytes are dropped. The gap that they leave brings all rows anew.
const MOST_WAITING: usize = 64 << 20;

/// A host's name or number, and a port.
#[derive(Clone, Debug)]
pub struct Address(String, u16);

impl std::str::FromStr for Address {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Address, Self::Err> {
        let text = text.trim().trim_start_matches("tcp/").trim_start_matches("tls/");
        let is_bare = text.parse::<std::net::IpAddr>().is_ok() || text.ends_with(']');
        let (host, port) = match text.rsplit_once(':').filter(|_| !is_bare) {
            Some((host, port)) => (host, port.parse().ok()),
            None => (text, text.parse::<u16>().is_err().then_some(USUAL_PORT)),
        };
        let host = Some(host.trim_matches(['[', ']']))
            .filter(|it| !it.is_empty() && !it.contains(['/', ' ']));
        let address = host.zip(port).map(|(host, port)| Address(host.into(), port));
        address.ok_or("give a host and a port, such as 10.0.0.1:7447")
    }
}

impl std::fmt::Display for Address {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Address(host, port) = self;
        if host.contains(':') { write!(f, "[{host}]:{port}") } else { write!(f, "{host}:{port}") }
    }
}

impl Address {
    /// It is never empty, and has IPv4 first.
    pub fn resolve(&self) -> Result<Vec<SocketAddr>, Problem> {
        let mut all = Vec::from_iter((&*self.0, self.1).to_socket_addrs().into_iter().flatten());
        all.sort_by_key(SocketAddr::is_ipv6);
        if all.is_empty() {
            Err(trouble(format!("no host is called {:?}", self.0)))
        } else {
            Ok(all)
        }
    }
}

pub type Message = (Word, Vec<u8>);

/// What the network's threads know of a connection.
struct Pulse {
    /// Of the last beat, which only a master that knows this caller sends. Frames tell nothing, as
    /// zenoh connects again by itself, even to another master. None once the link has closed.
    heard_at: Mutex<Option<Instant>>,
    waiting: AtomicUsize,
}

pub struct Caller {
    id: Id,
    outlet: Outlet,
    inbox: Receiver<Message>,
    pub pieces: Receiver<Message>,
    pulse: Arc<Pulse>,
    /// The master's.
    pub version: String,
    _link: Link,
}

impl Pulse {
    fn take(&self, bytes: &[u8], inbox: &Sender<Message>, pieces: &Sender<Message>) {
        let is_full = self.waiting.load(Ordering::Relaxed) > MOST_WAITING;
        match decode(bytes) {
            None => {}
            Some((Word::Beat, _)) => {
                if let Ok(Some(heard_at)) = self.heard_at.lock().as_deref_mut() {
                    *heard_at = Instant::now();
                }
            }
            Some((Word::Frame(Frame { start: None, .. }) | Word::Swap(_), _)) if is_full => {}
            Some((word @ Word::Piece { .. }, tail)) => drop(pieces.send((word, tail.into()))),
            Some((word, tail)) => {
                self.waiting.fetch_add(size_of::<Message>() + tail.len(), Ordering::Relaxed);
                inbox.send((word, tail.into())).ok();
            }
        }
    }
}

/// None if something is there, and TLS fails. zenoh does not tell the two apart.
fn connect(address: &Address, key: &Key) -> Result<Option<Link>, Problem> {
    for socket in address.resolve()? {
        match Link::connect(socket, key) {
            Err(problem) if !cfg!(feature = "zenoh") => return Err(problem),
            // The master may have come just now.
            Err(_) if TcpStream::connect_timeout(&socket, KNOCK).is_ok() => {
                return Ok(Link::connect(socket, key).ok());
            }
            Err(_) => {}
            Ok(link) => return Ok(Some(link)),
        }
    }
    Err(trouble(format!("no master answers at {address}")))
}

impl Caller {
    /// Until the master has given its proof, it learns only a random id. A node `takes_frames`.
    pub fn dial(address: &Address, key: &Key, takes_frames: bool) -> Result<Caller, Problem> {
        let refused = || {
            trouble(format!(
                "whatever answers at {address} is frozen, or is not a master that holds this key"
            ))
            .help("give both the same key file, and name an address of the master's own machine")
        };
        let mut link = connect(address, key)?.ok_or_else(refused)?;
        let (id, (post, inbox), (deliver, pieces)) = (Id(key::random()?), channel(), channel());
        let pulse = Arc::new(Pulse { heard_at: Some(Instant::now()).into(), waiting: 0.into() });
        for topic in takes_frames.then(|| TO_ALL.into()).into_iter().chain([id.under(TO_ONE)]) {
            let (pulse, post, deliver) = (pulse.clone(), post.clone(), deliver.clone());
            link.hear(&topic, move |it| pulse.take(it, &post, &deliver))?;
        }
        let missed = pulse.clone();
        link.miss(TO_MASTER, move |_| drop(missed.heard_at.lock().map(|mut it| it.take())))?;
        link.stand(&id.under(STANDING))?;
        let outlet = link.outlet(TO_MASTER)?;
        let mut caller =
            Caller { id, outlet, inbox, pieces, pulse, version: String::new(), _link: link };
        caller.version = caller.challenge(key).ok_or_else(refused)?;
        Ok(caller)
    }

    /// Gives the master's version.
    fn challenge(&self, key: &Key) -> Option<String> {
        let (start, mut next_hello) = (Instant::now(), Duration::ZERO);
        while start.elapsed() < SILENCE {
            if start.elapsed() >= next_hello {
                self.call(Call::Hello, &[]);
                next_hello = start.elapsed() + HELLO_AGAIN;
            }
            if let Some((Word::Proof { proof, version }, _)) = self.next(HELLO_AGAIN) {
                // The hash's own comparison takes a fixed time.
                return (key.proof(&self.id.0) == proof).then_some(version);
            }
        }
        None
    }

    pub fn call(&self, call: Call, tail: &[u8]) {
        self.outlet.put(encode(&(self.id, call), tail));
    }

    pub fn next(&self, patience: Duration) -> Option<Message> {
        let message = self.inbox.recv_timeout(patience).ok()?;
        self.pulse.waiting.fetch_sub(size_of::<Message>() + message.1.len(), Ordering::Relaxed);
        Some(message)
    }

    pub fn is_cut_off(&self) -> bool {
        let heard_at = self.pulse.heard_at.lock().ok().and_then(|it| *it);
        heard_at.is_none_or(|it| it.elapsed() > SILENCE)
    }
}
