//! Axis-aligned bounding boxes.

use glam::{Affine3A, Vec3};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    pub const EMPTY: Aabb = Aabb { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };

    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Aabb {
        points
            .into_iter()
            .fold(Aabb::EMPTY, |all, point| all.union(Aabb { min: point, max: point }))
    }

    pub fn is_empty(self) -> bool {
        self.min.x > self.max.x
    }

    #[inline]
    pub fn union(self, other: Aabb) -> Aabb {
        Aabb { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    pub fn centre(self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    #[inline]
    pub fn half_size(self) -> Vec3 {
        (self.max - self.min) * 0.5
    }

    pub fn grown(self, by: f32) -> Aabb {
        Aabb { min: self.min - by, max: self.max + by }
    }

    /// A box around this one once it has been moved.
    pub fn transformed(self, transform: &Affine3A) -> Aabb {
        if self.is_empty() {
            return self;
        }
        let (centre, reach) =
            (transform.transform_point3(self.centre()), transform.matrix3.abs() * self.half_size());
        Aabb { min: centre - reach, max: centre + reach }
    }

    /// Reorders `items` so that those before the returned position lie on one side of those after
    /// it.
    pub fn halve<T>(items: &mut [T], centre: impl Fn(&T) -> Vec3) -> usize {
        let axis = Aabb::around(items.iter().map(&centre)).half_size().max_position();
        let middle = items.len() / 2;
        items.select_nth_unstable_by(middle, |a, b| centre(a)[axis].total_cmp(&centre(b)[axis]));
        middle
    }

    /// Reorders `items` into compact clusters of at most `most`, and gives each to `take`.
    pub fn cluster<T>(
        items: &mut [T],
        most: usize,
        centre: &impl Fn(&T) -> Vec3,
        take: &mut impl FnMut(&[T]),
    ) {
        if items.len() <= most {
            return take(items);
        }
        let middle = Aabb::halve(items, centre);
        let (low, high) = items.split_at_mut(middle);
        Aabb::cluster(low, most, centre, take);
        Aabb::cluster(high, most, centre, take);
    }
}
