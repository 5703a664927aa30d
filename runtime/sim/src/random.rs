//! Random numbers that derive from the seed, the tick, a row's id and the number of the draw, and
//! so have no state of their own.

use glam::{Quat, Vec3};
use rowcast_tables::InfoTables;

pub struct Dice(u64);

/// The finaliser of SplitMix64.
fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

impl Dice {
    /// Takes an id from the counter, so that no two throws in one tick are alike.
    pub fn new(info: &mut InfoTables) -> crate::Done<Dice> {
        let parts = [info.progress.seed, info.clock.tick, info.counter.take::<()>()?.get()];
        Ok(Dice(parts.into_iter().fold(0, |all, it| mix((all ^ it as u64).wrapping_add(GOLDEN)))))
    }

    /// From 0 up to, but never, 1.
    pub fn part(&mut self) -> f32 {
        self.0 = self.0.wrapping_add(GOLDEN);
        (mix(self.0) >> 40) as f32 / (1 << 24) as f32
    }

    /// The same, with 53 bits.
    pub fn fine_part(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(GOLDEN);
        (mix(self.0) >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Both ends included.
    pub fn between(&mut self, least: i64, most: i64) -> i64 {
        least + (f64::from(self.part()) * ((most - least).max(0) + 1) as f64) as i64
    }

    /// A direction within the cone of this whole angle about `axis`, none likelier than another.
    pub fn within_cone(&mut self, axis: Vec3, degrees: f32) -> Vec3 {
        if degrees == 0.0 {
            return axis;
        }
        let off = 2.0 * (self.part().sqrt() * (degrees.min(360.0) / 4.0).to_radians().sin()).asin();
        let round = Quat::from_axis_angle(axis, self.part() * std::f32::consts::TAU);
        axis * off.cos() + round * axis.any_orthonormal_vector() * off.sin()
    }
}
