//! Makes a scene: meshes are dressed as batches, batches become the rungs of ladders, and ladders
//! are placed. Every pipeline is built here, and none in play.

use super::aspects::FEWEST_COPIES;
use super::ladders::Piece;
use super::meshes::Meshes;
use super::{Batch, Ladder, Layers, Link, Mesh, Rung, Scene, Span, Stamp, Standing, Stratum};
use crate::lighting::{Lighting, Lights, MOST_TILES};
use crate::materials::Materials;
use crate::pipelines::{Program, Recipe};
use crate::switches::Switches;
use crate::textures::{Textures, bytes_of};
use crate::visibility::{Bvh, Occluders};
use crate::{Memory, Quality, Renderer, uniforms};
use glam::Affine3A;
use rowcast_assets::detail::LEAST_GROWTH;
use rowcast_assets::rig::Rig;
use rowcast_assets::{Aabb, Geometry, Images, Material, Part, Shape, Topology};
use rowcast_tables::rows::{QualityCulling, QualityLighting};
use rowcast_tables::{Code, Problem};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

const MOST_ITEMS: usize = 20_000_000;
/// As a part of its length.
const STRAY_OF_AN_EDGE: f32 = 0.015;

/// In drawing order: what is see-through comes last, and finer meshes, which are nearer, first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BatchKey {
    is_sorted: bool,
    recipe: Recipe,
    material: usize,
    span: Span,
}

/// A mesh in a material, as it lies in one layer.
#[derive(Clone, Copy)]
pub(crate) struct Outfit {
    recipe: Recipe,
    material: usize,
}

pub struct SceneBuilder<'a> {
    pub(crate) renderer: &'a mut Renderer,
    pub(crate) quality: Quality,
    pub(crate) layers: Layers,
    pub(crate) lighting: Lighting,
    pub(crate) materials: Materials<'a>,
    pub(crate) meshes: Meshes,
    pub(crate) occluders: Occluders,
    /// Each batch's number, until they are put in drawing order.
    batches: BTreeMap<BatchKey, u32>,
    ladders: Vec<Ladder>,
    stamps: Vec<Vec<Link>>,
    /// By layer.
    items: Vec<Vec<(Aabb, u32)>>,
    placed: Vec<(u32, [f32; 12])>,
}

impl<'a> SceneBuilder<'a> {
    pub fn new(
        renderer: &'a mut Renderer,
        (quality, layers): (Quality, Layers),
        lights: Lights<'_>,
        images: Images<'a>,
    ) -> Result<Self, Problem> {
        let (gpu, pipelines) = (&renderer.gpu, &renderer.pipelines);
        let quality = quality.fitted(gpu, pipelines.format);
        let mut textures =
            Textures::new(gpu, &quality, images, std::mem::take(&mut renderer.textures));
        let (meshes, occluders, batches, ladders, stamps, placed) = Default::default();
        Ok(SceneBuilder {
            lighting: Lighting::new((gpu, pipelines), &quality, &mut textures, lights)?,
            materials: Materials::new(gpu, &quality, &pipelines.layouts.material, textures),
            items: vec![Vec::new(); layers.all.len()],
            renderer,
            quality,
            layers,
            meshes,
            occluders,
            batches,
            ladders,
            stamps,
            placed,
        })
    }

    pub(crate) fn is_simplified(&self) -> bool {
        self.quality.lod_tangent > 0.0
    }

    /// Whether what stands in a layer can be trusted to hide what is behind it.
    pub(crate) fn hides(&self, layer: usize) -> bool {
        let layer = self.layers.all[layer];
        self.quality.culling == QualityCulling::Occlusion
            && layer.stratum == self.layers.world
            && layer.in_view
            && layer.reach.is_infinite()
    }

    /// One for each of a shape's parts. Where lamps light only vertices, a mesh with long edges
    /// strays in its light, however true its shape is.
    pub(crate) fn shape_meshes(&mut self, shape: &Shape, copies: usize) -> Vec<Mesh> {
        let is_culled = self.quality.culling == QualityCulling::Occlusion;
        let is_simplified = self.is_simplified();
        let has_vertex_lamps = self.quality.lighting == QualityLighting::Vertex
            && self.lighting.switches.has(Switches::LAMPS);
        let add = |part: &Part| {
            let simpler = if is_simplified { shape.simpler(part) } else { &[] };
            let mut mesh = match is_culled && copies * part.placements.len() >= FEWEST_COPIES {
                true => self.meshes.add_with_aspects(&part.geometry, simpler),
                false => self.meshes.add(&part.geometry, simpler),
            };
            let mut before = 0.0;
            for (level, own) in
                mesh.levels[1..].iter_mut().zip(simpler).filter(|_| has_vertex_lamps)
            {
                let stray = part.geometry.longest_edge(&own.indices) * STRAY_OF_AN_EDGE;
                level.0 = level.0.max(stray).max(before * LEAST_GROWTH);
                before = level.0;
            }
            mesh
        };
        shape.parts.iter().map(add).collect()
    }

