//! The one rectangle of a rig's space that the interface lies on, and where it goes if the rig
//! does not say.

use crate::mesh::{area, weights};
use crate::plane::{facing, tangents};
use crate::{Channel, Mesh, Plane};
use glam::{Quat, Vec2, Vec3};

const SHAPE: f32 = 16.0 / 9.0;
/// Tangents of half its height: the most, and enough to look no further.
const TALLEST: f32 = 0.577;
const TALL_ENOUGH: f32 = 0.3;
/// In pixels.
const HEIGHTS: [f32; 2] = [90.0, 2160.0];
const LONGEST_SIDE: f32 = 8192.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hud {
    pub plane: Plane,
    /// In pixels.
    pub size: [u32; 2],
}

/// One triangle of a channel, as seen from the eye.
struct Patch {
    corners: [Vec2; 3],
    insides: Vec3,
    distance: f32,
    pixels: f32,
}

/// What some channels show in front of an eye that faces one way.
pub(crate) struct Coverage(Vec<Patch>);

impl Coverage {
    pub fn new(shown: &[(&Channel, &Mesh)], eye: Vec3, turn: Quat) -> Coverage {
        let mut patches = Vec::new();
        for (channel, mesh) in shown {
            let [width, height] = channel.for_one_eye(channel.size);
            patches.extend(mesh.corners().filter_map(|vertices| {
                let ways = vertices.map(|it| turn.inverse() * (it.point - eye));
                let [a, b, c] = ways.map(tangents);
                let corners = [a?, b?, c?];
                let (low, high) = (a?.min(b?).min(c?), a?.max(b?).max(c?));
                let is_near = low.max(-high).max_element() <= TALLEST * SHAPE;
                (is_near && area(corners) > 0.0).then(|| Patch {
                    corners,
                    insides: vertices
                        .map(|it| it.inside.min(it.at.min(1.0 - it.at).min_element() + 1e-4))
                        .into(),
                    distance: -ways[0].z,
                    pixels: area(vertices.map(|it| it.at)) * width as f32 * height as f32,
                })
            }));
        }
        Coverage(patches)
    }

    fn at(&self, tangents: Vec2) -> Option<&Patch> {
        self.0.iter().find(|it| {
            let weights = weights(it.corners, tangents);
            weights.min_element() >= -1e-3 && weights.dot(it.insides) >= 0.0
        })
    }

    /// The tangent of half the height of the largest picture straight ahead that all shows.
    pub fn room(&self) -> f32 {
        let shows = |half: f32| {
            let grid = (0..25).map(|it| Vec2::new((it % 5) as f32, (it / 5) as f32) / 2.0 - 1.0);
            grid.into_iter().all(|it| self.at(it * Vec2::new(SHAPE, 1.0) * half).is_some())
        };
        let (mut low, mut high) = (if shows(TALLEST) { TALLEST } else { 0.0 }, TALLEST);
        while high - low > 2e-5 {
            let middle = low.midpoint(high);
            *(if shows(middle) { &mut low } else { &mut high }) = middle;
        }
        low
    }
}

impl Hud {
    /// As large as shows whole: where the game looks, which is `ahead`, or as near there as has
    /// room.
    pub(crate) fn place(shown: &[(&Channel, &Mesh)], eye: Vec3, ahead: Quat) -> Plane {
        let middle = Mesh::heading(shown.first().map(|it| it.1), eye).normalize_or(Vec3::Y);
        let mut best = (0.0, Plane::before(eye, ahead, [-SHAPE, SHAPE, -1.0, 1.0], 1.0));
        for step in 0..=8 {
            let way = (ahead * Vec3::NEG_Z).slerp(middle, step as f32 / 8.0);
            let turn = if step == 0 { ahead } else { facing(way) };
            let coverage = Coverage::new(shown, eye, turn);
            let (half, patch) = (coverage.room(), coverage.at(Vec2::ZERO));
            // It leaves the line of aim only for a clear gain.
            if let Some(patch) = patch.filter(|_| half > (best.0 * 1.25_f32).max(1e-3)) {
                let sides = [-SHAPE, SHAPE, -1.0, 1.0].map(|it| it * half);
                best = (half, Plane::before(eye, turn, sides, patch.distance));
            }
            if best.0 >= TALL_ENOUGH {
                break;
            }
        }
        best.1
    }

    /// With pixels as fine as the channels have at its middle.
    pub(crate) fn fitted(plane: Plane, shown: &[(&Channel, &Mesh)], eye: Vec3) -> Hud {
        let way = plane.point(Vec2::splat(0.5)) - eye;
        let coverage = Coverage::new(shown, eye, facing(way));
        let density = coverage.at(Vec2::ZERO).map(|it| (it.pixels / area(it.corners)).sqrt());
        let height =
            density.map(|it| it * plane.up.length() / way.length()).filter(|it| it.is_finite());
        let height = height.unwrap_or(720.0).clamp(HEIGHTS[0], HEIGHTS[1]).round();
        let size = Vec2::new(height * plane.across.length() / plane.up.length(), height);
        let size = (size * (LONGEST_SIDE / size.x).min(1.0)).round().max(Vec2::ONE);
        Hud { plane, size: size.as_uvec2().into() }
    }
}
