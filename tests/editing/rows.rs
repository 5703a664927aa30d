//! Edits that reach many cells: renaming, deleting, pasting and SQL.

use super::{armoury, await_build, diff, files, get, open, remove, row, saved, set, text, try_set};
use crate::fixture::{Folder, rowcast};
use rowcast_author::{Desk, Landing};

fn stocked() -> Folder {
    armoury()
        .table("db_gun", "key,harm\nbow,6\naxe,3\n")
        .table("db_kit", "key,main,spares\nlight,bow,\"axe, bow\"\n")
        .table("db_mode", "gun,number,rate\nbow,1,2\naxe,1,4\n")
        .table("db_sale", "gun,price\nbow,10\naxe,5\nbow,10\n")
}

#[test]
fn a_new_key_is_followed_by_references_lists_children_and_sql() {
    let sql = "INSERT INTO db_kit VALUES ('heavy', 'bow', NULL); INSERT INTO db_kit SELECT 'own_' || harm, key, NULL FROM db_gun;";
    let folder = stocked().with("tables/kits.sql", sql).script("print('bow')");
    let (before, mut desk) = (files(&folder), open(&folder));
    let done = set(&mut desk, ["db_gun", "bow", "key"], "longbow");
    assert_eq!((done.followers, &done.scripts[..]), (7, &["scripts/main.luau".to_string()][..]));
    desk.save().unwrap();
    let added = Vec::from_iter(
        diff(&folder, &before)
            .into_iter()
            .filter_map(|it| Some(it.split_once(" +")?.1.to_string())),
    );
    let expected = [
        "longbow,6",
        "light,longbow,\"axe,longbow\"",
        "longbow,1,2",
        "longbow,10",
        "longbow,10",
        "table,key,column,value,was",
        "db_kit,heavy,main,longbow,bow",
    ];
    assert_eq!(added, expected);
    assert_eq!(folder.problems(), [""; 0]);
    desk.undo().unwrap();
    desk.save().unwrap();
    assert_eq!(files(&folder), before);
}

#[test]
fn the_rule_that_a_rename_offers_is_the_one_that_a_patch_needs() {
    let folder = Folder::floor()
        .table("db_prop", "key\nbox")
        .table("init_level.more", "key,prefab\npile,true")
        .table("init_spawn", "key,level,prop\ntop,pile,box")
        .table("init_placement", "key,level,prefab,x\nleft,room,pile,3")
        .table("init_action", "key,level,cause\nfirst,room,start")
        .table("init_step", "action,number,verb,spawn\nfirst,1,spawn,left/top");
    let (old, patch, mut desk) = (folder.pack(), folder.beside("new.patch"), open(&folder));
    for (cell, new, count) in [
        (["init_placement", "left", "key"], "west", 2),
        (["db_prop", "box", "key"], "crate", 1),
        (["init_spawn", "top", "key"], "peak", 2),
    ] {
        await_build(&mut desk);
        let rules = set(&mut desk, cell, new).rules;
        assert_eq!(rules.len(), count, "{rules:?}");
        desk.save().unwrap();
        rowcast(&["patch", "make", &old, &folder.path(), "-o", &patch]).fails_with(&["migration"]);
        desk.add_migration().unwrap();
        desk.save().unwrap();
        rowcast(&["patch", "make", &old, &folder.path(), "-o", &patch]).done();
    }
    assert_eq!(get(&desk, ["init_step", "first,1", "spawn"]), "west/peak");
    assert_eq!(
        text(&folder, "migrations/0002_rename_crate.csv"),
        "table,old_key,new_key\ndb_prop,box,crate\n"
    );
    assert!(
        try_set(&mut desk, ["db_material", "plain", "key"], "bare")
            .err()
            .unwrap()
            .message
            .contains("engine's rows")
    );
    let copy = super::duplicate(&mut desk, "db_prop", "crate");
    assert_eq!(set(&mut desk, ["db_prop", &copy, "key"], "barrel").rules, []);
}

