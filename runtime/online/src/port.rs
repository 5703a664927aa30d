//! Where packets come and go, and the time that they go by.

use crate::trouble;
use quinn_udp::{RecvMeta, Transmit, UdpSocketState};
use rowcast_tables::Problem;
use std::collections::VecDeque;
use std::io::{ErrorKind, IoSliceMut};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::ops::Range;
use std::time::Instant;

/// Neither way waits, and either may lose packets.
pub trait Port: Send {
    fn send(&mut self, to: SocketAddr, packet: &[u8]);
    /// Packets of one length, end to end; the last may be shorter.
    fn send_run(&mut self, to: SocketAddr, packets: &[u8], length: usize) {
        packets.chunks(length).for_each(|it| self.send(to, it));
    }
    /// The most packets in a run.
    fn longest_run(&self) -> usize {
        1
    }
    /// The length of the next packet, and its sender.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)>;
    fn now(&self) -> Instant;
}

/// The system is asked for so many runs of packets at once, each of at most so many bytes.
const RUNS: usize = 8;
const RUN_BYTES: usize = 64 << 10;

/// Where the system can, it takes and gives many packets in one call.
pub struct Udp {
    socket: UdpSocket,
    state: UdpSocketState,
    runs: Vec<u8>,
    /// The packets among those that nobody has taken yet.
    arrived: VecDeque<(Range<usize>, SocketAddr)>,
    pub address: SocketAddr,
}

impl Udp {
    pub fn listen(address: SocketAddr) -> Result<Udp, Problem> {
        let open = || {
            let socket = UdpSocket::bind(address)?;
            let (state, address) = (UdpSocketState::new((&socket).into())?, socket.local_addr()?);
            Ok(Udp {
                socket,
                state,
                runs: vec![0; RUNS * RUN_BYTES],
                arrived: VecDeque::new(),
                address,
            })
        };
        open().map_err(|why: std::io::Error| {
            let problem = trouble(format!("cannot listen at {address}: {why}"));
            match why.kind() {
                ErrorKind::AddrInUse => problem.help("stop what is there, or name another port"),
                _ => problem.help("name an address of this machine, or 0.0.0.0 for all of them"),
            }
        })
    }

    /// For calling a server. It is open beyond loopback only if the server is.
    pub fn towards(server: SocketAddr) -> Result<Udp, Problem> {
        let own: IpAddr = match (server.is_ipv4(), server.ip().is_loopback()) {
            (true, true) => Ipv4Addr::LOCALHOST.into(),
            (true, false) => Ipv4Addr::UNSPECIFIED.into(),
            (false, true) => Ipv6Addr::LOCALHOST.into(),
            (false, false) => Ipv6Addr::UNSPECIFIED.into(),
        };
        Udp::listen((own, 0).into())
    }

    fn fetch(&mut self) {
        let (mut runs, mut metas) = (self.runs.chunks_mut(RUN_BYTES), [RecvMeta::default(); RUNS]);
        let mut runs = [(); RUNS].map(|()| IoSliceMut::new(runs.next().unwrap_or_default()));
        let count = match self.state.recv((&self.socket).into(), &mut runs, &mut metas) {
            Ok(count) => count,
            Err(why) if why.kind() == ErrorKind::WouldBlock => 0,
            // Windows tells here of a packet that was too long, or that nobody took.
            Err(_) => return self.arrived.push_back((0..0, self.address)),
        };
        for (run, RecvMeta { addr, len, stride, .. }) in metas.into_iter().take(count).enumerate() {
            let (start, stride) = (run * RUN_BYTES, stride.max(1));
            let starts = (start..start + len.max(1)).step_by(stride);
            self.arrived.extend(starts.map(|it| (it..(it + stride).min(start + len), addr)));
        }
    }
}

impl Port for Udp {
    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        self.send_run(to, packet, packet.len());
    }

    fn send_run(&mut self, destination: SocketAddr, contents: &[u8], length: usize) {
        let segment_size = (length < contents.len()).then_some(length);
        let run = Transmit { destination, ecn: None, contents, segment_size, src_ip: None };
        // What cannot be sent is as good as lost on the way.
        let _ = self.state.try_send((&self.socket).into(), &run);
    }

    fn longest_run(&self) -> usize {
        self.state.max_gso_segments().min(16)
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        if self.arrived.is_empty() {
            self.fetch();
        }
        let (bytes, from) = self.arrived.pop_front()?;
        let length = bytes.len().min(buffer.len());
        buffer[..length].copy_from_slice(&self.runs[bytes][..length]);
        Some((length, from))
    }

    fn now(&self) -> Instant {
        Instant::now()
    }
}
