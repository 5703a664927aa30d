//! Where everything that moves is at a frame's time, from its rows alone.

use crate::SceneBuilder;
use crate::looks::{Look, Wardrobe};
use crate::scene::Stamp;
use glam::{Affine3A, Quat, Vec3};
use rowcast_assets::{
    Assets, BlendedPose, bearing, blend_turns, orientation, scenery_transform, unit,
};
use rowcast_tables::rows::{Body, Field, Hand, HandDoing, Level, Mover, MoverState, Pickup};
use rowcast_tables::{Content, Id, Information, Problem};

/// Models face +Z, and a yaw of 0 faces -Z.
const ABOUT_FACE: Quat = Quat::from_xyzw(0.0, 1.0, 0.0, 0.0);
/// How long a weapon takes to come back from its kick, in seconds.
const KICK_TIME: f32 = 0.15;

/// The looks of all that can move in one level, each by its row's index.
pub struct Cast {
    level: Id<Level>,
    actors: Vec<Look>,
    props: Vec<Look>,
    items: Vec<Look>,
    held: Vec<Option<Stamp>>,
    projectiles: Vec<Look>,
    /// Each part is placed about its mover's pivot.
    movers: Vec<(Id<Mover>, Vec<Look>)>,
}

fn at((stamp, own): Look, rotation: Quat, position: Vec3) -> Look {
    (stamp, Affine3A::from_rotation_translation(rotation, position) * own)
}

fn between(last: Vec3, now: Vec3, blend: f32) -> Vec3 {
    now - (now - last) * (1.0 - blend)
}

fn mover_pose(assets: &Assets, row: &MoverState, blend: f32) -> (Vec3, Quat) {
    assets.machine(row.mover).pose(row.place - (row.place - row.last_place) * (1.0 - blend))
}

