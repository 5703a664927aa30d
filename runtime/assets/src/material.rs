//! How a surface looks, whether a model file or a row describes it.

use crate::{Image, linear_colour};
use glam::{Vec2, Vec3, Vec4};
use rowcast_tables::rows::{self, ImageFilter, MaterialAlpha, MaterialShading};
use rowcast_tables::{Code, Content, Id, Problem};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Texture {
    /// The hash of the image's bytes, so identical images are one image.
    pub image: String,
    /// Across and down.
    pub wrap: [Wrap; 2],
    pub pixelated: bool,
    /// Whether it lies by the vertices' second coordinates.
    pub is_second: bool,
}

/// What a material's textures are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Map {
    Colour,
    Glow,
    Normal,
    /// Roughness in green, and metalness in blue.
    Metal,
    Occlusion,
    Height,
}

impl Map {
    pub const ALL: [Map; 6] =
        [Map::Colour, Map::Glow, Map::Normal, Map::Metal, Map::Occlusion, Map::Height];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Shading {
    Unlit,
    #[default]
    Diffuse,
    Specular,
    Rim,
    Metallic,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Alpha {
    #[default]
    Opaque,
    /// Not drawn where alpha is below the material's cutoff.
    Mask,
    Blend,
    Additive,
}

impl Alpha {
    /// Whether it is drawn after all that is solid, from far to near.
    pub fn is_sorted(self) -> bool {
        self >= Alpha::Blend
    }
}

/// Colours are in linear light. `db_material` says what the numbers mean.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Material {
    pub shading: Shading,
    pub colour: Vec4,
    pub glow: Vec3,
    pub shine: Vec3,
    pub roughness: f32,
    pub metalness: f32,
    /// In the order of [`Map::ALL`].
    pub maps: [Option<Texture>; 6],
    /// Across and down.
    pub normal_strength: Vec2,
    pub occlusion_strength: f32,
    pub relief: f32,
    pub parallax: bool,
    pub alpha: Alpha,
    pub cutoff: f32,
    pub double_sided: bool,
}

impl Default for Material {
    fn default() -> Self {
        Material {
            shading: Shading::Diffuse,
            colour: Vec4::ONE,
            glow: Vec3::ZERO,
            shine: Vec3::ZERO,
            roughness: 1.0,
            metalness: 0.0,
            maps: Default::default(),
            normal_strength: Vec2::ONE,
            occlusion_strength: 1.0,
            relief: 0.02,
            parallax: false,
            alpha: Alpha::Opaque,
            cutoff: 0.5,
            double_sided: false,
        }
    }
}

pub fn image_blob(content: &Content, image: Id<rows::Image>) -> Option<Id<rows::Blob>> {
    Some(content.files[content.files.find(&content.images[image].file)?].blob)
}

/// Gives the bytes of the image that has this hash.
pub type Images<'a> = &'a dyn Fn(&str) -> Option<&'a [u8]>;

/// For [`Images`].
pub fn blob_bytes<'a>(content: &'a Content, hash: &str) -> Option<&'a [u8]> {
    content.blobs.find(hash).map(|blob| &*content.blobs[blob].bytes)
}

impl Texture {
    pub fn of_row(content: &Content, image: Id<rows::Image>) -> Texture {
        Texture {
            image: image_blob(content, image).map_or("", |it| content.blobs.key(it)).into(),
            pixelated: content.images[image].filter == ImageFilter::Pixel,
            ..Texture::default()
        }
    }

    pub fn bytes<'a>(&self, images: Images<'a>) -> Result<&'a [u8], Problem> {
        let lacks = || format!("the pack lacks the image {}", self.image);
        images(&self.image).ok_or_else(|| Problem::new(Code::DamagedPack, lacks()))
    }
}

impl Material {
    pub fn map(&self, map: Map) -> Option<&Texture> {
        self.maps[map as usize].as_ref()
    }

    pub fn with_map(mut self, map: Map, texture: Option<Texture>) -> Material {
        self.maps[map as usize] = texture;
        self
    }

    /// A model's own, or else the one in its place. It alone knows whether its faces have backs.
    pub fn dressed(&self, dressing: Option<&Material>) -> Material {
        let worn = dressing.unwrap_or(self);
        Material { double_sided: self.double_sided || worn.double_sided, ..worn.clone() }
    }

    pub fn from_row(content: &Content, id: Id<rows::Material>) -> Material {
        let row = &content.materials[id];
        // A mesh that is displaced has the slopes already.
        let height = row.height_map.filter(|_| row.displacement == 0.0);
        let maps =
            [row.texture, row.glow_map, row.normal_map, row.metal_map, row.occlusion_map, height];
        let blob = row.texture.and_then(|it| image_blob(content, it));
        let colour = linear_colour(row.colour);
        let usual_glow = Vec3::splat(row.glow_map.is_some().into());
        Material {
            shading: match row.shading {
                MaterialShading::Unlit => Shading::Unlit,
                MaterialShading::Diffuse => Shading::Diffuse,
                MaterialShading::Specular => Shading::Specular,
                MaterialShading::Rim => Shading::Rim,
                MaterialShading::Metallic => Shading::Metallic,
            },
            colour,
            glow: row.glow.map_or(usual_glow, |it| linear_colour(it).truncate())
                * row.glow_strength,
            shine: linear_colour(row.shine).truncate(),
            roughness: row.roughness,
            metalness: row.metalness,
            maps: maps.map(|it| Some(Texture::of_row(content, it?))),
            normal_strength: Vec2::new(row.normal_strength.abs(), row.normal_strength),
            occlusion_strength: 1.0,
            relief: row.relief,
            parallax: row.parallax,
            alpha: match (row.alpha, blob) {
                (MaterialAlpha::Additive, _) => Alpha::Additive,
                (MaterialAlpha::Blend, _) => Alpha::Blend,
                (MaterialAlpha::Mask, _) => Alpha::Mask,
                (MaterialAlpha::Auto, _) if colour.w < 1.0 => Alpha::Blend,
                (MaterialAlpha::Auto, Some(it))
                    if Image::is_see_through(content.blobs.key(it), &content.blobs[it].bytes) =>
                {
                    Alpha::Mask
                }
                _ => Alpha::Opaque,
            },
            cutoff: row.cutoff,
            double_sided: row.double_sided,
        }
    }
}
