//! Gathers a scene's vertices and indices, each mesh with its simpler ones.

use super::aspects::Aspects;
use super::facets;
use crate::Gpu;
use crate::data::{Data, Texel};
use crate::pipelines::Pipelines;
use crate::switches::Switches;
use rowcast_assets::detail::Simpler;
use rowcast_assets::rig::{BoundVertex, Rig};
use rowcast_assets::{Geometry, Topology, Vertex};
use rowcast_tables::Problem;
use std::collections::HashMap;
use wgpu::BufferUsages;

/// A range of the scene's indices.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub indices: [u32; 2],
    /// How many vertices they name.
    pub vertices: u32,
}

#[derive(Clone)]
pub(crate) struct Mesh {
    /// From fine to coarse, each with how far it strays.
    pub levels: Vec<(f32, Span)>,
    /// Of the finest.
    pub aspects: Option<Aspects<Span>>,
    pub topology: Topology,
    /// What its vertices offer a shader.
    pub switches: Switches,
}

#[derive(Default)]
pub(crate) struct Meshes {
    vertices: Vec<Vertex>,
    bound_vertices: Vec<BoundVertex>,
    shifts: Vec<Texel>,
    indices: Vec<u32>,
}

/// Those of posed meshes are apart, with what their morphs add. Both kinds share the indices.
pub(crate) struct MeshBuffers {
    pub vertices: wgpu::Buffer,
    pub bound_vertices: wgpu::Buffer,
    pub shifts: Data,
    pub indices: wgpu::Buffer,
}

fn offered<'a>(
    topology: Topology,
    mut vertices: impl Iterator<Item = &'a Vertex> + Clone,
) -> Switches {
    let has_normals =
        topology == Topology::Triangles || vertices.clone().any(|it| it.normal != glam::Vec3::ZERO);
    Switches::LIT.when(has_normals)
        | Switches::UNTINTED.when(vertices.clone().all(|it| it.colour == [u16::MAX; 4]))
        | Switches::TANGENTS.when(vertices.all(|it| it.tangent != [0; 4]))
}

/// The indices of each level of detail, with how far it strays.
fn levels<'a>(own: &'a [u32], simpler: &'a [Simpler]) -> impl Iterator<Item = (f32, &'a [u32])> {
    [(0.0, own)].into_iter().chain(simpler.iter().map(|it| (it.error, &*it.indices)))
}

impl Meshes {
    pub fn add(&mut self, geometry: &Geometry, simpler: &[Simpler]) -> Mesh {
        let (base, count) = (self.vertices.len(), geometry.vertices.len());
        let levels = levels(&geometry.indices, simpler)
            .map(|(error, indices)| (error, self.span(indices.iter().copied(), base, count)));
        let levels = levels.collect();
        self.vertices.extend_from_slice(&geometry.vertices);
        Mesh {
            levels,
            aspects: None,
            topology: geometry.topology,
            switches: offered(geometry.topology, geometry.vertices.iter()),
        }
    }

    /// For a mesh with many copies.
    pub fn add_with_aspects(&mut self, geometry: &Geometry, simpler: &[Simpler]) -> Mesh {
        let (base, count) = (self.vertices.len(), geometry.vertices.len());
        // Ways that show the same faces share a span, and so a draw.
        let (mesh, mut known) = (self.add(geometry, simpler), HashMap::new());
        let span = |indices: Vec<u32>| {
            *known
                .entry(indices)
                .or_insert_with_key(|it| self.span(it.iter().copied(), base, count))
        };
        Mesh { aspects: Aspects::of(geometry).map(|it| it.map(span)), ..mesh }
    }

    /// One for each of its parts. `may_be_faceted` says that no vertex's normal is needed for its own light.
    pub fn add_rig(&mut self, rig: &Rig, is_simplified: bool, may_be_faceted: bool) -> Vec<Mesh> {
        let first_shift = self.shifts.len() as u32 / 2;
        self.shifts.extend(rig.shifts.as_flattened().iter().map(|it| it.extend(0.0).to_array()));
        let meshes = rig.parts.iter().map(|part| {
            let simpler = if is_simplified { rig.simpler(part) } else { &[] };
            let welded = may_be_faceted.then(|| facets::weld(part)).flatten();
            let (vertices, base) = (
                welded.as_ref().map_or(&part.vertices, |it| &it.vertices),
                self.bound_vertices.len(),
            );
            let number = |it: u32| welded.as_ref().map_or(it, |welded| welded.numbers[it as usize]);
            let levels = levels(&part.indices, simpler).map(|(error, indices)| {
                (error, self.span(indices.iter().copied().map(number), base, vertices.len()))
            });
            let levels = levels.collect();
            self.bound_vertices.extend(vertices.iter().copied().map(|mut vertex| {
                vertex.morphs[0] += first_shift;
                vertex
            }));
            let switches = Switches::POSED
                | Switches::FACETED.when(welded.is_some())
                | Switches::MORPHED.when(vertices.iter().any(|it| it.morphs[2] > 0))
                | offered(part.topology, vertices.iter().map(|it| &it.vertex));
            Mesh { levels, aspects: None, topology: part.topology, switches }
        });
        meshes.collect()
    }

    /// GLES 3.0 has no base vertex, so indices are made absolute here.
    fn span(&mut self, indices: impl Iterator<Item = u32>, base: usize, count: usize) -> Span {
        let (first, mut is_named, mut vertices) =
            (self.indices.len() as u32, vec![false; count], 0);
        for index in indices {
            vertices += u32::from(!std::mem::replace(&mut is_named[index as usize], true));
            self.indices.push(base as u32 + index);
        }
        Span { indices: [first, self.indices.len() as u32], vertices }
    }

    pub fn upload(&self, gpu: &Gpu, pipelines: &Pipelines) -> Result<MeshBuffers, Problem> {
        Ok(MeshBuffers {
            vertices: gpu.buffer_of(BufferUsages::VERTEX, &self.vertices)?,
            bound_vertices: gpu.buffer_of(BufferUsages::VERTEX, &self.bound_vertices)?,
            shifts: Data::new(gpu, pipelines, &self.shifts)?,
            indices: gpu.buffer_of(BufferUsages::INDEX, &self.indices)?,
        })
    }

    pub fn bytes(&self) -> u64 {
        let Meshes { vertices, bound_vertices, shifts, indices } = self;
        (size_of_val(&**vertices)
            + size_of_val(&**bound_vertices)
            + size_of_val(&**shifts)
            + size_of_val(&**indices)) as u64
    }
}
