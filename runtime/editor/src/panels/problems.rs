//! The problems of the last build and of the game in play, each leading to its cell.

use crate::style::{FAINT, TEXT, colour_of};
use crate::work::Work;
use egui::{CursorIcon, Label, RichText, ScrollArea, Sense, Ui};
use rowcast_author::Edit;
use rowcast_tables::{Code, Problem};

const MOST_SHOWN: usize = 300;

pub fn problems(ui: &mut Ui, work: &mut Work, of_play: &[Problem]) {
    let mut all = Vec::from_iter(of_play.iter().chain(work.desk.problems.iter()));
    all.sort_by_key(|it| !it.is_error());
    let (count, all) = (all.len(), Vec::from_iter(all.into_iter().take(MOST_SHOWN).cloned()));
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for problem in &all {
            ui.horizontal_wrapped(|ui| {
                ui.colored_label(
                    colour_of(problem),
                    format!("{}[{}]", problem.severity.name(), problem.code.name()),
                );
                let message = ui.add(
                    Label::new(RichText::new(&problem.message).color(TEXT)).sense(Sense::click()),
                );
                let place = problem.place.to_string();
                let is_clicked = message.on_hover_cursor(CursorIcon::PointingHand).clicked()
                    | (!place.is_empty() && ui.link(place).clicked());
                if is_clicked && !work.jump_to_place(&problem.place) {
                    work.say(
                        "That is in no table. Mend it in its file, and the editor will follow.",
                    );
                }
            });
            problem.help.iter().for_each(|it| drop(ui.colored_label(FAINT, it)));
            if problem.code == Code::Override {
                ui.horizontal(|ui| stale_override(ui, work, problem));
            }
            ui.separator();
        }
        match count {
            0 => drop(ui.colored_label(FAINT, "There are no problems.")),
            1..=MOST_SHOWN => {}
            _ => drop(ui.colored_label(
                FAINT,
                format!("`rowcast check` lists the other {}.", count - MOST_SHOWN),
            )),
        }
    });
}

fn stale_override(ui: &mut Ui, work: &mut Work, Problem { place, .. }: &Problem) {
    let again = || {
        let listing = work.desk.tables().listing(place.table.as_ref()?)?;
        let (row, column) = (listing.placed(place)?, place.column.clone()?);
        Some(Edit::Set {
            row: listing.name(row),
            value: Some(listing.cell(row, listing.schema().column(&column)?).to_value()),
            column,
        })
    };
    if place.column.as_deref() != Some("*") && ui.button("Keep the override").clicked() {
        let gone = || Problem::new(Code::Editing, "the row is gone").help("drop the override");
        work.edit("keeping an override", again().map(|it| vec![it]).ok_or_else(gone));
    }
    // The rows of the sheet may have moved since the build that found this.
    if ui
        .add_enabled(work.desk.progress().is_none(), egui::Button::new("Drop the override"))
        .clicked()
    {
        work.edit("dropping an override", Ok(vec![Edit::Forget((**place).clone())]));
    }
}
