//! What the rig's eye would see: the light of all its channels, added up where it lands.

use crate::mesh::weights;
use crate::plane::{facing, tangents};
use crate::{Channel, Mesh, Rig, Side};
use glam::{Quat, Vec2, Vec3};
use rowcast_assets::{Image, to_srgb};
use std::f32::consts::{PI, TAU};

/// What no channel lights is tinted, to tell it from black.
const UNLIT: [u8; 4] = [24, 26, 40, 255];

/// How lines of sight are laid flat.
#[derive(Clone, Copy)]
enum Chart {
    Perspective(Quat),
    Fisheye(Quat),
    Panorama,
}

impl Chart {
    fn for_rig(rig: &Rig) -> Chart {
        let heading = Mesh::heading(&rig.meshes, rig.eye);
        let corners = rig.meshes.iter().flat_map(Mesh::corners).flatten();
        let widest = corners.map(|it| (it.point - rig.eye).angle_between(heading));
        match widest.fold(0.0, f32::max).to_degrees() {
            _ if heading.length() < 0.2 => Chart::Panorama,
            ..70.0 => Chart::Perspective(facing(heading)),
            ..135.0 if heading.normalize().y > 0.5 => Chart::Fisheye(facing(heading)),
            _ => Chart::Panorama,
        }
    }

    fn place(self, way: Vec3) -> Vec2 {
        match self {
            Chart::Perspective(turn) => tangents(turn.inverse() * way).unwrap_or_default(),
            Chart::Fisheye(turn) => {
                let way = turn.inverse() * way;
                way.truncate().normalize_or_zero() * way.truncate().length().atan2(-way.z)
            }
            Chart::Panorama => {
                Vec2::new(way.x.atan2(-way.z), way.y.atan2(way.with_y(0.0).length()))
            }
        }
    }

    /// A triangle that a panorama's ends cut lies at both.
    fn triangles(self, ways: [Vec3; 3]) -> impl Iterator<Item = [Vec2; 3]> {
        let [a, b, c] = ways.map(|it| self.place(it));
        let is_cut = matches!(self, Chart::Panorama) && a.max(b).max(c).x - a.min(b).min(c).x > PI;
        let right = [a, b, c].map(|it| if is_cut && it.x < 0.0 { it + Vec2::X * TAU } else { it });
        [right].into_iter().chain(is_cut.then(|| right.map(|it| it - Vec2::X * TAU)))
    }
}

fn light_at(channel: &Channel, image: &Image, at: Vec2) -> Vec3 {
    let last = Vec2::new(image.width as f32, image.height as f32) - 1.0;
    let spot = (Vec2::new(at.x, 1.0 - at.y) * (last + 1.0) - 0.5).clamp(Vec2::ZERO, last);
    let [a, b, c, d] = [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|step| {
        let pixel = (spot + step).min(last).as_uvec2();
        channel.correction.light_of(image.pixel(pixel.x, pixel.y))
    });
    let part = spot.fract();
    a.lerp(b, part.x).lerp(c.lerp(d, part.x), part.y)
}

/// `images` are the channels' outputs. Of a stereo rig, it shows the left eye's.
pub fn preview(rig: &Rig, images: &[Image], [width, height]: [u32; 2]) -> Image {
    let (chart, size) = (Chart::for_rig(rig), Vec2::new(width as f32, height as f32));
    let corners = rig.meshes.iter().flat_map(Mesh::corners).flatten();
    let places = corners.map(|it| chart.place(it.point - rig.eye));
    let (low, high) = places.fold((Vec2::MAX, Vec2::MIN), |all, it| (all.0.min(it), all.1.max(it)));
    let scale = (size / (high - low)).min_element() * 0.98;
    let to_pixels = |it: Vec2| (it - low.midpoint(high)) * Vec2::new(scale, -scale) + size / 2.0;
    let first_side = |it: &Channel| it.stereo.halves().any(|it| it.0 != Side::Right);
    let has_left = rig.channels.iter().any(first_side);

    let mut sums = vec![(Vec3::ZERO, None); width as usize * height as usize];
    for (at, ((channel, mesh), image)) in
        rig.channels.iter().zip(&rig.meshes).zip(images).enumerate()
    {
        let Some((_, half)) = channel.stereo.halves().find(|it| it.0 != Side::Right || !has_left)
        else {
            continue;
        };
        for vertices in mesh.corners() {
            for corners in chart.triangles(vertices.map(|it| it.point - rig.eye)) {
                fill(corners.map(to_pixels), size, |pixel, weights| {
                    let [x, y, inside] = [0, 1, 2].map(|part| {
                        weights.dot(vertices.map(|it| it.at.extend(it.inside)[part]).into())
                    });
                    let (sum, last) = &mut sums[pixel];
                    let is_shown = inside >= 0.0 && x.min(y) >= 0.0 && x.max(y) <= 1.0;
                    if is_shown && last.replace(at) != Some(at) {
                        let place = Vec2::new(half.x + x * half.z, half.y + y * half.w);
                        *sum += light_at(channel, image, place);
                    }
                });
            }
        }
    }
    let encoded = |&(light, last): &(Vec3, Option<usize>)| {
        let bytes = light.min(Vec3::ONE).map(|it| (to_srgb(it) * 255.0).round()).as_u8vec3();
        last.map_or(UNLIT, |_| bytes.extend(255).into())
    };
    Image { width, height, pixels: sums.iter().map(encoded).collect() }
}

/// Visits the pixels of a triangle.
fn fill(corners @ [a, b, c]: [Vec2; 3], size: Vec2, mut visit: impl FnMut(usize, Vec3)) {
    // Off the pixel's middle, so that the edge between two abutting channels falls on no sample.
    const SAMPLE: Vec2 = Vec2::new(0.5137, 0.5071);
    let (low, high) = (a.min(b).min(c).as_uvec2(), a.max(b).max(c).ceil().min(size).as_uvec2());
    for (x, y) in (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| (x, y))) {
        let weights = weights(corners, Vec2::new(x as f32, y as f32) + SAMPLE);
        if weights.cmpge(Vec3::splat(-1e-4)).all() {
            visit(y as usize * size.x as usize + x as usize, weights);
        }
    }
}
