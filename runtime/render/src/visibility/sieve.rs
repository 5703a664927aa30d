//! Finds the boxes so small that they lie between the middles of pixels, and so cannot show.

use crate::View;
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use rowcast_assets::Aabb;

/// In pixels: the furthest that a rasteriser may move a corner as it rounds.
const ROUNDING: f32 = 1.0 / 16.0;

pub struct Sieve {
    eye: Vec3,
    /// From the eye: to a place among the pixels, times its depth; and to that depth.
    across: Vec4,
    up: Vec4,
    depth: Vec4,
    /// So that a pixel's middle has whole numbers.
    shift: Vec2,
}

impl Sieve {
    pub fn new(view: &View, lens: Mat3, size: [u32; 2]) -> Sieve {
        let (to_clip, half) =
            (view.to_clip() * Mat4::from_mat3(lens), Vec2::from(size.map(|it| it as f32 / 2.0)));
        let (across, up) = (to_clip.row(0) * half.x, to_clip.row(1) * half.y);
        // A cast is quicker than a floor, and does as well above 0.
        Sieve { eye: view.eye, across, up, depth: to_clip.row(3), shift: half + 1.5 }
    }

    #[inline]
    pub fn loses(&self, bounds: Aabb) -> bool {
        let (centre, half) =
            ((bounds.centre() - self.eye).extend(1.0), bounds.half_size().extend(0.0));
        let depth = self.depth.dot(centre);
        let nearest = depth - self.depth.abs().dot(half);
        let misses = |axis: Vec4, shift: f32| {
            let place = axis.dot(centre) / depth;
            let reach = (axis - self.depth * place).abs().dot(half) / nearest + ROUNDING;
            reach < 0.5 && (place + shift - reach) as i32 == (place + shift + reach) as i32
        };
        nearest > 0.0 && (misses(self.across, self.shift.x) || misses(self.up, self.shift.y))
    }
}
