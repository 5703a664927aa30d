//! The controls that drive an action: the game's bindings, or those that the user has put in their
//! place.

use crate::Done;
use rowcast_tables::rows::{
    Binding, BindingControl as Control, InputAction, Rebinding, RebindingDevice as Device,
};
use rowcast_tables::{Id, Information, List, Scrap};

pub fn device_of(control: Control) -> Device {
    let is_on_pad = control.word().starts_with("pad_") || control.word().contains("_stick_");
    if is_on_pad { Device::Gamepad } else { Device::Keyboard }
}

/// Each with its scale.
pub fn bindings(
    info: &Information,
    action: Id<InputAction>,
) -> impl Iterator<Item = (Control, f32)> {
    let own = info.content().bindings.children(Binding::ACTION, action).iter();
    let is_kept = move |it: &&Binding| {
        it.scale != 0.0 && info.rebindings.get(&(action, device_of(it.control))).is_none()
    };
    let chosen = info.rebindings.within(move |key| key.0.cmp(&action));
    let chosen = chosen
        .flat_map(|it| it.controls.iter())
        .filter_map(|word| Control::ALL.iter().find(|it| it.word() == word).map(|&it| (it, 1.0)));
    own.filter(is_kept).map(|it| (it.control, it.scale)).chain(chosen)
}

pub fn controls_on(
    info: &Information,
    action: Id<InputAction>,
    device: Device,
) -> impl Iterator<Item = Control> {
    bindings(info, action).map(|it| it.0).filter(move |&it| device_of(it) == device)
}

/// Any other listed action loses the control. One that is left with none takes this one's old.
pub fn rebind(info: &mut Information, action: Id<InputAction>, control: Control) -> Done {
    let (content, device) = (info.content().clone(), device_of(control));
    let set = |info: &mut Information, action, controls: &[Control]| {
        let mut row = Rebinding::new(action, device);
        row.controls =
            List::new(&controls.iter().map(|it| it.word()).collect::<Vec<_>>().join(","));
        info.rebindings.put(row)
    };
    let mut freed = controls_on(info, action, device).find(|&it| it != control);
    for (other, _) in content.input_actions.iter().filter(|it| it.0 != action && it.1.number > 0) {
        let mut controls = Vec::from_iter(controls_on(info, other, device));
        if controls.contains(&control) {
            controls.retain(|&it| it != control);
            controls.extend(freed.take_if(|_| controls.is_empty()));
            set(info, other, &controls)?;
        }
    }
    set(info, action, &[control])
}

/// `key_w` makes `W`, and `shift_left` makes `Shift left`.
pub fn plain_name(control: Control) -> Scrap {
    let word = control.word().trim_start_matches("key_").trim_start_matches("digit_");
    let mut name = Scrap::default();
    name.extend(word.chars().map(|it| if it == '_' { ' ' } else { it }));
    name[..1].make_ascii_uppercase();
    name
}
