//! A save that skips a version ends as one that goes through each.

use crate::fixture::{Folder, camp, edit, rowcast};

/// The camp with these tables too, and a save in which they have these rows.
fn first(schema: &str, rows: &str) -> (Folder, String) {
    let folder = camp().script("").with("schema/plus.sql", schema);
    let save = folder.save();
    edit(&save, rows);
    (folder, save)
}

fn without_wood(old: &Folder, rule: &str) -> Folder {
    old.next("2").replace("tables/db_quest.csv", "\n1,wood,10", "").renaming("0001_a", rule)
}

/// Each step must be proved. Gives what the query finds in the last version, by either way.
#[track_caller]
fn at_the_end(versions: [&Folder; 3], save: &str, sql: &str) -> String {
    let [first, second, third] = versions;
    let between = second.beside("between.save");
    second.prove(first).done();
    third.prove(second).done();
    third.prove(first).done();
    rowcast(&["run", &second.path(), "--headless", "--load", save, "--save", &between]).done();
    assert_eq!(third.query_save(save, sql), third.query_save(&between, sql));
    third.query_save(save, sql)
}

#[test]
fn a_dropped_key_clears_and_cascades_as_the_schema_of_its_time_says() {
    let (old, save) = first(
        "CREATE TABLE info_pet (name TEXT PRIMARY KEY, quest INTEGER REFERENCES db_quest) STRICT;
         CREATE TABLE info_trick (trick TEXT PRIMARY KEY, pet TEXT NOT NULL REFERENCES info_pet,
             goal INTEGER NOT NULL REFERENCES info_quest) STRICT;",
        "INSERT INTO info_quest (quest) VALUES (1), (2); INSERT INTO info_pet VALUES ('rex', 1);
         INSERT INTO info_trick VALUES ('sit', 'rex', 1), ('beg', 'rex', 2)",
    );
    let second = without_wood(&old, "db_quest,1,\ndb_quest,2,8").replace(
        "tables/db_quest.csv",
        "2,w",
        "8,w",
    );
    second.load(&save).warns_of(&["clearing a cell in 1 row of info_pet", "1 row of info_trick"]);
    let third = (second.next("3").replace("schema/plus.sql", "info_pet", "info_beast"))
        .replace("schema/plus.sql", ", quest ", ", task ")
        .with(
            "migrations/0002_b.sql",
            "ALTER TABLE info_pet RENAME quest TO task; ALTER TABLE info_pet RENAME TO info_beast",
        );
    let sql = "SELECT * FROM info_beast, info_trick";
    assert_eq!(at_the_end([&old, &second, &third], &save, sql), "rex,,beg,rex,8\n");
}

#[test]
fn sql_reads_fixed_rows_under_the_keys_of_its_time() {
    let (old, save) = first(
        "ALTER TABLE db_quest ADD COLUMN prize TEXT DEFAULT 'gem' REFERENCES db_item;",
        "INSERT INTO info_quest (quest) VALUES (1)",
    );
    let sql = "ALTER TABLE info_quest ADD COLUMN owed TEXT;
        UPDATE info_quest SET (stage, owed) =
            (SELECT reward / 5, prize FROM db_quest WHERE id = quest)";
    let second = (old.next("2").with("migrations/0001_a.sql", sql)).replace(
        "schema/own.sql",
        "mood TEXT",
        "owed TEXT NOT NULL REFERENCES db_item, mood TEXT",
    );
    let third = (second.next("3").replace("schema/plus.sql", "'gem'", "'coin'"))
        .table("db_quest", "id,name,reward\n2,wood,10\n1,water,20\n3,fire,30")
        .renaming("0002_b", "db_quest,1,2\ndb_quest,2,1\ndb_item,gem,coin\ndb_item,coin,gem");
    let found =
        at_the_end([&old, &second, &third], &save, "SELECT quest, stage, owed FROM info_quest");
    assert_eq!(found, "2,2,coin\n");

    let hasty = second.next("3").replace("schema/plus.sql", "prize", "gift");
    hasty.prove(&second).fails_with(&["0001_a.sql reads prize of db_quest"]);
}

#[test]
fn merged_rows_are_reported_and_a_single_row_stays() {
    let (old, save) = first(
        "CREATE TABLE info_chair (seat TEXT PRIMARY KEY,
             quest INTEGER UNIQUE REFERENCES db_quest) STRICT;
         -- @single
         CREATE TABLE info_purse (one INTEGER PRIMARY KEY DEFAULT 1,
             gold INTEGER NOT NULL DEFAULT 0,
             goal INTEGER NOT NULL DEFAULT 3 REFERENCES db_quest) STRICT;",
        "INSERT INTO info_chair VALUES ('a', 1), ('b', 2);
         UPDATE info_purse SET gold = 90, goal = 1",
    );
    let (merged, dropped) = (without_wood(&old, "db_quest,1,2"), without_wood(&old, "db_quest,1,"));
    merged.prove(&old).done();
    merged.load(&save).warns_of(&["dropping 1 row of info_chair"]);
    assert_eq!(merged.query_save(&save, "SELECT * FROM info_chair"), "b,2\n");
    assert_eq!(dropped.query_save(&save, "SELECT gold, goal FROM info_purse"), "90,3\n");
}

#[test]
fn a_row_that_sql_deletes_takes_its_dependants_along() {
    let old = camp();
    let new =
        old.next("2").with("migrations/0001_a.sql", "DELETE FROM info_body WHERE actor = 'wolf'");
    new.prove(&old).done();
    assert_eq!(
        new.query_save(&old.save(), "SELECT actor FROM info_body ORDER BY 1"),
        "guard\nplayer\n"
    );
}

#[test]
fn a_mods_migrations_are_for_its_own_saves_whatever_it_and_they_are_called() {
    let game = camp();
    let manifest = ("mod.toml", "id = 'rich'");
    let sql = (
        "migrations/0001_a.sql",
        "UPDATE info_inventory SET count = count * 10 WHERE item = 'coin'",
    );
    let (old, new) =
        (game.add_mod("rich-1", &[manifest]), game.add_mod("rich-2", &[manifest, sql]));
    let (plain, modded) = (game.save(), game.beside("modded.save"));
    rowcast(&["run", &game.path(), "--headless", "--patch", &old, "--save", &modded]).done();
    let later = game.next("2").with(sql.0, "DELETE FROM info_quest");
    for (save, expected) in [(plain, "3"), (modded, "30")] {
        let sql = "SELECT max(count) AS most FROM info_inventory";
        let ran = rowcast(&["query", &later.path(), sql, "--patch", &new, "--save", &save]);
        assert_eq!((&*ran.messages, ran.out), ("", format!("most\n{expected}\n")));
    }
}
