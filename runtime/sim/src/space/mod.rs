//! The active level's solid things, in one rapier world: a cache that follows the rows, and can be
//! rebuilt from them.

mod colliders;
mod contacts;
mod fixtures;
mod flight;
mod following;
mod outlines;
mod pieces;
mod props;
mod sight;
mod walls;

pub use colliders::hull_faces;
pub use fixtures::mover_pose;
pub use sight::{Hit, Sight};

use crate::rules::Rules;
use crate::things::Thing;
use crate::triggers::Volumes;
use colliders::PropSolid;
use foldhash::HashMap;
use glam::Vec3;
use rapier3d::prelude::{
    Collider, ColliderHandle, PhysicsWorld, Pose, QueryFilter, RigidBodyHandle,
};
use rowcast_tables::rows::{Actor, Group, Level, Mover, Prop};
use rowcast_tables::{Id, InfoTables};
use std::collections::BTreeMap;
use std::sync::OnceLock;

#[derive(Clone)]
pub struct Space {
    level: Option<Id<Level>>,
    physics: Physics,
    /// By the index in a collider's handle.
    things: Vec<Thing>,
    /// Those that have a solid part.
    movers: BTreeMap<Id<Mover>, RigidBodyHandle>,
    /// Those of living bodies, by row id. To rapier they stand still, wherever they are put.
    capsules: HashMap<i64, (ColliderHandle, Id<Actor>, Id<Group>)>,
    props: BTreeMap<i64, (RigidBodyHandle, Id<Prop>)>,
    /// By prop index; made when the first of a kind appears.
    solids: Vec<Option<PropSolid>>,
    /// The props whose rows say that they are awake. Some may be here twice, or be gone.
    awake: Vec<RigidBodyHandle>,
    seen: following::Stamps,
    /// Made when it is first needed.
    walls: OnceLock<walls::Walls>,
    pub volumes: Volumes,
}

struct Physics(PhysicsWorld);

impl Space {
    /// Inserts everything in key order and id order, so that equal rows give an equal solver.
    pub fn new(rules: &Rules, info: &InfoTables) -> Space {
        let (level, mut world) = (info.progress.level, PhysicsWorld::new());
        // rapier's first step wakes every body, so that step is taken before there are any.
        world.step();
        world.gravity = Vec3::NEG_Y * level.map_or(0.0, |it| rules.levels[it].gravity);
        let mut space = Space {
            level,
            physics: Physics(world),
            things: Vec::new(),
            movers: BTreeMap::new(),
            capsules: HashMap::default(),
            props: BTreeMap::new(),
            solids: vec![None; rules.props.len()],
            awake: Vec::new(),
            seen: following::Stamps::of(info),
            walls: OnceLock::new(),
            volumes: Volumes::new(rules, level),
        };
        level.into_iter().for_each(|level| space.add_fixtures(rules, info, level));
        for body in info.bodies.iter() {
            space.put_capsule(rules, info, body);
        }
        for prop in info.props.iter() {
            space.put_prop(rules, prop);
        }

        // A step of no time finds the contacts, and each new contact wakes its props.
        space.physics.integration_parameters.dt = 0.0;
        space.physics.step();
        space.physics.integration_parameters.dt = rules.step;
        for prop in info.props.iter().filter(|it| it.asleep) {
            if let Some(&(handle, _)) = space.props.get(&prop.id.get()) {
                space.physics.bodies[handle].sleep();
            }
        }
        space
    }

    /// In the level's own frame.
    pub fn sight(&self, rules: &Rules, group: Id<Group>) -> Sight<'_> {
        let filter = QueryFilter::new().groups(rules.meeting.masks(group));
        Sight { space: self, filter, frame: Pose::IDENTITY }
    }

    /// The same, of blocks, scenery and movers alone.
    pub fn sight_of_walls(&self, rules: &Rules, group: Id<Group>) -> Sight<'_> {
        let mut sight = self.sight(rules, group);
        sight.filter.predicate = Some(&|_, collider| collider.user_data == 0);
        sight
    }

    fn thing(&self, collider: ColliderHandle) -> Thing {
        self.things[collider.into_raw_parts().0 as usize]
    }

    fn insert(
        &mut self,
        thing: Thing,
        mut collider: Collider,
        parent: Option<RigidBodyHandle>,
    ) -> ColliderHandle {
        collider.user_data = thing.id().is_some().into();
        let handle = self.physics.insert_collider(collider, parent);
        let index = handle.into_raw_parts().0 as usize;
        self.things.resize(self.things.len().max(index + 1), thing);
        self.things[index] = thing;
        handle
    }
}

impl Clone for Physics {
    fn clone(&self) -> Physics {
        Physics(PhysicsWorld {
            gravity: self.gravity,
            integration_parameters: self.integration_parameters,
            islands: self.islands.clone(),
            broad_phase: self.broad_phase.clone(),
            narrow_phase: self.narrow_phase.clone(),
            bodies: self.bodies.clone(),
            colliders: self.colliders.clone(),
            ..PhysicsWorld::new()
        })
    }
}

impl std::ops::Deref for Physics {
    type Target = PhysicsWorld;

    fn deref(&self) -> &PhysicsWorld {
        &self.0
    }
}

impl std::ops::DerefMut for Physics {
    fn deref_mut(&mut self) -> &mut PhysicsWorld {
        &mut self.0
    }
}
