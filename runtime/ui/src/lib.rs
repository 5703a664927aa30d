//! The interface: from rows to rectangles and letters, and from the user's gestures back to rows.
//! It knows no GPU and no device, and writes only local tables.
//!
//! This crate is internal to Rowcast and may change in any release. Use the `rowcast` crate.

mod bindings;
mod checks;
mod interface;
mod layout;
mod letters;
mod picture;
mod plan;
mod reader;
mod rect;
mod screens;

pub use bindings::{bindings, device_of, rebind};
pub use checks::check;
pub use interface::{Gesture, Interface, Request};
pub use layout::{Eye, Item, Role, Spot};
pub use letters::{Atlas, MachineFonts, Patch};
pub use picture::{Picture, Placard, Quad, Source};
pub use rect::Rect;

/// What a write to a local row gives.
type Done<T = ()> = Result<T, rowcast_tables::NotFinite>;
