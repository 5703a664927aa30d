//! The tick: a function of fixed tables, INFORMATION and input alone. It has no window, GPU, socket
//! or clock.
//!
//! This crate is internal to Rowcast and may change in any release. Use the `rowcast` crate.

mod cleanup;
mod colliders;
mod input;
mod pieces;
mod players;
mod space;
mod walker;
mod walking;
mod world;

pub use input::{Button, HELD_FROM, Input, StandardActions};
pub use players::facing;
pub use world::{Probe, World};
