//! The same input gives the same hash, however the game is stored, sorted or paced.

use crate::fixture::{FakeClock, Folder, rowcast, sample};
use fastrand::Rng;
use rowcast::{Game, World, internal};
use rowcast_host::{App, InputChange, Recording, Replay, Session};
use rowcast_sim::{Choice, Input};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::sync::LazyLock;

/// Up to the transmitter, at the end of the second level.
const TICKS: i64 = 3500;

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

/// The playthrough's tick, action, value and row.
type InputRow = (i64, String, f32, Option<String>);

fn input_rows() -> Vec<InputRow> {
    let mut file = csv::Reader::from_path(sample("outpost/playthrough.csv")).unwrap();
    file.deserialize().map(Result::unwrap).collect()
}

fn play_tick(world: &mut World, rows: &[InputRow]) {
    let tick = world.ticks() as i64;
    for (_, action, value, row) in rows.iter().filter(|row| row.0 == tick) {
        match action.contains(':') {
            true => world.choose(1, action, (*value).into(), row.as_deref()).unwrap(),
            false => world.set_input(1, action, *value).unwrap(),
        }
    }
    world.tick().unwrap();
}

/// One that replays the playthrough.
fn session(game: &Game) -> Session {
    let (content, mut recording) = (internal::content(game), Recording::default());
    for (tick, action, value, row) in input_rows() {
        match Choice::read(content, &action, value.into(), row.as_deref()).unwrap() {
            Some(choice) => recording.choices.push((tick, 1, choice)),
            None => {
                let action = Input::check(content, &action, value).unwrap();
                recording.changes.push(InputChange { tick, player: 1, action, value });
            }
        }
    }
    let mut session = Session::new(internal::simulation(game, None, None).unwrap()).unwrap();
    (session.replay, session.last_tick, session.frame_cap) =
        (Some(Replay::new(recording)), TICKS, 0);
    session
}

#[test]
fn the_playthrough_takes_a_key_a_door_and_a_lift_to_the_second_level() {
    assert_eq!((&PLAYED["actions"]["transmit"], &PLAYED["level"]), (&1.into(), &"relay".into()));
    assert_eq!(PLAYED["players"][0]["inventory"]["keycard"], 1);
    let counts = ["unlocked", "left", "died"].map(|it| PLAYED["events"][it].as_u64());
    assert!(matches!(counts, [Some(1), Some(1..), Some(3)]), "{counts:?}");
}

#[test]
fn the_playthrough_talks_buys_from_the_machine_and_sees_the_supply_drop() {
    assert_eq!(PLAYED["players"][0]["inventory"]["chips"], 40 - 25 - 10);
    assert_eq!(
        (&PLAYED["events"]["replied"], &PLAYED["variables"]["dropped"]),
        (&4.into(), &5.0.into())
    );
    assert_eq!(PLAYED["script_errors"], Value::Array(Vec::new()));
}

#[test]
fn guards_hear_a_shot_and_chase_the_player_through_the_door_and_up_the_stairs() {
    let game = Game::open(sample("outpost")).unwrap();
    let (content, mut session) = (internal::content(&game), session(&game));
    let (mut events, mut stories) =
        (rowcast_tables::EventCursor::default(), BTreeMap::<_, Vec<_>>::new());
    let mut deaths = Vec::new();
    while !session.is_over() {
        session.tick().unwrap();
        for event in
            events.read(&session.world.info).filter(|it| it.actor == content.actors.find("guard"))
        {
            let word = event.state.map_or(event.kind.word(), |it| content.states.key(it));
            stories.entry(event.spawn).or_default().push(word);
            deaths.extend((word == "died").then_some(event.position));
        }
    }
    for story in stories.values() {
        let mut rest = story.iter();
        for word in ["marked", "investigate", "chase", "attack", "attacked", "died"] {
            assert!(rest.any(|it| *it == word), "{word} in {story:?}");
        }
    }
    assert_eq!(session.world.info.players.nth(0).unwrap().deaths, 0);
    let [in_hall, on_roof] = deaths[..] else { panic!("{deaths:?}") };
    assert!(in_hall.x.abs() < 7.0 && in_hall.z < -6.4 && on_roof.y > 4.0, "{deaths:?}");
}

