//! A clip as a rig plays it.

use crate::{Channel, Clip};
use rowcast_tables::rows::{AnimationEnds, Mark};

pub struct Motion {
    pub(super) channels: Vec<Channel>,
    /// In seconds.
    pub duration: f32,
    pub is_gesture: bool,
    pub ends: AnimationEnds,
}

/// One motion's share of a pose.
#[derive(Clone, Copy)]
pub struct Layer {
    /// Its position among the rig's.
    pub motion: usize,
    /// In seconds, within the clip.
    pub time: f32,
    pub weight: f32,
}

impl Motion {
    /// In seconds.
    pub const ROUNDING: f32 = 0.005;

    /// One that moves the whole model.
    pub fn new(clip: &Clip, ends: AnimationEnds) -> Motion {
        let channels = clip.channels.clone();
        Motion { channels, duration: clip.duration(), is_gesture: false, ends }
    }

    /// One that lies over the others, on the nodes that it `moves`.
    pub fn into_gesture(mut self, moves: &[bool]) -> Motion {
        self.channels.retain(|it| moves[it.node]);
        Motion { is_gesture: true, ..self }
    }

    /// None if the mark lies beyond its end, by more than a listing's rounding.
    pub fn moment_of(&self, mark: &Mark) -> Option<f32> {
        (mark.time <= self.duration + Motion::ROUNDING).then(|| mark.time.min(self.duration))
    }

    /// For another model. `nodes` gives the counterpart there of each node that has one.
    pub fn retargeted(mut self, nodes: &[Option<usize>]) -> Motion {
        self.channels
            .retain_mut(|channel| nodes[channel.node].map(|it| channel.node = it).is_some());
        self
    }

    /// The moment of the clip once this many of its seconds have been played.
    pub fn moment(&self, played: f64) -> f32 {
        let duration = f64::from(self.duration);
        match self.ends == AnimationEnds::Loop && duration > 0.0 {
            true => played.rem_euclid(duration) as f32,
            false => played.clamp(0.0, duration) as f32,
        }
    }
}
