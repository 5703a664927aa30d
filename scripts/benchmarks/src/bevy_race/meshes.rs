//! The cube and the floor as Bevy has them. They are glTF files, as both sides of an OBJ's faces show.

use glam::Vec3;
use serde_json::json;

pub type File = (String, Vec<u8>);

/// Squares of a metre that face these ways, each so far from the origin.
fn squares(name: &str, normals: &[Vec3], distance: f32) -> [File; 2] {
    let corners = |&normal: &Vec3| {
        let across = Vec3::new(normal.y, normal.z, normal.x) / 2.0;
        let (middle, up) = (normal * distance, normal.cross(across));
        [-across - up, across - up, across + up, up - across].map(|it| [middle + it, normal])
    };
    let vertices = Vec::from_iter(normals.iter().flat_map(corners));
    let faces = 0..normals.len() as u32;
    let indices = Vec::from_iter(faces.flat_map(|at| [0, 1, 2, 0, 2, 3].map(|it| 4 * at + it)));
    let bytes: [&[u8]; 2] = [bytemuck::cast_slice(&vertices), bytemuck::cast_slice(&indices)];
    let vectors = |offset| {
        json!({
            "bufferView": 0, "byteOffset": offset, "componentType": 5126, "type": "VEC3",
            "count": vertices.len()
        })
    };
    let json = json!({
        "asset": { "version": "2.0" },
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "NORMAL": 1 }, "indices": 2 }] }],
        "accessors": [
            vectors(0),
            vectors(12),
            { "bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": indices.len() },
        ],
        "bufferViews": [
            { "buffer": 0, "byteLength": bytes[0].len(), "byteStride": 24 },
            { "buffer": 0, "byteLength": bytes[1].len(), "byteOffset": bytes[0].len() },
        ],
        "buffers": [{ "uri": format!("{name}.bin"), "byteLength": bytes.concat().len() }],
    });
    [
        (format!("media/{name}.gltf"), json.to_string().into()),
        (format!("media/{name}.bin"), bytes.concat()),
    ]
}

pub fn files() -> Vec<File> {
    let sides = [Vec3::AXES, Vec3::AXES.map(|it| -it)];
    [squares("cube", sides.as_flattened(), 0.5), squares("floor", &[Vec3::Y], 0.0)].concat()
}
