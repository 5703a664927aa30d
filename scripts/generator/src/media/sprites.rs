//! Pictures with soft edges, for billboards and particles.

use super::noise::{cloudy, white};
use glam::{Vec2, Vec4};
use rowcast_assets::Image;
use rowcast_tables::Problem;

const SIDE: u32 = 64;

type Png = Result<Vec<u8>, Problem>;

/// A row of frames. `colour` takes a frame and a point from -1 to 1 with Y up, and gives sRGB and
/// alpha from 0 to 1.
fn paint(frames: u32, colour: impl Fn(u32, Vec2) -> Vec4) -> Png {
    let width = SIDE * frames;
    let texel = |at: u32| {
        let [x, y] = [at % width % SIDE, SIDE - 1 - at / width]
            .map(|it| (2 * it + 1) as f32 / SIDE as f32 - 1.0);
        colour(at % width / SIDE, Vec2::new(x, y)).to_array().map(|it| (it * 255.0) as u8)
    };
    Image { width, height: SIDE, pixels: (0..width * SIDE).map(texel).collect() }.to_png()
}

fn haze(at: Vec2, seed: u32) -> f32 {
    cloudy(at.x / 2.0 + 0.5, at.y / 2.0 + 0.5, 3, seed)
}

/// Four puffs, each of its own shape.
pub fn smoke() -> Png {
    paint(4, |frame, at| {
        let (left, noise) = (1.0 - at.length(), haze(at, 10 * frame));
        Vec4::splat(0.85 + 0.4 * noise).with_w(left.max(0.0) * (1.6 + 4.0 * noise))
    })
}

/// Eight frames that loop.
pub fn flame() -> Png {
    paint(8, |frame, at| {
        let (height, noise) = (at.y / 2.0 + 0.5, haze(at - Vec2::Y * frame as f32 / 4.0, 7));
        let width = 1.9 * height.sqrt() * (1.0 - height);
        let heat =
            ((width - (at.x + 1.2 * noise * height).abs()) * 2.2 + noise * height).min(width * 4.0);
        Vec4::new(1.0, 0.3 + 0.5 * heat, 0.5 * heat - 0.3, heat * 1.5)
    })
}

pub fn flash() -> Png {
    paint(1, |_, at| {
        let ray = |along: f32, across: f32| (1.0 - along.abs()) - 7.0 * across.abs();
        let slant = Vec2::new(at.x + at.y, at.x - at.y);
        let rays = ray(at.x, at.y)
            .max(ray(at.y, at.x))
            .max(ray(slant.x, slant.y))
            .max(ray(slant.y, slant.x));
        Vec4::ONE.with_w(rays.max(1.2 - 2.4 * at.length()))
    })
}

pub fn scorch() -> Png {
    paint(1, |_, at| {
        Vec4::splat(0.06).with_w((1.0 - at.length()).max(0.0) * (1.5 + 3.5 * haze(at, 3)))
    })
}

/// Dry blades that fan out from the middle of its foot.
pub fn tuft() -> Png {
    paint(1, |_, at| {
        let height = at.y / 2.0 + 0.5;
        let blade = (0..15).find(|&blade| {
            let (lean, length) = ((blade - 7) as f32 / 7.5, 0.5 + 0.5 * white(blade, 0, 5));
            (at.x - lean * (0.15 + 0.8 * height * height)).abs() < 0.07 * (1.0 - height / length)
        });
        let shade = 0.6 + 0.3 * height + 0.2 * white(blade.unwrap_or(0), 1, 5);
        Vec4::new(0.62 * shade, 0.6 * shade, 0.3 * shade, f32::from(blade.is_some()))
    })
}
