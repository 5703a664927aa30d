//! All that a level's light is baked from.

use super::charts::Atlas;
use glam::{Affine3A, Vec2};
use rowcast_assets::bakes::Meshes;
use rowcast_assets::detail::has_billboard;
use rowcast_assets::{Aabb, Assets, Daylight, Geometry, Lamp, Map, Material, Shading, Topology};
use rowcast_assets::{blocks, is_worldly, scenery_transform};
use rowcast_tables::rows::{Block, Layer, Level, Light, Scenery};
use rowcast_tables::{Code, Content, Id, Problem};
use serde::Serialize;
use std::collections::{BTreeMap, HashMap};

const MOST_TRIANGLES: usize = 4_000_000;
/// A model whose copies have more triangles together stays instanced, and takes its light from the
/// probes.
const MOST_COPIED: usize = 50_000;
/// A row that would have more texels gets larger ones, in step with its `light_detail`.
const MOST_TEXELS: f32 = 150_000.0;
/// It is vast if they are so many times as wide as asked, and as is usual.
pub const COARSE: f32 = 3.0;
const USUAL_TEXEL: f32 = 0.33;
/// A row with a lower `light_detail` is distant ground.
const NEAR: f32 = 0.5;
/// A thing of so many triangles, that are smaller than texels, and that is under so many texels
/// across, would be a patchwork of charts. It takes its light from the probes.
const INTRICATE: [usize; 2] = [200, 10];
/// Merged meshes are cut to this many triangles, to be culled one by one.
const PART_TRIANGLES: usize = 4096;

/// A mesh in the level's space.
pub struct Surface {
    pub geometry: Geometry,
    pub material: Material,
    /// The width of its texels, if it has a lightmap.
    pub texel: Option<f32>,
    pub casts_shadows: bool,
    /// Whether it is among that which the probes should fill.
    pub is_near: bool,
    /// Its layer, if the bake is drawn in its place.
    layer: Option<String>,
}

pub struct Survey {
    pub surfaces: Vec<Surface>,
    pub daylight: Daylight,
    pub lamps: Vec<Lamp>,
    pub rays: usize,
    pub probe_spacing: f32,
    pub brightest: f32,
    /// The table and key of each row whose texels are far wider than asked, with their width.
    pub coarse: Vec<(&'static str, String, f32)>,
    pub blocks: Vec<String>,
    pub scenery: Vec<String>,
    texel: f32,
    triangles: usize,
}

impl Survey {
    pub fn new(content: &Content, assets: &Assets, level: Id<Level>) -> Result<Survey, Problem> {
        let row = &content.levels[level];
        let lamps = content.lights.referring(Light::LEVEL, level).filter(|it| it.baked);
        let mut survey = Survey {
            surfaces: Vec::new(),
            daylight: Daylight::of_row(&content.skies[row.sky]),
            lamps: lamps.map(Lamp::of_row).collect(),
            rays: row.light_rays as usize,
            probe_spacing: row.probe_spacing,
            // Four times what shows as white. It goes in steps, so that few changes of exposure count.
            brightest: ((1024.0 / content.skies[row.sky].exposure) as u32).next_power_of_two()
                as f32
                / 256.0,
            coarse: Vec::new(),
            blocks: Vec::new(),
            scenery: Vec::new(),
            texel: row.light_texel,
            triangles: 0,
        };
        survey.add_blocks(content, assets, level)?;
        survey.add_scenery(content, assets, level)?;
        Ok(survey)
    }

    /// All that the tracing reads, whose hash names its result.
    pub fn optics(&self) -> impl Serialize {
        let surfaces = Vec::from_iter(self.surfaces.iter().map(|it| {
            let Material { colour, glow, alpha, cutoff, double_sided, shading, .. } = it.material;
            let maps = [Map::Colour, Map::Glow].map(|map| it.material.map(map));
            let material =
                (colour, glow, alpha, cutoff, double_sided, shading == Shading::Unlit, maps);
            (&it.geometry, material, it.texel, it.casts_shadows, it.is_near)
        }));
        (surfaces, self.daylight, &self.lamps, self.rays, self.probe_spacing, self.brightest)
    }

    fn add_blocks(
        &mut self,
        content: &Content,
        assets: &Assets,
        level: Id<Level>,
    ) -> Result<(), Problem> {
        let rows = content.blocks.entries_referring(Block::LEVEL, level);
        for (id, row) in rows.filter(|it| it.1.visible && !assets.is_moved(it.0)) {
            let mut geometry = Geometry::default();
            match assets.displaced(id) {
                Some(shape) => (shape.parts.iter())
                    .for_each(|it| geometry.append(&it.geometry, &blocks::placement(row))),
                None => blocks::append(
                    &mut geometry,
                    row,
                    blocks::tile(content, row.material).unwrap_or(Vec2::ONE),
                ),
            }
            let meshes = vec![(geometry, Material::from_row(content, row.material))];
            if self.add(
                content,
                ("init_block", content.blocks.key(id)),
                meshes,
                row.layer,
                row.light_detail,
            )? {
                self.blocks.push(content.blocks.key(id).into());
            }
        }
        Ok(())
    }

