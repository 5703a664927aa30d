//! Long seeded play, and numbers at the ends of their ranges.

use super::Play;
use crate::fixture::{Folder, sample};
use crate::pictures::gpus;
use fastrand::Rng;
use rowcast::Game;
use rowcast_audio::Tape;
use rowcast_host::{Canvas, Session};
use rowcast_sim::World;
use rowcast_tables::rows::EventKind::{Attacked, FellOut, Quarantined};
use rowcast_tables::{Audience, Information, Value};

fn mash(play: &mut Play, random: &mut Rng) {
    if random.u8(..40) == 0 {
        play.hold("yaw", random.f32() * 360.0).hold("pitch", random.f32() * 60.0 - 40.0);
    }
    for (action, odds) in
        [("run", 60), ("left", 200), ("jump", 30), ("fire", 50), ("use", 9), ("reload", 300)]
    {
        if random.u16(..odds) == 0 {
            play.hold(action, f32::from(random.u8(..3) == 0));
        }
    }
    play.hold("forward", 1.0);
}

/// A write of NaN fails its tick, and so this test.
#[test]
fn ten_minutes_of_random_input_never_leave_the_level_snag_or_make_a_nan() {
    let folder = Folder::copy_of(sample("outpost"))
        .table("init_inventory", "item\nrifle\nkeycard")
        .with(
            "tables/stay.sql",
            "UPDATE init_action SET enabled = 0 WHERE key IN ('leave_yard', 'cut_power');",
        )
        .table("init_block.gate", "key,level,z,width,height\nbar,yard,20,5,9");
    let (mut play, mut random) = (Play::of(&folder.game(), None), Rng::with_seed(7));
    let mut open_strides = 0;
    for tick in 0..10 * 60 * 60 {
        mash(&mut play, &mut random);
        let before = play.body().clone();
        let after = play.ticks(1).body().clone();
        let (at, moved) = (after.position, after.position - before.position);
        assert!(
            at.abs().max_element() < 75.0 && at.y > -3.0 && moved.length() < 0.6,
            "{tick}: {at}"
        );
        // The middle of the yard is bare, but for guards, and any props that have been knocked
        // there.
        let is_bare = at.x.abs() < 2.0
            && (-3.0..17.0).contains(&at.z)
            && play.info().props.iter().all(|it| it.position.distance(at) > 2.0)
            && play
                .info()
                .bodies
                .iter()
                .all(|it| it.id == after.id || it.position.distance(at) > 2.0)
            && after.health == before.health;
        if is_bare && before.grounded && after.grounded {
            assert!((moved - after.velocity / 60.0).length() < 1e-3, "snagged in {tick} at {at}");
            assert!(after.velocity.distance(before.velocity) < 50.0 / 60.0 + 1e-3, "{tick}: {at}");
            open_strides += 1;
        }
    }
    assert!(open_strides > 500 && play.count(Attacked) > 50, "{open_strides}");
    assert_eq!((play.count(FellOut), play.count(Quarantined)), (0, 0));
}

/// Statements that each take one column of these tables to an end of its range.
fn extremes(game: &Game, tables: &str) -> Vec<String> {
    let catalogue = rowcast::internal::content(game).catalogue();
    let mut updates = Vec::new();
    for table in tables.split_whitespace().map(|it| &catalogue[catalogue.find(it).unwrap()]) {
        for column in table.columns.iter().filter(|it| it.name != "number") {
            for end in [column.bounds.low, column.bounds.high] {
                if let std::ops::Bound::Included(end) = end {
                    updates.push(format!("UPDATE {} SET {} = {end};\n", table.name, column.name));
                }
            }
        }
    }
    updates
}

