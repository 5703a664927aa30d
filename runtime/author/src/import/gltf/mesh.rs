//! glTF primitives.

use super::document::{Document, damaged, valid};
use super::material::Mapping;
use glam::{Vec2, Vec3, Vec4};
use gltf::json::mesh::{Mode, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};
use rowcast_assets::{Geometry, Influence, Morph, Primitive, Topology, Vertex};
use rowcast_tables::Problem;

/// None if it has no positions, and so shows nothing. `mappings` has an entry for each of the
/// file's materials, and the default material comes after those.
pub fn read(
    document: &Document<'_>,
    written: &gltf::json::mesh::Primitive,
    mappings: &[Vec<Mapping>],
) -> Result<Option<Primitive>, Problem> {
    let attribute = |semantic| written.attributes.get(&Checked::Valid(semantic)).copied();
    let points = |index: Option<Index<Accessor>>| -> Result<Vec<Vec3>, Problem> {
        Ok(index
            .map_or(Ok(Vec::new()), |index| document.vectors(index))?
            .into_iter()
            .map(Vec3::from)
            .collect())
    };
    let positions = points(attribute(Semantic::Positions))?;
    if positions.is_empty() {
        return Ok(None);
    }
    for &index in written.attributes.values() {
        if document.get(index)?.count.0 < positions.len() as u64 {
            return Err(damaged("a mesh's attributes differ in length"));
        }
    }
    written.material.map(|material| document.get(material)).transpose()?;
    let material = written.material.map_or(mappings.len(), |material| material.value());
    let mapping = |at: usize| mappings.get(material).and_then(|it| it.get(at).copied());
    let mapped = [Some(mapping(0).unwrap_or_default()), mapping(1)];

    let mut vertices: Vec<_> =
        positions.into_iter().map(|it| Vertex::new(it, Vec3::ZERO, Vec2::ZERO)).collect();
    let normals = points(attribute(Semantic::Normals))?;
    vertices
        .iter_mut()
        .zip(&normals)
        .for_each(|(vertex, normal)| vertex.normal = normal.normalize_or(Vec3::Y));
    for (at, mapping) in mapped.into_iter().flatten().enumerate() {
        let uvs = attribute(Semantic::TexCoords(mapping.set)).map(|it| document.vectors(it));
        for (vertex, uv) in vertices.iter_mut().zip(uvs.transpose()?.unwrap_or_default()) {
            let uv =
                Some(mapping.transform.transform_point2(uv.into())).filter(|it| it.is_finite());
            *[&mut vertex.uv, &mut vertex.second_uv][at] = uv.unwrap_or_default();
        }
    }
    // Tangents go with the normals that they were made for.
    if let Some(index) = attribute(Semantic::Tangents).filter(|_| !normals.is_empty()) {
        for (vertex, [x, y, z, sign]) in vertices.iter_mut().zip(document.vectors(index)?) {
            vertex.set_tangent(Vec3::new(x, y, z), sign.signum());
        }
    }
    if let Some(index) = attribute(Semantic::Colors(0)) {
        let (numbers, width) = document.floats(index)?;
        for (vertex, colour) in vertices.iter_mut().zip(numbers.chunks_exact(width)) {
            vertex.set_colour(Vec4::from_array(std::array::from_fn(|part| {
                colour.get(part).copied().unwrap_or(1.0)
            })));
        }
    }
    let influences = match attribute(Semantic::Joints(0)).zip(attribute(Semantic::Weights(0))) {
        Some((joints, weights)) => {
            std::iter::zip(document.vectors(joints)?, document.vectors(weights)?)
                .map(|(joints, weights)| Influence {
                    joints: joints.map(|joint| joint as u16),
                    weights,
                })
                .collect()
        }
        None => Vec::new(),
    };
    let morphs = written.targets.iter().flatten();
    let morphs = morphs.map(|target| {
        Ok(Morph { positions: points(target.positions)?, normals: points(target.normals)? })
    });

    let order = written
        .indices
        .map_or_else(|| Ok((0..vertices.len() as u32).collect()), |it| document.integers(it))?;
    let (topology, indices) = as_list(valid(&written.mode, "primitive mode")?, order);
    let geometry = Geometry { topology, vertices, indices };
    geometry.validate().map_err(damaged)?;
    let mut primitive = Primitive {
        geometry,
        material,
        influences,
        morphs: morphs.collect::<Result<_, Problem>>()?,
    };
    if normals.is_empty() && topology == Topology::Triangles {
        shade_flat(&mut primitive);
    }
    Ok(Some(primitive))
}

/// Strips, fans and loops as plain lists.
fn as_list(mode: Mode, mut order: Vec<u32>) -> (Topology, Vec<u32>) {
    let triples = order.windows(3);
    let (topology, mut indices) = match mode {
        Mode::Points => (Topology::Points, order),
        Mode::Lines => (Topology::Lines, order),
        Mode::Triangles => (Topology::Triangles, order),
        Mode::LineStrip | Mode::LineLoop => {
            order.extend(order.first().copied().filter(|_| mode == Mode::LineLoop));
            (Topology::Lines, order.windows(2).flatten().copied().collect())
        }
        Mode::TriangleStrip => (
            Topology::Triangles,
            triples
                .enumerate()
                .flat_map(|(at, it)| [it[0], it[1 + at % 2], it[2 - at % 2]])
                .collect(),
        ),
        Mode::TriangleFan => {
            (Topology::Triangles, triples.flat_map(|it| [it[1], it[2], order[0]]).collect())
        }
    };
    indices.truncate(indices.len() - indices.len() % topology.corners());
    (topology, indices)
}

fn shade_flat(primitive: &mut Primitive) {
    fn follow<T: Copy>(values: &mut Vec<T>, sources: &[u32]) {
        *values =
            sources.iter().filter_map(|&source| values.get(source as usize).copied()).collect();
    }
    let sources = primitive.geometry.flatten_normals();
    follow(&mut primitive.influences, &sources);
    for morph in &mut primitive.morphs {
        follow(&mut morph.positions, &sources);
        morph.normals.clear();
    }
}
