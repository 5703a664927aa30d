//! Placing things in 3D.

use super::user::{SIZE, User};
use super::{diff, files};
use crate::fixture::{Folder, sample};
use rowcast_editor::egui::{Pos2, pos2, vec2};
use rowcast_host::Canvas;
use rowcast_render::Gpu;

/// Of the handles for X, Y and Z.
pub const AXES: [[u8; 3]; 3] = [[255, 64, 64], [96, 230, 64], [64, 128, 255]];
/// Of the viewport.
const MIDDLE: Pos2 = pos2(610.0, 265.0);

/// A floor, and a block that stands before the camera.
fn yard() -> User {
    User::new(Folder::floor().room("init_block", "key,x,z,height,yaw\npost,0,-4,2,0"))
}

fn longest(lines: Vec<[Pos2; 2]>) -> [Pos2; 2] {
    lines.into_iter().max_by(|a, b| a[0].distance(a[1]).total_cmp(&b[0].distance(b[1]))).unwrap()
}

/// Drags a handle along itself, by so many points.
fn pull(user: &mut User, axis: usize, points: f32) {
    let [root, tip] = longest(user.lines(AXES[axis]));
    user.drag(tip, tip + (tip - root).normalized() * points);
}

fn numbers<const N: usize>(user: &User, key: &str, columns: [&str; N]) -> [f32; N] {
    columns.map(|it| user.get(["init_block", key, it]).parse().unwrap())
}

#[test]
fn a_click_chooses_and_each_handle_changes_its_own_cell_in_one_snapped_step() {
    let mut user = yard();
    user.click_at(MIDDLE);
    user.sees("init_block");
    pull(&mut user, 0, 95.0);
    assert_eq!(numbers(&user, "post", ["x", "y", "z"]), [1.0, 0.0, -4.0]);
    assert_eq!(user.editor.desk().steps()[0], Some("moving post"));
    user.keys("ctrl+Z");
    assert_eq!((user.editor.desk().steps()[0], user.editor.desk().unsaved().len()), (None, 0));

    user.keys("3");
    pull(&mut user, 0, 45.0);
    assert_eq!(numbers(&user, "post", ["width", "height", "depth"]), [2.0, 2.0, 1.0]);
    user.keys("2");
    let ring = user.lines(AXES[1]);
    let [right, far] = [vec2(1.0, 0.0), vec2(0.0, -1.0)].map(|way| {
        ring.iter()
            .map(|it| it[0])
            .max_by(|a, b| a.to_vec2().dot(way).total_cmp(&b.to_vec2().dot(way)))
            .unwrap()
    });
    user.drag(right, far);
    assert_eq!(numbers(&user, "post", ["yaw", "pitch", "roll"]), [90.0, 0.0, 0.0]);
}

#[test]
fn a_drag_that_is_called_off_leaves_no_step() {
    let mut user = yard();
    user.click_at(MIDDLE);
    let [_, tip] = longest(user.lines(AXES[0]));
    user.press(tip, true);
    user.send(vec![rowcast_editor::egui::Event::PointerMoved(tip + vec2(150.0, 0.0))]);
    user.sees("x 1.5");
    user.keys("Escape");
    user.press(tip + vec2(150.0, 0.0), false);
    assert_eq!((user.editor.desk().steps()[0], user.editor.desk().unsaved().len()), (None, 0));
}

#[test]
fn each_kind_of_thing_is_added_where_the_pointer_is_and_is_duplicated_and_deleted() {
    let folder = (Folder::copy_of(sample("starter")).table("init_level.more", "key,prefab\nhut,true"))
        .table("init_block.hut", "key,level\nwall,hut")
        .table("db_actor.more", "key\nguard")
        .schema("CREATE TABLE init_nest (key TEXT PRIMARY KEY, level TEXT NOT NULL REFERENCES init_level, x REAL, y REAL, z REAL)");
    let mut user = User::new(folder);
    let before = files(&user.folder);
    for (at, words) in [
        "ramp",
        "scenery",
        "prefab",
        "prop",
        "spot",
        "trigger~box",
        "nest",
        "guard",
        "waypoint",
        "waypoint",
    ]
    .into_iter()
    .enumerate()
    {
        user.send(vec![rowcast_editor::egui::Event::PointerMoved(pos2(
            230.0 + 80.0 * at as f32,
            440.0,
        ))]);
        user.keys(&format!("ctrl+N '{words} Enter"));
    }
    assert_eq!(user.get(["init_spawn", "guard_1", "route"]), "waypoint_1,waypoint_2");
    assert_eq!(
        [
            ["init_light", "light_1", "y"],
            ["init_nest", "nest_1", "y"],
            ["init_placement", "hut_1", "prefab"]
        ]
        .map(|it| user.get(it)),
        ["2", "0", "hut"]
    );
    user.keys("Delete");
    user.click("hut_1");
    user.keys("ctrl+D PageUp Up ctrl+S");
    let place = |key| {
        ["x", "y", "z"].map(|it| user.get(["init_placement", key, it]).parse::<f32>().unwrap())
    };
    assert_eq!(
        glam::Vec3::from(place("hut_2")) - glam::Vec3::from(place("hut_1")),
        glam::vec3(0.5, 0.5, -0.5)
    );
    assert_eq!(user.get(["init_spawn", "guard_1", "route"]), "waypoint_1");
    assert!(
        !user.editor.desk().problems.has_errors() && diff(&user.folder, &before).len() == 17,
        "{:#?}",
        diff(&user.folder, &before)
    );
}

#[test]
fn a_click_on_a_copy_chooses_its_placement() {
    let folder = (Folder::floor().table("init_level.more", "key,prefab\nhut,true"))
        .table("init_block.hut", "key,level,height\nwall,hut,2")
        .room("init_placement", "key,prefab,z\nhome,hut,-4");
    let mut user = User::new(folder);
    user.click_at(MIDDLE);
    user.keys("Right");
    assert_eq!(user.get(["init_placement", "home", "x"]), "0.5");
}

#[test]
fn the_picture_follows_an_edit_and_each_overlay_draws_its_lines() {
    let mut user = User::new(Folder::copy_of(sample("outpost")));
    user.click("Overlays");
    for (name, colour) in [
        ("Colliders", [70, 220, 110]),
        ("Sound ranges", [140, 170, 255]),
        ("Navigation mesh", [50, 200, 255]),
    ] {
        assert_eq!(user.lines(colour).len(), 0, "{name}");
        user.click(name);
        assert!(user.lines(colour).len() > 10, "{name}");
    }

    let mut user = User::new(
        Folder::floor()
            .table("db_material", "key,colour\nred,#f00")
            .room("init_block", "key,z,height,material\npost,-4,2,red"),
    );
    user.canvas = Some(Canvas::new(&Gpu::offscreen().unwrap(), SIZE).unwrap());
    let is_red = |user: &mut User| {
        user.settle();
        let [red, green, ..] = user.canvas.as_ref().unwrap().read().unwrap().pixels
            [MIDDLE.y as usize * 1280 + MIDDLE.x as usize + 20];
        red > 60 && green < red / 3
    };
    assert!(is_red(&mut user));
    user.click_at(MIDDLE);
    user.keys("Left Left Left");
    assert!(!is_red(&mut user));
}
