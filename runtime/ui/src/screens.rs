//! Which screens show, and in what order.

use crate::reader::Reader;
use rowcast_tables::rows::Screen;
use rowcast_tables::{Id, Information};

/// Whether the user has opened it, and no step has hidden it since.
pub fn is_open(info: &Information, screen: Id<Screen>) -> bool {
    info.menus.get(&screen).is_some_and(|menu| {
        let state = info.view.player.and_then(|it| info.screens.get(&(it, screen)));
        state.is_none_or(|it| it.shown || it.since < menu.since)
    })
}

/// Fills `shown`, from the back to the front.
pub fn gather(reader: &Reader<'_>, shown: &mut Vec<Id<Screen>>) {
    let (info, screens) = (reader.info, &reader.plan.content.screens);
    let player = info.view.player;
    let is_shown = |&id: &Id<Screen>| {
        (is_open(info, id) || info.shows_screen(player, id))
            && (screens[id].in_kiosk || !info.display.kiosk)
            && reader.holds(&reader.plan.screens[id.index()].0, None)
    };
    shown.clear();
    shown.extend(screens.iter().map(|(id, _)| id).filter(is_shown));
    shown.sort_by_key(|&id| {
        let since = player.and_then(|it| info.screens.get(&(it, id))).map(|it| it.since);
        (screens[id].layer, screens[id].modal, info.menus.get(&id).map(|it| it.depth), since)
    });
    shown.dedup_by(|newer, older| {
        let is_covered = screens[*older].modal && screens[*older].layer == screens[*newer].layer;
        if is_covered {
            *older = *newer;
        }
        is_covered
    });
}
