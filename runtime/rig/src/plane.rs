//! Flat rectangles in a rig's space, and the turns that face them.

use glam::{Mat3, Quat, Vec2, Vec3};
use rowcast_assets::orientation;

/// In degrees, as display files have them: yaw to the right, pitch up, and roll clockwise.
pub fn turn(yaw: f32, pitch: f32, roll: f32) -> Quat {
    orientation(-yaw, pitch, -roll)
}

/// The turn that takes -Z along `way`, with no roll.
pub(crate) fn facing(way: Vec3) -> Quat {
    let way = way.normalize_or(Vec3::NEG_Z);
    let level = Vec2::new(way.x, way.z).length();
    let yaw = if level < 1e-3 { 0.0 } else { way.x.atan2(-way.z) };
    turn(yaw.to_degrees(), way.y.atan2(level).to_degrees(), 0.0)
}

/// Where a line of sight crosses the plane at a distance of 1 along -Z, if it does.
pub(crate) fn tangents(way: Vec3) -> Option<Vec2> {
    (-way.z > 1e-3 * way.length()).then(|| way.truncate() / -way.z)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub lower_left: Vec3,
    /// Its edges.
    pub across: Vec3,
    pub up: Vec3,
}

impl Plane {
    /// None if the corners lie on one line.
    pub fn through([lower_left, upper_left, upper_right]: [Vec3; 3]) -> Option<Plane> {
        let (across, up) = (upper_right - upper_left, upper_left - lower_left);
        let has_area = across.cross(up).length() > 1e-3 * across.length() * up.length();
        (has_area && across.length().min(up.length()) > 1e-4).then_some(Plane {
            lower_left,
            across,
            up,
        })
    }

    /// `sides` are the tangents of its left, right, bottom and top, as seen from `origin`.
    pub fn before(origin: Vec3, turn: Quat, sides: [f32; 4], distance: f32) -> Plane {
        let [left, right, bottom, top] = sides.map(|it| it * distance);
        Plane {
            lower_left: origin + turn * Vec3::new(left, bottom, -distance),
            across: turn * Vec3::X * (right - left),
            up: turn * Vec3::Y * (top - bottom),
        }
    }

    pub fn point(&self, place: Vec2) -> Vec3 {
        self.lower_left + self.across * place.x + self.up * place.y
    }

    /// Takes a line of sight from `eye` to the place where it crosses, times the result's Z. That
    /// is above 0 if it crosses before the eye.
    pub fn sighting(&self, eye: Vec3) -> Mat3 {
        let edges = Mat3::from_cols(self.across, self.up, self.lower_left - eye);
        if edges.determinant().abs() > 1e-12 { edges.inverse() } else { Mat3::ZERO }
    }

    /// The turn and the sides of the view from `eye` that it frames. None if it is skewed, or is
    /// seen from behind.
    pub fn frame(&self, eye: Vec3) -> Option<(Quat, [f32; 4])> {
        let (right, up) = (self.across.normalize(), self.up.normalize());
        let axes = Mat3::from_cols(right, up, right.cross(up));
        let [low, high] = [Vec2::ZERO, Vec2::ONE].map(|it| self.point(it) - eye);
        let (low, high) = (tangents(axes.transpose() * low)?, tangents(axes.transpose() * high)?);
        let turn = Quat::from_mat3(&axes).normalize();
        (right.dot(up).abs() < 1e-4).then_some((turn, [low.x, high.x, low.y, high.y]))
    }
}
