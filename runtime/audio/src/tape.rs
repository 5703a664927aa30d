//! Renders the mix into a WAV file, a tick at a time.

use crate::Speaker;
use crate::mixer::{self, Outlet, RATE};
use hound::{SampleFormat, WavSpec, WavWriter};
use rowcast_tables::Information;
use std::fs::File;
use std::io::{self, BufWriter, Seek};
use std::path::Path;

/// A WAV file holds 4 GiB.
const MOST_HOURS: u64 = 6;

pub struct Tape {
    pub speaker: Speaker,
    outlet: Outlet,
    /// A file with no name, so that a run that is killed leaves nothing.
    scratch: File,
    /// The first failure stays, and ends the recording.
    writer: io::Result<WavWriter<BufWriter<File>>>,
    /// Of a sample.
    owed: f64,
    samples: Vec<f32>,
}

impl Tape {
    pub fn new(info: &Information) -> io::Result<Tape> {
        let ((mixer, outlet), scratch) = (mixer::new(), tempfile::tempfile()?);
        let format = WavSpec {
            channels: 2,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let writer =
            WavWriter::new(BufWriter::new(scratch.try_clone()?), format).map_err(io::Error::other);
        Ok(Tape {
            speaker: Speaker::new(mixer, info),
            outlet,
            scratch,
            writer,
            owed: 0.5,
            samples: Vec::new(),
        })
    }

    /// Adds one tick of what the speaker plays.
    pub fn run(&mut self, tick_rate: i64) {
        self.owed += f64::from(RATE) / tick_rate as f64;
        self.samples.resize(2 * self.owed as usize, 0.0);
        self.owed = self.owed.fract();
        self.outlet.fill(&mut self.samples, 2);
        let Ok(writer) = &mut self.writer else {
            return;
        };
        if u64::from(writer.duration()) > MOST_HOURS * 3600 * u64::from(RATE) {
            self.writer =
                Err(io::Error::other(format!("a WAV file holds only {MOST_HOURS} hours")));
            return;
        }
        let mut block = writer.get_i16_writer(self.samples.len() as u32);
        self.samples
            .iter()
            .for_each(|it| block.write_sample((it * f32::from(i16::MAX)).round() as i16));
        if let Err(error) = block.flush() {
            self.writer = Err(io::Error::other(error));
        }
    }

    pub fn write(mut self, path: &Path) -> io::Result<()> {
        self.writer?.finalize().map_err(io::Error::other)?;
        self.scratch.rewind()?;
        io::copy(&mut self.scratch, &mut File::create(path)?).map(drop)
    }
}
