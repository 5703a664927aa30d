//! Makes a session a server's client, and tells the user how that goes.

use super::identity::identity;
use super::{join_key, resolve, version};
use crate::arguments::{Hosting, Run};
use crate::output::{note, tell};
use rowcast::{Game, Problem, internal};
use rowcast_cluster::Address;
use rowcast_host::{Guest, Session};
use rowcast_online::{Call, Client, Closure, Link, Reason, Udp};
use serde_json::{Value, json};
use std::time::Duration;

const LOOK: Duration = Duration::from_millis(2);
/// How long a kiosk waits before it tries again to join for the first time.
const RETRY: Duration = Duration::from_secs(2);

pub struct Joined {
    _turn: Option<std::fs::File>,
    /// Whether it stays when the connection ends. There is then a screen to say so, or a kiosk.
    stays: bool,
    told: Option<Closure>,
}

impl Joined {
    pub fn start(
        game: &Game,
        address: &Address,
        (run, hosting): (&Run, Option<&Hosting>),
    ) -> Result<(Session, Joined), Problem> {
        let (content, name) = (internal::content(game), run.joining.name.clone());
        let own_key = hosting.and_then(|it| it.server_key.as_ref());
        let key = own_key.or(run.joining.key.as_ref()).map(|it| join_key(it)).transpose()?;
        // A master that listens has a key for its nodes, whether or not the server has one.
        let insists = key.is_some() && (own_key.is_some() || hosting.is_none_or(|it| it.local));
        let id = content.game.keys().next().unwrap_or_default();
        let (server, (identity, turn)) = (resolve(address)?, identity(id, name.as_deref())?);
        let link = Link::calling(Box::new(Udp::towards(server)?)).tended()?;
        let call = Call { server, key, insists, identity, name, version: version(game) };
        let mut guest =
            Guest::new(Client::new(link, call, content.clone())?, internal::assets(game).clone());
        let mut joined = Joined { _turn: turn, stays: run.kiosk || !run.headless, told: None };
        loop {
            if let Some(world) = guest.receive()? {
                greet(&guest);
                return Ok((Session::online(world, guest)?, Joined { told: None, ..joined }));
            }
            if let Some(problem) = guest.problem() {
                if !run.kiosk {
                    return Err(problem);
                }
                if std::mem::replace(&mut joined.told, guest.closure.take()) != joined.told {
                    tell(&[problem.warning().help("the kiosk goes on trying")]);
                }
                std::thread::sleep(RETRY);
                guest.call_again()?;
            }
            guest.client.transmit();
            std::thread::sleep(LOOK);
        }
    }

    pub fn attend(&mut self, session: &mut Session) -> Result<(), Problem> {
        let Some(guest) = session.guest.as_ref().filter(|it| it.closure != self.told) else {
            return Ok(());
        };
        self.told.clone_from(&guest.closure);
        let has_stopped = self.told.as_ref().is_some_and(|it| it.reason == Reason::Stopped);
        match guest.problem() {
            None => greet(guest),
            Some(problem) if self.stays => tell(&[problem.warning()]),
            Some(problem) if has_stopped => {
                note(problem.message);
                session.has_quit = true;
            }
            Some(problem) => return Err(problem),
        }
        Ok(())
    }
}

fn greet(guest: &Guest) {
    let own = guest.foreseen().zip(guest.number()).and_then(|(world, it)| world.player(it));
    if let Some(player) = own {
        let (server, name) = (guest.client.call.server, player.name.as_deref().unwrap_or_default());
        note(format_args!("joined {server} as player {} ({name})", player.number));
    }
}

/// For the report. The state is that of the last tick, however long a screenshot has taken since.
pub fn figures(session: &Session) -> Value {
    let Some(guest) = &session.guest else { return Value::Null };
    let traffic = guest.client.traffic();
    json!({
        "player": guest.number(),
        "state": session.world.info.connection.state.unwrap_or(guest.state()).word(),
        "ticks": guest.ticks,
        "snapshots": guest.snapshots,
        "bytes_received": traffic.received,
        "bytes_sent": traffic.sent,
        "round_trip_ms": traffic.round_trip.as_secs_f64() * 1e3,
        "corrections": guest.corrections.count,
        "largest_correction": guest.corrections.largest,
    })
}
