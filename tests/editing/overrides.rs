//! Rows from workbooks, SQL and the engine are changed by rules, and never in their own files.

use super::{armoury, diff, duplicate, files, get, open, remove, row, saved, set};
use crate::fixture::{Folder, rowcast, xlsx};
use rowcast_author::Edit;
use rowcast_tables::Value;

const HEADER: &str = "table,key,column,value,was\n";

fn book(harm: &str) -> Vec<u8> {
    xlsx(&[("db_gun", &format!("key,harm\nbow,{harm}\naxe,3"))], |_| {})
}

#[test]
fn an_edit_of_a_workbooks_row_is_a_rule_that_explain_shows_and_check_minds() {
    let folder = armoury().with("tables/arms.xlsx", book("6"));
    let (before, mut desk) = (files(&folder), open(&folder));
    set(&mut desk, ["db_gun", "bow", "harm"], "7");
    assert_eq!(set(&mut desk, ["db_gun", "bow", "harm"], "8.5").overrides, 1);
    desk.save().unwrap();
    assert_eq!(
        diff(&folder, &before),
        [
            format!("tables/overrides.csv +{}", HEADER.trim()),
            "tables/overrides.csv +db_gun,bow,harm,8.5,6".into()
        ]
    );
    assert_eq!(
        (folder.query("SELECT harm FROM db_gun WHERE key = 'bow'"), folder.problems()),
        ("8.5\n".into(), Vec::new())
    );
    let told = rowcast(&["explain", &folder.path(), "db_gun", "bow"]).done();
    assert!(told.contains("the override in tables/overrides.csv, cell D2, in place of 6 from tables/arms.xlsx, sheet db_gun, cell B2"), "{told}");
    let source = &rowcast(&["explain", &folder.path(), "db_gun", "bow", "--json"]).json()["values"]
        [1]["source"];
    assert_eq!([&source["kind"], &source["hides"]["source"]["cell"]], ["override", "B2"]);

    folder.write("tables/arms.xlsx", book("20"));
    let ran = rowcast(&["check", &folder.path()]);
    let told = ran.messages.clone() + &ran.done();
    assert!(
        [
            "warning[stale-override]",
            "replaced 6, and now hides 20 from tables/arms.xlsx",
            "cell E2"
        ]
        .iter()
        .all(|it| told.contains(it)),
        "{told}"
    );
    set(&mut desk, ["db_gun", "bow", "harm"], "8.5");
    assert_eq!(saved(&mut desk, &folder, "overrides"), format!("{HEADER}db_gun,bow,harm,8.5,20\n"));
    desk.edit("", vec![Edit::Revert { row: row(&desk, "db_gun", "bow"), column: "harm".into() }])
        .unwrap();
    assert_eq!(
        (saved(&mut desk, &folder, "overrides"), get(&desk, ["db_gun", "bow", "harm"])),
        (HEADER.into(), "20".into())
    );
}

#[test]
fn what_sql_or_the_engine_has_set_is_overridden_and_the_rest_of_a_csv_row_is_not() {
    let sql = "INSERT INTO db_gun (key) VALUES ('axe'); UPDATE db_gun SET harm = harm * 2;";
    let folder = armoury().table("db_gun", "key,harm,words\nbow,6,\n").with("tables/tune.sql", sql);
    let (before, mut desk) = (files(&folder), open(&folder));
    set(&mut desk, ["db_gun", "bow", "harm"], "5");
    set(&mut desk, ["db_gun", "bow", "words"], "twang");
    set(&mut desk, ["db_setting", "game", "tick_rate"], "30");
    desk.edit(
        "",
        vec![Edit::Set {
            row: row(&desk, "db_gun", "bow"),
            column: "reach".into(),
            value: Some(Value::Null),
        }],
    )
    .unwrap();
    assert_eq!(duplicate(&mut desk, "db_gun", "axe"), "axe_1");
    remove(&mut desk, "db_gun", "axe");
    let rules = "db_gun,bow,harm,5,12\ndb_setting,game,tick_rate,30,60\ndb_gun,bow,reach,(empty),5\ndb_gun,axe,*,delete,\n";
    assert_eq!(saved(&mut desk, &folder, "overrides"), format!("{HEADER}{rules}"));
    assert_eq!(files(&folder)["tables/tune.sql"], before["tables/tune.sql"]);
    assert_eq!(folder.query("SELECT key, words, reach FROM db_gun"), "axe_1,,5\nbow,twang,\n");
    assert_eq!(folder.problems(), [""; 0]);
}

