//! The outpost's guard: a jointed figure 1.8 m high that faces +Z, and its clips.

use super::glb::{Finish, Glb};
use super::mesh::Mesh;
use super::posture::{HIPS, Posture, SIDES, clip, stride};
use super::props::STEEL;
use glam::Vec3;
use std::f32::consts::{PI, TAU};

const CLOTH: Finish = Finish::Paint([0.07, 0.075, 0.09]);
const CARRYING: [[f32; 3]; 2] = [[-5.0, 25.0, -65.0], [-35.0, 50.0, -30.0]];
const AIMING: [[f32; 3]; 2] = [[-40.0, 5.0, -50.0], [-75.0, 50.0, -15.0]];

fn figure([armour, visor]: [[f32; 3]; 2]) -> Glb {
    let block = |centre, size| Mesh::default().cuboid(centre, size);
    let trunk = Glb::default()
        .joint("hips", "", HIPS.into())
        .node("belt", block([0.0, 0.03, 0.0], [0.38, 0.2, 0.25]), CLOTH)
        .joint("chest", "hips", [0.0, 0.12, 0.0])
        .node(
            "cuirass",
            block([0.0, 0.3, 0.0], [0.46, 0.36, 0.3]).cuboid([0.0, 0.08, 0.0], [0.36, 0.16, 0.26]),
            Finish::Paint(armour),
        )
        .node("pack", block([0.0, 0.28, -0.21], [0.3, 0.34, 0.14]), STEEL)
        .joint("head", "chest", [0.0, 0.48, 0.0])
        .node("helmet", block([0.0, 0.14, 0.0], [0.24, 0.25, 0.27]), STEEL)
        .node("visor", block([0.0, 0.16, 0.13], [0.2, 0.06, 0.03]), Finish::Glow(visor));
    SIDES.into_iter().fold(trunk, |glb, ([arm, forearm, hand, thigh, shin], x)| {
        glb.joint(arm, "chest", [0.29 * x, 0.4, 0.0])
            .node("shoulder", block([0.0, 0.0, 0.0], [0.16, 0.16, 0.19]), Finish::Paint(armour))
            .node("sleeve", block([0.0, -0.17, 0.0], [0.11, 0.28, 0.12]), CLOTH)
            .joint(forearm, arm, [0.0, -0.29, 0.0])
            .node("gauntlet", block([0.0, -0.13, 0.0], [0.1, 0.3, 0.11]), STEEL)
            .joint(hand, forearm, [0.0, -0.28, 0.0])
            .joint(thigh, "hips", [0.11 * x, -0.05, 0.0])
            .node("trouser", block([0.0, -0.22, 0.0], [0.16, 0.46, 0.18]), CLOTH)
            .joint(shin, thigh, [0.0, -0.44, 0.0])
            .node("greave", block([0.0, -0.17, 0.01], [0.15, 0.38, 0.17]), Finish::Paint(armour))
            .node("boot", block([0.0, -0.41, 0.04], [0.15, 0.1, 0.27]), STEEL)
    })
}

/// With the colours of its armour and its visor.
pub fn guard(colours: [[f32; 3]; 2]) -> Vec<u8> {
    let standing = Posture { arms: CARRYING, ..Posture::default() };
    let braced = Posture {
        arms: AIMING,
        legs: [[8.0, 8.0], [-18.0, 18.0]],
        shift: Vec3::Y * -0.03,
        ..standing
    };
    let jolt = |part: f32| (part * 8.0).min((1.0 - part) * 8.0 / 7.0);
    let glb = clip(figure(colours), "idle", 4.0, |it| Posture {
        head: 35.0 * libm::sinf(it * TAU),
        ..standing
    });
    let glb = clip(glb, "aim", 2.0, |it| Posture { chest: libm::sinf(it * TAU), ..braced });
    let glb = clip(glb, "walk", 1.0, |it| Posture { arms: CARRYING, ..stride(it, 24.0, 2.0) });
    let glb = clip(glb, "run", 0.64, |it| Posture { arms: CARRYING, ..stride(it, 42.0, 12.0) });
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
