//! Levels that each show one thing. The agent's radius is 0.35 m.

use super::{Path, nav, paths};
use crate::fixture::{Folder, assert_near, rounds, rowcast};
use fastrand::Rng;
use glam::{Quat, Vec3, vec3};
use rowcast_assets::Image;

const BOX: &str = "x,y,z,width,height,depth";

/// A floor 40 m across.
fn yard() -> Folder {
    Folder::level().blocks(BOX, &["0,-1,0,40,1,40"])
}

/// A wall along X, with a doorway 1.2 m wide at the origin.
fn parted() -> Folder {
    yard().blocks(BOX, &["-10.3,0,0,19.4,3,0.4", "10.3,0,0,19.4,3,0.4"])
}

fn path(folder: &Folder, from: Vec3, to: Vec3, options: &[&str]) -> Option<Path> {
    paths(nav(&folder.path(), &[[from, to]], options)).pop().unwrap()
}

#[test]
fn a_path_over_a_kilometre_of_open_ground_is_straight() {
    let folder = Folder::level().blocks(BOX, &["0,-1,0,1000,1,1000", "100,0,-100,20,5,20"]);
    let queries = [
        [vec3(-490.0, 0.0, -333.0), vec3(480.0, 0.0, 477.0)],
        [vec3(0.0, 0.0, -99.0), vec3(400.0, 0.0, -99.0)],
    ];
    let found = paths(nav(&folder.path(), &queries, &["--radius", "0.7", "--climb", "0.7"]));
    let [open, round] = [0, 1].map(|it| found[it].as_ref().unwrap());
    assert_eq!(open.points, queries[0]);
    assert!(round.length < 401.0 && round.points.len() == 4, "{:?}", round.points);
}

#[test]
fn a_doorway_lets_through_only_what_fits_and_paths_keep_clear_of_its_posts() {
    let (from, to) = (vec3(-8.0, 0.0, 3.0), vec3(-8.0, 0.0, -3.0));
    let folder = parted().blocks(BOX, &["0,2,0,1.2,1,0.4"]);
    let through = path(&folder, from, to, &[]).unwrap();
    let gap = |it: Vec3| it.distance(it.clamp(vec3(-20.0, 0.0, -0.2), vec3(-0.6, 3.0, 0.2)));
    assert_near!(through.samples().map(gap).fold(9.0, f32::min), 0.38, 0.12);
    assert!(path(&folder, from, to, &["--radius", "0.65"]).is_none());
    assert!(path(&folder, from, to, &["--height", "2.2"]).is_none());
}

#[test]
fn stairs_and_ramps_join_floors_that_lie_over_each_other() {
    for (shape, depth, is_climbed) in
        [("stairs", 5, true), ("ramp", 5, true), ("ramp", 2, false), ("box", 5, false)]
    {
        let way = format!("{shape},8,0,{},2,3,{depth}", 5.0 + depth as f32 / 2.0);
        let folder =
            yard().blocks(BOX, &["0,2.8,0,20,0.2,10"]).blocks(&format!("shape,{BOX}"), &[way]);
        let found = path(&folder, Vec3::ZERO, vec3(0.0, 3.0, 0.0), &[]);
        assert_eq!(found.is_some(), is_climbed, "{shape} {depth}");
        if let Some(Path { length, points, .. }) = found {
            assert!(length > 20.0, "{points:?}");
            assert_near!(points[points.len() - 1], vec3(0.0, 3.0, 0.0), 1e-3);
        }
    }
}

#[test]
fn a_step_is_taken_up_to_the_agents_climb() {
    for (height, is_taken) in [(0.4, true), (0.5, false)] {
        let folder = yard().blocks(BOX, &[format!("0,0,0,6,{height},6")]);
        assert_eq!(path(&folder, vec3(9.0, 0.0, 0.0), Vec3::Y * height, &[]).is_some(), is_taken);
    }
}

#[test]
fn a_door_closes_its_route_unless_an_agent_can_open_it() {
    let door = |starts: &str, lock: &str| {
        (parted().room("init_block", &format!("key,{BOX}\nleaf,0,0,0,1.2,2.5,0.2")))
            .table("db_item", "key\nkey")
            .room(
                "init_mover",
                &format!("key,blocks,shift_y,starts,lock\ndoor,leaf,2.5,{starts},{lock}"),
            )
    };
    let passes = |folder: &Folder, options: &[&str]| {
        path(folder, Vec3::Z * 5.0, Vec3::Z * -5.0, options).is_some()
    };
    assert!(passes(&door("use", ""), &[]) && passes(&door("near", ""), &[]));
    for shut in [door("use", "key"), door("action", "")] {
        assert!(!passes(&shut, &[]) && passes(&shut, &["--all-open"]));
    }
}

