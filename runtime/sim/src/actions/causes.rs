//! Finds the actions that events, input and time fire.

use super::{Occasion, fire, is_live, state_of};
use crate::input::Input;
use crate::rules::Rules;
use crate::{Done, players};
use rowcast_tables::rows::{Action, ActionCause, Body, Event, EventKind, Player};
use rowcast_tables::{InfoTables, RowId};

fn cause_of(kind: EventKind) -> Option<ActionCause> {
    Some(match kind {
        EventKind::Started => ActionCause::Start,
        EventKind::Used => ActionCause::Use,
        EventKind::Entered => ActionCause::Enter,
        EventKind::Left => ActionCause::Leave,
        EventKind::PickedUp => ActionCause::Pickup,
        EventKind::Hit => ActionCause::Hit,
        EventKind::Hurt => ActionCause::Hurt,
        EventKind::Died => ActionCause::Death,
        EventKind::Arrived => ActionCause::Arrive,
        EventKind::Locked => ActionCause::Locked,
        EventKind::Changed => ActionCause::Change,
        EventKind::Clicked | EventKind::Slid => ActionCause::Click,
        EventKind::Said => ActionCause::Line,
        EventKind::Replied => ActionCause::Reply,
        EventKind::Behaved => ActionCause::Behave,
        EventKind::Marked => ActionCause::Mark,
        _ => return None,
    })
}

fn matches(action: &Action, event: &Event) -> bool {
    fn fits<T: PartialEq>(wanted: Option<T>, found: Option<T>) -> bool {
        wanted.is_none() || wanted == found
    }
    fits(action.spawn, event.spawn)
        && fits(action.projectile, event.projectile)
        && fits(action.damage_type, event.damage_type)
        && fits(action.actor, event.actor)
        && fits(action.prop, event.prop)
        && fits(action.item, event.item)
        && fits(action.mover, event.mover)
        && fits(action.block, event.block)
        && fits(action.scenery, event.scenery)
        && fits(action.variable, event.variable)
        && fits(action.widget, event.widget)
        && fits(action.line, event.line)
        && fits(action.state, event.state)
        && fits(action.reply, event.reply)
        && fits(action.animation, event.animation)
        && fits(action.mark.as_ref(), event.name.as_ref())
        && fits(action.row.as_ref(), event.name.as_ref())
}

/// Each event is answered once, in the order in which they happened. False if none was left that
/// any action could answer.
pub fn answer_next_event(rules: &Rules, info: &mut InfoTables) -> Done<bool> {
    let mut last = RowId::new(info.progress.answered);
    let next = info.events.after(&last).inspect(|event| last = event.id).find_map(|event| {
        let actions = rules.actions_caused_by(cause_of(event.kind)?, event.trigger);
        (!actions.is_empty()).then(|| (event.clone(), actions))
    });
    info.progress.edit(|progress| progress.answered = last.get())?;
    let Some((event, actions)) = next else {
        return Ok(false);
    };
    for &action in actions.iter().filter(|&&it| matches(&rules.actions[it], &event)) {
        fire(rules, info, action, Occasion::of(&event), event.name.as_deref())?;
    }
    Ok(true)
}

pub fn answer_input(
    rules: &Rules,
    info: &mut InfoTables,
    input: &Input,
    player: &Player,
    body: &Body,
) -> Done {
    let who = Some(body.id.get());
    for &action in rules.actions_caused_by(ActionCause::Input, None) {
        let button = rules.actions[action].input.map(|it| input.button(player, it, &info.inputs));
        if button.is_some_and(|it| it.pressed) && players::can_act(info, body) {
            let occasion =
                Occasion { instigator: who, subject: who, place: body.position, amount: None };
            fire(rules, info, action, occasion, None)?;
        }
    }
    Ok(())
}

/// A timer starts when it is first live. One with no interval is tried in every tick.
pub fn answer_timers(rules: &Rules, info: &mut InfoTables) -> Done {
    for &action in rules.actions_caused_by(ActionCause::Timer, None) {
        let (mut state, now) = (state_of(info, action), info.clock.tick);
        let ticks = rules.ticks(rules.actions[action].interval);
        // One whose interval has been shortened since it was set starts afresh.
        if (now + 1..=now + ticks).contains(&state.ready_at) || !is_live(rules, info, &state) {
            continue;
        }
        let is_due = ticks == 0 || (1..=now).contains(&state.ready_at);
        if ticks > 0 {
            state.ready_at = now + ticks;
            info.actions.put(state)?;
        }
        if is_due {
            fire(rules, info, action, Occasion::default(), None)?;
        }
    }
    Ok(())
}
