//! Unwraps a level's surfaces into charts, and packs those into one lightmap. A chart is triangles
//! that hang together and face much the same way, seen from the front.

use super::survey::Survey;
use glam::{UVec2, Vec2, Vec3};
use rowcast_assets::bakes::LONGEST;
use rowcast_assets::{Aabb, Geometry};
use rowcast_tables::{Code, Problem};
use std::collections::HashMap;

/// The least cosine between a chart's way and any of its triangles'.
const FLATNESS: f32 = 0.68;
/// Texels round each chart, as a sample may fall just outside its triangle.
const GUTTER: u32 = 1;
/// Texels across a chart that bends through a right angle each way, if that takes no more than three
/// times as many.
const CURVED: f32 = 16.0;

pub struct Chart {
    pub surface: usize,
    pub triangles: Vec<u32>,
    /// Its right and its down, and the least and the extent of its points along those.
    axes: [Vec3; 2],
    least: Vec2,
    extent: Vec2,
    /// The sine of the furthest that its normals turn from its way.
    bend: f32,
    /// Its texels in the lightmap, less the gutter. Its outermost points lie on their middles.
    pub corner: UVec2,
    pub size: UVec2,
}

pub struct Atlas {
    pub size: UVec2,
    pub charts: Vec<Chart>,
    /// Each surface that has a lightmap, with the same triangles over vertices that know their
    /// places in it.
    pub meshes: Vec<Option<Geometry>>,
}

/// With how many times as wide as asked the texels had to be.
pub fn lay_out(survey: &Survey) -> Result<(Atlas, f32), Problem> {
    let mapped = survey.surfaces.iter().enumerate().filter(|it| it.1.texel.is_some());
    let mut charts = Vec::from_iter(mapped.flat_map(|(at, it)| unwrap(at, &it.geometry)));
    let mut growths = std::iter::successors(Some(1.0), |it| Some(it * 1.25)).take(40);
    let Some((growth, size)) = growths.find_map(|it| Some((it, pack(survey, &mut charts, it)?)))
    else {
        let message =
            format!("the level has {} faces to light, which do not fit one lightmap", charts.len());
        let problem = Problem::new(Code::Limit, message).column("baked_light");
        return Err(problem.help("set light_detail to 0 for its most intricate scenery"));
    };
    let mut meshes = Vec::from_iter(survey.surfaces.iter().map(|it| {
        it.texel.map(|_| Geometry { indices: it.geometry.indices.clone(), ..Geometry::default() })
    }));
    for chart in &charts {
        let (old, mut renumbered) = (&survey.surfaces[chart.surface].geometry, HashMap::new());
        let Some(mesh) = &mut meshes[chart.surface] else { continue };
        for at in chart.triangles.iter().flat_map(|&it| it as usize * 3..it as usize * 3 + 3) {
            mesh.indices[at] = *renumbered.entry(old.indices[at]).or_insert_with(|| {
                let mut vertex = old.vertices[old.indices[at] as usize];
                let place = chart.place_of(vertex.position) / size.as_vec2() * 65535.0;
                vertex.lightmap = place.round().as_u16vec2().into();
                mesh.vertices.push(vertex);
                mesh.vertices.len() as u32 - 1
            });
        }
    }
    Ok((Atlas { size, charts, meshes }, growth))
}

impl Chart {
    fn new(surface: usize, geometry: &Geometry, triangles: Vec<u32>, way: Vec3) -> Chart {
        let corners = |&it: &u32| geometry.corners(geometry.triangles()[it as usize]);
        let [a, b, c] = corners(&triangles[0]);
        let measured = [b - a, c - b, a - c].map(|edge| {
            let right = edge.reject_from_normalized(way).normalize_or(way.any_orthonormal_vector());
            let axes = [right, way.cross(right)];
            let flat = |it: Vec3| Vec3::new(it.dot(axes[0]), it.dot(axes[1]), 0.0);
            let bounds = Aabb::around(triangles.iter().flat_map(corners).map(flat));
            (axes, bounds.min.truncate(), (bounds.max - bounds.min).truncate())
        });
        let smaller = |a: ([Vec3; 2], Vec2, Vec2), b: ([Vec3; 2], Vec2, Vec2)| {
            if b.2.element_product() < a.2.element_product() * 0.99 { b } else { a }
        };
        let (mut axes, mut least, mut extent) =
            smaller(smaller(measured[0], measured[1]), measured[2]);
        // Shelves are fullest if all lie on their long sides.
        if extent.y > extent.x {
            (axes, least, extent) =
                ([axes[1], axes[0]], Vec2::new(least.y, least.x), Vec2::new(extent.y, extent.x));
        }
        let normals = triangles
            .iter()
            .flat_map(|&it| geometry.triangles()[it as usize])
            .map(|it| geometry.vertices[it as usize].normal);
        let bend = normals.map(|it| it.cross(way).length()).fold(0.0, f32::max);
        Chart {
            surface,
            triangles,
            axes,
            least,
            extent,
            bend,
            corner: UVec2::ZERO,
            size: UVec2::ZERO,
        }
    }