#[test]
fn a_pack_plays_as_its_folder_does() {
    assert_eq!(play(&Folder::copy_of(sample("outpost")).pack())["hash"], PLAYED["hash"]);
}

#[test]
fn shuffling_every_sheets_rows_and_columns_changes_neither_the_pack_nor_the_play() {
    let folder = Folder::copy_of(sample("outpost"));
    let (before, mut random) = (fs::read(folder.pack()).unwrap(), Rng::with_seed(1));
    for sheet in crate::fixture::files(&folder.inside("tables"), &["csv"]) {
        let text = fs::read_to_string(&sheet).unwrap();
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        let mut rows: Vec<_> = reader.records().map(Result::unwrap).collect();
        let mut columns: Vec<_> = (0..rows[0].len()).collect();
        random.shuffle(&mut rows[1..]);
        random.shuffle(&mut columns);
        let mut out = csv::Writer::from_path(&sheet).unwrap();
        rows.iter().for_each(|row| out.write_record(columns.iter().map(|&at| &row[at])).unwrap());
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
    let folder = Folder::copy_of(sample("outpost"))
        .with("tables/tune.sql", "UPDATE db_actor SET run_speed = 7.001 WHERE key = 'player'");
    assert_ne!(play(&folder.path())["hash"], PLAYED["hash"]);
}

#[test]
fn the_frame_rate_changes_nothing() {
    let game = Game::open(sample("outpost")).unwrap();
    let mut random = Rng::with_seed(2);
    let paces: [&mut dyn FnMut() -> f64; 3] =
        [&mut || 1.0 / 30.0, &mut || 1.0 / 144.0, &mut || random.f64().powi(4) * 0.3];
    let frames = paces.map(|pace| {
        let (mut session, mut clock) = (session(&game), FakeClock::default());
        while !session.is_over() {
            session.frame(clock.pass(pace()), &mut ()).unwrap();
        }
        assert_eq!(session.world.info.hash().to_string(), PLAYED["hash"]);
        session.frames
    });
    assert!(
        frames[0].abs_diff(TICKS as u64 / 2) < 3 && frames[1].abs_diff(TICKS as u64 * 144 / 60) < 3,
        "{frames:?}"
    );
}

#[test]
fn the_size_of_the_window_and_the_language_change_nothing() {
    let game = Game::open(sample("outpost")).unwrap();
    for (size, language, goal) in
        [([640, 480], "es", "Usa el transmisor"), ([3440, 1440], "en", "Use the transmitter")]
    {
        let (mut session, mut clock) = (session(&game), FakeClock::default());
        let language = session.world.content().languages.find(language);
        session.world.info.preference.edit(|it| it.language = language).unwrap();
        session.lay_out(size).unwrap();
        while !session.is_over() {
            session.frame(clock.pass(0.05), &mut ()).unwrap();
        }
        assert_eq!(session.world.info.hash().to_string(), PLAYED["hash"]);
        assert!(session.interface.items().iter().any(|it| it.text.as_deref() == Some(goal)));
    }
}

#[test]
fn a_new_script_machine_after_every_tick_changes_nothing() {
    let ticking = "local STEPS = { 1, 2, 3 }
        on('tick', function() world.body().armour += STEPS[math.random(3)] / 1000 end)";
    let game = Folder::copy_of(sample("outpost")).script(ticking).game();
    let (mut kept, mut renewed) = (session(&game), session(&game));
    while !kept.is_over() {
        renewed.world.restart_scripts();
        [&mut kept, &mut renewed].into_iter().for_each(|it| it.tick().unwrap());
    }
    assert_eq!(renewed.world.info.hash(), kept.world.info.hash());
    assert!(
        kept.faults.of_scripts.is_empty() && kept.world.info.hash().to_string() != PLAYED["hash"]
    );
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
            [&mut world, &mut twin].into_iter().for_each(|it| play_tick(it, &rows));
            assert!(twin.dump() == world.dump(), "at tick {tick}");
        }
        assert!(moments.iter().all(|&count| count > 0), "{moments:?}");
        assert!(
            world
                .table("info_pickup")
                .unwrap()
                .rows()
                .any(|it| it.get("level").unwrap().as_text() == Some("relay"))
        );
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
        worlds.iter_mut().for_each(|it| play_tick(it, &rows));
    }
    assert!(worlds.iter().all(|world| world.hash() == worlds[0].hash()));
}