#[test]
fn a_lift_and_a_jump_are_links_and_a_jump_goes_one_way() {
    let ledge = || yard().blocks(BOX, &["0,3.8,-5,10,0.2,7"]);
    let (low, high) = (vec3(4.0, 0.0, -5.0), vec3(4.0, 4.0, -5.0));
    let lift = (ledge().room("init_block", &format!("key,{BOX}\ndeck,0,0,0,3,0.1,3")))
        .room("init_mover", "key,blocks,shift_y,starts\nlift,deck,3.9,ride");
    for (from, to) in [(low, high), (high, low)] {
        assert_eq!(path(&lift, from, to, &[]).unwrap().links, ["ride"]);
    }
    let jump = (ledge().room("init_marker", "key,y,z\nedge,4,-2\nfoot,0,0\nsky,50,0"))
        .room("init_jump", "key,start,landing\ndown,edge,foot\nup,foot,sky");
    assert_eq!(path(&jump, high, low, &[]).unwrap().links, ["jump"]);
    assert!(path(&jump, low, high, &[]).is_none());
    nav(&jump.path(), &[], &[]).warns_of(&["off the navigation mesh", "\"up\""]);
}

#[test]
fn among_random_boxes_every_bake_succeeds_and_no_path_goes_through_one() {
    for seed in 0..rounds(4) {
        let mut random = Rng::with_seed(seed);
        let mut number = |low: f32, high: f32| low + random.f32() * (high - low);
        let mut place = |_| {
            let (foot, size) =
                (vec3(number(-17.0, 17.0), 0.0, number(-17.0, 17.0)), number(0.05, 1.0));
            (foot, vec3(size, 1.5, number(0.05, 4.0)), number(0.0, 180.0))
        };
        let boxes: Vec<_> = (0..70).map(&mut place).collect();
        let rows = boxes
            .iter()
            .map(|(at, size, yaw)| format!("{},0,{},{},1.5,{},{yaw}", at.x, at.z, size.x, size.z));
        let folder = yard().blocks(&format!("{BOX},yaw"), &Vec::from_iter(rows));
        let queries = Vec::from_iter(
            (0..40).map(|_| [-19.0, 19.0].map(|x| vec3(x, 0.0, number(-19.0, 19.0)))),
        );
        for (found, [from, to]) in
            paths(nav(&folder.path(), &queries, &[])).into_iter().zip(queries)
        {
            let found = found.unwrap_or_else(|| panic!("seed {seed}: none from {from}"));
            let gap = |point: Vec3, (at, size, yaw): &(Vec3, Vec3, f32)| {
                let own = Quat::from_rotation_y(-yaw.to_radians()) * (point - at).with_y(0.0);
                (own.abs() - size / 2.0).max(Vec3::ZERO).length()
            };
            let least = found
                .samples()
                .flat_map(|point| boxes.iter().map(move |it| gap(point, it)))
                .fold(9.0, f32::min);
            assert!(
                least > 0.15 && found.length < 1.3 * from.distance(to),
                "seed {seed}: {least}, {}",
                found.length
            );
        }
    }
}

#[test]
fn the_picture_shows_the_ground_the_wall_and_the_path() {
    let (folder, ends) = (parted(), [Vec3::Z * 15.0, Vec3::Z * -15.0]);
    let picture = folder.beside("paths.png");
    nav(&folder.path(), &[ends], &["--picture", &picture]).done();
    let image = Image::decode(&std::fs::read(picture).unwrap()).unwrap();
    let [ground, path] = [(333, 411), (image.width / 2, 411)].map(|(x, y)| image.pixel(x, y));
    assert!(ground[2] > ground[0] && path[0] > path[2], "{ground:?} {path:?}");
    assert_eq!(image.pixel(333, image.height / 2), image.pixel(0, 0));
}

#[test]
fn bad_queries_and_empty_meshes_are_told_of() {
    let folder = yard()
        .with("q.csv", "x1,y1,z1,x2,y2,z2,note\n0,0,0,1,up,1,a")
        .with("wall.obj", "v 0 0 0\nv 9 0 0\nv 0 9 0\nf 1 2 3");
    rowcast(&["nav", &folder.path(), "--queries", &folder.beside("game/q.csv")])
        .fails_with(&["cell E2"]);
    nav(&folder.beside("game/wall.obj"), &[[Vec3::ZERO; 2]], &[]).warns_of(&["no ground"]);
    nav(&folder.path(), &[], &["--actor", "gaurd"]).fails_with(&["gaurd"]);
    assert!(path(&folder, Vec3::ZERO, Vec3::X * 1e30, &[]).is_none());
}