    /// In texels of the lightmap.
    pub fn place_of(&self, point: Vec3) -> Vec2 {
        let flat = Vec2::from(self.axes.map(|it| it.dot(point))) - self.least;
        let part = (flat / self.extent.max(Vec2::splat(1e-9))).clamp(Vec2::ZERO, Vec2::ONE);
        self.corner.as_vec2() + 0.5 + part * (self.size - 1).as_vec2()
    }

    /// From one texel to the next, across and down.
    pub fn steps(&self) -> [Vec3; 2] {
        [0, 1].map(|it| self.axes[it] * self.extent[it] / (self.size[it] - 1) as f32)
    }

    /// With the gutter.
    pub fn texels(&self) -> impl Iterator<Item = UVec2> + use<> {
        let (first, end) = (self.corner - GUTTER, self.corner + self.size + GUTTER);
        (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| UVec2::new(x, y)))
    }
}

fn unwrap(surface: usize, geometry: &Geometry) -> Vec<Chart> {
    let (triangles, welded) = (geometry.triangles(), geometry.welded());
    let areas = Vec::from_iter(triangles.iter().map(|&it| {
        let [a, b, c] = geometry.corners(it);
        (b - a).cross(c - a) / 2.0
    }));
    let edges = |triangle: u32| {
        let [a, b, c] = triangles[triangle as usize].map(|it| welded[it as usize]);
        [(a, b), (b, c), (c, a)]
    };
    let all = 0..triangles.len() as u32;
    let owners =
        HashMap::<_, _>::from_iter(all.clone().flat_map(|it| edges(it).map(|edge| (edge, it))));
    // The flattest ground makes the best seed for a landscape.
    let mut seeds = Vec::from_iter(all);
    let rank = |it: u32| (areas[it as usize].normalize_or_zero().abs().max_element() * 16.0) as i32;
    seeds.sort_by_key(|&it| -rank(it));
    let (mut is_taken, mut charts) = (vec![false; triangles.len()], Vec::new());
    for seed in seeds {
        if std::mem::replace(&mut is_taken[seed as usize], true) {
            continue;
        }
        let (way, mut members, mut next) =
            (areas[seed as usize].normalize_or(Vec3::Y), vec![seed], 0);
        while let Some(&member) = members.get(next) {
            for &other in edges(member).iter().filter_map(|&(a, b)| owners.get(&(b, a))) {
                let fits = areas[other as usize].normalize_or(way).dot(way) >= FLATNESS;
                if fits && !std::mem::replace(&mut is_taken[other as usize], true) {
                    members.push(other);
                }
            }
            next += 1;
        }
        let mut pending = vec![members];
        while let Some(members) = pending.pop() {
            let covered: f32 = members.iter().map(|&it| areas[it as usize].dot(way)).sum();
            let mut chart = Chart::new(surface, geometry, members, way);
            if covered <= chart.extent.element_product() * 1.01 + 1e-9 || chart.triangles.len() < 4
            {
                charts.push(chart);
                continue;
            }
            // It lies over itself, as a spiral ramp does.
            let depth = |&it: &u32| geometry.corners(triangles[it as usize])[0].dot(way);
            chart.triangles.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
            pending.extend([chart.triangles.split_off(chart.triangles.len() / 2), chart.triangles]);
        }
    }
    charts
}

/// Puts the charts on shelves, with texels so many times as wide as asked. None if they overflow.
fn pack(survey: &Survey, charts: &mut [Chart], growth: f32) -> Option<UVec2> {
    for chart in charts.iter_mut() {
        let texel = survey.surfaces[chart.surface].texel? * growth;
        let longest = Vec2::splat((LONGEST - 2 * GUTTER - 1) as f32);
        // Light changes fast over a curve, and charts that meet there must agree.
        let curved =
            (chart.extent.max_element() / (CURVED * chart.bend.max(1e-3))).max(texel / 3.0);
        chart.size =
            (chart.extent / texel.min(curved * growth)).ceil().clamp(Vec2::ONE, longest).as_uvec2()
                + 1;
    }
    charts.sort_by_key(|it| std::cmp::Reverse((it.size.y, it.size.x)));
    let rooms = || charts.iter().map(|it| it.size + 2 * GUTTER);
    let area: u64 = rooms().map(|it| u64::from(it.element_product())).sum();
    let width = rooms()
        .map(|it| it.x)
        .fold(area.isqrt() as u32 + 1, u32::max)
        .next_multiple_of(16)
        .min(LONGEST);
    let (mut at, mut bottom) = (UVec2::ZERO, 1);
    for chart in charts {
        let room = chart.size + 2 * GUTTER;
        if at.x + room.x > width {
            at = UVec2::new(0, bottom);
        }
        (chart.corner, bottom) = (at + GUTTER, bottom.max(at.y + room.y));
        at.x += room.x;
    }
    (bottom <= LONGEST).then_some(UVec2::new(width, bottom))
}
