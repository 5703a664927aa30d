//! The flat views that must be drawn so that a channel's mesh has a picture for every triangle.

use crate::mesh::area;
use crate::plane::{facing, tangents};
use crate::{Channel, Mesh, Part, Projection, Vertex, turn};
use glam::{Quat, Vec2, Vec3};
use std::ops::Range;

/// A view whose sides are further out than this tangent wastes more than a second view costs.
const WIDEST_SINGLE: f32 = 1.75;
const WIDEST: f32 = 4.0;
/// Sizes are multiples of this, so that they seldom change as an eye moves.
const GRAIN: u32 = 16;
/// The yaw and pitch of a cube's faces.
const FACES: [[f32; 2]; 6] =
    [[0.0, 0.0], [90.0, 0.0], [180.0, 0.0], [270.0, 0.0], [0.0, 90.0], [0.0, -90.0]];

#[derive(Clone, Debug, PartialEq)]
pub struct Facet {
    pub turn: Quat,
    /// The tangents of its left, right, bottom and top.
    pub sides: [f32; 4],
    pub size: [u32; 2],
    /// Those of its faceting that show it.
    pub triangles: Range<u32>,
}

#[derive(Clone, Debug, Default)]
pub struct Faceting {
    pub facets: Vec<Facet>,
    pub triangles: Vec<[u32; 3]>,
}

struct Sight<'a> {
    channel: &'a Channel,
    mesh: &'a Mesh,
    eye: Vec3,
}

impl Sight<'_> {
    fn corners(&self, triangle: [u32; 3]) -> [&Vertex; 3] {
        triangle.map(|it| &self.mesh.vertices[it as usize])
    }

    /// None unless all of it is within so wide a view.
    fn seen(&self, triangle: [u32; 3], turn: Quat, widest: f32) -> Option<[Vec2; 3]> {
        let [a, b, c] = self.corners(triangle).map(|it| {
            tangents(turn.inverse() * (it.point - self.eye))
                .filter(|it| it.abs().max_element() <= widest)
        });
        Some([a?, b?, c?])
    }

    fn pixels(&self, triangle: [u32; 3]) -> f32 {
        let Channel { resolution, size, .. } = *self.channel;
        let [width, height] = self.channel.for_one_eye(resolution.unwrap_or(size));
        let corners = self.corners(triangle);
        area(corners.map(|it| if resolution.is_some() { it.place } else { it.at }))
            * width as f32
            * height as f32
    }
}

impl Faceting {
    /// With `only`, there is one view that faces that way, and what lies outside it is left out.
    pub fn new(channel: &Channel, mesh: &Mesh, eye: Vec3, only: Option<Quat>) -> Faceting {
        if let [part @ Part { projection: Projection::Flat(plane), .. }] = &channel.parts[..]
            && part.moving_warp().is_none()
            && let Some((turn, sides)) = plane.frame(eye)
            && only.is_none_or(|it| it.abs_diff_eq(turn, 1e-5))
        {
            let size = channel.for_one_eye(channel.resolution.unwrap_or(channel.size));
            let facet = Facet { turn, sides, size, triangles: 0..mesh.triangles.len() as u32 };
            return Faceting { facets: vec![facet], triangles: mesh.triangles.clone() };
        }
        let (sight, mut faceting) = (Sight { channel, mesh, eye }, Faceting::default());
        let heading = Mesh::heading([mesh], eye);
        let middle = if heading.length() > 0.2 { facing(heading) } else { Quat::IDENTITY };
        let fits = |&it: &[u32; 3]| sight.seen(it, middle, WIDEST_SINGLE).is_some();
        if only.is_some() || mesh.triangles.iter().all(fits) {
            faceting.add(&sight, only.unwrap_or(middle), &mesh.triangles);
            return faceting;
        }
        let turns = FACES.map(|[yaw, pitch]| middle * turn(yaw, pitch, 0.0));
        let (axes, mut shares) = (turns.map(|it| it * Vec3::NEG_Z), [const { Vec::new() }; 6]);
        for &triangle in &mesh.triangles {
            let way: Vec3 = sight.corners(triangle).iter().map(|it| it.point - eye).sum();
            let nearest = (0..6).max_by(|&a, &b| axes[a].dot(way).total_cmp(&axes[b].dot(way)));
            shares[nearest.unwrap_or(0)].push(triangle);
        }
        turns.into_iter().zip(&shares).for_each(|(turn, it)| faceting.add(&sight, turn, it));
        faceting
    }

    /// The view is cut down to its triangles, and has about as many pixels as they do where they
    /// have most.
    fn add(&mut self, sight: &Sight<'_>, turn: Quat, triangles: &[[u32; 3]]) {
        let first = self.triangles.len() as u32;
        let (mut low, mut high) = (Vec2::MAX, Vec2::MIN);
        let (mut densities, mut totals) = (Vec::new(), Vec2::ZERO);
        for &triangle in triangles {
            if let Some(seen @ [a, b, c]) = sight.seen(triangle, turn, WIDEST) {
                (low, high) = (low.min(a).min(b).min(c), high.max(a).max(b).max(c));
                let areas = Vec2::new(sight.pixels(triangle), area(seen).max(1e-12));
                densities.push(areas.x / areas.y);
                totals += areas;
                self.triangles.push(triangle);
            }
        }
        if densities.is_empty() {
            return;
        }
        // The poles of a projection may have no end of pixels.
        let rank = densities.len() * 9 / 10;
        let usual = *densities.select_nth_unstable_by(rank, f32::total_cmp).1;
        let most = sight.channel.detail.map_or(f32::MAX, |it| it as f32 / 2.0);
        let density = usual.min(3.0 * totals.x / totals.y).sqrt().min(most).max(GRAIN as f32);
        // Blending reads a pixel beyond the edge.
        let (low, high) = (low - 1.5 / density, high + 1.5 / density);
        let size = ((high - low) * density).min(Vec2::splat(16384.0)).as_uvec2().to_array();
        self.facets.push(Facet {
            turn,
            sides: [low.x, high.x, low.y, high.y],
            size: size.map(|it| it.next_multiple_of(GRAIN)),
            triangles: first..self.triangles.len() as u32,
        });
    }
}
