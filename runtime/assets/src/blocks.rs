//! The geometry of `init_block` rows, which picture and collision share.
//!
//! In its own space a block stands on the origin. Every one is a set of convex solids.

use crate::{Geometry, Image, Vertex, image_blob, orientation, primitives};
use glam::{Affine3A, Quat, Vec2, Vec3};
use rowcast_tables::rows::{Block, BlockShape, Material};
use rowcast_tables::{Content, Id};
use std::f32::consts::{PI, TAU};

const CYLINDER_SIDES: usize = 32;
/// Enough that a ball is drawn within a four-hundredth of its radius.
const SPHERE_SIDES: u32 = 64;
/// In metres, where a row leaves `steps` empty.
const HIGHEST_STEP: f32 = 0.2;
const MOST_STEPS: usize = 256;

pub fn size(block: &Block) -> Vec3 {
    Vec3::new(block.width, block.height, block.depth)
}

/// The metres that one repeat of a material's textures covers, if it has any.
pub fn tile(content: &Content, material: Id<Material>) -> Option<Vec2> {
    let it = &content.materials[material];
    let maps =
        [it.texture, it.normal_map, it.height_map, it.glow_map, it.metal_map, it.occlusion_map];
    let blob = image_blob(content, maps.into_iter().flatten().next()?)?;
    let [width, height] = Image::size_of(&content.blobs[blob].bytes).unwrap_or([1, 1]);
    Some(Vec2::new(1.0, height as f32 / width as f32) * it.tile_size)
}

pub fn rotation(block: &Block) -> Quat {
    orientation(block.yaw, block.pitch, block.roll)
}

/// The boxes of a flight of stairs, front to back, as their least and greatest corners. Each
/// reaches the base.
pub fn steps(block: &Block) -> impl Iterator<Item = (Vec3, Vec3)> {
    let size = size(block);
    let count = block
        .steps
        .unwrap_or((size.y / HIGHEST_STEP - 1e-3).ceil() as i64)
        .clamp(1, MOST_STEPS as i64);
    let part = move |step| step as f32 / count as f32;
    (0..count).map(move |step| {
        (
            Vec3::new(-0.5, 0.0, 0.5 - part(step + 1)) * size,
            Vec3::new(0.5, part(step + 1), 0.5 - part(step)) * size,
        )
    })
}

/// The corners of a ramp: the left side's three, then the right side's. Each has the foot, the heel
/// and the top.
pub fn ramp(block: &Block) -> [Vec3; 6] {
    let side = |x| [Vec3::new(x, 0.0, 0.5), Vec3::new(x, 0.0, -0.5), Vec3::new(x, 1.0, -0.5)];
    let [[a, b, c], [d, e, f]] = [side(-0.5), side(0.5)];
    [a, b, c, d, e, f].map(|corner| corner * size(block))
}

/// The rim of a cylinder's base, anticlockwise from above.
pub fn rim(block: &Block) -> [Vec3; CYLINDER_SIDES] {
    std::array::from_fn(|side| {
        let (sin, cos) = (TAU * side as f32 / CYLINDER_SIDES as f32).sin_cos();
        Vec3::new(sin, 0.0, cos) * size(block) * 0.5
    })
}

/// Adds the block's faces to `geometry`, in world space. A texture repeats every `tile` metres.
pub fn append(geometry: &mut Geometry, block: &Block, tile: Vec2) {
    add_faces(geometry, block, tile, placement(block));
}

/// The block's faces in a space of their own, and the way from there to the world. With no texture
/// to keep its size, all blocks of one shape have the same faces.
pub fn apart(block: &Block, tile: Option<Vec2>) -> (Geometry, Affine3A) {
    let mut geometry = Geometry::default();
    if let Some(tile) = tile {
        add_faces(&mut geometry, block, tile, Affine3A::IDENTITY);
        return (geometry, placement(block));
    }
    let mut unit = block.clone();
    (unit.width, unit.height, unit.depth) = (1.0, 1.0, 1.0);
    (unit.position, unit.steps) = (Vec3::ZERO, Some(steps(block).count() as i64));
    add_faces(&mut geometry, &unit, Vec2::ONE, Affine3A::IDENTITY);
    (geometry, placement(block) * Affine3A::from_scale(size(block)))
}

pub fn placement(block: &Block) -> Affine3A {
    Affine3A::from_rotation_translation(rotation(block), block.position)
}

