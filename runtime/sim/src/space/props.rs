//! Props as rapier's rigid bodies: from their rows, through a step, and back.

use super::{Space, colliders};
use crate::gravity;
use crate::rules::Rules;
use crate::things::{Thing, is_lost};
use glam::Vec3;
use rapier3d::prelude::{
    CoefficientCombineRule, ColliderHandle, Pose, RigidBody, RigidBodyBuilder, RigidBodyHandle,
    Shape,
};
use rowcast_assets::unit;
use rowcast_tables::rows::{Field, FieldState, Prop, PropState};
use rowcast_tables::{Id, RowId, Rows};

/// Rows hold degrees, and rapier radians.
const DEGREES: f32 = 180.0 / std::f32::consts::PI;

fn pose(row: &PropState) -> Pose {
    Pose::from_parts(row.position, unit(row.rotation))
}

fn row_id(body: &RigidBody) -> RowId<PropState> {
    RowId::new(body.user_data as i64)
}

impl Space {
    pub(super) fn remove_prop(&mut self, id: i64) {
        if let Some((handle, _)) = self.props.remove(&id) {
            self.physics.remove_body(handle);
        }
    }

    /// Gives its collider, if that is new or has moved.
    pub(super) fn put_prop(&mut self, rules: &Rules, row: &PropState) -> Option<ColliderHandle> {
        if Some(row.level) != self.level || is_lost(row.position) {
            self.remove_prop(row.id.get());
            return None;
        }
        let Some(&(handle, _)) = self.props.get(&row.id.get()).filter(|it| it.1 == row.prop) else {
            self.remove_prop(row.id.get());
            return Some(self.add_prop(rules, row));
        };
        let physics = &mut *self.physics;
        let body = &mut physics.bodies[handle];
        // The solver has the last word on sleep, and the next step writes it in the row.
        if !row.asleep {
            body.wake_up(true);
        }
        self.awake.push(handle);
        body.set_linvel(row.velocity, false);
        body.set_angvel(row.spin / DEGREES, false);
        (*body.position() != pose(row)).then(|| {
            body.set_position(pose(row), true);
            let collider = body.colliders()[0];
            let offset = physics.colliders[collider].position_wrt_parent().copied();
            physics.colliders[collider].set_position(pose(row) * offset.unwrap_or_default());
            collider
        })
    }

    fn add_prop(&mut self, rules: &Rules, row: &PropState) -> ColliderHandle {
        let kind = &rules.props[row.prop];
        let solid = self.solids[row.prop.index()]
            .get_or_insert_with(|| colliders::prop(&rules.assets, kind));
        let collider = (solid.collider.clone())
            .friction(kind.friction)
            .restitution(kind.bounce)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .collision_groups(rules.meeting.masks(kind.collides_as));
        let body = RigidBodyBuilder::dynamic()
            .pose(pose(row))
            .linvel(row.velocity)
            .angvel(row.spin / DEGREES)
            .linear_damping(kind.drag)
            .angular_damping(kind.spin_drag)
            .gravity_scale(kind.gravity)
            .sleeping(row.asleep)
            .user_data(row.id.get() as u128);
        let handle = self.physics.insert_body(body);
        self.props.insert(row.id.get(), (handle, row.prop));
        self.awake.push(handle);
        self.insert(Thing::Prop(row.id), collider.build(), Some(handle))
    }

    /// rapier knows the level's gravity. What the fields change about that is a force.
    fn feel_fields(
        &mut self,
        rules: &Rules,
        fields: &Rows<FieldState>,
        row: &PropState,
        handle: RigidBodyHandle,
    ) {
        if rules.fields.referring(Field::LEVEL, row.level).len() > 0 {
            let kind = &rules.props[row.prop];
            let pull =
                gravity::at(rules, fields, row.level, self.centre_of(row)) - self.physics.gravity;
            self.physics.bodies[handle].reset_forces(false);
            self.physics.bodies[handle].add_force(pull * kind.mass * kind.gravity, false);
        }
    }

    /// The shape of a prop that has been in this space, and its pose.
    pub fn solid_of(&self, row: &PropState) -> Option<(&dyn Shape, Pose)> {
        let collider = &self.solid(row.prop)?.collider;
        Some((&*collider.shape, pose(row) * collider.position))
    }

    fn solid(&self, prop: Id<Prop>) -> Option<&colliders::PropSolid> {
        self.solids[prop.index()].as_ref()
    }

    /// Of its mass.
    pub fn centre_of(&self, row: &PropState) -> Vec3 {
        pose(row) * self.solid(row.prop).map_or(Vec3::ZERO, |it| it.mass.local_com)
    }

    /// What an impulse at a point adds to a prop's spin, in degrees per second.
    pub fn spin_from(&self, row: &PropState, impulse: Vec3, point: Vec3) -> Vec3 {
        self.solid(row.prop).map_or(Vec3::ZERO, |solid| {
            let axes = unit(row.rotation) * solid.mass.principal_inertia_local_frame;
            let torque = axes.inverse() * (point - self.centre_of(row)).cross(impulse);
            axes * (torque * solid.mass.inv_principal_inertia) * DEGREES
        })
    }

    /// Runs the solver for a tick, and writes the rows of the props that moved or came to rest.
    /// `check` sees each of those. Gives the props whose motion was not finite.
    pub fn step(
        &mut self,
        rules: &Rules,
        fields: &Rows<FieldState>,
        props: &mut Rows<PropState>,
        mut check: impl FnMut(&PropState),
    ) -> Vec<RowId<PropState>> {
        for at in (0..self.awake.len()).take_while(|_| !rules.fields.is_empty()) {
            let body = self.physics.bodies.get(self.awake[at]);
            if let Some(row) = body.and_then(|body| props.get(&row_id(body))) {
                self.feel_fields(rules, fields, row, self.awake[at]);
            }
        }
        self.physics.step();

        let (physics, awake) = (&*self.physics, &mut self.awake);
        let quarantined = physics.quarantine().bodies().iter().map(|&it| &physics.bodies[it]);
        let mut faulty: Vec<_> = quarantined.filter(|it| it.is_dynamic()).map(row_id).collect();
        let mut write = |body: &RigidBody| {
            let written = props.edit(&row_id(body), |row| {
                (row.last, row.last_rotation) = (row.position, row.rotation);
                (row.position, row.rotation) = (body.translation(), *body.rotation());
                (row.velocity, row.spin) = (body.linvel(), body.angvel() * DEGREES);
                row.asleep = body.is_sleeping();
                if row.asleep {
                    (row.last, row.last_rotation) = (row.position, row.rotation);
                }
                check(row);
            });
            faulty.extend(written.err().map(|_| row_id(body)));
        };
        let earlier = awake.drain(..).filter_map(|handle| physics.bodies.get(handle));
        earlier.filter(|body| body.is_sleeping()).for_each(&mut write);
        for (handle, body) in physics.active_bodies().filter(|(_, body)| body.is_dynamic()) {
            write(body);
            awake.push(handle);
        }
        self.seen.props = props.stamp();
        faulty
    }
}
