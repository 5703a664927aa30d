//! A world, and the one list of what happens in its tick.

use crate::input::{self, Input, StandardActions};
use crate::space::Space;
use crate::{cleanup, colliders, players, walking};
use rowcast_assets::Assets;
use rowcast_tables::rows::{Level, Player};
use rowcast_tables::{Content, Id, Information, NotFinite, Problem};
use std::sync::Arc;

/// Is told as each system ends. The host times systems this way, so that the simulation needs no
/// clock.
pub trait Probe {
    fn ended(&mut self, system: &'static str);
}

impl Probe for () {
    fn ended(&mut self, _: &'static str) {}
}

/// One game in play. All of its state is in `info`; every other field can be made again from that.
pub struct World {
    pub info: Information,
    content: Arc<Content>,
    assets: Arc<Assets>,
    actions: StandardActions,
    space: Space,
}

impl Clone for World {
    fn clone(&self) -> World {
        let (content, assets) = (self.content.clone(), self.assets.clone());
        let space = Space::new(&content, &assets, self.info.progress.level);
        World { info: self.info.clone(), actions: self.actions, content, assets, space }
    }
}

impl World {
    /// A new game with no players yet, in `level` or else in the game's first level, if it has one.
    pub fn new(
        content: Arc<Content>,
        assets: Arc<Assets>,
        level: Option<Id<Level>>,
    ) -> Result<World, Problem> {
        let first = content
            .levels
            .iter()
            .min_by_key(|(_, it)| (it.sequence.is_none(), it.sequence))
            .map(|(id, _)| id);
        let mut info = Information::new(content.clone())?;
        info.progress
            .edit(|progress| progress.level = level.or(first))
            .map_err(|it| it.problem(content.catalogue()))?;
        World::from_rows(info, assets)
    }

    /// The world that these rows describe. `assets` must be those of the rows' content.
    pub fn from_rows(info: Information, assets: Arc<Assets>) -> Result<World, Problem> {
        let content = info.content().clone();
        let space = Space::new(&content, &assets, info.progress.level);
        Ok(World { actions: StandardActions::new(&content)?, info, content, assets, space })
    }

    /// Goes on with other content of the same game. On an error, nothing has changed.
    pub fn reload(&mut self, content: Arc<Content>, assets: Arc<Assets>) -> Result<(), Problem> {
        let mut info = self.info.clone();
        for row in self.info.inputs.iter() {
            if content.input_actions.find(self.content.input_actions.key(row.action)).is_none() {
                info.inputs.remove(&(row.player, row.action));
            }
        }
        (self.actions, self.info) =
            (StandardActions::new(&content)?, info.carried_to(content.clone())?);
        if !content.agrees_with(&self.content, |it| colliders::TABLES.contains(&&*it.name)) {
            self.space = Space::new(&content, &assets, self.info.progress.level);
        }
        (self.content, self.assets) = (content, assets);
        Ok(())
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    pub fn assets(&self) -> &Arc<Assets> {
        &self.assets
    }

    pub fn actions(&self) -> &StandardActions {
        &self.actions
    }

    pub fn player(&self, number: u8) -> Option<&Player> {
        players::numbered(&self.info.players, number)
    }

    /// Adds a player at once. One who first appears in a tick's input joins in that tick.
    pub fn join(&mut self, number: u8) -> Result<(), Problem> {
        self.space.follow_level(&self.content, &self.assets, self.info.progress.level);
        players::join(&self.content, &self.space, &mut self.info, number)
            .map_err(|it| it.problem(self.content.catalogue()))
    }

    /// Runs one tick. A system whose write is refused ends the tick early.
    pub fn tick(&mut self, input: &Input, probe: &mut impl Probe) -> Result<(), Problem> {
        self.run_systems(input, probe).map_err(|it| it.problem(self.content.catalogue()))
    }

    fn run_systems(&mut self, input: &Input, probe: &mut impl Probe) -> Result<(), NotFinite> {
        let World { info, content, assets, actions, space } = self;

        space.follow_level(content, assets, info.progress.level);
        players::join_newcomers(content, space, info, input)?;
        players::look(content, actions, info, input)?;
        probe.ended("players");

        walking::advance(content, actions, space, info, input)?;
        players::recover_the_fallen(content, actions, space, info, input)?;
        probe.ended("collision");

        input::remember(content, info, input)?;
        cleanup::expire_events(content, info);
        info.clock.edit(|clock| clock.tick += 1)?;
        probe.ended("cleanup");
        Ok(())
    }
}
