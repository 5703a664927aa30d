//! Follows a straight line over a mesh.

use super::Map;
use glam::Vec3;
use rowcast_assets::navigation::{Spot, Way, leftward};

/// In metres. A line that passes this near to a portal goes through it.
const SLACK: f32 = 2e-3;

/// Where a line has stopped.
pub struct Stop {
    /// Its height is yet to be found.
    pub spot: Spot,
    /// The edge that it has met, unless it has reached its end.
    pub edge: Option<(Vec3, Vec3)>,
    /// The gate that is shut there, if that is no wall.
    pub gate: Option<u32>,
}

impl Map<'_> {
    pub fn sweep(&self, from: Spot, to: Vec3) -> Stop {
        let (line, mut polygon) = ((to - from.point).with_y(0.0), from.polygon);
        let home = self.mesh.polygons[polygon as usize].island;
        for _ in 0..self.mesh.polygons.len() {
            let exits = self.mesh.edges(polygon).filter_map(|(a, b)| {
                let (outward, inside) = (leftward(line, b - a), leftward(b - a, from.point - a));
                (outward > 0.0 && inside < outward).then(|| (inside / outward, (a, b)))
            });
            let first = exits.min_by(|a, b| a.0.total_cmp(&b.0));
            let Some((part, edge)) = first.filter(|it| (1.0 - it.0) * line.length() > SLACK / 10.0)
            else {
                return Stop { spot: Spot { polygon, point: to }, edge: None, gate: None };
            };
            let exit = from.point + line * part.max(0.0);
            let portals = self.mesh.portals_of(polygon).iter().filter(|portal| {
                let (edge, off) =
                    ((portal.left - portal.right).with_y(0.0), (exit - portal.right).with_y(0.0));
                let length = edge.length();
                matches!(portal.way, Way::Edge(_))
                    && leftward(line, edge) > 0.0
                    && leftward(edge, off).abs() <= SLACK * length
                    && (-SLACK * length..=length * (length + SLACK)).contains(&edge.dot(off))
            });
            let mut beyond = portals.map(|it| (it.to, &self.mesh.polygons[it.to as usize]));
            match beyond.clone().find(|it| self.can_enter(it.0) || it.1.island == home) {
                Some((next, _)) => polygon = next,
                None => {
                    let gate = beyond.find_map(|it| it.1.gate);
                    return Stop { spot: Spot { polygon, point: exit }, edge: Some(edge), gate };
                }
            }
        }
        Stop { spot: from, edge: Some((from.point, from.point)), gate: None }
    }

    /// Whether one can walk straight there.
    pub fn sees(&self, from: Spot, to: Vec3) -> bool {
        /// In metres. Ground that is further off is another floor.
        const SAME_FLOOR: f32 = 0.5;
        let Stop { spot, .. } = self.sweep(from, to);
        (spot.point - to).with_y(0.0).length() <= SLACK
            && (self.mesh.height(spot.polygon, to) - to.y).abs() < SAME_FLOOR
    }

    /// Goes towards a point, and along any wall that is in the way. Gives too a shut gate that it
    /// has met.
    pub fn slide(&self, mut spot: Spot, mut to: Vec3) -> (Spot, Option<u32>) {
        let mut gate = None;
        for _ in 0..3 {
            let stop = self.sweep(spot, to);
            (spot, gate) = (stop.spot, gate.or(stop.gate));
            let Some((a, b)) = stop.edge else {
                break;
            };
            let along = (b - a).with_y(0.0).normalize_or_zero();
            // A hair inwards, so that rounding does not bring it up against the same wall again.
            to = spot.point
                + along * along.dot(to - spot.point)
                + Vec3::Y.cross(along) * SLACK / 4.0;
        }
        (
            Spot { point: spot.point.with_y(self.mesh.height(spot.polygon, spot.point)), ..spot },
            gate,
        )
    }
}
