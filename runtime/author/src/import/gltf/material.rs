//! glTF materials.

use super::document::{Document, valid};
use crate::Importer;
use crate::import::named;
use glam::{Affine2, Vec2, Vec3};
use gltf::json::Index;
use gltf::json::material::AlphaMode;
use gltf::json::texture::{MagFilter, WrappingMode};
use gltf::json::validation::Checked;
use rowcast_assets::{Alpha, Map, Material, Shading, Texture, Wrap};
use rowcast_tables::{Code, Problem};
use serde_json::Value;

/// Which of a mesh's texture coordinates a texture reads, and how it moves them.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Mapping {
    pub set: u32,
    pub transform: Affine2,
}

const OLDER: &str = "/extensions/KHR_materials_pbrSpecularGlossiness/diffuseTexture";
/// Where a material names its textures. The crate's types lack the transforms of some.
const MAPS: [(Map, &str); 6] = [
    (Map::Colour, OLDER),
    (Map::Colour, "/pbrMetallicRoughness/baseColorTexture"),
    (Map::Normal, "/normalTexture"),
    (Map::Metal, "/pbrMetallicRoughness/metallicRoughnessTexture"),
    (Map::Glow, "/emissiveTexture"),
    (Map::Occlusion, "/occlusionTexture"),
];

/// For a mesh that names none.
pub fn usual() -> Material {
    Material { shading: Shading::Metallic, metalness: 1.0, ..Material::default() }
}

/// With the mappings of its vertices' first and second coordinates.
pub fn read(
    document: &Document<'_>,
    importer: &mut Importer<'_>,
    number: usize,
) -> Result<(Material, Vec<Mapping>), Problem> {
    let written = &document.root.materials[number];
    let (extensions, pbr) =
        (written.extensions.clone().unwrap_or_default(), &written.pbr_metallic_roughness);
    let strength = extensions.emissive_strength.as_ref().map_or(1.0, |it| it.emissive_strength.0);
    let mut material = Material {
        colour: pbr.base_color_factor.0.into(),
        glow: Vec3::from(written.emissive_factor.0) * strength,
        roughness: pbr.roughness_factor.0,
        metalness: pbr.metallic_factor.0,
        normal_strength: Vec2::splat(written.normal_texture.as_ref().map_or(1.0, |it| it.scale)),
        occlusion_strength: written.occlusion_texture.as_ref().map_or(1.0, |it| it.strength.0),
        alpha: match valid(&written.alpha_mode, "alpha mode")? {
            AlphaMode::Opaque => Alpha::Opaque,
            AlphaMode::Mask => Alpha::Mask,
            AlphaMode::Blend => Alpha::Blend,
        },
        cutoff: written.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0),
        double_sided: written.double_sided,
        ..usual()
    };
    if let Some(older) = &extensions.pbr_specular_glossiness {
        // Its map of gloss is not read, and its factor alone would then make all a mirror.
        let is_mapped = older.specular_glossiness_texture.is_some();
        material.roughness = (1.0 - older.glossiness_factor.0).max(f32::from(is_mapped) * 0.6);
        (material.colour, material.metalness) = (older.diffuse_factor.0.into(), 0.0);
    }
    if extensions.unlit.is_some() {
        (material.shading, material.glow) = (Shading::Unlit, Vec3::ZERO);
    }
    let mut mappings = Vec::new();
    for (map, path) in MAPS {
        let info = document.materials[number].pointer(path).filter(|_| material.map(map).is_none());
        let Some((info, index)) = info.and_then(|it| Some((it, it["index"].as_u64()?))) else {
            continue;
        };
        let own = mapping(info);
        if !mappings.contains(&own) {
            mappings.push(own);
        }
        let at = mappings.iter().position(|it| *it == own).unwrap_or(0);
        if at > 1 {
            let message =
                format!("material {number} lays its textures in over two ways, so one is left out");
            importer
                .warnings
                .push(named(Problem::new(Code::BadMedia, message), document.path).warning());
            continue;
        }
        let texture = texture(document, importer, Index::new(index as u32))?;
        material = material.with_map(map, Some(Texture { is_second: at == 1, ..texture }));
    }
    Ok((material, mappings))
}

fn mapping(info: &Value) -> Mapping {
    let moved = &info["extensions"]["KHR_texture_transform"];
    let number = |value: &Value, usual| value.as_f64().map_or(usual, |it| it as f32);
    let pair = |name: &str, usual| Vec2::from([0, 1].map(|at| number(&moved[name][at], usual)));
    Mapping {
        set: moved["texCoord"].as_u64().or(info["texCoord"].as_u64()).unwrap_or(0) as u32,
        // V runs down the image, which reverses the sense of a turn.
        transform: Affine2::from_scale_angle_translation(
            pair("scale", 1.0),
            -number(&moved["rotation"], 0.0),
            pair("offset", 0.0),
        ),
    }
}

fn texture(
    document: &Document<'_>,
    importer: &mut Importer<'_>,
    index: Index<gltf::json::Texture>,
) -> Result<Texture, Problem> {
    let written = document.get(index)?;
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
        is_second: false,
    })
}
