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
const SIZES: [([u32; 2], f64, usize); 2] = [([1280, 720], 0.33, 11), ([64, 36], 0.5, 41)];
const HEATS: usize = 3;

/// Bevy runs a short heat with each, and races with the quickest that draws the scene.
const SETTINGS: [&str; 7] = [
    "default",
    "cpu_clusters",
    "cpu_clusters+gpu_culling",
    "direct",
    "direct+cpu_clusters",
    "direct+cpu_clusters+one_cluster",
    "direct+cpu_clusters+cpu_instances",
];

/// The most that two pictures differ: in which pixels are drawn, as a part of those that are; and in the
/// mean of their colours, of 255. The two shade a surface and fade a lamp by slightly different curves.
const MOST_GAPS: [f64; 2] = [0.02, 6.0];

fn bevy() -> Result<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let (manifest, target) = (root.join("scripts/bevy/Cargo.toml"), root.join("target/bevy"));
    let mut build = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
    build
        .args(["build", "--release", "--locked", "--manifest-path"])
        .arg(manifest)
        .arg("--target-dir")
        .arg(&target);
    build.status()?.success().then_some(()).ok_or("Bevy's side could not be built")?;
    Ok(target.join("release/rowcast-bevy"))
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

fn agree(ours: &Heat, theirs: &Heat) -> bool {
    gaps(&ours.picture, &theirs.picture).iter().zip(MOST_GAPS).all(|(gap, most)| *gap <= most)
}

/// Rowcast's heats, and Bevy's.
fn race(bevy: &Path, folder: &Path, (size, frames): ([u32; 2], usize)) -> Result<[Vec<Heat>; 2]> {
    let ours = |frames| heat::run(rowcast()?, folder, size, frames, "default");
    let theirs = |frames, settings| heat::run(Command::new(bevy), folder, size, frames, settings);
    let (model, mut best) = (ours(frames / 2)?, None::<(f64, &str)>);
    for settings in SETTINGS {
        let heat = theirs(frames / 2, settings)?;
        let [apart, colours] = gaps(&model.picture, &heat.picture);
        eprintln!(
            "{settings}: {:.1} ms; {:.1}% of pixels and {colours:.1} of 255 apart",
            heat.frame,
            apart * 100.0
        );
        if agree(&model, &heat) && best.is_none_or(|it| heat.frame < it.0) {
            best = Some((heat.frame, settings));
        }
    }
    let (settings, mut heats) =
        (best.ok_or("none of Bevy's pictures agrees with Rowcast's")?.1, [Vec::new(), Vec::new()]);
    for _ in 0..HEATS {
        let (ours, theirs) = (ours(frames)?, theirs(frames, settings)?);
        agree(&ours, &theirs).then_some(()).ok_or("the pictures differ")?;
        heats[0].push(ours);
        heats[1].push(theirs);
    }
    let own = median(heats[0].iter().filter_map(|it| it.remarks.first()?.parse().ok()));
    eprintln!(
        "Bevy has raced with {settings}; Rowcast's own thread works for {own:.2} ms of a frame"
    );
    Ok(heats)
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
                let [ours, theirs] = heats.each_ref().map(|it| median(it.iter().map(figure)));
                all.push(Outcome {
                    name: format!("race/{name}/{what}"),
                    baseline: "Bevy 0.19.1",
                    ours,
                    theirs,
                    unit,
                    target,
                });
            };
            add(&format!("{width}x{height}"), "ms", target, &|it| it.frame);
            if size == SIZES[0].0 {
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
