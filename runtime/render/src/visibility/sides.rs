//! The planes round a view, or round what a wall hides of it.

use crate::View;
use glam::{Mat3, Vec3};
use rowcast_assets::Aabb;

#[derive(Clone, Copy, PartialEq)]
pub enum Overlap {
    Outside,
    Partly,
    Inside,
}

/// Each plane's inward normal, and how far inside it the eye is.
#[derive(Clone, Copy)]
pub struct Sides<const N: usize = 4> {
    pub eye: Vec3,
    pub planes: [(Vec3, f32); N],
}

impl Sides {
    pub fn of(view: &View, lens: Mat3) -> Sides {
        Sides {
            eye: view.eye,
            planes: view.sides().map(|(normal, inside)| (lens.transpose() * normal, inside)),
        }
    }
}

impl<const N: usize> Sides<N> {
    #[inline]
    pub fn overlap(&self, bounds: Aabb) -> Overlap {
        let (centre, half) = (bounds.centre() - self.eye, bounds.half_size());
        let mut overlap = Overlap::Inside;
        for (normal, inside) in self.planes {
            let (distance, reach) = (centre.dot(normal) + inside, half.dot(normal.abs()));
            if distance < -reach {
                return Overlap::Outside;
            }
            if distance < reach {
                overlap = Overlap::Partly;
            }
        }
        overlap
    }
}
