//! Notes where each event throws particles, for as long as they live. It takes no id from the
//! counter, so that a change of cues changes no random number.

use crate::Done;
use crate::rules::Rules;
use glam::Vec3;
use rowcast_assets::{ABOUT_FACE, BlendedPose, Carrier};
use rowcast_tables::rows::{Event, EventKind, Particle, Spray};
use rowcast_tables::{Id, Information, RowId};

pub fn advance(rules: &Rules, info: &mut Information) -> Done {
    if rules.particles.is_empty() {
        return Ok(());
    }
    let mut thrown = Vec::new();
    for event in info.this_ticks_events().filter(|it| it.level == info.progress.level) {
        let shows = rules.assets.cues.answering(rules, event);
        let cued =
            shows.flat_map(|show| show.particles.iter().map(|&it| (it, [show.rise, show.ahead])));
        let all = cued.chain(event.particle.map(|it| (it, [0.0; 2])));
        thrown
            .extend(all.filter_map(|(particle, shift)| spray(rules, info, event, particle, shift)));
    }
    for row in thrown {
        let kind = row.particle;
        info.sprays.put(row)?;
        let mut alike = info.sprays.within(|key| key.0.cmp(&kind));
        if alike.size_hint().0 as i64 > rules.particles[kind].most
            && let Some(oldest) = alike.next().map(|it| it.event)
        {
            drop(alike);
            info.sprays.remove(&(kind, oldest));
        }
    }
    let tables = &mut **info;
    let (now, bodies, props) = (tables.clock.tick, &tables.bodies, &tables.props);
    tables.sprays.retain(|row| {
        let is_there =
            |id| bodies.get(&RowId::new(id)).is_some() || props.get(&RowId::new(id)).is_some();
        let kind = &rules.particles[row.particle];
        now.saturating_sub(row.since) <= rules.ticks(kind.duration + kind.life)
            && row.thing.is_none_or(is_there)
    });
    Ok(())
}

/// None if it would stick where a thing was hit that has broken since.
fn spray(
    rules: &Rules,
    info: &Information,
    event: &Event,
    particle: Id<Particle>,
    [rise, ahead]: [f32; 2],
) -> Option<Spray> {
    let (mut row, sticks) =
        (Spray::new(particle, event.id.get()), rules.particles[particle].sticks);
    row.since = event.tick;
    let attacker = event.subject.filter(|_| event.kind == EventKind::Attacked);
    if let Some(body) = attacker.and_then(|it| info.bodies.get(&RowId::new(it))) {
        let weapon = rules.items[event.item?].weapon?;
        if sticks {
            (row.thing, row.at_muzzle) = (event.subject, true);
            (row.position, row.way) = (Vec3::new(0.0, rise, ahead), Vec3::Z);
        } else {
            let pose = BlendedPose::of(rules, body, info.clock.tick, 1.0);
            let muzzle =
                ABOUT_FACE * (rules.assets.muzzle(event.item?) + Vec3::new(0.0, rise, ahead));
            row.position = pose.eye + pose.gaze() * (rules.weapons[weapon].grip + muzzle);
            row.way = pose.gaze() * Vec3::NEG_Z;
        }
        return Some(row);
    }
    row.way = event.normal.normalize_or(Vec3::Y);
    row.position = event.position + Vec3::Y * rise + row.way * ahead;
    let carrier = Carrier::of_event(info, event).filter(|_| sticks);
    let Some((carrier, at)) =
        carrier.and_then(|it| Some((it, it.locate(info, &rules.assets, 1.0)?)))
    else {
        return (!sticks || event.kind != EventKind::Hit || event.subject.is_none()).then_some(row);
    };
    match carrier {
        Carrier::Mover(mover) => row.mover = Some(mover),
        _ => row.thing = event.subject,
    }
    let back = at.rotation.inverse();
    (row.position, row.way) = (back * (row.position - at.position), back * row.way);
    row.position.is_finite().then_some(row)
}
