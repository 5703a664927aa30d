//! The models of the outpost's second level, which is laid out in its own glTF scene.

use super::glb::{Finish, Glb};
use super::mesh::Mesh;
use super::props::STEEL;
use glam::Vec3;

/// Two pillars with a gulf between them, and the empties that furnish them.
pub fn site() -> Vec<u8> {
    let pillars = [(0.0, 12.0), (-26.0, 14.0)];
    let each = |size: &dyn Fn(f32) -> [f32; 3], y| {
        pillars.iter().fold(Mesh::default(), |it, &(z, width)| it.cuboid([0.0, y, z], size(width)))
    };
    Glb::default()
        .node("decks", each(&|it| [it, 0.5, it], -0.25), Finish::Paint([0.42, 0.42, 0.44]))
        .node("rims", each(&|it| [it + 0.1, 0.12, it + 0.1], -0.3), Finish::Glow([1.0, 0.45, 0.05]))
        .node(
            "rock",
            each(&|it| [it - 2.0, 40.0, it - 2.0], -20.5),
            Finish::Paint([0.3, 0.2, 0.13]),
        )
        .empty("start", [0.0, 0.0, 4.0], false)
        .empty("prefab:lamp_post", [-4.0, 0.0, -4.5], true)
        .empty("prefab:lamp_post.001", [4.0, 0.0, -4.5], true)
        .empty("prefab:lamp_post.002", [-5.0, 0.0, -29.0], false)
        .empty("prefab:lamp_post.003", [5.0, 0.0, -29.0], false)
        .empty("item:medkit", [3.5, 0.0, 1.0], false)
        .empty("item:cells", [-3.5, 0.0, 1.0], false)
        .empty("actor:sentry", [3.0, 0.0, -25.0], true)
        .empty("prop:barrel", [-3.6, 0.0, -23.0], false)
        .empty("prop:barrel.001", [-4.4, 0.0, -24.0], false)
        .empty("marker:landing", [0.0, 0.0, -21.0], false)
        .bytes()
}

/// A robot 1.8 m high that faces +Z.
pub fn sentry() -> Vec<u8> {
    let legs = [-0.18, 0.18].into_iter().fold(Mesh::default(), |it, x| {
        it.cuboid([x, 0.4, 0.0], [0.16, 0.8, 0.2]).cuboid([x * 2.1, 1.1, 0.0], [0.12, 0.6, 0.14])
    });
    let shell = Mesh::default()
        .cuboid([0.0, 1.12, 0.0], [0.6, 0.66, 0.4])
        .cuboid([0.0, 1.64, 0.0], [0.36, 0.3, 0.34]);
    let visor = Mesh::default().cuboid([0.0, 1.66, 0.17], [0.28, 0.07, 0.03]);
    Glb::default()
        .node("limbs", legs, STEEL)
        .node("shell", shell, Finish::Paint([0.6, 0.25, 0.06]))
        .node("visor", visor, Finish::Glow([1.0, 0.08, 0.03]))
        .bytes()
}

/// A post, and an aerial on it that a mover can turn.
pub fn radar() -> Vec<u8> {
    let aerial = (0..4).fold(Mesh::default().cuboid([0.0, 5.0, 0.0], [0.4; 3]), |it, bar| {
        let y = 5.0 + 0.3 * bar as f32;
        it.beam(Vec3::new(-1.8, y, 0.5), Vec3::new(0.0, y, 0.2), 0.1).beam(
            Vec3::new(1.8, y, 0.5),
            Vec3::new(0.0, y, 0.2),
            0.1,
        )
    });
    Glb::default()
        .node("post", Mesh::default().cuboid([0.0, 2.4, 0.0], [0.3, 4.8, 0.3]), STEEL)
        .node("aerial", aerial.cuboid([0.0, 5.45, 0.2], [0.12, 1.0, 0.12]), Finish::Paint([0.8; 3]))
        .bytes()
}
