//! Where everything that moves is at a frame's time, from its rows alone.

use super::figures::{Acting, Figures, Moment};
use super::hands;
use super::looks::{Look, Wardrobe};
use crate::{Purpose, SceneBuilder, Staging};
use glam::{Affine3A, Quat, Vec3};
use rowcast_assets::{
    ABOUT_FACE, Assets, BlendedPose, Carrier, age, bearing, blend_turns, chance, orientation,
};
use rowcast_tables::rows::{AnimationDuring, Body, Field, Level, Mover, Pickup};
use rowcast_tables::{Content, Id, Problem, RowId};

/// The looks of all that can move in one level, each by its row's index.
pub struct Cast {
    level: Id<Level>,
    actors: Vec<Option<Look>>,
    props: Vec<Option<Look>>,
    items: Vec<Option<Look>>,
    /// In another's hand, and before the eyes.
    held: Vec<Option<[Look; 2]>>,
    projectiles: Vec<Option<Look>>,
    /// Each part is placed about its mover's pivot.
    movers: Vec<(Id<Mover>, Look)>,
    /// That which is posed, each with a number of its own.
    pub scenery: Vec<(Look, u64)>,
    figures: Figures,
    /// The weapons that joints hold in this frame, in the order of their bodies.
    grips: Vec<(RowId<Body>, Affine3A)>,
}

fn at(rotation: Quat, position: Vec3) -> Affine3A {
    Affine3A::from_rotation_translation(rotation, position)
}

impl Cast {
    pub fn new(
        builder: &mut SceneBuilder<'_>,
        wardrobe: &mut Wardrobe<'_>,
        (content, assets): (&Content, &Assets),
        level: Id<Level>,
    ) -> Result<Cast, Problem> {
        macro_rules! looks {
            ($table:ident, $look:ident) => {
                (content.$table.iter().map(|(_, row)| wardrobe.$look(builder, row)))
                    .collect::<Result<_, _>>()?
            };
        }
        let mut movers = Vec::new();
        for (id, _) in content.movers.entries_referring(Mover::LEVEL, level) {
            let (machine, mut parts) = (assets.machine(id), Vec::new());
            for &block in machine.blocks.iter().filter(|&&it| content.blocks[it].visible) {
                parts.push(wardrobe.block(builder, block)?);
            }
            for (scenery, shape) in &machine.scenery {
                parts.push(wardrobe.scenery(builder, &content.scenery[*scenery], shape)?);
            }
            let centred =
                |it: Look| Look { place: at(Quat::IDENTITY, -machine.pivot) * it.place, ..it };
            movers.extend(parts.into_iter().map(|it| (id, centred(it))));
        }
        Ok(Cast {
            actors: looks!(actors, actor),
            props: looks!(props, prop),
            items: looks!(items, item),
            held: looks!(items, held),
            projectiles: looks!(projectiles, projectile),
            figures: Figures::new(builder, wardrobe, (content, assets))?,
            scenery: Vec::new(),
            grips: Vec::new(),
            level,
            movers,
        })
    }

    pub fn stage(&mut self, staging: &mut Staging<'_>, moment: Moment<'_>) {
        let (Moment { info, assets }, level) = (moment, self.level);
        let between = |last: Vec3, now: Vec3| now - (now - last) * (1.0 - info.view.blend);
        let own = |id: i64| Acting::Idle(chance::of([id]));
        let mut stage = |look: Option<Look>, place, acting| {
            look.and_then(|it| self.figures.stage((staging, moment), (it, place), acting, None));
        };
        for &(look, chance) in &self.scenery {
            stage(Some(look), Affine3A::IDENTITY, Acting::Idle(chance));
        }
        let mut next = 0;
        for parts in self.movers.chunk_by(|a, b| a.0 == b.0) {
            let (id, row) = (parts[0].0, info.movers.get_next(&parts[0].0, &mut next));
            let (pivot, rotation) = assets.machine(id).pose_between(row, info.view.blend);
            let place = at(rotation, pivot);
            parts.iter().for_each(|it| stage(Some(it.1), place, Acting::Idle(0)));
        }
        for it in info.props.iter().filter(|it| it.level == level) {
            let rotation = blend_turns(it.last_rotation, it.rotation, info.view.blend);
            let place = at(rotation, between(it.last, it.position));
            stage(self.props[it.prop.index()], place, Acting::Rows(it.id.get()));
        }
        for it in info.projectiles.iter().filter(|it| it.level == level) {
            let [yaw, pitch] = bearing(it.velocity);
            let place =
                at(orientation(yaw, pitch, 0.0) * ABOUT_FACE, between(it.last, it.position));
            stage(self.projectiles[it.projectile.index()], place, own(it.id.get()));
        }
        for it in info.pickups.iter().filter(|it| it.level == level) {
            stage(self.items[it.item.index()], pickup_place(moment, it), own(it.id.get()));
        }
        self.grips.clear();
        for body in info.bodies.iter().filter(|it| it.level == level && !it.away) {
            self.stage_body(staging, moment, body);
        }
    }

