//! Props, collision groups and gravity.

use super::Play;
use crate::fixture::{Folder, assert_near, sample};
use glam::Vec3;
use rowcast_tables::rows::EventKind::{FellOut, Quarantined};

fn with_props(folder: Folder, kinds: &str, spawns: &str) -> Folder {
    folder.table("db_prop", kinds).room("init_spawn", spawns)
}

#[test]
fn a_prop_of_each_shape_falls_by_the_levels_gravity_and_sleeps_on_the_floor() {
    let model = std::fs::read(sample("starter/media/crate.glb")).unwrap();
    for shape in ["box", "sphere", "cylinder", "convex", "mesh"] {
        let kind = format!("key,model,shape,drag\nit,crate,{shape},0");
        let folder = with_props(Folder::floor(), &kind, "key,prop,x,y\nit,it,5,4")
            .with("media/crate.glb", &model)
            .table("media_model", "key,file\ncrate,crate.glb");
        let mut play = Play::new(&folder);
        assert_near!(play.ticks(29).prop("it").position.y, 4.0 - 2.5, 0.05, "{shape}");
        assert_near!(play.ticks(200).prop("it").position, Vec3::X * 5.0, 0.03, "{shape}");
        assert_eq!(play.changed_in(30), ["info_clock"], "{shape}");
    }
}

#[test]
fn bounce_and_friction_are_the_rows() {
    let kinds =
        "key,shape,bounce,friction,drag\nball,sphere,0.5,,0\nice,box,,0.1,0\nwood,box,,0.5,0";
    let folder = with_props(
        Folder::floor(),
        kinds,
        "key,prop,x,y\nball,ball,3,4\nice,ice,6,0\nwood,wood,9,0",
    )
    .room("init_marker", "key\nahead")
    .buttons("action,number,verb,spawn,marker,amount\na,1,push,ice,ahead,4\na,2,push,wood,ahead,4");
    let mut play = Play::new(&folder);
    play.tap("a").ticks(40);
    let rebound = (0..200).map(|_| play.ticks(1).prop("ball").position.y).fold(0.0, f32::max);
    assert_near!(rebound, 4.0 * 0.25, 0.15);
    // A slide is v² / 2µg long.
    assert_near!(play.prop("ice").position.z, -4.0, 0.1);
    assert_near!(play.prop("wood").position.z, -0.8, 0.1);
}

#[test]
fn a_player_pushes_a_light_prop_and_not_a_heavy_one() {
    let pushed = |mass: f32| {
        let folder =
            with_props(Folder::floor(), &format!("key,mass\nit,{mass}"), "key,prop,z\nit,it,-2");
        let mut play = Play::new(&folder);
        play.hold("forward", 1.0).ticks(180);
        assert!(play.feet().z > play.prop("it").position.z + 0.8 && play.feet().y.abs() < 0.01);
        -2.0 - play.prop("it").position.z
    };
    let distances = [10.0, 50.0, 200.0].map(pushed);
    assert!(distances[0] > 7.0 && distances[1] > 1.0 && distances[2] < 0.02, "{distances:?}");
}

#[test]
fn a_player_stands_on_a_prop_and_cannot_walk_through_another_body() {
    let folder = with_props(Folder::floor(), "key\nit", "key,prop\nit,it").dummies(&["0,-4"]);
    let mut play = Play::new(&folder);
    assert_near!(play.ticks(120).feet(), Vec3::Y, 0.02);
    assert_near!(play.hold("forward", 1.0).ticks(75).feet(), Vec3::Z * -3.29, 0.02);
}

#[test]
fn who_meets_whom_is_a_table() {
    let folder = with_props(Folder::floor(), "key\nit", "key,prop,x,y\nit,it,5,3")
        .table("db_group", "key\nnet")
        .table("db_meeting", "first,second,meets\nprop,net,true\nactor,player,false")
        .blocks("x,y,z,width,depth,collides_as", &["0,1,0,20,20,net"])
        .dummies(&["0,-2"]);
    let mut play = Play::new(&folder);
    play.hold("forward", 1.0).ticks(90);
    assert!(play.feet().z < -5.0 && play.feet().y < 0.01);
    assert_near!(play.prop("it").position.y, 2.0, 0.02);
}

#[test]
fn a_resting_stack_stays_put_through_a_rebuild_and_still_falls_when_its_base_goes() {
    let stack: String = (0..8).map(|at| format!("\n{at},it,5,{at},{}", at * 7)).collect();
    let folder = with_props(Folder::floor(), "key\nit", &format!("key,prop,x,y,yaw{stack}"))
        .buttons("action,verb,spawn\na,remove,0");
    let mut play = Play::new(&folder);
    let before: Vec<_> = play.ticks(400).info().props.iter().cloned().collect();
    assert!(before.iter().all(|it| it.asleep) && before[7].position.y > 6.9);
    for _ in 0..3 {
        play.world.rebuild();
        assert_eq!(play.changed_in(60), ["info_clock"]);
    }
    assert!(play.info().props.iter().eq(&before));
    assert!(play.tap("a").ticks(120).prop("7").position.y < 6.1);
}

#[test]
fn a_prop_that_starts_asleep_hangs_until_it_is_touched() {
    let folder = with_props(Folder::floor(), "key\nit", "key,prop,x,y,asleep\nit,it,5,3,true")
        .buttons("action,verb,spawn,amount\na,push,it,0.1\nb,spawn,it,");
    let mut play = Play::new(&folder);
    assert_eq!(play.ticks(60).prop("it").position.y, 3.0);
    assert_near!(play.tap("a").ticks(90).prop("it").position.y, 0.0, 0.02);
    assert_eq!(play.tap("b").ticks(60).info().props.nth(1).unwrap().position.y, 3.0);
}

