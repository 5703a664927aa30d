//! `new`: copies the starter game into a folder.

use crate::arguments::{New, Sheets};
use crate::destination::Destination;
use crate::output::say;
use crate::types::DEFINITIONS;
use include_dir::{Dir, include_dir};
use rowcast::{Game, Problems, internal};
use rowcast_author::{Format, ImportSettings};
use serde_json::json;

static STARTER: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/content/starter");

type Files = Vec<(String, Vec<u8>)>;

pub fn new(New { dir, format, force }: &New) -> Result<(), Problems> {
    let (destination, mut files) = (Destination::claim(dir, *force)?, Files::new());
    gather(&STARTER, &mut files);
    if let Sheets::Xlsx = format {
        let workbook = as_workbook(&files)?;
        files.retain(|(path, _)| !path.starts_with("tables/"));
        files.extend(workbook.into_iter().map(|(name, bytes)| (format!("tables/{name}"), bytes)));
    }
    files.retain(|(path, _)| path != "game.toml");
    destination.fill_with_game(&files, ImportSettings::default())?;
    let types = rowcast_sim::script_types(internal::content(&Game::open(dir)?));
    let settings = json!({
        "luau-lsp.platform.type": "standard",
        "luau-lsp.types.definitionFiles": { "@rowcast": DEFINITIONS },
    });
    let for_editors = [(DEFINITIONS, types), (".vscode/settings.json", format!("{settings:#}\n"))];
    destination.fill(&for_editors.map(|(path, text)| (path.into(), text.into_bytes())))?;
    let (shown, quoted) = (dir.display(), destination.quoted());
    Ok(say(format_args!("made {shown}; play it with: rowcast run {quoted} --watch"))?)
}

fn gather(from: &Dir<'_>, files: &mut Files) {
    files.extend(
        from.files()
            .map(|it| (it.path().to_string_lossy().replace('\\', "/"), it.contents().into())),
    );
    from.dirs().for_each(|folder| gather(folder, files));
}

/// What `export` writes for the game that has these files.
fn as_workbook(files: &Files) -> Result<Files, Problems> {
    let scratch = rowcast_store::scratch_folder()?;
    Destination::claim(scratch.path(), false)?.fill(files)?;
    let tables = internal::open(scratch.path(), &|_| {})?.into_tables()?;
    Ok(tables.export(&internal::engine(), Format::Xlsx)?.files)
}
