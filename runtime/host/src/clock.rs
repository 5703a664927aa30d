//! Real time, and how many ticks it is worth.

use rowcast_tables::rows::{Pace, Setting};
use std::time::{Duration, Instant};

pub trait Clock {
    /// The time since any fixed moment.
    fn now(&self) -> Duration;
    fn sleep(&mut self, time: Duration);
}

pub struct SystemClock(Instant);

impl Default for SystemClock {
    fn default() -> Self {
        SystemClock(Instant::now())
    }
}

impl Clock for SystemClock {
    fn now(&self) -> Duration {
        self.0.elapsed()
    }

    fn sleep(&mut self, time: Duration) {
        std::thread::sleep(time);
    }
}

#[derive(Default)]
pub(crate) struct Pacer {
    last_frame: Option<Duration>,
    /// When the cap lets the next frame start.
    next_frame: Duration,
    /// Game time that has passed and has not been ticked, in ticks.
    owed: f64,
}

impl Pacer {
    /// Starts a frame, and gives the real seconds since the last one. Time beyond the `most`
    /// is let go.
    pub fn start_frame(&mut self, clock: &dyn Clock, most: f32) -> f64 {
        let now = clock.now();
        let last = self.last_frame.replace(now).unwrap_or(now);
        now.saturating_sub(last).as_secs_f64().min(most.into())
    }

    /// How many ticks `seconds` more of real time make due.
    pub fn ticks_due(&mut self, seconds: f64, setting: &Setting, pace: &Pace) -> u32 {
        if !pace.paused {
            self.owed += seconds * f64::from(pace.time_scale) * setting.tick_rate as f64;
        }
        let due = self.owed.floor();
        self.owed -= due;
        due as u32
    }

    /// How far the frame lies between the last two ticks.
    pub fn blend(&self) -> f32 {
        self.owed as f32
    }

    /// For a loop that has ticks and no frames.
    pub fn await_tick(&mut self, setting: &Setting, clock: &mut dyn Clock) {
        let step = 1.0 / (setting.tick_rate as f64 * f64::from(setting.time_scale));
        let (now, most) = (clock.now(), Duration::from_secs_f32(setting.max_catch_up));
        self.next_frame =
            (self.next_frame + Duration::from_secs_f64(step)).max(now.saturating_sub(most));
        clock.sleep(self.next_frame.saturating_sub(now));
    }

    /// Sleeps until the next frame may start. Deadlines follow one another, so oversleeping does
    /// not lower the rate.
    pub fn keep_to(&mut self, frame_cap: u32, clock: &mut dyn Clock) {
        if let Some(interval) = Duration::from_secs(1).checked_div(frame_cap) {
            let now = clock.now();
            self.next_frame = (self.next_frame + interval).max(now);
            clock.sleep(self.next_frame - now);
        }
    }
}
