//! What a level's agents walk on and bump into, as triangles.

use super::footprint::Footprint;
use glam::{Affine3A, Vec3, Vec3Swizzles};
use rowcast_assets::navigation::{AgentSize, Gate, Link};
use rowcast_assets::{Aabb, Assets, Shape, blocks, primitives, scenery_transform};
use rowcast_tables::rows::{self, Block, Group, Level, Mover, Scenery, SceneryCollider};
use rowcast_tables::{Content, Id};

#[derive(Default)]
pub struct Terrain {
    pub(super) faces: Vec<Face>,
    /// Each with the ground that its mover covers at that stop.
    pub(super) gates: Vec<(Gate, Footprint)>,
    pub(super) links: Vec<Link>,
}

pub(super) struct Face {
    pub corners: [Vec3; 3],
    /// A position among the gates, if a mover carries it.
    pub gate: Option<usize>,
}

impl Face {
    /// Either side may be up, as in collision. `least` is the cosine of the steepest slope.
    pub fn is_walkable(&self, least: f32) -> bool {
        let [a, b, c] = self.corners;
        let normal = (b - a).cross(c - a);
        normal.y != 0.0 && normal.y.abs() >= (least - 1e-4) * normal.length()
    }
}

fn faces_of_block(row: &Block) -> Vec<[Vec3; 3]> {
    let (geometry, placement) = blocks::apart(row, None);
    let corner = |it: u32| placement.transform_point3(geometry.vertices[it as usize].position);
    let faces = geometry.indices.as_chunks::<3>().0.iter().filter(|_| row.solid);
    faces.map(|it| it.map(corner)).collect()
}

/// `hull` gives the faces of the convex hull of some points.
fn faces_of_scenery(row: &Scenery, shape: &Shape, hull: Hull) -> Vec<[Vec3; 3]> {
    let (centre, half) = (shape.bounds.centre(), shape.bounds.half_size());
    let plain = |geometry, foot: Vec3| {
        Shape::of_geometry(geometry).triangles().map(|it| it.map(|it| it + foot)).collect()
    };
    let radius = half.max_element();
    let own: Vec<_> = match row.collider {
        _ if shape.bounds.is_empty() => Vec::new(),
        SceneryCollider::None => Vec::new(),
        SceneryCollider::Box => plain(primitives::cuboid(half * 2.0), centre - Vec3::Y * half.y),
        SceneryCollider::Sphere => {
            plain(primitives::capsule(radius, 2.0 * radius, 12), centre - Vec3::Y * radius)
        }
        SceneryCollider::Convex => hull(&Vec::from_iter(shape.triangles().flatten()))
            .unwrap_or_else(|| shape.triangles().collect()),
        SceneryCollider::Mesh => shape.triangles().collect(),
    };
    let placement = scenery_transform(row);
    own.into_iter().map(|it| it.map(|it| placement.transform_point3(it))).collect()
}

/// What a level's `nav_margin` leaves to be baked, seen from above.
fn area_of(content: &Content, level: Id<Level>) -> Option<Aabb> {
    let starts = content.starts.referring(rows::Start::LEVEL, level).map(|it| it.position);
    let spawns = content.spawns.referring(rows::Spawn::LEVEL, level).map(|it| it.position);
    let markers = content.markers.referring(rows::Marker::LEVEL, level).map(|it| it.position);
    let margin = content.levels[level].nav_margin?;
    Some(Aabb::around(starts.chain(spawns).chain(markers)).grown(margin))
}

pub type Hull = fn(&[Vec3]) -> Option<Vec<[Vec3; 3]>>;

impl Terrain {
    pub fn of_triangles(triangles: impl IntoIterator<Item = [Vec3; 3]>) -> Terrain {
        let mut terrain = Terrain::default();
        terrain.add(triangles, None);
        terrain
    }

    fn add(&mut self, triangles: impl IntoIterator<Item = [Vec3; 3]>, gate: Option<usize>) {
        self.faces.extend(triangles.into_iter().map(|corners| Face { corners, gate }));
    }

