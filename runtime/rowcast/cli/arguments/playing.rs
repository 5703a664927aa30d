//! The options of the commands that draw.

use super::values::{pattern, png, seconds, size, time_scale};
use super::{Joining, Layers};
use clap::{Args, value_parser};
use rowcast_tables::rows::DisplayPattern;
use std::path::PathBuf;

#[derive(Args)]
pub struct Run {
    /// A game folder or a pack
    pub game: PathBuf,
    #[command(flatten)]
    pub layers: Layers,
    /// Whether a player has started a bundle, perhaps with no terminal to read.
    #[arg(skip)]
    pub is_bundled: bool,
    /// Start in this level, with no title screen
    #[arg(long, value_name = "KEY")]
    pub level: Option<String>,
    /// Start with this screen open, instead of the title; repeatable
    #[arg(long, value_name = "KEY")]
    pub screen: Vec<String>,
    /// The language of the texts, for this run
    #[arg(long, value_name = "TAG")]
    pub language: Option<String>,
    /// The row of db_quality to draw with, for this run: low, medium, high or the game's own
    #[arg(long, value_name = "KEY")]
    pub quality: Option<String>,
    /// Draw random numbers from this seed instead of the game's own
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// Go on from this save
    #[arg(long, value_name = "SAVE", conflicts_with_all = ["level", "seed"])]
    pub load: Option<PathBuf>,
    /// Go on from it even if that loses something, as when a mod is missing
    #[arg(long, requires = "load")]
    pub accept_loss: bool,
    /// Write a save on exit
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Write that save when the world's clock reads this instead, and go on
    #[arg(long, value_name = "TICK", requires = "save")]
    #[arg(value_parser = value_parser!(i64).range(0..))]
    pub save_at: Option<i64>,
    /// The folder of the slots, the quick save and the autosaves [default: the user's; headless,
    /// none]
    #[arg(long, value_name = "DIR")]
    pub saves: Option<PathBuf>,
    /// Save every 120 ticks, and fail if a world that loads the save goes another way
    #[arg(long)]
    pub verify: bool,
    /// Take each edit of the game's folder, or of a mod's, into the running game
    #[arg(long)]
    pub watch: bool,
    /// Open no window, and tick as fast as possible
    #[arg(long)]
    pub headless: bool,
    /// Headless, draw a frame for each tick all the same, as for a profile
    #[arg(long, requires = "headless")]
    pub draw: bool,
    /// Stop after this many ticks [headless default: to the last row of --input, or
    /// with --watch, --kiosk or --connect, in real time until interrupted]
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// Replay input: columns tick, action, value and optionally player and row
    #[arg(long, value_name = "CSV")]
    pub input: Option<PathBuf>,
    /// Record input, and write it on exit
    #[arg(long, value_name = "CSV")]
    pub record: Option<PathBuf>,
    /// Write the last frame on exit; with a rig, a folder that gets a picture for each channel
    #[arg(long, value_name = "PNG", value_parser = png)]
    pub screenshot: Option<PathBuf>,
    /// Write the sound of every tick on exit
    #[arg(long, value_name = "WAV")]
    pub audio_out: Option<PathBuf>,
    /// The size of the window and the screenshot, or of each channel of a rig, in pixels [default:
    /// 1280x720, or the rig's]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// Draw the channels of this rig: TOML, SGCT's JSON or MPCDI. It is read again when saved
    #[arg(long, value_name = "RIG")]
    pub rig: Option<PathBuf>,
    /// Show this on the rig in place of the game
    #[arg(long, value_name = "NAME", value_parser = pattern(), requires = "rig")]
    pub pattern: Option<DisplayPattern>,
    /// Run unattended: no quit, options or saves; a recording plays while nobody does. That is
    /// --input, or else attract.csv or playthrough.csv beside the game
    #[arg(long, conflicts_with_all = ["load", "saves", "record", "screen"])]
    pub kiosk: bool,
    /// Write the tick, the hash, the outcome and the profiler's figures as JSON on exit
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    /// Write the last 300 frames on exit, as a trace for Chrome or Perfetto
    #[arg(long, value_name = "JSON")]
    pub trace: Option<PathBuf>,
    /// Start with the profiler's overlay, which F3 shows and hides
    #[arg(long)]
    pub profiler: bool,
    /// Seconds of game time in a real second, from 0.01 to 100 [default: from db_setting]
    #[arg(long, value_name = "X", value_parser = time_scale)]
    pub time_scale: Option<f32>,
    #[command(flatten)]
    pub joining: Joining,
    /// The most frames in a second; 0 sets no cap [default: from db_setting]
    #[arg(long, value_name = "N")]
    pub frame_cap: Option<u32>,
}

impl Run {
    /// That of a picture with no rig.
    pub fn flat_size(&self) -> [u32; 2] {
        self.size.unwrap_or([1280, 720])
    }
}

#[derive(Args)]
pub struct View {
    /// A glTF, GLB or OBJ file
    pub model: PathBuf,
    /// Write a picture, and open no window
    #[arg(long, value_name = "PNG", value_parser = png)]
    pub screenshot: Option<PathBuf>,
    /// The size of the window or the screenshot, in pixels
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1280x720")]
    pub size: [u32; 2],
    /// Play this clip
    #[arg(long, value_name = "NAME")]
    pub clip: Option<String>,
    /// Hold the clip at this moment, in seconds [screenshot default: 0]
    #[arg(long, value_name = "S", requires = "clip", value_parser = seconds)]
    pub time: Option<f32>,
    /// Print the model's nodes and clips, and open no window
    #[arg(long)]
    pub list: bool,
    /// The folder that the model's other files must be in [default: its game, or else its own
    /// folder]
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,
}

#[derive(Args)]
pub struct Edit {
    /// A game folder
    pub game: PathBuf,
    /// Start in this level
    #[arg(long, value_name = "KEY")]
    pub level: Option<String>,
    /// The size of the window, in pixels
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1280x720")]
    pub size: [u32; 2],
}
