//! A rectangle of the picture, in pixels from its top left.

use glam::Vec2;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn at(min: Vec2, size: Vec2) -> Rect {
        Rect { min, max: min + size }
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(self) -> Vec2 {
        self.min.midpoint(self.max)
    }

    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    pub fn contains(self, point: Vec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    pub fn within(self, other: Rect) -> Rect {
        Rect { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    /// It shrinks no further than to its centre.
    pub fn inset(self, by: f32) -> Rect {
        let by = Vec2::splat(by).min(self.size() / 2.0);
        Rect { min: self.min + by, max: self.max - by }
    }

    /// As far from the right of `frame` as it was from the left, if `flips`.
    pub fn mirrored_in(self, frame: Rect, flips: bool) -> Rect {
        let x = if flips { frame.min.x + frame.max.x - self.max.x } else { self.min.x };
        Rect::at(self.min.with_x(x), self.size())
    }

    /// On whole pixels, which keeps edges sharp.
    pub fn rounded(self) -> Rect {
        Rect::at(self.min.round(), self.size().round())
    }
}
