//! Everything that can be drawn in one level, uploaded once and sorted into batches.

use crate::bvh::Bvh;
use crate::data::{Data, Texel};
use crate::lamps::Lamp;
use crate::materials::{Images, Materials};
use crate::sprites::Sprites;
use crate::{Gpu, Renderer, Sky, Variant};
use glam::Affine3A;
use rowcast_assets::rig::{BoundVertex, Rig};
use rowcast_assets::{Aabb, Geometry, Material, Shape, Topology, Vertex};
use rowcast_tables::{Code, Problem};
use std::collections::BTreeMap;
use std::ops::Range;
use wgpu::BufferUsages;

const MOST_ITEMS: usize = 20_000_000;

/// A transform's four columns; for a posed mesh, where its pose lies and then its origin.
pub type Instance = [f32; 12];

/// One mesh with one material: all its visible instances are one draw.
pub(crate) struct Batch {
    pub variant: Variant,
    pub pipeline: wgpu::RenderPipeline,
    pub material: usize,
    pub indices: Range<u32>,
}

/// One part of a shape, at one of its places in the shape.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub batch: u32,
    pub transform: Affine3A,
    pub bounds: Aabb,
}

/// A shape that has been added to a scene, and can be placed any number of times by transforms that
/// do not mirror.
#[derive(Clone, Copy)]
pub struct Stamp(usize);

pub struct Scene {
    pub(crate) sky: Sky,
    pub(crate) lamps: Vec<Lamp>,
    pub(crate) vertices: wgpu::Buffer,
    /// Those of posed meshes, and what their morphs add. Both kinds share the indices.
    pub(crate) bound_vertices: wgpu::Buffer,
    pub(crate) shifts: Data,
    pub(crate) sprites: Option<Sprites>,
    pub(crate) indices: wgpu::Buffer,
    pub(crate) materials: Vec<wgpu::BindGroup>,
    /// In drawing order.
    pub(crate) batches: Vec<Batch>,
    /// The batch and the transform of each thing that stands still, in the tree's order.
    pub(crate) item_batches: Vec<u32>,
    pub(crate) item_instances: Vec<Instance>,
    pub(crate) tree: Bvh,
    stamps: Vec<Vec<Piece>>,
    pub(crate) image_count: usize,
}

impl Scene {
    pub(crate) fn pieces(&self, stamp: Stamp) -> &[Piece] {
        &self.stamps[stamp.0]
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BatchKey {
    variant: Variant,
    material: usize,
    indices: [u32; 2],
}

/// A range of the scene's index buffer.
#[derive(Clone)]
pub struct Mesh {
    indices: [u32; 2],
    topology: Topology,
    bounds: Aabb,
    is_posed: bool,
}

pub struct SceneBuilder<'a> {
    gpu: Gpu,
    renderer: &'a mut Renderer,
    materials: Materials<'a>,
    vertices: Vec<Vertex>,
    bound_vertices: Vec<BoundVertex>,
    shifts: Vec<Texel>,
    indices: Vec<u32>,
    /// Each batch's number, until they are put in drawing order.
    batches: BTreeMap<BatchKey, u32>,
    stamps: Vec<Vec<Piece>>,
    items: Vec<(Aabb, u32)>,
    placed: Vec<(u32, Instance)>,
    pub(crate) lamps: Vec<Lamp>,
}

impl<'a> SceneBuilder<'a> {
    pub fn new(renderer: &'a mut Renderer, images: Images<'a>) -> Self {
        let mut materials = Materials::new(renderer.gpu(), &renderer.pipelines, images);
        materials.earlier = std::mem::take(&mut renderer.textures);
        SceneBuilder {
            gpu: renderer.gpu().clone(),
            materials,
            renderer,
            vertices: Vec::new(),
            bound_vertices: Vec::new(),
            shifts: Vec::new(),
            indices: Vec::new(),
            batches: BTreeMap::new(),
            stamps: Vec::new(),
            items: Vec::new(),
            placed: Vec::new(),
            lamps: Vec::new(),
        }
    }

    pub(crate) fn mesh(&mut self, geometry: &Geometry, bounds: Aabb) -> Mesh {
        let indices = self.add_indices(&geometry.indices, self.vertices.len());
        self.vertices.extend_from_slice(&geometry.vertices);
        Mesh { indices, topology: geometry.topology, bounds, is_posed: false }
    }

    /// GLES 3.0 has no base vertex, so indices are made absolute here.
    fn add_indices(&mut self, indices: &[u32], base: usize) -> [u32; 2] {
        let first = self.indices.len() as u32;
        self.indices.extend(indices.iter().map(|index| base as u32 + index));
        [first, self.indices.len() as u32]
    }

    /// Adds a rig's meshes, one for each of its parts.
    pub fn rig_meshes(&mut self, rig: &Rig) -> Vec<Mesh> {
        let first_shift = self.shifts.len() as u32 / 2;
        self.shifts.extend(rig.shifts.as_flattened().iter().map(|it| it.extend(0.0).to_array()));
        let meshes = rig.parts.iter().map(|part| {
            let indices = self.add_indices(&part.indices, self.bound_vertices.len());
            self.bound_vertices.extend(part.vertices.iter().copied().map(|mut vertex| {
                vertex.morphs[0] += first_shift;
                vertex
            }));
            Mesh { indices, topology: part.topology, bounds: rig.bounds, is_posed: true }
        });
        meshes.collect()
    }

