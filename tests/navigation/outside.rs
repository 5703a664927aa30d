//! Other people's levels, against other people's answers.

use super::{nav, paths};
use crate::fixture::{Folder, data, rowcast};
use glam::{Vec3, vec3};
use std::fs;

const RECASTS: [&str; 8] = ["--radius", "0.6", "--height", "2", "--climb", "0.9", "--slope", "45"];

#[test]
fn every_path_that_detour_finds_is_found_and_is_at_most_a_twentieth_longer() {
    let Some(folder) = data("navigation") else { return };
    let [mesh, answers] =
        ["nav_test.obj", "nav_test_answers.csv"].map(|it| folder.join(it).display().to_string());
    let found = paths(rowcast(&[&["nav", &mesh, "--queries", &answers], &RECASTS[..]].concat()));
    let text = fs::read_to_string(answers).unwrap();
    assert_eq!(found.len(), 21);
    for (path, line) in found.into_iter().zip(text.lines().skip(1)) {
        let theirs: f32 = line.rsplit(',').next().unwrap().parse().unwrap();
        let ratio = path.unwrap().length / theirs;
        assert!((0.9..=1.05).contains(&ratio), "{line}: {ratio}");
    }
}

#[test]
fn hills_far_from_the_origin_are_crossed() {
    let Some(mesh) = data("navigation/undulating.obj") else { return };
    let text = fs::read_to_string(&mesh).unwrap();
    let numbers =
        |line: &str| Vec::from_iter(line.split_whitespace().skip(1).map(|it| it.parse().unwrap()));
    let points: Vec<_> = text
        .lines()
        .filter(|it| it.starts_with("v "))
        .map(|it| Vec3::from_slice(&numbers(it)))
        .collect();
    let queries =
        Vec::from_iter((0..40).map(|it| [points[it * 31], points[points.len() - 1 - it * 17]]));
    let found = paths(nav(mesh.to_str().unwrap(), &queries, &RECASTS));
    let is_direct = |(path, [from, to]): &(&Option<super::Path>, &[Vec3; 2])| {
        path.as_ref().is_some_and(|it| it.length < 1.2 * from.distance(*to) + 3.0)
    };
    assert!(found.iter().zip(&queries).filter(is_direct).count() >= 36);
}

#[test]
fn on_the_moving_ai_map_no_path_crosses_a_wall_and_they_beat_the_eight_way_optimum() {
    let Some(map) = data("navigation/32room_000.map") else { return };
    let (text, scenarios) = (
        fs::read_to_string(&map).unwrap(),
        fs::read_to_string(map.with_extension("map.scen")).unwrap(),
    );
    let (rows, mut obj): (Vec<_>, _) =
        (text.lines().skip(4).map(str::as_bytes).collect(), String::new());
    for (z, row) in rows.iter().enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            let (end, back) = (x + run.len(), z + 1);
            if run[0] == b'.' {
                obj += &format!(
                    "v {x} 0 {z}\nv {x} 0 {back}\nv {end} 0 {back}\nv {end} 0 {z}\nf -4 -3 -2 -1\n"
                );
            }
            x = end;
        }
    }
    let numbers =
        |line: &str| Vec::from_iter(line.split('\t').skip(4).map(|it| it.parse::<f32>().unwrap()));
    let scenarios: Vec<_> = scenarios.lines().skip(1).map(numbers).collect();
    let queries = Vec::from_iter(
        scenarios.iter().map(|it| [0, 2].map(|at| vec3(it[at] + 0.5, 0.0, it[at + 1] + 0.5))),
    );
    let folder = Folder::empty().with("map.obj", obj);
    let (found, mut sum) = (paths(nav(&folder.beside("game/map.obj"), &queries, &[])), 0.0);
    for (path, scenario) in found.into_iter().zip(&scenarios) {
        let path = path.unwrap_or_else(|| panic!("{scenario:?}"));
        assert!(
            path.samples().all(|it| rows[it.z as usize][it.x as usize] == b'.'),
            "{scenario:?}"
        );
        sum += path.length / scenario[4];
    }
    assert!(scenarios.len() == 1900 && sum < 1900.0, "{sum}");
}
