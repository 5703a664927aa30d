//! Patches and mods that are laid over a game for one run.

use crate::fixture::{Folder, Ran, camp, png, rowcast, sample};
use rowcast::{Game, internal};
use std::fs;
use std::path::Path;

const GUARD: &str =
    "SELECT key, health + 0, walk_speed + 0 FROM db_actor WHERE health > 30 AND key != 'player'";

fn under(command: &[&str], layers: &[&str]) -> Ran {
    let layers = layers.iter().flat_map(|it| ["--patch", it]);
    rowcast(&command.iter().copied().chain(layers).collect::<Vec<_>>())
}

/// The rows with no header. Nothing may be warned of.
#[track_caller]
fn rows(game: &str, layers: &[&str], sql: &str) -> String {
    let ran = under(&["query", game, sql], layers);
    assert_eq!(ran.messages, "");
    ran.done().split_once('\n').unwrap().1.replace(".0", "")
}

fn sheet(game: &Folder, name: &str, table: &str, csv: &str) -> String {
    game.add_mod(name, &[(&format!("tables/{table}.csv"), csv)])
}

#[test]
fn two_layers_of_any_form_that_change_different_cells_of_a_row_both_take_effect() {
    let game = camp().table("db_actor", "key,health,walk_speed\nguard,50,3\nwolf,20,6");
    let versions = [("50", "70"), (",3", ",9")]
        .map(|it| game.copy().replace("tables/db_actor.csv", it.0, it.1));
    let tough = [
        versions[0].patch(&game, "tough.patch"),
        sheet(&game, "tough", "db_actor", "key,health,walk_speed\nguard,70,"),
        versions[0].path(),
    ];
    let quick = [
        versions[1].patch(&game, "quick.patch"),
        sheet(&game, "quick", "db_actor", "key,health,walk_speed\nguard,50,9"),
        game.add_mod("sql", &[("tables/a.sql", "UPDATE db_actor SET walk_speed = walk_speed * 3")]),
    ];
    let pack = game.pack();
    for (a, b) in tough.iter().flat_map(|a| quick.iter().map(move |b| (a, b))) {
        assert_eq!(rows(&pack, &[a, b], GUARD), "guard,70,9\n", "{a} {b}");
        assert_eq!(rows(&game.path(), &[b, a], GUARD), "guard,70,9\n", "{b} {a}");
    }
    let explained = under(&["explain", &pack, "db_actor", "guard"], &[&tough[0], &quick[1]]).done();
    let line = |column| explained.lines().find(|it| it.trim_start().starts_with(column)).unwrap();
    assert!(line("health").contains("tough.patch"), "{explained}");
    assert!(line("walk_speed").ends_with("quick/tables/db_actor.csv, cell C2"), "{explained}");
}

#[test]
fn a_clash_names_both_and_the_later_wins() {
    let game = camp();
    let version = game.copy().replace("tables/db_actor.csv", "50", "70");
    let (first, second) = (
        version.patch(&game, "first.patch"),
        sheet(&game, "second", "db_actor", "key,health\nguard,80"),
    );
    let query = ["query", &game.pack(), GUARD];
    let clash =
        under(&query, &[&first, &second]).warns_of(&["clash", "first.patch and second", "health"]);
    assert!(clash.contains("guard,80"));
    assert!(
        under(&query, &[&second, &first])
            .warns_of(&["second and first.patch"])
            .contains("guard,70")
    );

    let later = version.next("2").replace("tables/db_actor.csv", "70", "90");
    assert!(
        rows(&game.path(), &[&first, &later.patch(&version, "b.patch")], GUARD)
            .contains("guard,90")
    );

    let gone = game.add_mod("gone", &[("tables/a.sql", "DELETE FROM db_quest WHERE id = 3")]);
    let rich = sheet(&game, "rich", "db_quest", "id,reward\n3,99");
    under(&query, &[&gone, &rich]).warns_of(&["gone and rich", "stays gone"]);
    under(&query, &[&rich, &gone]).warns_of(&["rich and gone", "removed"]);
    let scripts =
        ["x", "y"].map(|it| game.add_mod(it, &[("scripts/main.luau", &format!("print('{it}')"))]));
    under(&query, &[&scripts[0], &scripts[1]]).warns_of(&["x and y both change scripts/main.luau"]);
}

