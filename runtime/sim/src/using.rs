//! A player uses what is in reach.

use crate::cameras::{self, camera_of};
use crate::input::Input;
use crate::modifiers::Stats;
use crate::rules::Rules;
use crate::space::Space;
use crate::walking::Figure;
use crate::{Done, movers, players};
use glam::Vec3;
use rowcast_assets::BlendedPose;
use rowcast_tables::InfoTables;
use rowcast_tables::rows::{CameraKind, EffectStat, EventKind};

pub fn advance(rules: &Rules, space: &Space, info: &mut InfoTables, input: &Input) -> Done {
    players::each_active(info, |info, player, body| {
        let is_pressed = input.button(player, rules.controls.using, &info.inputs).pressed;
        if !is_pressed || !players::can_act(info, &body) {
            return Ok(());
        }
        let actor = &rules.actors[body.actor];
        let reach = Stats::of(rules, info, &body).get(EffectStat::Reach, actor.reach).min(1e4);
        let pose = BlendedPose::of(rules, &body, info.clock.tick, 1.0);
        let ahead = pose.gaze() * Vec3::NEG_Z;
        let point = cameras::pointed_at(rules, info, player, &body)
            .unwrap_or_else(|| cameras::aim(rules, info, player, &body));
        let sight = space.sight(rules, rules.meeting.usable).past(Some(body.id.get()));

        // Seen from outside, a player expects to use what their body faces, at any height.
        let camera = &rules.cameras[camera_of(rules, player, &body)];
        let is_outside = camera.kind != CameraKind::FirstPerson && !camera.cursor;
        let faced = || {
            let middle = Figure::of(actor).pose(body.position, body.tilt).translation;
            let level = ahead.reject_from_normalized(pose.tilt * Vec3::Y).try_normalize()?;
            sight.roll(actor.radius, middle, level, reach - actor.radius)
        };
        let seen = sight.ray(pose.eye, (point - pose.eye).normalize_or(ahead), reach);
        let Some(hit) = seen.or_else(|| is_outside.then(faced)?) else {
            return Ok(());
        };
        let mut event = hit.thing.event(info, EventKind::Used);
        (event.instigator, event.position) = (Some(body.id.get()), hit.point);
        info.raise(event)?;
        hit.thing.mover().map_or(Ok(()), |mover| movers::touch(rules, info, mover, body.id))
    })
}
