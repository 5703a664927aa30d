//! Modifiers: applying and dispelling them, and the stats that result.

use crate::rules::Rules;
use crate::{Done, inventory};
use rowcast_tables::rows::{
    Body, DamageType, Effect, EffectStat, Item, Modifier, ModifierStacking, ModifierState,
    Resistance,
};
use rowcast_tables::{Id, InfoTables, RowId};

/// Keeps any product of designers' numbers finite.
const LARGEST: f64 = 1e12;

/// A body's stats, as its modifiers leave them.
#[derive(Clone, Copy)]
pub struct Stats<'a> {
    rules: &'a Rules,
    info: &'a InfoTables,
    body: RowId<Body>,
    innate: Option<Id<Modifier>>,
    item: Option<Id<Item>>,
}

impl<'a> Stats<'a> {
    pub fn of(rules: &'a Rules, info: &'a InfoTables, body: &Body) -> Self {
        Stats { rules, info, body: body.id, innate: rules.actors[body.actor].modifier, item: None }
    }

    /// With the modifiers that are on this one item too.
    pub fn using(self, item: Id<Item>) -> Self {
        Stats { item: Some(item), ..self }
    }

    fn modifiers(self) -> impl Iterator<Item = Id<Modifier>> {
        let Stats { rules, info, body, innate, item } = self;
        let carried = inventory::of(info, body).filter_map(|it| rules.items[it.item].modifier);
        let applied = on(info, body).filter(move |it| it.item.is_none() || it.item == item);
        innate.into_iter().chain(carried).chain(applied.map(|it| it.modifier))
    }

    /// Only regeneration can be below 0.
    pub fn get(self, stat: EffectStat, base: f32) -> f32 {
        if self.rules.effects.is_empty() {
            return base;
        }
        let effects =
            self.modifiers().flat_map(|it| self.rules.effects.children(Effect::MODIFIER, it));
        let (sum, product) =
            effects.filter(|it| it.stat == stat).fold((f64::from(base), 1.0), |all, it| {
                (all.0 + f64::from(it.plus), (all.1 * f64::from(it.times)).min(LARGEST))
            });
        let least = if stat == EffectStat::Regeneration { -LARGEST } else { 0.0 };
        (sum * product).clamp(least, LARGEST) as f32
    }

    /// What is left of some damage, after all that resists it.
    pub fn resisted(self, amount: f32, kind: Id<DamageType>) -> f32 {
        let rows = self
            .modifiers()
            .flat_map(|it| self.rules.resistances.children(Resistance::MODIFIER, it));
        let taken = self.get(EffectStat::DamageTaken, amount);
        rows.filter(|it| it.damage_type == kind)
            .fold(taken, |left, it| (left * it.times).min(LARGEST as f32))
    }
}

fn on(info: &InfoTables, body: RowId<Body>) -> impl Iterator<Item = &ModifierState> + Clone {
    info.modifiers.within(move |key| key.0.cmp(&body))
}

/// A modifier, and the one item that it is on, if it is not on the whole body.
pub type Applied = (Id<Modifier>, Option<Id<Item>>);

/// `source` is the id of the body that is behind it.
pub fn apply(
    rules: &Rules,
    info: &mut InfoTables,
    body: RowId<Body>,
    (modifier, item): Applied,
    source: Option<i64>,
) -> Done {
    let Some(level) = info.bodies.get(&body).filter(|it| it.died_at.is_none()).map(|it| it.level)
    else {
        return Ok(());
    };
    let (kind, now) = (&rules.modifiers[modifier], crate::levels::time_in(info, level));
    let lasts = kind.duration.map(|seconds| rules.ticks(seconds));
    let until = lasts.map(|ticks| now + ticks);
    let mut copies = on(info, body).filter(|it| it.modifier == modifier && it.item == item);
    let (oldest, count) = (copies.next().map(|it| (body, it.id)), 1 + copies.count() as i64);
    match (oldest, kind.stacking) {
        (Some(_), ModifierStacking::Ignore) => return Ok(()),
        (Some(key), ModifierStacking::Refresh) => {
            return info.modifiers.edit(&key, |it| (it.until, it.source) = (until, source));
        }
        (Some(key), ModifierStacking::Extend) => {
            let extended = |it: &ModifierState| Some(it.until?.saturating_add(lasts?));
            return info.modifiers.edit(&key, |it| it.until = extended(it));
        }
        (Some(key), ModifierStacking::Stack) if count >= kind.most => {
            info.modifiers.remove(&key);
        }
        _ => {}
    }
    let mut row = ModifierState::new(body, info.counter.take::<()>()?.get(), modifier);
    (row.item, row.until, row.source) = (item, until, source);
    info.modifiers.put(row)
}

/// Every copy goes; with no item named, those on items too.
pub fn dispel(info: &mut InfoTables, body: RowId<Body>, (modifier, item): Applied) {
    let is_meant =
        |it: &ModifierState| it.modifier == modifier && (item.is_none() || it.item == item);
    info.modifiers.retain(|it| it.body != body || !is_meant(it));
}

/// The body behind the newest modifier that drains this one's health.
pub fn poisoner(rules: &Rules, info: &InfoTables, body: RowId<Body>) -> Option<i64> {
    let drains = |row: &&ModifierState| {
        let mut effects = rules.effects.children(Effect::MODIFIER, row.modifier).iter();
        effects.any(|it| it.stat == EffectStat::Regeneration && it.plus < 0.0)
    };
    on(info, body).filter(drains).last()?.source
}

/// Ends those whose last tick this is.
pub fn expire(info: &mut InfoTables) {
    let InfoTables { modifiers, bodies, progress, clock, .. } = info;
    modifiers.retain(|it| {
        it.until.is_none_or(|until| until > clock.tick + 1)
            || bodies.get(&it.body).map(|body| body.level) != progress.level
    });
}
