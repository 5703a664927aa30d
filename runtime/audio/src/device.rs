//! Feeds the mix to the machine's sound device, from a thread of its own. While there is none, the
//! mix runs on unheard, so that loops and music are where they should be when one comes.

use crate::Speaker;
use crate::mixer::{self, Outlet, RATE};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::cpal::cpal::{self, ErrorKind, FromSample, SampleFormat, SizedSample};
use rowcast_tables::{Code, Information, Problem};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// How often the thread looks at its device, and tries for one.
const LOOK: Duration = Duration::from_millis(50);
const RETRY: Duration = Duration::from_secs(2);
/// A device that asks for nothing for so long has gone.
const PATIENCE: Duration = Duration::from_secs(3);

pub struct Device {
    pub speaker: Speaker,
    trouble: Receiver<String>,
    /// The thread ends when this goes.
    _keeper: Sender<()>,
}

/// What the thread shares with a device's callbacks.
struct Line {
    outlet: Mutex<Outlet>,
    has_asked: AtomicBool,
    has_failed: AtomicBool,
    name: Option<String>,
}

impl Device {
    /// `name` is a part of the device's, in any letter case; with none, it is the system's choice.
    pub fn open(info: &Information, name: Option<String>) -> Device {
        let ((mixer, outlet), (_keeper, kept), (tell, trouble)) =
            (mixer::new(), channel(), channel());
        let (has_asked, has_failed) = Default::default();
        let line = Line { outlet: Mutex::new(outlet), has_asked, has_failed, name };
        std::thread::spawn(move || keep(&Arc::new(line), &kept, tell));
        Device { speaker: Speaker::new(mixer, info), trouble, _keeper }
    }

    /// At most one in all its life.
    pub fn warning(&self) -> Option<Problem> {
        let why = self.trouble.try_recv().ok()?;
        let problem = Problem::new(Code::NoSound, format!("the game plays without sound: {why}"));
        Some(problem.help("sound starts by itself once there is a device").warning())
    }
}

fn keep(line: &Arc<Line>, kept: &Receiver<()>, tell: Sender<String>) {
    let (mut tell, mut unheard) = (Some(tell), Vec::new());
    let goes_on = || kept.recv_timeout(LOOK) == Err(RecvTimeoutError::Timeout);
    loop {
        let why = match connect(line) {
            Err(why) => why,
            Ok(_stream) => {
                let mut asked_at = Instant::now();
                while !line.has_failed.load(Ordering::Relaxed) && asked_at.elapsed() < PATIENCE {
                    if !goes_on() {
                        return;
                    }
                    if line.has_asked.swap(false, Ordering::Relaxed) {
                        asked_at = Instant::now();
                    }
                }
                "the sound device has gone".into()
            }
        };
        tell.take().and_then(|it| it.send(why).ok());
        line.outlet().set_rate(RATE);
        let lost_at = Instant::now();
        while lost_at.elapsed() < RETRY {
            if !goes_on() {
                return;
            }
            unheard.resize(2 * (LOOK.as_secs_f32() * RATE as f32) as usize, 0.0);
            line.outlet().fill(&mut unheard, 2);
        }
    }
}

impl Line {
    fn outlet(&self) -> std::sync::MutexGuard<'_, Outlet> {
        self.outlet.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

const NONE: &str = "there is no sound device";

fn device_named(wanted: &str) -> Result<cpal::Device, String> {
    let devices = cpal::default_host().output_devices().map_err(|_| NONE)?;
    let mut named: Vec<_> =
        devices.filter_map(|it| Some((it.description().ok()?.name().to_string(), it))).collect();
    match named.iter().position(|it| it.0.to_lowercase().contains(&wanted.to_lowercase())) {
        Some(at) => Ok(named.swap_remove(at).1),
        None => {
            let names = Vec::from_iter(named.into_iter().map(|it| it.0));
            Err(format!("no sound device has {wanted:?} in its name; there are {names:?}"))
        }
    }
}

fn connect(line: &Arc<Line>) -> Result<cpal::Stream, String> {
    // ALSA would print several lines at each try.
    #[cfg(target_os = "linux")]
    let _muted = alsa::Output::local_error_handler();
    let device = match &line.name {
        Some(name) => device_named(name)?,
        None => cpal::default_host().default_output_device().ok_or(NONE)?,
    };
    let offered = device.default_output_config().map_err(|_| NONE)?;
    let config = offered.config();
    line.has_failed.store(false, Ordering::Relaxed);
    line.outlet().set_rate(config.sample_rate);
    let stream = match offered.sample_format() {
        SampleFormat::I16 => stream::<i16>(&device, config, line),
        SampleFormat::U16 => stream::<u16>(&device, config, line),
        SampleFormat::I32 => stream::<i32>(&device, config, line),
        _ => stream::<f32>(&device, config, line),
    };
    stream
        .and_then(|it| it.play().map(|()| it))
        .map_err(|_| "the sound device cannot be opened".into())
}

fn stream<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: cpal::StreamConfig,
    line: &Arc<Line>,
) -> Result<cpal::Stream, cpal::Error> {
    let (filled, watched, mut mixed) = (line.clone(), line.clone(), Vec::new());
    let fill = move |samples: &mut [T], _: &_| {
        mixed.resize(samples.len(), 0.0);
        filled.outlet().fill(&mut mixed, config.channels);
        samples.iter_mut().zip(&mixed).for_each(|(sample, &it)| *sample = T::from_sample(it));
        filled.has_asked.store(true, Ordering::Relaxed);
    };
    let note = move |error: cpal::Error| {
        let passes = matches!(
            error.kind(),
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
        );
        watched.has_failed.fetch_or(!passes, Ordering::Relaxed);
    };
    device.build_output_stream(config, fill, note, None)
}
