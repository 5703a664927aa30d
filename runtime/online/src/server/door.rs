//! Whom a server lets in.

use crate::messages::{Hello, decode};
use crate::{Closure, Identity, JoinKey, PeerId, Reason, Version, check_name};
use std::net::SocketAddr;

pub struct Door {
    /// With none, anyone may join.
    pub key: Option<JoinKey>,
    pub version: Version,
}

/// A caller who has proved all that is asked, and waits for a seat.
pub struct Applicant {
    pub identity: Vec<u8>,
    pub name: Option<String>,
    pub address: SocketAddr,
    pub(super) peer: PeerId,
    pub(super) proof: Option<[u8; 32]>,
}

impl Door {
    /// One without the key learns nothing of the game.
    pub(super) fn judge(
        &self,
        (peer, address, secret): (PeerId, SocketAddr, [u8; 32]),
        message: &[u8],
    ) -> Result<Applicant, Closure> {
        let refuse = |reason, words: &str| Err(Closure::new(reason, words));
        let Some((Hello { proof, insists, version, identity, name }, _)) = decode(message) else {
            return refuse(Reason::Removed, "the hello cannot be read");
        };
        match (self.key.as_ref().map(|it| it.proof("client", &secret)), proof) {
            (Some(_), None) => return refuse(Reason::Key, "joining takes the server's key"),
            (Some(wanted), Some(given)) if wanted != given => {
                return refuse(Reason::Key, "the key is not the server's");
            }
            (None, _) if insists => return refuse(Reason::Key, "the server is open, with no key"),
            _ => {}
        }
        if let Some(words) = self.version.mismatch(&version) {
            return refuse(Reason::Version, &words);
        }
        if !Identity::has_signed(&identity, &secret) {
            return refuse(Reason::Removed, "the player's signature is false");
        }
        name.iter()
            .try_for_each(|it| check_name(it))
            .map_err(|it| Closure::new(Reason::Removed, it))?;
        let ([identity, _], key) = (identity, self.key.as_ref());
        let proof = key.map(|it| it.proof("server", &secret).into());
        Ok(Applicant { identity, name, address, peer, proof })
    }
}
