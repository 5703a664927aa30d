//! What is to be heard and seen: the cues that answer an event, and all that lasts.

mod lasting;

pub use lasting::Lasting;

use crate::{chance, orientation};
use glam::Quat;
use rowcast_tables::rows::{Cue, CueStruck, Emitter, Event, EventKind, Particle, Sound, Sprite};
use rowcast_tables::{Content, Id, List};

/// In metres per second. A body that is merely put on the ground makes no sound.
const SOFTEST_LANDING: f64 = 2.0;

#[derive(Clone, Default)]
pub struct Show {
    pub sound: Option<Id<Sound>>,
    pub particles: Vec<Id<Particle>>,
    pub sprite: Option<Id<Sprite>>,
    /// In metres.
    pub rise: f32,
    pub ahead: f32,
    pub scale: f32,
    /// Tells it from others like it.
    pub chance: u64,
}

pub struct Cues {
    /// By the kind of event, in key order.
    answers: Vec<Vec<(Id<Cue>, Show)>>,
    worn: lasting::Worn,
    /// One for each row of `init_emitter`.
    emitters: Vec<(Quat, Show)>,
}

fn fits<T: PartialEq>(wanted: Option<T>, found: Option<T>) -> bool {
    wanted.is_none() || wanted == found
}

fn matches(content: &Content, cue: &Cue, event: &Event) -> bool {
    let material = || {
        (event.block.map(|it| content.blocks[it].material))
            .or_else(|| content.scenery[event.scenery?].material)
            .or_else(|| content.props[event.prop?].material)
            .or_else(|| content.actors[event.actor?].material)
    };
    let struck = match (event.actor, event.prop) {
        (Some(_), _) => CueStruck::Body,
        (_, Some(_)) => CueStruck::Prop,
        _ => CueStruck::Level,
    };
    let is_felt = event.kind != EventKind::Landed || event.amount >= SOFTEST_LANDING;
    is_felt
        && fits(cue.level, event.level)
        && fits(cue.spawn, event.spawn)
        && fits(cue.actor, event.actor)
        && fits(cue.prop, event.prop)
        && fits(cue.item, event.item)
        && fits(cue.projectile, event.projectile)
        && fits(cue.damage_type, event.damage_type)
        && fits(cue.mover, event.mover)
        && fits(cue.block, event.block)
        && fits(cue.scenery, event.scenery)
        && fits(cue.material, material())
        && fits(cue.struck, Some(struck))
        && fits(cue.trigger, event.trigger)
        && fits(cue.variable, event.variable)
        && fits(cue.action, event.action)
        && fits(cue.screen, event.screen)
        && fits(cue.widget, event.widget)
        && fits(cue.line, event.line)
        && fits(cue.state, event.state)
        && fits(cue.animation, event.animation)
        && fits(cue.mark.as_ref(), event.name.as_ref())
}

impl Cues {
    pub(crate) fn new(content: &Content) -> Cues {
        let particles =
            |keys: &List| keys.iter().filter_map(|it| content.particles.find(it)).collect();
        let mut answers = vec![Vec::new(); EventKind::ALL.len()];
        let mut worn = lasting::Worn::with_sprites(content);
        for (id, row) in content.cues.iter() {
            let Cue { sound, sprite, rise, ahead, .. } = *row;
            let (particles, chance) =
                (particles(&row.particles), chance::of_key(content.cues.key(id)));
            let show = Show { sound, particles, sprite, rise, ahead, scale: 1.0, chance };
            match EventKind::ALL.iter().find(|it| it.word() == row.event.word()) {
                Some(&kind) => answers[kind as usize].push((id, show)),
                None => worn.add(content, row, show),
            }
        }
        let emitters = content.emitters.iter().map(|(id, row)| {
            let Emitter { sound, sprite, scale, .. } = *row;
            let (particles, chance) =
                (particles(&row.particles), chance::of_key(content.emitters.key(id)));
            let show = Show { sound, particles, sprite, rise: 0.0, ahead: 0.0, scale, chance };
            (orientation(row.yaw, row.pitch, row.roll), show)
        });
        Cues { answers, worn, emitters: emitters.collect() }
    }

    pub(crate) fn turn_of(&self, emitter: Id<Emitter>) -> Quat {
        self.emitters[emitter.index()].0
    }

    pub fn answering<'a>(
        &'a self,
        content: &'a Content,
        event: &'a Event,
    ) -> impl Iterator<Item = &'a Show> {
        let cues =
            self.answers[event.kind as usize].iter().map(|(id, show)| (&content.cues[*id], show));
        let cues = cues.filter(|it| matches(content, it.0, event));
        let falls_back = cues.clone().all(|it| it.0.fallback);
        cues.filter(move |it| it.0.fallback == falls_back).map(|it| it.1)
    }
}
