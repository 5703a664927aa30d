//! The billboards, streams and sprays of a frame, from rows alone.

use super::figures::Moment;
use super::moving::Cast;
use crate::sprites::{Cloud, Kind, Sprites};
use crate::{Purpose, Scene, Staging};
use glam::{Affine3A, Quat, Vec3};
use rowcast_assets::cues::{Lasting, Show};
use rowcast_assets::{Carrier, Lamp, Whereabouts, age, chance};
use rowcast_tables::RowId;
use rowcast_tables::rows::Spray;

/// What sticks to the weapon before the eyes is drawn with that.
pub fn stage(staging: &mut Staging<'_>, moment: Moment<'_>, cast: &Cast) {
    let (scene, Some(sprites)) = (staging.scene, &staging.scene.sprites) else {
        return;
    };
    let world = scene.layers.world;
    let weapon =
        scene.layers.all[moment.info.content().setting.only().weapon_layer.index()].stratum;
    let before_eyes = if matches!(staging.purpose, Purpose::Main(_)) { weapon } else { world };
    if staging.purpose.shows(scene, scene.layers.plain()) {
        each(
            sprites,
            moment,
            cast,
            |_| true,
            |kind, cloud, is_held| {
                staging.cloud(kind, cloud, if is_held { before_eyes } else { world })
            },
        );
    }
}

/// The light of all that gives any. It does not depend on what a view has staged.
pub fn lamps(lamps: &mut Vec<Lamp>, scene: &Scene, moment: Moment<'_>, cast: &mut Cast) {
    let Some(sprites) = scene.sprites.as_ref().filter(|it| it.has_lamps) else {
        return;
    };
    cast.forget_grips();
    each(
        sprites,
        moment,
        cast,
        |it| it.lamp.is_some(),
        |kind, cloud, _| lamps.extend(kind.lamp_of(&cloud)),
    );
}

/// Gives each cloud whose kind `is_wanted`, with whether it sticks to the weapon before the eyes.
fn each(
    sprites: &Sprites,
    moment: Moment<'_>,
    cast: &Cast,
    is_wanted: impl Fn(&Kind) -> bool,
    mut take: impl FnMut(&Kind, Cloud, bool),
) {
    let Moment { info, assets } = moment;
    let shows = |it: &Show| {
        let mut kinds = it.particles.iter().map(|it| &sprites.particles[it.index()]);
        it.sprite.is_some_and(|it| is_wanted(&sprites.billboards[it.index()]))
            || kinds.any(&is_wanted)
    };
    assets.cues.each_lasting(info, shows, |it| {
        clouds_of(moment, sprites, &it, |kind, cloud| take(kind, cloud, false))
    });
    for row in info.sprays.iter() {
        let kind = &sprites.particles[row.particle.index()];
        let Some(frame) = is_wanted(kind).then(|| frame_of(moment, cast, row)).flatten() else {
            continue;
        };
        let way = frame.transform_vector3(row.way).normalize_or(Vec3::Y);
        let (position, rotation) = (frame.transform_point3(row.position), towards(frame, way));
        let gap = kind.duration / f64::from(kind.count);
        let newest = age(info, row.since).max(0.0) - gap * f64::from(kind.count - 1);
        let at = Whereabouts { position, rotation, velocity: Vec3::ZERO };
        let cloud = cloud(kind, at, 1.0, chance::of([info.progress.seed, row.event]));
        let is_held = row.at_muzzle && row.thing == info.view.body.map(|it| it.get());
        take(kind, Cloud { times: [newest as f32, gap as f32, 0.0, f32::MAX], ..cloud }, is_held);
    }
}

/// The turn that takes Y to `way`, and that goes round with `frame`.
fn towards(frame: Affine3A, way: Vec3) -> Quat {
    let own = rowcast_assets::unit(frame.to_scale_rotation_translation().1);
    own * Quat::from_rotation_arc(Vec3::Y, (own.inverse() * way).normalize_or(Vec3::Y))
}

/// The space that a spray's row is measured in.
fn frame_of(moment: Moment<'_>, cast: &Cast, row: &Spray) -> Option<Affine3A> {
    let Moment { info, assets } = moment;
    let carrier = match (row.thing, row.mover) {
        (Some(id), _) if row.at_muzzle => {
            let body = info.bodies.get(&RowId::new(id))?;
            let muzzle = assets.muzzle(info.hands.get(&body.id)?.item);
            return Some(cast.grip(moment, body)? * Affine3A::from_translation(muzzle));
        }
        (Some(id), _) => Carrier::with_id(info, id)?,
        (None, Some(mover)) => Carrier::Mover(mover),
        (None, None) => return Some(Affine3A::IDENTITY),
    };
    let at = carrier.locate(info, assets, info.view.blend)?;
    Some(Affine3A::from_rotation_translation(at.rotation, at.position))
}

/// One that has no age yet.
fn cloud(kind: &Kind, at: Whereabouts, scale: f32, chance: u64) -> Cloud {
    Cloud {
        origin: at.position.extend(scale).into(),
        rotation: at.rotation.into(),
        velocity: at.velocity.into(),
        times: [0.0, 0.0, 0.0, f32::MAX],
        kind: kind.first,
        count: kind.count,
        newest: 0,
        seed: chance::of([chance as i64, kind.chance as i64]) as u32,
    }
}

fn clouds_of(
    moment: Moment<'_>,
    sprites: &Sprites,
    lasting: &Lasting<'_>,
    mut take: impl FnMut(&Kind, Cloud),
) {
    let (Moment { info, assets }, Lasting { show, carrier, began, stopped, chance }) =
        (moment, *lasting);
    let Some(mut at) = carrier.locate(info, assets, info.view.blend) else {
        return;
    };
    at.position.y += show.rise;
    let seconds = began.unwrap_or_else(|| age(info, 0)).max(0.0);
    let is_eye = info.view.body.map(Carrier::Body) == Some(carrier);
    let billboard = show.sprite.map(|it| &sprites.billboards[it.index()]);
    if let Some(kind) = billboard.filter(|it| stopped.is_none() && (it.is_flat || !is_eye)) {
        let mut cloud = cloud(kind, Whereabouts { velocity: Vec3::ZERO, ..at }, show.scale, chance);
        cloud.times[0] = (seconds % kind.period) as f32;
        take(kind, cloud);
    }
    if let Carrier::Projectile(_) = carrier {
        at.rotation *= Quat::from_xyzw(1.0, 0.0, 0.0, 0.0);
    }
    let kinds = show.particles.iter().map(|it| &sprites.particles[it.index()]);
    for kind in kinds.filter(|kind| stopped.is_none_or(|it| it < kind.period)) {
        let gap = kind.period / f64::from(kind.count);
        // Those that always were are not in step with one another.
        let births = seconds / gap + began.map_or(chance::part(chance).into(), |_| 0.0);
        let [least, most] =
            [stopped.unwrap_or(0.0), began.map_or(f32::MAX.into(), |_| seconds + gap / 2.0)];
        let times = [births.fract() * gap, gap, least, most].map(|it| it as f32);
        let newest = births as u64 as u32;
        take(kind, Cloud { times, newest, ..cloud(kind, at, show.scale, chance) });
    }
}
