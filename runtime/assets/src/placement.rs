//! Where rows put things: the one meaning of yaw, pitch and roll, and poses between ticks.

use glam::{Affine3A, EulerRot, Quat, Vec3};
use rowcast_tables::rows::{Body, Scenery};

/// Roll about Z, then pitch about X, then yaw about Y: each in degrees, anticlockwise seen from the
/// axis's tip.
pub fn orientation(yaw: f32, pitch: f32, roll: f32) -> Quat {
    let [yaw, pitch, roll] = [yaw, pitch, roll].map(|degrees| (degrees % 360.0).to_radians());
    Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)
}

pub fn scenery_transform(row: &Scenery) -> Affine3A {
    let rotation = orientation(row.yaw, row.pitch, row.roll);
    Affine3A::from_scale_rotation_translation(Vec3::splat(row.scale), rotation, row.position)
}

/// A body's pose at a time between its last two ticks.
pub struct BlendedPose {
    pub feet: Vec3,
    pub eye_lag: f32,
    pub yaw: f32,
    pub pitch: f32,
}

impl BlendedPose {
    /// `blend` is 0 a tick ago and 1 now. Yaw goes the short way round.
    pub fn of(body: &Body, blend: f32) -> BlendedPose {
        let back = 1.0 - blend;
        let turned = (body.yaw - body.last_yaw + 180.0).rem_euclid(360.0) - 180.0;
        BlendedPose {
            feet: body.position - (body.position - body.last) * back,
            eye_lag: body.eye_lag - (body.eye_lag - body.last_eye_lag) * back,
            yaw: body.yaw - turned * back,
            pitch: body.pitch - (body.pitch - body.last_pitch) * back,
        }
    }
}
