//! Rowcast is a 3D game runtime in which the whole game is tables.
//!
//! This library opens a [`Game`], makes [`World`]s of it, ticks them and reads their [`Table`]s. It
//! needs no window and no graphics device.
//!
//! ```
//! use rowcast::{Game, World};
//!
//! let game = Game::open("content/starter")?;
//! let mut world = World::new(&game)?;
//! world.set_input(1, "forward", 1.0)?;
//! for _ in 0..60 {
//!     world.tick()?;
//! }
//! for body in world.table("info_body")?.rows() {
//!     let actor = body.follow("actor")?.expect("every body is some kind of actor");
//!     println!("{} is at z = {}", actor.get("key")?, body.get("z")?);
//! }
//!
//! let twin = World::from_dump(&game, &world.dump())?;
//! assert_eq!(twin.hash(), world.hash());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod game;
#[doc(hidden)]
pub mod internal;
mod table;
mod world;

pub use game::Game;
pub use rowcast_tables::{Cell, Code, Place, Problem, Problems, Severity};
pub use table::{Row, Table};
pub use world::{Dump, World};
