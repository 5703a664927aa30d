//! The licences of all that the program is built from, on any system.

use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const PATH: &str = "NOTICES.txt";
const PREFACE: &str = "\
THIRD-PARTY NOTICES

Rowcast's program holds the software below. The source of each package, those under MPL-2.0
included, is at https://crates.io/crates/NAME. Where a package offers Apache-2.0 among other
licences, it is used under that one. SQLite is in the public domain. The package meshopt holds
meshoptimizer, Copyright (c) 2016-2026 Arseny Kapoulkine, under the MIT licence.
";
const RULE: &str =
    "--------------------------------------------------------------------------------";

/// It names the packages that the notices were written for. Finding their licences needs the source
/// of each, for every system, so that is done only when they change.
pub fn last_line(root: &Path) -> Result<String, Box<dyn Error>> {
    let lock = fs::read_to_string(root.join("Cargo.lock"))?;
    let sums = String::from_iter(lock.lines().filter(|it| it.starts_with("checksum")));
    Ok(format!("List {:.16}\n", rowcast_tables::Hash::of_bytes(sums.as_bytes()).to_string()))
}

pub fn text(root: &Path) -> Result<String, Box<dyn Error>> {
    let mut cargo = Command::new(env!("CARGO"));
    let output =
        cargo.current_dir(root).args(["metadata", "--format-version", "1", "--locked"]).output()?;
    let metadata: Value = serde_json::from_slice(&output.stdout)
        .map_err(|_| String::from_utf8_lossy(&output.stderr).into_owned())?;
    let apache = fs::read_to_string(root.join("LICENSE-APACHE"))?;
    let mit = fs::read_to_string(root.join("LICENSE-MIT"))?;
    let (used, mut list, mut texts) = (used(&metadata), Vec::new(), BTreeMap::new());
    for package in items(&metadata["packages"])
        .filter(|it| used.contains(word(&it["id"])) && !it["source"].is_null())
    {
        let (name, licence) =
            (word(&package["name"]), package["license"].as_str().unwrap_or("see below"));
        list.push(format!("{name} {}: {licence}\n", word(&package["version"])));
        let is_apache = licence.contains("Apache-2.0") && !licence.contains(" AND ");
        let folder = Path::new(word(&package["manifest_path"])).with_file_name("");
        let mut own = Vec::from_iter(is_apache.then(|| apache.clone()));
        // A package may carry another's code, with that one's licence, in a folder.
        for path in licence_files(&folder, 3) {
            let is_choice =
                path.parent() == Some(&folder) && !file_name(&path).starts_with("NOTICE");
            own.extend(
                (!is_apache || !is_choice).then(|| fs::read_to_string(&path).ok()).flatten(),
            );
        }
        if own.is_empty() {
            let authors = Vec::from_iter(items(&package["authors"]).map(word)).join(", ");
            let terms =
                if licence == "MIT" { &mit[mit.find("Permission").unwrap_or(0)..] } else { "" };
            own.push(format!(
                "Copyright (c) the authors of {}. {authors}\n\nUnder the licence {licence}: https://spdx.org/licenses/{licence}\n\n{terms}",
                word(&package["repository"])
            ));
        }
        for text in own {
            let words = Vec::from_iter(text.split_whitespace()).join(" ");
            texts.entry(words).or_insert((BTreeSet::new(), text)).0.insert(name);
        }
    }
    let mut texts = Vec::from_iter(texts.into_values());
    texts.sort();
    let texts = texts.into_iter().map(|(names, text)| {
        let lines = Vec::from_iter(names).chunks(4).map(|it| it.join(", ")).collect::<Vec<_>>();
        format!(
            "\n{RULE}\n{}\n\n{}\n",
            lines.join(",\n"),
            text.trim_matches('\n').replace('\r', "")
        )
    });
    Ok(format!("{PREFACE}\n{}{}\n{}", list.concat(), String::from_iter(texts), last_line(root)?))
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn word(text: &Value) -> &str {
    text.as_str().unwrap_or_default()
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_uppercase()
}

/// The ids of all that the program needs to build. Some bring the source of a library in C.
fn used(metadata: &Value) -> BTreeSet<&str> {
    let nodes =
        BTreeMap::from_iter(items(&metadata["resolve"]["nodes"]).map(|it| (word(&it["id"]), it)));
    let (mut used, mut waiting) = (BTreeSet::new(), vec![word(&metadata["resolve"]["root"])]);
    while let Some(id) = waiting.pop() {
        let needs =
            nodes.get(id).filter(|_| used.insert(id)).into_iter().flat_map(|it| items(&it["deps"]));
        waiting.extend(
            needs
                .filter(|it| items(&it["dep_kinds"]).any(|it| it["kind"] != "dev"))
                .map(|it| word(&it["pkg"])),
        );
    }
    used
}

fn licence_files(folder: &Path, depth: u32) -> Vec<PathBuf> {
    let mut paths =
        Vec::from_iter(folder.read_dir().into_iter().flatten().flatten().map(|it| it.path()));
    paths.sort();
    let found = paths.into_iter().flat_map(|path| {
        let name = file_name(&path);
        let is_licence =
            ["LICENSE", "LICENCE", "COPYING", "NOTICE"].iter().any(|it| name.starts_with(it))
                && !name.ends_with(".RS");
        let is_unbuilt =
            ["TEST", "EXAMPLE", "BENCH", "FUZZ", "."].iter().any(|it| name.starts_with(it));
        match path.is_dir() {
            true if depth > 0 && !is_unbuilt => licence_files(&path, depth - 1),
            false if is_licence => vec![path],
            _ => Vec::new(),
        }
    });
    found.collect()
}
