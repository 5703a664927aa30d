//! A run that saves and goes on is the same as one that loads the save.

use crate::fixture::{Folder, camp, look, rowcast, sample};
use rowcast::{Code, World, internal};
use rowcast_host::agree;
use std::fs;

/// Crates fall on each other while slow shots fly at them.
fn tumult() -> Folder {
    let crates = (0..12).map(|it| format!("\nc{it},crate,{},{},-6,{}", it % 3, 1 + it, it * 17));
    Folder::floor()
        .table("db_prop", "key\ncrate")
        .room("init_spawn", &format!("key,prop,x,y,z,yaw{}", String::from_iter(crates)))
        .table("db_projectile", "key,speed,force\nball,6,200")
        .table("db_weapon", "key,projectile,interval,automatic,spread\ngun,ball,0.1,true,8")
        .table("db_item", "key,weapon\ngun,gun")
        .table("init_inventory", "item\ngun")
        .with("../input.csv", "tick,action,value\n5,fire,1\n70,forward,1\n200,fire,0")
}

#[test]
fn a_loaded_run_keeps_step_with_crates_tumbling_and_shots_in_flight() {
    let folder = tumult();
    let [game, input, save] = [folder.path(), folder.beside("input.csv"), folder.beside("a.save")];
    let run = |more: &[&str]| {
        rowcast(&[&["run", &game, "--headless", "--input", &input], more].concat()).done()
    };
    for tick in [0, 1, 45, 90] {
        let on = run(&["--ticks", "300", "--save", &save, "--save-at", &tick.to_string()]);
        assert_eq!(look(&save, "SELECT tick FROM info_clock"), tick.to_string());
        assert_eq!(run(&["--load", &save, "--ticks", &(300 - tick).to_string()]), on);
    }
    for moving in ["info_projectile", "info_prop WHERE NOT asleep"] {
        assert_eq!(look(&save, &format!("SELECT count(*) > 3 FROM {moving}")), "1", "{moving}");
    }
    assert_eq!(run(&["--ticks", "300", "--verify"]), run(&["--ticks", "300"]));
}

#[test]
fn a_recording_of_a_run_that_saved_replays_it() {
    let folder = tumult();
    let [input, record, save] = ["input.csv", "record.csv", "a.save"].map(|it| folder.beside(it));
    let run = ["run", &folder.path(), "--headless", "--ticks", "200", "--input"];
    let saving = [&input, "--record", &record, "--save", &save, "--save-at", "50"];
    let saved = rowcast(&[&run[..], &saving].concat()).done();
    assert_eq!(rowcast(&[&run[..], &[&record]].concat()).done(), saved);
}

#[test]
fn the_playthrough_wins_from_a_save_and_under_verify() {
    let (scratch, input) = (Folder::empty(), sample("outpost/playthrough.csv"));
    let (save, report) = (scratch.beside("a.save"), scratch.beside("report.json"));
    let run = ["run", &sample("outpost"), "--headless", "--input", &input, "--report", &report];
    let on = rowcast(&[&run[..], &["--save", &save, "--save-at", "1500", "--verify"]].concat());
    let report: serde_json::Value = serde_json::from_slice(&fs::read(&report).unwrap()).unwrap();
    assert!(report["outcome"] == "won" && report["verified_saves"].as_u64() > Some(20));
    assert_eq!(rowcast(&[&run[..], &["--load", &save]].concat()).done(), on.done());
}

#[test]
fn a_divergence_is_named_by_its_first_cell() {
    let mut world = internal::simulation(&camp().game(), None, None).unwrap();
    world.join(1).unwrap();
    let (mut twin, body) = (world.clone(), world.player(1).unwrap().body);
    assert!(agree(&world.info, &twin.info, 0).is_ok());
    twin.info.bodies.edit(&body, |it| it.health = 7.0).unwrap();
    let problem = agree(&world.info, &twin.info, 0).unwrap_err();
    let place = format!("table info_body (row \"{}\", column \"health\")", body.get());
    assert_eq!((problem.code, problem.place.to_string()), (Code::Diverged, place));
}

#[test]
fn a_save_is_plain_sqlite_with_keys_a_label_and_no_fixed_table() {
    let folder = camp().renaming("0001_old", "db_item,token,coin");
    let (save, shot) = (folder.beside("a.save"), folder.beside("a.png"));
    let run = ["run", &folder.path(), "--headless", "--ticks", "90", "--save", &save];
    rowcast(&[&run[..], &["--screenshot", &shot, "--size", "64x36"]].concat()).done();
    for (sql, expected) in [
        ("SELECT group_concat(item) FROM info_inventory", "coin,key"),
        ("SELECT quest || ' ' || stage FROM info_quest", "2 4"),
        (
            "SELECT concat_ws(' ', game, version, level, play_seconds) FROM rowcast_save",
            "test 1 room 1.5",
        ),
        ("SELECT substr(thumbnail, 2, 3) FROM rowcast_save", "PNG"),
        ("SELECT name FROM rowcast_migration", "0001_old.csv"),
        ("SELECT count(*) FROM sqlite_schema WHERE tbl_name NOT GLOB '[ir][no][fw]*'", "0"),
        ("SELECT count(*) FROM sqlite_schema WHERE name = 'info_menu'", "0"),
        ("SELECT count(*) FROM pragma_foreign_key_check", "0"),
    ] {
        assert_eq!(look(&save, sql), expected, "{sql}");
    }
    let sql = "SELECT name, stage FROM info_quest JOIN db_quest ON id = quest";
    assert_eq!(folder.query_save(&save, sql), "water,4\n");
}

#[test]
fn the_library_saves_and_loads_and_loading_writes_nothing() {
    let folder = tumult();
    let (game, save) = (folder.game(), folder.beside("saves/a.save"));
    let mut world = World::new(&game).unwrap();
    world.set_input(1, "fire", 1.0).unwrap();
    (0..50).for_each(|_| world.tick().unwrap());
    world.save(&save).unwrap();
    let bytes = fs::read(&save).unwrap();
    let (mut twin, warnings) = World::load(&game, &save).unwrap();
    (0..100).for_each(|_| world.tick().and(twin.tick()).unwrap());
    assert_eq!((twin.hash(), warnings), (world.hash(), vec![]));
    assert!(fs::read(&save).unwrap() == bytes);
    assert_eq!(fs::read_dir(folder.beside("saves")).unwrap().count(), 1);
}

#[test]
fn a_save_that_cannot_be_made_is_an_error_and_spoils_nothing() {
    let folder = camp();
    let (pack, sheet) = (folder.pack(), folder.beside("game/tables/db_item.csv"));
    let run =
        |more: &[&str]| rowcast(&[&["run", &pack, "--headless", "--ticks", "9"], more].concat());
    run(&["--save", &pack]).fails_with(&["would replace a pack"]);
    run(&["--save", &sheet]).fails_with(&["a game's own files"]);
    run(&["--save", &folder.beside("a.save"), "--save-at", "10"]).fails_with(&["ends at tick 9"]);
    assert_eq!(run(&["--save-at", "3"]).status, Some(2));
    assert_eq!(rowcast::Game::open(&pack).unwrap().hash(), folder.game().hash());
}
