//! The models of what a player picks up.

use super::glb::{Finish, Glb};
use super::mesh::Mesh;
use super::props::STEEL;
use glam::Vec3;

/// Its grip is at the origin, and it points along +Z.
pub fn rifle() -> Vec<u8> {
    let steel = Mesh::default()
        .cuboid([0.0, 0.035, 0.38], [0.025, 0.025, 0.3])
        .cuboid([0.0, 0.035, 0.53], [0.04, 0.04, 0.05])
        .cuboid([0.0, 0.085, 0.08], [0.02, 0.02, 0.22])
        .beam(Vec3::new(0.0, -0.12, -0.04), Vec3::ZERO, 0.04)
        .beam(Vec3::new(0.0, -0.11, 0.15), Vec3::new(0.0, 0.0, 0.13), 0.045);
    let casing = Mesh::default()
        .cuboid([0.0, 0.03, 0.11], [0.06, 0.09, 0.36])
        .cuboid([0.0, 0.015, -0.14], [0.045, 0.08, 0.16]);
    let charge = Mesh::default().cuboid([0.0, 0.04, 0.17], [0.064, 0.018, 0.16]);
    Glb::default()
        .node("steel", steel, STEEL)
        .node("casing", casing, Finish::Paint([0.55, 0.5, 0.4]))
        .node("charge", charge, Finish::Glow([0.1, 0.8, 1.0]))
        .bytes()
}

/// Likewise.
pub fn scatter() -> Vec<u8> {
    let barrels = [-0.022, 0.022]
        .into_iter()
        .fold(Mesh::default(), |it, x| it.cuboid([x, 0.045, 0.26], [0.036, 0.036, 0.42]));
    let casing = Mesh::default()
        .cuboid([0.0, 0.025, 0.0], [0.085, 0.09, 0.2])
        .cuboid([0.0, 0.005, 0.26], [0.09, 0.05, 0.16])
        .beam(Vec3::new(0.0, -0.12, -0.09), Vec3::new(0.0, 0.0, -0.03), 0.05);
    Glb::default()
        .node("barrels", barrels, STEEL)
        .node("casing", casing, Finish::Paint([0.5, 0.16, 0.05]))
        .node(
            "charge",
            Mesh::default().cuboid([0.0, 0.04, 0.02], [0.09, 0.016, 0.1]),
            Finish::Glow([1.0, 0.6, 0.1]),
        )
        .bytes()
}

/// Likewise.
pub fn launcher() -> Vec<u8> {
    let steel = Mesh::default()
        .cuboid([0.0, 0.07, 0.46], [0.135, 0.135, 0.07])
        .cuboid([0.0, 0.07, -0.14], [0.13, 0.13, 0.05])
        .cuboid([0.045, 0.145, 0.2], [0.015, 0.05, 0.08])
        .beam(Vec3::new(0.0, -0.12, -0.03), Vec3::new(0.0, 0.02, 0.0), 0.045);
    Glb::default()
        .node("steel", steel, STEEL)
        .node(
            "tube",
            Mesh::default().cuboid([0.0, 0.07, 0.15], [0.11, 0.11, 0.6]),
            Finish::Paint([0.16, 0.26, 0.12]),
        )
        .node(
            "band",
            Mesh::default().cuboid([0.0, 0.07, 0.36], [0.115, 0.115, 0.03]),
            Finish::Glow([1.0, 0.25, 0.05]),
        )
        .bytes()
}

pub fn keycard() -> Vec<u8> {
    let card = Mesh::default().cuboid([0.0, 0.45, 0.0], [0.5, 0.32, 0.03]);
    let stripe = Mesh::default().cuboid([0.0, 0.52, 0.0], [0.51, 0.06, 0.04]);
    Glb::default()
        .node("card", card, Finish::Glow([0.1, 0.9, 0.6]))
        .node("stripe", stripe, STEEL)
        .bytes()
}

pub fn medkit() -> Vec<u8> {
    let case = Mesh::default().cuboid([0.0, 0.3, 0.0], [0.5, 0.36, 0.2]);
    let cross = Mesh::default()
        .cuboid([0.0, 0.3, 0.0], [0.24, 0.08, 0.21])
        .cuboid([0.0, 0.3, 0.0], [0.08, 0.24, 0.212]);
    Glb::default()
        .node("case", case, Finish::Paint([0.85, 0.85, 0.82]))
        .node("cross", cross, Finish::Glow([0.05, 0.7, 0.15]))
        .bytes()
}
