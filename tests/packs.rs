//! Packs are plain SQLite files, and are trusted no more than any file from a stranger.

use crate::fixture::{Folder, edit, rowcast, sample};
use rowcast::{Code, Game};
use rusqlite::Connection;
use std::fs;

const LINKS: usize = 20_000;

fn refusal(pack: &str) -> rowcast::Problem {
    let problems = Game::open(pack).expect_err("the pack should be refused");
    assert_eq!(problems[0].place.file.as_deref(), Some(pack));
    assert!(problems[0].help.is_some(), "{problems}");
    problems[0].clone()
}

fn edited(folder: &Folder, sql: &str) -> String {
    let pack = folder.pack();
    edit(&pack, sql);
    pack
}

#[test]
fn any_sqlite_tool_reads_a_pack_by_its_tables_own_names_and_keys() {
    let folder = Folder::copy_of(sample("starter"));
    let db = Connection::open(folder.pack()).unwrap();
    let text = |sql| db.query_row(sql, [], |row| row.get::<_, String>(0)).unwrap();
    assert_eq!(text("SELECT material FROM init_block WHERE key = 'ramp'"), "accent");
    assert_eq!(text("PRAGMA integrity_check"), "ok");
    assert_eq!(text("SELECT CAST(count(*) AS TEXT) FROM pragma_foreign_key_check"), "0");
    assert_eq!(
        text("SELECT value FROM rowcast_meta WHERE key = 'content_hash'"),
        folder.game().hash()
    );
}

#[test]
fn a_pack_needs_no_folder_and_is_left_as_it_was() {
    let folder = Folder::copy_of(sample("starter"));
    let (pack, hash) = (folder.pack(), folder.game().hash());
    let bytes = fs::read(&pack).unwrap();
    fs::remove_dir_all(folder.path()).unwrap();
    assert_eq!(Game::open(&pack).unwrap().hash(), hash);
    assert!(fs::read(&pack).unwrap() == bytes);
    assert_eq!(fs::read_dir(folder.beside("")).unwrap().count(), 1);
}

#[test]
fn a_pack_cut_short_anywhere_says_so() {
    let folder = Folder::floor();
    let (pack, bytes) = (folder.pack(), fs::read(folder.pack()).unwrap());
    for length in [1, 16, 99, 100, 4096, bytes.len() / 2, bytes.len() - 4096, bytes.len() - 1] {
        fs::write(&pack, &bytes[..length]).unwrap();
        let error = refusal(&pack);
        assert!(error.code == Code::DamagedPack && error.message.contains("cut short"), "{error}");
    }
    rowcast(&["run", &pack, "--headless"]).fails_with(&["error[damaged-pack]", &pack]);
}

#[test]
fn a_foreign_file_is_not_taken_for_a_pack() {
    let folder = Folder::empty();
    let [empty, text, database] = ["empty", "text", "database"].map(|name| folder.beside(name));
    fs::write(&empty, "").unwrap();
    fs::write(&text, "key,colour\n".repeat(50)).unwrap();
    Connection::open(&database).unwrap().execute_batch("CREATE TABLE contacts (name)").unwrap();
    for path in [empty, text, database] {
        assert_eq!(refusal(&path).code, Code::NotAPack);
        rowcast(&["query", &path, "SELECT 1"]).fails_with(&["error[not-a-pack]", &path]);
    }
}

#[test]
fn a_pack_from_a_later_format_asks_for_a_later_rowcast() {
    assert_eq!(
        refusal(&edited(&Folder::empty(), "PRAGMA user_version = 1000")).code,
        Code::NewerFormat
    );
}