/// Each number of the sample's gameplay tables goes to an end of its range, a few at a time.
#[test]
fn extreme_numbers_stop_no_tick_and_leave_rows_that_load() {
    let tables = "db_actor db_prop db_item db_weapon db_projectile db_camera db_effect db_modifier \
                  init_mover init_field init_step init_spawn init_trigger";
    let base = || {
        Folder::copy_of(sample("outpost"))
            .table("init_inventory", "item\nrifle")
            .table("db_modifier", "key\nit")
            .table(
                "db_effect",
                "modifier,stat\nit,speed\nit,damage\nit,force\nit,gravity\n\
            it,interval\nit,max_health",
            )
            .table("init_field", "key,level,y,replaces\nwell,yard,-9,false")
            .with(
                "tables/a.sql",
                "UPDATE db_actor SET modifier = 'it'; UPDATE \
            db_projectile SET splash_radius = 3;",
            )
    };
    let mut updates = extremes(&base().game(), tables);
    let mut random = Rng::with_seed(3);
    random.shuffle(&mut updates);
    for few in updates.chunks(8).map(<[String]>::concat) {
        println!("{few}");
        let game = Game::open(base().with("tables/b.sql", few).path()).unwrap();
        let mut play = Play::of(&game, None);
        for tick in 0..90 {
            mash(&mut play, &mut random);
            play.hold("fire", (tick % 30 == 20).into()).ticks(1);
        }
        Information::load(play.world.content().clone(), &play.info().dump(Audience::Save)).unwrap();
    }
}

#[test]
fn extreme_numbers_of_sound_and_effects_stop_no_mix_and_no_picture() {
    let tables = "db_animation db_mark db_attachment db_sound db_bus db_sprite db_particle init_cue init_emitter";
    let base = || {
        (Folder::copy_of(sample("outpost")).table("init_inventory.armed", "item\nrifle"))
            .table("init_spawn.near", "key,level,actor,z,yaw\nnear,yard,guard,8,180")
    };
    let (mut updates, mut random) = (extremes(&base().game(), tables), Rng::with_seed(5));
    random.shuffle(&mut updates);
    for few in updates.chunks(10).map(<[String]>::concat) {
        println!("{few}");
        // Drawing so many of each would only take long.
        let game =
            base().with("tables/b.sql", few.replace("count = 100000", "count = 9999")).game();
        let mut play = Play::of(&game, None);
        play.hold("fire", 1.0).ticks(40);
        let mut session = Session::new(play.world).unwrap();
        session.sounds.tape = Tape::new(&session.world.info).ok();
        (0..20).for_each(|_| session.tick().unwrap());
        Information::load(
            session.world.content().clone(),
            &session.world.info.dump(Audience::Save),
        )
        .unwrap();
        session.show(0.5, &mut Canvas::new(&gpus()[0], [16, 16]).unwrap()).unwrap();
    }
}

/// A save may come from anywhere. Each number in it goes to an extreme, a few at a time.
#[test]
fn extreme_numbers_in_loaded_rows_are_refused_or_played_without_a_panic() {
    let folder = Folder::copy_of(sample("outpost"))
        .table("init_inventory", "actor,item\nplayer,rifle\nguard,carbine")
        .table("init_spawn.near", "key,level,actor,z,yaw\nnear,relay,guard,-3,180")
        .with("tables/start.sql", "UPDATE init_level SET sequence = 0 WHERE key = 'relay';");
    let (game, mut random) = (folder.game(), Rng::with_seed(11));
    let mut play = Play::of(&game, None);
    let dump = play.hold("pitch", 40.0).hold("fire", 1.0).ticks(100).info().dump(Audience::Save);
    let mut played = 0;
    for _ in 0..400 {
        let mut dump = dump.clone();
        for _ in 0..6 {
            let sheet = random.choice(dump.sheets.iter_mut()).unwrap();
            match random.choice(sheet.cells.iter_mut()) {
                Some(Value::Real(real)) => {
                    *real = [3e38, -3e38, 1e9, 9e5, 1e-30][random.usize(..5)]
                }
                Some(Value::Integer(it)) if *it != 1 => {
                    *it = [i64::MAX, i64::MIN, 0][random.usize(..3)]
                }
                _ => {}
            }
        }
        let Ok(info) = Information::load(play.world.content().clone(), &dump) else {
            continue;
        };
        let mut session =
            Session::new(World::from_rows(info, play.world.assets().clone()).unwrap()).unwrap();
        session.sounds.tape = Tape::new(&session.world.info).ok().filter(|_| random.u8(..4) == 0);
        played += usize::from(
            (0..20).all(|_| session.tick().and_then(|()| session.show(0.5, &mut ())).is_ok()),
        );
    }
    assert!(played > 100, "{played}");
}
