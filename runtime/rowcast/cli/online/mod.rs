//! `serve`, and `--connect`.

mod identity;
mod joining;
mod serving;

pub use joining::{Joined, figures};
pub use serving::serve;

use rowcast::{Code, Game, Problem, internal};
use rowcast_cluster::{Address, Key};
use rowcast_online::{JoinKey, Version};
use rowcast_tables::{Audience, Hash, Information};
use std::net::SocketAddr;
use std::path::Path;

fn join_key(file: &Path) -> Result<JoinKey, Problem> {
    Ok(JoinKey(Key::read(file)?.derive("rowcast 2026 online join")))
}

fn resolve(address: &Address) -> Result<SocketAddr, Problem> {
    address.resolve().map(|it| it[0]).map_err(|it| Problem::new(Code::Online, it.message))
}

fn version(game: &Game) -> Version {
    let layers = Vec::from_iter(internal::edition(game).layers.iter().map(|it| &*it.name));
    Version::of(internal::content(game), &layers, internal::build())
}

/// The `hash` that a player's client has, if it has all that it should.
fn replicated_hash(info: &Information, number: u8) -> Option<Hash> {
    let player = info.players.iter().find(|it| it.number == i64::from(number))?;
    let mut copy = Information::new(info.content().clone()).ok()?;
    copy.apply(&info.changes(&mut Default::default(), Audience::Player(player.id))).ok()?;
    Some(copy.hash())
}
