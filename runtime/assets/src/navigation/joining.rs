//! Joins tiles and links into one mesh.

use super::{AgentSize, Beyond, Island, NavMesh, Polygon, Portal, Tile, Way};
use glam::Vec3;
use std::collections::{BTreeMap, HashMap};

/// In metres. A shorter overlap of two borders is a touch of corners.
const NARROWEST: f32 = 1e-3;

/// An edge on the line between two tiles.
#[derive(Clone, Copy)]
struct Border {
    polygon: u32,
    edge: u8,
    from: Vec3,
    to: Vec3,
}

impl Border {
    /// The axis that it runs along.
    fn axis(&self) -> usize {
        if self.from.x == self.to.x { 2 } else { 0 }
    }

    /// Its least and greatest place on that.
    fn span(&self) -> (f32, f32) {
        let (a, b) = (self.from[self.axis()], self.to[self.axis()]);
        (a.min(b), a.max(b))
    }

    fn runs_up(&self) -> bool {
        self.from[self.axis()] < self.to[self.axis()]
    }

    fn at(&self, place: f32) -> Vec3 {
        let axis = self.axis();
        let mut point =
            self.from.lerp(self.to, (place - self.from[axis]) / (self.to[axis] - self.from[axis]));
        (point[axis], point[2 - axis]) = (place, self.from[2 - axis]);
        point
    }

    /// The portal into `other`, if they face each other on one floor.
    fn portal(&self, other: &Border, size: &AgentSize) -> Option<Portal> {
        let (low, high) = (self.span().0.max(other.span().0), self.span().1.min(other.span().1));
        let gaps = [low, high].map(|it| self.at(it).y - other.at(it).y);
        // Each side has straightened the ground in its own way.
        let is_level = gaps.iter().any(|it| it.abs() <= size.climb.max(size.height / 2.0))
            || gaps[0] * gaps[1] < 0.0;
        let (right, left) = if self.runs_up() { (low, high) } else { (high, low) };
        (high - low > NARROWEST && self.runs_up() != other.runs_up() && is_level).then(|| Portal {
            left: self.at(left),
            right: self.at(right),
            to: other.polygon,
            way: Way::Edge(self.edge),
        })
    }
}

impl NavMesh {
    /// A link with an end off the mesh is left out.
    pub fn new(tiles: &[Tile], size: &AgentSize) -> NavMesh {
        let (mut mesh, mut portals, mut gates) = (NavMesh::default(), Vec::new(), HashMap::new());
        let mut borders = BTreeMap::<_, Vec<_>>::new();
        for tile in tiles {
            let first = mesh.polygons.len() as u32;
            for (own, polygon) in (first..).zip(&tile.polygons) {
                let ends = polygon.corners.iter().cycle().skip(1).map(|it| it.0);
                for (edge, (&(from, beyond), to)) in
                    (0..=u8::MAX).zip(polygon.corners.iter().zip(ends))
                {
                    let border = Border { polygon: own, edge, from, to };
                    match beyond {
                        Beyond::Wall => {}
                        Beyond::Polygon(next) => {
                            let (next, way) = (first + u32::from(next), Way::Edge(edge));
                            portals.push((own, Portal { left: to, right: from, to: next, way }));
                        }
                        Beyond::Border => {
                            let line = (border.axis(), (from[2 - border.axis()] + 0.0).to_bits());
                            borders.entry(line).or_default().push(border);
                        }
                    }
                }
                let gate = polygon.gate.as_ref().map(|gate| {
                    *gates.entry(gate).or_insert_with(|| {
                        mesh.gates.push(gate.clone());
                        mesh.gates.len() as u32 - 1
                    })
                });
                let corners = append(&mut mesh.corners, polygon.corners.iter().map(|it| it.0));
                let surface = append(&mut mesh.surfaces, polygon.surface.iter().copied());
                let mut heights = polygon.surface.as_flattened().iter().map(|it| it.y);
                let level = heights.next().filter(|&first| heights.all(|it| it == first));
                mesh.polygons.push(Polygon {
                    corners,
                    surface,
                    level,
                    portals: 0..0,
                    gate,
                    island: 0,
                });
            }
        }
        borders.values_mut().for_each(|line| join(line, size, &mut portals));
        mesh.grow_tree();
        for link in tiles.iter().flat_map(|it| &it.links) {
            let way = if link.is_ride { Way::Ride } else { Way::Jump };
            if let [Some(from), Some(to)] =
                [link.from, link.to].map(|it| mesh.nearest(it, size.reach()))
            {
                portals.push((
                    from.polygon,
                    Portal { left: from.point, right: to.point, to: to.polygon, way },
                ));
            }
        }
        portals.sort_by_key(|it| it.0);
        for own in portals.chunk_by(|a, b| a.0 == b.0) {
            mesh.polygons[own[0].0 as usize].portals =
                append(&mut mesh.portals, own.iter().map(|it| it.1));
        }
        mesh.find_islands();
        mesh
    }

    fn find_islands(&mut self) {
        let mut islands = vec![None; self.polygons.len()];
        for first in 0..self.polygons.len() as u32 {
            let (island, gate) = (self.islands.len() as u32, self.polygons[first as usize].gate);
            let mut due = Vec::from_iter(islands[first as usize].is_none().then_some(first));
            self.islands.extend((!due.is_empty()).then(|| Island { gate, neighbours: Vec::new() }));
            while let Some(polygon) = due.pop() {
                if islands[polygon as usize].is_none()
                    && self.polygons[polygon as usize].gate == gate
                {
                    islands[polygon as usize] = Some(island);
                    let edges =
                        self.portals_of(polygon).iter().filter(|it| matches!(it.way, Way::Edge(_)));
                    due.extend(edges.map(|it| it.to));
                }
            }
        }
        for (polygon, island) in self.polygons.iter_mut().zip(&islands) {
            polygon.island = island.unwrap_or_default();
        }
        for polygon in &self.polygons {
            let beyond = super::slice(&self.portals, &polygon.portals).iter();
            let beyond = beyond
                .map(|it| self.polygons[it.to as usize].island)
                .filter(|it| *it != polygon.island);
            self.islands[polygon.island as usize].neighbours.extend(beyond);
        }
        for Island { neighbours, .. } in &mut self.islands {
            neighbours.sort_unstable();
            neighbours.dedup();
        }
    }
}

fn append<T>(all: &mut Vec<T>, more: impl Iterator<Item = T>) -> std::ops::Range<u32> {
    let start = all.len() as u32;
    all.extend(more);
    start..all.len() as u32
}

/// Makes portals between the borders that lie on one line.
fn join(line: &mut [Border], size: &AgentSize, portals: &mut Vec<(u32, Portal)>) {
    line.sort_by(|a, b| a.span().0.total_cmp(&b.span().0));
    for (at, own) in line.iter().enumerate() {
        for other in line[at + 1..].iter().take_while(|it| it.span().0 < own.span().1) {
            portals.extend(own.portal(other, size).map(|it| (own.polygon, it)));
            portals.extend(other.portal(own, size).map(|it| (other.polygon, it)));
        }
    }
}
