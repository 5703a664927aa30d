//! Draws from a loot table, and lays what it gives on the ground.

use crate::random::Dice;
use crate::rules::Rules;
use crate::space::Space;
use crate::spawns::Order;
use crate::{Done, gravity};
use glam::Vec3;
use rowcast_tables::rows::{Level, Loot, LootItem};
use rowcast_tables::{Id, InfoTables};

/// How far apart several drops land, in metres.
const SCATTER: f32 = 0.5;
/// With no ground within this many metres, a drop hangs where it is.
const FURTHEST_DROP: f32 = 50.0;

pub fn drop_at(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    table: Option<Id<Loot>>,
    (level, place): (Id<Level>, Vec3),
) -> Done {
    let Some(table) = table else {
        return Ok(());
    };
    let (rows, mut dice) = (rules.loot_items.children(LootItem::LOOT, table), Dice::new(info)?);
    let total = rows.iter().map(|it| it.weight).sum::<f32>() + rules.loots[table].nothing_weight;
    let mut drops: Vec<_> = rows.iter().filter(|it| it.weight == 0.0).collect();
    drops.extend((0..rules.loots[table].draws).filter_map(|_| {
        let mut left = dice.part() * total;
        rows.iter().find(|row| {
            left -= row.weight;
            left < 0.0
        })
    }));
    let down = gravity::at(rules, &info.fields, level, place).normalize_or(Vec3::NEG_Y);
    for row in &drops {
        let walls = space.sight_of_walls(rules, rules.items[row.item].collides_as);
        let go =
            |from: Vec3, direction, length| walls.ray(from, direction, length).map(|it| it.point);
        let aside = dice.within_cone(down, 180.0).reject_from_normalized(down).normalize_or_zero();
        let has_room = drops.len() > 1 && go(place, aside, 2.0 * SCATTER).is_none();
        let above = if has_room { place + aside * SCATTER } else { place };
        let ground = go(above, down, FURTHEST_DROP).filter(|_| Some(level) == info.progress.level);
        let items = Some((row.item, dice.between(row.least, row.most.unwrap_or(row.least))));
        Order { items, ..Order::at(level, ground.unwrap_or(above), 0.0) }.make(rules, info)?;
    }
    Ok(())
}
