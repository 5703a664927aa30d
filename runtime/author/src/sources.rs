//! Finds a game's schema files and sheets, and tells which table each sheet fills.

use crate::Folder;
use crate::report::Report;
use crate::text::{decode, with_plain_newlines};
use rowcast_store::SchemaFile;
use rowcast_tables::{Catalogue, Code, Group, Problem, TableId, TableSchema, nearest};
use std::path::Path;

/// Forms that hold tables, but that are not read. Passing over one would lose its rows in silence.
const UNREAD: [&str; 9] =
    ["xlsx", "xlsm", "xls", "ods", "numbers", "sql", "db", "sqlite", "sqlite3"];

/// The lower-case name before the first dot, and the extension.
fn name_parts(path: &str) -> (String, String) {
    let name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let (stem, rest) = name.split_once('.').unwrap_or((&name, ""));
    (stem.trim().into(), rest.rsplit('.').next().unwrap_or(rest).into())
}

/// None if any cannot be read, as its tables' sheets would then be blamed too.
pub fn schema_files(folder: &Folder, report: &mut Report) -> Option<Vec<SchemaFile>> {
    let paths = report.keep(folder.list("schema"))?;
    let read = |path: String| {
        let text = decode(&folder.read(&path)?, None)
            .map_err(|problem| problem.file(&path).help("save it as UTF-8"))?;
        Ok(SchemaFile { path, sql: with_plain_newlines(&text) })
    };
    let paths = paths.into_iter().filter(|path| name_parts(path).1 == "sql");
    let files: Vec<_> = paths.map(|path| report.keep(read(path))).collect();
    files.into_iter().collect()
}

/// The table that a file under `tables/` fills; none if the file is no sheet.
pub fn table_for(catalogue: &Catalogue, path: &str) -> Result<Option<TableId>, Problem> {
    let (stem, extension) = name_parts(path);
    let found = catalogue.find(&stem);
    let table = match extension.as_str() {
        "csv" | "tsv" => found.map_err(|mut problem| {
            let prefixed = catalogue
                .fixed()
                .map(|(_, it)| it)
                .find(|it| it.name[it.group.prefix().len()..] == stem);
            let within = catalogue.fixed().map(|(_, it)| &it.name).filter(|&it| stem.contains(it));
            let help = match (prefixed, within.max_by_key(|name| name.len())) {
                (Some(table), _) => format!("did you mean {:?}?", table.name),
                (_, Some(name)) => {
                    format!("to fill {name}, call it {name}.csv or {name}.anything.csv")
                }
                _ => "declare it in schema/, or start the file's name with # for a note".into(),
            };
            problem.help.get_or_insert(help);
            problem.file(path)
        })?,
        "txt" if found.is_ok() => found?,
        _ if found.is_ok() && extension != "bak"
            || UNREAD.contains(&extension.as_str()) && stem != "thumbs" =>
        {
            return Err(Problem::new(
                Code::Sheet,
                "only delimited text, such as CSV, can fill tables",
            )
            .file(path)
            .help("save each sheet as a CSV named after its table, or start this name with #"));
        }
        _ => return Ok(None),
    };
    let why = match catalogue[table].group {
        Group::Media | Group::Db | Group::Init => return Ok(Some(table)),
        Group::Information => {
            "its rows are made in play; how a game starts belongs in an INIT table"
        }
        Group::Bookkeeping => "the build fills it",
    };
    Err(Problem::new(Code::UnknownTable, format!("{stem} takes no sheet: {why}")).file(path))
}

/// Whether a file that could not be used looks like a sheet of this table.
pub fn may_be_meant_for(path: &str, table: &TableSchema) -> bool {
    let (stem, _) = name_parts(path);
    stem.contains(&table.name)
        || nearest(&stem, [&table.name, &table.name[table.group.prefix().len()..]]).is_some()
}

/// Warns of what lies beside `game.toml`, where it is not read, and looks meant to be.
pub fn misplaced(folder: &Folder, catalogue: &Catalogue, report: &mut Report) {
    for name in folder.names_in(Path::new("")) {
        let (stem, extension) = name_parts(&name);
        let help = match nearest(&name, ["tables", "schema"]) {
            Some(meant) if !folder.has(meant) && name.to_lowercase() != meant => {
                format!("call it {meant}")
            }
            _ if catalogue.find(&stem).is_ok() && !extension.is_empty() => {
                "move it into tables/".into()
            }
            _ => continue,
        };
        report
            .push(Problem::new(Code::Ignored, "this is not read").file(name).help(help).warning());
    }
}
