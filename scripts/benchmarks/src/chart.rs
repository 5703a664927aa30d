//! Draws outcomes as an SVG: a line for each benchmark, with a dot for each of its ratios over its target.

use crate::Result;
use serde_json::Value;
use std::path::PathBuf;

/// In pixels.
const ROW: usize = 18;
const TARGET: f64 = 540.0;
const DOUBLING: f64 = 60.0;
/// Of the axis. What lies beyond stands at its end.
const DOUBLINGS: [i32; 2] = [-6, 3];

/// Each scene of the race has a line of its own.
fn line_of(name: &str) -> String {
    let words = if name.starts_with("race/") { 2 } else { 1 };
    Vec::from_iter(name.split('/').take(words)).join(": ")
}

fn dot(outcome: &Value) -> Option<(String, String)> {
    let name = outcome["name"].as_str()?;
    let doublings = (outcome["ratio"].as_f64()? / outcome["target"].as_f64()?).log2();
    let x = TARGET + DOUBLING * doublings.clamp(DOUBLINGS[0].into(), DOUBLINGS[1].into());
    let colour = if doublings <= 0.0 { "#2b7bba" } else { "#d1662e" };
    let dot = format!("<circle cx='{x:.0}' r='5' fill='{colour}'><title>{name}</title></circle>");
    Some((line_of(name), dot))
}

/// Of what `--json` has printed into these files.
pub fn svg(files: &[PathBuf]) -> Result<String> {
    let mut lines = Vec::<(String, String)>::new();
    for file in files {
        let outcomes = std::fs::read(file).ok().and_then(|it| serde_json::from_slice(&it).ok());
        let dots =
            outcomes.and_then(|it: Vec<Value>| it.iter().map(dot).collect::<Option<Vec<_>>>());
        for (name, dot) in dots.ok_or(format!("{} is not what --json prints", file.display()))? {
            match lines.iter_mut().find(|it| it.0 == name) {
                Some(line) => line.1 += &dot,
                None => lines.push((name, dot)),
            }
        }
    }
    let height = ROW * (lines.len() + 4);
    let marks = (DOUBLINGS[0]..=DOUBLINGS[1]).map(|at| {
        let (x, times) = (TARGET + DOUBLING * f64::from(at), 1 << at.abs());
        let (label, colour) = match at {
            0 => ("target".into(), "#000"),
            1.. => (format!("{times}×"), "#ddd"),
            _ => (format!("1/{times}"), "#ddd"),
        };
        format!(
            "<path d='M{x} 48V{height}' stroke='{colour}'/>\
             <text x='{x}' y='42' text-anchor='middle'>{label}</text>\n"
        )
    });
    let lines = lines.iter().enumerate().map(|(at, (name, dots))| {
        format!(
            "<g transform='translate(0 {})'><text x='8' y='4'>{name}</text>\
             <path d='M150 0H730' stroke='#eee'/><g opacity='0.8'>{dots}</g></g>\n",
            ROW * at + 62
        )
    });
    Ok(format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='740' height='{height}' font-family='sans-serif' \
         font-size='13'>\n<rect width='100%' height='100%' fill='#fff'/>\n\
         <text x='8' y='20'>Each ratio over its target. Left is better, and orange is missed.</text>\n{}</svg>",
        String::from_iter(marks.chain(lines)),
    ))
}
