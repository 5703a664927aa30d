//! Bakes a game's meshes for its pack, and finds what is off them.

use super::{Cache, bake};
use crate::report::Report;
use crate::{Engine, Progress};
use glam::Vec3;
use rowcast_assets::Assets;
use rowcast_assets::navigation::{AgentSize, NavMesh, agent_kinds};
use rowcast_tables::rows::{Jump, Level, Spawn};
use rowcast_tables::{Code, Content, Id, Problem};
use std::collections::BTreeMap;

/// Each tile's bytes, by its level, its agents and its place.
pub type Tiles = BTreeMap<[String; 3], Vec<u8>>;

/// Any agent may be made in any level, so each has a mesh for every kind. Problems name only their
/// rows.
pub fn bake_levels(
    (content, assets): (&Content, &Assets),
    engine: &Engine,
    cache: &mut Cache,
    progress: Progress<'_>,
) -> (Tiles, Report) {
    let (mut tiles, mut report) = (Tiles::new(), Report::default());
    for (agents, actors) in agent_kinds(content) {
        let (actor, size) = (actors[0], AgentSize::of(&content.actors[actors[0]]));
        for (level, row) in content.levels.iter().filter(|it| !it.1.prefab) {
            let key = content.levels.key(level);
            progress(format_args!(
                "baking the navigation mesh of {key} for {}",
                content.actors.key(actor)
            ));
            let mut work = || {
                let baked = bake(
                    &(engine.terrain)((content, assets), level, actor, &size)?,
                    size,
                    row.nav_cell,
                    cache,
                )?;
                for (tile, [x, z]) in baked.tiles.iter().zip(&baked.places) {
                    tiles
                        .insert([key.into(), agents.clone(), format!("{x} {z}")], tile.to_bytes()?);
                }
                let mesh = NavMesh::new(&baked.tiles, &size);
                let spawns = content.spawns.entries_referring(Spawn::LEVEL, level);
                let spawns = spawns.filter(|it| it.1.actor.is_some_and(|it| actors.contains(&it)));
                report.extend(spawns.filter_map(|(id, _)| stray_spawn(content, id, &mesh, &size)));
                report.extend(strays(content, level, &mesh, &size));
                baked.doubt(&size, row.nav_cell).map_or(Ok(()), Err)
            };
            let problem = work().err();
            report.extend(problem.map(|it| it.table("init_level").key(key.into())));
        }
    }
    cache.0.sweep();
    (tiles, report)
}

fn off_the_mesh(what: &str) -> Problem {
    let problem = Problem::new(Code::Navigation, format!("{what} is off the navigation mesh"));
    problem.help("`rowcast nav GAME --picture mesh.png` shows where agents can stand").warning()
}

fn stray_spawn(
    content: &Content,
    id: Id<Spawn>,
    mesh: &NavMesh,
    size: &AgentSize,
) -> Option<Problem> {
    let (spawn, reach) = (&content.spawns[id], Vec3::splat(size.radius).with_y(size.reach().y));
    let mut route = spawn.route.iter().filter_map(|key| Some((key, content.markers.find(key)?)));
    let problem = match mesh.nearest(spawn.position, reach) {
        None => off_the_mesh("this agent's spawn"),
        Some(_) => {
            let (key, _) = route
                .find(|it| mesh.nearest(content.markers[it.1].position, size.reach()).is_none())?;
            off_the_mesh(&format!("the marker {key:?}")).column("route")
        }
    };
    Some(problem.table("init_spawn").key(content.spawns.key(id).into()))
}

/// A warning for each of a level's jumps that has an end off the mesh.
pub fn strays(
    content: &Content,
    level: Id<Level>,
    mesh: &NavMesh,
    size: &AgentSize,
) -> Vec<Problem> {
    let is_off = |marker| mesh.nearest(content.markers[marker].position, size.reach()).is_none();
    let jumps = content.jumps.entries_referring(Jump::LEVEL, level);
    let jumps = jumps.filter(|(_, it)| is_off(it.start) || is_off(it.landing));
    jumps
        .map(|(id, _)| {
            off_the_mesh("an end of this jump").table("init_jump").key(content.jumps.key(id).into())
        })
        .collect()
}
