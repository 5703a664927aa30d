//! Wavefront OBJ files and their MTL materials.

use super::{Importer, named};
use crate::text::{decode, with_plain_newlines};
use glam::{Vec2, Vec3, Vec4};
use rowcast_assets::{
    Alpha, Geometry, Image, Material, Model, Node, Primitive, Shading, Texture, Vertex, to_linear,
};
use rowcast_tables::{Code, Problem};
use std::cell::RefCell;

/// The format has no encoding, and only names can need one.
fn text(bytes: &[u8]) -> Result<String, Problem> {
    let text = decode(bytes.to_vec(), Some(encoding_rs::WINDOWS_1252));
    let text = text.map_err(|_| Problem::new(Code::BadMedia, "the file is not text"))?;
    Ok(with_plain_newlines(&text).replace("\\\n", " "))
}

pub fn import(importer: &mut Importer<'_>, path: &str, bytes: &[u8]) -> Result<Model, Problem> {
    let options = tobj::LoadOptions {
        single_index: true,
        triangulate: true,
        ignore_points: true,
        ignore_lines: true,
    };
    let state = RefCell::new((importer, Vec::new()));
    // Meshes are often passed round without their materials, so a missing library or texture is
    // only a warning.
    let load_library = |name: &std::path::Path| {
        let (importer, materials) = &mut *state.borrow_mut();
        let loaded = library(importer, path, &name.to_string_lossy(), materials);
        Ok(loaded
            .map_err(|problem| importer.warnings.push(named(problem, path).warning()))
            .unwrap_or_default())
    };
    let (objects, _) = tobj::load_obj_buf(&mut text(bytes)?.as_bytes(), &options, load_library)
        .map_err(|error| Problem::new(Code::BadMedia, format!("the model is damaged: {error}")))?;

    let mut model = Model { materials: state.into_inner().1, ..Model::default() };
    let plain = model.materials.len();
    model.materials.push(Material {
        colour: Vec4::new(0.6, 0.6, 0.6, 1.0),
        double_sided: true,
        ..Material::default()
    });
    for tobj::Model { name, mesh } in
        objects.into_iter().filter(|object| !object.mesh.indices.is_empty())
    {
        // An object comes in one piece for each of its materials.
        if model.nodes.last().is_none_or(|node| node.name != name) {
            model.nodes.push(Node { mesh: Some(model.meshes.len()), ..Node::named(name) });
            model.meshes.push(Vec::new());
        }
        let primitive = Primitive {
            material: mesh.material_id.unwrap_or(plain),
            geometry: geometry(mesh)?,
            ..Primitive::default()
        };
        model.meshes[model.nodes.len() - 1].push(primitive);
    }
    if model.nodes.is_empty() {
        Err(Problem::new(Code::BadMedia, "the model has no faces"))
    } else {
        Ok(model)
    }
}

fn geometry(mesh: tobj::Mesh) -> Result<Geometry, Problem> {
    let count = mesh.positions.len() / 3;
    // An attribute that only some faces have cannot be matched to its vertices.
    let whole = |values: Vec<f32>, width: usize| {
        Some(values).filter(|values| values.len() == count * width)
    };
    let (normals, uvs, colours) =
        (whole(mesh.normals, 3), whole(mesh.texcoords, 2), whole(mesh.vertex_color, 3));
    let vertex = |at: usize| {
        let vector = |values: &Vec<f32>| Vec3::from_slice(&values[at * 3..]);
        let uv =
            uvs.as_ref().map_or(Vec2::ZERO, |uvs| Vec2::new(uvs[at * 2], 1.0 - uvs[at * 2 + 1]));
        let mut vertex =
            Vertex::new(vector(&mesh.positions), normals.as_ref().map_or(Vec3::ZERO, vector), uv);
        if let Some(colours) = &colours {
            vertex.set_colour(vector(colours).map(to_linear).extend(1.0));
        }
        vertex
    };
    let mut geometry = Geometry {
        vertices: (0..count).map(vertex).collect(),
        indices: mesh.indices,
        ..Geometry::default()
    };
    geometry
        .validate()
        .map_err(|why| Problem::new(Code::BadMedia, format!("the model is damaged: {why}")))?;
    if normals.is_none() {
        geometry.flatten_normals();
    }
    Ok(geometry)
}

