//! Moves an upright capsule through space: along walls, over steps, and up and down slopes.
//!
//! The capsule keeps a gap of `SKIN` from everything, and is cast with no margin. A move along a
//! surface therefore never touches it, which is what keeps a walker from snagging on the edges
//! within a flat floor.

use super::figure::{Figure, SKIN};
use crate::space::{Hit, Sight};
use glam::Vec3;
use rapier3d::parry::shape::Capsule;
use rowcast_tables::rows::Actor;

/// In metres. Smaller distances are rounding.
const NOTHING: f32 = 1e-5;
const MOST_SLIDES: usize = 5;

pub struct Walker<'a> {
    space: Sight<'a>,
    capsule: Capsule,
    /// From the feet to the capsule's centre.
    lift: Vec3,
    step_height: f32,
    /// The least upward part of a normal that is ground.
    flatness: f32,
}

#[derive(Clone, Copy)]
pub struct Moved {
    pub feet: Vec3,
    pub velocity: Vec3,
    pub grounded: bool,
}

/// Where a body comes to rest, and the height of the ground that holds it.
struct Footing {
    feet: Vec3,
    ground: f32,
}

/// `motion` without the part that goes into a surface.
fn clip(motion: Vec3, normal: Vec3) -> Vec3 {
    motion - normal * motion.dot(normal).min(0.0)
}

/// The normal of an upright wall that stands where this surface does.
fn upright(normal: Vec3) -> Vec3 {
    normal.with_y(0.0).normalize_or_zero()
}

impl<'a> Walker<'a> {
    /// It works in the frame of `space`, in which Y is up.
    pub fn new(space: Sight<'a>, actor: &Actor) -> Self {
        let Figure { capsule, lift } = Figure::of(actor);
        Walker {
            space,
            capsule,
            lift,
            step_height: actor.step_height,
            flatness: (actor.max_slope + 0.1).to_radians().cos(),
        }
    }

    /// One tick on the ground, at a level `velocity`.
    pub fn walk(&self, feet: Vec3, velocity: Vec3, step: f32) -> Moved {
        let start = Moved { feet, velocity: velocity.with_y(0.0), grounded: true };
        let motion = start.velocity * step;
        if motion == Vec3::ZERO {
            return Moved { grounded: self.ground(feet).is_some(), ..start };
        }
        let (slid, wall) = self.slide(start, motion);
        if let Some(wall) = wall {
            // A short or glancing move would not carry the capsule across its gap and over an edge.
            let shortfall = 2.5 * SKIN + motion.dot(wall);
            let lengthened = (shortfall > 0.0).then(|| motion - wall * shortfall);
            let gains = |moved: &Moved| (moved.feet - slid.feet).dot(motion.normalize()) > NOTHING;
            let mut steps =
                std::iter::once(motion).chain(lengthened).filter_map(|it| self.step_up(start, it));
            if let Some(stepped) = steps.find(gains) {
                return stepped;
            }
        }
        let steepest_descent = motion.length() * self.flatness.acos().tan();
        self.settle(slid, self.step_height.max(steepest_descent) + SKIN)
    }

    /// One tick in the air: `motion` is the way that it would go, and `velocity` what it would have
    /// by the end.
    pub fn fly(&self, feet: Vec3, motion: Vec3, velocity: Vec3) -> Moved {
        let (slid, wall) = self.slide(Moved { feet, velocity, grounded: false }, motion);
        if velocity.y > 0.0 {
            return Moved { feet: self.freed(slid.feet), grounded: false, ..slid };
        }
        let landed = self.settle(slid, SKIN);
        // Between two steep faces nothing is ground, yet the body must be able to jump out.
        let is_wedged =
            wall.is_some() && motion.y < -NOTHING && slid.feet.y - feet.y > motion.y / 100.0;
        if is_wedged {
            Moved { velocity: landed.velocity.with_y(0.0), grounded: true, ..landed }
        } else {
            landed
        }
    }

    /// Where the feet end when something else moves the body.
    pub fn shove(&self, feet: Vec3, motion: Vec3) -> Vec3 {
        self.slide(Moved { feet, velocity: Vec3::ZERO, grounded: false }, motion).0.feet
    }

    /// What the body stands on.
    pub fn ground(&self, feet: Vec3) -> Option<Hit> {
        self.sweep(feet, Vec3::NEG_Y, 2.0 * SKIN)
    }

    /// Goes as far along `motion` as surfaces allow, and gives the last wall that was in the way.
    fn slide(&self, mut body: Moved, mut motion: Vec3) -> (Moved, Option<Vec3>) {
        let (wanted, mut last_wall) = (motion, None::<Vec3>);
        for _ in 0..MOST_SLIDES {
            let (direction, length) = motion.normalize_and_length();
            if length < NOTHING {
                break;
            }
            let Some(hit) = self.sweep(body.feet, direction, length) else {
                body.feet += motion;
                break;
            };
            body.feet += direction * hit.distance;
            motion = direction * (length - hit.distance);
            let normal = hit.normal;
            if normal.y >= self.flatness {
                // Ground bends the path up or down, and takes nothing from its level speed.
                motion.y = -motion.with_y(0.0).dot(normal) / normal.y;
                continue;
            }
            if !body.grounded && motion.y < 0.0 && self.ground_at(&hit, body.feet).is_some() {
                (body.grounded, motion.y) = (true, 0.0);
                continue;
            }
            // A steep face first acts as an upright wall, so that no push against it can lift a
            // body.
            let wall = if body.grounded { upright(normal) } else { normal };
            let along = |vector: Vec3| {
                let vector =
                    clip(if normal.y > 0.0 { clip(vector, upright(normal)) } else { vector }, wall);
                match last_wall {
                    Some(last) if vector.dot(last) < -NOTHING => {
                        let crease = last.cross(wall).normalize_or_zero();
                        crease * vector.dot(crease)
                    }
                    _ => vector,
                }
            };
            motion = along(if body.grounded { motion.with_y(0.0) } else { motion });
            body.velocity = along(body.velocity);
            last_wall = Some(wall);
            // In a wide corner the second wall would turn the body back, and it would shake there.
            if body.grounded && motion.dot(wanted) < 0.0 {
                (motion, body.velocity) = (Vec3::ZERO, Vec3::ZERO);
            }
        }
        (body, last_wall)
    }

