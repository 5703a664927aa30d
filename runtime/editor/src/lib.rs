//! The editor: a view on a game's source files, with a viewport, a grid, and the game in play beside
//! them. It holds no rows of its own.
//!
//! This crate is internal to Rowcast and may change in any release. Use the `rowcast` crate.

mod easel;
mod entry;
mod grid;
mod panels;
mod picker;
mod play;
mod studio;
mod style;
mod viewport;
mod window;
mod work;

pub use egui;
pub use window::Editor;
