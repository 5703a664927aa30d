//! One game in play.

use crate::{Code, Game, Problem, Problems, Table, internal};
use rowcast_sim::{Choice, Input, Remark};
use rowcast_store::{Edition, write_save};
use rowcast_tables::{Audience, Information};
use std::path::Path;
use std::sync::Arc;

/// The INFORMATION tables of one game in play. Worlds are independent values: make as many as you
/// like, on any thread.
#[derive(Clone)]
pub struct World {
    simulation: rowcast_sim::World,
    input: Input,
    edition: Arc<Edition>,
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
        Ok(World::of(game, simulation))
    }

    /// A world that goes on exactly as the dumped one does after a [rebuild](World::rebuild), with
    /// the same input held.
    pub fn from_dump(game: &Game, dump: &Dump) -> Result<World, Problem> {
        let info = Information::load(game.content.clone(), &dump.0)?;
        Ok(World::of(game, rowcast_sim::World::from_rows(info, game.assets.clone())?))
    }

    /// The world of a save, brought up to date with the game, and warnings of what that changed.
    /// It is an error if anything would be lost. The file is never written to.
    pub fn load(game: &Game, save: impl AsRef<Path>) -> Result<(World, Vec<Problem>), Problems> {
        let (simulation, warnings) = internal::load(game, save.as_ref())?.accept(false)?;
        Ok((World::of(game, simulation), warnings))
    }

    /// Writes a save, whole or not at all, and then does a [rebuild](World::rebuild). So it goes on
    /// exactly as a world that [loads](World::load) the save.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<(), Problem> {
        write_save((path.as_ref(), None), &self.simulation.info.snapshot(), &self.edition, None)?;
        self.rebuild();
        Ok(())
    }

    fn of(game: &Game, simulation: rowcast_sim::World) -> World {
        World { input: Input::resumed(&simulation.info), simulation, edition: game.edition.clone() }
    }

    /// Sets an action of `db_input_action` from the next tick on: 0 to 1 for a button, degrees for
    /// an angle. Players are numbered from 1, and a new number joins the game.
    pub fn set_input(&mut self, player: u8, action: &str, value: f32) -> Result<(), Problem> {
        let action = Input::check(self.simulation.content(), action, value)?;
        self.input.set(numbered(player)?, action, value);
        Ok(())
    }

    /// Makes a choice in the interface, in the next tick. It is named as in an input file:
    /// `click:WIDGET`, `reply:REPLY`, `next:LINE` or `close:SCREEN`. `value` is a slider's, or else
    /// 1; `row` is the key of the widget's row, if it has one.
    pub fn choose(
        &mut self,
        player: u8,
        choice: &str,
        value: f64,
        row: Option<&str>,
    ) -> Result<(), Problem> {
        let read =
            Choice::read(self.simulation.content(), choice, value, row)?.ok_or_else(|| {
                Problem::new(Code::UnknownKey, format!("{choice:?} is no choice"))
                    .help("start it with click:, reply:, next: or close:")
            })?;
        self.input.choices.push((numbered(player)?, read));
        Ok(())
    }

    /// Runs one fixed step. A script that fails does not make it fail.
    pub fn tick(&mut self) -> Result<(), Problem> {
        let ticked = self.simulation.tick(&self.input, &mut ());
        self.input.choices.clear();
        ticked
    }

    /// The errors of scripts' handlers since the last call; at most 1,000.
    pub fn take_script_errors(&mut self) -> Vec<Problem> {
        let fault = |it| if let Remark::Fault(problem) = it { Some(problem) } else { None };
        self.simulation.take_remarks().into_iter().filter_map(fault).collect()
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

fn numbered(player: u8) -> Result<u8, Problem> {
    match player {
        0 => Err(Problem::new(Code::FailedCheck, "players are numbered from 1")),
        _ => Ok(player),
    }
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World").field("ticks", &self.ticks()).finish_non_exhaustive()
    }
}
