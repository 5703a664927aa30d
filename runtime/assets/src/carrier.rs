//! What a sound or particles can go along with, and where that is between two ticks.

use crate::{Assets, BlendedPose, blend_turns, orientation};
use glam::{Quat, Vec3};
use rowcast_tables::rows::{Body, Emitter, Event, Mover, Pickup, ProjectileState, PropState};
use rowcast_tables::{Id, Information, RowId};

/// In metres per second. What is slower counts as standing.
pub const CREEP: f32 = 0.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Carrier {
    Body(RowId<Body>),
    Prop(RowId<PropState>),
    Pickup(RowId<Pickup>),
    Projectile(RowId<ProjectileState>),
    Mover(Id<Mover>),
    Emitter(Id<Emitter>),
}

#[derive(Clone, Copy, Default)]
pub struct Whereabouts {
    pub position: Vec3,
    pub rotation: Quat,
    /// In metres per second.
    pub velocity: Vec3,
}

/// The seconds from the start of a tick to the frame's time.
pub fn age(info: &Information, tick: i64) -> f64 {
    let ticks = info.clock.tick.saturating_sub(tick) as f64 - 1.0 + f64::from(info.view.blend);
    ticks / info.content().setting.only().tick_rate as f64
}

impl Carrier {
    /// The body or the prop that has this id, if it is still there.
    pub fn with_id(info: &Information, id: i64) -> Option<Carrier> {
        (info.bodies.get(&RowId::new(id)).map(|it| Carrier::Body(it.id)))
            .or_else(|| info.props.get(&RowId::new(id)).map(|it| Carrier::Prop(it.id)))
    }

    /// What an event happened to.
    pub fn of_event(info: &Information, event: &Event) -> Option<Carrier> {
        match event.subject {
            Some(id) => Carrier::with_id(info, id),
            None => event.mover.map(Carrier::Mover),
        }
    }

    /// `blend` is 0 a tick ago and 1 now. None if it is gone, or is in another level.
    pub fn locate(self, info: &Information, assets: &Assets, blend: f32) -> Option<Whereabouts> {
        let content = info.content();
        let between = |last: Vec3, now: Vec3| now - (now - last) * (1.0 - blend);
        let (level, position, rotation, velocity) = match self {
            Carrier::Body(id) => {
                let row = info.bodies.get(&id)?;
                let pose = BlendedPose::of(content, row, info.clock.tick, blend);
                (row.level, pose.feet, pose.tilt * orientation(pose.yaw, 0.0, 0.0), row.velocity)
            }
            Carrier::Prop(id) => {
                let row = info.props.get(&id)?;
                let rotation = blend_turns(row.last_rotation, row.rotation, blend);
                (row.level, between(row.last, row.position), rotation, row.velocity)
            }
            Carrier::Pickup(id) => {
                let row = info.pickups.get(&id)?;
                let carried = row.riding.map(|mover| {
                    let [now, then] = [1.0, blend].map(|it| mover_pose(info, assets, mover, it));
                    then.0 + then.1 * (now.1.inverse() * (row.position - now.0))
                });
                (row.level, carried.unwrap_or(row.position), Quat::IDENTITY, Vec3::ZERO)
            }
            Carrier::Projectile(id) => {
                let row = info.projectiles.get(&id)?;
                let rotation = Quat::from_rotation_arc(Vec3::Y, row.velocity.normalize_or(Vec3::Y));
                (row.level, between(row.last, row.position), rotation, row.velocity)
            }
            Carrier::Mover(id) => {
                let (position, rotation) = mover_pose(info, assets, id, blend);
                let [last, now] = [0.0, 1.0].map(|it| mover_pose(info, assets, id, it).0);
                let velocity = (now - last) * content.setting.only().tick_rate as f32;
                (content.movers[id].level, position, rotation, velocity)
            }
            Carrier::Emitter(id) => {
                let row = &content.emitters[id];
                (row.level, row.position, assets.cues.turn_of(id), Vec3::ZERO)
            }
        };
        (Some(level) == info.progress.level).then_some(Whereabouts { position, rotation, velocity })
    }
}

/// Where its pivot is, and how far it has turned about that.
pub fn mover_pose(
    info: &Information,
    assets: &Assets,
    mover: Id<Mover>,
    blend: f32,
) -> (Vec3, Quat) {
    assets.machine(mover).pose_between(info.movers.get(&mover), blend)
}
