//! Warns of each level that asks more than a quality's budget allows.

use glam::Vec3;
use rowcast_assets::bakes::BakedLight;
use rowcast_assets::detail::{coarser_models, has_billboard};
use rowcast_assets::{
    Assets, Geometry, Image, Impostor, Lamp, Material, Shape, Texture, Vertex, blob_bytes, blocks,
};
use rowcast_tables::rows::{
    Block, BlockShape, Level, Light, Model, Quality, Scenery, Spawn, Start,
};
use rowcast_tables::{Code, Content, Id, Problem};
use std::collections::{BTreeSet, HashMap, HashSet};

/// Starts and lights beyond these are not stood at.
const MOST_PLACES: usize = 2000;
const MOST_STARTS: usize = 4;

struct Reckoner<'a> {
    content: &'a Content,
    assets: &'a Assets,
    level: Id<Level>,
    quality: &'a Quality,
}

/// Problems name only their rows.
pub fn over_budget(content: &Content, assets: &Assets, id: Id<Quality>) -> Vec<Problem> {
    let (quality, key, mut problems) =
        (&content.qualities[id], content.qualities.key(id), Vec::new());
    for (level, _) in content.levels.iter().filter(|it| !it.1.prefab) {
        let reckoner = Reckoner { content, assets, level, quality };
        let (materials, bytes) = reckoner.wardrobe();
        let whole = |it: Option<i64>| it.map(|it| it as f64);
        let figures = [
            (
                reckoner.triangles() as f64,
                whole(quality.triangle_budget),
                "triangles round a start",
                "use simpler models, a higher lod_error, or a layer with a draw_distance",
            ),
            (
                reckoner.lights() as f64,
                whole(quality.light_budget),
                "lights on one spot",
                "shorten their ranges, or set the level's baked_light",
            ),
            (
                materials as f64,
                whole(quality.material_budget),
                "materials",
                "let more things share one",
            ),
            (
                (bytes as f64 / f64::from(1 << 20)).ceil(),
                quality.memory_budget.map(|it| (f64::from(it) * 1e3).round() / 1e3),
                "MiB of meshes and textures",
                "use smaller images, or a lower texture_size",
            ),
        ];
        for (found, budget, what, help) in figures {
            if let Some(budget) = budget.filter(|&it| found > it) {
                let message = format!(
                    "the level has {found} {what}, and the quality {key:?} allows {budget}"
                );
                let problem = Problem::new(Code::Budget, message).help(help).warning();
                problems.push(problem.table("init_level").key(content.levels.key(level).into()));
            }
        }
    }
    problems
}

