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

#[test]
fn a_mark_that_the_sheet_leaves_in_doubt_is_never_guessed() {
    for (sheet, setting) in [
        ("key,max_health,speed\na,1,\"1,5\"\nb,1,2.500", ""),
        ("key\tmax_health\na\t12.000", ""),
        ("key;max_health;speed\na;2.000;0.5", "decimal = ','"),
    ] {
        let error = importing(foes(sheet), setting).error();
        assert!(error.message.contains("could be"), "{sheet}\n{error}");
    }
    let german = foes("key;max_health;speed\na;12.000;0,5");
    assert_eq!(german.query("SELECT max_health FROM db_foe"), "12000\n");
}

#[test]
fn a_row_is_a_note_only_if_it_says_so_and_one_that_may_be_is_pointed_out() {
    let noted = CLEAN.replace("bat,", "# Small ones\n## too,1\nbat,");
    assert_eq!(
        (foes(&noted).game().hash(), foes(&noted).problems()),
        (foes(CLEAN).game().hash(), vec![])
    );

    let folder = foes(format!("{CLEAN}#imp,3\nkey,max_health,speed,flies,taunt\nTotal,1244"));
    assert_eq!(
        folder.problems(),
        [4, 5, 6].map(|row| format!("doubtful-row tables/db_foe.csv, row {row}"))
    );
    let folder = folder.schema(&format!("-- @skip Total, \"#*\"\n{FOES}"));
    assert_eq!(folder.query("SELECT key FROM db_foe"), "bat\nogre\n");

    let prose = foes("taunt,key,max_health,#why\n# Heading,a,1,\n,b,1,# mine");
    assert_eq!(prose.query("SELECT count(*) FROM db_foe"), "2\n");
}

#[test]
fn a_column_with_no_name_is_one_error() {
    let error = foes(",key,max_health\n0,a,1\n1,b,1\n2,c,1").error();
    assert_eq!(
        (&*error.message, error.place.repeats),
        ("column A has a value and no name", vec![3, 4])
    );
}

#[test]
fn quotes_in_a_file_of_tabs_may_be_speech_and_cannot_swallow_rows() {
    let speech = foes("key\tmax_health\ttaunt\na\t1\t\"Halt!\" he said");
    assert_eq!(speech.query("SELECT length(taunt) FROM db_foe"), "15\n");
    assert_eq!(
        foes("key\ttaunt\tmax_health\na\t\"big\t1\nb\tnail 6\"\t2").error().code,
        Code::Sheet
    );
}

#[test]
fn a_misspelt_text_file_is_not_taken_for_prose() {
    let folder = foes(CLEAN).with("tables/readme.txt", "Hello").with("tables/db_foes.txt", CLEAN);
    assert_eq!(folder.error().help.unwrap(), "did you mean \"db_foe\"?");
}
