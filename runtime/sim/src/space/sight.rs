//! Questions to space, as one thing asks them: from its own place and way up, and about what its
//! group meets.

use super::Space;
use super::flight::Flight;
use super::pieces::{self, MARGIN};
use crate::things::Thing;
use glam::{Quat, Vec3};
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::query::{self, ShapeCastOptions};
use rapier3d::prelude::{Aabb, Collider, Pose, QueryFilter, QueryPipeline, Ray, Shape};

/// Places and directions, both asked and answered, are in its own frame.
#[derive(Clone, Copy)]
pub struct Sight<'a> {
    pub(super) space: &'a Space,
    pub(super) filter: QueryFilter<'a>,
    /// From its own frame to the level's.
    pub(super) frame: Pose,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub distance: f32,
    pub point: Vec3,
    /// Out of the thing that was hit.
    pub normal: Vec3,
    pub thing: Thing,
}

impl<'a> Sight<'a> {
    /// Passes through the body with this id.
    pub fn past(mut self, body: Option<i64>) -> Self {
        self.filter.exclude_collider = body.and_then(|it| Some(self.space.capsules.get(&it)?.0));
        self
    }

    /// Passes through the prop with this id.
    pub fn past_prop(mut self, prop: i64) -> Self {
        self.filter.exclude_rigid_body = self.space.props.get(&prop).map(|it| it.0);
        self
    }

    /// Passes through this mover.
    pub fn past_mover(mut self, mover: rowcast_tables::Id<rowcast_tables::rows::Mover>) -> Self {
        self.filter.exclude_rigid_body = self.space.movers.get(&mover).copied();
        self
    }

    pub fn from(self, origin: Vec3, tilt: Quat) -> Self {
        Sight { frame: Pose::from_parts(origin, tilt), ..self }
    }

    fn queries(&self) -> QueryPipeline<'a> {
        self.space.physics.query_pipeline_with_filter(self.filter)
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
            |thing, pose, piece| {
                // What is met further on than this cannot be the first.
                let limit = first.map_or(length, |it: Hit| it.distance.min(length));
                let travel = direction * (limit + gap / MOST_GLANCING).max(0.0);
                if pieces::stays_clear((pose, piece), shape, travel, 0.0) {
                    return;
                }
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
                    let hit = Hit { distance, point: from + *pose * hit.witness1, normal, thing };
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
        let ray = Ray::new(self.frame * from, self.frame.rotation * direction);
        let (collider, hit) = self.queries().cast_ray_and_get_normal(&ray, length, true)?;
        Some(Hit {
            distance: hit.time_of_impact,
            point: from + direction * hit.time_of_impact,
            normal: self.frame.rotation.inverse() * hit.normal,
            thing: self.space.thing(collider),
        })
    }

    /// The first thing that a ball meets, or starts in.
    #[inline]
    pub fn roll(&self, radius: f32, from: Vec3, direction: Vec3, length: f32) -> Option<Hit> {
        let path = Ray::new(self.frame * from, self.frame.rotation * direction);
        let (flight, queries, mut first) = (Flight { path, length, radius }, self.queries(), None);
        for (handle, collider) in queries.intersect_aabb_conservative(flight.bounds()) {
            if let Some((distance, normal)) = flight.meets(collider) {
                let normal = (self.frame.rotation.inverse() * normal).normalize_or(-direction);
                let point = from + direction * distance - normal * radius;
                keep_nearer(
                    &mut first,
                    Hit { distance, point, normal, thing: self.space.thing(handle) },
                );
            }
        }
        first
    }

    /// The nearest thing `within` reach of `shape`. The distance is negative if they overlap.
    pub fn nearest(&self, shape: &dyn Shape, at: Vec3, within: f32) -> Option<Hit> {
        let mut nearest = None;
        self.each_piece(at, shape.compute_local_aabb().loosened(within), |thing, pose, piece| {
            if let Some(hit) = contact(thing, pose, piece, shape, within) {
                keep_nearer(&mut nearest, Hit { point: at + hit.point, ..hit });
            }
        });
        nearest
    }

    /// Each thing within `reach` of a place, once and in their order, at its nearest point.
    pub fn around(&self, at: Vec3, reach: f32) -> Vec<Hit> {
        let (queries, centre) = (self.queries(), self.frame * at);
        let near = queries.intersect_aabb_conservative(Aabb::new(centre - reach, centre + reach));
        let hits = near.map(|(handle, collider)| {
            let point = collider.shape().project_point(collider.position(), centre, true).point;
            let point = self.frame.inverse() * point;
            let (normal, distance) = (at - point).normalize_and_length();
            Hit { distance, point, normal, thing: self.space.thing(handle) }
        });
        let mut hits: Vec<_> = hits.filter(|hit| hit.distance <= reach).collect();
        hits.sort_by_key(|hit| hit.thing);
        hits
    }

    /// Visits what is solid in `region`. Both it and the pieces are measured from `at`.
    fn each_piece(&self, at: Vec3, region: Aabb, mut visit: impl FnMut(Thing, &Pose, &dyn Shape)) {
        let (region, queries) = (region.loosened(MARGIN), self.queries());
        let in_level = region.translated(at).transform_by(&self.frame);
        for (handle, collider) in queries.intersect_aabb_conservative(in_level) {
            let mut pose = relative(&self.frame, collider.position());
            pose.translation -= at;
            let thing = self.space.thing(handle);
            pieces::each(collider.shape(), &pose, &region, &mut |pose, it| visit(thing, pose, it));
        }
    }
}

/// Subtracts before it turns, which keeps what is near a far-off frame precise.
fn relative(frame: &Pose, pose: &Pose) -> Pose {
    let back = frame.rotation.inverse();
    Pose::from_parts(back * (pose.translation - frame.translation), back * pose.rotation)
}

/// `shape` is at the origin.
fn contact(
    thing: Thing,
    pose: &Pose,
    piece: &dyn Shape,
    shape: &dyn Shape,
    within: f32,
) -> Option<Hit> {
    if pieces::stays_clear((pose, piece), shape, Vec3::ZERO, within.max(0.0)) {
        return None;
    }
    let found = query::contact(pose, piece, &Pose::IDENTITY, shape, within).ok()??;
    let hit = Hit { distance: found.dist, point: found.point1, normal: found.normal1, thing };
    (hit.distance < within && hit.normal.is_finite()).then_some(hit)
}

/// The nearest of some colliders, each at a pose of its own, to a `shape` that is `at` a pose. The
/// answer is in the shape's own frame.
pub(super) fn nearest_of<'c>(
    colliders: impl Iterator<Item = (Thing, Pose, &'c Collider)>,
    shape: &dyn Shape,
    at: &Pose,
    within: f32,
) -> Option<Hit> {
    let (mut nearest, region) = (None, shape.compute_local_aabb().loosened(within + MARGIN));
    for (thing, pose, collider) in colliders {
        pieces::each(collider.shape(), &relative(at, &pose), &region, &mut |pose, piece| {
            if let Some(hit) = contact(thing, pose, piece, shape, within) {
                keep_nearer(&mut nearest, hit);
            }
        });
    }
    nearest
}

/// A tie goes by the normal, so that the order in which things are found decides nothing.
fn keep_nearer(kept: &mut Option<Hit>, hit: Hit) {
    let rank =
        |hit: &Hit| (hit.distance, -hit.normal.y, hit.normal.x, hit.normal.z, hit.point.to_array());
    if kept.is_none_or(|kept| rank(&hit) < rank(&kept)) {
        *kept = Some(hit);
    }
}
