//! Entering and leaving levels. A level that is left lies dormant, and its time stands still.

use crate::rules::Rules;
use crate::space::Space;
use crate::things::Thing;
use crate::{Done, movers, players, spawns, triggers};
use rowcast_tables::rows::{Event, EventKind, Level, LevelState};
use rowcast_tables::{Id, InfoTables};

/// The tick that deadlines in a level count from: the clock's, or the one in which it was left.
pub fn time_in(info: &InfoTables, level: Id<Level>) -> i64 {
    info.levels.get(&level).and_then(|it| it.left_at).unwrap_or(info.clock.tick)
}

/// Gives the active level whatever its rows promise and it has never had. Doing so twice changes
/// nothing.
pub fn furnish(rules: &Rules, info: &mut InfoTables) -> Done {
    let Some(level) = info.progress.level else {
        return Ok(());
    };
    if info.levels.get(&level).is_none() {
        info.levels.put(LevelState::new(level))?;
        info.raise(Event::of(EventKind::Started))?;
    }
    let strays = info.visits.iter().filter(|it| Thing::with_id(info, it.visitor).is_none());
    for key in strays.map(|it| (it.visitor, it.trigger)).collect::<Vec<_>>() {
        info.visits.remove(&key);
    }
    movers::start_with_level(rules, info, level)?;
    spawns::populate(rules, info, level)
}

/// Takes all players to the level that a step has asked for, with all that they have.
pub fn change(rules: &Rules, space: &mut Space, info: &mut InfoTables) -> Done {
    let (Some(to), marker) = (info.progress.next_level, info.progress.next_marker) else {
        return Ok(());
    };
    let (from, now) = (info.progress.level, info.clock.tick);
    info.progress.edit(|it| (it.level, it.next_level, it.next_marker) = (Some(to), None, None))?;
    if from != Some(to) {
        from.map_or(Ok(()), |from| info.levels.edit(&from, |it| it.left_at = Some(now)))?;
        postpone(rules, info, to, now.saturating_sub(time_in(info, to)))?;
        info.levels.edit(&to, |it| it.left_at = None)?;
        info.sprays.retain(|_| false);
        info.music.edit(|it| (it.silent, it.sound, it.fade) = (false, None, None))?;
        furnish(rules, info)?;
    }
    for player in info.players.iter().cloned().collect::<Vec<_>>() {
        triggers::leave_all(info, Thing::Body(player.body))?;
        info.players.edit(&player.id, |it| (it.camera, it.camera_marker) = (None, None))?;
        space.follow(rules, info);
        if let Some(mut body) = info.bodies.get(&player.body).cloned() {
            let marker = marker.map(|it| (rules.markers[it].position, rules.markers[it].yaw));
            let entry = marker.unwrap_or_else(|| players::start_of(rules, to, player.number));
            let (was, is) = (rules.levels[body.level].player, rules.levels[to].player);
            if was != is {
                let part = body.health / rules.actors[body.actor].health;
                (body.actor, body.health) = (is, (part * rules.actors[is].health).min(1e12));
            }
            body.level = to;
            players::place(rules, space, info, body, entry)?;
            Thing::Body(player.body).tell(info, EventKind::Teleported)?;
        }
    }
    Ok(())
}

/// Moves every deadline in a level on by the ticks that it has lain dormant.
fn postpone(rules: &Rules, info: &mut InfoTables, level: Id<Level>, ticks: i64) -> Done {
    let later = |tick: &mut i64| *tick = if *tick > 0 { tick.saturating_add(ticks) } else { *tick };
    crate::agents::postpone(info, level, later)?;
    crate::animation::postpone(info, level, ticks)?;
    let InfoTables { bodies, modifiers, projectiles, movers, respawns, actions, runs, .. } = info;
    let is_there = |action| rules.actions[action].level == Some(level);
    modifiers.edit_each(
        |it| bodies.get(&it.body).is_some_and(|body| body.level == level),
        |it| it.until.iter_mut().for_each(later),
    )?;
    bodies.edit_each(|it| it.level == level, |it| it.died_at.iter_mut().for_each(later))?;
    projectiles.edit_each(|it| it.level == level, |it| later(&mut it.until))?;
    movers.edit_each(
        |it| rules.movers[it.mover].level == level,
        |it| {
            later(&mut it.waits_until);
            it.blocked_at.iter_mut().for_each(later);
        },
    )?;
    respawns.edit_each(|it| rules.spawns[it.spawn].level == level, |it| later(&mut it.due))?;
    actions.edit_each(|it| is_there(it.action), |it| later(&mut it.ready_at))?;
    runs.edit_each(|it| is_there(it.action), |it| later(&mut it.due))
}
