//! The editor: its changes to the files, its panels in this process, and its real window.

mod disk;
mod overrides;
mod panels;
mod rows;
mod sheets;
mod user;
mod viewport;
#[cfg(target_os = "linux")]
mod window;

use crate::fixture::{Folder, wait_for};
use rowcast::{Problem, internal};
use rowcast_author::{Desk, Done, Edit, RowName};
use std::collections::BTreeMap;
use std::path::Path;

const GUNS: &str = "
    CREATE TABLE db_gun (
      key TEXT PRIMARY KEY,
      harm REAL NOT NULL DEFAULT 1 CHECK (harm >= 0),
      loud INTEGER NOT NULL DEFAULT 0, -- @flag
      words TEXT,
      reach INTEGER DEFAULT 5
    );
    CREATE TABLE db_kit (
      key TEXT PRIMARY KEY,
      main TEXT REFERENCES db_gun,
      spares TEXT -- @list of db_gun
    );
    CREATE TABLE db_mode (gun TEXT REFERENCES db_gun, number INTEGER, rate REAL, PRIMARY KEY (gun, number));
    CREATE TABLE db_sale (gun TEXT NOT NULL REFERENCES db_gun, price INTEGER);";

fn armoury() -> Folder {
    Folder::empty().schema(GUNS)
}

fn open(folder: &Folder) -> Desk {
    let journals = folder.beside("journals");
    Desk::open(internal::builder(folder.path().as_ref(), &[]), Some(journals.as_ref())).unwrap()
}

fn row(desk: &Desk, table: &str, key: &str) -> RowName {
    RowName::new(table, desk.tables().catalogue().named(table).unwrap().key_from(key).unwrap())
}

/// As if it were typed.
fn try_set(desk: &mut Desk, [table, key, column]: [&str; 3], text: &str) -> Result<Done, Problem> {
    let schema = desk.tables().catalogue().named(table).unwrap();
    let value = desk.parse(schema, schema.column(column).unwrap(), text)?;
    desk.edit(
        "a test",
        vec![Edit::Set { row: row(desk, table, key), column: column.into(), value }],
    )
}

#[track_caller]
fn set(desk: &mut Desk, cell: [&str; 3], text: &str) -> Done {
    try_set(desk, cell, text).unwrap()
}

#[track_caller]
fn get(desk: &Desk, [table, key, column]: [&str; 3]) -> String {
    let (listing, row) =
        desk.tables().find(&row(desk, table, key)).unwrap_or_else(|| panic!("there is no {key}"));
    listing.named(row, column).to_string()
}

fn remove(desk: &mut Desk, table: &str, key: &str) -> Done {
    desk.edit("a test", vec![Edit::Remove(row(desk, table, key))]).unwrap()
}

fn duplicate(desk: &mut Desk, table: &str, key: &str) -> String {
    let (listing, row) = desk.tables().find(&row(desk, table, key)).unwrap();
    let copy = desk.nursery().copy(&listing, row, &[]).unwrap();
    desk.edit("a test", vec![copy]).unwrap().added[0].key_text()
}

fn await_build(desk: &mut Desk) {
    wait_for("the build", || {
        desk.attend();
        desk.progress().is_none().then_some(())
    });
}

fn text(folder: &Folder, path: &str) -> String {
    std::fs::read_to_string(folder.inside(path)).unwrap()
}

/// One of `tables/`, after a save.
#[track_caller]
fn saved(desk: &mut Desk, folder: &Folder, table: &str) -> String {
    desk.save().unwrap();
    text(folder, &format!("tables/{table}.csv"))
}

fn files(folder: &Folder) -> BTreeMap<String, Vec<u8>> {
    let root = folder.path();
    let entries = walkdir::WalkDir::new(&root)
        .into_iter()
        .map(Result::unwrap)
        .filter(|it| it.file_type().is_file());
    let name = |it: &Path| it.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
    entries.map(|it| (name(it.path()), std::fs::read(it.path()).unwrap())).collect()
}

/// The lines that have gone from each file since it was like this, and those that have come.
fn diff(folder: &Folder, before: &BTreeMap<String, Vec<u8>>) -> Vec<String> {
    let now = files(folder);
    let only = |sign, one: &BTreeMap<String, Vec<u8>>, other: &BTreeMap<String, Vec<u8>>| {
        let lines = |bytes: &[u8]| {
            Vec::from_iter(String::from_utf8_lossy(bytes).split_inclusive('\n').map(String::from))
        };
        let changed = one.iter().filter(|it| other.get(it.0) != Some(it.1));
        let lines = changed.flat_map(|(path, bytes)| {
            let others = other.get(path).map_or(Vec::new(), |it| lines(it));
            lines(bytes)
                .into_iter()
                .filter(move |it| !others.contains(it))
                .map(move |it| format!("{path} {sign}{}", it.trim_end()))
        });
        Vec::from_iter(lines)
    };
    [only('-', before, &now), only('+', &now, before)].concat()
}
