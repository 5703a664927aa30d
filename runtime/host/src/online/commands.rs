//! One player's input to a command, and back.

use rowcast_online::{Command, Pick};
use rowcast_sim::{Choice, ChoiceKind, Input};
use rowcast_tables::rows::InputActionKind;
use rowcast_tables::{Code, Content, Problem};

/// What takes the player's values in `sent` to those of `own` in `input`.
pub fn change(
    content: &Content,
    (input, own): (&Input, u8),
    (sent, player): (&Input, u8),
) -> Command {
    let actions = content.input_actions.iter().map(|it| it.0);
    let changed = actions.filter(|&it| input.value(own, it) != sent.value(player, it));
    let values = changed.map(|it| (it.index() as u32, input.value(own, it)));
    Command { values: values.collect(), picks: Vec::new() }
}

pub fn pick(choice: &Choice) -> Pick {
    Pick {
        action: choice.action(),
        value: choice.value,
        row: choice.row.as_deref().map(Into::into),
    }
}

/// It is held to all that an input file is.
pub fn obey(
    content: &Content,
    command: &Command,
    input: &mut Input,
    player: u8,
) -> Result<(), Problem> {
    let unknown = |what| Problem::new(Code::UnknownKey, format!("there is no such {what}"));
    for &(index, value) in &command.values {
        let (action, _) =
            content.input_actions.iter().nth(index as usize).ok_or_else(|| unknown("action"))?;
        Input::check_value(content, action, value)?;
        input.set(player, action, value);
    }
    for Pick { action, value, row } in &command.picks {
        let choice = Choice::read(content, action, *value, row.as_deref()).ok().flatten();
        let choice = choice.filter(|it| it.kind != ChoiceKind::Save);
        input.choices.push((player, choice.ok_or_else(|| unknown("choice"))?));
    }
    Ok(())
}

/// Gives a player the values that they have in `from`; with `rests`, but for their buttons.
pub fn copy(content: &Content, from: &Input, to: &mut Input, (player, rests): (u8, bool)) {
    to.copy(player, from);
    if rests {
        let buttons =
            content.input_actions.iter().filter(|it| it.1.kind == InputActionKind::Button);
        buttons.for_each(|it| to.set(player, it.0, 0.0));
    }
}
