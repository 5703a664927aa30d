//! Lights each texel of a lightmap: first by the lamps, the sun and the sky alone, and then with
//! what those leave on other texels, twice over.

use super::charts::{Atlas, Chart};
use super::shading::{BURIED, Gathered, encoded, mean, spiral, spread};
use super::tracing::Tracer;
use crate::parallel::in_parallel;
use glam::{UVec2, Vec2, Vec3, Vec4};
use rowcast_assets::{Image, chance};
use std::f32::consts::TAU;

/// For the light that only bounces on.
const ROUGH_RAYS: usize = 8;
/// Where shadows are sampled, in texels from a texel's middle.
const SPOTS: [Vec2; 4] = [
    Vec2::new(-0.125, -0.375),
    Vec2::new(0.375, -0.125),
    Vec2::new(0.125, 0.375),
    Vec2::new(-0.375, 0.125),
];

/// The point of a surface that a texel shows.
#[derive(Clone, Copy)]
struct Point {
    /// Just off the surface.
    position: Vec3,
    normal: Vec3,
    /// That of its triangle.
    flat_normal: Vec3,
    /// How far it is from the texel's middle, in texels.
    miss: f32,
}

/// The light, with the sun's part; and how its brightness changes with the normal.
type Value = Option<[Vec4; 2]>;

struct Sheet<'a> {
    tracer: &'a Tracer<'a>,
    points: Vec<Option<Point>>,
    /// Each texel's chart.
    owners: Vec<u32>,
    /// For each texel, a bit for each of those round it that lies beyond a wall.
    walls: Vec<u16>,
}

/// With all the light that falls on each texel. `tell` hears up to 80 per cent.
pub fn bake(tracer: &Tracer<'_>, tell: &dyn Fn(usize)) -> ([Image; 2], Vec<Vec3>) {
    let (sheet, daylight) = (Sheet::new(tracer), tracer.survey.daylight);
    let pass = |from: usize, to: usize, work: &(dyn Fn(usize, &Point) -> Value + Sync)| {
        let work = |at: usize| work(at, sheet.points[at].as_ref()?);
        in_parallel(sheet.points.len(), work, |part| {
            tell(from + (part * (to - from) as f32) as usize)
        })
    };
    let direct = pass(0, 10, &|at, point| Some(sheet.direct(at, point)));
    let summed = |gathered: Vec<Value>| {
        let add = |(a, b): (Value, &Value)| a.zip(*b).map(|(a, b)| [a[0] + b[0], a[1] + b[1]]);
        let own = Vec::from_iter(sheet.blurred(&gathered).into_iter().zip(&direct).map(add));
        let mut sum = own.clone();
        spread(&mut sum, |at| sheet.round(at));
        sheet.seal(&mut sum, &own);
        sum
    };
    let with_sun = |values: &[Value]| {
        Vec::from_iter(values.iter().zip(&sheet.points).map(|(value, point)| {
            let light = value.map_or(Vec4::ZERO, |it| it[0]);
            let facing = point.map_or(0.0, |it| it.normal.dot(daylight.to_sun).max(0.0));
            light.truncate() + daylight.sun * light.w * facing
        }))
    };
    let mut lit = None;
    for from in [10, 20] {
        let rays = spiral(ROUGH_RAYS);
        let rough =
            pass(from, from + 10, &|at, point| sheet.gathered(at, point, &rays, lit.as_deref()));
        lit = Some(with_sun(&summed(rough)));
    }
    let rays = spiral(tracer.survey.rays);
    let values =
        summed(pass(30, 80, &|at, point| sheet.gathered(at, point, &rays, lit.as_deref())));
    let image = |texel: &dyn Fn([Vec4; 2]) -> [u8; 4]| {
        let pixels = values.iter().map(|it| texel(it.unwrap_or_default())).collect();
        Image { width: tracer.atlas.size.x, height: tracer.atlas.size.y, pixels }
    };
    let slope = |[light, slope]: [Vec4; 2]| {
        let slope =
            (slope.truncate() / brightness(light.truncate()).max(1e-4) / 2.0).clamp_length_max(1.0);
        (slope.extend(1.0) * 127.0 + 128.5).to_array().map(|it| it as u8)
    };
    ([image(&|it| encoded(it[0], tracer.survey.brightest)), image(&slope)], with_sun(&values))
}

