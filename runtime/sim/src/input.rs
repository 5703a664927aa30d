//! A tick's input, and the edges that derive from the previous one.

use crate::rules::engine_row;
use crate::{Choice, players};
use rowcast_tables::rows::{self, InputAction, InputActionKind, Player};
use rowcast_tables::{Cell, Code, Content, Id, InfoTables, NotFinite, Problem, Rows};

/// A button is held from this value up.
pub const HELD_FROM: f32 = 0.5;
/// In halves of the picture's height: further out than any picture is wide.
pub const FURTHEST_CURSOR: f32 = 100.0;

/// The value of every action for every player, after bindings and sensitivity. A value holds until
/// it is set again.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Input {
    /// By rising player number. Values go by action index, and those past the end are 0.
    players: Vec<(u8, Vec<f32>)>,
    /// What players have chosen in the interface. Whoever runs a tick empties it afterwards.
    pub choices: Vec<(u8, Choice)>,
    /// The players whose input is late. In this tick they neither walk nor use their weapons.
    pub waiting: Vec<u8>,
}

impl Input {
    /// The input of a world's last tick, from which play goes on.
    pub fn resumed(info: &InfoTables) -> Input {
        let mut input = Input::default();
        for player in players::present(info) {
            input.values_mut(player.number as u8);
            for row in info.inputs.iter().filter(|row| row.player == player.id) {
                input.set(player.number as u8, row.action, row.value);
            }
        }
        input
    }

    /// Checks what a file or a program asks for, and gives the action.
    pub fn check(content: &Content, action: &str, value: f32) -> Result<Id<InputAction>, Problem> {
        let actions = &content.input_actions;
        let quoted = Cell::Text(action).quoted();
        let for_tick = || {
            actions
                .iter()
                .filter(|(_, it)| it.kind != InputActionKind::Interface)
                .map(|(id, _)| actions.key(id))
        };
        let id = actions.find(action).ok_or_else(|| {
            Problem::new(Code::UnknownKey, format!("there is no input action {quoted}"))
                .column("action")
                .help(format!("the actions are {}", for_tick().collect::<Vec<_>>().join(", ")))
                .suggest(action, for_tick())
        })?;
        Input::check_value(content, id, value).map(|()| id)
    }

    pub fn check_value(content: &Content, id: Id<InputAction>, value: f32) -> Result<(), Problem> {
        let actions = &content.input_actions;
        let quoted = || Cell::Text(actions.key(id)).quoted();
        let (column, message) = match actions[id].kind {
            InputActionKind::Interface => {
                ("action", format!("{} belongs to the interface, and no tick sees it", quoted()))
            }
            InputActionKind::Button if !(0.0..=1.0).contains(&value) => (
                "value",
                format!("{} is a button, so its value must be from 0 to 1, not {value}", quoted()),
            ),
            InputActionKind::Angle if !value.is_finite() => {
                ("value", format!("{} must be a finite angle", quoted()))
            }
            InputActionKind::Position if !(-FURTHEST_CURSOR..=FURTHEST_CURSOR).contains(&value) => {
                (
                    "value",
                    format!("{} must be within {FURTHEST_CURSOR} of 0, not {value}", quoted()),
                )
            }
            _ => return Ok(()),
        };
        Err(Problem::new(Code::FailedCheck, message).column(column))
    }

    fn values_mut(&mut self, player: u8) -> &mut Vec<f32> {
        let position = self
            .players
            .binary_search_by_key(&player, |(number, _)| *number)
            .unwrap_or_else(|position| {
                self.players.insert(position, (player, Vec::new()));
                position
            });
        &mut self.players[position].1
    }

    pub fn set(&mut self, player: u8, action: Id<InputAction>, value: f32) {
        let values = self.values_mut(player);
        values.resize(values.len().max(action.index() + 1), 0.0);
        values[action.index()] = value;
    }

