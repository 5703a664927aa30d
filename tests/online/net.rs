//! A network within the test, with a clock of its own. It delays, loses, reorders and damages packets
//! as its seed says.

use fastrand::Rng;
use rowcast_online::Port;
use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Default)]
pub struct Weather {
    /// Each way, in seconds: the mean, and the most by which a packet differs from that.
    pub delay: f64,
    pub jitter: f64,
    /// The parts of all packets that are lost, and that come a second time with bytes changed.
    pub loss: f64,
    pub damage: f64,
}

/// A round trip of 100 ms, in which packets of neighbouring ticks can change places.
pub const POOR: Weather = Weather { delay: 0.05, jitter: 0.02, loss: 0.05, damage: 0.0 };

/// With its sender.
type Packet = (SocketAddr, Vec<u8>);

pub struct Air {
    pub now: Instant,
    pub weather: Weather,
    random: Rng,
    /// By port, and then by when they arrive.
    flying: BTreeMap<u16, BTreeMap<(Instant, u64), Packet>>,
    /// All that has been sent, if it is kept.
    pub overheard: Option<Vec<u8>>,
}

#[derive(Clone)]
pub struct Net(pub Arc<Mutex<Air>>);

pub fn address(port: u16) -> SocketAddr {
    (Ipv4Addr::LOCALHOST, port).into()
}

pub fn mutate(bytes: &mut Vec<u8>, random: &mut Rng) {
    for _ in 0..random.usize(1..4) {
        let at = random.usize(..=bytes.len());
        match random.u8(..8) {
            0 => bytes.truncate(at),
            1 => drop(bytes.splice(at..at, vec![0xff; random.usize(1..10)])),
            2..5 => bytes.get_mut(at).into_iter().for_each(|it| *it ^= 1 << random.u8(..8)),
            _ => bytes.get_mut(at).into_iter().for_each(|it| *it = random.u8(..)),
        }
    }
}

impl Net {
    pub fn new(weather: Weather, seed: u64) -> Net {
        let (now, random, flying) = (Instant::now(), Rng::with_seed(seed), BTreeMap::new());
        Net(Arc::new(Air { now, weather, random, flying, overheard: None }.into()))
    }

    pub fn air(&self) -> std::sync::MutexGuard<'_, Air> {
        self.0.lock().unwrap()
    }

    pub fn port(&self, number: u16) -> Box<dyn Port> {
        Box::new(Socket(self.clone(), number))
    }
}

struct Socket(Net, u16);

impl Port for Socket {
    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        let Air { now, weather, random, flying, overheard } = &mut *self.0.air();
        overheard.iter_mut().for_each(|it| it.extend(packet));
        let mut copies = Vec::from_iter((random.f64() >= weather.loss).then(|| packet.to_vec()));
        if random.f64() < weather.damage {
            copies.push(packet.into());
            mutate(copies.last_mut().unwrap(), random);
        }
        for copy in copies {
            let delay = weather.delay + weather.jitter * (2.0 * random.f64() - 1.0);
            let queue = flying.entry(to.port()).or_default();
            let due = *now + Duration::from_secs_f64(delay);
            let turn = queue.range(..=(due, u64::MAX)).next_back().map_or(0, |it| it.0.1 + 1);
            queue.insert((due, turn), (address(self.1), copy));
        }
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let Air { now, flying, .. } = &mut *self.0.air();
        let due = flying.get_mut(&self.1)?.first_entry().filter(|it| it.key().0 <= *now)?;
        let (from, packet) = due.remove();
        buffer[..packet.len()].copy_from_slice(&packet);
        Some((packet.len(), from))
    }

    fn now(&self) -> Instant {
        self.0.air().now
    }
}
