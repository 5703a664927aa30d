//! Volume by distance, pan by bearing, things that move, and walls.

use crate::fixture::Folder;
use std::f32::consts::SQRT_2;

/// Loops at these places along X and Z, as high as the eye. They have the pitches 400, 500 and so
/// on, and these cells of `db_sound`.
fn emitters(columns: &str, cells: &str, places: &[[f32; 2]]) -> Folder {
    let pitches = Vec::from_iter((0..places.len() as u32).map(|at| 400 + 100 * at));
    let sounds = String::from_iter(pitches.iter().map(|it| format!("\n{it},{it},{cells}")));
    let rows = pitches.iter().zip(places).map(|(it, [x, z])| format!("\n{it},{it},{x},1.65,{z}"));
    (Folder::floor().tones(&pitches, 1.0))
        .table("db_sound", format!("key,takes,{columns}{sounds}"))
        .table("db_bus", "key,volume\neffects,0.5")
        .room("init_emitter", &format!("key,sound,x,y,z{}", String::from_iter(rows)))
}

#[track_caller]
fn assert_levels(folder: &Folder, more: &[&str], levels: &[[f32; 2]]) {
    let mix = folder.mix_with(1.6, more);
    for (at, level) in levels.iter().enumerate() {
        mix.assert(400.0 + 100.0 * at as f32, 0.5..1.5, level.map(|it| it / 2.0));
    }
}

#[test]
fn volume_falls_evenly_towards_its_least_and_fades_at_the_edge() {
    let places = [0.0, 5.0, 10.0, 17.5, 19.0, 20.5].map(|it| [0.0, -it]);
    let levels = [1.0, 0.85, 0.7, 0.475, 0.2 + 0.03, 0.0].map(|it| [it; 2]);
    assert_levels(&emitters("min_volume,range", "0.4,20", &places), &[], &levels);
}

#[test]
fn an_inverse_curve_halves_as_the_distance_doubles() {
    let places = [1.0, 4.0, 8.0, 101.0].map(|it| [0.0, -it]);
    assert_levels(
        &emitters("curve,range", "inverse,100", &places),
        &[],
        &[1.0, 0.5, 0.25, 0.0].map(|it| [it; 2]),
    );
}

#[test]
fn pan_follows_the_bearing_from_the_way_that_the_player_faces() {
    let places = [[0.0, -4.0], [4.0, 0.0], [0.0, 4.0], [-4.0, 0.0], [2.0, -12f32.sqrt()]];
    let folder = emitters("min_volume", "1", &places);
    let [middle, right, left] = [[1.0; 2], [0.0, SQRT_2], [SQRT_2, 0.0]];
    assert_levels(&folder, &[], &[middle, right, middle, left, [0.5f32.sqrt(), 1.5f32.sqrt()]]);
    let input = folder.beside("turn.csv");
    std::fs::write(&input, "tick,action,value\n5,yaw,90\n5,pitch,-70").unwrap();
    assert_levels(&folder, &["--input", &input], &[right, middle, left, middle]);
}

#[test]
fn a_wall_dulls_a_sound_but_the_block_that_holds_it_does_not() {
    let folder = (Folder::floor().tones(&[100, 3000, 5000], 1.0))
        .table("db_sound", "key,takes,min_volume\nlow,100,1\nhigh,3000,1\nboxed,5000,1")
        .room("init_emitter", "key,sound,y,z\nlow,low,1,-6\nhigh,high,1,-6\nboxed,boxed,0.5,6")
        .room("init_block", "key,z,width,height\ndoor,-3,4,4\nbox,6,2,2")
        .room("init_mover", "key,blocks,shift_x,seconds,starts\ndoor,door,9,0.1,action")
        .at_start("delay,verb,mover,amount\n1,move,door,1");
    let mix = folder.mix(2.2);
    mix.assert(100.0, 0.4..0.9, [0.49; 2]);
    mix.assert(3000.0, 0.4..0.9, [0.026; 2]);
    mix.assert(5000.0, 0.4..0.9, [0.99; 2]);
    mix.assert(3000.0, 1.6..2.1, [1.0; 2]);
}

