//! Which sounds get a voice, and how they vary.

use super::AMPLITUDE;
use crate::fixture::Folder;
use std::f32::consts::SQRT_2;

/// A tone of 3 seconds with this many voices, and markers on the left and the right whose names
/// are their distances. It is half as loud at 10 m.
fn gallery(voices: u32, steps: &str) -> Folder {
    (Folder::floor().tones(&[205], 3.0))
        .table("db_sound", format!("key,takes,range,voices\ntone,205,20,{voices}"))
        .room(
            "init_marker",
            "key,x,y\nleft_10,-10,1.65\nright_5,5,1.65\nright_10,10,1.65\nright_15,15,1.65",
        )
        .at_start(&format!("delay,marker,verb,sound\n{}", steps.replace(';', ",play,tone\n")))
}

#[test]
fn a_louder_voice_takes_the_place_of_the_quietest_without_a_click() {
    let mix = gallery(1, "0,left_10;0.45,right_5;").mix(1.2);
    mix.assert(205.0, 0.1..0.4, [0.5 * SQRT_2, 0.0]);
    mix.assert(205.0, 0.5..1.1, [0.0, 0.75 * SQRT_2]);
    let own_slope = 0.75 * SQRT_2 * AMPLITUDE * std::f32::consts::TAU * 205.0 / 48_000.0;
    assert!(mix.within(0.4499..0.45)[0][0].abs() > 10.0 * own_slope, "it is cut off at a crest");
    assert!(mix.steepest(0.0..1.2) < own_slope * 1.05);
}

#[test]
fn a_quieter_one_is_dropped_and_an_equal_one_is_not() {
    gallery(1, "0,left_10;0.45,right_15;").mix(1.0).assert(205.0, 0.5..0.9, [0.5 * SQRT_2, 0.0]);
    gallery(1, "0,left_10;0.45,right_10;").mix(1.0).assert(205.0, 0.5..0.9, [0.0, 0.5 * SQRT_2]);
}

#[test]
fn many_that_start_at_once_are_no_louder_than_their_voices_allow() {
    let mix = gallery(1, &"0,right_15;".repeat(30)).mix(0.3);
    assert!(mix.0.iter().all(|it| it[1].abs() < 0.26 * SQRT_2 * AMPLITUDE));
}

#[test]
fn of_two_voices_it_is_the_quieter_that_gives_way_and_not_the_older() {
    let mix = gallery(2, "0,left_10;0.2,right_15;0.4,right_5;").mix(1.2);
    mix.assert(205.0, 0.3..0.55, [0.5 * SQRT_2, 0.25 * SQRT_2]);
    mix.assert(205.0, 0.7..1.1, [0.5 * SQRT_2, 0.75 * SQRT_2]);
}

#[test]
fn the_nearest_of_many_loops_have_the_voices() {
    let far = String::from_iter(
        (0..500).map(|at| format!("\n{at},hum,-{},1.65", 12.0 + at as f32 / 100.0)),
    );
    let folder = (Folder::floor().tones(&[400], 1.0))
        .table("db_sound", "key,takes,range,voices\nhum,400,20,1")
        .room("init_emitter", &format!("key,sound,x,y{far}\nnear,hum,10,1.65"));
    folder.mix(0.6).assert(400.0, 0.2..0.6, [0.0, 0.5 * SQRT_2]);
}

#[test]
fn a_crowd_of_loud_sounds_is_held_at_full_scale_and_does_not_clip_flat() {
    let mix = gallery(128, &"0,right_5;".repeat(300)).mix(0.6);
    let flat = mix.within(0.2..0.6).iter().filter(|it| it[1].abs() > 0.999).count();
    assert!(mix.level(205.0, 0.2..0.6)[1] > 3.5 && flat < 48_000 / 20, "{flat}");
}

#[test]
fn each_playing_draws_a_take_and_a_pitch_within_the_spread() {
    let steps = format!("delay,verb,sound{}", "\n0.25,play,blip".repeat(16));
    let folder = (Folder::floor().tones(&[1000, 4000], 0.1).at_start(&steps))
        .table("db_sound", "key,takes,pitch,pitch_spread\nblip,\"1000,4000\",-12,2");
    let mix = folder.mix(4.5);
    let mut pitches = Vec::from_iter((1..=16).map(|at| {
        let samples = mix.within(at as f32 * 0.25 + 0.02..at as f32 * 0.25 + 0.12);
        10 * samples.windows(2).filter(|it| it[0][0] < 0.0 && it[1][0] >= 0.0).count()
    }));
    pitches.sort_unstable();
    pitches.dedup();
    assert!(
        pitches.iter().all(|it| (440..=570).contains(it) || (1780..=2250).contains(it)),
        "{pitches:?}"
    );
    assert!(
        pitches.len() > 8 && pitches[0] < 600 && pitches[pitches.len() - 1] > 1700,
        "{pitches:?}"
    );
}
