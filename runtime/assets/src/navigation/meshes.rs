//! A game's navigation meshes, by level and by kind of agent.

use super::{AgentSize, NavMesh, Tile};
use rowcast_tables::rows::{Actor, Level};
use rowcast_tables::{Content, Id, Problem};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Meshes(BTreeMap<(Id<Level>, Id<Actor>), Arc<NavMesh>>);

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

impl Meshes {
    pub fn new(content: &Content) -> Result<Meshes, Problem> {
        let (kinds, mut meshes) = (agent_kinds(content), BTreeMap::new());
        let rows: Vec<_> = content.nav_tiles.iter().map(|it| it.1).collect();
        for rows in rows.chunk_by(|a, b| (&a.level, &a.agents) == (&b.level, &b.agents)) {
            if let Some((level, actors)) =
                content.levels.find(&rows[0].level).zip(kinds.get(&*rows[0].agents))
            {
                let tiles: Vec<_> =
                    rows.iter().map(|it| Tile::from_bytes(&it.bytes)).collect::<Result<_, _>>()?;
                let mesh =
                    Arc::new(NavMesh::new(&tiles, &AgentSize::of(&content.actors[actors[0]])));
                meshes.extend(actors.iter().map(|&actor| ((level, actor), mesh.clone())));
            }
        }
        Ok(Meshes(meshes))
    }

    /// None if the kind has no behaviour, or the level no ground for it.
    pub fn get(&self, level: Id<Level>, actor: Id<Actor>) -> Option<&NavMesh> {
        self.0.get(&(level, actor)).map(|it| &**it)
    }
}
