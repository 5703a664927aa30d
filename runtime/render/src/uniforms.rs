//! What the shaders know of a frame. `shaders/frame.wgsl` has the same layout, and says what the
//! numbers mean.

use crate::lighting::{Lighting, ShadowUniforms};
use crate::visibility::Outlook;
use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec2, Vec3, Vec4};

/// From one pass's uniforms to the next's, in bytes. No device asks for a coarser alignment.
pub const STRIDE: usize = size_of::<FrameUniforms>().next_multiple_of(256);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct FrameUniforms {
    clips: [Mat4; 2],
    eye: Vec4,
    rays: [Vec4; 3],
    sky: [Vec4; 9],
    grids: [[Vec4; 3]; 2],
    probes: [Vec4; 2],
    shadows: ShadowUniforms,
}

impl FrameUniforms {
    pub fn new(&Outlook { ref view, lens, is_clear, .. }: &Outlook, lighting: &Lighting) -> Self {
        let (sides, sky, daylight) = (view.frustum, &lighting.sky, lighting.sky.daylight);
        let rays = [
            Vec3::new(sides.left + sides.right, sides.bottom + sides.top, -2.0),
            Vec3::X * (sides.right - sides.left),
            Vec3::Y * (sides.top - sides.bottom),
        ];
        let rays = if sides.is_orthographic { [Vec3::NEG_Z, Vec3::ZERO, Vec3::ZERO] } else { rays };
        let to_clip = view.to_clip() * Mat4::from_mat3(lens);
        let [zenith, horizon, ground] = sky.colours.map(|it| it.extend(0.0));
        let turn = Vec2::from_angle(sky.image_yaw.to_radians());
        FrameUniforms {
            clips: [to_clip, to_clip.as_dmat4().inverse().as_mat4()],
            eye: view.eye.extend(1.0),
            rays: rays.map(|ray| (view.orientation * ray).extend(sides.is_orthographic.into())),
            sky: [
                zenith,
                horizon,
                ground,
                daylight.to_sun.extend(1.0 - (sky.sun_size / 2.0).to_radians().cos()),
                daylight.sun.extend(0.0),
                daylight.above.extend(lighting.brightest),
                daylight.below.extend(0.0),
                if is_clear { sky.fog.with_w(0.0) } else { sky.fog },
                Vec4::new(sky.fog_start, sky.exposure, turn.x, turn.y),
            ],
            grids: lighting.grids,
            probes: lighting.probes,
            shadows: lighting.shadows.seen_from(view.eye),
        }
    }
}
