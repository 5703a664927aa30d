//! The sample's story and its arena, with two players.

use super::net::{Net, POOR};
use super::{Match, body_of};
use crate::fixture::sample;
use glam::Vec3;
use rowcast::Game;
use rowcast_assets::bearing;
use rowcast_tables::rows::ProgressOutcome;

fn outpost(level: &str) -> Match {
    Match::in_level(Game::open(sample("outpost")).unwrap(), Some(level), Net::new(POOR, 0))
}

/// Player 1 aims at player 2, as their own screen has them.
fn aim(play: &mut Match) {
    let seat = &mut play.seats[0];
    let way = body_of(seat.info(), 2).position + Vec3::NEG_Y * 0.5 - seat.body().position;
    let ([yaw, pitch], own) = (bearing(way), seat.info().players.nth(0).unwrap().clone());
    seat.set("yaw", yaw - own.yaw_offset);
    seat.set("pitch", pitch - own.pitch_offset);
}

#[test]
fn in_the_story_a_latecomer_gets_the_rifle_and_is_not_hurt_by_it() {
    let mut play = outpost("yard");
    play.join(1, "one");
    play.seats[0].set("forward", 1.0);
    play.until(|it| it.seats[0].info().hands.get(&it.seats[0].body().id).is_some());
    play.seats[0].set("forward", 0.0);
    play.join(2, "two");
    play.run(60);
    assert!(play.info().hands.get(&body_of(play.info(), 2).id).is_some());
    aim(&mut play);
    play.seats[0].set("fire", 1.0);
    play.run(120);
    assert!(play.seats[1].heard.iter().filter(|it| **it == "attacked").count() > 5);
    assert_eq!(body_of(play.info(), 2).health, 100.0);
    play.assert_replicated();
}

#[test]
fn in_the_arena_the_fallen_return_far_off_and_the_tenth_kill_wins() {
    let mut play = outpost("arena");
    play.join(1, "one");
    play.join(2, "two");
    play.seats[0].set("fire", 1.0);
    for kills in 1..=10 {
        let (own, rival) = (body_of(play.info(), 1).clone(), body_of(play.info(), 2).clone());
        assert!(own.position.distance(rival.position) > 25.0);
        let info = &mut play.served.world.info;
        info.bodies.edit(&rival.id, |it| it.position = own.position + Vec3::NEG_X * 3.0).unwrap();
        play.run(30);
        aim(&mut play);
        play.until(|it| it.info().players.nth(0).unwrap().kills == kills);
        play.seats[0].set("fire", 0.0);
        play.until(|it| it.seats[1].body().died_at.is_some());
        play.until(|it| it.seats[1].body().died_at.is_none());
        assert_eq!(play.info().progress.outcome == ProgressOutcome::Won, kills == 10);
        play.seats[0].set("fire", 1.0);
    }
}
