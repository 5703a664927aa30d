//! The questions that the editor asks: of a clash, of leaving, and of a migration.

use crate::style::{ERROR, WARNING, in_words};
use crate::work::Work;
use egui::{Context, Id, Key, Modal, Modifiers, ScrollArea, Ui};
use rowcast_author::{Owed, Rule};

const MOST_CELLS_SHOWN: usize = 100;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Leaving {
    #[default]
    No,
    Asking,
    Yes,
}

/// The first of the clashes, if there are any.
pub fn clash(context: &Context, work: &mut Work) {
    let Some(clash) = work.desk.clashes().first().cloned() else { return };
    Modal::new(Id::unique("clash")).show(context, |ui| {
        ui.set_width(480.0);
        ui.strong(format!("{} has been changed outside the editor", clash.path));
        ui.label("These changes clash with edits that you have not saved. All others, of both, are kept.");
        ScrollArea::vertical().max_height(220.0).show(ui, |ui| {
            clash.cells.iter().take(MOST_CELLS_SHOWN).for_each(|it| drop(ui.colored_label(WARNING, it)));
            if clash.cells.len() > MOST_CELLS_SHOWN {
                ui.label(format!("and {} more", clash.cells.len() - MOST_CELLS_SHOWN));
            }
        });
        ui.horizontal(|ui| {
            for (keeps_mine, name) in [(true, "Keep mine"), (false, "Take the file's")] {
                if ui.button(name).clicked() {
                    let settled = work.desk.settle_clash(&clash.path, keeps_mine);
                    work.notice = Some(settled.map(|()| "Undo makes the other choice.".into()));
                }
            }
        });
    });
}

pub fn leaving(context: &Context, work: &mut Work) -> Leaving {
    if work.desk.unsaved().len() == 0 {
        return Leaving::Yes;
    }
    let shown = Modal::new(Id::unique("leaving")).show(context, |ui| {
        ui.set_width(420.0);
        ui.strong("Save before leaving?");
        ui.label(Vec::from_iter(work.desk.unsaved()).join(", "));
        if let Some(Err(problem)) = &work.notice {
            ui.colored_label(ERROR, in_words(problem));
        }
        let answer = ui.horizontal(|ui| {
            let saves = ui.button("Save and leave").clicked()
                || ui.input_mut(|it| it.consume_key(Modifiers::NONE, Key::Enter));
            let discards = ui.button("Leave without saving").clicked();
            if discards {
                work.desk.discard();
            }
            match ui.button("Stay").clicked() {
                true => Leaving::No,
                false if discards || saves && work.save() => Leaving::Yes,
                false => Leaving::Asking,
            }
        });
        answer.inner
    });
    if shown.should_close() { Leaving::No } else { shown.inner }
}

/// It does not stand in the way of other work.
pub fn offer(ui: &mut Ui, work: &mut Work) {
    let Owed { rules, scripts } = work.desk.owed();
    let Some(Rule { old, new, .. }) = rules.first() else { return };
    let others = if rules.len() > 1 { ", and other keys are new too" } else { "" };
    ui.horizontal_wrapped(|ui| {
        ui.colored_label(WARNING, format!("{old} is now {new}{others}."));
        ui.label("Released saves and mods need a rule for that, as do empties in models.");
        let lines = Vec::from_iter(
            rules.iter().take(20).map(|it| format!("{}: {} → {}", it.table, it.old, it.new)),
        );
        if ui.button("Add the migration").on_hover_text(lines.join("\n")).clicked() {
            work.notice = Some(work.desk.add_migration().map(|it| format!("Added {it}.")));
        }
        if ui.button("Not needed").clicked() {
            work.desk.forgive();
        }
        if !scripts.is_empty() {
            ui.colored_label(WARNING, format!("Change it by hand in {}.", scripts.join(", ")));
        }
    });
}
