//! A world, and the one list of what happens in its tick.

use crate::agents;
use crate::combat::{health, hits, projectiles, weapons};
use crate::input::{self, Input, StandardActions};
use crate::rules::Rules;
use crate::scripts::{self, Remark, Scripts};
use crate::space::Space;
use crate::{
    ChoiceKind, Done, actions, animation, cameras, cleanup, foresight, interface, levels,
    modifiers, movers, physics, pickups, players, reloading, resuming, seats, spawns, sprays,
    triggers, using, walking,
};
use glam::Vec3;
use rowcast_assets::Assets;
use rowcast_tables::rows::{Event, Level, Mover, Player, PropState};
use rowcast_tables::{Content, Id, Information, Problem, RowId, Sweeper, TableSchema};
use std::sync::Arc;

/// Is told as each system ends. The host times systems this way, so that the simulation needs no
/// clock.
pub trait Probe {
    fn ended(&mut self, system: &'static str);
}

impl Probe for () {
    fn ended(&mut self, _: &'static str) {}
}

/// One game in play. All of its state is in `info`, but for the solver's memory of contacts, which
/// a [rebuild](World::rebuild) discards.
#[derive(Clone)]
pub struct World {
    pub info: Information,
    rules: Arc<Rules>,
    space: Space,
    scripts: Scripts,
    sweeper: Sweeper,
    minds: agents::Workspace,
}

impl World {
    /// A new game with no players yet, in `level` or else in the game's first level, if it has one.
    pub fn new(
        content: Arc<Content>,
        assets: Arc<Assets>,
        level: Option<Id<Level>>,
        seed: Option<u32>,
    ) -> Result<World, Problem> {
        let seed = seed.map_or(content.setting.only().seed, i64::from);
        let mut info = Information::new(content.clone())?;
        info.progress
            .edit(|it| (it.level, it.seed) = (level.or(content.first_level()), seed))
            .map_err(|it| it.problem(content.catalogue()))?;
        World::from_rows(info, assets)
    }

    /// The world that these rows describe. `assets` must be those of the rows' content.
    pub fn from_rows(mut info: Information, assets: Arc<Assets>) -> Result<World, Problem> {
        let rules = Arc::new(Rules::new(info.content().clone(), assets)?);
        levels::furnish(&rules, &mut info).map_err(|it| it.problem(rules.catalogue()))?;
        let (scripts, sweeper) = (Scripts::new(&rules)?, Sweeper::new(&info));
        Ok(World {
            space: Space::new(&rules, &info),
            scripts,
            sweeper,
            minds: Default::default(),
            info,
            rules,
        })
    }

    /// The same, for rows that were saved with other content. Tells what it had to change.
    pub fn from_old_rows(
        info: Information,
        assets: Arc<Assets>,
    ) -> Result<(World, Vec<Problem>), Problem> {
        let World { mut info, rules, .. } = World::from_rows(info, assets.clone())?;
        let notes = resuming::fit(&rules, &mut info).map_err(|it| it.problem(rules.catalogue()))?;
        Ok((World::from_rows(info, assets)?, notes))
    }

    /// A clone that takes the scripts' machine along, with whatever that has been through.
    pub fn fork(&mut self) -> World {
        let mut fork = self.clone();
        std::mem::swap(&mut fork.scripts, &mut self.scripts);
        fork
    }

    /// From here on it goes exactly as a world made from its rows would.
    pub fn rebuild(&mut self) {
        self.space = Space::new(&self.rules, &self.info);
    }

    /// Discards the scripts' machine, which holds no state. The next handler runs in a new one.
    pub fn restart_scripts(&mut self) {
        self.scripts.restart();
    }

    /// What scripts have printed, and how they have failed, since the last look.
    pub fn take_remarks(&mut self) -> Vec<Remark> {
        self.scripts.take_remarks()
    }

    /// Goes on with its own rows, carried to other content of the same game. On an error, nothing
    /// has changed.
    pub fn reload(&mut self, mut info: Information, assets: Arc<Assets>) -> Result<(), Problem> {
        let rules = Arc::new(Rules::new(info.content().clone(), assets)?);
        let scripts = Scripts::new(&rules)?;
        if rules.agrees_with(&self.rules, TableSchema::shapes_levels) {
            self.space.follow(&self.rules, &self.info);
            self.space.adopt(&info);
        } else {
            reloading::adapt(&rules, &self.rules, &mut info)
                .and_then(|()| levels::furnish(&rules, &mut info))
                .map_err(|it| it.problem(rules.catalogue()))?;
            self.space = Space::new(&rules, &info);
        }
        (self.scripts, self.sweeper) = (scripts, Sweeper::new(&info));
        (self.info, self.rules) = (info, rules);
        Ok(())
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.rules.content
    }

    pub fn assets(&self) -> &Arc<Assets> {
        &self.rules.assets
    }

    pub fn actions(&self) -> &StandardActions {
        &self.rules.controls
    }

    pub fn player(&self, number: u8) -> Option<&Player> {
        players::numbered(&self.info.players, number)
    }

    /// Whether a wall that blocks sight lies between an ear and a sound. The sound's own mover does
    /// not count, nor a wall that it is in. It changes nothing.
    pub fn muffles(&self, ear: Vec3, sound: Vec3, own: Option<Id<Mover>>) -> bool {
        let group = self.rules.sides.sight;
        group.is_some_and(|it| self.space.is_screened(&self.rules, it, [ear, sound], own))
    }

    /// Adds a player at once. One who first appears in a tick's input joins in that tick.
    pub fn join(&mut self, number: u8) -> Result<(), Problem> {
        players::join(&self.rules, &mut self.space, &mut self.info, number)
            .map_err(|it| it.problem(self.rules.catalogue()))
    }

