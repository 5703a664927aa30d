//! Doors, lifts and platforms.

use super::Play;
use crate::fixture::{Folder, Gltf, assert_near};
use glam::Vec3;
use rowcast_tables::rows::EventKind::{Arrived, Blocked, Landed, Locked};
use serde_json::json;

/// A door 2 m ahead, which rises out of the way in a second.
fn door(columns: &str, cells: &str) -> Folder {
    Folder::floor()
        .room("init_block", "key,z,width,height,depth\nleaf,-2,4,3,0.2")
        .room("init_mover", &format!("key,blocks,shift_y,{columns}\ndoor,leaf,3,{cells}"))
}

/// The player stands on a slab 4 m across, with nothing else below.
fn slab(columns: &str, cells: &str) -> Folder {
    Folder::level()
        .room("init_block", "key,y,width,height,depth\nslab,-0.2,4,0.2,4")
        .room("init_mover", &format!("key,blocks,starts,{columns}\nlift,slab,ride,{cells}"))
}

#[test]
fn a_door_bars_the_way_until_it_is_used_and_closes_after_its_wait() {
    let mut play = Play::new(&door("wait", "3"));
    assert_near!(play.hold("forward", 1.0).ticks(60).feet().z, -1.54, 0.01);
    assert_near!(play.tap("use").ticks(29).place("door"), 0.5, 1e-3);
    assert!(play.ticks(90).feet().z < -4.0);
    assert_eq!(play.hold("forward", 0.0).ticks(119).place("door"), 1.0);
    assert!(play.ticks(2).place("door") < 1.0);
    assert_eq!((play.ticks(60).place("door"), play.count(Arrived)), (0.0, 2));
    assert_eq!(play.ticks(70).changed_in(30), ["info_clock"]);
}

#[test]
fn a_door_out_of_reach_or_behind_a_wall_is_not_used() {
    let mut far = Play::new(&door("trip", "stay").table("db_actor", "key,reach\nplayer,1.8"));
    let mut hidden = Play::new(&door("trip", "stay").blocks("z,height,depth", &["-1,3,0.01"]));
    assert_eq!([&mut far, &mut hidden].map(|it| it.tap("use").ticks(9).place("door")), [0.0; 2]);
}

#[test]
fn a_lock_needs_its_key_once() {
    let folder = door("lock,spends_key,trip", "key,true,stay")
        .table("db_item", "key\nkey")
        .buttons("action,verb,item\na,give,key");
    let mut play = Play::new(&folder);
    assert_eq!((play.tap("use").ticks(9).place("door"), play.count(Locked)), (0.0, 1));
    assert!(play.tap("a").tap("use").ticks(9).place("door") > 0.1 && play.carried("key") == 0);
    assert_eq!((play.tap("use").ticks(20).place("door"), play.count(Locked)), (0.0, 1));
}

#[test]
fn a_door_that_opens_for_the_near_stays_open_until_they_leave() {
    let mut play = Play::new(&door("starts,range,wait", "near,1,0.5"));
    assert_eq!(play.ticks(30).place("door"), 0.0);
    play.hold("forward", 1.0).ticks(20).hold("forward", 0.0).ticks(200);
    assert_eq!((play.place("door"), play.changed_in(30)), (1.0, vec!["info_clock".into()]));
    assert_eq!(play.hold("back", 1.0).ticks(100).place("door"), 0.0);
}

#[test]
fn a_rider_stays_on_a_lift_that_rises_descends_or_slides_at_any_speed() {
    for shift in [Vec3::Y, Vec3::NEG_Y, Vec3::X, Vec3::new(1.0, -1.0, 1.0)] {
        for (metres, ease) in [(2.0, false), (15.0, true), (60.0, false)] {
            let Vec3 { x, y, z } = shift * metres;
            let cells = format!("{x},{y},{z},stay,{ease}");
            let mut play = Play::new(&slab("shift_x,shift_y,shift_z,trip,ease", &cells));
            for _ in 0..70 {
                let part = play.ticks(1).place("lift");
                let part = if ease { part * part * (3.0 - 2.0 * part) } else { part };
                assert_near!(play.feet(), shift * metres * part, 0.003, "{cells}");
                assert!(play.body().grounded, "{cells}");
            }
            assert_eq!((play.place("lift"), play.count(Landed)), (1.0, 1));
        }
    }
}

