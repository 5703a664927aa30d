//! Adds what stands still in a level: as its bake has it, merged with others, or as instances.

use super::batching::{Batcher, Form};
use super::cutting::{cut_for_lamps, is_coarse};
use super::looks::{Look, Wardrobe};
use crate::SceneBuilder;
use crate::switches::Switches;
use crate::visibility::Face;
use glam::{Affine3A, Vec2};
use rowcast_assets::bakes::BakedLight;
use rowcast_assets::{Material, Part, Shape, Topology, blocks, chance, scenery_transform};
use rowcast_tables::rows::{Block, BlockShape, Level, Scenery};
use rowcast_tables::{Id, Problem};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// A mesh is merged if it has at most so many vertices, and its copies together at most so many.
const MERGED_VERTICES: [usize; 2] = [1024, 4096];
/// Or if it must be cut up for lamps, and they have at most so many.
const CUT_VERTICES: usize = 100_000;

/// Gives the scenery that is posed, each with a number of its own.
pub fn add(
    builder: &mut SceneBuilder<'_>,
    wardrobe: &mut Wardrobe<'_>,
    level: Id<Level>,
    baked: Option<BakedLight>,
) -> Result<Vec<(Look, u64)>, Problem> {
    let mut taken = [HashSet::new(), HashSet::new()];
    if let Some(BakedLight { blocks, scenery, meshes, .. }) = baked {
        taken = [blocks, scenery].map(HashSet::from_iter);
        for (layer, meshes) in meshes {
            let layer =
                wardrobe.content.layers.find(&layer).map_or(builder.layers.plain(), Id::index);
            add_baked(builder, meshes, layer)?;
        }
    }
    let mut batcher = Batcher::default();
    add_blocks(builder, wardrobe, &mut batcher, (level, &taken[0]))?;
    let posed = add_scenery(builder, wardrobe, &mut batcher, (level, &taken[1]))?;
    batcher.finish(builder).map(|()| posed)
}

fn add_baked(
    builder: &mut SceneBuilder<'_>,
    meshes: [rowcast_assets::bakes::Meshes; 2],
    layer: usize,
) -> Result<(), Problem> {
    for (mut meshes, is_mapped) in meshes.into_iter().zip([true, false]) {
        for (geometry, material) in meshes.iter_mut().filter(|it| it.0.validate().is_ok()) {
            if builder.hides(layer) {
                builder.occluders.add(&Face::all_of(geometry, material), &Affine3A::IDENTITY);
            }
            cut_for_lamps(builder, geometry, material);
        }
        let shape = Shape::of_meshes(meshes)?;
        let mut own = builder.shape_meshes(&shape, 1);
        own.iter_mut()
            .for_each(|it| it.switches = it.switches | Switches::LIGHTMAP.when(is_mapped));
        let stamp = builder.dress((&shape, &own, 1.0), None, layer)?;
        builder.place(stamp, &Affine3A::IDENTITY, |_| true)?;
    }
    Ok(())
}

/// What is see-through is sorted, a ball has simpler meshes, and what has a draw distance fades by
/// itself; so those stay apart.
fn add_blocks<'a>(
    builder: &mut SceneBuilder<'_>,
    wardrobe: &mut Wardrobe<'a>,
    batcher: &mut Batcher<'a>,
    (level, taken): (Id<Level>, &HashSet<String>),
) -> Result<(), Problem> {
    let (content, assets, mut known) = (wardrobe.content, wardrobe.assets, HashMap::new());
    for (id, row) in content.blocks.entries_referring(Block::LEVEL, level) {
        if !row.visible
            || assets.is_moved(id)
            || !taken.is_empty() && taken.contains(content.blocks.key(id))
        {
            continue;
        }
        let (material, tile, is_sorted) = *known.entry(row.material).or_insert_with(|| {
            let material = Material::from_row(content, row.material);
            let is_sorted = material.alpha.is_sorted();
            (
                batcher.material(material),
                blocks::tile(content, row.material).unwrap_or(Vec2::ONE),
                is_sorted,
            )
        });
        let is_apart =
            is_sorted || row.shape == BlockShape::Sphere || assets.displaced(id).is_some();
        if is_apart || builder.layers.all[row.layer.index()].reach.is_finite() {
            let look = wardrobe.block(builder, id)?;
            builder.place(look.stamp, &look.place, |_| true)?;
        } else {
            batcher.add(Form::Block(row, tile), material, row.layer.index());
        }
    }
    Ok(())
}

