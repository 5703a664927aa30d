//! The tick: a function of fixed tables, INFORMATION and input alone. It has no window, GPU, socket
//! or clock.
//!
//! This crate is internal to Rowcast and may change in any release. Use the `rowcast` crate.

mod actions;
mod agents;
mod animation;
mod cameras;
mod cleanup;
mod combat;
mod foresight;
mod gravity;
mod groups;
mod input;
mod interface;
mod inventory;
mod levels;
mod modifiers;
mod movers;
pub mod navigation;
mod physics;
mod pickups;
mod players;
mod random;
mod reloading;
mod resuming;
mod rules;
mod scripts;
mod seats;
mod space;
mod spawns;
mod sprays;
mod things;
mod triggers;
mod using;
mod walking;
mod world;

pub use cameras::{Viewpoint, camera_of};
pub use foresight::is_foreseeable;
pub use groups::Groups;
pub use input::{Button, FURTHEST_CURSOR, HELD_FROM, Input, StandardActions};
pub use interface::{Choice, ChoiceKind};
pub use players::facing;
pub use scripts::{Remark, check_script, script_types};
pub use space::hull_faces;
pub use world::{Probe, World};

use rowcast_assets::Assets;
use rowcast_tables::{Content, Problems};
use std::sync::Arc;

/// What is wrong with a game's scripts and the formulas of its steps.
pub fn check(content: &Arc<Content>, assets: &Arc<Assets>) -> Problems {
    let mut problems =
        actions::StepFormulas::new(content).map_or_else(Problems::from, |it| it.problems);
    problems.extend(scripts::check_scripts(content, assets));
    problems
}

/// What a system gives: a write that would hold NaN or infinity is refused, and ends the tick.
type Done<T = ()> = Result<T, rowcast_tables::NotFinite>;
