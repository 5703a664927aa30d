//! A grid over any rows. It reads only the cells in view, so a frame costs the same for any length.

mod moving;
mod order;
mod painting;
mod rows;

pub use rows::{Answer, Faults, Live, Rows, Written, text_of};

use crate::style::ROW;
use egui::{CursorIcon, Pos2, Rect, Response, Sense, Ui, pos2, vec2};
use std::ops::Range;

/// Of a scroll bar, in points.
const BAR: f32 = 11.0;

#[derive(Default)]
pub struct Grid {
    /// The rows that it shows.
    pub order: Vec<u32>,
    pub filter: String,
    /// A column, and whether it descends.
    sort: Option<(usize, bool)>,
    /// What `order` was made for.
    listed: Option<(String, Option<(usize, bool)>)>,
    widths: Vec<f32>,
    /// In rows: as points, a million of them would be beyond the precision of 32 bits.
    top: f64,
    left: f32,
    /// Each as a place in `order`, and a column. All between the two is chosen.
    pub cursor: [usize; 2],
    anchor: [usize; 2],
    is_hidden: bool,
    /// Of the header and the cells, when it was last shown.
    rect: Option<Rect>,
}

pub struct Shown {
    pub response: Response,
    /// Whether the user has moved the cursor.
    pub has_moved: bool,
}

impl Grid {
    /// Places in `order`, and columns.
    pub fn chosen(&self) -> [Range<usize>; 2] {
        let ends = [self.order.len(), self.widths.len()];
        [0, 1].map(|it| {
            self.cursor[it].min(self.anchor[it]).min(ends[it])
                ..(self.cursor[it].max(self.anchor[it]) + 1).min(ends[it])
        })
    }

    /// The row and the column of the cursor.
    pub fn cell(&self) -> Option<(usize, usize)> {
        Some((*self.order.get(self.cursor[0])? as usize, self.cursor[1]))
    }

    /// It is then scrolled into view.
    pub fn place(&mut self, cursor: [usize; 2], extends: bool) {
        self.cursor = [
            cursor[0].min(self.order.len().saturating_sub(1)),
            cursor[1].min(self.widths.len().saturating_sub(1)),
        ];
        self.anchor = if extends { self.anchor } else { self.cursor };
        self.is_hidden = true;
    }

    fn area(&self) -> Rect {
        self.rect.unwrap_or(Rect::ZERO)
    }

    /// How many rows it has room for.
    fn room(&self) -> f64 {
        f64::from(self.area().height() / ROW - 1.0).max(1.0)
    }

    /// The first column stays in view.
    fn span(&self, column: usize) -> [f32; 2] {
        let start = self.area().left() + self.widths[..column].iter().sum::<f32>()
            - if column > 0 { self.left } else { 0.0 };
        [start, start + self.widths[column]]
    }

    pub fn rect_of(&self, [place, column]: [usize; 2]) -> Rect {
        let ([left, right], top) =
            (self.span(column), self.area().top() + (1.0 + place as f64 - self.top) as f32 * ROW);
        Rect::from_min_max(pos2(left, top), pos2(right, top + ROW))
    }

    fn column_at(&self, x: f32) -> Option<usize> {
        (0..self.widths.len()).find(|&it| x < self.span(it)[1])
    }

    fn place_at(&self, point: Pos2) -> [usize; 2] {
        let place = self.top + f64::from((point.y - self.area().top()) / ROW - 1.0);
        [place as usize, self.column_at(point.x).unwrap_or(usize::MAX)]
    }

    /// It fills what is left of the `ui`.
    pub fn show(&mut self, ui: &mut Ui, rows: &dyn Rows, has_keys: bool) -> Shown {
        let (whole, _) =
            ui.allocate_exact_size(ui.available_size().max(vec2(40.0, 3.0 * ROW)), Sense::hover());
        let (area, before) = (
            *self.rect.insert(Rect::from_min_max(whole.min, whole.max - vec2(BAR, BAR))),
            (self.cursor, self.anchor),
        );
        let mut response = ui.interact(
            area.with_min_y(area.top() + ROW),
            ui.scope_id().with("cells"),
            Sense::click_and_drag(),
        );
        let is_pointed = self.point(ui, &response);
        if has_keys {
            self.take_keys(ui, rows);
        }
        self.head(ui, rows);
        self.scroll(ui, ui.rect_contains_pointer(whole));
        painting::paint(self, ui, rows, has_keys);
        let hovered =
            response.hover_pos().map(|it| self.place_at(it)).filter(|it| it[1] < self.widths.len());
        if let Some(remark) = hovered
            .and_then(|[place, column]| rows.remark(*self.order.get(place)? as usize, column))
        {
            response = response.on_hover_text_at_pointer(remark);
        }
        Shown { response, has_moved: is_pointed || before != (self.cursor, self.anchor) }
    }

    /// A click on a name sorts, and a drag beside it widens.
    fn head(&mut self, ui: &Ui, rows: &dyn Rows) {
        let strip = self.area().with_max_y(self.area().top() + ROW);
        for column in (0..self.widths.len()).rev() {
            let ([left, right], id) = (self.span(column), ui.scope_id().with(("column", column)));
            if right < strip.left() || left > strip.right() {
                continue;
            }
            let name = ui.interact(
                strip.intersect(strip.with_min_x(left).with_max_x(right)),
                id,
                Sense::click(),
            );
            if name.clicked() {
                self.sort = match self.sort {
                    Some((sorted, descends)) if sorted == column => {
                        (!descends).then_some((column, true))
                    }
                    _ => Some((column, false)),
                };
                ui.ctx().request_repaint();
            }
            if let Some(about) = rows.about(column).filter(|_| name.hovered()) {
                name.on_hover_text(about);
            }
            let edge = ui.interact(
                strip.with_min_x(right - 6.0).with_max_x(right).intersect(strip),
                id.with("edge"),
                Sense::drag(),
            );
            self.widths[column] = (self.widths[column]
                + edge.on_hover_cursor(CursorIcon::ResizeColumn).drag_delta().x)
                .max(24.0);
        }
    }
}
