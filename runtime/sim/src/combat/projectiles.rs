//! Moves each projectile along its whole path for the tick, so that a fast one cannot skip a thin
//! wall.

use super::health::Damage;
use super::hits::{Blow, Landing, exposed};
use crate::rules::Rules;
use crate::space::{Hit, Space};
use crate::{Done, gravity};
use glam::Vec3;
use rowcast_tables::rows::{Event, EventKind, FieldState, Level, Projectile, ProjectileState};
use rowcast_tables::{Id, InfoTables, Rows};

/// None is launched while this many are in flight.
const MOST_PROJECTILES: usize = 200_000;
/// A burst starts this many metres off what was hit, so that the surface does not hide all from it.
const STAND_OFF: f32 = 0.02;

/// A projectile that is yet to be launched.
pub fn ready(
    rules: &Rules,
    info: &mut InfoTables,
    (kind, level): (Id<Projectile>, Id<Level>),
    from: Vec3,
    direction: Vec3,
) -> Done<ProjectileState> {
    let (mut row, rule) =
        (ProjectileState::new(info.counter.take()?, kind, level), &rules.projectiles[kind]);
    (row.position, row.last, row.velocity) = (from, from, direction * rule.speed);
    row.until = crate::levels::time_in(info, level) + rules.ticks(rule.lifetime);
    Ok(row)
}

pub fn launch(info: &mut InfoTables, row: ProjectileState) -> Done {
    if info.projectiles.len() < MOST_PROJECTILES { info.projectiles.put(row) } else { Ok(()) }
}

pub fn advance(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    landings: &mut Vec<Landing>,
) -> Done {
    let (level, next_tick, mut ended) = (info.progress.level, info.clock.tick + 1, Vec::new());
    info.projectiles.edit_each(
        |row| Some(row.level) == level,
        |row| {
            let hit = fly(rules, space, &info.fields, row);
            if hit.is_some() || row.until <= next_tick {
                ended.push((row.clone(), hit));
            }
        },
    )?;
    if !ended.is_empty() {
        let mut ids = ended.iter().map(|(row, _)| row.id).peekable();
        info.projectiles.retain(|row| ids.next_if_eq(&row.id).is_none());
    }
    ended.into_iter().try_for_each(|(row, hit)| end(rules, space, info, (&row, hit), landings))
}

/// Gives the first thing that it meets, and stops there.
#[inline]
fn fly(
    rules: &Rules,
    space: &Space,
    fields: &Rows<FieldState>,
    row: &mut ProjectileState,
) -> Option<Hit> {
    let (kind, before) = (&rules.projectiles[row.projectile], row.velocity);
    if kind.gravity != 0.0 {
        row.velocity +=
            gravity::at(rules, fields, row.level, row.position) * kind.gravity * rules.step;
    }
    // The mean of the speeds before and after makes the arc exact at any tick rate.
    let (direction, length) = ((before + row.velocity) * 0.5 * rules.step).normalize_and_length();
    let sight = space.sight(rules, kind.collides_as).past(row.shooter);
    let hit = sight.roll(kind.radius, row.position, direction, length);
    row.last = row.position;
    row.position += direction * hit.map_or(length, |it| it.distance);
    hit
}

fn end(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    (row, hit): (&ProjectileState, Option<Hit>),
    landings: &mut Vec<Landing>,
) -> Done {
    let kind = &rules.projectiles[row.projectile];
    let blow = |amount: f32, force: f32, modifier| Blow {
        damage: Damage {
            amount: amount * row.power,
            kind: kind.damage_type,
            source: row.shooter,
            weapon: row.item,
            projectile: Some(row.projectile),
        },
        force: force * row.punch,
        modifier,
    };
    if let Some(hit) = hit {
        let direction = row.velocity.normalize_or_zero();
        landings.push(blow(kind.damage, kind.force, kind.modifier).on(hit, direction));
    }
    if kind.splash_radius == 0.0 {
        return Ok(());
    }
    let centre = hit.map_or(row.position, |it| row.position + it.normal * STAND_OFF);
    let mut event = Event::of(EventKind::Burst);
    (event.position, event.projectile) = (centre, Some(row.projectile));
    (event.instigator, event.amount) = (row.shooter, kind.splash_radius.into());
    info.raise(event)?;
    for (near, outward) in
        exposed(rules, space, info, kind.collides_as, (centre, kind.splash_radius))
    {
        let modifier = kind.modifier.filter(|_| hit.is_none_or(|it| it.thing != near.thing));
        let splash = blow(kind.splash_damage, kind.splash_force, modifier);
        let part = 1.0 - near.distance / kind.splash_radius;
        landings.push(splash.weakened(part).on(near, outward));
    }
    Ok(())
}
