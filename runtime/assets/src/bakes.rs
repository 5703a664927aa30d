//! What `rowcast_bake` holds: a level's light, and meshes that are displaced.

use crate::{Geometry, Image, Material, Shape};
use glam::{UVec3, Vec3};
use rowcast_tables::rows::{Block, Level, Model, Scenery};
use rowcast_tables::{Code, Content, Id, Problem};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::sync::Arc;

pub const LIGHT: &str = "light";
pub const BLOCK: &str = "block";
pub const SCENERY: &str = "scenery";

/// The longest side of a lightmap, and of the probes' texture, that GLES 3.0 is sure to have.
pub const LONGEST: u32 = 2048;
pub const DEEPEST: u32 = 256;

pub type Meshes = Vec<(Geometry, Material)>;

/// The blocks and scenery of a level that have lightmaps, merged in the level's space.
#[derive(Serialize, Deserialize)]
pub struct BakedLight {
    /// The keys of the rows that it stands for, in order.
    pub blocks: Vec<String>,
    pub scenery: Vec<String>,
    /// By the key of their layer: those that lie in the lightmap, and those that cannot.
    pub meshes: Vec<(String, [Meshes; 2])>,
    pub traced: Traced,
}

/// The part that is slow to make.
#[derive(Serialize, Deserialize)]
pub struct Traced {
    /// Lightmaps and probes hold the square root of their light over this.
    pub brightest: f32,
    /// PNG files. The first has all light but the sun's own, with the part of the sun that shows as
    /// its alpha. The second has half of how that light changes with the normal.
    pub lightmaps: [Vec<u8>; 2],
    pub probes: Probes,
}

/// The light at the points of a grid, as a lightmap would have it on each face of a cube.
#[derive(Serialize, Deserialize)]
pub struct Probes {
    pub origin: Vec3,
    pub spacing: f32,
    pub counts: UVec3,
    /// A PNG file: along X; then Y; then the slabs; and then Z.
    pub texels: Vec<u8>,
}

fn damaged(why: impl std::fmt::Display) -> Problem {
    Problem::new(Code::DamagedPack, format!("a bake is damaged: {why}")).table("rowcast_bake")
}

pub fn to_bytes(bake: &impl Serialize) -> Result<Vec<u8>, Problem> {
    postcard::to_stdvec(bake).map_err(damaged)
}

pub fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Problem> {
    postcard::from_bytes(bytes).map_err(damaged)
}

fn find<'a>(content: &'a Content, kind: &str, subject: &str) -> Option<&'a [u8]> {
    let row = content.bakes.iter().find(|it| *it.1.kind == *kind && *it.1.subject == *subject)?;
    Some(&row.1.bytes)
}

impl BakedLight {
    pub fn of(content: &Content, level: Id<Level>) -> Result<Option<BakedLight>, Problem> {
        find(content, LIGHT, content.levels.key(level)).map(from_bytes).transpose()
    }
}

impl Probes {
    /// The faces +X, -X, +Y, -Y, +Z and -Z; and one whose alpha is the part of the sky that shows.
    /// `shaders/baked.wgsl` has the same number.
    pub const SLABS: u32 = 7;

    pub fn decode(&self) -> Result<Image, Problem> {
        let (image, size) = (
            Image::decode(&self.texels)?,
            self.counts.saturating_mul(UVec3::new(1, Probes::SLABS, 1)),
        );
        let fits = size.min_element() > 0 && size.max_element() <= DEEPEST;
        match fits && [image.width, image.height] == [size.x, size.y * size.z] {
            true => Ok(image),
            false => Err(damaged("its probes do not fill their grid")),
        }
    }
}

/// Scenery rows that agree in all of these share a displaced shape.
pub type Dressed = (Id<Model>, u32, Id<rowcast_tables::rows::Material>);

/// None unless its material displaces it.
pub fn dressed(content: &Content, row: &Scenery) -> Option<Dressed> {
    let material = row.material.filter(|&it| displaces(&content.materials[it]))?;
    Some((row.model, row.scale.to_bits(), material))
}

pub fn displaces(material: &rowcast_tables::rows::Material) -> bool {
    material.displacement != 0.0 && material.height_map.is_some()
}

pub fn scenery_subject(content: &Content, (model, scale, material): Dressed) -> String {
    let (model, material) = (content.models.key(model), content.materials.key(material));
    format!("{model:?} {} {material:?}", f32::from_bits(scale))
}

/// The displaced shapes, each in the space of its block or its model.
#[derive(Default)]
pub(crate) struct Reliefs {
    pub blocks: HashMap<Id<Block>, Arc<Shape>>,
    pub scenery: HashMap<Dressed, Arc<Shape>>,
}

impl Reliefs {
    pub fn new(content: &Content) -> Result<Reliefs, Problem> {
        let shape = |bytes| Shape::of_meshes(from_bytes::<Meshes>(bytes)?).map(Arc::new);
        let mut reliefs = Reliefs::default();
        for (_, row) in content.bakes.iter().filter(|it| &*it.1.kind == BLOCK) {
            if let Some(block) = content.blocks.find(&row.subject) {
                reliefs.blocks.insert(block, shape(&row.bytes)?);
            }
        }
        let has_any = content.bakes.iter().any(|it| &*it.1.kind == SCENERY);
        for it in
            content.scenery.iter().take_while(|_| has_any).filter_map(|it| dressed(content, it.1))
        {
            if !reliefs.scenery.contains_key(&it)
                && let Some(bytes) = find(content, SCENERY, &scenery_subject(content, it))
            {
                reliefs.scenery.insert(it, shape(bytes)?);
            }
        }
        Ok(reliefs)
    }
}
