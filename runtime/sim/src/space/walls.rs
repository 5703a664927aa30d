//! Whether a wall lies between two points. Walls have a tree of their own for this, so that a long
//! look costs the same however many bodies it passes.

use super::Space;
use crate::rules::Rules;
use glam::Vec3;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy, BvhNode};
use rapier3d::prelude::{Collider, ColliderHandle, PhysicsWorld, Ray};
use rowcast_tables::Id;
use rowcast_tables::rows::{Group, Mover};

#[derive(Clone)]
pub(super) struct Walls {
    /// Its leaves are positions in `fixed`.
    tree: Bvh,
    fixed: Vec<ColliderHandle>,
    moving: Vec<ColliderHandle>,
}

impl Walls {
    fn of(physics: &PhysicsWorld) -> Walls {
        let walls = physics.colliders.iter().filter(|it| it.1.user_data == 0).map(|it| it.0);
        let (fixed, moving): (Vec<_>, _) =
            walls.partition(|&it| physics.colliders[it].parent().is_none());
        let boxes = Vec::from_iter(fixed.iter().map(|&it| physics.colliders[it].compute_aabb()));
        Walls { tree: Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes), fixed, moving }
    }
}

impl Space {
    /// Of the blocks, scenery and movers that the group meets.
    pub fn is_walled_off(&self, rules: &Rules, group: Id<Group>, from: Vec3, to: Vec3) -> bool {
        self.has_wall(rules, group, [from, to], |_| true)
    }

    /// The same, for a source that may be in a wall, on one, or part of its `own` mover.
    pub fn is_screened(
        &self,
        rules: &Rules,
        group: Id<Group>,
        [from, source]: [Vec3; 2],
        own: Option<Id<Mover>>,
    ) -> bool {
        /// In metres.
        const CLEARANCE: f32 = 0.1;
        let own = own.and_then(|it| self.movers.get(&it).copied());
        self.has_wall(rules, group, [from, source.move_towards(from, CLEARANCE)], |it| {
            let holds =
                it.shape().contains_point(it.position(), source.move_towards(from, CLEARANCE));
            !holds && (own.is_none() || it.parent() != own)
        })
    }

    #[inline]
    fn has_wall(
        &self,
        rules: &Rules,
        group: Id<Group>,
        [from, to]: [Vec3; 2],
        counts: impl Fn(&Collider) -> bool,
    ) -> bool {
        let walls = self.walls.get_or_init(|| Walls::of(&self.physics));
        let ((direction, length), masks) =
            ((to - from).normalize_and_length(), rules.meeting.masks(group));
        let (ray, slowness) =
            (Ray::new(from, direction), direction.recip().clamp(-Vec3::MAX, Vec3::MAX));
        let is_crossed = |node: &BvhNode| {
            let [a, b] = [node.mins(), node.maxs()].map(|it| (it - from) * slowness);
            a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(length)
        };
        let near = walls.tree.leaves(is_crossed).map(|it| &walls.fixed[it as usize]);
        near.chain(&walls.moving).filter_map(|&it| self.physics.colliders.get(it)).any(|it| {
            it.collision_groups().test(masks)
                && it.shape().intersects_ray(it.position(), &ray, length)
                && counts(it)
        })
    }
}
