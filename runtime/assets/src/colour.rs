//! Between sRGB, in which people write colours, and linear light.

use glam::Vec4;
// Bakes are named by these numbers, which the system's own might round otherwise.
use libm::powf;
use rowcast_tables::Colour;

pub fn to_linear(srgb: f32) -> f32 {
    if srgb <= 0.04045 { srgb / 12.92 } else { powf((srgb + 0.055) / 1.055, 2.4) }
}

pub fn to_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * powf(linear, 1.0 / 2.4) - 0.055 }
}

/// Red, green and blue in linear light, and alpha.
pub fn linear_colour(colour: Colour) -> Vec4 {
    let [red, green, blue, alpha] = colour.bytes().map(|byte| f32::from(byte) / 255.0);
    Vec4::new(to_linear(red), to_linear(green), to_linear(blue), alpha)
}