fn brightness(light: Vec3) -> f32 {
    light.element_sum() / 3.0
}

/// How the brightness of light that has fallen from this way changes as the normal leans.
fn slope(light: Vec3, way: Vec3, normal: Vec3) -> Vec4 {
    (way.reject_from_normalized(normal) * brightness(light) / way.dot(normal).max(0.3)).extend(0.0)
}

/// The shares of a triangle's corners in its point that is nearest to `point`.
fn nearest(corners: [Vec2; 3], point: Vec2) -> Vec3 {
    let [a, b, c] = corners.map(|it| it - point);
    let shares = Vec3::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
    let shares = shares / shares.element_sum();
    if shares.is_finite() && shares.cmpge(Vec3::ZERO).all() {
        return shares;
    }
    let on_edge = |(at, from, to): (usize, Vec2, Vec2)| {
        let part = (-from.dot(to - from) / from.distance_squared(to).max(1e-12)).clamp(0.0, 1.0);
        (from.lerp(to, part).length_squared(), Vec3::AXES[at].lerp(Vec3::AXES[(at + 1) % 3], part))
    };
    let edges = [(0, a, b), (1, b, c), (2, c, a)].map(on_edge);
    edges.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Vec3::X, |it| it.1)
}

impl<'a> Sheet<'a> {
    fn new(tracer: &'a Tracer<'a>) -> Self {
        let Atlas { size, charts, .. } = tracer.atlas;
        let count = size.element_product() as usize;
        let mut sheet = Sheet {
            tracer,
            points: vec![None; count],
            owners: vec![u32::MAX; count],
            walls: Vec::new(),
        };
        for (number, chart) in (0..).zip(charts) {
            chart.texels().for_each(|it| sheet.owners[(it.y * size.x + it.x) as usize] = number);
            chart.triangles.iter().for_each(|&it| sheet.add(chart, it as usize));
        }
        let walls = |at| {
            sheet
                .round(at)
                .enumerate()
                .map(|(bit, it)| u16::from(sheet.are_parted(at, it)) << bit)
                .sum()
        };
        sheet.walls = in_parallel(count, walls, |_| {});
        sheet
    }

    fn are_parted(&self, own: usize, other: usize) -> bool {
        self.points[own].zip(self.points[other]).filter(|_| own != other).is_some_and(
            |(own, other)| {
                // The line between them must clear a curve.
                let lift = own.position.distance(other.position)
                    * (0.02 + own.flat_normal.distance(other.flat_normal) / 2.0);
                let [from, to] = [own, other].map(|it| it.position + it.flat_normal * lift);
                let (way, length) = (to - from).normalize_and_length();
                length > 0.0 && !self.tracer.is_clear(from, way, length)
            },
        )
    }

    /// Those round it that lie beyond a wall, or else those that do not.
    fn beside(&self, at: usize, is_beyond: bool) -> impl Iterator<Item = usize> {
        let walls = self.walls[at];
        self.round(at)
            .enumerate()
            .filter(move |it| (walls >> it.0 & 1 == 1) == is_beyond)
            .map(|it| it.1)
    }

    /// Texels blend across a wall that is thinner than they are. Both sides then take the darker
    /// light, as a shade at a wall's foot is less amiss than a glow. `own` has no buried texels.
    fn seal(&self, values: &mut [Value], own: &[Value]) {
        for (at, value) in values.iter_mut().enumerate().filter(|it| self.walls[it.0] != 0) {
            let darker = |all: [Vec4; 2], it: [Vec4; 2]| {
                let lesser = if brightness(it[0].truncate()) < brightness(all[0].truncate()) {
                    it
                } else {
                    all
                };
                [lesser[0].with_w(all[0].w.min(it[0].w)), lesser[1]]
            };
            *value =
                value.map(|it| self.beside(at, true).filter_map(|it| own[it]).fold(it, darker));
        }
    }

