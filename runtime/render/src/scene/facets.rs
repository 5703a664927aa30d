//! A mesh whose faces are all flat repeats each corner for every face round it, only for the normal. Posing
//! those repeats is costly, and a pixel can work that normal out for itself.

use glam::Vec3;
use rowcast_assets::Topology;
use rowcast_assets::rig::{BoundVertex, RigPart};
use std::collections::HashMap;

/// Of the angle by which a normal may differ from its face's.
const LEAST_COSINE: f32 = 0.9999;

pub struct Welded {
    /// They have no normals.
    pub vertices: Vec<BoundVertex>,
    /// For each of the part's vertices, the one of these that stands for it.
    pub numbers: Vec<u32>,
}

/// None unless it is such a mesh, and that spares half its vertices.
pub fn weld(part: &RigPart) -> Option<Welded> {
    let is_flat = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|it| part.vertices[it as usize].vertex);
        let normal = (b.position - a.position).cross(c.position - a.position).try_normalize();
        normal.is_none_or(|own| [a, b, c].iter().all(|it| it.normal.dot(own) > LEAST_COSINE))
    };
    let is_plain = |it: &BoundVertex| it.morphs[2] == 0 && it.vertex.tangent == [0; 4];
    if part.topology != Topology::Triangles
        || !part.vertices.iter().all(is_plain)
        || !part.indices.as_chunks().0.iter().all(is_flat)
    {
        return None;
    }
    let (mut known, mut vertices) = (HashMap::new(), Vec::new());
    let numbers = Vec::from_iter(part.vertices.iter().copied().map(|mut bound| {
        (bound.vertex.normal, bound.morphs) = (Vec3::ZERO, [0; 3]);
        *known.entry(bytemuck::bytes_of(&bound).to_vec()).or_insert_with(|| {
            vertices.push(bound);
            vertices.len() as u32 - 1
        })
    }));
    (2 * vertices.len() <= numbers.len()).then_some(Welded { vertices, numbers })
}
