//! What loading does to a save of an earlier version.

use crate::fixture::{Folder, camp, look, rowcast};

const ITEMS: &str = "SELECT item, count FROM info_inventory";
const KINDS: &str = "SELECT spawn, actor FROM info_body WHERE spawn NOT NULL ORDER BY 1";

fn with_sql(folder: Folder, name: &str, sql: &str) -> Folder {
    folder.with(&format!("migrations/{name}.sql"), sql)
}

#[test]
fn the_rules_of_one_sheet_apply_at_once_and_only_once() {
    let old = camp();
    let new = old.next("2").renaming("0001_swap", "db_actor,guard,wolf\ndb_actor,wolf,guard");
    let (save, again) = (old.save(), new.beside("again.save"));
    assert_eq!(new.query_save(&save, KINDS), "left,wolf\nright,guard\n");
    rowcast(&["run", &new.path(), "--headless", "--load", &save, "--save", &again]).done();
    assert_eq!(new.next("3").query_save(&again, KINDS), "left,wolf\nright,guard\n");
    assert_eq!(look(&save, "SELECT actor FROM info_body WHERE spawn = 'left'"), "guard");
    assert_eq!(new.query_save(&new.save(), KINDS), "left,guard\nright,wolf\n");
}

#[test]
fn an_empty_new_key_drops_or_clears_and_stacks_merge() {
    let old = camp();
    let gone =
        "DELETE FROM db_item WHERE key = 'key'; DELETE FROM init_inventory WHERE item = 'key';";
    let new = |rule| old.next("2").with("tables/gone.sql", gone).renaming("0001_keys", rule);
    let save = old.save();
    assert_eq!(new("db_item,key,").query_save(&save, ITEMS), "coin,3\n");
    new("db_item,key,")
        .load(&save)
        .warns_of(&["dropping 1 row of info_inventory", "0001_keys.csv"]);
    assert_eq!(new("db_item,key,coin").query_save(&save, ITEMS), "coin,4\n");
    new("db_item,other,coin").load(&save).fails_with(&["would-lose", "\"key\""]);
}

#[test]
fn a_save_skips_many_versions_of_sheets_and_sql_in_their_order() {
    let old = camp();
    let new = (old.next("5").replace("schema/own.sql", "stage", "step"))
        .replace("scripts/main.luau", "stage", "step")
        .replace("tables/db_quest.csv", "2,water", "7,water")
        .replace("scripts/main.luau", "= 2", "= 7")
        .renaming("0001_a", "db_quest,2,5")
        .renaming("0003_c", "db_quest,5,7");
    let sql = "ALTER TABLE info_quest RENAME COLUMN stage TO step;
        UPDATE info_quest SET step = step +
            (SELECT reward / 10 + 1 FROM db_quest WHERE id = quest);";
    let new = with_sql(new, "0002_b", sql);
    assert_eq!(new.query_save(&old.save(), "SELECT * FROM info_quest"), "7,7,calm\n");
}

#[test]
fn sql_about_a_table_that_came_after_the_save_is_passed_over() {
    let old = camp();
    let schema = "CREATE TABLE info_tab (who TEXT PRIMARY KEY, cents INTEGER NOT NULL) STRICT;";
    let sql = "ALTER TABLE info_tab ADD COLUMN cents INTEGER;
        UPDATE info_tab SET cents = dollars * 100; ALTER TABLE info_tab DROP COLUMN dollars;
        INSERT INTO info_tab (who, cents) SELECT item, count FROM info_inventory;";
    let new = with_sql(old.next("3").with("schema/tab.sql", schema), "0001_cents", sql);
    assert_eq!(new.query_save(&old.save(), "SELECT * FROM info_tab"), "coin,3\nkey,1\n");
}

#[test]
fn check_finds_what_is_wrong_with_a_migration() {
    for (name, text, place) in [
        ("1_a.csv", "table,old_key,new_key", "bad-migration migrations/1_a.csv"),
        ("0001_a.csv", "table,old_key\ndb_item,a", "missing-value migrations/0001_a.csv"),
        (
            "0001_a.csv",
            "table,old_key,new_key\nitem,a,b",
            "bad-migration migrations/0001_a.csv, cell A2",
        ),
        ("0001_a.csv", "table,old_key,new_key\ndb_item,a,b\ndb_item,a,c", "duplicate-key"),
        (
            "0001_a.sql",
            "\nUPDATE info_quest SAT stage = 1",
            "bad-migration migrations/0001_a.sql, line 2",
        ),
        ("0001_a.sql", "DELETE FROM db_item", "bad-migration migrations/0001_a.sql, line 1"),
        ("0001_a.sql", "ATTACH 'other.db' AS other", "bad-migration"),
        ("0001_a.sql", "UPDATE info_quest SET stage = random()", "bad-migration"),
    ] {
        let problems = camp().with(&format!("migrations/{name}"), text).problems();
        assert!(problems.len() == 1 && problems[0].starts_with(place), "{text}: {problems:?}");
    }
}

#[test]
fn values_are_clamped_to_new_limits_and_each_is_reported() {
    let old = camp();
    let new = (old.next("2").replace("schema/own.sql", "<= 9", "<= 3"))
        .replace("tables/db_actor.csv", "50", "35")
        .replace("tables/db_item.csv", "99", "2")
        .replace("tables/init_inventory.csv", "3", "2");
    let save = old.save();
    new.load(&save).warns_of(&[
        "stage was 4, and is now 3",
        "health was 50, and is now 35",
        "count was 3",
    ]);
    let sql = "SELECT stage, health FROM info_quest, info_body WHERE spawn = 'left'";
    assert_eq!(new.query_save(&save, sql), "3,35\n");
}

#[test]
fn bodies_caught_in_moved_geometry_are_freed_and_the_rest_stay_put() {
    let old = camp().with("../input.csv", "tick,action,value\n0,forward,1\n60,forward,0");
    let (save, input) = (old.beside("a.save"), old.beside("input.csv"));
    rowcast(&[
        "run",
        &old.path(),
        "--headless",
        "--input",
        &input,
        "--ticks",
        "200",
        "--save",
        &save,
    ])
    .done();
    let z = look(&save, "SELECT z FROM info_body WHERE spawn IS NULL");
    let walls = [format!("0.3,{z},2,4,2"), "9.2,0,2,1.5,2".into()];
    let new = old.next("2").blocks("x,z,width,height,depth", &walls);
    let ran = new.load(&save);
    assert_eq!(ran.messages.matches("caught in a wall").count(), 2, "{}", ran.messages);
    let sql = "SELECT x BETWEEN -1.5 AND -0.9, abs(y) < 0.1 FROM info_body WHERE spawn IS NULL";
    assert_eq!(new.query_save(&save, sql), "1,1\n");
    let others = "SELECT * FROM info_body WHERE spawn NOT NULL";
    assert_eq!(new.query_save(&save, others), old.query_save(&save, others));
}
