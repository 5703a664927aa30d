//! The rules of walking, running, jumping and pushing. `walker` finds how far a body really gets.
//!
//! A body moves in a frame of its own: its feet are the origin, and Y is its up.

mod figure;
mod walker;

pub use figure::{Figure, SKIN};
pub use walker::Walker;

use crate::agents::Drive;
use crate::input::Input;
use crate::modifiers::Stats;
use crate::rules::Rules;
use crate::space::{Sight, Space, mover_pose};
use crate::things::{Thing, is_lost};
use crate::{Done, gravity, movers, physics, players};
use glam::{Quat, Vec3};
use rowcast_assets::unit;
use rowcast_tables::rows::{Actor, Body, EffectStat, EventKind, Mover};
use rowcast_tables::{Id, InfoTables};

/// In metres. A smaller lag ends, so that a body at rest stops changing.
const LEAST_EYE_LAG: f32 = 1e-3;
/// In metres per second. It bounds the stretch of the level that one move looks at.
const FASTEST: f32 = 1000.0;

/// What a body is trying to do.
#[derive(Clone, Copy, Default)]
pub struct Intent {
    /// Level, in the body's frame, and no longer than 1.
    pub way: Vec3,
    /// The normal of a plane that it keeps to.
    pub plane: Option<Vec3>,
    pub runs: bool,
    pub jumps: bool,
}

/// What a body meets, in its own frame.
pub fn surroundings<'a>(
    rules: &Rules,
    space: &'a Space,
    info: &InfoTables,
    body: &Body,
) -> Sight<'a> {
    let sight = space.sight(rules, rules.meeting.of_body(rules, info, body));
    sight.past(Some(body.id.get())).from(body.position, unit(body.tilt))
}

/// Each body sees where those before it have gone, so two never take one place.
pub fn advance(
    rules: &Rules,
    space: &mut Space,
    info: &mut InfoTables,
    input: &Input,
    drives: &[Drive],
) -> Done {
    for position in 0..info.bodies.len() {
        let steered = match drives.get(position) {
            Some(Drive::Done) => continue,
            Some(Drive::Walk(intent)) => Some(*intent),
            Some(Drive::Own) | None => None,
        };
        let body = info.bodies.nth(position).filter(|it| players::is_in_play(info, it));
        let is_undisturbed =
            |it: &Body| it.grounded && it.velocity == Vec3::ZERO && it.position == it.last;
        let body = body.filter(|it| !(it.asleep && is_undisturbed(it) || is_lost(it.position)));
        let waits =
            |it: &Body| players::steering(info, it.id).is_some_and(|it| input.waits_for(it));
        if let Some(body) = body.filter(|it| input.waiting.is_empty() || !waits(it)).cloned() {
            space.follow(rules, info);
            let intent = steered.unwrap_or_else(|| players::intent(rules, info, input, &body));
            move_body(rules, space, info, body, intent)?;
        }
    }
    space.follow(rules, info);
    Ok(())
}

pub fn move_body(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    mut body: Body,
    intent: Intent,
) -> Done {
    let (actor, stats) = (&rules.actors[body.actor], Stats::of(rules, info, &body));
    let pace = if intent.runs { actor.run_speed } else { actor.walk_speed };
    let wanted = intent.way * stats.get(EffectStat::Speed, pace).min(400.0);
    let jump_height = stats.get(EffectStat::JumpHeight, actor.jump_height).min(1000.0);
    let strength = stats.get(EffectStat::Strength, actor.strength);
    let weight = stats.get(EffectStat::Gravity, 1.0).min(100.0);
    let pull = gravity::at(rules, &info.fields, body.level, body.position) * weight;
    body.tilt = righted(unit(body.tilt), pull, actor.righting * rules.step);
    let (tilt, now, me) = (body.tilt, info.clock.tick, Thing::Body(body.id));
    let (pull, walker) =
        (tilt.inverse() * pull, Walker::new(surroundings(rules, space, info, &body), actor));

    let mut velocity = steered(
        &body,
        actor,
        tilt.inverse() * physics::capped(body.velocity, FASTEST),
        wanted,
        rules.step,
    );
    let grace_ends = now + 1 + rules.ticks(actor.jump_grace);
    if intent.jumps && jump_height > 0.0 {
        body.jump_wanted_until = grace_ends;
    }
    if now < body.jump_wanted_until && (body.grounded || now < body.jump_allowed_until) {
        velocity.y = (2.0 * pull.length() * jump_height).sqrt();
        (body.grounded, body.jump_wanted_until, body.jump_allowed_until) = (false, 0, 0);
        me.tell(info, EventKind::Jumped)?;
    }
    let (was_grounded, start) = (body.grounded, body.position);
    let feet = travel(&mut body, actor, &walker, velocity, pull, rules.step);
    if let Some(out) = intent.plane {
        body.position -= (body.position - start).project_onto_normalized(out);
        body.velocity = body.velocity.reject_from_normalized(out);
    }
    match (was_grounded, body.grounded) {
        (true, false) => body.jump_allowed_until = grace_ends,
        (false, true) => {
            let mut landing = me.event(info, EventKind::Landed);
            landing.amount = (-velocity.y).max(0.0).into();
            info.raise(landing)?;
        }
        _ => {}
    }

    let ground = body.grounded.then(|| walker.ground(feet)).flatten().map(|hit| hit.thing);
    let riding = match ground {
        Some(Thing::Prop(prop)) => space.mover_under(prop, tilt * Vec3::Y),
        _ => ground.and_then(Thing::mover),
    };
    let is_still =
        was_grounded && feet == Vec3::ZERO && body.eye_lag == 0.0 && tilt == body.last_tilt;
    body.asleep = is_still
        && ground.is_some_and(|it| it.id().is_none() && it.mover().is_none())
        && players::steering(info, body.id).is_none();
    let left = std::mem::replace(&mut body.riding, riding);
    // A rider's velocity is measured against what it rides.
    match (left, riding) {
        (Some(mover), _) if !body.grounded => {
            body.velocity += velocity_of(rules, info, mover, start)
        }
        (_, Some(mover)) if !was_grounded => {
            let carried = velocity_of(rules, info, mover, start);
            body.velocity -= carried.reject_from_normalized(tilt * Vec3::Y);
        }
        _ => {}
    }
    let lives = body.died_at.is_none();
    info.bodies.put(body)?;
    if let Some(mover) = riding.filter(|_| riding != left && lives) {
        movers::board(rules, info, mover)?;
    }
    push(rules, info, &walker, (feet, tilt), wanted, strength)
}

