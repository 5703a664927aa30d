//! Where rows put things: the one meaning of yaw, pitch and roll, and poses between ticks.

use glam::{Affine3A, EulerRot, Quat, Vec3, Vec4};
use rowcast_tables::Content;
use rowcast_tables::rows::{Body, Scenery};

/// Models face +Z, and a yaw of 0 faces -Z.
pub const ABOUT_FACE: Quat = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);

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

/// Whether its things are among those of the world, and so share its light and its shadows.
pub fn is_worldly(layer: &rowcast_tables::rows::Layer) -> bool {
    layer.number == 0 && layer.parallax == 1.0 && layer.field_of_view.is_none()
}

/// The yaw and the pitch at which -Z points along `direction`.
pub fn bearing(direction: Vec3) -> [f32; 2] {
    let level = direction.with_y(0.0).length();
    [(-direction.x).atan2(-direction.z), direction.y.atan2(level)].map(f32::to_degrees)
}

/// The same direction, from -180 to 180 degrees.
pub fn within_half_turn(degrees: f32) -> f32 {
    let degrees = degrees % 360.0;
    degrees - (degrees / 360.0).round_ties_even() * 360.0
}

/// A turn, whatever a file or a row holds. One that is a turn already keeps its bits.
pub fn unit(rotation: Quat) -> Quat {
    match (rotation.length_squared() - 1.0).abs() < 1e-5 {
        true => rotation,
        false => Quat::from_vec4(Vec4::from(rotation).normalize_or(Vec4::W)),
    }
}

/// `blend` is 0 a tick ago and 1 now.
pub fn blend_turns(last: Quat, now: Quat, blend: f32) -> Quat {
    if last == now || blend == 1.0 { unit(now) } else { unit(last).lerp(unit(now), blend) }
}

/// A body's pose at a time between its last two ticks.
#[derive(Clone, Copy)]
pub struct BlendedPose {
    pub feet: Vec3,
    pub eye: Vec3,
    /// Yaw and pitch are measured within this.
    pub tilt: Quat,
    pub yaw: f32,
    pub pitch: f32,
    /// From 0 while it lives to 1 once it lies dead.
    pub fallen: f32,
}

impl BlendedPose {
    /// `tick` is the clock's reading. `blend` is 0 a tick ago and 1 now. Yaw goes the short way
    /// round.
    pub fn of(content: &Content, body: &Body, tick: i64, blend: f32) -> BlendedPose {
        const SECONDS_TO_FALL: f32 = 0.4;
        let (back, actor) = (1.0 - blend, &content.actors[body.actor]);
        let rate = content.setting.only().tick_rate as f32;
        let dead_for = body.died_at.map_or(0.0, |died| tick.saturating_sub(died) as f32 - back);
        let fallen = (dead_for / rate / SECONDS_TO_FALL).clamp(0.0, 1.0).powi(2);
        let feet = body.position - (body.position - body.last) * back;
        let tilt = blend_turns(body.last_tilt, body.tilt, blend);
        let lag = body.eye_lag - (body.eye_lag - body.last_eye_lag) * back;
        let eye_height = actor.eye_height - (actor.eye_height - actor.radius).max(0.0) * fallen;
        BlendedPose {
            eye: feet + tilt * Vec3::Y * (eye_height + lag),
            yaw: body.yaw - within_half_turn(body.yaw - body.last_yaw) * back,
            pitch: body.pitch - (body.pitch - body.last_pitch) * back,
            feet,
            tilt,
            fallen,
        }
    }

    /// The turn that takes -Z to where it looks.
    pub fn gaze(&self) -> Quat {
        self.tilt * orientation(self.yaw, self.pitch, 0.0)
    }
}
