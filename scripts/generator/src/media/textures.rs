//! Square textures that tile.

use super::noise::{cloudy, smooth, white};
use glam::Vec3;
use rowcast_assets::{Image, normal_texel};
use rowcast_tables::Problem;

const SIDE: u32 = 256;

type Png = Result<Vec<u8>, Problem>;

/// `colour` gives sRGB from 0 to 255 at a point of the unit square. `grain` is the strength of
/// per-texel noise.
fn paint(grain: f32, colour: impl Fn(f32, f32) -> Vec3) -> Png {
    let texel = |at: u32| {
        let (x, y) = (at % SIDE, at / SIDE);
        let colour = colour((x as f32 + 0.5) / SIDE as f32, (y as f32 + 0.5) / SIDE as f32);
        let colour = colour * (1.0 + grain * (white(x as i32, y as i32, 99) - 0.5));
        [colour.x as u8, colour.y as u8, colour.z as u8, u8::MAX]
    };
    Image { width: SIDE, height: SIDE, pixels: (0..SIDE * SIDE).map(texel).collect() }.to_png()
}

/// The normal map of a surface whose `height` is a part of the texture's width.
fn slopes(height: impl Fn(f32, f32) -> f32) -> Png {
    let at = |x: u32, y: u32| {
        height(((x % SIDE) as f32 + 0.5) / SIDE as f32, ((y % SIDE) as f32 + 0.5) / SIDE as f32)
    };
    let texel = |x, y| {
        let rise =
            Vec3::new(at(x + SIDE - 1, y) - at(x + 1, y), at(x, y + 1) - at(x, y + SIDE - 1), 0.0);
        normal_texel(rise * SIDE as f32 / 2.0 + Vec3::Z)
    };
    Image::painted([SIDE; 2], texel).to_png()
}

/// The distance to the nearest of `count` evenly spaced lines.
fn from_line(part: f32, count: f32) -> f32 {
    (part * count - (part * count).round()).abs() / count
}

/// A shade that is `dark` within `width` of something and 1 beyond, with a soft edge.
fn groove(distance: f32, width: f32, dark: f32) -> f32 {
    dark + (1.0 - dark) * ((distance - width) * SIDE as f32 / 1.5 + 0.5).clamp(0.0, 1.0)
}

fn hypot(a: f32, b: f32) -> f32 {
    (a * a + b * b).sqrt()
}

pub fn concrete() -> Png {
    paint(0.05, |u, v| {
        let joints = groove(from_line(u, 1.0).min(from_line(v, 2.0)), 0.004, 0.72);
        let ties = groove(hypot(from_line(u + 0.25, 2.0), from_line(v + 0.25, 2.0)), 0.01, 0.65);
        let stains =
            1.0 + 0.16 * cloudy(u, v, 4, 1) - 0.07 * smooth(u, 0.0, 32, 7) * smooth(u, v, 3, 8);
        Vec3::new(188.0, 183.0, 172.0) * joints * ties * stains
    })
}

pub fn concrete_normals() -> Png {
    slopes(|u, v| {
        let joints = groove(from_line(u, 1.0).min(from_line(v, 2.0)), 0.004, 0.0);
        let ties = groove(hypot(from_line(u + 0.25, 2.0), from_line(v + 0.25, 2.0)), 0.01, 0.0);
        0.004 * joints * ties + 0.004 * cloudy(u, v, 12, 5)
    })
}

pub fn paving_normals() -> Png {
    slopes(|u, v| {
        let joints = (from_line(u, 2.0).min(from_line(v, 2.0)) / 0.012).min(1.0);
        0.005 * joints + 0.005 * cloudy(u, v, 12, 15)
    })
}

pub fn panel_normals() -> Png {
    slopes(|u, _| 0.016 * (from_line(u, 8.0) * 48.0 - 1.0).clamp(0.0, 1.0))
}

pub fn tread_normals() -> Png {
    slopes(|u, v| 0.008 * (1.0 - (from_stud(u, v) / 0.022).min(1.0).powi(2)))
}

