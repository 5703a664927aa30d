//! A session whose world is a server's.

use super::{LOCAL_PLAYER, Session};
use crate::Guest;
use rowcast_sim::{Input, Probe, World};
use rowcast_tables::rows::ConnectionState;
use rowcast_tables::{Information, Problem};

/// In seconds. A server does not slow down for a slow machine, so that must make up more.
const ONLINE_CATCH_UP: f32 = 0.5;

impl Session {
    /// `world` is what the guest gave on joining.
    pub fn online(mut world: World, guest: Guest) -> Result<Session, Problem> {
        let written = world.info.connection.edit(|it| it.state = Some(ConnectionState::Playing));
        written.map_err(|it| it.problem(world.content().catalogue()))?;
        Session::of(world, Input::default(), Some(guest))
    }

    /// Those that a save and a hash are of. Online, they are the server's as they last came.
    pub fn rows(&self) -> &Information {
        self.guest.as_ref().map_or(&self.world.info, |it| it.client.ledger.rows())
    }

    pub(super) fn most_catch_up(&self) -> f32 {
        let usual = self.world.content().setting.only().max_catch_up;
        if self.guest.is_some() { usual.max(ONLINE_CATCH_UP) } else { usual }
    }

    pub(super) fn hear_server(&mut self) -> Result<(), Problem> {
        let Some(guest) = &mut self.guest else {
            return Ok(());
        };
        self.profiler.restart();
        let world = guest.receive()?;
        self.profiler.ended("reconcile");
        world.map_or(Ok(()), |it| self.replace_world(it))
    }

    /// Keeps up with the server, if there is one, while the game has yet to start here.
    pub fn stand_by(&mut self) -> Result<(), Problem> {
        self.hear_server()?;
        self.guest.as_mut().map_or(Ok(()), |it| it.stand_by(&mut self.world))
    }

    /// Readies a world to take the place of the session's own, and gives the input that play goes
    /// on from. A server starts each player with none.
    pub(super) fn enter(&self, world: &mut World) -> Result<Input, Problem> {
        match (&self.guest, &self.replay) {
            (None, _) => world.join(LOCAL_PLAYER).map(|()| Input::resumed(&world.info)),
            (Some(_), Some(_)) => Ok(self.input.clone()),
            (Some(_), None) => Ok(Input::default()),
        }
    }
}
