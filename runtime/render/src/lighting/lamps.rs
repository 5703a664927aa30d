//! Sorts lamps into the cells of a grid, so that a pixel or a vertex pays only for those of its own
//! cell. The grid lies in the level and not in a view, so all channels of a rig share it, and that
//! of the lamps which stand still is made only once.
//!
//! Its texels are: two for each lamp, its light with one over its range and then its cone; one for
//! each cell, its first entry and their count; and the entries, each a lamp's place and its texel.

use crate::data::Texel;
use glam::{UVec3, Vec3, Vec4};
use rowcast_assets::{Aabb, Lamp};

/// Of cells along one axis; the shader counts them in floats.
const MOST_ALONG: f32 = 30_000.0;

/// The most cells and entries that a grid should have.
#[derive(Clone, Copy)]
pub struct Room {
    pub cells: usize,
    pub entries: usize,
}

struct Grid {
    corner: Vec3,
    side: f32,
    /// Of its cells, and of those that it keeps. Where lamps are few and far between it keeps fewer,
    /// which repeat.
    counts: UVec3,
    kept: UVec3,
}

impl Grid {
    /// Its outermost cells reach on for ever. They hold only lamps whose range is unusually long.
    fn round(lamps: &[Lamp], room: Room) -> Grid {
        let near = || lamps.iter().filter(|it| it.range.is_finite());
        let usual =
            (near().map(|it| it.range.ln()).sum::<f32>() / near().count().max(1) as f32).exp();
        let boxes = near().map(|it| Aabb::around([it.position]).grown(it.range.min(2.0 * usual)));
        let bounds = boxes.reduce(Aabb::union).unwrap_or(Aabb::around([Vec3::ZERO]));
        let (size, most) = (bounds.max - bounds.min, room.cells as f32);
        let mut side = (usual / 8.0).max(size.max_element() / MOST_ALONG);
        loop {
            let counts = (size / side).ceil() + 2.0;
            let mut kept = counts;
            while kept.element_product() > most {
                kept = kept.min(Vec3::splat((kept.max_element() * 0.9).floor()));
            }
            let (mut entries, mut strays) = (0.0, 0.0);
            for span in lamps.iter().map(|it| counts.min(Vec3::splat(2.0 * it.range / side + 2.0)))
            {
                let is_everywhere = span.cmpgt(kept).any();
                entries += if is_everywhere { kept } else { span }.element_product();
                // A few lamps of long range in every cell cost less than wider cells would.
                strays += if span == counts { 0.0 } else { span.element_product().min(most / 8.0) };
            }
            // Each entry strays into the cells that share its own.
            let fits = entries <= room.entries as f32 && (kept == counts || strays <= most / 2.0);
            if fits || counts.max_element() <= 3.0 {
                return Grid {
                    corner: bounds.min - side,
                    side,
                    counts: counts.as_uvec3(),
                    kept: kept.as_uvec3(),
                };
            }
            side *= 1.15;
        }
    }

    /// Gives each cell that a lamp may light, once.
    fn visit(&self, lamp: &Lamp, mut take: impl FnMut(usize)) {
        let last = self.counts - 1;
        let [first, end] = [-lamp.range, lamp.range]
            .map(|it| ((lamp.position + it - self.corner) / self.side).as_uvec3().min(last));
        if (end - first).cmpge(self.kept).any() {
            return (0..self.kept.element_product() as usize).for_each(take);
        }
        for (y, z) in (first.z..=end.z).flat_map(|z| (first.y..=end.y).map(move |y| (y, z))) {
            for cell in (first.x..=end.x).map(|x| UVec3::new(x, y, z)) {
                let (low, open) = (
                    self.corner + cell.as_vec3() * self.side,
                    [cell.cmpeq(UVec3::ZERO), cell.cmpeq(last)],
                );
                let nearest = lamp.position.clamp(
                    Vec3::select(open[0], Vec3::NEG_INFINITY, low),
                    Vec3::select(open[1], Vec3::INFINITY, low + self.side),
                );
                let is_in_cone = (open[0] | open[1]).any()
                    || lamp.reaches(low + self.side / 2.0, self.side * 0.867);
                if nearest.distance(lamp.position) < lamp.range && is_in_cone {
                    let cell = cell % self.kept;
                    take((cell.x + self.kept.x * (cell.y + self.kept.y * cell.z)) as usize);
                }
            }
        }
    }
}

