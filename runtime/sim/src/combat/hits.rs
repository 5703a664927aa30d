//! What a hit does to the thing that it lands on.

use super::health::{self, Damage};
use crate::rules::Rules;
use crate::scripts::Scripts;
use crate::space::{Hit, Space};
use crate::things::Thing;
use crate::walking::Figure;
use crate::{Done, modifiers, physics};
use glam::Vec3;
use rowcast_tables::rows::{Event, EventKind, Group, Modifier};
use rowcast_tables::{Id, InfoTables, Information};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Blow {
    pub damage: Damage,
    /// In newton seconds.
    pub force: f32,
    pub modifier: Option<Id<Modifier>>,
}

/// A blow that is about to land. It pushes at the point of contact, along `direction`.
pub struct Landing {
    pub blow: Blow,
    pub hit: Hit,
    pub direction: Vec3,
}

/// Lands a tick's blows in the order in which they were struck, each as scripts have altered it.
pub fn land(
    rules: &Arc<Rules>,
    space: &mut Space,
    info: &mut Information,
    scripts: &mut Scripts,
    landings: Vec<Landing>,
) -> Done {
    for Landing { blow, hit, direction } in landings {
        let is_gone =
            |info: &InfoTables| hit.thing.id().is_some_and(|id| Thing::with_id(info, id).is_none());
        let altered = (!is_gone(info)).then(|| scripts.alter(rules, space, info, blow, &hit));
        let Some(blow) = altered.flatten().filter(|_| !is_gone(info)) else {
            continue;
        };
        let event = blow.event(info, &hit);
        info.raise(event)?;
        physics::strike(rules, space, info, (hit.thing, hit.point), direction * blow.force)?;
        if let Some((body, modifier)) = hit.thing.body().zip(blow.modifier) {
            modifiers::apply(rules, info, body, (modifier, None), blow.damage.source)?;
        }
        health::harm(rules, space, info, hit.thing, blow.damage)?;
    }
    Ok(())
}

impl Blow {
    pub fn on(self, hit: Hit, direction: Vec3) -> Landing {
        Landing { blow: self, hit, direction }
    }

    pub fn event(&self, info: &InfoTables, hit: &Hit) -> Event {
        let mut event = self.damage.event(info, hit.thing, EventKind::Hit);
        (event.position, event.normal) = (hit.point, hit.normal);
        event
    }

    pub fn weakened(self, part: f32) -> Blow {
        let damage = Damage { amount: self.damage.amount * part, ..self.damage };
        Blow { damage, force: self.force * part, ..self }
    }
}

/// Each body and prop within `reach` of a place that no wall hides from it, with the direction to
/// its middle.
pub fn exposed(
    rules: &Rules,
    space: &Space,
    info: &InfoTables,
    group: Id<Group>,
    (place, reach): (Vec3, f32),
) -> Vec<(Hit, Vec3)> {
    let walls = space.sight_of_walls(rules, group);
    let is_in_view = |point: Vec3| {
        let (direction, distance) = (point - place).normalize_and_length();
        walls.ray(place, direction, distance * 0.999).is_none()
    };
    let near = space.sight(rules, group).around(place, reach).into_iter().filter_map(|hit| {
        let middle = match hit.thing {
            Thing::Prop(id) => space.centre_of(info.props.get(&id)?),
            Thing::Body(id) => {
                let body = info.bodies.get(&id)?;
                Figure::of(&rules.actors[body.actor]).pose(body.position, body.tilt).translation
            }
            _ => return None,
        };
        let direction = (middle - place).normalize_or(Vec3::Y);
        (is_in_view(hit.point) || is_in_view(middle)).then_some((hit, direction))
    });
    near.collect()
}
