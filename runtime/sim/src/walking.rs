//! The rules of walking, running and jumping. `walker` finds how far a body really gets.

use crate::input::{Input, StandardActions};
use crate::players::each_active;
use crate::space::Space;
use crate::walker::Walker;
use glam::Vec3;
use rowcast_assets::orientation;
use rowcast_tables::rows::{Actor, Body, EventKind};
use rowcast_tables::{Content, InfoTables, NotFinite};

/// In metres. A smaller lag ends, so that a body at rest stops changing.
const LEAST_EYE_LAG: f32 = 1e-3;

pub fn advance(
    content: &Content,
    actions: &StandardActions,
    space: &Space,
    info: &mut InfoTables,
    input: &Input,
) -> Result<(), NotFinite> {
    let rate = content.setting.only().tick_rate as f32;
    let (now, step) = (info.clock.tick, 1.0 / rate);
    each_active(info, |info, player, mut body| {
        let (actor, gravity) = (&content.actors[body.actor], content.levels[body.level].gravity);
        let value = |action| input.value(player.number as u8, action);
        let button = |action| input.button(player, action, &info.inputs);
        let grace_ends = now + 1 + (actor.jump_grace * rate).round() as i64;

        let stick = Vec3::new(
            value(actions.right) - value(actions.left),
            0.0,
            value(actions.back) - value(actions.forward),
        );
        let speed = if button(actions.run).held { actor.run_speed } else { actor.walk_speed };
        steer(&mut body, actor, stick.clamp_length_max(1.0) * speed, step);

        if button(actions.jump).pressed && actor.jump_height > 0.0 {
            body.jump_wanted_until = grace_ends;
        }
        if now < body.jump_wanted_until && (body.grounded || now < body.jump_allowed_until) {
            body.velocity.y = (2.0 * gravity * actor.jump_height).sqrt();
            (body.grounded, body.jump_wanted_until, body.jump_allowed_until) = (false, 0, 0);
            info.raise(EventKind::Jumped, body.id)?;
        }

        let was_grounded = body.grounded;
        travel(&mut body, actor, &Walker::new(space, actor), gravity, step);
        match (was_grounded, body.grounded) {
            (true, false) => body.jump_allowed_until = grace_ends,
            (false, true) => info.raise(EventKind::Landed, body.id)?,
            _ => {}
        }
        info.bodies.put(body)
    })
}

/// Brings the level part of the velocity towards `wanted`, which is in the body's own frame.
fn steer(body: &mut Body, actor: &Actor, wanted: Vec3, step: f32) {
    let wanted = orientation(body.yaw, 0.0, 0.0) * wanted;
    let acceleration = match body.grounded {
        true => actor.acceleration,
        // Letting go in the air keeps the jump's momentum.
        false if wanted == Vec3::ZERO => return,
        false => actor.air_acceleration,
    };
    body.velocity = body.velocity.move_towards(wanted.with_y(body.velocity.y), acceleration * step);
}

fn travel(body: &mut Body, actor: &Actor, walker: &Walker<'_>, gravity: f32, step: f32) {
    let moved = if body.grounded {
        walker.walk(body.position, body.velocity, step)
    } else {
        // The mean of the speeds before and after makes the arc exact at any tick rate.
        let after = body.velocity.with_y((body.velocity.y - gravity * step).max(-actor.fall_speed));
        walker.fly(body.position, (body.velocity + after) * 0.5 * step, after)
    };
    let rise = if body.grounded && moved.grounded { moved.feet.y - body.position.y } else { 0.0 };
    let lag = (body.eye_lag - rise).clamp(-actor.step_height, actor.step_height)
        * (-step / actor.step_smoothing).exp();
    body.eye_lag = if lag.abs() < LEAST_EYE_LAG { 0.0 } else { lag };
    (body.position, body.velocity, body.grounded) = (moved.feet, moved.velocity, moved.grounded);
}
