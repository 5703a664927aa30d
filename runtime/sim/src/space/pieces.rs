//! Cuts a collider down to small convex pieces near one place.
//!
//! rapier's distance queries err in proportion to the size of the shapes. Against a floor 500 m
//! across they are out by centimetres, which is enough to trip a walker.

use glam::Vec3;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::shape::{Cuboid, Triangle, TypedShape};
use rapier3d::prelude::{Aabb, Pose, Shape};

/// In metres. A triangle with a longer edge is cut up.
const LONGEST_EDGE: f32 = 4.0;
/// In metres. A region is widened by this, so that the faces that cutting makes lie out of reach.
pub const MARGIN: f32 = 0.25;
/// In metres: more than rapier errs by, with pieces so small.
const DOUBT: f32 = 0.001;

/// Visits pieces that together hold all of `shape` that lies in `region`. The region is near the
/// origin of the space that `pose` leads to, and so are the pieces.
pub fn each(
    shape: &dyn Shape,
    pose: &Pose,
    region: &Aabb,
    visit: &mut impl FnMut(&Pose, &dyn Shape),
) {
    let own_region = region.transform_by(&pose.inverse());
    match shape.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => {
            if let Some(part) = cuboid.local_aabb().intersection(&own_region) {
                visit(
                    &(*pose * Pose::from_translation(part.center())),
                    &Cuboid::new(part.half_extents()),
                );
            }
        }
        TypedShape::TriMesh(mesh) => {
            for Triangle { a, b, c } in
                mesh.bvh().intersect_aabb(&own_region).map(|it| mesh.triangle(it))
            {
                triangle([a, b, c].map(|corner| *pose * corner), region, visit);
            }
        }
        TypedShape::Compound(compound) => {
            for part in compound.bvh().intersect_aabb(&own_region) {
                let (offset, part) = &compound.shapes()[part as usize];
                each(&**part, &(*pose * *offset), region, visit);
            }
        }
        _ => visit(pose, shape),
    }
}

fn triangle([a, b, c]: [Vec3; 3], region: &Aabb, visit: &mut impl FnMut(&Pose, &dyn Shape)) {
    if !Aabb::new(a.min(b).min(c), a.max(b).max(c)).intersects(region) {
        return;
    }
    let edge = |[a, b, _]: &[Vec3; 3]| a.distance_squared(*b);
    let longer = |first, second| if edge(&second) > edge(&first) { second } else { first };
    let [a, b, c] = longer(longer([a, b, c], [b, c, a]), [c, a, b]);
    if a.distance(b) > LONGEST_EDGE {
        triangle([a, a.midpoint(b), c], region, visit);
        triangle([a.midpoint(b), b, c], region, visit);
    } else {
        visit(&Pose::IDENTITY, &Triangle::new(a, b, c));
    }
}

/// Whether a plane keeps a piece more than `gap` from a `shape` that travels from the origin. That is
/// far quicker to see than where they meet, and most pieces are ruled out so.
pub fn stays_clear(
    (pose, piece): (&Pose, &dyn Shape),
    shape: &dyn Shape,
    travel: Vec3,
    gap: f32,
) -> bool {
    let Some(shape) = shape.as_support_map() else { return false };
    let parts = |axis: Vec3, [low, high]: [f32; 2]| {
        let reach = |way: Vec3| shape.local_support_point(way).dot(way) + travel.dot(way).max(0.0);
        low > 0.0 && low > reach(axis) + gap + DOUBT
            || high < 0.0 && -high > reach(-axis) + gap + DOUBT
    };
    match piece.as_typed_shape() {
        TypedShape::Cuboid(cuboid) => (0..3).any(|at| {
            let axis = pose.rotation * Vec3::AXES[at];
            let (middle, half) = (pose.translation.dot(axis), cuboid.half_extents[at]);
            parts(axis, [middle - half, middle + half])
        }),
        TypedShape::Triangle(triangle) => {
            let [a, b, c] = [triangle.a, triangle.b, triangle.c].map(|it| *pose * it);
            let normal = (b - a).cross(c - a);
            let edges = [b - a, c - b, a - c].map(|it| it.cross(normal));
            let upright = [b - a, c - b, a - c].map(|it| it.cross(Vec3::Y));
            let axes =
                [normal].into_iter().chain(upright).chain(edges).filter_map(Vec3::try_normalize);
            axes.chain(Vec3::AXES).any(|axis| {
                let along = Vec3::from([a, b, c].map(|it| it.dot(axis)));
                parts(axis, [along.min_element(), along.max_element()])
            })
        }
        _ => {
            let Aabb { mins, maxs } = piece.compute_aabb(pose);
            (0..3).any(|at| parts(Vec3::AXES[at], [mins[at], maxs[at]]))
        }
    }
}