    /// Of the things in a level whose group `is_solid` to agents of this size.
    pub fn of_level(
        (content, assets): (&Content, &Assets),
        level: Id<Level>,
        size: &AgentSize,
        is_solid: &dyn Fn(Id<Group>) -> bool,
        hull: Hull,
    ) -> Terrain {
        let mut terrain = Terrain::default();
        for (_, row) in content.jumps.entries_referring(rows::Jump::LEVEL, level) {
            let (from, to) =
                (content.markers[row.start].position, content.markers[row.landing].position);
            let ways = [(from, to), (to, from)].into_iter().take(1 + usize::from(row.both_ways));
            terrain.links.extend(ways.map(|(from, to)| Link { from, to, is_ride: false }));
        }
        for (id, row) in content.blocks.entries_referring(Block::LEVEL, level) {
            if is_solid(row.collides_as) && !assets.is_moved(id) {
                terrain.add(faces_of_block(row), None);
            }
        }
        for (id, row) in content.scenery.entries_referring(Scenery::LEVEL, level) {
            if let Some(shape) = assets.still_part(id, row).filter(|_| is_solid(row.collides_as)) {
                terrain.add(faces_of_scenery(row, shape, hull), None);
            }
        }
        for (id, _) in content
            .movers
            .entries_referring(Mover::LEVEL, level)
            .filter(|it| is_solid(it.1.collides_as))
        {
            let machine = assets.machine(id);
            let blocks = machine.blocks.iter().flat_map(|&it| faces_of_block(&content.blocks[it]));
            let scenery = machine
                .scenery
                .iter()
                .flat_map(|(it, shape)| faces_of_scenery(&content.scenery[*it], shape, hull));
            let faces: Vec<_> = blocks.chain(scenery).collect();
            if !faces.is_empty() {
                terrain.add_mover((content, assets), id, &faces, size);
            }
        }
        if let Some(area) = area_of(content, level) {
            terrain.faces.retain(|face| {
                let own = Aabb::around(face.corners);
                own.min.xz().cmple(area.max.xz()).all() && own.max.xz().cmpge(area.min.xz()).all()
            });
        }
        terrain
    }

    /// One that is ridden, or is broad and flat, is ground at each of its stops. Any other is in
    /// the way at its first and its last.
    fn add_mover(
        &mut self,
        (content, assets): (&Content, &Assets),
        id: Id<Mover>,
        faces: &[[Vec3; 3]],
        size: &AgentSize,
    ) {
        let (machine, extent) = (assets.machine(id), Footprint::of(faces.as_flattened()).size());
        let width = extent.x.min(extent.z);
        let carries = content.movers[id].starts == rows::MoverStarts::Ride
            || width > 2.5 * size.radius && extent.y < width && extent.y < size.height;
        let (last, mut before) = (machine.last_stop(), None::<Vec3>);
        // The first stop comes last, so that it has the ground where they overlap.
        for stop in (0..=last).rev().filter(|&it| carries || it == 0 || it == last) {
            let (pivot, turn) = machine.pose(stop as f32);
            let pose = Affine3A::from_rotation_translation(turn, pivot)
                * Affine3A::from_translation(-machine.pivot);
            let faces: Vec<_> =
                faces.iter().map(|it| it.map(|it| pose.transform_point3(it))).collect();
            let footprint = Footprint::of(faces.as_flattened());
            if carries {
                let deck = deck_of(&faces, &footprint);
                let rides = before.replace(deck).filter(|it| it.distance(deck) > size.climb);
                let rides = rides.into_iter().flat_map(|other| [(deck, other), (other, deck)]);
                self.links.extend(rides.map(|(from, to)| Link { from, to, is_ride: true }));
                self.add(faces, Some(self.gates.len()));
            }
            self.gates.push((
                Gate { mover: content.movers.key(id).into(), stop: stop as u16, carries },
                footprint,
            ));
        }
    }
}

/// Where a rider stands: in the middle, on the highest face of the lower half if there is one. A
/// cabin has a roof.
fn deck_of(faces: &[[Vec3; 3]], footprint: &Footprint) -> Vec3 {
    const LOWEST_CABIN: f32 = 1.5;
    let top = footprint.top();
    let heights = faces.iter().filter_map(|it| super::tile::height_on(it, top));
    let floor = heights.filter(|it| top.y - it > LOWEST_CABIN).fold(f32::NEG_INFINITY, f32::max);
    top.with_y(if floor > footprint.bounds.min.y + 1e-3 { floor } else { top.y })
}
