//! Judges an action's conditions.

use super::Occasion;
use crate::random::Dice;
use crate::rules::Rules;
use crate::things::Thing;
use crate::{Done, inventory};
use rowcast_tables::rows::{Action, Body, Condition, ConditionStat, ConditionTest, Variable};
use rowcast_tables::{Id, InfoTables, RowId};

pub fn value_of(rules: &Rules, info: &InfoTables, variable: Id<Variable>) -> f64 {
    info.variables.get(&variable).map_or(rules.variables[variable].value, |it| it.value)
}

pub fn hold(
    rules: &Rules,
    info: &mut InfoTables,
    action: Id<Action>,
    occasion: Occasion,
) -> Done<bool> {
    for row in rules.conditions.children(Condition::ACTION, action) {
        let holds = match row.stat {
            Some(ConditionStat::Chance) => passes(row, Dice::new(info)?.part().into()),
            _ if row.item.is_some() || row.stat.is_some() => holds_for_a_body(info, row, occasion),
            _ => passes(row, measure(rules, info, row)),
        };
        if !holds {
            return Ok(false);
        }
    }
    Ok(true)
}

fn passes(row: &Condition, measure: f64) -> bool {
    match row.test {
        ConditionTest::Equal => measure == row.value,
        ConditionTest::NotEqual => measure != row.value,
        ConditionTest::Below => measure < row.value,
        ConditionTest::AtMost => measure <= row.value,
        ConditionTest::Above => measure > row.value,
        ConditionTest::AtLeast => measure >= row.value,
    }
}

/// For the instigator; or, if there is none, for any player.
fn holds_for_a_body(info: &InfoTables, row: &Condition, occasion: Occasion) -> bool {
    let holds = |body: RowId<Body>| {
        let measure = info.bodies.get(&body).map_or(0.0, |it| match (row.item, row.stat) {
            (Some(item), _) => inventory::count(info, body, item) as f64,
            (_, Some(ConditionStat::Armour)) => it.armour.into(),
            _ => it.health.into(),
        });
        passes(row, measure)
    };
    match occasion.instigator {
        Some(id) => holds(RowId::new(id)),
        None => crate::players::present(info).any(|player| holds(player.body)),
    }
}

fn measure(rules: &Rules, info: &InfoTables, row: &Condition) -> f64 {
    let is_here = |level| Some(level) == info.progress.level;
    let count = match *row {
        Condition { variable: Some(variable), .. } => return value_of(rules, info, variable),
        Condition { mover: Some(it), .. } => {
            return info.movers.get(&it).map_or(0.0, |it| it.place.into());
        }
        Condition { spawn: Some(spawn), .. } => Thing::made_by(rules, info, spawn).count(),
        Condition { actor: Some(actor), .. } => {
            let living = info.bodies.iter().filter(|it| it.died_at.is_none() && !it.away);
            living.filter(|it| it.actor == actor && is_here(it.level)).count()
        }
        Condition { prop: Some(prop), .. } => {
            info.props.iter().filter(|it| it.prop == prop && is_here(it.level)).count()
        }
        _ => info.visits.iter().filter(|it| Some(it.trigger) == row.trigger).count(),
    };
    count as f64
}
