//! The pointer and the keys in a grid, and its scrolling.

use super::{BAR, Grid, Rows};
use crate::style::ROW;
use egui::{Color32, Event, Key, Rect, Response, Sense, Ui, Vec2};

/// Copying more cells than this would hold the editor up.
const MOST_COPIED: usize = 5_000_000;

impl Grid {
    /// Gives whether a cell was pressed.
    pub(super) fn point(&mut self, ui: &Ui, response: &Response) -> bool {
        let Some(point) = response.interact_pointer_pos() else { return false };
        let ([place, column], [rows, columns]) = (self.place_at(point), self.chosen());
        let (is_pressed, is_menu, shift) = ui.input(|it| {
            (it.pointer.any_pressed(), it.pointer.secondary_down(), it.modifiers.shift)
        });
        if is_pressed && !(is_menu && rows.contains(&place) && columns.contains(&column)) {
            self.place([place, column], shift);
        } else if response.dragged_by(egui::PointerButton::Primary) {
            self.place([place, column], true);
        }
        is_pressed
    }

    pub(super) fn take_keys(&mut self, ui: &Ui, rows: &dyn Rows) {
        for event in ui.input(|it| it.events.clone()) {
            let ([place, column], page) = (self.cursor, self.room() as usize);
            let (key, modifiers) = match event {
                Event::Key { key, pressed: true, modifiers, .. } if !modifiers.alt => {
                    (key, modifiers)
                }
                Event::Copy | Event::Cut => {
                    ui.ctx().copy_text(self.copied(rows));
                    continue;
                }
                _ => continue,
            };
            let step = if modifiers.command { usize::MAX } else { 1 };
            let cursor = match key {
                Key::ArrowUp => [place.saturating_sub(step), column],
                Key::ArrowDown => [place.saturating_add(step), column],
                Key::Tab if modifiers.shift => [place, column.saturating_sub(1)],
                Key::ArrowLeft => [place, column.saturating_sub(step)],
                Key::ArrowRight | Key::Tab => [place, column.saturating_add(step)],
                Key::PageUp => [place.saturating_sub(page), column],
                Key::PageDown => [place + page, column],
                Key::Home => [if modifiers.command { 0 } else { place }, 0],
                Key::End => [if modifiers.command { usize::MAX } else { place }, usize::MAX],
                Key::A if modifiers.command => {
                    self.place([usize::MAX; 2], false);
                    self.place([0; 2], true);
                    continue;
                }
                _ => continue,
            };
            self.place(cursor, modifiers.shift && key != Key::Tab);
        }
    }

    /// The chosen cells, as spreadsheets put theirs on the clipboard.
    pub fn copied(&self, rows: &dyn Rows) -> String {
        let [places, columns] = self.chosen();
        let cell = |row: u32, column| match rows.text(row as usize, column) {
            text if text.contains(['\t', '\n', '"']) => {
                format!("\"{}\"", text.replace('"', "\"\""))
            }
            text => text,
        };
        let lines = self.order[places].iter().take(MOST_COPIED / columns.len().max(1));
        let lines = Vec::from_iter(
            lines.map(|&row| Vec::from_iter(columns.clone().map(|it| cell(row, it))).join("\t")),
        );
        // A last line that is empty counts only if it is ended.
        lines.join("\n") + if lines.last().is_some_and(String::is_empty) { "\n" } else { "" }
    }

    pub(super) fn scroll(&mut self, ui: &Ui, is_hovered: bool) {
        let (area, room) = (self.area(), self.room());
        let wheel = if is_hovered { ui.input(|it| it.smooth_scroll_delta) } else { Vec2::ZERO };
        (self.top, self.left) = (self.top - f64::from(wheel.y / ROW), self.left - wheel.x);
        if std::mem::take(&mut self.is_hidden) && !self.widths.is_empty() {
            let (place, [left, right]) = (self.cursor[0] as f64, self.span(self.cursor[1]));
            self.top = self.top.max(place + 1.0 - room).min(place);
            if self.cursor[1] > 0 {
                self.left += (right - area.right()).max(0.0).min(left - self.span(0)[1]);
            }
        }
        let right = Rect::from_min_size(area.right_top(), Vec2::new(BAR, area.height()));
        self.top = bar(ui, (right, 1), self.top, [room, self.order.len() as f64]);
        let bottom = Rect::from_min_size(area.left_bottom(), Vec2::new(area.width(), BAR));
        self.left = bar(
            ui,
            (bottom, 0),
            self.left.into(),
            [area.width(), self.widths.iter().sum()].map(f64::from),
        ) as f32;
    }
}

/// Gives the offset at which so much `room` starts within the `whole`.
fn bar(ui: &Ui, (rect, axis): (Rect, usize), offset: f64, [room, whole]: [f64; 2]) -> f64 {
    if whole <= room {
        return 0.0;
    }
    let (response, length) = (
        ui.interact(rect, ui.scope_id().with(("bar", axis)), Sense::click_and_drag()),
        rect.size()[axis],
    );
    let handle = ((room / whole) as f32 * length).max(24.0).min(length - 1.0);
    let held = response.interact_pointer_pos().map(|it| {
        f64::from((it[axis] - rect.min[axis] - handle / 2.0) / (length - handle)) * (whole - room)
    });
    let (offset, mut knob) = (held.unwrap_or(offset).clamp(0.0, whole - room), rect);
    knob.min[axis] += (offset / (whole - room)) as f32 * (length - handle);
    knob.max[axis] = knob.min[axis] + handle;
    ui.painter().rect_filled(
        knob.shrink(2.0),
        3.0,
        Color32::from_gray(if response.hovered() { 150 } else { 95 }),
    );
    offset
}
