//! What bodies carry, and what getting an item does.

use crate::combat::health;
use crate::rules::Rules;
use crate::{Done, modifiers};
use rowcast_tables::rows::{Body, Inventory, InventoryState, Item};
use rowcast_tables::{Id, InfoTables, RowId};

pub fn of(info: &InfoTables, body: RowId<Body>) -> impl Iterator<Item = &InventoryState> {
    info.inventories.within(move |key| key.0.cmp(&body))
}

pub fn count(info: &InfoTables, body: RowId<Body>, item: Id<Item>) -> i64 {
    info.inventories.get(&(body, item)).map_or(0, |it| it.count)
}

/// Gives a body what its kind starts with.
pub fn outfit(rules: &Rules, info: &mut InfoTables, body: &Body) -> Done {
    let mut rows = rules.inventories.children(Inventory::ACTOR, body.actor).iter();
    rows.try_for_each(|row| give(rules, info, body.id, row.item, row.count).map(drop))
}

/// Gives how many of them the body had room or use for.
pub fn give(
    rules: &Rules,
    info: &mut InfoTables,
    body: RowId<Body>,
    item: Id<Item>,
    offered: i64,
) -> Done<i64> {
    if offered < 1 || info.bodies.get(&body).is_none_or(|it| it.died_at.is_some()) {
        return Ok(0);
    }
    let row = &rules.items[item];
    let taken = match row.keep {
        true if row.weapon.is_some() => arm(rules, info, body, item, offered)?,
        true => stow(rules, info, body, item, offered)?,
        false => offered,
    };
    let healed = health::heal(rules, info, body, row.heal * taken as f32)?;
    let armoured = health::armour(rules, info, body, row.armour * taken as f32)?;
    match row.modifier {
        _ if row.keep => Ok(taken),
        Some(it) => modifiers::apply(rules, info, body, (it, None), None).map(|()| taken),
        None if healed || armoured || row.heal + row.armour == 0.0 => Ok(taken),
        None => Ok(0),
    }
}

fn stow(
    rules: &Rules,
    info: &mut InfoTables,
    body: RowId<Body>,
    item: Id<Item>,
    offered: i64,
) -> Done<i64> {
    let held = count(info, body, item);
    let taken = offered.min(rules.items[item].most - held).max(0);
    if taken > 0 {
        let known = info.inventories.get(&(body, item)).cloned();
        let mut row = known.unwrap_or(InventoryState::new(body, item));
        row.count = held + taken;
        info.inventories.put(row)?;
    }
    Ok(taken)
}

/// A body has one of each weapon, and takes another only for its rounds. A weapon that is its own
/// ammunition, as a grenade is, piles up like any item.
fn arm(
    rules: &Rules,
    info: &mut InfoTables,
    body: RowId<Body>,
    item: Id<Item>,
    offered: i64,
) -> Done<i64> {
    let weapon = rules.items[item].weapon.map(|it| &rules.weapons[it]);
    let Some(weapon) = weapon.filter(|it| it.ammo != Some(item)) else {
        return stow(rules, info, body, item, offered);
    };
    let (is_new, magazine) = (count(info, body, item) == 0, weapon.magazine.unwrap_or(0));
    let mut rounds = (magazine + weapon.spare_ammo).saturating_mul(offered);
    if is_new {
        let mut row = InventoryState::new(body, item);
        (row.loaded, rounds) = (magazine, rounds - magazine);
        info.inventories.put(row)?;
    }
    let stowed = weapon.ammo.map_or(Ok(0), |ammo| stow(rules, info, body, ammo, rounds))?;
    Ok(if is_new || stowed > 0 { offered } else { 0 })
}

/// Gives how many there were to take. The last one takes its modifiers with it.
pub fn take(info: &mut InfoTables, body: RowId<Body>, item: Id<Item>, wanted: i64) -> Done<i64> {
    let held = count(info, body, item);
    let taken = wanted.clamp(0, held);
    if taken < held {
        info.inventories.edit(&(body, item), |row| row.count -= taken)?;
    } else if info.inventories.remove(&(body, item)) {
        info.modifiers.retain(|it| it.body != body || it.item != Some(item));
    }
    Ok(taken)
}
