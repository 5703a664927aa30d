//! Orbit's astronaut: a stout figure about 2 m high that faces +Z, and its clips.

use super::glb::{Finish, Glb};
use super::mesh::Mesh;
use super::posture::{HIPS, Posture, SIDES, clip, stride};
use std::f32::consts::TAU;

const SUIT: Finish = Finish::Paint([0.9, 0.9, 0.92]);
const TRIM: Finish = Finish::Paint([0.95, 0.25, 0.04]);

fn figure() -> Glb {
    let block = |centre, size| Mesh::default().cuboid(centre, size);
    let ball = |centre, radii| Mesh::default().ball(centre, radii);
    let trunk = Glb::default()
        .joint("hips", "", HIPS.into())
        .joint("chest", "hips", [0.0, 0.1, 0.0])
        .node("suit", ball([0.0, 0.15, 0.0], [0.38, 0.45, 0.33]), SUIT)
        .node("pack", block([0.0, 0.22, -0.42], [0.5, 0.62, 0.3]), TRIM)
        .joint("head", "chest", [0.0, 0.48, 0.0])
        .node("helmet", ball([0.0, 0.26, 0.02], [0.38; 3]), SUIT)
        .node("visor", ball([0.0, 0.27, 0.18], [0.3, 0.22, 0.27]), Finish::Glow([0.05, 0.45, 0.9]));
    SIDES.into_iter().fold(trunk, |glb, ([arm, forearm, _, thigh, shin], x)| {
        glb.joint(arm, "chest", [0.42 * x, 0.38, 0.0])
            .node("sleeve", block([0.0, -0.12, 0.0], [0.2, 0.38, 0.22]), SUIT)
            .joint(forearm, arm, [0.0, -0.29, 0.0])
            .node("glove", block([0.0, -0.14, 0.0], [0.2, 0.3, 0.22]), TRIM)
            .joint(thigh, "hips", [0.17 * x, -0.05, 0.0])
            .node("trouser", block([0.0, -0.22, 0.0], [0.26, 0.5, 0.3]), SUIT)
            .joint(shin, thigh, [0.0, -0.44, 0.0])
            .node("shin", block([0.0, -0.14, 0.0], [0.25, 0.32, 0.28]), SUIT)
            .node("boot", block([0.0, -0.37, 0.05], [0.27, 0.18, 0.42]), TRIM)
    })
}

pub fn astronaut() -> Vec<u8> {
    let wave = |part: f32| libm::sinf(part * TAU);
    let glb =
        clip(figure(), "idle", 3.0, |it| Posture { head: 50.0 * wave(it), ..Posture::default() });
    let glb = clip(glb, "walk", 0.8, |it| stride(it, 32.0, 4.0));
    let floating = |it: f32| Posture {
        arms: [[-150.0 + 20.0 * wave(it), 0.0, -20.0], [-110.0 - 20.0 * wave(it), 0.0, -30.0]],
        legs: [[-40.0 + 15.0 * wave(it), 60.0], [15.0 - 15.0 * wave(it), 30.0]],
        ..Posture::default()
    };
    clip(glb, "float", 1.6, floating).bytes()
}
