//! Follows a straight line over a mesh.

use super::Map;
use glam::Vec3;
use rowcast_assets::navigation::{Spot, Way, leftward};

/// In metres. A line that passes this near to a portal goes through it.
const SLACK: f32 = 2e-3;

impl Map<'_> {
    /// Whether one can walk straight there.
    pub fn sees(&self, from: Spot, to: Vec3) -> bool {
        /// In metres. Ground that is further off is another floor.
        const SAME_FLOOR: f32 = 0.5;
        let (line, mut polygon) = ((to - from.point).with_y(0.0), from.polygon);
        let slack = SLACK / line.length().max(SLACK);
        for _ in 0..self.mesh.polygons.len() {
            let exits = self.mesh.edges(polygon).filter_map(|(a, b)| {
                let outward = leftward(line, b - a);
                (outward > 0.0).then(|| leftward(b - a, from.point - a) / outward)
            });
            let Some(part) = exits.reduce(f32::min).filter(|it| *it < 1.0 - slack) else {
                return (self.mesh.height(polygon, to) - to.y).abs() < SAME_FLOOR;
            };
            let exit = from.point + line * part;
            let mut portals = self.mesh.portals_of(polygon).iter().filter(|portal| {
                let (edge, off) =
                    ((portal.left - portal.right).with_y(0.0), (exit - portal.right).with_y(0.0));
                let (length, is_edge) = (edge.length(), matches!(portal.way, Way::Edge(_)));
                is_edge
                    && leftward(line, edge) > 0.0
                    && leftward(edge, off).abs() <= SLACK * length
                    && (-SLACK * length..=length * (length + SLACK)).contains(&edge.dot(off))
            });
            match portals.find(|it| self.can_enter(it.to)) {
                Some(portal) => polygon = portal.to,
                None => return false,
            }
        }
        false
    }
}
