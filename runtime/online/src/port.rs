//! Where packets come and go, and the time that they go by.

use crate::trouble;
use rowcast_tables::Problem;
use std::io::ErrorKind;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::time::Instant;

/// Neither way waits, and either may lose packets.
pub trait Port: Send {
    fn send(&mut self, to: SocketAddr, packet: &[u8]);
    /// The length of the next packet, and its sender.
    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)>;
    fn now(&self) -> Instant;
}

pub struct Udp {
    socket: UdpSocket,
    pub address: SocketAddr,
}

impl Udp {
    pub fn listen(address: SocketAddr) -> Result<Udp, Problem> {
        let open = || {
            let socket = UdpSocket::bind(address)?;
            socket.set_nonblocking(true)?;
            Ok(Udp { address: socket.local_addr()?, socket })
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
}

impl Port for Udp {
    fn send(&mut self, to: SocketAddr, packet: &[u8]) {
        // What cannot be sent is as good as lost on the way.
        let _ = self.socket.send_to(packet, to);
    }

    fn receive(&mut self, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        match self.socket.recv_from(buffer) {
            Err(why) if why.kind() == ErrorKind::WouldBlock => None,
            // Windows tells here of a packet that was too long, or that nobody took.
            received => Some(received.unwrap_or((0, self.address))),
        }
    }

    fn now(&self) -> Instant {
        Instant::now()
    }
}
