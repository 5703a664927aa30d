//! The voices that are sounding, and which gives way to which.

use crate::bank::Bank;
use crate::hearing::{Ears, Origin, Purpose};
use crate::mixer::Mixer;
use crate::voice::{Orders, Rein, THROUGH_WALL, Voice};
use rowcast_assets::Assets;
use rowcast_tables::Id;
use rowcast_tables::rows::Sound;

/// Of all sounds together.
pub const MOST_VOICES: usize = 128;
/// A loop takes a voice only from one that is quieter by this factor, or two would take turns.
const MARGIN: f32 = 1.2;

/// One playing of a sound.
#[derive(Clone, Copy)]
pub struct Part {
    pub sound: Id<Sound>,
    pub purpose: Purpose,
    pub origin: Origin,
    /// For a loop, the seconds in which it comes and goes.
    pub fade: Option<f32>,
    /// It draws the take and the pitch, and tells one loop from another.
    pub chance: u64,
}

struct Singer {
    part: Part,
    orders: Orders,
    /// None until the frame has chosen among all that want a voice.
    rein: Option<Rein>,
}

pub struct Choir {
    mixer: Mixer,
    /// The oldest first.
    singers: Vec<Singer>,
    /// Those that are fading away. They count against no limit.
    leavers: Vec<Singer>,
}

impl Singer {
    fn loudness(&self) -> f32 {
        self.orders.volume * (1.0 - self.orders.muffle * (1.0 - THROUGH_WALL))
    }

    fn is_heard(&self) -> bool {
        self.rein.as_ref().is_some_and(|it| !it.is_over())
    }

    fn tell(&mut self) {
        self.rein.iter_mut().for_each(|it| it.send(self.orders));
    }
}

impl Choir {
    pub fn new(mixer: Mixer) -> Choir {
        Choir { mixer, singers: Vec::new(), leavers: Vec::new() }
    }

    /// Tells each voice how it is heard now.
    pub fn follow(&mut self, ears: &Ears<'_>, assets: &Assets) {
        self.singers.retain(Singer::is_heard);
        self.leavers.retain(Singer::is_heard);
        for singer in self.singers.iter_mut().chain(&mut self.leavers) {
            let Singer { part, orders, .. } = singer;
            let sound = &ears.info.content().sounds[part.sound];
            part.origin.follow(ears.info, assets);
            let (muffle, ending) = (ears.muffle(sound, &part.origin), orders.ending);
            *orders =
                Orders { muffle, ending, ..ears.in_the_open(sound, &part.origin, part.purpose) };
            singer.tell();
        }
    }

    /// `ending` gives the seconds in which a part is to fade away, if it is.
    pub fn dismiss(&mut self, mut ending: impl FnMut(&mut Part) -> Option<f32>) {
        self.leavers.extend(self.singers.extract_if(.., |singer| {
            singer.orders.ending = ending(&mut singer.part);
            singer.orders.ending.is_some()
        }));
    }

    /// Stops at once, and forgets, each part that `stays` refuses.
    pub fn silence(&mut self, mut stays: impl FnMut(&mut Part) -> bool) {
        for all in [&mut self.singers, &mut self.leavers] {
            for mut singer in all.extract_if(.., |it| !stays(&mut it.part)) {
                singer.orders.ending = Some(0.0);
                singer.tell();
            }
        }
    }

    /// Whose place a new voice of the sound would need; none if there is room.
    fn rival(&self, part: &Part, limit: usize) -> Option<usize> {
        let others =
            || self.singers.iter().enumerate().filter(|it| it.1.part.purpose != Purpose::Music);
        let is_full = others().filter(|it| it.1.part.sound == part.sound).count() >= limit;
        if !is_full && self.singers.len() < MOST_VOICES || part.purpose == Purpose::Music {
            return None;
        }
        let rivals = others().filter(|it| !is_full || it.1.part.sound == part.sound);
        rivals.min_by(|a, b| a.1.loudness().total_cmp(&b.1.loudness())).map(|it| it.0)
    }

    /// Gives a part a place, unless it would not be heard or is the quietest of too many.
    fn audition(&mut self, ears: &Ears<'_>, part: Part) {
        let sound = &ears.info.content().sounds[part.sound];
        let mut new = Singer {
            part,
            orders: ears.in_the_open(sound, &part.origin, part.purpose),
            rein: None,
        };
        if new.orders.volume == 0.0 && part.purpose != Purpose::Music {
            return;
        }
        let rival = self.rival(&part, sound.voices as usize);
        let margin = if part.fade.is_some() { MARGIN } else { 1.0 };
        let bar = rival.map_or(0.0, |it| self.singers[it].loudness() * margin);
        // Looking for walls costs the most, and can only make it quieter.
        if new.loudness() >= bar {
            new.orders.muffle = ears.muffle(sound, &part.origin);
        }
        if new.loudness() < bar {
            return;
        }
        if let Some(mut beaten) = rival.map(|it| self.singers.remove(it)) {
            beaten.orders.ending = Some(0.0);
            beaten.tell();
        }
        self.singers.push(new);
    }

    /// Starts those of a frame's parts that get a voice.
    pub fn offer(&mut self, ears: &Ears<'_>, bank: &Bank, parts: impl Iterator<Item = Part>) {
        parts.for_each(|part| self.audition(ears, part));
        for Singer { part, orders, rein } in self.singers.iter_mut().filter(|it| it.rein.is_none())
        {
            let (sound, loops) = (&ears.info.content().sounds[part.sound], part.fade.is_some());
            let source =
                bank.source((part.sound, sound), part.chance, loops, loops && orders.pan.is_some());
            *rein = source.and_then(|source| {
                let (voice, rein) = Voice::new(source, *orders, part.fade.unwrap_or(0.0));
                self.mixer.play(voice).ok().map(|()| rein)
            });
        }
    }
}
