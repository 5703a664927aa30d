//! Moves the props, and lets other systems push them.

use crate::Done;
use crate::rules::Rules;
use crate::space::Space;
use crate::things::{Thing, has_left};
use glam::Vec3;
use rowcast_assets::unit;
use rowcast_tables::InfoTables;
use rowcast_tables::rows::EventKind;

/// In metres per second: rapier's own limit, which bodies keep to as well.
const FASTEST: f32 = 400.0;
/// In degrees per second.
const FASTEST_SPIN: f32 = 36_000.0;

/// A prop that leaves the level is removed. So is one whose motion is no longer finite, which
/// rapier would freeze without a word.
pub fn advance(rules: &Rules, space: &mut Space, info: &mut InfoTables) -> Done {
    space.follow(rules, info);
    let mut fallen = Vec::new();
    let faulty = space.step(rules, &info.fields, &mut info.props, |prop| {
        fallen.extend(has_left(&rules.levels[prop.level], prop.position).then_some(prop.id));
    });
    for (kind, mut props) in [(EventKind::Quarantined, faulty), (EventKind::FellOut, fallen)] {
        props.sort_unstable();
        for id in props {
            if info.props.get(&id).is_some() {
                Thing::Prop(id).tell(info, kind)?;
                Thing::Prop(id).remove(rules, info)?;
            }
        }
    }
    Ok(())
}

/// An impulse, in newton seconds, at a point. It turns a prop too, and knocks a body back.
pub fn strike(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    (thing, point): (Thing, Vec3),
    impulse: Vec3,
) -> Done {
    let mass = match thing {
        _ if impulse == Vec3::ZERO => None,
        Thing::Body(id) => info.bodies.get(&id).map(|it| rules.actors[it.actor].mass),
        Thing::Prop(id) => {
            info.props.edit(&id, |prop| {
                let spin = prop.spin + space.spin_from(prop, impulse, point);
                prop.spin = capped(spin, FASTEST_SPIN);
            })?;
            info.props.get(&id).map(|it| rules.props[it.prop].mass)
        }
        _ => None,
    };
    mass.map_or(Ok(()), |mass| speed_up(info, thing, impulse / mass))
}

/// Adds to the velocity of a body or a prop.
pub fn speed_up(info: &mut InfoTables, thing: Thing, by: Vec3) -> Done {
    /// In metres per second. A gentler lift leaves a body's feet on the ground.
    const LIFT_OFF: f32 = 0.5;
    match thing {
        Thing::Prop(id) => info.props.edit(&id, |prop| {
            (prop.velocity, prop.asleep) = (capped(prop.velocity + by, FASTEST), false);
        }),
        Thing::Body(id) => info.bodies.edit(&id, |body| {
            body.velocity = capped(body.velocity + by, FASTEST);
            body.grounded &= by.dot(unit(body.tilt) * Vec3::Y) < LIFT_OFF;
        }),
        _ => Ok(()),
    }
}

/// However large a designer's numbers are, what comes of them is finite.
pub fn capped(vector: Vec3, most: f32) -> Vec3 {
    let tame = Vec3::select(vector.is_nan_mask(), Vec3::ZERO, vector);
    tame.clamp(Vec3::splat(-1e18), Vec3::splat(1e18)).clamp_length_max(most)
}
