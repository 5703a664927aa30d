//! Pulls a string taut through a corridor of portals.

use super::{Map, Waypoint};
use rowcast_assets::navigation::{Spot, Way, leftward};

impl Map<'_> {
    pub(super) fn pull(&self, from: Spot, corridor: &[u32], to: Spot, path: &mut Vec<Waypoint>) {
        path.clear();
        path.push(Waypoint { point: from.point, polygon: from.polygon, link: None });
        let is_link = |it: &u32| !matches!(self.mesh.portals[*it as usize].way, Way::Edge(_));
        for stretch in corridor.split_inclusive(is_link) {
            let Some((link, walk)) = stretch.split_last().filter(|it| is_link(it.0)) else {
                return self.funnel(stretch, to, path);
            };
            let link = &self.mesh.portals[*link as usize];
            let polygon = walk
                .last()
                .map_or(path[path.len() - 1].polygon, |&it| self.mesh.portals[it as usize].to);
            self.funnel(walk, Spot { polygon, point: link.left }, path);
            path.push(Waypoint { point: link.right, polygon: link.to, link: Some(link.way) });
        }
        self.funnel(&[], to, path);
    }

    /// Goes on from the last point of `path` to `end`.
    fn funnel(&self, corridor: &[u32], end: Spot, path: &mut Vec<Waypoint>) {
        let gap = |at: usize| match corridor.get(at).map(|&it| &self.mesh.portals[it as usize]) {
            Some(portal) => ([portal.left, portal.right], portal.to),
            None => ([end.point; 2], end.polygon),
        };
        let (first, mut at) = (path.len() - 1, 0);
        let mut apex = path[first].point;
        // The funnel's left and right side, each with the portal that it is an end of.
        let mut sides = [(apex, 0); 2];
        'portals: while at <= corridor.len() {
            for (side, outward) in [(0, 1.0), (1, -1.0)] {
                let (point, own, other) = (gap(at).0[side], sides[side].0, sides[1 - side]);
                if outward * leftward(own - apex, point - apex) > 0.0 {
                    continue;
                }
                if outward * leftward(other.0 - apex, point - apex) >= 0.0 {
                    sides[side] = (point, at);
                    continue;
                }
                apex = other.0;
                let last =
                    (other.1..corridor.len()).take_while(|&it| gap(it).0.contains(&apex)).last();
                at = last.unwrap_or(other.1);
                path.push(Waypoint { point: apex, polygon: gap(at).1, link: None });
                (sides, at) = ([(apex, at); 2], at + 1);
                continue 'portals;
            }
            at += 1;
        }
        if path.len() == 1 || path[path.len() - 1].point != end.point {
            path.push(Waypoint { point: end.point, polygon: end.polygon, link: None });
        }
        self.cut_corners(path, first);
    }

    /// A corridor also turns where tiles meet in open ground. Those turns go, from `first` on.
    fn cut_corners(&self, path: &mut Vec<Waypoint>, first: usize) {
        let mut at = first + 1;
        while at + 1 < path.len() {
            let (before, after) = (path[at - 1], path[at + 1]);
            let start = Spot { polygon: before.polygon, point: before.point };
            match !self.is_at_wall(path[at]) && self.sees(start, after.point) {
                true => {
                    path.remove(at);
                    at = (at - 1).max(first + 1);
                }
                false => at += 1,
            }
        }
    }

    /// False if it cannot tell that at once.
    fn is_at_wall(&self, Waypoint { point, polygon, .. }: Waypoint) -> bool {
        let portals = self.mesh.portals_of(polygon).iter();
        portals.filter(|it| it.left == point || it.right == point).count() < 2
    }
}
