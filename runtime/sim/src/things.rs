//! What can be met, used and hit; and what bodies, props and pickups have in common.

use crate::rules::Rules;
use crate::{Done, players, triggers};
use glam::Vec3;
use rowcast_tables::rows::{
    Block, Body, Event, EventKind, Level, Mover, Pickup, PropState, Respawn, Scenery, Spawn,
};
use rowcast_tables::{Id, InfoTables, RowId};

/// In metres. Whatever flies further than this has left the level.
const FURTHEST: f32 = 1e6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Thing {
    Block(Id<Block>, Option<Id<Mover>>),
    Scenery(Id<Scenery>, Option<Id<Mover>>),
    Body(RowId<Body>),
    Prop(RowId<PropState>),
    Pickup(RowId<Pickup>),
}

impl Thing {
    /// The body, prop or pickup that has this id, if it is still there.
    pub fn with_id(info: &InfoTables, id: i64) -> Option<Thing> {
        (info.bodies.get(&RowId::new(id)).map(|it| Thing::Body(it.id)))
            .or_else(|| info.props.get(&RowId::new(id)).map(|it| Thing::Prop(it.id)))
            .or_else(|| info.pickups.get(&RowId::new(id)).map(|it| Thing::Pickup(it.id)))
    }

    /// All that a spawn made and is still there, but for the dead.
    pub fn made_by(
        rules: &Rules,
        info: &InfoTables,
        spawn: Id<Spawn>,
    ) -> impl Iterator<Item = Thing> {
        let (row, spawn) = (&rules.spawns[spawn], Some(spawn));
        let bodies = row.actor.into_iter().flat_map(|_| info.bodies.iter());
        let bodies = bodies.filter(move |it| it.spawn == spawn && it.died_at.is_none());
        let props = row.prop.into_iter().flat_map(|_| info.props.iter());
        let props = props.filter(move |it| it.spawn == spawn);
        let pickups = row.item.into_iter().flat_map(|_| info.pickups.iter());
        let pickups = pickups.filter(move |it| it.spawn == spawn);
        (bodies.map(|it| Thing::Body(it.id)))
            .chain(props.map(|it| Thing::Prop(it.id)))
            .chain(pickups.map(|it| Thing::Pickup(it.id)))
    }

    pub fn id(self) -> Option<i64> {
        match self {
            Thing::Block(..) | Thing::Scenery(..) => None,
            Thing::Body(id) => Some(id.get()),
            Thing::Prop(id) => Some(id.get()),
            Thing::Pickup(id) => Some(id.get()),
        }
    }

    pub fn body(self) -> Option<RowId<Body>> {
        if let Thing::Body(id) = self { Some(id) } else { None }
    }

    pub fn mover(self) -> Option<Id<Mover>> {
        if let Thing::Block(_, mover) | Thing::Scenery(_, mover) = self { mover } else { None }
    }

    pub fn place(self, info: &InfoTables) -> Option<(Id<Level>, Vec3)> {
        match self {
            Thing::Block(..) | Thing::Scenery(..) => None,
            Thing::Body(id) => info.bodies.get(&id).map(|it| (it.level, it.position)),
            Thing::Prop(id) => info.props.get(&id).map(|it| (it.level, it.position)),
            Thing::Pickup(id) => info.pickups.get(&id).map(|it| (it.level, it.position)),
        }
    }

    fn spawn(self, info: &InfoTables) -> Option<Id<Spawn>> {
        match self {
            Thing::Block(..) | Thing::Scenery(..) => None,
            Thing::Body(id) => info.bodies.get(&id)?.spawn,
            Thing::Prop(id) => info.props.get(&id)?.spawn,
            Thing::Pickup(id) => info.pickups.get(&id)?.spawn,
        }
    }

    /// An event that has it for its subject, at its place.
    pub fn event(self, info: &InfoTables, kind: EventKind) -> Event {
        let mut event = Event::of(kind);
        (event.subject, event.mover) = (self.id(), self.mover());
        (event.spawn, event.position) =
            (self.spawn(info), self.place(info).map_or(Vec3::ZERO, |it| it.1));
        match self {
            Thing::Block(block, _) => event.block = Some(block),
            Thing::Scenery(scenery, _) => event.scenery = Some(scenery),
            Thing::Body(id) => event.actor = info.bodies.get(&id).map(|it| it.actor),
            Thing::Prop(id) => event.prop = info.props.get(&id).map(|it| it.prop),
            Thing::Pickup(id) => event.item = info.pickups.get(&id).map(|it| it.item),
        }
        event
    }

    /// Raises an event that has no more details than that.
    pub fn tell(self, info: &mut InfoTables, kind: EventKind) -> Done {
        info.raise(self.event(info, kind))
    }

    /// Takes it out of play with all that is its own. A player's body, and what is built into the
    /// level, stay.
    pub fn remove(self, rules: &Rules, info: &mut InfoTables) -> Done {
        if self.body().is_some_and(|body| players::steering(info, body).is_some()) {
            return Ok(());
        }
        triggers::leave_all(info, self)?;
        let spawn = self.spawn(info);
        match self {
            Thing::Block(..) | Thing::Scenery(..) => {}
            Thing::Prop(id) => drop(info.props.remove(&id)),
            Thing::Pickup(id) => drop(info.pickups.remove(&id)),
            Thing::Body(id) => {
                info.inventories.retain(|it| it.body != id);
                info.modifiers.retain(|it| it.body != id);
                info.hands.remove(&id);
                info.agents.remove(&id);
                info.bodies.remove(&id);
            }
        }
        match spawn.and_then(|it| Some((it, &rules.spawns[it], rules.spawns[it].respawn?))) {
            Some((spawn, row, seconds)) => {
                let now = crate::levels::time_in(info, row.level);
                info.respawns.put(Respawn::new(spawn, now + rules.ticks(seconds)))
            }
            None => Ok(()),
        }
    }
}

pub fn has_left(level: &Level, place: Vec3) -> bool {
    place.y < level.fall_limit || is_lost(place)
}

/// Too far out for space to hold.
pub fn is_lost(place: Vec3) -> bool {
    place.abs().max_element() > FURTHEST
}