#[test]
fn a_deleted_row_takes_its_children_and_leaves_its_lists_and_other_references_are_problems() {
    let folder = stocked();
    let mut desk = open(&folder);
    remove(&mut desk, "db_gun", "bow");
    assert_eq!(saved(&mut desk, &folder, "db_kit"), "key,main,spares\nlight,bow,axe\n");
    assert_eq!(
        [text(&folder, "tables/db_mode.csv"), text(&folder, "tables/db_sale.csv")],
        ["gun,number,rate\naxe,1,4\n", "gun,price\naxe,5\n"]
    );
    await_build(&mut desk);
    assert_eq!(
        Vec::from_iter(desk.problems.iter().map(|it| it.place.cell_name().unwrap())),
        ["B2"]
    );
}

#[test]
fn a_new_row_of_any_table_of_the_engines_has_what_it_needs_or_says_what_it_lacks() {
    let folder = Folder::copy_of(crate::fixture::sample("starter"));
    let (mut desk, mut added) = (open(&folder), 0);
    for table in Vec::from_iter(desk.tables().listings().map(|it| it.schema().name.clone())) {
        let listing = desk.tables().listing(&table).unwrap();
        let row = desk.nursery().row(&listing, &[], listing.keyed().first().copied());
        match row.and_then(|it| desk.edit("", vec![it])) {
            Ok(done) => added += done.added.len(),
            Err(problem) => assert!(
                problem.message.contains("none is free") || listing.schema().single,
                "{problem}"
            ),
        }
    }
    await_build(&mut desk);
    let wrong =
        Vec::from_iter(desk.problems.iter().filter(|it| {
            ["duplicate-key", "bad-sheet", "unknown-column"].contains(&it.code.name())
        }));
    assert!(added > 45 && wrong.is_empty(), "{added} {wrong:?}");
}

fn paste(
    desk: &mut Desk,
    text: &str,
    (from, height): (usize, usize),
    columns: std::ops::Range<usize>,
) -> Result<(), String> {
    let listing = desk.tables().listing("db_gun").unwrap();
    let edits =
        desk.pasted(&listing, text, Landing { rows: &listing.rows()[from..], height, columns });
    edits.and_then(|it| desk.edit("", it)).map(drop).map_err(|it| it.message)
}

#[test]
fn a_spreadsheets_cells_land_by_place_or_by_header_and_all_or_none_do() {
    let folder = armoury().table("db_gun", "key,harm\nbow,6\naxe,3\n");
    let mut desk = open(&folder);
    paste(&mut desk, "2,5\r\n", (0, 2), 1..2).unwrap();
    paste(&mut desk, "axe\t4\tWAHR\r\nsling\t\t\t\"a\nb\"\r\n", (1, 1), 0..1).unwrap();
    paste(&mut desk, "Harm\t#why\tKey\n9\tdear\tbow\n1\t\tpike\n", (2, 1), 3..4).unwrap();
    let expected = "key,harm,loud,words\nbow,9\naxe,4,true\nsling,,,\"a\nb\"\npike,1,,\n";
    assert_eq!(saved(&mut desk, &folder, "db_gun"), expected);
    assert!(
        paste(&mut desk, "1\nmany", (0, 1), 1..2)
            .unwrap_err()
            .contains("in row 2 of it harm must be a number")
    );
    assert!(paste(&mut desk, "1\t2", (0, 1), 4..5).unwrap_err().contains("past the last column"));
    paste(&mut desk, "axe\t-0\nbow\t3.375", (0, 1), 0..1).unwrap();
    assert!(saved(&mut desk, &folder, "db_gun").contains("\nbow,3.375\naxe,0,true"));
}

#[test]
fn a_pasted_number_that_the_games_decimal_comma_leaves_in_doubt_is_refused() {
    let folder = armoury().table("db_gun", "key;harm\nbow;6\n");
    folder.write("game.toml", text(&folder, "game.toml") + "\n[import]\ndecimal = ','");
    let mut desk = open(&folder);
    assert!(
        paste(&mut desk, "1.234", (0, 1), 1..2).unwrap_err().contains("could be 1.234 or 1234")
    );
    paste(&mut desk, "1,234", (0, 1), 1..2).unwrap();
    assert_eq!(get(&desk, ["db_gun", "bow", "harm"]), "1.234");
}

