//! The colliders as lines, for an editor to show.

use super::Space;
use glam::Vec3;
use rapier3d::prelude::{Pose, Shape, TypedShape};

/// Of a circle.
const SIDES: u32 = 12;

impl Space {
    /// Each is told with whether its collider is that of a body or a prop.
    pub fn outline(&self, (centre, reach): (Vec3, f32), line: &mut dyn FnMut([Vec3; 2], bool)) {
        for (_, collider) in self.physics.colliders.iter() {
            let bounds = collider.compute_aabb();
            if centre.clamp(bounds.mins, bounds.maxs).distance(centre) < reach {
                outline(collider.shape(), collider.position(), &mut |it| {
                    line(it, collider.user_data != 0)
                });
            }
        }
    }
}

fn outline(shape: &dyn Shape, pose: &Pose, line: &mut dyn FnMut([Vec3; 2])) {
    let (points, edges) = match shape.as_typed_shape() {
        TypedShape::Cuboid(it) => it.to_outline(),
        TypedShape::Ball(it) => it.to_outline(SIDES),
        TypedShape::Capsule(it) => it.to_outline(SIDES),
        TypedShape::Cylinder(it) => it.to_outline(SIDES),
        TypedShape::ConvexPolyhedron(it) => {
            (it.points().into(), it.edges().iter().map(|it| it.vertices).collect())
        }
        TypedShape::TriMesh(it) => (
            it.vertices().into(),
            it.indices().iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect(),
        ),
        TypedShape::Compound(it) => {
            return it
                .shapes()
                .iter()
                .for_each(|(at, part)| outline(&**part, &(*pose * *at), line));
        }
        _ => return,
    };
    edges.into_iter().for_each(|ends| line(ends.map(|it| *pose * points[it as usize])));
}
