//! What a body's movement calls for.

use crate::rules::Rules;
use rowcast_assets::{CREEP, orientation, unit};
use rowcast_tables::rows::AnimationDuring::{
    self, Back, Die, Fall, Idle, Jump, Left, Right, Run, Walk,
};
use rowcast_tables::rows::Body;

/// In metres per second. A body that sinks more slowly is not yet falling.
const DROP: f32 = 3.0;

#[derive(Clone, Copy)]
pub struct Gait {
    /// The best first. A model need not have them all.
    pub wanted: [AnimationDuring; 5],
    /// Over the ground, in metres per second.
    pub speed: f32,
    /// Whether it is off the ground, and goes on with a jump that it has begun.
    pub is_aloft: bool,
}

impl Gait {
    pub const IDLE: Gait = Gait { wanted: [Idle; 5], speed: 0.0, is_aloft: false };
}

pub fn of(rules: &Rules, body: &Body) -> Gait {
    if body.died_at.is_some() {
        return Gait { wanted: [Die; 5], ..Gait::IDLE };
    }
    let actor = &rules.actors[body.actor];
    let own = (unit(body.tilt) * orientation(body.yaw, 0.0, 0.0)).inverse() * body.velocity;
    let speed = own.with_y(0.0).length().min(1e3);
    let runs =
        actor.run_speed > actor.walk_speed && speed > actor.walk_speed.midpoint(actor.run_speed);
    let [first, second] = match runs {
        _ if speed < CREEP => [Idle; 2],
        true => [Run, Walk],
        false => [Walk, Run],
    };
    let way = match () {
        () if speed < CREEP => Idle,
        () if own.x.abs() > 1.5 * own.z.abs() => {
            if own.x < 0.0 {
                Left
            } else {
                Right
            }
        }
        () => {
            if own.z > 0.0 {
                Back
            } else {
                first
            }
        }
    };
    let wanted = match body.grounded {
        false if own.y > CREEP => [Jump, Fall, first, second, Idle],
        false if own.y < -DROP => [Fall, Jump, first, second, Idle],
        _ => [way, first, second, Idle, Idle],
    };
    Gait { wanted, speed, is_aloft: !body.grounded && own.y >= -DROP && own.y <= CREEP }
}
