//! The sample games, played through the program.

use crate::fixture::{Folder, look, rowcast, sample};
use crate::rigs::sample_rig;
use glam::Vec3;
use rowcast::{Game, World};
use rowcast_assets::Image;

const GAMES: [&str; 2] = ["outpost", "orbit"];

fn play(game: &str, more: &[&str]) -> String {
    let input = sample(&format!("{game}/playthrough.csv"));
    rowcast(&[&["run", &sample(game), "--headless", "--input", &input], more].concat()).done()
}

#[test]
fn each_checks_clean_is_won_by_its_playthrough_and_resumes_exactly() {
    let scratch = Folder::empty();
    let save = scratch.beside("it.save");
    for game in GAMES {
        assert!(rowcast(&["check", &sample(game)]).done().ends_with("0 errors, 0 warnings\n"));
        let whole = play(game, &[]);
        assert!(whole.contains(", won,"), "{game}: {whole}");
        let ticks: u32 = whole.split([' ', ',']).nth(1).unwrap().parse().unwrap();
        for tick in [ticks / 3, ticks * 9 / 10] {
            let on = play(game, &["--save", &save, "--save-at", &tick.to_string()]);
            assert_eq!(look(&save, "SELECT tick FROM info_clock"), tick.to_string());
            assert_eq!(play(game, &["--load", &save]), on, "{game} from {tick}");
        }
    }
}

#[test]
fn each_shows_on_every_channel_of_the_cylinder() {
    let scratch = Folder::empty();
    for game in GAMES {
        let (rig, pictures) = (sample_rig("cylinder-3"), scratch.beside(game));
        play(
            game,
            &["--rig", &rig, "--ticks", "200", "--size", "160x100", "--screenshot", &pictures],
        );
        let colours = crate::fixture::files(pictures.as_ref(), &["png"]).into_iter().map(|it| {
            let image = Image::decode(&std::fs::read(it).unwrap()).unwrap();
            std::collections::HashSet::<_>::from_iter(image.pixels).len()
        });
        let colours = Vec::from_iter(colours);
        assert!(colours.len() == 3 && colours.iter().all(|&it| it > 300), "{game}: {colours:?}");
    }
}

#[test]
fn their_media_stay_under_15_mb() {
    let media = crate::fixture::files(sample("").as_ref(), &["glb", "obj", "png", "wav"]);
    assert!(media.iter().map(|it| it.metadata().unwrap().len()).sum::<u64>() < 15_000_000);
}

fn places(world: &World, table: &str) -> Vec<Vec3> {
    let rows = world.table(table).unwrap().rows();
    rows.map(|row| {
        Vec3::from(["x", "y", "z"].map(|it| row.get(it).unwrap().as_number().unwrap() as f32))
    })
    .collect()
}

#[test]
fn orbits_astronaut_flies_through_the_predicted_dots() {
    let mut world = World::new(&Game::open(sample("orbit")).unwrap()).unwrap();
    let hold = |world: &mut World, action, ticks| {
        world.set_input(1, action, 1.0).unwrap();
        (0..ticks).for_each(|_| world.tick().unwrap());
        world.set_input(1, action, 0.0).unwrap();
        (0..9).for_each(|_| world.tick().unwrap());
    };
    hold(&mut world, "run", 20);
    hold(&mut world, "right", 48);
    let dots = places(&world, "info_prop");
    world.set_input(1, "jump", 1.0).unwrap();
    let path = Vec::from_iter((0..260).map(|_| {
        world.tick().unwrap();
        places(&world, "info_body")[0]
    }));
    assert!(dots[0].distance(dots[29]) > 8.0, "{dots:?}");
    for dot in dots {
        assert!(path.iter().any(|it| it.distance(dot) < 0.02), "{dot}");
    }
}

#[test]
fn the_sample_patch_is_what_its_source_makes_and_it_and_the_sample_mod_play_together() {
    let (source, patch) =
        ["", ".patch"].map(|it| sample(&format!("patches/outpost-0.1.1{it}"))).into();
    let copied = ["game.toml", "tables/update.sql"]
        .map(|it| (it, std::fs::read(format!("{source}/{it}")).unwrap()));
    let next =
        copied.into_iter().fold(Folder::copy_of(sample("outpost")), |all, it| all.with(it.0, it.1));
    let (fresh, game) = (next.beside("fresh.patch"), sample("outpost"));
    rowcast(&["patch", "make", &game, &next.path(), "-o", &fresh]).done();
    let changes =
        |patch| rowcast(&["patch", "show", patch, "--json"]).json()["bases"][0]["changes"].take();
    assert_eq!(changes(&patch), changes(&fresh), "run scripts/fixtures");

    let layers = ["--patch", &patch, "--patch", &sample("mods/nightfall")];
    let sql = "SELECT sky, magazine FROM init_level l, db_weapon w WHERE l.key = 'yard' AND w.key = 'scatter'";
    assert_eq!(
        rowcast(&[&["query", &game, sql], &layers[..]].concat()).done(),
        "sky,magazine\nnight,8\n"
    );
    play("outpost", &[&["--ticks", "300"], &layers[..]].concat());
}

#[test]
fn a_cracked_planet_crumbles_with_its_gravity_and_is_back_when_the_level_starts_over() {
    let scratch = Folder::empty();
    let (save, input) =
        (scratch.beside("it.save"), scratch.put("input.csv", "tick,action,value\n2950,reload,1"));
    let state = "SELECT (SELECT count(*) FROM info_prop WHERE spawn = 'crumble_b') || ',' || \
                 coalesce((SELECT enabled FROM info_field), 1)";
    play("orbit", &["--ticks", "2700", "--save", &save]);
    assert_eq!(look(&save, state), "1,1");
    play("orbit", &["--ticks", "2940", "--save", &save]);
    assert_eq!(look(&save, state), "0,0");
    let again =
        ["--headless", "--load", &save, "--input", &input, "--ticks", "60", "--save", &save];
    rowcast(&[&["run", &sample("orbit")], &again[..]].concat()).done();
    assert_eq!(look(&save, state), "1,1");
    assert_eq!(look(&save, "SELECT round(x) FROM info_body"), "-16.0");
    assert_eq!(
        look(&save, "SELECT jumps || ',' || crystals FROM info_course WHERE NOT done"),
        "0,2"
    );

    // One who stays on it is soon sent back.
    play("orbit", &["--ticks", "2640", "--save", &save]);
    rowcast(&[
        "run",
        &sample("orbit"),
        "--headless",
        "--load",
        &save,
        "--input",
        &scratch.put("input.csv", "tick,action,value\n0,left,0"),
        "--ticks",
        "400",
        "--save",
        &save,
    ])
    .done();
    assert_eq!(look(&save, "SELECT round(x) FROM info_body"), "-16.0");
}
