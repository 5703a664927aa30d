//! A model's last level of detail: small pictures of it from all round, with their normals, of
//! which a billboard shows the one that faces the eye.

use crate::image::{light_texel, normal_texel};
use crate::{Alpha, Image, Images, Map, Material, Shape, Vertex};
use glam::{Affine3A, Mat3, Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4};
use rowcast_tables::Problem;

/// Views along each side of the sheet. `shaders/impostor.wgsl` has the same number, and lays them
/// out in the same way.
const VIEWS: u32 = 8;
/// Of each view, in texels.
const SIDE: u32 = 32;
/// Each texel is drawn as two by two.
const FINE: u32 = 2 * SIDE;

pub struct Impostor {
    /// From a ball of radius 1 to one that holds the model.
    pub place: Affine3A,
    /// How far it strays, in the model's units.
    pub error: f32,
    /// For [`Map::Colour`], [`Map::Glow`] and [`Map::Normal`].
    pub sheets: [Image; 3],
}

#[derive(Clone, Copy, Default)]
struct Dot {
    /// Above 0 once it is covered, and higher if nearer.
    nearness: f32,
    colour: Vec3,
    glow: Vec3,
    normal: Vec3,
}

/// A view's right, its up, and the way to its eye. The views lie on an unfolded octahedron.
fn axes(view: u32) -> Mat3 {
    let at =
        (Vec2::new((view % VIEWS) as f32, (view / VIEWS) as f32) + 0.5) / VIEWS as f32 * 2.0 - 1.0;
    let height = 1.0 - at.abs().element_sum();
    let level = if height < 0.0 { (1.0 - at.abs().yx()) * at.signum() } else { at };
    let back = Vec3::new(level.x, height, level.y).normalize();
    let right = Vec3::Y.cross(back).normalize();
    Mat3::from_cols(right, back.cross(right), back)
}

impl Impostor {
    /// Its error, as a part of its model's radius.
    pub const STRAY: f32 = 0.2;

    /// `dressing` replaces the shape's own materials.
    pub fn new(
        shape: &Shape,
        dressing: Option<&Material>,
        images: Images<'_>,
    ) -> Result<Impostor, Problem> {
        let centre = shape.bounds.centre();
        let radius = shape.triangles().flatten().map(|it| it.distance(centre)).fold(1e-6, f32::max);
        let place =
            Affine3A::from_translation(centre) * Affine3A::from_scale(Vec3::splat(radius * 1.04));
        let mut dots = vec![Dot::default(); (VIEWS * FINE).pow(2) as usize];
        for part in &shape.parts {
            let material = &part.material.dressed(dressing);
            let decoded = |map| {
                let image = material.map(map).map(|it| Image::decode(it.bytes(images)?));
                image.transpose().map(|it| it.map(|it| it.shrunk(2 * FINE)))
            };
            let maps = [decoded(Map::Colour)?, decoded(Map::Glow)?];
            for placement in &part.placements {
                let mut geometry = part.geometry.moved(&(place.inverse() * *placement));
                let allowed = radius / FINE as f32 / placement.matrix3.x_axis.length();
                if let Some(simpler) = shape.simpler(part).iter().rfind(|it| it.error < allowed) {
                    geometry.indices.clone_from(&simpler.indices);
                }
                for (view, dots) in (0..).zip(dots.chunks_mut(FINE.pow(2) as usize)) {
                    let to_view = axes(view).transpose();
                    for triangle in geometry.triangles() {
                        let corners = triangle.map(|it| geometry.vertices[it as usize]);
                        draw(dots, to_view, corners, (material, &maps));
                    }
                }
            }
        }
        Ok(Impostor { place, error: radius * Impostor::STRAY, sheets: sheets(&dots) })
    }
}

fn draw(
    dots: &mut [Dot],
    to_view: Mat3,
    corners: [Vertex; 3],
    (material, maps): (&Material, &[Option<Image>; 2]),
) {
    let [a, b, c] = corners.map(|it| {
        let seen = to_view * it.position;
        ((seen.xy() * Vec2::new(1.0, -1.0) + 1.0) * (FINE as f32 / 2.0)).extend(seen.z + 2.0)
    });
    let area = (b - a).xy().perp_dot((c - a).xy());
    let first = (a.min(b).min(c).xy() + 0.5).as_uvec2();
    let end = (a.max(b).max(c).xy() + 0.5).as_uvec2().min(glam::UVec2::splat(FINE));
    for (x, y) in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| (x, y))) {
        let point = Vec2::new(x as f32, y as f32) + 0.5;
        let shares = Vec3::from(
            [(b, c), (c, a), (a, b)]
                .map(|(from, to)| (from.xy() - point).perp_dot(to.xy() - point)),
        ) / area;
        let (dot, nearness) =
            (&mut dots[(y * FINE + x) as usize], shares.dot(Vec3::new(a.z, b.z, c.z)));
        if !(shares.cmpge(Vec3::ZERO).all() && nearness > dot.nearness) {
            continue;
        }
        let blend = |of: &dyn Fn(&Vertex) -> Vec4| {
            (0..3).map(|at| of(&corners[at]) * shares[at]).sum::<Vec4>()
        };
        let uv = blend(&|it| it.uv.extend(0.0).extend(0.0)).truncate().xy();
        let [colour, glow] =
            maps.each_ref().map(|it| it.as_ref().map_or(Vec4::ONE, |it| it.light_at(uv)));
        let colour = colour * material.colour * blend(&Vertex::linear_colour);
        if material.alpha == Alpha::Opaque || colour.w >= material.cutoff {
            let normal = to_view * blend(&|it| it.normal.extend(0.0)).truncate() * -area.signum();
            *dot = Dot {
                nearness,
                colour: colour.truncate(),
                glow: glow.truncate() * material.glow,
                normal,
            };
        }
    }
}

/// What is bare takes its view's mean, so that filtering leaves no dark fringe.
fn sheets(dots: &[Dot]) -> [Image; 3] {
    let mean = |dots: &mut dyn Iterator<Item = &Dot>| {
        let (mut sum, mut count) = ([Vec3::ZERO; 3], 0.0);
        for dot in dots.filter(|it| it.nearness > 0.0) {
            (sum, count) =
                ([sum[0] + dot.colour, sum[1] + dot.glow, sum[2] + dot.normal], count + 1.0);
        }
        (sum.map(|it| it / f32::max(count, 1.0)), count)
    };
    let views =
        Vec::from_iter(dots.chunks(FINE.pow(2) as usize).map(|it| (it, mean(&mut it.iter()).0)));
    [0, 1, 2].map(|sheet| {
        Image::painted([VIEWS * SIDE; 2], |x, y| {
            let (dots, whole) = views[(y / SIDE * VIEWS + x / SIDE) as usize];
            let first = 2 * (y % SIDE * FINE + x % SIDE);
            let (own, count) =
                mean(&mut [0, 1, FINE, FINE + 1].iter().map(|it| &dots[(first + it) as usize]));
            let value = if count > 0.0 { own[sheet] } else { whole[sheet] };
            if sheet == 2 { normal_texel(value) } else { light_texel(value.extend(count / 4.0)) }
        })
    })
}
