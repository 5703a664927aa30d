//! Reads the `migrations/` of a game or a mod.

use crate::draft::Draft;
use crate::folder::extension;
use crate::report::Report;
use crate::source::{Form, Sheet};
use crate::text::{decode, with_plain_newlines};
use crate::{Folder, ImportSettings, order, sheet};
use rowcast_store::{Strictness, migrate};
use rowcast_tables::{
    Catalogue, Cell, Code, Column, Content, Dump, Group, Migration, Problem, Renames, TableSchema,
    Transit, Type, spell_key, split_key,
};
use std::collections::BTreeMap;
use std::sync::Arc;

/// By name.
pub type Migrations = BTreeMap<String, Migration>;

pub fn gather(
    folder: &Folder,
    catalogue: &Catalogue,
    settings: ImportSettings,
    report: &mut Report,
) -> Migrations {
    let mut all = Migrations::new();
    for path in report.keep(folder.list("migrations")).unwrap_or_default() {
        let (name, kind) = (folder.bare(&path).trim_start_matches("migrations/"), extension(&path));
        if kind == "txt" || kind != "sql" && Form::of_extension(&kind).is_none() {
            continue;
        }
        let mut read = || {
            let (mut sql, mut renames) = (None, Renames::default());
            match &*kind {
                "sql" if is_numbered(name) => {
                    sql =
                        Some(with_plain_newlines(&decode(folder.read(&path)?, settings.encoding)?));
                }
                "csv" if is_numbered(name) => {
                    let sheet = Sheet::delimited(folder.read(&path)?, settings)?;
                    renames = rules_in(&sheet, &path, catalogue, settings, report);
                }
                _ => {
                    let message = "a migration is called NNNN_name.csv or NNNN_name.sql";
                    let help =
                        "start with four digits, as in 0001_guards.csv, and use no subfolder";
                    return Err(Problem::new(Code::Migration, message).help(help));
                }
            }
            Ok(Migration { name: folder.labelled(name), sql, renames })
        };
        let read = read().map_err(|it| it.file(&path));
        all.extend(report.keep(read).map(|it| (it.name.clone(), it)));
    }
    all
}

fn is_numbered(name: &str) -> bool {
    let has_number = |(number, _): (&str, &str)| {
        number.len() == 4 && number.bytes().all(|it| it.is_ascii_digit())
    };
    name.split_once('_').is_some_and(has_number) && !name.contains(['/', '\n', '\r'])
}

fn sheet_schema() -> TableSchema {
    let [table, old, new] = ["table", "old_key", "new_key"].map(|it| Column::plain(it, Type::Text));
    TableSchema::loose(
        "a migration",
        vec![table, old, Column { nullable: true, ..new }],
        vec![0, 1],
    )
}

fn rules_in(
    sheet: &Sheet,
    path: &str,
    catalogue: &Catalogue,
    settings: ImportSettings,
    report: &mut Report,
) -> Renames {
    let (mut draft, mut own) = (Draft::new(Arc::new(sheet_schema())), Report::default());
    sheet::read(sheet, path, settings, &mut draft, &mut own);
    order::settle(&mut draft, &mut own);
    // Every rule would drop its key.
    if !own.has_errors() && draft.sources.iter().any(|it| it.positions[2].is_none()) {
        own.push(Problem::new(Code::MissingValue, "the sheet has no column new_key").file(path));
    }
    let mut renames = Renames::default();
    for &row in draft.order.iter().filter(|&&it| draft.is_sound(it)) {
        let text =
            |column| draft.cell(row, column).as_text().map(str::trim).filter(|it| !it.is_empty());
        let table = text(0).unwrap_or_default().to_lowercase();
        // The table itself may have gone since.
        if Group::of(&table).is_none_or(|it| it > Group::Init) {
            let message = format!("{table:?} is no MEDIA, DB or INIT table");
            let mut problem = Problem::new(Code::Migration, message);
            problem.help = Some(match catalogue.likeness(&table).filter(|it| *it != table) {
                Some(meant) => format!("did you mean {meant:?}?"),
                None => "a rule renames a fixed row; INFORMATION is changed with SQL".into(),
            });
            own.push(draft.place(problem, row, Some(0)));
        }
        let parts = catalogue.named(&table).map_or(usize::MAX, |it| it.key().len());
        let tidy = |key: &str| spell_key(split_key(key, parts).iter().map(|it| Cell::Text(it)));
        renames.add(&table, &tidy(text(1).unwrap_or_default()), text(2).map(tidy).as_deref());
    }
    report.extend(own.finish().into_iter().map(|mut problem| {
        (problem.place.table, problem.place.key) = (None, None);
        problem
    }));
    renames
}

/// The file that gives a migration.
pub fn text_of(migration: &Migration) -> String {
    let lines = migration.renames.rules().into_iter().map(|(table, old, new)| {
        let spelt = |key: &str| match sheet::cell::needs_apostrophe(key) {
            true => format!("'{key}"),
            false => key.into(),
        };
        Renames::line(table, &spelt(old), new.map(spelt).as_deref()) + "\n"
    });
    let sheet = || format!("table,old_key,new_key\n{}", lines.collect::<String>());
    migration.sql.clone().unwrap_or_else(sheet)
}

/// Runs them all on a save that has no tables, which shows what would fail on any.
pub fn rehearse(content: &Content) -> Result<(), Problem> {
    let mut transit = Transit::new(Dump::default(), Vec::new());
    migrate(&mut transit, content, &content.migration_list(), Strictness::AnySave)
}
