//! A sheet as people and spreadsheets save it gives the rows of a clean one.

use super::{CLEAN, FOES, foes};
use crate::fixture::Folder;
use rowcast::{Cell, Code};

fn importing(folder: Folder, setting: &str) -> Folder {
    folder.with(
        "game.toml",
        format!("id = 'test'\ntitle = 'Test'\nversion = '1'\n[import]\n{setting}"),
    )
}

#[test]
fn everyday_forms_give_the_same_content() {
    let clean = foes(CLEAN).game().hash();
    let utf16: Vec<_> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(foes(utf16).game().hash(), clean);
    for sheet in [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , "),
        CLEAN.replace(',', ";").replace('.', ","),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
        format!("\u{feff}{CLEAN}"),
        format!("Foes of the north\n\n{}", CLEAN.replace('\n', ",,\n,,,\n")),
        CLEAN.lines().map(|line| format!(",,{line}\n")).collect(),
        CLEAN.replace("max_health", "Max Health"),
        CLEAN.replace("7,0.25,1", "7.0000000000000009,25%,TRUE").replace("1234,,0", "1 234,1.0,no"),
        CLEAN.replace("taunt", "taunt,#notes").replace("Hé", "Hé,ask the artist"),
    ] {
        assert_eq!(foes(&sheet).game().hash(), clean, "{sheet:?}");
    }
}

#[test]
fn a_table_may_be_spread_over_files_and_folders_among_notes_and_litter() {
    let folder = Folder::empty()
        .schema(FOES)
        .with("tables/caves/DB_Foe.CSV", "key,max_health,speed,flies,taunt\nbat,7,0.25,1,Hé")
        .with("tables/db_foe.hills.tsv", "flies\tkey\tmax_health\n0\togre\t1234")
        .with("tables/#ideas.csv", "anything")
        .with("tables/~$book.xlsx", "")
        .with("tables/._db_foe.csv", "\0");
    assert_eq!(folder.game().hash(), foes(CLEAN).game().hash());
}

#[test]
fn an_old_encoding_must_be_declared() {
    let latin: Vec<_> = CLEAN.chars().map(|letter| letter as u8).collect();
    let error = foes(&latin).error();
    assert_eq!((error.code, error.place.row), (Code::Encoding, Some(2)));
    assert!(error.help.unwrap().contains("[import] encoding"));
    assert_eq!(
        importing(foes(&latin), "encoding = 'windows-1252'").game().hash(),
        foes(CLEAN).game().hash()
    );
}

#[test]
fn an_ambiguous_number_is_an_error_until_the_decimal_mark_is_declared() {
    let sheet = "key;max_health;speed\nbat;7;1,234";
    assert!(foes(sheet).error().help.unwrap().contains("[import] decimal"));
    for (mark, speed) in [(',', 1.234), ('.', 1234.0)] {
        let game = importing(foes(sheet), &format!("decimal = '{mark}'")).game();
        let bat = game.table("db_foe").unwrap().rows().next().unwrap();
        assert_eq!(bat.get("speed").unwrap(), Cell::Real(speed));
    }
}

#[test]
fn an_empty_file_is_warned_of_and_a_header_alone_is_not() {
    let game = foes("\r\n").game();
    assert_eq!(game.warnings()[0].place.file.as_deref(), Some("tables/db_foe.csv"));
    assert!(foes("key,max_health").game().warnings().is_empty());
}

#[test]
fn what_a_spreadsheet_has_mangled_is_refused() {
    for (health, code) in [
        ("1.5", Code::WrongType),
        ("9.45E+12", Code::WrongType),
        ("27-Oct", Code::WrongType),
        ("#REF!", Code::Formula),
        ("", Code::MissingValue),
    ] {
        let error = foes(format!("key,max_health\nbat,{health}")).error();
        assert_eq!(
            (error.code, error.place.column.as_deref()),
            (code, Some("max_health")),
            "{health}"
        );
    }
}

#[test]
fn an_empty_integer_key_is_not_numbered_for_the_author() {
    let folder = Folder::empty().schema("CREATE TABLE db_a (id INTEGER PRIMARY KEY, name TEXT);");
    assert_eq!(folder.table("db_a", "id,name\n1,one\n,two").error().code, Code::MissingValue);
}

#[test]
fn row_numbers_are_the_spreadsheets_after_titles_blank_rows_and_long_cells() {
    let sheet = "Foes\r\n\r\nkey,max_health,taunt\r\nbat,7,\"one\r\ntwo\"\r\n\r\nogre,lots,\r\n";
    assert!(foes(sheet).error().place.to_string().starts_with("tables/db_foe.csv, cell B6 "));
}

#[test]
fn a_games_row_replaces_the_engines_by_key_and_leaves_the_others() {
    let game = Folder::empty().table("db_binding", "action,control,scale\nyaw,mouse_x,-0.3").game();
    let bindings = game.table("db_binding").unwrap();
    let scale = |key: [&str; 2]| bindings.find(&key.map(Cell::Text)).unwrap().get("scale").unwrap();
    assert_eq!(scale(["yaw", "mouse_x"]), Cell::Real((-0.3f32).into()));
    assert_eq!(scale(["forward", "key_w"]), Cell::Real(1.0));
}

#[test]
fn an_apostrophe_that_guards_a_formula_is_taken_off_and_no_other() {
    let folder = foes("key,max_health,taunt\na,1,'=1+1\nb,1,'Tis I\nc,1,''@me\nd,1,-less");
    assert_eq!(folder.query("SELECT taunt FROM db_foe"), "=1+1\n'Tis I\n'@me\n-less\n");
}
