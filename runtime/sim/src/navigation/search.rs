//! A* from portal to portal.

use super::Map;
use glam::Vec3;
use pathfinding::directed::{astar::astar, bfs::bfs_reach};
use rowcast_assets::navigation::{Portal, Spot, Way, leftward};
use std::cell::Cell;

/// Costs are whole numbers of this many to a metre.
const SCALE: f32 = 1024.0;
/// A link costs this many metres on top of its length, and a ride the second.
const TOLLS: [f32; 2] = [2.0, 8.0];
const START: u32 = u32::MAX;
const GOAL: u32 = u32::MAX - 1;

/// The best way through a portal that has been found: straight on from its last turn.
#[derive(Clone, Copy, Default)]
struct Approach {
    /// The search that found it.
    search: u64,
    /// Of the whole way, if nothing more were in it.
    estimate: u32,
    /// The polygons that it has left and entered.
    behind: u32,
    polygon: u32,
    turn: Vec3,
    /// In metres, from the start to the turn.
    length: f32,
    /// What narrows the view from there, on the left and on the right.
    posts: [Vec3; 2],
}

/// Room for searches to work in. What it holds between two of them changes neither.
#[derive(Clone, Default)]
pub struct Searcher {
    /// By portal.
    approaches: Vec<Approach>,
    searches: u64,
    /// How many portals its searches have gone on from.
    pub steps: u64,
}

impl Approach {
    fn at(point: Vec3, polygon: u32, length: f32) -> Approach {
        Approach {
            behind: START,
            polygon,
            turn: point,
            length,
            posts: [point; 2],
            ..Approach::default()
        }
    }

    /// Turns at a post, if that hides the point. Gives whether it has.
    #[inline]
    fn round_to(&mut self, point: Vec3) -> bool {
        let [left, right] = self.posts.map(|it| leftward(it - self.turn, point - self.turn));
        let post = self.posts[usize::from(left <= 0.0)];
        let is_hidden = left > 0.0 || right < 0.0;
        if is_hidden {
            (self.length, self.turn, self.posts) =
                (self.length + self.turn.distance(post), post, [post; 2]);
        }
        is_hidden
    }

    #[inline]
    fn through(mut self, portal: &Portal, goal: Vec3) -> Approach {
        if !matches!(portal.way, Way::Edge(_)) {
            self.round_to(portal.left);
            let way = self.turn.distance(portal.left) + portal.left.distance(portal.right);
            let length = self.length + way + TOLLS[usize::from(portal.way == Way::Ride)];
            let estimate = cost(length + portal.right.distance(goal));
            return Approach { estimate, ..Approach::at(portal.right, portal.to, length) };
        }
        let mut point = crossing(portal, self.turn, goal);
        if self.round_to(point) {
            point = crossing(portal, self.turn, goal);
        }
        for (post, (end, outward)) in
            self.posts.iter_mut().zip([(portal.left, 1.0), (portal.right, -1.0)])
        {
            if outward * leftward(*post - self.turn, end - self.turn) <= 0.0 {
                *post = end;
            }
        }
        let estimate = cost(self.length + self.turn.distance(point) + point.distance(goal));
        Approach { estimate, behind: self.polygon, polygon: portal.to, ..self }
    }
}

#[inline]
fn cost(metres: f32) -> u32 {
    (metres * SCALE) as u32
}

/// The point of a portal that makes the least detour between two others.
#[inline]
fn crossing(&Portal { left, right, .. }: &Portal, from: Vec3, goal: Vec3) -> Vec3 {
    let edge = (right - left).with_y(0.0);
    let (along, beside) =
        (|it: Vec3| edge.dot(it - left), |it: Vec3| leftward(edge, it - left).abs());
    let share = beside(from) / (beside(from) + beside(goal)).max(1e-9);
    let part =
        (along(from) + (along(goal) - along(from)) * share) / edge.length_squared().max(1e-12);
    left.lerp(right, part.clamp(0.0, 1.0))
}

impl Map<'_> {
    /// Whether there is any way. It looks at islands alone, so that it is quick to say no.
    pub(super) fn connects(&self, from: u32, to: u32) -> bool {
        let [from, to] = [from, to].map(|it| self.mesh.polygons[it as usize].island);
        let is_open =
            |&it: &u32| self.mesh.islands[it as usize].gate.is_none_or(|it| self.open[it as usize]);
        let neighbours =
            |&it: &u32| self.mesh.islands[it as usize].neighbours.iter().copied().filter(is_open);
        from == to || bfs_reach(from, neighbours).any(|it| it == to)
    }

    /// The portals that a short way goes through.
    ///
    /// Two ways may cross a portal at different points, so only their whole estimates can be
    /// compared. A step therefore costs what it adds to the estimate, and has the heuristic in it.
    pub(super) fn search(&self, searcher: &mut Searcher, from: Spot, to: Spot) -> Option<Vec<u32>> {
        if from.polygon == to.polygon {
            return Some(Vec::new());
        }
        let (mesh, goal) = (self.mesh, to.point);
        searcher
            .approaches
            .resize(mesh.portals.len().max(searcher.approaches.len()), Approach::default());
        searcher.searches += 1;
        let (search, home) = (searcher.searches, mesh.polygons[from.polygon as usize].island);
        let approaches = Cell::from_mut(&mut searcher.approaches[..]).as_slice_of_cells();
        let step = move |own: Approach, index: u32| {
            let portal = &mesh.portals[index as usize];
            let beyond = &mesh.polygons[portal.to as usize];
            let is_dead_end = beyond.portals.len() == 1 && portal.to != to.polygon;
            let is_futile =
                matches!(portal.way, Way::Edge(_)) && (portal.to == own.behind || is_dead_end);
            if is_futile || !self.can_enter(portal.to) && beyond.island != home {
                return None;
            }
            let (next, known) = (own.through(portal, goal), &approaches[index as usize]);
            let estimate = next.estimate.max(own.estimate);
            (known.get().search != search || estimate < known.get().estimate).then(|| {
                known.set(Approach { search, estimate, ..next });
                (index, estimate - own.estimate)
            })
        };
        let steps = &mut searcher.steps;
        let successors = |&portal: &u32| {
            *steps += 1;
            let start = || Approach::at(from.point, from.polygon, 0.0);
            let mut own = approaches.get(portal as usize).map_or_else(start, Cell::get);
            let end = (own.polygon == to.polygon).then(|| {
                own.round_to(goal);
                (GOAL, cost(own.length + own.turn.distance(goal)).saturating_sub(own.estimate))
            });
            let portals = if end.is_some() {
                0..0
            } else {
                mesh.polygons[own.polygon as usize].portals.clone()
            };
            portals.filter_map(move |it| step(own, it)).chain(end)
        };
        let (mut portals, _) = astar(&START, successors, |_| 0, |it| *it == GOAL)?;
        portals.retain(|it| *it < GOAL);
        Some(portals)
    }
}
