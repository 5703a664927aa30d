//! Times each system of the frame and the tick, and keeps the latest frames whole.

mod frames;
mod panel;

pub use frames::{Frame, Frames, Span};
pub(crate) use panel::Panel;

use rowcast_sim::Probe;
use std::time::Instant;

/// So many frames are kept, and percentiles are over so many of a system's latest runs.
pub const RECENT: usize = 300;

struct System {
    name: &'static str,
    calls: u64,
    total: f64,
    longest: f32,
    recent: Box<[f32; RECENT]>,
}

/// Times are in milliseconds.
#[derive(Clone, Debug, PartialEq)]
pub struct Figures {
    pub name: &'static str,
    pub calls: u64,
    pub mean: f64,
    pub median: f64,
    pub percentile_99: f64,
    pub longest: f64,
}

pub struct Profiler {
    pub frames: Frames,
    /// Whether the device times its passes, which costs a little.
    pub times_passes: bool,
    began: Instant,
    since: Instant,
    systems: Vec<System>,
}

impl Default for Profiler {
    fn default() -> Self {
        let now = Instant::now();
        Profiler {
            frames: Frames::default(),
            times_passes: false,
            began: now,
            since: now,
            systems: Vec::new(),
        }
    }
}

impl Profiler {
    /// Starts timing afresh, leaving what has passed uncounted.
    pub(crate) fn restart(&mut self) {
        self.since = Instant::now();
    }

    /// In the order in which the systems first ran.
    pub fn figures(&self) -> Vec<Figures> {
        let figures = |system: &System| {
            let mut recent = system.recent[..RECENT.min(system.calls as usize)].to_vec();
            recent.sort_by(f32::total_cmp);
            Figures {
                name: system.name,
                calls: system.calls,
                mean: system.total / system.calls as f64,
                median: recent[recent.len() / 2].into(),
                percentile_99: recent[recent.len() * 99 / 100].into(),
                longest: system.longest.into(),
            }
        };
        self.systems.iter().map(figures).collect()
    }
}

impl Probe for Profiler {
    fn ended(&mut self, name: &'static str) {
        let now = Instant::now();
        let time = (now - std::mem::replace(&mut self.since, now)).as_secs_f32() * 1000.0;
        let position =
            self.systems.iter().position(|system| system.name == name).unwrap_or_else(|| {
                self.systems.push(System {
                    name,
                    calls: 0,
                    total: 0.0,
                    longest: 0.0,
                    recent: Box::new([0.0; RECENT]),
                });
                self.systems.len() - 1
            });
        let system = &mut self.systems[position];
        system.recent[system.calls as usize % RECENT] = time;
        system.calls += 1;
        system.total += f64::from(time);
        system.longest = system.longest.max(time);
        let start = (now - self.began).as_secs_f64() * 1000.0 - f64::from(time);
        self.frames.add(Span { name, start, duration: time });
    }
}
