//! Cuts large faces up for vertex lighting, which would else miss the lamps over their middles.

use crate::SceneBuilder;
use crate::visibility::{Bvh, Overlap};
use glam::Vec3;
use rowcast_assets::{Aabb, Geometry, Lamp, Material, Shading};
use rowcast_tables::rows::QualityLighting;

/// Under a lamp, an edge is at most this part of the breadth of its light.
const FINENESS: f32 = 0.22;
/// A mesh may gain so many triangles for each lamp that reaches it, and so many in all.
const MOST_GAINED: [usize; 2] = [2000, 300_000];

fn lamps<'a>(builder: &'a SceneBuilder<'_>) -> impl Iterator<Item = &'a Lamp> {
    let is_vertex = builder.quality.lighting == QualityLighting::Vertex;
    builder.lighting.lamps.iter().take_while(move |_| is_vertex).filter(|it| it.range.is_finite())
}

/// The distance over which its light changes, about a point. That is less near it, and in a cone.
fn breadth(lamp: &Lamp, point: Vec3) -> f32 {
    let sine = if lamp.way == Vec3::ZERO { 1.0 } else { (1.0 - lamp.cone.y.powi(2)).sqrt() };
    (2.0 * sine * lamp.position.distance(point)).clamp(lamp.range / 5.0, lamp.range)
}

/// Whether a lamp's light might fall between its vertices, at this scale.
pub fn is_coarse(builder: &SceneBuilder<'_>, geometry: &Geometry, scale: f32) -> bool {
    let shortest = lamps(builder).map(|it| it.range).reduce(f32::min);
    shortest
        .is_some_and(|it| geometry.longest_edge(&geometry.indices) * scale > 2.0 * FINENESS * it)
}

pub fn cut_for_lamps(builder: &SceneBuilder<'_>, geometry: &mut Geometry, material: &Material) {
    let bounds = geometry.bounds();
    let is_near =
        |it: &&Lamp| it.position.max(bounds.min).min(bounds.max).distance(it.position) < it.range;
    let boxed = |it: &Lamp| (Aabb::around([it.position]).grown(it.range), *it);
    let mut lamps = Vec::from_iter(lamps(builder).filter(is_near).map(boxed));
    if lamps.is_empty() || material.shading == Shading::Unlit {
        return;
    }
    let tree = Bvh::new(&mut lamps);
    let most = geometry.triangles().len() + (MOST_GAINED[0] * lamps.len()).min(MOST_GAINED[1]);
    let is_long = |from: Vec3, to: Vec3, fineness: f32| {
        let (length, middle, found) =
            (from.distance(to), from.midpoint(to), std::cell::Cell::new(false));
        let judge = |it: Aabb| match found.get()
            || middle.max(it.min).min(it.max).distance(middle) > length
        {
            true => Overlap::Outside,
            false => Overlap::Partly,
        };
        tree.visit(middle, judge, |at| {
            let lamp = &lamps[at].1;
            found.update(|it| {
                it || length > fineness * breadth(lamp, middle)
                    && lamp.reaches(middle, length * 0.6)
            });
        });
        found.get()
    };
    let mut tried = std::iter::successors(Some(FINENESS), |it| Some(it * 2.0)).take(6);
    tried.any(|fineness| geometry.subdivide(most, |from, to| is_long(from, to, fineness)));
}
