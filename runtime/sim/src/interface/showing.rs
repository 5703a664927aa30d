//! Shows and hides screens, widgets and tints.

use super::occasion_of;
use crate::Done;
use crate::actions::Deed;
use crate::rules::Rules;
use rowcast_tables::rows::{
    EventKind, Player, Screen, ScreenState, StepVerb, Tint, TintState, WidgetState,
};
use rowcast_tables::{Id, InfoTables, Information, RowId};

pub fn show(rules: &Rules, info: &mut Information, player: RowId<Player>, deed: Deed<'_>) -> Done {
    let shown = deed.step.verb == StepVerb::Show;
    match (deed.step.screen, deed.step.widget, deed.step.tint) {
        (Some(screen), ..) => set_screen(info, (player, screen), shown, deed.occasion.subject),
        (_, Some(widget), _) => {
            let mut row = WidgetState::new(player, widget);
            row.shown = shown;
            info.widgets.put(row)
        }
        (.., Some(tint)) => set_tint(rules, info, (player, tint), shown),
        _ => Ok(()),
    }
}

pub fn set_screen(
    info: &mut Information,
    (player, screen): (RowId<Player>, Id<Screen>),
    shown: bool,
    subject: Option<i64>,
) -> Done {
    let was_shown = info.shows_screen(Some(player), screen);
    if shown && was_shown {
        return info.screens.edit(&(player, screen), |it| it.subject = subject.or(it.subject));
    }
    let mut row = ScreenState::new(player, screen);
    (row.shown, row.since, row.subject) = (shown, info.clock.tick, subject);
    info.screens.put(row)?;
    // The row is written even so, as the user may have opened the screen.
    if shown == was_shown {
        return Ok(());
    }
    let kind = if shown { EventKind::Shown } else { EventKind::Hidden };
    let mut event = occasion_of(info, player, subject).event(kind);
    event.screen = Some(screen);
    info.raise(event)
}

/// Showing one that stays already changes nothing. Any other starts afresh.
fn set_tint(
    rules: &Rules,
    info: &mut InfoTables,
    key: (RowId<Player>, Id<Tint>),
    shown: bool,
) -> Done {
    let (tint, now) = (&rules.tints[key.1], info.clock.tick);
    if !shown {
        return info.tints.edit(&key, |it| it.until = Some(it.until.map_or(now, |it| it.min(now))));
    }
    if info.tints.get(&key).is_some_and(|it| it.until.is_none()) {
        return Ok(());
    }
    let mut row = TintState::new(key.0, key.1);
    (row.since, row.until) = (now, tint.hold.map(|hold| now + rules.ticks(tint.rise + hold)));
    info.tints.put(row)
}

pub fn expire_tints(rules: &Rules, info: &mut InfoTables) {
    let now = info.clock.tick;
    info.tints.retain(|it| {
        it.until
            .is_none_or(|until| now.saturating_sub(until) < rules.ticks(rules.tints[it.tint].fall))
    });
}
