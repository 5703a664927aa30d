//! A tree of bounding boxes, which finds what is in a view without looking at what is not.

use crate::View;
use glam::Vec3;
use rowcast_assets::Aabb;
use std::ops::Range;

const LEAF_ITEMS: usize = 8;

struct Node {
    bounds: Aabb,
    items: Range<u32>,
    /// The node after this one's descendants. Those come straight after it.
    skip: u32,
}

pub struct Bvh {
    nodes: Vec<Node>,
    /// Each item's own box.
    boxes: Vec<Aabb>,
}

#[derive(PartialEq)]
pub enum Overlap {
    Outside,
    Partly,
    Inside,
}

/// A view's sides, ready for testing boxes.
pub struct Sides {
    eye: Vec3,
    planes: [(Vec3, f32); 4],
}

impl Sides {
    pub fn of(view: &View) -> Sides {
        Sides { eye: view.eye, planes: view.sides() }
    }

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

impl Bvh {
    /// Reorders `items` so that each node's are together.
    pub fn new<T>(items: &mut [(Aabb, T)]) -> Bvh {
        let mut nodes = Vec::new();
        if !items.is_empty() {
            grow(&mut nodes, items, 0);
        }
        Bvh { nodes, boxes: items.iter().map(|(bounds, _)| *bounds).collect() }
    }

    pub fn bounds_of(&self, item: usize) -> Aabb {
        self.boxes[item]
    }

    /// Gives `take` each run of items whose boxes reach into the view.
    pub fn visit(&self, sides: &Sides, mut take: impl FnMut(Range<u32>)) {
        let mut next = 0;
        while let Some(node) = self.nodes.get(next as usize) {
            let is_leaf = node.skip == next + 1;
            next = match sides.overlap(node.bounds) {
                Overlap::Partly if !is_leaf => next + 1,
                Overlap::Partly => {
                    let seen = node.items.clone().filter(|&item| {
                        sides.overlap(self.boxes[item as usize]) != Overlap::Outside
                    });
                    seen.for_each(|item| take(item..item + 1));
                    node.skip
                }
                Overlap::Inside => {
                    take(node.items.clone());
                    node.skip
                }
                Overlap::Outside => node.skip,
            };
        }
    }
}

fn grow<T>(nodes: &mut Vec<Node>, items: &mut [(Aabb, T)], first: u32) -> Aabb {
    let own = nodes.len();
    nodes.push(Node { bounds: Aabb::EMPTY, items: first..first + items.len() as u32, skip: 0 });
    let bounds = if items.len() <= LEAF_ITEMS {
        items.iter().fold(Aabb::EMPTY, |all, (bounds, _)| all.union(*bounds))
    } else {
        let middle = Aabb::halve(items, |(bounds, _)| bounds.centre());
        let (low, high) = items.split_at_mut(middle);
        grow(nodes, low, first).union(grow(nodes, high, first + middle as u32))
    };
    (nodes[own].bounds, nodes[own].skip) = (bounds, nodes.len() as u32);
    bounds
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Frustum;
    use rowcast_assets::orientation;

    #[test]
    fn the_tree_finds_exactly_the_boxes_that_testing_each_would() {
        let corner = |at: i32| {
            Vec3::new((at % 17) as f32, (at / 17 % 13) as f32, (at / 221) as f32) * 3.0 - 20.0
        };
        let mut items: Vec<_> =
            (0..3000).map(|at| (Aabb { min: corner(at), max: corner(at) + 1.0 }, ())).collect();
        let tree = Bvh::new(&mut items);
        for (yaw, size) in [(0.0, 1.0), (77.0, 1.0), (200.0, 1.0), (30.0, 15.0)] {
            let [left, right, bottom, top] = [0.1, 0.9, -0.6, 0.2].map(|side| side * size);
            let frustum =
                Frustum { left, right, bottom, top, near: 0.1, is_orthographic: size > 1.0 };
            let sides = Sides::of(&View {
                eye: Vec3::ONE,
                orientation: orientation(yaw, 20.0, 5.0),
                frustum,
            });
            let mut found = Vec::new();
            tree.visit(&sides, |run| found.extend(run));
            let expected: Vec<_> = (0..3000)
                .filter(|&at| sides.overlap(items[at as usize].0) != Overlap::Outside)
                .collect();
            assert!((10..1000).contains(&expected.len()));
            assert_eq!(found, expected);
        }
    }
}
