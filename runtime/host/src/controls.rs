//! Turns keys, mice and gamepads into actions through their bindings, and holds each edge until a
//! tick takes it.

use rowcast_sim::{HELD_FROM, Input};
use rowcast_tables::rows::{BindingControl as Control, InputAction, InputActionKind};
use rowcast_tables::{Content, Id, Information};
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
    /// Each with its scale, as the user's options leave them.
    bindings: Vec<(Control, f32)>,
}

#[derive(Clone, Copy, Default)]
struct Level {
    depth: f32,
    /// Whether it went down for the interface. The game then sees nothing of it until it comes up.
    is_taken: bool,
}

pub struct Controls {
    content: Arc<Content>,
    /// By control.
    levels: Vec<Level>,
    /// By action index.
    actions: Vec<Action>,
    /// While set, angles stay as they are and the game's buttons are up.
    is_suspended: bool,
    /// The stamps of the options and the rebindings that the bindings are of.
    bound: Option<[u64; 2]>,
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
            bindings: Vec::new(),
        };
        let actions = content.input_actions.iter().map(action).collect();
        let levels = vec![Level::default(); Control::ALL.len()];
        Controls { levels, actions, is_suspended: false, bound: None, content }
    }

    /// Takes up any change to the user's options. `look` is the actions of yaw and pitch.
    pub(crate) fn bind(&mut self, info: &Information, look: [Id<InputAction>; 2]) {
        let stamps = [info.preference.stamp(), info.rebindings.stamp()];
        if self.bound.replace(stamps) == Some(stamps) {
            return;
        }
        for (id, _) in self.content.input_actions.iter() {
            let speed = if look.contains(&id) { info.preference.sensitivity } else { 1.0 };
            let factor = if id == look[1] && info.preference.invert_look { -speed } else { speed };
            let bindings = rowcast_ui::bindings(info, id).map(|(it, scale)| (it, scale * factor));
            self.actions[id.index()].bindings = bindings.collect();
        }
        self.update_buttons();
    }

    pub(crate) fn suspend(&mut self, is_suspended: bool) {
        if std::mem::replace(&mut self.is_suspended, is_suspended) != is_suspended {
            self.update_buttons();
        }
    }

    /// The control that the event would take past half way down, if any.
    pub(crate) fn pressed_by(&self, event: DeviceEvent) -> Option<Control> {
        match event {
            DeviceEvent::Motion(wheel @ (Control::WheelUp | Control::WheelDown), _) => Some(wheel),
            DeviceEvent::Level(control, level) => Some(control).filter(|&it| {
                self.levels[it as usize].depth < HELD_FROM
                    && self.beyond_dead_zone(it, level) >= HELD_FROM
            }),
            _ => None,
        }
    }

    /// Whether any control is down.
    pub(crate) fn is_touched(&self) -> bool {
        self.levels.iter().any(|it| it.depth >= HELD_FROM)
    }

    /// Each action keeps its angle and its waiting edges. It must then be bound again.
    pub(crate) fn reload(&mut self, content: Arc<Content>) {
        let old = &self.content.input_actions;
        let kept = |(id, row): (_, &InputAction)| {
            let same =
                old.find(content.input_actions.key(id)).filter(|&it| old[it].kind == row.kind);
            same.map(|it| std::mem::take(&mut self.actions[it.index()])).unwrap_or_default()
        };
        self.actions = content.input_actions.iter().map(kept).collect();
        (self.content, self.bound) = (content, None);
    }

    /// With `is_taken`, a control that goes down drives only the interface's actions.
    pub fn handle(&mut self, event: DeviceEvent, is_taken: bool) {
        match event {
            DeviceEvent::Level(control, level) => {
                let (depth, old) =
                    (self.beyond_dead_zone(control, level), self.levels[control as usize]);
                let is_taken = if old.depth == 0.0 { is_taken } else { old.is_taken };
                self.levels[control as usize] = Level { depth, is_taken };
            }
            DeviceEvent::FocusLost => self.levels.fill(Level::default()),
            DeviceEvent::Pointer(_) => {}
            DeviceEvent::Motion(control, counts) => {
                self.turn(|bound| if bound == control && !is_taken { counts } else { 0.0 });
                // To a button, a notch of the wheel is a tap.
                if matches!(control, Control::WheelUp | Control::WheelDown) {
                    self.handle(DeviceEvent::Level(control, 1.0), is_taken);
                    self.levels[control as usize].depth = 0.0;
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
            let (action, is_games) =
                (&mut self.actions[id.index()], row.kind != InputActionKind::Interface);
            let levels =
                action.bindings.iter().map(|&(it, scale)| (self.levels[it as usize], scale));
            let heard = levels.filter(|it| !is_games || !(self.is_suspended || it.0.is_taken));
            let value = heard.map(|(it, scale)| it.depth * scale).fold(0.0, f32::max).min(1.0);
            if (value >= HELD_FROM) != (action.value >= HELD_FROM) {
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
        for (id, row) in angles.filter(|_| !self.is_suspended) {
            let bindings = self.actions[id.index()].bindings.iter();
            let turn: f32 = bindings.map(|&(control, scale)| amount(control) * scale).sum();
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
        self.turn(|control| match levels[control as usize] {
            Level { depth, is_taken: false } => depth * seconds,
            _ => 0.0,
        });
        self.levels = levels;
    }

    pub(crate) fn value(&mut self, action: Id<InputAction>) -> &mut f32 {
        &mut self.actions[action.index()].value
    }

    /// The interface's actions that have gone down, or come up, since the last look.
    pub(crate) fn interface_edges(&mut self) -> Vec<(Id<InputAction>, bool)> {
        let mut edges = Vec::new();
        for (id, row) in self.content.input_actions.iter() {
            if row.kind == InputActionKind::Interface {
                edges.extend(
                    self.actions[id.index()].edges.drain(..).map(|it| (id, it >= HELD_FROM)),
                );
            }
        }
        edges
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
