//! Numbers that look random and are functions of what they are given.

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

/// The finaliser of SplitMix64.
fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

pub fn of(parts: impl IntoIterator<Item = i64>) -> u64 {
    parts.into_iter().fold(0, |all, it| mix((all ^ it as u64).wrapping_add(GOLDEN)))
}

/// For a fixed row, whose index would change with the rows beside it.
pub fn of_key(key: &str) -> u64 {
    of(key.bytes().map(i64::from))
}

/// Moves on to the next of a series, and gives its bits.
pub fn next(state: &mut u64) -> u64 {
    *state = state.wrapping_add(GOLDEN);
    mix(*state)
}

/// From 0 up to, but never, 1.
pub fn part(bits: u64) -> f32 {
    (bits >> 40) as f32 / (1 << 24) as f32
}
