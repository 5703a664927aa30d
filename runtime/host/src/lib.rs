//! The frame, and the machine round it: the clock, the devices, the window and the saves.
//!
//! This crate is internal to Rowcast and may change in any release. Use the `rowcast` crate.

mod clock;
mod controls;
mod faults;
mod profiler;
mod recording;
mod saves;
mod screen;
mod session;
mod viewer;
mod window;

pub use clock::{Clock, SystemClock};
pub use controls::{Controls, DeviceEvent};
pub use faults::Faults;
pub use profiler::{Figures, Profiler};
pub use recording::{InputChange, Recorder, Recording, Replay};
pub use saves::{Loaded, Saves, Verifier, agree, load};
pub use screen::{Canvas, Painter, Screen};
pub use session::{Session, carried};
pub use viewer::{Exhibit, Viewer};
pub use window::{App, WindowOptions, run_in_window};
