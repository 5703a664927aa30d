//! The whole of the editor's window: where each panel lies, and which has the keys.

mod bars;
mod commands;

use crate::panels::{self, Console, Inspector, Leaving, Lists, Table};
use crate::picker::{Picked, Picker, fitting};
use crate::play::Play;
use crate::viewport::Viewport;
use crate::work::{Wish, Work};
use egui::{CentralPanel, FocusDirection, Panel, Popup, Ui};
use rowcast_author::{Choice, Desk};
use rowcast_host::Screen;
use std::time::Duration;

pub struct Studio {
    pub work: Work,
    pub viewport: Viewport,
    pub play: Option<Play>,
    pub leaving: Leaving,
    /// Of a frame. Only that one is drawn, and only in that does time pass.
    pub is_last_pass: bool,
    /// Whether the Escape that is on its way has freed the mouse, and so done its work.
    pub is_escaping: bool,
    /// Whether a game in play opens a sound device.
    pub has_sound: bool,
    /// A game that is to start once all is built, with whether it does so at the camera.
    wanted_play: Option<bool>,
    lists: Lists,
    table: Table,
    inspector: Inspector,
    console: Console,
    tab: Tab,
    /// Whether the lower panel has the keys, and not the viewport; and whether it has all the room.
    is_below: bool,
    is_large: bool,
    /// For opening a table by its name.
    finder: Option<Picker>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Table,
    Problems,
    Console,
}

impl Studio {
    pub fn new(desk: Desk) -> Studio {
        let (viewport, lists, table, inspector, console) = Default::default();
        Studio {
            work: Work::new(desk),
            play: None,
            leaving: Leaving::No,
            is_last_pass: true,
            is_escaping: false,
            has_sound: false,
            wanted_play: None,
            tab: Tab::Table,
            is_below: false,
            is_large: false,
            finder: None,
            viewport,
            lists,
            table,
            inspector,
            console,
        }
    }

    /// Takes in what has happened off the window. Gives whether anything has.
    pub fn attend(&mut self) -> bool {
        let desk = &mut self.work.desk;
        let has_news = desk.attend() || !desk.news.is_empty();
        self.table.is_unmarked |= has_news;
        self.work.notice = desk.news.drain(..).next_back().or(self.work.notice.take());
        if let Some((play, built)) =
            self.play.as_mut().zip(desk.built.as_ref()).filter(|_| has_news)
        {
            play.reload(built);
        }
        if let Some(is_here) = self.wanted_play.take_if(|_| desk.progress().is_none()) {
            self.start_play(is_here);
        }
        has_news
    }

    pub fn is_busy(&self) -> bool {
        self.work.desk.progress().is_some()
            || self.console.is_busy() && self.tab == Tab::Console
            || self.wanted_play.is_some()
    }

    /// A game that fails is paused, so that its rows can be looked at.
    pub fn run_game(&mut self, time: Duration, screen: &mut dyn Screen) {
        let Some(play) = &mut self.play else { return };
        if let Err(problem) = play.frame(time, screen) {
            play.problems.extend((!play.problems.contains(&problem)).then(|| problem.clone()));
            self.work.notice = Some(play.pause(true).and(Err(problem)));
        }
        play.session
            .faults
            .printed
            .drain(..)
            .next_back()
            .into_iter()
            .for_each(|it| self.work.say(it));
        self.play.take_if(|it| it.session.has_quit);
    }

    /// Draws the viewport's picture, if it `is_blank` or out of date.
    pub fn draw(&mut self, screen: &mut dyn Screen, is_blank: bool) {
        self.viewport.is_stale |= is_blank || self.play.is_some();
        match self.play {
            Some(_) if is_blank => self.run_game(Duration::ZERO, screen),
            Some(_) => {}
            None => {
                let drawn = self.viewport.draw(screen);
                self.work.keep(drawn);
            }
        }
    }

