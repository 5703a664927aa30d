//! The active level's solid things, in a rapier world: a cache that is rebuilt from rows.

use crate::{colliders, pieces};
use glam::Vec3;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::query::{self, ShapeCastOptions};
use rapier3d::prelude::{Aabb, PhysicsWorld, Pose, Ray, Shape};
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
        for collider in
            level.into_iter().flat_map(|level| colliders::of_level(content, assets, level))
        {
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

    /// The first thing that `shape` meets on its way and that `counts`, at the distance that leaves
    /// a `gap` between them. What it overlaps at the start is met only if it moves deeper.
    pub fn sweep(
        &self,
        shape: &dyn Shape,
        from: Vec3,
        direction: Vec3,
        length: f32,
        gap: f32,
        counts: impl Fn(&Hit) -> bool,
    ) -> Option<Hit> {
        // The more glancing a meeting, the earlier the shape must stop; but only up to a point.
        const MOST_GLANCING: f32 = 0.1;
        let reach = length + gap / MOST_GLANCING;
        let options = ShapeCastOptions {
            max_time_of_impact: reach,
            target_distance: 0.0,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let bounds = shape.compute_local_aabb();
        let mut first = None;
        self.each_piece(
            from,
            bounds.merged(&bounds.translated(direction * reach)),
            |pose, piece| {
                let cast = query::cast_shapes(
                    pose,
                    Vec3::ZERO,
                    piece,
                    &Pose::IDENTITY,
                    direction,
                    shape,
                    options,
                );
                if let Ok(Some(hit)) = cast {
                    let normal = (pose.rotation * hit.normal1).normalize_or(-direction);
                    let distance =
                        hit.time_of_impact - gap / (-normal.dot(direction)).max(MOST_GLANCING);
                    let hit = Hit { distance, point: from + *pose * hit.witness1, normal };
                    if counts(&hit) {
                        keep_nearer(&mut first, hit);
                    }
                }
            },
        );
        first
            .filter(|hit| hit.distance <= length)
            .map(|hit| Hit { distance: hit.distance.max(0.0), ..hit })
    }

    pub fn ray(&self, from: Vec3, direction: Vec3, length: f32) -> Option<Hit> {
        let (_, hit) = self.physics.query_pipeline().cast_ray_and_get_normal(
            &Ray::new(from, direction),
            length,
            true,
        )?;
        Some(Hit {
            distance: hit.time_of_impact,
            point: from + direction * hit.time_of_impact,
            normal: hit.normal,
        })
    }

    /// The nearest thing `within` reach of `shape`. The distance is negative if they overlap.
    pub fn nearest(&self, shape: &dyn Shape, at: Vec3, within: f32) -> Option<Hit> {
        let mut nearest = None;
        self.each_piece(at, shape.compute_local_aabb().loosened(within), |pose, piece| {
            let contact =
                query::contact(pose, piece, &Pose::IDENTITY, shape, within).ok().flatten();
            if let Some(it) = contact.filter(|it| it.dist < within && it.normal1.is_finite()) {
                keep_nearer(
                    &mut nearest,
                    Hit { distance: it.dist, point: at + it.point1, normal: it.normal1 },
                );
            }
        });
        nearest
    }

    /// Visits what is solid in `region`. Both it and the pieces are measured from `origin`.
    fn each_piece(&self, origin: Vec3, region: Aabb, mut visit: impl FnMut(&Pose, &dyn Shape)) {
        // The faces that cutting makes must lie out of reach.
        const MARGIN: f32 = 0.25;
        let (region, queries) = (region.loosened(MARGIN), self.physics.query_pipeline());
        for (_, collider) in queries.intersect_aabb_conservative(region.translated(origin)) {
            let pose = Pose::from_parts(collider.translation() - origin, collider.rotation());
            pieces::each(collider.shape(), &pose, &region, &mut visit);
        }
    }
}

/// A tie goes by the normal, so that the order in which things are found decides nothing.
fn keep_nearer(kept: &mut Option<Hit>, hit: Hit) {
    let rank =
        |hit: &Hit| (hit.distance, -hit.normal.y, hit.normal.x, hit.normal.z, hit.point.to_array());
    if kept.is_none_or(|kept| rank(&hit) < rank(&kept)) {
        *kept = Some(hit);
    }
}
