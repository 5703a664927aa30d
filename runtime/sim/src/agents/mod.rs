//! Bodies that act by themselves: they sense, decide, find a path and follow it.

mod crowd;
mod deciding;
mod moving;
mod routing;
mod senses;

pub use senses::{Factions, aim_of, eye_of};

use crate::Done;
use crate::navigation::{Map, Searcher, gate_states};
use crate::rules::Rules;
use crate::space::Space;
use crate::things::is_lost;
use crate::walking::Intent;
use crowd::Crowd;
use rowcast_assets::navigation::{AgentSize, NavMesh};
use rowcast_tables::rows::{Actor, Agent, Behaviour, Body, Level, Mover, State};
use rowcast_tables::{Id, InfoTables};
use senses::Senses;

/// What is left for the walker to do with a body in this tick.
#[derive(Clone, Copy)]
pub enum Drive {
    /// It is no agent's.
    Own,
    /// Nothing: it has moved on its mesh.
    Done,
    Walk(Intent),
}

/// Room for agents to work in. What it holds between two ticks changes neither.
#[derive(Clone, Default)]
pub struct Workspace {
    searcher: Searcher,
    senses: Senses,
    crowd: Crowd,
    /// By actor: its ground's `clear` and `open`.
    gates: Vec<(Vec<bool>, Vec<bool>)>,
    drives: Vec<Drive>,
}

/// The ground of one kind of agent in this tick.
#[derive(Clone, Copy)]
struct Ground<'a> {
    mesh: &'a NavMesh,
    size: AgentSize,
    /// By gate: its mover, whether it can be counted on, and whether it can be passed now.
    movers: &'a [Option<Id<Mover>>],
    open: &'a [bool],
    clear: &'a [bool],
}

/// One agent in the middle of its turn.
struct Mind<'a> {
    rules: &'a Rules,
    actor: &'a Actor,
    behaviour: (Id<Behaviour>, &'a Behaviour),
    ground: Option<&'a Ground<'a>>,
    now: i64,
    body: Body,
    agent: Agent,
}

impl Ground<'_> {
    fn for_planning(&self) -> Map<'_> {
        Map { mesh: self.mesh, open: self.open }
    }

    fn for_walking(&self) -> Map<'_> {
        Map { mesh: self.mesh, open: self.clear }
    }
}

impl Mind<'_> {
    fn state(&self) -> &State {
        &self.rules.states[self.agent.state]
    }
}

impl Workspace {
    fn gather(&mut self, rules: &Rules, info: &InfoTables, level: Id<Level>) {
        self.senses.gather(rules, info);
        self.crowd.gather(rules, info);
        self.gates.resize(rules.actors.len(), Default::default());
        for ((actor, _), gates) in rules.actors.iter().zip(&mut self.gates) {
            gates.0.clear();
            gates.1.clear();
            if let Some((mesh, movers)) = rules.assets.meshes.get(level, actor) {
                gates.extend(gate_states(mesh, movers, rules, info));
            }
        }
        self.drives.clear();
        self.drives.resize(info.bodies.len(), Drive::Own);
        self.searcher.steps = 0;
    }
}

/// Gives each body's drive, by its position among them; none if the game has no agents.
pub fn advance<'w>(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    workspace: &'w mut Workspace,
) -> Done<&'w [Drive]> {
    let Some(level) = info.progress.level.filter(|_| rules.has_agents || !info.agents.is_empty())
    else {
        return Ok(&[]);
    };
    workspace.gather(rules, info, level);
    let Workspace { searcher, senses, crowd, gates, drives } = workspace;
    let ground_of = |actor: Id<Actor>| {
        let ((mesh, movers), (clear, open)) =
            (rules.assets.meshes.get(level, actor)?, &gates[actor.index()]);
        Some(Ground { mesh, movers, size: AgentSize::of(&rules.actors[actor]), open, clear })
    };
    let (now, mut last_ground) = (info.clock.tick, (None, None));
    let (longest_due, mut next_agent) = (routing::longest_due(info), 0);
    for (position, drive) in drives.iter_mut().enumerate() {
        let Some(body) =
            info.bodies.nth(position).filter(|it| it.level == level && !is_lost(it.position))
        else {
            continue;
        };
        let (actor, id) = (&rules.actors[body.actor], body.id);
        let Some(behaviour) =
            actor.behaviour.filter(|_| crate::players::steering(info, id).is_none())
        else {
            info.agents.remove(&id);
            continue;
        };
        let (behaviour, known) = (
            (behaviour, &rules.behaviours[behaviour]),
            info.agents.get_next(&id, &mut next_agent).cloned(),
        );
        let agent = known.clone().unwrap_or_else(|| {
            let mut agent = Agent::new(id, behaviour.1.start);
            agent.since = now;
            agent
        });
        if last_ground.0 != Some(body.actor) {
            last_ground = (Some(body.actor), ground_of(body.actor));
        }
        let ground = last_ground.1.as_ref();
        let mut mind = Mind { rules, actor, behaviour, ground, now, body: body.clone(), agent };
        if mind.body.died_at.is_some() {
            mind.die(info)?;
        } else {
            mind.listen(senses, info);
            if now.wrapping_add(id.get()) % rules.ticks(behaviour.1.reaction).max(1) == 0 {
                mind.look(senses, space, info);
                mind.decide(info)?;
                mind.choose_goal(info);
            }
            mind.find_path(searcher, longest_due);
            *drive = mind.go(crowd, info)?;
            info.bodies.put(mind.body)?;
        }
        if known.as_ref() != Some(&mind.agent) {
            info.agents.put(mind.agent)?;
        }
    }
    Ok(drives)
}

/// Moves the deadlines of a level's agents on.
pub fn postpone(info: &mut InfoTables, level: Id<Level>, later: impl Fn(&mut i64)) -> Done {
    let InfoTables { agents, bodies, .. } = info;
    agents.edit_each(
        |it| bodies.get(&it.body).is_some_and(|body| body.level == level),
        |it| {
            [&mut it.since, &mut it.waits_until, &mut it.repath_at]
                .into_iter()
                .chain(&mut it.known_at)
                .for_each(&later)
        },
    )
}
