//! The shapes that rows collide as.

use glam::{Vec2, Vec3};
use rapier3d::parry::transformation::try_convex_hull;
use rapier3d::prelude::{ColliderBuilder, MassProperties, Pose, SharedShape};
use rowcast_assets::{Aabb, Assets, Geometry, Shape, blocks, orientation};
use rowcast_tables::rows::{Block, BlockShape, Prop, PropShape, Scenery, SceneryCollider};
use std::collections::HashMap;
use std::sync::Arc;

/// In metres. A larger hull is kept as its faces, which queries can cut small.
const LARGEST_HULL: f32 = 16.0;

/// A shape, and where it is in the level or in its prop.
pub type Placed = (Pose, SharedShape);
/// A shape, and its centre in the space of its row.
type Centred = (Vec3, SharedShape);

fn placed(pose: Pose, (offset, shape): Centred) -> Placed {
    (pose * Pose::from_translation(offset), shape)
}

fn cuboid(min: Vec3, max: Vec3) -> Centred {
    let half = (max - min) / 2.0;
    (min + half, SharedShape::cuboid(half.x, half.y, half.z))
}

pub fn block(row: &Block, displaced: Option<&Arc<Shape>>) -> Option<Placed> {
    let corner = blocks::size(row) * Vec3::new(0.5, 0.0, 0.5);
    let convex = match row.shape {
        _ if !row.solid => return None,
        _ if displaced.is_some() => displaced.and_then(|it| mesh(it.triangles())),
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
        BlockShape::Sphere => (blocks::size(row) == Vec3::splat(row.width))
            .then(|| (Vec3::Y * row.width / 2.0, SharedShape::ball(row.width / 2.0))),
    };
    if let Some(convex) = convex {
        return Some(placed(Pose::from_parts(row.position, blocks::rotation(row)), convex));
    }
    let mut faces = Geometry::default();
    blocks::append(&mut faces, row, Vec2::ONE);
    mesh(Shape::of_geometry(faces).triangles()).map(|it| placed(Pose::IDENTITY, it))
}

/// Scenery rows that differ only in place and turn share one shape.
#[derive(Default)]
pub struct SceneryShapes(HashMap<(*const Shape, SceneryCollider, u32), Option<Centred>>);

impl SceneryShapes {
    /// `shape` is the row's model, or a part of it.
    pub fn of(&mut self, row: &Scenery, shape: &Arc<Shape>) -> Option<Placed> {
        let known = self.0.entry((Arc::as_ptr(shape), row.collider, row.scale.to_bits()));
        let centred = known.or_insert_with(|| scenery(shape, row.collider, row.scale)).clone()?;
        let pose = Pose::from_parts(row.position, orientation(row.yaw, row.pitch, row.roll));
        Some(placed(pose, centred))
    }
}

fn scenery(shape: &Shape, kind: SceneryCollider, scale: f32) -> Option<Centred> {
    let triangles = || shape.triangles().map(|triangle| triangle.map(|corner| corner * scale));
    let bounds = Aabb { min: shape.bounds.min * scale, max: shape.bounds.max * scale };
    match kind {
        _ if bounds.is_empty() => None,
        SceneryCollider::None => None,
        SceneryCollider::Box => Some(cuboid(bounds.min, bounds.max)),
        SceneryCollider::Sphere => {
            Some((bounds.centre(), SharedShape::ball(bounds.half_size().max_element())))
        }
        SceneryCollider::Convex => {
            hull(&triangles().flatten().collect::<Vec<_>>()).or_else(|| mesh(triangles()))
        }
        SceneryCollider::Mesh => mesh(triangles()),
    }
}

/// What all props of one kind share.
#[derive(Clone)]
pub struct PropSolid {
    pub collider: ColliderBuilder,
    /// In the prop's own space.
    pub mass: MassProperties,
}

/// A model that is too flat for a hull is a box. A mesh has its mass spread as that box would.
pub fn prop(assets: &Assets, row: &Prop) -> PropSolid {
    let (bounds, model) = (assets.prop_bounds(row), row.model.map(|it| assets.shape(it)));
    let (centre, half, plain) =
        (bounds.centre(), bounds.half_size(), cuboid(bounds.min, bounds.max));
    let (offset, shape) = match row.shape {
        PropShape::Box => None,
        PropShape::Sphere => Some((centre, SharedShape::ball(half.x))),
        PropShape::Cylinder => Some((centre, SharedShape::cylinder(half.y, half.x))),
        PropShape::Convex => model.and_then(|it| scenery(it, SceneryCollider::Convex, 1.0)),
        PropShape::Mesh => model.and_then(|it| mesh(it.triangles())),
    }
    .unwrap_or_else(|| plain.clone());
    let (at, solid) = if shape.is_convex() { (offset, &shape) } else { (plain.0, &plain.1) };
    let mut mass = solid.mass_properties(1.0).transform_by(&Pose::from_translation(at));
    mass.set_mass(row.mass, true);
    let collider = ColliderBuilder::new(shape)
        .translation(offset)
        .mass_properties(mass.transform_by(&Pose::from_translation(-offset)));
    PropSolid { collider, mass }
}

/// None if the points are too flat to have one, in which case their triangles serve.
fn hull(points: &[Vec3]) -> Option<Centred> {
    let (corners, faces) = try_convex_hull(points).ok()?;
    if Aabb::around(corners.iter().copied()).half_size().max_element() > LARGEST_HULL / 2.0 {
        return mesh(faces.iter().map(|face| face.map(|corner| corners[corner as usize])));
    }
    Some((Vec3::ZERO, SharedShape::convex_mesh(corners, &faces)?))
}

fn mesh(triangles: impl Iterator<Item = [Vec3; 3]>) -> Option<Centred> {
    let corners: Vec<_> =
        triangles.filter(|[a, b, c]| (b - a).cross(c - a) != Vec3::ZERO).flatten().collect();
    let faces =
        (0..corners.len() as u32).step_by(3).map(|first| [first, first + 1, first + 2]).collect();
    Some((Vec3::ZERO, SharedShape::trimesh(corners, faces).ok()?))
}

/// The faces of the convex hull of some points. None if they are too flat to have one.
pub fn hull_faces(points: &[Vec3]) -> Option<Vec<[Vec3; 3]>> {
    let (corners, faces) = try_convex_hull(points).ok()?;
    Some(faces.iter().map(|face| face.map(|corner| corners[corner as usize])).collect())
}
