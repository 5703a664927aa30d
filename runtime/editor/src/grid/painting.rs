//! Draws the cells of a grid that are in view.

use super::{Grid, Rows};
use crate::style::{CHOSEN, FAINT, FONT, ROW, TEXT};
use egui::{Align2, Color32, Painter, Rect, Stroke, StrokeKind, Ui, vec2};
use rowcast_tables::{Cell, Kind};

const GROUND: [Color32; 2] = [Color32::from_gray(20), Color32::from_gray(25)];
const HEADER: Color32 = Color32::from_gray(44);
const LINE: Color32 = Color32::from_gray(38);
const RANGE: Color32 = Color32::from_rgb(36, 58, 84);
const MARGIN: f32 = 6.0;
/// No column is wide enough for more.
const MOST_LETTERS: usize = 160;

pub fn paint(grid: &Grid, ui: &Ui, rows: &dyn Rows, has_keys: bool) {
    let (area, [chosen_places, chosen_columns]) = (grid.area(), grid.chosen());
    let places =
        grid.top as usize..((grid.top + grid.room()).ceil() as usize).min(grid.order.len());
    for column in 0..grid.widths.len() {
        let [left, right] = grid.span(column);
        let strip = area.intersect(
            area.with_min_x(if column > 0 { left.max(grid.span(0)[1]) } else { left })
                .with_max_x(right),
        );
        if !strip.is_positive() {
            continue;
        }
        let painter = ui.painter().with_clip_rect(strip.with_min_y(area.top() + ROW));
        for place in places.clone() {
            let (rect, row) = (grid.rect_of([place, column]), grid.order[place] as usize);
            let is_chosen = chosen_places.contains(&place) && chosen_columns.contains(&column);
            painter.rect_filled(rect, 0.0, if is_chosen { RANGE } else { GROUND[place % 2] });
            cell(&painter, rect, rows, (row, column));
            if grid.cursor == [place, column] {
                painter.rect_stroke(
                    rect.with_max_x(right - 1.0),
                    0.0,
                    Stroke::new(1.5, if has_keys { CHOSEN } else { FAINT }),
                    StrokeKind::Inside,
                );
            }
        }
        let (painter, header) = (
            ui.painter().with_clip_rect(strip),
            area.with_min_x(left).with_max_x(right).with_max_y(area.top() + ROW),
        );
        let arrow =
            grid.sort.filter(|it| it.0 == column).map_or("", |it| if it.1 { " ▾" } else { " ▴" });
        painter.rect_filled(header, 0.0, HEADER);
        painter.text(
            header.left_center() + vec2(MARGIN, 0.0),
            Align2::LEFT_CENTER,
            format!("{}{arrow}", rows.heading(column)),
            FONT,
            TEXT,
        );
        painter.vline(
            right - 0.5,
            area.top()..=grid.rect_of([places.end, column]).top(),
            Stroke::new(1.0, LINE),
        );
    }
}

fn cell(painter: &Painter, mut rect: Rect, rows: &dyn Rows, (row, column): (usize, usize)) {
    if let Some(colour) = rows.mark(row, column) {
        painter.rect_filled(rect, 0.0, colour.gamma_multiply(0.3));
    }
    let (cell, kind) = (rows.cell(row, column), rows.column(column).map(|it| &it.kind));
    let text = match cell {
        Cell::Null => return,
        Cell::Text(text) => {
            text.chars().take(MOST_LETTERS).map(|it| if it == '\n' { '↵' } else { it }).collect()
        }
        Cell::Blob(_) => cell.quoted(),
        _ => rows.text(row, column),
    };
    if let Some(colour) = Color32::from_hex(&text).ok().filter(|_| kind == Some(&Kind::Colour)) {
        painter.rect_filled(
            Rect::from_center_size(rect.left_center() + vec2(9.0, 0.0), vec2(10.0, 12.0)),
            2.0,
            colour,
        );
        rect.min.x += 11.0;
    }
    let (colour, rect) = (rows.colour(row, column), rect.shrink2(vec2(MARGIN, 0.0)));
    let words = painter.layout_no_wrap(text, FONT, colour);
    // A number that is cut short must lose its last digits, and not its first.
    let is_right =
        cell.as_number().is_some() && kind != Some(&Kind::Flag) && words.size().x < rect.width();
    let corner = (if is_right { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER })
        .align_size_within_rect(words.size(), rect)
        .min;
    painter.galley(corner, words, colour);
}
