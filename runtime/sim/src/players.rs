//! Players join, look about, say where they want to go, and are put in new places.

use crate::cameras::{self, camera_of};
use crate::input::Input;
use crate::rules::Rules;
use crate::space::Space;
use crate::things::Thing;
use crate::walking::{self, Intent, Walker};
use crate::{Done, spawns};
use glam::Vec3;
use rowcast_assets::{bearing, orientation, unit, within_half_turn};
use rowcast_tables::rows::{Body, CameraKind, EventKind, Level, Player, ProgressOutcome, Start};
use rowcast_tables::{Content, Id, InfoTables, RowId, Rows};

pub fn numbered(players: &Rows<Player>, number: u8) -> Option<&Player> {
    players.iter().find(|player| player.number == i64::from(number))
}

/// The player whose body this is.
pub fn steering(info: &InfoTables, body: RowId<Body>) -> Option<&Player> {
    info.players.iter().find(|player| player.body == body)
}

/// Those who are not away, in id order.
pub fn present(info: &InfoTables) -> impl Iterator<Item = &Player> {
    info.players.iter().filter(|it| info.bodies.get(&it.body).is_some_and(|body| !body.away))
}

/// Whether it is in the active level, and not away.
pub fn is_in_play(info: &InfoTables, body: &Body) -> bool {
    Some(body.level) == info.progress.level && !body.away
}

/// Calls `visit` for each player whose body is in the active level, in id order.
pub fn each_active(
    info: &mut InfoTables,
    mut visit: impl FnMut(&mut InfoTables, &Player, Body) -> Done,
) -> Done {
    (0..info.players.len()).try_for_each(|position| {
        active(info, position).map_or(Ok(()), |(player, body)| visit(info, &player, body))
    })
}

/// The player at this position in id order, if their body is in the active level.
pub fn active(info: &InfoTables, position: usize) -> Option<(Player, Body)> {
    let player = info.players.nth(position)?;
    let body = info.bodies.get(&player.body).filter(|it| is_in_play(info, it))?;
    Some((player.clone(), body.clone()))
}

/// The dead and the absent do nothing, and nor does anyone once the game has ended.
pub fn can_act(info: &InfoTables, body: &Body) -> bool {
    body.died_at.is_none() && !body.away && info.progress.outcome == ProgressOutcome::Playing
}

/// They are its instigator too, so that a step with no target acts on them alone.
fn announce(info: &mut InfoTables, body: Thing, kind: EventKind) -> Done {
    let mut event = body.event(info, kind);
    event.instigator = event.subject;
    info.raise(event)
}

/// Brings back one who is away. Does nothing if the player is there already, or if there is no
/// level to be in.
pub fn join(rules: &Rules, space: &mut Space, info: &mut InfoTables, number: u8) -> Done {
    let known = numbered(&info.players, number).and_then(|it| info.bodies.get(&it.body));
    if let Some(mut body) = known.filter(|it| it.away).cloned() {
        let (me, entry) = (Thing::Body(body.id), (body.position, body.yaw));
        body.away = false;
        space.follow(rules, info);
        place(rules, space, info, body, entry)?;
        return announce(info, me, EventKind::Returned);
    }
    let Some(level) =
        info.progress.level.filter(|_| number > 0 && numbered(&info.players, number).is_none())
    else {
        return Ok(());
    };
    space.follow(rules, info);
    let id = info.counter.take()?;
    let body = spawns::body(rules, info, rules.levels[level].player, level)?;
    info.players.put(Player::new(id, number.into(), body.id))?;
    let (me, entry) = (Thing::Body(body.id), start_of(rules, level, number.into()));
    place(rules, space, info, body, entry)?;
    announce(info, me, EventKind::Joined)
}

/// Their body keeps its place and all that it has, for their return.
pub fn part(info: &mut InfoTables, number: u8) -> Done {
    let Some(&Player { id, body, .. }) = present(info).find(|it| it.number == number.into()) else {
        return Ok(());
    };
    crate::triggers::leave_all(info, Thing::Body(body))?;
    info.inputs.retain(|it| it.player != id);
    info.bodies.edit(&body, |it| {
        (it.away, it.velocity, it.riding) = (true, Vec3::ZERO, None);
        hold_still(it);
    })?;
    announce(info, Thing::Body(body), EventKind::Parted)
}

/// Its place and its yaw.
pub fn start_of(content: &Content, level: Id<Level>, number: i64) -> (Vec3, f32) {
    let mut starts = content.starts.referring(Start::LEVEL, level);
    let turn = (number as usize - 1).checked_rem(starts.len());
    turn.and_then(|it| starts.nth(it)).map_or((Vec3::ZERO, 0.0), |it| (it.position, it.yaw))
}

/// Where a player goes after a death or a fall.
pub fn refuge(rules: &Rules, info: &InfoTables, player: &Player, level: Id<Level>) -> (Vec3, f32) {
    let checkpoint = info.checkpoints.get(&(player.id, level));
    checkpoint.map_or_else(|| start_of(rules, level, player.number), |it| (it.position, it.yaw))
}

