//! Raising events, and reading each of them exactly once.

use crate::rows::{Event, EventKind};
use crate::{InfoTables, NotFinite, RowId, Rows};

impl InfoTables {
    /// Records that something happened to `subject` in the running tick.
    pub fn raise<T>(&mut self, kind: EventKind, subject: RowId<T>) -> Result<(), NotFinite> {
        let id = self.counter.take()?;
        self.events.put(Event::new(id, self.clock.tick, kind, subject.get()))
    }
}

/// One reader's place among the events. A reader that looks at least once a second of game time
/// misses none.
#[derive(Clone, Copy, Debug, Default)]
pub struct EventCursor {
    last_seen: i64,
}

impl EventCursor {
    /// The events that this reader has not seen, oldest first.
    pub fn read<'a>(
        &mut self,
        events: &'a Rows<Event>,
    ) -> impl Iterator<Item = &'a Event> + use<'a> {
        let unseen = events.after(&RowId::new(self.last_seen));
        self.last_seen = events.iter().next_back().map_or(self.last_seen, |event| event.id.get());
        unseen
    }
}
