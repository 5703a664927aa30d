//! Bakes one tile: triangles to voxels, to regions, to polygons.

use super::{Grid, TILE, Terrain, holes};
use crate::memo::Print;
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use rerecast::{
    Aabb3d, AreaType, BuildContoursFlags, CompactHeightfield, ConvexVolume, DetailNavmesh,
    HeightfieldBuilder, PolygonNavmesh,
};
use rowcast_assets::Aabb;
use rowcast_assets::contained;
use rowcast_assets::navigation::{Beyond, Tile, TilePolygon, leftward};
use rowcast_tables::{Code, Problem};

const CORNERS: usize = 6;
/// Where two areas are level with each other the higher number wins, so a gate's come after it.
const GROUND: u8 = 1;
/// Set in a polygon's neighbour for an edge on the tile's border.
const BORDER: u16 = 0x8000;
/// In cells: how far a wall may stray from the voxels' edge, and the area below which regions are
/// merged. Outlines that have been straightened may cross, and then the next is tried.
const ATTEMPTS: [(f32, u16); 4] = [(1.1, 400), (0.8, 400), (0.6, 0), (0.0, 0)];
/// In cells. A smaller patch of ground by itself is left out.
const SMALLEST: u16 = 4;

/// One tile in the making, in a space whose origin is the corner of its border.
pub struct Baking<'a> {
    terrain: &'a Terrain,
    grid: &'a Grid,
    place: IVec2,
    origin: Vec3,
    /// Of a voxel, and of all, in metres.
    layer: f32,
    height: f32,
    /// The triangles, each with its area.
    faces: Vec<([Vec3; 3], AreaType)>,
    /// Positions among the terrain's, by area.
    gates: Vec<usize>,
}

fn failed(error: impl std::fmt::Display) -> Problem {
    Problem::new(Code::Navigation, format!("the navigation mesh cannot be baked: {error}"))
}

/// The triangle's height over or under a point, if it is there.
pub fn height_on(&[a, b, c]: &[Vec3; 3], point: Vec3) -> Option<f32> {
    let area = leftward(b - a, c - a);
    let (at_b, at_c) = (leftward(point - a, c - a) / area, leftward(b - a, point - a) / area);
    (area != 0.0 && at_b.min(at_c).min(1.0 - at_b - at_c) >= -1e-4)
        .then_some(a.y + at_b * (b.y - a.y) + at_c * (c.y - a.y))
}