/// Turns the body's up against the `pull`, by no more than some degrees.
fn righted(tilt: Quat, pull: Vec3, degrees: f32) -> Quat {
    let up = tilt * Vec3::Y;
    let wanted = (-pull).normalize_or(up);
    if up.distance_squared(wanted) < 1e-10 {
        return tilt;
    }
    let axis = up.cross(wanted).normalize_or(tilt * Vec3::X);
    let angle = up.cross(wanted).length().atan2(up.dot(wanted));
    (Quat::from_axis_angle(axis, angle.min(degrees.to_radians())) * tilt).normalize()
}

/// The tilt of one who stands upright at a place.
pub fn upright_at(rules: &Rules, info: &InfoTables, body: &Body, place: Vec3) -> Quat {
    righted(Quat::IDENTITY, gravity::at(rules, &info.fields, body.level, place), 180.0)
}

/// Brings the level part of the velocity towards `wanted`.
fn steered(body: &Body, actor: &Actor, velocity: Vec3, wanted: Vec3, step: f32) -> Vec3 {
    let acceleration = match body.grounded {
        true => actor.acceleration,
        // Letting go in the air keeps the jump's momentum.
        false if wanted == Vec3::ZERO => return velocity,
        false => actor.air_acceleration,
    };
    velocity.move_towards(wanted.with_y(velocity.y), acceleration * step)
}

/// Gives the way that the feet went.
fn travel(
    body: &mut Body,
    actor: &Actor,
    walker: &Walker<'_>,
    velocity: Vec3,
    pull: Vec3,
    step: f32,
) -> Vec3 {
    let moved = if body.grounded && pull.y <= 0.0 {
        walker.walk(Vec3::ZERO, velocity, step)
    } else {
        // The mean of the speeds before and after makes the arc exact at any tick rate.
        let after = velocity + pull * step;
        let after = after.with_y(after.y.max(-actor.fall_speed));
        walker.fly(Vec3::ZERO, (velocity + after) * 0.5 * step, after)
    };
    let rise = if body.grounded && moved.grounded { moved.feet.y } else { 0.0 };
    let lag = (body.eye_lag - rise).clamp(-actor.step_height, actor.step_height)
        * (-step / actor.step_smoothing).exp();
    body.eye_lag = if lag.abs() < LEAST_EYE_LAG { 0.0 } else { lag };
    body.position += body.tilt * moved.feet;
    (body.velocity, body.grounded) = (body.tilt * moved.velocity, moved.grounded);
    moved.feet
}

/// That of the part of a mover that is at `point`, over this tick.
fn velocity_of(rules: &Rules, info: &InfoTables, mover: Id<Mover>, point: Vec3) -> Vec3 {
    info.movers.get(&mover).filter(|it| it.place != it.last_place).map_or(Vec3::ZERO, |it| {
        let [then, now] = [it.last_place, it.place].map(|place| mover_pose(rules, mover, place));
        (point - then * (now.inverse() * point)) * rules.rate
    })
}

/// Brings a prop that is in the way up to the body's own pace, as far as its strength allows.
fn push(
    rules: &Rules,
    info: &mut InfoTables,
    walker: &Walker<'_>,
    (feet, tilt): (Vec3, Quat),
    wanted: Vec3,
    strength: f32,
) -> Done {
    let (direction, speed) = wanted.normalize_and_length();
    if speed == 0.0 || info.props.is_empty() {
        return Ok(());
    }
    let met = walker.sweep(feet, direction, speed * rules.step);
    let Some((Thing::Prop(id), normal)) = met.map(|hit| (hit.thing, hit.normal)) else {
        return Ok(());
    };
    let Some(prop) = info.props.get(&id) else {
        return Ok(());
    };
    let way = (-normal).with_y(0.0).normalize_or_zero();
    let shortfall = wanted.dot(way) - prop.velocity.dot(tilt * way);
    match shortfall.min(strength * rules.step / rules.props[prop.prop].mass) {
        gain if gain > 0.0 => physics::speed_up(info, Thing::Prop(id), tilt * way * gain),
        _ => Ok(()),
    }
}
