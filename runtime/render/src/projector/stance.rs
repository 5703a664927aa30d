//! Where a rig stands in the game's world in one frame. Every channel's views derive from this
//! alone, on whichever machine.

use crate::{Frustum, View};
use glam::{Quat, Vec2, Vec3};
use rowcast_assets::{orientation, unit};
use rowcast_rig::Rig;
use rowcast_tables::Information;
use rowcast_ui::Eye;

pub struct Stance<'a> {
    rig: &'a Rig,
    /// The game's own view.
    camera: View,
    /// The place of the rig's unmoved eye, and its turn.
    origin: Vec3,
    turn: Quat,
    /// In the rig's space.
    pub eye: Vec3,
}

impl<'a> Stance<'a> {
    pub fn of_rows(rig: &'a Rig, info: &Information) -> Stance<'a> {
        let camera = View::of_rows(info, rig.hud.size);
        let held = match rig.pose.holds_level && !camera.frustum.is_orthographic {
            true => unit(info.view.tilt) * orientation(info.view.yaw, 0.0, 0.0),
            false => camera.orientation,
        };
        let (origin, turn) = (camera.eye + held * rig.pose.offset, held * rig.pose.turn);
        Stance { rig, camera, origin, turn, eye: rig.eye + info.display.shift }
    }

    /// Where the viewer's head is in the game's world.
    pub fn head(&self) -> Vec3 {
        self.view(self.eye, Quat::IDENTITY, [0.0; 4]).eye
    }

    /// An orthographic picture has no one eye. It hangs before the viewer like a poster, and this
    /// is the turn that faces it.
    pub(super) fn poster(&self) -> Option<Quat> {
        self.camera.frustum.is_orthographic.then(|| self.rig.pose.turn.inverse())
    }

    /// All three are in the rig's space, and `sides` are tangents.
    pub(super) fn view(&self, eye: Vec3, turn: Quat, sides: [f32; 4]) -> View {
        let (rig, own) = (self.rig, self.camera.frustum);
        // On a poster, the camera's own picture is as tall as the HUD.
        let distance = rig.hud.plane.point(Vec2::splat(0.5)).distance(rig.eye);
        let scale = 2.0 * own.top * distance / rig.hud.plane.up.length();
        let [left, right, bottom, top] =
            sides.map(|it| if own.is_orthographic { it * scale } else { it });
        View {
            eye: self.origin + self.turn * (eye - rig.eye) * rig.pose.scale,
            orientation: self.turn * turn,
            frustum: Frustum { left, right, bottom, top, ..own },
        }
    }

    /// The view that the HUD frames, so that a widget which follows a thing lies over it.
    pub fn hud_eye(&self) -> Eye {
        let Some((turn, sides)) = self.rig.hud.plane.frame(self.eye) else {
            return self.camera.as_eye();
        };
        let eye = self.view(self.eye, turn, sides).as_eye();
        let ahead = self.turn.inverse() * self.camera.orientation * Vec3::NEG_Z;
        let seen = self.rig.hud.plane.sighting(self.eye) * ahead;
        let aim = (seen.truncate() / seen.z.max(1e-6) - 0.5) * Vec2::new(1.0, -1.0);
        // A crosshair in the middle must not flicker between two pixels.
        Eye { aim: (aim.clamp_length_max(4.0) * 8192.0).round() / 8192.0, ..eye }
    }
}
