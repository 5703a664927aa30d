//! The colliders of a level's blocks and scenery.

use glam::{Vec2, Vec3};
use rapier3d::parry::transformation::try_convex_hull;
use rapier3d::prelude::{Collider, ColliderBuilder, Pose, SharedShape};
use rowcast_assets::{Aabb, Assets, Geometry, Shape, blocks, orientation};
use rowcast_tables::rows::{Block, BlockShape, Level, Scenery, SceneryCollider};
use rowcast_tables::{Content, Id};
use std::collections::HashMap;

/// In metres. A larger hull is kept as its faces, which queries can cut small.
const LARGEST_HULL: f32 = 16.0;

/// Every table that the colliders depend on.
pub const TABLES: [&str; 5] =
    ["init_level", "init_block", "init_scenery", "media_model", "rowcast_model_bake"];

/// In key order, blocks first. Scenery rows that differ only in place and turn share one shape.
pub fn of_level(content: &Content, assets: &Assets, level: Id<Level>) -> Vec<Collider> {
    let solid = content.blocks.referring(Block::LEVEL, level).filter(|it| it.solid);
    let mut colliders: Vec<_> = solid.filter_map(block).collect();

    let mut shapes = HashMap::new();
    for row in content.scenery.referring(Scenery::LEVEL, level) {
        let shape = shapes.entry((row.model, row.collider, row.scale.to_bits()));
        if let Some((offset, shape)) =
            shape.or_insert_with(|| scenery(assets.shape(row.model), row.collider, row.scale))
        {
            let pose = Pose::from_parts(row.position, orientation(row.yaw, row.pitch, row.roll));
            colliders.push(placed(shape.clone(), pose, *offset));
        }
    }
    colliders
}

fn placed(shape: SharedShape, pose: Pose, offset: Vec3) -> Collider {
    ColliderBuilder::new(shape).position(pose * Pose::from_translation(offset)).build()
}

/// A box's centre, and its shape about that.
fn cuboid(min: Vec3, max: Vec3) -> (Vec3, SharedShape) {
    let half = (max - min) / 2.0;
    (min + half, SharedShape::cuboid(half.x, half.y, half.z))
}

fn block(row: &Block) -> Option<Collider> {
    let corner = blocks::size(row) * Vec3::new(0.5, 0.0, 0.5);
    let convex = match row.shape {
        BlockShape::Box => Some(cuboid(-corner, corner.with_y(row.height))),
        BlockShape::Stairs => {
            let steps = blocks::steps(row).map(|(min, max)| cuboid(min, max));
            let steps = steps.map(|(centre, shape)| (Pose::from_translation(centre), shape));
            Some((Vec3::ZERO, SharedShape::compound(steps.collect())))
        }
        BlockShape::Ramp => hull(&blocks::ramp(row)),
        BlockShape::Cylinder => {
            hull(blocks::rim(row).map(|foot| [foot, foot.with_y(row.height)]).as_flattened())
        }
    };
    if let Some((offset, shape)) = convex {
        return Some(placed(shape, Pose::from_parts(row.position, blocks::rotation(row)), offset));
    }
    let mut faces = Geometry::default();
    blocks::append(&mut faces, row, Vec2::ONE);
    let triangles = faces
        .triangles()
        .iter()
        .map(|it| it.map(|corner| faces.vertices[corner as usize].position));
    mesh(triangles).map(|(offset, shape)| placed(shape, Pose::IDENTITY, offset))
}

fn scenery(shape: &Shape, kind: SceneryCollider, scale: f32) -> Option<(Vec3, SharedShape)> {
    let triangles = || shape.triangles().map(|triangle| triangle.map(|corner| corner * scale));
    match kind {
        SceneryCollider::None => None,
        SceneryCollider::Box => (!shape.bounds.is_empty())
            .then(|| cuboid(shape.bounds.min * scale, shape.bounds.max * scale)),
        SceneryCollider::Convex => {
            hull(&triangles().flatten().collect::<Vec<_>>()).or_else(|| mesh(triangles()))
        }
        SceneryCollider::Mesh => mesh(triangles()),
    }
}

/// None if the points are too flat to have one, in which case their triangles serve.
fn hull(points: &[Vec3]) -> Option<(Vec3, SharedShape)> {
    let (corners, faces) = try_convex_hull(points).ok()?;
    if Aabb::around(corners.iter().copied()).half_size().max_element() > LARGEST_HULL / 2.0 {
        return mesh(faces.iter().map(|face| face.map(|corner| corners[corner as usize])));
    }
    Some((Vec3::ZERO, SharedShape::convex_mesh(corners, &faces)?))
}

fn mesh(triangles: impl Iterator<Item = [Vec3; 3]>) -> Option<(Vec3, SharedShape)> {
    let corners: Vec<_> =
        triangles.filter(|[a, b, c]| (b - a).cross(c - a) != Vec3::ZERO).flatten().collect();
    let faces =
        (0..corners.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
    Some((Vec3::ZERO, SharedShape::trimesh(corners, faces).ok()?))
}
