//! Finds a game's schema files, sheets and SQL, and tells which table each sheet fills.

use crate::files::Files;
use crate::folder::extension;
use crate::report::Report;
use crate::source::{self, Form, Sheet};
use crate::sql::SqlFile;
use crate::text::{decode, essence, with_plain_newlines};
use crate::{Folder, ImportSettings, Progress};
use rowcast_store::{Database, SchemaFile};
use rowcast_tables::{Catalogue, Code, Group, Problem, TableId, TableSchema, nearest};
use std::path::Path;
use std::sync::Arc;

/// Forms that hold tables, but that are not read. Passing over one would lose its rows in silence.
const UNREAD: [&str; 8] = ["xlsb", "xltx", "fods", "ots", "numbers", "gsheet", "accdb", "mdb"];
/// What editors leave beside a file.
const LEFTOVERS: [&str; 6] = ["bak", "tmp", "swp", "orig", "sqbpro", "lock"];
/// Spreadsheets cut a sheet's name to this many letters.
pub const LONGEST_SHEET_NAME: usize = 31;

/// What `tables/` holds.
pub struct Sources {
    /// By table: its sheets, each with its file's path.
    pub sheets: Vec<Vec<(String, Arc<Sheet>)>>,
    /// By table: whether a source that could not be used may have been meant for it.
    pub incomplete: Vec<bool>,
    pub sql: Vec<Arc<SqlFile>>,
    pub overrides: Vec<(String, Arc<Sheet>)>,
}

/// The files that the last build read.
#[derive(Default)]
pub struct Shelf {
    settings: ImportSettings,
    sheets: Files<Result<Vec<Arc<Sheet>>, Problem>>,
    sql: Files<Arc<SqlFile>>,
}

/// A file's or a sheet's name before its first dot.
pub fn stem(name: &str) -> &str {
    name.split('.').next().unwrap_or(name).trim()
}

pub fn file_stem(path: &str) -> &str {
    stem(path.rsplit('/').next().unwrap_or(path))
}

/// The files in a folder that would give rows if it were a game's `tables/`.
pub fn sources_in(path: &Path) -> Vec<String> {
    let mut files = Folder::open(path).and_then(|folder| folder.list("")).unwrap_or_default();
    files.retain(|file| extension(file) == "sql" || Form::of_extension(&extension(file)).is_some());
    files
}

/// None if any cannot be read, as its tables' sheets would then be blamed too.
pub fn schema_files(folder: &Folder, report: &mut Report) -> Option<Vec<SchemaFile>> {
    let paths = report.keep(folder.list("schema"))?;
    let read = |path: String| {
        let text = decode(folder.read(&path)?, None)
            .map_err(|problem| problem.file(&path).help("save it as UTF-8"))?;
        Ok(SchemaFile { path, sql: with_plain_newlines(&text) })
    };
    let paths = paths.into_iter().filter(|path| extension(path) == "sql");
    let files: Vec<_> = paths.map(|path| report.keep(read(path))).collect();
    files.into_iter().collect()
}

/// The path of every file in the media folder, from there.
pub fn media_files(folder: &Folder, report: &mut Report) -> Vec<String> {
    let files = report.keep(folder.list("media")).unwrap_or_default();
    files.iter().filter_map(|it| Some(folder.bare(it).strip_prefix("media/")?.into())).collect()
}

