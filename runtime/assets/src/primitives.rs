//! Plain solids, for things that have no model. Each stands on its origin, with one repeat of a
//! texture on it.

use crate::{Geometry, Vertex};
use glam::{Vec2, Vec3};
use std::f32::consts::{FRAC_PI_2, TAU};

pub fn cuboid(size: Vec3) -> Geometry {
    let ([x, y, z], mut geometry) = (Vec3::AXES, Geometry::default());
    for (out, right, up) in [(z, x, y), (-z, -x, y), (x, -z, y), (-x, z, y), (y, x, -z), (-y, x, z)]
    {
        let first = geometry.vertices.len() as u32;
        geometry.vertices.extend([(0.0, 1.0), (1.0, 1.0), (1.0, 0.0), (0.0, 0.0)].map(|(u, v)| {
            let corner = (out + y) / 2.0 + right * (u - 0.5) + up * (0.5 - v);
            Vertex::new(corner * size, out, Vec2::new(u, v))
        }));
        geometry.indices.extend([0, 1, 2, 0, 2, 3].map(|corner| first + corner));
    }
    geometry
}

/// A ball if it is no higher than it is wide. `sides` is a multiple of 4.
pub fn capsule(radius: f32, height: f32, sides: u32) -> Geometry {
    let (rings, top) = (sides / 4, (height - radius).max(radius));
    let cap = |centre: f32, from: f32| {
        (0..=rings).map(move |ring| {
            let normal = Vec2::from_angle(from + FRAC_PI_2 * ring as f32 / rings as f32);
            (Vec2::Y * centre + normal * radius, normal)
        })
    };
    lathe(&cap(radius, -FRAC_PI_2).chain(cap(top, 0.0)).collect::<Vec<_>>(), sides)
}

pub fn cylinder(radius: f32, height: f32, sides: u32) -> Geometry {
    let [base, foot, rim, lid] =
        [(0.0, 0.0), (radius, 0.0), (radius, height), (0.0, height)].map(Vec2::from);
    let (down, out, up) = (Vec2::NEG_Y, Vec2::X, Vec2::Y);
    lathe(&[(base, down), (foot, down), (foot, out), (rim, out), (rim, up), (lid, up)], sides)
}

/// Spins a rising outline of points and their normals about Y.
fn lathe(outline: &[(Vec2, Vec2)], sides: u32) -> Geometry {
    let (mut geometry, height) = (Geometry::default(), outline[outline.len() - 1].0.y);
    for (ring, &(point, normal)) in (0..).zip(outline) {
        for side in 0..=sides {
            let part = side as f32 / sides as f32;
            let (sin, cos) = (TAU * (side % sides) as f32 / sides as f32).sin_cos();
            let spun = |it: Vec2| Vec3::new(it.x * sin, it.y, it.x * cos);
            let uv = Vec2::new(part, 1.0 - point.y / height);
            geometry.vertices.push(Vertex::new(spun(point), spun(normal), uv));
            if ring > 0 && side > 0 && point != outline[ring as usize - 1].0 {
                let (high, low) = (ring * (sides + 1) + side, (ring - 1) * (sides + 1) + side);
                geometry.indices.extend([low - 1, low, high, low - 1, high, high - 1]);
            }
        }
    }
    geometry
}
