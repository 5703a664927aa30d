//! The commands and their options.

mod clustering;
mod navigating;
mod patching;
mod playing;
mod serving;
mod values;

pub use clustering::{Cluster, Control, Hosting, Key, Node, Ordering, Preview, RigCheck, Rigging};
pub use navigating::Nav;
pub use patching::{Apply, Layers, Make, Patching, Show, Unpack};
pub use playing::{Edit, Run, View};
pub use serving::{Joining, Serve};

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};
use rowcast_author::Encoding;
use std::path::PathBuf;
use values::{decimal, encoding};

/// A 3D game runtime in which the whole game is tables.
#[derive(Parser)]
#[command(
    name = "rowcast",
    version,
    after_help = "Example:\n  rowcast new my_game && rowcast run my_game"
)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Make a small game that plays at once
    #[command(after_help = "Example:\n  rowcast new my_game --format xlsx")]
    New(New),
    /// Report every problem in a game
    #[command(after_help = "Example:\n  rowcast check my_game --json")]
    Check(Check),
    /// Check a game and write its pack
    #[command(after_help = "Example:\n  rowcast build my_game -o my_game.pack")]
    Build(Build),
    /// Run read-only SQL over a game's tables
    #[command(
        after_help = "Example:\n  rowcast query my_game \"SELECT key, walk_speed FROM db_actor\""
    )]
    Query(Query),
    /// Tell where each value of a row came from, and what refers to the row
    #[command(after_help = "Example:\n  rowcast explain my_game db_actor player")]
    Explain(Explain),
    /// Write a game's tables as files that can replace its tables/ folder
    #[command(after_help = "Example:\n  rowcast export my_game --to xlsx -o workbook")]
    Export(Export),
    /// Draft a game folder, with a schema to review, from tables that exist already
    #[command(after_help = "Example:\n  rowcast import weapons.csv monsters.xlsx -o my_game")]
    Import(Import),
    /// Write a game folder that builds the same pack
    #[command(after_help = "Example:\n  rowcast unpack my_game.pack -o source")]
    Unpack(Unpack),
    /// Make, apply or show a patch
    #[command(
        subcommand,
        after_help = "Example:\n  rowcast patch make v1.pack my_game -o v2.patch"
    )]
    Patch(Patching),
    /// Make a folder that players start with a double click
    #[command(after_help = "Example:\n  rowcast bundle my_game -o for_players")]
    Bundle(Bundle),
    /// Write Luau type definitions of a game's tables and the script API, for an editor
    #[command(after_help = "Example:\n  rowcast types my_game")]
    Types(Types),
    /// Play a game
    #[command(after_help = "Examples:\n  rowcast run my_game --watch\n  \
                      rowcast run my_game --record walk.csv\n  \
                            rowcast run my_game --headless --input walk.csv --screenshot end.png")]
    Run(Box<Run>),
    /// Open a game in the editor: place things in 3D, edit rows, and play in place
    #[command(after_help = "Example:\n  rowcast edit my_game")]
    Edit(Edit),
    /// Show a model file, framed and lit
    #[command(
        after_help = "Example:\n  rowcast view my_game/media/crate.glb --screenshot crate.png"
    )]
    View(View),
    /// Find paths on the navigation mesh of a model or of a level
    #[command(
        after_help = "Example:\n  rowcast nav my_game --queries paths.csv --picture paths.png"
    )]
    Nav(Nav),
    /// Check or preview a rig: an installation's displays
    #[command(subcommand, after_help = "Example:\n  rowcast rig preview dome.toml -o dome.png")]
    Rig(Rigging),
    /// Make the secret by which nodes join a master, or players a server
    #[command(after_help = "Example:\n  rowcast key -o dome.key")]
    Key(Key),
    /// Play a game as the master of a cluster; `cluster ctl` gives it orders
    #[command(after_help = "Examples:\n  rowcast cluster my_game --rig dome.toml --local\n  \
        rowcast cluster my_game --rig dome.toml --listen 0.0.0.0:7447 --key dome.key --kiosk\n  \
        rowcast cluster ctl --master 10.0.0.1:7447 --key dome.key status")]
    Cluster(Box<Cluster>),
    #[command(skip)]
    Control(Control),
    /// Draw one node's channels for a master
    #[command(
        after_help = "Example:\n  rowcast node --master 10.0.0.1:7447 --name left --key dome.key"
    )]
    Node(Node),
    /// Run a game as an online server, which `run --connect` and `cluster --connect` join
    #[command(after_help = "Examples:\n  \
        rowcast serve my_game --listen 0.0.0.0:7447 --key join.key --load w.save --save w.save\n  \
        rowcast run my_game --connect 10.0.0.1:7447 --key join.key --name North")]
    Serve(Serve),
    /// Print a script that completes these commands in a shell
    #[command(after_help = "Example:\n  source <(rowcast completions bash)")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    /// It ends the process on wrong usage. `cluster ctl` is told apart here, as `cluster` takes a
    /// game in the same place.
    pub fn of_process() -> Command {
        let mut words = std::env::args_os().skip(1);
        match [words.next(), words.next()] {
            [Some(first), Some(second)] if first == "cluster" && second == "ctl" => {
                let control = Control::parse_from([second].into_iter().chain(words));
                if control.key.is_none() {
                    Control::command()
                        .error(ErrorKind::MissingRequiredArgument, "--key <FILE> is needed")
                        .exit();
                }
                Command::Control(control)
            }
            _ => Arguments::parse().command,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Sheets {
    /// A file for each table
    Csv,
    /// One workbook, with a sheet for each table
    Xlsx,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Form {
    /// A file for each table
    Csv,
    /// One workbook, with a sheet for each table
    Xlsx,
    /// A file of INSERT statements for each table
    Sql,
}

#[derive(Args)]
pub struct New {
    /// The folder to make; its name becomes the game's id and title
    pub dir: PathBuf,
    /// The form of the game's tables
    #[arg(long, value_enum, default_value = "csv")]
    pub format: Sheets,
    /// Write into a folder that holds files, replacing those of the same names
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Check {
    /// A game folder or a pack
    pub game: PathBuf,
    #[command(flatten)]
    pub layers: Layers,
    /// Hold the levels to this quality's budget; repeatable [default: the game's own]
    #[arg(long, value_name = "KEY")]
    pub quality: Vec<String>,
    /// Print the problems as a JSON array
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Build {
    /// A game folder or a pack
    pub game: PathBuf,
    /// The pack to write; an old one stays whole if the build fails
    #[arg(short, long, value_name = "PACK")]
    pub output: PathBuf,
}

#[derive(Args)]
pub struct Bundle {
    /// A game folder or a pack
    pub game: PathBuf,
    /// The folder to fill
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// Rowcast's program as it is built for the players' system [default: this one]
    #[arg(long, value_name = "FILE")]
    pub runtime: Option<PathBuf>,
    /// Write into a folder that holds files, replacing those of the same names
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Query {
    /// A game folder or a pack
    pub game: PathBuf,
    /// One SELECT statement
    pub sql: String,
    #[command(flatten)]
    pub layers: Layers,
    /// Fill the INFORMATION tables from this save
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Print an array of objects instead of CSV
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Explain {
    /// A game folder or a pack
    pub game: PathBuf,
    /// A MEDIA, DB, INIT or staging table
    pub table: String,
    /// The row's key; for a key of several columns, each value in turn; none if the table has
    /// always one row
    #[arg(allow_negative_numbers = true)]
    pub key: Vec<String>,
    #[command(flatten)]
    pub layers: Layers,
    /// Print a JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Export {
    /// A game folder or a pack
    pub game: PathBuf,
    /// The form to write
    #[arg(long, value_enum, ignore_case = true)]
    pub to: Form,
    /// The folder to fill
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// Write into a folder that holds files, replacing those of the same names
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Import {
    /// CSV, TSV, XLSX, XLS, ODS or SQLite files, or folders of them; they are copied, not changed
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The folder to make; its name becomes the game's id and title
    #[arg(short, long, value_name = "DIR")]
    pub output: PathBuf,
    /// The encoding of text files that are not UTF-8 and have no byte order mark, such as cp1252
    #[arg(long, value_name = "NAME", value_parser = encoding)]
    pub encoding: Option<&'static Encoding>,
    /// The decimal mark, "." or ",", of sheets whose numbers do not show it
    #[arg(long, value_name = "MARK", value_parser = decimal)]
    pub decimal: Option<char>,
    /// Write into a folder that holds files, replacing those of the same names
    #[arg(long)]
    pub force: bool,
}

#[derive(Args)]
pub struct Types {
    /// A game folder or a pack
    pub game: PathBuf,
    /// The file to write [default: scripts/rowcast.d.luau in the game's folder]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
}
