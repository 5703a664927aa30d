//! Everything that can be drawn in one level, uploaded once and sorted into batches.

mod aspects;
mod builder;
mod facets;
mod ladders;
mod layers;
mod meshes;

pub use builder::SceneBuilder;
pub(crate) use ladders::{Ladder, Rung};
pub(crate) use layers::{Layer, Stratum};
pub use layers::{Layers, Vantage};
pub(crate) use meshes::{Mesh, Span};

use crate::lighting::Lighting;
use crate::sprites::Sprites;
use crate::visibility::{Bvh, Occluders};
use crate::{Memory, Quality};
use glam::Affine3A;
use rowcast_assets::Aabb;
use wgpu::RenderPipeline;

/// A transform's four columns, and then a fade. A posed mesh has where its pose lies in place of the
/// first three.
pub type Instance = [f32; 13];

/// One mesh with one material: all its visible instances are one draw.
pub(crate) struct Batch {
    pub pipeline: RenderPipeline,
    /// For its shadow.
    pub caster: Option<RenderPipeline>,
    pub material: usize,
    pub span: Span,
    pub is_posed: bool,
    pub has_faces: bool,
}

/// A ladder at its place in a stamp.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    pub ladder: u32,
    pub transform: Affine3A,
    /// In the ladder's own space.
    pub bounds: Aabb,
}

/// A shape that has been added to a scene, and can be placed any number of times by transforms that
/// do not mirror.
#[derive(Clone, Copy)]
pub struct Stamp(usize);

/// What stands still in one layer.
pub(crate) struct Standing {
    pub tree: Bvh,
    /// Each one's ladder and transform, in the tree's order.
    pub items: Vec<(u32, [f32; 12])>,
}

pub struct Scene {
    pub quality: Quality,
    pub(crate) layers: Layers,
    pub(crate) lighting: Lighting,
    /// Those of each pass of a picture, and what binds them for a picture and for shadows.
    pub(crate) uniforms: (wgpu::Buffer, [wgpu::BindGroup; 2]),
    pub(crate) meshes: meshes::MeshBuffers,
    pub(crate) materials: Vec<wgpu::BindGroup>,
    /// In drawing order. Those from `first_sorted` on are see-through.
    pub(crate) batches: Vec<Batch>,
    pub(crate) first_sorted: u32,
    pub(crate) ladders: Vec<Ladder>,
    stamps: Vec<Vec<Link>>,
    /// One for each layer.
    pub(crate) standing: Vec<Standing>,
    pub(crate) occluders: Occluders,
    pub(crate) sprites: Option<Sprites>,
    /// Each only if it is needed.
    pub(crate) sky: Option<RenderPipeline>,
    pub(crate) deferred: Option<RenderPipeline>,
    pub(crate) finishing: Option<RenderPipeline>,
    pub(crate) memory: Memory,
    pub(crate) image_count: usize,
}

impl Scene {
    pub(crate) fn links(&self, stamp: Stamp) -> &[Link] {
        &self.stamps[stamp.0]
    }

    /// None if it shows nothing.
    pub(crate) fn layer_of(&self, stamp: Stamp) -> Option<usize> {
        self.links(stamp).first().map(|it| self.ladders[it.ladder as usize].layer)
    }
}
