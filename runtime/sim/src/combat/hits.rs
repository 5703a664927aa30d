//! What a hit does to the thing that it lands on.

use super::health::{self, Damage};
use crate::rules::Rules;
use crate::space::{Hit, Space};
use crate::things::Thing;
use crate::walking::Figure;
use crate::{Done, modifiers, physics};
use glam::Vec3;
use rowcast_tables::rows::{EventKind, Group, Modifier};
use rowcast_tables::{Id, InfoTables};

#[derive(Clone, Copy)]
pub struct Blow {
    pub damage: Damage,
    /// In newton seconds.
    pub force: f32,
    pub modifier: Option<Id<Modifier>>,
}

impl Blow {
    /// It pushes at the point of contact, along `direction`.
    pub fn land(
        self,
        rules: &Rules,
        space: &Space,
        info: &mut InfoTables,
        hit: &Hit,
        direction: Vec3,
    ) -> Done {
        let mut event = self.damage.event(info, hit.thing, EventKind::Hit);
        (event.position, event.normal) = (hit.point, hit.normal);
        info.raise(event)?;
        physics::strike(rules, space, info, (hit.thing, hit.point), direction * self.force)?;
        if let Some((body, modifier)) = hit.thing.body().zip(self.modifier) {
            modifiers::apply(rules, info, body, (modifier, None), self.damage.source)?;
        }
        health::harm(rules, space, info, hit.thing, self.damage)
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
