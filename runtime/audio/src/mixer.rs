//! kira's mixer, with a backend that only hands its renderer to whoever will draw samples from it.

use kira::backend::{Backend, Renderer};
use kira::effect::compressor::CompressorBuilder;
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings};
use std::convert::Infallible;
use std::time::Duration;

/// Samples in a second, until a device says otherwise.
pub const RATE: u32 = 48_000;
/// With room for those that are fading away.
const MOST_SOUNDS: usize = 4 * crate::choir::MOST_VOICES;

pub type Mixer = AudioManager<Tap>;

pub struct Tap(Option<Renderer>);

impl Backend for Tap {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Tap, u32), Infallible> {
        Ok((Tap(None), RATE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.0 = Some(renderer);
        Ok(())
    }
}

/// The end that the samples come out of.
pub struct Outlet(Option<Renderer>);

impl Outlet {
    pub fn set_rate(&mut self, rate: u32) {
        self.0.iter_mut().for_each(|it| it.on_change_sample_rate(rate));
    }

    /// The channels of each moment lie together.
    pub fn fill(&mut self, samples: &mut [f32], channels: u16) {
        if let Some(renderer) = &mut self.0 {
            renderer.on_start_processing();
            renderer.process(samples, channels);
        }
    }
}

/// A limiter holds a mix that would clip at full scale, and leaves any other alone.
pub fn new() -> (Mixer, Outlet) {
    let limiter = CompressorBuilder::new().threshold(0.0).ratio(1000.0);
    let limiter =
        limiter.attack_duration(Duration::ZERO).release_duration(Duration::from_millis(100));
    let Ok(mut mixer) = Mixer::new(AudioManagerSettings {
        main_track_builder: MainTrackBuilder::new()
            .sound_capacity(MOST_SOUNDS)
            .with_effect(limiter),
        ..Default::default()
    });
    let renderer = mixer.backend_mut().0.take();
    (mixer, Outlet(renderer))
}
