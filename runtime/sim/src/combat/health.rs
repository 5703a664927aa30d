//! Health and armour; death, and the return from it.

use super::loot;
use crate::modifiers::{self, Stats};
use crate::rules::Rules;
use crate::space::Space;
use crate::things::{Thing, has_left};
use crate::walking::Figure;
use crate::{Done, inventory, players};
use rowcast_tables::rows::{
    Body, DamageType, EffectStat, Event, EventKind, Item, Player, ProgressOutcome, Projectile,
};
use rowcast_tables::{Id, InfoTables, RowId};

#[derive(Clone, Copy)]
pub struct Damage {
    pub amount: f32,
    pub kind: Id<DamageType>,
    /// The id of the body that is behind it.
    pub source: Option<i64>,
    /// What dealt it, for its events.
    pub weapon: Option<Id<Item>>,
    pub projectile: Option<Id<Projectile>>,
}

impl Damage {
    pub fn plain(amount: f32, kind: Id<DamageType>, source: Option<i64>) -> Damage {
        Damage { amount, kind, source, weapon: None, projectile: None }
    }

    pub fn event(&self, info: &InfoTables, thing: Thing, kind: EventKind) -> Event {
        let mut event = thing.event(info, kind);
        (event.instigator, event.amount) = (self.source, self.amount.into());
        (event.item, event.projectile) = (self.weapon, self.projectile);
        event.damage_type = Some(self.kind);
        event
    }
}

pub fn living(info: &InfoTables, body: RowId<Body>) -> Option<&Body> {
    info.bodies.get(&body).filter(|it| it.died_at.is_none() && !it.away)
}

pub fn most_health(rules: &Rules, info: &InfoTables, body: &Body) -> f32 {
    let most =
        Stats::of(rules, info, body).get(EffectStat::MaxHealth, rules.actors[body.actor].health);
    most.max(f32::MIN_POSITIVE)
}

/// False if it had no effect.
pub fn heal(rules: &Rules, info: &mut InfoTables, body: RowId<Body>, amount: f32) -> Done<bool> {
    let healed = living(info, body).and_then(|it| {
        Some((it.health + amount).min(most_health(rules, info, it))).filter(|&new| new > it.health)
    });
    healed
        .map_or(Ok(false), |health| info.bodies.edit(&body, |it| it.health = health).map(|()| true))
}

/// False if it had no effect. An amount below 0 strips armour.
pub fn armour(rules: &Rules, info: &mut InfoTables, body: RowId<Body>, amount: f32) -> Done<bool> {
    let changed = living(info, body).and_then(|it| {
        let most = rules.actors[it.actor].max_armour.max(it.armour).max(0.0);
        Some((it.armour + amount).clamp(0.0, most)).filter(|&new| new != it.armour)
    });
    changed
        .map_or(Ok(false), |armour| info.bodies.edit(&body, |it| it.armour = armour).map(|()| true))
}

/// Damages a body, or a prop that can break.
pub fn harm(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    thing: Thing,
    damage: Damage,
) -> Done {
    let (amount, is_fatal) = match thing {
        _ if damage.amount <= 0.0 => return Ok(()),
        Thing::Body(id) => {
            let Some(body) = living(info, id) else {
                return Ok(());
            };
            let amount = Stats::of(rules, info, body).resisted(damage.amount, damage.kind);
            let absorbed = (amount * rules.damage_types[damage.kind].absorbed).min(body.armour);
            let left = (body.health - (amount - absorbed)).max(0.0);
            info.bodies.edit(&id, |it| (it.health, it.armour) = (left, it.armour - absorbed))?;
            (amount, left == 0.0)
        }
        Thing::Prop(id) => {
            let prop = info.props.get(&id);
            let Some((health, taken)) =
                prop.and_then(|it| Some((rules.props[it.prop].health?, it.damage)))
            else {
                return Ok(());
            };
            info.props.edit(&id, |it| it.damage = (taken + damage.amount).min(health))?;
            (damage.amount, taken + damage.amount >= health)
        }
        _ => return Ok(()),
    };
    let damage = Damage { amount, ..damage };
    if amount > 0.0 {
        info.raise(damage.event(info, thing, EventKind::Hurt))?;
    }
    if is_fatal { kill(rules, space, info, thing, damage) } else { Ok(()) }
}

