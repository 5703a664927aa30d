//! Keeps what sounds in step with the rows: events, emitters, and the music.

use crate::bank::Bank;
use crate::choir::{Choir, Part};
use crate::hearing::{Ears, Listener, Origin, Purpose, Walls};
use crate::mixer::Mixer;
use glam::Vec3;
use rowcast_assets::{Assets, Carrier, chance};
use rowcast_tables::rows::{Event, EventKind, Level, Screen, Sound};
use rowcast_tables::{Content, EventCursor, Id, Information};
use std::sync::Arc;

/// In seconds, where a sound's row gives no fade.
const LOOP_FADE: f32 = 0.1;
const MUSIC_FADE: f32 = 2.0;

pub struct Speaker {
    choir: Choir,
    bank: Bank,
    /// That of the bank, and of the voices' ids.
    content: Option<Arc<Content>>,
    level: Option<Id<Level>>,
    events: EventCursor,
    /// Events of earlier ticks are not heard.
    first_tick: i64,
    /// What is to start in this frame.
    offers: Vec<Part>,
    clicks: i64,
}

/// None if it is another player's own business.
fn origin_of(info: &Information, listener: &Listener, event: &Event, rise: f32) -> Option<Origin> {
    use EventKind::{Acted, Changed, Clicked, Hidden, Hit, Said, Shown, Started, Used};
    let is_anothers =
        |id| info.players.iter().any(|it| it.body.get() == id && Some(it.body) != listener.body);
    let still = Origin {
        position: Some(event.position + Vec3::Y * rise),
        mover: event.mover,
        ..Origin::default()
    };
    Some(match (event.kind, Carrier::of_event(info, event)) {
        (Clicked | Said | Shown | Hidden, _) if event.instigator.is_some_and(is_anothers) => {
            return None;
        }
        (Started | Changed | Clicked | Said | Shown | Hidden, _) => Origin::default(),
        (Acted, None) if event.position == Vec3::ZERO => Origin::default(),
        (Hit | Used, _) | (_, None) => still,
        (_, Some(carrier)) => Origin { position: still.position, ..Origin::on(carrier, rise) },
    })
}

impl Speaker {
    /// It hears nothing that has happened already.
    pub(crate) fn new(mixer: Mixer, info: &Information) -> Speaker {
        let (bank, content, level, events, offers) = Default::default();
        let (choir, first_tick) = (Choir::new(mixer), info.clock.tick);
        Speaker { choir, bank, content, level, events, first_tick, offers, clicks: 0 }
    }

    /// For another world. Music that it has too plays on.
    pub fn start_over(&mut self, info: &Information) {
        (self.events, self.first_tick) = (EventCursor::default(), info.clock.tick);
        self.choir.silence(|it| it.purpose != Purpose::Effect);
    }

    /// Has the next frame play a button's sound.
    pub fn click(&mut self, sound: Id<Sound>) {
        self.clicks += 1;
        let (origin, chance) = (Origin::default(), chance::of([self.clicks]));
        self.offers.push(Part { sound, purpose: Purpose::Interface, origin, fade: None, chance });
    }

