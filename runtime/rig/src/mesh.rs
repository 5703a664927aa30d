//! A channel as triangles, which tie each of its pixels to a point of the rig's space. Projections
//! and warps of every kind come down to this.

use crate::read::Pfm;
use crate::{Channel, Part};
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};
use std::sync::Arc;

/// No triangle spans more of a picture than one part in so many. That keeps the widest projection
/// within a fifth of a pixel at 4,096 across.
const FINENESS: f32 = 96.0;
const MOST_CUT_TRIANGLES: usize = 400_000;

#[derive(Clone, Copy, Debug)]
pub struct Knot {
    /// Where in the output it lies.
    pub at: Vec2,
    /// The place of the unwarped picture that shows there.
    pub place: Vec2,
    /// Multiplies the signal.
    pub intensity: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Warp {
    pub(crate) knots: Vec<Knot>,
    pub(crate) triangles: Vec<[u32; 3]>,
    /// What it was made from, if an including rig may have that read another way.
    pub(crate) grid: Option<Arc<Pfm>>,
}

impl Warp {
    /// From rows of `width` knots. Nothing is drawn next to one that is absent.
    pub(crate) fn grid(width: usize, knots: &[Option<Knot>]) -> Warp {
        let cells = (0..knots.len() - width).filter(|at| at % width != width - 1);
        let halves = cells
            .flat_map(|at| [[at, at + 1, at + width + 1], [at, at + width + 1, at + width]])
            .filter(|corners| corners.iter().all(|&it| knots[it].is_some()));
        let absent = Knot { at: Vec2::ZERO, place: Vec2::ZERO, intensity: 0.0 };
        Warp {
            triangles: halves.map(|it| it.map(|it| it as u32)).collect(),
            knots: knots.iter().map(|it| it.unwrap_or(absent)).collect(),
            grid: None,
        }
    }

    fn identity() -> Warp {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE];
        Warp::grid(2, &corners.map(|at| Some(Knot { at, place: at, intensity: 1.0 })))
    }

    fn corners(&self) -> impl Iterator<Item = [Knot; 3]> {
        self.triangles.iter().map(|it| it.map(|it| self.knots[it as usize]))
    }

    pub(crate) fn is_identity(&self) -> bool {
        let stays = |it: &Knot| {
            it.intensity == 1.0 && it.at.abs_diff_eq(it.place.clamp(Vec2::ZERO, Vec2::ONE), 1e-5)
        };
        let covered = || self.corners().map(|it| f64::from(area(it.map(|it| it.at)))).sum::<f64>();
        self.knots.iter().all(stays) && (covered() - 1.0).abs() < 1e-4
    }

    /// All triangles are cut alike, so that no corner lies on another's edge.
    fn refined(&self) -> Warp {
        let span = |[a, b, c]: [Knot; 3]| {
            (a.place.max(b.place).max(c.place) - a.place.min(b.place).min(c.place)).max_element()
        };
        let wanted = (self.corners().map(span).fold(0.0, f32::max) * FINENESS).round() as u32;
        let cuts = wanted.min((MOST_CUT_TRIANGLES / self.triangles.len().max(1)).isqrt() as u32);
        if cuts <= 1 {
            return self.clone();
        }
        let mut fine = Warp::default();
        for [a, b, c] in self.corners() {
            for row in 0..=cuts {
                let (first, length) = (fine.knots.len() as u32, cuts - row + 1);
                for step in 0..length {
                    let [u, v, w] =
                        [length - 1 - step, step, row].map(|it| it as f32 / cuts as f32);
                    fine.knots.push(Knot {
                        at: a.at * u + b.at * v + c.at * w,
                        place: a.place * u + b.place * v + c.place * w,
                        intensity: a.intensity * u + b.intensity * v + c.intensity * w,
                    });
                    let (at, above) = (first + step, first + length + step);
                    fine.triangles.extend((step + 1 < length).then_some([at, at + 1, above]));
                    fine.triangles.extend((step + 2 < length).then_some([
                        at + 1,
                        above + 1,
                        above,
                    ]));
                }
            }
        }
        fine
    }
}

pub(crate) fn area([a, b, c]: [Vec2; 3]) -> f32 {
    (b - a).perp_dot(c - a).abs() / 2.0
}

/// The weights of a triangle's corners that make a point. All are 0 or more inside it.
pub(crate) fn weights([a, b, c]: [Vec2; 3], point: Vec2) -> Vec3 {
    let opposite = |from: Vec2, to: Vec2| (to - from).perp_dot(point - from);
    Vec3::new(opposite(b, c), opposite(c, a), opposite(a, b)) / (b - a).perp_dot(c - a)
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In one eye's part of the output.
    pub at: Vec2,
    /// In the unwarped picture.
    pub place: Vec2,
    pub point: Vec3,
    /// Nothing shows where this is below 0.
    pub inside: f32,
    pub intensity: f32,
}

#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    pub fn of(channel: &Channel) -> Mesh {
        let mut mesh = Mesh::default();
        channel.parts.iter().for_each(|it| mesh.add(channel, it));
        mesh
    }

    fn add(&mut self, channel: &Channel, part: &Part) {
        let (projection, warp) = (part.projection, part.moving_warp());
        // A warp is made for a fisheye that fills a square.
        let unwarped = if warp.is_some() { [1; 2] } else { channel.for_one_eye(channel.size) };
        let [width, height] = channel.resolution.map_or(unwarped, |it| channel.for_one_eye(it));
        let warp = warp.map_or_else(|| Warp::identity().refined(), Warp::refined);
        let first = self.vertices.len() as u32;
        self.vertices.extend(warp.knots.iter().map(|&Knot { at, place, intensity }| {
            let found = projection.point(place, width as f32 / height as f32);
            let (point, inside) = found.unwrap_or((Vec3::ZERO, f32::MIN));
            let at = Vec2::select(channel.flips.into(), 1.0 - at, at);
            Vertex { at, place, point, inside, intensity }
        }));
        for corners in warp.triangles.iter().map(|it| it.map(|it| it + first)) {
            let insides = corners.map(|it| self.vertices[it as usize].inside);
            if insides.iter().any(|&it| it >= 0.0) && !insides.contains(&f32::MIN) {
                self.triangles.push(corners);
            }
        }
    }

    pub fn corners(&self) -> impl Iterator<Item = [&Vertex; 3]> + Clone {
        self.triangles.iter().map(|it| it.map(|it| &self.vertices[it as usize]))
    }

    /// What shows at a place in the output.
    pub fn point_at(&self, at: Vec2) -> Option<Vec3> {
        self.corners().find_map(|corners @ [a, b, c]| {
            let weights = weights(corners.map(|it| it.at), at);
            let point = a.point * weights.x + b.point * weights.y + c.point * weights.z;
            weights.cmpge(Vec3::splat(-1e-4)).all().then_some(point)
        })
    }

    /// The mean of the lines of sight from `eye`, by the angle that they cover. It is shorter the
    /// more they spread.
    pub(crate) fn heading<'a>(meshes: impl IntoIterator<Item = &'a Mesh>, eye: Vec3) -> Vec3 {
        let (mut sum, mut total) = (Vec3::ZERO, 1e-20);
        for corners in meshes.into_iter().flat_map(Mesh::corners) {
            let [a, b, c] = corners.map(|it| (it.point - eye).normalize_or_zero());
            let weight = (b - a).cross(c - a).length();
            (sum, total) = (sum + (a + b + c) / 3.0 * weight, total + weight);
        }
        sum / total
    }
}
