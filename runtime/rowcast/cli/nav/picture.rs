//! Draws a navigation mesh and paths on it, from above.

use super::Answer;
use glam::{Vec2, Vec3, Vec3Swizzles};
use rowcast_assets::navigation::{Way, leftward};
use rowcast_assets::{Aabb, Image};
use rowcast_sim::navigation::Map;

const LONGEST_SIDE: f32 = 1600.0;
const MARGIN: f32 = 20.0;

type Colour = [u8; 4];
const BACKGROUND: Colour = [16, 18, 24, 255];
/// The lowest and the highest ground.
const GROUND: [Vec3; 2] = [Vec3::new(44.0, 84.0, 128.0), Vec3::new(150.0, 214.0, 226.0)];
const EDGE: Colour = [28, 48, 72, 255];
const OPEN: Colour = [96, 176, 96, 255];
const SHUT: Colour = [176, 64, 64, 255];
const PATH: Colour = [255, 196, 48, 255];
const LINK: Colour = [220, 120, 255, 255];
const START: Colour = [255, 255, 255, 255];
const FAILED: Colour = [255, 72, 72, 255];

struct Plan {
    image: Image,
    /// The place at the top left, and the pixels in a metre.
    corner: Vec2,
    scale: f32,
}

impl Plan {
    fn pixel_of(&self, point: Vec3) -> Vec2 {
        (point.xz() - self.corner) * self.scale
    }

    fn put(&mut self, pixel: Vec2, colour: Colour) {
        let Image { width, height, pixels } = &mut self.image;
        if pixel.min_element() >= 0.0 && pixel.x < *width as f32 && pixel.y < *height as f32 {
            pixels[pixel.y as usize * *width as usize + pixel.x as usize] = colour;
        }
    }

    fn dot(&mut self, centre: Vec2, radius: i8, colour: Colour) {
        let offsets = (-radius..=radius)
            .flat_map(|x| (-radius..=radius).map(move |y| Vec2::new(x.into(), y.into())));
        offsets
            .filter(|it| it.length() <= f32::from(radius))
            .for_each(|it| self.put(centre + it, colour));
    }

    fn line(&mut self, from: Vec3, to: Vec3, radius: i8, colour: Colour) {
        let (from, to) = (self.pixel_of(from), self.pixel_of(to));
        let steps = (from.distance(to) as u16).max(1);
        (0..=steps).for_each(|it| {
            self.dot(from.lerp(to, f32::from(it) / f32::from(steps)), radius, colour)
        });
    }

    fn fill(&mut self, map: Map<'_>, polygon: u32, colour: Colour) {
        let bounds = Aabb::around(map.mesh.corners(polygon).iter().copied());
        let [low, high] = [bounds.min, bounds.max].map(|it| self.pixel_of(it).as_uvec2());
        for pixel in (low.y..=high.y)
            .flat_map(|y| (low.x..=high.x).map(move |x| Vec2::new(x as f32, y as f32) + 0.5))
        {
            let point = (pixel / self.scale + self.corner).extend(0.0).xzy();
            if map.mesh.edges(polygon).all(|(from, to)| leftward(to - from, point - from) >= 0.0) {
                self.put(pixel, colour);
            }
        }
    }
}

/// X goes right and Z down. Higher ground is paler, and hides what is under it.
pub fn draw(map: Map<'_>, answers: &[Answer]) -> Image {
    let mesh = map.mesh;
    let bounds =
        Some(mesh.bounds()).filter(|it| !it.is_empty()).unwrap_or(Aabb::around([Vec3::ZERO]));
    let size = (bounds.max - bounds.min).max(Vec3::ONE);
    let scale = (LONGEST_SIDE - 2.0 * MARGIN) / size.xz().max_element();
    let [width, height] = (size.xz() * scale + 2.0 * MARGIN).round().as_uvec2().to_array();
    let image = Image { width, height, pixels: vec![BACKGROUND; (width * height) as usize] };
    let mut plan = Plan { image, corner: bounds.min.xz() - MARGIN / scale, scale };

    let level = |it: u32| Aabb::around(mesh.corners(it).iter().copied()).centre().y;
    let mut polygons: Vec<_> = (0..mesh.polygons.len() as u32).collect();
    polygons.sort_by(|&a, &b| level(a).total_cmp(&level(b)));
    for polygon in polygons {
        let [r, g, b] = GROUND[0]
            .lerp(GROUND[1], (level(polygon) - bounds.min.y) / size.y)
            .to_array()
            .map(|it| it as u8);
        let gate = mesh.polygons[polygon as usize]
            .gate
            .map(|it| if map.open[it as usize] { OPEN } else { SHUT });
        plan.fill(map, polygon, gate.unwrap_or([r, g, b, 255]));
        mesh.edges(polygon).for_each(|(from, to)| plan.line(from, to, 0, EDGE));
    }
    for link in mesh.portals.iter().filter(|it| !matches!(it.way, Way::Edge(_))) {
        plan.line(link.left, link.right, 2, LINK);
        plan.dot(plan.pixel_of(link.right), 6, LINK);
    }
    for ([from, to], path) in answers {
        path.iter()
            .flat_map(|it| it.windows(2))
            .for_each(|it| plan.line(it[0].point, it[1].point, 1, PATH));
        let [start, end] = if path.is_some() { [START, PATH] } else { [FAILED; 2] };
        plan.dot(plan.pixel_of(*from), 4, start);
        plan.dot(plan.pixel_of(*to), 4, end);
    }
    plan.image
}
