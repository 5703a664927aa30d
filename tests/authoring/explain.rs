//! `explain`.

use crate::fixture::{Folder, rowcast, xlsx};
use serde_json::json;

fn game() -> Folder {
    let schema = "CREATE TABLE db_shot (key TEXT PRIMARY KEY, harm INT,
          speed REAL DEFAULT 2, size REAL DEFAULT 1);
        CREATE TABLE db_gun (key TEXT, mode INT, shot TEXT REFERENCES db_shot,
          spare TEXT, -- @list of db_shot
          PRIMARY KEY (key, mode));";
    Folder::empty()
        .schema(schema)
        .with(
            "tables/arms.xlsx",
            xlsx(&[("db_shot", "key,harm,speed\npellet,1,3\nbolt,5,")], |_| {}),
        )
        .table("db_gun", "key,mode,shot,spare\nbow,1,bolt,\nbow,2,pellet,\"pellet,bolt\"")
        .with("tables/tune.sql", "\nUPDATE db_shot SET harm = 6 WHERE key = 'bolt';")
}

#[test]
fn each_value_has_its_cell_its_line_or_its_default_and_each_referrer_its_cell() {
    let expected = r#"db_shot "bolt"
  key    "bolt"  tables/arms.xlsx, sheet db_shot, cell A3
  harm   6       tables/tune.sql, table db_shot, line 2
  speed  2       the column's default; tables/arms.xlsx, sheet db_shot, cell C3 is empty
  size   1       the column's default

referred to by 1 row of db_gun, in shot
  bow, 1  tables/db_gun.csv, cell C2

referred to by 1 row of db_gun, in spare
  bow, 2  tables/db_gun.csv, cell D3
"#;
    assert_eq!(rowcast(&["explain", &game().path(), "db_shot", "bolt"]).done(), expected);
}

#[test]
fn a_key_of_several_columns_is_given_in_parts_or_with_commas() {
    let folder = game();
    let parts = rowcast(&["explain", &folder.path(), "db_gun", "bow", "2", "--json"]).json();
    assert_eq!(parts, rowcast(&["explain", &folder.path(), "db_gun", "bow,2", "--json"]).json());
    let source = json!({
        "kind": "written", "file": "tables/db_gun.csv", "sheet": null, "row": 3, "cell": "C3",
    });
    assert_eq!(
        parts["values"][2],
        json!({ "column": "shot", "value": "pellet", "source": source })
    );
}

#[test]
fn a_pack_has_values_and_referrers_and_a_wrong_key_gets_a_mend() {
    let folder = game();
    let found = rowcast(&["explain", &folder.pack(), "db_shot", "bolt", "--json"]).json();
    assert_eq!(
        (&found["values"][1]["value"], &found["referrers"][1]["key"]),
        (&json!(6), &json!("bow, 2"))
    );
    assert!(
        rowcast(&["explain", &folder.path(), "db_actor", "player"])
            .done()
            .contains("the engine's default row")
    );
    rowcast(&["explain", &folder.path(), "db_shot", "blot"])
        .fails_with(&["did you mean \"bolt\"?"]);
    rowcast(&["explain", &folder.path(), "db_gun", "bow"]).fails_with(&["key, mode"]);
}
