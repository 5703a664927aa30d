//! An eye and what it sees: any pose, and any frustum, on its axis or off it.

use glam::{Mat4, Quat, Vec3, Vec4};
use rowcast_assets::{Aabb, orientation};
use rowcast_tables::Information;

/// The sides of a view, as tangents: where they cross a plane one metre before the eye. Nothing is
/// too far to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    pub left: f32,
    pub right: f32,
    pub bottom: f32,
    pub top: f32,
    /// In metres.
    pub near: f32,
}

impl Frustum {
    /// A frustum about its axis, with a vertical field of view in degrees, for a picture of `size`.
    pub fn centred(field_of_view: f32, size: [u32; 2], near: f32) -> Frustum {
        let top = (field_of_view.to_radians() / 2.0).tan();
        let right = top * size[0] as f32 / size[1].max(1) as f32;
        Frustum { left: -right, right, bottom: -top, top, near }
    }

    /// Depth runs from 1 at the near plane to 0 at infinity, which spreads a float's precision
    /// evenly.
    fn projection(&self) -> Mat4 {
        let (width, height) = (self.right - self.left, self.top - self.bottom);
        Mat4::from_cols(
            Vec4::new(2.0 / width, 0.0, 0.0, 0.0),
            Vec4::new(0.0, 2.0 / height, 0.0, 0.0),
            Vec4::new(
                (self.right + self.left) / width,
                (self.top + self.bottom) / height,
                0.0,
                -1.0,
            ),
            Vec4::new(0.0, 0.0, self.near, 0.0),
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    pub eye: Vec3,
    /// Unturned, the view looks along -Z with Y up.
    pub orientation: Quat,
    pub frustum: Frustum,
}

impl View {
    /// The view that `info_view` describes, for a picture of `size`.
    pub fn of_rows(info: &Information, size: [u32; 2]) -> View {
        let setting = info.content().setting.only();
        View {
            eye: info.view.position,
            orientation: orientation(info.view.yaw, info.view.pitch, 0.0),
            frustum: Frustum::centred(setting.field_of_view, size, setting.near_plane),
        }
    }

    /// A view of `bounds` from `direction`, at `part` of the distance at which it just fits.
    pub fn framing(
        bounds: Aabb,
        direction: Vec3,
        part: f32,
        field_of_view: f32,
        size: [u32; 2],
    ) -> View {
        const MARGIN: f32 = 1.08;
        let bounds =
            if bounds.is_empty() { Aabb { min: Vec3::NEG_ONE, max: Vec3::ONE } } else { bounds };
        let (direction, radius) = (direction.normalize(), bounds.half_size().length().max(1e-6));
        let orientation = orientation(
            direction.x.atan2(direction.z).to_degrees(),
            -direction.y.asin().to_degrees(),
            0.0,
        );
        let frustum = Frustum::centred(field_of_view, size, radius / 100.0);
        let distance_for = |corner: usize| {
            let signs =
                Vec3::from_array([1, 2, 4].map(|bit| if corner & bit == 0 { -1.0 } else { 1.0 }));
            let corner = orientation.inverse() * (bounds.half_size() * signs);
            corner.z + MARGIN * (corner.x.abs() / frustum.right).max(corner.y.abs() / frustum.top)
        };
        let distance = (0..8).map(distance_for).fold(radius * MARGIN, f32::max);
        View { eye: bounds.centre() + direction * distance * part, orientation, frustum }
    }

    /// From the world as seen from the eye to clip space. Leaving the eye's place out keeps far-off
    /// levels precise.
    pub(crate) fn to_clip(self) -> Mat4 {
        self.frustum.projection() * Mat4::from_quat(self.orientation.inverse())
    }

    /// The inward normals of the four sides, which all pass through the eye.
    pub(crate) fn sides(&self) -> [Vec3; 4] {
        let Frustum { left, right, bottom, top, .. } = self.frustum;
        [
            Vec3::new(1.0, 0.0, left),
            Vec3::new(-1.0, 0.0, -right),
            Vec3::new(0.0, 1.0, bottom),
            Vec3::new(0.0, -1.0, -top),
        ]
        .map(|normal| self.orientation * normal)
    }
}
