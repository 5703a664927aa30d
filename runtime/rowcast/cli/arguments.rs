//! The commands and their options.

use clap::{Args, Parser, Subcommand, ValueEnum};
use rowcast_author::{Encoding, encoding_named};
use std::path::PathBuf;

const LONGEST_SIDE: u32 = 16384;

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
    /// Write Luau type definitions of a game's tables and the script API, for an editor
    #[command(after_help = "Example:\n  rowcast types my_game")]
    Types(Types),
    /// Play a game
    #[command(after_help = "Examples:\n  rowcast run my_game --watch\n  \
                      rowcast run my_game --record walk.csv\n  \
                            rowcast run my_game --headless --input walk.csv --screenshot end.png")]
    Run(Run),
    /// Show a model file, framed and lit
    #[command(
        after_help = "Example:\n  rowcast view my_game/media/crate.glb --screenshot crate.png"
    )]
    View(View),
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
pub struct Query {
    /// A game folder or a pack
    pub game: PathBuf,
    /// One SELECT statement
    pub sql: String,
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

#[derive(Args)]
pub struct Run {
    /// A game folder or a pack
    pub game: PathBuf,
    /// Start in this level, with no title screen
    #[arg(long, value_name = "KEY")]
    pub level: Option<String>,
    /// Start with this screen open, instead of the title; repeatable
    #[arg(long, value_name = "KEY")]
    pub screen: Vec<String>,
    /// The language of the texts, for this run
    #[arg(long, value_name = "TAG")]
    pub language: Option<String>,
    /// Draw random numbers from this seed instead of the game's own
    #[arg(long, value_name = "N")]
    pub seed: Option<u32>,
    /// Take each save of the folder's files into the running game
    #[arg(long)]
    pub watch: bool,
    /// Open no window, and tick as fast as possible
    #[arg(long)]
    pub headless: bool,
    /// Stop after this many ticks [headless default: to the last row of --input, or
    /// with --watch, in real time until interrupted]
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// Replay input: columns tick, action, value and optionally player and row
    #[arg(long, value_name = "CSV")]
    pub input: Option<PathBuf>,
    /// Record input, and write it on exit
    #[arg(long, value_name = "CSV")]
    pub record: Option<PathBuf>,
    /// Write the last frame on exit
    #[arg(long, value_name = "PNG", value_parser = png)]
    pub screenshot: Option<PathBuf>,
    /// The size of the window and the screenshot, in pixels
    #[arg(long, value_name = "WxH", value_parser = size, default_value = "1280x720")]
    pub size: [u32; 2],
    /// Write the tick, the hash, the outcome and the profiler's figures as JSON on exit
    #[arg(long, value_name = "FILE")]
    pub report: Option<PathBuf>,
    /// Seconds of game time in a real second, from 0.01 to 100 [default: from db_setting]
    #[arg(long, value_name = "X", value_parser = time_scale)]
    pub time_scale: Option<f32>,
    /// The most frames in a second; 0 sets no cap [default: from db_setting]
    #[arg(long, value_name = "N")]
    pub frame_cap: Option<u32>,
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
    /// Pose the model as this clip does
    #[arg(long, value_name = "NAME")]
    pub clip: Option<String>,
    /// The moment of the clip, in seconds
    #[arg(long, value_name = "S", requires = "clip", value_parser = seconds, default_value = "0")]
    pub time: f32,
    /// Print the model's nodes and clips, and open no window
    #[arg(long)]
    pub list: bool,
    /// The folder that the model's other files must be in [default: its game, or else its own
    /// folder]
    #[arg(long, value_name = "DIR")]
    pub root: Option<PathBuf>,
}

fn encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    encoding_named(name).ok_or("try windows-1252, gbk or shift_jis")
}

fn decimal(mark: &str) -> Result<char, &'static str> {
    match mark {
        "." | "point" => Ok('.'),
        "," | "comma" => Ok(','),
        _ => Err("give \".\" or \",\""),
    }
}

fn png(text: &str) -> Result<PathBuf, &'static str> {
    match text.to_lowercase().rsplit_once('.') {
        Some((_, "jpg" | "jpeg" | "bmp" | "gif" | "tga" | "webp")) => {
            Err("screenshots are PNG files")
        }
        _ => Ok(text.into()),
    }
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|side| (1..=LONGEST_SIDE).contains(side));
    let size = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    size.ok_or_else(|| {
        format!("give a width and a height from 1 to {LONGEST_SIDE}, such as 1280x720")
    })
}

fn time_scale(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|scale| (0.01..=100.0).contains(scale))
        .ok_or("give a number from 0.01 to 100")
}

fn seconds(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds| (0.0..f32::INFINITY).contains(seconds))
        .ok_or("give a time of 0 or more")
}
