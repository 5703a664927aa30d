//! The commands that hold everywhere in the window, with their keys.

use super::{Studio, Tab};
use crate::panels::{Console, Table};
use crate::picker::Picker;
use crate::play::Play;
use egui::{Key, KeyboardShortcut, Modifiers, Rect, Ui, vec2};
use rowcast_host::{App, DeviceEvent};
use rowcast_tables::rows::BindingControl as Control;
use rowcast_tables::{Code, Problem};

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Save,
    Undo,
    Redo,
    /// Or stop.
    Play,
    PlayHere,
    Pause,
    Step,
    Open,
    Filter,
    Console,
    Problems,
    Large,
    Back,
    Forward,
    Leave,
}

const COMMAND_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// Of two with one key, that with more modifiers is first.
const KEYS: [(Command, Modifiers, Key); 16] = [
    (Command::Play, Modifiers::NONE, Key::F5),
    (Command::PlayHere, Modifiers::NONE, Key::F6),
    (Command::Pause, Modifiers::NONE, Key::F7),
    (Command::Step, Modifiers::NONE, Key::F8),
    (Command::Save, Modifiers::COMMAND, Key::S),
    (Command::Redo, Modifiers::COMMAND, Key::Y),
    (Command::Redo, COMMAND_SHIFT, Key::Z),
    (Command::Undo, Modifiers::COMMAND, Key::Z),
    (Command::Open, Modifiers::COMMAND, Key::T),
    (Command::Filter, Modifiers::COMMAND, Key::F),
    (Command::Console, Modifiers::COMMAND, Key::L),
    (Command::Problems, Modifiers::COMMAND, Key::E),
    (Command::Large, Modifiers::NONE, Key::F11),
    (Command::Back, Modifiers::ALT, Key::ArrowLeft),
    (Command::Forward, Modifiers::ALT, Key::ArrowRight),
    (Command::Leave, Modifiers::COMMAND, Key::Q),
];

impl Command {
    pub fn keys(self) -> Option<KeyboardShortcut> {
        KEYS.iter().find(|it| it.0 == self).map(|it| KeyboardShortcut::new(it.1, it.2))
    }
}

impl Studio {
    /// A game that has the controls leaves only the keys of play, and a field keeps its own.
    pub(super) fn take_shortcuts(&mut self, ui: &Ui, is_playing: bool, is_typing: bool) {
        use Command::{Back, Forward, Pause, Play, PlayHere, Redo, Step, Undo};
        let is_free = |it: Command| {
            matches!(it, Play | PlayHere | Pause | Step)
                || !(is_playing || is_typing && matches!(it, Undo | Redo | Back | Forward))
        };
        let pressed = KEYS
            .iter()
            .find(|it| is_free(it.0) && ui.input_mut(|input| input.consume_key(it.1, it.2)));
        pressed.into_iter().for_each(|it| self.obey(ui, it.0));
        // The first Escape frees the mouse. The next is the game's, and opens its menu.
        if ui.input(|it| it.key_pressed(Key::Escape))
            && !std::mem::take(&mut self.is_escaping)
            && !is_playing
            && !self.is_below
        {
            let sent = self.play.iter_mut().filter(|it| !it.is_paused).try_for_each(|play| {
                play.give_controls(true)?;
                [1.0, 0.0]
                    .into_iter()
                    .try_for_each(|it| play.session.handle(DeviceEvent::Level(Control::Escape, it)))
            });
            self.work.keep(sent);
        }
    }

    /// These end the cell that is being typed into, and then do their work.
    pub(super) fn take_endings(&mut self, ui: &Ui) {
        let is_ending = |it: Command| matches!(it, Command::Save | Command::Leave);
        let pressed = KEYS
            .iter()
            .find(|it| is_ending(it.0) && ui.input_mut(|input| input.consume_key(it.1, it.2)));
        if let Some((command, ..)) = pressed.filter(|_| self.work.end_entry()) {
            self.obey(ui, *command);
        }
    }

    pub(super) fn obey(&mut self, ui: &Ui, command: Command) {
        let played = match (command, &mut self.play) {
            (Command::Pause, Some(play)) => play.pause(!play.is_paused),
            (Command::Step, Some(play)) => play.step(),
            _ => Ok(()),
        };
        self.work.keep(played);
        if matches!(command, Command::Play | Command::PlayHere | Command::Pause) {
            ui.memory_mut(|it| it.stop_text_input());
        }
        match command {
            Command::Pause | Command::Step => {}
            Command::Save => drop(self.work.save()),
            Command::Undo | Command::Redo => self.work.undo(command == Command::Redo),
            Command::Play if self.play.is_some() || self.wanted_play.is_some() => {
                (self.play, self.wanted_play) = (None, None)
            }
            Command::Play | Command::PlayHere => {
                self.wanted_play = Some(command == Command::PlayHere)
            }
            Command::Open => {
                let rect = Rect::from_center_size(
                    ui.max_rect().center_top() + vec2(0.0, 80.0),
                    vec2(560.0, 20.0),
                );
                self.finder.insert(Picker::new(rect, String::new(), None)).hint =
                    "Open a table".into();
            }
            Command::Filter => {
                (self.tab, self.is_below) = (Tab::Table, true);
                Table::focus_filter(ui);
            }
            Command::Console => {
                (self.tab, self.is_below) = (Tab::Console, true);
                Console::focus(ui);
            }
            Command::Problems => self.tab = Tab::Problems,
            Command::Large => self.is_large = !self.is_large,
            Command::Back | Command::Forward => {
                self.work.go(usize::from(command == Command::Forward))
            }
            Command::Leave => self.ask_to_leave(),
        }
    }

    pub(super) fn start_play(&mut self, is_here: bool) {
        let (desk, camera) = (&self.work.desk, self.viewport.camera);
        let started = match (&desk.built, &self.viewport.level) {
            _ if desk.problems.has_errors() => {
                self.tab = Tab::Problems;
                Err(Problem::new(
                    Code::Editing,
                    "the game has errors, and cannot be played until they are mended",
                ))
            }
            (Some(built), Some(level)) => {
                Play::start(built, level, is_here.then_some((camera.eye, camera.yaw)))
            }
            _ => Err(Problem::new(Code::NoLevel, "the game has no level to play")
                .help("add a row to init_level")),
        };
        if let Some(mut play) = self.work.keep(started) {
            play.session.sounds.wants_device = self.has_sound;
            (self.play, self.is_below, self.is_large) = (Some(play), false, false);
            self.work
                .say("Escape frees the mouse, and a click in the picture gives it back. F5 stops.");
        }
    }
}