/// Sets a body at rest as near to a place as there is room, facing a yaw. Its last pose is the new
/// one too, so that no frame shows it on the way.
pub fn place(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    mut body: Body,
    (position, yaw): (Vec3, f32),
) -> Done {
    (body.position, body.tilt) = (position, walking::upright_at(rules, info, &body, position));
    let sight = walking::surroundings(rules, space, info, &body);
    if Some(body.level) == info.progress.level {
        let walker = Walker::new(sight, &rules.actors[body.actor]);
        body.position += body.tilt * walker.room_at(Vec3::ZERO);
    }
    (body.yaw, body.pitch, body.eye_lag) = (within_half_turn(yaw), 0.0, 0.0);
    (body.velocity, body.grounded, body.riding) = (Vec3::ZERO, false, None);
    (body.jump_allowed_until, body.jump_wanted_until) = (0, 0);
    hold_still(&mut body);
    if let Some(player) = steering(info, body.id).map(|it| it.id) {
        // The offsets make the input's look face the new way.
        let [looked_yaw, looked_pitch] = [rules.controls.yaw, rules.controls.pitch]
            .map(|action| info.inputs.get(&(player, action)).map_or(0.0, |it| it.value));
        info.players.edit(&player, |it| {
            (it.yaw_offset, it.pitch_offset) = (within_half_turn(yaw - looked_yaw), -looked_pitch);
        })?;
        info.cameras.remove(&player);
    }
    info.bodies.put(body)
}

/// Notes a body's pose as its last one, for frames to blend from.
pub fn hold_still(body: &mut Body) {
    body.asleep &= body.last == body.position;
    (body.last, body.last_eye_lag, body.last_tilt) = (body.position, body.eye_lag, body.tilt);
    (body.last_yaw, body.last_pitch, body.carried_yaw) = (body.yaw, body.pitch, 0.0);
}

/// The yaw and pitch of a player whose input looks this way; none if the look does not turn them.
pub fn facing(content: &Content, player: &Player, body: &Body, look: [f32; 2]) -> Option<[f32; 2]> {
    let (kind, limit) = (
        content.cameras[camera_of(content, player, body)].kind,
        content.actors[body.actor].pitch_limit,
    );
    let pitch = (look[1] + player.pitch_offset).clamp(-limit, limit);
    (body.died_at.is_none() && matches!(kind, CameraKind::FirstPerson | CameraKind::Follow))
        .then_some([within_half_turn(look[0] + player.yaw_offset), pitch])
}

/// Starts a tick: newcomers join, and each player's body turns as they look, point or go.
pub fn advance(rules: &Rules, space: &mut Space, info: &mut InfoTables, input: &Input) -> Done {
    input.players().try_for_each(|number| join(rules, space, info, number))?;
    let level = info.progress.level;
    let has_turned = |it: &Body| (it.last_yaw, it.last_pitch) != (it.yaw, it.pitch);
    let is_stale = |it: &Body| !it.asleep || it.last != it.position || has_turned(it);
    info.bodies.edit_each(|body| Some(body.level) == level && is_stale(body), hold_still)?;
    each_active(info, |info, player, body| turn(rules, info, input, player, body))
}

pub fn turn(
    rules: &Rules,
    info: &mut InfoTables,
    input: &Input,
    player: &Player,
    mut body: Body,
) -> Done {
    let look = [rules.controls.yaw, rules.controls.pitch];
    let look = look.map(|action| input.value(player.number as u8, action));
    let way = match cameras::pointed_at(rules, info, player, &body) {
        Some(point) => (unit(body.tilt).inverse() * (point - body.position)).with_y(0.0),
        None => intent(rules, info, input, &body).way,
    };
    [body.yaw, body.pitch] = facing(rules, player, &body, look).unwrap_or_else(|| {
        let turns = way.length() > 0.01 && can_act(info, &body);
        if turns { [bearing(way)[0], 0.0] } else { [body.yaw, body.pitch] }
    });
    info.bodies.put(body)
}

/// Forward is up the picture, whatever the camera.
pub fn intent(rules: &Rules, info: &InfoTables, input: &Input, body: &Body) -> Intent {
    let Some(player) = steering(info, body.id).filter(|_| can_act(info, body)) else {
        return Intent::default();
    };
    let (controls, value) = (&rules.controls, |action| input.value(player.number as u8, action));
    let stick = Vec3::new(
        value(controls.right) - value(controls.left),
        0.0,
        value(controls.back) - value(controls.forward),
    );
    let plane = cameras::out_of_the_plane(rules, player, body);
    let way = match plane {
        Some(out) => {
            Vec3::Y.cross(unit(body.tilt).inverse() * out).normalize_or_zero()
                * stick.x.clamp(-1.0, 1.0)
        }
        None => {
            orientation(cameras::heading(rules, info, player, body), 0.0, 0.0)
                * stick.clamp_length_max(1.0)
        }
    };
    Intent {
        way,
        plane,
        runs: input.button(player, controls.run, &info.inputs).held,
        jumps: input.button(player, controls.jump, &info.inputs).pressed,
    }
}
