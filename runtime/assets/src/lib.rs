//! Plain meshes, clips, images and recordings, and the geometry that rows describe. Nothing here
//! knows a GPU or a solver.
//!
//! This crate is internal to Rowcast and may change in any release. Use the `rowcast` crate.

mod aabb;
pub mod bakes;
pub mod blocks;
mod carrier;
pub mod chance;
mod channel;
mod colour;
mod containing;
pub mod cues;
pub mod detail;
mod geometry;
mod image;
mod impostor;
mod library;
mod lights;
mod machine;
mod material;
mod model;
pub mod navigation;
mod placement;
mod pose;
pub mod primitives;
mod puppet;
mod recording;
pub mod rig;
mod selection;
mod shape;
mod skeleton;

pub use aabb::Aabb;
pub use carrier::{CREEP, Carrier, Whereabouts, age, mover_pose};
pub use colour::{linear_colour, to_linear, to_srgb};
pub use containing::contained;
pub use geometry::{Geometry, MOST_VERTICES, Topology, Vertex};
pub use image::{Image, light_texel, normal_texel};
pub use impostor::Impostor;
pub use library::{Assets, held_model, model_transform};
pub use lights::{Daylight, Lamp};
pub use machine::Machine;
pub use material::{Alpha, Images, Map, Material, Shading, Texture, Wrap, blob_bytes, image_blob};
pub use model::{
    Channel, Clip, Influence, Interpolation, Model, Morph, Node, Primitive, Property, Skin,
};
pub use placement::{
    ABOUT_FACE, BlendedPose, bearing, blend_turns, is_worldly, orientation, scenery_transform,
    unit, within_half_turn,
};
pub use pose::Pose;
pub use puppet::{Circumstances, GESTURES, MOST_ATTACHMENTS, Puppet, progress};
pub use recording::Decoder;
pub use shape::{Part, Shape};
