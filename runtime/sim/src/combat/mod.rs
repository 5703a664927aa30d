//! Attacks and what comes of them.

pub mod health;
mod hits;
mod loot;
pub mod projectiles;
mod shots;
pub mod weapons;
