//! Of a boxy mesh, half the faces are turned away from any eye. One that has many copies is therefore
//! kept once more for each of the eight ways in which the eye can lie from its middle, without those.

use glam::{Vec3, Vec3A};
use rowcast_assets::{Geometry, Topology};

/// With fewer copies, eight draws cost more than they spare.
pub const FEWEST_COPIES: usize = 512;
const MOST_TRIANGLES: usize = 2048;
/// The part of the triangles that they must spare.
const LEAST_SPARED: f32 = 1.0 / 3.0;

/// Something for each way. Its number has a bit for each axis along which the eye lies below the middle.
#[derive(Clone)]
pub struct Aspects<T> {
    pub middle: Vec3,
    pub all: [T; 8],
}

impl<T> Aspects<T> {
    pub fn map<U>(self, change: impl FnMut(T) -> U) -> Aspects<U> {
        Aspects { middle: self.middle, all: self.all.map(change) }
    }
}

impl Aspects<Vec<u32>> {
    /// The indices of the triangles that may face the eye. None if that is not worth while.
    pub fn of(geometry: &Geometry) -> Option<Self> {
        let is_small = geometry.topology == Topology::Triangles
            && geometry.triangles().len() <= MOST_TRIANGLES;
        let middle = is_small.then(|| geometry.bounds().centre())?;
        let all = std::array::from_fn(|way| {
            let way = Vec3::from([1, 2, 4].map(|bit| if way & bit == 0 { 1.0 } else { -1.0 }));
            let may_face = |triangle: &&[u32; 3]| {
                let [a, b, c] = geometry.corners(**triangle);
                let normal = (b - a).cross(c - a);
                (normal * way).max_element() > 0.0 || normal.dot(middle - a) > 0.0
            };
            Vec::from_iter(geometry.triangles().iter().filter(may_face).flatten().copied())
        });
        let kept = all.iter().map(Vec::len).sum::<usize>() as f32 / 8.0;
        (kept <= geometry.indices.len() as f32 * (1.0 - LEAST_SPARED))
            .then_some(Aspects { middle, all })
    }
}

impl Aspects<u32> {
    /// Of the copy that has this transform.
    #[inline]
    pub fn seen_from(&self, eye: Vec3, transform: &[f32; 12]) -> u32 {
        let [x, y, z, origin] = [0, 3, 6, 9].map(|it| Vec3A::from_slice(&transform[it..]));
        let (offset, cofactors) = (Vec3A::from(eye) - origin, [y.cross(z), z.cross(x), x.cross(y)]);
        let within = Vec3::from(cofactors.map(|it| it.dot(offset))) / x.dot(cofactors[0]);
        self.all[within.cmplt(self.middle).bitmask() as usize]
    }
}
