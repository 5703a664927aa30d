//! Which polygons may lie under a point: one look, where a tree would take a dozen.

use crate::Aabb;
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};

/// Cells are made larger until the average polygon lies in no more than this many.
const MOST_CELLS_EACH: u64 = 16;

#[derive(Default)]
pub struct Grid {
    origin: Vec2,
    cells_per_metre: f32,
    last: UVec2,
    /// Where each cell's entries start, and then where the last one's end.
    starts: Vec<u32>,
    entries: Vec<(Aabb, u32)>,
}

impl Grid {
    /// Each cell keeps the polygons in the order that they are given in.
    pub fn new(polygons: &[(Aabb, u32)], bounds: Aabb) -> Grid {
        let (size, count) = ((bounds.max - bounds.min).xz().max(Vec2::ONE), polygons.len() as u64);
        let mut grid = Grid { origin: bounds.min.xz(), ..Grid::default() };
        let mut across = size * (8.0 * count as f32 / size.element_product()).sqrt();
        loop {
            (grid.cells_per_metre, grid.last) =
                (across.x / size.x, across.as_uvec2().min(UVec2::splat(4095)));
            let area = |it: &(Aabb, u32)| {
                (grid.cell_of(it.0.max) - grid.cell_of(it.0.min) + 1).as_u64vec2().element_product()
            };
            if polygons.iter().map(area).sum::<u64>() <= MOST_CELLS_EACH * count {
                break;
            }
            across /= 1.5;
        }
        let mut placed = Vec::new();
        for &polygon in polygons {
            let (low, high) = (grid.cell_of(polygon.0.min), grid.cell_of(polygon.0.max));
            let cells =
                (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |z| UVec2::new(x, z)));
            placed.extend(cells.map(|it| (grid.index(it), polygon)));
        }
        placed.sort_by_key(|it| it.0);
        let starts = (0..=grid.index(grid.last) + 1)
            .map(|cell| placed.partition_point(|it| it.0 < cell) as u32);
        Grid {
            starts: starts.collect(),
            entries: placed.into_iter().map(|it| it.1).collect(),
            ..grid
        }
    }

    #[inline]
    fn cell_of(&self, point: Vec3) -> UVec2 {
        ((point.xz() - self.origin) * self.cells_per_metre).as_uvec2().min(self.last)
    }

    #[inline]
    fn index(&self, cell: UVec2) -> usize {
        (cell.x * (self.last.y + 1) + cell.y) as usize
    }

    /// Those whose boxes come within `reach` above or below the point.
    #[inline]
    pub fn under(&self, point: Vec3, reach: f32) -> impl Iterator<Item = u32> {
        let (at, reach) = (self.index(self.cell_of(point)), Vec3::Y * reach);
        let range = self.starts.get(at..at + 2).map_or(0..0, |it| it[0] as usize..it[1] as usize);
        let meets = move |it: &&(Aabb, u32)| {
            it.0.min.cmple(point + reach).all() && it.0.max.cmpge(point - reach).all()
        };
        self.entries[range].iter().filter(meets).map(|it| it.1)
    }
}
