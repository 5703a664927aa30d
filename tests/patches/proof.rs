//! `patch make` refuses what would strand a save, and takes the rule that it prints.

use crate::fixture::{Folder, camp, rowcast};
use std::fs;

/// Adds to `new` the file that its refusal prints, which must then be enough.
#[track_caller]
fn mended(old: &Folder, new: Folder, words: &[&str]) -> Folder {
    let ran = new.prove(old);
    assert!(!fs::exists(new.beside("new.patch")).unwrap());
    let (mut file, mut text) = (String::new(), String::new());
    for error in ran.messages.split("error[").skip(1) {
        let path = &error[error.find("migrations/").expect(error)..];
        file = path.split([' ', ';']).next().unwrap().into();
        let lines = error.split("\n\n").nth(1).unwrap().lines();
        let is_header = |it: &&str| it.starts_with("table,") && !text.is_empty();
        text += &String::from_iter(lines.filter(|it| !is_header(it)).map(|it| format!("{it}\n")));
    }
    ran.fails_with(words);
    let new = new.with(&file, text);
    new.prove(old).warns_of(&["cannot see", "scripts"]);
    new
}

#[test]
fn a_removed_key_needs_a_rule_and_a_lookalike_is_offered() {
    let old = camp();
    let new = (old.next("2").replace("tables/db_actor.csv", "guard", "warden"))
        .replace("tables/init_spawn.csv", "guard", "warden")
        .replace("tables/init_spawn.csv", "\nbox,room,,crate,,9,3", "");
    let new = mended(&old, new, &["db_actor,guard,warden", "init_spawn,box,\n", "info_body"]);
    let sql = "SELECT actor, (SELECT count(*) FROM info_prop) FROM info_body WHERE spawn = 'left'";
    assert_eq!(new.query_save(&old.save(), sql), "warden,0\n");
}

#[test]
fn what_no_save_can_hold_may_go_freely() {
    let old = camp().blocks("x", &["30"]).table("db_material", "key\nmud");
    let new = old.next("2").without("tables/db_material.csv");
    new.with("tables/gone.sql", "DELETE FROM init_block WHERE x = 30").prove(&old).done();
}

#[test]
fn a_renumbering_needs_rules_or_a_word_that_it_is_none() {
    let old = camp();
    let new =
        || old.next("2").table("db_quest", "id,name,reward\n1,water,20\n2,wood,10\n3,fire,30");
    let swapped = mended(&old, new(), &["name has moved", "db_quest,1,2\ndb_quest,2,1"]);
    assert_eq!(swapped.query_save(&old.save(), "SELECT quest FROM info_quest"), "1\n");
    new().renaming("0001_same", "db_quest,1,1\ndb_quest,2,2").prove(&old).done();
}

#[test]
fn a_rule_must_lead_to_a_row() {
    let old = camp();
    let new = old.next("2").replace("tables/db_quest.csv", "3,fire", "4,flame");
    new.renaming("0001_a", "db_quest,3,5")
        .prove(&old)
        .fails_with(&["\"3\" to \"5\", which is no row"]);
}

