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
