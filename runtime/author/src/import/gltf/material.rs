//! glTF materials: base colour, emission, alpha and sidedness.

use super::document::{Document, valid};
use crate::Importer;
use crate::import::named;
use glam::{Affine2, Vec2, Vec3};
use gltf::json::material::AlphaMode;
use gltf::json::texture::{Info, MagFilter, WrappingMode};
use gltf::json::validation::Checked;
use rowcast_assets::{Alpha, Material, Texture, Wrap};
use rowcast_tables::Problem;

/// Which of a mesh's texture coordinates a material reads, and how it moves them.
#[derive(Clone, Copy, Default)]
pub struct Mapping {
    pub set: u32,
    pub transform: Affine2,
}

pub fn read(
    document: &Document<'_>,
    importer: &mut Importer<'_>,
    written: &gltf::json::Material,
) -> Result<(Material, Mapping), Problem> {
    let extensions = written.extensions.clone().unwrap_or_default();
    let (colour, base) = match &extensions.pbr_specular_glossiness {
        Some(older) => (older.diffuse_factor.0, older.diffuse_texture.as_ref()),
        None => {
            let pbr = &written.pbr_metallic_roughness;
            (pbr.base_color_factor.0, pbr.base_color_texture.as_ref())
        }
    };
    let glow = written.emissive_texture.as_ref();
    let mut load =
        |info: Option<&Info>| info.map(|info| texture(document, importer, info)).transpose();
    let strength = extensions.emissive_strength.as_ref().map_or(1.0, |it| it.emissive_strength.0);
    let material = Material {
        colour: colour.into(),
        texture: load(base)?,
        glow: Vec3::from(written.emissive_factor.0) * strength,
        glow_texture: load(glow)?,
        alpha: match valid(&written.alpha_mode, "alpha mode")? {
            AlphaMode::Opaque => Alpha::Opaque,
            AlphaMode::Mask => Alpha::Mask,
            AlphaMode::Blend => Alpha::Blend,
        },
        cutoff: written.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0),
        double_sided: written.double_sided,
        unlit: extensions.unlit.is_some(),
    };
    Ok((material, base.or(glow).map(mapping).unwrap_or_default()))
}

fn mapping(info: &Info) -> Mapping {
    match info.extensions.as_ref().and_then(|extensions| extensions.texture_transform.as_ref()) {
        Some(moved) => Mapping {
            set: moved.tex_coord.unwrap_or(info.tex_coord),
            // V runs down the image, which reverses the sense of a turn.
            transform: Affine2::from_scale_angle_translation(
                moved.scale.0.into(),
                -moved.rotation.0,
                Vec2::from(moved.offset.0),
            ),
        },
        None => Mapping { set: info.tex_coord, transform: Affine2::IDENTITY },
    }
}

fn texture(
    document: &Document<'_>,
    importer: &mut Importer<'_>,
    info: &Info,
) -> Result<Texture, Problem> {
    let written = document.get(info.index)?;
    let image = document.get(written.source)?;
    let bytes = match (image.buffer_view, &image.uri) {
        (Some(view), _) => document.view(view)?.into(),
        (None, uri) => document.fetch(importer, uri.as_deref().unwrap_or("data:"))?,
    };
    let image = importer.image(bytes).map_err(|problem| match &image.uri {
        Some(uri) if !uri.starts_with("data:") => named(problem, uri),
        _ => named(problem, &format!("image {}", written.source.value())),
    })?;
    let Some(sampler) = written.sampler.map(|sampler| document.get(sampler)).transpose()? else {
        return Ok(Texture { image, ..Texture::default() });
    };
    let wrap = [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
        Checked::Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Checked::Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    });
    Ok(Texture {
        image,
        wrap,
        pixelated: sampler.mag_filter == Some(Checked::Valid(MagFilter::Nearest)),
    })
}