    pub(crate) fn rig_meshes(&mut self, rig: &Rig) -> Vec<Mesh> {
        let lights_vertices = self.quality.lighting == QualityLighting::Vertex
            || self.lighting.switches.has(Switches::PROBES);
        self.meshes.add_rig(rig, self.is_simplified(), !lights_vertices)
    }

    /// The level's light as a layer has it. One whose camera is elsewhere has only the sun's and the
    /// sky's.
    pub(crate) fn light_in(&self, layer: usize) -> Switches {
        let layer = self.layers.all[layer];
        let open = Switches::SKYBOX | Switches::FOG | Switches::NEUTRAL | Switches::FILMIC;
        let all = self.lighting.switches.without(Switches::FOG.when(!layer.has_fog));
        if self.layers.strata[layer.stratum].parallax == 1.0 { all } else { all.only(open) }
    }

    pub(crate) fn outfit(
        &mut self,
        mesh: &Mesh,
        material: &Material,
        layer: usize,
    ) -> Result<Outfit, Problem> {
        let (number, own) = self.materials.add(material, mesh.switches)?;
        let stratum = self.layers.strata[self.layers.all[layer].stratum];
        let is_deferred = self.quality.lighting == QualityLighting::Deferred
            && stratum == Stratum::WORLD
            && !material.alpha.is_sorted();
        let (finish, baked) =
            (Switches::NEUTRAL | Switches::FILMIC, Switches::PROBES | Switches::SKYBOX);
        let is_mapped = mesh.switches.has(Switches::LIGHTMAP) && own.has(Switches::LIT);
        let light = self.light_in(layer).without(
            Switches::PROBES
                .when(is_mapped && !material.double_sided && !own.has(Switches::METALLIC))
                | Switches::SKYBOX.when(!own.has(Switches::METALLIC)),
        );
        let light = match (own.has(Switches::LIT), is_deferred) {
            (true, false) => light,
            (true, true) => light.only(baked | Switches::FOG),
            (false, _) => light.only(Switches::FOG | finish.when(!is_deferred)),
        };
        let has_tangents = own.has(Switches::NORMAL_MAP | Switches::PARALLAX);
        let offered = Switches::POSED
            | Switches::MORPHED
            | Switches::FACETED
            | Switches::UNTINTED.when(!own.has(Switches::ATLAS))
            | Switches::IMPOSTOR
            | Switches::TANGENTS.when(has_tangents)
            | Switches::LIGHTMAP.when(is_mapped);
        let has_backs =
            material.double_sided && (own | light).has(Switches::PROBES | Switches::PER_VERTEX);
        let switches = own
            | light
            | mesh.switches.only(offered)
            | Switches::DEFERRED.when(is_deferred)
            | Switches::BACKS.when(has_backs);
        let recipe = Recipe::new(Program::Surface, switches, self.quality.samples);
        Ok(Outfit {
            recipe: Recipe { topology: mesh.topology, has_backs: material.double_sided, ..recipe },
            material: number,
        })
    }

    /// `placement` says only whether it is mirrored.
    pub(crate) fn piece(
        &mut self,
        outfit: Outfit,
        span: Span,
        placement: &Affine3A,
        may_fade: bool,
    ) -> Piece {
        let (Outfit { recipe, material }, is_mirrored) =
            (outfit, placement.matrix3.determinant() < 0.0);
        let batches = [false, may_fade].map(|fades| {
            let switches = recipe.switches | Switches::FADING.when(fades);
            let is_sorted = switches.has(Switches::BLENDED | Switches::ADDITIVE);
            let key = BatchKey {
                is_sorted,
                recipe: Recipe { switches, is_mirrored, ..recipe },
                material,
                span,
            };
            let next = self.batches.len() as u32;
            *self.batches.entry(key).or_insert(next)
        });
        Piece { batches, transform: None, aspects: None }
    }

