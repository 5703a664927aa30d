//! An eye and what it sees: any pose, and any frustum, on its axis or off it.

use glam::{Mat4, Quat, Vec2, Vec3, Vec4};
use rowcast_assets::{Aabb, orientation, unit};
use rowcast_tables::Information;
use rowcast_tables::rows::CameraProjection;
use rowcast_ui::Eye;

/// The sides of a view, as tangents: where they cross a plane one metre before the eye. Nothing is
/// too far to draw, unless the view is orthographic.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frustum {
    pub left: f32,
    pub right: f32,
    pub bottom: f32,
    pub top: f32,
    /// In metres.
    pub near: f32,
    /// Whether the sides are parallel. They are then in metres from the eye.
    pub is_orthographic: bool,
}

/// How far an orthographic view sees, in metres.
const ORTHOGRAPHIC_DEPTH: f32 = 10_000.0;

impl Frustum {
    /// A frustum about its axis, with a vertical field of view in degrees, for a picture of `size`.
    pub fn centred(field_of_view: f32, size: [u32; 2], near: f32) -> Frustum {
        Frustum::up_to((field_of_view.to_radians() / 2.0).tan(), size, near)
    }

    /// One that shows `height` metres from bottom to top.
    pub fn orthographic(height: f32, size: [u32; 2], near: f32) -> Frustum {
        Frustum { is_orthographic: true, ..Frustum::up_to(height / 2.0, size, near) }
    }

    fn up_to(top: f32, size: [u32; 2], near: f32) -> Frustum {
        let right = top * size[0] as f32 / size[1].max(1) as f32;
        Frustum { left: -right, right, bottom: -top, top, near, is_orthographic: false }
    }

    /// From the eye to the furthest corner of the near plane.
    pub(crate) fn near_reach(&self) -> f32 {
        Vec3::new(self.right.max(-self.left), self.top.max(-self.bottom), 1.0).length() * self.near
    }

    /// Depth runs from 1 at the near plane to 0 at infinity, which spreads a float's precision
    /// evenly.
    fn projection(&self) -> Mat4 {
        let (width, height) = (self.right - self.left, self.top - self.bottom);
        let (x, y) = ((self.right + self.left) / width, (self.top + self.bottom) / height);
        let [z_axis, w_axis] = match self.is_orthographic {
            false => [Vec4::new(x, y, 0.0, -1.0), Vec4::Z * self.near],
            true => [
                Vec4::Z / ORTHOGRAPHIC_DEPTH,
                Vec4::new(-x, -y, 1.0 + self.near / ORTHOGRAPHIC_DEPTH, 1.0),
            ],
        };
        Mat4::from_cols(Vec4::X * 2.0 / width, Vec4::Y * 2.0 / height, z_axis, w_axis)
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
        let camera = info.view.camera.map(|it| &info.content().cameras[it]);
        let angle = camera.and_then(|it| it.field_of_view).unwrap_or(setting.field_of_view);
        let frustum = match camera.filter(|it| it.projection == CameraProjection::Orthographic) {
            Some(camera) => Frustum::orthographic(camera.view_height, size, setting.near_plane),
            None => Frustum::centred(angle, size, setting.near_plane),
        };
        let orientation = unit(info.view.tilt) * orientation(info.view.yaw, info.view.pitch, 0.0);
        View { eye: info.view.position, orientation, frustum }
    }

    /// What an interface that fills it needs to know of it.
    pub fn as_eye(&self) -> Eye {
        Eye { position: self.eye, to_clip: self.to_clip(), aim: Vec2::ZERO }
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
    pub fn to_clip(self) -> Mat4 {
        self.frustum.projection() * Mat4::from_quat(self.orientation.inverse())
    }

    /// The inward normals of the four sides, and how far inside each the eye is.
    pub(crate) fn sides(&self) -> [(Vec3, f32); 4] {
        let Frustum { left, right, bottom, top, is_orthographic, .. } = self.frustum;
        [(Vec3::X, left), (Vec3::NEG_X, -right), (Vec3::Y, bottom), (Vec3::NEG_Y, -top)].map(
            |(inward, side)| match is_orthographic {
                true => (self.orientation * inward, -side),
                false => (self.orientation * inward.with_z(side), 0.0),
            },
        )
    }
}
