//! Decodes a sound file into stereo samples, a piece at a time.

use crate::contained;
use rowcast_tables::{Code, Problem};
use std::io::{Cursor, ErrorKind};
use std::sync::Arc;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

/// Samples in a second.
const RATES: std::ops::RangeInclusive<u32> = 1000..=768_000;

pub struct Decoder {
    reader: Box<dyn FormatReader>,
    codec: Box<dyn AudioDecoder>,
    track: u32,
    /// Samples in a second.
    pub rate: u32,
    /// How many samples the file says that it has.
    pub promised: Option<u64>,
    /// Whether any piece so far has had to be skipped.
    pub is_damaged: bool,
    mixed: Vec<f32>,
}

fn refusal(why: impl std::fmt::Display) -> Problem {
    Problem::new(Code::BadMedia, format!("the recording cannot be played: {why}"))
        .help("save it as OGG Vorbis, WAV, MP3 or FLAC")
}

/// Channels beyond the first two go into both, at half strength.
fn stereo(channels: &[f32]) -> [f32; 2] {
    let sides = match *channels {
        [left, right, ref rest @ ..] => [left, right].map(|it| it + rest.iter().sum::<f32>() / 2.0),
        _ => [channels[0]; 2],
    };
    sides.map(|it| if it.is_finite() { it.clamp(-4.0, 4.0) } else { 0.0 })
}

/// An OGG file states no length, but marks its last page.
fn is_cut_ogg(bytes: &[u8]) -> bool {
    const HEADER: usize = 27;
    const IS_LAST: u8 = 4;
    let (mut rest, mut has_ended) = (bytes, !bytes.starts_with(b"OggS"));
    while let Some(header) = rest.get(..HEADER).filter(|it| it.starts_with(b"OggS")) {
        let sizes = rest.get(HEADER..HEADER + usize::from(header[HEADER - 1]));
        let length =
            sizes.map(|it| HEADER + it.len() + it.iter().map(|&it| usize::from(it)).sum::<usize>());
        let Some(after) = length.and_then(|it| rest.get(it..)) else {
            return true;
        };
        (rest, has_ended) = (after, header[5] & IS_LAST != 0);
    }
    !has_ended
}

impl Decoder {
    /// The bytes tell the format, whatever the file is called.
    pub fn open(bytes: &Arc<[u8]>) -> Result<Decoder, Problem> {
        contained(|| Decoder::probe(bytes.clone())).unwrap_or_else(|| Err(refusal("it is damaged")))
    }

    fn probe(bytes: Arc<[u8]>) -> Result<Decoder, Problem> {
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let probe = symphonia::default::get_probe();
        let reader =
            probe.probe(&Default::default(), stream, Default::default(), Default::default());
        let reader = reader.map_err(|error| match error {
            Error::Unsupported(_) => refusal("its format is not known"),
            Error::IoError(_) => refusal("it is cut short"),
            other => refusal(other),
        })?;
        let track = reader.default_track(TrackType::Audio);
        let Some((track, Some(CodecParameters::Audio(parameters)))) =
            track.map(|it| (it, &it.codec_params))
        else {
            return Err(refusal("it holds no sound"));
        };
        let rate = parameters.sample_rate.filter(|it| RATES.contains(it));
        let rate = rate.ok_or_else(|| refusal("its rate is not from 1 to 768 kHz"))?;
        let codec =
            symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default());
        let codec = codec.map_err(|error| match error {
            Error::Unsupported(_) => refusal("it is compressed in another way, such as Opus"),
            other => refusal(other),
        })?;
        let (track, promised) = (track.id, track.num_frames);
        Ok(Decoder { reader, codec, track, rate, promised, is_damaged: false, mixed: Vec::new() })
    }

    /// Adds the next piece, which may be empty. False at the end.
    pub fn read(&mut self, samples: &mut Vec<[f32; 2]>) -> bool {
        let goes_on = contained(|| self.decode(samples));
        self.is_damaged |= goes_on.is_none();
        goes_on == Some(true)
    }

    fn decode(&mut self, samples: &mut Vec<[f32; 2]>) -> bool {
        let packet = match self.reader.next_packet() {
            Ok(Some(packet)) if packet.track_id == self.track => packet,
            Ok(other) => return other.is_some(),
            // A recorder that writes to a pipe cannot go back and state the length.
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => return false,
            Err(_) => {
                self.is_damaged = true;
                return false;
            }
        };
        match self.codec.decode(&packet) {
            Ok(piece) => {
                piece.copy_to_vec_interleaved(&mut self.mixed);
                samples.extend(self.mixed.chunks_exact(piece.num_planes().max(1)).map(stereo));
            }
            Err(_) => self.is_damaged = true,
        }
        true
    }

    /// All its samples, and true; or its first `seconds` or so, and false.
    pub fn read_up_to(&mut self, seconds: usize) -> (Vec<[f32; 2]>, bool) {
        let mut samples = Vec::new();
        while self.read(&mut samples) {
            if samples.len() > seconds * self.rate as usize {
                return (samples, false);
            }
        }
        (samples, true)
    }

    /// Decodes the start of a file. Gives a warning if only some of that can be played.
    pub fn check(bytes: &Arc<[u8]>) -> Result<Option<Problem>, Problem> {
        const SECONDS: usize = 30;
        let mut decoder = Decoder::open(bytes)?;
        let (samples, is_whole) = decoder.read_up_to(SECONDS);
        if samples.is_empty() {
            return Err(refusal(if decoder.is_damaged { "it is damaged" } else { "it is empty" }));
        }
        // An MP3 with no index only estimates its length.
        let is_short = is_whole && decoder.promised.is_some_and(|it| it / 2 > samples.len() as u64);
        Ok((decoder.is_damaged || is_short || is_cut_ogg(bytes)).then(|| {
            let message = "the recording is damaged or cut short, and only part of it plays";
            Problem::new(Code::BadMedia, message).help("export it again").warning()
        }))
    }
}
