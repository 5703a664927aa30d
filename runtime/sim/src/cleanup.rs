//! Removes the rows whose time is up.

use rowcast_tables::rows::Event;
use rowcast_tables::{Content, InfoTables};

/// An event lives for a second, or for up to a minute while it waits for scripts, which have
/// `handled` all up to an id.
pub fn expire_events(content: &Content, info: &mut InfoTables, handled: i64) {
    let (next, rate) = (info.clock.tick + 1, content.setting.only().tick_rate);
    let is_over =
        |it: &&Event| it.tick < next - if it.id.get() > handled { 60 * rate } else { rate };
    while let Some(expired) = info.events.nth(0).filter(is_over).map(|event| event.id) {
        info.events.remove(&expired);
    }
}
