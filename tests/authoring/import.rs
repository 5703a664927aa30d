//! `import` drafts a schema that the sheets build under.

use crate::fixture::{Folder, rowcast, xlsx};
use std::fs;

/// The game that these files make, and its schema's lines without their indents and commas.
#[track_caller]
fn imported(files: &[(&str, &[u8])], options: &[&str]) -> (Folder, Vec<String>) {
    let sources = files.iter().fold(Folder::empty(), |it, (name, bytes)| it.with(name, bytes));
    let (game, from) = (Folder::empty(), sources.path());
    rowcast(&[&["import", &from, "-o", &game.path(), "--force"], options].concat()).done();
    let schema = fs::read_to_string(game.inside("schema/tables.sql")).unwrap();
    (
        game,
        schema
            .lines()
            .map(|line| line.trim().trim_end_matches(',').replace(", --", " --"))
            .collect(),
    )
}

#[track_caller]
fn assert_has(schema: &[String], lines: &[&str]) {
    for line in lines {
        assert!(schema.iter().any(|it| it == line), "{line}\nis not in\n{}", schema.join("\n"));
    }
}

#[test]
fn types_are_drafted_so_that_nothing_is_lost() {
    let rows = (0..6).map(|row| {
        let kinds = ["small;yes;none;x;a|b", "large;no;4;y;b"][row % 2];
        format!("foe_N;00N;N;N,5;{kinds};2026-01-1N;#ff800N;Hi N;Salut N\n")
            .replace('N', &row.to_string())
    });
    let header =
        "Name;Code;Max HP;Speed (m/s);size;flies;armour;axis;tags;added;tint;cry_en;cry_fr";
    let sheet = format!("The bestiary\n\n{header}\n{}", rows.collect::<String>());
    let (game, schema) = imported(&[("Foe List.csv", sheet.as_bytes())], &[]);
    assert_has(
        &schema,
        &[
            "CREATE TABLE db_foe_list (",
            "name TEXT PRIMARY KEY",
            "code TEXT NOT NULL",
            "max_hp INTEGER NOT NULL",
            "speed_m_s REAL NOT NULL -- @from \"Speed (m/s)\"",
            "size TEXT NOT NULL CHECK (size IN ('small', 'large'))",
            "flies INTEGER NOT NULL -- @flag",
            "armour INTEGER -- @empty \"none\"",
            "axis TEXT NOT NULL CHECK (axis IN ('x', 'y'))",
            "tags TEXT NOT NULL -- @list \"|\"",
            "added TEXT NOT NULL -- @date",
            "tint TEXT NOT NULL -- @colour",
            "cry_fr TEXT -- @language fr",
        ],
    );
    assert_eq!(game.query("SELECT code, speed_m_s FROM db_foe_list WHERE max_hp = 5"), "005,5.5\n");
}

#[test]
fn references_are_found_by_name_or_by_their_words_and_a_near_miss_is_noted() {
    let book = xlsx(
        &[
            ("Elements", "key\nFIRE\nICE\nAIR"),
            ("Items", "id,name,value\n1,Coal,2\n2,Snow,1\n3,Dust,2"),
            ("Drops", "monster,item_id,chance\nimp,1,0.5\nimp,1,0.25"),
        ],
        |_| {},
    );
    let monsters = "key,weak_to,resists,gift_item_id,favourite_item,evolves_from,element\n\
        imp,ICE,\"FIRE,AIR\",0,Coal,,FIRE\nyeti,FIRE,ICE,2,Snow,imp,IEC\nelf,Null,,3,Snow,,AIR";
    let (_, schema) = imported(&[("Data.xlsx", &book), ("monsters.csv", monsters.as_bytes())], &[]);
    assert_has(
        &schema,
        &[
            "weak_to TEXT REFERENCES db_elements -- @empty \"Null\"",
            "resists TEXT -- @list of db_elements",
            "gift_item_id INTEGER REFERENCES db_items -- @empty \"0\"",
            "favourite_item TEXT NOT NULL REFERENCES db_items (name)",
            "evolves_from TEXT REFERENCES db_monsters",
            "element TEXT NOT NULL -- Nearly a reference to db_elements, which lacks \"IEC\".",
            "value INTEGER NOT NULL",
            "-- From tables/Data.xlsx. @from \"Drops\" @keyless",
            "monster TEXT NOT NULL REFERENCES db_monsters",
        ],
    );
}

#[test]
fn sheets_of_one_name_are_one_table_and_only_a_prefixed_name_is_the_engines() {
    let (game, schema) = imported(
        &[
            ("a/gems.csv", b"id,name\n1,ruby"),
            ("b/Gems.csv", b"ID;cut\n2;oval"),
            ("material.tsv", b"id\thardness\n1\t3"),
            ("db_actor.csv", b"key,walk_speed,mana\nwitch,2,9"),
        ],
        &[],
    );
    assert_eq!(game.query("SELECT * FROM db_gems"), "1,ruby,\n2,,oval\n");
    assert_has(
        &schema,
        &["CREATE TABLE db_own_material (", "ALTER TABLE db_actor ADD COLUMN mana INTEGER;"],
    );
}

