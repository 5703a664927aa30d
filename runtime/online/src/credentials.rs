//! What two ends prove to each other. Every proof is of one connection's secret, so whoever
//! overhears or relays one can do nothing with it.

use crate::{printable, trouble};
use ring::signature::{ED25519, Ed25519KeyPair, KeyPair, UnparsedPublicKey};
use rowcast_tables::{Content, Problem};
use serde::{Deserialize, Serialize};

/// In characters.
const LONGEST_NAME: usize = 24;

#[derive(Clone)]
pub struct JoinKey(pub [u8; 32]);

impl JoinKey {
    /// Compare it as a hash, which takes the same time wherever two differ.
    pub(crate) fn proof(&self, role: &str, secret: &[u8; 32]) -> blake3::Hash {
        blake3::keyed_hash(&self.0, &[role.as_bytes(), secret].concat())
    }
}

/// Who a player is. A server learns only the public half, so it cannot pose as them elsewhere.
pub struct Identity(Ed25519KeyPair);

impl Identity {
    pub fn new(seed: &[u8; 32]) -> Result<Identity, Problem> {
        Ed25519KeyPair::from_seed_unchecked(seed).map(Identity).map_err(trouble)
    }

    /// The public half, and the signature.
    pub(crate) fn sign(&self, secret: &[u8; 32]) -> [Vec<u8>; 2] {
        [self.0.public_key().as_ref().into(), self.0.sign(secret).as_ref().into()]
    }

    pub(crate) fn has_signed([public, signature]: &[Vec<u8>; 2], secret: &[u8; 32]) -> bool {
        UnparsedPublicKey::new(&ED25519, public).verify(secret, signature).is_ok()
    }
}

/// What both ends must have alike, and the words that name it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Version {
    build: String,
    hash: String,
    game: String,
}

impl Version {
    /// `build` tells one Rowcast from another. `layers` names the patches and mods in the content.
    pub fn of(content: &Content, layers: &[&str], build: String) -> Version {
        let game = content.game.only();
        let with = if layers.is_empty() { "" } else { " with " };
        let game = format!("{} {}{with}{}", game.title, game.version, layers.join(", "));
        Version { build, hash: content.hash().to_string(), game: game.chars().take(120).collect() }
    }

    /// Names both, if a client's is not this one.
    pub(crate) fn mismatch(&self, client: &Version) -> Option<String> {
        let is_same_build = self.build == client.build;
        let name = |it: &Version| match is_same_build {
            true => format!("{} (content {})", it.game, String::from_iter(it.hash.chars().take(8))),
            false => format!("{} on Rowcast {}", it.game, it.build),
        };
        let words = format!("the server has {}, and the client has {}", name(self), name(client));
        (!is_same_build || self.hash != client.hash).then(|| printable(&words))
    }
}

/// A name has nothing unseen in it, by which it could pass for another.
pub fn check_name(name: &str) -> Result<(), String> {
    let is_unseen = |it: char| {
        it.is_control()
            || it.is_whitespace() && it != ' '
            || matches!(it, '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{180e}')
            || matches!(it, '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2800}')
            || matches!(it, '\u{2060}'..='\u{206f}' | '\u{3164}' | '\u{fe00}'..='\u{fe0f}')
            || matches!(it, '\u{feff}' | '\u{ffa0}' | '\u{e0000}'..='\u{e0fff}')
    };
    if !(1..=LONGEST_NAME).contains(&name.chars().count()) {
        Err(format!("a name has 1 to {LONGEST_NAME} characters"))
    } else if name.contains(is_unseen) || name.split(' ').any(str::is_empty) {
        Err("a name has no unseen characters, but for single spaces between words".into())
    } else {
        Ok(())
    }
}