#[test]
fn a_rider_walks_about_on_a_platform_and_a_jump_comes_down_on_it() {
    let mut play = Play::new(&slab("shift_x,seconds", "60,10"));
    play.hold("forward", 1.0).ticks(15).hold("forward", 0.0).ticks(10).tap("jump").ticks(60);
    assert_near!(play.feet(), Vec3::new(60.0 * play.place("lift"), 0.0, -1.0), 0.15);
}

#[test]
fn a_turntable_carries_and_turns_its_rider() {
    let folder =
        slab("turn_y,seconds,trip", "360,4,loop").table("init_start", "key,level,x\nin,room,1.5");
    let mut play = Play::new(&folder);
    play.ticks(60 + 240);
    assert_near!(play.feet(), Vec3::new(0.0, 0.0, -1.5), 0.01);
    assert_near!(play.body().yaw, 90.0, 0.05);
}

#[test]
fn a_sleeping_crate_rides_a_lift_down_and_up() {
    let folder = Folder::floor()
        .room("init_block", "key,x,y,width,height,depth\nslab,5,4,3,0.2,3")
        .room("init_mover", "key,blocks,shift_y,seconds,wait,starts\nlift,slab,-3,2,1,action")
        .table("db_prop", "key\ncrate")
        .room("init_spawn", "key,prop,x,y\ncrate,crate,5,4.2")
        .buttons("action,verb,mover\na,move,lift");
    let mut play = Play::new(&folder);
    assert!(play.ticks(90).prop("crate").asleep);
    assert_near!(play.tap("a").ticks(150).prop("crate").position, Vec3::new(5.0, 1.2, 0.0), 0.03);
    assert_near!(play.ticks(200).prop("crate").position, Vec3::new(5.0, 4.2, 0.0), 0.03);
    assert_eq!(play.count(Blocked), 0);
}

/// A wall that comes at the player from ahead, with a sheet 1 cm thick 2 m behind them.
fn press(columns: &str, cells: &str) -> Folder {
    Folder::floor()
        .room("init_block", "key,z,width,height,depth\nram,-2,8,3,1\nsheet,2,8,3,0.01")
        .room(
            "init_mover",
            &format!("key,blocks,shift_z,starts,trip,{columns}\nram,ram,8,level,stay,{cells}"),
        )
}

#[test]
fn a_mover_shoves_a_body_but_never_through_a_wall() {
    for seconds in [8.0, 2.0, 0.6] {
        let mut play = Play::new(&press("blocked,seconds", &format!("stop,{seconds}")));
        play.ticks(400);
        assert!((1.4..1.65).contains(&play.feet().z), "{} in {seconds}", play.feet());
        let face = -1.5 + 8.0 * play.place("ram");
        assert!(face <= play.feet().z - 0.34 && play.count(Blocked) == 1, "{face}");
        assert_eq!(play.hold("right", 1.0).ticks(700).place("ram"), 1.0);
    }
}

#[test]
fn a_blocked_mover_can_turn_back_and_hurt() {
    let mut play = Play::new(&press("seconds,crush", "2,30"));
    assert_eq!((play.ticks(200).place("ram"), play.body().health), (0.0, 70.0));
}

