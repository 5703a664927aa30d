//! Navigation meshes: convex polygons on which an agent of one size can stand, and the ways between
//! them.

mod grid;
mod joining;
mod locating;
mod meshes;
mod tile;

pub use locating::Spot;
pub use meshes::{Meshes, agent_kinds};
pub use tile::{AgentSize, Beyond, Gate, Link, Tile, TilePolygon};

use glam::Vec3;
use std::ops::Range;

#[derive(Default)]
pub struct NavMesh {
    pub polygons: Vec<Polygon>,
    pub portals: Vec<Portal>,
    pub gates: Vec<Gate>,
    /// Sets of polygons between which nothing can close the way.
    pub islands: Vec<Island>,
    corners: Vec<Vec3>,
    surfaces: Vec<[Vec3; 3]>,
    tree: Vec<locating::Node>,
    grid: grid::Grid,
}

pub struct Polygon {
    corners: Range<u32>,
    surface: Range<u32>,
    /// The height of its ground, if that is the same all over.
    level: Option<f32>,
    /// Those that lead out of it.
    pub portals: Range<u32>,
    /// A position among the mesh's.
    pub gate: Option<u32>,
    pub island: u32,
}

/// The way from one polygon into another.
#[derive(Clone, Copy)]
pub struct Portal {
    /// Its ends as one sees them who goes through. Those of a link are where it starts and lands.
    pub left: Vec3,
    pub right: Vec3,
    pub to: u32,
    pub way: Way,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    /// Over the edge that starts at this corner.
    Edge(u8),
    Jump,
    /// On the mover that carries both polygons.
    Ride,
}

pub struct Island {
    pub gate: Option<u32>,
    /// Those that a portal leads to.
    pub neighbours: Vec<u32>,
}

/// Above 0 if `b` lies to the left of `a`, seen from above.
#[inline]
pub fn leftward(a: Vec3, b: Vec3) -> f32 {
    a.z * b.x - a.x * b.z
}

fn slice<'a, T>(all: &'a [T], range: &Range<u32>) -> &'a [T] {
    &all[range.start as usize..range.end as usize]
}

impl NavMesh {
    /// The inside lies to the left of each edge.
    #[inline]
    pub fn corners(&self, polygon: u32) -> &[Vec3] {
        slice(&self.corners, &self.polygons[polygon as usize].corners)
    }

    /// Triangles that follow the ground under it.
    #[inline]
    pub fn surface(&self, polygon: u32) -> &[[Vec3; 3]] {
        slice(&self.surfaces, &self.polygons[polygon as usize].surface)
    }

    #[inline]
    pub fn portals_of(&self, polygon: u32) -> &[Portal] {
        slice(&self.portals, &self.polygons[polygon as usize].portals)
    }

    /// Each from one corner to the next.
    #[inline]
    pub fn edges(&self, polygon: u32) -> impl Iterator<Item = (Vec3, Vec3)> {
        let corners = self.corners(polygon);
        corners.iter().copied().zip(corners[1..].iter().chain(corners).copied())
    }
}
