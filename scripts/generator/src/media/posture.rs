//! The joints that the samples' figures share, and clips that move them.

use super::glb::{Glb, Track};
use glam::{Quat, Vec3};
use std::f32::consts::{PI, TAU};

pub const HIPS: Vec3 = Vec3::new(0.0, 0.95, 0.0);
const KEYS: usize = 16;

/// Each side's joints: arm, forearm, hand, thigh and shin; and which way it lies along X.
pub const SIDES: [([&str; 5], f32); 2] = [
    (["arm.r", "forearm.r", "hand.r", "thigh.r", "shin.r"], -1.0),
    (["arm.l", "forearm.l", "hand.l", "thigh.l", "shin.l"], 1.0),
];

/// Angles are in degrees, and a pitch swings what hangs down backward.
#[derive(Clone, Copy, Default)]
pub struct Posture {
    pub shift: Vec3,
    pub hips: f32,
    pub chest: f32,
    pub twist: f32,
    pub head: f32,
    /// Right and left: the arm's pitch, its turn inward, and the forearm's pitch.
    pub arms: [[f32; 3]; 2],
    /// Right and left: the thigh's pitch and the shin's.
    pub legs: [[f32; 2]; 2],
}

pub fn turn(yaw: f32, pitch: f32) -> [f32; 4] {
    let [(sin_y, cos_y), (sin_x, cos_x)] = [yaw, pitch].map(|it| libm::sincosf(it * PI / 360.0));
    Quat::from_xyzw(cos_y * sin_x, sin_y * cos_x, -sin_y * sin_x, cos_y * cos_x).into()
}

/// `posture` takes the part of the clip that has passed.
pub fn clip(glb: Glb, name: &str, seconds: f32, posture: impl Fn(f32) -> Posture) -> Glb {
    let parts = Vec::from_iter((0..=KEYS).map(|key| key as f32 / KEYS as f32));
    let postures = Vec::from_iter(parts.iter().map(|&it| posture(it)));
    let turns = |joint, angles: &dyn Fn(&Posture) -> [f32; 2]| -> Track {
        (
            joint,
            "rotation",
            postures.iter().map(angles).flat_map(|[yaw, pitch]| turn(yaw, pitch)).collect(),
        )
    };
    let mut tracks = vec![
        (
            "hips",
            "translation",
            postures.iter().flat_map(|it| (HIPS + it.shift).to_array()).collect(),
        ),
        turns("hips", &|it| [0.0, it.hips]),
        turns("chest", &|it| [it.twist, it.chest]),
        turns("head", &|it| [it.head, 0.0]),
    ];
    for (side, ([arm, forearm, _, thigh, shin], x)) in SIDES.into_iter().enumerate() {
        tracks.push(turns(arm, &|it| [-x * it.arms[side][1], it.arms[side][0]]));
        tracks.push(turns(forearm, &|it| [0.0, it.arms[side][2]]));
        tracks.push(turns(thigh, &|it| [0.0, it.legs[side][0]]));
        tracks.push(turns(shin, &|it| [0.0, it.legs[side][1]]));
    }
    glb.clip(name, &Vec::from_iter(parts.iter().map(|it| it * seconds)), tracks)
}

/// The feet land a quarter and three quarters of the way through.
pub fn stride(part: f32, swing: f32, lean: f32) -> Posture {
    let (sin, cos) = libm::sincosf(part * TAU);
    let leg = |side: f32| [-swing * sin * side - lean, 1.8 * swing * (cos * side).max(0.0) + lean];
    Posture {
        shift: Vec3::Y * -0.002 * swing * sin * sin,
        chest: lean,
        twist: 0.15 * swing * sin,
        arms: [1.0, -1.0].map(|side| [swing * sin * side, 0.0, -20.0]),
        legs: [leg(1.0), leg(-1.0)],
        ..Posture::default()
    }
}