impl Shelf {
    pub fn gather(
        &mut self,
        folder: &Folder,
        catalogue: &Catalogue,
        settings: ImportSettings,
        progress: Progress<'_>,
        report: &mut Report,
    ) -> Result<Sources, Problem> {
        if self.settings != settings {
            *self = Shelf { settings, ..Shelf::default() };
        }
        let mut sources = Sources {
            sheets: vec![Vec::new(); catalogue.len()],
            incomplete: vec![false; catalogue.len()],
            sql: Vec::new(),
            overrides: Vec::new(),
        };
        for path in folder.list("tables")? {
            let (extension, name) = (extension(&path), file_stem(&path));
            let is_named = || table_called(catalogue, name).is_some();
            let read = match Form::of_extension(&extension) {
                _ if extension == "sql" => {
                    let make = |bytes, _| Arc::new(SqlFile::new(&path, bytes, settings));
                    self.sql
                        .get(folder, &path, make)
                        .map(|it| sources.add_sql(catalogue, it, report))
                }
                Some(_)
                    if extension == "txt"
                        && !is_named()
                        && Group::of(&name.to_lowercase()).is_none() =>
                {
                    Ok(())
                }
                Some(Form::Database) if name.eq_ignore_ascii_case("thumbs") => Ok(()),
                Some(form) => self.sheets_of(folder, &path, form, progress).map(|sheets| {
                    sources.add(catalogue, &path, &sheets, report);
                }),
                None if LEFTOVERS.contains(&&*extension) || extension.contains('-') => Ok(()),
                None if UNREAD.contains(&&*extension) || is_named() => {
                    Err(Problem::new(Code::Workbook, "a file of this kind cannot fill tables")
                        .help("save it as CSV, XLSX, ODS, SQL or SQLite, or start its name with #"))
                }
                None => Ok(()),
            };
            if let Err(problem) = read {
                // Any table may be in a workbook that cannot be read.
                let holds_one =
                    Form::of_extension(&extension) == Some(Form::Delimited) || is_named();
                sources.doubt(catalogue, holds_one.then_some(name));
                report.push(problem.file(&path));
            }
        }
        self.sheets.sweep();
        self.sql.sweep();
        Ok(sources)
    }

    pub fn has_read(&self, path: &str, bytes: &[u8]) -> bool {
        self.sheets.has_read(path, bytes)
    }

    fn sheets_of(
        &mut self,
        folder: &Folder,
        path: &str,
        form: Form,
        progress: Progress<'_>,
    ) -> Result<Vec<Arc<Sheet>>, Problem> {
        // A database that a client has open changes while its own file stays the same.
        let is_open = form == Form::Database
            && Database::COMPANIONS.iter().any(|end| folder.has(&format!("{path}{end}")));
        if is_open {
            self.sheets.forget(path);
        }
        let sheets = self.sheets.get(folder, path, |bytes, earlier| {
            progress(format_args!("reading {path}"));
            let earlier = earlier.and_then(Result::ok).unwrap_or_default();
            source::open(
                form,
                bytes,
                self.settings,
                |end| folder.read(&format!("{path}{end}")).ok(),
                &earlier,
            )
        });
        let sheets = sheets?.clone();
        if is_open {
            self.sheets.forget(path);
        }
        sheets
    }
}

impl Sources {
    fn add_sql(&mut self, catalogue: &Catalogue, file: &Arc<SqlFile>, report: &mut Report) {
        report.extend(file.problems.iter().cloned());
        file.doubted
            .iter()
            .flat_map(|name| catalogue.find(name))
            .for_each(|it| self.incomplete[it.0] = true);
        self.sql.push(file.clone());
    }

    fn add(
        &mut self,
        catalogue: &Catalogue,
        path: &str,
        sheets: &[Arc<Sheet>],
        report: &mut Report,
    ) {
        for sheet in sheets {
            let name = sheet.name.as_deref().unwrap_or(file_stem(path));
            // A workbook's only sheet is often still called `Sheet1`.
            let by_file = || table_called(catalogue, file_stem(path)).filter(|_| sheets.len() == 1);
            let problem = match table_called(catalogue, name).or_else(by_file) {
                Some(table) if catalogue[table].group.is_authored() => {
                    self.sheets[table.0].push((path.into(), sheet.clone()));
                    continue;
                }
                // A database that was made from the whole schema has these too.
                Some(_) if sheet.form == Form::Database && !sheet.has_body() => continue,
                Some(table) => takes_no_rows(&catalogue[table]),
                None if sheet.form == Form::Delimited
                    && name.eq_ignore_ascii_case(crate::overrides::NAME) =>
                {
                    self.overrides.push((path.into(), sheet.clone()));
                    continue;
                }
                None => {
                    self.doubt(catalogue, Some(name));
                    no_such_table(catalogue, name, sheet.form)
                }
            };
            report.push(sheet.place(problem, path));
        }
    }

