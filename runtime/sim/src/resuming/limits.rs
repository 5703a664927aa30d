//! Brings values within the limits that fixed rows now set.

use super::note;
use crate::Done;
use crate::combat::health::most_health;
use crate::rules::Rules;
use rowcast_tables::{InfoTables, Problem};
use std::fmt::Display;

/// Gives the words for it, if it had to.
fn lower<T: PartialOrd + Display + Copy>(name: &str, value: &mut T, most: T) -> Option<String> {
    let words =
        (*value > most).then(|| format!("{name} was {value}, and is now {most}, its limit"))?;
    *value = most;
    Some(words)
}

pub fn clamp(rules: &Rules, info: &mut InfoTables, notes: &mut Vec<Problem>) -> Done {
    for mut body in info.bodies.iter().cloned().collect::<Vec<_>>() {
        let (actor, health) = (&rules.actors[body.actor], most_health(rules, info, &body));
        let lowered = [
            lower("health", &mut body.health, health),
            lower("armour", &mut body.armour, actor.max_armour.max(actor.armour)),
        ];
        let (id, kind) = (body.id.get(), rules.actors.key(body.actor));
        let lowered = lowered.into_iter().flatten();
        notes.extend(lowered.map(|it| note("info_body", id, format!("{kind}: {it}"))));
        info.bodies.put(body)?;
    }
    info.inventories.edit_each(
        |_| true,
        |row| {
            let (item, name) = (&rules.items[row.item], rules.items.key(row.item));
            let magazine = item.weapon.and_then(|it| rules.weapons[it].magazine).unwrap_or(0);
            let lowered = [
                lower("count", &mut row.count, item.most),
                lower("loaded", &mut row.loaded, magazine),
            ];
            for words in lowered.into_iter().flatten() {
                let key = format!("{}, {name}", row.body.get());
                notes.push(note("info_inventory", key, format!("{name}: {words}")));
            }
        },
    )?;
    info.movers.edit_each(
        |_| true,
        |row| {
            let (last, name) =
                (rules.assets.machine(row.mover).last_stop(), rules.movers.key(row.mover));
            let goal = row.goal.as_mut().and_then(|goal| lower("goal", goal, last));
            row.last_place = row.last_place.min(last as f32);
            let lowered = lower("place", &mut row.place, last as f32).into_iter().chain(goal);
            notes.extend(lowered.map(|it| note("info_mover", name, format!("{name}: {it}"))));
        },
    )
}