pub fn sand_normals() -> Png {
    slopes(|u, v| 0.3 * from_line(v + 0.12 * cloudy(u, v, 3, 51), 12.0))
}

fn from_stud(u: f32, v: f32) -> f32 {
    let (across, down) = ((u * 8.0).fract() - 0.5, (v * 8.0).fract() - 0.5);
    let down = if ((u * 8.0) as i32 + (v * 8.0) as i32) % 2 == 0 { down } else { -down };
    hypot((across + down) / 4.5, across - down) / 8.0
}

pub fn paving() -> Png {
    paint(0.08, |u, v| {
        let slab = 0.94 + 0.1 * white((u * 2.0) as i32, (v * 2.0) as i32, 3);
        let dust = (cloudy(u, v, 3, 11) * 1.6 + 0.2).clamp(0.0, 0.6);
        let joints = groove(from_line(u, 2.0).min(from_line(v, 2.0)), 0.004, 0.68);
        (Vec3::new(146.0, 143.0, 138.0) * slab).lerp(Vec3::new(176.0, 156.0, 124.0), dust) * joints
    })
}

pub fn panel() -> Png {
    paint(0.03, |u, v| {
        let ribs = 0.86 + 0.14 * (from_line(u, 8.0) * 48.0 - 1.0).clamp(0.0, 1.0);
        let rivets =
            groove(hypot(from_line(u + 0.0625, 8.0), from_line(v + 0.04, 1.0)), 0.007, 0.7);
        Vec3::splat(228.0)
            * ribs
            * rivets
            * groove(from_line(v, 1.0), 0.005, 0.6)
            * (1.0 + 0.12 * cloudy(u, v, 4, 21))
    })
}

pub fn tread() -> Png {
    paint(0.05, |u, v| {
        let stud = groove(from_stud(u, v), 0.016, 1.3);
        Vec3::new(112.0, 118.0, 124.0) * stud * (1.0 + 0.2 * cloudy(u, v, 4, 31))
    })
}

pub fn hazard() -> Png {
    paint(0.06, |u, v| {
        let stripe = Vec3::new(38.0, 36.0, 34.0)
            .lerp(Vec3::new(232.0, 180.0, 40.0), groove(from_line(u + v, 2.0), 0.125, 0.0));
        stripe * (1.0 + 0.25 * cloudy(u, v, 4, 41))
    })
}

pub fn sand() -> Png {
    paint(0.07, |u, v| {
        let ripples = from_line(v + 0.12 * cloudy(u, v, 3, 51), 12.0) * 24.0;
        Vec3::new(204.0, 168.0, 120.0) * (0.95 + 0.06 * ripples + 0.12 * cloudy(u, v, 5, 55))
    })
}

pub fn crate_side() -> Png {
    paint(0.04, |u, v| {
        let (edge, brace) = (from_line(u, 1.0).min(from_line(v, 1.0)), (u - v).abs());
        let shade = match () {
            () if edge < 0.12 => groove(0.12 - edge, 0.008, 0.5),
            () if brace < 0.085 => 0.96 * groove(0.085 - brace, 0.01, 0.5),
            () => {
                (0.72 + 0.1 * white(0, (v * 6.0) as i32, 61))
                    * groove(from_line(v, 6.0), 0.004, 0.6)
            }
        };
        let nails = groove(hypot(from_line(u, 1.0) - 0.06, from_line(v, 1.0) - 0.06), 0.012, 0.45);
        Vec3::new(196.0, 148.0, 92.0) * shade * nails * (0.92 + 0.16 * smooth(u / 16.0, v, 64, 63))
    })
}

pub fn grid() -> Png {
    paint(0.0, |u, v| {
        let lines =
            |count, width, dark| groove(from_line(u, count).min(from_line(v, count)), width, dark);
        Vec3::splat(240.0) * lines(1.0, 0.008, 0.65).min(lines(4.0, 0.003, 0.88))
    })
}
