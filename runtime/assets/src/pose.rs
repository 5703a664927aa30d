//! Where a model's nodes are, at rest or at a moment of a clip, and the vertices that result.

use crate::skeleton::{Skeleton, Stance};
use crate::{Clip, Geometry, Model, Primitive, unit};
use glam::{Affine3A, Mat3A, Vec3A};

pub struct Pose<'a> {
    pub(crate) model: &'a Model,
    pub(crate) skeleton: Skeleton,
    pub(crate) stance: Stance,
    /// Each node's transform in the model's space.
    pub(crate) transforms: Vec<Affine3A>,
}

impl<'a> Pose<'a> {
    pub fn rest(model: &'a Model) -> Self {
        Pose::sample(model, &Clip { name: String::new(), channels: Vec::new() }, 0.0)
    }

    /// A time outside the clip gives its nearer end.
    pub fn sample(model: &'a Model, clip: &Clip, seconds: f32) -> Self {
        let ((skeleton, mut stance), mut transforms) = (Skeleton::of(model), Vec::new());
        skeleton.play(&mut stance, &clip.channels, seconds, 1.0);
        skeleton.place(&stance, Affine3A::IDENTITY, &mut transforms);
        Pose { model, skeleton, stance, transforms }
    }

    /// From a node's own space to the model's.
    pub fn transform(&self, node: usize) -> Affine3A {
        self.transforms[node]
    }

    /// Undoes the place and the turn of the first node that is `shown`.
    pub fn recentring(&self, shown: &[bool]) -> Affine3A {
        shown.iter().position(|&it| it).map_or(Affine3A::IDENTITY, |first| {
            let (_, rotation, place) = self.transforms[first].to_scale_rotation_translation();
            Affine3A::from_rotation_translation(unit(rotation), place).inverse()
        })
    }

    /// A primitive of `node` with its morphs and its skin applied, and the transform that is left
    /// to apply to it. None if neither moves it.
    pub(crate) fn deform(
        &self,
        node: usize,
        primitive: &Primitive,
    ) -> Option<(Geometry, Affine3A)> {
        let skin = self.model.nodes[node].skin.filter(|_| !primitive.influences.is_empty());
        let weights = &self.stance.weights[self.skeleton.weights_of(node)];
        let morphs = primitive.morphs.iter().zip(weights).filter(|(_, weight)| **weight != 0.0);
        if skin.is_none() && morphs.clone().next().is_none() {
            return None;
        }
        let mut geometry = primitive.geometry.clone();
        for (morph, &weight) in morphs {
            geometry
                .vertices
                .iter_mut()
                .zip(&morph.positions)
                .for_each(|(it, offset)| it.position += offset * weight);
            geometry
                .vertices
                .iter_mut()
                .zip(&morph.normals)
                .for_each(|(it, offset)| it.normal += offset * weight);
        }
        let Some(skin) = skin else {
            return Some((geometry, self.transforms[node]));
        };
        let joints = self.model.skins[skin].joints.iter();
        let joints: Vec<_> =
            joints.map(|&(joint, inverse_bind)| self.transforms[joint] * inverse_bind).collect();
        for (vertex, influence) in geometry.vertices.iter_mut().zip(&primitive.influences) {
            let (mut matrix3, mut translation, mut total) = (Mat3A::ZERO, Vec3A::ZERO, 0.0);
            for (&joint, &weight) in influence.joints.iter().zip(&influence.weights) {
                if let Some(joint) = joints.get(usize::from(joint)) {
                    matrix3 += joint.matrix3 * weight;
                    translation += joint.translation * weight;
                    total += weight;
                }
            }
            if total > 0.0 {
                *vertex = vertex.transformed(&Affine3A {
                    matrix3: matrix3 / total,
                    translation: translation / total,
                });
            }
        }
        // A skinned mesh follows its joints alone, wherever its own node is.
        Some((geometry, Affine3A::IDENTITY))
    }
}
