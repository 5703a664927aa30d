//! A game's navigation meshes, by level and by kind of agent.

use super::{AgentSize, NavMesh, Tile};
use rowcast_tables::rows::{Actor, Level, Mover, NavTile};
use rowcast_tables::{Content, Id, Problem};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Meshes(BTreeMap<(Id<Level>, Id<Actor>), Arc<Joined>>);

struct Joined {
    tiles: Vec<NavTile>,
    mesh: Arc<NavMesh>,
    movers: Vec<Option<Id<Mover>>>,
}

/// The kinds of agent that can share a mesh, under what a pack calls them together.
pub fn agent_kinds(content: &Content) -> BTreeMap<String, Vec<Id<Actor>>> {
    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for (id, actor) in content.actors.iter().filter(|it| it.1.behaviour.is_some()) {
        let AgentSize { radius, height, climb, slope } = AgentSize::of(actor);
        let group = actor.collides_as.map_or("actor", |it| content.groups.key(it));
        kinds.entry(format!("{radius} {height} {climb} {slope} {group}")).or_default().push(id);
    }
    kinds
}

impl NavMesh {
    /// That of each gate, if the content has it.
    pub fn movers(&self, content: &Content) -> Vec<Option<Id<Mover>>> {
        self.gates.iter().map(|it| content.movers.find(&it.mover)).collect()
    }
}

impl Meshes {
    /// Shares with `earlier` each mesh whose tiles are as they were.
    pub fn new(content: &Content, earlier: Option<&Meshes>) -> Result<Meshes, Problem> {
        let (kinds, mut meshes) = (agent_kinds(content), BTreeMap::new());
        let rows: Vec<_> = content.nav_tiles.iter().map(|it| it.1).collect();
        for rows in rows.chunk_by(|a, b| (&a.level, &a.agents) == (&b.level, &b.agents)) {
            let Some((level, actors)) =
                content.levels.find(&rows[0].level).zip(kinds.get(&*rows[0].agents))
            else {
                continue;
            };
            let mut known = earlier.iter().flat_map(|it| it.0.values());
            let mesh = match known.find(|it| it.tiles.iter().eq(rows.iter().copied())) {
                Some(known) => known.mesh.clone(),
                None => {
                    let tiles: Vec<_> = rows
                        .iter()
                        .map(|it| Tile::from_bytes(&it.bytes))
                        .collect::<Result<_, _>>()?;
                    Arc::new(NavMesh::new(&tiles, &AgentSize::of(&content.actors[actors[0]])))
                }
            };
            let tiles = rows.iter().copied().cloned().collect();
            let joined = Arc::new(Joined { movers: mesh.movers(content), mesh, tiles });
            meshes.extend(actors.iter().map(|&actor| ((level, actor), joined.clone())));
        }
        Ok(Meshes(meshes))
    }

    /// With the movers of its gates. None if the kind has no behaviour, or the level no ground for
    /// it.
    pub fn get(
        &self,
        level: Id<Level>,
        actor: Id<Actor>,
    ) -> Option<(&NavMesh, &[Option<Id<Mover>>])> {
        self.0.get(&(level, actor)).map(|it| (&*it.mesh, &*it.movers))
    }
}
