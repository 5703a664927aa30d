//! One sound in the mixer's thread. It eases towards whatever it is told, so that nothing clicks.

use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{Frame, Panning};
use std::convert::Infallible;
use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// In seconds: how fast the volume and the pan follow, how fast a wall takes effect, and the least
/// that a fade takes.
const GLIDE: f32 = 0.008;
const WALL_GLIDE: f32 = 0.06;
const LEAST_FADE: f32 = 0.015;
/// A wall lets through this part of what lies below this many hertz.
pub const THROUGH_WALL: f32 = 0.5;
const WALL_CUTOFF: f32 = 700.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Orders {
    pub volume: f32,
    /// From -1 on the left to 1. None keeps the recording's own two sides.
    pub pan: Option<f32>,
    /// From 0 to 1.
    pub muffle: f32,
    pub is_paused: bool,
    /// It fades away in this many seconds.
    pub ending: Option<f32>,
}

impl Orders {
    fn sides(&self) -> Frame {
        let volume = if self.is_paused { 0.0 } else { self.volume };
        Frame::from_mono(volume).panned(Panning(self.pan.unwrap_or(0.0)))
    }
}

pub struct Voice {
    source: Box<dyn Sound>,
    orders: Orders,
    inbox: CommandReader<Orders>,
    is_over: Arc<AtomicBool>,
    sides: Frame,
    muffle: f32,
    /// The two stages of the wall's filter.
    dulled: [Frame; 2],
    /// How far it has faded in, from 0 to 1; and the seconds that that takes.
    presence: f32,
    arrival: f32,
}

/// The frame's end of a voice.
pub struct Rein {
    outbox: CommandWriter<Orders>,
    is_over: Arc<AtomicBool>,
}

impl Rein {
    pub fn send(&mut self, orders: Orders) {
        self.outbox.write(orders);
    }

    pub fn is_over(&self) -> bool {
        self.is_over.load(Ordering::Relaxed)
    }
}

impl Voice {
    /// It fades in for `arrival` seconds.
    pub fn new(source: Box<dyn Sound>, orders: Orders, arrival: f32) -> (Voice, Rein) {
        let ((outbox, inbox), is_over) =
            (command_writer_and_reader(), Arc::<AtomicBool>::default());
        let rein = Rein { outbox, is_over: is_over.clone() };
        let (sides, muffle, dulled) = (orders.sides(), orders.muffle, [Frame::ZERO; 2]);
        let presence = if arrival > 0.0 { 0.0 } else { 1.0 };
        (Voice { source, orders, inbox, is_over, sides, muffle, dulled, presence, arrival }, rein)
    }
}

impl SoundData for Voice {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((Box::new(self), ()))
    }
}

impl Sound for Voice {
    fn on_start_processing(&mut self) {
        self.source.on_start_processing();
        self.orders = self.inbox.read().unwrap_or(self.orders);
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, info: &Info) {
        const SILENT: f32 = 1e-5;
        let (orders, step) = (self.orders, dt as f32);
        if orders.is_paused && self.sides.left.max(self.sides.right) < SILENT {
            self.is_over.fetch_or(orders.ending.is_some(), Ordering::Relaxed);
            return out.fill(Frame::ZERO);
        }
        self.source.process(out, dt, info);
        let [glide, wall_glide, dulling] =
            [GLIDE, WALL_GLIDE, 1.0 / (TAU * WALL_CUTOFF)].map(|it| 1.0 - (-step / it).exp());
        let coming =
            orders.ending.map_or(step / self.arrival.max(step), |it| -step / it.max(LEAST_FADE));
        let sides = orders.sides();
        for frame in out {
            let heard = if orders.pan.is_some() { frame.as_mono() } else { *frame };
            self.dulled[0] += (heard - self.dulled[0]) * dulling;
            self.dulled[1] += (self.dulled[0] - self.dulled[1]) * dulling;
            self.muffle += (orders.muffle - self.muffle) * wall_glide;
            self.sides += (sides - self.sides) * glide;
            self.presence = (self.presence + coming).clamp(0.0, 1.0);
            // Two that cross by a sine keep their power.
            let share = if self.presence < 1.0 { (self.presence * FRAC_PI_2).sin() } else { 1.0 };
            let heard = (heard + (self.dulled[1] * THROUGH_WALL - heard) * self.muffle) * share;
            *frame = Frame::new(heard.left * self.sides.left, heard.right * self.sides.right);
        }
        let has_faded = orders.ending.is_some() && self.presence == 0.0;
        self.is_over.fetch_or(has_faded || self.source.finished(), Ordering::Relaxed);
    }

    fn finished(&self) -> bool {
        self.is_over.load(Ordering::Relaxed)
    }
}
