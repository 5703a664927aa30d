//! Binds a model's meshes to bones. A mesh with no skin gets a bone of its own node, so that all
//! meshes of one material are drawn as one.

use crate::detail::Simpler;
use crate::{Geometry, Influence, MOST_VERTICES, Material, Pose, Primitive, Topology, Vertex};
use bytemuck::{Pod, Zeroable};
use glam::{Affine3A, Vec3};
use rowcast_tables::{Code, Problem};
use std::collections::BTreeMap;
use std::sync::OnceLock;

/// With every morph of every vertex counted.
const MOST_SHIFTS: usize = 2_000_000;

/// In the layout that the GPU takes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct BoundVertex {
    pub vertex: Vertex,
    pub bones: [u16; 4],
    /// They add up to 1.
    pub shares: [f32; 4],
    /// The position of its first shift, that of its first morph's weight, and how many it has.
    pub morphs: [u32; 3],
}

pub struct RigPart {
    pub topology: Topology,
    pub material: Material,
    pub vertices: Vec<BoundVertex>,
    pub indices: Vec<u32>,
    pub(super) simpler: OnceLock<Vec<Simpler>>,
}

#[derive(Default)]
pub struct Binding {
    pub bones: Vec<(usize, Affine3A)>,
    pub parts: Vec<RigPart>,
    pub shifts: Vec<[Vec3; 2]>,
}

fn over(most: usize, what: &str) -> Problem {
    Problem::new(Code::Limit, format!("the model has over {most} {what} to animate"))
}

/// Joints that the skin lacks are left out. None if no joint is left.
fn shares_of(influence: &Influence, joints: usize) -> Option<[f32; 4]> {
    let counts = |at: usize| usize::from(influence.joints[at]) < joints;
    let shares = std::array::from_fn(|at| if counts(at) { influence.weights[at] } else { 0.0 });
    let total: f32 = shares.iter().sum();
    (total > 0.0 && total.is_finite()).then(|| shares.map(|it| it / total))
}

pub fn bind(pose: &Pose<'_>, shown: &[bool], root: Affine3A) -> Result<Binding, Problem> {
    let (model, mut binding) = (pose.model, Binding::default());
    let (mut bones, mut parts, mut vertices) = (BTreeMap::new(), BTreeMap::new(), 0);
    for (at, node) in model.nodes.iter().enumerate().filter(|(at, _)| shown[*at]) {
        for primitive in node.mesh.iter().flat_map(|&it| &model.meshes[it]) {
            let Primitive { geometry, influences, morphs, .. } = primitive;
            vertices += geometry.vertices.len().max(geometry.indices.len() / 6);
            if vertices > MOST_VERTICES {
                return Err(over(MOST_VERTICES, "vertices"));
            }
            if binding.shifts.len() + geometry.vertices.len() * morphs.len() > MOST_SHIFTS {
                return Err(over(MOST_SHIFTS, "morphed vertices"));
            }
            let material = &model.materials[primitive.material];
            let apart = material.alpha.is_sorted().then_some(at);
            let key = (primitive.material, geometry.topology, apart);
            let part = parts.entry(key).or_insert_with(|| RigPart {
                topology: geometry.topology,
                material: material.clone(),
                vertices: Vec::new(),
                indices: Vec::new(),
                simpler: OnceLock::new(),
            });
            let skin = node.skin.filter(|_| !influences.is_empty());
            let joints = skin.map_or(&[][..], |it| &model.skins[it].joints);
            let is_mirrored = (root * pose.transforms[at]).matrix3.determinant() < 0.0;
            part.append_indices(geometry, is_mirrored && skin.is_none());

            // A bone is made when a vertex first needs it.
            let mut bone = |key: (Option<usize>, usize)| {
                *bones.entry(key).or_insert_with(|| {
                    let own = (key.1, Affine3A::IDENTITY);
                    binding.bones.push(if key.0.is_some() { joints[key.1] } else { own });
                    (binding.bones.len() - 1) as u16
                })
            };
            for (index, &vertex) in geometry.vertices.iter().enumerate() {
                let skinned = influences.get(index);
                let (bones, shares) =
                    match skinned.zip(skinned.and_then(|it| shares_of(it, joints.len()))) {
                        Some((influence, shares)) => {
                            let joint = |at: usize| (skin, usize::from(influence.joints[at]));
                            (
                                std::array::from_fn(|at| {
                                    if shares[at] == 0.0 { 0 } else { bone(joint(at)) }
                                }),
                                shares,
                            )
                        }
                        None => ([bone((None, at)), 0, 0, 0], [1.0, 0.0, 0.0, 0.0]),
                    };
                let places =
                    [binding.shifts.len(), pose.skeleton.weights_of(at).start, morphs.len()];
                part.vertices.push(BoundVertex {
                    vertex,
                    bones,
                    shares,
                    morphs: places.map(|it| it as u32),
                });
                let shift = |all: &[Vec3]| {
                    all.get(index).copied().filter(|it| it.is_finite()).unwrap_or_default()
                };
                binding
                    .shifts
                    .extend(morphs.iter().map(|it| [shift(&it.positions), shift(&it.normals)]));
            }
        }
    }
    if binding.bones.len() > u16::MAX.into() {
        return Err(over(u16::MAX.into(), "joints"));
    }
    binding.parts = parts.into_values().filter(|it| !it.indices.is_empty()).collect();
    Ok(binding)
}

impl RigPart {
    /// For vertices that are about to be added.
    fn append_indices(&mut self, geometry: &Geometry, is_mirrored: bool) {
        let (base, first) = (self.vertices.len() as u32, self.indices.len());
        self.indices.extend(geometry.indices.iter().map(|index| base + index));
        if is_mirrored {
            self.indices[first..]
                .chunks_exact_mut(self.topology.corners())
                .for_each(<[u32]>::reverse);
        }
    }
}
