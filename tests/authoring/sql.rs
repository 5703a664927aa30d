//! A game's SQL reshapes its sheets, and can do nothing else.

use super::{CLEAN, FOES, foes};
use crate::fixture::Folder;
use rowcast::Code;

fn after(sql: &str) -> Folder {
    foes(CLEAN).with("tables/a.sql", sql)
}

#[test]
fn statements_run_after_the_sheets_in_the_order_of_their_paths() {
    let folder = after(
        "BEGIN TRANSACTION; -- A ; in a comment.
         INSERT INTO db_foe (key, max_health) SELECT 'big_' || key, max_health * 2 FROM db_foe;
         DELETE FROM db_foe WHERE key LIKE '%ogre';
         COMMIT;",
    )
    .with("tables/b/1.sql", "UPDATE db_foe SET max_health = max_health * 10, taunt = 'a;b'")
    .with("tables/c.sql", "\u{feff}update DB_FOE set max_health = max_health + 1;\r\n");
    assert_eq!(folder.query("SELECT * FROM db_foe"), "bat,71,0.25,1,a;b\nbig_bat,141,1,,a;b\n");
}

#[test]
fn a_staging_table_feeds_sql_and_is_in_no_pack() {
    let folder = Folder::empty()
        .schema(&format!("{FOES} CREATE TABLE staging_wide (kind TEXT, easy INT, hard INT);"))
        .table("staging_wide", "kind,easy,hard\nbat,1,5")
        .with(
            "tables/a.sql",
            "INSERT INTO db_foe (key, max_health) SELECT kind, easy FROM staging_wide
             UNION ALL SELECT 'hard_' || kind, hard FROM staging_wide;",
        );
    assert_eq!(folder.query("SELECT key, max_health FROM db_foe"), "bat,1\nhard_bat,5\n");
    assert_eq!(
        folder.query("SELECT count(*) FROM sqlite_schema WHERE name LIKE 'staging%'"),
        "0\n"
    );
}

#[test]
fn an_insert_replaces_an_engines_row_and_an_upsert_an_authors() {
    let folder = after(
        "INSERT INTO db_actor (key, walk_speed) VALUES ('player', 9);
         INSERT INTO db_foe (key, max_health) VALUES ('bat', 1)
           ON CONFLICT (key) DO UPDATE SET max_health = 8;",
    );
    assert_eq!(folder.query("SELECT walk_speed FROM db_actor"), "9\n");
    assert_eq!(folder.query("SELECT max_health, speed FROM db_foe LIMIT 1"), "8,0.25\n");
}

