//! A game's own tables and columns, and the rules of the groups.

use crate::fixture::{Folder, rowcast};
use rowcast::{Cell, Code, Game, internal};

#[test]
fn every_engine_table_and_column_has_a_comment_and_checks_that_a_load_can_judge() {
    let game = Folder::empty().game();
    for (_, table) in internal::content(&game).catalogue().iter() {
        assert!(!table.comment.is_empty() && table.checks.is_empty(), "{}", table.name);
        for column in &table.columns {
            assert!(!column.comment.is_empty(), "{}.{}", table.name, column.name);
        }
    }
}

#[test]
fn a_table_may_refer_only_to_its_own_group_and_those_before_it() {
    let groups = ["media", "db", "init", "info"];
    for (from, to) in (0..16).map(|pair| (pair / 4, pair % 4)) {
        let (a, b) = (groups[from], groups[to]);
        let folder = Folder::empty().schema(&format!(
            "CREATE TABLE {b}_b (key TEXT PRIMARY KEY);\n\
             CREATE TABLE {a}_a (key TEXT PRIMARY KEY,\n b TEXT REFERENCES {b}_b);"
        ));
        if to <= from {
            assert!(folder.game().table(&format!("{a}_a")).is_ok());
        } else {
            let error = folder.error();
            assert_eq!(error.code, Code::GroupRule);
            assert_eq!(error.place.to_string(), "schema/own.sql, line 3 (column \"b\")");
        }
    }
}

#[test]
fn a_schema_that_cannot_be_held_names_its_line() {
    for (sql, code) in [
        ("CREATE TABLE weapon (key TEXT PRIMARY KEY);", Code::GroupRule),
        ("CREATE TABLE rowcast_mine (key TEXT PRIMARY KEY);", Code::GroupRule),
        ("CREATE TABLE db_a (key TEXT PRIMARY KEY, icon TEXT /* @file */);", Code::GroupRule),
        ("CREATE TABLE info_a (key TEXT PRIMARY KEY); -- @scope owner", Code::GroupRule),
        ("ALTER TABLE info_body ADD COLUMN luck REAL;", Code::GroupRule),
        ("ALTER TABLE db_actor ADD COLUMN home TEXT REFERENCES init_level;", Code::GroupRule),
        ("CREATE TABLE db_a (name TEXT);", Code::Schema),
        ("CREATE TABLE db_a (key TEXT PRIMARY KEY,);", Code::Schema),
        ("CREATE TABLE db_a (key TEXT PRIMARY KEY, b TEXT REFERENCES db_nowhere);", Code::Schema),
        ("CREATE TABLE db_a (key TEXT PRIMARY KEY, b INTEGER REFERENCES db_actor);", Code::Schema),
        ("CREATE TABLE db_a (key TEXT PRIMARY KEY, b INTEGER DEFAULT (random()));", Code::Schema),
        ("CREATE TABLE db_a (key TEXT PRIMARY KEY, b INT DEFAULT (unixepoch()));", Code::Schema),
        ("CREATE TABLE db_a (key TEXT PRIMARY KEY, b TEXT DEFAULT (date( 'NOW')));", Code::Schema),
        ("CREATE UNIQUE INDEX one ON info_body (actor);", Code::GroupRule),
        ("ALTER TABLE db_material ADD sky TEXT DEFAULT 'dya' REFERENCES db_sky;", Code::UnknownKey),
        (
            "CREATE TABLE info_a (key TEXT PRIMARY KEY, sky TEXT DEFAULT 'dya' REFERENCES db_sky);",
            Code::UnknownKey,
        ),
        ("CREATE TABLE db_actor (key TEXT PRIMARY KEY);", Code::Schema),
        ("ATTACH 'other.db' AS other;", Code::Schema),
        ("DROP TABLE db_actor;", Code::Schema),
    ] {
        let error = Folder::empty().schema(&format!("-- Ours.\n\n{sql}")).error();
        assert_eq!((error.code, error.place.row), (code, Some(3)), "{sql}\n{error}");
    }
}

#[test]
fn a_slip_that_sqlite_takes_for_a_type_names_its_line() {
    for columns in ["b TEXT REFERENCE db_actor", "b INTEGER\n  points INT"] {
        for option in ["", "STRICT"] {
            let sql =
                format!("CREATE TABLE db_a (\n key TEXT PRIMARY KEY,\n {columns}\n) {option};");
            let error = Folder::empty().schema(&sql).error();
            assert_eq!(error.place.row, Some(3), "{error}");
            assert!(error.help.unwrap().contains("missing comma"));
        }
    }
    let sql = "CREATE TABLE db_a (id UNSIGNED BIG INT PRIMARY KEY,
        b DECIMAL (10, 2), c DOUBLE PRECISION)";
    assert!(Folder::empty().schema(sql).game().table("db_a").is_ok());
}

#[test]
fn sql_copied_from_a_web_page_keeps_its_names() {
    let sql = "CREATE TABLE db_a (\n  key TEXT PRIMARY KEY,\n  size INT CHECK (size % 2 = 0)\n);";
    let folder = Folder::empty().schema(&sql.replace(' ', "\u{a0}"));
    assert!(folder.game().table("db_a").unwrap().columns().eq(["key", "size"]));
    assert_eq!(folder.table("db_a", "key,size\nodd,3").error().code, Code::FailedCheck);
}

#[test]
fn the_sheets_of_an_unreadable_schema_are_not_blamed() {
    let folder = Folder::empty().with("schema/own.sql", b"-- \xff").table("db_a", "key\none");
    assert_eq!(folder.error().code, Code::Encoding);
}

