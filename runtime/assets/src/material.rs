//! How a surface looks, whether a model file or a row describes it.

use crate::{Image, linear_colour};
use glam::{Vec3, Vec4};
use rowcast_tables::rows::{self, ImageFilter};
use rowcast_tables::{Content, Id};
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
}

/// Colours are in linear light.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Material {
    pub colour: Vec4,
    pub texture: Option<Texture>,
    pub glow: Vec3,
    pub glow_texture: Option<Texture>,
    pub alpha: Alpha,
    pub cutoff: f32,
    pub double_sided: bool,
    pub unlit: bool,
}

impl Default for Material {
    fn default() -> Self {
        Material {
            colour: Vec4::ONE,
            texture: None,
            glow: Vec3::ZERO,
            glow_texture: None,
            alpha: Alpha::Opaque,
            cutoff: 0.5,
            double_sided: false,
            unlit: false,
        }
    }
}

pub fn image_blob(content: &Content, image: Id<rows::Image>) -> Option<Id<rows::Blob>> {
    Some(content.files[content.files.find(&content.images[image].file)?].blob)
}

impl Material {
    pub fn from_row(content: &Content, id: Id<rows::Material>) -> Material {
        let row = &content.materials[id];
        let image = row.texture.map(|image| &content.images[image]);
        let blob = row.texture.and_then(|it| image_blob(content, it));
        let texture = image.map(|image| Texture {
            image: blob.map_or("", |blob| content.blobs.key(blob)).into(),
            pixelated: image.filter == ImageFilter::Pixel,
            ..Texture::default()
        });
        let colour = linear_colour(row.colour);
        Material {
            colour,
            texture,
            glow: linear_colour(row.glow).truncate(),
            alpha: match blob {
                _ if colour.w < 1.0 || row.blend => Alpha::Blend,
                Some(blob) if Image::has_alpha(&content.blobs[blob].bytes) => Alpha::Mask,
                _ => Alpha::Opaque,
            },
            unlit: row.unlit,
            ..Material::default()
        }
    }
}
