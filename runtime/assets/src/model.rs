//! A model as a pack holds it: nodes, meshes, materials, skins and clips, in no file format's
//! terms.

use crate::{Geometry, Material};
use glam::{Affine3A, Quat, Vec3};
use rowcast_tables::{Code, Problem};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Model {
    /// A parent comes before its children.
    pub nodes: Vec<Node>,
    pub meshes: Vec<Vec<Primitive>>,
    pub materials: Vec<Material>,
    pub skins: Vec<Skin>,
    pub clips: Vec<Clip>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    pub name: String,
    pub parent: Option<usize>,
    /// Applied after the three below. No clip moves it.
    pub matrix: Affine3A,
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
    pub mesh: Option<usize>,
    pub skin: Option<usize>,
    /// One for each morph of its mesh.
    pub weights: Vec<f32>,
}

impl Node {
    pub fn named(name: String) -> Node {
        Node {
            name,
            parent: None,
            matrix: Affine3A::IDENTITY,
            translation: Vec3::ZERO,
            rotation: Quat::IDENTITY,
            scale: Vec3::ONE,
            mesh: None,
            skin: None,
            weights: Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Primitive {
    pub geometry: Geometry,
    pub material: usize,
    /// One for each vertex, or none.
    pub influences: Vec<Influence>,
    pub morphs: Vec<Morph>,
}

/// The joints of a skin that move one vertex.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Influence {
    pub joints: [u16; 4],
    pub weights: [f32; 4],
}

/// What a morph adds to each vertex at full weight. Either list may be empty.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Morph {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Skin {
    /// Each joint's node, and its inverse bind matrix.
    pub joints: Vec<(usize, Affine3A)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    pub name: String,
    pub channels: Vec<Channel>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Channel {
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// In seconds, rising.
    pub times: Vec<f32>,
    /// A value for each time; for a cubic, an in-tangent, a value and an out-tangent.
    pub values: Vec<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
    Weights,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Interpolation {
    Step,
    Linear,
    Cubic,
}

impl Clip {
    /// In seconds.
    pub fn duration(&self) -> f32 {
        self.channels.iter().filter_map(|channel| channel.times.last().copied()).fold(0.0, f32::max)
    }
}

fn damaged(why: impl std::fmt::Display) -> Problem {
    Problem::new(Code::BadMedia, format!("the model is damaged: {why}"))
}

impl Model {
    pub fn clip(&self, name: &str) -> Result<&Clip, Problem> {
        self.clips.iter().find(|clip| clip.name == name).ok_or_else(|| {
            Problem::new(Code::UnknownNode, format!("the model has no clip called {name:?}"))
                .help("`rowcast view MODEL --list` prints its clips")
                .suggest(name, self.clips.iter().map(|clip| clip.name.as_str()))
        })
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>, Problem> {
        postcard::to_stdvec(self).map_err(damaged)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Model, Problem> {
        let model: Model = postcard::from_bytes(bytes).map_err(damaged)?;
        model.validate().map(|()| model)
    }

    /// Makes sure of every index, so that nothing that uses the model need look again.
    pub fn validate(&self) -> Result<(), Problem> {
        let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(damaged(otherwise)) };
        for (position, node) in self.nodes.iter().enumerate() {
            let below = |index: Option<usize>, end| index.is_none_or(|index| index < end);
            let valid = below(node.parent, position) && below(node.mesh, self.meshes.len());
            require(
                valid && below(node.skin, self.skins.len()),
                "a node names a part that does not exist",
            )?;
        }
        for primitive in self.meshes.iter().flatten() {
            primitive.geometry.validate().map_err(damaged)?;
            require(
                primitive.material < self.materials.len(),
                "a mesh names a material that does not exist",
            )?;
            let morphs = primitive
                .morphs
                .iter()
                .flat_map(|morph| [morph.positions.len(), morph.normals.len()]);
            let fits = |count| count == 0 || count == primitive.geometry.vertices.len();
            require(
                morphs.chain([primitive.influences.len()]).all(fits),
                "a mesh's attributes differ in length",
            )?;
        }
        let mut joints = self.skins.iter().flat_map(|skin| &skin.joints);
        require(
            joints.all(|(node, _)| *node < self.nodes.len()),
            "a skin names a node that does not exist",
        )?;
        for channel in self.clips.iter().flat_map(|clip| &clip.channels) {
            let fits = match channel.property {
                Property::Translation | Property::Scale => channel.width() == 3,
                Property::Rotation => channel.width() == 4,
                Property::Weights => channel.width() > 0,
            };
            require(
                fits && channel.node < self.nodes.len(),
                "a clip's values do not fit its times or its node",
            )?;
        }
        Ok(())
    }
}
