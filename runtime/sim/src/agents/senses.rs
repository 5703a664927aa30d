//! What agents see and hear, and whom they take for foes.

use super::Mind;
use crate::combat::health;
use crate::players;
use crate::rules::Rules;
use crate::space::Space;
use glam::Vec3;
use rowcast_assets::{bearing, orientation, within_half_turn};
use rowcast_tables::rows::{Agent, Body, EventKind, Faction, Group, ProgressOutcome, StateDoes};
use rowcast_tables::{Content, Id, InfoTables, RowId};

/// How many of the nearest foes in its cone an agent tries to see in one look.
const MOST_GLANCES: usize = 3;
/// In degrees. It fires only at what it faces this well.
const STEADY: f32 = 15.0;

pub struct Factions {
    /// By faction index: those that it is hostile to.
    foes: Vec<Vec<Id<Faction>>>,
    player: Option<Id<Faction>>,
    enemy: Option<Id<Faction>>,
    /// What stops a shot also hides a body.
    pub sight: Option<Id<Group>>,
}

impl Factions {
    pub fn new(content: &Content) -> Factions {
        let mut foes = vec![Vec::new(); content.factions.len()];
        for (_, row) in content.attitudes.iter().filter(|it| it.1.hostile) {
            foes[row.faction.index()].push(row.towards);
        }
        let [player, enemy] = ["player", "enemy"].map(|it| content.factions.find(it));
        Factions { foes, player, enemy, sight: content.groups.find("weapon") }
    }

    fn of(&self, content: &Content, info: &InfoTables, body: &Body) -> Option<Id<Faction>> {
        let actor = &content.actors[body.actor];
        actor.faction.or_else(|| match players::steering(info, body.id) {
            Some(_) => self.player,
            None => actor.behaviour.and(self.enemy),
        })
    }
}

/// Something that a body has done, and that those within `range` metres hear.
#[derive(Clone)]
struct Noise {
    body: i64,
    place: Vec3,
    range: f32,
}

/// What there is to sense in this tick.
#[derive(Clone, Default)]
pub struct Senses {
    /// By faction index: its living bodies, each as its id and its feet; and its noises.
    bodies: Vec<Vec<(i64, Vec3)>>,
    noises: Vec<Vec<Noise>>,
    /// Who has been hurt by whom, in the order of the first.
    hurts: Vec<(i64, i64)>,
}

fn living(info: &InfoTables, id: i64) -> Option<&Body> {
    health::living(info, RowId::new(id)).filter(|it| Some(it.level) == info.progress.level)
}

impl Senses {
    pub fn gather(&mut self, rules: &Rules, info: &InfoTables) {
        let (sides, Senses { bodies, noises, hurts }) = (&rules.sides, self);
        bodies.resize(rules.factions.len(), Vec::new());
        noises.resize(rules.factions.len(), Vec::new());
        bodies.iter_mut().for_each(Vec::clear);
        noises.iter_mut().for_each(Vec::clear);
        hurts.clear();
        for body in info
            .bodies
            .iter()
            .filter(|it| it.died_at.is_none() && crate::players::is_in_play(info, it))
        {
            let Some(faction) = sides.of(rules, info, body) else {
                continue;
            };
            bodies[faction.index()].push((body.id.get(), body.position));
            let actor = &rules.actors[body.actor];
            if body.grounded && body.velocity.length() > 1.1 * actor.walk_speed {
                noises[faction.index()].push(Noise {
                    body: body.id.get(),
                    place: body.position,
                    range: actor.loudness,
                });
            }
        }
        for event in info.events.iter().rev().take_while(|it| it.tick >= info.clock.tick - 1) {
            let Some(cause) = event.instigator.and_then(|it| living(info, it)) else {
                continue;
            };
            let weapon =
                event.item.and_then(|it| rules.items[it].weapon).map(|it| &rules.weapons[it]);
            match (event.kind, sides.of(rules, info, cause), weapon) {
                (EventKind::Attacked, Some(faction), Some(weapon)) => {
                    noises[faction.index()].push(Noise {
                        body: cause.id.get(),
                        place: event.position,
                        range: weapon.loudness,
                    });
                }
                (EventKind::Hurt, ..) => hurts.extend(event.subject.map(|it| (it, cause.id.get()))),
                _ => {}
            }
        }
        hurts.sort_unstable();
    }
}

/// Where an agent looks and shoots from.
pub fn eye_of(rules: &Rules, body: &Body) -> Vec3 {
    body.position + Vec3::Y * rules.actors[body.actor].eye_height
}

