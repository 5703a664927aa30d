//! A tree of bounding boxes, which finds what is in a view without looking at what is not.

use super::sides::Overlap;
use glam::Vec3;
use rowcast_assets::Aabb;
use std::ops::Range;

const LEAF_ITEMS: usize = 8;
/// So few that are all in view are taken as they lie.
const UNSORTED_ITEMS: usize = 64;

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

    /// Gives `take` each item whose box may show. `judge` says how much of a box does. Of two
    /// branches the nearer to the eye comes first, so that it may hide the other.
    pub fn visit(&self, eye: Vec3, judge: impl Fn(Aabb) -> Overlap, mut take: impl FnMut(usize)) {
        // The tree is balanced, so no more can wait.
        let (mut waiting, mut count) = ([0; 40], usize::from(!self.nodes.is_empty()));
        while count > 0 {
            count -= 1;
            let (at, node) = (waiting[count], &self.nodes[waiting[count] as usize]);
            let items = node.items.start as usize..node.items.end as usize;
            match judge(node.bounds) {
                Overlap::Outside => {}
                Overlap::Inside if items.len() <= UNSORTED_ITEMS => items.for_each(&mut take),
                _ if node.skip == at + 1 => items
                    .filter(|&it| judge(self.boxes[it]) != Overlap::Outside)
                    .for_each(&mut take),
                _ => {
                    let mut both = [at + 1, self.nodes[at as usize + 1].skip];
                    let [first, second] = both
                        .map(|it| self.nodes[it as usize].bounds.centre().distance_squared(eye));
                    if first < second {
                        both.reverse();
                    }
                    waiting[count..count + 2].copy_from_slice(&both);
                    count += 2;
                }
            }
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
    use crate::visibility::sides::Sides;
    use crate::{Frustum, View};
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
            let sides = Sides::of(
                &View { eye: Vec3::ONE, orientation: orientation(yaw, 20.0, 5.0), frustum },
                glam::Mat3::IDENTITY,
            );
            let mut found = Vec::new();
            tree.visit(Vec3::ONE, |it| sides.overlap(it), |it| found.push(it));
            found.sort_unstable();
            let expected: Vec<_> =
                (0..3000).filter(|&at| sides.overlap(items[at].0) != Overlap::Outside).collect();
            assert!((10..1000).contains(&expected.len()));
            assert_eq!(found, expected);
        }
    }
}
