//! The load order: of the `mods/` folder beside a pack, and of patches that depend on each other.

use super::from_patch::renames_keys;
use crate::folder::{extension, is_skipped, read_file};
use crate::text::{decode, with_plain_newlines};
use rowcast_store::{FileKind, Patch};
use rowcast_tables::{Code, Problem, Problems};
use std::path::{Path, PathBuf};

const ORDER: &str = "order.txt";

/// Those that `order.txt` lists come first, and the rest follow by name. Gives warnings too.
pub fn mods_beside(pack: &Path) -> Result<(Vec<PathBuf>, Problems), Problem> {
    let (folder, mut warnings) = (pack.with_file_name("mods"), Problems::default());
    let mut rest = Vec::new();
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
        let is_patch =
            || extension(&name) == "patch" || FileKind::of(&path) == Some(FileKind::Patch);
        match () {
            () if is_skipped(&name) => {}
            () if path.is_dir() || is_patch() => rest.push((name, path)),
            () if ["zip", "7z", "rar"].contains(&&*extension(&name)) => {
                let problem = Problem::new(Code::Ignored, "this is not read").file(path.display());
                warnings.push(problem.help("extract it into a folder of its own here").warning());
            }
            () => {}
        }
    }
    rest.sort();
    let (order, mut listed) = (folder.join(ORDER), Vec::new());
    let read = || decode(read_file(&order)?, None).map_err(|it| it.file(order.display()));
    let text = if order.exists() { with_plain_newlines(&read()?) } else { String::new() };
    let names: Vec<_> = rest.iter().map(|it| it.0.clone()).collect();
    for (line, text) in (1..).zip(text.lines().map(str::trim)) {
        let is_off = text.starts_with('-') && names.iter().all(|it| it != text);
        let name = text[usize::from(is_off)..].trim().trim_end_matches(['/', '\\']);
        let is_meant = |it: &str| it == name || it.strip_suffix(".patch") == Some(name);
        let message = match rest.iter().position(|it| is_meant(&it.0)) {
            _ if text.is_empty() || text.starts_with('#') => continue,
            Some(at) => {
                listed.extend(Some(rest.remove(at).1).filter(|_| !is_off));
                continue;
            }
            None if names.iter().any(|it| is_meant(it)) => format!("{name:?} is listed twice"),
            None => format!("there is no mod {name:?}"),
        };
        let problem = Problem::new(Code::Ignored, message).file(order.display()).line(line);
        warnings.push(problem.suggest(name, rest.iter().map(|it| &*it.0)).warning());
    }
    listed.extend(rest.into_iter().map(|it| it.1));
    Ok((listed, warnings))
}

/// Puts each patch after the one that it was made from. One that renames keys goes first, with
/// those that it builds on, so that the rest can follow it.
pub(super) fn settle<T>(layers: &mut [(Option<Patch>, T)]) {
    let builds_on = |later: &Option<Patch>, earlier: &Option<Patch>| {
        let pair = later.as_ref().zip(earlier.as_ref());
        pair.is_some_and(|(a, b)| a.bases.contains(&b.result) && !b.bases.contains(&a.result))
    };
    layers.sort_by_key(|it| !it.0.as_ref().is_some_and(renames_keys));
    for at in 0..layers.len() {
        // Patches may lead round in a ring.
        for _ in at..layers.len() {
            if let Some(base) =
                (at + 1..layers.len()).find(|&it| builds_on(&layers[at].0, &layers[it].0))
            {
                layers[at..=base].rotate_right(1);
            }
        }
    }
}
