//! Bakes navigation meshes, a tile at a time, with rerecast.

mod footprint;
mod holes;
mod terrain;
mod tile;

pub use terrain::Terrain;

use crate::limits::over;
use glam::{IVec2, Vec3Swizzles};
use rowcast_assets::Aabb;
use rowcast_assets::navigation::{AgentSize, Tile};
use rowcast_tables::Problem;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};

/// Cells along a tile's side.
const TILE: i32 = 128;
/// Up to this many tiles, cells are a third of the radius; then half of it.
const MOST_FINE_TILES: usize = 128;
/// Beyond this many, cells are made larger until there are no more.
const MOST_TILES: usize = 8192;

/// The voxels that a level is cut into for agents of one size.
#[derive(Clone, Copy)]
struct Grid {
    size: AgentSize,
    /// In metres.
    cell: f32,
    /// The cells that agents keep clear of walls.
    erosion: i32,
}

impl Grid {
    fn new(size: AgentSize, cell: f32) -> Grid {
        Grid { size, cell, erosion: (size.radius / cell - 0.01).ceil().min(100.0) as i32 }
    }

    /// The cells round a tile that are baked with it.
    fn border(&self) -> i32 {
        self.erosion + 3
    }

    /// The tiles that a box reaches into, borders included.
    fn tiles_under(&self, bounds: Aabb) -> impl Iterator<Item = IVec2> + use<> {
        let (margin, side) = (self.border() as f32 * self.cell, TILE as f32 * self.cell);
        let [low, high] = [bounds.min.xz() - margin, bounds.max.xz() + margin]
            .map(|it| (it / side).floor().as_ivec2());
        (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |z| IVec2::new(x, z)))
    }

    /// For each tile with ground, the triangles that reach into it. None if there are over `most`.
    fn sort(&self, terrain: &Terrain, most: usize) -> Option<BTreeMap<[i32; 2], Vec<u32>>> {
        let (mut tiles, least) = (BTreeMap::<_, Vec<_>>::new(), self.size.slope.to_radians());
        let least = libm::cosf(least);
        for is_ground in [true, false] {
            let faces = (0..).zip(&terrain.faces).filter(|it| it.1.is_walkable(least) == is_ground);
            for (at, face) in faces {
                for (count, tile) in self.tiles_under(Aabb::around(face.corners)).enumerate() {
                    match tiles.get_mut(&tile.to_array()) {
                        Some(own) => own.push(at),
                        None if is_ground => _ = tiles.insert(tile.to_array(), vec![at]),
                        None => {}
                    }
                    if tiles.len() > most || count > 64 * MOST_TILES {
                        return None;
                    }
                }
            }
        }
        Some(tiles)
    }
}

pub struct Baked {
    pub tiles: Vec<Tile>,
    /// In metres.
    pub cell: f32,
}

impl Baked {
    /// Whether the level is so large that its cells are too coarse to find narrow ways.
    pub fn is_coarse(&self, size: &AgentSize) -> bool {
        self.cell > size.radius * 0.51
    }
}

/// `cell` is the width of a voxel in metres, if the author has chosen one.
pub fn bake(terrain: &Terrain, size: AgentSize, cell: Option<f32>) -> Result<Baked, Problem> {
    // A slope that rises by a step within two cells would be taken for a ledge.
    let gentle = (size.climb / 2.0).max(size.radius / 6.0);
    let fine =
        cell.map_or(((size.radius / 3.0).min(gentle), MOST_FINE_TILES), |it| (it, MOST_TILES));
    let usual = cell.unwrap_or((size.radius / 2.0).min(gentle));
    let coarser = std::iter::successors(Some(usual), |it: &f32| Some(it * 1.25))
        .take(100)
        .map(|it| (it, MOST_TILES));
    let mut grids = [fine]
        .into_iter()
        .chain(coarser)
        .map(|(cell, most)| (Grid::new(size, cell.max(0.01)), most));
    let found = grids.find_map(|(grid, most)| Some((grid, grid.sort(terrain, most)?)));
    let (grid, tiles) =
        found.ok_or_else(|| over("the level is too large for a navigation mesh"))?;

    let (tiles, next) = (Vec::from_iter(tiles), AtomicUsize::new(0));
    let work = || {
        let jobs = std::iter::from_fn(|| tiles.get(next.fetch_add(1, Ordering::Relaxed)));
        jobs.map(|(place, faces)| (*place, tile::bake(terrain, &grid, IVec2::from(*place), faces)))
            .collect::<Vec<_>>()
    };
    let helpers = std::thread::available_parallelism().map_or(1, usize::from).min(tiles.len());
    let baked: BTreeMap<_, _> = std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..helpers).filter_map(spawn).collect();
        let own = work();
        let join = |it: std::thread::ScopedJoinHandle<'_, Vec<_>>| {
            it.join().unwrap_or_else(|it| std::panic::resume_unwind(it))
        };
        helpers.into_iter().flat_map(join).chain(own).collect()
    });
    Ok(Baked { tiles: baked.into_values().collect::<Result<_, _>>()?, cell: grid.cell })
}
