//! The fields by which a `before_hit` handler alters a hit.

use super::cells::{self, named};
use super::faults::{fail, misuse};
use super::{handlers, stage};
use crate::combat::hits::Blow;
use mlua::{Lua, Table, Value};
use rowcast_tables::widened;

pub const FIELDS: [&str; 4] = ["damage", "force", "modifier", "cancelled"];

pub fn describe(lua: &Lua, hit: &Table, blow: Blow) -> mlua::Result<()> {
    let rules = stage::rules(lua);
    hit.raw_remove("amount")?;
    hit.raw_set("damage", widened(blow.damage.amount))?;
    hit.raw_set("force", widened(blow.force))?;
    hit.raw_set("damage_type", rules.damage_types.key(blow.damage.kind))?;
    hit.raw_set("modifier", blow.modifier.map(|it| rules.modifiers.key(it)))?;
    hit.raw_set("cancelled", false)
}

/// None if there was no blow, or if it has been cancelled.
pub fn altered(lua: &Lua, hit: &Table, blow: Option<Blow>) -> mlua::Result<Option<Blow>> {
    let Some(mut blow) = blow else {
        return Ok(None);
    };
    if !hit.raw_get::<Value>("amount")?.is_nil() {
        return fail(misuse("a hit has no amount").help("change its damage"));
    }
    hit.for_each(|name: Value, _: Value| handlers::check_field(lua, &name))?;
    let amount = |name| match cells::number(&hit.raw_get(name)?) {
        Some(amount) if !amount.is_nan() => Ok(amount.clamp(0.0, 1e12) as f32),
        _ => fail(misuse(format!("the hit's {name} must be a number"))),
    };
    let rules = stage::rules(lua);
    (blow.damage.amount, blow.force) = (amount("damage")?, amount("force")?);
    let kind = named(lua, &rules.damage_types, "db_damage_type", hit.raw_get("damage_type")?)?;
    blow.damage.kind = kind.unwrap_or(rules.normal_damage);
    blow.modifier = named(lua, &rules.modifiers, "db_modifier", hit.raw_get("modifier")?)?;
    Ok((!hit.raw_get::<bool>("cancelled")?).then_some(blow))
}
