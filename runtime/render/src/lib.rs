//! Tables and a view to pixels. It asks no more of a device than GLES 3.0 offers.
//!
//! This crate is internal to Rowcast and may change in any release. Use the `rowcast` crate.

mod bvh;
mod data;
mod effects;
mod figures;
mod gpu;
mod hands;
mod lamps;
mod level;
mod looks;
mod materials;
mod moving;
mod overlay;
mod pipelines;
mod projector;
mod renderer;
mod scene;
mod sprites;
mod staging;
mod target;
mod uniforms;
mod view;
mod visibility;

pub use gpu::Gpu;
pub use level::LevelScene;
pub use materials::Materials;
pub use overlay::Overlay;
pub use pipelines::{DEPTH_FORMAT, Pipelines, Variant};
pub use projector::{Projector, Show, Stance};
pub use renderer::{DrawStats, Renderer};
pub use scene::{Instance, Scene, SceneBuilder, Stamp};
pub use staging::Staging;
pub use target::{Offscreen, Target};
pub use uniforms::{FrameUniforms, Sky};
pub use view::{Frustum, View};
pub use visibility::Visibility;
