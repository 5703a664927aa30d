//! Finds what lies wholly behind one large face of the level. It is exact and needs no earlier
//! frame, so nothing that shows is ever left out.

use super::sides::{Overlap, Sides};
use crate::View;
use glam::{Affine3A, Vec3};
use rowcast_assets::{Aabb, Geometry, Material};

/// Of a face, in square metres.
const LEAST_AREA: f32 = 2.0;
/// Of a level's faces, the largest so many are kept; and of those, a view uses the best.
const MOST_KEPT: usize = 4096;
const MOST_USED: usize = 24;
/// A face must fill so much of the eye's sphere to be worth the tests, in steradians.
const LEAST_ANGLE: f32 = 0.02;
/// What is less than so many metres behind a face is not hidden by it.
const THICKNESS: f32 = 0.02;

/// Flat and convex, and anticlockwise from its front. A triangle has its last corner twice.
#[derive(Clone, Copy)]
pub struct Face {
    corners: [Vec3; 4],
    has_back: bool,
}

/// What one face hides.
pub type Shade = Sides<5>;

impl Face {
    /// Out of its front, and as long as its area.
    fn area(&self) -> Vec3 {
        let [a, b, c, d] = self.corners;
        (c - a).cross(d - b) / 2.0
    }

    /// The largest faces of a solid mesh, largest first. Two triangles that follow one another
    /// become one where they can.
    pub fn all_of(geometry: &Geometry, material: &Material) -> Vec<Face> {
        let (mut faces, has_back) = (Vec::new(), material.double_sided);
        let solid =
            geometry.triangles().iter().filter(|_| material.alpha == rowcast_assets::Alpha::Opaque);
        let mut triangles = solid.map(|&it| geometry.corners(it)).peekable();
        while let Some(own @ [a, b, c]) = triangles.next() {
            let joined = triangles.peek().and_then(|next| joined(own, *next));
            triangles.next_if(|_| joined.is_some());
            faces.push(Face { corners: joined.unwrap_or([a, b, c, c]), has_back });
        }
        keep_largest(&mut faces, MOST_KEPT);
        faces
    }

    fn shade(&self, view: &View) -> Option<Shade> {
        let (corners, ahead) =
            (self.corners.map(|it| it - view.eye), view.orientation * Vec3::NEG_Z);
        let ray = |corner| if view.frustum.is_orthographic { ahead } else { corner };
        let normal = self.area().normalize();
        let side = -normal.dot(ray(corners[0])).signum();
        // The near plane must not cut a hole in it.
        let is_whole = corners.iter().all(|it| it.dot(ahead) > view.frustum.near)
            || !view.frustum.is_orthographic
                && normal.dot(corners[0]).abs() > view.frustum.near_reach();
        let mut planes = [(-normal * side, normal.dot(corners[0]) * side - THICKNESS); 5];
        for (at, from) in corners.into_iter().enumerate() {
            let inward = (corners[(at + 1) % 4] - from).cross(ray(from)).normalize_or_zero() * side;
            planes[at + 1] = (inward, -inward.dot(from));
        }
        (is_whole && (side > 0.0 || self.has_back)).then_some(Sides { eye: view.eye, planes })
    }
}

/// None unless they share an edge, lie in one plane, and are convex together.
fn joined(own: [Vec3; 3], next: [Vec3; 3]) -> Option<[Vec3; 4]> {
    let turned = |all: [Vec3; 3], by: usize| [0, 1, 2].map(|it| all[(it + by) % 3]);
    let mut pairs = (0..9).map(|it| (turned(own, it / 3), turned(next, it % 3)));
    let ([a, b, c], [.., d]) = pairs.find(|(own, next)| own[2] == next[1] && own[0] == next[0])?;
    let (normal, corners) = ((b - a).cross(c - a).try_normalize()?, [a, b, c, d]);
    let turn = |at: usize| {
        (corners[(at + 1) % 4] - corners[at]).cross(corners[(at + 2) % 4] - corners[at]).dot(normal)
    };
    ((d - a).dot(normal).abs() < 1e-4 * a.distance(c) && (0..4).all(|it| turn(it) > 0.0))
        .then_some(corners)
}

fn keep_largest(faces: &mut Vec<Face>, most: usize) {
    faces.sort_by(|a, b| b.area().length_squared().total_cmp(&a.area().length_squared()));
    faces.truncate(most);
}

#[derive(Default)]
pub struct Occluders(Vec<Face>);

impl Occluders {
    /// `faces` are largest first.
    pub fn add(&mut self, faces: &[Face], transform: &Affine3A) {
        let moved = faces.iter().map(|face| {
            let mut corners = face.corners.map(|it| transform.transform_point3(it));
            if transform.matrix3.determinant() < 0.0 {
                corners.reverse();
            }
            Face { corners, ..*face }
        });
        self.0.extend(moved.take_while(|it| it.area().length_squared() >= LEAST_AREA * LEAST_AREA));
        if self.0.len() > 8 * MOST_KEPT {
            keep_largest(&mut self.0, MOST_KEPT);
        }
    }

    pub fn largest(mut self) -> Occluders {
        keep_largest(&mut self.0, MOST_KEPT);
        self
    }

    /// What the best faces hide from a view, each with how large it looks; largest first.
    pub fn shades(&self, view: &View, sides: &Sides, shades: &mut Vec<(f32, Shade)>) {
        shades.clear();
        for face in &self.0 {
            let (bounds, area) = (Aabb::around(face.corners), face.area());
            let offset = bounds.centre() - view.eye;
            let angle = match view.frustum.is_orthographic {
                true => {
                    area.dot(view.orientation * Vec3::Z).abs()
                        / (view.frustum.top - view.frustum.bottom).powi(2)
                }
                false => area.dot(offset).abs() / offset.length().powi(3),
            };
            let rank = shades.partition_point(|it| it.0 >= angle);
            if angle > LEAST_ANGLE
                && rank < MOST_USED
                && sides.overlap(bounds) != Overlap::Outside
                && let Some(shade) = face.shade(view)
            {
                shades.truncate(MOST_USED - 1);
                shades.insert(rank, (angle, shade));
            }
        }
    }
}