    /// The rows of a misnamed or unreadable sheet are not missing, so nothing that refers to them
    /// is at fault.
    fn doubt(&mut self, catalogue: &Catalogue, name: Option<&str>) {
        for (table, schema) in catalogue.authored() {
            let is_meant = |name| {
                may_be_meant_for(name, schema) || table_called(catalogue, name) == Some(table)
            };
            self.incomplete[table.0] |= name.is_none_or(is_meant);
        }
    }
}

/// The table that a sheet or a file of this name fills.
pub fn table_called(catalogue: &Catalogue, name: &str) -> Option<TableId> {
    let only = |is_it: &dyn Fn(&TableSchema) -> bool| {
        let mut found = catalogue.iter().filter(|(_, table)| is_it(table)).map(|(id, _)| id);
        found.next().filter(|_| found.next().is_none())
    };
    let (lower, whole) = (stem(name).to_lowercase(), name.to_lowercase());
    let has_alias = |table: &TableSchema, name: &str| {
        table.alias.as_ref().is_some_and(|it| essence(it) == essence(name))
    };
    only(&|table| table.name == whole)
        .or_else(|| only(&|table| has_alias(table, name)))
        .or_else(|| only(&|table| table.name == lower))
        .or_else(|| {
            only(&|table| has_alias(table, &lower) || essence(&table.name) == essence(&lower))
        })
        .or_else(|| {
            only(&|table| {
                name.chars().count() == LONGEST_SHEET_NAME && table.name.starts_with(&lower)
            })
        })
}

pub fn takes_no_rows(table: &TableSchema) -> Problem {
    let (code, help) = match table.group {
        Group::Information => (
            Code::GroupRule,
            "its rows are made in play; how a game starts belongs in an INIT table",
        ),
        _ => (Code::UnknownTable, "the build fills it"),
    };
    Problem::new(code, format!("{} takes no sheet and no SQL", table.name)).help(help)
}

fn no_such_table(catalogue: &Catalogue, name: &str, form: Form) -> Problem {
    let name = stem(name).to_lowercase();
    let tables = || catalogue.authored().map(|(_, table)| table);
    let prefixed = catalogue.likeness(&name);
    let within =
        tables().map(|it| &it.name).filter(|&it| name.contains(it)).max_by_key(|it| it.len());
    let (noun, end) = match form {
        Form::Delimited => ("file", ".csv"),
        Form::Workbook => ("sheet", ""),
        Form::Database => ("table", ""),
    };
    let help = match (prefixed, within) {
        (Some(meant), _) => format!("did you mean {meant:?}?"),
        (_, Some(name)) => format!("to fill {name}, call it {name}{end} or {name}.anything{end}"),
        _ => format!("declare it in schema/, or start the {noun}'s name with # for a note"),
    };
    let problem = Problem::new(Code::UnknownTable, format!("there is no table {name:?}"));
    problem.help(help)
}

/// Whether a name that no table has looks like this one's.
fn may_be_meant_for(name: &str, table: &TableSchema) -> bool {
    let name = stem(name).to_lowercase();
    name.contains(&table.name)
        || nearest(&name, [&table.name, &table.name[table.group.prefix().len()..]]).is_some()
}

/// Warns of what lies beside `game.toml`, where it is not read, and looks meant to be.
pub fn misplaced(folder: &Folder, catalogue: &Catalogue, report: &mut Report) {
    for name in folder.names_in(Path::new("")).iter().filter(|it| !crate::folder::is_skipped(it)) {
        let is_workbook = Form::of_extension(&extension(name)) == Some(Form::Workbook);
        let help = match nearest(name, ["tables", "schema", "scripts", "migrations"]) {
            Some(meant) if !folder.has(meant) && name.to_lowercase() != meant => {
                format!("call it {meant}")
            }
            _ if is_workbook || (name.contains('.') && table_called(catalogue, name).is_some()) => {
                "move it into tables/, or start its name with #".into()
            }
            _ if extension(name) == "luau" => "move it into scripts/".into(),
            _ => continue,
        };
        report.push(
            Problem::new(Code::Ignored, "this is not read")
                .file(folder.labelled(name))
                .help(help)
                .warning(),
        );
    }
}
