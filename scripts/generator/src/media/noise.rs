//! Repeatable noise that tiles.

/// From 0 to 1, and unrelated from one cell to the next.
pub fn white(x: i32, y: i32, seed: u32) -> f32 {
    let mut bits = (x as u32).wrapping_mul(0x9e37_79b1)
        ^ (y as u32).wrapping_mul(0x85eb_ca77)
        ^ seed.wrapping_mul(0xc2b2_ae3d);
    for multiplier in [0x2c1b_3c6d, 0x297a_2d39] {
        bits = (bits ^ (bits >> 15)).wrapping_mul(multiplier);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// From 0 to 1, with `cells` features across the unit square, at whose edges it repeats.
pub fn smooth(u: f32, v: f32, cells: i32, seed: u32) -> f32 {
    let [(x, across), (y, down)] = [u, v].map(|part| {
        let (cell, t) = ((part * cells as f32).floor(), (part * cells as f32).rem_euclid(1.0));
        (cell as i32, t * t * (3.0 - 2.0 * t))
    });
    let at = |x: i32, y: i32| white(x.rem_euclid(cells), y.rem_euclid(cells), seed);
    let row = |y| at(x, y) + (at(x + 1, y) - at(x, y)) * across;
    row(y) + (row(y + 1) - row(y)) * down
}

/// Four octaves of [`smooth`], from -0.5 to 0.5.
pub fn cloudy(u: f32, v: f32, cells: i32, seed: u32) -> f32 {
    let octave = |n: u32| (smooth(u, v, cells << n, seed + n) - 0.5) / (1 << n) as f32;
    (0..4).map(octave).sum::<f32>() / 1.875
}