/// The seconds from the start of a tick to the frame's time.
fn age(info: &Information, tick: i64) -> f64 {
    let ticks = info.clock.tick.saturating_sub(tick) as f64 - 1.0 + f64::from(info.view.blend);
    ticks / info.content().setting.only().tick_rate as f64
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
            for block in
                machine.blocks.iter().map(|&it| &content.blocks[it]).filter(|it| it.visible)
            {
                parts.push(wardrobe.block(builder, block)?);
            }
            for (scenery, shape) in &machine.scenery {
                let row = &content.scenery[*scenery];
                parts.push((wardrobe.stamp(builder, shape, row.material)?, scenery_transform(row)));
            }
            parts.iter_mut().for_each(|part| *part = at(*part, Quat::IDENTITY, -machine.pivot));
            movers.push((id, parts));
        }
        Ok(Cast {
            actors: looks!(actors, actor),
            props: looks!(props, prop),
            items: looks!(items, item),
            held: looks!(items, held),
            projectiles: looks!(projectiles, projectile),
            level,
            movers,
        })
    }

    /// All but the body whose eyes the view is.
    pub fn placed<'a>(
        &'a self,
        info: &'a Information,
        assets: &'a Assets,
    ) -> impl Iterator<Item = Look> {
        let blend = info.view.blend;
        let movers = self.movers.iter().flat_map(move |(id, parts)| {
            let pose = info.movers.get(id).map(|it| mover_pose(assets, it, blend));
            let (pivot, rotation) = pose.unwrap_or_else(|| assets.machine(*id).pose(0.0));
            parts.iter().map(move |&part| at(part, rotation, pivot))
        });
        let props = info.props.iter().filter(|it| it.level == self.level).map(move |it| {
            let rotation = blend_turns(it.last_rotation, it.rotation, blend);
            at(self.props[it.prop.index()], rotation, between(it.last, it.position, blend))
        });
        let projectiles =
            info.projectiles.iter().filter(|it| it.level == self.level).map(move |it| {
                let [yaw, pitch] = bearing(it.velocity);
                let rotation = orientation(yaw, pitch, 0.0) * ABOUT_FACE;
                at(
                    self.projectiles[it.projectile.index()],
                    rotation,
                    between(it.last, it.position, blend),
                )
            });
        let pickups = info.pickups.iter().filter(|it| it.level == self.level);
        let bodies =
            info.bodies.iter().filter(|it| it.level == self.level && Some(it.id) != info.view.body);
        (movers.chain(props).chain(projectiles))
            .chain(pickups.map(|it| self.pickup(info, assets, it)))
            .chain(bodies.flat_map(|it| self.body(info, it)).flatten())
    }

    /// It stands against the field that it is deepest in, if that replaces the level's gravity.
    fn pickup(&self, info: &Information, assets: &Assets, pickup: &Pickup) -> Look {
        let content = info.content();
        let spun = age(info, 0) * f64::from(content.items[pickup.item].spin) % 360.0;
        let depth = |field: &&Field| field.position.distance(pickup.position) / field.range;
        let fields = content.fields.referring(Field::LEVEL, self.level);
        let field = fields
            .filter(|it| it.replaces && depth(it) < 1.0)
            .min_by(|a, b| depth(a).total_cmp(&depth(b)));
        let up = field.and_then(|it| (pickup.position - it.position).try_normalize());
        let tilt = Quat::from_rotation_arc(Vec3::Y, up.unwrap_or(Vec3::Y));
        let rotation = tilt * orientation(pickup.yaw + spun as f32, 0.0, 0.0);
        let carried = pickup.riding.and_then(|it| info.movers.get(&it)).map(|mover| {
            let [now, then] = [1.0, info.view.blend].map(|it| mover_pose(assets, mover, it));
            then.0 + then.1 * (now.1.inverse() * (pickup.position - now.0))
        });
        at(self.items[pickup.item.index()], rotation, carried.unwrap_or(pickup.position))
    }

    /// The body, which falls on its back when it dies, and its weapon.
    fn body(&self, info: &Information, body: &Body) -> [Option<Look>; 2] {
        let pose = BlendedPose::of(info.content(), body, info.clock.tick, info.view.blend);
        let rotation = pose.tilt * orientation(pose.yaw, 90.0 * pose.fallen, 0.0) * ABOUT_FACE;
        let lift =
            pose.tilt * Vec3::Y * info.content().actors[body.actor].radius * pose.fallen / 2.0;
        let figure = at(self.actors[body.actor.index()], rotation, pose.feet + lift);
        [Some(figure), self.weapon(info, body, pose.gaze(), pose.eye)]
    }

    /// The weapon of the body whose eyes the view is. It follows the frame's own look.
    pub fn in_view(&self, info: &Information) -> Option<Look> {
        let (view, body) = (&info.view, info.bodies.get(&info.view.body?)?);
        let gaze = unit(view.tilt) * orientation(view.yaw, view.pitch, 0.0);
        self.weapon(info, body, gaze, view.position)
    }

    fn weapon(&self, info: &Information, body: &Body, gaze: Quat, eye: Vec3) -> Option<Look> {
        let (content, hand) =
            (info.content(), info.hands.get(&body.id).filter(|_| body.died_at.is_none())?);
        let weapon = &content.weapons[content.items[hand.item].weapon?];
        let (kicked, lowered) = gesture(info, hand);
        let grip = weapon.grip + Vec3::new(0.0, -0.2 * lowered, weapon.kick * kicked);
        let turn = orientation(0.0, 100.0 * weapon.kick * kicked - 35.0 * lowered, 0.0);
        let look = (self.held[hand.item.index()]?, Affine3A::IDENTITY);
        Some(at(look, gaze * turn * ABOUT_FACE, eye + gaze * grip))
    }
}

/// How far a weapon is kicked back and how far it is lowered, each from 0 to 1.
fn gesture(info: &Information, hand: &Hand) -> (f32, f32) {
    let seconds = age(info, hand.since) as f32;
    let whole = (age(info, hand.since) - age(info, hand.until)) as f32;
    let part = if whole > 0.0 { (seconds / whole).clamp(0.0, 1.0) } else { 1.0 };
    match hand.doing {
        HandDoing::Attacking => ((1.0 - seconds / KICK_TIME).clamp(0.0, 1.0), 0.0),
        HandDoing::Drawing => (0.0, 1.0 - part),
        HandDoing::Reloading => (0.0, (part.min(1.0 - part) * 4.0).min(1.0)),
        HandDoing::Resting => (0.0, 0.0),
    }
}
