//! Where each kind of camera is, and what it does to steering and aiming.

use super::Play;
use crate::fixture::{FakeClock, Folder, assert_near};
use glam::Vec3;
use rowcast_host::{App, DeviceEvent};
use rowcast_tables::rows::{BindingControl, EventKind, View};

fn seen_by(columns: &str, cells: &str) -> Folder {
    Folder::floor()
        .table("db_camera", format!("key,{columns}\nit,{cells}"))
        .table("init_level", "key,camera\nroom,it")
}

fn view(folder: &Folder) -> View {
    let mut session = folder.session();
    (0..3).for_each(|_| session.tick().unwrap());
    session.show(1.0, &mut ()).unwrap();
    View::clone(&session.world.info.view)
}

#[test]
fn a_following_camera_is_behind_the_player_until_a_wall_brings_it_closer() {
    let folder = seen_by("kind,distance,rise", "follow,4,3");
    assert_near!(view(&folder).position, Vec3::new(0.0, 4.65, 4.0), 0.01);
    assert_eq!(view(&folder).body, None);
    let folder = folder.blocks("z,width,height,depth", &["2.7,9,9,1"]);
    assert_near!(view(&folder).position, Vec3::new(0.0, 3.15, 2.0), 0.01);
}

#[test]
fn a_following_camera_aims_past_what_is_behind_the_player() {
    let folder =
        seen_by("kind,side", "follow,1").dummies(&["1,2", "1,-9"]).gun("attack", "instant");
    let mut play = Play::new(&folder);
    assert_eq!((play.tap("fire").actor("0").health, play.actor("1").health), (100.0, 90.0));
}

#[test]
fn under_an_overhead_camera_forward_is_up_the_picture_and_the_body_faces_its_way() {
    let folder = seen_by("kind,distance,yaw,pitch", "overhead,10,90,-30");
    assert_near!(view(&folder).position, Vec3::new(8.66, 6.65, 0.0), 0.01);
    let mut play = Play::new(&folder);
    play.hold("yaw", 45.0).hold("forward", 1.0).ticks(60);
    assert_near!(play.body().velocity, Vec3::X * -4.0, 1e-3);
    assert_near!(play.hold("forward", 0.0).hold("right", 1.0).ticks(9).body().yaw, 0.0, 1e-3);
}

#[test]
fn a_fixed_camera_stands_at_its_marker_and_a_step_switches_to_it_and_back() {
    let folder = seen_by("kind,tracks", "fixed,true")
        .table("init_level", "key,camera,camera_marker\nroom,it,post")
        .room("init_marker", "key,x,y,yaw\npost,5,6.65,10");
    let seen = view(&folder);
    assert_near!(
        Vec3::new(seen.position.x, seen.yaw, seen.pitch),
        Vec3::new(5.0, 90.0, -45.0),
        0.01
    );

    let folder = folder
        .table("init_level", "key\nroom")
        .buttons("action,verb,camera,marker\na,camera,fixed,post\nb,camera,,");
    let mut play = Play::new(&folder);
    let way = |play: &mut Play| play.ticks(20).body().velocity.normalize().x.asin().to_degrees();
    assert_near!(way(play.hold("forward", 1.0).tap("a")), -10.0, 0.01);
    assert_near!(way(play.tap("b")), 0.0, 0.01);
}

#[test]
fn the_cursors_ray_finds_the_ground_and_things_in_either_projection() {
    for projection in ["perspective", "orthographic"] {
        let cells = format!("overhead,{projection},8.35,-90,90,20,true");
        let folder =
            seen_by("kind,projection,distance,pitch,field_of_view,view_height,cursor", &cells)
                .table("db_prop", "key,height,gravity\nmat,0.01,0")
                .room("init_spawn", "key,prop,x\nmat,mat,-6")
                .dummies(&["6,-8"])
                .gun("attack,interval", "instant,0");
        let mut play = Play::new(&folder);
        play.hold("cursor_x", 0.3).hold("cursor_y", 0.4).ticks(2).tap("fire");
        let camera = play.info().cameras.nth(0).unwrap();
        assert_near!(camera.position, Vec3::new(3.0, 0.0, -4.0), 0.01, "{projection}");
        assert_near!(play.body().yaw, -36.87, 0.01);
        assert_eq!((camera.target, play.actor("0").health), (None, 90.0));
        play.hold("cursor_x", -0.6).hold("cursor_y", 0.0).tap("fire");
        let mat = Some(play.prop("mat").id.get());
        assert_eq!(play.events(EventKind::Hit)[1].subject, mat);
    }
}

#[test]
fn a_cursor_frees_the_pointer_and_the_mouse_stops_turning_the_look() {
    let (mut session, mut clock) = (seen_by("cursor", "true").session(), FakeClock::default());
    session.handle(DeviceEvent::Motion(BindingControl::MouseX, 300.0)).unwrap();
    session.handle(DeviceEvent::Pointer([0.0, -1.0])).unwrap();
    (0..3).for_each(|_| session.frame(clock.pass(0.05), &mut ()).unwrap());
    let (info, ahead) = (&session.world.info, 1.65 / 32.5_f32.to_radians().tan());
    assert!(!session.wants_mouse() && info.view.yaw == 0.0);
    assert_near!(info.cameras.nth(0).unwrap().position, Vec3::NEG_Z * ahead, 0.01);
}

#[test]
fn the_eye_turns_and_moves_evenly_on_a_turntable_between_ticks() {
    let folder = Folder::level()
        .room("init_block", "key,x,y,width,depth\ndisc,2,-1,9,9")
        .room("init_mover", "key,blocks,turn_y,seconds,starts,trip\ndisc,disc,360,2,level,loop");
    let (mut session, mut clock) = (folder.session(), FakeClock::default());
    let views: Vec<_> = (0..400)
        .map(|_| {
            session.frame(clock.pass(1.0 / 144.0), &mut ()).unwrap();
            View::clone(&session.world.info.view)
        })
        .collect();
    let radius = views[40].position.with_y(0.0).distance(Vec3::X * 2.0);
    for pair in views[40..].windows(2) {
        assert_near!((pair[1].yaw - pair[0].yaw).rem_euclid(360.0), 1.25, 0.02);
        assert_near!(
            pair[1].position.distance(pair[0].position),
            radius * 1.25_f32.to_radians(),
            0.003
        );
    }
}
