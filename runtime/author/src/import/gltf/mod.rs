//! glTF 2.0 files, as text or GLB.
//!
//! Only the `gltf` crate's JSON types are used: its validation and its readers can panic on a
//! damaged file, and its importer follows paths anywhere.

mod accessor;
mod animation;
mod document;
mod material;
mod mesh;

use super::Importer;
use document::{Document, damaged};
use glam::{Affine3A, Mat4, Quat, Vec3};
use rowcast_assets::{Model, Node};
use rowcast_tables::Problem;

pub fn import(importer: &mut Importer<'_>, path: &str, bytes: &[u8]) -> Result<Model, Problem> {
    let document = Document::read(importer, path, bytes)?;
    let root = &document.root;
    let (mut materials, mut mappings) = (Vec::new(), Vec::new());
    for number in 0..root.materials.len() {
        let (material, mapping) = material::read(&document, importer, number)?;
        materials.push(material);
        mappings.push(mapping);
    }
    materials.push(material::usual());

    let meshes = root.meshes.iter().map(|mesh| {
        let primitives =
            mesh.primitives.iter().map(|primitive| mesh::read(&document, primitive, &mappings));
        primitives.filter_map(Result::transpose).collect()
    });
    let (nodes, positions) = nodes(&document)?;
    let skins = root.skins.iter().map(|skin| animation::skin(&document, skin, &positions));
    let clips = root
        .animations
        .iter()
        .enumerate()
        .map(|(at, clip)| animation::clip(&document, at, clip, &positions));
    Ok(Model {
        nodes,
        meshes: meshes.collect::<Result<_, _>>()?,
        materials,
        skins: skins.collect::<Result<_, _>>()?,
        clips: clips.collect::<Result<_, _>>()?,
    })
}

/// The nodes, each parent before its children, and the new position of each of the file's nodes.
/// A node outside the scene keeps its place, as it may be a joint, but loses its mesh.
fn nodes(document: &Document<'_>) -> Result<(Vec<Node>, Vec<usize>), Problem> {
    let root = &document.root;
    let mut is_child = vec![false; root.nodes.len()];
    for &child in root.nodes.iter().flat_map(|node| node.children.iter().flatten()) {
        document.get(child)?;
        if std::mem::replace(&mut is_child[child.value()], true) {
            return Err(damaged("a node has two parents"));
        }
    }
    let scene = root.scene.map(|scene| document.get(scene)).transpose()?.or(root.scenes.first());
    let mut listed = vec![scene.is_none(); root.nodes.len()];
    for &node in scene.iter().flat_map(|scene| &scene.nodes) {
        document.get(node)?;
        listed[node.value()] = true;
    }

    let (mut nodes, mut positions) = (Vec::new(), vec![0; root.nodes.len()]);
    let mut pending: Vec<_> = (0..root.nodes.len())
        .rev()
        .filter(|&it| !is_child[it])
        .map(|it| (it, None, false))
        .collect();
    while let Some((index, parent, parent_shown)) = pending.pop() {
        let (written, shown) = (&root.nodes[index], parent_shown || listed[index]);
        let mesh = written.mesh.map(|mesh| document.get(mesh)).transpose()?;
        let name = [written.name.as_ref(), mesh.and_then(|mesh| mesh.name.as_ref())]
            .into_iter()
            .flatten()
            .find(|it| !it.is_empty());
        positions[index] = nodes.len();
        pending.extend(
            written
                .children
                .iter()
                .flatten()
                .rev()
                .map(|child| (child.value(), Some(nodes.len()), shown)),
        );
        nodes.push(Node {
            name: name.cloned().unwrap_or_else(|| format!("node_{index}")),
            parent,
            matrix: written
                .matrix
                .map_or(Affine3A::IDENTITY, |it| Affine3A::from_mat4(Mat4::from_cols_array(&it))),
            translation: written.translation.map_or(Vec3::ZERO, Vec3::from),
            rotation: written
                .rotation
                .map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0)),
            scale: written.scale.map_or(Vec3::ONE, Vec3::from),
            mesh: written.mesh.filter(|_| shown).map(|mesh| mesh.value()),
            skin: written.skin.map(|skin| skin.value()),
            weights: written
                .weights
                .clone()
                .or(mesh.and_then(|mesh| mesh.weights.clone()))
                .unwrap_or_default(),
        });
    }
    if nodes.len() < root.nodes.len() {
        Err(damaged("a node is its own ancestor"))
    } else {
        Ok((nodes, positions))
    }
}
