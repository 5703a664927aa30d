//! Opens the files to be imported, and settles each sheet's table and each file's place in the
//! game.

use super::names;
use crate::folder::{extension, read_file};
use crate::report::Report;
use crate::shelf::{file_stem, stem};
use crate::source::{self, Form, Sheet};
use crate::text::{OR_DECLARE, essence};
use crate::{Folder, ImportSettings, Progress};
use rowcast_store::Database;
use rowcast_tables::{Catalogue, Code, Problem};
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Input {
    /// As the user gave it.
    path: String,
    /// Each with its table's name, and whether it has that from its own name and not its file's.
    sheets: Vec<(Arc<Sheet>, String, bool)>,
    /// The file and its companions, each with its path in the game.
    pub copies: Vec<(String, Vec<u8>)>,
}

/// The sheets of one table.
pub struct Group<'a> {
    pub name: &'a str,
    pub alias: Option<&'a str>,
    /// Each with its file's path as the user gave it, and in the game.
    pub sheets: Vec<(&'a Sheet, &'a str, &'a str)>,
}

pub fn read(
    paths: &[PathBuf],
    catalogue: &Catalogue,
    settings: ImportSettings,
    progress: Progress<'_>,
    report: &mut Report,
) -> Vec<Input> {
    let files: Vec<_> =
        paths.iter().flat_map(|path| report.keep(files_at(path))).flatten().collect();
    let (mut inputs, mut seen, mut taken) = (Vec::new(), HashSet::new(), HashSet::new());
    for path in files.iter().filter(|path| seen.insert(path.canonicalize().unwrap_or(path.into())))
    {
        progress(format_args!("reading {}", path.display()));
        match open(path, catalogue, settings, &mut taken) {
            Ok(input) if input.sheets.is_empty() => {
                report.push(
                    Problem::new(Code::Ignored, "the file has no cells, so it is left out")
                        .file(input.path)
                        .warning(),
                );
            }
            Ok(input) => inputs.push(input),
            Err(mut problem) => {
                problem.help = problem.help.map(|help| {
                    help.replace(&format!("{OR_DECLARE}encoding = "), ", or give --encoding ")
                });
                report.push(problem.file(path.display()));
            }
        }
    }
    if inputs.is_empty() && !report.has_errors() {
        report.push(
            Problem::new(Code::Sheet, "there is no sheet to import")
                .help("name a file that has a header and rows"),
        );
    }
    inputs
}

/// The file itself, or those in the folder that hold sheets. In a folder, `.txt` is mostly prose.
fn files_at(path: &Path) -> Result<Vec<PathBuf>, Problem> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let holds_sheets = |file: &&String| {
        let extension = extension(file);
        Form::of_extension(&extension).is_some()
            && extension != "txt"
            && !file.to_lowercase().ends_with("thumbs.db")
    };
    Ok(Folder::open(path)?
        .list("")?
        .iter()
        .filter(holds_sheets)
        .map(|file| path.join(file))
        .collect())
}

/// `taken` has the paths in the game so far, in lower case.
fn open(
    path: &Path,
    catalogue: &Catalogue,
    settings: ImportSettings,
    taken: &mut HashSet<String>,
) -> Result<Input, Problem> {
    let (bytes, name) = (read_file(path)?, path.file_name().unwrap_or_default().to_string_lossy());
    let form = Form::of_extension(&extension(&name)).ok_or_else(|| {
        Problem::new(Code::Workbook, "a file of this kind cannot be imported").help(
            match extension(&name) == "sql" {
                true => "run it into a database first, as in: sqlite3 game.db < dump.sql",
                false => "save it as CSV, TSV, XLSX, XLS, ODS or SQLite",
            },
        )
    })?;
    let companion = |end: &str| read_file(&path.with_file_name(format!("{name}{end}"))).ok();
    let mut sheets = source::open(form, bytes.clone(), settings, companion, &[])?;
    sheets.retain(|sheet| !sheet.is_blank());
    let is_lone = sheets.len() == 1;
    let named = sheets.into_iter().map(|sheet| {
        let own = sheet.name.as_deref().filter(|name| !is_lone || !names::is_placeholder(name));
        let (table, is_own) =
            (names::table(own.map_or(file_stem(&name), stem), catalogue), own.is_some());
        (sheet, table, is_own)
    });
    let sheets: Vec<_> = named.collect();

    let (start, rest) = name.split_once('.').unwrap_or((&name, ""));
    let start = match &sheets[..] {
        [(_, table, false)] => table,
        _ => Some(start.trim_start_matches(['#', '~']))
            .filter(|it| !it.is_empty())
            .unwrap_or("tables"),
    };
    let mut places = (1..).map(|number| match number {
        1 => format!("tables/{start}.{rest}"),
        _ => format!("tables/{start}.{number}.{rest}"),
    });
    let place = places.find(|place| taken.insert(place.to_lowercase())).unwrap_or_default();
    let ends = Database::COMPANIONS.into_iter().filter(|_| form == Form::Database);
    let mut copies = vec![(place.clone(), bytes)];
    copies.extend(ends.filter_map(|end| Some((format!("{place}{end}"), companion(end)?))));
    Ok(Input { path: path.display().to_string(), sheets, copies })
}

pub fn by_table(inputs: &[Input]) -> Vec<Group<'_>> {
    let mut groups = BTreeMap::new();
    for input in inputs {
        for (sheet, name, is_own) in &input.sheets {
            // The build cannot tell `ItemTypes` from `itemtypes`, so they are one table.
            let group = groups.entry(essence(name)).or_insert(Group {
                name,
                alias: None,
                sheets: Vec::new(),
            });
            let own = sheet
                .name
                .as_deref()
                .map(stem)
                .filter(|own| *is_own && essence(own) != essence(name));
            group.alias = group.alias.or(own);
            group.sheets.push((sheet, &input.path, &input.copies[0].0));
        }
    }
    groups.into_values().collect()
}
