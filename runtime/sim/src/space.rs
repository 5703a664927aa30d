//! The active level's solid things, in a rapier world: a cache that is rebuilt from rows.

use crate::colliders;
use glam::Vec3;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::query::{self, ShapeCastOptions};
use rapier3d::prelude::{PhysicsWorld, Pose, Ray, Shape};
use rowcast_assets::Assets;
use rowcast_tables::rows::Level;
use rowcast_tables::{Content, Id};

pub struct Space {
    level: Option<Id<Level>>,
    physics: PhysicsWorld,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub distance: f32,
    pub point: Vec3,
    /// Out of the thing that was hit.
    pub normal: Vec3,
}

impl Space {
    pub fn new(content: &Content, assets: &Assets, level: Option<Id<Level>>) -> Space {
        let mut physics = PhysicsWorld::new();
        for collider in level.into_iter().flat_map(|level| colliders::of_level(content, assets, level)) {
            physics.colliders.insert(collider);
        }
        // Queries miss a collider until this has run.
        physics.detect_collisions(&(), &());
        Space { level, physics }
    }

    pub fn follow_level(&mut self, content: &Content, assets: &Assets, level: Option<Id<Level>>) {
        if self.level != level {
            *self = Space::new(content, assets, level);
        }
    }

    /// The first thing that `shape` meets on its way. What it overlaps at the start counts only if it moves deeper.
    pub fn sweep(&self, shape: &dyn Shape, from: Vec3, direction: Vec3, length: f32) -> Option<Hit> {
        let options = ShapeCastOptions {
            max_time_of_impact: length,
            target_distance: 0.0,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let (_, hit) = self.physics.query_pipeline().cast_shape(&Pose::from_translation(from), direction, shape, options)?;
        Some(Hit { distance: hit.time_of_impact, point: hit.witness1, normal: hit.normal1.normalize_or(-direction) })
    }

    pub fn ray(&self, from: Vec3, direction: Vec3, length: f32) -> Option<Hit> {
        let (_, hit) = self.physics.query_pipeline().cast_ray_and_get_normal(&Ray::new(from, direction), length, true)?;
        Some(Hit { distance: hit.time_of_impact, point: from + direction * hit.time_of_impact, normal: hit.normal })
    }

    /// The nearest thing `within` reach of `shape`. The distance is negative if they overlap.
    pub fn nearest(&self, shape: &dyn Shape, at: Vec3, within: f32) -> Option<Hit> {
        let (pose, queries) = (Pose::from_translation(at), self.physics.query_pipeline());
        let near = queries.intersect_aabb_conservative(shape.compute_aabb(&pose).loosened(within));
        near.filter_map(|(_, it)| query::contact(it.position(), it.shape(), &pose, shape, within).ok().flatten())
            .filter(|contact| contact.dist < within && contact.normal1.is_finite())
            .min_by(|a, b| a.dist.total_cmp(&b.dist))
            .map(|contact| Hit { distance: contact.dist, point: contact.point1, normal: contact.normal1 })
    }
}