fn kill(rules: &Rules, space: &Space, info: &mut InfoTables, thing: Thing, damage: Damage) -> Done {
    info.raise(damage.event(info, thing, EventKind::Died))?;
    if let Thing::Prop(id) = thing
        && let Some(prop) = info.props.get(&id)
    {
        let (table, level) = (rules.props[prop.prop].loot, prop.level);
        loot::drop_at(rules, space, info, table, (level, space.centre_of(prop)))?;
        return thing.remove(rules, info);
    }
    let Some(mut body) = thing.body().and_then(|id| info.bodies.get(&id)).cloned() else {
        return Ok(());
    };
    let actor = &rules.actors[body.actor];
    let middle = Figure::of(actor).pose(body.position, body.tilt).translation;
    loot::drop_at(rules, space, info, actor.loot, (body.level, middle))?;
    info.modifiers.retain(|it| it.body != body.id);
    if let Some(player) = players::steering(info, body.id).map(|it| it.id) {
        info.players.edit(&player, |it| it.deaths = it.deaths.saturating_add(1))?;
    }
    let killer = damage.source.map(RowId::new).filter(|&it| it != body.id);
    if let Some(player) = killer.and_then(|it| players::steering(info, it)).map(|it| it.id) {
        info.players.edit(&player, |it| it.kills = it.kills.saturating_add(1))?;
    }
    (body.health, body.died_at) = (0.0, Some(crate::levels::time_in(info, body.level)));
    info.bodies.put(body)
}

fn is_out(rules: &Rules, info: &InfoTables, player: &Player) -> bool {
    let lives = info.bodies.get(&player.body).and_then(|it| rules.actors[it.actor].lives);
    living(info, player.body).is_none() && lives.is_some_and(|lives| player.deaths >= lives)
}

/// Regeneration, falls out of the level, and the end of the time that the dead lie. The game is
/// lost when no player who is there has a life left.
pub fn advance(rules: &Rules, space: &mut Space, info: &mut InfoTables) -> Done {
    let mut last = RowId::new(0);
    loop {
        let is_due = |it: &&Body| {
            let is_steady = it.died_at.is_none() && regenerated(rules, info, it) == it.health;
            players::is_in_play(info, it)
                && (!is_steady || has_left(&rules.levels[it.level], it.position))
        };
        let next = info.bodies.after(&last).find(is_due);
        let Some(body) = next.cloned() else {
            break;
        };
        last = body.id;
        match body.died_at {
            Some(died_at) => lie(rules, space, info, body, died_at)?,
            None if has_left(&rules.levels[body.level], body.position) => {
                fall_out(rules, space, info, body)?;
            }
            None => regenerate(rules, space, info, &body)?,
        }
    }
    let is_lost = players::present(info).next().is_some()
        && players::present(info).all(|it| is_out(rules, info, it));
    if is_lost && info.progress.outcome == ProgressOutcome::Playing {
        info.progress.edit(|it| it.outcome = ProgressOutcome::Lost)?;
    }
    Ok(())
}

/// Its health after this tick.
fn regenerated(rules: &Rules, info: &InfoTables, body: &Body) -> f32 {
    let rate = rules.actors[body.actor].regeneration;
    let gain = Stats::of(rules, info, body).get(EffectStat::Regeneration, rate) * rules.step;
    (body.health + gain).min(most_health(rules, info, body))
}

/// Health that drains away passes armour by, and raises no event until it is fatal.
fn regenerate(rules: &Rules, space: &Space, info: &mut InfoTables, body: &Body) -> Done {
    match regenerated(rules, info, body) {
        health if health > 0.0 => info.bodies.edit(&body.id, |it| it.health = health),
        _ => kill(
            rules,
            space,
            info,
            Thing::Body(body.id),
            Damage::plain(
                body.health,
                rules.normal_damage,
                modifiers::poisoner(rules, info, body.id),
            ),
        ),
    }
}

fn fall_out(rules: &Rules, space: &mut Space, info: &mut InfoTables, body: Body) -> Done {
    let (me, level) = (Thing::Body(body.id), body.level);
    me.tell(info, EventKind::FellOut)?;
    let Some(player) = players::steering(info, body.id) else {
        kill(rules, space, info, me, Damage::plain(0.0, rules.normal_damage, None))?;
        return me.remove(rules, info);
    };
    let refuge = players::refuge(rules, info, player, level);
    space.follow(rules, info);
    players::place(rules, space, info, body, refuge)?;
    let amount = rules.levels[level].fall_damage;
    harm(rules, space, info, me, Damage::plain(amount, rules.normal_damage, None))
}

fn lie(
    rules: &Rules,
    space: &mut Space,
    info: &mut InfoTables,
    mut body: Body,
    died_at: i64,
) -> Done {
    let (me, actor) = (Thing::Body(body.id), &rules.actors[body.actor]);
    if info.clock.tick < died_at.saturating_add(rules.ticks(actor.corpse_time)) {
        return Ok(());
    }
    let refuge = match players::steering(info, body.id) {
        None => return me.remove(rules, info),
        Some(player) if is_out(rules, info, player) => return Ok(()),
        Some(player) => players::refuge(rules, info, player, body.level),
    };
    (body.died_at, body.armour) = (None, actor.armour);
    if !actor.keeps_items {
        info.inventories.retain(|it| it.body != body.id);
    }
    body.health = most_health(rules, info, &body);
    space.follow(rules, info);
    players::place(rules, space, info, body.clone(), refuge)?;
    if !actor.keeps_items {
        inventory::outfit(rules, info, &body)?;
        heal(rules, info, body.id, f32::MAX)?;
    }
    me.tell(info, EventKind::Respawned)
}
