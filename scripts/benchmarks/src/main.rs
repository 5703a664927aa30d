//! Runs each benchmark beside its baseline, and prints the ratios.

mod agents;
mod bevy_race;
mod building;
mod chart;
mod cluster;
mod cubes;
mod diff;
mod games;
mod grid;
mod growth;
mod lists;
mod loading;
mod online;
mod particles;
mod patching;
mod paths;
mod peak;
mod playthrough;
mod projectiles;
mod race;
mod references;
mod reloading;
mod saving;
mod scripts;
mod study;
mod ticking;

use clap::{Parser, ValueEnum};
use games::Games;
use race::Outcome;
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// The sizes of table at which the table layer is measured.
const SIZES: [usize; 2] = [100_000, 1_000_000];

/// Runs Rowcast's benchmarks, each beside its baseline. A lower ratio is better.
#[derive(Parser)]
#[command(name = "scripts/bench", after_help = "Example:\n  scripts/bench load --json")]
struct Arguments {
    /// Run only this one
    name: Option<Benchmark>,
    /// Print an array of {name, baseline, ours, theirs, unit, ratio, target}
    #[arg(long)]
    json: bool,
    /// Write pictures of the study's and the race's scenes, into this folder
    #[arg(long, value_name = "DIR")]
    pictures: Option<PathBuf>,
    /// Run each at ten times its size instead, against itself
    #[arg(long)]
    growth: bool,
    /// Run nothing, and print an SVG chart of what --json has printed into these files
    #[arg(long, value_name = "FILE", num_args = 1..)]
    chart: Vec<PathBuf>,
    /// How --growth starts each size.
    #[arg(long, hide = true)]
    scale: Option<usize>,
    /// How the memory benchmarks start a fresh process.
    #[arg(long, hide = true)]
    peak_of: Option<PathBuf>,
    /// How the cluster benchmarks start a node.
    #[arg(long, hide = true, num_args = 3)]
    node: Option<Vec<String>>,
    /// How the race starts Rowcast's side.
    #[arg(long, hide = true, num_args = 0..)]
    heat: Option<Vec<String>>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Benchmark {
    Load,
    Memory,
    Reference,
    Diff,
    Cubes,
    Build,
    Reload,
    Tick,
    Projectiles,
    Script,
    List,
    Save,
    Patch,
    Path,
    Agents,
    Particles,
    Cluster,
    Online,
    Grid,
    Study,
    Playthrough,
    Race,
}

impl Benchmark {
    fn run(self, games: &Games, pictures: Option<&Path>) -> Result<Vec<Outcome>> {
        Ok(match self {
            Benchmark::Load => loading::time(games)?,
            Benchmark::Memory => loading::memory(games)?,
            Benchmark::Reference => references::run(games)?,
            Benchmark::Diff => diff::run(games)?,
            Benchmark::Cubes => cubes::run(games)?,
            Benchmark::Build => building::run(games)?,
            Benchmark::Reload => reloading::run(games)?,
            Benchmark::Tick => ticking::run(games)?,
            Benchmark::Projectiles => projectiles::run(games)?,
            Benchmark::Script => scripts::run(games)?,
            Benchmark::List => lists::run(games)?,
            Benchmark::Save => saving::run(games)?,
            Benchmark::Patch => patching::run(games)?,
            Benchmark::Path => paths::run(games)?,
            Benchmark::Agents => agents::run(games)?,
            Benchmark::Particles => particles::run(games)?,
            Benchmark::Cluster => cluster::run(games)?,
            Benchmark::Online => online::run(games)?,
            Benchmark::Grid => grid::run(games)?,
            Benchmark::Study => study::run(games, pictures)?,
            Benchmark::Playthrough => playthrough::run()?,
            Benchmark::Race => bevy_race::run(games, pictures)?,
        })
    }

    /// The build measures its own growth, and the others' games are given.
    fn can_grow(self) -> bool {
        !matches!(self, Benchmark::Build | Benchmark::Playthrough | Benchmark::Race)
    }
}

fn main() -> ExitCode {
    run(&Arguments::parse()).map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run(arguments: &Arguments) -> Result<()> {
    if let Some(game) = &arguments.peak_of {
        return peak::print_own(game);
    }
    if let Some([name, master, key]) = arguments.node.as_deref() {
        return cluster::serve(name, master, key.as_ref());
    }
    if let Some(words) = &arguments.heat {
        return bevy_race::ours::run(words);
    }
    if !arguments.chart.is_empty() {
        return chart::svg(&arguments.chart).map(|it| println!("{it}"));
    }
    let (games, mut all) = (Games::new(arguments.scale)?, Vec::new());
    for benchmark in
        arguments.name.as_ref().map_or(Benchmark::value_variants(), std::slice::from_ref)
    {
        let name =
            benchmark.to_possible_value().map(|it| it.get_name().to_string()).unwrap_or_default();
        let outcomes = match arguments.growth {
            true if benchmark.can_grow() => growth::run(&name)?,
            true => continue,
            false => benchmark.run(&games, arguments.pictures.as_deref())?,
        };
        if games.scale.is_some() {
            return growth::print_own(&name, &outcomes);
        }
        if !arguments.json {
            outcomes.iter().for_each(|outcome| println!("{}", line(outcome)));
        }
        all.extend(outcomes);
    }
    if arguments.json {
        println!("{:#}", all.iter().map(object).collect::<Value>());
    }
    Ok(())
}

fn line(outcome: &Outcome) -> String {
    let Outcome { name, baseline, ours, theirs, unit, target } = outcome;
    let ratio = ours / theirs;
    let verdict = if ratio <= *target { "met" } else { "MISSED" };
    format!(
        "{name:<30} {ratio:>7.4} (target {target:<4} {verdict:<6}) \
         {ours:>8.2} {unit:<3} against {theirs:>8.2} for {baseline}"
    )
}

fn object(Outcome { name, baseline, ours, theirs, unit, target }: &Outcome) -> Value {
    json!({
        "name": name,
        "baseline": baseline,
        "ours": ours,
        "theirs": theirs,
        "unit": unit,
        "ratio": ours / theirs,
        "target": target,
    })
}