#[test]
fn every_fault_is_reported_in_one_run_with_its_line() {
    let folder = Folder::level().with(
        "tables/a.sql",
        "INSERT INTO init_block (key, level, width) VALUES
           ('a', 'room', 1),
           ('b', 'rom', 1),
           ('c', 'room', -1),
           ('a', 'room', 'wide');
         UPDATE init_block SET
           widht = 2;
         UPDATE init_blok SET x = 1;
         UPDATE init_level SET gravity = 1 WHERE key = 'hall';
         DELETE init_start;",
    );
    let found: Vec<_> = folder
        .problems()
        .iter()
        .map(|it| {
            let line = it.split("line ").nth(1).unwrap().split(' ').next().unwrap();
            format!("{line} {}", it.split(' ').next().unwrap())
        })
        .collect();
    let expected = [
        "3 unknown-key",
        "4 failed-check",
        "5 wrong-type",
        "5 duplicate-key",
        "7 unknown-column",
        "8 unknown-table",
        "9 no-effect",
        "10 bad-sql",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_fault_that_an_update_brings_is_blamed_on_its_line_and_not_on_the_cell() {
    let folder = Folder::level().with("tables/a.sql", "\nUPDATE init_start SET level = 'hall';");
    assert_eq!(
        folder.error().place.to_string(),
        r#"tables/a.sql, table init_start, line 2 (row "in", column "level")"#
    );
    let twice = after("INSERT INTO db_foe (key, max_health) VALUES ('ogre', 1);").error();
    assert!(twice.message.contains("tables/db_foe.csv, row 3"), "{twice}");
}

#[test]
fn a_failed_insert_is_not_blamed_again_on_what_refers_to_its_rows() {
    let folder = Folder::empty().table("init_start", "key,level\nin,room");
    let error = folder.with("tables/a.sql", "INSERT INTO init_level (key) VALUES 'room';").error();
    assert_eq!(error.code, Code::Sql);
}

#[test]
fn sql_cannot_reach_outside_write_information_or_differ_between_builds() {
    let scratch = Folder::empty();
    let other = scratch.beside("other.db");
    let set = |value: &str| format!("UPDATE db_foe SET taunt = {value};");
    for (sql, code) in [
        (format!("ATTACH '{other}' AS other;"), Code::Sql),
        (format!("VACUUM INTO '{other}';"), Code::Sql),
        ("PRAGMA writable_schema = ON;".into(), Code::Sql),
        ("CREATE TABLE db_more (a);".into(), Code::Sql),
        ("DROP TABLE db_foe;".into(), Code::Sql),
        ("INSERT INTO info_clock (tick) VALUES (5);".into(), Code::GroupRule),
        ("DELETE FROM rowcast_game;".into(), Code::UnknownTable),
        ("DELETE FROM sqlite_master;".into(), Code::UnknownTable),
        (set(&format!("load_extension('{other}')")), Code::Sql),
        (set("random()"), Code::Sql),
        ("INSERT INTO db_foe (rowid, key, max_health) VALUES (1e18, 'a', 1);".into(), Code::Sql),
        (set("hex(RANDOMBLOB(4))"), Code::Sql),
        (set("date('n' || 'ow')"), Code::Sql),
        (set("unixepoch()"), Code::Sql),
        (set("CURRENT_TIMESTAMP"), Code::Sql),
        (set("(SELECT file FROM pragma_database_list)"), Code::Sql),
    ] {
        let error = after(&sql).error();
        assert_eq!((error.code, error.place.row), (code, Some(1)), "{sql}\n{error}");
    }
    assert!(!std::fs::exists(other).unwrap());
}

#[test]
fn sql_may_generate_rows_with_recursion_json_and_mathematics() {
    let folder = after(
        "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3)
         INSERT INTO db_foe (key, max_health) SELECT 'rat_' || i, pow(2, i) FROM n;
         DELETE FROM db_foe WHERE key IN (SELECT value FROM json_each('[\"bat\", \"ogre\"]'));
         UPDATE db_foe SET speed = round(sin(radians(30)), 3);",
    );
    assert_eq!(folder.query("SELECT max_health, speed FROM db_foe"), "2,0.5\n4,0.5\n8,0.5\n");
}

#[test]
fn rules_are_judged_after_the_last_file() {
    let folder = Folder::floor()
        .with("tables/a.sql", "UPDATE init_block SET width = -5;")
        .with("tables/b.sql", "UPDATE init_block SET width = abs(width);");
    assert_eq!(folder.query("SELECT width FROM init_block"), "5\n");
}

#[test]
fn nothing_that_was_written_is_dropped_in_silence() {
    for (sql, code, line) in [
        ("UPDATE db_foe SET speed = 2;\n/* oops\nUPDATE db_foe SET speed = 3;", Code::Sql, 2),
        (
            "UPDATE db_actor SET walk_speed = 9;\nINSERT INTO db_actor (key) VALUES ('player');",
            Code::DuplicateKey,
            2,
        ),
        (
            "INSERT INTO db_sky (key) VALUES ('own');
             UPDATE db_sky SET key = 'own' WHERE key = 'day';",
            Code::DuplicateKey,
            2,
        ),
    ] {
        let error = after(sql).error();
        assert_eq!((error.code, error.place.row), (code, Some(line)), "{sql}\n{error}");
    }
}

#[test]
fn a_reference_to_a_row_that_sql_has_removed_names_the_line() {
    for sql in [
        "DELETE FROM init_level",
        "DELETE FROM init_level WHERE key = 'room'",
        "UPDATE init_level SET key = 'hall'",
    ] {
        let error = Folder::level().with("tables/a.sql", format!("\n{sql};")).error();
        assert!(error.help.as_ref().unwrap().starts_with("tables/a.sql, line 2"), "{sql}\n{error}");
    }
}

#[test]
fn a_clients_dump_of_rows_runs_as_it_is() {
    let dump = "PRAGMA foreign_keys=OFF;\nBEGIN TRANSACTION;
        INSERT INTO \"main\".\"db_foe\" VALUES('imp',3,1.0,NULL,replace('a\\nb','\\n',char(10)));
        DELETE FROM sqlite_sequence;\nINSERT INTO sqlite_sequence VALUES('db_foe',1);\nCOMMIT;";
    assert_eq!(after(dump).query("SELECT taunt FROM db_foe WHERE key = 'imp'"), "\"a\nb\"\n");
}
