//! Gathers a scene's vertices and indices, each mesh with its simpler ones.

use crate::Gpu;
use crate::data::{Data, Texel};
use crate::pipelines::Pipelines;
use crate::switches::Switches;
use rowcast_assets::detail::Simpler;
use rowcast_assets::rig::{BoundVertex, Rig};
use rowcast_assets::{Geometry, Topology, Vertex};
use rowcast_tables::Problem;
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
        | Switches::TANGENTS.when(vertices.all(|it| it.tangent != [0; 4]))
}

impl Meshes {
    pub fn add(&mut self, geometry: &Geometry, simpler: &[Simpler]) -> Mesh {
        let levels =
            self.levels((&geometry.indices, simpler), self.vertices.len(), geometry.vertices.len());
        self.vertices.extend_from_slice(&geometry.vertices);
        Mesh {
            levels,
            topology: geometry.topology,
            switches: offered(geometry.topology, geometry.vertices.iter()),
        }
    }

    /// One for each of its parts.
    pub fn add_rig(&mut self, rig: &Rig, is_simplified: bool) -> Vec<Mesh> {
        let first_shift = self.shifts.len() as u32 / 2;
        self.shifts.extend(rig.shifts.as_flattened().iter().map(|it| it.extend(0.0).to_array()));
        let meshes = rig.parts.iter().map(|part| {
            let simpler = if is_simplified { rig.simpler(part) } else { &[] };
            let levels = self.levels(
                (&part.indices, simpler),
                self.bound_vertices.len(),
                part.vertices.len(),
            );
            self.bound_vertices.extend(part.vertices.iter().copied().map(|mut vertex| {
                vertex.morphs[0] += first_shift;
                vertex
            }));
            let switches =
                Switches::POSED | offered(part.topology, part.vertices.iter().map(|it| &it.vertex));
            Mesh { levels, topology: part.topology, switches }
        });
        meshes.collect()
    }

    /// GLES 3.0 has no base vertex, so indices are made absolute here.
    fn levels(
        &mut self,
        (own, simpler): (&[u32], &[Simpler]),
        base: usize,
        count: usize,
    ) -> Vec<(f32, Span)> {
        let all = [(0.0, own)].into_iter().chain(simpler.iter().map(|it| (it.error, &*it.indices)));
        let levels = all.map(|(error, indices)| {
            let (first, mut is_named) = (self.indices.len() as u32, vec![false; count]);
            self.indices.extend(indices.iter().map(|index| base as u32 + index));
            let vertices =
                indices.iter().filter(|&&it| !std::mem::replace(&mut is_named[it as usize], true));
            (
                error,
                Span {
                    indices: [first, self.indices.len() as u32],
                    vertices: vertices.count() as u32,
                },
            )
        });
        levels.collect()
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
