//! Tables and a view to pixels. It asks no more of a device than GLES 3.0 offers.
//!
//! This crate is internal to Rowcast and may change in any release. Use the `rowcast` crate.

mod data;
mod gpu;
mod level;
mod lighting;
mod materials;
mod overlay;
mod passes;
mod pipelines;
mod projector;
mod quality;
mod renderer;
mod scene;
mod sky;
mod sprites;
mod stats;
mod stopwatch;
mod switches;
mod target;
mod textures;
mod uniforms;
mod view;
mod visibility;
mod workspace;

pub use gpu::Gpu;
pub use level::LevelScene;
pub use lighting::Lights;
pub use overlay::Overlay;
pub use pipelines::DEPTH_FORMAT;
pub use projector::{Projector, Show, Stance};
pub use quality::Quality;
pub use renderer::Renderer;
pub use scene::{Instance, Layers, Scene, SceneBuilder, Stamp, Vantage};
pub use sky::Sky;
pub use stats::{DrawStats, Memory};
pub use stopwatch::PassTime;
pub use target::{Offscreen, Target};
pub use view::{Frustum, View};
pub use visibility::{Purpose, Staging, Visibility};
