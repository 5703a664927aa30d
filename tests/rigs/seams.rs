//! No seam may show, whatever is drawn. Every feature of the renderer must keep these green, and so
//! belongs in the showcase that they draw.

use super::{drawn, light_at, patterned, read, red_spot, sample_rig, towards};
use crate::fixture::{Folder, assert_near, rowcast, sample};
use crate::pictures::play::weightless;
use crate::pictures::showcase::{SHOWCASE, choose};
use glam::{Vec2, Vec3};
use rowcast::internal;
use rowcast_assets::Image;
use rowcast_host::Session;
use rowcast_rig::Rig;
use rowcast_tables::rows::DisplayPattern;
use std::path::Path;
use std::sync::LazyLock;

/// Guards are in view and firing, with sparks and smoke.
pub const FIGHT: &str = "908";

/// At each quality.
fn fights() -> impl Iterator<Item = Session> {
    static SAVED: LazyLock<String> = LazyLock::new(|| {
        let (folder, input) = (&SHOWCASE.1, sample("outpost/playthrough.csv"));
        let save = folder.beside("fight.save");
        let flags = ["--headless", "--input", &input, "--ticks", FIGHT, "--save", &save];
        rowcast(&[&["run", &folder.path()], &flags[..]].concat()).done();
        save
    });
    ["low", "medium", "high", "deferred"].into_iter().map(|quality| {
        let world = internal::load(&SHOWCASE.0, Path::new(&*SAVED)).unwrap().world;
        assert!(!world.info.sprays.is_empty() && world.info.agents.iter().any(|it| it.sees));
        let mut session = Session::new(world).unwrap();
        choose(&mut session, quality);
        session
    })
}

#[test]
fn a_wall_of_three_is_one_wide_view() {
    let (folder, wall) = (Folder::empty(), sample_rig("wall-3"));
    let wide = format!(
        "include = '{wall}'\n[[channel]]\nname = 'wide'\nsize = [1920, 360]
         corners = [[-2.4, 1.15, 0], [-2.4, 2.05, 0], [2.4, 2.05, 0]]"
    );
    let wide = folder.put("rig", wide);
    for images in fights().flat_map(|mut it| drawn(read(&wide), &mut it)) {
        let differs = |&at: &u32| {
            let (x, y) = (at % 1920, at / 1920);
            let part = images[x as usize / 640].pixel(x % 640, y);
            part.iter().zip(images[3].pixel(x, y)).any(|(a, b)| a.abs_diff(b) > 3)
        };
        let wrong = (0..1920 * 360).filter(differs).count();
        assert!(wrong < 1920 * 360 / 1000, "{wrong} pixels differ");
    }
}

/// A sample rig, with points all over its screen.
fn curved() -> [(String, Vec<Vec3>); 2] {
    let grid =
        || (0..120 * 40).map(|it| Vec2::new((it % 120) as f32 / 119.0, (it / 120) as f32 / 39.0));
    let cylinder =
        grid().map(|it| (towards(it.x * 178.0 - 89.0, 0.0) * 3.0).with_y(0.53 + it.y * 2.24));
    let dome = grid().map(|it| towards(it.x * 360.0, 1.0 + it.y * 88.0) * 4.0);
    [(sample_rig("cylinder-3"), cylinder.collect()), (sample_rig("dome-6"), dome.collect())]
}

/// The channels whose beams hold a point, each with the pixel that falls on it.
fn lighting(rig: &Rig, point: Vec3) -> Vec<(usize, Vec2)> {
    let pixel = |(at, channel): (usize, &rowcast_rig::Channel)| {
        let place = channel.lens()?.place_of(point).filter(|it| *it == it.saturate())?;
        Some((at, Vec2::new(place.x, 1.0 - place.y) * glam::UVec2::from(channel.size).as_vec2()))
    };
    rig.channels.iter().enumerate().filter_map(pixel).collect()
}

