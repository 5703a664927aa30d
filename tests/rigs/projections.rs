//! Where a thing in a known place lands under each projection, warp and pose.

use super::{PLANAR, channel, drawn, marked, mpcdi, pfm, read, red_spot, sgct, towards};
use crate::fixture::{Folder, assert_near, zipped};
use glam::{Vec2, Vec3};
use rowcast_assets::Image;

#[track_caller]
fn assert_spots(backends: Vec<Vec<Image>>, expected: &[[f32; 2]]) {
    for (image, &expected) in backends.iter().flat_map(|it| it.iter().zip(expected)) {
        let spot = red_spot(image).expect("nothing red shows");
        assert_near!(spot.extend(0.0), Vec2::from(expected).extend(0.0), 0.6);
    }
}

/// The first of the files is the rig.
#[track_caller]
fn assert_lands(files: &[(&str, &[u8])], point: Vec3, expected: [f32; 2]) {
    let folder = marked(point);
    let paths = Vec::from_iter(files.iter().map(|it| folder.put(it.0, it.1)));
    assert_spots(drawn(read(&paths[0]), &mut folder.session()), &[expected]);
}

#[track_caller]
fn assert_sees(rig: &str, way: Vec3, expected: [f32; 2]) {
    assert_lands(&[("rig", rig.as_bytes())], way * 4.0, expected);
}

#[test]
fn angles_turn_right_up_and_clockwise() {
    assert_sees(&channel("fov = 90\nyaw = 70\npitch = 30"), towards(70.0, 30.0), [32.0, 32.0]);
    // Rolled clockwise, a view has what is on the right at its top.
    assert_sees(&channel("fov = 90\nroll = 90"), Vec3::new(0.5, 0.0, -1.0), [32.0, 16.0]);
    assert_sees(&channel("sides = [0, 45, 45, 0]"), Vec3::new(0.25, -0.5, -1.0), [16.0, 32.0]);
    assert_sees(&channel("fov = 90\nflip = 'across'"), Vec3::new(0.5, 0.5, -1.0), [16.0, 16.0]);
}

#[test]
fn a_fisheye_is_equidistant_with_its_front_at_the_bottom() {
    let fisheye = |more: &str| channel(&format!("projection = 'fisheye'\n{more}"));
    assert_sees(&fisheye(""), towards(0.0, 45.0), [32.0, 48.0]);
    assert_sees(&fisheye(""), towards(90.0, 22.5), [56.0, 32.0]);
    assert_sees(&fisheye("tilt = 90\nsize = [128, 64]"), towards(45.0, 0.0), [80.0, 32.0]);
    assert_sees(&fisheye("tilt = 30\nfov = 240"), towards(0.0, 0.0), [32.0, 48.0]);
}

#[test]
fn panoramas_go_all_the_way_round() {
    let sphere = channel("projection = 'equirectangular'\nsize = [180, 90]");
    assert_sees(&sphere, towards(-136.0, -30.0), [22.0, 60.0]);
    let cylinder =
        channel("projection = 'cylinder'\nradius = 2\nheights = [-1, 3]\nsize = [180, 60]");
    assert_sees(&cylinder, towards(90.0, 0.0).with_y(0.5), [135.0, 30.0]);
}

const WALL: &str = "corners = [[-1, -1, -1], [-1, 1, -1], [1, 1, -1]]";

#[test]
fn the_world_stays_behind_a_wall_as_the_eye_moves() {
    let folder = marked(Vec3::NEG_Z * 4.0);
    let curved = "[[channel]]\nname = 'round'\nsize = [64, 64]\nprojection = 'cylinder'\nradius = 1\narc = 90";
    let (rig, mut session) = (read(&folder.put("rig", channel(WALL) + curved)), folder.session());
    session.set_display(|it| it.shift = Vec3::X * 0.5).unwrap();
    // Three quarters of the way from the thing to the eye; on the arc, at 22.6 degrees.
    assert_spots(drawn(rig, &mut session), &[[44.0, 32.0], [48.1, 32.0]]);
}

