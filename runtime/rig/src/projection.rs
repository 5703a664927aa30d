//! Which point of a rig's space each place of a picture shows. Every projection is a surface, so
//! an eye may be anywhere.

use crate::{Plane, Screen};
use glam::{Mat3, Quat, Vec2, Vec3};
use std::f32::consts::{PI, TAU};

/// A projector.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lens {
    pub position: Vec3,
    /// A cross-section of its beam.
    pub gate: Plane,
}

impl Lens {
    /// As `Plane::sighting`, for a point that is measured from the lens.
    pub fn sighting(&self) -> Mat3 {
        self.gate.sighting(self.position)
    }

    /// The place of its picture that falls on a point.
    pub fn place_of(&self, point: Vec3) -> Option<Vec2> {
        let seen = self.sighting() * (point - self.position);
        (seen.z > 0.0).then(|| seen.truncate() / seen.z)
    }
}

/// A curved surface's own space, in which its radius is 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Round {
    pub centre: Vec3,
    pub turn: Quat,
    pub radius: f32,
}

/// Angles are in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    Flat(Plane),
    /// Equidistant, about -Z.
    Fisheye {
        round: Round,
        aperture: f32,
        /// The parts of the circle's square that are cut off: left, right, bottom and top.
        crop: [f32; 4],
        /// Whether it is fitted in the picture, and not stretched over it.
        stays_round: bool,
    },
    /// `heights` are in radii.
    Cylinder {
        round: Round,
        arc: f32,
        heights: [f32; 2],
    },
    Equirectangular(Round),
    Thrown(Lens, Screen),
}

impl Projection {
    /// The point, and a number that falls below 0 beyond the picture's edge. `shape` is the
    /// picture's width over its height.
    pub fn point(&self, place: Vec2, shape: f32) -> Option<(Vec3, f32)> {
        let on = |it: Round, own: Vec3| it.centre + it.turn * own * it.radius;
        let level = |angle: f32| Vec3::new(angle.sin(), 0.0, -angle.cos());
        match *self {
            Projection::Flat(plane) => Some((plane.point(place), 1.0)),
            Projection::Fisheye { round, aperture, crop, stays_round } => {
                let low = Vec2::new(crop[0], crop[2]);
                let kept = 1.0 - low - Vec2::new(crop[1], crop[3]);
                let spare = if stays_round { shape * kept.y / kept.x } else { 1.0 };
                let fitted = (place - 0.5) * Vec2::new(spare.max(1.0), spare.recip().max(1.0));
                let off = (low + (fitted + 0.5) * kept) * 2.0 - 1.0;
                let angle = (off.length() * aperture / 2.0).min(PI);
                let own = (off.normalize_or_zero() * angle.sin()).extend(-angle.cos());
                let uncropped = (0.5 - fitted.abs().max_element()) * 2.0 + 1e-4;
                Some((on(round, own), (1.0 - off.length()).min(uncropped)))
            }
            Projection::Cylinder { round, arc, heights: [bottom, top] } => {
                let height = bottom + (top - bottom) * place.y;
                Some((on(round, level((place.x - 0.5) * arc).with_y(height)), 1.0))
            }
            Projection::Equirectangular(round) => {
                let (rise, run) = ((place.y - 0.5) * PI).sin_cos();
                Some((on(round, (level((place.x - 0.5) * TAU) * run).with_y(rise)), 1.0))
            }
            Projection::Thrown(lens, screen) => {
                screen.hit(lens.position, lens.gate.point(place) - lens.position)
            }
        }
    }
}
