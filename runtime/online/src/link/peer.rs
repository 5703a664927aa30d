//! One connection: each message on a stream of its own, so that none waits for another's lost
//! packet; and the limits on what the other end sends.

use super::{Arrival, Closure, Reason};
use crate::{printable, tls};
use bytes::Bytes;
use quinn_proto::{
    Connection, ConnectionError, ConnectionHandle, Dir, Event, ReadError, StreamId, WriteError,
};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// For how many seconds an unused allowance builds up. A stall brings that many at once.
const BURST: f64 = 5.0;
/// A caller that has sent no message by then is closed.
const PATIENCE: Duration = Duration::from_secs(10);
/// In bytes. A larger message is worth tending a link closely for.
const LARGE: usize = 32 << 10;

/// More messages than this wait only for an end that says that it has what it never took.
const MOST_WAITING: usize = 128;

#[derive(Clone, Copy)]
pub struct Allowance {
    /// Of unfinished messages, together.
    bytes: usize,
    /// Of datagrams and messages, in a second.
    rate: f64,
    left: f64,
}

impl Allowance {
    pub fn new(bytes: usize, rate: f64) -> Allowance {
        Allowance { bytes, rate, left: rate }
    }
}

pub struct Peer {
    pub handle: ConnectionHandle,
    pub connection: Connection,
    allowance: Allowance,
    attended_at: Instant,
    /// When a caller came; none once it has sent a message.
    came_at: Option<Instant>,
    incoming: Vec<(StreamId, Vec<u8>)>,
    outgoing: VecDeque<(Option<StreamId>, Vec<Bytes>)>,
    is_closed: bool,
}

impl Peer {
    pub fn new(
        handle: ConnectionHandle,
        connection: Connection,
        allowance: Allowance,
        now: Instant,
    ) -> Peer {
        let (came_at, incoming, outgoing) =
            (connection.side().is_server().then_some(now), Vec::new(), VecDeque::new());
        let (attended_at, is_closed) = (now, false);
        Peer { handle, connection, allowance, attended_at, came_at, incoming, outgoing, is_closed }
    }

    pub fn is_stranger(&self) -> bool {
        self.came_at.is_some()
    }

    pub fn is_busy(&self) -> bool {
        !self.outgoing.is_empty() || self.incoming.iter().any(|it| it.1.len() > LARGE)
    }

    pub fn send(&mut self, parts: Vec<Bytes>) {
        self.outgoing.extend((!self.is_closed).then_some((None, parts)));
    }

    pub fn close(&mut self, now: Instant, closure: &Closure) {
        self.connection.close(now, (closure.reason as u32).into(), closure.words.clone().into());
        self.let_go();
    }

    fn let_go(&mut self) {
        (self.is_closed, self.incoming, self.outgoing) = (true, Vec::new(), VecDeque::new());
    }

    pub fn go_on_sending(&mut self) {
        while let Some((stream, parts)) = self.outgoing.front_mut() {
            *stream = stream.or_else(|| self.connection.streams().open(Dir::Uni));
            let Some(mut stream) = stream.map(|it| self.connection.send_stream(it)) else { return };
            let written = stream.write_chunks(parts);
            parts.retain(|it| !it.is_empty());
            if !parts.is_empty() && matches!(written, Ok(_) | Err(WriteError::Blocked)) {
                return;
            }
            // It fails only if the other end wants no more of the stream.
            let _ = stream.finish();
            self.outgoing.pop_front();
        }
    }

    pub fn attend(&mut self, now: Instant, tell: &mut dyn FnMut(Arrival)) {
        if self.connection.poll_timeout().is_some_and(|it| it <= now) {
            self.connection.handle_timeout(now);
        }
        let seconds = (now - std::mem::replace(&mut self.attended_at, now)).as_secs_f64();
        let Allowance { rate, left, .. } = &mut self.allowance;
        *left = (*left + seconds * *rate).min(*rate * BURST.max(seconds));

        let mut lost = None;
        while let Some(event) = self.connection.poll() {
            match event {
                Event::Connected if !self.is_closed => {
                    let (mut secret, session) = ([0; 32], self.connection.crypto_session());
                    if session.export_keying_material(&mut secret, b"rowcast joining", &[]).is_ok()
                    {
                        tell(Arrival::Opened(self.connection.remote_address(), secret));
                    }
                }
                Event::ConnectionLost { reason } => lost = Some(closure_of(reason)),
                _ => {}
            }
        }
        if self.is_closed {
            return;
        }
        let fault = self.read(now, tell).err().map(|it| Closure::new(Reason::Removed, it));
        fault.iter().for_each(|it| self.close(now, it));
        if let Some(closure) = fault.or(lost) {
            self.let_go();
            tell(Arrival::Closed(closure));
        }
    }

    fn read(&mut self, now: Instant, tell: &mut dyn FnMut(Arrival)) -> Result<(), &'static str> {
        if self.outgoing.len() > MOST_WAITING {
            return Err("messages were acknowledged and not taken");
        }
        let Peer { connection, incoming, allowance, came_at, .. } = self;
        let mut spend = || {
            allowance.left -= 1.0;
            if allowance.left < 0.0 { Err("too many messages came") } else { Ok(()) }
        };
        while let Some(stream) = connection.streams().accept(Dir::Uni) {
            spend()?;
            incoming.push((stream, Vec::new()));
        }
        incoming.retain_mut(|(stream, bytes)| {
            let mut stream = connection.recv_stream(*stream);
            let Ok(mut chunks) = stream.read(true) else { return false };
            loop {
                match chunks.next(usize::MAX) {
                    Ok(Some(chunk)) => bytes.extend_from_slice(&chunk.bytes),
                    Ok(None) if bytes.len() > allowance.bytes => return true,
                    Ok(None) => break,
                    Err(why) => return why == ReadError::Blocked,
                }
            }
            *came_at = None;
            tell(Arrival::Message(std::mem::take(bytes)));
            false
        });
        while let Some(bytes) = connection.datagrams().recv() {
            spend()?;
            tell(Arrival::Datagram(bytes));
        }
        if incoming.iter().map(|it| it.1.len()).sum::<usize>() > allowance.bytes {
            return Err("a message was too large");
        }
        if came_at.is_some_and(|it| now - it > PATIENCE) { Err("no hello came") } else { Ok(()) }
    }
}

fn closure_of(error: ConnectionError) -> Closure {
    let reasons = [Reason::Stopped, Reason::Full, Reason::Key, Reason::Version, Reason::Removed];
    match error {
        ConnectionError::ApplicationClosed(it) => {
            let reason =
                reasons.into_iter().find(|&code| code as u64 == it.error_code.into_inner());
            let words = printable(&String::from_utf8_lossy(&it.reason));
            Closure::new(reason.unwrap_or(Reason::Lost), words)
        }
        ConnectionError::TimedOut => {
            Closure::new(Reason::Lost, format!("nothing came for {} seconds", tls::SILENCE))
        }
        other => Closure::new(Reason::Lost, printable(&other.to_string())),
    }
}
