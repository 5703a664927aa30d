//! The chosen row from top to bottom, and the rows that refer to it.

use crate::grid::{Faults, Rows, Written};
use crate::style::{FAINT, FONT, LINK, ROW};
use crate::viewport::is_placed;
use crate::work::{Wish, Work};
use egui::{Align2, Color32, CursorIcon, Key, Rect, RichText, ScrollArea, Sense, Ui, vec2};
use rowcast_author::{Listing, RowName, Tables};
use rowcast_tables::counted;

/// Of each column that refers to the row.
const MOST_REFERRERS: usize = 100;

#[derive(Default)]
pub struct Inspector {
    /// The row and the tables that `referrers` are of.
    known: Option<(RowName, Vec<Listing>)>,
    referrers: Vec<(Listing, usize, Vec<usize>)>,
    /// The column that is being typed into, and one that is to be.
    entering: Option<usize>,
    next: Option<usize>,
}

impl Inspector {
    /// Tab goes on to the next cell.
    pub fn entry_ended(&mut self, key: Key) {
        self.next = self.entering.take().filter(|_| key == Key::Tab).map(|it| it + 1);
    }

    /// `faults` are those of the grid's table.
    pub fn show(&mut self, ui: &mut Ui, work: &mut Work, faults: &Faults) {
        self.entering.take_if(|_| work.entry.is_none());
        let Some((listing, row)) = work.chosen() else {
            ui.colored_label(FAINT, "Click a thing in the level, or a row of a table.");
            return;
        };
        let (name, none) = (listing.name(row), Faults::new());
        ui.add(
            egui::Label::new(
                RichText::new(format!("{} {}", name.key_text(), listing.hint(row)))
                    .strong()
                    .size(15.0),
            )
            .truncate(),
        );
        ui.horizontal_wrapped(|ui| {
            if ui.link(&name.table).on_hover_text(&listing.schema().comment).clicked() {
                work.jump_to(name.clone());
            }
            if is_placed(listing.schema())
                && ui.button("Show").on_hover_text("Go to it in its level (F)").clicked()
            {
                work.wish = Some(Wish::Viewport);
            }
            if work.spot.rows.len() > 1 {
                ui.colored_label(FAINT, format!("and {} more", work.spot.rows.len() - 1))
                    .on_hover_text("What you type here goes into all of them");
            }
        });
        ui.separator();
        let (catalogue, next) = (work.desk.tables().catalogue().clone(), self.next.take());
        let rows = Written {
            catalogue: &catalogue,
            listing: &listing,
            faults: if work.spot.table == name.table { faults } else { &none },
        };
        // Were it only upright, a long name would widen the panel.
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let spacing = std::mem::replace(&mut ui.spacing_mut().item_spacing.y, 1.0);
            for column in 0..listing.schema().written_columns().len() {
                if let Some(rect) = field(ui, work, &rows, (row, column), next == Some(column)) {
                    work.open_entry((&listing, row, column), rect, None);
                    work.widen_entry();
                    self.entering = Some(column);
                }
            }
            ui.spacing_mut().item_spacing.y = spacing;
            ui.separator();
            self.referrers(ui, work, &listing, row);
        });
    }

    fn referrers(&mut self, ui: &mut Ui, work: &mut Work, listing: &Listing, row: usize) {
        let state = Some((listing.name(row), Vec::from_iter(work.desk.tables().listings())));
        if self.known != state {
            (self.known, self.referrers) = (state, work.desk.tables().referrers(listing, row));
        }
        if self.referrers.is_empty() {
            ui.colored_label(FAINT, "No row refers to it.");
        }
        for (other, at, rows) in &self.referrers {
            let (table, column) = (&other.schema().name, &other.schema().columns[*at].name);
            let heading = format!("{} of {table}, in {column}", counted(rows.len(), "row"));
            egui::CollapsingHeader::new(heading)
                .id_salt((table, column))
                .default_open(rows.len() <= 8)
                .show(ui, |ui| {
                    for &row in rows.iter().take(MOST_REFERRERS) {
                        if ui.link(name_of(work.desk.tables(), other, row, *at)).clicked() {
                            work.jump(table, Some(other.name(row)), Some(column));
                        }
                    }
                    if rows.len() > MOST_REFERRERS {
                        ui.colored_label(FAINT, "Filter the table for the rest.");
                    }
                });
        }
    }
}

/// With a word on each number in its key, but for that in the column `known`.
fn name_of(tables: &Tables, listing: &Listing, row: usize, known: usize) -> String {
    let parts = listing.schema().key().iter().filter(|&&it| it != known);
    let named = parts.flat_map(|&it| tables.named_by(listing, row, it));
    let hints = named.filter_map(|it| tables.find(&it)).map(|(it, row)| it.hint(row));
    let words = [listing.name(row).key_text(), listing.hint(row)].into_iter().chain(hints);
    Vec::from_iter(words.filter(|it| !it.is_empty())).join(" ")
}

/// Gives the place of its value, if that is to be typed into.
fn field(
    ui: &mut Ui,
    work: &mut Work,
    rows: &Written<'_>,
    (row, column): (usize, usize),
    is_next: bool,
) -> Option<Rect> {
    let (line, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
    let (label, mut value) = line.split_left_right_at_fraction(0.42);
    let (id, mut text) = (ui.scope_id().with(column), rows.text(row, column));
    if let [target, ..] = &work.desk.tables().named_by(rows.listing, row, column)[..] {
        let arrow = value.with_min_x(value.right() - ROW);
        value.max.x = arrow.left();
        ui.painter().text(arrow.center(), Align2::CENTER_CENTER, "→", FONT, LINK);
        text = work
            .desk
            .tables()
            .find(target)
            .map_or(text.clone(), |(it, row)| format!("{text} {}", it.hint(row)));
        if ui
            .interact(arrow, id.with("follow"), Sense::click())
            .on_hover_cursor(CursorIcon::PointingHand)
            .on_hover_text("Go to that row")
            .clicked()
        {
            work.jump_to(target.clone());
        }
    }
    let (name, response) = (
        ui.interact(label, id.with("name"), Sense::hover()),
        ui.interact(value, id, Sense::click()),
    );
    let ground = rows
        .mark(row, column)
        .map_or(Color32::from_gray(if response.hovered() { 40 } else { 16 }), |it| {
            it.gamma_multiply(0.3)
        });
    let text = String::from_iter(text.trim_end().chars().take(80).take_while(|it| *it != '\n'));
    ui.painter().rect_filled(value, 2.0, ground);
    ui.painter_at(label).text(
        label.left_center(),
        Align2::LEFT_CENTER,
        rows.heading(column),
        FONT,
        ui.visuals().text_color(),
    );
    ui.painter_at(value).text(
        value.left_center() + vec2(4.0, 0.0),
        Align2::LEFT_CENTER,
        text,
        FONT,
        rows.colour(row, column),
    );
    name.on_hover_ui(|ui| drop(ui.label(rows.about(column).unwrap_or_default())));
    if is_next {
        response.scroll_to_me(None);
    }
    (response
        .on_hover_ui(|ui| drop(ui.label(rows.remark(row, column).unwrap_or_default())))
        .clicked()
        || is_next)
        .then_some(value)
}
