//! Joins each hole in a region to the region's outline. rerecast leaves that out, and would fail on
//! the hole or cover it.

use glam::{I64Vec2, U16Vec3, Vec3Swizzles};
use rerecast::Contour;

type Ring = Vec<(U16Vec3, u32)>;

/// Counting round and round.
fn point(ring: &Ring, at: usize) -> I64Vec2 {
    ring[at % ring.len()].0.xz().as_i64vec2()
}

/// Above 0 if `c` is on the side of the line from `a` to `b` that an outline has its inside on.
fn side(a: I64Vec2, b: I64Vec2, c: I64Vec2) -> i64 {
    (c - a).perp_dot(b - a).signum()
}

fn is_hole(ring: &Ring) -> bool {
    (0..ring.len()).map(|at| point(ring, at + 1).perp_dot(point(ring, at))).sum::<i64>() < 0
}

/// Whether a line from this corner to `end` starts into the region.
fn leads_in(ring: &Ring, at: usize, end: I64Vec2) -> bool {
    let [before, own, after] = [ring.len() - 1, 0, 1].map(|it| point(ring, at + it));
    let sides = [side(before, own, end), side(own, after, end)].map(|it| it > 0);
    if side(before, own, after) >= 0 { sides[0] && sides[1] } else { sides[0] || sides[1] }
}

/// Whether the line touches an edge that shares no end with it.
fn touches(ring: &Ring, [a, b]: [I64Vec2; 2]) -> bool {
    (0..ring.len()).map(|at| [point(ring, at), point(ring, at + 1)]).any(|[c, d]| {
        let is_near = a.min(b).cmple(c.max(d)).all() && c.min(d).cmple(a.max(b)).all();
        let straddles = side(a, b, c) * side(a, b, d) <= 0 && side(c, d, a) * side(c, d, b) <= 0;
        is_near && straddles && ![c, d].iter().any(|it| [a, b].contains(it))
    })
}

/// The shortest clear line from the outline to a hole: its corner, the hole, and that one's corner.
fn bridge(outline: &Ring, holes: &[Ring]) -> Option<(usize, usize, usize)> {
    let corners =
        holes.iter().enumerate().flat_map(|(hole, ring)| (0..ring.len()).map(move |at| (hole, at)));
    let mut lines: Vec<_> =
        corners.flat_map(|(hole, at)| (0..outline.len()).map(move |own| (own, hole, at))).collect();
    let ends =
        |&(own, hole, at): &(usize, usize, usize)| [point(outline, own), point(&holes[hole], at)];
    lines.sort_by_key(|it| ends(it)[0].distance_squared(ends(it)[1]));
    lines.into_iter().find(|line| {
        let [from, to] = ends(line);
        let is_inside = leads_in(outline, line.0, to) && leads_in(&holes[line.1], line.2, from);
        from == to || is_inside && !holes.iter().chain([outline]).any(|it| touches(it, [from, to]))
    })
}

/// False if a hole cannot be joined.
pub fn merge(contours: &mut [Contour]) -> bool {
    for at in 0..contours.len() {
        let region = contours[at].region;
        if contours[at].vertices.is_empty() || is_hole(&contours[at].vertices) {
            continue;
        }
        let own = contours.iter_mut().filter(|it| it.region == region && is_hole(&it.vertices));
        let mut holes: Vec<_> = own.map(|it| std::mem::take(&mut it.vertices)).collect();
        let outline = &mut contours[at].vertices;
        while !holes.is_empty() {
            let Some((own, hole, corner)) = bridge(outline, &holes) else {
                return false;
            };
            let (hole, start) = (holes.remove(hole), outline[own]);
            let round = hole.iter().cycle().skip(corner).take(hole.len() + 1).copied();
            outline.splice(own..own, [start].into_iter().chain(round));
        }
    }
    !contours.iter().any(|it| is_hole(&it.vertices))
}