    /// Sets a player down with their eyes as near to a place as there is room, facing a yaw.
    pub fn set_down(&mut self, number: u8, eye: Vec3, yaw: f32) -> Result<(), Problem> {
        let Some(body) = self.player(number).and_then(|it| self.info.bodies.get(&it.body)).cloned()
        else {
            return Ok(());
        };
        let feet = eye - Vec3::Y * self.rules.actors[body.actor].eye_height;
        self.space.follow(&self.rules, &self.info);
        players::place(&self.rules, &self.space, &mut self.info, body, (feet, yaw))
            .map_err(|it| it.problem(self.rules.catalogue()))
    }

    /// Gives the edges of the colliders within reach of a place, each with whether it is of a body or
    /// a prop.
    pub fn outline(&self, within: (Vec3, f32), line: &mut dyn FnMut([Vec3; 2], bool)) {
        self.space.outline(within, line);
    }

    /// Takes a player out of play, until they join again.
    pub fn part(&mut self, number: u8) -> Result<(), Problem> {
        players::part(&mut self.info, number).map_err(|it| it.problem(self.rules.catalogue()))
    }

    /// The number of the player whose online identity this is.
    pub fn number_of(&self, identity: &str) -> Option<u8> {
        seats::number_of(&self.info, identity)
    }

    /// A number for a newcomer, if one can be had.
    pub fn vacancy(&mut self) -> Option<u8> {
        seats::vacancy(&mut self.info)
    }

    /// Joins a player who is online.
    pub fn seat(&mut self, number: u8, identity: &str, name: Option<&str>) -> Result<(), Problem> {
        seats::take(&self.rules, &mut self.space, &mut self.info, (number, identity), name)
            .map_err(|it| it.problem(self.rules.catalogue()))
    }

    /// Goes on from rows that have been set back to an earlier tick.
    pub fn rewind(&mut self) {
        self.space.rewind(&self.rules, &self.info);
    }

    /// Runs as much of a tick as one player's client can know.
    pub fn foresee(&mut self, number: u8, input: &Input) -> Result<(), Problem> {
        foresight::advance(&self.rules, &mut self.space, &mut self.info, input, number)
            .map_err(|it| it.problem(self.rules.catalogue()))
    }

    /// For a world that is only shown: raises events as if in the tick that has just ended, with
    /// their particles.
    pub fn relate(&mut self, events: impl IntoIterator<Item = Event>) -> Result<(), Problem> {
        let World { info, rules, .. } = self;
        let relate = || {
            info.clock.edit(|clock| clock.tick -= 1)?;
            events.into_iter().try_for_each(|it| info.raise(it))?;
            sprays::advance(rules, info)?;
            cleanup::expire_events(rules, info, i64::MAX);
            info.clock.edit(|clock| clock.tick += 1)
        };
        relate().map_err(|it| it.problem(self.rules.catalogue()))
    }

    /// The mover that a prop rests on, itself or through others.
    pub fn mover_under(&self, prop: RowId<PropState>) -> Option<Id<Mover>> {
        self.space.mover_under(prop, Vec3::Y)
    }

    /// Runs one tick. A system whose write is refused ends the tick early.
    pub fn tick(&mut self, input: &Input, probe: &mut impl Probe) -> Result<(), Problem> {
        if input.choices.iter().any(|it| it.1.kind == ChoiceKind::Save) {
            self.rebuild();
        }
        self.run_systems(input, probe).map_err(|it| it.problem(self.rules.catalogue()))
    }

    /// Movers and props go before bodies, so that a body walks among things that are where this
    /// tick leaves them. Scripts go after all that changes play, and so hear of its events in the
    /// tick that raised them.
    fn run_systems(&mut self, input: &Input, probe: &mut impl Probe) -> Done {
        let World { info, rules, space, scripts, sweeper, minds } = self;
        scripts.start_tick();

        players::advance(rules, space, info, input)?;
        probe.ended("players");

        actions::advance(rules, space, info, scripts, input)?;
        levels::change(rules, space, info)?;
        spawns::respawn(rules, info)?;
        probe.ended("actions");

        space.follow(rules, info);
        pickups::settle(rules, space, info)?;
        movers::advance(rules, space, info)?;
        probe.ended("movers");

        physics::advance(rules, space, info)?;
        probe.ended("physics");

        let drives = agents::advance(rules, space, info, minds)?;
        probe.ended("ai");

        walking::advance(rules, space, info, input, drives)?;
        probe.ended("collision");

        triggers::advance(rules, space, info)?;
        pickups::advance(rules, space, info)?;
        probe.ended("triggers");

        cameras::advance(rules, space, info, input)?;
        using::advance(rules, space, info, input)?;
        probe.ended("camera");

        let mut landings = Vec::new();
        weapons::advance(rules, space, info, input, &mut landings)?;
        projectiles::advance(rules, space, info, &mut landings)?;
        hits::land(rules, space, info, scripts, landings)?;
        probe.ended("projectiles");

        health::advance(rules, space, info)?;
        modifiers::expire(info);
        probe.ended("health");

        let edges = scripts.edges(info, input);
        input::remember(rules, info, input)?;
        scripts::ring_timers(info)?;
        scripts.advance(rules, space, info, edges)?;
        probe.ended("scripts");

        animation::advance(rules, space, info)?;
        probe.ended("animation");

        interface::advance(rules, info)?;
        probe.ended("dialogue");

        sprays::advance(rules, info)?;
        probe.ended("billboards");

        sweeper.sweep(info);
        let handled = info.progress.handled;
        cleanup::expire_events(rules, info, handled);
        info.clock.edit(|clock| clock.tick += 1)?;
        probe.ended("cleanup");
        Ok(())
    }
}
