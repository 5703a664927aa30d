//! The verbs of sound, particles and animation.

use super::verbs::way;
use super::{Deed, targeted};
use crate::rules::Rules;
use crate::{Done, animation};
use rowcast_tables::rows::{Emitter, EmitterState, Event, EventKind, Step};
use rowcast_tables::{Id, InfoTables};

/// In seconds.
const LONGEST_FADE: f64 = 1000.0;

/// At the marker; or else on each target; or else, with none left, where the cause happened.
pub fn play(rules: &Rules, info: &mut InfoTables, deed: Deed<'_>) -> Done {
    let (Deed { step, marker, .. }, things) = (deed, targeted::targets(rules, info, deed));
    if let Some(played) = step.animation {
        things.iter().try_for_each(|&thing| animation::play(rules, info, thing, played))?;
    }
    let is_here = |level| Some(level) == info.progress.level;
    let events: Vec<_> = match marker {
        _ if step.sound.is_none() && step.particle.is_none() => return Ok(()),
        Some(marker) => {
            let mut event = Event::of(EventKind::Played);
            (event.position, event.normal) = (marker.position, way(marker));
            is_here(marker.level).then_some(event).into_iter().collect()
        }
        None if things.is_empty() && step.spawn.is_none() && step.trigger.is_none() => {
            vec![deed.occasion.event(EventKind::Played)]
        }
        None => {
            let here = things.iter().filter(|it| it.place(info).is_some_and(|it| is_here(it.0)));
            here.map(|it| it.event(info, EventKind::Played)).collect()
        }
    };
    events.into_iter().try_for_each(|mut event| {
        (event.sound, event.particle) = (step.sound, step.particle);
        info.raise(event)
    })
}

pub fn change_music(info: &mut InfoTables, step: &Step) -> Done {
    let fade = step.amount.map(|it| it.clamp(0.0, LONGEST_FADE) as f32);
    info.music.edit(|it| (it.silent, it.sound, it.fade) = (step.sound.is_none(), step.sound, fade))
}

pub fn switch(rules: &Rules, info: &mut InfoTables, emitter: Id<Emitter>, enabled: bool) -> Done {
    let (known, now) = (info.emitters.get(&emitter).cloned(), Some(info.clock.tick));
    if known.as_ref().map_or(rules.emitters[emitter].enabled, |it| it.stopped_at.is_none())
        == enabled
    {
        return Ok(());
    }
    let mut row = known.unwrap_or(EmitterState::new(emitter));
    (row.started_at, row.stopped_at) = if enabled { (now, None) } else { (row.started_at, now) };
    info.emitters.put(row)
}
