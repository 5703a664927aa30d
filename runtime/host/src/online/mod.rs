//! Online play: a server's world, and a client's guess at it.

mod commands;
mod dedicated;
mod gliding;
mod guest;
mod playback;
mod prediction;

pub use dedicated::Dedicated;
pub use guest::Guest;
pub use prediction::Corrections;
