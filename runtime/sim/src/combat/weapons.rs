//! The weapon in a hand: drawing it, attacking with it and reloading it.

use super::hits::Landing;
use super::shots::{Attack, reach_of};
use crate::input::{Button, Input};
use crate::modifiers::Stats;
use crate::random::Dice;
use crate::rules::Rules;
use crate::space::Space;
use crate::things::Thing;
use crate::{Done, agents, animation, cameras, inventory, players};
use glam::Vec3;
use rowcast_assets::orientation;
use rowcast_tables::rows::{Body, EffectStat, EventKind, Hand, HandDoing, Item, Player, Weapon};
use rowcast_tables::{Id, InfoTables, RowId};

/// A press that comes within this many seconds of the weapon's being ready is kept for then.
const PATIENCE: f32 = 0.15;

fn weapon_of(rules: &Rules, item: Id<Item>) -> Option<&Weapon> {
    rules.items[item].weapon.map(|it| &rules.weapons[it])
}

/// In the order of their slots.
fn carried<'a>(
    rules: &'a Rules,
    info: &'a InfoTables,
    body: RowId<Body>,
) -> impl DoubleEndedIterator<Item = Id<Item>> + Clone {
    rules.arsenal.iter().copied().filter(move |&it| inventory::count(info, body, it) > 0)
}

fn draw(rules: &Rules, info: &mut InfoTables, body: RowId<Body>, item: Id<Item>) -> Done {
    let (mut hand, seconds) =
        (Hand::new(body, item), weapon_of(rules, item).map(|it| it.draw_time));
    let ready_at = info.inventories.get(&(body, item)).map_or(0, |it| it.ready_at);
    let ticks = rules.ticks(seconds.unwrap_or_default());
    begin(&mut hand, info, HandDoing::Drawing, ticks.max(ready_at.saturating_sub(info.clock.tick)));
    info.hands.put(hand)
}

/// A new body has its first weapon in hand, with no event.
pub fn arm(rules: &Rules, info: &mut InfoTables, body: RowId<Body>) -> Done {
    let first = carried(rules, info, body).next();
    first.map_or(Ok(()), |item| draw(rules, info, body, item))
}

fn tell_of_draw(info: &mut InfoTables, body: RowId<Body>) -> Done {
    info.hands.get(&body).cloned().map_or(Ok(()), |hand| tell(info, &hand, EventKind::Drew))
}

fn tell(info: &mut InfoTables, hand: &Hand, kind: EventKind) -> Done {
    let mut event = Thing::Body(hand.body).event(info, kind);
    event.item = Some(hand.item);
    info.raise(event)
}

fn begin(hand: &mut Hand, info: &InfoTables, doing: HandDoing, ticks: i64) {
    (hand.doing, hand.since, hand.until) =
        (doing, info.clock.tick, info.clock.tick.saturating_add(ticks));
    (hand.early, hand.queued, hand.strikes_at) = (0.0, false, None);
}

pub fn advance(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    input: &Input,
    landings: &mut Vec<Landing>,
) -> Done {
    if rules.arsenal.is_empty() && info.hands.is_empty() {
        return Ok(());
    }
    for position in 0..info.bodies.len() {
        if let Some(body) = info.bodies.nth(position).map(|it| it.id) {
            keep_armed(rules, info, body)?;
        }
    }
    for position in 0..if info.hands.is_empty() { 0 } else { info.agents.len() } {
        fight(rules, space, info, position, landings)?;
    }
    players::each_active(info, |info, player, body| {
        wield(rules, space, info, input, (player, body), landings)
    })
}