#[test]
fn each_eye_of_a_stereo_pair_has_its_own_place_and_its_own_part() {
    let apart =
        |more: &str| format!("[eye]\nseparation = 1\n{}", channel(&format!("{WALL}\n{more}")));
    assert_sees(&apart("eye = 'left'"), Vec3::NEG_Z, [20.0, 32.0]);
    assert_sees(&apart("eye = 'right'"), Vec3::NEG_Z, [44.0, 32.0]);
    // Only the right eye sees so far to the left.
    let point = Vec3::new(-1.2, 0.0, -1.0);
    assert_sees(&apart("stereo = 'side_by_side'\nsize = [128, 64]"), point, [69.6, 32.0]);
    assert_sees(&apart("stereo = 'top_bottom'\nsize = [64, 128]"), point, [5.6, 96.0]);
}

#[test]
fn a_pose_turns_and_moves_a_rig_and_can_hold_its_horizon_level() {
    let posed = |pose: &str| format!("[pose]\n{pose}\n{}", channel("fov = 90"));
    assert_sees(&posed("pitch = -26.565"), Vec3::NEG_Z, [32.0, 16.0]);
    assert_sees(&posed("offset = [2, 0, 0]"), Vec3::NEG_Z, [16.0, 32.0]);
    let folder = marked(Vec3::NEG_Z * 4.0);
    let (rig, mut session) =
        (read(&folder.put("rig", posed("level_horizon = true"))), folder.session());
    let body = session.world.info.bodies.nth(0).unwrap().id;
    session.replay = Some(rowcast_host::Replay::new(Default::default()));
    session
        .world
        .info
        .bodies
        .edit(&body, |it| (it.pitch, it.last_pitch) = (14.036, 14.036))
        .unwrap();
    assert_spots(drawn(rig, &mut session), &[[32.0, 32.0]]);
    // The crosshair goes where the camera points.
    session.open(session.world.content().screens.find("hud").unwrap()).unwrap();
    session.lay_out([1; 2]).unwrap();
    let (hud, crosshair) = (session.display.rig().unwrap().hud, session.interface.items()[0].rect);
    let rise = (0.5 - crosshair.centre().y / hud.size[1] as f32) * hud.plane.up.length() / 3.0;
    assert_near!(rise, 0.25, 0.02);
}

#[test]
fn an_orthographic_game_hangs_on_the_rig_like_a_poster() {
    let folder = marked(Vec3::new(2.0, 1.0, -9.0))
        .table("db_camera", "key,projection,view_height\nfirst_person,orthographic,8");
    let rig = read(&folder.put("rig", format!("[hud]\n{WALL}\n{}", channel(WALL))));
    assert_spots(drawn(rig, &mut folder.session()), &[[48.0, 24.0]]);
}

