//! One thing's rows of `info_animation`. A row is written when its clip starts, leaves or changes
//! speed, and never merely because time has passed.

use super::gaits::Gait;
use crate::Done;
use crate::rules::Rules;
use crate::space::Space;
use crate::things::Thing;
use glam::Vec3;
use rowcast_assets::rig::Motion;
use rowcast_assets::{Circumstances, Puppet, progress, unit};
use rowcast_tables::rows::{
    Animation, AnimationDuring as During, AnimationEnds, AnimationState, EventKind, Mark,
};
use rowcast_tables::{Id, InfoTables};
use smallvec::SmallVec;

/// A clip that keeps up with a body is from this to its inverse times as fast as usual.
const SLOWEST: f32 = 0.25;
/// It changes its speed when that is wrong by this part.
const SLACK: f32 = 0.1;
/// The largest time, rate and gain that a row holds.
const LARGEST: f32 = 1e9;

pub struct Performer<'a> {
    pub rules: &'a Rules,
    pub puppet: &'a Puppet,
    pub thing: Thing,
    pub id: i64,
    pub given: Circumstances,
    pub chance: u64,
    pub now: i64,
}

fn is_leaving(row: &AnimationState) -> bool {
    row.gain < 0.0
}

impl<'a> Performer<'a> {
    /// Less any of another model's.
    fn rows<'r>(
        &self,
        info: &'r InfoTables,
    ) -> impl Iterator<Item = (&'r AnimationState, &'a Motion)> + use<'a, 'r> {
        let (id, puppet) = (self.id, self.puppet);
        let rows = info.animations.within(move |key| key.0.cmp(&id));
        rows.filter_map(|row| Some((row, puppet.motion(row.animation)?)))
    }

    fn at(&self, row: &AnimationState, tick: i64) -> (f64, f32) {
        progress(row, tick.saturating_sub(row.since) as f64 / f64::from(self.rules.rate))
    }

    /// The same course, counted from this tick.
    fn anchored(&self, row: &AnimationState, motion: &Motion) -> AnimationState {
        let (mut row, (played, weight)) = (row.clone(), self.at(row, self.now));
        let loops = motion.ends == AnimationEnds::Loop && motion.duration > 0.0;
        let time = if loops { played.rem_euclid(motion.duration.into()) } else { played };
        (row.since, row.time, row.weight) = (self.now, time.clamp(0.0, LARGEST.into()), weight);
        row
    }

    pub fn choose(&self, during: During) -> Option<Id<Animation>> {
        self.puppet.choose(during, self.given, self.chance)
    }

    /// Whether it is in a gesture that a flinch should not break.
    pub fn is_busy(&self, info: &InfoTables) -> bool {
        let during = |row: &AnimationState| self.rules.animations[row.animation].during;
        self.rows(info).any(|(row, motion)| {
            motion.is_gesture && !is_leaving(row) && during(row) != During::Hurt
        })
    }

    /// Those that are chosen are all gone after `seconds`, so that their weights and a newcomer's
    /// keep their sum.
    pub fn end(
        &self,
        info: &mut InfoTables,
        seconds: f32,
        is_chosen: impl Fn(Id<Animation>, &Motion) -> bool,
    ) -> Done {
        let chosen = self.rows(info).filter(|it| is_chosen(it.0.animation, it.1));
        for mut row in chosen.map(|it| self.anchored(it.0, it.1)).collect::<SmallVec<[_; 4]>>() {
            row.gain = (-row.weight / seconds).max(-LARGEST);
            if seconds > 0.0 && is_leaving(&row) {
                info.animations.put(row)?;
            } else {
                info.animations.remove(&(self.id, row.animation));
            }
        }
        Ok(())
    }

    /// It takes the place of the other gestures, or of the other gaits. A loop that has not yet
    /// faded goes on from where it is.
    pub fn begin(&self, info: &mut InfoTables, animation: Id<Animation>) -> Done {
        let (Some(motion), rule) =
            (self.puppet.motion(animation), &self.rules.animations[animation])
        else {
            return Ok(());
        };
        let is_first =
            !motion.is_gesture && self.rows(info).all(|it| it.1.is_gesture) && self.has_idle();
        let earlier =
            info.animations.get(&(self.id, animation)).map(|it| self.anchored(it, motion));
        let mut row = AnimationState::new(self.id, animation);
        row.time = match earlier.as_ref().filter(|_| motion.ends == AnimationEnds::Loop) {
            Some(earlier) => earlier.time,
            None => self.puppet.start_of(animation, self.chance).into(),
        };
        (row.since, row.rate) = (self.now, rule.rate);
        if rule.fade > 0.0 && !is_first {
            row.weight = earlier.map_or(0.0, |it| it.weight);
            row.gain = ((1.0 - row.weight) / rule.fade).min(LARGEST);
        }
        let is_end = rule.during == During::Die;
        self.end(info, rule.fade, |other, it| {
            other != animation && (is_end || it.is_gesture == motion.is_gesture)
        })?;
        info.animations.put(row)
    }

    /// One that has none comes out of its model's own pose.
    fn has_idle(&self) -> bool {
        self.choose(During::Idle).is_some()
    }

    pub fn keep_gait(&self, info: &mut InfoTables, gait: Gait) -> Done {
        let rule = |row: &AnimationState| &self.rules.animations[row.animation];
        let current = self.rows(info).find(|it| !it.1.is_gesture && !is_leaving(it.0));
        // A death stays, though the state that it was chosen for does not.
        let stays = |during| during == During::Die && gait.wanted[0] == during;
        if current.is_some_and(|it| stays(rule(it.0).during))
            || gait.is_aloft
                && current
                    .is_some_and(|it| matches!(rule(it.0).during, During::Jump | During::Fall))
        {
            return Ok(());
        }
        let wanted = gait.wanted.into_iter().find_map(|it| Some((it, self.choose(it)?)));
        let Some((during, new)) = wanted else {
            return current
                .map(|it| rule(it.0).fade)
                .map_or(Ok(()), |fade| self.end(info, fade, |_, it| !it.is_gesture));
        };
        let is_over = |(row, motion): (_, &Motion)| {
            motion.ends == AnimationEnds::Fade && self.at(row, self.now).0 >= motion.duration.into()
        };
        let still_fits = |row: &AnimationState| {
            self.puppet.choices(during, self.given).any(|it| it == row.animation)
        };
        let Some((row, motion)) = current.filter(|&it| still_fits(it.0) && !is_over(it)) else {
            return self.begin(info, new);
        };
        let haste =
            rule(row).pace.map_or(1.0, |it| (gait.speed / it).clamp(SLOWEST, 1.0 / SLOWEST));
        let (rate, slack) = (rule(row).rate * haste, rule(row).pace.map_or(0.0, |_| SLACK));
        if (row.rate - rate).abs() <= slack * rate {
            return Ok(());
        }
        let mut row = self.anchored(row, motion);
        row.rate = rate;
        info.animations.put(row)
    }

    /// Raises the marks that this tick passes, and ends what is over. Gives how many rows are left.
    pub fn go_on(&self, space: &Space, info: &mut InfoTables) -> Done<usize> {
        let (mut marks, mut faded) = (SmallVec::<[_; 4]>::new(), SmallVec::<[_; 4]>::new());
        let (mut finished, mut count) = (None, 0);
        for (row, motion) in self.rows(info) {
            let ([(from, weight), (to, _)], duration) =
                ([0, 1].map(|it| self.at(row, self.now + it)), f64::from(motion.duration));
            count += 1;
            if is_leaving(row) {
                faded.extend((weight == 0.0).then_some(row.animation));
                continue;
            }
            let is_passed = |mark: &&Mark| match motion.moment_of(mark).map(f64::from) {
                None => false,
                Some(time) if motion.ends == AnimationEnds::Loop && duration > 0.0 => {
                    ((to - time) / duration).ceil() > ((from - time) / duration).ceil()
                }
                Some(time) => (from..to).contains(&time),
            };
            marks.extend(
                self.rules.marks.children(Mark::ANIMATION, row.animation).iter().filter(is_passed),
            );
            if motion.is_gesture && motion.ends == AnimationEnds::Fade && from > duration {
                finished = Some(row.animation);
            }
        }
        marks.into_iter().try_for_each(|mark| self.raise(space, info, mark))?;
        for &animation in &faded {
            info.animations.remove(&(self.id, animation));
        }
        if let Some(over) = finished {
            self.end(info, self.rules.animations[over].fade, |it, _| it == over)?;
        }
        Ok(count - faded.len())
    }

    /// The event names the ground, so that a footstep can sound like it.
    fn raise(&self, space: &Space, info: &mut InfoTables, mark: &Mark) -> Done {
        const REACH: f32 = 0.4;
        let mut event = self.thing.event(info, EventKind::Marked);
        (event.instigator, event.animation) = (Some(self.id), Some(mark.animation));
        event.name = Some(mark.name.clone());
        let ground = self.thing.body().and_then(|id| {
            let body = info.bodies.get(&id).filter(|it| it.grounded)?;
            let (up, group) =
                (unit(body.tilt) * Vec3::Y, self.rules.meeting.of_body(self.rules, info, body));
            space.sight_of_walls(self.rules, group).ray(
                body.position + up * REACH,
                -up,
                2.0 * REACH,
            )
        });
        match ground.map(|it| it.thing) {
            Some(Thing::Block(block, _)) => event.block = Some(block),
            Some(Thing::Scenery(scenery, _)) => event.scenery = Some(scenery),
            _ => {}
        }
        info.raise(event)
    }
}
