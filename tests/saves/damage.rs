//! Saves that have been edited or damaged, or that are not this game's.

use crate::fixture::{Folder, camp, edit, rounds, rowcast};
use fastrand::Rng;
use rowcast::{Game, World};
use std::fs;

#[test]
fn a_valid_edit_works_with_a_warning() {
    let folder = camp();
    let save = folder.save();
    assert_eq!(folder.load(&save).messages, "");
    edit(&save, "UPDATE info_inventory SET count = 77 WHERE item = 'coin'");
    edit(&save, "INSERT INTO info_quest (quest) VALUES (3); CREATE TABLE notes (text)");
    edit(&save, "PRAGMA journal_mode = WAL");
    folder.load(&save).warns_of(&["edited-save", "edited or damaged"]);
    let sql = "SELECT max(count), (SELECT count(*) FROM info_quest) FROM info_inventory";
    assert_eq!(folder.query_save(&save, sql), "77,2\n");
}

#[test]
fn an_invalid_edit_is_refused_by_its_place() {
    let folder = camp();
    let (good, save) = (folder.save(), folder.beside("edited.save"));
    for (sql, words) in [
        (
            "UPDATE info_inventory SET item = 'coim' WHERE item = 'coin'",
            &["info_inventory", "coim"][..],
        ),
        ("UPDATE info_quest SET stage = 10", &["info_quest", "stage", "at most 9"]),
        ("UPDATE info_quest SET mood = 'glad'", &["mood"]),
        ("UPDATE info_body SET x = 1e999", &["info_body"]),
        ("UPDATE info_counter SET next_id = 1", &["info_"]),
        ("DELETE FROM info_clock", &["info_clock"]),
        ("DELETE FROM info_body", &["info_body"]),
        ("DROP TABLE info_quest", &["info_quest"]),
        ("ALTER TABLE info_quest DROP COLUMN stage", &["stage"]),
        ("ALTER TABLE info_quest RENAME stage TO stagg", &["stage"]),
        ("UPDATE info_progress SET level = NULL", &["level"]),
        ("DELETE FROM rowcast_save", &["damaged-save"]),
        ("PRAGMA user_version = 99", &["newer-format", "update Rowcast"]),
    ] {
        fs::copy(&good, &save).unwrap();
        edit(&save, sql);
        let ran = folder.load(&save);
        assert_eq!(ran.messages.matches("error[").count(), 1, "{sql}: {}", ran.messages);
        ran.fails_with(&[words, &[&save]].concat());
    }
}

#[test]
fn a_file_that_is_no_save_of_this_version_gets_one_clear_report() {
    let folder = camp();
    let save = folder.save();
    folder.load(&folder.pack()).fails_with(&["this is a pack, not a Rowcast save"]);
    folder.load(&folder.beside("none.save")).fails_with(&["none.save"]);
    folder.copy().replace("game.toml", "test", "other").load(&save).fails_with(&["wrong-game"]);
    folder.next("0.9").load(&save).fails_with(&["newer-save", "version 1, and the game is 0.9"]);
    let ahead = folder.copy().renaming("0001_old", "db_item,token,coin");
    folder.load(&ahead.save()).fails_with(&["newer-save", "0001_old.csv"]);
    fs::write(&save, &fs::read(&save).unwrap()[..9000]).unwrap();
    folder.load(&save).fails_with(&["damaged-save", "cut short"]);
}

#[test]
fn a_missing_mod_is_named_with_what_going_on_loses() {
    let folder = camp();
    let arms = folder.add_mod(
        "arms",
        &[
            ("tables/db_item.csv", "key\nsword"),
            ("tables/init_inventory.csv", "item\nsword"),
            ("schema/arms.sql", "CREATE TABLE info_duel (foe TEXT PRIMARY KEY) STRICT;"),
            (
                "scripts/arms.luau",
                "on('joined', function() rows.insert(info_duel, { foe = 'a' }) end)",
            ),
        ],
    );
    let [first, second] = ["a.save", "b.save"].map(|it| folder.beside(it));
    let run = |more: &[&str]| {
        rowcast(&[&["run", &folder.path(), "--headless", "--ticks", "9"], more].concat())
    };
    run(&["--patch", &arms, "--save", &first]).done();
    assert_eq!(run(&["--patch", &arms, "--load", &first]).messages, "");
    let lost = ["\"arms\", which is missing", "info_inventory", "\"sword\"", "info_duel"];
    run(&["--load", &first]).fails_with(&[&lost[..], &["--accept-loss"]].concat());
    run(&["--load", &first, "--accept-loss", "--save", &second]).warns_of(&lost);
    assert_eq!(folder.query_save(&second, "SELECT item FROM info_inventory"), "coin\nkey\n");
    assert_eq!(folder.load(&second).messages, "");
}

