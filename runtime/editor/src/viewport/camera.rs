//! The camera that flies.

use super::Thing;
use egui::{Key, PointerButton, Response, Ui};
use glam::{Quat, Vec3};
use rowcast_assets::{Aabb, orientation};
use rowcast_render::{Frustum, View};

/// Upright, in degrees.
const FIELD_OF_VIEW: f32 = 55.0;
const DEGREES_A_POINT: f32 = 0.25;
/// In metres a second, and its multiple with Shift.
const SPEED: f32 = 8.0;
const HASTE: f32 = 4.0;
const METRES_A_POINT: f32 = 0.025;

#[derive(Clone, Copy, PartialEq)]
pub struct Camera {
    pub eye: Vec3,
    pub yaw: f32,
    pub pitch: f32,
}

impl Default for Camera {
    fn default() -> Camera {
        Camera { eye: Vec3::new(0.0, 5.0, 9.0), yaw: 0.0, pitch: -25.0 }
    }
}

impl Camera {
    /// At a level's start, and low enough to be under any ceiling there. A level whose own things lie in
    /// one upright plane is seen from the front.
    pub fn first(things: &[Thing]) -> Camera {
        let start = things.iter().find(|it| it.kind() == "start");
        let own = things.iter().filter(|it| !it.has("z"));
        let plane = Aabb::around(own.chain(start).map(Thing::position));
        if things.iter().any(|it| !it.has("z")) {
            let distance =
                plane.grown(4.0).half_size().length() / (FIELD_OF_VIEW / 2.0).to_radians().tan();
            return Camera { eye: plane.centre() + Vec3::Z * distance * 0.7, yaw: 0.0, pitch: 0.0 };
        }
        start.map_or_else(Camera::default, |it| Camera {
            eye: it.position() + Vec3::Y * 2.4,
            yaw: it.number("yaw").unwrap_or(0.0),
            pitch: -15.0,
        })
    }

    fn turn(&self) -> Quat {
        orientation(self.yaw, self.pitch, 0.0)
    }

    pub fn view(&self, size: [u32; 2]) -> View {
        View {
            eye: self.eye,
            orientation: self.turn(),
            frustum: Frustum::centred(FIELD_OF_VIEW, size, 0.05),
        }
    }

    /// Backs away from a box, and looks down enough to see the ground round it. If something is in the way,
    /// it goes round to the side that has most room. `obstacle` gives how far a ray gets.
    pub fn frame(&mut self, bounds: Aabb, obstacle: impl Fn(Vec3, Vec3) -> Option<f32>) {
        let (radius, pitch) = (bounds.half_size().length(), self.pitch.min(-25.0));
        let wanted = radius.max(1.5) / (FIELD_OF_VIEW / 2.0).to_radians().sin();
        let side = |turn: f32| {
            let yaw = (self.yaw + turn) % 360.0;
            let way = orientation(yaw, pitch, 0.0) * Vec3::Z;
            let room = obstacle(bounds.centre() + way * radius, way)
                .map_or(wanted, |it| (radius + it * 0.9).min(wanted));
            (room, Camera { eye: bounds.centre() + way * room, yaw, pitch })
        };
        let sides = [0.0, 90.0, -90.0, 180.0].map(side).into_iter();
        *self =
            sides.reduce(|best, it| if it.0 > best.0 { it } else { best }).map_or(*self, |it| it.1);
    }

    pub fn steer(&mut self, ui: &Ui, response: &Response, has_keys: bool) {
        let (drag, modifiers) = (response.drag_delta(), ui.input(|it| it.modifiers));
        let haste = if modifiers.shift { HASTE } else { 1.0 };
        if response.dragged_by(PointerButton::Secondary) {
            self.yaw = (self.yaw - drag.x * DEGREES_A_POINT) % 360.0;
            self.pitch = (self.pitch - drag.y * DEGREES_A_POINT).clamp(-90.0, 90.0);
        }
        if response.dragged_by(PointerButton::Middle) {
            self.eye += self.turn() * Vec3::new(-drag.x, drag.y, 0.0) * METRES_A_POINT * haste;
        }
        if response.hovered() {
            let wheel = ui.input(|it| it.smooth_scroll_delta);
            self.eye += self.turn() * Vec3::NEG_Z * (wheel.x + wheel.y) * METRES_A_POINT * haste;
        }
        let axis =
            |less, more| ui.input(|it| f32::from(it.key_down(more)) - f32::from(it.key_down(less)));
        let way = self.turn() * Vec3::new(axis(Key::A, Key::D), 0.0, axis(Key::W, Key::S))
            + Vec3::Y * axis(Key::Q, Key::E);
        if has_keys && !modifiers.command && way != Vec3::ZERO {
            self.eye += way * SPEED * haste * ui.input(|it| it.stable_dt).min(0.2);
            ui.ctx().request_repaint();
        }
    }
}
