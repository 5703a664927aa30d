//! The build: a game's folder in, and a pack or every problem out.

use crate::draft::{Draft, Source};
use crate::manifest::Manifest;
use crate::report::Report;
use crate::{Folder, ImportSettings, Importer, checks, media, rules, sheet, sources};
use rowcast_store::{Pack, PackWriter, SchemaFile, read_catalogue};
use rowcast_tables::{Catalogue, Cell, Group, Problem, Problems};
use std::collections::BTreeMap;
use std::path::Path;

/// What the engine brings to every game.
pub struct Engine {
    pub schema: Vec<SchemaFile>,
    /// Sheets of default rows, each with its file's name.
    pub defaults: Vec<(String, &'static [u8])>,
}

pub struct Built {
    pub pack: Pack,
    pub warnings: Problems,
}

/// Checks a game and makes its pack, in memory.
pub fn build(engine: &Engine, path: &Path) -> Result<Built, Problems> {
    let folder = Folder::open(path)?;
    let mut report = Report::default();
    let manifest = match Manifest::read(&folder) {
        Err(problem) if !folder.has("game.toml") => return Err(problem.into()),
        read => report.keep(read).unwrap_or_default(),
    };
    let Some(schema) = sources::schema_files(&folder, &mut report) else {
        return Err(report.finish());
    };
    let catalogue = match read_catalogue(&engine.schema, &schema) {
        Ok(catalogue) => catalogue,
        Err(problems) => {
            report.extend(problems);
            return Err(report.finish());
        }
    };

    sources::misplaced(&folder, &catalogue, &mut report);
    let mut drafts = read_sheets(engine, &folder, &catalogue, manifest.import, &mut report)?;
    for draft in drafts.iter_mut().filter(|draft| draft.schema.group < Group::Information) {
        checks::settle(draft, &mut report);
    }
    checks::references(&drafts, &mut report);
    let mut importer = Importer::new(&folder, "media");
    let bakes = media::gather(&drafts, &mut importer, &mut report);
    let draft = |name| catalogue.find(name).map(|table| &drafts[table.0]);
    rules::actions_keep_their_kinds(draft("db_input_action")?, &mut report);
    if !report.has_errors() {
        rules::levels_can_be_entered(draft("init_level")?, draft("init_start")?, &mut report);
    }
    if report.has_errors() {
        return Err(report.finish());
    }

    let mut writer = PackWriter::new(&catalogue)?;
    for ((table, _), draft) in
        catalogue.iter().zip(drafts).filter(|(_, it)| it.schema.group < Group::Information)
    {
        writer.table(table, draft.order.iter().map(|&row| draft.cells(row)))?;
    }
    write_bookkeeping(&mut writer, &catalogue, &manifest, &schema, &importer, &bakes)?;
    Ok(Built { pack: writer.finish(folder.name().into())?, warnings: report.finish() })
}

/// A draft for each table of the catalogue, filled from the engine's defaults and then from the
/// game's sheets.
fn read_sheets<'a>(
    engine: &Engine,
    folder: &Folder,
    catalogue: &'a Catalogue,
    settings: ImportSettings,
    report: &mut Report,
) -> Result<Vec<Draft<'a>>, Problem> {
    let mut drafts: Vec<_> = catalogue.iter().map(|(_, schema)| Draft::new(schema)).collect();
    for (name, bytes) in &engine.defaults {
        if let Some(table) = sources::table_for(catalogue, name)? {
            // A column that the game has made compulsory matters only if a default row outlives the
            // game's own.
            let source =
                Source { is_default: true, ..Source::file(format!("the engine's {name}")) };
            sheet::read(
                bytes,
                source,
                ImportSettings::default(),
                &mut drafts[table.0],
                &mut Report::default(),
            );
        }
    }
    for path in folder.list("tables")? {
        match sources::table_for(catalogue, &path) {
            Ok(None) => {}
            Ok(Some(table)) => match report.keep(folder.read(&path)) {
                Some(bytes) => {
                    sheet::read(&bytes, Source::file(path), settings, &mut drafts[table.0], report)
                }
                None => drafts[table.0].incomplete = true,
            },
            Err(problem) => {
                // The rows of a misnamed sheet are not missing, so nothing that refers to them is
                // at fault.
                let is_meant =
                    |draft: &&mut Draft<'_>| sources::may_be_meant_for(&path, draft.schema);
                drafts.iter_mut().filter(is_meant).for_each(|draft| draft.incomplete = true);
                report.push(problem);
            }
        }
    }
    Ok(drafts)
}

fn write_bookkeeping(
    writer: &mut PackWriter<'_>,
    catalogue: &Catalogue,
    manifest: &Manifest,
    schema: &[SchemaFile],
    importer: &Importer<'_>,
    bakes: &BTreeMap<String, String>,
) -> Result<(), Problem> {
    fn texts<'a, const N: usize>(cells: [&'a String; N]) -> impl Iterator<Item = Cell<'a>> {
        cells.into_iter().map(|text| Cell::Text(text))
    }
    let table = |name| catalogue.find(name);
    let game = texts([&manifest.id, &manifest.title, &manifest.version]);
    writer.table(
        table("rowcast_game")?,
        [game.chain([Cell::Integer(manifest.format.into())])].into_iter(),
    )?;
    writer.table(
        table("rowcast_schema")?,
        schema.iter().map(|file| texts([&file.path, &file.sql])),
    )?;
    writer.table(
        table("rowcast_file")?,
        importer.files.iter().map(|(path, hash)| texts([path, hash])),
    )?;
    writer.table(
        table("rowcast_model_bake")?,
        bakes.iter().map(|(path, hash)| texts([path, hash])),
    )?;
    let blobs = importer
        .blobs
        .iter()
        .map(|(hash, bytes)| [Cell::Text(hash), Cell::Blob(bytes)].into_iter());
    writer.table(table("rowcast_blob")?, blobs)
}
