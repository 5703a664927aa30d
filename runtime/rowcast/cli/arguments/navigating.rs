//! The options of `nav`.

use super::values::{metres, png, slope, step};
use clap::Args;
use std::path::PathBuf;

#[derive(Args)]
pub struct Nav {
    /// A glTF, GLB or OBJ file, a game folder or a pack
    #[arg(value_name = "MESH|GAME")]
    pub source: PathBuf,
    /// The paths to find: columns x1, y1, z1, x2, y2 and z2
    #[arg(long, value_name = "CSV", required_unless_present = "picture")]
    pub queries: Option<PathBuf>,
    /// Draw the mesh and the paths from above
    #[arg(long, value_name = "PNG", value_parser = png)]
    pub picture: Option<PathBuf>,
    /// The game's level [default: its first]
    #[arg(long, value_name = "KEY")]
    pub level: Option<String>,
    /// The kind of actor whose size counts [default: the level's player]
    #[arg(long, value_name = "KEY")]
    pub actor: Option<String>,
    /// The agent's radius [default: the actor's, or 0.35]
    #[arg(long, value_name = "M", value_parser = metres)]
    pub radius: Option<f32>,
    /// The agent's height [default: the actor's, or 1.8]
    #[arg(long, value_name = "M", value_parser = metres)]
    pub height: Option<f32>,
    /// The highest step that it takes [default: the actor's, or 0.4]
    #[arg(long, value_name = "M", value_parser = step)]
    pub climb: Option<f32>,
    /// The steepest ground [default: the actor's, or 46]
    #[arg(long, value_name = "DEGREES", value_parser = slope)]
    pub slope: Option<f32>,
    /// The width of the bake's cells [default: the level's nav_cell, or up to half the radius]
    #[arg(long, value_name = "M", value_parser = metres)]
    pub cell: Option<f32>,
    /// Take every door as open and every lift as running, even if locked
    #[arg(long)]
    pub all_open: bool,
}
