//! The samples' glTF models. Each stands on its origin.

use super::glb::{Finish, Glb};
use super::mesh::Mesh;
use glam::Vec3;

pub const STEEL: Finish = Finish::Paint([0.09, 0.1, 0.115]);

pub fn cargo_crate(side: Vec<u8>) -> Vec<u8> {
    Glb::default()
        .node("crate", Mesh::default().cuboid([0.0, 0.5, 0.0], [1.0; 3]), Finish::Png(side))
        .bytes()
}

/// A frame 4 m wide and 4 m high that holds its door, as a kit's doorway does.
pub fn gate() -> Vec<u8> {
    let posts = [-1.75, 1.75]
        .into_iter()
        .fold(Mesh::default(), |it, x| it.cuboid([x, 1.6, 0.0], [0.5, 3.2, 1.0]));
    let slats = (0..8).map(|slat| [0.0, 0.2 + 0.4 * slat as f32, 0.0]);
    let door = slats.fold(Mesh::default().cuboid([0.0, 1.6, 0.0], [3.0, 3.2, 0.1]), |it, at| {
        it.cuboid(at, [3.0, 0.3, 0.22])
    });
    Glb::default()
        .node("frame", posts.cuboid([0.0, 3.6, 0.0], [4.0, 0.8, 1.0]), STEEL)
        .node(
            "beacon",
            Mesh::default().cuboid([0.0, 3.6, 0.0], [1.2, 0.18, 1.06]),
            Finish::Glow([0.1, 0.9, 0.6]),
        )
        .node("door", door, Finish::Paint([0.5, 0.13, 0.04]))
        .bytes()
}

/// A tapering lattice, 14 m high.
pub fn mast() -> Vec<u8> {
    const BAYS: usize = 7;
    let joint = |leg: usize, bay: usize| {
        let (x, z) = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)][leg % 4];
        let reach = 1.1 - 0.13 * bay as f32;
        Vec3::new(x * reach, 2.0 * bay as f32, z * reach)
    };
    let mut lattice = Mesh::default();
    for (leg, bay) in (0..4).flat_map(|leg| (0..BAYS).map(move |bay| (leg, bay))) {
        lattice = lattice
            .beam(joint(leg, bay), joint(leg, bay + 1), 0.14)
            .beam(joint(leg, bay), joint(leg + 1, bay + 1), 0.07)
            .beam(joint(leg, bay + 1), joint(leg + 1, bay + 1), 0.07);
    }
    let aerials = Mesh::default()
        .cuboid([0.55, 12.4, 0.0], [0.2, 1.8, 0.5])
        .cuboid([-0.55, 12.4, 0.0], [0.2, 1.8, 0.5])
        .cuboid([0.0, 10.6, 0.6], [1.1, 1.1, 0.2])
        .cuboid([0.0, 14.8, 0.0], [0.08, 1.6, 0.08]);
    Glb::default()
        .node("lattice", lattice, Finish::Paint([0.55, 0.07, 0.04]))
        .node("aerials", aerials, Finish::Paint([0.8, 0.8, 0.78]))
        .node(
            "beacon",
            Mesh::default().cuboid([0.0, 15.7, 0.0], [0.25; 3]),
            Finish::Glow([1.0, 0.1, 0.05]),
        )
        .bytes()
}

/// A street lamp whose arm reaches along +Z.
pub fn lamp() -> Vec<u8> {
    let post = Mesh::default()
        .cuboid([0.0, 0.3, 0.0], [0.3, 0.6, 0.3])
        .cuboid([0.0, 2.4, 0.0], [0.14, 4.0, 0.14])
        .beam(Vec3::new(0.0, 4.35, 0.0), Vec3::new(0.0, 4.6, 0.7), 0.1)
        .cuboid([0.0, 4.6, 1.0], [0.36, 0.14, 0.8]);
    let light = Mesh::default().cuboid([0.0, 4.5, 1.0], [0.28, 0.08, 0.66]);
    Glb::default()
        .node("post", post, STEEL)
        .node("light", light, Finish::Glow([1.0, 0.85, 0.55]))
        .bytes()
}
