//! Paths over a navigation mesh.

mod gates;
mod pulling;
mod search;
mod sweeping;

pub use gates::gate_states;
pub use search::Searcher;

use glam::Vec3;
use rowcast_assets::navigation::{NavMesh, Spot, Way};

/// A mesh, with which of its gates can be passed.
#[derive(Clone, Copy)]
pub struct Map<'a> {
    pub mesh: &'a NavMesh,
    pub open: &'a [bool],
}

/// A place at which a path turns, starts or ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    pub point: Vec3,
    /// One that it lies in or on the edge of, and that the path leaves it through.
    pub polygon: u32,
    /// How it is reached from the one before, if not on foot.
    pub link: Option<Way>,
}

impl Map<'_> {
    #[inline]
    fn can_enter(&self, polygon: u32) -> bool {
        self.mesh.polygons[polygon as usize].gate.is_none_or(|it| self.open[it as usize])
    }

    /// Where one stands. On the very edge of a shut gate, that is outside it.
    pub fn footing(&self, feet: Vec3, reach: Vec3) -> Option<Spot> {
        let spot = self.mesh.nearest(feet, reach)?;
        let outside = || self.mesh.nearest_among(feet, reach, |it| self.can_enter(it));
        Some(if self.can_enter(spot.polygon) { spot } else { outside().unwrap_or(spot) })
    }

    /// With both its ends. None if there is no way.
    pub fn path<'s>(
        &self,
        searcher: &'s mut Searcher,
        from: Spot,
        to: Spot,
    ) -> Option<&'s [Waypoint]> {
        if !self.connects(searcher, from.polygon, to.polygon) || !self.search(searcher, from, to) {
            return None;
        }
        self.pull(from, &searcher.corridor, to, &mut searcher.path);
        Some(&searcher.path)
    }
}