    /// The same move made up, forward and down, if it ends on ground no more than a step above the
    /// last.
    fn step_up(&self, start: Moved, motion: Vec3) -> Option<Moved> {
        // A body that stands on the floor may touch the step's edge too.
        let floor = self
            .space
            .ray(start.feet + Vec3::Y * SKIN, Vec3::NEG_Y, 3.0 * SKIN)
            .map(|hit| hit.point.y);
        let below = floor.or_else(|| Some(self.footing(start.feet, 2.0 * SKIN)?.ground))?;
        let rise = self
            .sweep(start.feet, Vec3::Y, self.step_height)
            .map_or(self.step_height, |hit| hit.distance);
        let (above, _) = self.slide(Moved { feet: start.feet + Vec3::Y * rise, ..start }, motion);
        let Footing { feet, ground } = self.footing(above.feet, rise + SKIN)?;
        let is_a_step =
            feet.y > start.feet.y + NOTHING && ground - below <= self.step_height + SKIN / 2.0;
        is_a_step.then_some(Moved { feet, ..above })
    }

    /// Restores the gap, and sets the body on the ground if that is within `reach` below.
    fn settle(&self, body: Moved, reach: f32) -> Moved {
        let feet = self.freed(body.feet);
        match self.footing(feet, reach) {
            Some(Footing { feet, .. }) => {
                Moved { feet, velocity: body.velocity.with_y(0.0), grounded: true }
            }
            None => Moved { feet, grounded: false, ..body },
        }
    }

    fn footing(&self, feet: Vec3, reach: f32) -> Option<Footing> {
        let hit = self.sweep(feet, Vec3::NEG_Y, reach)?;
        let feet = feet - Vec3::Y * hit.distance;
        // At the foot of a steep face, that face may be met a hair before the floor.
        let floor = || {
            let is_flat = |hit: &Hit| hit.normal.y >= self.flatness;
            let centre = feet + self.lift;
            Some(self.space.sweep(&self.capsule, centre, Vec3::NEG_Y, SKIN, SKIN, is_flat)?.point.y)
        };
        Some(Footing { feet, ground: self.ground_at(&hit, feet).or_else(floor)? })
    }

    /// The height of the ground that a contact stands for.
    ///
    /// The capsule's round end meets a step's edge at a steep angle. That is ground if the step has
    /// a flat top and there is something to come down on; otherwise it is the brink of a drop, and
    /// the body slides off.
    fn ground_at(&self, hit: &Hit, feet: Vec3) -> Option<f32> {
        if hit.normal.y >= self.flatness {
            return Some(hit.point.y);
        }
        if hit.normal.y < 0.05 {
            return None;
        }
        self.space.ray(feet + Vec3::Y * SKIN, Vec3::NEG_Y, self.step_height + 2.0 * SKIN)?;
        // The second look reaches past a bevel.
        let bevel = self.capsule.radius / 2.0;
        [2.0 * SKIN, bevel].into_iter().find_map(|inward| {
            let above = hit.point - upright(hit.normal) * inward + Vec3::Y * bevel;
            let top = self.space.ray(above, Vec3::NEG_Y, bevel + 3.0 * SKIN)?;
            (top.distance > 0.0 && top.normal.y >= self.flatness).then_some(top.point.y)
        })
    }

    /// The first thing in the way, with the distance that the feet can go and still keep their gap.
    pub fn sweep(&self, feet: Vec3, direction: Vec3, length: f32) -> Option<Hit> {
        self.space.sweep(&self.capsule, feet + self.lift, direction, length, SKIN, |_| true)
    }

    /// Where a body that is put at `feet` can be: there if it is clear, beside a wall that it
    /// overlaps, or on top of what buries it.
    pub fn room_at(&self, feet: Vec3) -> Vec3 {
        const MOST_LIFTS: u16 = 400;
        let radius = self.capsule.radius;
        let is_clear = |feet: &Vec3| {
            let near = self.space.nearest(&self.capsule, feet + self.lift, 0.0);
            near.is_none_or(|near| near.distance > -SKIN)
        };
        let pushed = self.freed(feet);
        let aside = (pushed - feet).with_y((pushed.y - feet.y).min(0.0));
        if aside.length() <= radius + 2.0 * SKIN && is_clear(&pushed) {
            return pushed;
        }
        let mut lifted = (1..=MOST_LIFTS).map(|lifts| feet + Vec3::Y * radius * f32::from(lifts));
        lifted.find(is_clear).map_or(feet, |clear| {
            clear - Vec3::Y * self.sweep(clear, Vec3::NEG_Y, radius).map_or(0.0, |hit| hit.distance)
        })
    }

    /// The nearest place at which the capsule has its gap again.
    fn freed(&self, mut feet: Vec3) -> Vec3 {
        for _ in 0..MOST_SLIDES {
            match self.space.nearest(&self.capsule, feet + self.lift, SKIN * 0.8) {
                Some(near) => feet += near.normal * (SKIN - near.distance),
                None => break,
            }
        }
        feet
    }
}
