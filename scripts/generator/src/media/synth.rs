//! Oscillators, noise and envelopes, as functions of the time in seconds; and WAV files of them.

use super::noise::white;
use std::error::Error;
use std::f32::consts::TAU;
use std::io::Cursor;

/// Samples in a second.
const RATE: u32 = 22_050;

pub type Wav = Result<Vec<u8>, Box<dyn Error>>;

/// One channel, whose loudest sample is `peak`.
pub fn record(seconds: f32, peak: f32, wave: impl Fn(f32) -> f32) -> Wav {
    let samples =
        Vec::from_iter((0..(seconds * RATE as f32) as u32).map(|at| wave(at as f32 / RATE as f32)));
    let gain =
        peak * f32::from(i16::MAX) / samples.iter().fold(1e-6, |most, it| it.abs().max(most));
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, format)?;
    samples.iter().try_for_each(|it| writer.write_sample((it * gain) as i16))?;
    writer.finalize()?;
    Ok(bytes.into_inner())
}

/// The same for a sound that is played once. Its ends are eased, so that they do not click.
pub fn record_once(seconds: f32, peak: f32, wave: impl Fn(f32) -> f32) -> Wav {
    record(seconds, peak, |time| wave(time) * (time / 0.001).min((seconds - time) / 0.03).min(1.0))
}

pub fn tone(hertz: f32, time: f32) -> f32 {
    libm::sinf((f64::from(hertz) * f64::from(time)).fract() as f32 * TAU)
}

/// A tone with some of the overtones of a saw.
pub fn buzz(hertz: f32, time: f32) -> f32 {
    (1..=5).map(|it| tone(hertz * it as f32, time) / it as f32).sum()
}

/// Silent before 0; then it falls to a third in each `span`.
pub fn decay(span: f32, time: f32) -> f32 {
    if time < 0.0 { 0.0 } else { libm::expf(-time / span) }
}

/// A tone that slides from one pitch towards another.
pub fn sweep([from, to]: [f32; 2], span: f32, time: f32) -> f32 {
    tone(1.0, to * time + (from - to) * span * (1.0 - decay(span, time)))
}

/// Noise with little above `hertz`. It repeats every four seconds.
pub fn hiss(hertz: f32, seed: u32, time: f32) -> f32 {
    let (place, cells) = (time * hertz * 2.0, (hertz * 8.0) as i32);
    let [last, next] = [0, 1].map(|it| white((place as i32 + it) % cells, 0, seed) * 2.0 - 1.0);
    last + (next - last) * place.fract() * place.fract() * (3.0 - 2.0 * place.fract())
}

/// The pitch of a note, in semitones from the A of 110 Hz.
pub fn note(semitones: i32) -> f32 {
    110.0 * libm::exp2f(semitones as f32 / 12.0)
}
