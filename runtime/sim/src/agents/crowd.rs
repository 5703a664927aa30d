//! Keeps agents out of each other, and out of players and props.

use crate::rules::Rules;
use glam::{IVec2, Vec3, Vec3Swizzles};
use rowcast_assets::navigation::leftward;
use rowcast_assets::{Aabb, unit};
use rowcast_tables::InfoTables;

/// In metres: how far ahead an agent begins to step round something.
const FORESIGHT: f32 = 0.6;
/// More than can touch one body of their own size.
const MOST_HEEDED: usize = 12;

/// Something that stands, as an upright cylinder.
#[derive(Clone, Copy, Default)]
struct Post {
    id: i64,
    feet: Vec3,
    radius: f32,
    height: f32,
    /// Whether it makes room too.
    yields: bool,
}

/// Where all stood as the tick began, in a hashed grid.
#[derive(Clone, Default)]
pub struct Crowd {
    /// Each with its bucket.
    unsorted: Vec<(Post, usize)>,
    /// In the order of their buckets.
    posts: Vec<Post>,
    /// Where each bucket starts, and then where the last ends.
    starts: Vec<u32>,
    cells_per_metre: f64,
    widest: f32,
}

impl Crowd {
    pub fn gather(&mut self, rules: &Rules, info: &InfoTables) {
        /// In metres. A wider prop would make every cell crowded.
        const WIDEST_PROP: f32 = 1.5;
        let level = info.progress.level;
        let bodies = info
            .bodies
            .iter()
            .filter(|it| Some(it.level) == level && it.died_at.is_none() && !it.away)
            .map(|it| {
                let (actor, id) = (&rules.actors[it.actor], it.id.get());
                let yields =
                    actor.behaviour.is_some() && crate::players::steering(info, it.id).is_none();
                Post { id, feet: it.position, radius: actor.radius, height: actor.height, yields }
            });
        let props = info.props.iter().filter(|it| Some(it.level) == level).map(|it| {
            let pose = glam::Affine3A::from_rotation_translation(unit(it.rotation), it.position);
            let bounds: Aabb = rules.assets.prop_bounds(&rules.props[it.prop]).transformed(&pose);
            let (half, feet) = (bounds.half_size(), bounds.centre().with_y(bounds.min.y));
            Post {
                id: it.id.get(),
                feet,
                radius: half.xz().max_element().min(WIDEST_PROP),
                height: 2.0 * half.y,
                yields: false,
            }
        });
        let mut all = std::mem::take(&mut self.unsorted);
        all.extend(bodies.chain(props).map(|it| (it, 0)));
        self.widest = all.iter().map(|it| it.0.radius).fold(0.1, f32::max);
        self.cells_per_metre = f64::from(4.0 * self.widest + 2.0 * FORESIGHT).recip();
        self.posts.resize(all.len(), Post::default());
        self.starts.clear();
        self.starts.resize((2 * all.len()).next_power_of_two() + 1, 0);
        for (post, bucket) in &mut all {
            *bucket = self.bucket(self.cell_of(post.feet));
            self.starts[*bucket] += 1;
        }
        let mut sum = 0;
        for start in &mut self.starts {
            sum += *start;
            *start = sum;
        }
        for (post, bucket) in all.drain(..).rev() {
            self.starts[bucket] -= 1;
            self.posts[self.starts[bucket] as usize] = post;
        }
        self.unsorted = all;
    }

    fn cell_of(&self, point: Vec3) -> IVec2 {
        // Every body lies within this of the origin, and a cast is quicker than a floor.
        const FURTHEST: f64 = 2e6;
        ((point.xz().as_dvec2() + FURTHEST) * self.cells_per_metre).as_ivec2()
    }

    fn bucket(&self, cell: IVec2) -> usize {
        let mixed =
            (cell.x as u32).wrapping_mul(0x9e37_79b1) ^ (cell.y as u32).wrapping_mul(0x85eb_ca6b);
        (mixed ^ mixed >> 15) as usize & (self.starts.len() - 2)
    }

    /// The step that an agent takes in place of the one that it `wants`, and how far others shove
    /// it.
    pub fn steer(
        &self,
        (id, feet): (i64, Vec3),
        [radius, height]: [f32; 2],
        wants: Vec3,
    ) -> [Vec3; 2] {
        let (reach, (ahead, length)) =
            (Vec3::splat(radius + self.widest + FORESIGHT), wants.normalize_and_length());
        let (low, high) = (self.cell_of(feet - reach), self.cell_of(feet + reach));
        let (mut step, mut shove, mut heeded) = (wants, Vec3::ZERO, 0);
        for cell in (low.x..=high.x).flat_map(|x| (low.y..=high.y).map(move |z| IVec2::new(x, z))) {
            let bucket = self.bucket(cell);
            for post in &self.posts[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
            {
                let (off, room) = ((post.feet - feet).with_y(0.0), radius + post.radius);
                if off.length_squared() >= (room + FORESIGHT).powi(2) {
                    continue;
                }
                let is_level =
                    post.feet.y < feet.y + height && post.feet.y + post.height > feet.y + radius;
                if post.id == id || !is_level || self.cell_of(post.feet) != cell {
                    continue;
                }
                // Two in the very same place part along a line that their ids choose.
                let parting = || {
                    Vec3::new(((id ^ post.id) % 7 - 3) as f32, 0.0, 1.0).normalize()
                        * f32::from(post.id.cmp(&id) as i8)
                };
                let (distance, towards) =
                    (off.length(), off.try_normalize().unwrap_or_else(parting));
                let closing = towards.dot(wants).max(0.0);
                if distance < room {
                    shove -= towards * (room - distance) * if post.yields { 0.3 } else { 1.0 };
                    (step, heeded) = (
                        step - towards * closing * if post.yields { 0.6 } else { 1.0 },
                        heeded + 1,
                    );
                }
                let beside = leftward(ahead, off);
                if closing > 0.0 && beside.abs() < room {
                    let urgency = (1.0 - (distance - room) / FORESIGHT).min(1.0);
                    step += Vec3::Y.cross(towards)
                        * closing
                        * urgency
                        * if beside >= 0.0 { -1.0 } else { 1.0 };
                }
                if heeded == MOST_HEEDED {
                    return [step.clamp_length_max(length), shove];
                }
            }
        }
        [step.clamp_length_max(length), shove]
    }
}
