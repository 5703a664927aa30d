//! One game in play.

use crate::{Code, Game, Problem, Table, internal};
use rowcast_sim::Input;
use rowcast_tables::{Audience, Information};

/// The INFORMATION tables of one game in play. Worlds are independent values: make as many as you
/// like, on any thread.
#[derive(Clone)]
pub struct World {
    simulation: rowcast_sim::World,
    input: Input,
}

/// A copy of a world's INFORMATION tables. It holds keys, so it also fits a later version of the
/// game's content.
#[derive(Clone, Debug, PartialEq)]
pub struct Dump(rowcast_tables::Dump);

impl World {
    /// A new game in the first level, with player 1 at its start. A game with no level gives a
    /// world with no player.
    pub fn new(game: &Game) -> Result<World, Problem> {
        World::start(game, None)
    }

    /// A new game in the level with this key, with player 1 at its start.
    pub fn in_level(game: &Game, level: &str) -> Result<World, Problem> {
        World::start(game, Some(level))
    }

    fn start(game: &Game, level: Option<&str>) -> Result<World, Problem> {
        let mut simulation = internal::simulation(game, level, None)?;
        simulation.join(1)?;
        Ok(World::of(simulation))
    }

    /// A world that goes on exactly as the dumped one does after a [rebuild](World::rebuild), with
    /// the same input held.
    pub fn from_dump(game: &Game, dump: &Dump) -> Result<World, Problem> {
        let info = Information::load(game.content.clone(), &dump.0)?;
        Ok(World::of(rowcast_sim::World::from_rows(info, game.assets.clone())?))
    }

    fn of(simulation: rowcast_sim::World) -> World {
        World { input: Input::resumed(&simulation.info), simulation }
    }

    /// Sets an action of `db_input_action` from the next tick on: 0 to 1 for a button, degrees for
    /// an angle. Players are numbered from 1, and a new number joins the game.
    pub fn set_input(&mut self, player: u8, action: &str, value: f32) -> Result<(), Problem> {
        if player == 0 {
            return Err(Problem::new(Code::FailedCheck, "players are numbered from 1"));
        }
        self.input.set(player, Input::check(self.simulation.content(), action, value)?, value);
        Ok(())
    }

    /// Runs one fixed step.
    pub fn tick(&mut self) -> Result<(), Problem> {
        self.simulation.tick(&self.input, &mut ())
    }

    /// Makes the physics solver forget its contacts, which are the one thing that a dump lacks.
    pub fn rebuild(&mut self) {
        self.simulation.rebuild();
    }

    /// `playing`, `won` or `lost`.
    pub fn outcome(&self) -> &'static str {
        self.simulation.info.progress.outcome.word()
    }

    /// How many ticks have run.
    pub fn ticks(&self) -> u64 {
        self.simulation.info.clock.tick as u64
    }

    /// The hash of its INFORMATION tables, in hexadecimal, as `rowcast run --report` gives it.
    pub fn hash(&self) -> String {
        self.simulation.info.hash().to_string()
    }

    /// A copy of all its state.
    pub fn dump(&self) -> Dump {
        Dump(self.simulation.info.dump(Audience::Save))
    }

    /// Any table: fixed or INFORMATION, the engine's or the game's own.
    pub fn table(&self, name: &str) -> Result<Table<'_>, Problem> {
        Table::named(self.simulation.content(), Some(&self.simulation.info), name)
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World").field("ticks", &self.ticks()).finish_non_exhaustive()
    }
}
