//! `new`: copies the starter game into a folder.

use crate::arguments::{Format, New};
use crate::output::say;
use include_dir::{Dir, include_dir};
use rowcast::{Code, Problem, Problems};
use rowcast_store::write_file;
use std::path::Path;

static STARTER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/content/starter");

pub fn new(New { dir, format: Format::Csv, force }: &New) -> Result<(), Problems> {
    if !force && dir.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        let problem = Problem::new(Code::Io, "the folder holds files already").file(dir.display());
        return Err(problem.help("choose another, or write over them with --force").into());
    }
    std::fs::create_dir_all(dir).map_err(|error| Problem::io("make the folder", dir, error))?;
    copy(&STARTER, dir)?;
    let real = dir.canonicalize().map_err(|error| Problem::io("open", dir, error))?;
    write_file(
        &dir.join("game.toml"),
        manifest(&real.file_name().unwrap_or_default().to_string_lossy()).as_bytes(),
    )?;
    let shown = dir.display().to_string();
    let quoted = if shown.contains(' ') { format!("\"{shown}\"") } else { shown.clone() };
    Ok(say(format_args!("made {shown}; play it with: rowcast run {quoted}"))?)
}

fn copy(from: &Dir<'_>, root: &Path) -> Result<(), Problem> {
    from.files().try_for_each(|file| write_file(&root.join(file.path()), file.contents()))?;
    from.dirs().try_for_each(|folder| copy(folder, root))
}

fn manifest(name: &str) -> String {
    let words: Vec<_> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let words = if words.is_empty() { vec!["game"] } else { words };
    let capital = |word: &&str| {
        word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
    };
    let title = words.iter().map(capital).collect::<Vec<String>>().join(" ");
    let id: String = words
        .join("_")
        .to_lowercase()
        .chars()
        .filter(|&c| c.is_alphanumeric() || c == '_')
        .collect();
    format!(
        "id = \"{id}\"\ntitle = \"{title}\"\nversion = \"0.1.0\"\nformat = {}\n",
        rowcast_store::FORMAT
    )
}
