//! Removes the rows whose time is up.

use rowcast_tables::{Content, InfoTables};

/// An event lives for a second.
pub fn expire_events(content: &Content, info: &mut InfoTables) {
    let oldest_kept = info.clock.tick + 1 - content.setting.only().tick_rate;
    while let Some(expired) =
        info.events.nth(0).filter(|event| event.tick < oldest_kept).map(|event| event.id)
    {
        info.events.remove(&expired);
    }
}
