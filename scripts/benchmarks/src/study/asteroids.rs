//! Lumpy balls, as OBJ files.

use fastrand::Rng;
use glam::{Affine3A, Vec2, Vec3};
use std::f32::consts::{PI, TAU};
use std::fmt::Write;

#[derive(Default)]
pub struct Obj {
    pub text: String,
    vertices: u32,
}

impl Obj {
    /// One about 2 m across, of four times `rings` squared triangles.
    pub fn add(&mut self, kind: usize, rings: u32, place: Affine3A) {
        let mut random = Rng::with_seed(kind as u64);
        let waves = [2.0, 3.0, 5.0, 7.0]
            .map(|it| Vec3::from([(); 3].map(|()| random.f32() - 0.5)).normalize() * it);
        let point = |way: Vec3| {
            way * (1.0
                + waves
                    .iter()
                    .map(|it| 0.25 * (it.dot(way) + it.x).sin() / it.length())
                    .sum::<f32>())
        };
        let across = 2 * rings + 1;
        for at in 0..across * (rings + 1) {
            let uv = Vec2::new((at % across) as f32 / 2.0, (at / across) as f32) / rings as f32;
            let [round, up] = [uv.x.fract() * TAU, uv.y * PI].map(Vec2::from_angle);
            let way = Vec3::new(round.x * up.y, -up.x, round.y * up.y);
            let (a, b) = way.any_orthonormal_pair();
            let [a, b] = [a, b].map(|it| point((way + it * 0.01).normalize()) - point(way));
            let [x, y, z] = place.transform_point3(point(way)).to_array();
            let [i, j, k] = place.transform_vector3(a.cross(b)).normalize().to_array();
            writeln!(
                self.text,
                "v {x:.5} {y:.5} {z:.5}\nvn {i:.4} {j:.4} {k:.4}\nvt {:.4} {:.4}",
                uv.x * 4.0,
                uv.y * 2.0
            )
            .ok();
        }
        for at in (0..across * rings).filter(|it| it % across < across - 1) {
            let [a, b, c, d] = [0, across, across + 1, 1].map(|it| self.vertices + 1 + at + it);
            writeln!(self.text, "f {a}/{a}/{a} {b}/{b}/{b} {c}/{c}/{c} {d}/{d}/{d}").ok();
        }
        self.vertices += across * (rings + 1);
    }

    pub fn of_one(kind: usize, rings: u32) -> String {
        let mut obj = Obj::default();
        obj.add(kind, rings, Affine3A::IDENTITY);
        obj.text
    }
}
