//! Where each player's camera is, and what it points at.
//!
//! A viewpoint is a function of rows, so the tick and the frame share it: the tick at its own pose,
//! and the frame at a blended one with the live look.

use crate::input::Input;
use crate::rules::Rules;
use crate::space::Space;
use crate::{Done, players};
use glam::{Quat, Vec2, Vec3};
use rowcast_assets::{BlendedPose, bearing, orientation};
use rowcast_tables::rows::{Body, Camera, CameraKind, CameraProjection, CameraState, Player};
use rowcast_tables::{Content, Id, InfoTables};

/// How far a camera's ray goes past the player, in metres.
const FAR: f32 = 1000.0;
/// The room that a following camera keeps from walls, in metres.
const CLEARANCE: f32 = 0.2;

pub fn camera_of(content: &Content, player: &Player, body: &Body) -> Id<Camera> {
    player.camera.unwrap_or(content.levels[body.level].camera)
}

pub struct Viewpoint {
    pub camera: Id<Camera>,
    pub position: Vec3,
    /// Yaw and pitch are measured within this.
    pub tilt: Quat,
    pub yaw: f32,
    pub pitch: f32,
}

/// From the eye to a following camera that nothing is in the way of.
fn full_boom(camera: &Camera, pose: &BlendedPose) -> Vec3 {
    pose.gaze() * Vec3::new(camera.side, 0.0, camera.distance) + pose.tilt * Vec3::Y * camera.rise
}

impl Viewpoint {
    /// `state` is the player's row of `info_camera`, and `blend` the time between its two ticks.
    pub fn new(
        content: &Content,
        (player, body): (&Player, &Body),
        pose: &BlendedPose,
        (state, blend): (Option<&CameraState>, f32),
    ) -> Viewpoint {
        let id = camera_of(content, player, body);
        let (camera, BlendedPose { eye, tilt, yaw, pitch, .. }) = (&content.cameras[id], *pose);
        let own = Viewpoint { camera: id, position: eye, tilt, yaw, pitch };
        let marker = player.camera_marker.or(content.levels[body.level].camera_marker);
        match (camera.kind, marker.map(|it| &content.markers[it])) {
            (CameraKind::FirstPerson, _) => own,
            (CameraKind::Follow, _) => {
                let boom =
                    state.map_or(f32::MAX, |it| it.last_boom + (it.boom - it.last_boom) * blend);
                let boom = full_boom(camera, pose).clamp_length_max(boom.clamp(0.0, 1e6));
                Viewpoint { position: eye + boom, ..own }
            }
            (CameraKind::Fixed, Some(marker)) => {
                let [yaw, pitch] = match camera.tracks {
                    true => bearing(eye - marker.position),
                    false => [marker.yaw, marker.pitch],
                };
                Viewpoint { position: marker.position, tilt: Quat::IDENTITY, yaw, pitch, ..own }
            }
            (CameraKind::Overhead | CameraKind::Fixed, _) => {
                let (yaw, pitch) = (camera.yaw, camera.pitch);
                let tilt = if camera.side_on { Quat::IDENTITY } else { tilt };
                let back = orientation(yaw, pitch, 0.0) * Vec3::Z * camera.distance;
                Viewpoint {
                    position: eye + tilt * (back + Vec3::Y * camera.rise),
                    tilt,
                    yaw,
                    pitch,
                    ..own
                }
            }
        }
    }

    fn now(rules: &Rules, info: &InfoTables, player: &Player, body: &Body) -> Viewpoint {
        let pose = BlendedPose::of(rules, body, info.clock.tick, 1.0);
        Viewpoint::new(rules, (player, body), &pose, (info.cameras.get(&player.id), 1.0))
    }

    /// Where the ray through a `cursor` starts, and its direction.
    fn ray(&self, content: &Content, cursor: Vec2) -> (Vec3, Vec3) {
        let camera = &content.cameras[self.camera];
        let turn = self.tilt * orientation(self.yaw, self.pitch, 0.0);
        if camera.projection == CameraProjection::Orthographic {
            let aside = turn * (cursor * camera.view_height / 2.0).extend(0.0);
            return (self.position + aside, turn * Vec3::NEG_Z);
        }
        let angle = camera.field_of_view.unwrap_or(content.setting.only().field_of_view);
        let direction = (cursor * (angle.to_radians() / 2.0).tan()).extend(-1.0).normalize();
        (self.position, turn * direction)
    }
}

