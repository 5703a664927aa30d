//! Raising events, and reading each of them exactly once.

use super::history::History;
use crate::rows::{Event, EventKind};
use crate::{InfoTables, Information, NotFinite, RowId};

impl Event {
    /// One that is yet to be raised, and has no details.
    pub fn of(kind: EventKind) -> Event {
        Event::new(RowId::new(0), 0, kind)
    }
}

impl InfoTables {
    /// Gives the event its id, and records it as happening in the running tick.
    pub fn raise(&mut self, event: Event) -> Result<(), NotFinite> {
        let id = self.counter.take()?;
        self.events.put(Event { id, tick: self.clock.tick, level: self.progress.level, ..event })
    }

    /// Those that the running tick has raised so far, oldest first.
    pub fn this_ticks_events(&self) -> impl Iterator<Item = &Event> {
        let earlier = self.events.iter().rev().find(|it| it.tick != self.clock.tick);
        self.events.after(&earlier.map_or(RowId::new(0), |it| it.id))
    }
}

/// One reader's place among the events. A reader that looks at least once a second of game time
/// misses none.
#[derive(Clone, Debug, Default)]
pub struct EventCursor {
    last_seen: i64,
    history: Option<History>,
}

impl EventCursor {
    /// The events that this reader has not seen, oldest first.
    pub fn read<'a>(&mut self, info: &'a Information) -> impl Iterator<Item = &'a Event> + use<'a> {
        // A world loaded from an earlier moment gives out again ids that this reader has seen.
        if info.history.replaces(&mut self.history) {
            self.last_seen = self.last_seen.min(info.history.first_id() - 1);
        }
        let events = &info.events;
        let unseen = events.after(&RowId::new(self.last_seen));
        self.last_seen = events.iter().next_back().map_or(self.last_seen, |event| event.id.get());
        unseen
    }
}
