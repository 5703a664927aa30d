//! The surface that a rig's projectors shine on.

use crate::Plane;
use glam::{Quat, Vec3};
use std::f32::consts::PI;

/// Angles are in radians. A curved screen is lit on its inside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Screen {
    Flat(Plane),
    /// Upright, with the middle of its arc ahead. `heights` are from its centre.
    Cylinder {
        centre: Vec3,
        radius: f32,
        arc: f32,
        heights: [f32; 2],
    },
    /// `turn` takes Y to its pole.
    Dome {
        centre: Vec3,
        radius: f32,
        aperture: f32,
        turn: Quat,
    },
}

/// How far along `way` a line from `start` leaves the ball round the origin.
fn exit(start: Vec3, way: Vec3, radius: f32) -> Option<f32> {
    let (square, half) = (way.length_squared(), start.dot(way));
    let spare = half * half - square * (start.length_squared() - radius * radius);
    Some((spare.sqrt() - half) / square).filter(|it| (1e-4..1e4).contains(it))
}

impl Screen {
    /// Where a ray meets the surface that the screen is a part of, and how far inside the screen's
    /// edge that is, in metres.
    pub fn hit(&self, start: Vec3, way: Vec3) -> Option<(Vec3, f32)> {
        match *self {
            Screen::Flat(plane) => {
                let seen = Some(plane.sighting(start) * way).filter(|it| it.z > 1e-4)?;
                let place = seen.truncate() / seen.z;
                let margins = place.min(1.0 - place);
                let inside = (margins.x * plane.across.length()).min(margins.y * plane.up.length());
                Some((plane.point(place), inside))
            }
            Screen::Cylinder { centre, radius, arc, heights: [bottom, top] } => {
                let point =
                    start + way * exit((start - centre).with_y(0.0), way.with_y(0.0), radius)?;
                let Vec3 { x, y, z } = point - centre;
                let is_whole = arc >= 2.0 * PI - 1e-4;
                let round = if is_whole { PI } else { arc / 2.0 - x.atan2(-z).abs() };
                Some((point, (round * radius).min(y - bottom).min(top - y)))
            }
            Screen::Dome { centre, radius, aperture, turn } => {
                let point = start + way * exit(start - centre, way, radius)?;
                let from_pole = (point - centre).angle_between(turn * Vec3::Y);
                Some((point, (aperture / 2.0 - from_pole) * radius))
            }
        }
    }
}
