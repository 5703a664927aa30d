//! The options of online play.

use super::Layers;
use super::values::name;
use clap::{ArgGroup, Args, value_parser};
use rowcast_cluster::Address;
use std::path::PathBuf;

#[derive(Args)]
#[command(group(ArgGroup::new("door").args(["key", "open"]).required(true)))]
pub struct Serve {
    /// A game folder or a pack
    pub game: PathBuf,
    #[command(flatten)]
    pub layers: Layers,
    /// Take players at this UDP address, such as 0.0.0.0:7447
    #[arg(long, value_name = "ADDR")]
    pub listen: Address,
    /// Admit only those who hold this file, which `rowcast key` made
    #[arg(long, value_name = "FILE")]
    pub key: Option<PathBuf>,
    /// Admit anyone
    #[arg(long)]
    pub open: bool,
    /// Start each new game in this level
    #[arg(long, value_name = "KEY")]
    pub level: Option<String>,
    /// Draw random numbers from this seed instead of the game's own
    #[arg(long, value_name = "N", conflicts_with = "load")]
    pub seed: Option<u32>,
    /// Go on from this save; its players have their places back when they join
    #[arg(long, value_name = "SAVE")]
    pub load: Option<PathBuf>,
    /// Go on from it even if that loses something, as when a mod is missing
    #[arg(long, requires = "load")]
    pub accept_loss: bool,
    /// Write a save now and then, and on exit
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// The seconds between those saves; 0 for only on exit
    #[arg(long, value_name = "S", requires = "save", default_value = "60")]
    #[arg(value_parser = value_parser!(u32).range(..=1_000_000))]
    pub save_every: u32,
    /// Stop after this many ticks [default: when interrupted]
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// Write the tick, the hash, the outcome, the players and the profiler's figures as JSON on exit
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
}

#[derive(Args)]
pub struct Joining {
    /// Join the server at this address, such as example.org:7447. Headless, it plays in real time
    #[arg(long, value_name = "ADDR")]
    #[arg(conflicts_with_all = ["level", "seed", "load", "saves", "verify", "watch", "time_scale"])]
    pub connect: Option<Address>,
    /// The server's file, which `rowcast key` made; leave it out if the server is open
    #[arg(long, value_name = "FILE", requires = "connect")]
    pub key: Option<PathBuf>,
    /// What other players know you by; under another name, you are another player [default:
    /// Player and a number]
    #[arg(long, value_name = "NAME", value_parser = name, requires = "connect")]
    pub name: Option<String>,
}
