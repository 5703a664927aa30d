//! Which state an agent is in, and where that sends it.

use super::Mind;
use crate::combat::health::most_health;
use crate::combat::shots::reach_of;
use crate::things::Thing;
use crate::{Done, players};
use glam::Vec3;
use rowcast_assets::orientation;
use rowcast_tables::rows::{AgentErrand, EventKind, State, StateDoes, Transition, TransitionCause};
use rowcast_tables::{Id, InfoTables};

/// Behaviours may extend each other in a ring.
const DEEPEST: usize = 16;
/// In metres: how near to a marker or a noise counts as there.
const NEAR: f32 = 0.3;
/// In metres: how far off it opens fire with a weapon that reaches further.
const USUAL_RANGE: f32 = 12.0;
/// In metres: how far ahead it looks for a place to back away to.
const RETREAT: f32 = 6.0;

impl Mind<'_> {
    fn enter(&mut self, info: &mut InfoTables, state: Id<State>) -> Done {
        (self.agent.state, self.agent.since) = (state, self.now);
        self.stay();
        let mut event = Thing::Body(self.body.id).event(info, EventKind::Behaved);
        (event.state, event.instigator) = (Some(state), self.agent.foe);
        info.raise(event)
    }

    pub(super) fn die(&mut self, info: &mut InfoTables) -> Done {
        let dead = self.rules.states.find("dead").filter(|_| self.state().does != StateDoes::Dead);
        self.agent.sees = false;
        dead.map_or(Ok(()), |it| self.enter(info, it))
    }

    fn holds(&self, info: &InfoTables, row: &Transition) -> bool {
        let (agent, distance) = (&self.agent, self.agent.known.distance(self.body.position));
        let is_in_range = || {
            let weapon =
                info.hands.get(&self.body.id).and_then(|it| self.rules.items[it.item].weapon);
            let reach = weapon.map(|it| (0.9 * reach_of(&self.rules.weapons[it])).min(USUAL_RANGE));
            agent.sees && row.amount.or(reach).is_some_and(|it| distance <= it)
        };
        match row.cause {
            TransitionCause::Always => true,
            TransitionCause::Sees => agent.sees,
            TransitionCause::LosesSight => !agent.sees,
            TransitionCause::Hears => !agent.sees && agent.known_at.is_some(),
            TransitionCause::Forgets => agent.known_at.is_none(),
            TransitionCause::InRange => is_in_range(),
            TransitionCause::OutOfRange => !is_in_range(),
            TransitionCause::Nearer => agent.known_at.is_some() && Some(distance) < row.amount,
            TransitionCause::Further => agent.known_at.is_some() && Some(distance) > row.amount,
            TransitionCause::HealthBelow => {
                Some(self.body.health / most_health(self.rules, info, &self.body)) < row.amount
            }
            TransitionCause::Arrives => agent.errand == AgentErrand::There,
            TransitionCause::Blocked => agent.errand == AgentErrand::Blocked,
        }
    }

    /// A transition into the state that it is in keeps it there.
    pub(super) fn decide(&mut self, info: &mut InfoTables) -> Done {
        let (rules, spent) = (self.rules, self.now.saturating_sub(self.agent.since));
        let line =
            std::iter::successors(Some(self.behaviour.0), |&it| rules.behaviours[it].extends);
        let mut rows =
            line.take(DEEPEST).flat_map(|it| rules.transitions.children(Transition::BEHAVIOUR, it));
        let first = rows.find(|it| {
            it.state.is_none_or(|it| it == self.agent.state)
                && spent >= rules.ticks(it.delay)
                && self.holds(info, it)
        });
        first
            .filter(|it| it.becomes != self.agent.state)
            .map_or(Ok(()), |it| self.enter(info, it.becomes))
    }

    pub(super) fn choose_goal(&mut self, info: &InfoTables) {
        let (distance, known) =
            (self.state().distance, self.agent.known_at.map(|_| self.agent.known));
        match (self.state().does, known) {
            (StateDoes::Patrol, _) => self.patrol(),
            (StateDoes::Investigate, Some(place)) => {
                self.make_for(place, NEAR + 2.0 * self.actor.radius)
            }
            (StateDoes::Chase, Some(place)) if self.agent.sees => self.make_for(place, distance),
            (StateDoes::Chase, Some(place)) => self.make_for(place, NEAR + 2.0 * self.actor.radius),
            (StateDoes::TakeDistance | StateDoes::Flee, Some(place)) => self.leave(place, distance),
            (StateDoes::Follow, _) => {
                let leaders = info.players.iter().filter_map(|it| info.bodies.get(&it.body));
                let leaders = leaders.filter(|it| players::can_act(info, it)).map(|it| it.position);
                let away = |it: &Vec3| it.distance(self.body.position);
                match leaders.min_by(|a, b| away(a).total_cmp(&away(b))) {
                    Some(place) => self.make_for(place, distance),
                    None => self.stay(),
                }
            }
            _ => self.stay(),
        }
    }

    /// With no route it goes back to its spawn.
    fn patrol(&mut self) {
        let (rules, Some(spawn)) = (self.rules, self.body.spawn) else {
            return self.stay();
        };
        let (spawn, count) =
            (&rules.spawns[spawn], rules.spawns[spawn].route.iter().count() as i64);
        let has_ended = matches!(self.agent.errand, AgentErrand::There | AgentErrand::Blocked);
        if count > 1 && has_ended && self.agent.waits_until == 0 {
            self.agent.waits_until = self.now + 1 + rules.ticks(self.state().wait);
        } else if count > 1 && has_ended && self.now >= self.agent.waits_until {
            self.agent.stop = (self.agent.stop.rem_euclid(count) + 1) % count;
            self.stay();
        }
        let key = spawn.route.iter().nth(self.agent.stop.rem_euclid(count.max(1)) as usize);
        let marker = key.and_then(|it| rules.markers.find(it)).map(|it| &rules.markers[it]);
        if self.agent.waits_until == 0 {
            self.make_for(
                marker.map_or(spawn.position, |it| it.position),
                NEAR + self.actor.radius,
            );
        }
    }

    /// Backs off in whichever straight line takes it furthest.
    fn leave(&mut self, threat: Vec3, distance: f32) {
        let feet = self.body.position;
        let Some((ground, spot)) =
            self.ground.zip(self.spot()).filter(|_| feet.distance(threat) < distance)
        else {
            self.stay();
            self.agent.errand = AgentErrand::There;
            return;
        };
        let away = (feet - threat).with_y(0.0).normalize_or(Vec3::X) * RETREAT;
        let ends = [0.0, 40.0, -40.0, 80.0, -80.0, 120.0, -120.0].map(|degrees| {
            ground.for_walking().slide(spot, feet + orientation(degrees, 0.0, 0.0) * away).0.point
        });
        let best =
            ends.into_iter().rev().max_by(|a, b| a.distance(threat).total_cmp(&b.distance(threat)));
        match best.filter(|it| it.distance(threat) > feet.distance(threat) + NEAR) {
            Some(place) => self.make_for(place, NEAR),
            None => {
                self.stay();
                self.agent.errand = AgentErrand::Blocked;
            }
        }
    }
}
