//! Topics over zenoh, to named addresses only, and always under mutual TLS.

use crate::certificates::papers;
use crate::{Key, trouble};
use base64::prelude::{BASE64_STANDARD, Engine};
use rowcast_tables::Problem;
use rustls::crypto::{CryptoProvider, ring};
use serde_json::json;
use std::net::{IpAddr, SocketAddr, TcpListener};
use std::sync::mpsc::channel;
use std::time::Duration;
use zenoh::Wait;
use zenoh::liveliness::LivelinessToken;
use zenoh::qos::CongestionControl;
use zenoh::sample::SampleKind;

/// In milliseconds. A peer that is silent for so long has gone. The barrier's deadline finds a
/// frozen node sooner, and a shorter lease would drop a busy one.
const LEASE: u32 = 2000;
const HANDSHAKE: u32 = 3000;
/// How long a put waits for a peer that takes nothing before it drops that peer, in microseconds.
const MASTERS_WAIT: u32 = 50_000;
const CALLERS_WAIT: u32 = 5_000_000;

/// A link to a peer that is frozen or cut off goes on closing by itself after so long.
const CLOSING: Duration = Duration::from_millis(500);

/// Dropping it closes it.
pub struct Link {
    session: zenoh::Session,
    presence: Option<LivelinessToken>,
}

/// Messages to one topic arrive whole and in order, or the link to that peer closes.
pub struct Outlet(zenoh::pubsub::Publisher<'static>);

fn failed(why: impl std::fmt::Display) -> Problem {
    // zenoh ends its messages with a place in its own source.
    let why = why.to_string();
    trouble(format!("the network failed: {}", why.split(" at /").next().unwrap_or_default()))
}

/// AES must change its keys now and then, which zenoh's unlocked reads and writes of one stream can
/// crash on. ChaCha20 never needs to.
fn choose_cipher() {
    let cipher_suites = vec![ring::cipher_suite::TLS13_CHACHA20_POLY1305_SHA256];
    // It fails only when it has been done already.
    CryptoProvider { cipher_suites, ..ring::default_provider() }.install_default().ok();
}

/// With `own` addresses it listens, and with none it connects.
fn open(address: SocketAddr, key: &Key, own: &[IpAddr]) -> Result<Link, Problem> {
    choose_cipher();
    let (papers, listens) = (papers(key, own).map_err(failed)?, !own.is_empty());
    let (mode, side, other, wait) = match listens {
        true => ("peer", "listen", "connect", MASTERS_WAIT),
        false => ("client", "connect", "listen", CALLERS_WAIT),
    };
    let [authority, certificate, private_key] =
        [papers.authority, papers.certificate, papers.private_key]
            .map(|it| BASE64_STANDARD.encode(it));
    let config = json!({
        "mode": mode,
        side: { "endpoints": [format!("tls/{address}")], "timeout_ms": 0, "exit_on_failure": true },
        other: { "endpoints": [] },
        "scouting": {
            "delay": 0,
            "multicast": { "enabled": false },
            "gossip": { "enabled": false },
        },
        "transport": {
            "unicast": { "open_timeout": HANDSHAKE, "accept_timeout": HANDSHAKE },
            "link": {
                "tx": {
                    "lease": LEASE,
                    "queue": { "congestion_control": { "block": { "wait_before_close": wait } } },
                },
                "tls": {
                    "enable_mtls": true,
                    "verify_name_on_connect": true,
                    "root_ca_certificate_base64": authority,
                    format!("{side}_certificate_base64"): certificate,
                    format!("{side}_private_key_base64"): private_key,
                },
            },
        },
    });
    // Its complaint might quote the private key.
    let config = zenoh::Config::from_json5(&config.to_string())
        .map_err(|_| failed("its settings were refused"))?;
    Ok(Link { session: zenoh::open(config).wait().map_err(failed)?, presence: None })
}

impl Link {
    /// Gives the address too, in which a port of 0 has become a free one.
    pub fn listen(address: SocketAddr, key: &Key) -> Result<(Link, SocketAddr), Problem> {
        let bound = TcpListener::bind(address).and_then(|it| it.local_addr());
        let address = bound.map_err(|why| trouble(format!("cannot listen at {address}: {why}")))?;
        let mut own = vec![address.ip()];
        if address.ip().is_unspecified() {
            own.extend(if_addrs::get_if_addrs().map_err(failed)?.iter().map(|it| it.ip()));
        }
        Ok((open(address, key, &own)?, address))
    }

    pub fn connect(address: SocketAddr, key: &Key) -> Result<Link, Problem> {
        open(address, key, &[])
    }

    /// `take` runs on the network's threads.
    pub fn hear(
        &self,
        topic: &str,
        take: impl Fn(&[u8]) + Send + Sync + 'static,
    ) -> Result<(), Problem> {
        let subscriber = self.session.declare_subscriber(topic.to_string());
        subscriber
            .callback(move |it| take(&it.payload().to_bytes()))
            .background()
            .wait()
            .map_err(failed)
    }

    pub fn outlet(&self, topic: &str) -> Result<Outlet, Problem> {
        let publisher = self.session.declare_publisher(topic.to_string());
        publisher
            .congestion_control(CongestionControl::Block)
            .express(true)
            .wait()
            .map(Outlet)
            .map_err(failed)
    }

    /// Stands under this name for as long as the link lives.
    pub(crate) fn stand(&mut self, name: &str) -> Result<(), Problem> {
        let token = self.session.liveliness().declare_token(name.to_string()).wait();
        token.map(|it| self.presence = Some(it)).map_err(failed)
    }

    /// Tells `take` each name that fits and no longer stands.
    pub(crate) fn miss(
        &self,
        names: &str,
        take: impl Fn(&str) + Send + Sync + 'static,
    ) -> Result<(), Problem> {
        let tell = move |it: zenoh::sample::Sample| {
            if it.kind() == SampleKind::Delete {
                take(it.key_expr());
            }
        };
        let liveliness = self.session.liveliness();
        liveliness
            .declare_subscriber(names.to_string())
            .history(true)
            .callback(tell)
            .background()
            .wait()
            .map_err(failed)
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        let (session, (done, closed)) = (self.session.clone(), channel());
        std::thread::Builder::new().spawn(move || done.send(session.close().wait())).ok();
        closed.recv_timeout(CLOSING).ok();
    }
}

impl Outlet {
    /// A link that has closed shows by its silence, so a failure here is no news.
    pub fn put(&self, bytes: Vec<u8>) {
        self.0.put(bytes).wait().ok();
    }
}
