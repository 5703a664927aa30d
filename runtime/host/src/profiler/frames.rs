//! The latest frames: what each system and each pass took, and what was drawn.

use super::RECENT;
use rowcast_render::{DrawStats, PassTime};
use std::collections::VecDeque;

/// Of systems, and again of passes. The room is made once, and the oldest make way.
const MOST_SPANS: usize = 128 * RECENT;

/// In milliseconds. A system's starts at the session's start, and a pass's at its frame's first.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub name: &'static str,
    pub start: f64,
    pub duration: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Frame {
    pub number: u64,
    /// From the start of its first system to the end of its last, so without its sleep.
    pub start: f64,
    pub duration: f32,
    pub stats: DrawStats,
    pub pipelines_built: usize,
}

pub struct Frames {
    pub ended: VecDeque<Frame>,
    /// The one that is going on.
    pub(crate) open: Frame,
    /// Each with its frame's number.
    systems: VecDeque<(u64, Span)>,
    passes: VecDeque<(u64, Span)>,
}

impl Default for Frames {
    fn default() -> Self {
        let [systems, passes] = [MOST_SPANS; 2].map(VecDeque::with_capacity);
        Frames {
            ended: VecDeque::with_capacity(RECENT),
            open: Frame { number: 1, ..Frame::default() },
            systems,
            passes,
        }
    }
}

fn push<T>(all: &mut VecDeque<T>, most: usize, new: T) {
    all.drain(..(all.len() + 1).saturating_sub(most));
    all.push_back(new);
}

impl Frames {
    pub(super) fn add(&mut self, span: Span) {
        if self.systems.back().is_none_or(|it| it.0 != self.open.number) {
            self.open.start = span.start;
        }
        self.open.duration = (span.start - self.open.start) as f32 + span.duration;
        push(&mut self.systems, MOST_SPANS, (self.open.number, span));
    }

    pub(crate) fn add_pass(&mut self, frame: u64, PassTime { name, start, duration }: PassTime) {
        push(&mut self.passes, MOST_SPANS, (frame, Span { name, start: start.into(), duration }));
    }

    pub fn end(&mut self) {
        let next = Frame { number: self.open.number + 1, ..Frame::default() };
        push(&mut self.ended, RECENT, std::mem::replace(&mut self.open, next));
    }

    /// A frame's systems and its passes.
    pub fn spans(&self, frame: &Frame) -> [impl Iterator<Item = &Span>; 2] {
        [&self.systems, &self.passes].map(|all| {
            let [first, end] = [frame.number, frame.number + 1]
                .map(|number| all.partition_point(|it| it.0 < number));
            all.range(first..end).map(|it| &it.1)
        })
    }

    /// What each name took in all of a frame, in the order in which they first ran.
    pub fn sums(&self, frame: &Frame) -> [Vec<(&'static str, f32)>; 2] {
        self.spans(frame).map(|spans| {
            let mut sums = Vec::<(&str, f32)>::new();
            for span in spans {
                match sums.iter_mut().find(|it| it.0 == span.name) {
                    Some(sum) => sum.1 += span.duration,
                    None => sums.push((span.name, span.duration)),
                }
            }
            sums
        })
    }

    /// For the systems and for the passes: each name, with its mean and its most in a frame. Passes
    /// count only in the frames that have their times.
    pub fn summary(&self) -> [Vec<(&'static str, f32, f32)>; 2] {
        let (mut all, mut counts) = ([Vec::<(&str, f32, f32)>::new(), Vec::new()], [0.0; 2]);
        for (kind, sums) in self.ended.iter().flat_map(|it| self.sums(it).into_iter().enumerate()) {
            counts[kind] += f32::from(!sums.is_empty());
            for (name, time) in sums {
                match all[kind].iter_mut().find(|it| it.0 == name) {
                    Some(known) => *known = (name, known.1 + time, known.2.max(time)),
                    None => all[kind].push((name, time, time)),
                }
            }
        }
        all.iter_mut()
            .zip(counts)
            .for_each(|(all, count)| all.iter_mut().for_each(|it| it.1 /= count));
        all
    }
}
