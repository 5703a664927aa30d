//! A client's own player, ahead of the server: the newest snapshot, and on top of it each command
//! that the server has yet to answer.

use super::commands;
use glam::Vec3;
use rowcast_assets::Assets;
use rowcast_online::{Command, Header};
use rowcast_sim::{Input, World, is_foreseeable};
use rowcast_tables::rows::{Body, Event, EventKind, Mover};
use rowcast_tables::{Id, InfoTables, Ledger, NotFinite, Problem, Projection, RowId};
use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

/// In seconds: the time in which an error fades to a third.
const FADING: f32 = 0.1;
/// A larger error is a teleport, and is shown at once: in metres, and in a mover's stops.
const LEAP: f32 = 2.0;
const MOVERS_LEAP: f32 = 0.5;
/// The ids of own projectiles start here. Those that prediction gives differ each time.
const FIRST_SHOT: i64 = 1 << 60;

/// How far snapshots have shown the player to be from where they were foreseen, teleports aside.
#[derive(Clone, Copy, Debug, Default)]
pub struct Corrections {
    /// Of over a millimetre.
    pub count: u64,
    /// In metres.
    pub largest: f32,
}

pub struct Prediction {
    pub world: World,
    pub number: u8,
    projection: Projection,
    /// As the newest command has left it.
    pub input: Input,
    /// Each with the count of commands that ends with it.
    unanswered: VecDeque<(u64, Input)>,
    /// What is added to the place of the body, and of each mover, in the last tick and in this.
    error: [Vec3; 2],
    mover_errors: BTreeMap<Id<Mover>, [f32; 2]>,
    /// The kind of each event that has been shown early, and the count of commands then.
    foretold: VecDeque<(EventKind, u64)>,
    count: u64,
}

impl Prediction {
    pub fn new(ledger: &Ledger, assets: Arc<Assets>, number: u8) -> Result<Prediction, Problem> {
        Ok(Prediction {
            world: World::from_rows(ledger.rows().clone(), assets)?,
            number,
            projection: Projection::default(),
            input: Input::default(),
            unanswered: VecDeque::new(),
            error: [Vec3::ZERO; 2],
            mover_errors: BTreeMap::new(),
            foretold: VecDeque::new(),
            count: 0,
        })
    }

    /// For a new world on the same connection, whose commands go on.
    pub fn after(self, old: Prediction) -> Prediction {
        Prediction { input: old.input, unanswered: old.unanswered, count: old.count, ..self }
    }

    pub fn body(&self) -> Option<&Body> {
        self.world.info.bodies.get(&self.world.player(self.number)?.body)
    }

    /// Gives the events that the player should see and hear at once.
    pub fn foresee(&mut self, command: &Command) -> Result<Vec<Event>, Problem> {
        let values = Command { values: command.values.clone(), picks: Vec::new() };
        commands::obey(self.world.content(), &values, &mut self.input, self.number)?;
        self.count += 1;
        self.unanswered.push_back((self.count, self.input.clone()));
        let last = RowId::new(self.world.info.counter.next_id - 1);
        self.world.foresee(self.number, &self.input)?;
        let (body, events) = (self.body().map_or(0, |it| it.id.get()), &self.world.info.events);
        let events =
            Vec::from_iter(events.after(&last).filter(|it| is_foreseeable(it, body)).cloned());
        self.foretold.extend(events.iter().map(|it| (it.kind, self.count)));
        Ok(events)
    }

    /// Whether an event of the server's has been shown already. Each that has answers for one.
    pub fn has_foretold(&mut self, event: &Event) -> bool {
        let is_own = self.body().is_some_and(|it| is_foreseeable(event, it.id.get()));
        let at = self.foretold.iter().position(|it| is_own && it.0 == event.kind);
        at.and_then(|it| self.foretold.remove(it)).is_some()
    }