#[test]
fn a_changed_information_table_needs_sql_that_really_mends_it() {
    let old = camp().script("on('joined', function() rows.insert(info_quest, { quest = 2 }) end)");
    let new = |from, to| old.next("2").replace("schema/own.sql", from, to);
    let renamed = mended(&old, new("stage", "step"), &["RENAME COLUMN stage TO step"]);
    assert_eq!(renamed.query_save(&old.save(), "SELECT step FROM info_quest"), "1\n");
    mended(&old, new("mood TEXT", "due REAL DEFAULT 5, mood TEXT"), &["due is new"]);
    new("<= 9", "<= 5").prove(&old).done();
    new("'grim'", "'grim', 'glad'").prove(&old).done();

    let column = "ALTER TABLE info_quest ADD COLUMN due INTEGER";
    for ((from, to), lame, fault, good) in [
        (
            ("'grim'", "'dour'"),
            "SELECT * FROM info_quest",
            "mood must be",
            "UPDATE info_quest SET mood = 'dour' WHERE mood = 'grim'",
        ),
        (
            ("stage", "step"),
            "DELETE FROM info_quest WHERE 0",
            "the column stage",
            "ALTER TABLE info_quest DROP stage",
        ),
        (
            ("mood TEXT", "due INTEGER NOT NULL, mood TEXT"),
            column,
            "due needs a value",
            &format!("{column} DEFAULT 3"),
        ),
    ] {
        let with = |sql: &str| new(from, to).with("migrations/0001_a.sql", sql).prove(&old);
        new(from, to).prove(&old).fails_with(&["info_quest has changed", "0001_tables.sql"]);
        with(lame).fails_with(&[fault]);
        with(good).done();
    }
    let typo = new("stage", "step")
        .with("migrations/0001_a.sql", "ALTER TABLE info_quest RENAME stag TO step");
    typo.prove(&old).fails_with(&["migrations/0001_a.sql, line 1", "stag"]);
}

#[test]
fn a_shipped_migration_stays_as_it_is_and_new_ones_come_after_it() {
    let old = camp().renaming("0002_a", "db_item,token,coin");
    let new = || old.next("2");
    new()
        .renaming("0002_a", "db_item,token,gem")
        .prove(&old)
        .fails_with(&["0002_a.csv", "been edited"]);
    new().without("migrations/0002_a.csv").prove(&old).fails_with(&["0002_a.csv", "has gone"]);
    new().renaming("0001_b", "db_item,a,gem").prove(&old).fails_with(&["sorts before", "0003_"]);
    new()
        .with("migrations/0002_a.csv", "new_key;table;old_key\r\ncoin;db_item;token\r\n")
        .prove(&old)
        .done();
}

#[test]
fn a_retired_key_comes_back_only_as_the_same_row() {
    let old = camp().renaming("0001_a", "db_item,token,gem");
    old.next("2")
        .table("db_item.more", "key\ntoken")
        .prove(&old)
        .fails_with(&["retires the key \"token\""]);
    let back = old.next("2").replace("tables/db_item.csv", "gem", "token");
    back.replace("tables/init_spawn.csv", "gem", "token")
        .renaming("0002_b", "db_item,gem,token")
        .prove(&old)
        .done();
}

#[test]
fn a_script_that_names_a_lost_key_is_warned_of_and_real_saves_catch_it() {
    let script =
        "on('tick', function()\n if world.tick() == 300 then print(db_item['gem'].most) end end)";
    let old = camp().with("scripts/late.luau", script);
    let new = (old.next("2").replace("tables/db_item.csv", "gem", "jewel"))
        .replace("tables/init_spawn.csv", "gem", "jewel")
        .renaming("0001_a", "db_item,gem,jewel");
    new.prove(&old).warns_of(&["\"gem\", which was a key of db_item", "scripts/late.luau, line 2"]);
    let make = |new: &Folder| {
        let (patch, saves) = (new.beside("a.patch"), old.beside(""));
        rowcast(&["patch", "make", &old.path(), &new.path(), "-o", &patch, "--saves", &saves])
    };
    make(&new).fails_with(&["holds no save"]);
    let save = old.save();
    make(&new).fails_with(&[&save, "scripts/late.luau, line 2"]);
    make(&new.replace("scripts/late.luau", "gem", "jewel")).warns_of(&["1 save loaded and ran"]);
}

#[test]
fn another_game_or_an_earlier_version_is_no_update() {
    let old = camp();
    old.next("2").replace("game.toml", "test", "other").prove(&old).fails_with(&["wrong-game"]);
    old.prove(&old.next("2")).fails_with(&["goes back from version 2 to 1"]);
}