#[test]
fn a_loop_goes_along_with_a_projectile_and_ends_with_it() {
    let folder = (Folder::floor().tones(&[400], 0.1))
        .table("db_sound", "key,takes,min_volume\nwhine,400,1")
        .table("db_projectile", "key,speed,lifetime\ndart,20,2")
        .table("init_cue", "key,event,projectile,sound\nwhine,present,dart,whine")
        .room("init_marker", "key,x,y,z,yaw\ngun,-20,1.65,-1,-90")
        .at_start("verb,projectile,marker\nfire,dart,gun");
    let mix = folder.mix(2.5);
    let ([coming, going], gone) =
        ([0.2..0.4, 1.6..1.8].map(|it| mix.level(400.0, it)), mix.level(400.0, 2.2..2.4));
    assert!(
        coming[0] > 1.35 && coming[1] < 0.1 && going[1] > 1.35 && going[0] < 0.1,
        "{coming:?} {going:?}"
    );
    assert!(gone == [0.0; 2] && mix.steepest(0.0..2.5) < 0.025);
}

#[test]
fn a_players_own_sounds_keep_their_stereo_and_a_walking_loop_stops_with_them() {
    let folder = (Folder::floor()
        .with("media/both.wav", super::sine(&[400.0, 700.0], 1.0, 48_000)))
    .table("media_recording", "key,file\nboth,both.wav")
    .table("db_sound", "key,takes\nsteps,both")
    .table("init_cue", "key,event,actor,sound\nsteps,moving,player,steps");
    let input = folder.beside("walk.csv");
    std::fs::write(&input, "tick,action,value\n30,forward,1\n90,forward,0").unwrap();
    let mix = folder.mix_with(2.2, &["--input", &input]);
    mix.assert(400.0, 0.8..1.4, [1.0, 0.0]);
    mix.assert(700.0, 0.8..1.4, [0.0, 1.0]);
    [0.0..0.4, 1.8..2.2].into_iter().for_each(|it| mix.assert(400.0, it, [0.0; 2]));
}

#[test]
fn a_loop_that_fades_slowly_is_still_silent_out_of_range() {
    let folder = emitters("range,fade", "5,4", &[[0.0, -1.0]]).room("init_marker", "key,z\nfar,13");
    let mix = folder.at_start("delay,verb,marker\n4,teleport,far").mix(4.6);
    mix.assert(400.0, 3.8..4.0, [0.4; 2]);
    mix.assert(400.0, 4.2..4.6, [0.0; 2]);
}

#[test]
fn being_put_into_a_level_makes_no_sound_but_a_jump_does() {
    let folder = (Folder::floor().tones(&[400], 0.3).table("db_sound", "key,takes\nit,400"))
        .table("init_cue", "key,event,sound\na,landed,it\nb,drew,it")
        .table("db_weapon", "key,attack\nfist,melee")
        .table("db_item", "key,weapon\nfist,fist")
        .table("init_inventory", "item\nfist");
    let input = folder.beside("jump.csv");
    std::fs::write(&input, "tick,action,value\n20,jump,1").unwrap();
    let mix = folder.mix_with(1.4, &["--input", &input]);
    assert_eq!(mix.steepest(0.0..0.9), 0.0);
    mix.assert(400.0, 1.05..1.25, [1.0; 2]);
}

#[test]
fn an_emitter_is_switched_by_steps() {
    let folder = emitters("min_volume", "1", &[[0.0, -2.0]])
        .at_start("delay,verb,emitter\n0.5,disable,400\n0.5,enable,400");
    let mix = folder.mix(1.5);
    [(0.2..0.45, 0.5), (0.7..0.95, 0.0), (1.2..1.45, 0.5)]
        .into_iter()
        .for_each(|(when, it)| mix.assert(400.0, when, [it; 2]));
}
