//! Patches and mods, and the proof that a patch strands no save.

mod layers;
mod making;
mod proof;
mod skipping;
mod updating;
