//! The frame, and the machine round it: the clock, the devices, the windows and the saves.
//!
//! This crate is internal to Rowcast and may change in any release. Use the `rowcast` crate.

mod clock;
mod console;
mod controls;
mod faults;
mod node;
mod online;
mod painter;
mod profiler;
mod publisher;
mod recording;
mod saves;
mod screen;
mod session;
mod viewer;
mod window;

pub use clock::{Clock, SystemClock};
pub use controls::{Controls, DeviceEvent};
pub use faults::Faults;
pub use node::{Presented, RenderNode, Surroundings};
pub use online::{Corrections, Dedicated, Guest};
pub use painter::{Painter, Sight};
pub use profiler::{Figures, Frame, Profiler, Span};
pub use publisher::{Publisher, pack_of};
pub use recording::{InputChange, Recorder, Recording, Replay};
pub use saves::{Loaded, Saves, Verifier, agree, load};
pub use screen::{Canvas, Screen, Targets, snapshots};
pub use session::{Display, Drawn, Kiosk, Session, carried};
pub use viewer::{Exhibit, Viewer};
pub use window::{App, Windows, run_in_windows};
