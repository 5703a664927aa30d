//! The samples' OBJ models: the desert floor and a rock.

use super::noise::{cloudy, white};
use glam::Vec3;

pub const MATERIALS: &str =
    "newmtl sand\nmap_Kd ../textures/sand.png\n\nnewmtl stone\nKd 0.62 0.47 0.36\n";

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

/// About 2 m across and 1.4 m high.
pub fn rock() -> Vec<u8> {
    const ROUND: [(f32, f32); 7] = [
        (1.0, 0.0),
        (0.62, 0.78),
        (-0.22, 0.97),
        (-0.9, 0.43),
        (-0.9, -0.43),
        (-0.22, -0.97),
        (0.62, -0.78),
    ];
    const RINGS: [(f32, f32); 5] =
        [(0.0, -0.3), (0.95, -0.3), (1.05, 0.45), (0.65, 1.15), (0.0, 1.4)];
    let mut vertices = String::new();
    for (ring, (radius, y)) in (0..).zip(RINGS) {
        for side in (0..=ROUND.len()).map(|side| side % ROUND.len()) {
            let jitter = |seed| (white(side as i32, ring, seed) - 0.5) * radius;
            let (reach, (x, z)) = (radius + 0.45 * jitter(91), ROUND[side]);
            vertices +=
                &format!("v {:.2} {:.2} {:.2}\n", x * reach, y + 0.4 * jitter(92), z * reach);
        }
    }
    let faces = faces(RINGS.len() as i32 - 1, ROUND.len() as i32, |at| at.to_string());
    format!("mtllib desert.mtl\no rock\n{vertices}usemtl stone\n{faces}").into_bytes()
}
