//! What a ray first meets of a level as it is drawn, solid or not.

use super::lens::Ray;
use super::things::{spawn_bounds, standing};
use glam::{Affine3A, Vec2, Vec3};
use rowcast_assets::{Aabb, Geometry, blocks, orientation, scenery_transform};
use rowcast_author::{Built, Desk, RowName};
use rowcast_tables::rows::{Block, Scenery, Spawn};

pub struct Hit {
    pub distance: f32,
    /// For a copy, the row that places it.
    pub row: Option<RowName>,
}

/// Its way is scaled with it, so distances stay those of the level.
fn within(ray: Ray, transform: Affine3A) -> Ray {
    let inverse = transform.inverse();
    Ray { from: inverse.transform_point3(ray.from), way: inverse.transform_vector3(ray.way) }
}

/// Below 0 if it starts inside.
fn on_box(ray: Ray, bounds: Aabb) -> Option<f32> {
    let [a, b] = [bounds.min, bounds.max].map(|it| (it - ray.from) / ray.way);
    let (enters, leaves) = (a.min(b).max_element(), a.max(b).min_element());
    (enters <= leaves && leaves > 0.0).then_some(enters)
}

/// With whether it meets the front.
fn on_triangle(ray: Ray, [a, b, c]: [Vec3; 3]) -> Option<(f32, bool)> {
    let (normal, sides) = ((b - a).cross(c - a), [[a, b], [b, c], [c, a]]);
    let distance = (a - ray.from).dot(normal) / ray.way.dot(normal);
    let is_inside = sides
        .iter()
        .all(|&[from, to]| (to - from).cross(ray.at(distance) - from).dot(normal) >= 0.0);
    (distance > 0.0 && is_inside).then_some((distance, ray.way.dot(normal) < 0.0))
}

pub fn first(desk: &Desk, level: &str, ray: Ray) -> Option<Hit> {
    let built @ Built { content, assets, .. } = desk.built.as_ref()?;
    let level = content.levels.find(level)?;
    let blocks = content
        .blocks
        .entries_referring(Block::LEVEL, level)
        .filter(|it| it.1.visible)
        .filter_map(|(id, row)| {
            on_box(within(ray, blocks::placement(row)), standing(blocks::size(row)).grown(0.01))?;
            let mut faces = Geometry::default();
            blocks::append(&mut faces, row, Vec2::ONE);
            let fronts = faces
                .triangles()
                .iter()
                .filter_map(|&it| on_triangle(ray, faces.corners(it)))
                .filter(|it| it.1);
            Some((fronts.map(|it| it.0).reduce(f32::min)?, "init_block", content.blocks.key(id)))
        });
    let scenery =
        content.scenery.entries_referring(Scenery::LEVEL, level).filter_map(|(id, row)| {
            let (ray, shape) = (within(ray, scenery_transform(row)), assets.shape(row.model));
            on_box(ray, shape.bounds.grown(0.01))?;
            Some((
                shape
                    .triangles()
                    .filter_map(|it| on_triangle(ray, it))
                    .map(|it| it.0)
                    .reduce(f32::min)?,
                "init_scenery",
                content.scenery.key(id),
            ))
        });
    let spawns =
        content.spawns.entries_referring(Spawn::LEVEL, level).filter(|it| !it.1.waits).filter_map(
            |(id, row)| {
                let keys = [
                    row.actor.map(|it| content.actors.key(it)),
                    row.prop.map(|it| content.props.key(it)),
                    row.item.map(|it| content.items.key(it)),
                ];
                let bounds =
                    spawn_bounds(built, keys).unwrap_or(Aabb::around([Vec3::Y * 0.15]).grown(0.35));
                let ray = within(
                    ray,
                    Affine3A::from_rotation_translation(
                        orientation(row.yaw, row.pitch, row.roll),
                        row.position,
                    ),
                );
                Some((
                    on_box(ray, bounds).filter(|it| *it > 0.0)?,
                    "init_spawn",
                    content.spawns.key(id),
                ))
            },
        );
    let (distance, table, key) =
        blocks.chain(scenery).chain(spawns).min_by(|a, b| a.0.total_cmp(&b.0))?;
    let own =
        Some(RowName::new(table, vec![key.into()])).filter(|it| desk.tables().find(it).is_some());
    Some(Hit { distance, row: own.or_else(|| desk.tables().placer_of(key)) })
}
