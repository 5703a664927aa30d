//! The ground that something covers, seen from above.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rowcast_assets::Aabb;

/// The smallest rectangle round some points, at any turn, and their range of height.
pub struct Footprint {
    /// Along its first side.
    axis: Vec2,
    /// In its own frame, with Y as it is.
    pub bounds: Aabb,
}

impl Footprint {
    pub fn of(points: &[Vec3]) -> Footprint {
        let turned = |degrees: u8| {
            let (sin, cos) = libm::sincosf(f32::from(degrees).to_radians());
            let axis = Vec2::new(cos, sin);
            let own = |it: &Vec3| Vec3::new(axis.dot(it.xz()), it.y, axis.perp_dot(it.xz()));
            Footprint { axis, bounds: Aabb::around(points.iter().map(own)) }
        };
        let girth = |it: &Footprint| it.size().x + it.size().z;
        (1..90)
            .map(turned)
            .fold(turned(0), |best, it| if girth(&it) < girth(&best) { it } else { best })
    }

    pub fn size(&self) -> Vec3 {
        self.bounds.half_size() * 2.0
    }

    /// The middle of its top.
    pub fn top(&self) -> Vec3 {
        let centre = self.axis.rotate(self.bounds.centre().xz());
        Vec3::new(centre.x, self.bounds.max.y, centre.y)
    }

    /// Its corners, once it has grown by `margin` on each side.
    pub fn outline(&self, margin: f32) -> [Vec2; 4] {
        let (low, high) = (self.bounds.min.xz() - margin, self.bounds.max.xz() + margin);
        [low, low.with_x(high.x), high, low.with_y(high.y)].map(|it| self.axis.rotate(it))
    }
}
