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

/// The ground of one kind of agent in this tick.
struct Ground<'a> {
    mesh: &'a NavMesh,
    size: AgentSize,
    /// By gate: its mover, whether it can be counted on, and whether it can be passed now.
    movers: &'a [Option<Id<Mover>>],
    open: Vec<bool>,
    clear: Vec<bool>,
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
    fn to_plan(&self) -> Map<'_> {
        Map { mesh: self.mesh, open: &self.open }
    }

    fn to_walk(&self) -> Map<'_> {
        Map { mesh: self.mesh, open: &self.clear }
    }
}

impl Mind<'_> {
    fn state(&self) -> &State {
        &self.rules.states[self.agent.state]
    }
}

fn ground<'a>(
    rules: &'a Rules,
    info: &InfoTables,
    level: Id<Level>,
    actor: Id<Actor>,
) -> Option<Ground<'a>> {
    let ((mesh, movers), size) =
        (rules.assets.meshes.get(level, actor)?, AgentSize::of(&rules.actors[actor]));
    let (clear, open) = gate_states(mesh, movers, rules, info).unzip();
    Some(Ground { mesh, movers, size, open, clear })
}

/// Gives each body's drive, by its position among them; none if the game has no agents.
pub fn advance(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    searcher: &mut Searcher,
) -> Done<Vec<Drive>> {
    let Some(level) = info.progress.level.filter(|_| rules.has_agents || !info.agents.is_empty())
    else {
        return Ok(Vec::new());
    };
    let grounds: Vec<_> = rules.actors.iter().map(|it| ground(rules, info, level, it.0)).collect();
    let (senses, crowd) = (Senses::new(rules, space, info), Crowd::new(rules, info));
    let (mut drives, now) = (vec![Drive::Own; info.bodies.len()], info.clock.tick);
    let (longest_due, mut next_agent) = (routing::longest_due(info), 0);
    searcher.steps = 0;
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
        let ground = grounds[body.actor.index()].as_ref();
        let mut mind = Mind { rules, actor, behaviour, ground, now, body: body.clone(), agent };
        if mind.body.died_at.is_some() {
            mind.die(info)?;
        } else {
            mind.listen(&senses, info);
            if now.wrapping_add(id.get()) % rules.ticks(behaviour.1.reaction).max(1) == 0 {
                mind.look(&senses, info);
                mind.decide(info)?;
                mind.choose_goal(info);
            }
            mind.find_path(searcher, longest_due);
            *drive = mind.go(&crowd, info)?;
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
