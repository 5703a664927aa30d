//! The names that `db_binding` has for the controls of winit and gilrs.

use crate::DeviceEvent;
use gilrs::{Axis, Button, EventType};
use rowcast_tables::rows::BindingControl as Control;
use winit::event::{MouseButton, MouseScrollDelta};
use winit::keyboard::KeyCode;

pub fn key(code: KeyCode) -> Option<Control> {
    macro_rules! alike {
        ($($name:ident)*) => {
            match code {
                $(KeyCode::$name => Some(Control::$name),)*
                _ => None,
            }
        };
    }
    alike! {
        KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM KeyN KeyO KeyP KeyQ KeyR
        KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6
        Digit7 Digit8 Digit9 F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 ArrowUp ArrowDown ArrowLeft
        ArrowRight Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown ShiftLeft
        ShiftRight ControlLeft ControlRight AltLeft AltRight CapsLock Pause Backquote Minus Equal
        BracketLeft BracketRight Backslash IntlBackslash Semicolon Quote Comma Period Slash Numpad0
        Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 NumpadAdd
        NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter
    }
}

pub fn mouse_button(button: MouseButton) -> Option<Control> {
    match button {
        MouseButton::Left => Some(Control::MouseLeft),
        MouseButton::Right => Some(Control::MouseRight),
        MouseButton::Middle => Some(Control::MouseMiddle),
        MouseButton::Back => Some(Control::MouseBack),
        MouseButton::Forward => Some(Control::MouseForward),
        MouseButton::Other(_) => None,
    }
}

pub fn wheel(delta: MouseScrollDelta) -> Option<DeviceEvent> {
    const PIXELS_A_NOTCH: f32 = 40.0;
    let notches = match delta {
        MouseScrollDelta::LineDelta(_, lines) => lines,
        MouseScrollDelta::PixelDelta(pixels) => pixels.y as f32 / PIXELS_A_NOTCH,
    };
    let control = if notches > 0.0 { Control::WheelUp } else { Control::WheelDown };
    (notches != 0.0).then_some(DeviceEvent::Motion(control, notches.abs()))
}

const PAD_BUTTONS: [(Button, Control); 16] = [
    (Button::South, Control::PadSouth),
    (Button::East, Control::PadEast),
    (Button::West, Control::PadWest),
    (Button::North, Control::PadNorth),
    (Button::LeftTrigger, Control::PadLeftBumper),
    (Button::RightTrigger, Control::PadRightBumper),
    (Button::LeftTrigger2, Control::PadLeftTrigger),
    (Button::RightTrigger2, Control::PadRightTrigger),
    (Button::Select, Control::PadSelect),
    (Button::Start, Control::PadStart),
    (Button::DPadUp, Control::PadUp),
    (Button::DPadDown, Control::PadDown),
    (Button::DPadLeft, Control::PadLeft),
    (Button::DPadRight, Control::PadRight),
    (Button::LeftThumb, Control::LeftStickPress),
    (Button::RightThumb, Control::RightStickPress),
];

/// Each axis, with the controls of its negative and positive halves.
const PAD_AXES: [(Axis, Control, Control); 4] = [
    (Axis::LeftStickX, Control::LeftStickLeft, Control::LeftStickRight),
    (Axis::LeftStickY, Control::LeftStickDown, Control::LeftStickUp),
    (Axis::RightStickX, Control::RightStickLeft, Control::RightStickRight),
    (Axis::RightStickY, Control::RightStickDown, Control::RightStickUp),
];

pub fn gamepad(event: EventType) -> impl Iterator<Item = DeviceEvent> {
    let (button, axis, gone) = match event {
        EventType::ButtonChanged(button, level, _) => (Some((button, level)), None, false),
        EventType::AxisChanged(axis, position, _) => (None, Some((axis, position)), false),
        other => (None, None, other == EventType::Disconnected),
    };
    pad_levels(button, axis, gone)
}

/// A pad that is `gone` lets go of everything.
fn pad_levels(
    button: Option<(Button, f32)>,
    axis: Option<(Axis, f32)>,
    gone: bool,
) -> impl Iterator<Item = DeviceEvent> {
    fn level<T: PartialEq>(changed: Option<(T, f32)>, part: T, gone: bool) -> Option<f32> {
        changed.filter(|(which, _)| *which == part).map(|(_, level)| level).or(gone.then_some(0.0))
    }
    let buttons = PAD_BUTTONS
        .into_iter()
        .filter_map(move |(part, it)| Some((it, level(button, part, gone)?)));
    let axes = PAD_AXES.into_iter().filter_map(move |(part, low, high)| {
        level(axis, part, gone)
            .map(|position| [(low, (-position).max(0.0)), (high, position.max(0.0))])
    });
    buttons.chain(axes.flatten()).map(|(control, level)| DeviceEvent::Level(control, level))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_drives_one_half_of_its_axis_and_frees_the_other() {
        let events: Vec<_> = pad_levels(None, Some((Axis::LeftStickY, -0.75)), false).collect();
        let expected = [(Control::LeftStickDown, 0.75), (Control::LeftStickUp, 0.0)];
        assert_eq!(events, expected.map(|(control, level)| DeviceEvent::Level(control, level)));
    }

    #[test]
    fn an_unplugged_pad_lets_go_of_every_pad_control() {
        let events: Vec<_> = gamepad(EventType::Disconnected).collect();
        let is_on_pad = |control: &&Control| {
            control.word().starts_with("pad_") || control.word().contains("_stick_")
        };
        for &control in Control::ALL.iter().filter(is_on_pad) {
            assert!(events.contains(&DeviceEvent::Level(control, 0.0)), "{control:?}");
        }
    }
}
