//! What a master and its callers say. A message is a head in postcard's form, and then any bytes.
//!
//! The first two kinds each way must never change, so that any two versions can tell each other
//! that they differ.

use rowcast_tables::{Cell, Code, Problem};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::time::Duration;

/// It grows with every change to these messages, or to the form of a feed or of a rig's bundle.
const PROTOCOL: u32 = 1;

pub const TO_MASTER: &str = "rowcast/master";
pub const TO_ALL: &str = "rowcast/all";
/// Each is followed by a caller's id.
pub const TO_ONE: &str = "rowcast/one/";
pub const STANDING: &str = "rowcast/standing/";

/// How often a master tells each caller that it still knows it.
pub const BEAT: Duration = Duration::from_millis(500);
pub const PIECE_BYTES: usize = 48 << 10;

/// New for each connection, and so a challenge too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Id(pub [u8; 16]);

impl Id {
    pub fn under(self, topic: &str) -> String {
        format!("{topic}{}", Cell::Blob(&self.0))
    }
}

/// Bytes that a node fetches, and knows by their hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Parcel {
    pub hash: [u8; 32],
    pub length: u64,
}

impl Parcel {
    pub fn of(bytes: &[u8]) -> Parcel {
        Parcel { hash: blake3::hash(bytes).into(), length: bytes.len() as u64 }
    }
}

/// The rows follow it, unless they are a parcel.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Frame {
    pub number: u64,
    /// In microseconds, by the master's clock.
    pub sent_at: u64,
    /// The pack and the rig, if the rows are all that there are and follow on from nothing.
    pub start: Option<[Parcel; 2]>,
    pub rows: Option<Parcel>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Word {
    Proof {
        proof: [u8; 32],
        version: String,
    },
    /// With whether the same call may do better soon.
    Refusal(String, bool),
    Frame(Frame),
    Swap(u64),
    Beat,
    /// With no bytes if the parcel is no longer kept.
    Piece {
        hash: [u8; 32],
        offset: u64,
    },
    Shoot,
    Snapshot(String),
    Answer(Result<String, String>),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Call {
    Hello,
    Join {
        version: String,
        name: String,
    },
    Want {
        parcel: Parcel,
        offset: u64,
    },
    /// `busy` is in microseconds.
    Drawn {
        number: u64,
        sent_at: u64,
        busy: u32,
        is_dark: bool,
    },
    /// It needs all the rows again, and says why.
    Lost(String),
    Trouble(String),
    Snapshot(String),
    Shot,
    Order {
        order: Order,
        wants_answer: bool,
    },
}

/// What an operator asks of a master.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Order {
    Status,
    Reset,
    Blank,
    /// The game, or a pattern.
    Show(Option<String>),
    /// A save's name. Its bytes go with it.
    Load(String),
    Level(String),
    Eye([f32; 3]),
    Screenshot,
    Quit,
}

/// A channel's name, and its picture as a PNG.
pub type Snapshot = (String, Vec<u8>);

#[derive(Debug)]
pub struct Reply {
    /// An order that has failed may yet bring some pictures.
    pub text: Result<String, String>,
    pub snapshots: Vec<Snapshot>,
}

pub fn encode(head: &impl Serialize, tail: &[u8]) -> Vec<u8> {
    let bytes = postcard::to_extend(head, Vec::with_capacity(48 + tail.len()));
    let mut bytes = bytes.unwrap_or_default();
    bytes.extend_from_slice(tail);
    bytes
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Option<(T, &[u8])> {
    postcard::take_from_bytes(bytes).ok()
}

/// `build` tells one Rowcast from another.
pub fn version(build: &str) -> String {
    format!("{build}, protocol {PROTOCOL}")
}

pub fn mismatch(masters: &str, (who, callers): (&str, &str)) -> Problem {
    let message = format!("the master is Rowcast {masters}, and {who} is {callers}");
    Problem::new(Code::Version, message).help("install the same build on every machine")
}