    /// Adds a shape's meshes, one for each of its parts.
    pub fn meshes(&mut self, shape: &Shape) -> Vec<Mesh> {
        shape.parts.iter().map(|part| self.mesh(&part.geometry, part.bounds)).collect()
    }

    /// Dresses a shape's `meshes` in their own materials, or all in `material`.
    pub fn stamp(
        &mut self,
        shape: &Shape,
        meshes: &[Mesh],
        material: Option<&Material>,
    ) -> Result<Stamp, Problem> {
        self.dress(shape.parts.iter().map(|it| (&it.material, &*it.placements)), meshes, material)
    }

    /// The same for a rig, whose stamp is only ever posed.
    pub fn rig_stamp(
        &mut self,
        rig: &Rig,
        meshes: &[Mesh],
        material: Option<&Material>,
    ) -> Result<Stamp, Problem> {
        self.dress(
            rig.parts.iter().map(|it| (&it.material, &[Affine3A::IDENTITY][..])),
            meshes,
            material,
        )
    }

    fn dress<'p>(
        &mut self,
        parts: impl Iterator<Item = (&'p Material, &'p [Affine3A])>,
        meshes: &[Mesh],
        material: Option<&Material>,
    ) -> Result<Stamp, Problem> {
        let mut pieces = Vec::new();
        for ((own, placements), mesh) in parts.zip(meshes) {
            let material =
                material.map(|it| Material { double_sided: own.double_sided, ..it.clone() });
            for &transform in placements {
                pieces.push(self.piece(mesh, material.as_ref().unwrap_or(own), transform)?);
            }
        }
        self.stamps.push(pieces);
        Ok(Stamp(self.stamps.len() - 1))
    }

    fn piece(
        &mut self,
        mesh: &Mesh,
        material: &Material,
        transform: Affine3A,
    ) -> Result<Piece, Problem> {
        let mut variant =
            Variant::new(material, mesh.topology, transform.matrix3.determinant() < 0.0);
        variant.posed = mesh.is_posed;
        let key =
            BatchKey { variant, material: self.materials.add(material)?, indices: mesh.indices };
        let next = self.batches.len() as u32;
        Ok(Piece {
            batch: *self.batches.entry(key).or_insert(next),
            transform,
            bounds: mesh.bounds,
        })
    }

    pub fn place(&mut self, stamp: Stamp, transform: &Affine3A) -> Result<(), Problem> {
        if self.items.len() + self.stamps[stamp.0].len() > MOST_ITEMS {
            return Err(Problem::new(
                Code::Limit,
                format!("the level places over {MOST_ITEMS} meshes"),
            ));
        }
        for position in 0..self.stamps[stamp.0].len() {
            self.put(self.stamps[stamp.0][position], transform);
        }
        Ok(())
    }

    /// Places one mesh that is no part of a shape.
    pub(crate) fn fix(
        &mut self,
        mesh: &Mesh,
        material: &Material,
        transform: Affine3A,
    ) -> Result<(), Problem> {
        let piece = self.piece(mesh, material, transform)?;
        self.put(piece, &Affine3A::IDENTITY);
        Ok(())
    }

    fn put(&mut self, piece: Piece, transform: &Affine3A) {
        let transform = *transform * piece.transform;
        self.items.push((piece.bounds.transformed(&transform), self.placed.len() as u32));
        self.placed.push((piece.batch, transform.to_cols_array()));
    }

    pub fn finish(mut self, sky: Sky) -> Result<Scene, Problem> {
        let mut ranks = vec![0; self.batches.len()];
        (0..).zip(self.batches.values()).for_each(|(rank, &number)| ranks[number as usize] = rank);
        self.stamps
            .iter_mut()
            .flatten()
            .for_each(|piece| piece.batch = ranks[piece.batch as usize]);
        let lamplit = !self.lamps.is_empty();
        let batch = |&BatchKey { variant, material, indices: [first, end] }: &BatchKey| Batch {
            variant,
            pipeline: self.renderer.pipelines.surface(variant.lamplit(lamplit)),
            material,
            indices: first..end,
        };
        let batches = self.batches.keys().map(batch).collect();
        let tree = Bvh::new(&mut self.items);
        let placed = self.items.iter().map(|&(_, at)| self.placed[at as usize]);
        let (item_batches, item_instances) =
            placed.map(|(batch, instance)| (ranks[batch as usize], instance)).unzip();
        let scene = Scene {
            sky,
            lamps: self.lamps,
            vertices: self.gpu.buffer_of(BufferUsages::VERTEX, &self.vertices)?,
            bound_vertices: self.gpu.buffer_of(BufferUsages::VERTEX, &self.bound_vertices)?,
            shifts: Data::new(&self.gpu, &self.renderer.pipelines, &self.shifts)?,
            sprites: None,
            indices: self.gpu.buffer_of(BufferUsages::INDEX, &self.indices)?,
            image_count: self.materials.image_count(),
            materials: self.materials.groups,
            batches,
            item_batches,
            item_instances,
            tree,
            stamps: self.stamps,
        };
        self.gpu.check()?;
        self.renderer.textures = self.materials.textures;
        Ok(scene)
    }
}
