//! Flat-shaded meshes made of boxes, beams and facets.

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

    /// Anticlockwise from its front.
    pub fn facet(mut self, corners @ [a, b, c]: [Vec3; 3]) -> Mesh {
        let (first, normal) = (self.0.vertices.len() as u32, (b - a).cross(c - a).normalize());
        self.0.vertices.extend(corners.map(|it| Vertex::new(it, normal, Vec2::ZERO)));
        self.0.indices.extend([first, first + 1, first + 2]);
        self
    }

    pub fn ball(self, centre: [f32; 3], radii: [f32; 3]) -> Mesh {
        let placed = |it: Vec3| Vec3::from(centre) + it * Vec3::from(radii);
        globe(3).fold(self, |mesh, it| mesh.facet(it.map(placed)))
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

/// The facets of a ball of radius 1: an octahedron whose edges are cut into so many parts.
pub fn globe(parts: i32) -> impl Iterator<Item = [Vec3; 3]> {
    let cells = move || (0..parts).flat_map(move |row| (0..2 * row + 1).map(move |it| (row, it)));
    (0..8).flat_map(move |octant| {
        let signs = Vec3::from([1, 2, 4].map(|bit| if octant & bit == 0 { 1.0 } else { -1.0 }));
        let point = move |(row, along): (i32, i32)| {
            (Vec3::new(along as f32, (parts - row) as f32, (row - along) as f32) * signs)
                .normalize()
        };
        cells().map(move |(row, cell)| {
            let at = cell / 2;
            let third = if cell % 2 == 0 { (row + 1, at) } else { (row, at + 1) };
            let [a, b, c] = [(row, at), third, (row + 1, at + 1)].map(point);
            if (b - a).cross(c - a).dot(a) > 0.0 { [a, b, c] } else { [a, c, b] }
        })
    })
}
