//! What a schema can declare about tables as real games keep them.

use crate::fixture::{Folder, Gltf};
use rowcast::{Code, Game};
use serde_json::json;

const KINDS: &str = "CREATE TABLE db_kind (key TEXT PRIMARY KEY);\n";

fn with_kinds(schema: &str) -> Folder {
    Folder::empty().schema(&format!("{KINDS}{schema}")).table("db_kind", "key\nFIRE\nICE")
}

#[test]
fn a_child_table_needs_no_key_and_keeps_its_order_within_each_parent() {
    let folder =
        with_kinds("CREATE TABLE db_drop (kind TEXT NOT NULL REFERENCES db_kind, item TEXT);")
            .table("db_drop", "kind,item\nICE,snow\nFIRE,coal\nICE,hail\nICE,snow");
    let rows = "FIRE,coal,1\nICE,snow,1\nICE,hail,2\nICE,snow,3\n";
    assert_eq!(folder.query("SELECT * FROM db_drop"), rows);
    assert_eq!(Game::open(folder.pack()).unwrap().hash(), folder.game().hash());
}

#[test]
fn a_list_cell_is_tidied_and_each_item_is_checked() {
    let folder = with_kinds(
        "CREATE TABLE db_foe (key TEXT PRIMARY KEY,\n weak TEXT -- @list \"|\" of db_kind\n);",
    );
    let folder = folder.table("db_foe", "key,weak\nbat, FIRE | ICE|");
    assert_eq!(folder.query("SELECT weak FROM db_foe"), "\"FIRE,ICE\"\n");
    let error = folder.table("db_foe", "key,weak\nbat,FIRE|IEC").error();
    assert_eq!(
        (error.place.cell_name().unwrap(), error.help.unwrap()),
        ("B2".into(), "did you mean \"ICE\"?".into())
    );
}

#[test]
fn a_word_means_empty_only_where_the_schema_says_so() {
    let schema = "CREATE TABLE db_foe (key TEXT PRIMARY KEY,
        kind TEXT REFERENCES db_kind, -- @empty None
        speed REAL DEFAULT 2, -- @empty -, \"n/a\"
        taunt TEXT
    );";
    let folder =
        with_kinds(schema).table("db_foe", "key,kind,speed,taunt\na,NONE,-,None\nb,ICE,N/A,-");
    assert_eq!(folder.query("SELECT kind IS NULL, speed, taunt FROM db_foe"), "1,2,None\n0,2,-\n");
}

#[test]
fn a_missing_translation_is_warned_of_with_its_cell() {
    let schema = "CREATE TABLE db_phrase (key TEXT PRIMARY KEY,
        text_en TEXT, -- @language en
        text_fr TEXT, -- @language fr
        hint_en TEXT, -- @language en
        hint_fr TEXT -- @language fr
    );";
    let rows = "key,text_en,text_fr,hint_en,hint_fr\nhi,Hello,Salut,,\nbye,Bye,,Wave,Salue";
    let folder = Folder::empty().schema(schema).table("db_phrase", rows);
    assert_eq!(
        folder.problems(),
        [r#"missing-translation tables/db_phrase.csv, cell C3 (row "bye", column "text_fr")"#]
    );
}

#[test]
fn a_table_and_a_column_may_keep_the_names_that_their_sheets_have() {
    let schema = "-- @from Bestiary\nCREATE TABLE db_foe (key TEXT PRIMARY KEY,
        health INT -- @from \"HP (max)\"\n);";
    let folder = Folder::empty().schema(schema).table("bestiary", "key,HP (max)\nbat,7");
    assert_eq!(folder.query("SELECT health FROM db_foe"), "7\n");
}

#[test]
fn a_clip_that_the_model_lacks_names_its_cell_and_the_likely_clip() {
    let model = Gltf::squares(json!([{ "mesh": 0 }]), json!([{}])).sliding().bytes();
    let schema = "CREATE TABLE db_foe (key TEXT PRIMARY KEY, model TEXT REFERENCES media_model,
        walk TEXT -- @clip\n);";
    let folder = Folder::empty()
        .schema(schema)
        .with("media/a.gltf", model)
        .table("media_model", "key,file\na,a.gltf")
        .table("db_foe", "key,model,walk\nbat,a,slide\nrat,a,slid");
    let error = folder.error();
    assert_eq!((error.code, error.place.cell_name().unwrap()), (Code::UnknownNode, "C3".into()));
    assert_eq!(error.help.unwrap(), "did you mean \"slide\"?");
    let folder = folder.table("db_foe", "key").table("media_model", "key,file,clip\na,a.gltf,walk");
    assert_eq!(folder.error().place.cell_name().unwrap(), "C2");
}
