//! The options of the commands for rigs and clusters.

use super::Run;
use super::values::{coordinate, patience, pattern, png, size};
use clap::builder::Resettable;
use clap::{ArgGroup, Args, Parser, Subcommand};
use rowcast_cluster::Address;
use rowcast_tables::rows::DisplayPattern;
use std::path::PathBuf;

#[derive(Subcommand)]
pub enum Rigging {
    /// Report every problem in a rig, and list its channels
    #[command(after_help = "Example:\n  rowcast rig check dome.toml --json")]
    Check(RigCheck),
    /// Picture the channels' light as it lands on the screen
    #[command(after_help = "Example:\n  rowcast rig preview dome.toml -o dome.png --game my_game")]
    Preview(Preview),
}

#[derive(Args)]
pub struct RigCheck {
    /// Rowcast's TOML, SGCT's JSON or MPCDI
    pub rig: PathBuf,
    /// Print {channels, problems}
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Preview {
    /// Rowcast's TOML, SGCT's JSON or MPCDI
    pub rig: PathBuf,
    /// The picture to write
    #[arg(short, long, value_name = "PNG", value_parser = png)]
    pub output: PathBuf,
    /// Show the start of this game, and no pattern
    #[arg(long, value_name = "GAME", conflicts_with = "pattern")]
    pub game: Option<PathBuf>,
    /// What the channels show
    #[arg(long, value_name = "NAME", value_parser = pattern(), default_value = "grid")]
    pub pattern: DisplayPattern,
    /// The size of the picture, in pixels
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1600x900")]
    pub size: [u32; 2],
}

#[derive(Args)]
pub struct Key {
    /// The file to write; copy it to each machine
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Replace a file that is there
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
#[command(mut_arg("rig", |it| it.required(true)))]
#[command(mut_arg("key", |it| {
    let help = "The file that `rowcast key` made: with --listen the nodes', and with --connect the server's";
    it.help(help).requires(Resettable::Reset).requires("keyed")
}))]
#[command(group(ArgGroup::new("keyed").args(["listen", "connect"]).multiple(true)))]
#[command(group(ArgGroup::new("nodes").args(["local", "listen"]).required(true)))]
pub struct Cluster {
    #[command(flatten)]
    pub hosting: Hosting,
    #[command(flatten)]
    pub run: Run,
}

#[derive(Args)]
pub struct Hosting {
    /// Start a process for each of the rig's nodes, on this machine
    #[arg(long)]
    pub local: bool,
    /// Take nodes at this address, such as 0.0.0.0:7447. Headless with no --ticks or --input, it
    /// plays in real time until interrupted
    #[arg(long, value_name = "ADDR", requires = "key")]
    pub listen: Option<Address>,
    /// The server's key, if it is not the nodes'
    #[arg(long, value_name = "FILE", requires = "connect")]
    pub server_key: Option<PathBuf>,
    /// Start once all nodes draw, or after so many seconds [default: 120 with --local, 30 for a
    /// headless run that ends by itself, and else 0]
    #[arg(long, value_name = "S", value_parser = patience)]
    pub wait: Option<f32>,
    /// Have each local node log its frames to NAME.csv in this folder
    #[arg(long, value_name = "DIR", conflicts_with = "listen")]
    pub frame_logs: Option<PathBuf>,
}

#[derive(Args)]
pub struct Node {
    /// Where the master listens, such as 10.0.0.1:7447
    #[arg(long, value_name = "ADDR")]
    pub master: Address,
    /// Which of the rig's nodes this is
    #[arg(long, value_name = "NODE")]
    pub name: String,
    /// The file that `rowcast key` made
    #[arg(long, value_name = "FILE")]
    pub key: PathBuf,
    /// Open no window, and draw only the screenshots that the master asks for
    #[arg(long)]
    pub headless: bool,
    /// Where content is kept [default: in the user's cache]
    #[arg(long, value_name = "DIR")]
    pub cache: Option<PathBuf>,
    /// Add a line to this file for each frame: when it was drawn, and when it was presented
    #[arg(long, value_name = "CSV")]
    pub frame_log: Option<PathBuf>,
    /// As `cluster --local` starts it: quiet, and ending when its standard input does.
    #[arg(long, hide = true)]
    pub child: bool,
}

/// Give a cluster's master an order
#[derive(Parser)]
#[command(
    bin_name = "rowcast cluster ctl",
    after_help = "Example:\n  rowcast cluster ctl --master 10.0.0.1:7447 --key dome.key status"
)]
pub struct Control {
    /// Where the master listens
    #[arg(long, value_name = "ADDR", global = true, default_value = "127.0.0.1:7447")]
    pub master: Address,
    /// The file that `rowcast key` made
    #[arg(long, value_name = "FILE", global = true)]
    pub key: Option<PathBuf>,
    #[command(subcommand)]
    pub order: Ordering,
}

#[derive(Subcommand)]
pub enum Ordering {
    /// Show the game's state, and each node's
    Status {
        /// Print a JSON object
        #[arg(long)]
        json: bool,
    },
    /// Begin a new game
    Reset,
    /// Darken every display, and stop the game and its sound
    Blank,
    /// Undo `blank` and `pattern`
    Show,
    /// Show an alignment pattern in place of the game
    Pattern {
        #[arg(value_parser = pattern())]
        name: DisplayPattern,
    },
    /// Go on from a save, which is sent from this machine
    Load { save: PathBuf },
    /// Begin a new game in this level
    Level {
        #[arg(value_name = "KEY")]
        level: String,
    },
    /// Move the eye to X Y Z in the rig's space; with none, to each line of standard input in turn
    Eye {
        #[arg(num_args = 3, value_names = ["X", "Y", "Z"])]
        #[arg(allow_negative_numbers = true, value_parser = coordinate)]
        position: Vec<f32>,
    },
    /// Write what each channel shows to a folder
    Screenshot { dir: PathBuf },
    /// End the master; its nodes wait for the next
    Quit,
}
