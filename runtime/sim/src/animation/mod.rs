//! Chooses the clips of bodies and props, and raises their marks. Poses are the renderer's work.

mod gaits;
mod playing;

use crate::rules::Rules;
use crate::space::Space;
use crate::things::Thing;
use crate::{Done, camera_of, players};
use playing::Performer;
use rowcast_assets::{Circumstances, chance, held_model};
use rowcast_tables::rows::{
    Animation, AnimationDuring as During, Body, CameraKind, EventKind, Item, Level, Mark,
};
use rowcast_tables::{Id, InfoTables, RowId};

/// The mark for which an attack waits.
const HIT: &str = "hit";

/// None unless its model is animated.
fn performer<'a>(rules: &'a Rules, info: &InfoTables, thing: Thing) -> Option<Performer<'a>> {
    let (model, given) = match thing {
        Thing::Body(id) => {
            let state = info.agents.get(&id).map(|it| it.state);
            let given = Circumstances { state, item: info.hands.get(&id).map(|it| it.item) };
            (rules.actors[info.bodies.get(&id)?.actor].model, given)
        }
        Thing::Prop(id) => (rules.props[info.props.get(&id)?.prop].model, Circumstances::default()),
        _ => return None,
    };
    let (id, now) = (thing.id()?, info.clock.tick);
    let chance = chance::of([info.progress.seed, now, id]);
    Some(Performer { rules, puppet: rules.assets.puppet(model?)?, thing, id, given, chance, now })
}

/// Does nothing if the animation is not of the thing's model.
pub fn play(rules: &Rules, info: &mut InfoTables, thing: Thing, animation: Id<Animation>) -> Done {
    performer(rules, info, thing).map_or(Ok(()), |it| it.begin(info, animation))
}

pub fn stop(rules: &Rules, info: &mut InfoTables, thing: Thing, animation: Id<Animation>) -> Done {
    let fade = rules.animations[animation].fade;
    performer(rules, info, thing).map_or(Ok(()), |it| it.end(info, fade, |it, _| it == animation))
}

/// Starts a body's attack, and gives the ticks until that hits. One who sees from the body's own
/// eyes waits for the weapon's animation, which is the one that they see.
pub fn wind_up(rules: &Rules, info: &mut InfoTables, body: &Body, item: Id<Item>) -> Done<i64> {
    let mut timing = None;
    if let Some(performer) = performer(rules, info, Thing::Body(body.id))
        && let Some(animation) = performer.choose(During::Attack)
    {
        performer.begin(info, animation)?;
        timing = Some((performer.puppet, animation));
    }
    let camera = players::steering(info, body.id).map(|it| camera_of(rules, it, body));
    if camera.is_some_and(|it| rules.cameras[it].kind == CameraKind::FirstPerson) {
        let puppet = held_model(rules, &rules.items[item]).and_then(|it| rules.assets.puppet(it));
        timing = puppet
            .and_then(|it| Some((it, it.choose_held(During::Attack, item, info.clock.tick)?)));
    }
    let seconds = timing.and_then(|(puppet, animation)| {
        let hit =
            rules.marks.children(Mark::ANIMATION, animation).iter().find(|it| &*it.name == HIT)?;
        Some(puppet.motion(animation)?.moment_of(hit)? / rules.animations[animation].rate)
    });
    Ok(seconds.map_or(0, |it| rules.ticks(it)))
}

pub fn advance(rules: &Rules, space: &Space, info: &mut InfoTables) -> Done {
    if rules.animations.is_empty() {
        return Ok(());
    }
    answer_events(rules, info)?;
    let (level, mut seen) = (info.progress.level, 0);
    let is_animated = |model: Option<_>| model.is_some_and(|it| rules.assets.puppet(it).is_some());
    let has_props = rules.props.iter().any(|it| is_animated(it.1.model));
    let bodies = info.bodies.len();
    for position in 0..bodies + if has_props { info.props.len() } else { 0 } {
        let body = info.bodies.nth(position);
        let thing = match position.checked_sub(bodies).and_then(|it| info.props.nth(it)) {
            Some(prop) => Some((Thing::Prop(prop.id), prop.level, rules.props[prop.prop].model)),
            None => body.map(|it| (Thing::Body(it.id), it.level, rules.actors[it.actor].model)),
        };
        let thing = thing.filter(|it| Some(it.1) == level && is_animated(it.2));
        if let Some(performer) = thing.and_then(|it| performer(rules, info, it.0)) {
            let gait = body.map_or(gaits::Gait::IDLE, |it| gaits::of(rules, it));
            performer.keep_gait(info, gait)?;
            seen += performer.go_on(space, info)?;
        }
    }
    if seen < info.animations.len() {
        forget_strays(rules, info);
    }
    Ok(())
}

fn answer_events(rules: &Rules, info: &mut InfoTables) -> Done {
    let gestures = info.this_ticks_events().filter_map(|event| {
        let during = match event.kind {
            EventKind::Drew => During::Draw,
            EventKind::Reloading => During::Reload,
            EventKind::Hurt => During::Hurt,
            _ => return None,
        };
        Some((Thing::with_id(info, event.subject?)?, during))
    });
    for (thing, during) in gestures.collect::<Vec<_>>() {
        let free =
            performer(rules, info, thing).filter(|it| during != During::Hurt || !it.is_busy(info));
        if let Some((animation, performer)) = free.and_then(|it| Some((it.choose(during)?, it))) {
            performer.begin(info, animation)?;
        }
    }
    Ok(())
}

/// Removes the rows of what is gone, or has another model now.
fn forget_strays(rules: &Rules, info: &mut InfoTables) {
    let InfoTables { animations, bodies, props, .. } = info;
    animations.retain(|row| {
        let model = (bodies.get(&RowId::new(row.thing)).map(|it| rules.actors[it.actor].model))
            .or_else(|| props.get(&RowId::new(row.thing)).map(|it| rules.props[it.prop].model));
        model.flatten().and_then(|it| rules.assets.puppet(it)?.motion(row.animation)).is_some()
    });
}

/// Moves the start of each animation in a level on.
pub fn postpone(info: &mut InfoTables, level: Id<Level>, ticks: i64) -> Done {
    let InfoTables { animations, bodies, props, .. } = info;
    let level_of = |id| {
        (bodies.get(&RowId::new(id)).map(|it| it.level))
            .or_else(|| props.get(&RowId::new(id)).map(|it| it.level))
    };
    animations.edit_each(
        |it| level_of(it.thing) == Some(level),
        |it| it.since = it.since.saturating_add(ticks),
    )
}