#[test]
fn the_rules_that_are_owed_lead_from_first_keys_to_last_through_saves_undo_and_redo() {
    let folder = stocked();
    let mut desk = open(&folder);
    let owed = |desk: &Desk| {
        Vec::from_iter(desk.owed().rules.iter().map(|it| format!("{} {}", it.old, it.new)))
    };
    set(&mut desk, ["db_gun", "bow", "key"], "b");
    desk.save().unwrap();
    set(&mut desk, ["db_gun", "b", "key"], "c");
    set(&mut desk, ["db_gun", "c", "key"], "d");
    set(&mut desk, ["db_gun", "axe", "key"], "bow");
    assert_eq!(owed(&desk), ["bow d", "axe bow"]);
    (0..2).for_each(|_| desk.undo().unwrap());
    assert_eq!(owed(&desk), ["bow c"]);
    desk.redo().unwrap();
    desk.add_migration().unwrap();
    assert_eq!(owed(&desk), [""; 0]);
    desk.undo().unwrap();
    assert_eq!(owed(&desk), ["bow d"]);
    set(&mut desk, ["db_gun", "d", "key"], "bow");
    assert_eq!(owed(&desk), [""; 0]);
}

#[test]
fn an_edit_makes_no_row_of_a_repeated_header_and_no_blank_line_of_a_row() {
    let folder = armoury().schema("-- @keyless\nCREATE TABLE db_note (words TEXT, size REAL);");
    let folder = folder.table("db_note", "words\nhi\n");
    let mut desk = open(&folder);
    assert!(
        try_set(&mut desk, ["db_note", "1", "words"], "")
            .err()
            .unwrap()
            .message
            .contains("blank line")
    );
    let folder = armoury().table("db_gun", "key,harm\nbow,6\nkey,harm\naxe,3\n");
    let mut desk = open(&folder);
    set(&mut desk, ["db_gun", "axe", "words"], "chop");
    assert_eq!(
        saved(&mut desk, &folder, "db_gun"),
        "key,harm,words\nbow,6\nkey,harm,words\naxe,3,chop\n"
    );
}

#[test]
fn sql_that_writes_changes_just_those_cells_of_the_files() {
    let folder = stocked();
    let (before, mut desk) = (files(&folder), open(&folder));
    let sql =
        "UPDATE db_gun SET harm = harm * 1.2 WHERE harm > 4; DELETE FROM db_sale WHERE rowid = 2;
        INSERT INTO db_mode VALUES ('bow', 2, 8); REPLACE INTO db_mode VALUES ('axe', 1, 5)";
    let edits = desk.edits_of(sql).unwrap().unwrap();
    desk.edit("", edits).unwrap();
    desk.save().unwrap();
    assert_eq!(text(&folder, "tables/db_sale.csv").matches("bow").count(), 1);
    let lines = [
        "db_gun.csv -bow,6",
        "db_mode.csv -axe,1,4",
        "db_gun.csv +bow,7.2",
        "db_mode.csv +bow,2,8",
        "db_mode.csv +axe,1,5",
    ];
    assert_eq!(diff(&folder, &before), lines.map(|it| format!("tables/{it}")));
    assert!(desk.edits_of("SELECT 1").is_none());
    for sql in [
        "UPDATE db_gun SET harm = -1",
        "UPDATE db_gun SET key = 'x' WHERE harm = 3",
        "DELETE FROM info_body",
    ] {
        assert!(desk.edits_of(sql).unwrap().is_err(), "{sql}");
    }
    let (listing, bow) = desk.tables().find(&row(&desk, "db_gun", "bow")).unwrap();
    assert_eq!(
        desk.tables().referrers(&listing, bow).iter().map(|it| it.2.len()).sum::<usize>(),
        5
    );
}
