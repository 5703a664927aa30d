//! What a bake gives: square tiles that know nothing of each other.

use glam::Vec3;
use rowcast_tables::rows::Actor;
use rowcast_tables::{Code, Problem};
use serde::{Deserialize, Serialize};

/// In metres, and the slope in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AgentSize {
    pub radius: f32,
    pub height: f32,
    pub climb: f32,
    pub slope: f32,
}

impl AgentSize {
    pub fn of(actor: &Actor) -> AgentSize {
        let (radius, climb, slope) = (actor.radius, actor.step_height, actor.max_slope);
        AgentSize { radius, height: actor.height.max(2.0 * radius), climb, slope }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    pub polygons: Vec<TilePolygon>,
    /// They may start and end in any tile.
    pub links: Vec<Link>,
}

impl Tile {
    pub fn to_bytes(&self) -> Result<Vec<u8>, Problem> {
        postcard::to_stdvec(self).map_err(damaged)
    }

    /// Makes sure of every index and number, so that nothing that uses it need look again.
    pub fn from_bytes(bytes: &[u8]) -> Result<Tile, Problem> {
        let tile: Tile = postcard::from_bytes(bytes).map_err(damaged)?;
        let is_near = |point: &Vec3| point.abs().cmple(Vec3::splat(1e8)).all();
        let is_sound = |TilePolygon { corners, surface, .. }: &TilePolygon| {
            let count = tile.polygons.len();
            let exists =
                |beyond| !matches!(beyond, Beyond::Polygon(it) if usize::from(it) >= count);
            (3..=16).contains(&corners.len())
                && corners.iter().all(|it| is_near(&it.0) && exists(it.1))
                && surface.as_flattened().iter().all(is_near)
        };
        let is_whole = tile.polygons.iter().all(is_sound)
            && tile.links.iter().all(|it| is_near(&it.from) && is_near(&it.to));
        if is_whole { Ok(tile) } else { Err(damaged("a polygon is out of shape")) }
    }
}

fn damaged(why: impl std::fmt::Display) -> Problem {
    Problem::new(Code::DamagedPack, format!("a navigation mesh is damaged: {why}"))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TilePolygon {
    /// Each with what lies beyond the edge that starts at it. The inside is to the left.
    pub corners: Vec<(Vec3, Beyond)>,
    pub surface: Vec<[Vec3; 3]>,
    pub gate: Option<Gate>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Beyond {
    Wall,
    /// One of the same tile.
    Polygon(u16),
    /// The next tile.
    Border,
}

/// Ground that depends on whether a mover is at one of its stops.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Gate {
    pub mover: Box<str>,
    pub stop: u16,
    /// Whether the mover is the ground there, as a lift is. Otherwise it is in the way, as a door
    /// is.
    pub carries: bool,
}

/// A way that is not walked. It goes one way.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub from: Vec3,
    pub to: Vec3,
    pub is_ride: bool,
}