#[test]
fn sgct_has_its_plane_about_the_origin_and_moves_its_scene() {
    let user = sgct(r#""users": [{"pos": {"x": 5, "y": 0, "z": 10}}],"#, "", PLANAR);
    assert_sees(&user, Vec3::NEG_Z, [48.0, 32.0]);
    let turned =
        sgct("", "", &PLANAR.replace("}}", r#"}, "orientation": {"yaw": 50, "pitch": 10}}"#));
    assert_sees(&turned, towards(50.0, 10.0), [32.0, 32.0]);
    let scene = r#""scene": {"offset": {"x": 4, "y": 0, "z": 0}, "scale": 2},"#;
    assert_sees(&sgct(scene, "", PLANAR), Vec3::NEG_Z, [48.0, 32.0]);
    let sides = r#""projection": {"type": "PlanarProjection", "fov": {"left": 0, "right": 45, "down": 45, "up": 0}}"#;
    assert_sees(&sgct("", "", sides), Vec3::new(0.25, -0.5, -1.0), [16.0, 32.0]);
}

/// Up and to the right. Unwarped, it lands at 40, 24.
const OFF: Vec3 = Vec3::new(1.0, 1.0, -4.0);

#[test]
fn every_kind_of_warp_moves_the_picture_as_its_format_says() {
    // Each shows the middle half of the picture over the whole output.
    let zoom = |at: Vec2| at / 2.0 + 0.25;
    let bourke = "2\n2 2\n-1 -1 .25 .25 1\n1 -1 .75 .25 1\n-1 1 .25 .75 1\n1 1 .75 .75 1";
    let obj = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt .25 .25\nvt .75 .25\nvt .75 .75\nvt .25 .75\nf 1 2 3 4";
    let cases = [
        ("w.data", "", bourke.into()),
        ("w.OBJ", "", obj.into()),
        ("w.pfm", "", pfm(true, zoom)),
        ("w.pfm", "", pfm(false, |it| zoom(it.with_y(1.0 - it.y)))),
        ("w.pfm", "", pfm(true, |it| it.with_y(1.0 - it.y) - 0.5)),
        ("w.pfm", "warp_rows = 'bottom_first'", pfm(true, |it| it - 0.5)),
        ("w.pfm", "warp_holds = 'positions'", pfm(true, |it| it * 2.0 - 0.5)),
    ];
    for (name, more, bytes) in cases {
        let rig = channel(&format!("fov = 90\nwarp = '{name}'\n{more}"));
        assert_lands(&[("rig", rig.as_bytes()), (name, &bytes)], OFF, [48.0, 16.0]);
    }
}

#[test]
fn mpcdi_is_read_zipped_or_bare_and_a_flat_region_is_a_part_of_a_wall() {
    let warp = "<geometryWarpFile><path>W.pfm</path></geometryWarpFile>";
    let (xml, shift) = (mpcdi("3d", "", warp), pfm(true, |_| Vec2::new(0.125, 0.25)));
    let archive =
        zipped(&[("any/name.xml".into(), xml.clone().into()), ("any/w.pfm".into(), shift.clone())]);
    assert_lands(&[("rig.mpcdi", &archive)], OFF, [48.0, 8.0]);
    assert_lands(&[("rig.xml", xml.as_bytes()), ("W.pfm", &shift)], OFF, [48.0, 8.0]);
    // The upper right quarter of a square wall, with its warp measured in the whole or in itself.
    let xml = mpcdi("2d", "x='0.5' y='0' xSize='0.5' ySize='0.5'", warp);
    for warp in [pfm(true, |it| it / 2.0 + Vec2::X / 2.0), pfm(true, |it| it)] {
        assert_lands(&[("rig.xml", xml.as_bytes()), ("W.pfm", &warp)], OFF, [27.7, 36.3]);
    }
}

#[test]
fn the_hud_spans_channels_and_a_backdrop_goes_on_beyond_it() {
    let folder = Folder::level()
        .table("db_sky", "key,zenith,horizon,ground,sun_size\nday,#000,#000,#000,0")
        .table("db_screen.own", "key,shown,backdrop\nown,true,#0000ff")
        .table("db_style", "key,fill\nred,#f00")
        .table(
            "db_widget",
            "key,screen,kind,style,width_part,height_part\nit,own,panel,red,0.75,0.5",
        );
    let half = |name, [left, right]: [i32; 2]| {
        format!(
            "[[channel]]\nname = '{name}'\nsize = [32, 64]\ncorners = [[{left}, -2, -1], [{left}, 2, -1], [{right}, 2, -1]]\n"
        )
    };
    let rig =
        format!("[hud]\nsize = [32, 32]\n{WALL}\n{}{}", half("a", [-2, 0]), half("b", [0, 2]));
    let backends = drawn(read(&folder.put("rig", rig)), &mut folder.session());
    assert!(backends.iter().flatten().all(|it| it.pixel(1, 62) == [0, 0, 255, 255]));
    assert_spots(backends, &[[24.0, 24.0], [4.0, 24.0]]);
}
