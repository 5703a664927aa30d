//! Hands one port's packets to their connections, and sends what those have to say.

use super::peer::{Allowance, Peer};
use super::{Arrival, PeerId};
use crate::{Port, tls};
use quinn_proto::{
    ClientConfig, ConnectError, Connection, ConnectionHandle, DatagramEvent, Endpoint, Incoming,
    ServerConfig, Transmit,
};
use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

/// In one look, so that a flood cannot stop the game.
const MOST_PACKETS: usize = 2048;
const MOST_HANDSHAKES: usize = 8;
/// Of connections that have not yet said hello: in all, and from one host.
const MOST_STRANGERS: usize = 256;
const MOST_STRANGERS_OF_A_HOST: usize = 64;

pub struct Hub {
    pub port: Box<dyn Port>,
    endpoint: Endpoint,
    pub peers: BTreeMap<PeerId, Peer>,
    ids: BTreeMap<ConnectionHandle, PeerId>,
    count: u64,
    allowance: Allowance,
    pub arrivals: Vec<(PeerId, Arrival)>,
    looked_at: Instant,
    outgoing: Vec<u8>,
}

impl Hub {
    pub fn new(port: Box<dyn Port>, server: Option<ServerConfig>, allowance: Allowance) -> Hub {
        Hub {
            endpoint: Endpoint::new(Default::default(), server.map(Into::into), false, None),
            peers: BTreeMap::new(),
            ids: BTreeMap::new(),
            count: 0,
            arrivals: Vec::new(),
            looked_at: port.now(),
            outgoing: Vec::new(),
            allowance,
            port,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.peers.values().any(Peer::is_busy)
    }

    pub fn idle_for(&self) -> Duration {
        self.port.now().saturating_duration_since(self.looked_at)
    }

    pub fn call(&mut self, config: ClientConfig, to: SocketAddr) -> Result<PeerId, ConnectError> {
        self.endpoint.connect(self.port.now(), config, to, tls::NAME).map(|it| self.add(it))
    }

    fn add(&mut self, (handle, connection): (ConnectionHandle, Connection)) -> PeerId {
        self.count += 1;
        let id = PeerId(self.count);
        self.ids.insert(handle, id);
        self.peers.insert(id, Peer::new(handle, connection, self.allowance, self.port.now()));
        id
    }

    pub fn receive(&mut self) {
        let (now, mut buffer, mut handshakes) = (self.port.now(), [0; 2048], MOST_HANDSHAKES);
        self.looked_at = now;
        for _ in 0..MOST_PACKETS {
            let Some((length, from)) = self.port.receive(&mut buffer) else { break };
            self.outgoing.clear();
            let packet = buffer[..length].into();
            let reply =
                match self.endpoint.handle(now, from, None, None, packet, &mut self.outgoing) {
                    Some(DatagramEvent::ConnectionEvent(handle, event)) => {
                        if let Some(peer) =
                            self.ids.get(&handle).and_then(|it| self.peers.get_mut(it))
                        {
                            peer.connection.handle_event(event);
                        }
                        None
                    }
                    Some(DatagramEvent::NewConnection(it)) => self.answer(it, now, &mut handshakes),
                    Some(DatagramEvent::Response(reply)) => Some(reply),
                    None => None,
                };
            reply
                .into_iter()
                .for_each(|it| self.port.send(it.destination, &self.outgoing[..it.size]));
        }
        for (&id, peer) in &mut self.peers {
            peer.attend(now, &mut |it| self.arrivals.push((id, it)));
        }
    }

    /// A caller first shows that it hears at its address. One that is ignored calls again.
    fn answer(&mut self, call: Incoming, now: Instant, handshakes: &mut usize) -> Option<Transmit> {
        if !call.remote_address_validated() {
            let retried = self.endpoint.retry(call, &mut self.outgoing);
            return retried.map_err(|it| self.endpoint.ignore(it.into_incoming())).ok();
        }
        let strangers = || self.peers.values().filter(|it| it.is_stranger());
        let is_alike =
            |it: &&Peer| it.connection.remote_address().ip() == call.remote_address().ip();
        if *handshakes == 0
            || strangers().count() >= MOST_STRANGERS
            || strangers().filter(is_alike).count() >= MOST_STRANGERS_OF_A_HOST
        {
            self.endpoint.ignore(call);
            return None;
        }
        *handshakes -= 1;
        let accepted = self.endpoint.accept(call, now, &mut self.outgoing, None);
        accepted.map(|it| self.add(it)).err()?.response
    }

    pub fn transmit(&mut self) {
        let Hub { port, endpoint, peers, ids, outgoing, .. } = self;
        let now = port.now();
        peers.retain(|_, peer| {
            peer.go_on_sending();
            while let Some(event) = peer.connection.poll_endpoint_events() {
                let is_drained = event.is_drained();
                let reply = endpoint.handle_event(peer.handle, event);
                reply.into_iter().for_each(|it| peer.connection.handle_event(it));
                if is_drained {
                    ids.remove(&peer.handle);
                    return false;
                }
            }
            outgoing.clear();
            while let Some(run) = peer.connection.poll_transmit(now, port.longest_run(), outgoing) {
                let length = run.segment_size.unwrap_or(run.size);
                port.send_run(run.destination, &outgoing[..run.size], length);
                outgoing.clear();
            }
            true
        });
    }
}
