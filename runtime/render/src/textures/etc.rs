//! Compresses colours as ETC2 does in its two oldest modes, which every GLES 3.0 device reads. A
//! block is two halves, each a colour and a step of brightness from it for every texel.

use glam::IVec3;
use rowcast_assets::Image;

/// The small and the large step of each of the format's tables.
const STEPS: [[i32; 2]; 8] =
    [[2, 8], [5, 17], [9, 29], [13, 42], [18, 60], [24, 80], [33, 106], [47, 183]];

/// The image is whole blocks.
pub fn compress(image: &Image) -> Vec<u8> {
    let corners =
        (0..image.height / 4).flat_map(|y| (0..image.width / 4).map(move |x| (4 * x, 4 * y)));
    let block = |(x, y)| {
        // The format counts texels down each column.
        let texels = std::array::from_fn(|at| {
            let [red, green, blue, _] =
                image.pixel(x + at as u32 / 4, y + at as u32 % 4).map(i32::from);
            IVec3::new(red, green, blue)
        });
        encode(&texels, false).min(encode(&texels, true)).1.to_be_bytes()
    };
    corners.flat_map(block).collect()
}

/// The mean of eight texels, from 0 to `most`. The steps can mend its brightness but not its hue, so
/// it is rounded whichever way keeps that best.
fn rounded(sum: IVec3, most: i32) -> IVec3 {
    let exact = sum.as_vec3() * most as f32 / (8.0 * 255.0);
    let tried = [0.0, -0.2, 0.2, -0.4, 0.4].map(|shift| (exact + shift).round().as_ivec3());
    let tint = |it: &IVec3| {
        let error = it.as_vec3() - exact;
        ((error.max_element() - error.min_element()) * 1000.0) as i32
    };
    tried.into_iter().min_by_key(tint).unwrap_or_default()
}

/// The error and the bits, with the halves side by side or else one above the other.
fn encode(texels: &[IVec3; 16], is_flipped: bool) -> (i32, u64) {
    let half = |second| {
        (0..16).filter(move |at| (if is_flipped { at % 4 } else { at / 4 } >= 2) == second)
    };
    let sums = [false, true].map(|it| half(it).map(|at| texels[at]).sum::<IVec3>());
    let fine = sums.map(|it| rounded(it, 31));
    let apart = fine[1] - fine[0];
    let is_near = apart.min_element() >= -4 && apart.max_element() <= 3;
    let coarse = sums.map(|it| rounded(it, 15));
    let (colours, bytes): ([IVec3; 2], IVec3) = match is_near {
        true => (fine.map(|it| it << 3 | it >> 2), fine[0] << 3 | apart & 7),
        false => (coarse.map(|it| it * 17), coarse[0] << 4 | coarse[1]),
    };
    let head = bytes.x << 16 | bytes.y << 8 | bytes.z;
    let (mut error, mut bits) =
        (0, (head as u64) << 40 | u64::from(is_near) << 33 | u64::from(is_flipped) << 32);
    for (second, colour) in [false, true].into_iter().zip(colours) {
        let tried = (0..).zip(STEPS).map(|(table, [small, large]): (u64, _)| {
            half(second).fold((0, table << if second { 34 } else { 37 }), |(error, bits), at| {
                let offset = (texels[at] - colour).element_sum();
                let (is_down, is_large) = (offset < 0, 2 * offset.abs() > 3 * (small + large));
                let step = if is_large { large } else { small } * if is_down { -1 } else { 1 };
                let missed = (colour + step)
                    .clamp(IVec3::ZERO, IVec3::splat(255))
                    .distance_squared(texels[at]);
                (error + missed, bits | u64::from(is_down) << (16 + at) | u64::from(is_large) << at)
            })
        });
        let best = tried.min().unwrap_or_default();
        (error, bits) = (error + best.0, bits | best.1);
    }
    (error, bits)
}
