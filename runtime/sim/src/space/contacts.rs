//! What touches what, as the solver last found it, and what is near a place.

use super::Space;
use crate::rules::Rules;
use crate::things::Thing;
use glam::Vec3;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::query::{PointQuery, contact};
use rapier3d::prelude::{Aabb, Collider, ColliderHandle, ContactPair, QueryFilter};
use rowcast_tables::rows::{Body, Group, Mover, PropState};
use rowcast_tables::{Id, RowId};
use smallvec::SmallVec;

/// How many props a search through those that touch one another looks at.
const LONGEST_CHAIN: usize = 16;
/// In metres. A prop this near to a body is about to press on it.
const NEARLY: f32 = 0.1;

impl Space {
    /// Each with the normal that points from it to `collider`.
    fn touching(&self, collider: ColliderHandle) -> impl Iterator<Item = (ColliderHandle, Vec3)> {
        let pairs =
            self.physics.contact_pairs_with(collider).filter(|it| it.has_any_active_contact());
        pairs.filter_map(move |pair| {
            let normal = pair.find_deepest_contact()?.0.data.normal;
            Some(if pair.collider1 == collider {
                (pair.collider2, -normal)
            } else {
                (pair.collider1, normal)
            })
        })
    }

    /// The props that touch a mover and that the solver has left `depth` inside something, in no
    /// order; each with the speed at which it is still sinking in.
    pub fn sunken_props(
        &self,
        mover: Id<Mover>,
        depth: f32,
    ) -> impl Iterator<Item = (Thing, &Collider, f32)> {
        let (physics, body) = (&self.physics, self.movers.get(&mover));
        let sinking = move |pair: &ContactPair| {
            let (manifold, contact) =
                pair.find_deepest_contact().filter(|it| it.1.dist < -depth)?;
            let [first, second] =
                [pair.collider1, pair.collider2].map(|it| physics.colliders.get(it));
            let point = *first?.position()
                * manifold.subshape_pos1().copied().unwrap_or_default()
                * contact.local_p1;
            let velocity = |it: &Collider| {
                it.parent().map_or(Vec3::ZERO, |it| physics.bodies[it].velocity_at_point(point))
            };
            Some((velocity(first?) - velocity(second?)).dot(manifold.data.normal))
        };
        let parts = body.into_iter().flat_map(|&it| physics.bodies[it].colliders());
        parts.flat_map(|&part| self.touching(part)).filter_map(move |(prop, _)| {
            let speed = physics.contact_pairs_with(prop).filter_map(sinking).reduce(f32::max)?;
            Some((self.thing(prop), physics.colliders.get(prop)?, speed))
        })
    }

    /// The mover that a prop leans on, itself or through others, on the side away from `towards`.
    fn mover_behind(&self, prop: ColliderHandle, towards: Vec3) -> Option<Id<Mover>> {
        let (mut chain, mut found) = ([prop; LONGEST_CHAIN], 1);
        for at in 0..LONGEST_CHAIN {
            let behind =
                self.touching(*chain[..found].get(at)?).filter(|it| it.1.dot(towards) > 0.3);
            for (other, _) in behind {
                match self.thing(other) {
                    Thing::Prop(_) if found < LONGEST_CHAIN && !chain.contains(&other) => {
                        (chain[found], found) = (other, found + 1);
                    }
                    thing if thing.mover().is_some() => return thing.mover(),
                    _ => {}
                }
            }
        }
        None
    }

    /// The mover that a prop rests on, itself or through others.
    pub fn mover_under(&self, prop: RowId<PropState>, up: Vec3) -> Option<Id<Mover>> {
        let body = &self.physics.bodies[self.props.get(&prop.get())?.0];
        self.mover_behind(*body.colliders().first()?, up)
    }

    /// Each prop that is between a mover and a body: the way in which it presses on the body, and
    /// the gap between them.
    pub fn pressing_on(
        &self,
        body: RowId<Body>,
        mover: Id<Mover>,
    ) -> impl Iterator<Item = (Vec3, f32)> {
        let (colliders, capsule) = (&self.physics.colliders, self.capsules.get(&body.get()));
        let pairs = capsule.into_iter().flat_map(|it| self.physics.contact_pairs_with(it.0));
        pairs.filter_map(move |pair| {
            let own = capsule?.0;
            let other = if pair.collider1 == own { pair.collider2 } else { pair.collider1 };
            let (prop, own) = (colliders.get(other)?, colliders.get(own)?);
            let found = contact(prop.position(), prop.shape(), own.position(), own.shape(), NEARLY)
                .ok()??;
            (self.mover_behind(other, found.normal1) == Some(mover))
                .then_some((found.normal1, found.dist))
        })
    }

    /// The living bodies that meet `group` and whose middles are within a range of a box, by id.
    pub fn bodies_near(
        &self,
        rules: &Rules,
        (bounds, range): (Aabb, f32),
        group: Id<Group>,
    ) -> SmallVec<[RowId<Body>; 16]> {
        let filter = QueryFilter::new().groups(rules.meeting.masks(group));
        let found = self.physics.intersect_aabb_conservative(bounds.loosened(range), filter);
        let near =
            found.filter(|(_, it)| bounds.distance_to_local_point(it.translation(), true) <= range);
        let mut bodies: SmallVec<_> =
            near.filter_map(|(handle, _)| self.thing(handle).body()).collect();
        bodies.sort_unstable();
        bodies
    }

    /// How many bodies and props have bounds that come within a hand's breadth of a place.
    pub fn count_touching(&self, place: Vec3) -> usize {
        let region = Aabb::new(place, place).loosened(0.1);
        let found = self.physics.intersect_aabb_conservative(region, QueryFilter::new());
        found
            .filter(|(handle, it)| {
                self.thing(*handle).id().is_some() && it.compute_aabb().intersects(&region)
            })
            .count()
    }
}