/// Most bytes of such a file are unused, so this aims at those that are not.
fn mutated(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let (mut bytes, used) =
        (bytes.to_vec(), Vec::from_iter((0..bytes.len()).filter(|&it| bytes[it] != 0)));
    for _ in 0..random.usize(1..4) {
        let at = used[random.usize(..used.len())];
        bytes[at] = if random.bool() { random.u8(..) } else { bytes[at] ^ 1 };
    }
    bytes
}

#[test]
fn mutated_packs_patches_and_saves_never_panic_or_hang() {
    let old = camp();
    let new = old
        .next("2")
        .replace("tables/db_quest.csv", "10", "11")
        .renaming("0001_a", "db_item,a,gem");
    let (pack, game, copy) = (old.pack(), new.game(), old.beside("mutant"));
    let files =
        [pack.clone(), new.patch(&old, "a.patch"), old.save()].map(|it| fs::read(it).unwrap());
    let mut refused = [0; 3];
    for seed in 0..rounds(150) {
        let kind = seed as usize % 3;
        fs::write(&copy, mutated(&files[kind], &mut Rng::with_seed(seed))).unwrap();
        let opened = match kind {
            0 => Game::open(&copy).map(|it| assert_eq!(it.hash(), old.game().hash(), "{seed}")),
            1 => Game::open_patched(&pack, [&copy])
                .map(|it| assert_eq!(it.hash(), game.hash(), "{seed}")),
            _ => World::load(&game, &copy).map(|(mut it, _)| (0..20).for_each(|_| drop(it.tick()))),
        };
        refused[kind] += usize::from(opened.is_err());
    }
    assert!(refused.iter().all(|it| *it > 0), "{refused:?}");
}

#[test]
fn any_numbers_in_a_save_are_refused_or_played() {
    const NUMBERS: [&str; 9] = [
        "0",
        "-1",
        "1",
        "1e9",
        "-3e38",
        "3e38",
        "9223372036854775807",
        "-9223372036854775808",
        "NULL",
    ];
    let folder = Folder::copy_of(crate::fixture::sample("outpost"));
    let (game, good, save) = (folder.game(), folder.beside("good.save"), folder.beside("a.save"));
    let input = folder.beside("game/playthrough.csv");
    rowcast(&[
        "run",
        &folder.path(),
        "--headless",
        "--input",
        &input,
        "--ticks",
        "2888",
        "--save",
        &good,
    ])
    .done();
    let sql = "SELECT group_concat(t.name || ' SET \"' || c.name || '\"') FROM sqlite_schema t,
        pragma_table_info(t.name) c WHERE t.name GLOB 'info_*' AND c.type IN ('INTEGER', 'REAL')";
    let (columns, mut played) = (crate::fixture::look(&good, sql), 0);
    let columns: Vec<_> = columns.split(',').collect();
    for seed in 0..rounds(80) {
        let mut random = Rng::with_seed(seed);
        let (column, number) = (random.choice(&columns).unwrap(), random.choice(NUMBERS).unwrap());
        fs::copy(&good, &save).unwrap();
        println!("UPDATE {column} = {number}");
        let db = rusqlite::Connection::open(&save).unwrap();
        if db.execute(&format!("UPDATE {column} = {number}"), []).is_ok_and(|rows| rows > 0)
            && let Ok((mut world, _)) = World::load(&game, &save)
        {
            played += usize::from((0..30).try_for_each(|_| world.tick()).is_ok());
        }
    }
    assert!(played > 0);
}
