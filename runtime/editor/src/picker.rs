//! A field to type into, over all else, with a list of the choices that fit what is typed.

use crate::style::{ERROR, FAINT, FONT, ROW, TEXT};
use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::{
    Area, Color32, Context, Frame, Id, Key, Modifiers, Order, Rect, ScrollArea, TextEdit,
    TextFormat, Ui,
};
use rowcast_author::Choice;
use rowcast_tables::Kind;

/// More would not be read.
pub const MOST_CHOICES: usize = 200;

pub struct Picker {
    pub text: String,
    pub hint: String,
    pub kind: Kind,
    /// Why the last answer was refused.
    pub error: Option<String>,
    /// The text that it has unless the user changes it.
    first: String,
    rect: Rect,
    /// With the text that they are for.
    choices: Option<(String, Vec<Choice>)>,
    lit: Option<usize>,
    is_new: bool,
    /// Until then, the field forgets what is selected in it.
    has_had_keys: bool,
}

pub enum Picked {
    /// With the key that took it, if one did. The text is none if it is as it was.
    Text(Option<String>, Option<Key>),
    Nothing,
}

impl Picker {
    /// Unless something has been `typed` already, all of the first text is selected.
    pub fn new(rect: Rect, first: String, typed: Option<String>) -> Picker {
        let (text, hint) = (typed.unwrap_or_else(|| first.clone()), String::new());
        Picker {
            text,
            hint,
            kind: Kind::Plain,
            error: None,
            first,
            rect,
            choices: None,
            lit: None,
            is_new: true,
            has_had_keys: false,
        }
    }

    /// None if it is as it was.
    pub fn typed(&self) -> Option<String> {
        (self.text != self.first).then(|| self.text.clone())
    }

    /// The items of a list but its last, and that.
    fn parts(&self) -> (&str, &str) {
        self.text.split_at(
            self.text.rfind(',').filter(|_| self.kind == Kind::List).map_or(0, |it| it + 1),
        )
    }

    pub fn show(
        &mut self,
        context: &Context,
        choices: impl FnOnce(&str) -> Vec<Choice>,
    ) -> Option<Picked> {
        if self.choices.as_ref().is_none_or(|it| it.0 != self.text) {
            let wanted = if self.text == self.first { "" } else { self.parts().1.trim() };
            let found = choices(wanted);
            self.lit = if wanted.is_empty() {
                found.iter().position(|it| it.text == self.text)
            } else {
                (!found.is_empty()).then_some(0)
            };
            self.choices = Some((self.text.clone(), found));
        }
        // Shift and Enter start a line.
        let takes = |key| {
            !self.is_new
                && context.input_mut(|it| {
                    !(key == Key::Enter && it.modifiers.shift)
                        && it.consume_key(Modifiers::NONE, key)
                })
        };
        let key = [Key::Enter, Key::Tab, Key::Escape, Key::ArrowDown, Key::ArrowUp]
            .into_iter()
            .find(|&it| takes(it));
        let count = self.choices.as_ref().map_or(0, |it| it.1.len());
        self.lit = match key {
            Some(Key::ArrowDown) if count > 0 => {
                Some(self.lit.map_or(0, |it| (it + 1).min(count - 1)))
            }
            Some(Key::ArrowUp) => self.lit.and_then(|it| it.checked_sub(1)),
            _ => self.lit,
        };
        let (area, mut clicked) = (
            Area::new(Id::unique("picker"))
                .order(Order::Foreground)
                .fixed_pos(self.rect.min - egui::vec2(4.0, 4.0)),
            false,
        );
        let shown = area.show(context, |ui| {
            Frame::popup(ui.style()).inner_margin(3.0).show(ui, |ui| {
                ui.set_width(self.rect.width().max(260.0));
                self.field(ui);
                clicked = self.list(ui, key.is_some());
            })
        });
        let pressed_at =
            context.input(|it| it.pointer.press_origin().filter(|_| it.pointer.any_pressed()));
        let is_left = !std::mem::take(&mut self.is_new)
            && pressed_at.is_some_and(|it| !shown.response.rect.contains(it));
        let lit = self.lit.zip(self.choices.as_ref());
        let lit = lit.map(|(at, all)| format!("{}{}", self.parts().0, all.1[at].text));
        let text = lit.map_or_else(|| self.typed(), |it| (it != self.first).then_some(it));
        match key {
            Some(Key::Escape) => Some(Picked::Nothing),
            Some(Key::Enter | Key::Tab) => Some(Picked::Text(text, key)),
            _ if clicked => Some(Picked::Text(text, Some(Key::Space))),
            _ => is_left.then(|| Picked::Text(self.typed(), None)),
        }
    }