/// For a camera that is side on, the level way towards it.
pub fn out_of_the_plane(rules: &Rules, player: &Player, body: &Body) -> Option<Vec3> {
    let camera = &rules.cameras[camera_of(rules, player, body)];
    let is_side_on =
        camera.side_on && matches!(camera.kind, CameraKind::Overhead | CameraKind::Fixed);
    let marker = player
        .camera_marker
        .or(rules.levels[body.level].camera_marker)
        .filter(|_| camera.kind == CameraKind::Fixed);
    is_side_on.then(|| {
        orientation(marker.map_or(camera.yaw, |it| rules.markers[it].yaw), 0.0, 0.0) * Vec3::Z
    })
}

/// The yaw, in the body's frame, that is up the picture.
pub fn heading(rules: &Rules, info: &InfoTables, player: &Player, body: &Body) -> f32 {
    Viewpoint::now(rules, info, player, body).yaw
}

/// The place under the player's cursor, if the camera has one.
pub fn pointed_at(rules: &Rules, info: &InfoTables, player: &Player, body: &Body) -> Option<Vec3> {
    let state = info.cameras.get(&player.id)?;
    rules.cameras[camera_of(rules, player, body)].cursor.then_some(state.position)
}

/// The place that the player aims at. Seen from outside, a cursor on the ground means a level shot
/// that passes over that spot.
pub fn aim(rules: &Rules, info: &InfoTables, player: &Player, body: &Body) -> Vec3 {
    let camera = &rules.cameras[camera_of(rules, player, body)];
    let is_outside = matches!(camera.kind, CameraKind::Overhead | CameraKind::Fixed);
    let pose = BlendedPose::of(rules, body, info.clock.tick, 1.0);
    match info.cameras.get(&player.id) {
        Some(state) if !is_outside || camera.cursor && state.target.is_some() => state.position,
        Some(state) if camera.cursor => {
            pose.eye + (state.position - pose.eye).reject_from_normalized(pose.tilt * Vec3::Y)
        }
        _ => pose.eye + pose.gaze() * Vec3::NEG_Z * FAR,
    }
}

pub fn advance(rules: &Rules, space: &Space, info: &mut InfoTables, input: &Input) -> Done {
    players::each_active(info, |info, player, body| {
        look(rules, space, info, input, (player, &body))
    })
}

pub fn look(
    rules: &Rules,
    space: &Space,
    info: &mut InfoTables,
    input: &Input,
    (player, body): (&Player, &Body),
) -> Done {
    let camera = &rules.cameras[camera_of(rules, player, body)];
    let pose = BlendedPose::of(rules, body, info.clock.tick, 1.0);
    let mut state = CameraState::new(player.id);
    if camera.kind == CameraKind::Follow {
        let (direction, length) = full_boom(camera, &pose).normalize_and_length();
        let walls = space.sight_of_walls(rules, rules.meeting.usable);
        let room = walls.roll(CLEARANCE, pose.eye, direction, length);
        let room = room.map_or(length, |hit| hit.distance);
        state.last_boom = info.cameras.get(&player.id).map_or(room, |it| it.boom);
        state.boom = room.min(state.last_boom + camera.recovery * rules.step);
    }
    let cursor = rules.controls.cursor.map(|it| input.value(player.number as u8, it));
    let cursor = if camera.cursor { cursor.into() } else { Vec2::ZERO };
    let viewpoint = Viewpoint::new(rules, (player, body), &pose, (Some(&state), 1.0));
    let (mut from, direction) = viewpoint.ray(rules, cursor);
    if camera.kind == CameraKind::Follow && !camera.cursor {
        // What is between the camera and the player is not aimed at.
        from += direction * (pose.eye - from).dot(direction).max(0.0);
    }
    let sight = space.sight(rules, rules.meeting.usable).past(Some(body.id.get()));
    let reach = FAR + from.distance(pose.eye);
    let hit = sight.ray(from, direction, reach);
    // Over a void, a cursor points at the level of the feet.
    let up = pose.tilt * Vec3::Y;
    let to_feet = Some((pose.feet - from).dot(up) / direction.dot(up));
    let miss = to_feet.filter(|it| camera.cursor && (0.0..reach).contains(it)).unwrap_or(reach);
    state.position = hit.map_or(from + direction * miss, |it| it.point);
    (state.meets, state.target) = (hit.is_some(), hit.and_then(|it| it.thing.id()));
    info.cameras.put(state)
}
