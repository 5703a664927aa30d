//! A client of a server, and the one list of what it does in place of a tick.

use super::commands;
use super::playback::Playback;
use super::prediction::{Corrections, Prediction};
use rowcast_assets::Assets;
use rowcast_online::{Client, Closure, Command, Header, MOST_CHOICES, Pick, Reason, Report};
use rowcast_sim::{ChoiceKind, Input, Probe, World};
use rowcast_tables::rows::{ConnectionState, Event};
use rowcast_tables::{Code, Problem};
use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

/// How many commands should wait at the server, so that a late or a lost one is not missed.
const SPARE_COMMANDS: f64 = 2.5;
/// In seconds, between tries to join again.
const RETRY: i64 = 2;
const SILENCE: Duration = Duration::from_secs(1);

pub struct Guest {
    pub client: Client,
    assets: Arc<Assets>,
    /// None until it has first joined. They stand still while it is not connected.
    worlds: Option<(Prediction, Playback)>,
    /// Of the newest snapshot; none while it is not connected.
    header: Option<Header>,
    /// Whether the rows are of a world that has not been shown.
    is_new: bool,
    picks: VecDeque<Pick>,
    /// Why it is not connected, and the tick in which it calls again, if it will.
    pub closure: Option<Closure>,
    retry_at: Option<i64>,
    /// Since it first joined.
    pub ticks: i64,
    pub corrections: Corrections,
    pub snapshots: u64,
}

impl Guest {
    pub fn new(client: Client, assets: Arc<Assets>) -> Guest {
        Guest {
            client,
            assets,
            worlds: None,
            header: None,
            is_new: false,
            picks: VecDeque::new(),
            closure: None,
            retry_at: None,
            ticks: 0,
            corrections: Corrections::default(),
            snapshots: 0,
        }
    }

    /// Its player's number, once it has joined.
    pub fn number(&self) -> Option<u8> {
        self.worlds.as_ref().map(|it| it.0.number)
    }

    /// The world in which its own player is ahead of the server.
    pub fn foreseen(&self) -> Option<&World> {
        self.worlds.as_ref().map(|it| &it.0.world)
    }

    /// Takes what has come. Gives a world to show in place of any other, if it has joined one.
    pub fn receive(&mut self) -> Result<Option<World>, Problem> {
        self.client.receive();
        let mut has_rows = false;
        while let Some(report) = self.client.next_report() {
            match report {
                Report::Rows(header) => {
                    self.take(header)?;
                    has_rows = true;
                }
                Report::Closed(closure) => self.close(closure),
            }
        }
        let both = self.worlds.as_mut().zip(self.header.as_ref());
        if let Some(((prediction, playback), header)) = both.filter(|_| has_rows) {
            prediction.reconcile((&self.client.ledger, header), &mut self.corrections)?;
            self.client.ledger.forget_before(playback.oldest().min(header.base.unwrap_or(0)));
        }
        if self.retry_at.is_some_and(|it| it <= self.ticks) {
            self.call_again()?;
        }
        let rows = std::mem::take(&mut self.is_new).then(|| self.client.ledger.rows().clone());
        rows.map(|it| World::from_rows(it, self.assets.clone())).transpose()
    }

    pub fn call_again(&mut self) -> Result<(), Problem> {
        (self.retry_at, self.header) = (None, None);
        self.client.call_again()
    }

    fn take(&mut self, header: Header) -> Result<(), Problem> {
        let ledger = &self.client.ledger;
        match &mut self.worlds {
            Some((prediction, playback)) if header.base.is_some() && self.header.is_some() => {
                playback.add(ledger, prediction);
            }
            worlds => {
                let mut prediction = Prediction::new(ledger, self.assets.clone(), header.player)?;
                if let Some((old, _)) = worlds.take().filter(|_| self.header.is_some()) {
                    prediction = prediction.after(old);
                }
                (*worlds, self.is_new) = (Some((prediction, Playback::new(ledger))), true);
            }
        }
        (self.header, self.closure, self.snapshots) = (Some(header), None, self.snapshots + 1);
        Ok(())
    }

    /// While it tries again, the reason that stands is the first, unless a server gives another.
    fn close(&mut self, closure: Closure) {
        let rate = self.client.ledger.rows().content().setting.only().tick_rate;
        let may_pass = matches!(closure.reason, Reason::Stopped | Reason::Lost | Reason::Full);
        self.retry_at = may_pass.then_some(self.ticks + RETRY * rate);
        if self.closure.is_none() || closure.reason != Reason::Lost {
            self.closure = Some(closure);
        }
        (self.header, self.picks) = (None, VecDeque::new());
    }

