//! Flat pictures for the interface, each a stack of rounded boxes.

use glam::{Vec2, Vec4};
use rowcast_assets::Image;
use rowcast_tables::Problem;

const SIDE: u32 = 128;

const STEEL: u32 = 0xa9b4c8;
const DARK: u32 = 0x1b2230;
const AMBER: u32 = 0xf0b042;
const RUST: u32 = 0xd0603a;
const BLUE: u32 = 0x4fc3f0;
const GREEN: u32 = 0x3fd6b0;

/// Its left, top, right and bottom, and its corners' radius, in sixteenths of the side; its colour.
type Shape = ([f32; 5], u32);

pub const ALL: [(&str, &[Shape]); 11] = [
    (
        "icons/scatter.png",
        &[
            ([6.0, 5.4, 15.5, 6.6, 0.3], STEEL),
            ([6.0, 6.9, 15.5, 8.1, 0.3], STEEL),
            ([2.0, 8.0, 4.2, 12.0, 0.7], RUST),
            ([1.0, 5.2, 7.5, 9.0, 0.8], RUST),
            ([9.0, 7.8, 13.0, 9.4, 0.5], RUST),
        ],
    ),
    (
        "icons/launcher.png",
        &[
            ([5.0, 9.0, 6.8, 13.0, 0.5], STEEL),
            ([1.0, 5.4, 14.0, 9.4, 0.4], 0x6f9a58),
            ([13.2, 4.7, 15.5, 10.1, 0.4], STEEL),
            ([0.5, 4.9, 2.0, 9.9, 0.4], STEEL),
            ([11.0, 5.4, 12.0, 9.4, 0.0], AMBER),
        ],
    ),
    (
        "icons/shells.png",
        &[
            ([3.0, 3.0, 7.0, 12.0, 0.8], RUST),
            ([9.0, 3.0, 13.0, 12.0, 0.8], RUST),
            ([2.6, 10.5, 7.4, 13.5, 0.3], AMBER),
            ([8.6, 10.5, 13.4, 13.5, 0.3], AMBER),
        ],
    ),
    (
        "icons/rockets.png",
        &[
            ([4.0, 11.0, 12.0, 14.5, 0.6], STEEL),
            ([6.0, 1.5, 10.0, 8.0, 2.0], RUST),
            ([6.0, 5.0, 10.0, 13.0, 0.2], 0x6f9a58),
        ],
    ),
    (
        "icons/rifle.png",
        &[
            ([9.0, 6.2, 15.5, 7.4, 0.3], STEEL),
            ([0.5, 6.0, 4.0, 10.0, 0.8], STEEL),
            ([5.0, 8.0, 6.6, 12.0, 0.5], STEEL),
            ([8.0, 8.0, 9.8, 11.0, 0.3], BLUE),
            ([3.0, 5.4, 11.5, 8.6, 0.6], 0xe4e8f0),
            ([5.5, 4.0, 9.0, 5.0, 0.5], STEEL),
        ],
    ),
    (
        "icons/cells.png",
        &[
            ([3.8, 1.8, 5.8, 4.0, 0.3], STEEL),
            ([10.2, 1.8, 12.2, 4.0, 0.3], STEEL),
            ([2.3, 3.0, 7.3, 14.0, 1.0], BLUE),
            ([8.7, 3.0, 13.7, 14.0, 1.0], BLUE),
            ([3.1, 3.8, 6.5, 6.5, 0.4], DARK),
            ([9.5, 3.8, 12.9, 6.5, 0.4], DARK),
        ],
    ),
    (
        "icons/keycard.png",
        &[
            ([1.0, 3.5, 15.0, 12.5, 1.2], AMBER),
            ([1.0, 5.2, 15.0, 7.0, 0.0], DARK),
            ([2.8, 8.6, 5.8, 11.0, 0.5], 0xffffff),
        ],
    ),
    (
        "icons/medkit.png",
        &[
            ([5.5, 2.0, 10.5, 6.0, 1.0], STEEL),
            ([1.5, 3.8, 14.5, 13.8, 1.5], 0xf4f1e8),
            ([6.9, 5.6, 9.1, 12.0, 0.3], 0x2fa870),
            ([4.8, 7.7, 11.2, 9.9, 0.3], 0x2fa870),
        ],
    ),
    (
        "icons/plate.png",
        &[
            ([2.5, 2.0, 13.5, 14.5, 5.5], STEEL),
            ([2.5, 2.0, 13.5, 9.0, 1.0], STEEL),
            ([4.2, 3.7, 11.8, 12.8, 3.8], 0x4f87a8),
            ([4.2, 3.7, 11.8, 9.0, 0.4], 0x4f87a8),
        ],
    ),
    (
        "icons/chips.png",
        &[
            ([2.0, 2.0, 14.0, 14.0, 6.0], AMBER),
            ([3.6, 3.6, 12.4, 12.4, 4.4], 0xb9812a),
            ([6.2, 6.2, 9.8, 9.8, 0.6], AMBER),
        ],
    ),
    (
        "icons/caretaker.png",
        &[
            ([0.0, 0.0, 16.0, 16.0, 1.6], 0x3a465e),
            ([0.8, 0.8, 15.2, 15.2, 1.0], 0x0b2622),
            ([4.0, 4.5, 6.2, 8.2, 1.1], GREEN),
            ([9.8, 4.5, 12.0, 8.2, 1.1], GREEN),
            ([4.5, 10.6, 11.5, 11.8, 0.6], GREEN),
        ],
    ),
];

pub fn paint(shapes: &[Shape]) -> Result<Vec<u8>, Problem> {
    let texel = |at: u32| {
        let point = (Vec2::new((at % SIDE) as f32, (at / SIDE) as f32) + 0.5) * 16.0 / SIDE as f32;
        // Clear texels have a colour too, as filtering mixes it in.
        let clear = Vec4::new(169.0, 180.0, 200.0, 0.0);
        let colour =
            shapes.iter().fold(clear, |under, &([left, top, right, bottom, radius], ink)| {
                let (min, max) = (Vec2::new(left, top), Vec2::new(right, bottom));
                let beyond = (min + radius - point).max(point - max + radius);
                let outside =
                    beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - radius;
                let [_, red, green, blue] = ink.to_be_bytes().map(f32::from);
                let cover = (0.5 - outside * SIDE as f32 / 16.0).clamp(0.0, 1.0);
                under + (Vec4::new(red, green, blue, 255.0) - under) * cover
            });
        colour.to_array().map(|it| it.round() as u8)
    };
    Image { width: SIDE, height: SIDE, pixels: (0..SIDE * SIDE).map(texel).collect() }.to_png()
}
