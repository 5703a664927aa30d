//! Plain meshes, clips and images, and the geometry that rows describe. Nothing here knows a GPU or
//! a solver.
//!
//! This crate is internal to Rowcast and may change in any release. Use the `rowcast` crate.

mod aabb;
pub mod blocks;
mod colour;
mod geometry;
mod image;
mod library;
mod machine;
mod material;
mod model;
pub mod navigation;
mod placement;
mod pose;
pub mod primitives;
mod selection;
mod shape;

pub use aabb::Aabb;
pub use colour::{linear_colour, to_linear};
pub use geometry::{Geometry, MOST_VERTICES, Topology, Vertex};
pub use image::Image;
pub use library::{Assets, model_transform};
pub use machine::Machine;
pub use material::{Alpha, Material, Texture, Wrap};
pub use model::{
    Channel, Clip, Influence, Interpolation, Model, Morph, Node, Primitive, Property, Skin,
};
pub use placement::{
    BlendedPose, bearing, blend_turns, orientation, scenery_transform, unit, within_half_turn,
};
pub use pose::Pose;
pub use shape::{Part, Shape};
