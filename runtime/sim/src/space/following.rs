//! Brings space up to date with the rows that have been written, at a cost that follows the change.
//! A system therefore writes rows alone.

use super::{Space, mover_pose};
use crate::rules::Rules;
use crate::things::{Thing, is_lost};
use crate::walking::Figure;
use rapier3d::prelude::{ActiveHooks, ColliderBuilder, ColliderHandle, SharedShape};
use rowcast_tables::rows::Body;
use rowcast_tables::{InfoTables, KeyedRow, RowId, Rows};

/// Those of the tables, when space last agreed with them.
#[derive(Clone, Copy)]
pub(super) struct Stamps {
    bodies: u64,
    pub props: u64,
    movers: u64,
}

impl Stamps {
    pub fn of(info: &InfoTables) -> Stamps {
        Stamps {
            bodies: info.bodies.stamp(),
            props: info.props.stamp(),
            movers: info.movers.stamp(),
        }
    }
}

/// The ids among `held` whose rows have gone since `stamp`, rising.
fn gone<'a, R: KeyedRow<Key = RowId<R>>>(
    rows: &Rows<R>,
    stamp: u64,
    held: impl Iterator<Item = &'a i64>,
) -> Vec<i64> {
    let mut ids: Vec<_> = match rows.removed_since(stamp) {
        Some(removed) => removed.map(|row| row.key().get()).collect(),
        None => held.copied().filter(|&id| rows.get(&RowId::new(id)).is_none()).collect(),
    };
    ids.sort_unstable();
    ids
}

impl Space {
    pub fn follow(&mut self, rules: &Rules, info: &InfoTables) {
        if self.level != info.progress.level {
            *self = Space::new(rules, info);
        }
        let seen = std::mem::replace(&mut self.seen, Stamps::of(info));
        gone(&info.bodies, seen.bodies, self.capsules.keys()).into_iter().for_each(|id| {
            self.remove_capsule(id);
        });
        gone(&info.props, seen.props, self.props.keys())
            .into_iter()
            .for_each(|id| self.remove_prop(id));
        for body in info.bodies.changed_since(seen.bodies) {
            let moved = self.put_capsule(rules, info, body);
            self.show_to_queries(moved);
        }
        for prop in info.props.changed_since(seen.props) {
            let moved = self.put_prop(rules, prop);
            self.show_to_queries(moved);
        }
        for row in info.movers.changed_since(seen.movers).take_while(|_| !self.movers.is_empty()) {
            if let Some(&handle) = self.movers.get(&row.mover) {
                let pose = mover_pose(rules, row.mover, row.place);
                self.physics.bodies[handle].set_next_kinematic_position(pose);
            }
        }
    }

    /// The same for rows that have been set back in time. Movers are put in their places, so that
    /// they strike nothing on the way there.
    pub fn rewind(&mut self, rules: &Rules, info: &InfoTables) {
        self.follow(rules, info);
        for (mover, &handle) in &self.movers {
            let pose = mover_pose(rules, *mover, info.movers.get(mover).map_or(0.0, |it| it.place));
            let body = &mut self.physics.0.bodies[handle];
            if *body.position() != pose {
                body.set_position(pose, false);
            }
        }
    }

    /// Goes on with a copy of the rows that it has followed, whose stamps are their own.
    pub fn adopt(&mut self, info: &InfoTables) {
        self.seen = Stamps::of(info);
        self.volumes.forget_stamps();
    }

    /// Queries would otherwise miss a new or moved collider until the next step.
    fn show_to_queries(&mut self, collider: Option<ColliderHandle>) {
        let physics = &mut *self.physics;
        if let Some(handle) = collider {
            let parameters = &physics.integration_parameters;
            let aabb =
                physics.colliders[handle].compute_broad_phase_aabb(parameters, &physics.bodies);
            if aabb.mins.is_finite() && aabb.maxs.is_finite() {
                physics.broad_phase.set_aabb(parameters, handle, aabb);
            }
        }
    }

    fn remove_capsule(&mut self, body: i64) {
        if let Some((handle, ..)) = self.capsules.remove(&body) {
            self.physics.remove_collider(handle);
        }
    }

    /// Gives its collider, if that is new or has moved.
    pub(super) fn put_capsule(
        &mut self,
        rules: &Rules,
        info: &InfoTables,
        body: &Body,
    ) -> Option<ColliderHandle> {
        if Some(body.level) != self.level
            || body.died_at.is_some()
            || body.away
            || is_lost(body.position)
        {
            self.remove_capsule(body.id.get());
            return None;
        }
        let figure = Figure::of(&rules.actors[body.actor]);
        let pose = figure.pose(body.position, body.tilt);
        let (held, group) =
            (self.capsules.get(&body.id.get()), rules.meeting.of_body(rules, info, body));
        if let Some(&(handle, ..)) = held.filter(|it| (it.1, it.2) == (body.actor, group)) {
            return (*self.physics.colliders[handle].position() != pose).then(|| {
                self.physics.colliders[handle].set_position(pose);
                handle
            });
        }
        self.remove_capsule(body.id.get());
        let groups = rules.meeting.masks(group);
        let collider = ColliderBuilder::new(SharedShape::new(figure.capsule));
        // rapier reuses a contact while two things keep their distance, and would leave this end of
        // it where the capsule was. It reuses none that a hook may change.
        let collider = collider.active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS);
        let collider = collider.position(pose).collision_groups(groups).build();
        let handle = self.insert(Thing::Body(body.id), collider, None);
        self.capsules.insert(body.id.get(), (handle, body.actor, group));
        Some(handle)
    }
}
