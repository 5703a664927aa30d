//! The light that reaches a point, and how it is stored. Texels and probes share all this, which is
//! why what moves matches what stands.

use super::tracing::{Hit, Tracer};
use glam::{Vec2, Vec3, Vec4};
use std::collections::BTreeSet;

/// A point is inside a solid if this part of its rays say so.
pub const BURIED: f32 = 0.25;
/// A fixture this near to its lamp casts no shadow, in metres.
const BULB: f32 = 0.05;

pub struct Gathered {
    pub light: Vec3,
    /// How sure it is that the ray began inside a solid, from 0 to 1.
    pub inwardness: f32,
    /// Whether it met nothing.
    pub is_open: bool,
}

/// `count` points that fill a disc of radius 1 evenly, from the middle out.
pub fn spiral(count: usize) -> Vec<Vec2> {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    let point = |at: usize| {
        Vec2::from_angle(at as f32 * GOLDEN_ANGLE) * ((at as f32 + 0.5) / count as f32).sqrt()
    };
    (0..count).map(point).collect()
}

impl Tracer<'_> {
    /// The part of these points that see the sun.
    pub fn sun_at(&self, points: &[Vec3]) -> f32 {
        let daylight = &self.survey.daylight;
        let sees =
            |it: &&Vec3| !daylight.has_shadows || self.is_clear(**it, daylight.to_sun, f32::MAX);
        points.iter().filter(sees).count() as f32 / points.len() as f32
    }

    /// For each lamp that reaches these points and `is_faced`, the way to it and its mean light.
    pub fn lamps_at(
        &self,
        points: &[Vec3],
        is_faced: impl Fn(Vec3) -> bool,
        mut take: impl FnMut(Vec3, Vec3),
    ) {
        let middle = points.iter().sum::<Vec3>() / points.len() as f32;
        for lamp in &self.survey.lamps {
            let (way, light) = lamp.seen_from(middle);
            if light != Vec3::ZERO && is_faced(way) {
                let sees = |it: &&Vec3| {
                    let (way, distance) = (lamp.position - **it).normalize_and_length();
                    !lamp.has_shadows || self.is_clear(**it, way, (distance - BULB).max(0.0))
                };
                take(way, light * points.iter().filter(sees).count() as f32 / points.len() as f32);
            }
        }
    }

    /// What comes back along a ray. `lit` has all the light on each texel, once that is known.
    pub fn gather(&self, from: Vec3, way: Vec3, lit: Option<&[Vec3]>) -> Gathered {
        self.follow(from, way, lit, 1)
    }

    /// Where it meets what has no lightmap, it may go on so many times.
    fn follow(&self, from: Vec3, way: Vec3, lit: Option<&[Vec3]>, turns: u8) -> Gathered {
        let daylight = &self.survey.daylight;
        let Some(Hit { distance, normal, inwardness, reflected, glow, texel }) =
            self.cast(from, way)
        else {
            let light = if way.y > 0.0 { daylight.above } else { daylight.below };
            return Gathered { light, inwardness: 0.0, is_open: true };
        };
        let falling = match (texel, lit) {
            (Some(texel), Some(lit)) => lit[(texel.y * self.atlas.size.x + texel.x) as usize],
            (None, Some(_)) if turns > 0 && inwardness < 1.0 => {
                let (point, facing) =
                    (from + way * distance + normal * 0.01, normal.dot(daylight.to_sun));
                let sun = if facing > 0.0 {
                    daylight.sun * facing * self.sun_at(&[point])
                } else {
                    Vec3::ZERO
                };
                sun + self.follow(point, normal, lit, turns - 1).light
            }
            _ => Vec3::ZERO,
        };
        let light = if inwardness < 1.0 { reflected * falling + glow } else { Vec3::ZERO };
        Gathered { light, inwardness, is_open: false }
    }
}

/// What is too bright keeps its hue.
pub fn encoded(light: Vec4, brightest: f32) -> [u8; 4] {
    let parts = light.truncate() / light.truncate().max_element().max(brightest);
    (parts.map(f32::sqrt).extend(light.w) * 255.0 + 0.5).to_array().map(|it| it as u8)
}

/// Gives each value that is missing the mean of its nearest neighbours that are not.
pub fn spread<const N: usize, I: Iterator<Item = usize>>(
    values: &mut [Option<[Vec4; N]>],
    neighbours: impl Fn(usize) -> I,
) {
    let is_edge =
        |&at: &usize| values[at].is_none() && neighbours(at).any(|it| values[it].is_some());
    let mut edge = BTreeSet::from_iter((0..values.len()).filter(is_edge));
    while !edge.is_empty() {
        let means =
            Vec::from_iter(edge.iter().map(|&at| mean(neighbours(at).filter_map(|it| values[it]))));
        edge.iter().zip(means).for_each(|(&at, mean)| values[at] = mean);
        edge =
            edge.iter().flat_map(|&at| neighbours(at)).filter(|&it| values[it].is_none()).collect();
    }
}

pub fn mean<const N: usize>(values: impl Iterator<Item = [Vec4; N]>) -> Option<[Vec4; N]> {
    let add = |(sum, count): ([Vec4; N], f32), it: [Vec4; N]| {
        (std::array::from_fn(|at| sum[at] + it[at]), count + 1.0)
    };
    let (sum, count) = values.fold(([Vec4::ZERO; N], 0.0), add);
    (count > 0.0).then(|| sum.map(|it| it / count))
}
