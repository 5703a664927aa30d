//! A benchmark at ten times its size against the same at its own, each in a fresh process.

use crate::race::Outcome;
use crate::{Result, peak};
use serde_json::{Value, json};
use std::process::{Command, Stdio};

const SCALE: usize = 10;
/// How much dearer a unit of work may be in the larger, for growth to count as linear.
pub const LINEAR: f64 = 1.25;
/// Their work does not grow with their size.
const FLAT: [&str; 4] = ["diff", "grid", "list", "particles"];
const UNITS: [&str; 4] = ["ms", "us", "ns", "MiB"];

/// What each of those processes prints.
pub fn print_own(benchmark: &str, outcomes: &[Outcome]) -> Result<()> {
    let own = outcomes.iter().map(|it| json!([it.name, it.unit, it.ours]));
    let peak = json!([format!("{benchmark}/peak"), "MiB", peak::own_mebibytes()?]);
    println!("{}", own.chain([peak]).collect::<Value>());
    Ok(())
}

fn figures(benchmark: &str, scale: usize) -> Result<Vec<(String, String, f64)>> {
    let mut command = Command::new(std::env::current_exe()?);
    command.args([benchmark, "--scale", &scale.to_string()]).stderr(Stdio::inherit());
    serde_json::from_slice(&command.output()?.stdout)
        .map_err(|_| format!("{benchmark} has failed at {scale} times its size").into())
}

pub fn run(benchmark: &str) -> Result<Vec<Outcome>> {
    let pairs = figures(benchmark, 1)?.into_iter().zip(figures(benchmark, SCALE)?);
    let outcomes = pairs.filter_map(|((name, unit, theirs), (.., ours))| {
        let unit = UNITS.into_iter().find(|it| *it == unit)?;
        // Nanoseconds are those of one unit of work already.
        let is_flat = unit == "ns" || unit != "MiB" && FLAT.contains(&benchmark);
        let target = LINEAR * if is_flat { 1.0 } else { SCALE as f64 };
        let (name, baseline) = (format!("growth/{name}"), "a tenth of the size");
        Some(Outcome { name, baseline, ours, theirs, unit, target })
    });
    Ok(outcomes.collect())
}