impl Reckoner<'_> {
    /// Each model that the level starts with: with what it wears, its place, its scale and its draw
    /// distance.
    fn models(
        &self,
    ) -> impl Iterator<
        Item = (Id<Model>, Option<Id<rowcast_tables::rows::Material>>, Vec3, f32, Option<f32>),
    > {
        let content = self.content;
        let reach = |layer| {
            content.layers[layer].draw_distance.map(|it: f32| it * self.quality.distance_scale)
        };
        let scenery = content.scenery.referring(Scenery::LEVEL, self.level);
        let spawned = content.spawns.referring(Spawn::LEVEL, self.level).filter_map(move |it| {
            let (model, material, layer) = (it
                .actor
                .map(|it| &content.actors[it])
                .map(|it| (it.model, it.material, it.layer)))
            .or_else(|| {
                it.prop.map(|it| &content.props[it]).map(|it| (it.model, it.material, it.layer))
            })
            .or_else(|| {
                it.item.map(|it| &content.items[it]).map(|it| (it.model, it.material, it.layer))
            })?;
            Some((model?, material, it.position, 1.0, reach(layer)))
        });
        scenery
            .map(move |it| (it.model, it.material, it.position, it.scale, reach(it.layer)))
            .chain(spawned)
    }

    fn blocks(&self) -> impl Iterator<Item = (Id<Block>, &Block)> {
        self.content.blocks.entries_referring(Block::LEVEL, self.level).filter(|it| it.1.visible)
    }

    /// Simpler meshes are made only if the finest would be too many.
    fn triangles(&self) -> usize {
        let mut counts = HashMap::new();
        let of_block = |(id, row): (Id<Block>, &Block)| match self.assets.displaced(id) {
            Some(shape) => shape.triangle_count(),
            None if row.shape == BlockShape::Box => 12,
            None => *counts
                .entry((row.shape.word(), blocks::steps(row).count()))
                .or_insert_with(|| blocks::apart(row, None).0.triangles().len()),
        };
        let fixed: usize = self.blocks().map(of_block).sum();
        let finest =
            fixed + self.models().map(|it| self.assets.shape(it.0).triangle_count()).sum::<usize>();
        if self.quality.triangle_budget.is_none_or(|it| finest as i64 <= it) {
            return finest;
        }
        let (tangent, mut ladders) = (self.quality.lod_error.to_radians().tan(), HashMap::new());
        let mut copies = vec![0; self.content.models.len()];
        self.content
            .scenery
            .referring(Scenery::LEVEL, self.level)
            .for_each(|it| copies[it.model.index()] += 1);
        let mut from = |eye: Vec3| {
            let each = self.models().map(|(model, material, position, scale, reach)| {
                let (ladder, is_pictured) = ladders.entry((model, material)).or_insert_with(|| {
                    let (row, shape) = (&self.content.models[model], self.assets.shape(model));
                    let dressing = material.map(|it| Material::from_row(self.content, it));
                    (
                        coarser_models(self.content, self.assets, model),
                        has_billboard(row, shape, copies[model.index()], dressing.as_ref()),
                    )
                });
                let bounds = self.assets.shape(model).bounds;
                let distance = (eye.distance(position)
                    - bounds.min.abs().max(bounds.max.abs()).length() * scale)
                    .max(0.0);
                let allowed = distance * tangent / scale / self.content.models[model].detail;
                let (shown, _) =
                    ladder.iter().rfind(|it| it.1 <= allowed).copied().unwrap_or((model, 0.0));
                match () {
                    () if reach.is_some_and(|it| distance > it) => 0,
                    () if *is_pictured
                        && allowed > bounds.half_size().length() * Impostor::STRAY =>
                    {
                        2
                    }
                    () => simplified(
                        self.assets.shape(shown),
                        if ladder.len() > 1 { 0.0 } else { allowed },
                    ),
                }
            });
            each.sum::<usize>()
        };
        let starts = self.content.starts.referring(Start::LEVEL, self.level).take(MOST_STARTS);
        fixed + starts.map(|it| from(it.position)).max().unwrap_or_else(|| from(Vec3::ZERO))
    }

    fn lights(&self) -> usize {
        let bakes = self.quality.baked_light && self.content.levels[self.level].baked_light;
        let rows = self.content.lights.referring(Light::LEVEL, self.level);
        let lamps = Vec::from_iter(rows.filter(|it| !(bakes && it.baked)).map(Lamp::of_row));
        let on = |lamp: &Lamp| {
            lamps.iter().filter(|it| it.reaches(lamp.position + lamp.way, 0.0)).count()
        };
        lamps.iter().step_by(lamps.len() / MOST_PLACES + 1).map(on).max().unwrap_or(0)
    }

    /// How many materials the level has, and the bytes that they and its meshes take on a device.
    fn wardrobe(&self) -> (usize, usize) {
        let (mut rows, mut bare, mut models, mut bytes) =
            (BTreeSet::new(), BTreeSet::new(), BTreeSet::new(), 0);
        for (model, material, ..) in self.models() {
            models.insert(model);
            material.map_or_else(|| bare.insert(model), |it| rows.insert(it));
        }
        for (id, row) in self.blocks() {
            rows.insert(row.material);
            bytes +=
                self.assets.displaced(id).map_or(24 * size_of::<Vertex>(), |it| shape_bytes(it));
        }
        bytes += models.iter().map(|&it| shape_bytes(self.assets.shape(it))).sum::<usize>();
        let own =
            bare.iter().flat_map(|&it| &self.assets.shape(it).parts).map(|it| it.material.clone());
        let (mut materials, mut images) = (HashSet::new(), HashSet::new());
        for material in rows.iter().map(|&it| Material::from_row(self.content, it)).chain(own) {
            images.extend(material.maps.iter().flatten().map(|it| it.image.clone()));
            materials.insert(rowcast_assets::bakes::to_bytes(&material).unwrap_or_default());
        }
        for size in images.iter().filter_map(|it| Image::size_of(blob_bytes(self.content, it)?)) {
            let halvings =
                size[0].max(size[1]).div_ceil(self.quality.texture_size as u32).next_power_of_two();
            let texels = size.map(|it| (it / halvings) as usize).iter().product::<usize>() * 4 / 3;
            bytes += texels * if self.quality.compression { 1 } else { 4 };
        }
        let sky = self.content.skies[self.content.levels[self.level].sky].image;
        let sky = sky.and_then(|it| {
            Image::size_of(blob_bytes(self.content, &Texture::of_row(self.content, it).image)?)
        });
        if let Some([width, height]) = sky {
            let side = ((width as usize * height as usize) / 8).isqrt();
            bytes += 32 * side.min(self.quality.texture_size as usize).pow(2);
        }
        if let Ok(Some(baked)) = BakedLight::of(self.content, self.level) {
            let meshes = baked.meshes.iter().flat_map(|it| it.1.iter().flatten());
            let texels = Image::size_of(&baked.traced.lightmaps[0])
                .map_or(0, |it| it[0] as usize * it[1] as usize);
            bytes += 8 * texels + meshes.map(|it| geometry_bytes(&it.0)).sum::<usize>();
        }
        (materials.len(), bytes)
    }
}

fn simplified(shape: &Shape, allowed: f32) -> usize {
    let parts = shape.parts.iter().map(|part| {
        let simpler = shape.simpler(part).iter().rfind(|it| it.error <= allowed && allowed > 0.0);
        simpler.map_or(part.geometry.triangles().len(), |it| it.indices.len() / 3)
            * part.placements.len()
    });
    parts.sum()
}

fn geometry_bytes(geometry: &Geometry) -> usize {
    size_of_val(&*geometry.vertices) + size_of_val(&*geometry.indices)
}

fn shape_bytes(shape: &Shape) -> usize {
    shape.parts.iter().map(|it| geometry_bytes(&it.geometry)).sum()
}