    pub fn ask_to_leave(&mut self) {
        if self.work.end_entry() {
            (self.play, self.work.notice, self.leaving) = (None, None, Leaving::Asking);
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let context = ui.ctx().clone();
        let is_asking = self.leaving != Leaving::No || !self.work.desk.clashes().is_empty();
        let is_picking = self.work.entry.is_some()
            || self.finder.is_some()
            || self.viewport.is_picking()
            || Popup::is_any_open(&context);
        let is_typing = context.text_edit_focused();
        if !is_typing {
            context.memory_mut(|it| it.move_focus(FocusDirection::None));
        }
        let is_playing = self.play.as_ref().is_some_and(|it| it.has_controls);
        self.ask(ui);
        if !is_asking && self.work.entry.is_some() {
            self.take_endings(ui);
        } else if !is_asking && !is_picking && !self.viewport.is_dragging() {
            self.take_shortcuts(ui, is_playing, is_typing);
        }
        let has_keys = !(is_asking || is_picking || is_typing || is_playing);
        let followed = self.viewport.follow(&self.work.desk);
        self.work.keep(followed);
        self.grant_wish();

        Panel::top("bar").show(ui, |ui| self.bar(ui));
        Panel::bottom("status").show(ui, |ui| self.status(ui));
        let has_level = self.viewport.level.is_some();
        let width = ui.available_width();
        Panel::left("lists").default_size(190.0).max_size(width * 0.2).show(ui, |ui| {
            self.lists.show(ui, &mut self.work, has_level.then_some(&self.viewport.things))
        });
        if let Some(listing) = self.work.desk.tables().listing(&self.work.spot.table) {
            self.table.follow(&mut self.work, &listing);
        }
        Panel::right("inspector")
            .default_size(250.0)
            .min_size(120.0)
            .max_size(width * 0.3)
            .show(ui, |ui| self.inspector.show(ui, &mut self.work, &self.table.faults));
        if has_level && !self.is_large {
            let lower = Panel::bottom("lower")
                .resizable(true)
                .default_size(220.0)
                .min_size(130.0)
                .show(ui, |ui| self.lower(ui, has_keys && self.is_below));
            let has_keys = has_keys && !self.is_below;
            CentralPanel::no_frame().show(ui, |ui| {
                self.viewport.show(
                    ui,
                    &mut self.work,
                    self.play.as_ref(),
                    (has_keys, self.is_last_pass),
                )
            });
            self.follow_presses(ui, lower.response.rect, is_picking || is_asking);
        } else {
            (self.viewport.rect, self.is_below) = (None, true);
            self.viewport.end_drag();
            CentralPanel::default().show(ui, |ui| self.lower(ui, has_keys));
        }
    }

    /// All that lies over the panels.
    fn ask(&mut self, ui: &Ui) {
        if !self.work.desk.clashes().is_empty() {
            self.play.iter_mut().for_each(|it| drop(it.give_controls(false)));
            panels::clash(ui.ctx(), &mut self.work);
        } else if self.leaving == Leaving::Asking {
            self.leaving = panels::leaving(ui.ctx(), &mut self.work);
        }
        if let Some(key) = self.work.show_entry(ui.ctx()) {
            self.table.entry_ended(&mut self.work, key);
            self.inspector.entry_ended(key);
        }
        let tables = |text: &str| {
            let all = panels::table_names(&self.work.desk).into_iter();
            fitting(all.map(|it| Choice { text: it.name.clone(), hint: it.comment.clone() }), text)
        };
        if let Some(picked) = self.finder.as_mut().and_then(|it| it.show(ui.ctx(), tables)) {
            self.finder = None;
            if let Picked::Text(Some(name), Some(_)) = picked {
                let found = self.work.desk.tables().catalogue().find(&name);
                self.work.keep(found).into_iter().for_each(|_| self.work.jump(&name, None, None));
            }
        }
    }

    fn grant_wish(&mut self) {
        match self.work.wish.take() {
            Some(Wish::Grid) => (self.tab, self.is_below) = (Tab::Table, true),
            Some(Wish::Viewport) => {
                (self.is_below, self.is_large) = (false, false);
                self.viewport.visit(&self.work);
            }
            None => {}
        }
    }

    /// The keys go where the last press was. Those of the viewport are the game's while that plays.
    fn follow_presses(&mut self, ui: &Ui, lower: egui::Rect, is_covered: bool) {
        let pressed = ui.input(|it| {
            it.pointer.press_origin().filter(|_| it.pointer.any_pressed() && !is_covered)
        });
        let Some(point) = pressed else { return };
        let is_inside = self.viewport.rect.is_some_and(|it| it.contains(point));
        // The bars and the inspector leave them where they are.
        self.is_below =
            lower.contains(point) || self.is_below && !is_inside && point.x > lower.left();
        let given =
            self.play.iter_mut().try_for_each(|it| it.give_controls(is_inside && !it.is_paused));
        self.work.keep(given);
    }

    fn lower(&mut self, ui: &mut Ui, has_keys: bool) {
        let of_play = self.play.as_ref().map_or(&[][..], |it| &it.problems);
        ui.horizontal(|ui| {
            let count = self.work.desk.problems.len() + of_play.len();
            let problems =
                if count == 0 { "Problems".into() } else { format!("Problems ({count})") };
            for (tab, name) in
                [(Tab::Table, "Table"), (Tab::Problems, &problems), (Tab::Console, "SQL")]
            {
                ui.selectable_value(&mut self.tab, tab, name);
            }
            if self.viewport.level.is_some() {
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    ui.toggle_value(&mut self.is_large, "Large")
                        .on_hover_text("In place of the viewport (F11)");
                });
            }
        });
        let info = self
            .play
            .as_ref()
            .map(|it| &it.session.world)
            .or(self.viewport.world.as_ref())
            .map(|it| &it.info);
        match self.tab {
            Tab::Table => self.table.show(ui, &mut self.work, info, has_keys),
            Tab::Problems => panels::problems(ui, &mut self.work, of_play),
            Tab::Console => {
                let built = self
                    .play
                    .as_ref()
                    .map(|it| it.built.clone())
                    .or_else(|| self.work.desk.built.clone());
                self.console.show(
                    ui,
                    &mut self.work,
                    built.as_ref().map(|it| (it, info)),
                    has_keys,
                );
            }
        }
    }
}