#[test]
fn the_options_settle_an_old_encoding_and_a_decimal_mark_for_good() {
    let files = [("a.csv", &b"name;weight\ncaf\xe9;1,250"[..])];
    let (game, _) = imported(&files, &["--encoding", "cp1252", "--decimal", ","]);
    assert_eq!(game.query("SELECT * FROM db_a"), "café,1.25\n");
    let (game, _) = imported(&files, &["--encoding", "cp1252"]);
    assert_eq!(game.query("SELECT weight FROM db_a"), "\"1,250\"\n");
}

#[test]
fn files_that_cannot_be_read_are_all_named_and_nothing_is_written() {
    let sources = Folder::empty()
        .with("a.csv", b"name\ncaf\xe9")
        .with("b.csv", "sword,10\naxe,12")
        .with("c.xlsx", "PK");
    let (from, to) = (sources.path(), sources.beside("new"));
    rowcast(&["import", &from, "-o", &to]).fails_with(&["--encoding", "no header", "c.xlsx"]);
    assert!(!fs::exists(&to).unwrap());
    rowcast(&["import", &from, "-o", &from]).fails_with(&["--force"]);
}

#[test]
fn lists_of_numbers_are_not_taken_for_numbers() {
    let foes =
        "id,items,place,gold,speed\n1,\"101,102\",\"3,4\",\"1,500\",0.5\n2,102,\"10,20\",200,1";
    let (game, schema) =
        imported(&[("foes.csv", foes.as_bytes()), ("items.csv", b"id\n101\n102")], &[]);
    assert_has(&schema, &["items TEXT NOT NULL -- @list of db_items"]);
    assert_eq!(game.query("SELECT place, gold FROM db_foes"), "\"3,4\",1500\n\"10,20\",200\n");
}

#[test]
fn titles_types_descriptions_comments_and_totals_are_no_rows() {
    let rows = "1,Slime,10\n2,Bat,20\n3,Orc,30\n";
    for sheet in [
        format!("Author:,Sam,Updated:,May\n\nid,name,hp\n{rows}"),
        format!("# Foes, edit with care\nid,name,hp\n{rows}"),
        format!("id,name,hp\n,-,-\n{rows}"),
        format!("Foe list,v2\nid,name,hp\n{rows}"),
        format!("id,name,hp\nint,string,int\nUnique ID,Display name,Hit points\n{rows}"),
        format!("id,name,hp\n# small\n{rows}#4,Imp,1\nTotal,,60"),
    ] {
        let (game, _) = imported(&[("a.csv", sheet.as_bytes())], &[]);
        assert_eq!(
            game.query("SELECT id, name, hp + 0 FROM db_a WHERE typeof(id) = 'integer'"),
            rows,
            "{sheet}"
        );
    }
    let (game, _) = imported(&[("a.csv", b"name,hp\n#1 Fan,TBD\nbat,1\nrat,2")], &[]);
    assert_eq!(game.query("SELECT count(*) FROM db_a"), "3\n");
}

#[test]
fn a_first_column_with_no_name_or_called_by_a_number_sign_is_kept() {
    let files = [
        ("chart.csv", &b",Fire,Ice\nFire,0.5,2\nIce,2,1"[..]),
        ("dex.csv", b"#,Name,#notes\n7,Imp,hm\n9,Elf,"),
    ];
    let (game, _) = imported(&files, &[]);
    assert_eq!(game.query("SELECT * FROM db_chart"), "Fire,0.5,2\nIce,2,1\n");
    assert_eq!(game.query("SELECT * FROM db_dex"), "7,Imp\n9,Elf\n");
}

#[test]
fn a_database_keeps_its_text_its_keys_and_its_references() {
    let scratch = Folder::empty();
    let sql = "CREATE TABLE item (id INTEGER PRIMARY KEY, code TEXT);
        CREATE TABLE spawn (zone TEXT, foe TEXT, loot INT REFERENCES item, PRIMARY KEY (zone, foe));
        INSERT INTO item VALUES (1, '1.50'); INSERT INTO spawn VALUES ('cave', 'bat', 1);";
    rusqlite::Connection::open(scratch.inside("a.db")).unwrap().execute_batch(sql).unwrap();
    let (_, schema) = imported(&[("a.db", &fs::read(scratch.inside("a.db")).unwrap())], &[]);
    assert_has(
        &schema,
        &[
            "code TEXT NOT NULL",
            "loot INTEGER NOT NULL REFERENCES db_own_item",
            "PRIMARY KEY (zone, foe)",
        ],
    );
}
