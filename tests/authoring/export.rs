//! `export`, and the workbook that `new` can start from.

use super::{CLEAN, foes};
use crate::fixture::{Folder, rowcast, sample, unzipped};
use rowcast::Game;
use std::collections::HashMap;
use std::fs;

#[test]
fn each_form_of_a_folder_or_its_pack_can_replace_its_tables() {
    let source = Folder::copy_of(sample("outpost"))
        .with("tables/a.sql", "DELETE FROM db_binding WHERE control = 'key_w';");
    let hash = source.game().hash();
    for (game, form) in [source.path(), source.pack()]
        .iter()
        .flat_map(|it| ["csv", "xlsx", "sql"].map(|form| (it, form)))
    {
        let copy = Folder::copy_of(source.path());
        let tables = copy.beside("game/tables");
        rowcast(&["export", game, "--to", form, "-o", &tables]).fails_with(&["--force"]);
        fs::remove_dir_all(&tables).unwrap();
        rowcast(&["export", game, "--to", form, "-o", &tables]).done();
        assert_eq!((copy.game().hash(), copy.problems()), (hash.clone(), vec![]), "{game} {form}");
    }
}

#[test]
fn text_that_a_spreadsheet_would_run_is_guarded_in_csv() {
    let folder = foes("key,max_health,taunt\na,-1,=1+1\nb,1,@me");
    rowcast(&["export", &folder.path(), "--to", "csv", "-o", &folder.beside("out")]).done();
    let expected = "key,max_health,speed,flies,taunt\na,-1,1,,'=1+1\nb,1,1,,'@me\n";
    assert_eq!(fs::read_to_string(folder.beside("out/db_foe.csv")).unwrap(), expected);
}

#[test]
fn older_sheets_that_a_forced_export_leaves_are_pointed_out() {
    let folder = foes(CLEAN);
    let ran = rowcast(&[
        "export",
        &folder.path(),
        "--to",
        "xlsx",
        "-o",
        &folder.beside("game/tables"),
        "--force",
    ]);
    assert!(ran.messages.contains("such as db_foe.csv"), "{ran:?}");
}

#[test]
fn a_new_games_workbook_has_frozen_headers_notes_drop_downs_text_columns_and_tabs() {
    let scratch = Folder::empty();
    let [sheets, book] = ["a/demo", "b/demo"].map(|name| scratch.beside(name));
    rowcast(&["new", &sheets]).done();
    rowcast(&["new", &book, "--format", "xlsx"]).done();
    assert_eq!(Game::open(&book).unwrap().hash(), Game::open(&sheets).unwrap().hash());
    assert_eq!(fs::read_dir(format!("{book}/tables")).unwrap().count(), 1);

    let parts = unzipped(&fs::read(format!("{book}/tables/tables.xlsx")).unwrap()).into_iter();
    let parts: HashMap<_, _> =
        parts.map(|(name, bytes)| (name, String::from_utf8(bytes).unwrap())).collect();
    let number = |table: &str| {
        parts["xl/workbook.xml"]
            .split("<sheet ")
            .position(|it| it.contains(&format!("name=\"{table}\"")))
            .unwrap()
    };
    let sheet = |table| &parts[&format!("xl/worksheets/sheet{}.xml", number(table))];
    let tab = |table| sheet(table).split("tabColor rgb=").nth(1).unwrap()[..10].to_string();
    assert!(
        tab("init_block") == tab("init_level")
            && tab("init_block") != tab("db_sky")
            && tab("db_sky") != tab("media_model")
    );
    for words in
        ["state=\"frozen\"", "'db_material'!$A$2:", "'#choices'!", "<col min=\"1\" max=\"1\" width"]
    {
        assert!(sheet("init_block").contains(words), "{words}");
    }
    assert!(parts["xl/styles.xml"].contains("numFmtId=\"49\""));
    let game = Game::open(&book).unwrap();
    let catalogue = rowcast::internal::content(&game).catalogue();
    let comment = &catalogue[catalogue.find("init_level").unwrap()].columns[1].comment;
    assert!(parts[&format!("xl/comments{}.xml", number("init_level"))].contains(comment));
}
