//! A model's tree of nodes, and how each stands within its parent. Once a stance has been made,
//! nothing here allocates.

use crate::{Channel, Model, Property, unit};
use glam::{Affine3A, Quat, Vec3};
use std::ops::Range;

#[derive(Clone)]
pub(crate) struct Skeleton(Vec<Joint>);

#[derive(Clone)]
struct Joint {
    parent: Option<usize>,
    matrix: Option<Affine3A>,
    /// Those of its morphs, among a stance's.
    weights: Range<usize>,
}

#[derive(Clone, Copy)]
struct Local {
    translation: Vec3,
    rotation: Quat,
    scale: Vec3,
}

#[derive(Clone, Default)]
pub(crate) struct Stance {
    locals: Vec<Local>,
    pub weights: Vec<f32>,
}

impl Stance {
    pub fn copy(&mut self, other: &Stance) {
        self.locals.clone_from(&other.locals);
        self.weights.clone_from(&other.weights);
    }

    /// Goes `part` of the way to another stance of the same skeleton.
    pub fn approach(&mut self, other: &Stance, part: f32) {
        for (own, other) in self.locals.iter_mut().zip(&other.locals) {
            own.translation = own.translation.lerp(other.translation, part);
            own.rotation = own.rotation.lerp(other.rotation, part);
            own.scale = own.scale.lerp(other.scale, part);
        }
        for (own, other) in self.weights.iter_mut().zip(&other.weights) {
            *own += (other - *own) * part;
        }
    }
}

impl Skeleton {
    /// With its stance at rest.
    pub fn of(model: &Model) -> (Skeleton, Stance) {
        let (mut joints, mut rest) = (Vec::new(), Stance::default());
        for node in &model.nodes {
            let primitives = node.mesh.into_iter().flat_map(|it| &model.meshes[it]);
            let (first, morphs) = (rest.weights.len(), primitives.map(|it| it.morphs.len()).max());
            let weights = node.weights.iter().copied().chain(std::iter::repeat(0.0));
            rest.weights.extend(weights.take(morphs.unwrap_or(0)));
            let (translation, rotation, scale) =
                (node.translation, unit(node.rotation), node.scale);
            rest.locals.push(Local { translation, rotation, scale });
            let matrix = Some(node.matrix).filter(|it| *it != Affine3A::IDENTITY);
            joints.push(Joint { parent: node.parent, matrix, weights: first..rest.weights.len() });
        }
        (Skeleton(joints), rest)
    }

    pub fn weights_of(&self, node: usize) -> Range<usize> {
        self.0[node].weights.clone()
    }

    /// Takes what the channels move `part` of the way to where they have it at a moment.
    pub fn play(&self, stance: &mut Stance, channels: &[Channel], seconds: f32, part: f32) {
        let towards = |own: Vec3, new| if part == 1.0 { new } else { own.lerp(new, part) };
        for channel in channels {
            let (own, moment) = (&mut stance.locals[channel.node], channel.at(seconds));
            match channel.property {
                Property::Translation => {
                    own.translation = towards(own.translation, moment.vector())
                }
                Property::Scale => own.scale = towards(own.scale, moment.vector()),
                Property::Rotation if part == 1.0 => own.rotation = moment.turn(),
                Property::Rotation => own.rotation = own.rotation.lerp(moment.turn(), part),
                Property::Weights => {
                    let weights = &mut stance.weights[self.weights_of(channel.node)];
                    for (at, own) in weights.iter_mut().enumerate().take(moment.width()) {
                        *own = *own * (1.0 - part) + moment.number(at) * part;
                    }
                }
            }
        }
    }

    /// Gives each node's transform, with `root` above them all.
    pub fn place(&self, stance: &Stance, root: Affine3A, transforms: &mut Vec<Affine3A>) {
        transforms.clear();
        for (joint, &Local { translation, rotation, scale }) in self.0.iter().zip(&stance.locals) {
            let above = joint.parent.map_or(root, |parent| transforms[parent]);
            let own = Affine3A::from_scale_rotation_translation(scale, rotation, translation);
            transforms.push(joint.matrix.map_or(above, |matrix| above * matrix) * own);
        }
    }
}
