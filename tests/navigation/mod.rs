//! Navigation meshes, and the paths that `nav` finds on them.

mod levels;
mod outside;

use crate::fixture::{Folder, Ran, rowcast};
use glam::Vec3;
use serde_json::Value;

struct Path {
    length: f32,
    points: Vec<Vec3>,
    /// `jump` or `ride`.
    links: Vec<String>,
}

fn nav(source: &str, queries: &[[Vec3; 2]], options: &[&str]) -> Ran {
    let rows =
        queries.iter().map(|[a, b]| format!("\n{},{},{},{},{},{}", a.x, a.y, a.z, b.x, b.y, b.z));
    let scratch =
        Folder::empty().with("q.csv", format!("x1,y1,z1,x2,y2,z2{}", String::from_iter(rows)));
    rowcast(&[&["nav", source, "--queries", &scratch.beside("game/q.csv")], options].concat())
}

/// One for each query; none where there is no way.
#[track_caller]
fn paths(ran: Ran) -> Vec<Option<Path>> {
    let list = |it: &Value| it.as_array().unwrap().clone();
    let point = |it: &Value| Vec3::from([0, 1, 2].map(|axis| it[axis].as_f64().unwrap() as f32));
    let path = |it: &Value| {
        let links =
            list(&it["links"]).iter().map(|it| it["kind"].as_str().unwrap().into()).collect();
        let (length, points) = (it["length"].as_f64().unwrap() as f32, list(&it["points"]));
        (it["found"] == true).then(|| Path {
            length,
            points: points.iter().map(point).collect(),
            links,
        })
    };
    list(&ran.json()).iter().map(path).collect()
}

impl Path {
    /// Points along it, at most 10 cm apart.
    fn samples(&self) -> impl Iterator<Item = Vec3> {
        self.points.windows(2).flat_map(|leg| {
            let steps = (leg[0].distance(leg[1]) * 10.0) as u32 + 1;
            (0..=steps).map(move |it| leg[0].lerp(leg[1], it as f32 / steps as f32))
        })
    }
}