    /// Sends the input of the player `own`, and brings `shown` up to date.
    pub fn tick(
        &mut self,
        (input, own): (&Input, u8),
        shown: &mut World,
        probe: &mut impl Probe,
    ) -> Result<(), Problem> {
        self.ticks += 1;
        let events = self.command(input, own)?;
        probe.ended("predict");
        self.show(events, shown, probe)
    }

    /// The same with no input, for a client that is not ready to play.
    pub fn stand_by(&mut self, shown: &mut World) -> Result<(), Problem> {
        self.show(None, shown, &mut ())
    }

    fn show(
        &mut self,
        events: Option<Vec<Event>>,
        shown: &mut World,
        probe: &mut impl Probe,
    ) -> Result<(), Problem> {
        self.client.transmit();
        probe.ended("send_input");
        if let Some((prediction, playback)) = &mut self.worlds {
            prediction.fade();
            playback.show((&self.client.ledger, prediction), events, shown)?;
        }
        let (state, report) =
            (self.state(), self.problem().map(|it| it.message).unwrap_or_default());
        let mut letters = report.chars();
        let report = String::from_iter(
            letters.next().into_iter().flat_map(char::to_uppercase).chain(letters),
        );
        let round_trip = self.client.traffic().round_trip.as_millis() as i64;
        let written = shown.info.connection.edit(|it| {
            (it.state, it.report) = (Some(state), report.into());
            it.round_trip = if self.ticks % 32 == 1 { round_trip } else { it.round_trip };
        });
        probe.ended("interpolate");
        written.map_err(|it| it.problem(shown.content().catalogue()))
    }

    /// Gives the events that it foresees; none if the server can take no command now.
    fn command(&mut self, input: &Input, own: u8) -> Result<Option<Vec<Event>>, Problem> {
        let Some((prediction, _)) = self.worlds.as_mut().filter(|_| self.header.is_some()) else {
            return Ok(None);
        };
        let choices =
            input.choices.iter().filter(|it| it.0 == own && it.1.kind != ChoiceKind::Save);
        self.picks.extend(choices.map(|it| commands::pick(&it.1)));
        if !self.client.has_room() {
            return Ok(None);
        }
        let (content, sent) = (prediction.world.content(), (&prediction.input, prediction.number));
        let mut command: Command = commands::change(content, (input, own), sent);
        command.picks.extend(std::iter::from_fn(|| self.picks.pop_front()).take(MOST_CHOICES));
        // A choice that is too long is dropped. Values that have no room follow in the next tick.
        while !Client::fits(&command) && command.picks.pop().is_some() {}
        while !Client::fits(&command) && command.values.pop().is_some() {}
        let events = prediction.foresee(&command)?;
        self.client.add(command);
        Ok(Some(events))
    }

    /// Multiplies the rate of its ticks, so that they keep step with the server's.
    pub fn pace(&self) -> f64 {
        let waiting = self.header.as_ref().map_or(SPARE_COMMANDS, |it| it.waiting.into());
        1.0 + ((SPARE_COMMANDS - waiting) * 0.01).max(-0.5)
    }

    pub fn state(&self) -> ConnectionState {
        match (self.closure.as_ref().map(|it| it.reason), self.client.silence()) {
            (Some(Reason::Stopped | Reason::Lost | Reason::Full), _) => ConnectionState::Lost,
            (Some(_), _) => ConnectionState::Refused,
            (None, Some(silence)) if silence < SILENCE => ConnectionState::Playing,
            (None, _) => ConnectionState::Waiting,
        }
    }

    /// Why it is not connected.
    pub fn problem(&self) -> Option<Problem> {
        let Closure { reason, words } = self.closure.as_ref()?;
        let server = format!("the server at {}", self.client.call.server);
        let refusal = format!("{server} cannot be joined: {words}");
        let (code, message, help) = match reason {
            Reason::Stopped => (Code::Online, format!("{server} has stopped"), None),
            Reason::Lost if self.worlds.is_none() => (
                Code::Online,
                refusal,
                Some("see that `rowcast serve` listens there, and that UDP can reach it"),
            ),
            Reason::Lost => (Code::Online, format!("{server} is lost: {words}"), None),
            Reason::Full => (Code::Online, refusal, None),
            Reason::Key => (
                Code::Key,
                refusal,
                Some(match self.client.call.key {
                    Some(_) => {
                        "give --key a copy of the server's file, or leave it out if the server is open"
                    }
                    None => "give --key a copy of the server's file",
                }),
            ),
            Reason::Version => {
                (Code::Version, refusal, Some("both need the same Rowcast, game, patches and mods"))
            }
            Reason::Removed => (Code::Online, format!("{server} has removed you: {words}"), None),
        };
        Some(help.into_iter().fold(Problem::new(code, message), Problem::help))
    }
}
