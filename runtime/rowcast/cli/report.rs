//! The JSON of `--report`.

use crate::cluster::cluster_status;
use crate::watch::Reloads;
use glam::Vec3;
use rowcast::Problem;
use rowcast_host::{Faults, Session};
use rowcast_tables::Information;
use rowcast_tables::rows::EventKind;
use rowcast_ui::Role;
use serde_json::{Map, Value, json};

/// A 32-bit number with no digits that it never had.
fn short(number: f32) -> Value {
    number.to_string().parse::<f64>().ok().into()
}

/// The bodies, props and pickups of the active level, less the players.
fn things(info: &Information) -> Value {
    let content = info.content();
    let thing =
        |(kind, key): (&str, &str), spawn: Option<_>, position: Vec3, more: (&str, Value)| {
            let spawn = spawn.map(|it| content.spawns.key(it));
            let position = position.to_array().map(short);
            json!({ kind: key, "spawn": spawn, "position": position, more.0: more.1 })
        };
    let is_here = |level| Some(level) == info.progress.level;
    let is_other = |id| info.players.iter().all(|player| player.body != id);
    let bodies = info.bodies.iter().filter(|it| is_here(it.level) && is_other(it.id)).map(|it| {
        thing(
            ("actor", content.actors.key(it.actor)),
            it.spawn,
            it.position,
            ("health", short(it.health)),
        )
    });
    let props = info.props.iter().filter(|it| is_here(it.level)).map(|it| {
        thing(
            ("prop", content.props.key(it.prop)),
            it.spawn,
            it.position,
            ("asleep", it.asleep.into()),
        )
    });
    let pickups = info.pickups.iter().filter(|it| is_here(it.level)).map(|it| {
        thing(
            ("item", content.items.key(it.item)),
            it.spawn,
            it.position,
            ("count", it.count.into()),
        )
    });
    bodies.chain(props).chain(pickups).collect()
}

fn script_errors(faults: &Faults) -> Value {
    let errors = faults.of_scripts.iter().map(|(it, count)| {
        json!({
            "code": it.code.name(),
            "message": it.message,
            "file": it.place.file,
            "line": it.place.row,
            "count": count,
        })
    });
    errors.collect()
}

/// The widgets that show, from the back to the front.
fn interface(session: &Session) -> Value {
    let content = session.world.content();
    let items = session.interface.items().iter().filter(|it| it.role != Role::Cell);
    let items = items.filter(|it| !it.rect.within(it.clip).is_empty()).map(|it| {
        let (corner, size) = (it.rect.min.as_ivec2(), it.rect.size().as_ivec2());
        json!({
            "screen": content.screens.key(it.screen),
            "widget": content.widgets.key(it.spot.0),
            "box": [corner.x, corner.y, size.x, size.y],
            "text": it.text.as_deref(),
        })
    });
    items.collect()
}

/// The line with which a run ends.
pub fn say_end(info: &Information) -> Result<(), Problem> {
    let (tick, outcome) = (info.clock.tick, info.progress.outcome.word());
    crate::output::say(format_args!("tick {tick}, {outcome}, hash {}", info.hash()))
}

pub fn of_world(info: &Information, faults: &Faults) -> Value {
    let content = info.content();
    let players = info.players.iter().filter_map(|player| {
        let body = info.bodies.get(&player.body)?;
        let held =
            info.hands.get(&body.id).and_then(|it| info.inventories.get(&(body.id, it.item)));
        let carried = info.inventories.within(|key| key.0.cmp(&body.id));
        let carried = carried.map(|it| (content.items.key(it.item).into(), it.count.into()));
        Some(json!({
            "number": player.number,
            "position": body.position.to_array().map(short),
            "yaw": short(body.yaw),
            "pitch": short(body.pitch),
            "grounded": body.grounded,
            "health": short(body.health),
            "armour": short(body.armour),
            "name": player.name,
            "away": body.away,
            "kills": player.kills,
            "deaths": player.deaths,
            "weapon": held.map(|it| content.items.key(it.item)),
            "loaded": held.map(|it| it.loaded),
            "inventory": carried.collect::<Map<_, _>>(),
        }))
    });
    let is_played = |level: Option<_>| level.is_none_or(|it| !content.levels[it].prefab);
    let variables =
        content.variables.iter().filter(|(_, it)| is_played(it.level)).map(|(id, row)| {
            let value = info.variables.get(&id).map_or(row.value, |it| it.value);
            (content.variables.key(id).into(), value.into())
        });
    let actions = content.actions.iter().filter(|(_, it)| is_played(it.level)).map(|(id, _)| {
        (content.actions.key(id).into(), info.actions.get(&id).map_or(0, |it| it.firings).into())
    });
    let movers =
        content.movers.iter().filter(|(_, it)| is_played(Some(it.level))).map(|(id, _)| {
            (content.movers.key(id).into(), short(info.movers.get(&id).map_or(0.0, |it| it.place)))
        });
    json!({
        "tick": info.clock.tick,
        "hash": info.hash().to_string(),
        "outcome": info.progress.outcome.word(),
        "level": info.progress.level.map(|level| content.levels.key(level)),
        "players": players.collect::<Value>(),
        "variables": variables.collect::<Map<_, _>>(),
        "actions": actions.collect::<Map<_, _>>(),
        "movers": movers.collect::<Map<_, _>>(),
        "things": things(info),
        "script_errors": script_errors(faults),
    })
}

pub fn report(session: &Session, reloads: Option<&Reloads>) -> Value {
    let events = EventKind::ALL
        .iter()
        .zip(&session.event_counts)
        .map(|(kind, &count)| (kind.word().into(), count.into()));
    let watch = reloads.map(
        |it| json!({ "reloads": it.taken, "refused": it.refused, "notice": &*session.world.info.notice.text }),
    );
    let own = json!({
        "events": events.collect::<Map<_, _>>(),
        "interface": interface(session),
        "frames": session.frames,
        "online": crate::online::figures(session),
        "watch": watch,
        "cluster": session.display.master().map(cluster_status),
        "kiosk_resets": session.kiosk.as_ref().map(|it| it.resets),
        "verified_saves": session.verifier.as_ref().map(|it| it.saves),
    });
    let mut report = of_world(session.rows(), &session.faults);
    for part in [own, crate::profile::figures(session)] {
        if let Value::Object(entries) = part {
            entries.into_iter().for_each(|(name, value)| report[name] = value);
        }
    }
    report
}
