//! Where the local player looks from, as a row for the picture and the sound.

use super::Session;
use rowcast_assets::BlendedPose;
use rowcast_sim::{Viewpoint, facing};
use rowcast_tables::Problem;
use rowcast_tables::rows::CameraKind;

impl Session {
    /// Live look is this frame's own and not the tick's, so that the picture follows the hand at
    /// any tick rate.
    pub(super) fn publish_view(&mut self, blend: f32) -> Result<(), Problem> {
        let actions = *self.world.actions();
        let look = [actions.yaw, actions.pitch].map(|action| *self.controls.value(action));
        let (Some((player, body)), content) = (self.local(), self.world.content()) else {
            return Ok(());
        };
        let info = &self.world.info;
        let mut pose = BlendedPose::of(content, body, info.clock.tick, blend);
        if let Some([yaw, pitch]) =
            facing(content, player, body, look).filter(|_| self.replay.is_none())
        {
            (pose.yaw, pose.pitch) = (yaw - body.carried_yaw * (1.0 - blend), pitch);
        }
        let seen =
            Viewpoint::new(content, (player, body), &pose, (info.cameras.get(&player.id), blend));
        // A wall can push a following camera into the head.
        let is_inside = content.cameras[seen.camera].kind == CameraKind::FirstPerson
            || seen.position.distance(pose.eye) < content.actors[body.actor].radius;
        let eyes = is_inside.then_some(body.id);
        let written = self.world.info.view.edit(|view| {
            (view.body, view.camera, view.blend) = (eyes, Some(seen.camera), blend);
            (view.position, view.tilt) = (seen.position, seen.tilt);
            (view.yaw, view.pitch) = (seen.yaw, seen.pitch);
        });
        written.map_err(|it| it.problem(self.world.content().catalogue()))
    }
}