fn middle_of(rules: &Rules, body: &Body) -> Vec3 {
    body.position + Vec3::Y * rules.actors[body.actor].height * 0.6
}

impl Mind<'_> {
    fn foes(&self, info: &InfoTables) -> &[Id<Faction>] {
        let (sides, is_on) = (&self.rules.sides, info.progress.outcome == ProgressOutcome::Playing);
        sides
            .of(self.rules, info, &self.body)
            .filter(|_| is_on)
            .map_or(&[], |it| &sides.foes[it.index()])
    }

    fn learn(&mut self, foe: i64, place: Vec3) {
        (self.agent.foe, self.agent.known, self.agent.known_at) =
            (Some(foe), place, Some(self.now));
    }

    /// While it sees a foe, it heeds nothing else.
    pub(super) fn listen(&mut self, senses: &Senses, info: &InfoTables) {
        if self.agent.sees {
            return;
        }
        let (foes, own) = (self.foes(info), self.body.id.get());
        let is_foe = |body: &&Body| {
            self.rules.sides.of(self.rules, info, body).is_some_and(|it| foes.contains(&it))
        };
        let hurts = senses.hurts[senses.hurts.partition_point(|it| it.0 < own)..].iter();
        let attacker =
            hurts.take_while(|it| it.0 == own).find_map(|it| living(info, it.1).filter(is_foe));
        let distance = |it: &Noise| it.place.distance(self.body.position);
        let noises = foes.iter().flat_map(|it| &senses.noises[it.index()]);
        let heard = noises
            .filter(|it| it.body != own && distance(it) < it.range * self.behaviour.1.hearing);
        let nearest = heard.min_by(|a, b| distance(a).total_cmp(&distance(b)));
        if let Some((foe, place)) =
            attacker.map(|it| (it.id.get(), it.position)).or(nearest.map(|it| (it.body, it.place)))
        {
            self.learn(foe, place);
        }
    }

    /// It keeps its eye on the foe that it sees, whichever way it faces.
    pub(super) fn look(&mut self, senses: &Senses, space: &Space, info: &InfoTables) {
        let (behaviour, feet) = (self.behaviour.1, self.body.position);
        let (eye, ahead) =
            (eye_of(self.rules, &self.body), orientation(self.body.yaw, 0.0, 0.0) * Vec3::NEG_Z);
        let least = libm::cosf((behaviour.sight_angle / 2.0).to_radians()) - 1e-6;
        let kept = self.agent.foe.filter(|_| self.agent.sees);
        let mut nearest = [(f32::INFINITY, 0); MOST_GLANCES];
        for &(id, place) in self.foes(info).iter().flat_map(|it| &senses.bodies[it.index()]) {
            let distance = place.distance(feet);
            let is_in_cone = || (place - feet).with_y(0.0).normalize_or(ahead).dot(ahead) >= least;
            if id != self.body.id.get()
                && distance < behaviour.sight
                && (kept == Some(id) || is_in_cone())
            {
                let rank = if kept == Some(id) { 0.0 } else { distance };
                if let Some(at) = nearest.iter().position(|it| rank < it.0) {
                    nearest[at..].rotate_right(1);
                    nearest[at] = (rank, id);
                }
            }
        }
        let is_in_view = |body: &&Body| {
            let (rules, middle) = (self.rules, middle_of(self.rules, body));
            rules.sides.sight.is_none_or(|it| !space.is_walled_off(rules, it, eye, middle))
        };
        let seen = nearest
            .iter()
            .filter(|it| it.0.is_finite())
            .filter_map(|it| living(info, it.1))
            .find(is_in_view);
        self.agent.sees = seen.is_some();
        let is_stale = |at: i64| self.now.saturating_sub(at) > self.rules.ticks(behaviour.memory);
        let is_gone = self.agent.foe.is_some_and(|it| living(info, it).is_none());
        match seen {
            Some(foe) => self.learn(foe.id.get(), foe.position),
            None if is_gone || self.agent.known_at.is_some_and(is_stale) => {
                (self.agent.foe, self.agent.known_at) = (None, None)
            }
            None => {}
        }
    }
}

/// What an agent attacks in this tick, if anything.
pub fn aim_of(rules: &Rules, info: &InfoTables, agent: &Agent, body: &Body) -> Option<Vec3> {
    let state = &rules.states[agent.state];
    let foe = agent.foe.filter(|_| agent.sees && (state.fires || state.does == StateDoes::Attack));
    let foe = living(info, foe?)?;
    let off = within_half_turn(bearing(foe.position - body.position)[0] - body.yaw);
    (off.abs() <= STEADY).then(|| middle_of(rules, foe))
}
