//! Who meets whom: `db_group` and `db_meeting` as bit masks.

use crate::rules::engine_row;
use rapier3d::prelude::{Group as Bits, InteractionGroups, InteractionTestMode};
use rowcast_tables::rows::{Body, Group};
use rowcast_tables::{Code, Content, Id, InfoTables, Problem};

const MOST_GROUPS: usize = u32::BITS as usize;

pub struct Groups {
    /// By group index, a bit for each group that it meets.
    met: Vec<u32>,
    /// That of a body which is no player's, unless its kind names another.
    pub actor: Id<Group>,
    player: Id<Group>,
    /// That of the rays by which players point at things and use them.
    pub usable: Id<Group>,
}

impl Groups {
    pub fn new(content: &Content) -> Result<Groups, Problem> {
        if content.groups.len() > MOST_GROUPS {
            let problem = Problem::new(Code::Limit, format!("there are over {MOST_GROUPS} groups"));
            return Err(problem.table("db_group"));
        }
        let [mut met, mut refused] = [(); 2].map(|()| vec![0; content.groups.len()]);
        for (_, row) in content.meetings.iter() {
            let masks = if row.meets { &mut met } else { &mut refused };
            masks[row.first.index()] |= 1 << row.second.index();
            masks[row.second.index()] |= 1 << row.first.index();
        }
        met.iter_mut().zip(refused).for_each(|(met, refused)| *met &= !refused);
        let find = |key| engine_row(&content.groups, "db_group", key);
        Ok(Groups { met, actor: find("actor")?, player: find("player")?, usable: find("usable")? })
    }

    pub fn meet(&self, first: Id<Group>, second: Id<Group>) -> bool {
        self.met[first.index()] >> second.index() & 1 == 1
    }

    pub fn of_body(&self, content: &Content, info: &InfoTables, body: &Body) -> Id<Group> {
        content.actors[body.actor].collides_as.unwrap_or_else(|| {
            if info.players.iter().any(|it| it.body == body.id) { self.player } else { self.actor }
        })
    }

    /// The same as rapier has it.
    pub fn masks(&self, group: Id<Group>) -> InteractionGroups {
        let [own, met] = [1 << group.index(), self.met[group.index()]].map(Bits::from_bits_retain);
        InteractionGroups::new(own, met, InteractionTestMode::And)
    }
}
