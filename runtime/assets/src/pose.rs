//! Where a model's nodes are, at rest or at a moment of a clip, and the vertices that result.

use crate::{Channel, Clip, Geometry, Interpolation, Model, Node, Primitive, Property, unit};
use glam::{Affine3A, Mat3A, Quat, Vec3, Vec3A};

pub struct Pose<'a> {
    pub(crate) model: &'a Model,
    /// Each node's transform in the model's space.
    pub(crate) transforms: Vec<Affine3A>,
    weights: Vec<Vec<f32>>,
}

impl<'a> Pose<'a> {
    pub fn rest(model: &'a Model) -> Self {
        Pose::of_nodes(model, &model.nodes)
    }

    /// A time outside the clip gives its nearer end.
    pub fn sample(model: &'a Model, clip: &Clip, seconds: f32) -> Self {
        let mut nodes = model.nodes.clone();
        for channel in &clip.channels {
            let (node, value) = (&mut nodes[channel.node], sample(channel, seconds));
            match channel.property {
                Property::Translation => node.translation = Vec3::from_slice(&value),
                Property::Rotation => node.rotation = Quat::from_slice(&value),
                Property::Scale => node.scale = Vec3::from_slice(&value),
                Property::Weights => node.weights = value,
            }
        }
        Pose::of_nodes(model, &nodes)
    }

    fn of_nodes(model: &'a Model, nodes: &[Node]) -> Self {
        let mut transforms: Vec<Affine3A> = Vec::with_capacity(nodes.len());
        for node in nodes {
            let own = Affine3A::from_scale_rotation_translation(
                node.scale,
                unit(node.rotation),
                node.translation,
            );
            transforms.push(
                node.parent.map_or(Affine3A::IDENTITY, |parent| transforms[parent])
                    * node.matrix
                    * own,
            );
        }
        Pose { model, transforms, weights: nodes.iter().map(|node| node.weights.clone()).collect() }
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
        let morphs =
            primitive.morphs.iter().zip(&self.weights[node]).filter(|(_, weight)| **weight != 0.0);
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

fn sample(channel: &Channel, seconds: f32) -> Vec<f32> {
    let (times, width) = (&channel.times, channel.width());
    let is_cubic = channel.interpolation == Interpolation::Cubic;
    let part = |key: usize, part: usize| {
        &channel.values[if is_cubic { key * 3 + part } else { key } * width..][..width]
    };
    let next = times.partition_point(|&time| time <= seconds);
    let last = next.saturating_sub(1);
    if next == 0 || next == times.len() || channel.interpolation == Interpolation::Step {
        return part(last, 1).to_vec();
    }
    let span = times[next] - times[last];
    let t = (seconds - times[last]) / span;
    let (from, to) = (part(last, 1), part(next, 1));
    if is_cubic {
        let (leaving, arriving, ease) = (part(last, 2), part(next, 0), t * t * (3.0 - 2.0 * t));
        let tangents = |i: usize| span * t * (1.0 - t) * ((1.0 - t) * leaving[i] - t * arriving[i]);
        (0..width).map(|i| from[i] + (to[i] - from[i]) * ease + tangents(i)).collect()
    } else if channel.property == Property::Rotation {
        unit(Quat::from_slice(from)).slerp(unit(Quat::from_slice(to)), t).to_array().into()
    } else {
        from.iter().zip(to).map(|(from, to)| from + (to - from) * t).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(interpolation: Interpolation, values: &[f32], seconds: f32) -> f32 {
        let (times, values) = (vec![1.0, 3.0], values.to_vec());
        sample(
            &Channel { node: 0, property: Property::Weights, interpolation, times, values },
            seconds,
        )[0]
    }

    #[test]
    fn each_interpolation_gives_its_own_curve() {
        assert_eq!(at(Interpolation::Step, &[2.0, 6.0], 2.5), 2.0);
        assert_eq!(at(Interpolation::Linear, &[2.0, 6.0], 2.5), 5.0);
        // Tangents equal to the slope make the cubic a straight line; flat ones ease.
        assert_eq!(at(Interpolation::Cubic, &[2.0, 2.0, 2.0, 2.0, 6.0, 2.0], 2.5), 5.0);
        assert_eq!(at(Interpolation::Cubic, &[0.0, 2.0, 0.0, 0.0, 6.0, 0.0], 2.5), 5.375);
    }

    #[test]
    fn a_time_outside_the_clip_holds_its_end() {
        assert_eq!(at(Interpolation::Linear, &[2.0, 6.0], 0.0), 2.0);
        assert_eq!(at(Interpolation::Linear, &[2.0, 6.0], 9.0), 6.0);
    }
}
