//! A ball's straight flight against one collider.
//!
//! rapier's shape casts err in proportion to the size of what they are cast at, by more than a thin
//! wall is thick. Its rays do not. So a box is cut down to the place where the ball comes near it,
//! and whatever the ball's centre would pass through is met for certain.

use super::pieces::MARGIN;
use glam::Vec3;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::query::{self, ShapeCastOptions};
use rapier3d::prelude::{Aabb, Ball, Collider, Cuboid, Pose, Ray, Shape};

pub struct Flight {
    /// Its direction is a unit long.
    pub path: Ray,
    pub length: f32,
    pub radius: f32,
}

/// How far the ball gets, and the normal of what stops it.
type Meeting = (f32, Vec3);

fn around(a: Vec3, b: Vec3, reach: f32) -> Aabb {
    Aabb::new(a.min(b) - reach, a.max(b) + reach)
}

impl Flight {
    #[inline]
    pub fn bounds(&self) -> Aabb {
        around(self.path.origin, self.path.point_at(self.length), self.radius)
    }

    pub fn meets(&self, collider: &Collider) -> Option<Meeting> {
        let (path, shape) = (self.path.inverse_transform_by(collider.position()), collider.shape());
        let ball = match shape.as_cuboid().map(Cuboid::local_aabb) {
            None => self.cast(&path, shape, Vec3::ZERO),
            Some(whole) => {
                let (enters, leaves) = whole.loosened(self.radius).clip_ray_parameters(&path)?;
                if enters > self.length {
                    return None;
                }
                let near = [enters, leaves.min(self.length)].map(|it| path.point_at(it));
                let part = whole.intersection(&around(near[0], near[1], self.radius + MARGIN))?;
                let rest = Flight { length: self.length - enters, ..*self };
                let met = rest.cast(
                    &Ray::new(near[0], path.dir),
                    &Cuboid::new(part.half_extents()),
                    part.center(),
                );
                met.map(|(distance, normal)| (enters + distance, normal))
            }
        };
        let centre = shape.cast_local_ray_and_get_normal(&path, self.length, true).map(|hit| {
            let facing = (-hit.normal.dot(path.dir)).max(0.1);
            (hit.time_of_impact, (hit.time_of_impact - self.radius / facing).max(0.0), hit.normal)
        });
        let (distance, normal) = match (ball, centre) {
            (Some(ball), Some((through, ..))) if ball.0 <= through => ball,
            (_, Some((_, short, normal))) => (short, normal),
            (ball, None) => ball?,
        };
        Some((distance, collider.rotation() * normal))
    }

    /// `shape` lies about `centre`, in the space of `path`.
    fn cast(&self, path: &Ray, shape: &dyn Shape, centre: Vec3) -> Option<Meeting> {
        if self.radius == 0.0 {
            return None;
        }
        let (start, ball) = (Pose::from_translation(path.origin - centre), Ball::new(self.radius));
        let options = ShapeCastOptions::with_max_time_of_impact(self.length);
        let cast = query::cast_shapes(
            &Pose::IDENTITY,
            Vec3::ZERO,
            shape,
            &start,
            path.dir,
            &ball,
            options,
        );
        cast.ok()?.map(|hit| (hit.time_of_impact, hit.normal1))
    }
}
