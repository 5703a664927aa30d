//! The same input gives the same hash, however the game is stored, sorted or paced.

use crate::fixture::{FakeClock, Folder, rowcast, sample};
use fastrand::Rng;
use rowcast::{Game, World, internal};
use rowcast_host::{App, InputChange, Replay, Session};
use serde_json::Value;
use std::fs;
use std::sync::LazyLock;

const TICKS: i64 = 2500;

/// The report of the sample's playthrough, played by the program from the sample's own folder.
static PLAYED: LazyLock<Value> = LazyLock::new(|| play(&sample("outpost")));

fn play(game: &str) -> Value {
    let (scratch, input) = (Folder::empty(), sample("outpost/playthrough.csv"));
    let (report, ticks) = (scratch.beside("report.json"), TICKS.to_string());
    rowcast(&[
        "run",
        game,
        "--headless",
        "--ticks",
        &ticks,
        "--input",
        &input,
        "--report",
        &report,
    ])
    .done();
    serde_json::from_slice(&fs::read(report).unwrap()).unwrap()
}

fn input_rows() -> Vec<(i64, String, f32)> {
    let text = fs::read_to_string(sample("outpost/playthrough.csv")).unwrap();
    let rows = text.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>());
    rows.map(|cells| (cells[0].parse().unwrap(), cells[1].into(), cells[2].parse().unwrap()))
        .collect()
}

#[test]
fn the_playthrough_wins_with_a_key_a_door_a_lift_and_a_second_level() {
    assert_eq!((&PLAYED["outcome"], &PLAYED["level"]), (&"won".into(), &"relay".into()));
    assert_eq!(PLAYED["players"][0]["inventory"]["keycard"], 1);
    let counts = ["unlocked", "left", "died", "fell_out"].map(|it| PLAYED["events"][it].as_u64());
    assert!(matches!(counts, [Some(1), Some(1..), Some(1), Some(0)]), "{counts:?}");
}

#[test]
fn a_replay_with_no_length_given_ends_won_too() {
    let arguments =
        ["run", &sample("outpost"), "--headless", "--input", &sample("outpost/playthrough.csv")];
    assert!(rowcast(&arguments).done().contains(", won, "));
}

#[test]
fn a_pack_plays_as_its_folder_does() {
    assert_eq!(play(&Folder::copy_of(sample("outpost")).pack())["hash"], PLAYED["hash"]);
}

#[test]
fn shuffling_every_sheets_rows_and_columns_changes_neither_the_pack_nor_the_play() {
    let folder = Folder::copy_of(sample("outpost"));
    let (before, mut random) = (fs::read(folder.pack()).unwrap(), Rng::with_seed(1));
    for sheet in fs::read_dir(folder.inside("tables")).unwrap().map(|entry| entry.unwrap().path()) {
        let text = fs::read_to_string(&sheet).unwrap();
        let mut rows: Vec<Vec<_>> = text.lines().map(|line| line.split(',').collect()).collect();
        let mut columns: Vec<_> = (0..rows[0].len()).collect();
        random.shuffle(&mut rows[1..]);
        random.shuffle(&mut columns);
        let line = |row: &Vec<&str>| {
            columns.iter().map(|&at| row[at]).collect::<Vec<_>>().join(",") + "\n"
        };
        fs::write(&sheet, rows.iter().map(line).collect::<String>()).unwrap();
    }
    assert!(fs::read(folder.pack()).unwrap() == before);
    assert_eq!(play(&folder.path())["hash"], PLAYED["hash"]);
}

#[test]
fn unused_rows_that_move_every_index_change_no_hash() {
    let folder = Folder::copy_of(sample("outpost"))
        .table("db_actor.extra", "key\naardvark")
        .table("db_input_action.extra", "key\naim")
        .table("init_level.extra", "key,sequence\nattic,9");
    assert_eq!(play(&folder.path())["hash"], PLAYED["hash"]);
}

#[test]
fn a_changed_constant_does_change_the_hash() {
    let folder =
        Folder::copy_of(sample("outpost")).table("db_actor.player", "key,run_speed\nplayer,7.001");
    assert_ne!(play(&folder.path())["hash"], PLAYED["hash"]);
}

#[test]
fn the_frame_rate_changes_nothing() {
    let game = Game::open(sample("outpost")).unwrap();
    let actions = &internal::content(&game).input_actions;
    let change = |(tick, action, value): (_, String, _)| InputChange {
        tick,
        player: 1,
        action: actions.find(&action).unwrap(),
        value,
    };
    let mut random = Rng::with_seed(2);
    let paces: [&mut dyn FnMut() -> f64; 3] =
        [&mut || 1.0 / 30.0, &mut || 1.0 / 144.0, &mut || random.f64().powi(4) * 0.3];
    let frames = paces.map(|pace| {
        let mut session = Session::new(internal::simulation(&game, None, None).unwrap()).unwrap();
        session.replay = Some(Replay::new(input_rows().into_iter().map(change).collect()));
        (session.last_tick, session.frame_cap) = (TICKS, 0);
        let mut clock = FakeClock::default();
        while !session.is_over() {
            session.frame(clock.pass(pace()), &mut ()).unwrap();
        }
        assert_eq!(session.world.info.hash().to_string(), PLAYED["hash"]);
        session.frames
    });
    assert!(frames[0].abs_diff(1250) < 3 && frames[1].abs_diff(6000) < 3, "{frames:?}");
}

/// Each twin is made from rows, and runs beside the original until the next is made.
#[test]
fn a_world_made_from_rows_goes_on_exactly_as_the_original_does_after_its_rebuild() {
    let (game, rows) = (Game::open(sample("outpost")).unwrap(), input_rows());
    let has = |world: &World, table, column, value: i64| {
        world
            .table(table)
            .unwrap()
            .rows()
            .any(|it| it.get(column).unwrap().as_integer() == Some(value))
    };
    for period in [13, 211] {
        let mut world = World::new(&game).unwrap();
        let (mut twin, mut moments) = (world.clone(), [0; 3]);
        for tick in 0..TICKS {
            if tick % period == 0 {
                twin = World::from_dump(&game, &world.dump()).unwrap();
                world.rebuild();
                moments[0] += usize::from(has(&world, "info_prop", "asleep", 0));
                moments[1] += usize::from(has(&world, "info_mover", "is_under_way", 1));
                moments[2] += world.table("info_projectile").unwrap().rows().count().min(1);
            }
            for world in [&mut world, &mut twin] {
                for (_, action, value) in rows.iter().filter(|row| row.0 == tick) {
                    world.set_input(1, action, *value).unwrap();
                }
                world.tick().unwrap();
            }
            assert!(twin.dump() == world.dump(), "at tick {tick}");
        }
        assert!(moments.iter().all(|&count| count > 0), "{moments:?}");
        assert_eq!(world.outcome(), "won");
    }
}

#[test]
fn a_clone_keeps_the_solvers_memory_while_crates_tumble() {
    let (game, rows) = (Game::open(sample("outpost")).unwrap(), input_rows());
    let mut worlds = vec![World::new(&game).unwrap()];
    for tick in 0..420 {
        if tick % 50 == 0 {
            worlds.push(worlds[0].clone());
        }
        for world in &mut worlds {
            for (_, action, value) in rows.iter().filter(|row| row.0 == tick) {
                world.set_input(1, action, *value).unwrap();
            }
            world.tick().unwrap();
        }
    }
    assert!(worlds.iter().all(|world| world.hash() == worlds[0].hash()));
}