/// For each of [`Shape::placed`]: its material's number if it is merged, or else its large faces.
type Plan = Vec<Result<usize, Vec<Face>>>;

fn add_scenery<'a>(
    builder: &mut SceneBuilder<'_>,
    wardrobe: &mut Wardrobe<'a>,
    batcher: &mut Batcher<'a>,
    (level, taken): (Id<Level>, &HashSet<String>),
) -> Result<Vec<(Look, u64)>, Problem> {
    let (content, assets) = (wardrobe.content, wardrobe.assets);
    let (mut plans, mut posed) = (HashMap::new(), Vec::new());
    for (id, row) in content.scenery.entries_referring(Scenery::LEVEL, level) {
        let is_taken = !taken.is_empty() && taken.contains(content.scenery.key(id));
        let Some(shape) = assets.still_part(id, row).filter(|_| !is_taken) else {
            continue;
        };
        let key = (Arc::as_ptr(shape), row.material, row.layer);
        let plan: &Plan =
            plans.entry(key).or_insert_with(|| plan(builder, wardrobe, batcher, (row, shape)));
        let place = scenery_transform(row);
        for ((part, at), plan) in shape.placed().zip(plan) {
            match plan {
                Ok(material) => batcher.add(
                    Form::Mesh(&part.geometry, place * *at),
                    *material,
                    row.layer.index(),
                ),
                Err(faces) => builder.occluders.add(faces, &(place * *at)),
            }
        }
        if plan.is_empty() || plan.iter().any(Result::is_err) {
            match wardrobe.scenery(builder, row, shape)? {
                look if look.puppet.is_some() => {
                    posed.push((look, chance::of_key(content.scenery.key(id))))
                }
                look => builder
                    .place(look.stamp, &place, |at| plan.get(at).is_none_or(Result::is_err))?,
            }
        }
    }
    Ok(posed)
}

/// It is empty for what is posed, or has stand-ins.
fn plan(
    builder: &SceneBuilder<'_>,
    wardrobe: &Wardrobe<'_>,
    batcher: &mut Batcher<'_>,
    (row, shape): (&Scenery, &Arc<Shape>),
) -> Plan {
    let (dressing, layer) =
        (row.material.map(|it| Material::from_row(wardrobe.content, it)), row.layer.index());
    let is_whole = Arc::ptr_eq(shape, wardrobe.assets.shape(row.model));
    if is_whole
        && (wardrobe.assets.puppet(row.model).is_some()
            || wardrobe.has_stand_ins(builder, row.model, dressing.as_ref()))
    {
        return Plan::new();
    }
    let mut decide = |part: &Part| {
        let material = part.material.dressed(dressing.as_ref());
        let (vertices, copies) =
            (part.geometry.vertices.len(), wardrobe.copies(row.model) * part.placements.len());
        let is_small = || {
            vertices <= MERGED_VERTICES[0]
                && vertices * copies <= MERGED_VERTICES[1]
                && (!builder.is_simplified() || shape.simpler(part).is_empty())
        };
        let scale =
            part.placements.first().map_or(1.0, |it| it.matrix3.x_axis.length()) * row.scale;
        let is_merged = part.geometry.topology == Topology::Triangles
            && !material.alpha.is_sorted()
            && builder.layers.all[layer].reach.is_infinite()
            && (is_small()
                || (vertices * copies <= CUT_VERTICES
                    && is_coarse(builder, &part.geometry, scale)));
        match is_merged {
            true => Ok(batcher.material(material)),
            false if builder.hides(layer) => Err(Face::all_of(&part.geometry, &material)),
            false => Err(Vec::new()),
        }
    };
    shape.parts.iter().flat_map(|part| vec![decide(part); part.placements.len()]).collect()
}
