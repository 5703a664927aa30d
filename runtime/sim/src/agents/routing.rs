//! An agent's way to its goal. Its row holds the next two turns, and no more of the path.

use super::Mind;
use crate::navigation::{Searcher, Waypoint};
use glam::Vec3;
use rowcast_assets::navigation::{Spot, Way};
use rowcast_tables::InfoTables;
use rowcast_tables::rows::{Agent, AgentBeyondBy, AgentErrand, AgentWayBy, Body};

/// What a search costs besides its own steps.
const STEPS_OF_ANY: u64 = 4;

fn can_search(agent: &Agent, body: &Body) -> bool {
    let is_linked = agent.way_by.is_some_and(|it| it != AgentWayBy::Walk);
    let is_carried = body.riding.is_some() && agent.way_by.is_some();
    matches!(agent.errand, AgentErrand::Going | AgentErrand::Blocked)
        && body.grounded
        && !is_linked
        && !is_carried
}

/// The tick since which the longest wait for a search has lasted, if any agent has had to wait.
pub fn longest_due(info: &InfoTables) -> Option<i64> {
    let is_here = |it: &&Body| it.died_at.is_none() && Some(it.level) == info.progress.level;
    let overdue = info
        .agents
        .iter()
        .filter(|it| it.repath_at < info.clock.tick && it.errand != AgentErrand::None);
    let waiting = overdue.filter(|it| {
        info.bodies.get(&it.body).filter(is_here).is_some_and(|body| can_search(it, body))
    });
    waiting.map(|it| it.repath_at).min()
}

impl Mind<'_> {
    /// Where it stands on its mesh, if it does.
    pub(super) fn spot(&self) -> Option<Spot> {
        let reach = Vec3::splat(0.02).with_y(self.actor.step_height + 0.25);
        self.ground?.for_walking().footing(self.body.position, reach)
    }

    /// Gives up its goal.
    pub(super) fn stay(&mut self) {
        let agent = &mut self.agent;
        (agent.errand, agent.waits_until) = (AgentErrand::None, 0);
        if agent.way_by != Some(AgentWayBy::Jump) {
            (agent.way_by, agent.beyond_by) = (None, None);
        }
    }

    /// It is there once it is `within` so many metres, on the same floor.
    pub(super) fn make_for(&mut self, goal: Vec3, within: f32) {
        let off = goal - self.body.position;
        if off.with_y(0.0).length() <= within && off.y.abs() <= self.actor.height {
            self.stay();
            self.agent.errand = AgentErrand::There;
            return;
        }
        let agent = &mut self.agent;
        // A goal that has moved by a good part of its distance cannot wait for the next search.
        if agent.errand == AgentErrand::None
            || agent.errand == AgentErrand::There && self.now >= agent.repath_at
            || agent.goal.distance(goal) > off.length() / 4.0
            || agent.way_by.is_none() && agent.goal != goal
        {
            // One that is waiting for its search keeps its place in the queue.
            let waits = agent.errand == AgentErrand::Going;
            agent.repath_at = if waits { agent.repath_at.min(self.now) } else { self.now };
            agent.errand = AgentErrand::Going;
        }
        agent.goal = goal;
    }

    /// Goes on to the turn after the one that it has reached.
    pub(super) fn pass_turn(&mut self) {
        let agent = &mut self.agent;
        agent.way_by = agent.beyond_by.take().map(|it| match it {
            AgentBeyondBy::Jump => AgentWayBy::Jump,
            AgentBeyondBy::Ride => AgentWayBy::Ride,
            _ => AgentWayBy::Walk,
        });
        agent.way = agent.beyond;
        // A link is gone through to its end before anything else is thought of.
        if agent.way_by.is_none_or(|it| it == AgentWayBy::Walk) {
            agent.repath_at = self.now;
        }
    }

    /// Half of a tick's budget is kept for those whose searches have been due since `longest_due`.
    pub(super) fn find_path(&mut self, searcher: &mut Searcher, longest_due: Option<i64>) {
        if self.now < self.agent.repath_at || !can_search(&self.agent, &self.body) {
            return;
        }
        let share = if longest_due.is_some_and(|it| it < self.agent.repath_at) { 2 } else { 1 };
        if searcher.steps >= self.rules.setting.only().path_budget as u64 / share {
            return;
        }
        searcher.steps += STEPS_OF_ANY;
        let path = self.ground.and_then(|ground| {
            let [from, to] = [self.body.position, self.agent.goal]
                .map(|it| ground.mesh.nearest(it, ground.size.reach()));
            ground.for_planning().path(searcher, from?, to?)
        });
        let (agent, feet) = (&mut self.agent, self.body.position);
        let is_here =
            |it: &&Waypoint| it.link.is_none() && (it.point - feet).with_y(0.0).length() < 0.05;
        let mut turns = path.iter().flat_map(|it| &it[1..]).skip_while(is_here);
        let (way, beyond) = (turns.next(), turns.next());
        agent.errand = match (&path, way) {
            (None, _) => AgentErrand::Blocked,
            (_, None) => AgentErrand::There,
            _ => AgentErrand::Going,
        };
        (agent.way, agent.beyond) =
            (way.map_or(feet, |it| it.point), beyond.map_or(feet, |it| it.point));
        agent.way_by = way.map(|it| match it.link {
            Some(Way::Jump) => AgentWayBy::Jump,
            Some(Way::Ride) => AgentWayBy::Ride,
            _ => AgentWayBy::Walk,
        });
        agent.beyond_by = beyond.map(|it| match it.link {
            Some(Way::Jump) => AgentBeyondBy::Jump,
            Some(Way::Ride) => AgentBeyondBy::Ride,
            _ => AgentBeyondBy::Walk,
        });
        agent.repath_at = self.now + self.rules.ticks(self.behaviour.1.repath).max(1);
    }
}