#[test]
fn the_result_is_checked_like_a_build() {
    let game = camp();
    let check = ["check", &game.pack()];
    for (table, csv, words) in [
        (
            "init_spawn",
            "key,actor\nleft,gaurd",
            &["bad/tables/init_spawn.csv, cell B2", "\"guard\""][..],
        ),
        ("db_actor", "key,health\nguard,-5", &["cell B2", "health must be"]),
        ("db_quest", "id,reward\n9,1", &["has no row \"9\"", "name needs a value"]),
        ("db_quest", "id,name\n1,fire", &["duplicate-key"]),
        ("info_quest", "quest\n1", &["takes no sheet"]),
    ] {
        let bad = sheet(&game, "bad", table, csv);
        under(&check, &[&bad]).fails_with(words);
        fs::remove_dir_all(bad).unwrap();
    }
    let gone = game.add_mod("gone", &[("tables/a.sql", "DELETE FROM db_item WHERE key = 'gem'")]);
    under(&check, &[&gone]).fails_with(&["gem", "gone/tables/a.sql"]);
    let other = game.add_mod("other", &[("mod.toml", "game = 'chess'")]);
    under(&check, &[&other]).fails_with(&["wrong-game", "other/mod.toml"]);
}

#[test]
fn a_mod_brings_tables_columns_scripts_and_media_and_stale_bakes_are_redone() {
    let game = Folder::copy_of(sample("outpost"));
    let schema = "ALTER TABLE db_actor ADD COLUMN rank INTEGER NOT NULL DEFAULT 1;
        CREATE TABLE db_rank (rank INTEGER PRIMARY KEY, badge TEXT REFERENCES media_image) STRICT;";
    let files = [
        ("schema/zranks.sql", schema),
        ("tables/db_rank.csv", "rank,badge\n2,star"),
        ("tables/db_actor.more.csv", "key,rank\nmajor,2"),
        ("tables/media_image.more.csv", "key,file\nstar,icons/star.png"),
        ("scripts/ranks.luau", "print(db_actor.major.rank)"),
    ];
    let (own, whole) = (game.add_mod("ranks", &files), game.copy());
    files.iter().for_each(|(path, text)| whole.write(path, text));
    for path in ["media/icons/star.png", "media/textures/sand.png"] {
        game.write(&format!("../ranks/{path}"), png(2, 2, |_, _| [200, 9, 9, 255]));
        whole.write(path, png(2, 2, |_, _| [200, 9, 9, 255]));
    }
    let (pack, bakes) = (game.pack(), "SELECT * FROM rowcast_model_bake");
    assert_ne!(rows(&pack, &[&own], bakes), rows(&pack, &[], bakes));
    for table in ["rowcast_model_bake", "rowcast_file", "rowcast_script", "db_actor", "db_rank"] {
        let sql = format!("SELECT * FROM {table}");
        assert_eq!(rows(&pack, &[&own], &sql), rows(&whole.path(), &[], &sql), "{table}");
    }
}

#[test]
fn a_mod_can_move_a_placement_or_change_one_of_its_copies() {
    let game = Folder::copy_of(sample("outpost"));
    let (pack, sql) =
        (game.pack(), "SELECT round(x), yaw FROM init_spawn WHERE key = 'site/sentry'");
    let moved = game.add_mod(
        "moved",
        &[("tables/a.sql", "UPDATE init_scenery SET x = x + 100 WHERE key = 'site'")],
    );
    let x = |layers: &[&str]| {
        rows(&pack, layers, sql).split(',').next().unwrap().parse::<i32>().unwrap()
    };
    assert_eq!(x(&[&moved]), x(&[]) + 100);
    let turned = sheet(&game, "turned", "init_spawn", "key,yaw\nsite/sentry,33");
    assert_eq!(rows(&pack, &[&turned], sql), format!("{},33\n", x(&[])));

    let source = game.beside("source");
    rowcast(&["unpack", &pack, "-o", &source]).done();
    assert_eq!(Game::open_patched(&pack, [source]).unwrap().hash(), game.game().hash());
}

#[test]
fn mods_follow_renames_of_their_rows_and_of_what_they_refer_to() {
    let old = camp();
    let new = (old.next("2").replace("tables/db_actor.csv", "guard", "warden"))
        .replace("tables/init_spawn.csv", "guard", "warden")
        .renaming("0001_a", "db_actor,guard,warden");
    let files = [
        ("tables/db_actor.csv", "key,health\nguard,70"),
        ("tables/init_spawn.more.csv", "key,level,actor,z\nmore,room,guard,9"),
    ];
    let modded = old.copy().replace("tables/db_actor.csv", "50", "70").with(files[1].0, files[1].1);
    let (update, sql) = (
        new.patch(&old, "2.patch"),
        "SELECT actor, health FROM init_spawn s
         JOIN db_actor a ON a.key = actor WHERE s.key = 'more'",
    );
    for own in [old.add_mod("own", &files), modded.patch(&old, "own.patch")] {
        for (game, layers) in [
            (new.pack(), &[&*own][..]),
            (old.pack(), &[&own, &update]),
            (old.pack(), &[&update, &own]),
        ] {
            let found = under(&["query", &game, sql], layers).done();
            assert!(found.contains("warden,70"), "{layers:?}: {found}");
        }
    }
    let swapped = old.next("2").renaming("0001_a", "db_actor,guard,wolf\ndb_actor,wolf,guard");
    let dated = old.add_mod("dated", &[files[0], ("mod.toml", "after = ''")]);
    assert_eq!(
        rows(&swapped.path(), &[&dated], "SELECT key FROM db_actor WHERE health = 70"),
        "wolf\n"
    );
}

