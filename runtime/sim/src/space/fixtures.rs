//! A level's blocks, scenery and movers in space, and what a mover would meet elsewhere on its
//! path.

use super::colliders::{self, Placed, SceneryShapes};
use super::sight::nearest_of;
use super::{Hit, Space};
use crate::rules::Rules;
use crate::things::Thing;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::prelude::{
    Aabb, CoefficientCombineRule, Collider, ColliderBuilder, Pose, RigidBodyBuilder, Shape,
};
use rowcast_tables::rows::{Block, Group, Level, Mover, Scenery};
use rowcast_tables::{Id, InfoTables};

/// Of its pivot.
pub fn mover_pose(rules: &Rules, mover: Id<Mover>, place: f32) -> Pose {
    let (pivot, rotation) = rules.assets.machine(mover).pose(place);
    Pose::from_parts(pivot, rotation)
}

/// A prop's own friction and bounce hold against it.
fn fixture(rules: &Rules, (pose, shape): Placed, group: Id<Group>) -> Collider {
    ColliderBuilder::new(shape)
        .position(pose)
        .collision_groups(rules.meeting.masks(group))
        .friction(1.0)
        .friction_combine_rule(CoefficientCombineRule::Multiply)
        .restitution_combine_rule(CoefficientCombineRule::Max)
        .build()
}

impl Space {
    pub(super) fn add_fixtures(&mut self, rules: &Rules, info: &InfoTables, level: Id<Level>) {
        let (assets, mut shapes) = (&rules.assets, SceneryShapes::default());
        let blocks = rules.blocks.entries_referring(Block::LEVEL, level);
        for (id, row) in blocks.filter(|(id, _)| !assets.is_moved(*id)) {
            if let Some(it) = colliders::block(row, assets.displaced(id)) {
                self.insert(Thing::Block(id, None), fixture(rules, it, row.collides_as), None);
            }
        }
        for (id, row) in rules.scenery.entries_referring(Scenery::LEVEL, level) {
            if let Some(it) = assets.still_part(id, row).and_then(|shape| shapes.of(row, shape)) {
                self.insert(Thing::Scenery(id, None), fixture(rules, it, row.collides_as), None);
            }
        }
        for (id, row) in rules.movers.entries_referring(Mover::LEVEL, level) {
            let (machine, mover) = (assets.machine(id), Some(id));
            let pose = mover_pose(rules, id, info.movers.get(&id).map_or(0.0, |it| it.place));
            let blocks = (machine.blocks.iter()).map(|&it| {
                (Thing::Block(it, mover), colliders::block(&rules.blocks[it], assets.displaced(it)))
            });
            let scenery = machine.scenery.iter().map(|(it, shape)| {
                (Thing::Scenery(*it, mover), shapes.of(&rules.scenery[*it], shape))
            });
            for (thing, mut placed) in blocks.chain(scenery).filter_map(|it| Some((it.0, it.1?))) {
                let rigid = RigidBodyBuilder::kinematic_position_based().pose(pose);
                let body =
                    *self.movers.entry(id).or_insert_with(|| self.physics.insert_body(rigid));
                placed.0.translation -= machine.pivot;
                self.insert(thing, fixture(rules, placed, row.collides_as), Some(body));
            }
        }
    }

    /// Whether anything could meet it.
    pub fn is_solid(&self, mover: Id<Mover>) -> bool {
        self.movers.contains_key(&mover)
    }

    fn parts(&self, mover: Id<Mover>, at: Pose) -> impl Iterator<Item = (Thing, Pose, &Collider)> {
        let body = self.movers.get(&mover).map(|&it| &self.physics.bodies[it]);
        body.into_iter().flat_map(|it| it.colliders()).filter_map(move |&handle| {
            let collider = &self.physics.colliders[handle];
            Some((self.thing(handle), at * *collider.position_wrt_parent()?, collider))
        })
    }

    /// Of a mover's solid parts, were it `at` this pose.
    pub fn mover_bounds(&self, mover: Id<Mover>, at: Pose) -> Option<Aabb> {
        let parts = self.parts(mover, at).map(|(_, pose, it)| it.shape().compute_aabb(&pose));
        parts.reduce(|all, part| all.merged(&part))
    }

    /// How near a mover would be to a shape, if `within` reach; in the shape's own frame.
    pub fn mover_gap(
        &self,
        (mover, at): (Id<Mover>, Pose),
        (shape, pose): (&dyn Shape, Pose),
        within: f32,
    ) -> Option<Hit> {
        nearest_of(self.parts(mover, at), shape, &pose, within)
    }
}
