//! Cuts up the blocks and scenery whose material has a `displacement`, and moves their faces out.

use super::{Bakes, Oven, cache, named};
use crate::report::Report;
use glam::{Vec2, Vec3, Vec4};
use rowcast_assets::bakes::{self, Meshes, displaces, dressed, scenery_subject};
use rowcast_assets::{Geometry, Image, Material, Texture, blob_bytes, blocks};
use rowcast_tables::{Code, Id, Problem, rows};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Of one block or model.
const MOST_TRIANGLES: usize = 2_000_000;
/// Of all in a game.
const MOST_BYTES: usize = 256 << 20;

/// A problem with one row is reported; too much in all ends the work.
pub fn bake_all(oven: &Oven<'_>, all: &mut Bakes, report: &mut Report) {
    let (content, mut seen, mut total) = (oven.content, BTreeSet::new(), 0);
    if !content.materials.iter().any(|it| displaces(it.1)) {
        return;
    }
    let is_played = |level| !content.levels[level].prefab;
    let rows = content.blocks.iter().filter(|it| is_played(it.1.level));
    let blocks = rows.filter(|it| displaces(&content.materials[it.1.material])).map(|(id, row)| {
        let key = content.blocks.key(id);
        let faces = blocks::apart(row, blocks::tile(content, row.material)).0;
        (
            ("init_block", key),
            [bakes::BLOCK, key].map(String::from),
            vec![(faces, Material::default())],
            (row.material, 1.0),
        )
    });
    let rows = content
        .scenery
        .iter()
        .filter(|it| is_played(it.1.level) && oven.assets.puppet(it.1.model).is_none());
    let scenery = rows.filter_map(|(id, row)| {
        let dressed = dressed(content, row).filter(|&it| seen.insert(it))?;
        let placed = oven.assets.shape(row.model).placed();
        let meshes = placed.map(|(part, at)| (part.geometry.moved(at), part.material.clone()));
        let name = [bakes::SCENERY.into(), scenery_subject(content, dressed)];
        Some((
            ("init_scenery", content.scenery.key(id)),
            name,
            meshes.collect(),
            (dressed.2, row.scale),
        ))
    });
    for ((table, key), name, meshes, dressing) in blocks.chain(scenery) {
        let blame = |it: Problem| it.table(table).key(key.into()).column("material");
        let baked = report
            .keep(bake(oven, name.each_ref().map(|it| &**it), meshes, dressing).map_err(blame));
        total += baked.as_ref().map_or(0, |it| it.1.len());
        if total > MOST_BYTES {
            let message = format!("displaced meshes take over {} MiB", MOST_BYTES >> 20);
            let help = "raise displacement_step; and give copies of a model one scale, so that they share a mesh";
            return report.push(blame(Problem::new(Code::Limit, message).help(help)));
        }
        all.extend(baked.map(|it| (name, it)));
    }
}

/// A unit of the meshes is `scale` metres.
fn bake(
    oven: &Oven<'_>,
    key: [&str; 2],
    mut meshes: Meshes,
    (material, scale): (Id<rows::Material>, f32),
) -> Result<(String, Arc<[u8]>), Problem> {
    let row = &oven.content.materials[material];
    let texture = row.height_map.map(|it| Texture::of_row(oven.content, it)).unwrap_or_default();
    let (step, amount) = (row.displacement_step / scale, row.displacement / scale);
    let inputs = named(key[0], &(&meshes, &texture, step, amount))?;
    if let Some(known) = oven.known(key, &inputs) {
        return Ok((inputs, known.clone()));
    }
    let bytes = cache::get(oven.cache, &inputs, || {
        (oven.progress)(format_args!("displacing {}", key[1]));
        let heights = Image::decode(texture.bytes(&|it| blob_bytes(oven.content, it))?)?;
        let mut room = MOST_TRIANGLES;
        for (geometry, _) in &mut meshes {
            if !geometry.subdivide(room, |a, b| a.distance_squared(b) > step * step) {
                let message = format!("displacing this takes over {MOST_TRIANGLES} triangles");
                return Err(Problem::new(Code::Limit, message)
                    .help("raise its material's displacement_step"));
            }
            room = room.saturating_sub(geometry.triangles().len());
        }
        displace(&mut meshes, |uv| heights.blended_at(uv, true).x * amount);
        bakes::to_bytes(&meshes)
    })?;
    Ok((inputs, bytes.into()))
}

/// Vertices that share a place move as one, so that no edge tears open.
fn displace(meshes: &mut Meshes, height: impl Fn(Vec2) -> f32) {
    let vertices = meshes.iter().flat_map(|it| it.0.vertices.iter().copied()).collect();
    let whole = Geometry { vertices, ..Geometry::default() };
    let (firsts, mut sums) = (whole.welded(), vec![(Vec4::ZERO, 0.0); whole.vertices.len()]);
    for (vertex, &first) in whole.vertices.iter().zip(&firsts) {
        let sum = &mut sums[first as usize];
        *sum = (sum.0 + vertex.normal.extend(height(vertex.uv)), sum.1 + 1.0);
    }
    for (vertex, &first) in meshes.iter_mut().flat_map(|it| &mut it.0.vertices).zip(&firsts) {
        let (sum, count) = sums[first as usize];
        vertex.position += sum.truncate().normalize_or_zero() * sum.w / count;
    }
    for (geometry, _) in meshes {
        let mut normals = vec![Vec3::ZERO; geometry.vertices.len()];
        for &triangle in geometry.triangles() {
            let [a, b, c] = geometry.corners(triangle);
            triangle.iter().for_each(|&it| normals[it as usize] += (b - a).cross(c - a));
        }
        geometry
            .vertices
            .iter_mut()
            .zip(normals)
            .for_each(|(it, sum)| it.normal = sum.normalize_or(it.normal));
    }
}
