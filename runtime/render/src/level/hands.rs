//! Where a weapon is held, and how it moves as it is drawn, fired and reloaded.

use glam::{Affine3A, Quat, Vec3};
use rowcast_assets::rig::Layer;
use rowcast_assets::{ABOUT_FACE, BlendedPose, Puppet, age, orientation, unit};
use rowcast_tables::Information;
use rowcast_tables::rows::{AnimationDuring, Body, Hand, HandDoing};

/// How long a weapon takes to come back from its kick, in seconds.
const KICK_TIME: f32 = 0.15;

/// The eye, and the turn that takes -Z to where it looks. That of the body whose eyes the view is
/// follows the frame's own look.
fn outlook(info: &Information, body: &Body) -> (Vec3, Quat) {
    let view = &info.view;
    if view.body == Some(body.id) {
        return (view.position, unit(view.tilt) * orientation(view.yaw, view.pitch, 0.0));
    }
    let pose = BlendedPose::of(info.content(), body, info.clock.tick, view.blend);
    (pose.eye, pose.gaze())
}

/// The place of a weapon that no joint holds. One whose own `puppet` acts is not moved about.
pub fn grip(
    info: &Information,
    body: &Body,
    hand: &Hand,
    puppet: Option<&Puppet>,
) -> Option<Affine3A> {
    let (content, (eye, gaze)) = (info.content(), outlook(info, body));
    let weapon = &content.weapons[content.items[hand.item].weapon?];
    let acts = puppet.is_some_and(|it| gesture(info, it, hand).is_some());
    let (kicked, lowered) = if acts { (0.0, 0.0) } else { jerk(info, hand) };
    let grip = weapon.grip + Vec3::new(0.0, -0.2 * lowered, weapon.kick * kicked);
    let turn = orientation(0.0, 100.0 * weapon.kick * kicked - 35.0 * lowered, 0.0);
    Some(Affine3A::from_rotation_translation(gaze * turn * ABOUT_FACE, eye + gaze * grip))
}

/// How far a weapon is kicked back and how far it is lowered, each from 0 to 1.
fn jerk(info: &Information, hand: &Hand) -> (f32, f32) {
    let seconds = age(info, hand.since) as f32;
    let whole = (age(info, hand.since) - age(info, hand.until)) as f32;
    let part = if whole > 0.0 { (seconds / whole).clamp(0.0, 1.0) } else { 1.0 };
    match hand.doing {
        HandDoing::Attacking => ((1.0 - seconds / KICK_TIME).clamp(0.0, 1.0), 0.0),
        HandDoing::Drawing => (0.0, 1.0 - part),
        HandDoing::Reloading => (0.0, (part.min(1.0 - part) * 4.0).min(1.0)),
        HandDoing::Resting => (0.0, 0.0),
    }
}

/// The weapon's own animation for what the hand began last.
pub fn gesture(info: &Information, puppet: &Puppet, hand: &Hand) -> Option<Layer> {
    let during = match hand.doing {
        HandDoing::Attacking => AnimationDuring::Attack,
        HandDoing::Drawing => AnimationDuring::Draw,
        HandDoing::Reloading => AnimationDuring::Reload,
        HandDoing::Resting => return None,
    };
    let animation = puppet.choose_held(during, hand.item, hand.since)?;
    let (row, motion) = (&info.content().animations[animation], puppet.motion(animation)?);
    let seconds = age(info, hand.since).max(0.0);
    let over = seconds as f32 - motion.duration / row.rate;
    let weight = if over > 0.0 { (1.0 - over / row.fade).max(0.0) } else { 1.0 };
    puppet.layer(animation, seconds * f64::from(row.rate), weight)
}
