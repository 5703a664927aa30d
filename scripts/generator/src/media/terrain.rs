//! The samples' OBJ models: the desert floor and a rock.

use super::noise::{cloudy, white};
use glam::{Vec2, Vec3};

pub const MATERIALS: &str = "newmtl sand\nmap_Kd ../textures/sand.png\nnorm ../textures/sand_normals.png\n\n\
     newmtl stone\nKd 0.62 0.47 0.36\n";

/// In metres.
const CELL: f32 = 5.0;
const CELLS: i32 = 48;
const SAND_TILE: f32 = 5.0;

/// Level where the outpost stands, then dunes that rise to a ring of hills.
fn height(x: f32, z: f32) -> f32 {
    let (across, distance) = (CELL * CELLS as f32, (x * x + z * z).sqrt());
    let ramp = |from: f32, to: f32| ((distance - from) / (to - from)).clamp(0.0, 1.0);
    let dunes = (cloudy(x / across, z / across, 10, 71) + 0.25) * 7.0;
    let hills = (cloudy(x / across, z / across, 7, 81) + 0.45) * 42.0;
    dunes * ramp(38.0, 58.0) + hills * ramp(66.0, 112.0) * ramp(66.0, 100.0)
}

/// The two triangles of each cell of a grid, whose vertices are numbered row by row from 1.
fn faces(rows: i32, columns: i32, corner: impl Fn(i32) -> String) -> String {
    let cell = |at: i32| {
        let first = at / columns * (columns + 1) + at % columns + 1;
        let [a, b, c, d] =
            [first, first + columns + 1, first + columns + 2, first + 1].map(&corner);
        format!("f {a} {b} {c}\nf {a} {c} {d}\n")
    };
    (0..rows * columns).map(cell).collect()
}

pub fn desert() -> Vec<u8> {
    let vertex = |at: i32| {
        let [x, z] =
            [at % (CELLS + 1), at / (CELLS + 1)].map(|cell| (cell - CELLS / 2) as f32 * CELL);
        let slope = |dx, dz| height(x - dx, z - dz) - height(x + dx, z + dz);
        let normal = Vec3::new(slope(CELL / 2.0, 0.0), CELL, slope(0.0, CELL / 2.0)).normalize();
        let (u, v) = (x / SAND_TILE, z / SAND_TILE);
        format!(
            "v {x} {:.2} {z}\nvt {u} {v}\nvn {:.2} {:.2} {:.2}\n",
            height(x, z),
            normal.x,
            normal.y,
            normal.z
        )
    };
    let vertices: String = (0..(CELLS + 1).pow(2)).map(vertex).collect();
    let faces = faces(CELLS, CELLS, |at| format!("{at}/{at}/{at}"));
    format!("mtllib desert.mtl\no desert\n{vertices}usemtl sand\n{faces}").into_bytes()
}

/// About 2 m across and 1.4 m high: a ball that is cut flat here and there, and then roughened.
pub fn rock() -> Vec<u8> {
    const RINGS: i32 = 20;
    const SIDES: i32 = 36;
    let cuts = Vec::from_iter(
        (0..18).map(|it| Vec3::from([91, 92, 93].map(|seed| white(it, 0, seed) - 0.5)).normalize()),
    );
    let point = |u: f32, v: f32| {
        let [round, up] =
            [u * std::f32::consts::TAU, v * std::f32::consts::PI].map(Vec2::from_angle);
        let way = Vec3::new(round.x * up.y, -up.x, round.y * up.y);
        let reach = cuts.iter().map(|it| 0.92 / it.dot(way).max(0.1)).fold(1.15, f32::min);
        way * (reach + 0.16 * up.y * cloudy(u, v, 5, 95)) * Vec3::new(1.0, 0.85, 1.0)
            + Vec3::Y * 0.5
    };
    let vertex = |at: i32| {
        let (u, v) = (
            (at % (SIDES + 1) % SIDES) as f32 / SIDES as f32,
            (at / (SIDES + 1)) as f32 / RINGS as f32,
        );
        let inner = v.clamp(0.02, 0.98);
        let normal = (point(u, inner + 0.01) - point(u, inner - 0.01))
            .cross(point(u + 0.005, inner) - point(u - 0.005, inner));
        let [[x, y, z], [a, b, c]] = [point(u, v), normal.normalize()].map(|it| it.to_array());
        format!("v {x:.3} {y:.3} {z:.3}\nvn {a:.2} {b:.2} {c:.2}\n")
    };
    let vertices: String = (0..(RINGS + 1) * (SIDES + 1)).map(vertex).collect();
    let faces = faces(RINGS, SIDES, |at| format!("{at}//{at}"));
    format!("mtllib desert.mtl\no rock\n{vertices}usemtl stone\n{faces}").into_bytes()
}
