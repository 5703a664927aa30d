//! Five scenes against Bevy: the time of a frame, the time to the first, and peak memory.

mod heat;
mod meshes;
pub mod ours;
mod scenes;

use crate::Result;
use crate::games::Games;
use crate::race::{Outcome, median};
use heat::Heat;
use rowcast_assets::Image;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Each size, with its target and the frames of a heat.
const SIZES: [([u32; 2], f64, usize); 2] = [([1280, 720], 0.33, 7), ([64, 36], 0.5, 21)];

/// Bevy runs a heat with each added in turn, and keeps those with which it draws the scene sooner.
const SETTINGS: [&str; 8] = [
    "default",
    "cpu_clusters",
    // Clustering on the device fails with none.
    "cpu_clusters+no_clusters",
    "all_move",
    "gpu_culling",
    "direct",
    "cpu_instances",
    "async",
];

/// The most that two pictures differ: in which pixels are drawn, as a part of those that are; and in the
/// mean of their colours, of 255. The two shade a surface and fade a lamp by slightly different curves.
const MOST_GAPS: [f64; 2] = [0.02, 6.0];

fn bevy() -> Result<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let (manifest, target) = (root.join("scripts/bevy/Cargo.toml"), root.join("target/bevy"));
    let mut build = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    build
        .args(["build", "--release", "--locked", "--examples", "--manifest-path"])
        .arg(manifest)
        .arg("--target-dir")
        .arg(&target);
    build.status()?.success().then_some(()).ok_or("Bevy's side could not be built")?;
    Ok(target.join("release/examples/rowcast-bevy"))
}

fn rowcast() -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg("--heat");
    Ok(command)
}

fn gaps(ours: &Image, theirs: &Image) -> [f64; 2] {
    let pairs = ours.pixels.iter().zip(&theirs.pixels).map(|(a, b)| [&a[..3], &b[..3]]);
    let drawn = pairs.filter(|it| *it != [[0; 3]; 2]);
    let apart = drawn.clone().filter(|it| it.contains(&&[0; 3][..])).count();
    let sum: f64 = drawn
        .clone()
        .flat_map(|[a, b]| a.iter().zip(b))
        .map(|(a, b)| f64::from(a.abs_diff(*b)))
        .sum();
    [apart as f64, sum / 3.0].map(|it| it / drawn.clone().count() as f64)
}

/// Rowcast's heats, and those of Bevy's whose pictures agree, turn by turn.
fn race(bevy: &Path, folder: &Path, (size, frames): ([u32; 2], usize)) -> Result<[Vec<Heat>; 2]> {
    let ([mut ours, mut theirs], mut kept) = ([Vec::new(), Vec::<Heat>::new()], String::new());
    for setting in SETTINGS {
        let settings = format!("{kept}+{setting}");
        let own = ours.push_mut(heat::run(rowcast()?, folder, size, frames, "default")?);
        let heat = heat::run(Command::new(bevy), folder, size, frames, &settings)?;
        let [apart, colours] = gaps(&own.picture, &heat.picture);
        eprintln!(
            "{settings}: {:.1} ms, {:.0} ms to start; {:.1}% of pixels and {colours:.1} of 255 apart",
            heat.frame,
            heat.first_frame,
            apart * 100.0
        );
        if apart <= MOST_GAPS[0] && colours <= MOST_GAPS[1] {
            if theirs.iter().all(|it| heat.frame < it.frame) {
                kept = settings;
            }
            theirs.push(heat);
        }
    }
    if theirs.is_empty() {
        return Err("none of Bevy's pictures agrees with Rowcast's".into());
    }
    Ok([ours, theirs])
}

/// `pictures` is a folder for both sides' pictures.
pub fn run(games: &Games, pictures: Option<&Path>) -> Result<Vec<Outcome>> {
    let (bevy, runner, mut all) = (bevy()?, scenes::Runner::find()?, Vec::new());
    let bare = heat::mebibytes(&String::from_utf8(rowcast()?.output()?.stdout)?)?;
    eprintln!("a bare device takes {bare:.1} MiB");
    for name in scenes::NAMES {
        let folder = scenes::write(games, name, &runner)?;
        for (size @ [width, height], target, frames) in SIZES {
            let heats = race(&bevy, &folder, (size, frames))?;
            let mut add = |what: &str, unit, target, figure: &dyn Fn(&Heat) -> f64| {
                let ours = median(heats[0].iter().map(figure));
                let theirs = heats[1].iter().map(figure).fold(f64::INFINITY, f64::min);
                all.push(Outcome {
                    name: format!("race/{name}/{what}"),
                    baseline: "Bevy 0.19.1 at its best",
                    ours,
                    theirs,
                    unit,
                    target,
                });
            };
            add(&format!("{width}x{height}"), "ms", target, &|it| it.frame);
            if size == SIZES[0].0 {
                // Bevy's side tells no time of its own.
                add("own", "ms", target, &|it| it.own.unwrap_or(it.frame));
                add("start", "ms", 0.5, &|it| it.first_frame);
                add("memory", "MiB", 0.33, &|it| it.peak - bare);
                for (heats, side) in
                    heats.iter().zip(["rowcast", "bevy"]).filter(|_| pictures.is_some())
                {
                    let path = pictures.unwrap_or(&folder).join(format!("race-{name}-{side}.png"));
                    rowcast_store::write_file(&path, &heats[0].picture.to_png()?)?;
                }
            }
        }
    }
    Ok(all)
}