#[test]
fn sql_that_only_names_a_table_mends_nothing() {
    let log =
        "CREATE TABLE info_log (quest INTEGER REFERENCES db_quest, step INTEGER CHECK (step <= 20),
        name TEXT REFERENCES db_quest (name), tag TEXT, PRIMARY KEY (quest, step)) STRICT;";
    let old = camp().with("schema/log.sql", log);
    let new = |from, to| old.next("2").replace("schema/log.sql", from, to);
    let idle = "UPDATE info_log SET tag = tag";
    for (new, sql, words) in [
        (new("(quest, step)", "(quest)"), idle, "info_log"),
        (new("tag TEXT", "tag TEXT UNIQUE"), idle, "another row has this value"),
        (new("20", "10"), idle, "step must be"),
        (new("tag TEXT", "tag TEXT REFERENCES db_item"), idle, "db_item"),
        (
            new("tag TEXT", "tag TEXT, pet INTEGER NOT NULL DEFAULT 0 REFERENCES info_body"),
            "ALTER TABLE info_log ADD pet DEFAULT 0",
            "info_body",
        ),
        (old.next("2").replace("tables/db_quest.csv", "fire", "flame"), idle, "\"fire\""),
    ] {
        new.prove(&old).fails_with(&["info_log has changed"]);
        new.with("migrations/0001_a.sql", sql)
            .prove(&old)
            .fails_with(&["after the new migrations", words]);
    }
    for sql in [
        "UPDATE info_body SET health = NULL",
        "UPDATE info_inventory SET item = 'typo' WHERE item = 'gem'",
    ] {
        old.next("2")
            .with("migrations/0001_a.sql", sql)
            .prove(&old)
            .fails_with(&["after the new migrations"]);
    }
}

#[test]
fn keys_with_commas_keys_in_rings_and_levels_that_become_prefabs_get_rules_that_work() {
    let schema = "CREATE TABLE db_pair (a TEXT, b TEXT, PRIMARY KEY (a, b)) STRICT;
        CREATE TABLE db_x (key TEXT PRIMARY KEY REFERENCES db_y REFERENCES db_z) STRICT;
        CREATE TABLE db_y (key TEXT PRIMARY KEY REFERENCES db_x) STRICT;
        CREATE TABLE db_z (key TEXT PRIMARY KEY REFERENCES db_x) STRICT;
        CREATE TABLE info_pair (id INTEGER PRIMARY KEY, x TEXT REFERENCES db_x, a TEXT, b TEXT,
            FOREIGN KEY (a, b) REFERENCES db_pair) STRICT;";
    let old =
        (camp().with("schema/more.sql", schema).table("init_level.more", "key,sequence\ncave,1"))
            .table("db_pair", "a,b\n\"Hi,you\\\",x\nk,l")
            .table("init_start.more", "key,level\nmouth,cave");
    let old = ["db_x", "db_y", "db_z"].into_iter().fold(old, |all, it| all.table(it, "key\nk"));
    let new = (old.next("2").table("db_pair", "a,b\nk,l").without("tables/init_start.more.csv"))
        .table("init_level.more", "key,prefab\ncave,true");
    let new = mended(&old, new, &["db_pair", "init_level,cave,"]);
    assert_eq!(new.query_save(&old.save(), "SELECT level FROM info_progress"), "room\n");
}

#[test]
fn a_rule_for_nothing_and_a_step_that_has_moved_are_warned_of() {
    let old = (camp().table("init_action", "key,cause\ngo,start"))
        .table("init_step", "action,number,delay,verb,item\ngo,1,5,give,gem");
    let steps = "action,number,delay,verb,item\ngo,1,,give,coin\ngo,2,5,give,gem";
    let new = old.next("2").table("init_step", steps).renaming("0001_a", "db_itm,a,b");
    new.prove(&old).warns_of(&["db_itm \"a\", which no base has", "init_step,\"go, 1\",\"go, 2\""]);
}
