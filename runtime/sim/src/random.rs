//! Random numbers that derive from the seed, the tick, a row's id and the number of the draw, and
//! so have no state of their own.

use glam::{Quat, Vec3};
use rowcast_assets::chance;
use rowcast_tables::rows::Body;
use rowcast_tables::{InfoTables, RowId};

pub struct Dice(u64);

impl Dice {
    /// Takes an id from the counter, so that no two throws in one tick are alike.
    pub fn new(info: &mut InfoTables) -> crate::Done<Dice> {
        let parts = [info.progress.seed, info.clock.tick, info.counter.take::<()>()?.get()];
        Ok(Dice(chance::of(parts)))
    }

    /// For an attack. A client cannot know the server's counter, so an online player's draws
    /// derive from their body's id, and both ends see one spread.
    pub fn of_attack(info: &mut InfoTables, body: RowId<Body>) -> crate::Done<Dice> {
        match crate::players::steering(info, body).filter(|it| it.name.is_some()) {
            Some(_) => Ok(Dice(chance::of([info.progress.seed, info.clock.tick, body.get()]))),
            None => Dice::new(info),
        }
    }

    /// From 0 up to, but never, 1.
    pub fn part(&mut self) -> f32 {
        chance::part(chance::next(&mut self.0))
    }

    /// The same, with 53 bits.
    pub fn fine_part(&mut self) -> f64 {
        (chance::next(&mut self.0) >> 11) as f64 / (1u64 << 53) as f64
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