    /// Gives a player the values that they have in another.
    pub fn copy(&mut self, player: u8, from: &Input) {
        let values = from.players.iter().find(|it| it.0 == player).map(|it| it.1.clone());
        *self.values_mut(player) = values.unwrap_or_default();
    }

    /// It speaks for the player no more.
    pub fn remove(&mut self, player: u8) {
        self.players.retain(|it| it.0 != player);
    }

    pub(crate) fn waits_for(&self, player: &Player) -> bool {
        self.waiting.contains(&(player.number as u8))
    }

    pub fn value(&self, player: u8, action: Id<InputAction>) -> f32 {
        let values = self.players.iter().find(|(number, _)| *number == player);
        values.and_then(|(_, values)| values.get(action.index()).copied()).unwrap_or(0.0)
    }

    /// The numbers of the players that it speaks for.
    pub fn players(&self) -> impl Iterator<Item = u8> {
        self.players.iter().map(|(number, _)| *number)
    }

    /// A button in this tick, against the `previous` tick's rows.
    pub fn button(
        &self,
        player: &Player,
        action: Id<InputAction>,
        previous: &Rows<rows::Input>,
    ) -> Button {
        let held = self.value(player.number as u8, action) >= HELD_FROM;
        let was_held = previous.get(&(player.id, action)).is_some_and(|row| row.value >= HELD_FROM);
        Button { pressed: held && !was_held, held, released: was_held && !held }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Button {
    pub pressed: bool,
    pub held: bool,
    pub released: bool,
}

/// The actions that the engine itself reads, looked up once.
#[derive(Clone, Copy, Debug)]
pub struct StandardActions {
    pub forward: Id<InputAction>,
    pub back: Id<InputAction>,
    pub left: Id<InputAction>,
    pub right: Id<InputAction>,
    pub run: Id<InputAction>,
    pub jump: Id<InputAction>,
    pub using: Id<InputAction>,
    pub fire: Id<InputAction>,
    pub reload: Id<InputAction>,
    pub next_weapon: Id<InputAction>,
    pub previous_weapon: Id<InputAction>,
    /// By slot, from 1.
    pub weapons: [Id<InputAction>; 9],
    pub cursor: [Id<InputAction>; 2],
    pub yaw: Id<InputAction>,
    pub pitch: Id<InputAction>,
    pub pause: Id<InputAction>,
    pub quit: Id<InputAction>,
}

impl StandardActions {
    pub(crate) fn new(content: &Content) -> Result<Self, Problem> {
        let find = |key: &str| engine_row(&content.input_actions, "db_input_action", key);
        let mut weapons = [find("weapon_1")?; 9];
        for (slot, action) in (1..).zip(&mut weapons) {
            *action = find(&format!("weapon_{slot}"))?;
        }
        Ok(StandardActions {
            forward: find("forward")?,
            back: find("back")?,
            left: find("left")?,
            right: find("right")?,
            run: find("run")?,
            jump: find("jump")?,
            using: find("use")?,
            fire: find("fire")?,
            reload: find("reload")?,
            next_weapon: find("next_weapon")?,
            previous_weapon: find("previous_weapon")?,
            weapons,
            cursor: [find("cursor_x")?, find("cursor_y")?],
            yaw: find("yaw")?,
            pitch: find("pitch")?,
            pause: find("pause")?,
            quit: find("quit")?,
        })
    }
}

/// Keeps this tick's input as rows, for the next tick's edges.
pub(crate) fn remember(
    content: &Content,
    info: &mut InfoTables,
    input: &Input,
) -> Result<(), NotFinite> {
    for number in input.players() {
        let Some(player) = players::numbered(&info.players, number) else {
            continue;
        };
        for (action, _) in content.input_actions.iter() {
            match input.value(number, action) {
                0.0 => drop(info.inputs.remove(&(player.id, action))),
                value => info.inputs.put(rows::Input::new(player.id, action, value))?,
            }
        }
    }
    Ok(())
}
