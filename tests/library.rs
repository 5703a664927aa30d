//! The public library, used as a program that depends on `rowcast` would use it.

use crate::fixture::{Folder, sample};
use rowcast::{Cell, Code, Game, World};

fn z(world: &World) -> Vec<f64> {
    let bodies = world.table("info_body").unwrap().rows();
    bodies.map(|body| body.get("z").unwrap().as_number().unwrap()).collect()
}

fn tick(world: &mut World, count: usize) {
    (0..count).for_each(|_| world.tick().unwrap());
}

#[test]
fn two_worlds_of_one_game_are_independent() {
    let game = Game::open(sample("starter")).unwrap();
    let [mut walker, mut idler, mut alone] = [(); 3].map(|()| World::new(&game).unwrap());
    tick(&mut alone, 45);
    walker.set_input(1, "forward", 1.0).unwrap();
    for _ in 0..45 {
        tick(&mut walker, 2);
        tick(&mut idler, 1);
    }
    assert_eq!((walker.ticks(), idler.ticks()), (90, 45));
    assert!((z(&walker)[0] - 2.15).abs() < 0.2, "{:?}", z(&walker));
    assert_eq!(z(&idler), [8.0]);
    assert_eq!(idler.hash(), alone.hash());
    assert_ne!(idler.hash(), walker.hash());
}

#[test]
fn worlds_tick_on_other_threads_and_outlive_their_games_files() {
    let game = Folder::floor().game();
    let threads = [(); 2].map(|()| {
        let mut world = World::new(&game).unwrap();
        std::thread::spawn(move || {
            world.set_input(1, "forward", 1.0).unwrap();
            tick(&mut world, 100);
            world.hash()
        })
    });
    let [first, second] = threads.map(|thread| thread.join().unwrap());
    assert_eq!(first, second);
    assert_ne!(first, World::new(&game).unwrap().hash());
}

#[test]
fn a_second_player_joins_at_the_next_start_and_has_input_of_their_own() {
    let game = Folder::floor().table("init_start", "key,level,z\na,room,1\nb,room,20").game();
    let mut world = World::new(&game).unwrap();
    world.set_input(2, "back", 1.0).unwrap();
    tick(&mut world, 60);
    assert_eq!(world.table("info_player").unwrap().len(), 2);
    assert!(z(&world)[0] == 1.0 && z(&world)[1] > 23.0, "{:?}", z(&world));
}

#[test]
fn a_game_starts_in_its_first_level_or_in_the_one_that_is_named() {
    let game = Folder::empty()
        .table("init_level", "key,sequence\nannex,\nattic,2\ncellar,1")
        .table("init_start", "key,level,z\na,attic,5\nb,cellar,9")
        .game();
    assert_eq!(z(&World::new(&game).unwrap()), [9.0]);
    assert_eq!(z(&World::in_level(&game, "attic").unwrap()), [5.0]);
    assert_eq!(
        World::in_level(&game, "atic").unwrap_err().help.unwrap(),
        "did you mean \"attic\"?"
    );
}

#[test]
fn references_lead_from_information_through_init_to_db() {
    let world = World::new(&Game::open(sample("outpost")).unwrap()).unwrap();
    let player = world.table("info_player").unwrap().rows().next().unwrap();
    let sky =
        ["body", "level", "sky"].iter().fold(player, |row, it| row.follow(it).unwrap().unwrap());
    assert_eq!(sky.get("key").unwrap(), Cell::Text("afternoon"));
}

#[test]
fn a_row_finds_those_that_refer_to_it_in_key_order() {
    let game = Folder::empty()
        .table("init_level", "key\nattic\ncellar")
        .table("init_start", "key,level\nc,cellar\nb,attic\na,cellar")
        .game();
    let world = World::in_level(&game, "cellar").unwrap();
    let found = |level, table, column| -> Vec<_> {
        let level = world.table("init_level").unwrap().find(&[Cell::Text(level)]).unwrap();
        let rows = level.referring(table, "level").unwrap();
        rows.iter().map(|row| row.get(column).unwrap().to_string()).collect()
    };
    assert_eq!(found("cellar", "init_start", "key"), ["a", "c"]);
    assert_eq!(found("cellar", "info_body", "actor"), ["player"]);
    assert!(found("attic", "info_body", "actor").is_empty());
}

#[test]
fn a_clone_goes_on_alike_and_apart() {
    let mut world = World::new(&Folder::floor().game()).unwrap();
    world.set_input(1, "forward", 1.0).unwrap();
    tick(&mut world, 10);
    let mut twin = world.clone();
    tick(&mut world, 10);
    assert_eq!(twin.ticks(), 10);
    tick(&mut twin, 10);
    assert_eq!(twin.hash(), world.hash());
}

#[test]
fn a_dump_fits_a_later_version_of_the_game_and_takes_its_constants() {
    let folder = Folder::floor();
    let mut world = World::new(&folder.game()).unwrap();
    world.set_input(1, "forward", 1.0).unwrap();
    tick(&mut world, 30);
    let later = folder.table("db_actor", "key,walk_speed\naardvark,9\nplayer,1").game();
    let mut moved = World::from_dump(&later, &world.dump()).unwrap();
    assert_eq!(moved.hash(), world.hash());
    tick(&mut moved, 60);
    assert!((z(&world)[0] - z(&moved)[0] - 1.0).abs() < 0.1);

    let problem = World::from_dump(&Folder::empty().game(), &world.dump()).unwrap_err();
    assert_eq!((problem.code, problem.place.column.as_deref()), (Code::UnknownKey, Some("level")));
}

#[test]
fn wrong_names_and_values_are_errors() {
    let mut world = World::new(&Folder::floor().game()).unwrap();
    assert_eq!(world.table("info_bodys").unwrap_err().code, Code::UnknownTable);
    let clock = world.table("info_clock").unwrap().rows().next().unwrap();
    assert_eq!(clock.get("tock").unwrap_err().code, Code::UnknownColumn);
    assert_eq!(clock.follow("tick").unwrap_err().code, Code::UnknownColumn);
    assert_eq!(clock.referring("info_body", "level").unwrap_err().code, Code::UnknownColumn);
    assert_eq!(world.set_input(1, "fly", 1.0).unwrap_err().code, Code::UnknownKey);
    for (player, action, value) in
        [(0, "jump", 1.0), (1, "jump", 2.0), (1, "yaw", f32::NAN), (1, "pause", 1.0)]
    {
        assert_eq!(world.set_input(player, action, value).unwrap_err().code, Code::FailedCheck);
    }
}
