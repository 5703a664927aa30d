//! A path query, from two points to a taut string, against Detour's on the same level.

use crate::Result;
use crate::games::Games;
use crate::race::{Outcome, race, timed};
use fastrand::Rng;
use glam::{Quat, Vec3, vec3};
use rowcast_assets::navigation::{AgentSize, NavMesh};
use rowcast_assets::{Shape, primitives};
use rowcast_author::navigation::{Terrain, bake};
use rowcast_sim::navigation::{Map, Searcher};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};

const SIZE: AgentSize = AgentSize { radius: 0.6, height: 2.0, climb: 0.9, slope: 45.0 };
/// In metres: the width and the height of a voxel in Recast's own demo.
const CELL: [f32; 2] = [0.3, 0.2];
const QUERIES: usize = 200;
const RUNS: usize = 5;

fn block(foot: Vec3, size: Vec3, turn: Quat) -> Vec<[Vec3; 3]> {
    let shape = Shape::of_geometry(primitives::cuboid(size));
    shape.triangles().map(|it| it.map(|corner| foot + turn * corner)).collect()
}

/// A square with a crate for each 100 m², and a deck with a ramp for each 1,600.
fn yard(side: f32, random: &mut Rng) -> Vec<[Vec3; 3]> {
    let mut faces = block(-Vec3::Y, vec3(side, 1.0, side), Quat::IDENTITY);
    for at in 0..(side * side / 100.0) as usize {
        let [x, z, turn, width, depth] = [(); 5].map(|()| random.f32());
        let (foot, turn) =
            (vec3(x - 0.5, 0.0, z - 0.5) * (side - 10.0), Quat::from_rotation_y(turn * 6.0));
        if at % 16 == 0 {
            faces.extend(block(foot + Vec3::Y * 3.0, vec3(12.0, 0.3, 8.0), turn));
            let ramp = turn * Quat::from_rotation_x(0.38);
            faces.extend(block(foot + turn * vec3(0.0, 1.35, 8.0), vec3(4.0, 0.3, 9.0), ramp));
        } else {
            faces.extend(block(foot, vec3(1.0 + 4.0 * width, 1.5, 1.0 + 4.0 * depth), turn));
        }
    }
    faces
}

fn listed(points: &[Vec3]) -> String {
    let numbers = points.iter().map(|it| format!(" {} {} {}", it.x, it.y, it.z));
    format!("{}{}", points.len() * 3, String::from_iter(numbers))
}

fn case(program: &Path, side: f32) -> Result<Outcome> {
    let mut random = Rng::with_seed(5);
    let faces = yard(side, &mut random);
    let baked = bake(
        &Terrain::of_triangles(faces.iter().copied()),
        SIZE,
        Some(CELL[0]),
        &mut Default::default(),
    )?;
    let (mesh, mut searcher) = (NavMesh::new(&baked.tiles, &SIZE), Searcher::default());
    let mut length = |[from, to]: [Vec3; 2]| {
        let [from, to] = [from, to].map(|it| mesh.nearest(it, SIZE.reach()));
        let path = Map { mesh: &mesh, open: &[] }.path(&mut searcher, from?, to?)?;
        Some(path.windows(2).map(|it| f64::from(it[0].point.distance(it[1].point))).sum::<f64>())
    };
    let mut place = || {
        let point = vec3(random.f32() - 0.5, 0.0, random.f32() - 0.5) * (side - 4.0);
        let is_clear = |it: &Vec3| {
            [-1.0, 1.0].iter().all(|side| {
                [Vec3::X, Vec3::Z]
                    .iter()
                    .all(|axis| mesh.nearest(it + axis * side, Vec3::splat(0.01)).is_some())
            })
        };
        Some(point).filter(is_clear)
    };
    let ends = std::iter::repeat_with(|| Some([place()?, place()?])).flatten();
    let queries: Vec<_> = ends.filter(|it| length(*it).is_some()).take(QUERIES).collect();

    let mut child = Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (mut ask, answers) = child.stdin.take().zip(child.stdout.take()).ok_or("no pipes")?;
    let (AgentSize { radius, height, climb, slope }, [cell, layer]) = (SIZE, CELL);
    let [faces, ends] = [faces.as_flattened(), queries.as_flattened()].map(listed);
    writeln!(ask, "{radius} {height} {climb} {slope} {cell} {layer} {faces} {ends}")?;
    let (mut answers, ours) =
        (BufReader::new(answers).lines(), queries.iter().filter_map(|it| length(*it)).sum::<f64>());
    let theirs = |_| {
        writeln!(ask, "{RUNS}")?;
        let answer = answers.next().ok_or("Detour has failed")??;
        let (seconds, length) = answer.split_once(' ').ok_or("Detour has failed")?;
        match ours <= length.parse::<f64>()? * 1.01 {
            true => Ok(seconds.parse()?),
            false => Err(format!("our paths add up to {ours} m, and Detour's to {length}").into()),
        }
    };
    let ours = |_| {
        timed(|| {
            Ok(queries
                .iter()
                .cycle()
                .take(RUNS * QUERIES)
                .filter_map(|it| length(*it))
                .sum::<f64>())
        })
    };
    let [ours, theirs] = race(21, ours, theirs)?.map(|it| it * 1e6 / (RUNS * QUERIES) as f64);
    drop(ask);
    child.wait()?;
    Ok(Outcome {
        name: format!("path/{side}m"),
        baseline: "Detour",
        ours,
        theirs,
        unit: "us",
        target: 1.5,
    })
}

pub fn run(games: &Games) -> Result<Vec<Outcome>> {
    let folder = tempfile::tempdir()?;
    let program = folder.path().join("detour");
    let mut compiler = Command::new("c++");
    compiler.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/src/detour.cpp"));
    compiler.args(["-O2", "-I/usr/include/recastnavigation", "-lDetour", "-lRecast", "-o"]);
    if !compiler.arg(&program).status()?.success() {
        return Err("the baseline needs Debian's librecast-dev".into());
    }
    let areas = games.sizes(&[60 * 60, 240 * 240]).into_iter();
    areas.map(|area| case(&program, area.isqrt() as f32)).collect()
}
