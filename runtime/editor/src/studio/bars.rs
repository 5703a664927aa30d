//! The bar of commands at the top, and the line of news at the bottom.

use super::commands::Command;
use super::{Studio, Tab};
use crate::panels;
use crate::style::{ERROR, FAINT, colour_of, in_words};
use egui::{Align, Button, Label, Layout, RichText, Ui};
use rowcast_tables::counted;

impl Studio {
    fn button(
        &mut self,
        ui: &mut Ui,
        command: Command,
        (name, about): (&str, &str),
        is_enabled: bool,
    ) {
        let keys = command.keys().map(|it| ui.ctx().format_shortcut(&it)).unwrap_or_default();
        if ui
            .add_enabled(is_enabled, Button::new(name))
            .on_hover_text(format!("{about} ({keys})"))
            .clicked()
        {
            self.obey(ui, command);
        }
    }

    pub(super) fn bar(&mut self, ui: &mut Ui) {
        ui.add_space(2.0);
        ui.horizontal_wrapped(|ui| {
            let unsaved = Vec::from_iter(self.work.desk.unsaved()).join(", ");
            self.button(
                ui,
                Command::Save,
                ("Save", &format!("Write {unsaved}")),
                !unsaved.is_empty(),
            );
            for (at, (command, name)) in
                [(Command::Undo, "Undo"), (Command::Redo, "Redo")].into_iter().enumerate()
            {
                let step = self.work.desk.steps()[at].map(|it| format!("{name} {it}"));
                self.button(ui, command, (name, step.as_deref().unwrap_or(name)), step.is_some());
            }
            self.button(ui, Command::Open, ("Open table…", "Find a table by its name"), true);
            ui.separator();
            let (has_level, is_paused) =
                (self.viewport.level.is_some(), self.play.as_ref().map(|it| it.is_paused));
            let play = if is_paused.is_some() {
                ("■ Stop", "End the game")
            } else {
                ("▶ Play", "Play this level from its start")
            };
            self.button(ui, Command::Play, play, has_level);
            self.button(
                ui,
                Command::PlayHere,
                ("Play here", "Play from where the camera is"),
                has_level,
            );
            let pause = if is_paused == Some(true) {
                ("Resume", "Let time go on")
            } else {
                ("Pause", "Stop time")
            };
            self.button(ui, Command::Pause, pause, is_paused.is_some());
            self.button(ui, Command::Step, ("Step", "Run one tick"), is_paused.is_some());
            self.play
                .iter()
                .for_each(|it| drop(ui.colored_label(FAINT, format!("tick {}", it.session.now()))));
        });
        panels::offer(ui, &mut self.work);
        ui.add_space(1.0);
    }

    pub(super) fn status(&mut self, ui: &mut Ui) {
        let desk = &self.work.desk;
        let errors = desk
            .problems
            .iter()
            .chain(self.play.iter().flat_map(|it| &it.problems))
            .filter(|it| it.is_error())
            .count();
        let line = |ui: &mut Ui| {
            if desk.unsaved().len() > 0 {
                ui.label(format!("{} unsaved", counted(desk.unsaved().len(), "file")));
            }
            if errors > 0
                && ui
                    .link(RichText::new(counted(errors, "error")).color(ERROR))
                    .on_hover_text("The picture is of the last build that had none")
                    .clicked()
            {
                self.tab = Tab::Problems;
            }
            if let Some(step) = desk.progress() {
                ui.colored_label(FAINT, if step.is_empty() { "building".into() } else { step });
            }
            let notice = match &self.work.notice {
                Some(Err(problem)) => RichText::new(in_words(problem)).color(colour_of(problem)),
                Some(Ok(words)) if !words.is_empty() => RichText::new(words),
                _ if self.is_below => RichText::new("Type to change a cell. F12 goes to the row that it names, and Alt+Left back. Right-click for more.").color(FAINT),
                _ => RichText::new("Click to choose. Drag with the right button to look; W A S D Q E fly; F goes to what is chosen; Ctrl+N adds.").color(FAINT),
            };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(notice).truncate())
            });
        };
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), line));
    }
}
