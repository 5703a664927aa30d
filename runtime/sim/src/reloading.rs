//! What new content does to the things that are in play, so that an author sees each edit.

use crate::Done;
use crate::rules::Rules;
use crate::spawns::Order;
use crate::things::Thing;
use rowcast_tables::rows::Spawn;
use rowcast_tables::{Content, InfoTables};

/// All about a spawn that shapes what it makes, with keys for references.
fn gist<'a>(content: &'a Content, row: &Spawn) -> impl PartialEq + use<'a> {
    let actor = row.actor.map(|it| content.actors.key(it));
    let prop = row.prop.map(|it| content.props.key(it));
    let item = row.item.map(|it| content.items.key(it));
    let pose = (row.position, row.yaw, row.pitch, row.roll, row.asleep);
    (content.levels.key(row.level), actor, prop, item, row.count, pose)
}

/// `info` has been carried from `old` to `rules`. A spawn that has been edited makes its thing
/// afresh, unless that is gone; and all that was at rest looks again at what it rests on.
pub fn adapt(rules: &Rules, old: &Content, info: &mut InfoTables) -> Done {
    let bodies = info.bodies.iter().filter(|it| it.died_at.is_none());
    let things = (bodies.map(|it| (Thing::Body(it.id), it.spawn)))
        .chain(info.props.iter().map(|it| (Thing::Prop(it.id), it.spawn)))
        .chain(info.pickups.iter().map(|it| (Thing::Pickup(it.id), it.spawn)));
    let edited = things.filter_map(|(thing, spawn)| {
        let (id, before) = (spawn?, old.spawns.find(rules.spawns.key(spawn?))?);
        (gist(old, &old.spawns[before]) != gist(rules, &rules.spawns[id])).then_some((thing, id))
    });
    for (thing, spawn) in edited.collect::<Vec<_>>() {
        thing.remove(rules, info)?;
        info.respawns.remove(&spawn);
        Order::of_spawn(rules, spawn).make(rules, info)?;
    }
    let hangs = |row: &Spawn, position| row.asleep && row.position == position;
    info.props.edit_each(
        |it| it.spawn.is_none_or(|spawn| !hangs(&rules.spawns[spawn], it.position)),
        |it| it.asleep = false,
    )?;
    info.pickups.edit_each(|_| true, |it| it.settled = false)?;
    info.bodies.edit_each(|_| true, |it| it.asleep = false)?;
    crate::resuming::recount_runs(info)
}
