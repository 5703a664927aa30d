//! The lists at the side: the things of the level, and the tables.

use crate::style::{ERROR, FAINT, FONT, ROW, TEXT};
use crate::viewport::{Thing, colour_of_kind};
use crate::work::{Wish, Work};
use egui::{Align2, Color32, Response, ScrollArea, Sense, TextEdit, Ui, vec2};
use rowcast_author::Desk;
use rowcast_tables::{Group, TableSchema};

#[derive(Default)]
pub struct Lists {
    shows_tables: bool,
    filter: String,
}

/// The game's own come first.
pub fn table_names(desk: &Desk) -> Vec<&TableSchema> {
    let mut tables = Vec::from_iter(
        desk.tables().catalogue().iter().map(|it| it.1).filter(|it| it.group != Group::Bookkeeping),
    );
    tables.sort_by_key(|it| (it.is_engines(), it.group, &it.name));
    tables
}

fn line(
    ui: &mut Ui,
    (name, colour): (&str, Color32),
    (note, note_colour): (&str, Color32),
    is_chosen: bool,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::click());
    if is_chosen || response.hovered() {
        ui.painter().rect_filled(
            rect,
            2.0,
            if is_chosen { ui.visuals().selection.bg_fill } else { Color32::from_gray(45) },
        );
    }
    let note = ui.painter().text(
        rect.right_center() - vec2(8.0, 0.0),
        Align2::RIGHT_CENTER,
        note,
        FONT,
        note_colour,
    );
    // Long names differ in their ends.
    let room = note.left() - rect.left() - 8.0;
    let width = ui.painter().layout_no_wrap(name.into(), FONT, colour).size().x;
    let lost = if width > room {
        ((1.0 - room / width) * name.chars().count() as f32) as usize + 3
    } else {
        0
    };
    let name = if lost > 0 {
        String::from_iter("…".chars().chain(name.chars().skip(lost)))
    } else {
        name.into()
    };
    ui.painter_at(rect.with_max_x(note.left() - 4.0)).text(
        rect.left_center() + vec2(4.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        FONT,
        colour,
    );
    response
}

impl Lists {
    /// With no level, there are only the tables.
    pub fn show(&mut self, ui: &mut Ui, work: &mut Work, things: Option<&[Thing]>) {
        ui.horizontal(|ui| {
            for (shows_tables, name) in [(false, "Things"), (true, "Tables")]
                .into_iter()
                .skip(usize::from(things.is_none()))
            {
                if ui
                    .selectable_label(self.shows_tables == shows_tables || things.is_none(), name)
                    .clicked()
                {
                    (self.shows_tables, self.filter) = (shows_tables, String::new());
                }
            }
        });
        ui.add(
            TextEdit::singleline(&mut self.filter).hint_text("Find").desired_width(f32::INFINITY),
        );
        ui.spacing_mut().item_spacing.y = 0.0;
        match things.filter(|_| !self.shows_tables) {
            Some(things) => self.things(ui, work, things),
            None => self.tables(ui, work),
        }
    }

    fn things(&self, ui: &mut Ui, work: &mut Work, things: &[Thing]) {
        let wanted = self.filter.trim().to_lowercase();
        let fits = |it: &&Thing| {
            it.kind().contains(&wanted) || it.name().key_text().to_lowercase().contains(&wanted)
        };
        let found = (!wanted.is_empty()).then(|| Vec::from_iter(things.iter().filter(fits)));
        let count = found.as_ref().map_or(things.len(), Vec::len);
        ScrollArea::vertical().id_salt("things").auto_shrink(false).show_rows(
            ui,
            ROW,
            count,
            |ui, places| {
                for thing in places.map(|at| found.as_ref().map_or(&things[at], |it| it[at])) {
                    let name = thing.name();
                    let response = line(
                        ui,
                        (&name.key_text(), TEXT),
                        (thing.kind(), colour_of_kind(thing.kind())),
                        work.spot.rows.contains(&name),
                    );
                    if response.clicked() {
                        work.pick(
                            Some(name),
                            ui.input(|it| it.modifiers.shift || it.modifiers.command),
                        );
                    }
                    work.wish = response.double_clicked().then_some(Wish::Viewport).or(work.wish);
                }
            },
        );
    }

    fn tables(&self, ui: &mut Ui, work: &mut Work) {
        let (wanted, mut clicked) = (self.filter.trim().to_lowercase(), None);
        let tables = Vec::from_iter(
            table_names(&work.desk).into_iter().filter(|it| it.name.contains(&wanted)),
        );
        ScrollArea::vertical().id_salt("tables").auto_shrink(false).show_rows(
            ui,
            ROW,
            tables.len(),
            |ui, places| {
                for schema in &tables[places] {
                    let count = work.desk.tables().listing(&schema.name).map(|it| it.keyed().len());
                    let has_error =
                        work.desk.problems.iter().any(|it| {
                            it.is_error() && it.place.table.as_ref() == Some(&schema.name)
                        });
                    let colour = if has_error {
                        ERROR
                    } else if count == Some(0) {
                        FAINT
                    } else {
                        TEXT
                    };
                    let response = line(
                        ui,
                        (&schema.name, colour),
                        (&count.map_or("live".into(), |it| it.to_string()), FAINT),
                        schema.name == work.spot.table,
                    );
                    clicked = response
                        .on_hover_ui(|ui| {
                            drop(
                                ui.label(format!("{}\n{}", schema.name, schema.comment).trim_end()),
                            )
                        })
                        .clicked()
                        .then(|| schema.name.clone())
                        .or(clicked.take());
                }
            },
        );
        clicked.into_iter().for_each(|it| work.jump(&it, None, None));
    }
}
