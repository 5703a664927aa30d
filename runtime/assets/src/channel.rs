//! The value of one animated property at any moment.

use crate::{Channel, Interpolation, unit};
use glam::{Quat, Vec3};

/// The keys either side of a moment, and how far it lies between them.
pub(crate) struct Moment<'a> {
    channel: &'a Channel,
    width: usize,
    last: usize,
    /// 0 where the last key's value holds.
    part: f32,
}

impl Channel {
    /// How many numbers one value has.
    pub(crate) fn width(&self) -> usize {
        let per_time = if self.interpolation == Interpolation::Cubic { 3 } else { 1 };
        self.values.len().checked_div(self.times.len() * per_time).unwrap_or(0)
    }

    /// A time outside the channel gives its nearer end.
    #[inline]
    pub(crate) fn at(&self, seconds: f32) -> Moment<'_> {
        let next = self.times.partition_point(|&time| time <= seconds);
        let last = next.saturating_sub(1);
        let holds = next == 0 || next == self.times.len();
        let part = match holds || self.interpolation == Interpolation::Step {
            true => 0.0,
            false => (seconds - self.times[last]) / (self.times[next] - self.times[last]),
        };
        Moment { channel: self, width: self.width(), last, part }
    }
}

impl Moment<'_> {
    pub fn width(&self) -> usize {
        self.width
    }

    /// One of the value's numbers.
    #[inline]
    pub fn number(&self, at: usize) -> f32 {
        let Moment { channel, width, last, part: t } = *self;
        let get = |value: usize| channel.values[value * width + at];
        match channel.interpolation {
            Interpolation::Cubic if t == 0.0 => get(last * 3 + 1),
            Interpolation::Cubic => {
                let [from, leaving, arriving, to] = [1, 2, 3, 4].map(|it| get(last * 3 + it));
                let span = channel.times[last + 1] - channel.times[last];
                let tangents = span * t * (1.0 - t) * ((1.0 - t) * leaving - t * arriving);
                from + (to - from) * t * t * (3.0 - 2.0 * t) + tangents
            }
            _ if t == 0.0 => get(last),
            _ => get(last) + (get(last + 1) - get(last)) * t,
        }
    }

    #[inline]
    pub fn vector(&self) -> Vec3 {
        Vec3::new(self.number(0), self.number(1), self.number(2))
    }

    #[inline]
    pub fn turn(&self) -> Quat {
        if self.channel.interpolation != Interpolation::Linear || self.part == 0.0 {
            return unit(Quat::from_array(std::array::from_fn(|at| self.number(at))));
        }
        let key = |key: usize| unit(Quat::from_slice(&self.channel.values[key * 4..]));
        key(self.last).slerp(key(self.last + 1), self.part)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(interpolation: Interpolation, values: &[f32], seconds: f32) -> f32 {
        let (times, values) = (vec![1.0, 3.0], values.to_vec());
        let property = crate::Property::Weights;
        Channel { node: 0, property, interpolation, times, values }.at(seconds).number(0)
    }

    #[test]
    fn each_interpolation_gives_its_own_curve() {
        assert_eq!(at(Interpolation::Step, &[2.0, 6.0], 2.5), 2.0);
        assert_eq!(at(Interpolation::Linear, &[2.0, 6.0], 2.5), 5.0);
        // Tangents equal to the slope make the cubic a straight line; flat ones ease.
        assert_eq!(at(Interpolation::Cubic, &[2.0, 2.0, 2.0, 2.0, 6.0, 2.0], 2.5), 5.0);
        assert_eq!(at(Interpolation::Cubic, &[0.0, 2.0, 0.0, 0.0, 6.0, 0.0], 2.5), 5.375);
    }

    #[test]
    fn a_time_outside_the_clip_holds_its_end() {
        assert_eq!(at(Interpolation::Linear, &[2.0, 6.0], 0.0), 2.0);
        assert_eq!(at(Interpolation::Linear, &[2.0, 6.0], 9.0), 6.0);
    }
}
