//! Bakes navigation meshes, a tile at a time, with rerecast.

mod footprint;
mod holes;
mod levels;
mod terrain;
mod tile;

pub use levels::strays;
pub(crate) use levels::{Tiles, bake_levels};
pub use terrain::Terrain;

use crate::limits::over;
use crate::memo::{Memo, Print};
use crate::parallel::in_parallel;
use glam::{IVec2, Vec3Swizzles};
use rowcast_assets::Aabb;
use rowcast_assets::navigation::{AgentSize, Tile};
use rowcast_tables::{Code, Problem};
use std::collections::BTreeMap;
use tile::Baking;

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
    /// Of each, counted from the origin along X and Z.
    places: Vec<[i32; 2]>,
    /// In metres.
    pub cell: f32,
}

impl Baked {
    /// A warning, if the level is so large that its cells are wider than were `asked` for.
    pub fn doubt(&self, size: &AgentSize, asked: Option<f32>) -> Option<Problem> {
        let message = format!(
            "the level is so large that its cells are {:.2} m, and narrow ways may be lost",
            self.cell
        );
        (self.cell > asked.unwrap_or(size.radius * 0.51).max(0.01))
            .then(|| Problem::new(Code::Navigation, message).warning())
    }
}

/// The tiles of earlier bakes.
#[derive(Default)]
pub struct Cache(Memo<Result<Tile, Problem>>);

/// `cell` is the width of a voxel in metres, if the author has chosen one.
pub fn bake(
    terrain: &Terrain,
    size: AgentSize,
    cell: Option<f32>,
    cache: &mut Cache,
) -> Result<Baked, Problem> {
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

    let jobs =
        tiles.iter().map(|(&place, faces)| Baking::new(terrain, &grid, IVec2::from(place), faces));
    let prints: Vec<_> = jobs.map(|it| it.print()).collect();
    let new: Vec<_> = tiles.iter().zip(&prints).filter(|it| !cache.0.has(*it.1)).collect();
    let bake = |at: usize| {
        let ((&place, faces), _) = new[at];
        Baking::new(terrain, &grid, IVec2::from(place), faces).bake()
    };
    let baked = in_parallel(new.len(), bake, |_| {});
    new.iter().zip(baked).for_each(|(job, tile)| _ = cache.0.get(*job.1, || tile));

    let tile = |&print: &Print| cache.0.get(print, || Ok(Tile::default())).clone();
    let mut baked: Vec<_> = prints.iter().map(tile).collect::<Result<_, _>>()?;
    baked.iter_mut().take(1).for_each(|first| first.links.clone_from(&terrain.links));
    Ok(Baked { tiles: baked, places: tiles.into_keys().collect(), cell: grid.cell })
}
