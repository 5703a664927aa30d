//! `patch make`, `apply` and `show`, and `unpack`.

use crate::fixture::{Folder, camp, edit, look, png, rowcast, sample};
use rowcast::Game;
use std::fs;

/// Applying the patch, and laying it over a pack or a folder, must each give a fresh build.
#[track_caller]
pub fn gives_a_fresh_build(old: &Folder, new: &Folder) -> String {
    let (pack, patch, hash) = (old.pack(), new.patch(old, "a.patch"), new.game().hash());
    for game in [&pack, &old.path()] {
        assert_eq!(
            Game::open_patched(game, [&patch]).unwrap_or_else(|it| panic!("{it}")).hash(),
            hash
        );
    }
    rowcast(&["patch", "apply", &pack, &patch]).done();
    assert!(fs::read(&pack).unwrap() == fs::read(new.pack()).unwrap());
    patch
}

#[test]
fn every_kind_of_change_gives_the_pack_of_a_fresh_build() {
    let notes = "CREATE TABLE db_note (a TEXT PRIMARY KEY, b INTEGER, c INTEGER, d TEXT) STRICT;
        CREATE TABLE db_line_of (quest INTEGER NOT NULL REFERENCES db_quest, text TEXT) STRICT;";
    let old = (camp().with("schema/notes.sql", notes))
        .table("db_note", "a,b,c,d\nx,1,5,one\ny,2,6,two")
        .table("db_line_of", "quest,text\n1,a\n1,b\n2,c")
        .with("media/a.png", png(2, 2, |_, _| [9, 9, 9, 255]))
        .table("media_image", "key,file\na,a.png");
    let schema = |from, to| old.next("2").replace("schema/notes.sql", from, to);
    for new in [
        old.next("2").table("db_note", "a,b,c,d\nw,0,0,\ny,2,,deux\nz,3,7,three"),
        old.next("2").table("db_line_of", "quest,text\n1,b\n2,d\n2,c\n3,e"),
        schema("c INTEGER", "c REAL"),
        schema("d TEXT", "e TEXT NOT NULL DEFAULT 'all', d TEXT"),
        schema("d TEXT", "e TEXT NOT NULL").replace("tables/db_note.csv", ",d", ",e"),
        schema("a TEXT PRIMARY KEY, b INTEGER", "a TEXT, b INTEGER PRIMARY KEY"),
        schema("db_note", "db_memo")
            .with("tables/db_memo.csv", "a\nm")
            .without("tables/db_note.csv"),
        old.next("2")
            .with("schema/more.sql", "ALTER TABLE db_actor ADD COLUMN rank INTEGER DEFAULT 3;"),
        old.next("2").with("media/a.png", png(2, 2, |_, _| [1, 2, 3, 255])).script("print(1)"),
        old.next("2")
            .with("media/b.png", png(1, 1, |_, _| [0; 4]))
            .table("media_image", "key,file\na,b.png")
            .without("media/a.png"),
        old.next("2")
            .without("scripts/main.luau")
            .with("migrations/0001_a.sql", "DELETE FROM info_quest"),
        old.copy(),
    ] {
        let patch = gives_a_fresh_build(&old, &new);
        assert_eq!(
            look(&patch, "SELECT count(*) FROM sqlite_schema WHERE name GLOB 'info_*'"),
            "0"
        );
    }
}

#[test]
fn prefabs_and_models_are_placed_and_baked_afresh() {
    let old = Folder::copy_of(sample("outpost"));
    let sql = "UPDATE init_scenery SET x = x + 1 WHERE key = 'site';
        INSERT INTO init_spawn (key, level, actor, x) VALUES ('site/sentry', 'relay', 'sentry', 2);
        UPDATE init_light SET range = range + 1;";
    let new = old.next("2").with("tables/new.sql", sql).with("media/models/rock.obj", ROCK);
    gives_a_fresh_build(&old, &new);
    gives_a_fresh_build(&new, &old.next("3"));
}

const ROCK: &str = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

