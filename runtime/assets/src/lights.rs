//! The sun, the sky and lamps as numbers, which the baker and the renderer share. Colours are in
//! linear light, and a light of 1 shows a white surface that faces it as white.

use crate::{linear_colour, orientation};
use glam::{Vec2, Vec3};
use rowcast_tables::rows::{Light, LightKind, Sky};
use serde::Serialize;

/// Where a directional light is put, in metres.
const FAR_OFF: f32 = 1e9;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Daylight {
    pub to_sun: Vec3,
    pub sun: Vec3,
    pub has_shadows: bool,
    pub above: Vec3,
    pub below: Vec3,
}

impl Daylight {
    pub fn of_row(row: &Sky) -> Daylight {
        Daylight {
            to_sun: orientation(row.sun_yaw, row.sun_pitch, 0.0) * Vec3::NEG_Z,
            sun: linear_colour(row.sun_colour).truncate() * row.sun_strength,
            has_shadows: row.sun_shadows,
            above: linear_colour(row.ambient_above).truncate(),
            below: linear_colour(row.ambient_below).truncate(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Lamp {
    pub position: Vec3,
    /// Infinite for a directional light.
    pub range: f32,
    pub light: Vec3,
    /// Zero unless it is a spot.
    pub way: Vec3,
    /// The cosines of the angles from its way at which it starts to fade, and has faded.
    pub cone: Vec2,
    pub has_shadows: bool,
}

impl Lamp {
    pub fn point(position: Vec3, range: f32, light: Vec3) -> Lamp {
        Lamp {
            position,
            range,
            light,
            way: Vec3::ZERO,
            cone: Vec2::new(0.0, -1.0),
            has_shadows: false,
        }
    }

    pub fn of_row(row: &Light) -> Lamp {
        let light = linear_colour(row.colour).truncate() * row.strength;
        let lamp = Lamp { has_shadows: row.shadows, ..Lamp::point(row.position, row.range, light) };
        let way = orientation(row.yaw, row.pitch, 0.0) * Vec3::NEG_Z;
        let cosine = |part: f32| Vec2::from_angle((row.cone * part / 2.0).to_radians()).x;
        match row.kind {
            LightKind::Point => lamp,
            LightKind::Spot => {
                let cone =
                    Vec2::new(cosine(1.0 - row.softness).max(cosine(1.0) + 1e-5), cosine(1.0));
                Lamp { way, cone, ..lamp }
            }
            LightKind::Directional => {
                Lamp { position: -way * FAR_OFF, range: f32::INFINITY, ..lamp }
            }
        }
    }

    /// The way to it from a point, and its light there. `shaders/light.wgsl` does the same.
    pub fn seen_from(&self, point: Vec3) -> (Vec3, Vec3) {
        let (way, distance) = (self.position - point).normalize_and_length();
        let left = (1.0 - distance / self.range).max(0.0);
        let within = (-way.dot(self.way) - self.cone.y) / (self.cone.x - self.cone.y);
        (way, self.light * (left * within.clamp(0.0, 1.0)).powi(2))
    }

    /// Whether any of its light may fall within a ball.
    pub fn reaches(&self, centre: Vec3, radius: f32) -> bool {
        let offset = centre - self.position;
        let along = offset.dot(self.way);
        let aside = (offset.length_squared() - along * along).max(0.0).sqrt();
        let outside = aside * self.cone.y - along * (1.0 - self.cone.y * self.cone.y).sqrt();
        offset.length() < self.range + radius && (self.way == Vec3::ZERO || outside < radius)
    }
}
