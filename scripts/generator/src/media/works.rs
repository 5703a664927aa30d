//! The models of the outpost's third level.

use super::glb::{Finish, Glb, Track};
use super::mesh::Mesh;
use super::posture::turn;
use super::props::STEEL;
use glam::Vec3;
use std::f32::consts::TAU;

/// Each with which way it lies along X and Z.
const LEGS: [(&str, f32, f32); 4] =
    [("leg.fl", 1.0, 1.0), ("leg.fr", -1.0, 1.0), ("leg.bl", 1.0, -1.0), ("leg.br", -1.0, -1.0)];
const KEYS: usize = 12;

/// `pose` gives, for the part of the clip that has passed, the shell's shift and pitch and the legs'
/// swing.
fn clip(glb: Glb, name: &str, seconds: f32, pose: impl Fn(f32) -> (Vec3, f32, f32)) -> Glb {
    let poses = Vec::from_iter((0..=KEYS).map(|it| pose(it as f32 / KEYS as f32)));
    let mut tracks: Vec<Track> = vec![
        (
            "shell",
            "translation",
            poses.iter().flat_map(|it| (Vec3::Y * 0.5 + it.0).to_array()).collect(),
        ),
        ("shell", "rotation", poses.iter().flat_map(|it| turn(0.0, it.1)).collect()),
    ];
    tracks.extend(LEGS.map(|(leg, _, z)| {
        (leg, "rotation", poses.iter().flat_map(|it| turn(it.2 * z, 0.0)).collect())
    }));
    glb.clip(name, &Vec::from_iter((0..=KEYS).map(|it| it as f32 / KEYS as f32 * seconds)), tracks)
}

/// A robot on four legs, 0.8 m high, that faces +Z.
pub fn crawler() -> Vec<u8> {
    let fang =
        |mesh: Mesh, x| mesh.beam(Vec3::new(x, -0.05, 0.35), Vec3::new(x / 3.0, -0.2, 0.62), 0.05);
    let shell = Glb::default()
        .joint("shell", "", [0.0, 0.5, 0.0])
        .node(
            "back",
            Mesh::default().ball([0.0, 0.04, 0.0], [0.34, 0.24, 0.44]),
            Finish::Paint([0.75, 0.5, 0.04]),
        )
        .node("fangs", [-0.16, 0.16].into_iter().fold(Mesh::default(), fang), STEEL)
        .node(
            "eye",
            Mesh::default().ball([0.0, 0.07, 0.38], [0.15, 0.07, 0.1]),
            Finish::Glow([1.0, 0.08, 0.03]),
        );
    let glb = LEGS.into_iter().fold(shell, |glb, (leg, x, z)| {
        let (knee, foot) =
            (Vec3::new(0.25 * x, 0.2, 0.15 * z), Vec3::new(0.42 * x, -0.48, 0.28 * z));
        let mesh = Mesh::default().beam(Vec3::ZERO, knee, 0.07).beam(knee, foot, 0.055);
        glb.joint(leg, "shell", [0.22 * x, 0.0, 0.2 * z]).node("strut", mesh, STEEL)
    });
    let wave = |part: f32| libm::sinf(part * TAU);
    let glb = clip(glb, "idle", 2.0, |it| (Vec3::Y * 0.015 * wave(it), 3.0 * wave(it), 0.0));
    let glb = clip(glb, "walk", 0.4, |it| (Vec3::Y * 0.02 * wave(2.0 * it), 0.0, 28.0 * wave(it)));
    let glb = clip(glb, "bite", 0.5, |it| {
        (Vec3::new(0.0, 0.25, 0.4) * wave(it / 2.0), -35.0 * wave(it / 2.0), 0.0)
    });
    clip(glb, "die", 0.5, |it| {
        (Vec3::Y * (0.5 * wave(it / 2.0) - 0.22 * it), -180.0 * it, 20.0 * wave(2.0 * it))
    })
    .bytes()
}

/// A column 2.6 m high, whose charge feeds the Warden's shield.
pub fn pylon() -> Vec<u8> {
    let ends = Mesh::default()
        .cuboid([0.0, 0.2, 0.0], [1.3, 0.4, 1.3])
        .cuboid([0.0, 2.45, 0.0], [1.1, 0.3, 1.1]);
    let corners = [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].into_iter();
    let frame =
        corners.fold(ends, |it, (x, z)| it.cuboid([0.45 * x, 1.35, 0.45 * z], [0.12, 1.9, 0.12]));
    let charge = Mesh::default().ball([0.0, 1.35, 0.0], [0.4, 0.95, 0.4]);
    Glb::default()
        .node("frame", frame, STEEL)
        .node("charge", charge, Finish::Glow([0.6, 0.2, 1.0]))
        .bytes()
}