impl<'a> Baking<'a> {
    pub fn new(terrain: &'a Terrain, grid: &'a Grid, place: IVec2, faces: &[u32]) -> Baking<'a> {
        let (size, faces) = (grid.size, faces.iter().map(|&it| &terrain.faces[it as usize]));
        let bounds = Aabb::around(faces.clone().flat_map(|it| it.corners));
        let range = bounds.max.y - bounds.min.y + 2.0 * size.height;
        let layer =
            (size.climb / 8.0).max(grid.cell / 8.0).min(size.height / 8.0).max(range / 60_000.0);
        let corner = (place * TILE - grid.border()).as_vec2() * grid.cell;
        // Ground at a round height must not lie on the edge of two layers.
        let origin = Vec3::new(corner.x, ((bounds.min.y / layer).floor() - 1.3) * layer, corner.y);
        let mut baking = Baking {
            terrain,
            grid,
            place,
            origin,
            layer,
            height: range,
            faces: Vec::new(),
            gates: Vec::new(),
        };
        let least = libm::cosf(size.slope.to_radians());
        for face in faces {
            let area = if face.is_walkable(least) {
                baking.area_of(face.gate)
            } else {
                AreaType::NOT_WALKABLE
            };
            baking.faces.push((face.corners.map(|it| it - origin), area));
        }
        baking
    }

    /// The same for tiles that will bake alike.
    pub fn print(&self) -> Print {
        let (Grid { size, cell, .. }, gates) = (self.grid, &self.terrain.gates);
        let numbers =
            [size.radius, size.height, size.climb, size.slope, *cell, self.origin.y, self.height];
        let faces =
            self.faces.iter().map(|it| (it.0.map(|it| it.to_array().map(f32::to_bits)), it.1.0));
        let doors = self.doors().map(|(at, it)| (&gates[at].0, format!("{it:?}")));
        let (carriers, place) =
            (Vec::from_iter(self.gates.iter().map(|&it| &gates[it].0)), self.place.to_array());
        Print::of((
            numbers.map(f32::to_bits),
            place,
            Vec::from_iter(faces),
            Vec::from_iter(doors),
            carriers,
        ))
    }

    pub fn bake(mut self) -> Result<Tile, Problem> {
        let Vec3 { x, z, .. } = self.origin;
        let near = |problem: Problem| {
            problem.help(format!(
                "it is the ground near x {x:.0}, z {z:.0}; try another nav_cell for the level"
            ))
        };
        let mut field = self.voxels().map_err(near)?;
        self.mark_doors(&mut field);
        field.build_distance_field();
        let mut result = Err(failed("its outlines cross"));
        for attempt in ATTEMPTS {
            let made = contained(|| self.polygons(&mut field, attempt));
            result = made.unwrap_or_else(|| Err(failed("its baker failed")));
            if result.is_ok() {
                break;
            }
        }
        result.map_err(near)
    }

    /// Past the last number, a gate's ground cannot be walked on.
    fn area_of(&mut self, gate: Option<usize>) -> AreaType {
        let Some(gate) = gate else {
            return AreaType(GROUND);
        };
        let at = self.gates.iter().position(|it| *it == gate).unwrap_or(self.gates.len());
        self.gates.extend((at == self.gates.len()).then_some(gate));
        u8::try_from(at + 1 + usize::from(GROUND)).map_or(AreaType::NOT_WALKABLE, AreaType)
    }

    fn side(&self) -> f32 {
        (TILE + 2 * self.grid.border()) as f32 * self.grid.cell
    }

    /// The places where an agent can stand.
    fn voxels(&self) -> Result<CompactHeightfield, Problem> {
        let (Grid { size, cell, erosion }, layer) = (*self.grid, self.layer);
        let rise = 2.0 * cell * libm::tanf(size.slope.to_radians());
        let headroom = (size.height / layer).ceil() as u16;
        let (climb, slope) = ((size.climb / layer + 0.01) as u16, (rise / layer).ceil() as u16 + 1);
        let climb = climb.max(slope.div_ceil(2)).min(headroom - 1);
        let aabb = Aabb3d {
            min: Vec3::ZERO,
            max: Vec3::splat(self.side()).with_y(self.height + 4.0 * layer),
        };
        let mut field = HeightfieldBuilder { aabb, cell_size: cell, cell_height: layer }
            .build()
            .map_err(failed)?;
        for &(corners, area) in &self.faces {
            field.rasterize_triangle(corners.map(Into::into), area, climb).map_err(failed)?;
        }
        field.filter_low_hanging_walkable_obstacles(climb);
        field.filter_walkable_low_height_spans(headroom);
        let mut field = field.into_compact(headroom, climb).map_err(failed)?;
        field.erode_walkable_area(erosion as u16);
        Ok(field)
    }

    /// The room that each door near it takes from agents' feet, with its position among the gates.
    fn doors(&self) -> impl Iterator<Item = (usize, ConvexVolume)> {
        let (size, origin) = (self.grid.size, self.origin);
        let doors = self.terrain.gates.iter().enumerate().filter(|it| !it.1.0.carries);
        doors.filter_map(move |(at, (_, footprint))| {
            let outline = footprint.outline(size.radius).map(|it| it - origin.xz());
            let (low, high) =
                (outline.into_iter().reduce(Vec2::min)?, outline.into_iter().reduce(Vec2::max)?);
            let min_y = footprint.bounds.min.y - size.height + 2.0 * self.layer - origin.y;
            let (max_y, area) =
                (footprint.bounds.max.y - size.climb - origin.y, AreaType::NOT_WALKABLE);
            (high.min_element() >= 0.0 && low.max_element() <= self.side())
                .then(|| (at, ConvexVolume { vertices: outline.into(), min_y, max_y, area }))
        })
    }

    /// Gives the ground that each door stands on an area of its own.
    fn mark_doors(&mut self, field: &mut CompactHeightfield) {
        for (gate, volume) in self.doors().collect::<Vec<_>>() {
            field.mark_convex_poly_area(&ConvexVolume { area: self.area_of(Some(gate)), ..volume });
        }
    }

    fn polygons(
        &self,
        field: &mut CompactHeightfield,
        (stray, merged): (f32, u16),
    ) -> Result<Tile, Problem> {
        field.build_regions(self.grid.border() as u16, SMALLEST, merged).map_err(failed)?;
        let mut outlines = field.build_contours(stray, 0, BuildContoursFlags::DEFAULT);
        if !holes::merge(&mut outlines.contours) {
            return Err(failed("its outlines cross"));
        }
        let mesh = outlines.into_polygon_mesh(CORNERS as u16).map_err(failed)?;
        let detail = DetailNavmesh::new(&mesh, field, 6.0 * self.grid.cell, 2.0 * self.layer);
        Ok(self.tile(&mesh, &detail.map_err(failed)?))
    }

    /// A voxel's top is above the ground, so the height is taken from the triangles themselves.
    fn on_ground(&self, point: Vec3) -> f32 {
        let within = self.grid.size.climb.max(2.0 * self.grid.cell) + 3.0 * self.layer;
        let ground = self.faces.iter().filter(|it| it.1 != AreaType::NOT_WALKABLE);
        let heights = ground
            .filter_map(|it| height_on(&it.0, point))
            .filter(|it| (it - point.y).abs() <= within);
        heights.reduce(f32::max).unwrap_or(point.y - self.layer) + self.origin.y
    }

    fn tile(&self, mesh: &PolygonNavmesh, detail: &DetailNavmesh) -> Tile {
        let Grid { cell, .. } = *self.grid;
        let corners = mesh.vertices.iter().map(|vertex| {
            let cells = vertex.xz().as_ivec2();
            let own = (cells + self.grid.border()).as_vec2() * cell;
            let y = self.on_ground(Vec3::new(own.x, f32::from(vertex.y) * self.layer, own.y));
            // From whole cells, so that tiles agree to the bit on their borders.
            let place = (self.place * TILE + cells).as_vec2() * cell;
            Vec3::new(place.x, y, place.y)
        });
        let corners: Vec<_> = corners.collect();
        let polygon = |(at, indices): (usize, &[u16])| {
            let (beyond, part) = (&mesh.polygon_neighbors[at * CORNERS..], &detail.meshes[at]);
            let indices = indices.iter().take_while(|it| **it != PolygonNavmesh::NO_INDEX);
            let edges = indices.zip(beyond).map(|(&index, &beyond)| {
                let beyond = match beyond {
                    PolygonNavmesh::NO_CONNECTION => Beyond::Wall,
                    border if border & BORDER != 0 => Beyond::Border,
                    polygon => Beyond::Polygon(polygon),
                };
                (corners[usize::from(index)], beyond)
            });
            let edges: Vec<_> = edges.collect();
            let points =
                &detail.vertices[part.base_vertex_index as usize..][..part.vertex_count as usize];
            let inner = points
                .iter()
                .skip(edges.len())
                .map(|&it| (it + self.origin).with_y(self.on_ground(it)));
            let points: Vec<_> = edges.iter().map(|it| it.0).chain(inner).collect();
            let triangles = &detail.triangles[part.base_triangle_index as usize..]
                [..part.triangle_count as usize];
            let surface = triangles.iter().map(|it| it.map(|it| points[usize::from(it)])).collect();
            let gate = mesh.areas[at]
                .0
                .checked_sub(GROUND + 1)
                .and_then(|it| self.gates.get(usize::from(it)));
            TilePolygon {
                corners: edges,
                surface,
                gate: gate.map(|&it| self.terrain.gates[it].0.clone()),
            }
        };
        Tile {
            links: Vec::new(),
            polygons: mesh
                .polygons
                .chunks_exact(CORNERS)
                .take(mesh.polygon_count())
                .enumerate()
                .map(polygon)
                .collect(),
        }
    }
}