#[test]
fn apply_takes_only_a_base_and_twice_is_harmless() {
    let first = camp();
    let second = first.next("2").replace("tables/db_quest.csv", "10", "11");
    let third = second.next("3").replace("tables/db_quest.csv", "20", "21");
    let (packs, patch) = ([first.pack(), second.pack()], third.beside("a.patch"));
    let before = fs::read(&packs[0]).unwrap();
    let narrow = third.patch(&second, "b.patch");
    rowcast(&["patch", "apply", &packs[0], &narrow]).fails_with(&[
        "wrong-base",
        "from version 2",
        "is version 1",
    ]);
    assert!(fs::read(&packs[0]).unwrap() == before);

    rowcast(&["patch", "make", &packs[0], &packs[1], &third.path(), "-o", &patch]).done();
    for pack in &packs {
        assert!(rowcast(&["patch", "apply", pack, &patch]).done().contains("updated"));
        assert!(rowcast(&["patch", "apply", pack, &patch]).done().contains("already"));
        assert!(fs::read(pack).unwrap() == fs::read(third.pack()).unwrap());
    }
}

#[test]
fn a_pack_or_a_patch_with_a_wrong_hash_is_refused_with_the_way_to_make_it_again() {
    let old = camp();
    let new = old.next("2").replace("tables/db_quest.csv", "10", "11");
    let (pack, patch) = (old.pack(), new.patch(&old, "a.patch"));
    edit(&pack, "UPDATE db_quest SET reward = 0");
    rowcast(&["patch", "apply", &pack, &patch]).fails_with(&["damaged-pack", "rowcast build"]);
    let pack = old.pack();
    edit(&patch, "UPDATE db_quest SET reward = 99");
    for command in
        [&["patch", "apply", &pack][..], &["patch", "show"], &["check", &pack, "--patch"]]
    {
        rowcast(&[command, &[&patch]].concat())
            .fails_with(&["damaged-patch", "rowcast patch make"]);
    }
    let patch = new.patch(&old, "b.patch");
    edit(&patch, "ALTER TABLE db_quest RENAME reward TO rewarb");
    rowcast(&["check", &pack, "--patch", &patch]).fails_with(&["damaged-patch"]);
    rowcast(&["patch", "make", &pack, &new.path(), "-o", &pack]).fails_with(&["replace a pack"]);
}

#[test]
fn show_gives_each_cell_and_the_size_follows_the_change() {
    let quests = (4..20_000).map(|it| format!("\n{it},quest {it},{it}"));
    let old = camp().table("db_quest.more", format!("id,name,reward{}", String::from_iter(quests)));
    let new = (old.next("2").replace("tables/db_quest.csv", "10", "11"))
        .replace("schema/own.sql", "note TEXT", "note TEXT, rank INTEGER DEFAULT 1")
        .table("db_item.more", "key,most\nrope,4");
    let patch = gives_a_fresh_build(&old, &new);
    assert!(fs::metadata(&patch).unwrap().len() < 32 << 10);
    let shown = rowcast(&["patch", "show", &patch]).done();
    for part in [
        "from version 1 to 2",
        "~ db_quest \"1\"\n    reward: 10 -> 11\n",
        "+ db_item \"rope\"",
        "rank: 1",
    ] {
        assert!(shown.contains(part), "{part:?} is not in {shown}");
    }
    let changes = &rowcast(&["patch", "show", &patch, "--json"]).json()["bases"][0]["changes"];
    let set = changes.as_array().unwrap().iter().find(|it| it["key"] == "1").unwrap();
    assert_eq!(set["cells"], serde_json::json!([{ "column": "reward", "old": 10, "new": 11 }]));
}

#[test]
fn unpack_gives_a_folder_that_builds_the_same_pack() {
    let odd = (camp().replace("game.toml", "\"Test\"", "'A \"test\" \\ é'"))
        .renaming("0001_a", "db_item,-a,coin\ninit_step,\"go,1\",\ndb_quest,9,1")
        .with("migrations/0002_b.sql", "DELETE FROM info_quest; -- all\n");
    for folder in [odd, Folder::copy_of(sample("outpost"))] {
        let (pack, source) = (folder.pack(), folder.beside("source"));
        assert_eq!(rowcast(&["unpack", &pack, "-o", &source]).messages, "");
        assert!(fs::read(Folder::copy_of(&source).pack()).unwrap() == fs::read(&pack).unwrap());
        rowcast(&["unpack", &pack, "-o", &source]).fails_with(&["--force"]);
    }
}

#[test]
fn unpack_writes_nothing_outside_its_folder() {
    let folder = camp();
    let pack = folder.pack();
    edit(&pack, "UPDATE rowcast_script SET path = 'scripts/../../out.luau'");
    crate::formats::restate_hash(&pack);
    rowcast(&["unpack", &pack, "-o", &folder.beside("source")]).fails_with(&["no path inside"]);
    assert!(!fs::exists(folder.beside("out.luau")).unwrap());
}
