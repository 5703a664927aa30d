//! `bundle`: a folder to hand to players. Its program is this one under another name.

mod within;

pub use within::{command, keep_errors, patches_beside};

use crate::arguments::Bundle;
use crate::destination::Destination;
use crate::opening::{needs_a_level, open};
use crate::output::{say, tell};
use crate::progress::with_progress;
use rowcast::{Code, Problem, Problems};
use std::path::Path;

/// Beside the program.
const PACK: &str = "game.pack";
/// A program of this name is the tool, whatever lies beside it.
const TOOL: &str = "rowcast";
/// By this a build for another system is known to be of this release.
const MARK: &str = concat!("Rowcast runtime ", env!("CARGO_PKG_VERSION"), ";");
const MODS: &str = "Put each mod's folder here. They load in the order of their names, unless a file\n\
                    order.txt lists some to go first. A minus before a name there turns it off.\n";
const NOTICES: [&str; 2] = [
    include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/LICENSE-MIT")),
    include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/NOTICES.txt")),
];

pub fn bundle(Bundle { game, output, runtime, force }: &Bundle) -> Result<(), Problems> {
    let destination = Destination::claim(output, *force)?;
    let own = || std::env::current_exe().map_err(|it| Problem::io("find", Path::new(TOOL), it));
    let runtime = runtime.clone().map_or_else(own, Ok)?;
    let program = std::fs::read(&runtime).map_err(|it| Problem::io("read", &runtime, it))?;
    // The mark must stand whole in this program too, and not be folded into the comparison.
    let mark = std::hint::black_box(MARK.as_bytes());
    if !program.windows(mark.len()).any(|it| it == mark) {
        let message = format!(
            "this is not a build of Rowcast {}, and may not play the pack",
            env!("CARGO_PKG_VERSION")
        );
        tell(&[Problem::new(Code::Ignored, message).file(runtime.display()).warning()]);
    }

    let opened = open(game)?;
    needs_a_level(&opened.game, game)?;
    let is_for_windows = program.starts_with(b"MZ")
        || runtime.extension().is_some_and(|it| it.eq_ignore_ascii_case("exe"));
    let name = program_name(opened.game.id()) + if is_for_windows { ".exe" } else { "" };
    let readme = include_str!("readme.txt")
        .replace("{program}", &name)
        .replace("{version}", opened.game.version())
        .replace("{title}", opened.game.title());
    let notices =
        format!("This game runs on Rowcast, under this licence:\n\n{}", NOTICES.join("\n"));
    destination.fill(&[
        (name.clone(), program),
        ("README.txt".into(), readme.into()),
        ("NOTICES.txt".into(), notices.into()),
        ("mods/README.txt".into(), MODS.into()),
    ])?;
    make_runnable(&output.join(&name))?;
    with_progress(|progress| {
        progress(format_args!("writing {}", output.join(PACK).display()));
        opened.into_pack()?.save(&output.join(PACK))
    })?;
    Ok(say(format_args!("made {}; players start {name}", output.display()))?)
}

/// A game's id, unless a file cannot have that name here or on Windows.
fn program_name(id: &str) -> String {
    const TAKEN: [&str; 6] = [TOOL, "mods", "con", "prn", "aux", "nul"];
    let name = id.replace(|it: char| !it.is_alphanumeric() && it != '-', "_");
    let is_port =
        name.len() == 4 && ["com", "lpt"].iter().any(|it| name.to_lowercase().starts_with(it));
    if TAKEN.contains(&&*name.to_lowercase()) || is_port && name.ends_with(char::is_numeric) {
        format!("play_{name}")
    } else {
        name
    }
}

#[cfg(unix)]
fn make_runnable(path: &Path) -> Result<(), Problem> {
    use std::os::unix::fs::PermissionsExt;
    std::fs::set_permissions(path, PermissionsExt::from_mode(0o755))
        .map_err(|it| Problem::io("mark as a program", path, it))
}

#[cfg(not(unix))]
fn make_runnable(_: &Path) -> Result<(), Problem> {
    Ok(())
}