/// Works a player's weapon.
pub fn wield(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    input: &Input,
    (player, body): (&Player, Body),
    landings: &mut Vec<Landing>,
) -> Done {
    let buttons = [rules.controls.fire, rules.controls.reload]
        .map(|it| input.button(player, it, &info.inputs));
    let Some(mut hand) = info
        .hands
        .get(&body.id)
        .cloned()
        .filter(|_| players::can_act(info, &body) && !input.waits_for(player))
    else {
        return Ok(());
    };
    if let Some(item) = chosen(rules, info, input, player, hand.item)
        .filter(|&it| it != hand.item && hand.strikes_at.is_none())
    {
        draw(rules, info, body.id, item)?;
        return tell_of_draw(info, body.id);
    }
    if let Some(weapon) = weapon_of(rules, hand.item)
        && work(rules, info, buttons, &body, weapon, &mut hand)?
    {
        let aim = cameras::aim(rules, info, player, &body);
        Attack { body: &body, item: hand.item, weapon, aim }.make(rules, space, info, landings)?;
    }
    info.hands.put(hand)
}

/// Works the weapon of the agent at this position, which presses `fire` while it has a foe to aim
/// at.
fn fight(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    position: usize,
    landings: &mut Vec<Landing>,
) -> Done {
    let armed = || {
        let agent = info.agents.nth(position)?;
        let hand = info.hands.get(&agent.body)?;
        let body = info
            .bodies
            .get(&agent.body)
            .filter(|it| Some(it.level) == info.progress.level && players::can_act(info, it))?;
        let stray = rules.behaviours[rules.actors[body.actor].behaviour?].aim_error;
        Some((
            body.clone(),
            hand.clone(),
            weapon_of(rules, hand.item)?,
            agents::aim_of(rules, info, agent, body),
            stray,
        ))
    };
    let Some((body, mut hand, weapon, aim, stray)) = armed() else {
        return Ok(());
    };
    let button = |is_down| Button { pressed: is_down, held: is_down, released: false };
    let buttons = [button(aim.is_some() && info.clock.tick >= hand.until), button(false)];
    if work(rules, info, buttons, &body, weapon, &mut hand)? {
        // A foe that has dodged the wind-up leaves it to strike straight ahead.
        let eye = agents::eye_of(rules, &body);
        let aim = aim.unwrap_or_else(|| {
            eye + orientation(body.yaw, body.pitch, 0.0) * -Vec3::Z * reach_of(weapon)
        });
        let (direction, length) = (aim - eye).normalize_and_length();
        let aim = eye + Dice::new(info)?.within_cone(direction, stray) * length;
        Attack { body: &body, item: hand.item, weapon, aim }.make(rules, space, info, landings)?;
    }
    info.hands.put(hand)
}

/// An empty hand takes the first weapon that the body has.
fn keep_armed(rules: &Rules, info: &mut InfoTables, body: RowId<Body>) -> Done {
    let held = info.hands.get(&body).map(|it| it.item);
    if held.is_some_and(|it| weapon_of(rules, it).is_some() && inventory::count(info, body, it) > 0)
    {
        return Ok(());
    }
    info.hands.remove(&body);
    arm(rules, info, body)?;
    tell_of_draw(info, body)
}

/// The weapon that the player asks for. A slot's button goes round the weapons in that slot.
fn chosen(
    rules: &Rules,
    info: &InfoTables,
    input: &Input,
    player: &Player,
    held: Id<Item>,
) -> Option<Id<Item>> {
    fn after(items: impl Iterator<Item = Id<Item>> + Clone, held: Id<Item>) -> Option<Id<Item>> {
        items.clone().skip_while(|&it| it != held).nth(1).or_else(|| items.clone().next())
    }
    let (controls, all) = (&rules.controls, carried(rules, info, player.body));
    let is_pressed = |&action: &_| input.button(player, action, &info.inputs).pressed;
    match controls.weapons.iter().position(is_pressed).map(|at| at as i64 + 1) {
        Some(slot) => {
            after(all.filter(|&it| weapon_of(rules, it).and_then(|it| it.slot) == Some(slot)), held)
        }
        None if is_pressed(&controls.next_weapon) => after(all, held),
        None if is_pressed(&controls.previous_weapon) => after(all.rev(), held),
        None => None,
    }
}