type Library = (Vec<tobj::Material>, std::collections::HashMap<String, usize>);

/// Reads one MTL file, and adds its materials to `materials` in the order in which tobj will number
/// them.
fn library(
    importer: &mut Importer<'_>,
    from: &str,
    name: &str,
    materials: &mut Vec<Material>,
) -> Result<Library, Problem> {
    let path = importer.beside(from, name.trim_matches('"'))?;
    let loaded = tobj::load_mtl_buf(&mut text(&importer.file(&path)?)?.as_bytes())
        .map_err(|error| Problem::new(Code::BadMedia, format!("{path} is damaged: {error}")))?;
    for written in &loaded.0 {
        let mut texture = |line: Option<&String>| {
            let file = importer.beside(&path, texture_name(line?));
            let image = file.and_then(|file| importer.image_file(&file));
            let image = image.map_err(|it| importer.warnings.push(named(it, &path).warning()));
            Some(Texture { image: image.ok()?, ..Texture::default() })
        };
        let [image, glow_map, normal_map, bumps] = [
            written.diffuse_texture.as_ref(),
            written.unknown_param.get("map_Ke"),
            written.unknown_param.get("norm"),
            written.normal_texture.as_ref(),
        ]
        .map(&mut texture);
        // Exporters name either kind of map as `bump`.
        let is_grey = |it: &Texture| {
            let image = importer.blobs.get(&it.image).and_then(|it| Image::decode(it).ok());
            image.is_some_and(|it| it.pixels.iter().all(|it| it[0].abs_diff(it[2]) < 16))
        };
        let heights = bumps.clone().filter(is_grey);
        let normal_map = normal_map.or(bumps.filter(|_| heights.is_none()));
        let colour = |srgb: Option<[f32; 3]>| srgb.map(|srgb| Vec3::from(srgb).map(to_linear));
        // Exporters write any colour at all beside a texture, black included.
        let tint = colour(written.diffuse).filter(|_| image.is_none()).unwrap_or(Vec3::ONE);
        let is_shiny =
            written.illumination_model.is_none_or(|it| it >= 2) && written.shininess > Some(1.0);
        let shine = colour(written.specular).filter(|_| is_shiny).unwrap_or_default();
        let opacity = written.dissolve.unwrap_or(1.0);
        materials.push(Material {
            colour: tint.extend(opacity),
            alpha: match () {
                () if opacity < 1.0 => Alpha::Blend,
                () if written.dissolve_texture.is_some() => Alpha::Mask,
                () => Alpha::Opaque,
            },
            shading: if shine == Vec3::ZERO { Shading::Diffuse } else { Shading::Specular },
            shine,
            roughness: (2.0 / (written.shininess.unwrap_or(0.0).max(0.0) + 2.0)).sqrt().sqrt(),
            glow: colour(written.emissive)
                .filter(|it| glow_map.is_none() || *it != Vec3::ZERO)
                .unwrap_or(Vec3::splat(glow_map.is_some().into())),
            maps: [image, glow_map, normal_map, None, None, heights],
            // The format does not promise a winding.
            double_sided: true,
            ..Material::default()
        });
    }
    Ok(loaded)
}

/// The file in a line such as `-s 2 2 1 -clamp on old bricks.png`.
fn texture_name(mut line: &str) -> &str {
    let mut in_option = false;
    while let Some((word, rest)) = line.split_once(char::is_whitespace) {
        let is_value = in_option && (word.parse::<f32>().is_ok() || matches!(word, "on" | "off"));
        if !is_value && !word.starts_with('-') {
            break;
        }
        (in_option, line) = (true, rest.trim_start());
    }
    line.trim_matches('"')
}