#[test]
fn a_pack_that_was_edited_is_refused() {
    let folder = Folder::floor();
    for sql in [
        "UPDATE db_actor SET walk_speed = 5",
        "DELETE FROM db_setting",
        "DELETE FROM rowcast_meta",
        "DROP TABLE init_scenery",
        "INSERT INTO rowcast_schema VALUES ('a.sql', 'ATTACH ''b'' AS b')",
        "DROP TABLE media_image; CREATE VIEW media_image (key, file, filter) AS \
         WITH RECURSIVE n (i) AS (SELECT 1 UNION SELECT i + 1 FROM n) SELECT i, i, i FROM n",
    ] {
        assert_eq!(refusal(&edited(&folder, sql)).code, Code::DamagedPack, "{sql}");
    }
    let place = refusal(&edited(&folder, "UPDATE init_start SET level = 'moon'")).place;
    assert!(
        place.to_string().ends_with("table init_start (row \"in\", column \"level\")"),
        "{place}"
    );
}

/// Enough rows to be read on one thread and stored on another. Each follows one far from itself.
fn long_chain() -> Folder {
    let rows = (0..LINKS).map(|id| format!("\n{id},link {id},{}", (id * 7919 + 1) % LINKS));
    Folder::empty()
        .schema(
            "CREATE TABLE db_link (id INTEGER PRIMARY KEY, name TEXT, next INT REFERENCES db_link)",
        )
        .table("db_link", format!("id,name,next{}", rows.collect::<String>()))
}

#[test]
fn every_row_of_a_long_table_loads_in_its_place() {
    let game = Game::open(long_chain().pack()).unwrap();
    let links = game.table("db_link").unwrap();
    assert_eq!(links.len(), LINKS);
    for (id, link) in links.rows().enumerate() {
        let next = link.follow("next").unwrap().unwrap().get("name").unwrap();
        assert_eq!(next.to_string(), format!("link {}", (id * 7919 + 1) % LINKS));
    }
}

#[test]
fn a_fault_late_in_a_long_table_names_its_row() {
    let folder = long_chain();
    for change in ["next = -1", "name = CAST(x'ff' AS TEXT)"] {
        let error =
            refusal(&edited(&folder, &format!("UPDATE db_link SET {change} WHERE id = 9000")));
        assert_eq!(error.place.key.as_deref(), Some("9000"), "{error}");
    }
}

#[test]
fn a_flipped_byte_is_refused_or_harmless() {
    let folder = Folder::floor().schema(include_str!("information.sql"));
    let (pack, hash) = (folder.pack(), folder.game().hash());
    let (bytes, mut random, mut refused) =
        (fs::read(&pack).unwrap(), fastrand::Rng::with_seed(1), 0);
    let used: Vec<_> = (0..bytes.len()).filter(|&at| bytes[at] != 0).collect();
    for _ in 0..300 {
        let mut damaged = bytes.clone();
        damaged[*random.choice(&used).unwrap()] ^= random.u8(1..);
        fs::write(&pack, damaged).unwrap();
        match Game::open(&pack) {
            Ok(game) => assert_eq!(game.hash(), hash),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 150, "{refused}");
}

#[test]
fn a_pack_does_not_replace_what_it_is_built_from() {
    let folder = Folder::floor();
    for file in ["game.toml", "tables/init_level.csv"] {
        let target = folder.inside(file);
        rowcast(&["build", &folder.path(), "-o", target.to_str().unwrap()])
            .fails_with(&["own files"]);
    }
    assert_eq!(folder.game().id(), "test");
}

#[test]
fn a_failed_build_leaves_the_previous_pack_whole() {
    let (folder, scratch) = (Folder::floor(), Folder::empty());
    let pack = scratch.beside("out/game.pack");
    rowcast(&["build", &folder.path(), "-o", &pack]).done();
    let bytes = fs::read(&pack).unwrap();
    for (table, sheet, code) in [
        ("init_block", "key,level\na,moon", "unknown-key"),
        ("db_sky", "key\nnight\nnight", "duplicate-key"),
        ("db_actor", "key,height\nplayer,tall", "wrong-type"),
        ("media_model", "key,file\ntree,tree.glb", "missing-media"),
    ] {
        let broken = Folder::floor().table(table, sheet);
        rowcast(&["build", &broken.path(), "-o", &pack]).fails_with(&[code, table]);
        assert!(fs::read(&pack).unwrap() == bytes);
    }
    assert_eq!(fs::read_dir(scratch.beside("out")).unwrap().count(), 1);
}
