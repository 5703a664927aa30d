//! One attack with a weapon: projectiles, lines that hit at once, or a swing.

use super::health::Damage;
use super::hits::{Blow, Landing, exposed};
use super::projectiles;
use crate::Done;
use crate::modifiers::Stats;
use crate::random::Dice;
use crate::rules::Rules;
use crate::space::{Hit, Space};
use crate::things::Thing;
use glam::Vec3;
use rowcast_assets::BlendedPose;
use rowcast_tables::rows::{Body, EffectStat, EventKind, Item, Weapon, WeaponAttack};
use rowcast_tables::{Id, InfoTables};

/// In metres, where a row leaves `range` empty.
const INSTANT_RANGE: f32 = 500.0;
const MELEE_RANGE: f32 = 2.0;
/// In metres. At anything nearer a projectile leaves from the eye, since from the hand it would
/// fly askew.
const POINT_BLANK: f32 = 2.0;

/// In metres.
pub fn reach_of(weapon: &Weapon) -> f32 {
    weapon.range.unwrap_or(if weapon.attack == WeaponAttack::Melee {
        MELEE_RANGE
    } else {
        INSTANT_RANGE
    })
}

pub struct Attack<'a> {
    pub body: &'a Body,
    pub item: Id<Item>,
    pub weapon: &'a Weapon,
    /// The place that it is aimed at.
    pub aim: Vec3,
}

impl Attack<'_> {
    pub fn make(
        &self,
        rules: &Rules,
        space: &Space,
        info: &mut InfoTables,
        landings: &mut Vec<Landing>,
    ) -> Done {
        let (weapon, source) = (self.weapon, Some(self.body.id.get()));
        let pose = BlendedPose::of(rules, self.body, info.clock.tick, 1.0);
        let ahead = (self.aim - pose.eye).normalize_or(pose.gaze() * Vec3::NEG_Z);
        let mut event = Thing::Body(self.body.id).event(info, EventKind::Attacked);
        (event.item, event.instigator) = (Some(self.item), source);
        info.raise(event)?;

        let stats = Stats::of(rules, info, self.body).using(self.item);
        let spread = stats.get(EffectStat::Spread, weapon.spread);
        let amount = stats.get(EffectStat::Damage, weapon.damage);
        let blow = Blow {
            damage: Damage {
                amount,
                kind: weapon.damage_type,
                source,
                weapon: Some(self.item),
                projectile: None,
            },
            force: stats.get(EffectStat::Force, weapon.force),
            modifier: weapon.modifier,
        };
        match weapon.attack {
            WeaponAttack::Projectile => self.launch(rules, space, info, &pose, spread)?,
            WeaponAttack::Melee => {
                let hits = self.swing(rules, space, info, (pose.eye, ahead));
                landings.extend(hits.into_iter().map(|(hit, towards)| blow.on(hit, towards)));
            }
            WeaponAttack::Instant => {
                let sight = space.sight(rules, weapon.collides_as).past(source);
                let mut dice = Dice::of_attack(info, self.body.id)?;
                landings.extend((0..weapon.pellets).filter_map(|_| {
                    let direction = dice.within_cone(ahead, spread);
                    let hit = sight.ray(pose.eye, direction, reach_of(weapon));
                    Some(blow.on(hit?, direction))
                }));
            }
        }
        Ok(())
    }

    fn launch(
        &self,
        rules: &Rules,
        space: &Space,
        info: &mut InfoTables,
        pose: &BlendedPose,
        spread: f32,
    ) -> Done {
        let Some(id) = self.weapon.projectile else {
            return Ok(());
        };
        let (kind, shooter) = (&rules.projectiles[id], Some(self.body.id.get()));
        let (to_hand, arm) = (pose.gaze() * self.weapon.grip).normalize_and_length();
        let sight = space.sight(rules, kind.collides_as).past(shooter);
        // Over cover, the eye sees what the hand cannot reach.
        let (onward, length) = (self.aim - pose.eye - to_hand * arm).normalize_and_length();
        let walls = space.sight_of_walls(rules, kind.collides_as);
        let has_room = self.aim.distance(pose.eye) > POINT_BLANK
            && sight.roll(kind.radius, pose.eye, to_hand, arm).is_none()
            && walls.ray(pose.eye + to_hand * arm, onward, length - POINT_BLANK / 2.0).is_none();
        let from = if has_room { pose.eye + to_hand * arm } else { pose.eye };
        let ahead = (self.aim - from).normalize_or(pose.gaze() * Vec3::NEG_Z);

        let stats = Stats::of(rules, info, self.body).using(self.item);
        let factor = |stat, direct: f32, splash| {
            let base = if direct > 0.0 { direct } else { splash };
            if base > 0.0 { (stats.get(stat, base) / base).min(1e9) } else { 1.0 }
        };
        let power = factor(EffectStat::Damage, kind.damage, kind.splash_damage);
        let punch = factor(EffectStat::Force, kind.force, kind.splash_force);
        let mut dice = Dice::of_attack(info, self.body.id)?;
        (0..self.weapon.pellets).try_for_each(|_| {
            let direction = dice.within_cone(ahead, spread);
            let mut row = projectiles::ready(rules, info, (id, self.body.level), from, direction)?;
            (row.shooter, row.item, row.power, row.punch) =
                (shooter, Some(self.item), power, punch);
            projectiles::launch(info, row)
        })
    }

    /// Each body and prop in the arc, and whatever else is straight ahead.
    fn swing(
        &self,
        rules: &Rules,
        space: &Space,
        info: &InfoTables,
        (eye, ahead): (Vec3, Vec3),
    ) -> Vec<(Hit, Vec3)> {
        let (group, range) = (self.weapon.collides_as, reach_of(self.weapon));
        let faced = space.sight(rules, group).past(Some(self.body.id.get())).ray(eye, ahead, range);
        let least = (self.weapon.arc / 2.0).to_radians().cos();
        let mut hits = exposed(rules, space, info, group, (eye, range));
        hits.retain(|(hit, towards)| {
            let is_in_arc = towards.dot(ahead).max(-hit.normal.dot(ahead)) >= least;
            let is_own = hit.thing == Thing::Body(self.body.id);
            is_in_arc && !is_own && faced.is_none_or(|it| it.thing != hit.thing)
        });
        hits.extend(faced.map(|hit| (hit, ahead)));
        hits
    }
}