#[test]
fn a_door_does_not_close_on_a_head_or_press_a_crate_through_the_floor() {
    for x in [0, 6] {
        let folder = Folder::floor()
            .room("init_block", &format!("key,x,y,width,depth\nlid,{x},3,3,3"))
            .room(
                "init_mover",
                "key,blocks,shift_y,starts,trip,blocked\nlid,lid,-3,level,stay,stop",
            )
            .table("db_prop", "key\ncrate")
            .room("init_spawn", "key,prop,x\ncrate,crate,6");
        let mut play = Play::new(&folder);
        let gap = 3.0 - 3.0 * play.ticks(300).place("lid");
        assert_near!(gap, if x == 0 { 1.8 } else { 1.0 }, 0.15);
        assert_near!(play.feet(), Vec3::ZERO, 0.01);
        assert_near!(play.prop("crate").position, Vec3::X * 6.0, 0.08);
    }
}

#[test]
fn a_lift_stops_before_it_crushes_its_rider_on_a_ceiling() {
    let folder = slab("shift_y,blocked", "5,stop").blocks("y,width,depth", &["4,9,9"]);
    let mut play = Play::new(&folder);
    assert_near!(play.ticks(120).feet().y, 2.15, 0.05);
    assert_near!(play.place("lift") * 5.0, play.feet().y, 0.01);
}

#[test]
fn a_path_has_stops_that_steps_can_send_a_mover_to() {
    let folder = Folder::level()
        .room("init_block", "key,y,width,height,depth\nslab,-0.2,4,0.2,4")
        .table("init_stop", "mover,number,shift_x,shift_y,seconds\nlift,2,3,2,2")
        .room("init_mover", "key,blocks,shift_y,starts\nlift,slab,2,action")
        .buttons("action,verb,mover,amount\na,move,lift,2\nb,move,lift,1\nc,stop,lift,");
    let mut play = Play::new(&folder);
    assert_near!(play.tap("a").ticks(118).feet(), Vec3::new(1.5, 2.0, 0.0), 0.01);
    assert_near!(play.ticks(300).feet(), Vec3::new(3.0, 2.0, 0.0), 0.01);
    assert_near!(play.tap("b").ticks(28).tap("c").ticks(99).place("lift"), 1.75, 1e-3);
}

#[test]
fn a_named_node_swings_about_its_own_origin_and_the_rest_stands() {
    let nodes = json!([
        { "name": "hinge", "translation": [-1, 0, 0], "children": [1] },
        { "name": "leaf", "mesh": 0, "translation": [1, 1.5, 0], "scale": [2, 3, 1] },
        { "name": "jamb", "mesh": 0, "translation": [2, 1.5, 0], "scale": [2, 3, 1] },
    ]);
    let folder = Folder::floor()
        .with("media/gate.glb", Gltf::squares(nodes, json!([{}])).bytes())
        .table("media_model", "key,file\ngate,gate.glb")
        .room("init_scenery", "key,model,z\ngate,gate,-2")
        .room("init_mover", "key,scenery,nodes,turn_y,trip\ndoor,gate,hinge,90,stay");
    let mut play = Play::new(&folder);
    assert!(play.tap("use").ticks(60).hold("forward", 1.0).ticks(45).feet().z < -2.7);
    assert_near!(play.hold("forward", 0.0).hold("left", 1.0).ticks(60).feet().x, -0.64, 0.01);
    play.hold("left", 0.0).hold("right", 1.0).ticks(40).hold("right", 0.0);
    assert_near!(play.hold("back", 1.0).ticks(60).feet().z, -2.36, 0.01);
}

#[test]
fn a_player_on_a_stack_of_crates_and_a_pickup_ride_as_one_on_the_mover_does() {
    for shift in [Vec3::Y, Vec3::X, Vec3::NEG_Y] {
        let folder = slab(
            "shift_x,shift_y,seconds,trip,ease",
            &format!("{},{},3,stay,true", shift.x * 5.0, shift.y * 5.0),
        )
        .table("db_prop", "key,height\ncrate,0.5")
        .table("db_item", "key\nkey")
        .room(
            "init_spawn",
            "key,prop,item,x,y\nlow,crate,,0,0\nhigh,crate,,0,0.5\nkey,,key,1.5,0.3",
        );
        let mut play = Play::new(&folder);
        assert_near!(play.ticks(240).feet(), shift * 5.0 + Vec3::Y, 0.06);
        assert_near!(
            play.info().pickups.nth(0).unwrap().position,
            shift * 5.0 + Vec3::new(1.5, 0.3, 0.0),
            1e-3
        );
        assert_eq!(play.count(Blocked), 0);
    }
}

