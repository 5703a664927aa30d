//! Notices what enters and leaves trigger volumes. Only the things that have moved are looked at.

use crate::Done;
use crate::rules::Rules;
use crate::space::Space;
use crate::things::Thing;
use crate::walking::Figure;
use glam::Vec3;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::parry::query::intersection_test;
use rapier3d::prelude::{Pose, Shape, SharedShape};
use rowcast_assets::orientation;
use rowcast_tables::rows::{EventKind, Group, Level, Trigger, TriggerShape, Visit};
use rowcast_tables::{Id, InfoTables};
use smallvec::SmallVec;

/// A level's triggers, as a tree.
#[derive(Clone)]
pub struct Volumes {
    volumes: Vec<(Id<Trigger>, Pose, SharedShape)>,
    tree: Bvh,
    /// By group index: whether any of them notices it.
    noticed: Vec<bool>,
    /// The stamps of the bodies and of the props at the last look. Looking again at a thing that
    /// has not moved finds nothing new, so these decide only the cost.
    seen: [u64; 2],
}

impl Volumes {
    pub fn new(rules: &Rules, level: Option<Id<Level>>) -> Volumes {
        let rows =
            level.into_iter().flat_map(|it| rules.triggers.entries_referring(Trigger::LEVEL, it));
        let volume = |(id, row): (_, &Trigger)| {
            let half = Vec3::new(row.width, row.height, row.depth) / 2.0;
            let (rise, shape) = match row.shape {
                TriggerShape::Box => (half.y, SharedShape::cuboid(half.x, half.y, half.z)),
                TriggerShape::Sphere => (half.x, SharedShape::ball(half.x)),
            };
            let turn = orientation(row.yaw, 0.0, 0.0);
            (id, Pose::from_parts(row.position + Vec3::Y * rise, turn), shape)
        };
        let volumes: Vec<_> = rows.map(volume).collect();
        let boxes: Vec<_> = volumes.iter().map(|(_, pose, it)| it.compute_aabb(pose)).collect();
        let is_noticed = |(group, _)| {
            volumes.iter().any(|it| rules.meeting.meet(rules.triggers[it.0].collides_as, group))
        };
        let noticed = rules.groups.iter().map(is_noticed).collect();
        let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
        Volumes { volumes, tree, noticed, seen: [0; 2] }
    }

    pub fn forget_stamps(&mut self) {
        self.seen = [0; 2];
    }

    /// Notes each trigger that a thing has crossed into or out of. With no solid, it is in none.
    fn compare(
        &self,
        (rules, info): (&Rules, &InfoTables),
        (thing, group): (Thing, Id<Group>),
        solid: Option<(&dyn Shape, Pose)>,
        crossings: &mut SmallVec<[(Thing, Id<Trigger>); 16]>,
    ) {
        let first = crossings.len();
        if let Some((shape, pose)) = solid.filter(|_| self.noticed[group.index()]) {
            for leaf in self.tree.intersect_aabb(&shape.compute_aabb(&pose)) {
                let (trigger, place, volume) = &self.volumes[leaf as usize];
                if rules.meeting.meet(rules.triggers[*trigger].collides_as, group)
                    && intersection_test(place, &**volume, &pose, shape)
                        .is_ok_and(|it| it.intersecting)
                {
                    crossings.push((thing, *trigger));
                }
            }
        }
        for trigger in visited(info, thing) {
            match crossings[first..].iter().position(|it| it.1 == trigger) {
                Some(at) => drop(crossings.swap_remove(first + at)),
                None => crossings.push((thing, trigger)),
            }
        }
    }
}

fn visited(info: &InfoTables, thing: Thing) -> impl Iterator<Item = Id<Trigger>> {
    info.visits.within(move |key| Some(key.0).cmp(&thing.id())).map(|visit| visit.trigger)
}

pub fn advance(rules: &Rules, space: &mut Space, info: &mut InfoTables) -> Done {
    let stamps = [info.bodies.stamp(), info.props.stamp()];
    let [bodies, props] = std::mem::replace(&mut space.volumes.seen, stamps);
    let (volumes, level, mut crossings) = (&space.volumes, info.progress.level, SmallVec::new());
    if volumes.volumes.is_empty() {
        return Ok(());
    }
    for body in info.bodies.changed_since(bodies).filter(|it| crate::players::is_in_play(info, it))
    {
        let figure = Figure::of(&rules.actors[body.actor]);
        let solid = (&figure.capsule as &dyn Shape, figure.pose(body.position, body.tilt));
        let who = (Thing::Body(body.id), rules.meeting.of_body(rules, info, body));
        volumes.compare(
            (rules, info),
            who,
            body.died_at.is_none().then_some(solid),
            &mut crossings,
        );
    }
    for prop in info.props.changed_since(props).filter(|it| Some(it.level) == level) {
        let who = (Thing::Prop(prop.id), rules.props[prop.prop].collides_as);
        volumes.compare((rules, info), who, space.solid_of(prop), &mut crossings);
    }
    crossings.sort_unstable();
    crossings.into_iter().try_for_each(|(thing, trigger)| cross(info, thing, trigger))
}

fn cross(info: &mut InfoTables, thing: Thing, trigger: Id<Trigger>) -> Done {
    let visitor = thing.id().unwrap_or_default();
    let was_inside = info.visits.remove(&(visitor, trigger));
    if !was_inside {
        info.visits.put(Visit::new(visitor, trigger))?;
    }
    let mut event =
        thing.event(info, if was_inside { EventKind::Left } else { EventKind::Entered });
    (event.trigger, event.instigator) = (Some(trigger), thing.id());
    info.raise(event)
}

/// For a thing that is about to go from its level.
pub fn leave_all(info: &mut InfoTables, thing: Thing) -> Done {
    let triggers: Vec<_> = visited(info, thing).collect();
    triggers.into_iter().try_for_each(|trigger| cross(info, thing, trigger))
}