fn add_faces(geometry: &mut Geometry, block: &Block, tile: Vec2, transform: Affine3A) {
    // Counting from the world's origin, along the block's own axes, lines up the textures of
    // neighbours.
    let offset = rotation(block).inverse() * block.position;
    let mut faces = Faces { geometry, transform, offset, tile };
    match block.shape {
        BlockShape::Box => {
            let reach = size(block) * Vec3::new(0.5, 0.0, 0.5);
            faces.cuboid(-reach, reach.with_y(block.height), 0.0, true);
        }
        BlockShape::Stairs => {
            let (mut below, mut steps) = (0.0, steps(block).peekable());
            while let Some((min, max)) = steps.next() {
                faces.cuboid(min, max, below, steps.peek().is_none());
                below = max.y;
            }
        }
        BlockShape::Ramp => {
            let [a, b, c, d, e, f] = ramp(block);
            for corners in [&[a, d, f, c][..], &[b, c, f, e], &[a, b, e, d], &[a, c, b], &[d, e, f]]
            {
                faces.flat(corners);
            }
        }
        BlockShape::Cylinder => faces.cylinder(block),
        BlockShape::Sphere => {
            let mut ball = primitives::capsule(0.5, 1.0, SPHERE_SIDES);
            let repeats = Vec2::new(block.width * PI, block.height) / tile;
            ball.vertices.iter_mut().for_each(|it| it.uv *= repeats.round().max(Vec2::ONE));
            geometry.append(&ball, &(transform * Affine3A::from_scale(size(block))));
        }
    }
}

struct Faces<'a> {
    geometry: &'a mut Geometry,
    transform: Affine3A,
    offset: Vec3,
    tile: Vec2,
}

impl Faces<'_> {
    /// The front face starts at the height `front_from`, and the back may be left out: stairs hide
    /// the rest.
    fn cuboid(&mut self, min: Vec3, max: Vec3, front_from: f32, has_back: bool) {
        let at = |x: Vec3, y: Vec3, z: Vec3| Vec3::new(x.x, y.y, z.z);
        let (l, h, f) = (min, max, Vec3::splat(front_from));
        self.flat(&[at(l, h, h), at(h, h, h), at(h, h, l), at(l, h, l)]);
        self.flat(&[at(l, l, l), at(h, l, l), at(h, l, h), at(l, l, h)]);
        self.flat(&[at(l, l, l), at(l, l, h), at(l, h, h), at(l, h, l)]);
        self.flat(&[at(h, l, h), at(h, l, l), at(h, h, l), at(h, h, h)]);
        self.flat(&[at(l, f, h), at(h, f, h), at(h, h, h), at(l, h, h)]);
        if has_back {
            self.flat(&[at(h, l, l), at(l, l, l), at(l, h, l), at(h, h, l)]);
        }
    }

    fn cylinder(&mut self, block: &Block) {
        let (mut rim, up) = (rim(block), Vec3::Y * block.height);
        let next = |side: usize| rim[(side + 1) % CYLINDER_SIDES];
        let girth: f32 = (0..CYLINDER_SIDES).map(|side| rim[side].distance(next(side))).sum();
        // A whole number of repeats leaves no seam.
        let repeats_per_metre = (girth / self.tile.x).round().max(1.0) / girth;
        let mut along = 0.0;
        for (side, &from) in rim.iter().enumerate() {
            let (to, further) = (next(side), along + from.distance(next(side)));
            let corners = [(from, along), (to, further), (to + up, further), (from + up, along)];
            self.polygon(corners.map(|(corner, along)| {
                let normal = (corner.with_y(0.0) / (size(block) * size(block))).normalize();
                let uv =
                    Vec2::new(along * repeats_per_metre, -(corner.y + self.offset.y) / self.tile.y);
                Vertex::new(corner, normal, uv)
            }));
            along = further;
        }
        self.flat(&rim.map(|corner| corner + up));
        rim.reverse();
        self.flat(&rim);
    }

    /// A flat convex face whose corners run anticlockwise. Its texture stands upright, or on a
    /// floor points along -Z.
    fn flat(&mut self, corners: &[Vec3]) {
        let normal = (corners[1] - corners[0])
            .normalize()
            .cross((corners[2] - corners[0]).normalize())
            .normalize_or(Vec3::Y);
        let right = Vec3::Y.cross(normal).normalize_or(Vec3::X);
        let (down, offset, tile) = (right.cross(normal), self.offset, self.tile);
        let uv = |corner: Vec3| Vec2::new(corner.dot(right), corner.dot(down)) / tile;
        // Whole repeats are dropped, which keeps a face far from the origin precise.
        let shift = uv(offset).fract();
        self.polygon(corners.iter().map(|&corner| Vertex::new(corner, normal, uv(corner) + shift)));
    }

    fn polygon(&mut self, corners: impl IntoIterator<Item = Vertex>) {
        let Geometry { vertices, indices, .. } = &mut *self.geometry;
        let first = vertices.len() as u32;
        vertices.extend(corners.into_iter().map(|corner| corner.transformed(&self.transform)));
        indices.extend(
            (first + 2..vertices.len() as u32).flat_map(|corner| [first, corner - 1, corner]),
        );
    }
}
