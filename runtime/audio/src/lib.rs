//! Tables and a listener to sound. One mixer serves a device and a file alike.
//!
//! This crate is internal to Rowcast and may change in any release. Use the `rowcast` crate.

mod bank;
mod choir;
mod device;
mod hearing;
mod mixer;
mod speaker;
mod stream;
mod tape;
mod voice;

pub use device::Device;
pub use hearing::{Listener, Walls};
pub use speaker::Speaker;
pub use tape::Tape;