#[test]
fn a_mover_pushes_a_body_through_a_crate_until_a_wall_stops_them() {
    let folder = press("blocked,seconds", "stop,8")
        .table("db_prop", "key,width\ncrate,0.8")
        .room("init_spawn", "key,prop,z\ncrate,crate,-1");
    let mut play = Play::new(&folder);
    assert_near!(play.ticks(300).feet(), Vec3::Z * 1.63, 0.02);
    assert_near!(play.prop("crate").position.z, 0.88, 0.08);
}

#[test]
fn a_lift_that_is_unlocked_under_its_rider_starts_and_a_step_locks_against_the_key() {
    let folder = slab("shift_y,lock", "3,key")
        .table("db_item", "key\nkey")
        .buttons("action,verb,item,mover\na,give,key,\nb,lock,,lift\nc,unlock,,lift");
    let mut play = Play::new(&folder);
    assert_eq!((play.ticks(90).place("lift"), play.count(Locked)), (0.0, 2));
    assert_eq!(play.tap("b").tap("a").ticks(90).place("lift"), 0.0);
    assert_eq!(play.tap("c").ticks(90).place("lift"), 1.0);
}

#[test]
fn crush_hurts_as_much_at_any_tick_rate() {
    for rate in [30, 240] {
        let folder =
            press("blocked,crush", "stop,10").table("db_setting", format!("tick_rate\n{rate}"));
        assert_eq!(Play::new(&folder).ticks(3 * rate).body().health, 70.0);
    }
}

#[test]
fn a_mover_that_is_blocked_on_its_way_to_a_stop_goes_back_to_the_one_that_it_left() {
    let folder = Folder::floor()
        .room("init_block", "key,x\ncar,0")
        .room("init_mover", "key,blocks,shift_y,starts\nlift,car,3,action")
        .table("init_stop", "mover,number,shift_y\nlift,2,6")
        .table("init_start", "key,level,z\nin,room,2")
        .buttons("action,verb,mover,amount\na,move,lift,1\nb,move,lift,0");
    let mut play = Play::new(&folder);
    play.tap("a").ticks(70).hold("forward", 1.0).ticks(30).hold("forward", 0.0).ticks(9);
    assert_eq!((play.tap("b").ticks(200).place("lift"), play.count(Blocked)), (1.0, 1));
}

#[test]
fn a_mover_drives_free_crates_and_a_body_before_it() {
    for (seconds, gap) in [(8.0, 0.0), (2.0, 0.0), (2.0, 0.37), (2.0, 0.21), (2.0, 1.0), (4.0, 0.1)]
    {
        let folder = Folder::floor()
            .room("init_block", "key,z,width,height\nram,-6,8,3")
            .room(
                "init_mover",
                &format!("key,blocks,shift_z,starts,trip,seconds\nram,ram,8,level,stay,{seconds}"),
            )
            .table("db_prop", "key\ncrate")
            .room(
                "init_spawn",
                &format!("key,prop,z\nfar,crate,{}\nnear,crate,{}", -2.0 - 2.0 * gap, -0.9 - gap),
            );
        let mut play = Play::new(&folder);
        assert_eq!(
            (play.ticks(500).place("ram"), play.count(Blocked)),
            (1.0, 0),
            "{seconds} {gap}"
        );
        assert!(play.feet().z > 4.5, "{seconds} {gap}: {}", play.feet());
    }
}
