//! The JSON of `run --report`.

use crate::watch::Saves;
use rowcast_host::Session;
use rowcast_tables::rows::EventKind;
use serde_json::{Map, Value, json};

/// A 32-bit number with no digits that it never had.
fn short(number: f32) -> Value {
    number.to_string().parse::<f64>().ok().into()
}

pub fn report(session: &Session, saves: Option<&Saves>) -> Value {
    let (info, content) = (&session.world.info, session.world.content());
    let players = info.players.iter().filter_map(|player| {
        let body = info.bodies.get(&player.body)?;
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
            "deaths": player.deaths,
            "weapon": info.hands.get(&body.id).map(|it| content.items.key(it.item)),
            "inventory": carried.collect::<Map<_, _>>(),
        }))
    });
    let variables = content.variables.iter().map(|(id, row)| {
        let value = info.variables.get(&id).map_or(row.value, |it| it.value);
        (content.variables.key(id).into(), short(value))
    });
    let events = EventKind::ALL
        .iter()
        .zip(&session.event_counts)
        .map(|(kind, &count)| (kind.word().into(), count.into()));
    let rounded = |milliseconds: f64| (milliseconds * 1e4).round() / 1e4;
    let systems = session.profiler.figures().into_iter().map(|system| {
        json!({
            "name": system.name,
            "calls": system.calls,
            "mean_ms": rounded(system.mean),
            "median_ms": rounded(system.median),
            "p99_ms": rounded(system.percentile_99),
            "max_ms": rounded(system.longest),
        })
    });
    let picture = session.drawn.as_ref().map(|(stats, adapter)| {
        json!({
            "adapter": adapter,
            "draw_calls": stats.draw_calls,
            "instances": stats.instances,
            "triangles": stats.triangles,
            "images": stats.images,
        })
    });
    let watch = saves.map(
        |it| json!({ "reloads": it.taken, "refused": it.refused, "notice": &*info.notice.text }),
    );
    json!({
        "tick": info.clock.tick,
        "hash": info.hash().to_string(),
        "outcome": info.progress.outcome.word(),
        "level": info.progress.level.map(|level| content.levels.key(level)),
        "players": players.collect::<Value>(),
        "variables": variables.collect::<Map<_, _>>(),
        "events": events.collect::<Map<_, _>>(),
        "frames": session.frames,
        "systems": systems.collect::<Value>(),
        "picture": picture,
        "watch": watch,
    })
}
