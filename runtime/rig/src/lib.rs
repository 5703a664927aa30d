//! An installation of displays as plain geometry: its channels, their projections, warps and
//! blends, and the files that describe them.
//!
//! A rig's space is right-handed, in metres, with Y up and -Z forward. A place in a picture runs
//! from 0 to 1, from its lower left.
//!
//! This crate is internal to Rowcast and may change in any release. Use the `rowcast` crate.

mod channel;
mod facets;
mod hud;
mod mesh;
mod overlaps;
mod plane;
mod preview;
mod projection;
mod read;
mod rig;
mod screen;

pub use channel::{Channel, Correction, Mask, Part, Side, Stereo};
pub use facets::{Facet, Faceting};
pub use hud::Hud;
pub use mesh::{Mesh, Vertex, Warp};
pub use overlaps::MOST_NEIGHBOURS;
pub use plane::{Plane, turn};
pub use preview::preview;
pub use projection::{Lens, Projection};
pub use read::{RigFile, is_name};
pub use rig::{Pane, Pose, Rig, Window};
pub use screen::Screen;