#[test]
fn a_prop_that_falls_out_is_gone_and_its_spawn_can_make_another() {
    let folder = with_props(Folder::floor(), "key\nit", "key,prop,x,y,respawn\nit,it,500,-99,1");
    let mut play = Play::new(&folder);
    assert!(play.ticks(30).info().props.is_empty() && play.count(FellOut) == 1);
    assert_eq!(play.ticks(55).info().props.len(), 1);
}

#[test]
fn a_prop_whose_motion_is_not_finite_is_reported_and_the_rest_play_on() {
    let folder = with_props(Folder::floor(), "key\nit", "key,prop,x,y\nbad,it,5,3\ngood,it,9,3");
    let mut session = folder.session();
    let props = &mut session.world.info.props;
    let id = props.nth(0).unwrap().id;
    props.edit(&id, |prop| (prop.spin, prop.velocity) = (Vec3::MAX, Vec3::MAX)).unwrap();
    (0..90).for_each(|_| session.tick().unwrap());
    assert_eq!(session.event_counts[Quarantined as usize], 1);
    let warning = session.faults.new[0].to_string();
    assert!(warning.contains("not-finite") && warning.contains("\"bad\""), "{warning}");
    let props: Vec<_> = session.world.info.props.iter().map(|it| it.position).collect();
    assert!(props.len() == 1 && props[0].y.abs() < 0.02, "{props:?}");
}

/// A ball 10 m in radius whose top is the origin.
fn planet() -> Folder {
    Folder::level()
        .blocks("shape,y,width,height,depth", &["sphere,-20,20,20,20"])
        .room("init_field", "key,y,strength,range\ncore,-10,15,40")
}

#[test]
fn a_player_walks_right_round_a_planet_and_jumps_away_from_it() {
    let (mut play, core) = (Play::new(&planet()), Vec3::NEG_Y * 10.0);
    play.hold("forward", 1.0);
    for _ in 0..472 {
        assert_near!(play.ticks(1).feet().distance(core), 10.0, 0.02);
    }
    assert!(play.feet().y < -19.5 && (play.body().tilt * Vec3::Y).y < -0.95, "{}", play.feet());
    play.hold("forward", 0.0).ticks(30).hold("jump", 1.0);
    let height = (0..60).map(|_| play.ticks(1).feet().distance(core)).fold(0.0, f32::max);
    assert_near!(height, 11.1, 0.03);
    assert_eq!(play.ticks(90).changed_in(30), ["info_clock"]);
}

#[test]
fn props_fall_towards_a_field_from_every_side() {
    let spawns = "key,prop,x,y\nside,it,15,-10.5\nunder,it,0,-26";
    let mut play = Play::new(&with_props(planet(), "key\nit", spawns));
    assert_near!(play.ticks(200).prop("side").position, Vec3::new(10.5, -10.5, 0.0), 0.05);
    assert_near!(play.prop("under").position, Vec3::new(0.0, -21.0, 0.0), 0.05);
}

#[test]
fn a_prop_whose_row_is_given_another_kind_collides_as_that() {
    let folder = with_props(
        Folder::floor(),
        "key,collides_as\ncrate,prop\nghost,billboard",
        "key,prop,x\nit,crate,5",
    );
    let mut play = Play::new(&folder);
    let (id, ghost) = (play.ticks(60).prop("it").id, play.content().props.find("ghost").unwrap());
    play.world.info.props.edit(&id, |it| (it.prop, it.asleep) = (ghost, false)).unwrap();
    assert!(play.ticks(30).prop("it").position.y < -2.0);
}

#[test]
fn a_push_with_no_marker_is_against_the_gravity_at_that_place() {
    let folder = with_props(planet(), "key\nit", "key,prop,y\nunder,it,-21")
        .buttons("action,verb,spawn,amount\na,push,under,9");
    assert!(Play::new(&folder).ticks(30).tap("a").ticks(30).prop("under").position.y < -23.0);
}

#[test]
fn a_field_can_be_switched_and_what_rests_in_it_wakes() {
    let folder = with_props(planet(), "key\nit", "key,prop,y\nunder,it,-21")
        .table("init_level", "key,fall_limit\nroom,-9000")
        .buttons("action,verb,field\na,disable,core\nb,enable,core")
        .script("on('pressed', { input = 'jump' }, function() print(space.gravity(vector.create(0, -30, 0)).y) end)");
    let mut play = Play::new(&folder);
    assert!(play.ticks(200).tap("jump").prop("under").asleep);
    assert!(play.tap("a").ticks(30).tap("jump").prop("under").position.y < -23.0);
    assert_near!(play.tap("b").ticks(400).prop("under").position.y, -21.0, 0.3);
    assert_eq!(play.remarks(), ["15", "-20"]);
}

#[test]
fn seen_side_on_a_player_walks_round_a_planet_in_one_plane() {
    let folder = planet()
        .table("db_camera", "key,kind,pitch,side_on\nfirst_person,overhead,0,true")
        .room("init_block", "key,x,y,z,yaw,height,depth\nslant,4,-1.5,0.75,30,2,0.4");
    let mut play = Play::new(&folder);
    assert_near!(play.hold("forward", 1.0).ticks(30).feet(), Vec3::ZERO, 0.05);
    play.hold("left", 1.0);
    assert_near!(play.ticks(236).feet(), Vec3::new(-10.0, -10.0, 0.0), 0.5);
    assert_near!(play.ticks(472).feet(), Vec3::new(10.0, -10.0, 0.0), 0.5);
    assert_near!(play.ticks(300).feet().z, 0.0, 1e-4);
}