#[test]
fn dates_can_be_worked_out_and_checked_but_not_against_the_clock() {
    let feasts = |rule: &str, day: &str| {
        let sql = format!(
            "CREATE TABLE db_feast (key TEXT PRIMARY KEY,
             day TEXT DEFAULT (date('2000-02-28', '+1 day')) CHECK ({rule}));"
        );
        Folder::empty().schema(&sql).table("db_feast", format!("key,day\nleap,{day}"))
    };
    let game = feasts("date(db_feast.day) IS day", "").game();
    let feast = game.table("db_feast").unwrap().rows().next().unwrap();
    assert_eq!(feast.get("day").unwrap(), Cell::Text("2000-02-29"));
    assert!(feasts("date(day) IS day", "soon").error().message.contains("breaks the rule"));
    assert!(feasts("day < date('now')", "").error().message.contains("cannot be judged"));
}

#[test]
fn an_engine_row_that_the_games_schema_forbids_is_named_with_its_column() {
    let error = Folder::empty().schema("ALTER TABLE db_sky ADD stars INT NOT NULL").error();
    assert!(error.message.contains("\"day\" has no stars"), "{error}");
}

fn quests() -> Folder {
    let sql = "
        CREATE TABLE db_quest (
          chapter INTEGER, number INTEGER, title TEXT NOT NULL UNIQUE,
          least INTEGER DEFAULT 0, most INTEGER DEFAULT 9,
          after_chapter INTEGER, after_number INTEGER,
          PRIMARY KEY (chapter, number), CHECK (least <= most),
          FOREIGN KEY (after_chapter, after_number) REFERENCES db_quest
        );
        ALTER TABLE db_actor ADD COLUMN quest TEXT REFERENCES db_quest (title);
        ALTER TABLE db_actor ADD COLUMN mood TEXT NOT NULL DEFAULT 'calm'
          CHECK (mood IN ('calm', 'cross'));";
    let rows = "chapter,number,title,after_chapter,after_number\n10,1,End,2,500\n2,500,Start,,";
    Folder::empty().schema(sql).table("db_quest", rows)
}

#[test]
fn own_tables_and_columns_are_indexed_and_followed_from_a_pack() {
    let folder = quests().table("db_actor", "key,quest,mood\nsmith,End,CROSS");
    let game = Game::open(folder.pack()).unwrap();
    let actor = |key| game.table("db_actor").unwrap().find(&[Cell::Text(key)]).unwrap();
    let first = ["quest", "after_number"]
        .iter()
        .fold(actor("smith"), |row, it| row.follow(it).unwrap().unwrap());
    assert_eq!(first.get("title").unwrap(), Cell::Text("Start"));
    assert!(first.follow("after_number").unwrap().is_none());
    let [next] = first.referring("db_quest", "after_number").unwrap()[..] else { panic!() };
    assert_eq!(next.get("title").unwrap(), Cell::Text("End"));
    assert_eq!(next.referring("db_actor", "quest").unwrap().len(), 1);
    assert!(first.referring("db_actor", "quest").unwrap().is_empty());
    assert_eq!(
        ["player", "smith"].map(|key| actor(key).get("mood").unwrap()),
        ["calm", "cross"].map(Cell::Text)
    );
    let chapters: Vec<_> =
        game.table("db_quest").unwrap().rows().map(|it| it.get("chapter").unwrap()).collect();
    assert_eq!(chapters, [2, 10].map(Cell::Integer), "rows are in key order");
    assert_eq!(
        rowcast(&["query", &folder.path(), "SELECT quest FROM db_actor WHERE key = 'smith'"])
            .done(),
        "quest\nEnd\n"
    );
}

#[test]
fn own_constraints_are_checked_at_the_row() {
    for (sheet, code) in [
        ("chapter,number,title\n2,500,Again", Code::DuplicateKey),
        ("chapter,number,title\n3,1,End", Code::DuplicateKey),
        ("chapter,number,title,least\n3,1,Hard,10", Code::FailedCheck),
        ("chapter,number,title,after_chapter,after_number\n3,1,Lost,2,1", Code::UnknownKey),
        ("chapter,number,title,after_chapter\n3,1,Half,2", Code::MissingValue),
    ] {
        let error = quests().table("db_quest.more", sheet).error();
        let place = (error.place.file.as_deref(), error.place.row);
        assert_eq!(
            (error.code, place),
            (code, (Some("tables/db_quest.more.csv"), Some(2))),
            "{sheet}"
        );
    }
}

#[test]
fn an_own_media_table_brings_its_files_into_the_pack_once() {
    let folder = Folder::empty()
        .schema("CREATE TABLE media_text (key TEXT PRIMARY KEY, file TEXT NOT NULL -- @file\n);")
        .table("media_text", "key,file\na,a.txt\nb,deep\\b.txt")
        .with("media/a.txt", "hello")
        .with("media/deep/b.txt", "hello")
        .with("media/unused.txt", "bye");
    let sql = "SELECT path, CAST(bytes AS TEXT) AS text, \
               (SELECT count(*) FROM rowcast_blob) AS blobs \
               FROM rowcast_file JOIN rowcast_blob ON blob = hash ORDER BY path";
    assert_eq!(
        rowcast(&["query", &folder.pack(), sql]).done(),
        "path,text,blobs\na.txt,hello,1\ndeep/b.txt,hello,1\n"
    );
}
