//! A* from portal to portal.

use super::{Map, Waypoint};
use glam::Vec3;
use rowcast_assets::navigation::{Portal, Spot, Way, leftward};
use std::cmp::Ordering;
use std::collections::BinaryHeap;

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
    /// The portal before it.
    parent: u32,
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
    leads: BinaryHeap<Lead>,
    /// By island, the last search that reached it; and those that this one has yet to go on from.
    reached: Vec<u64>,
    shores: Vec<u32>,
    /// Of the last way that was found: the portals that it goes through, and its turns.
    pub(super) corridor: Vec<u32>,
    pub(super) path: Vec<Waypoint>,
    /// How many portals its searches have gone on from.
    pub steps: u64,
}

/// A portal to go on from. The one with the least estimate is the greatest.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Lead {
    estimate: u32,
    portal: u32,
}

impl Ord for Lead {
    fn cmp(&self, other: &Lead) -> Ordering {
        other.estimate.cmp(&self.estimate)
    }
}

impl PartialOrd for Lead {
    fn partial_cmp(&self, other: &Lead) -> Option<Ordering> {
        Some(self.cmp(other))
    }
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
    pub(super) fn connects(&self, searcher: &mut Searcher, from: u32, to: u32) -> bool {
        let [from, to] = [from, to].map(|it| self.mesh.polygons[it as usize].island);
        let (Searcher { reached, shores, searches, .. }, islands) = (searcher, &self.mesh.islands);
        *searches += 1;
        reached.resize(islands.len().max(reached.len()), 0);
        shores.clear();
        shores.push(from);
        while let Some(island) = shores.pop() {
            if island == to {
                return true;
            }
            shores.extend(islands[island as usize].neighbours.iter().filter(|&&it| {
                islands[it as usize].gate.is_none_or(|it| self.open[it as usize])
                    && std::mem::replace(&mut reached[it as usize], *searches) != *searches
            }));
        }
        false
    }

    /// Fills the corridor of a short way, and gives whether there is one.
    ///
    /// Two ways may cross a portal at different points, so only their whole estimates can be compared.
    pub(super) fn search(&self, searcher: &mut Searcher, from: Spot, to: Spot) -> bool {
        let Searcher { approaches, searches, leads, corridor, steps, .. } = searcher;
        corridor.clear();
        if from.polygon == to.polygon {
            return true;
        }
        let (mesh, goal) = (self.mesh, to.point);
        approaches.resize(mesh.portals.len().max(approaches.len()), Approach::default());
        *searches += 1;
        let (search, home) = (*searches, mesh.polygons[from.polygon as usize].island);
        let (start, mut best) = (Approach::at(from.point, from.polygon, 0.0), None::<Lead>);
        leads.clear();
        leads.push(Lead { estimate: 0, portal: START });
        while let Some(Lead { estimate, portal: parent }) =
            leads.pop().filter(|it| it.portal != GOAL)
        {
            let mut own = *approaches.get(parent as usize).unwrap_or(&start);
            if estimate > own.estimate {
                continue;
            }
            *steps += 1;
            if own.polygon == to.polygon {
                own.round_to(goal);
                let estimate = cost(own.length + own.turn.distance(goal)).max(estimate);
                if best.is_none_or(|it| estimate < it.estimate) {
                    best = Some(Lead { estimate, portal: parent });
                    leads.push(Lead { estimate, portal: GOAL });
                }
                continue;
            }
            for index in mesh.polygons[own.polygon as usize].portals.clone() {
                let portal = &mesh.portals[index as usize];
                let beyond = &mesh.polygons[portal.to as usize];
                let is_dead_end = beyond.portals.len() == 1 && portal.to != to.polygon;
                let is_futile =
                    matches!(portal.way, Way::Edge(_)) && (portal.to == own.behind || is_dead_end);
                if is_futile || !self.can_enter(portal.to) && beyond.island != home {
                    continue;
                }
                let known = &mut approaches[index as usize];
                // An estimate never falls along a way.
                if known.search == search && known.estimate <= estimate {
                    continue;
                }
                let next = own.through(portal, goal);
                let estimate = next.estimate.max(estimate);
                if known.search != search || estimate < known.estimate {
                    *known = Approach { search, parent, estimate, ..next };
                    leads.push(Lead { estimate, portal: index });
                }
            }
        }
        let before = |it: &u32| Some(approaches[*it as usize].parent).filter(|it| *it != START);
        corridor.extend(std::iter::successors(best.map(|it| it.portal), before));
        corridor.reverse();
        best.is_some()
    }
}
