//! Turns keys, mice and gamepads into actions through `db_binding`, and holds each edge until a
//! tick takes it.

use rowcast_sim::{HELD_FROM, Input};
use rowcast_tables::rows::{Binding, BindingControl as Control, InputAction, InputActionKind};
use rowcast_tables::{Content, Id};
use std::collections::VecDeque;
use std::sync::Arc;

/// More waiting edges than this would make play lag behind the player's hands.
const MOST_EDGES: usize = 8;
/// A stick or a key moves a position no further from the centre than a wide picture's edge.
const STEERED_REACH: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DeviceEvent {
    /// A key, a button or one direction of a stick is now this far down, from 0 to 1.
    Level(Control, f32),
    /// The mouse or its wheel has moved by this many counts.
    Motion(Control, f32),
    /// The free pointer is here: from the picture's centre, right and up, in halves of its height.
    Pointer([f32; 2]),
    /// The window has lost the keyboard, so no release will arrive.
    FocusLost,
}

#[derive(Clone, Default)]
struct Action {
    /// A button's present value, an angle or a position.
    value: f32,
    /// A button's value at each press and release that no tick has taken.
    edges: VecDeque<f32>,
}

pub struct Controls {
    content: Arc<Content>,
    /// By control.
    levels: Vec<f32>,
    /// By action index.
    actions: Vec<Action>,
    /// While set, angles stay as they are and only interface actions gather edges.
    pub(crate) suspended: bool,
}

/// Whether its controls add to its value, and do not set it.
fn is_absolute(action: &InputAction) -> bool {
    matches!(action.kind, InputActionKind::Angle | InputActionKind::Position)
}

impl Controls {
    /// Angles and positions go on from where `input` has them for `player`.
    pub fn new(content: Arc<Content>, input: &Input, player: u8) -> Controls {
        let action = |(id, row): (_, &InputAction)| Action {
            value: if is_absolute(row) { input.value(player, id) } else { 0.0 },
            edges: VecDeque::with_capacity(MOST_EDGES),
        };
        let actions = content.input_actions.iter().map(action).collect();
        Controls { levels: vec![0.0; Control::ALL.len()], actions, suspended: false, content }
    }

    /// Each action keeps its angle and its waiting edges, and held controls take the new bindings.
    pub(crate) fn reload(&mut self, content: Arc<Content>) {
        let old = &self.content.input_actions;
        let kept = |(id, row): (_, &InputAction)| {
            let same =
                old.find(content.input_actions.key(id)).filter(|&it| old[it].kind == row.kind);
            same.map(|it| std::mem::take(&mut self.actions[it.index()])).unwrap_or_default()
        };
        self.actions = content.input_actions.iter().map(kept).collect();
        self.content = content;
        self.update_buttons();
    }

    pub fn handle(&mut self, event: DeviceEvent) {
        match event {
            DeviceEvent::Level(control, level) => {
                self.levels[control as usize] = self.beyond_dead_zone(control, level)
            }
            DeviceEvent::FocusLost => self.levels.fill(0.0),
            DeviceEvent::Pointer(_) => {}
            DeviceEvent::Motion(control, counts) => {
                self.turn(|bound| if bound == control { counts } else { 0.0 });
                // To a button, a notch of the wheel is a tap.
                if matches!(control, Control::WheelUp | Control::WheelDown) {
                    self.handle(DeviceEvent::Level(control, 1.0));
                    self.levels[control as usize] = 0.0;
                }
            }
        }
        self.update_buttons();
    }

    fn beyond_dead_zone(&self, control: Control, level: f32) -> f32 {
        let dead = if control.word().contains("_stick_") {
            self.content.setting.only().dead_zone
        } else {
            0.0
        };
        ((level - dead) / (1.0 - dead)).clamp(0.0, 1.0)
    }

    fn update_buttons(&mut self) {
        let buttons = self.content.input_actions.iter().filter(|(_, row)| !is_absolute(row));
        for (id, row) in buttons {
            let bindings = self.content.bindings.children(Binding::ACTION, id).iter();
            let value = bindings
                .map(|it| self.levels[it.control as usize] * it.scale)
                .fold(0.0, f32::max)
                .min(1.0);
            let action = &mut self.actions[id.index()];
            let is_edge = (value >= HELD_FROM) != (action.value >= HELD_FROM);
            if is_edge && (!self.suspended || row.kind == InputActionKind::Interface) {
                if action.edges.len() == MOST_EDGES {
                    action.edges.drain(..2);
                }
                action.edges.push_back(value);
            }
            action.value = value;
        }
    }

    /// Adds to each angle and position what `amount` gives for each of its controls.
    fn turn(&mut self, amount: impl Fn(Control) -> f32) {
        let angles = self.content.input_actions.iter().filter(|(_, row)| is_absolute(row));
        for (id, row) in angles.filter(|_| !self.suspended) {
            let bindings = self.content.bindings.children(Binding::ACTION, id).iter();
            let turn: f32 = bindings.map(|binding| amount(binding.control) * binding.scale).sum();
            if turn.is_finite() {
                let value = &mut self.actions[id.index()].value;
                *value += turn;
                if row.kind == InputActionKind::Position && turn != 0.0 {
                    *value = value.clamp(-STEERED_REACH, STEERED_REACH);
                }
            }
        }
    }

    /// Turns the angles by the keys and sticks that are held.
    pub(crate) fn hold_for(&mut self, seconds: f32) {
        let levels = std::mem::take(&mut self.levels);
        self.turn(|control| levels[control as usize] * seconds);
        self.levels = levels;
    }

    pub(crate) fn value(&mut self, action: Id<InputAction>) -> &mut f32 {
        &mut self.actions[action.index()].value
    }

    /// How often an interface action has been pressed since the last look.
    pub(crate) fn presses(&mut self, action: Id<InputAction>) -> usize {
        self.actions[action.index()].edges.drain(..).filter(|&value| value >= HELD_FROM).count()
    }

    /// Sets one tick's input. It takes one edge of each button, so a tap is held for a tick and
    /// released on the next.
    pub(crate) fn fill(&mut self, input: &mut Input, player: u8) {
        for (id, _) in self
            .content
            .input_actions
            .iter()
            .filter(|(_, row)| row.kind != InputActionKind::Interface)
        {
            let action = &mut self.actions[id.index()];
            input.set(player, id, action.edges.pop_front().unwrap_or(action.value));
        }
    }
}