/// True if it attacks in this tick.
fn work(
    rules: &Rules,
    info: &mut InfoTables,
    [fire, reload]: [Button; 2],
    body: &Body,
    weapon: &Weapon,
    hand: &mut Hand,
) -> Done<bool> {
    let (now, stats) = (info.clock.tick, Stats::of(rules, info, body).using(hand.item));
    let interval = stats.get(EffectStat::Interval, weapon.interval).min(1e6) * rules.rate;
    let reload_ticks = rules.ticks(stats.get(EffectStat::ReloadTime, weapon.reload_time));
    let magazine = Magazine { body: body.id, item: hand.item, weapon };
    if reload.pressed
        && hand.strikes_at.is_none()
        && hand.doing != HandDoing::Reloading
        && magazine.refill(info) > 0
    {
        begin(hand, info, HandDoing::Reloading, reload_ticks.max(hand.until.saturating_sub(now)));
        tell(info, hand, EventKind::Reloading)?;
    }
    if now < hand.until {
        hand.queued |= fire.pressed && hand.until - now <= rules.ticks(PATIENCE);
        return Ok(hand.strikes_at.take_if(|it| *it <= now).is_some());
    }
    if hand.doing == HandDoing::Reloading {
        magazine.load(info)?;
        hand.doing = HandDoing::Resting;
    }
    let wants = std::mem::take(&mut hand.queued) || fire.pressed || weapon.automatic && fire.held;
    if wants && magazine.spend(info)? {
        // A weapon that is kept firing keeps its rate, though that is no whole number of ticks.
        let exact = interval - if now == hand.until { hand.early } else { 0.0 };
        let ticks = (exact - 1e-3).ceil().max(1.0);
        begin(hand, info, HandDoing::Attacking, ticks as i64);
        hand.early = (ticks - exact).clamp(0.0, 1.0);
        info.inventories.edit(&(body.id, hand.item), |it| it.ready_at = hand.until)?;
        let wait = animation::wind_up(rules, info, body, hand.item)?.min(ticks as i64 - 1);
        hand.strikes_at = (wait > 0).then_some(now + wait);
        return Ok(wait == 0);
    }
    if magazine.loaded(info) < weapon.ammo_per_shot && magazine.refill(info) > 0 {
        begin(hand, info, HandDoing::Reloading, reload_ticks);
        tell(info, hand, EventKind::Reloading)?;
    }
    Ok(false)
}

/// The rounds in one body's weapon, and those that the body carries for it.
struct Magazine<'a> {
    body: RowId<Body>,
    item: Id<Item>,
    weapon: &'a Weapon,
}

impl Magazine<'_> {
    fn loaded(&self, info: &InfoTables) -> i64 {
        info.inventories.get(&(self.body, self.item)).map_or(0, |it| it.loaded)
    }

    fn spare(&self, info: &InfoTables) -> i64 {
        self.weapon.ammo.map_or(i64::MAX, |ammo| inventory::count(info, self.body, ammo))
    }

    /// How many rounds reloading would put in.
    fn refill(&self, info: &InfoTables) -> i64 {
        self.weapon.magazine.map_or(0, |size| (size - self.loaded(info)).clamp(0, self.spare(info)))
    }

    fn load(&self, info: &mut InfoTables) -> Done {
        let rounds = self.refill(info);
        self.weapon.ammo.map_or(Ok(0), |ammo| inventory::take(info, self.body, ammo, rounds))?;
        info.inventories.edit(&(self.body, self.item), |it| it.loaded += rounds)?;
        let mut event = Thing::Body(self.body).event(info, EventKind::Reloaded);
        (event.item, event.amount) = (Some(self.item), rounds as f64);
        info.raise(event)
    }

    /// False if there is too little for an attack.
    fn spend(&self, info: &mut InfoTables) -> Done<bool> {
        let rounds = self.weapon.ammo_per_shot;
        match (self.weapon.magazine, self.weapon.ammo) {
            (Some(_), _) if self.loaded(info) >= rounds => {
                info.inventories.edit(&(self.body, self.item), |it| it.loaded -= rounds)?;
            }
            (None, Some(ammo)) if self.spare(info) >= rounds => {
                inventory::take(info, self.body, ammo, rounds)?;
            }
            (None, None) => {}
            _ => return Ok(false),
        }
        Ok(true)
    }
}
