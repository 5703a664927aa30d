//! A character's capsule.

use glam::{Quat, Vec3};
use rapier3d::parry::shape::Capsule;
use rapier3d::prelude::Pose;
use rowcast_assets::unit;
use rowcast_tables::rows::Actor;

/// The gap that a capsule keeps from everything, in metres.
pub const SKIN: f32 = 0.01;

pub struct Figure {
    pub capsule: Capsule,
    /// From the feet to the capsule's centre.
    pub lift: Vec3,
}

impl Figure {
    pub fn of(actor: &Actor) -> Figure {
        let half_height = (actor.height / 2.0).max(actor.radius);
        Figure {
            capsule: Capsule::new_y(half_height - actor.radius, actor.radius),
            lift: Vec3::Y * (half_height + SKIN),
        }
    }

    /// Of the capsule's centre.
    pub fn pose(&self, feet: Vec3, tilt: Quat) -> Pose {
        Pose::from_parts(feet + unit(tilt) * self.lift, unit(tilt))
    }
}
