//! A cluster's master as a session uses it: it offers the nodes whatever content and rig are in
//! play.

use rowcast_cluster::{Basis, Key, Master};
use rowcast_rig::Rig;
use rowcast_store::{Pack, scratch_folder};
use rowcast_tables::{Content, Problem};
use std::net::SocketAddr;
use std::sync::Arc;

pub struct Publisher {
    pub master: Master,
    content: Arc<Content>,
    pack: Arc<[u8]>,
    rig: Arc<Rig>,
}

/// The bytes of a pack that loads as this content.
pub fn pack_of(content: &Content) -> Result<Arc<[u8]>, Problem> {
    let folder = scratch_folder()?;
    let path = folder.path().join("game.pack");
    Pack::of_content(content)?.save(&path)?;
    std::fs::read(&path).map(Arc::from).map_err(|it| Problem::io("read", &path, it))
}

fn with_basis<T>(
    content: &Arc<Content>,
    pack: &Arc<[u8]>,
    rig: &Rig,
    take: impl FnOnce(Basis<'_>) -> T,
) -> T {
    let (content, pack, nodes) = (content.clone(), pack.clone(), &rig.nodes());
    take(Basis { content, pack, rig: rig.bundle.clone(), nodes, deadline: rig.deadline })
}

impl Publisher {
    /// `build` tells one Rowcast from another.
    pub fn listen(
        (address, key, build): (SocketAddr, &Key, &str),
        content: Arc<Content>,
        rig: Arc<Rig>,
    ) -> Result<Publisher, Problem> {
        let pack = pack_of(&content)?;
        let master =
            with_basis(&content, &pack, &rig, |it| Master::listen(address, key, build, it))?;
        Ok(Publisher { master, content, pack, rig })
    }

    /// Its master, ready for rows of this content.
    pub(crate) fn offering(
        &mut self,
        content: &Arc<Content>,
        rig: &Arc<Rig>,
    ) -> Result<&mut Master, Problem> {
        let is_same = Arc::ptr_eq(content, &self.content);
        if !is_same || !Arc::ptr_eq(rig, &self.rig) {
            if !is_same {
                self.pack = pack_of(content)?;
            }
            (self.content, self.rig) = (content.clone(), rig.clone());
            with_basis(content, &self.pack, rig, |it| self.master.rebase(it))?;
        }
        Ok(&mut self.master)
    }
}
