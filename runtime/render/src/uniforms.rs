//! What the shaders know of a frame: the view, the sky and the lamps. `shaders/frame.wgsl` has the
//! same layout.

use crate::View;
use crate::lamps::Lamps;
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use rowcast_assets::{linear_colour, orientation};
use rowcast_tables::rows;

/// Colours are in linear light, and their `w` is unused.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Sky {
    pub zenith: Vec4,
    pub horizon: Vec4,
    pub ground: Vec4,
    /// Its `w` is one less the cosine of the disc's radius.
    pub to_sun: Vec4,
    pub sunlight: Vec4,
    pub ambient_above: Vec4,
    pub ambient_below: Vec4,
}

impl Sky {
    pub fn of_row(row: &rows::Sky) -> Sky {
        let rim = 1.0 - (row.sun_size / 2.0).to_radians().cos();
        Sky {
            zenith: linear_colour(row.zenith),
            horizon: linear_colour(row.horizon),
            ground: linear_colour(row.ground),
            to_sun: (orientation(row.sun_yaw, row.sun_pitch, 0.0) * Vec3::NEG_Z).extend(rim),
            sunlight: linear_colour(row.sun_colour) * row.sun_strength,
            ambient_above: linear_colour(row.ambient_above),
            ambient_below: linear_colour(row.ambient_below),
        }
    }

    /// The colour of a sky that has only one. Clearing the picture then draws it.
    pub(crate) fn plain(&self) -> Option<Vec3> {
        let [zenith, horizon, ground] =
            [self.zenith, self.horizon, self.ground].map(Vec4::truncate);
        (zenith == horizon && horizon == ground && self.to_sun.w == 0.0).then_some(zenith)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct FrameUniforms {
    to_clip: Mat4,
    eye: Vec4,
    /// The direction of the picture's centre, and how that changes towards its right and its top.
    rays: [Vec4; 3],
    sky: Sky,
    pub(crate) lamps: Lamps,
}

impl FrameUniforms {
    pub fn new(view: &View, sky: Sky) -> Self {
        let sides = view.frustum;
        let rays = [
            Vec3::new(sides.left + sides.right, sides.bottom + sides.top, -2.0),
            Vec3::X * (sides.right - sides.left),
            Vec3::Y * (sides.top - sides.bottom),
        ];
        let rays = if sides.is_orthographic { [Vec3::NEG_Z, Vec3::ZERO, Vec3::ZERO] } else { rays };
        let rays = rays.map(|ray| (view.orientation * ray).extend(0.0));
        let lamps = Lamps::zeroed();
        FrameUniforms { to_clip: view.to_clip(), eye: view.eye.extend(1.0), rays, sky, lamps }
    }
}
