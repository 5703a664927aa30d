//! Players join, look about, and return to their start when they fall out of the level.

use crate::input::{Input, StandardActions};
use crate::space::Space;
use crate::walker::Walker;
use glam::Vec3;
use rowcast_tables::rows::{Body, EventKind, Level, Player, Start};
use rowcast_tables::{Content, Id, InfoTables, NotFinite, Rows};

pub fn numbered(players: &Rows<Player>, number: u8) -> Option<&Player> {
    players.iter().find(|player| player.number == i64::from(number))
}

/// Calls `visit` for each player whose body is in the active level, in id order.
pub fn each_active(
    info: &mut InfoTables,
    mut visit: impl FnMut(&mut InfoTables, &Player, Body) -> Result<(), NotFinite>,
) -> Result<(), NotFinite> {
    for position in 0..info.players.len() {
        let player = info.players.nth(position).cloned();
        let body = player.as_ref().and_then(|player| info.bodies.get(&player.body)).cloned();
        if let Some((player, body)) =
            player.zip(body).filter(|(_, body)| Some(body.level) == info.progress.level)
        {
            visit(info, &player, body)?;
        }
    }
    Ok(())
}

pub fn join_newcomers(
    content: &Content,
    space: &Space,
    info: &mut InfoTables,
    input: &Input,
) -> Result<(), NotFinite> {
    input.players().try_for_each(|number| join(content, space, info, number))
}

/// Does nothing if the player is there already, or if there is no level to be in.
pub fn join(
    content: &Content,
    space: &Space,
    info: &mut InfoTables,
    number: u8,
) -> Result<(), NotFinite> {
    let Some(level) =
        info.progress.level.filter(|_| number > 0 && numbered(&info.players, number).is_none())
    else {
        return Ok(());
    };
    let mut player = Player::new(info.counter.take()?, number.into(), info.counter.take()?);
    let body = Body::new(player.body, content.levels[level].player, level);
    info.bodies.put(at_start(content, space, &mut player, &body, [0.0; 2]))?;
    info.raise(EventKind::Joined, player.id)?;
    info.players.put(player)
}

fn start_for(content: &Content, level: Id<Level>, number: i64) -> Option<&Start> {
    let mut starts = content.starts.referring(Start::LEVEL, level);
    let turn = (number as usize - 1).checked_rem(starts.len())?;
    starts.nth(turn)
}

/// The body at rest on the player's start. The offsets make the input's `look` face the start's
/// way. Its last pose is the new one too, so that no frame shows it on the way.
fn at_start(
    content: &Content,
    space: &Space,
    player: &mut Player,
    body: &Body,
    [yaw, pitch]: [f32; 2],
) -> Body {
    let start = start_for(content, body.level, player.number);
    let (position, facing) = start.map_or((Vec3::ZERO, 0.0), |start| (start.position, start.yaw));
    let position = Walker::new(space, &content.actors[body.actor]).room_at(position);
    (player.yaw_offset, player.pitch_offset) = (within_half_turn(facing - yaw), -pitch);
    let mut body = Body::new(body.id, body.actor, body.level);
    (body.position, body.last) = (position, position);
    (body.yaw, body.last_yaw) = (within_half_turn(facing), within_half_turn(facing));
    body
}

/// The same direction, from -180 to 180 degrees.
fn within_half_turn(degrees: f32) -> f32 {
    let degrees = degrees % 360.0;
    degrees - (degrees / 360.0).round_ties_even() * 360.0
}

/// The yaw and pitch of a player whose input looks this way.
pub fn facing(content: &Content, player: &Player, body: &Body, [yaw, pitch]: [f32; 2]) -> [f32; 2] {
    let limit = content.actors[body.actor].pitch_limit;
    [within_half_turn(yaw + player.yaw_offset), (pitch + player.pitch_offset).clamp(-limit, limit)]
}

fn look_of(actions: &StandardActions, input: &Input, player: &Player) -> [f32; 2] {
    [actions.yaw, actions.pitch].map(|action| input.value(player.number as u8, action))
}

/// Notes each body's pose as its last one, for frames to blend from, and turns it as its player
/// looks.
pub fn look(
    content: &Content,
    actions: &StandardActions,
    info: &mut InfoTables,
    input: &Input,
) -> Result<(), NotFinite> {
    each_active(info, |info, player, mut body| {
        (body.last, body.last_eye_lag) = (body.position, body.eye_lag);
        (body.last_yaw, body.last_pitch) = (body.yaw, body.pitch);
        [body.yaw, body.pitch] = facing(content, player, &body, look_of(actions, input, player));
        info.bodies.put(body)
    })
}

pub fn recover_the_fallen(
    content: &Content,
    actions: &StandardActions,
    space: &Space,
    info: &mut InfoTables,
    input: &Input,
) -> Result<(), NotFinite> {
    each_active(info, |info, player, body| {
        if body.position.y >= content.levels[body.level].fall_limit {
            return Ok(());
        }
        let (look, mut player) = (look_of(actions, input, player), player.clone());
        info.bodies.put(at_start(content, space, &mut player, &body, look))?;
        info.players.put(player)?;
        info.raise(EventKind::FellOut, body.id)
    })
}