    fn field(&mut self, ui: &mut Ui) {
        let id = Id::unique("picker's field");
        if !self.has_had_keys {
            let (mut state, end) = (
                egui::text_edit::TextEditState::default(),
                CCursor::new(self.text.chars().count()),
            );
            state.cursor.set_char_range(Some(CCursorRange::two(
                if self.text == self.first { CCursor::new(0) } else { end },
                end,
            )));
            state.store(ui.ctx(), id);
        }
        let field = TextEdit::multiline(&mut self.text)
            .id(id)
            .hint_text(self.hint.clone())
            .desired_rows(1)
            .lock_focus(true);
        let field = field
            .return_key(egui::KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter))
            .desired_width(f32::INFINITY);
        let response = ScrollArea::vertical()
            .id_salt("text")
            .max_height(10.0 * ROW)
            .min_scrolled_height(ROW)
            .show(ui, |ui| ui.add(field))
            .inner;
        self.has_had_keys |= response.has_focus() && !response.gained_focus();
        if !response.has_focus() {
            response.request_focus();
        }
        self.error.take_if(|_| response.changed());
        if let Some(error) = &self.error {
            ui.colored_label(ERROR, error);
        }
        if self.kind == Kind::Colour {
            let mut colour = Color32::from_hex(self.text.trim()).unwrap_or(Color32::WHITE);
            ui.spacing_mut().slider_width = 250.0;
            if egui::color_picker::color_picker_color32(
                ui,
                &mut colour,
                egui::color_picker::Alpha::OnlyBlend,
            ) {
                self.text = colour.to_hex()[..if colour.is_opaque() { 7 } else { 9 }].into();
            }
        }
    }

    /// Gives whether one was clicked.
    fn list(&mut self, ui: &mut Ui, follows: bool) -> bool {
        let Some((_, choices)) = self.choices.as_ref().filter(|it| !it.1.is_empty()) else {
            return false;
        };
        let (height, mut clicked) = (choices.len().min(12) as f32 * (ROW + 4.0), false);
        ScrollArea::vertical()
            .id_salt("choices")
            .max_height(height)
            .min_scrolled_height(height)
            .show(ui, |ui| {
                ui.with_layout(egui::Layout::top_down_justified(egui::Align::Min), |ui| {
                    for (at, choice) in choices.iter().enumerate() {
                        let mut words =
                            LayoutJob::simple_singleline(choice.text.clone(), FONT, TEXT);
                        words.append(&choice.hint, 10.0, TextFormat::simple(FONT, FAINT));
                        let response = ui
                            .add(egui::Button::selectable(self.lit == Some(at), words).truncate());
                        if self.lit == Some(at) && (follows || self.is_new) {
                            response.scroll_to_me(None);
                        }
                        if response.clicked() {
                            (self.lit, clicked) = (Some(at), true);
                        }
                    }
                })
            });
        clicked
    }
}

/// Those of these that have every word of a text in them; first any that is called just that.
pub fn fitting(all: impl Iterator<Item = Choice>, text: &str) -> Vec<Choice> {
    let text = text.to_lowercase();
    let fits =
        |it: &Choice| text.split_whitespace().all(|word| it.text.to_lowercase().contains(word));
    let mut found = Vec::from_iter(all.filter(fits));
    found.sort_by_key(|it| !text.is_empty() && !it.text.to_lowercase().ends_with(&text));
    found.truncate(MOST_CHOICES);
    found
}
