//! Files of every released format open, and the engine's schema changes only with a step.

use crate::fixture::{Folder, camp, edit, look, rowcast};
use rowcast::internal;
use rowcast_author::Builder;
use rowcast_store::{FORMAT, FormatStep};
use rowcast_tables::{Cell, Digest, Hash};
use rusqlite::types::ValueRef;
use std::fs;
use std::path::{Path, PathBuf};

fn root(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn entries(folder: &str) -> Vec<PathBuf> {
    let mut all: Vec<_> =
        fs::read_dir(root(folder)).unwrap().map(|it| it.unwrap().path()).collect();
    all.sort();
    all
}

/// Of the schema's statements and marks, and of its default rows. Comments and spaces do not count.
fn schema_hash() -> String {
    let mut words = Vec::new();
    for path in
        [entries("schema"), entries("schema/defaults")].concat().iter().filter(|it| it.is_file())
    {
        for line in fs::read_to_string(path).unwrap().lines() {
            let is_sql = path.extension().is_some_and(|it| it == "sql");
            let (code, comment) = line.split_once("--").filter(|_| is_sql).unwrap_or((line, ""));
            let marks = comment.find('@').map_or("", |at| &comment[at..]);
            words.extend(code.split_whitespace().chain(marks.split_whitespace()).map(String::from));
        }
    }
    Hash::of_bytes(words.join(" ").as_bytes()).to_string()
}

#[test]
fn the_schema_is_that_of_the_last_step() {
    let formats: Vec<_> = internal::engine().formats.steps.iter().map(|it| it.format).collect();
    assert_eq!(formats, Vec::from_iter(1..=FORMAT));
    let stated =
        fs::read_to_string(entries("migrations").pop().unwrap().join("schema.hash")).unwrap();
    assert_eq!(
        stated.trim(),
        schema_hash(),
        "schema/ has changed: docs/formats.md says what to do"
    );
}

#[test]
fn the_pack_the_patch_and_the_save_of_every_format_open_whole() {
    for format in 1..=FORMAT {
        let copy = Folder::copy_of(root(&format!("tests/formats/{format}")));
        let [pack, patch, save] =
            ["game.pack", "update.patch", "game.save"].map(|it| copy.beside(&format!("game/{it}")));
        assert_eq!(look(&pack, "SELECT user_version FROM pragma_user_version"), format.to_string());
        let sql = "SELECT item, count, most, (SELECT round(-z) FROM info_body),
            (SELECT note FROM info_diary)
            FROM info_inventory JOIN db_item ON key = item";
        let found = |more: &[&str]| {
            let ran = rowcast(&[&["query", &pack, sql, "--save", &save], more].concat());
            assert_eq!(ran.messages, "");
            rowcast(
                &[
                    &["run", &pack, "--headless", "--ticks", "60", "--verify", "--load", &save],
                    more,
                ]
                .concat(),
            )
            .done();
            ran.done().lines().skip(1).collect::<String>().replace(".0", "")
        };
        assert_eq!(found(&[]), "coin,3,9,3,Arrived");
        assert_eq!(found(&["--patch", &patch]), "token,3,20,3,Arrived");
        rowcast(&["patch", "apply", &pack, &patch]).done();
        assert_eq!(found(&[]), "token,3,20,3,Arrived");
        let shot = copy.beside("shot.png");
        rowcast(&["run", &pack, "--headless", "--size", "64x64", "--screenshot", &shot]).done();
        let floor = rowcast_assets::Image::decode(&fs::read(shot).unwrap()).unwrap().pixel(32, 44);
        assert!(floor[0] > floor[1].saturating_add(25), "the baked lamp is red, and not {floor:?}");
        rowcast(&["unpack", &pack, "-o", &copy.beside("source")]).done();
        rowcast(&["check", &copy.beside("source")]).done();
    }
}

/// Gives an edited file the hash that `docs/formats.md` describes.
pub fn restate_hash(file: &str) {
    let db = rusqlite::Connection::open(file).unwrap();
    let sql = "SELECT group_concat(name) FROM sqlite_schema
        WHERE type = 'table' AND name != 'rowcast_meta'";
    let names = look(file, sql);
    let digest = |table| {
        let key = format!(
            "SELECT group_concat('\"' || name || '\"' ORDER BY pk)
             FROM pragma_table_info('{table}') WHERE pk"
        );
        let mut select =
            db.prepare(&format!("SELECT * FROM {table} ORDER BY {}", look(file, &key))).unwrap();
        let (width, mut digest) = (select.column_count(), Digest::default());
        let mut rows = select.query([]).unwrap();
        while let Some(row) = rows.next().unwrap() {
            (0..width).for_each(|column| {
                digest.push(match row.get_ref_unwrap(column) {
                    ValueRef::Null => Cell::Null,
                    ValueRef::Integer(it) => Cell::Integer(it),
                    ValueRef::Real(it) => Cell::Real(it),
                    ValueRef::Text(it) => Cell::Text(std::str::from_utf8(it).unwrap()),
                    ValueRef::Blob(it) => Cell::Blob(it),
                })
            });
        }
        (table, digest)
    };
    let hash = Hash::of_tables(names.split(',').map(digest));
    edit(file, &format!("UPDATE rowcast_meta SET value = '{hash}'"));
}

#[test]
fn a_later_engine_takes_a_pack_a_patch_and_a_save_through_its_steps() {
    let old = camp();
    let new = old.next("2").replace("tables/db_actor.csv", "50", "70");
    let (pack, save, patch) = (old.pack(), old.save(), new.patch(&old, "a.patch"));
    let (mut engine, bytes) = (internal::engine(), fs::read(&pack).unwrap());
    let sql =
        "CREATE TABLE db_zone (key TEXT PRIMARY KEY, size INTEGER NOT NULL DEFAULT 2) STRICT;";
    let own = look(&pack, "SELECT sql FROM rowcast_schema");
    engine.formats.steps.push(FormatStep {
        format: FORMAT + 1,
        pack_sql: format!(
            "UPDATE rowcast_schema SET sql = '{}'; CREATE TABLE db_zone (key);
             INSERT INTO db_zone VALUES ('b'), ('a'); UPDATE db_item SET most = most + 1;",
            format!("{own}{sql}").replace('\'', "''")
        ),
        save_sql: "UPDATE info_inventory SET count = count + 1".into(),
    });
    let built =
        Builder::new(engine, Path::new(&pack)).with_layers(&[patch.into()]).build(&|_| {}).unwrap();
    let (content, zones) = (&built.content, built.content.catalogue().find("db_zone").unwrap());
    assert_eq!(
        [content.cell(zones, 0, 0), content.cell(zones, 0, 1)],
        [Cell::Text("a"), Cell::Integer(2)]
    );
    assert_eq!(content.actors[content.actors.find("guard").unwrap()].health, 70.0);
    let loaded =
        rowcast_host::load(Path::new(&save), (content, &built.assets), &built.edition).unwrap();
    let counts: Vec<_> = loaded.world.info.inventories.iter().map(|it| it.count).collect();
    assert_eq!((counts, loaded.notes, &built.warnings[..]), (vec![4, 2], vec![], &[][..]));
    assert!(fs::read(&pack).unwrap() == bytes);
}
