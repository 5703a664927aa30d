//! Finds the place on a mesh that is nearest to a point.

use super::grid::Grid;
use super::{AgentSize, NavMesh, leftward};
use crate::Aabb;
use glam::Vec3;

/// A place on a mesh.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub polygon: u32,
    pub point: Vec3,
}

/// Of a tree of boxes, in which each node's children follow it.
pub(super) struct Node {
    bounds: Aabb,
    /// Where the next node is that is not below this one.
    next: u32,
    polygon: Option<u32>,
}

impl AgentSize {
    /// How far from the mesh, along each axis, a point may be and still count as on it.
    pub fn reach(&self) -> Vec3 {
        Vec3::splat(1.0 + 2.0 * self.radius).with_y(self.height + self.climb)
    }
}

fn grow(items: &mut [(Aabb, u32)], tree: &mut Vec<Node>) {
    let (own, bounds) = (tree.len(), items.iter().fold(Aabb::EMPTY, |all, it| all.union(it.0)));
    tree.push(Node { bounds, next: 0, polygon: (items.len() == 1).then(|| items[0].1) });
    if items.len() > 1 {
        let middle = Aabb::halve(items, |it| it.0.centre());
        let (low, high) = items.split_at_mut(middle);
        grow(low, tree);
        grow(high, tree);
    }
    tree[own].next = tree.len() as u32;
}

impl NavMesh {
    pub(super) fn grow_tree(&mut self) {
        let bounds = |it| {
            Aabb::around(self.corners(it).iter().chain(self.surface(it).as_flattened()).copied())
        };
        let mut items: Vec<_> =
            (0..self.polygons.len() as u32).map(|it| (bounds(it), it)).collect();
        if !items.is_empty() {
            grow(&mut items, &mut self.tree);
            self.grid = Grid::new(&items, self.bounds());
        }
    }

    pub fn bounds(&self) -> Aabb {
        self.tree.first().map_or(Aabb::EMPTY, |it| it.bounds)
    }

    /// Ground below the point counts as nearer than ground as far above or beside it.
    pub fn nearest(&self, point: Vec3, reach: Vec3) -> Option<Spot> {
        /// In metres. Ground that is this near is the right floor.
        const CERTAIN: f32 = 0.25;
        let mut beneath = self.grid.under(point, CERTAIN).filter(|&it| self.holds(it, point));
        let standing = beneath.find_map(|polygon| {
            let y = self.height(polygon, point);
            ((y - point.y).abs() <= CERTAIN).then_some(Spot { polygon, point: point.with_y(y) })
        });
        standing.or_else(|| self.nearest_among(point, reach, |_| true))
    }

    /// The same, on the polygons that `counts` takes.
    pub fn nearest_among(
        &self,
        point: Vec3,
        reach: Vec3,
        counts: impl Fn(u32) -> bool,
    ) -> Option<Spot> {
        let polygons = self.polygons_in(point - reach, point + reach).filter(|&it| counts(it));
        let spots = polygons.map(|it| self.nearest_in(it, point));
        let spots = spots.filter(|it| (it.point - point).abs().cmple(reach).all());
        let distance = |spot: &Spot| {
            let off = spot.point - point;
            off.with_y(if off.y < 0.0 { off.y / 2.0 } else { off.y }).length_squared()
        };
        spots.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    #[inline]
    fn polygons_in(&self, min: Vec3, max: Vec3) -> impl Iterator<Item = u32> {
        let mut at = 0;
        std::iter::from_fn(move || {
            while let Some(Node { bounds, next, polygon }) = self.tree.get(at) {
                let meets = bounds.min.cmple(max).all() && bounds.max.cmpge(min).all();
                at = if meets { at + 1 } else { *next as usize };
                if meets && polygon.is_some() {
                    return *polygon;
                }
            }
            None
        })
    }

    /// Seen from above.
    #[inline]
    fn holds(&self, polygon: u32, point: Vec3) -> bool {
        self.edges(polygon).all(|(from, to)| leftward(to - from, point - from) >= 0.0)
    }

    fn nearest_in(&self, polygon: u32, mut point: Vec3) -> Spot {
        if !self.holds(polygon, point) {
            let on_edges = self.edges(polygon).map(|(from, to)| {
                let (edge, off) = ((to - from).with_y(0.0), (point - from).with_y(0.0));
                from.with_y(point.y)
                    + edge * (off.dot(edge) / edge.length_squared().max(1e-12)).clamp(0.0, 1.0)
            });
            let distance = |it: &Vec3| it.distance_squared(point);
            point = on_edges.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(point);
        }
        Spot { polygon, point: point.with_y(self.height(polygon, point)) }
    }

    /// That of the polygon's ground at a point in it.
    pub fn height(&self, polygon: u32, point: Vec3) -> f32 {
        if let Some(level) = self.polygons[polygon as usize].level {
            return level;
        }
        let mut best = (f32::NEG_INFINITY, self.corners(polygon)[0].y);
        for &[a, b, c] in self.surface(polygon) {
            let area = leftward(b - a, c - a);
            let (at_b, at_c) =
                (leftward(point - a, c - a) / area, leftward(b - a, point - a) / area);
            let inside = at_b.min(at_c).min(1.0 - at_b - at_c);
            if area != 0.0 && inside > best.0 {
                let y = a.y + at_b * (b.y - a.y) + at_c * (c.y - a.y);
                best = (inside, y.min(a.y.max(b.y).max(c.y)).max(a.y.min(b.y).min(c.y)));
            }
            if best.0 >= 0.0 {
                break;
            }
        }
        best.1
    }
}
