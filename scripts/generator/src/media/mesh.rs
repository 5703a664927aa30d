//! Flat-shaded meshes made of boxes and beams.

use glam::{Vec2, Vec3};
use rowcast_assets::{Geometry, Vertex};

#[derive(Default)]
pub struct Mesh(pub Geometry);

impl Mesh {
    /// A box with a whole texture on each face.
    pub fn cuboid(self, centre: [f32; 3], size: [f32; 3]) -> Mesh {
        self.solid(centre.into(), [Vec3::X * size[0], Vec3::Y * size[1], Vec3::Z * size[2]])
    }

    /// A square bar between two points.
    pub fn beam(self, from: Vec3, to: Vec3, thickness: f32) -> Mesh {
        let along = to - from;
        let side = along.cross(Vec3::Z).try_normalize().unwrap_or(Vec3::X);
        self.solid(
            (from + to) / 2.0,
            [side * thickness, along, side.cross(along).normalize() * thickness],
        )
    }

    fn solid(mut self, centre: Vec3, [x, y, z]: [Vec3; 3]) -> Mesh {
        for (out, right, up) in
            [(z, x, y), (-z, -x, y), (x, -z, y), (-x, z, y), (y, x, -z), (-y, x, z)]
        {
            let first = self.0.vertices.len() as u32;
            self.0.vertices.extend([(0.0, 1.0), (1.0, 1.0), (1.0, 0.0), (0.0, 0.0)].map(
                |(u, v)| {
                    Vertex::new(
                        centre + out / 2.0 + right * (u - 0.5) + up * (0.5 - v),
                        out.normalize(),
                        Vec2::new(u, v),
                    )
                },
            ));
            self.0.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
        }
        self
    }
}
