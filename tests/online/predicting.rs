//! What a player sees of themselves and of others, over a poor link.

use super::net::{POOR, Weather};
use super::{Match, body_of};
use crate::fixture::{Folder, assert_near, rounds};
use fastrand::Rng;
use glam::Vec3;

fn field() -> Folder {
    Folder::floor().room("init_start", "key,x\nsecond,60")
}

fn armed(folder: Folder) -> Folder {
    folder
        .table("db_projectile", "key,speed\ndart,20")
        .table("db_weapon", "key,projectile,interval,automatic,spread,magazine,reload_time\ngun,dart,0.25,true,8,5,0.5")
        .table("db_item", "key,weapon,keep\ngun,gun,true")
        .table("init_inventory", "item\ngun")
}

#[test]
fn own_movement_answers_on_the_next_tick_and_is_never_corrected_by_over_a_centimetre() {
    let game = field().game();
    for seed in 0..rounds(6) {
        let (mut play, mut random) = (Match::new(game.clone(), POOR, seed), Rng::with_seed(seed));
        play.join(1, "one");
        play.run(30);
        let seat = &mut play.seats[0];
        seat.set("forward", 1.0);
        seat.tick();
        assert!(seat.body().position.z < -0.005, "seed {seed}");
        assert_eq!(body_of(play.info(), 1).position.z, 0.0);

        let mut travelled = 0.0;
        for tick in 0..1200 {
            let action = ["forward", "back", "left", "right", "run", "jump"][random.usize(..6)];
            if random.u8(..6) == 0 {
                play.seats[0].set(action, random.u8(..2).into());
            }
            play.seats[0].set("yaw", tick as f32 * 0.7);
            play.run(1);
            travelled += play.seats[0].body().position.distance(play.seats[0].body().last);
        }
        let corrections = play.seats[0].guest.corrections;
        assert!(
            travelled > 30.0 && corrections.largest <= 0.01,
            "seed {seed}: {travelled}, {corrections:?}"
        );
        play.assert_replicated();
    }
}

#[test]
fn another_player_glides_evenly_and_not_far_behind() {
    let mut play = Match::new(field().game(), POOR, 3);
    play.join(1, "one");
    play.join(2, "two");
    play.seats[1].set("forward", 1.0);
    play.run(240);
    let (mut uneven, mut last) = (0, None::<Vec3>);
    for _ in 0..600 {
        play.run(1);
        let seen = body_of(play.seats[0].info(), 2);
        let (step, lag) =
            (seen.last.z - seen.position.z, seen.position.z - body_of(play.info(), 2).position.z);
        assert!((0.0..0.11).contains(&step) && (0.0..4.0 * 0.4).contains(&lag), "{step}, {lag}");
        assert!(last.is_none_or(|it| it.z >= seen.position.z && it.z - seen.position.z < 0.2));
        (uneven, last) =
            (uneven + usize::from((step - 4.0 / 60.0).abs() > 0.015), Some(seen.position));
    }
    assert!(uneven < 30, "{uneven}");
}

#[test]
fn a_shove_that_was_not_foreseen_is_taken_up_smoothly_and_a_teleport_at_once() {
    let script = r#"
        on("pressed", { input = "use" }, function() verb.push({ amount = 8, direction = vector.create(1, 0, 0) }) end)
        on("pressed", { input = "reload" }, function() verb.teleport({ position = vector.create(-30, 0, 0), yaw = 90 }) end)"#;
    let mut play = Match::new(field().script(script).game(), Weather { loss: 0.0, ..POOR }, 0);
    play.join(1, "one");
    play.run(60);
    play.seats[0].set("use", 1.0);
    for _ in 0..90 {
        let before = play.seats[0].body().position;
        play.run(1);
        assert!(play.seats[0].body().position.distance(before) < 0.15);
    }
    assert!(play.seats[0].guest.corrections.largest > 0.4);
    assert_near!(play.seats[0].body().position, body_of(play.info(), 1).position, 1e-3);

    play.seats[0].set("reload", 1.0);
    play.until(|it| it.seats[0].body().position.x < 0.0);
    assert_near!(play.seats[0].body().last.x, -30.0, 1e-3);
    assert_eq!(play.seats[0].body().yaw, 90.0);
}

#[test]
fn a_shot_leaves_at_once_flies_as_the_servers_does_and_is_heard_once() {
    let mut play = Match::new(armed(field()).game(), Weather { jitter: 0.0, loss: 0.0, ..POOR }, 0);
    play.join(1, "one");
    play.join(2, "two");
    play.run(180);
    let seat = &mut play.seats[0];
    seat.set("fire", 1.0);
    seat.tick();
    seat.set("fire", 0.0);
    let dart = seat.info().projectiles.nth(0).unwrap().clone();
    assert_eq!(
        (seat.heard.last(), seat.info().inventories.nth(0).unwrap().loaded),
        (Some(&"attacked"), 4)
    );
    for _ in 0..40 {
        play.run(1);
        assert_eq!(
            Vec::from_iter(play.seats[0].info().projectiles.iter().map(|it| it.id)),
            [dart.id]
        );
    }
    assert!(dart.velocity.x != 0.0);
    assert_eq!(play.info().projectiles.nth(0).unwrap().velocity, dart.velocity);
    assert_eq!(play.seats[1].info().projectiles.len(), 1);

    play.net.air().weather = POOR;
    play.seats[0].set("fire", 1.0);
    play.run(300);
    play.seats[0].set("fire", 0.0);
    play.run(120);
    let shots = play.seats.iter().map(|it| it.heard.iter().filter(|it| **it == "attacked").count());
    let shots = Vec::from_iter(shots);
    assert!(shots[1] > 12 && shots[0] == shots[1], "{shots:?}");
}

#[test]
fn riders_of_a_lift_are_shown_on_it() {
    let folder = Folder::level()
        .room("init_start", "key,x\nsecond,2")
        .room("init_block", "key,y,width,depth\ndeck,-1,10,10")
        .room("init_mover", "key,blocks,shift_y,seconds\nlift,deck,40,20")
        .script("on('joined', function() if #info_player == 2 then verb.move({ mover = 'lift' }) end end)");
    let mut play = Match::new(folder.game(), POOR, 1);
    let lift = |info: &rowcast_tables::Information| info.movers.nth(0).map_or(0.0, |it| it.place);
    play.join(1, "one");
    play.join(2, "two");
    play.run(120);
    for _ in 0..200 {
        play.run(1);
        let (info, assets) = (play.seats[0].info(), play.served.world.assets());
        let deck = assets.machine(info.movers.nth(0).unwrap().mover);
        let top = deck.pose(lift(info)).0.y - deck.pose(0.0).0.y;
        assert!(top > 0.5);
        [1, 2].into_iter().for_each(|it| assert_near!(body_of(info, it).position.y, top, 0.05));
    }
}

#[test]
fn a_client_that_stalls_goes_on_from_where_the_server_has_it() {
    let mut play = Match::new(field().game(), POOR, 5);
    play.join(1, "one");
    play.seats[0].set("forward", 1.0);
    play.run(60);
    let stalled = play.seats.remove(0);
    play.run(200);
    let body = body_of(play.info(), 1).clone();
    assert!(body.velocity == Vec3::ZERO && body.position.z > -5.0, "{body:?}");
    play.seats.push(stalled);
    play.run(120);
    assert!(body_of(play.info(), 1).position.z < body.position.z - 6.0);
    assert_near!(play.seats[0].info().clock.tick as f32, play.info().clock.tick as f32, 25.0);
    play.assert_replicated();
}