#[test]
fn a_rule_that_is_wrong_names_its_cell() {
    for (rule, problem) in [
        ("db_gum,bow,harm,2,6", "unknown-table tables/overrides.csv, cell A2"),
        ("info_body,1,x,2,6", "group-rule tables/overrides.csv, cell A2"),
        ("db_gun,sling,harm,2,6", "stale-override tables/overrides.csv, table db_gun, cell B2"),
        ("db_gun,bow,hram,2,6", "unknown-column tables/overrides.csv, table db_gun, cell C2"),
        ("db_gun,bow,harm,-2,6", "failed-check tables/overrides.csv, table db_gun, cell D2"),
        ("db_gun,bow,*,,", "wrong-type tables/overrides.csv, table db_gun, cell D2"),
        ("db_gun,bow,key,axe,bow", "duplicate-key tables/overrides.csv, table db_gun, cell D2"),
        (
            "db_gun,bow,harm,2,6\ndb_gun,bow,Harm,3,6",
            "duplicate-key tables/overrides.csv, table db_gun, cell B",
        ),
    ] {
        let found = armoury()
            .with("tables/arms.xlsx", book("6"))
            .table("overrides", format!("{HEADER}{rule}"))
            .problems();
        assert!(found.len() == 1 && found[0].starts_with(problem), "{found:?} is not {problem}");
    }
}

#[test]
fn a_mod_may_have_overrides_too() {
    let (folder, layer) = (
        armoury().with("tables/arms.xlsx", book("6")),
        Folder::empty().table("overrides", format!("{HEADER}db_gun,axe,*,delete,")),
    );
    assert_eq!(
        rowcast(&["query", &folder.pack(), "SELECT key FROM db_gun", "--patch", &layer.path()])
            .done(),
        "key\nbow\n"
    );
}

#[test]
fn sql_sees_the_overrides_of_a_table_that_it_only_reads() {
    let sql = "INSERT INTO db_mode SELECT key, 1, harm - 10 FROM db_gun;";
    let folder = armoury().with("tables/arms.xlsx", book("6")).with("tables/modes.sql", sql);
    let mut desk = open(&folder);
    set(&mut desk, ["db_gun", "bow", "harm"], "3.375");
    assert_eq!(get(&desk, ["db_mode", "bow, 1", "rate"]), "-6.625");
    set(&mut desk, ["db_mode", "axe, 1", "rate"], "-2");
    let rules = "db_gun,bow,harm,3.375,6\ndb_mode,\"axe, 1\",rate,-2,-7\n";
    assert_eq!(saved(&mut desk, &folder, "overrides"), format!("{HEADER}{rules}"));
    assert_eq!(folder.problems(), [""; 0]);
}

#[test]
fn the_overrides_of_keyless_rows_follow_them_through_edits_and_check_tells_if_they_slip() {
    let sql = "INSERT INTO db_sale VALUES ('bow', 5), ('bow', 6), ('bow', 7);";
    let folder = armoury()
        .table("db_gun", "key\nbow")
        .table("db_sale", "gun,price\nbow,1\n")
        .with("tables/sales.sql", sql);
    let mut desk = open(&folder);
    set(&mut desk, ["db_sale", "bow, 4", "price"], "70");
    remove(&mut desk, "db_sale", "bow, 2");
    duplicate(&mut desk, "db_sale", "bow, 1");
    desk.save().unwrap();
    assert_eq!(
        (folder.query("SELECT price FROM db_sale"), folder.problems()),
        ("1\n1\n6\n70\n".into(), Vec::new())
    );
    folder.write("tables/db_sale.csv", "gun,price\nbow,1\n");
    assert_eq!(folder.problems().iter().filter(|it| it.starts_with("stale-override")).count(), 2);
}

#[test]
fn a_row_whose_key_is_anothers_is_listed_in_a_table_that_has_overrides() {
    let folder = armoury()
        .table("db_gun", "key,harm\nbow,6\nbow,3\n")
        .table("overrides", format!("{HEADER}db_gun,bow,reach,1,5"));
    let mut desk = open(&folder);
    let listing = desk.tables().listing("db_gun").unwrap();
    let row = listing.name(listing.rows()[1] as usize);
    desk.edit("", vec![Edit::Set { row, column: "key".into(), value: Some("axe".into()) }])
        .unwrap();
    assert_eq!(saved(&mut desk, &folder, "db_gun"), "key,harm\nbow,6\naxe,3\n");
}
