//! The same input gives the same hash, however the game is stored, sorted or paced.

use crate::fixture::{FakeClock, Folder, rowcast, sample};
use fastrand::Rng;
use rowcast::{Game, World, internal};
use rowcast_host::{App, InputChange, Replay, Session};
use serde_json::Value;
use std::fs;
use std::sync::LazyLock;

const TICKS: i64 = 1500;

/// The report of the sample tour, played by the program from the sample's own folder.
static TOUR: LazyLock<Value> = LazyLock::new(|| tour(&sample("outpost")));

fn tour(game: &str) -> Value {
    let (scratch, input) = (Folder::empty(), sample("outpost/tour.csv"));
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

fn tour_rows() -> Vec<(i64, String, f32)> {
    let text = fs::read_to_string(sample("outpost/tour.csv")).unwrap();
    let rows = text.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>());
    rows.map(|cells| (cells[0].parse().unwrap(), cells[1].into(), cells[2].parse().unwrap()))
        .collect()
}

#[test]
fn the_tour_climbs_to_the_roof_and_crosses_the_bridge() {
    let position = &TOUR["players"][0]["position"];
    let [x, y] = [0, 1].map(|axis| position[axis].as_f64().unwrap());
    assert!(x < -14.0 && (y - 4.29).abs() < 0.01, "{position}");
    assert_eq!((&TOUR["events"]["jumped"], &TOUR["events"]["fell_out"]), (&2.into(), &0.into()));
}

#[test]
fn a_pack_plays_as_its_folder_does() {
    assert_eq!(tour(&Folder::copy_of(sample("outpost")).pack())["hash"], TOUR["hash"]);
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
    assert_eq!(tour(&folder.path())["hash"], TOUR["hash"]);
}

#[test]
fn unused_rows_that_move_every_index_change_no_hash() {
    let folder = Folder::copy_of(sample("outpost"))
        .table("db_actor.extra", "key\naardvark")
        .table("db_input_action.extra", "key\naim")
        .table("init_level.extra", "key,sequence\nattic,9");
    assert_eq!(tour(&folder.path())["hash"], TOUR["hash"]);
}

#[test]
fn a_changed_constant_does_change_the_hash() {
    let folder =
        Folder::copy_of(sample("outpost")).table("db_actor", "key,run_speed\nplayer,7.001");
    assert_ne!(tour(&folder.path())["hash"], TOUR["hash"]);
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
        session.replay = Some(Replay::new(tour_rows().into_iter().map(change).collect()));
        (session.last_tick, session.frame_cap) = (TICKS, 0);
        let mut clock = FakeClock::default();
        while !session.is_over() {
            session.frame(clock.pass(pace()), &mut ()).unwrap();
        }
        assert_eq!(session.world.info.hash().to_string(), TOUR["hash"]);
        session.frames
    });
    assert!(frames[0].abs_diff(750) < 3 && frames[1].abs_diff(3600) < 3, "{frames:?}");
}

#[test]
fn a_world_rebuilt_from_its_rows_goes_on_identically_from_any_moment_and_in_mid_jump() {
    let (game, rows) = (Game::open(sample("outpost")).unwrap(), tour_rows());
    let (mut worlds, mut mid_jump) = (vec![World::new(&game).unwrap()], 0);
    for tick in 0..TICKS {
        let body = worlds[0].table("info_body").unwrap().rows().next().unwrap();
        let is_rising = body.get("velocity_y").unwrap().as_number() > Some(0.0);
        if tick % 100 == 0 || is_rising && tick % 7 == 0 {
            mid_jump += usize::from(is_rising);
            worlds.push(World::from_dump(&game, &worlds[0].dump()).unwrap());
        }
        for world in &mut worlds {
            for (_, action, value) in rows.iter().filter(|row| row.0 == tick) {
                world.set_input(1, action, *value).unwrap();
            }
            world.tick().unwrap();
        }
        let hash = worlds[0].hash();
        assert!(worlds.iter().all(|world| world.hash() == hash), "at tick {tick}");
    }
    assert!(mid_jump >= 2);
    assert_eq!(worlds[0].hash(), TOUR["hash"]);
}