    /// Each texel that the triangle comes near takes its nearest point, unless it has a nearer.
    fn add(&mut self, chart: &Chart, triangle: usize) {
        let geometry = &self.tracer.survey.surfaces[chart.surface].geometry;
        let corners = geometry.triangles()[triangle].map(|it| geometry.vertices[it as usize]);
        let ([a, b, c], places) =
            (corners.map(|it| it.position), corners.map(|it| chart.place_of(it.position)));
        let Some(flat_normal) = (b - a).cross(c - a).try_normalize() else { return };
        let first = (places[0].min(places[1]).min(places[2]) - 0.5).as_uvec2().max(chart.corner);
        let last = (places[0].max(places[1]).max(places[2]) + 0.5)
            .as_uvec2()
            .min(chart.corner + chart.size - 1);
        for texel in
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| UVec2::new(x, y)))
        {
            let shares = nearest(places, texel.as_vec2() + 0.5);
            let miss = (0..3)
                .map(|it| places[it] * shares[it])
                .sum::<Vec2>()
                .distance(texel.as_vec2() + 0.5);
            let kept = &mut self.points[(texel.y * self.tracer.atlas.size.x + texel.x) as usize];
            if miss < kept.map_or(1.0, |it| it.miss) {
                let position = a * shares.x + b * shares.y + c * shares.z;
                // A point on an edge may lie in the face of whatever this one meets there.
                let gap = 0.01 + position.length() * 2e-6;
                let position =
                    position.move_towards((a + b + c) / 3.0, 2.0 * gap) + flat_normal * gap;
                let normal = (0..3)
                    .map(|it| corners[it].normal * shares[it])
                    .sum::<Vec3>()
                    .normalize_or(flat_normal);
                *kept = Some(Point { position, normal, flat_normal, miss });
            }
        }
    }

    /// The texel and those round it, in its own chart.
    fn round(&self, at: usize) -> impl Iterator<Item = usize> {
        let (width, owner) = (self.tracer.atlas.size.x as usize, self.owners[at]);
        let all = [at.wrapping_sub(width), at, at + width]
            .into_iter()
            .flat_map(|it| [it.wrapping_sub(1), it, it.wrapping_add(1)]);
        all.filter(move |&it| {
            owner != u32::MAX
                && self.owners.get(it) == Some(&owner)
                && (it % width).abs_diff(at % width) <= 1
        })
    }

    fn blurred(&self, values: &[Value]) -> Vec<Value> {
        let blur = |at: usize| {
            values[at].and_then(|_| mean(self.beside(at, false).filter_map(|it| values[it])))
        };
        in_parallel(values.len(), blur, |_| {})
    }

    fn direct(&self, at: usize, point: &Point) -> [Vec4; 2] {
        let (tracer, Point { position, normal, flat_normal, .. }) = (self.tracer, *point);
        let [across, down] = tracer.atlas.charts[self.owners[at] as usize].steps();
        // A sample must not lie beyond a wall, or under the surface where that curves.
        let spots = SPOTS.map(|it| {
            let (way, length) = (across * it.x + down * it.y)
                .reject_from_normalized(flat_normal)
                .normalize_and_length();
            if tracer.is_clear(position, way, length) { position + way * length } else { position }
        });
        let faces_sun = normal.dot(tracer.survey.daylight.to_sun) > -0.2;
        let mut value = [Vec4::W * if faces_sun { tracer.sun_at(&spots) } else { 0.0 }, Vec4::ZERO];
        tracer.lamps_at(
            &spots,
            |way| way.dot(normal) > 0.0,
            |way, light| {
                let light = light * way.dot(normal);
                value = [value[0] + light.extend(0.0), value[1] + slope(light, way, normal)];
            },
        );
        value
    }

    /// None if the point is inside a solid.
    fn gathered(&self, at: usize, point: &Point, rays: &[Vec2], lit: Option<&[Vec3]>) -> Value {
        let (right, up) = point.normal.any_orthonormal_pair();
        let turn = Vec2::from_angle(chance::part(chance::of([at as i64])) * TAU);
        let (mut sum, mut inwardness) = ([Vec4::ZERO; 2], 0.0);
        for ray in rays.iter().map(|it| turn.rotate(*it)) {
            let way =
                right * ray.x + up * ray.y + point.normal * (1.0 - ray.length_squared()).sqrt();
            let way = way - point.flat_normal * 2.0 * way.dot(point.flat_normal).min(0.0);
            let Gathered { light, inwardness: inward, .. } =
                self.tracer.gather(point.position, way, lit);
            sum = [sum[0] + light.extend(0.0), sum[1] + slope(light, way, point.normal)];
            inwardness += inward;
            if inwardness > BURIED * rays.len() as f32 {
                return None;
            }
        }
        Some(sum.map(|it| it / rays.len() as f32))
    }
}
