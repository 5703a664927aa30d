//! The options that are about patches and mods.

use clap::{Args, Subcommand};
use std::path::PathBuf;

#[derive(Args)]
pub struct Layers {
    /// Lay a patch or a mod's folder over the game; repeatable, and the later wins
    #[arg(long, value_name = "FILE")]
    pub patch: Vec<PathBuf>,
    /// Leave out the mods/ folder beside the pack
    #[arg(long)]
    pub no_mods: bool,
}

#[derive(Subcommand)]
pub enum Patching {
    /// Write the difference between versions of a game, if it strands no save
    #[command(after_help = "Example:\n  rowcast patch make v1.pack v2.pack my_game -o v3.patch")]
    Make(Make),
    /// Update a pack in place, whole or not at all
    #[command(after_help = "Example:\n  rowcast patch apply my_game.pack v3.patch")]
    Apply(Apply),
    /// Print a patch's changes, cell by cell
    #[command(after_help = "Example:\n  rowcast patch show v3.patch")]
    Show(Show),
}

#[derive(Args)]
pub struct Make {
    /// Each release that players may have, as a pack or a folder
    #[arg(required = true)]
    pub old: Vec<PathBuf>,
    /// The new version
    pub new: PathBuf,
    /// The patch to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Also load each save in this folder against the new version, and run it for 600 ticks
    #[arg(long, value_name = "DIR")]
    pub saves: Option<PathBuf>,
}

#[derive(Args)]
pub struct Apply {
    /// The pack to update
    pub pack: PathBuf,
    /// The patch
    pub file: PathBuf,
}

#[derive(Args)]
pub struct Show {
    /// The patch
    pub file: PathBuf,
    /// Print a JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Unpack {
    /// The pack
    pub pack: PathBuf,
    /// The folder to fill
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// Write into a folder that holds files, replacing those of the same names
    #[arg(long)]
    pub force: bool,
}