/// Appends their texels, and gives the grid as `Frame` in `shaders/frame.wgsl` has it.
pub fn lay_out(lamps: &[Lamp], room: Room, texels: &mut Vec<Texel>) -> [Vec4; 3] {
    let (grid, first_lamp) = (Grid::round(lamps, room), texels.len());
    texels.extend(lamps.iter().flat_map(|it| {
        let cone = (-it.way).extend(-it.cone.y) / (it.cone.x - it.cone.y);
        [it.light.extend(it.range.recip()).to_array(), cone.to_array()]
    }));
    let first_cell = texels.len();
    texels.resize(first_cell + grid.kept.element_product() as usize, [0.0; 4]);
    lamps.iter().for_each(|it| grid.visit(it, |cell| texels[first_cell + cell][1] += 1.0));
    let mut next = texels.len() as f32;
    for cell in &mut texels[first_cell..] {
        (*cell, next) = ([next, 0.0, 0.0, 0.0], next + cell[1]);
    }
    texels.resize(next as usize, [0.0; 4]);
    for (at, lamp) in lamps.iter().enumerate() {
        grid.visit(lamp, |cell| {
            let [first, count, ..] = texels[first_cell + cell];
            texels[(first + count) as usize] =
                lamp.position.extend((first_lamp + 2 * at) as f32).into();
            texels[first_cell + cell][1] += 1.0;
        });
    }
    [
        grid.corner.extend(first_cell as f32),
        (grid.counts - 1).as_vec3().extend(grid.side.recip()),
        grid.kept.as_vec3().extend(0.0),
    ]
}

#[test]
fn a_cell_holds_every_lamp_that_reaches_into_it_and_few_others() {
    let place = |at: i64| {
        Vec3::from(
            [0, 1, 2].map(|it| rowcast_assets::chance::part(rowcast_assets::chance::of([at, it]))),
        ) * 80.0
    };
    let mut lamps = Vec::from_iter((0..300).map(|at| Lamp::point(place(at), 9.0, Vec3::ONE)));
    lamps[0].range = 500.0;
    (lamps[1].way, lamps[1].cone) = (Vec3::X, glam::Vec2::new(0.9, 0.8));
    for (count, far) in [(300, Vec3::ZERO), (150, Vec3::new(3000.0, 500.0, -2000.0))] {
        lamps.truncate(count);
        lamps[2].position += far;
        let mut texels = Vec::new();
        let [corner, size, kept] =
            lay_out(&lamps, Room { cells: 60_000, entries: 400_000 }, &mut texels);
        let (mut listed, mut lit) = (0, 0);
        for point in (1000..6000).map(|it| place(it) * 1.6 - 24.0).chain([lamps[2].position + 1.0])
        {
            let cell =
                ((point - corner.truncate()) * size.w).floor().clamp(Vec3::ZERO, size.truncate())
                    % kept.truncate();
            let [first, count, ..] =
                texels[(corner.w + cell.x + kept.x * (cell.y + kept.y * cell.z)) as usize];
            let entries = &texels[first as usize..][..count as usize];
            for (at, _) in
                lamps.iter().enumerate().filter(|it| it.1.seen_from(point).1 != Vec3::ZERO)
            {
                let copies = entries.iter().filter(|it| it[3] == 2.0 * at as f32).count();
                assert_eq!(copies, 1, "of lamp {at} at {point}");
                lit += 1;
            }
            listed += entries.len();
        }
        assert!(lit > 5500 && listed < lit * 3 / 2, "{listed} are listed for {lit}");
    }
}