#[test]
fn the_mods_folder_beside_a_pack_loads_in_its_order() {
    let game = camp();
    for (name, health) in [("a", 61), ("b", 62), ("c", 63)] {
        sheet(&game, &format!("mods/{name}"), "db_actor", &format!("key,health\nguard,{health}"));
    }
    let pack = game.pack();
    let health = |more: &[&str]| rowcast(&[&["query", &pack, GUARD], more].concat());
    assert!(health(&[]).warns_of(&["mods: a, b, c"]).contains("guard,63"));
    game.write("../mods/order.txt", "# first to last\r\nb\r\n- c\r\na/\r\nd\r\n");
    assert!(health(&[]).warns_of(&["mods: b, a", "no mod \"d\"", "line 5"]).contains("guard,61"));
    assert!(health(&["--no-mods"]).done().contains("guard,50"));
    assert!(health(&["--patch", &game.beside("mods/c")]).done().contains("guard,63"));
}

#[test]
fn a_save_made_under_a_patch_loads_once_that_is_applied() {
    let old = camp();
    let new =
        old.next("2").table("db_item.more", "key\nrope").table("init_inventory.more", "item\nrope");
    let (pack, patch, save) = (old.pack(), new.patch(&old, "a.patch"), old.beside("a.save"));
    under(&["run", &pack, "--headless", "--ticks", "5", "--save", &save], &[&patch]).done();
    let load = || rowcast(&["run", &pack, "--headless", "--load", &save]);
    load().fails_with(&["a.patch", "rope"]);
    rowcast(&["patch", "apply", &pack, &patch]).done();
    assert_eq!(load().messages, "");
}

#[test]
fn watch_takes_each_edit_of_a_mod_over_a_pack() {
    let game = camp();
    let own = sheet(&game, "own", "db_actor", "key,health\nguard,70");
    let builder = internal::builder(Path::new(&game.pack()), &[own.into()]);
    let (watch, _) = rowcast_author::Watch::start(builder, |it| it.build(&|_| {})).unwrap();
    for health in [80.0, 90.0] {
        sheet(&game, "own", "db_actor", &format!("key,health\nguard,{health}"));
        let wait = |_| {
            std::thread::sleep(std::time::Duration::from_millis(20));
            watch.newest()
        };
        let content = (0..3000).find_map(wait).unwrap().0.unwrap().content;
        assert_eq!(content.actors[content.actors.find("guard").unwrap()].health, health);
    }
}

#[test]
fn updates_find_their_order_and_one_that_the_game_is_past_is_left_out() {
    let first = camp();
    let second = first.next("1.9").replace("tables/db_actor.csv", "50", "60");
    let third = second.next("1.10").replace("tables/db_actor.csv", "60", "70");
    let (early, late) = (second.patch(&first, "1.9.patch"), third.patch(&second, "1.10.patch"));
    assert!(rows(&first.pack(), &[&late, &early], GUARD).contains("guard,70"));
    let stale = under(&["query", &third.pack(), GUARD], &[&early]).warns_of(&["left out"]);
    assert!(stale.contains("guard,70"));
    under(&["check", &first.pack()], &[&late]).fails_with(&["update the game to 1.9 first"]);

    let modded = first.next("1.1").replace("tables/db_actor.csv", "20", "40");
    let own = modded.patch(&first, "own.patch");
    assert!(under(&["query", &third.pack(), GUARD], &[&own]).done().contains("wolf,40"));
}

#[test]
fn deleting_a_row_that_an_empty_places_is_warned_of() {
    let game = Folder::empty();
    let own = game
        .add_mod("own", &[("tables/a.sql", "DELETE FROM init_spawn WHERE key = 'site/sentry'")]);
    under(&["check", &sample("outpost")], &[&own])
        .warns_of(&["will do so again", "own/tables/a.sql"]);
}