    /// `screen` is the modal screen that is on top.
    pub fn follow(
        &mut self,
        (info, assets): (&Information, &Assets),
        (listener, walls): (Listener, Walls<'_>),
        screen: Option<Id<Screen>>,
    ) {
        self.adopt(info);
        let ears = Ears { info, listener, walls };
        self.hear_events(&ears, assets);
        self.hear_loops(&ears, assets);
        self.hear_music(info, screen);
        self.choir.follow(&ears, assets);
        self.choir.offer(&ears, &self.bank, self.offers.drain(..));
    }

    /// Follows a reload, and a change of level. A voice whose files are as they were sings on.
    fn adopt(&mut self, info: &Information) {
        let content = info.content();
        if self.content.as_ref().is_none_or(|it| !Arc::ptr_eq(it, content)) {
            let bank = Bank::new(content, &self.bank);
            if let Some(old) = self.content.replace(content.clone()) {
                self.offers.clear();
                self.level = self.level.and_then(|it| content.levels.find(old.levels.key(it)));
                self.choir.silence(|part| {
                    let same = content.sounds.find(old.sounds.key(part.sound));
                    let same = same.filter(|&it| {
                        let [new, old] = [&content.sounds[it], &old.sounds[part.sound]];
                        bank.takes_of(it) == self.bank.takes_of(part.sound)
                            && new.pitch == old.pitch
                    });
                    part.sound = same.unwrap_or(part.sound);
                    // The ids of movers and emitters are those of the old content.
                    part.origin.mover = None;
                    part.origin
                        .carrier
                        .take_if(|it| matches!(it, Carrier::Mover(_) | Carrier::Emitter(_)));
                    same.is_some()
                });
            }
            self.bank = bank;
        }
        if std::mem::replace(&mut self.level, info.progress.level) != self.level {
            let is_left = |it: &Part| {
                it.origin.position.is_some() && !matches!(it.origin.carrier, Some(Carrier::Body(_)))
            };
            self.choir.silence(|it| !is_left(it));
        }
    }

    fn hear_events(&mut self, ears: &Ears<'_>, assets: &Assets) {
        let info = ears.info;
        let news = self.events.read(info).filter(|it| it.tick >= self.first_tick);
        for event in news {
            // What a menu causes must not wait for the pause to end.
            let is_of_menu =
                matches!(event.kind, EventKind::Clicked | EventKind::Shown | EventKind::Hidden);
            let purpose =
                if is_of_menu || info.pace.paused { Purpose::Interface } else { Purpose::Effect };
            let shows = assets.cues.answering(info.content(), event);
            let cued = shows.filter_map(|it| Some((it.sound?, it.rise)));
            for (sound, rise) in cued.chain(event.sound.map(|it| (it, 0.0))) {
                let Some(mut origin) = origin_of(info, &ears.listener, event, rise) else {
                    continue;
                };
                origin.follow(info, assets);
                let is_own = ears.is_own(&origin);
                if event.level == info.progress.level || origin.position.is_none() || is_own {
                    let chance = chance::of([info.progress.seed, event.id.get()]);
                    self.offers.push(Part { sound, purpose, origin, fade: None, chance });
                }
            }
        }
    }

    /// A loop has a voice only while it is in range.
    fn hear_loops(&mut self, ears: &Ears<'_>, assets: &Assets) {
        let (info, first) = (ears.info, self.offers.len());
        assets.cues.each_lasting(
            info,
            |it| it.sound.is_some(),
            |lasting| {
                let Some(sound) = lasting.show.sound.filter(|_| lasting.stopped.is_none()) else {
                    return;
                };
                let (row, mut origin) =
                    (&info.content().sounds[sound], Origin::on(lasting.carrier, lasting.show.rise));
                origin.follow(info, assets);
                if ears.in_the_open(row, &origin, Purpose::Effect).volume > 0.0 {
                    let fade = row.fade.or(Some(LOOP_FADE));
                    self.offers.push(Part {
                        sound,
                        purpose: Purpose::Effect,
                        origin,
                        fade,
                        chance: lasting.chance,
                    });
                }
            },
        );
        let identity = |it: &Part| (it.sound, it.chance);
        self.offers[first..].sort_unstable_by_key(identity);
        let offers = &mut self.offers;
        self.choir.dismiss(|part| {
            let fade = part.fade.filter(|_| part.purpose == Purpose::Effect)?;
            match offers[first..].binary_search_by_key(&identity(part), identity) {
                Ok(at) => {
                    *part = offers.remove(first + at);
                    None
                }
                Err(_) => Some(fade),
            }
        });
        let distance = |it: &Part| {
            it.origin.position.map_or(0.0, |it| it.distance_squared(ears.listener.position))
        };
        self.offers[first..].sort_unstable_by(|a, b| distance(a).total_cmp(&distance(b)));
    }

    fn hear_music(&mut self, info: &Information, screen: Option<Id<Screen>>) {
        let content = info.content();
        let (wanted, fade) = match screen.and_then(|it| content.screens[it].music) {
            Some(sound) => (Some(sound), None),
            None if info.music.silent || info.music.sound.is_some() => {
                (info.music.sound, info.music.fade)
            }
            None => (info.progress.level.and_then(|it| content.levels[it].music), None),
        };
        let fade_of = |sound: Id<Sound>| fade.or(content.sounds[sound].fade).unwrap_or(MUSIC_FADE);
        let mut is_playing = false;
        self.choir.dismiss(|part| {
            let (is_music, is_wanted) =
                (part.purpose == Purpose::Music, Some(part.sound) == wanted);
            is_playing |= is_music && is_wanted;
            (is_music && !is_wanted).then(|| fade_of(wanted.unwrap_or(part.sound)))
        });
        self.offers.extend(wanted.filter(|_| !is_playing).map(|sound| Part {
            sound,
            purpose: Purpose::Music,
            origin: Origin::default(),
            fade: Some(fade_of(sound)),
            chance: chance::of([info.progress.seed, info.clock.tick]),
        }));
    }
}
