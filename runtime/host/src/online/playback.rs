//! The moment at which a client shows all but its own player: far enough behind the newest
//! snapshot that the next has mostly come in time.

use super::gliding::{Glider, Keyframe};
use super::prediction::Prediction;
use rowcast_sim::World;
use rowcast_tables::rows::Event;
use rowcast_tables::{Information, Ledger, Problem, Projection, RowId};
use std::collections::VecDeque;

/// The shown world makes these tables' rows itself, so that an event can be shown early.
const OWN_TABLES: [&str; 3] = ["info_event", "info_spray", "info_counter"];
/// In seconds. The margin is judged by its least over about so long.
const MEMORY: f64 = 2.0;
/// In seconds. One who is further behind than this skips ahead.
const FURTHEST_BEHIND: f64 = 1.0;

pub struct Playback {
    /// The one that is shown, and those after it.
    keyframes: VecDeque<Keyframe>,
    /// In the server's ticks.
    moment: f64,
    /// The least that it has been behind the newest snapshot, in this stretch and in the last; and
    /// the ticks into this.
    margins: [f64; 2],
    ticks: f64,
    projection: Projection,
    glider: Glider,
    /// Those that have come and are not yet due, and the id of the newest.
    events: VecDeque<Event>,
    last_event: RowId<Event>,
}

impl Playback {
    pub fn new(ledger: &Ledger) -> Playback {
        let (rows, catalogue) = (ledger.rows(), ledger.rows().content().catalogue());
        let spared = OWN_TABLES.iter().filter_map(|it| catalogue.find(it).ok());
        Playback {
            keyframes: [Keyframe::of(ledger, None)].into(),
            moment: rows.clock.tick as f64,
            margins: [0.0; 2],
            ticks: 0.0,
            projection: Projection::sparing(spared.collect()),
            glider: Glider::default(),
            events: VecDeque::new(),
            last_event: RowId::new(rows.counter.next_id - 1),
        }
    }

    /// The number of the oldest snapshot that it needs.
    pub fn oldest(&self) -> u64 {
        self.keyframes[0].number
    }

    /// Takes the snapshot that the ledger has just read.
    pub fn add(&mut self, ledger: &Ledger, prediction: &mut Prediction) {
        for event in ledger.rows().events.after(&self.last_event) {
            self.last_event = event.id;
            self.events.extend((!prediction.has_foretold(event)).then(|| event.clone()));
        }
        let keyframe = Keyframe::of(ledger, self.keyframes.back());
        // The player is in the new level at once, so all else must be.
        if self
            .keyframes
            .back()
            .is_some_and(|it| it.level != keyframe.level || it.tick > keyframe.tick)
        {
            self.keyframes.clear();
            self.moment = keyframe.tick as f64;
        }
        self.keyframes.push_back(keyframe);
    }

    /// It waits for a late snapshot, and so falls further behind; and it hurries a little while it
    /// has more than one snapshot's time to spare.
    fn go_on(&mut self, info: &Information) {
        let setting = info.content().setting.only();
        let (rate, newest) =
            (setting.tick_rate as f64, self.keyframes[self.keyframes.len() - 1].tick as f64);
        let (interval, least) =
            ((rate / setting.snapshot_rate as f64).ceil(), self.margins[0].min(self.margins[1]));
        let pace = 1.0 + ((least - interval - 0.5) * 0.01).clamp(-0.05, 0.5);
        self.moment = (self.moment + pace).min(newest);
        if newest - self.moment > FURTHEST_BEHIND * rate {
            self.moment = newest - 2.0 * interval;
        }
        self.ticks = (self.ticks + 1.0) % (rate * MEMORY / 2.0).ceil();
        self.margins = match (self.margins, newest - self.moment) {
            ([this, _], margin) if self.ticks == 0.0 => [margin, this],
            ([this, last], margin) => [this.min(margin), last],
        };
        // The newest rows of all are shown too, once no more come.
        while self.keyframes.get(1).is_some_and(|it| it.tick as f64 <= self.moment) {
            self.keyframes.pop_front();
        }
    }

    /// Lets a tick pass in the world that is shown, with these events of the player's own.
    pub fn show(
        &mut self,
        (ledger, prediction): (&Ledger, &Prediction),
        own: Option<Vec<Event>>,
        shown: &mut World,
    ) -> Result<(), Problem> {
        self.go_on(ledger.rows());
        let (from, to, now) =
            (&self.keyframes[0], self.keyframes.get(1), self.moment.round() as i64);
        let level = shown.info.progress.level;
        ledger.project(from.number, &mut shown.info, &mut self.projection);
        if level != shown.info.progress.level {
            shown.info.sprays.retain(|_| false);
        }
        let part =
            to.map_or(0.0, |to| (self.moment - from.tick as f64) / (to.tick - from.tick) as f64);
        (shown.info.clock.edit(|it| it.tick = now))
            .and_then(|()| self.glider.pose(&mut shown.info, (from, to, part as f32), prediction))
            .and_then(|()| prediction.lay_over(&mut shown.info, own.is_some()))
            .map_err(|it| it.problem(shown.content().catalogue()))?;
        let due = std::iter::from_fn(|| self.events.pop_front_if(|it| it.tick < now));
        shown.relate(due.chain(own.into_iter().flatten()))
    }
}