    pub(crate) fn ladder(&mut self, rungs: Vec<Rung>, layer: usize) -> u32 {
        self.ladders.push(Ladder { rungs, layer });
        self.ladders.len() as u32 - 1
    }

    /// A link for each placement of one mesh, whose errors count `detail` times.
    pub(crate) fn links(
        &mut self,
        (mesh, bounds, detail): (&Mesh, Aabb, f32),
        material: &Material,
        placements: &[Affine3A],
        layer: usize,
    ) -> Result<Vec<Link>, Problem> {
        let (outfit, mut ladders) = (self.outfit(mesh, material, layer)?, BTreeMap::new());
        let may_fade = mesh.levels.len() > 1 || self.layers.all[layer].reach.is_finite();
        let links = placements.iter().map(|&transform| {
            let ladder = match ladders.entry(transform.matrix3.determinant() < 0.0) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    let mut rungs = Vec::from_iter(mesh.levels.iter().map(|&(error, span)| {
                        let pieces = vec![self.piece(outfit, span, &transform, may_fade)];
                        Rung { error: error * detail, pieces, is_impostor: false }
                    }));
                    let aspects = mesh
                        .aspects
                        .clone()
                        .filter(|_| !material.double_sided && !material.alpha.is_sorted());
                    rungs[0].pieces[0].aspects = aspects.map(|it| {
                        it.map(|span| self.piece(outfit, span, &transform, false).batches[0])
                    });
                    *new.insert(self.ladder(rungs, layer))
                }
            };
            Link { ladder, transform, bounds }
        });
        Ok(links.collect())
    }

    pub(crate) fn stamp_of(&mut self, links: Vec<Link>) -> Stamp {
        self.stamps.push(links);
        Stamp(self.stamps.len() - 1)
    }

    /// Dresses a shape's `meshes` in their own materials, or all in one. Its links are in the order
    /// of [`Shape::placed`].
    pub(crate) fn dress(
        &mut self,
        (shape, meshes, detail): (&Shape, &[Mesh], f32),
        dressing: Option<&Material>,
        layer: usize,
    ) -> Result<Stamp, Problem> {
        let mut links = Vec::new();
        for (part, mesh) in shape.parts.iter().zip(meshes) {
            let material = part.material.dressed(dressing);
            links.extend(self.links(
                (mesh, part.bounds, detail),
                &material,
                &part.placements,
                layer,
            )?);
        }
        Ok(self.stamp_of(links))
    }

    /// The same for a rig, whose stamp is only ever posed.
    pub(crate) fn dress_rig(
        &mut self,
        (rig, meshes, detail): (&Rig, &[Mesh], f32),
        dressing: Option<&Material>,
        layer: usize,
    ) -> Result<Stamp, Problem> {
        let mut links = Vec::new();
        for (part, mesh) in rig.parts.iter().zip(meshes) {
            let material = part.material.dressed(dressing);
            links.extend(self.links(
                (mesh, rig.bounds, detail),
                &material,
                &[Affine3A::IDENTITY],
                layer,
            )?);
        }
        Ok(self.stamp_of(links))
    }

    /// A shape as it is, in no layer.
    pub fn shape(&mut self, shape: &Shape) -> Result<Stamp, Problem> {
        let meshes = self.shape_meshes(shape, 1);
        self.dress((shape, &meshes, 1.0), None, self.layers.plain())
    }

    /// Likewise.
    pub fn rig(&mut self, rig: &Rig) -> Result<Stamp, Problem> {
        let meshes = self.rig_meshes(rig);
        self.dress_rig((rig, &meshes, 1.0), None, self.layers.plain())
    }

    /// Those of its links that `is_wanted`, by their positions.
    pub(crate) fn place(
        &mut self,
        stamp: Stamp,
        place: &Affine3A,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Result<(), Problem> {
        if self.placed.len() + self.stamps[stamp.0].len() > MOST_ITEMS {
            return Err(Problem::new(
                Code::Limit,
                format!("the level places over {MOST_ITEMS} meshes"),
            ));
        }
        for (_, link) in self.stamps[stamp.0].iter().enumerate().filter(|it| is_wanted(it.0)) {
            let (transform, layer) =
                (*place * link.transform, self.ladders[link.ladder as usize].layer);
            self.items[layer].push((link.bounds.transformed(&transform), self.placed.len() as u32));
            self.placed.push((link.ladder, transform.to_cols_array()));
        }
        Ok(())
    }

    /// Places a mesh that lies in the level's space, and has no simpler ones.
    pub(crate) fn fix(
        &mut self,
        geometry: &Geometry,
        material: &Material,
        layer: usize,
    ) -> Result<(), Problem> {
        let mesh = self.meshes.add(geometry, &[]);
        let links =
            self.links((&mesh, geometry.bounds(), 1.0), material, &[Affine3A::IDENTITY], layer)?;
        let stamp = self.stamp_of(links);
        self.place(stamp, &Affine3A::IDENTITY, |_| true)
    }

    /// Puts them in drawing order.
    fn batches(&mut self) -> Vec<Batch> {
        let mut ranks = vec![0; self.batches.len()];
        (0..).zip(self.batches.values()).for_each(|(rank, &number)| ranks[number as usize] = rank);
        let pieces =
            self.ladders.iter_mut().flat_map(|it| &mut it.rungs).flat_map(|it| &mut it.pieces);
        for Piece { batches, aspects, .. } in pieces {
            let numbers = batches.iter_mut().chain(aspects.iter_mut().flat_map(|it| &mut it.all));
            numbers.for_each(|it| *it = ranks[*it as usize]);
        }
        let has_shadows =
            self.lighting.switches.has(Switches::SUN_SHADOWS | Switches::SPOT_SHADOWS);
        let pipelines = &mut self.renderer.pipelines;
        let batch = |&BatchKey { recipe, material, span, .. }: &BatchKey| Batch {
            pipeline: pipelines.get(recipe),
            caster: recipe.caster().filter(|_| has_shadows).map(|it| pipelines.get(it)),
            is_posed: recipe.switches.has(Switches::POSED),
            has_faces: recipe.topology == Topology::Triangles,
            material,
            span,
        };
        self.batches.keys().map(batch).collect()
    }

    pub fn finish(mut self) -> Result<Scene, Problem> {
        let (batches, light) = (self.batches(), self.lighting.switches);
        let Renderer { gpu, pipelines, .. } = self.renderer;
        let Quality { samples, fxaa, scale, lighting, .. } = self.quality;
        let air =
            light.only(Switches::SKYBOX | Switches::FOG | Switches::NEUTRAL | Switches::FILMIC);
        let either = light.without(Switches::PROBES | Switches::SKYBOX)
            | Switches::SPECULAR
            | Switches::METALLIC;
        let [sky, deferred, finishing] = [
            (self.lighting.sky.backdrop.is_none(), Recipe::new(Program::Sky, air, samples)),
            (lighting == QualityLighting::Deferred, Recipe::new(Program::Deferred, either, 1)),
            (fxaa || scale != 1.0, Recipe::new(Program::Finishing, Switches::FXAA.when(fxaa), 1)),
        ]
        .map(|(is_needed, recipe)| is_needed.then(|| pipelines.get(recipe)));
        let standing = self.items.iter_mut().map(|items| {
            let tree = Bvh::new(items);
            Standing { tree, items: items.iter().map(|it| self.placed[it.1 as usize]).collect() }
        });
        let buffer = gpu.buffer(
            wgpu::BufferUsages::UNIFORM,
            uniforms::STRIDE * self.layers.strata.len().max(MOST_TILES),
        )?;
        let (textures, [lights, shadows]) = (self.materials.textures.kept, self.lighting.bytes());
        let scene = Scene {
            uniforms: (buffer.clone(), self.lighting.groups(gpu, pipelines, &buffer)),
            meshes: self.meshes.upload(gpu, pipelines)?,
            memory: Memory {
                meshes: self.meshes.bytes(),
                textures: textures.values().map(bytes_of).sum(),
                lights,
                shadows,
                targets: 0,
                instances: 0,
            },
            image_count: std::collections::HashSet::<_>::from_iter(
                textures.keys().flat_map(|it| it.0.split('+')),
            )
            .len(),
            first_sorted: self.batches.keys().filter(|it| !it.is_sorted).count() as u32,
            standing: standing.collect(),
            occluders: self.occluders.largest(),
            quality: self.quality,
            layers: self.layers,
            lighting: self.lighting,
            materials: self.materials.groups,
            ladders: self.ladders,
            stamps: self.stamps,
            sprites: None,
            batches,
            sky,
            deferred,
            finishing,
        };
        self.renderer.textures = textures;
        self.renderer.gpu.check().map(|()| scene)
    }
}
