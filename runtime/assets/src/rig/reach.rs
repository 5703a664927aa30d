//! The box that a rig stays within, whatever it plays, so that culling needs no pose.

use super::{Layer, Motion, Poser, Rig};
use crate::{Aabb, Property};
use glam::{Affine3A, Vec3};

/// Of one motion.
const MOST_MOMENTS: usize = 256;
/// As a part of the box's diagonal. It covers what lies between the moments, and blends.
const MARGIN: f32 = 0.1;

/// Its keys, and an even spread between them.
fn moments(motion: &Motion) -> Vec<f32> {
    const BETWEEN: usize = 16;
    let mut keys = Vec::from_iter(motion.channels.iter().flat_map(|it| &it.times).copied());
    keys.sort_by(f32::total_cmp);
    keys.dedup();
    let keys = keys.iter().copied().step_by(keys.len() / MOST_MOMENTS + 1);
    keys.chain((0..=BETWEEN).map(|it| motion.duration * it as f32 / BETWEEN as f32)).collect()
}

/// For each bone, the box about the vertices that it moves, however they are morphed.
fn of_bones(rig: &Rig) -> Vec<Aabb> {
    let channels = rig.motions.iter().flat_map(|it| &it.channels);
    let weights = channels.filter(|it| it.property == Property::Weights).flat_map(|it| &it.values);
    let [least, most] =
        weights.chain(&rig.base.weights).fold([0.0, 0.0], |[a, b], it| [it.min(a), it.max(b)]);
    let mut boxes = vec![Aabb::EMPTY; rig.bones.len()];
    for bound in rig.parts.iter().flat_map(|it| &it.vertices) {
        let (mut min, mut max) = (bound.vertex.position, bound.vertex.position);
        for [shift, _] in &rig.shifts[bound.morphs[0] as usize..][..bound.morphs[2] as usize] {
            min += (shift * least).min(shift * most);
            max += (shift * least).max(shift * most);
        }
        for (&bone, _) in bound.bones.iter().zip(bound.shares).filter(|it| it.1 != 0.0) {
            boxes[usize::from(bone)] = boxes[usize::from(bone)].union(Aabb { min, max });
        }
    }
    boxes
}

pub fn of(rig: &Rig, joints: &[usize]) -> Aabb {
    let (boxes, mut poser, mut all) = (of_bones(rig), Poser::default(), Aabb::EMPTY);
    let mut cover = |layers: &[Layer]| {
        poser.pose(rig, Affine3A::IDENTITY, layers);
        let placed = poser.bones(rig).zip(&boxes).map(|(bone, it)| it.transformed(&bone));
        let placed = placed.chain([Aabb::around(
            joints.iter().map(|&it| poser.transforms[it].translation.into()),
        )]);
        all = placed.filter(|it| it.min.is_finite() && it.max.is_finite()).fold(all, Aabb::union);
    };
    cover(&[]);
    for (motion, played) in rig.motions.iter().enumerate() {
        moments(played).into_iter().for_each(|time| cover(&[Layer { motion, time, weight: 1.0 }]));
    }
    if all.is_empty() {
        return Aabb { min: Vec3::ZERO, max: Vec3::ZERO };
    }
    all.grown(all.half_size().length() * 2.0 * MARGIN)
}
