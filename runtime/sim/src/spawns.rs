//! Makes bodies, props and pickups.

use crate::combat::{health, weapons};
use crate::rules::Rules;
use crate::space::Space;
use crate::{Done, inventory, walking};
use glam::{Quat, Vec3};
use rowcast_assets::{orientation, within_half_turn};
use rowcast_tables::rows::{Actor, Body, Item, Level, Pickup, Prop, PropState, Spawn, SpawnState};
use rowcast_tables::{Id, InfoTables};

/// Nothing more is made while this many bodies, props and pickups exist.
const MOST_THINGS: usize = 200_000;

/// What to make, and where.
pub struct Order {
    pub actor: Option<Id<Actor>>,
    pub prop: Option<Id<Prop>>,
    pub items: Option<(Id<Item>, i64)>,
    pub level: Id<Level>,
    pub position: Vec3,
    pub yaw: f32,
    pub spawn: Option<Id<Spawn>>,
}

impl Order {
    /// For nothing yet.
    pub fn at(level: Id<Level>, position: Vec3, yaw: f32) -> Order {
        Order { actor: None, prop: None, items: None, level, position, yaw, spawn: None }
    }

    /// For a spawn's thing, whether or not it has made one before.
    pub fn of_spawn(rules: &Rules, id: Id<Spawn>) -> Order {
        let row = &rules.spawns[id];
        let (actor, prop, items) = (row.actor, row.prop, row.item.map(|item| (item, row.count)));
        Order { actor, prop, items, spawn: Some(id), ..Order::at(row.level, row.position, row.yaw) }
    }

    /// Things that lie in one another cost the solver the square of their number.
    pub fn is_crowded(&self, space: &Space, info: &InfoTables) -> bool {
        const CROWD: usize = 16;
        let is_solid = self.actor.is_some() || self.prop.is_some();
        is_solid
            && Some(self.level) == info.progress.level
            && space.count_touching(self.position) >= CROWD
    }

    pub fn make(self, rules: &Rules, info: &mut InfoTables) -> Done {
        let Order { level, position, yaw, spawn, .. } = self;
        spawn.map_or(Ok(()), |it| info.spawns.put(SpawnState::new(it)))?;
        if info.bodies.len() + info.props.len() + info.pickups.len() >= MOST_THINGS {
            return Ok(());
        }
        if let Some(actor) = self.actor {
            let mut row = body(rules, info, actor, level)?;
            let (yaw, tilt) =
                (within_half_turn(yaw), walking::upright_at(rules, info, &row, position));
            (row.position, row.yaw, row.tilt, row.spawn) = (position, yaw, tilt, spawn);
            (row.last, row.last_yaw, row.last_tilt) = (position, yaw, tilt);
            info.bodies.put(row)?;
        }
        if let Some(prop) = self.prop {
            let (mut row, source) = (
                PropState::new(info.counter.take()?, prop, level),
                spawn.map(|it| &rules.spawns[it]),
            );
            let lean = source.map_or(Quat::IDENTITY, |it| orientation(0.0, it.pitch, it.roll));
            (row.position, row.rotation) = (position, orientation(yaw, 0.0, 0.0) * lean);
            (row.last, row.last_rotation) = (row.position, row.rotation);
            (row.spawn, row.asleep) = (spawn, source.is_some_and(|it| it.asleep));
            info.props.put(row)?;
        }
        if let Some((item, count)) = self.items.filter(|(_, count)| *count > 0) {
            let mut row = Pickup::new(info.counter.take()?, item, level);
            (row.position, row.yaw, row.count, row.spawn) = (position, yaw, count, spawn);
            info.pickups.put(row)?;
        }
        Ok(())
    }
}

/// A new body with what its kind starts with, yet to be given a place.
pub fn body(
    rules: &Rules,
    info: &mut InfoTables,
    actor: Id<Actor>,
    level: Id<Level>,
) -> Done<Body> {
    let mut body = Body::new(info.counter.take()?, actor, level);
    (body.health, body.armour) = (rules.actors[actor].health, rules.actors[actor].armour);
    info.bodies.put(body.clone())?;
    inventory::outfit(rules, info, &body)?;
    weapons::arm(rules, info, body.id)?;
    health::heal(rules, info, body.id, f32::MAX)?;
    Ok(info.bodies.get(&body.id).cloned().unwrap_or(body))
}

/// Uses each of a level's spawns that has never been used, so that one added to a game appears.
pub fn populate(rules: &Rules, info: &mut InfoTables, level: Id<Level>) -> Done {
    for (id, row) in rules.spawns.entries_referring(Spawn::LEVEL, level) {
        if !row.waits && info.spawns.get(&id).is_none() {
            Order::of_spawn(rules, id).make(rules, info)?;
        }
    }
    Ok(())
}

pub fn respawn(rules: &Rules, info: &mut InfoTables) -> Done {
    let due = info.respawns.iter().filter(|it| it.due <= info.clock.tick).map(|it| it.spawn);
    let due: Vec<_> =
        due.filter(|&it| Some(rules.spawns[it].level) == info.progress.level).collect();
    due.into_iter().try_for_each(|spawn| {
        info.respawns.remove(&spawn);
        Order::of_spawn(rules, spawn).make(rules, info)
    })
}
