//! Writes every generated file of the repository: the row types, the reference pages, the
//! third-party notices and the samples' media.

mod media;
mod notices;
mod reference;
mod rows;

use rowcast_store::{SchemaFile, read_catalogue, write_file};
use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};

/// A path from the repository's root, and the bytes that belong there.
type Output = (String, Vec<u8>);

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The name and text of each file in a folder, in name order, as the runtime embeds them.
fn texts(folder: &str) -> Result<Vec<(String, String)>, Box<dyn Error>> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(root().join(folder))? {
        let entry = entry?;
        if entry.path().is_file() {
            texts.push((
                entry.file_name().to_string_lossy().into_owned(),
                fs::read_to_string(entry.path())?,
            ));
        }
    }
    texts.sort();
    Ok(texts)
}

fn outputs() -> Result<Vec<Output>, Box<dyn Error>> {
    let schema: Vec<_> =
        texts("schema")?.into_iter().map(|(path, sql)| SchemaFile { path, sql }).collect();
    let catalogue = read_catalogue(&schema, &[])?;
    let mut outputs = vec![
        ("runtime/tables/src/generated.rs".into(), rows::source(&catalogue).into_bytes()),
        (
            "docs/tables.md".into(),
            reference::tables(&catalogue, &texts("schema/defaults")?).into_bytes(),
        ),
        ("docs/errors.md".into(), reference::errors().into_bytes()),
    ];
    let kept = fs::read_to_string(root().join(notices::PATH)).unwrap_or_default();
    if !kept.ends_with(&notices::last_line(&root())?) {
        outputs.push((notices::PATH.into(), notices::text(&root())?.into_bytes()));
    }
    outputs.extend(media::all()?);
    Ok(outputs)
}

fn stale() -> Result<Vec<Output>, Box<dyn Error>> {
    let is_stale =
        |(path, bytes): &Output| fs::read(root().join(path)).ok().as_ref() != Some(bytes);
    Ok(outputs()?.into_iter().filter(is_stale).collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    for (path, bytes) in
        stale().map_err(|error| eprintln!("{error}")).map_err(|()| "nothing was written")?
    {
        write_file(&root().join(&path), &bytes)?;
        println!("wrote {path}");
    }
    Ok(())
}

#[test]
fn every_generated_file_is_current() {
    let stale: Vec<_> = stale().unwrap().into_iter().map(|(path, _)| path).collect();
    assert!(stale.is_empty(), "run scripts/generate: {stale:?}");
}
