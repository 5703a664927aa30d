//! Sound, as measured in the WAV file that a run writes. The listener's eye is at (0, 1.65, 0) and
//! faces -Z, and each recording is a sine of amplitude 0.25.

mod formats;
mod music;
mod places;
mod voices;

use crate::fixture::{Folder, rowcast};
use std::f32::consts::TAU;
use std::io::Cursor;
use std::ops::Range;

const RATE: f32 = 48_000.0;
const AMPLITUDE: f32 = 0.25;

/// Each of `hertz` is a channel.
pub fn sine(hertz: &[f32], seconds: f32, rate: u32) -> Vec<u8> {
    let (channels, mut bytes) = (hertz.len() as u16, Cursor::new(Vec::new()));
    let format = hound::WavSpec {
        channels,
        sample_rate: rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut writer = hound::WavWriter::new(&mut bytes, format).unwrap();
    for (at, hertz) in
        (0..(seconds * rate as f32) as u32).flat_map(|at| hertz.iter().map(move |it| (at, it)))
    {
        let turns = (f64::from(*hertz) * f64::from(at) / f64::from(rate)).fract() as f32;
        writer.write_sample(((turns * TAU).sin() * AMPLITUDE * 32767.0) as i16).unwrap();
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

impl Folder {
    /// Recordings that are called by their pitches, such as `440`.
    pub fn tones(self, hertz: &[u32], seconds: f32) -> Folder {
        let folder = self.table("media_recording", "key,file\n*,*.wav");
        hertz.iter().fold(folder, |folder, &it| {
            folder.with(&format!("media/{it}.wav"), sine(&[it as f32], seconds, 44_100))
        })
    }

    /// Steps that the start of the level sets going.
    pub fn at_start(self, steps: &str) -> Folder {
        let rows = steps.lines().enumerate().map(|(at, line)| match at {
            0 => format!("action,number,{line}\n"),
            _ => format!("begin,{at},{line}\n"),
        });
        self.table("init_action.begin", "key,cause\nbegin,start")
            .table("init_step.begin", String::from_iter(rows))
    }

    fn mix(&self, seconds: f32) -> Mix {
        self.mix_with(seconds, &[])
    }

    fn mix_with(&self, seconds: f32, more: &[&str]) -> Mix {
        let (path, ticks) = (self.beside("mix.wav"), (seconds * 60.0).round().to_string());
        let ran = rowcast(
            &[&["run", &self.path(), "--headless", "--ticks", &ticks, "--audio-out", &path], more]
                .concat(),
        );
        assert_eq!((ran.status, &*ran.messages), (Some(0), ""));
        Mix::read(&path)
    }
}

#[derive(PartialEq)]
struct Mix(Vec<[f32; 2]>);

impl Mix {
    fn read(path: &str) -> Mix {
        let mut file = hound::WavReader::open(path).unwrap();
        assert_eq!((file.spec().channels, file.spec().sample_rate), (2, 48_000));
        let samples =
            Vec::from_iter(file.samples::<i16>().map(|it| f32::from(it.unwrap()) / 32767.0));
        Mix(samples.as_chunks().0.to_vec())
    }

    fn within(&self, seconds: Range<f32>) -> &[[f32; 2]] {
        &self.0[(seconds.start * RATE) as usize..(seconds.end * RATE) as usize]
    }

    /// Of one pitch on the left and on the right, as parts of a recording's amplitude.
    fn level(&self, hertz: f32, seconds: Range<f32>) -> [f32; 2] {
        let samples = self.within(seconds);
        [0, 1].map(|side| {
            let terms = samples.iter().enumerate().map(|(at, it)| {
                let window = 1.0 - (TAU * at as f32 / samples.len() as f32).cos();
                glam::Vec2::from_angle((hertz * at as f32 / RATE).fract() * TAU) * it[side] * window
            });
            terms.sum::<glam::Vec2>().length() * 2.0 / samples.len() as f32 / AMPLITUDE
        })
    }

    #[track_caller]
    fn assert(&self, hertz: f32, seconds: Range<f32>, wanted: [f32; 2]) {
        let found = self.level(hertz, seconds.clone());
        assert!(
            (0..2).all(|it| (found[it] - wanted[it]).abs() < 0.015),
            "{found:?} is not {wanted:?} at {hertz} Hz in {seconds:?}"
        );
    }

    /// The largest change from one sample to the next.
    fn steepest(&self, seconds: Range<f32>) -> f32 {
        let steps = self
            .within(seconds)
            .windows(2)
            .flat_map(|it| [0, 1].map(|side| (it[1][side] - it[0][side]).abs()));
        steps.fold(0.0, f32::max)
    }
}

#[test]
fn the_outposts_mix_is_the_same_each_time_and_changes_no_hash() {
    let folder = Folder::copy_of(crate::fixture::sample("outpost"));
    let (pack, input) = (folder.pack(), folder.inside("playthrough.csv"));
    let run = |more: &[&str]| {
        let usual =
            ["run", &pack, "--headless", "--ticks", "1000", "--input", input.to_str().unwrap()];
        rowcast(&[&usual, more].concat()).done()
    };
    let [first, second] = ["a.wav", "b.wav"].map(|name| {
        assert_eq!(run(&["--audio-out", &folder.beside(name)]), run(&[]));
        Mix::read(&folder.beside(name))
    });
    assert!(first == second && first.0.len() == 1000 * 800);
    let peak = |seconds| first.within(seconds).iter().fold(0.0, |most, it| it[0].abs().max(most));
    assert!((0.02..peak(3.7..3.8) / 1.5).contains(&peak(3.0..3.6)), "the first shot is at 3.7 s");
}