fn unblended(path: &str) -> Rig {
    let mut rig = read(path);
    for channel in &mut rig.channels {
        (channel.correction.neighbours, channel.correction.floor) = (Vec::new(), 0.0);
    }
    rig
}

#[test]
fn grey_and_black_are_flat_over_a_whole_screen() {
    for (path, points) in curved() {
        let rig = read(&path);
        let floor = rig.channels[0].correction.floor;
        assert!(floor >= 0.002);
        for (pattern, expected, within) in
            [(DisplayPattern::Grey, 0.503, 0.005), (DisplayPattern::Black, floor, 0.0006)]
        {
            for images in patterned(read(&path), pattern) {
                let error = |&point: &Vec3| {
                    let lit = lighting(&rig, point).into_iter();
                    let sum: Vec3 =
                        lit.map(|(at, pixel)| light_at(&images[at], pixel) + 0.001).sum();
                    (sum - expected).abs().max_element()
                };
                // Black steps at the edge of each beam, which may fall within a pixel.
                let spared = if pattern == DisplayPattern::Black { points.len() / 100 } else { 0 };
                let wrong = Vec::from_iter(points.iter().filter(|it| error(it) > within));
                assert!(
                    wrong.len() <= spared,
                    "{path}: {} points, such as {}, by {}",
                    wrong.len(),
                    wrong[0],
                    error(wrong[0])
                );
            }
        }
    }
}

fn is_well_inside(pixel: Vec2, margin: f32) -> bool {
    pixel.min(Vec2::new(640.0, 400.0) - pixel).min_element() > margin
}

#[test]
fn a_thing_lands_on_one_point_of_the_screen_from_each_projector_that_lights_it() {
    for (path, points) in curved() {
        let rig = read(&path);
        let is_shared = |&&point: &&Vec3| {
            let lit = lighting(&rig, point);
            lit.len() > 1
                && lit.iter().all(|it| is_well_inside(it.1, 12.0))
                && (1.0..2.4).contains(&point.y)
        };
        let shared = Vec::from_iter(points.iter().filter(is_shared));
        for &&point in shared.iter().step_by(shared.len() / 3 + 1) {
            let far = rig.pose.turn * (point - rig.eye).normalize() * 20.0;
            let Vec3 { x, y, z } = far - Vec3::Y * 0.15;
            let folder = weightless().blocks(
                "x,y,z,width,height,depth,material",
                &[format!("{x},{y},{z},0.3,0.3,0.3,red")],
            );
            for images in drawn(unblended(&path), &mut folder.session()) {
                for (at, pixel) in lighting(&rig, point) {
                    assert_near!(
                        red_spot(&images[at]).unwrap().distance(pixel),
                        0.0,
                        0.5,
                        "{path}"
                    );
                }
            }
        }
    }
}

/// How unlike two pictures are at these pixels, with the second moved.
fn unlikeness(images: &[Image], pairs: &[[(usize, Vec2); 2]], shift: Vec2) -> f32 {
    let apart = |[a, b]: &[(usize, Vec2); 2]| {
        light_at(&images[a.0], a.1).distance(light_at(&images[b.0], b.1 + shift))
    };
    pairs.iter().map(apart).sum::<f32>() / pairs.len() as f32
}

#[test]
fn overlaps_show_the_same_fight_to_within_a_pixel() {
    for (path, points) in curved() {
        let rig = read(&path);
        let pair = |&point: &Vec3| lighting(&rig, point).first_chunk().copied();
        let pairs = Vec::from_iter(
            points
                .iter()
                .filter_map(pair)
                .filter(|it: &[_; 2]| it.iter().all(|it| is_well_inside(it.1, 2.0))),
        );
        for images in fights().flat_map(|mut it| drawn(unblended(&path), &mut it)) {
            let own = unlikeness(&images, &pairs, Vec2::ZERO);
            assert!(own < 0.01, "{path}: {own}");
            for shift in [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y] {
                assert!(
                    own < unlikeness(&images, &pairs, shift),
                    "{path} fits better moved by {shift}"
                );
            }
        }
    }
}
