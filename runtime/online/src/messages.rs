//! What the two ends say. A client sends one `Hello`, and then a `Steering` datagram in each tick.
//! A server sends snapshots: a `Header`, and then the change in its ledger.

use crate::{Identity, JoinKey, Version};
use serde::{Deserialize, Serialize};

/// In one tick.
pub const MOST_CHOICES: usize = 2;
/// In bytes: less than any path's datagram.
pub const LARGEST_STEERING: usize = 1100;
/// In seconds. A client sends no more input beyond what it has seen taken.
pub const FURTHEST_AHEAD: u64 = 2;

/// Later versions may only add to its end, so that any two can tell that they differ.
#[derive(Clone, Serialize, Deserialize)]
pub struct Hello {
    pub proof: Option<[u8; 32]>,
    /// Whether the server must hold the key too.
    pub insists: bool,
    pub version: Version,
    pub identity: [Vec<u8>; 2],
    pub name: Option<String>,
}

impl Hello {
    pub fn new(
        secret: &[u8; 32],
        key: Option<&JoinKey>,
        identity: &Identity,
        version: Version,
    ) -> Hello {
        let proof = key.map(|it| it.proof("client", secret).into());
        Hello { proof, insists: false, version, identity: identity.sign(secret), name: None }
    }
}

/// A choice in the interface, as an input file would name it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pick {
    pub action: String,
    pub value: f64,
    pub row: Option<String>,
}

/// One tick's input, as a change from the last tick's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Command {
    /// By the action's index.
    pub values: Vec<(u32, f32)>,
    pub picks: Vec<Pick>,
}

/// It repeats all commands that the server may lack, so a lost one costs no round trip.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Steering {
    /// The number of the newest snapshot that has come.
    pub seen: u64,
    /// How many commands went before these.
    pub first: u64,
    pub commands: Vec<Command>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Header {
    pub number: u64,
    /// The snapshot that it is a change from. With none, it is all of a new world.
    pub base: Option<u64>,
    /// The server's, of the join key. It comes with a new world.
    pub proof: Option<[u8; 32]>,
    pub player: u8,
    /// How many commands have come, and how many of them the rows answer.
    pub received: u64,
    pub taken: u64,
    /// The fewest commands that have waited at the start of a tick, of late.
    pub waiting: u32,
}

pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).unwrap_or_default()
}

/// Gives what follows it too.
pub fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Option<(T, &'a [u8])> {
    postcard::take_from_bytes(bytes).ok()
}
