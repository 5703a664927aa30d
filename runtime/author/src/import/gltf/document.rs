//! A glTF file's JSON, and the buffers that it names.

use crate::Importer;
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gltf::json::root::Get;
use gltf::json::validation::Checked;
use gltf::json::{Index, Root, buffer};
use rowcast_tables::{Code, Problem};
use serde_json::Value;
use std::cell::Cell;
use std::sync::Arc;

/// Extensions that a file may require. Those of materials and lights only refine a look, so they
/// pass too.
const KNOWN: [&str; 4] =
    ["KHR_texture_transform", "KHR_mesh_quantization", "KHR_materials_", "KHR_lights_punctual"];

pub struct Document<'a> {
    pub root: Root,
    /// As they are written.
    pub materials: Value,
    pub path: &'a str,
    buffers: Vec<Arc<[u8]>>,
    /// How many numbers have been read from accessors, which a small file could otherwise make
    /// endless.
    pub numbers_read: Cell<usize>,
}

pub fn damaged(why: impl std::fmt::Display) -> Problem {
    Problem::new(Code::BadMedia, format!("the model is damaged: {why}"))
}

pub fn valid<T: Clone>(checked: &Checked<T>, what: &str) -> Result<T, Problem> {
    match checked {
        Checked::Valid(value) => Ok(value.clone()),
        Checked::Invalid => Err(damaged(format!("it has an unknown {what}"))),
    }
}

impl<'a> Document<'a> {
    pub fn read(importer: &mut Importer<'_>, path: &'a str, bytes: &[u8]) -> Result<Self, Problem> {
        let (json, binary) = if bytes.starts_with(b"glTF") {
            if bytes.get(8..12).is_none_or(|length| length[1..] == [0; 3] && length[0] < 12) {
                return Err(damaged("its header is cut short"));
            }
            let glb = gltf::Glb::from_slice(bytes).map_err(damaged)?;
            (glb.json, glb.bin)
        } else {
            (bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes).into(), None)
        };
        let end = json.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        let json: Value = serde_json::from_slice(&json[..end]).map_err(damaged)?;
        let (materials, root) = (json["materials"].clone(), parse(json)?);

        let mut document =
            Document { root, materials, path, buffers: Vec::new(), numbers_read: Cell::new(0) };
        let binary: Option<Arc<[u8]>> = binary.map(|bytes| bytes.as_ref().into());
        let buffers = document.root.buffers.iter().map(|buffer| match &buffer.uri {
            Some(uri) => document.fetch(importer, uri),
            None => binary.clone().ok_or_else(|| damaged("a buffer has no bytes")),
        });
        document.buffers = buffers.collect::<Result<_, _>>()?;
        Ok(document)
    }

    pub fn get<T>(&self, index: Index<T>) -> Result<&T, Problem>
    where
        Root: Get<T>,
    {
        let what =
            std::any::type_name::<T>().rsplit("::").next().unwrap_or_default().to_lowercase();
        self.root.get(index).ok_or_else(|| damaged(format!("it has no {what} {}", index.value())))
    }

    pub fn view(&self, index: Index<buffer::View>) -> Result<&[u8], Problem> {
        let view = self.get(index)?;
        let bytes = self.buffers.get(view.buffer.value());
        let bytes = bytes.and_then(|it| {
            it.get(view.byte_offset.map_or(0, |it| it.0 as usize)..)?
                .get(..view.byte_length.0 as usize)
        });
        bytes.ok_or_else(|| {
            damaged(format!("view {} reaches past the end of its buffer", index.value()))
        })
    }

    /// The bytes of a `data:` URI, or of a file beside this one.
    pub fn fetch(&self, importer: &mut Importer<'_>, uri: &str) -> Result<Arc<[u8]>, Problem> {
        if let Some(data) = uri.strip_prefix("data:") {
            let config = GeneralPurposeConfig::new()
                .with_decode_padding_mode(DecodePaddingMode::Indifferent);
            let (_, text) = data
                .split_once(";base64,")
                .ok_or_else(|| damaged("a data URI is not in base64"))?;
            return Ok(GeneralPurpose::new(&base64::alphabet::STANDARD, config)
                .decode(text)
                .map_err(damaged)?
                .into());
        }
        let relative =
            percent_encoding::percent_decode_str(uri).decode_utf8().unwrap_or(uri.into());
        let path = importer.beside(self.path, &relative)?;
        importer.file(&path)
    }
}

fn parse(mut json: Value) -> Result<Root, Problem> {
    let unsupported = |message: String, help| Err(Problem::new(Code::BadMedia, message).help(help));
    if let Some(version) =
        json["asset"]["version"].as_str().filter(|version| !version.starts_with('2'))
    {
        return unsupported(format!("the file is glTF {version}"), "export it as glTF 2.0");
    }
    let mut required =
        json["extensionsRequired"].as_array().into_iter().flatten().filter_map(Value::as_str);
    if let Some(unknown) = required.find(|name| !KNOWN.iter().any(|known| name.starts_with(known)))
    {
        let help = "export it without compression, with PNG or JPEG textures";
        return unsupported(format!("the model needs the extension {unknown}"), help);
    }
    // The specification allows a scene with no nodes and a channel with no node, but the crate's
    // types do not.
    fn objects<'a>(
        json: &'a mut Value,
        list: &str,
    ) -> impl Iterator<Item = &'a mut serde_json::Map<String, Value>> {
        json.get_mut(list)
            .and_then(Value::as_array_mut)
            .into_iter()
            .flatten()
            .filter_map(Value::as_object_mut)
    }
    for scene in objects(&mut json, "scenes") {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for channels in
        objects(&mut json, "animations").filter_map(|clip| clip.get_mut("channels")?.as_array_mut())
    {
        channels.retain(|channel| !channel["target"]["node"].is_null());
    }
    serde_json::from_value(json).map_err(damaged)
}
