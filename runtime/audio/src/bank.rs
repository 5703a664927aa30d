//! A game's recordings, ready to play. Short ones are decoded at once, and the others as they play.

use crate::stream::Stream;
use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use kira::sound::{PlaybackPosition, Sound, SoundData};
use rowcast_assets::{Decoder, chance};
use rowcast_tables::{Content, Id, rows};
use std::collections::HashMap;
use std::sync::Arc;

/// A recording is decoded at once if it is no longer than this many seconds, while those that are
/// hold no more than this many samples. One of a second or less always is: to loop it as a stream
/// would mean opening it again and again.
const SHORT: usize = 6;
const MOST_DECODED: usize = 8_000_000;

#[derive(Clone)]
enum Take {
    Decoded(Box<StaticSoundData>),
    Streamed(Arc<[u8]>),
}

#[derive(Default)]
pub struct Bank {
    /// By the hash of their files.
    takes: HashMap<Box<str>, Take>,
    /// The hashes of each sound's.
    sounds: Vec<Vec<Box<str>>>,
}

/// None if it is longer than so many seconds.
fn decoded(bytes: &Arc<[u8]>, seconds: usize) -> Option<StaticSoundData> {
    let mut decoder = Decoder::open(bytes).ok()?;
    let (samples, is_whole) = decoder.read_up_to(seconds);
    (is_whole && !samples.is_empty()).then(|| StaticSoundData {
        sample_rate: decoder.rate,
        frames: samples.into_iter().map(|[left, right]| Frame::new(left, right)).collect(),
        settings: Default::default(),
        slice: None,
    })
}

impl Bank {
    /// Shares with `earlier` what is as it was.
    pub fn new(content: &Content, earlier: &Bank) -> Bank {
        let blob_of = |key: &str| {
            let file = &content.recordings[content.recordings.find(key)?].file;
            Some(content.files[content.files.find(file)?].blob)
        };
        let sounds =
            content.sounds.iter().map(|it| Vec::from_iter(it.1.takes.iter().filter_map(blob_of)));
        let sounds = Vec::from_iter(sounds);
        let mut blobs = sounds.concat();
        blobs.sort_by_key(|&it| (content.blobs[it].bytes.len(), it));
        blobs.dedup();
        let mut samples = 0;
        let takes = blobs.into_iter().map(|blob| {
            let (hash, bytes) = (content.blobs.key(blob), &content.blobs[blob].bytes);
            let take = earlier.takes.get(hash).cloned().unwrap_or_else(|| {
                let data = decoded(bytes, if samples < MOST_DECODED { SHORT } else { 1 });
                data.map_or(Take::Streamed(bytes.clone()), |it| Take::Decoded(it.into()))
            });
            if let Take::Decoded(data) = &take {
                samples += data.frames.len();
            }
            (hash.into(), take)
        });
        let hashes =
            |blobs: &Vec<_>| blobs.iter().map(|&it| content.blobs.key(it).into()).collect();
        Bank { takes: takes.collect(), sounds: sounds.iter().map(hashes).collect() }
    }

    /// The hashes of a sound's files.
    pub fn takes_of(&self, sound: Id<rows::Sound>) -> &[Box<str>] {
        &self.sounds[sound.index()]
    }

    /// `chance` draws the take and the pitch. A loop that is one of `many` starts part of the way
    /// in, so that two do not sound as one.
    pub fn source(
        &self,
        (sound, row): (Id<rows::Sound>, &rows::Sound),
        mut chance: u64,
        loops: bool,
        many: bool,
    ) -> Option<Box<dyn Sound>> {
        let takes = self.takes_of(sound);
        let take = &takes[chance::next(&mut chance).checked_rem(takes.len() as u64)? as usize];
        let [stray, start] = [(); 2].map(|()| chance::part(chance::next(&mut chance)));
        let start = if many { start } else { 0.0 };
        let speed = (f64::from(row.pitch + row.pitch_spread * (2.0 * stray - 1.0)) / 12.0).exp2();
        match self.takes.get(take)? {
            Take::Streamed(bytes) => Some(Box::new(Stream::new(bytes, speed, loops, start)?)),
            Take::Decoded(data) => {
                let start = (start * (data.frames.len() - 1) as f32) as usize;
                let data =
                    data.playback_rate(speed).start_position(PlaybackPosition::Samples(start));
                let data = if loops { data.loop_region(..) } else { data };
                Some(data.into_sound().ok()?.0)
            }
        }
    }
}