    /// Starts again from the ledger's newest rows, which `header` came with.
    pub fn reconcile(
        &mut self,
        (ledger, header): (&Ledger, &Header),
        corrections: &mut Corrections,
    ) -> Result<(), Problem> {
        let places =
            |it: &World| BTreeMap::from_iter(it.info.movers.iter().map(|it| (it.mover, it.place)));
        let (before, movers) = (self.body().map(|it| (it.level, it.position)), places(&self.world));
        ledger.project(ledger.number(), &mut self.world.info, &mut self.projection);
        self.world.rewind();
        self.unanswered.retain(|it| it.0 > header.taken);
        let patience = self.world.content().setting.only().tick_rate as u64 / 4;
        self.foretold.retain(|it| it.1 + patience > header.taken);
        self.unanswered.iter().try_for_each(|it| self.world.foresee(self.number, &it.1))?;

        let both = before.zip(self.body()).filter(|(before, now)| before.0 == now.level);
        match both.map(|(before, now)| before.1 - now.position).filter(|it| it.length() < LEAP) {
            Some(error) => {
                self.error[1] += error;
                corrections.count += u64::from(error.length() > 1e-3);
                corrections.largest = corrections.largest.max(error.length());
            }
            None => self.error = [Vec3::ZERO; 2],
        }
        for (mover, place) in places(&self.world) {
            let error = movers.get(&mover).unwrap_or(&0.0) - place;
            if error != 0.0 && error.abs() < MOVERS_LEAP {
                self.mover_errors.entry(mover).or_default()[1] += error;
            }
        }
        Ok(())
    }

    /// Lets a tick pass for the errors.
    pub fn fade(&mut self) {
        let part = (-1.0 / (FADING * self.world.content().setting.only().tick_rate as f32)).exp();
        let faded = self.error[1] * part;
        self.error = [self.error[1], if faded.length() < 1e-4 { Vec3::ZERO } else { faded }];
        self.mover_errors.retain(|_, it| {
            *it = [it[1], it[1] * part];
            it[0].abs() > 1e-4
        });
    }

    /// Where a mover is shown.
    pub fn place_of(&self, mover: Id<Mover>) -> f32 {
        let error = self.mover_errors.get(&mover).map_or(0.0, |it| it[1]);
        self.world.info.movers.get(&mover).map_or(0.0, |it| it.place) + error
    }

    /// Writes the player's own rows, and the movers that they walk among, over rows of an earlier
    /// time. Unless it `has_ticked`, all stands still.
    pub fn lay_over(&self, shown: &mut InfoTables, has_ticked: bool) -> Result<(), NotFinite> {
        let (own, now) = (&self.world.info, shown.clock.tick);
        let Some((player, body)) = self.world.player(self.number).zip(self.body()) else {
            return Ok(());
        };
        let earlier = |tick: i64| tick.saturating_add(now - own.clock.tick);
        for mut row in own.movers.iter().cloned() {
            let error = self.mover_errors.get(&row.mover).copied().unwrap_or_default();
            (row.last_place, row.place) = (row.last_place + error[0], row.place + error[1]);
            row.last_place = if has_ticked { row.last_place } else { row.place };
            shown.movers.put(row)?;
        }
        let mut row = body.clone();
        (row.last, row.position) = (row.last + self.error[0], row.position + self.error[1]);
        row.last = if has_ticked { row.last } else { row.position };
        row.died_at = row.died_at.map(|it| it.min(now));
        shown.bodies.put(row)?;
        shown.players.put(player.clone())?;
        own.cameras.get(&player.id).map_or(Ok(()), |it| shown.cameras.put(it.clone()))?;

        shown
            .inventories
            .retain(|it| it.body != body.id || own.inventories.get(&(it.body, it.item)).is_some());
        for mut row in own.inventories.within(|it| it.0.cmp(&body.id)).cloned() {
            row.ready_at = earlier(row.ready_at);
            shown.inventories.put(row)?;
        }
        if let Some(mut row) = own.hands.get(&body.id).cloned() {
            (row.since, row.until) = (earlier(row.since), earlier(row.until));
            shown.hands.put(row)?;
        }
        let shooter = Some(body.id.get());
        shown.projectiles.retain(|it| it.shooter != shooter);
        for (at, mut row) in
            own.projectiles.iter().filter(|it| it.shooter == shooter).cloned().enumerate()
        {
            let ends = row.until.wrapping_sub(own.clock.tick).wrapping_add(self.count as i64)
                & 0xffff_ffff;
            let mut ids = (FIRST_SHOT + (ends << 20)..).map(RowId::new).take(at + 1);
            row.id = ids.find(|it| shown.projectiles.get(it).is_none()).unwrap_or(row.id);
            row.until = earlier(row.until);
            row.last = if has_ticked { row.last } else { row.position };
            shown.projectiles.put(row)?;
        }
        Ok(())
    }
}