    /// Of the body whose eyes the view is, only the weapon shows there. If it has a model, that
    /// casts a shadow.
    fn stage_body(&mut self, staging: &mut Staging<'_>, moment: Moment<'_>, body: &Body) {
        let Moment { info, assets } = moment;
        let hand = info.hands.get(&body.id);
        let is_own = info.view.body == Some(body.id);
        let is_hidden = is_own
            && match staging.purpose {
                Purpose::Main(_) => true,
                Purpose::Inset(..) => false,
                Purpose::Shadows => info.content().actors[body.actor].model.is_none(),
            };
        let armed =
            hand.and_then(|it| Some((self.held[it.item.index()]?[usize::from(is_hidden)], it)));
        let look = self.actors[body.actor.index()].filter(|_| !is_hidden);
        let puppet = look.and_then(|it| assets.puppet(it.puppet?));
        if let Some(look) = look {
            // One that has no clip for its death falls on its back.
            let pose = BlendedPose::of(info.content(), body, info.clock.tick, info.view.blend);
            let mut rows = info.animations.within(|key| key.0.cmp(&body.id.get()));
            let mut acts = || {
                rows.any(|it| {
                    info.content().animations[it.animation].during == AnimationDuring::Die
                })
            };
            let fallen = if pose.fallen > 0.0 && !acts() { pose.fallen } else { 0.0 };
            let rotation = pose.tilt * orientation(pose.yaw, 90.0 * fallen, 0.0) * ABOUT_FACE;
            let lift =
                pose.tilt * Vec3::Y * info.content().actors[body.actor].radius * fallen / 2.0;
            let figure = (look, at(rotation, pose.feet + lift));
            let grip =
                self.figures.stage((staging, moment), figure, Acting::Rows(body.id.get()), armed);
            self.grips.extend(grip.map(|it| (body.id, it)));
        }
        let has_joint =
            puppet.is_some_and(|it| it.worn(hand.map(|it| it.item)).any(|it| it.1.is_none()));
        if let Some((look, hand)) = armed.filter(|_| !has_joint && body.died_at.is_none())
            && let Some(place) = self.grip(moment, body)
        {
            self.figures.stage((staging, moment), (look, place), Acting::Held(hand), None);
        }
    }

    /// From now on a weapon is where it would be with no joint to hold it.
    pub fn forget_grips(&mut self) {
        self.grips.clear();
    }

    /// Where a body's weapon is in the frame that was staged last.
    pub fn grip(&self, Moment { info, assets }: Moment<'_>, body: &Body) -> Option<Affine3A> {
        if let Ok(at) = self.grips.binary_search_by_key(&body.id, |it| it.0) {
            return Some(self.grips[at].1);
        }
        let hand = info.hands.get(&body.id)?;
        let puppet = self.held[hand.item.index()].and_then(|it| assets.puppet(it[0].puppet?));
        hands::grip(info, body, hand, puppet)
    }
}

/// It stands against the field that it is deepest in, if that replaces the level's gravity.
fn pickup_place(Moment { info, assets }: Moment<'_>, pickup: &Pickup) -> Affine3A {
    let content = info.content();
    let spun = age(info, 0) * f64::from(content.items[pickup.item].spin) % 360.0;
    let depth = |field: &&Field| field.position.distance(pickup.position) / field.range;
    let fields = content.fields.referring(Field::LEVEL, pickup.level);
    let field = fields
        .filter(|it| it.replaces && depth(it) < 1.0)
        .min_by(|a, b| depth(a).total_cmp(&depth(b)));
    let up = field.and_then(|it| (pickup.position - it.position).try_normalize());
    let tilt = Quat::from_rotation_arc(Vec3::Y, up.unwrap_or(Vec3::Y));
    let carried = pickup
        .riding
        .and_then(|_| Carrier::Pickup(pickup.id).locate(info, assets, info.view.blend));
    at(
        tilt * orientation(pickup.yaw + spun as f32, 0.0, 0.0),
        carried.map_or(pickup.position, |it| it.position),
    )
}
