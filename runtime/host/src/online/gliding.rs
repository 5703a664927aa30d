//! Poses bodies, props and projectiles between two snapshots.

use super::prediction::Prediction;
use glam::{Quat, Vec3};
use rowcast_assets::{blend_turns, within_half_turn};
use rowcast_tables::rows::{Body, Level, Mover, ProjectileState, PropState};
use rowcast_tables::{Id, Information, KeyedRow, Ledger, NotFinite, RowId, Rows};
use std::collections::BTreeMap;

/// In metres. A thing that has gone further than this beyond what its speed explains was
/// teleported.
const LEAP: f32 = 1.0;

#[derive(Clone, Copy, Default, PartialEq)]
struct Pose {
    position: Vec3,
    rotation: Quat,
    /// A body's yaw, pitch and eye's lag.
    look: Vec3,
}

trait Posed: KeyedRow<Key = RowId<Self>> {
    /// Whether one that is gone from the next snapshot goes on as it went until then.
    const COASTS: bool = false;
    fn level(&self) -> Id<Level>;
    /// A tick ago, and now.
    fn poses(&self) -> [Pose; 2];
    fn set_poses(&mut self, poses: [Pose; 2]);
    fn riding(&self, _: &Prediction) -> Option<Id<Mover>> {
        None
    }
}

impl Posed for Body {
    fn level(&self) -> Id<Level> {
        self.level
    }

    fn poses(&self) -> [Pose; 2] {
        let last = Vec3::new(self.last_yaw, self.last_pitch, self.last_eye_lag);
        let look = Vec3::new(self.yaw, self.pitch, self.eye_lag);
        [
            Pose { position: self.last, rotation: self.last_tilt, look: last },
            Pose { position: self.position, rotation: self.tilt, look },
        ]
    }

    fn set_poses(&mut self, [last, now]: [Pose; 2]) {
        (self.last, self.last_tilt) = (last.position, last.rotation);
        (self.position, self.tilt) = (now.position, now.rotation);
        (self.last_yaw, self.last_pitch, self.last_eye_lag) = last.look.into();
        (self.yaw, self.pitch, self.eye_lag) = now.look.into();
    }

    fn riding(&self, _: &Prediction) -> Option<Id<Mover>> {
        self.riding
    }
}

impl Posed for PropState {
    fn level(&self) -> Id<Level> {
        self.level
    }

    fn poses(&self) -> [Pose; 2] {
        [(self.last, self.last_rotation), (self.position, self.rotation)]
            .map(|(position, rotation)| Pose { position, rotation, look: Vec3::ZERO })
    }

    fn set_poses(&mut self, [last, now]: [Pose; 2]) {
        (self.last, self.last_rotation) = (last.position, last.rotation);
        (self.position, self.rotation) = (now.position, now.rotation);
    }

    fn riding(&self, prediction: &Prediction) -> Option<Id<Mover>> {
        let is_awake = prediction.world.info.props.get(&self.id).is_some_and(|it| !it.asleep);
        is_awake.then(|| prediction.world.mover_under(self.id)).flatten()
    }
}

impl Posed for ProjectileState {
    const COASTS: bool = true;

    fn level(&self) -> Id<Level> {
        self.level
    }

    fn poses(&self) -> [Pose; 2] {
        [self.last, self.position].map(|position| Pose { position, ..Pose::default() })
    }

    fn set_poses(&mut self, [last, now]: [Pose; 2]) {
        (self.last, self.position) = (last.position, now.position);
    }
}

/// What is kept of a snapshot, for the time before it.
pub struct Keyframe {
    pub number: u64,
    pub tick: i64,
    pub level: Option<Id<Level>>,
    /// By id, of the things that have changed since the keyframe before.
    poses: BTreeMap<i64, [Pose; 2]>,
    stamps: [u64; 3],
    places: BTreeMap<Id<Mover>, f32>,
}

