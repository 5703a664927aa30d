//! Writes meshes as the named nodes of a binary glTF file.

use super::mesh::Mesh;
use serde_json::{Value, json};

#[derive(Default)]
pub struct Glb {
    binary: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
    images: Vec<Value>,
    materials: Vec<Value>,
    meshes: Vec<Value>,
    nodes: Vec<Value>,
    /// The nodes that have no parent.
    roots: Vec<usize>,
    /// The joint that new nodes go under.
    parent: Option<usize>,
    clips: Vec<Value>,
}

const FLOAT: u32 = 5126;
const UNSIGNED: u32 = 5125;

/// A joint's name, `translation` or `rotation`, and the numbers of each key.
pub type Track = (&'static str, &'static str, Vec<f32>);

/// Colours are in linear light.
pub enum Finish {
    Paint([f32; 3]),
    Glow([f32; 3]),
    Png(Vec<u8>),
}

impl Glb {
    fn view(&mut self, bytes: &[u8]) -> usize {
        self.views.push(
            json!({ "buffer": 0, "byteOffset": self.binary.len(), "byteLength": bytes.len() }),
        );
        self.binary.extend(bytes);
        self.binary.resize(self.binary.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn accessor(
        &mut self,
        ty: &str,
        component: u32,
        count: usize,
        words: impl Iterator<Item = u32>,
    ) -> usize {
        let view = self.view(&words.flat_map(u32::to_le_bytes).collect::<Vec<_>>());
        self.accessors.push(
            json!({ "bufferView": view, "componentType": component, "count": count, "type": ty }),
        );
        self.accessors.len() - 1
    }

    pub fn node(mut self, name: &str, Mesh(geometry): Mesh, finish: Finish) -> Glb {
        let (vertices, count) = (geometry.vertices.iter(), geometry.vertices.len());
        let positions = self.accessor(
            "VEC3",
            FLOAT,
            count,
            vertices.clone().flat_map(|it| it.position.to_array()).map(f32::to_bits),
        );
        let normals = self.accessor(
            "VEC3",
            FLOAT,
            count,
            vertices.clone().flat_map(|it| it.normal.to_array()).map(f32::to_bits),
        );
        let uvs = self.accessor(
            "VEC2",
            FLOAT,
            count,
            vertices.flat_map(|it| it.uv.to_array()).map(f32::to_bits),
        );
        let indices = self.accessor(
            "SCALAR",
            UNSIGNED,
            geometry.indices.len(),
            geometry.indices.iter().copied(),
        );
        self.accessors[positions]["min"] = json!(geometry.bounds().min.to_array());
        self.accessors[positions]["max"] = json!(geometry.bounds().max.to_array());

        let mut material = json!({ "pbrMetallicRoughness": { "metallicFactor": 0 } });
        match finish {
            Finish::Paint([r, g, b]) => {
                material["pbrMetallicRoughness"]["baseColorFactor"] = json!([r, g, b, 1])
            }
            Finish::Glow(colour) => {
                material["pbrMetallicRoughness"]["baseColorFactor"] = json!([0, 0, 0, 1]);
                material["emissiveFactor"] = json!(colour);
            }
            Finish::Png(bytes) => {
                material["pbrMetallicRoughness"]["baseColorTexture"] =
                    json!({ "index": self.images.len() });
                let view = self.view(&bytes);
                self.images.push(json!({ "bufferView": view, "mimeType": "image/png" }));
            }
        }
        let (own, attributes) = (
            self.meshes.len(),
            json!({ "POSITION": positions, "NORMAL": normals, "TEXCOORD_0": uvs }),
        );
        let material = self.materials.iter().position(|it| *it == material).unwrap_or_else(|| {
            self.materials.push(material);
            self.materials.len() - 1
        });
        let primitive =
            json!({ "attributes": attributes, "indices": indices, "material": material });
        self.meshes.push(json!({ "primitives": [primitive] }));
        self.add(json!({ "name": name, "mesh": own }))
    }

    fn add(mut self, node: Value) -> Glb {
        let own = self.nodes.len();
        self.nodes.push(node);
        match self.parent.map(|it| &mut self.nodes[it]["children"]) {
            Some(Value::Array(children)) => children.push(own.into()),
            Some(none) => *none = json!([own]),
            None => self.roots.push(own),
        }
        self
    }

    fn named(&self, name: &str) -> Option<usize> {
        self.nodes.iter().position(|it| it["name"] == name)
    }

    /// A node that clips can move. The meshes that follow are its own.
    pub fn joint(mut self, name: &str, parent: &str, place: [f32; 3]) -> Glb {
        self.parent = self.named(parent);
        let glb = self.add(json!({ "name": name, "translation": place }));
        Glb { parent: glb.named(name), ..glb }
    }

    /// Each track has a key for each of the times.
    pub fn clip(mut self, name: &str, times: &[f32], tracks: Vec<Track>) -> Glb {
        let input =
            self.accessor("SCALAR", FLOAT, times.len(), times.iter().map(|it| it.to_bits()));
        self.accessors[input]["min"] = json!([times.first()]);
        self.accessors[input]["max"] = json!([times.last()]);
        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for (joint, path, numbers) in tracks {
            let ty = format!("VEC{}", numbers.len() / times.len());
            let output =
                self.accessor(&ty, FLOAT, times.len(), numbers.into_iter().map(f32::to_bits));
            let target = json!({ "node": self.named(joint), "path": path });
            channels.push(json!({ "sampler": samplers.len(), "target": target }));
            samplers.push(json!({ "input": input, "output": output }));
        }
        self.clips.push(json!({ "name": name, "samplers": samplers, "channels": channels }));
        self
    }

    /// A named place with no mesh, as Blender's empties are. It may face about.
    pub fn empty(self, name: &str, place: [f32; 3], faces_about: bool) -> Glb {
        let rotation = if faces_about { [0, 1, 0, 0] } else { [0, 0, 0, 1] };
        self.add(json!({ "name": name, "translation": place, "rotation": rotation }))
    }

    pub fn bytes(self) -> Vec<u8> {
        let mut root = json!({
            "asset": { "version": "2.0", "generator": "Rowcast" },
            "scene": 0,
            "scenes": [{ "nodes": self.roots }],
            "nodes": self.nodes,
            "meshes": self.meshes,
            "materials": self.materials,
            "accessors": self.accessors,
            "bufferViews": self.views,
            "buffers": [{ "byteLength": self.binary.len() }],
        });
        if !self.clips.is_empty() {
            root["animations"] = self.clips.into();
        }
        if !self.images.is_empty() {
            root["textures"] =
                (0..self.images.len()).map(|source| json!({ "source": source })).collect();
            root["images"] = self.images.into();
        }
        let mut text = root.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let word = |number: usize| (number as u32).to_le_bytes();
        let header = [
            *b"glTF",
            word(2),
            word(28 + text.len() + self.binary.len()),
            word(text.len()),
            *b"JSON",
        ];
        [header.as_flattened(), &text, &word(self.binary.len()), b"BIN\0", &self.binary].concat()
    }
}