    fn add_scenery(
        &mut self,
        content: &Content,
        assets: &Assets,
        level: Id<Level>,
    ) -> Result<(), Problem> {
        let (rows, mut copies) =
            (|| content.scenery.entries_referring(Scenery::LEVEL, level), HashMap::new());
        rows().for_each(|it| {
            *copies.entry(it.1.model).or_insert(0) += usize::from(it.1.light_detail > 0.0)
        });
        for (id, row) in rows().filter(|it| assets.puppet(it.1.model).is_none()) {
            let layer = &content.layers[row.layer];
            let is_wanted =
                is_worldly(layer) && (layer.casts_shadows || layer.draw_distance.is_none());
            let Some(shape) = assets.still_part(id, row).filter(|_| is_wanted) else {
                continue;
            };
            let (model, count) = (&content.models[row.model], copies[&row.model]);
            let dressing = row.material.map(|it| Material::from_row(content, it));
            let stays_apart = count > 1 && count * shape.triangle_count() > MOST_COPIED
                || model.coarser.is_some()
                || has_billboard(model, shape, count, dressing.as_ref());
            let meshes = shape.placed().map(|(part, at)| {
                (
                    part.geometry.moved(&(scenery_transform(row) * *at)),
                    part.material.dressed(dressing.as_ref()),
                )
            });
            let detail = if stays_apart { 0.0 } else { row.light_detail };
            if self.add(
                content,
                ("init_scenery", content.scenery.key(id)),
                meshes.collect(),
                row.layer,
                detail,
            )? {
                self.scenery.push(content.scenery.key(id).into());
            }
        }
        Ok(())
    }

    /// One row's meshes. Tells whether the bake is drawn in its place.
    fn add(
        &mut self,
        content: &Content,
        (table, key): (&'static str, &str),
        meshes: Meshes,
        id: Id<Layer>,
        detail: f32,
    ) -> Result<bool, Problem> {
        let layer = &content.layers[id];
        if !is_worldly(layer) || !layer.in_view {
            return Ok(false);
        }
        let triangles: usize = meshes.iter().map(|it| it.0.triangles().len()).sum();
        self.triangles += triangles;
        if self.triangles > MOST_TRIANGLES {
            let message = format!("light is baked among at most {MOST_TRIANGLES} triangles");
            return Err(Problem::new(Code::Limit, message).column("baked_light").help(
                "put small things in a layer that has a draw_distance and casts no shadows",
            ));
        }
        let can_be_mapped = |(geometry, material): &(Geometry, Material)| {
            let is_lit = material.shading != Shading::Unlit && !material.alpha.is_sorted();
            is_lit && geometry.topology == Topology::Triangles
        };
        let corners =
            meshes.iter().flat_map(|(it, _)| it.triangles().iter().map(|&own| it.corners(own)));
        let area: f32 = corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum();
        let texel = self.texel.max((area / MOST_TEXELS).sqrt()) / detail;
        let bounds = meshes.iter().fold(Aabb::EMPTY, |all, it| all.union(it.0.bounds()));
        let is_intricate = triangles >= INTRICATE[0]
            && area < triangles as f32 * texel * texel / 2.0
            && 2.0 * bounds.half_size().max_element() < INTRICATE[1] as f32 * texel;
        let is_taken = detail > 0.0
            && !is_intricate
            && layer.draw_distance.is_none()
            && meshes.iter().any(can_be_mapped);
        let is_vast = (area / MOST_TEXELS).sqrt() > COARSE * USUAL_TEXEL.max(self.texel);
        if is_taken && is_vast && (NEAR..=1.0).contains(&detail) {
            self.coarse.push((table, key.into(), texel));
        }
        self.surfaces.extend(meshes.into_iter().map(|mesh| Surface {
            texel: Some(texel).filter(|_| is_taken && can_be_mapped(&mesh)),
            casts_shadows: layer.casts_shadows && !mesh.1.alpha.is_sorted(),
            is_near: !is_vast && (detail == 0.0 || detail >= NEAR),
            layer: is_taken.then(|| content.layers.key(id).into()),
            geometry: mesh.0,
            material: mesh.1,
        }));
        Ok(is_taken)
    }

    /// What is drawn, by layer. Meshes of one material that lie in the lightmap become one.
    pub fn merged(&self, atlas: &Atlas) -> Vec<(String, [Meshes; 2])> {
        let mut layers = BTreeMap::<_, [Meshes; 2]>::new();
        for (surface, mapped) in self.surfaces.iter().zip(&atlas.meshes) {
            let Some([merged, rest]) =
                surface.layer.clone().map(|it| layers.entry(it).or_default())
            else {
                continue;
            };
            match (mapped, merged.iter_mut().find(|it| it.1 == surface.material)) {
                (None, _) => rest.push((surface.geometry.clone(), surface.material.clone())),
                (Some(mesh), Some(all)) => all.0.append(mesh, &Affine3A::IDENTITY),
                (Some(mesh), None) => merged.push((mesh.clone(), surface.material.clone())),
            }
        }
        let cut = |(geometry, material): (Geometry, Material)| {
            geometry.split(PART_TRIANGLES).into_iter().map(move |it| (it, material.clone()))
        };
        let layers = layers.into_iter();
        layers
            .map(|(key, [merged, rest])| (key, [merged.into_iter().flat_map(cut).collect(), rest]))
            .collect()
    }
}
