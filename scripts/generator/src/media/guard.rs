//! The outpost's guard: a jointed figure 1.8 m high that faces +Z, and its clips.

use super::glb::{Finish, Glb, Track};
use super::mesh::Mesh;
use super::props::STEEL;
use glam::{Quat, Vec3};
use std::f32::consts::{PI, TAU};

const ARMOUR: Finish = Finish::Paint([0.5, 0.09, 0.05]);
const CLOTH: Finish = Finish::Paint([0.07, 0.075, 0.09]);
const HIPS: Vec3 = Vec3::new(0.0, 0.95, 0.0);
const KEYS: usize = 16;

/// Each side's joints: arm, forearm, hand, thigh and shin; and which way it lies along X.
const SIDES: [([&str; 5], f32); 2] = [
    (["arm.r", "forearm.r", "hand.r", "thigh.r", "shin.r"], -1.0),
    (["arm.l", "forearm.l", "hand.l", "thigh.l", "shin.l"], 1.0),
];

/// Angles are in degrees, and a pitch swings what hangs down backward.
#[derive(Clone, Copy, Default)]
struct Posture {
    shift: Vec3,
    hips: f32,
    chest: f32,
    twist: f32,
    head: f32,
    /// Right and left: the arm's pitch, its turn inward, and the forearm's pitch.
    arms: [[f32; 3]; 2],
    /// Right and left: the thigh's pitch and the shin's.
    legs: [[f32; 2]; 2],
}

const CARRYING: [[f32; 3]; 2] = [[-5.0, 25.0, -65.0], [-35.0, 50.0, -30.0]];
const AIMING: [[f32; 3]; 2] = [[-40.0, 5.0, -50.0], [-75.0, 50.0, -15.0]];

fn figure() -> Glb {
    let block = |centre, size| Mesh::default().cuboid(centre, size);
    let trunk = Glb::default()
        .joint("hips", "", HIPS.into())
        .node("belt", block([0.0, 0.03, 0.0], [0.38, 0.2, 0.25]), CLOTH)
        .joint("chest", "hips", [0.0, 0.12, 0.0])
        .node(
            "cuirass",
            block([0.0, 0.3, 0.0], [0.46, 0.36, 0.3]).cuboid([0.0, 0.08, 0.0], [0.36, 0.16, 0.26]),
            ARMOUR,
        )
        .node("pack", block([0.0, 0.28, -0.21], [0.3, 0.34, 0.14]), STEEL)
        .joint("head", "chest", [0.0, 0.48, 0.0])
        .node("helmet", block([0.0, 0.14, 0.0], [0.24, 0.25, 0.27]), STEEL)
        .node("visor", block([0.0, 0.16, 0.13], [0.2, 0.06, 0.03]), Finish::Glow([1.0, 0.5, 0.05]));
    SIDES.into_iter().fold(trunk, |glb, ([arm, forearm, hand, thigh, shin], x)| {
        glb.joint(arm, "chest", [0.29 * x, 0.4, 0.0])
            .node("shoulder", block([0.0, 0.0, 0.0], [0.16, 0.16, 0.19]), ARMOUR)
            .node("sleeve", block([0.0, -0.17, 0.0], [0.11, 0.28, 0.12]), CLOTH)
            .joint(forearm, arm, [0.0, -0.29, 0.0])
            .node("gauntlet", block([0.0, -0.13, 0.0], [0.1, 0.3, 0.11]), STEEL)
            .joint(hand, forearm, [0.0, -0.28, 0.0])
            .joint(thigh, "hips", [0.11 * x, -0.05, 0.0])
            .node("trouser", block([0.0, -0.22, 0.0], [0.16, 0.46, 0.18]), CLOTH)
            .joint(shin, thigh, [0.0, -0.44, 0.0])
            .node("greave", block([0.0, -0.17, 0.01], [0.15, 0.38, 0.17]), ARMOUR)
            .node("boot", block([0.0, -0.41, 0.04], [0.15, 0.1, 0.27]), STEEL)
    })
}

fn turn(yaw: f32, pitch: f32) -> [f32; 4] {
    let [(sin_y, cos_y), (sin_x, cos_x)] = [yaw, pitch].map(|it| libm::sincosf(it * PI / 360.0));
    Quat::from_xyzw(cos_y * sin_x, sin_y * cos_x, -sin_y * sin_x, cos_y * cos_x).into()
}

/// `posture` takes the part of the clip that has passed.
fn clip(glb: Glb, name: &str, seconds: f32, posture: impl Fn(f32) -> Posture) -> Glb {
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
fn stride(part: f32, swing: f32, lean: f32) -> Posture {
    let (sin, cos) = libm::sincosf(part * TAU);
    let leg = |side: f32| [-swing * sin * side - lean, 1.8 * swing * (cos * side).max(0.0) + lean];
    Posture {
        shift: Vec3::Y * -0.002 * swing * sin * sin,
        chest: lean,
        twist: 0.15 * swing * sin,
        arms: CARRYING,
        legs: [leg(1.0), leg(-1.0)],
        ..Posture::default()
    }
}

pub fn guard() -> Vec<u8> {
    let standing = Posture { arms: CARRYING, ..Posture::default() };
    let braced = Posture {
        arms: AIMING,
        legs: [[8.0, 8.0], [-18.0, 18.0]],
        shift: Vec3::Y * -0.03,
        ..standing
    };
    let jolt = |part: f32| (part * 8.0).min((1.0 - part) * 8.0 / 7.0);
    let glb =
        clip(figure(), "idle", 4.0, |it| Posture { head: 35.0 * libm::sinf(it * TAU), ..standing });
    let glb = clip(glb, "aim", 2.0, |it| Posture { chest: libm::sinf(it * TAU), ..braced });
    let glb = clip(glb, "walk", 1.0, |it| stride(it, 24.0, 2.0));
    let glb = clip(glb, "run", 0.64, |it| stride(it, 42.0, 12.0));
    let glb = clip(glb, "shoot", 0.3, |it| Posture { chest: -7.0 * jolt(it), ..braced });
    let glb = clip(glb, "flinch", 0.3, |it| Posture {
        chest: -22.0 * jolt(it),
        twist: 18.0 * jolt(it),
        ..standing
    });
    let dying = |part: f32| {
        let (fallen, buckled) = ((part * part * 1.3).min(1.0), libm::sinf(part * PI));
        let arm = |[pitch, inward, elbow]: [f32; 3]| {
            [pitch + (-170.0 - pitch) * part, inward * (1.0 - part), elbow * (1.0 - part)]
        };
        Posture {
            shift: Vec3::new(0.0, -0.76 * fallen, -0.3 * part),
            hips: -88.0 * fallen,
            chest: 25.0 * buckled,
            head: 40.0 * part,
            arms: CARRYING.map(arm),
            legs: [[-30.0 * buckled, 70.0 * buckled], [-25.0 * part, 50.0 * part]],
            ..standing
        }
    };
    clip(glb, "die", 0.8, dying).bytes()
}