impl Keyframe {
    pub fn of(ledger: &Ledger, before: Option<&Keyframe>) -> Keyframe {
        fn changed<R: Posed>(rows: &Rows<R>, stamp: u64) -> impl Iterator<Item = (i64, [Pose; 2])> {
            rows.changed_since(stamp).map(|it| (it.key().get(), it.poses()))
        }
        let rows = ledger.rows();
        let stamps = [rows.bodies.stamp(), rows.props.stamp(), rows.projectiles.stamp()];
        let [bodies, props, projectiles] = before.map_or(stamps, |it| it.stamps);
        let poses = changed(&rows.bodies, bodies).chain(changed(&rows.props, props));
        Keyframe {
            number: ledger.number(),
            tick: rows.clock.tick,
            level: rows.progress.level,
            poses: poses.chain(changed(&rows.projectiles, projectiles)).collect(),
            places: rows.movers.iter().map(|it| (it.mover, it.place)).collect(),
            stamps,
        }
    }

    /// Movers are shown later than their riders, so these are taken along.
    fn carry(&self, place: Vec3, mover: Option<Id<Mover>>, prediction: &Prediction) -> Vec3 {
        let Some(mover) = mover else { return place };
        let places = [*self.places.get(&mover).unwrap_or(&0.0), prediction.place_of(mover)];
        let [from, to] = places.map(|it| prediction.world.assets().machine(mover).pose(it));
        if from == to { place } else { to.0 + to.1 * (from.1.inverse() * (place - from.0)) }
    }
}

/// The snapshot that the rows are of, the next, and the part of the way to that.
type Between<'a> = (&'a Keyframe, Option<&'a Keyframe>, f32);

#[derive(Default)]
pub struct Glider {
    /// By id: where each thing that was not in its row's place was shown in the last tick.
    shown: BTreeMap<i64, Pose>,
}

impl Glider {
    pub fn pose(
        &mut self,
        info: &mut Information,
        between: Between<'_>,
        prediction: &Prediction,
    ) -> Result<(), NotFinite> {
        let last = std::mem::take(&mut self.shown);
        self.glide(&mut info.bodies, &last, between, prediction)?;
        self.glide(&mut info.props, &last, between, prediction)?;
        self.glide(&mut info.projectiles, &last, between, prediction)?;
        info.pickups.edit_each(
            |it| it.riding.is_some(),
            |it| it.position = between.0.carry(it.position, it.riding, prediction),
        )
    }

    fn glide<R: Posed>(
        &mut self,
        rows: &mut Rows<R>,
        last: &BTreeMap<i64, Pose>,
        (from, to, part): Between<'_>,
        prediction: &Prediction,
    ) -> Result<(), NotFinite> {
        let ticks = to.map_or(0.0, |to| (to.tick - from.tick) as f32);
        let step = |[last, now]: [Pose; 2]| now.position - last.position;
        let change = |row: &mut R| {
            let (id, own, riding) = (row.key().get(), row.poses(), row.riding(prediction));
            let mut pose =
                Pose { position: from.carry(own[1].position, riding, prediction), ..own[1] };
            let mut reach = step(own).length();
            match to.and_then(|to| Some((to, *to.poses.get(&id)?))) {
                Some((to, next)) => {
                    let goal = to.carry(next[1].position, riding, prediction);
                    reach = reach.max(step(next).length());
                    if goal.distance(pose.position) <= reach * ticks + LEAP {
                        let turn = next[1].look - pose.look;
                        pose.position = pose.position.lerp(goal, part);
                        pose.rotation = blend_turns(pose.rotation, next[1].rotation, part);
                        pose.look += turn.with_x(within_half_turn(turn.x)) * part;
                    }
                }
                None if R::COASTS => pose.position += step(own) * ticks * part,
                None => {}
            }
            if pose != own[1] || reach > 0.0 {
                self.shown.insert(id, pose);
            }
            let is_near = |it: &&Pose| it.position.distance(pose.position) <= 2.0 * reach + LEAP;
            row.set_poses([last.get(&id).filter(is_near).copied().unwrap_or(pose), pose]);
        };
        rows.edit_each(|it| Some(it.level()) == from.level, change)
    }
}
