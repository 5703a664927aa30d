//! What a bake gives: square tiles that know nothing of each other, and links.

use glam::Vec3;
use rowcast_tables::rows::Actor;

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

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tile {
    pub polygons: Vec<TilePolygon>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TilePolygon {
    /// Each with what lies beyond the edge that starts at it. The inside is to the left.
    pub corners: Vec<(Vec3, Beyond)>,
    pub surface: Vec<[Vec3; 3]>,
    pub gate: Option<Gate>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beyond {
    Wall,
    /// One of the same tile.
    Polygon(u16),
    /// The next tile.
    Border,
}

/// Ground that depends on whether a mover is at one of its stops.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Gate {
    pub mover: Box<str>,
    pub stop: u16,
    /// Whether the mover is the ground there, as a lift is. Otherwise it is in the way, as a door
    /// is.
    pub carries: bool,
}

/// A way that is not walked. It goes one way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Link {
    pub from: Vec3,
    pub to: Vec3,
    pub is_ride: bool,
}
