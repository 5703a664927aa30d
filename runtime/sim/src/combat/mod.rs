//! Attacks and what comes of them.

pub mod health;
pub mod hits;
mod loot;
pub mod projectiles;
pub mod shots;
pub mod weapons;
