//! Peak memory, measured in a fresh process.

use crate::{Result, games};
use rowcast::{Game, internal};
use std::path::Path;
use std::process::Command;

/// In bytes: how far opening a pack, or building a folder's, raises resident memory; and the size
/// of an opened pack's arrays.
pub fn of(game: &Path) -> Result<[f64; 2]> {
    let child = Command::new(std::env::current_exe()?).arg("--peak-of").arg(game).output()?;
    if !child.status.success() {
        return Err(String::from_utf8_lossy(&child.stderr).into());
    }
    Ok(serde_json::from_slice(&child.stdout)?)
}

/// What the fresh process does.
pub fn print_own(game: &Path) -> Result<()> {
    let before = status_bytes("VmRSS:")?;
    let arrays = match game.is_dir() {
        true => games::build(game, &game.join("built.pack")).map(|()| 0)?,
        false => internal::content(&Game::open(game)?).bytes(),
    };
    println!("[{}, {arrays}]", status_bytes("VmHWM:")? - before);
    Ok(())
}

/// That of this process so far.
pub fn own_mebibytes() -> Result<f64> {
    Ok(status_bytes("VmHWM:")? as f64 / f64::from(1 << 20))
}

fn status_bytes(label: &str) -> Result<usize> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let figure = status.lines().find_map(|line| line.strip_prefix(label)?.strip_suffix("kB"));
    Ok(figure.ok_or("the kernel does not report memory")?.trim().parse::<usize>()? * 1024)
}
