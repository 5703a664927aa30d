//! Which cells a row must fill and which it may, where that depends on its verb, cause or kind.

use super::{blame, sound_rows};
use crate::draft::Draft;
use crate::report::Report;
use crate::tables::Drafts;
use rowcast_tables::usage::{
    ATTACKS, CAUSES, COMMANDS, CUES, TRANSITIONS, Usage, VERBS, WIDGETS, unmet,
};
use rowcast_tables::{Cell, Code, Problem};

pub fn check(drafts: Drafts<'_>, report: &mut Report) {
    let (steps, actions) = (drafts.of("init_step"), drafts.of("init_action"));
    by_choice(steps, "verb", VERBS, report);
    by_choice(actions, "cause", CAUSES, report);
    by_choice(drafts.of("init_cue"), "event", CUES, report);
    by_choice(drafts.of("db_transition"), "cause", TRANSITIONS, report);
    by_choice(drafts.of("db_weapon"), "attack", ATTACKS, report);
    by_choice(drafts.of("db_widget"), "kind", WIDGETS, report);
    by_choice(drafts.of("db_widget"), "command", COMMANDS, report);
    for (name, subject, needed) in [
        ("db_widget", "a widget", "screen/parent"),
        ("init_spawn", "a spawn", "actor|prop|item"),
        ("init_condition", "a condition", "variable|item|mover|spawn|actor|prop|trigger|stat"),
    ] {
        let draft = drafts.of(name);
        sound_rows(draft).for_each(|row| need(draft, row, subject, needed, report));
    }
    inputs_are_buttons(actions, drafts.of("db_input_action"), report);
    markers_are_in_their_levels(steps, drafts.of("init_marker"), report);
    let loot = drafts.of("db_loot_item");
    for row in sound_rows(loot) {
        let most = loot.named(row, "most");
        if !most.is_null() && most < loot.named(row, "least") {
            blame(
                report,
                loot,
                (row, "most"),
                Problem::new(Code::FailedCheck, "most is below least"),
            );
        }
    }
}

fn by_choice(draft: &Draft, choice: &str, usages: &'static [Usage], report: &mut Report) {
    let mut all: Vec<_> = usages.iter().flat_map(Usage::columns).collect();
    all.sort_unstable();
    all.dedup();
    for row in sound_rows(draft) {
        let word = draft.named(row, choice).to_string();
        let Some(usage) = Usage::of(usages, &word) else {
            continue;
        };
        if choice == "command" && draft.named(row, "kind") != Cell::Text("button") {
            continue;
        }
        let subject = format!("the {choice} {word:?}");
        usage.needs().for_each(|it| need(draft, row, &subject, it, report));
        let is_set = |name: &&&str| {
            let column = draft.schema.column(name);
            column.is_some_and(|it| draft.cell(row, it) != draft.schema.columns[it].default.cell())
        };
        for name in all.iter().filter(is_set).filter(|&&name| usage.columns().all(|it| it != name))
        {
            let help = match usage.columns().collect::<Vec<_>>().join(", ") {
                none if none.is_empty() => "empty the cell".into(),
                read => format!("it reads {read}"),
            };
            let problem = Problem::new(Code::UnusedCell, format!("{subject} does not read {name}"));
            // A filter that no event has would keep the action from ever firing.
            let problem =
                if choice == "cause" || choice == "event" { problem } else { problem.warning() };
            blame(report, draft, (row, name), problem.help(help));
        }
    }
}

fn need(draft: &Draft, row: usize, subject: &str, need: &'static str, report: &mut Report) {
    let formulas = draft.named(row, "formulas").as_text().unwrap_or_default();
    let worked_out = || formulas.split(',').filter_map(|it| Some(it.split_once('=')?.0.trim()));
    let is_filled =
        |name: &str| !draft.named(row, name).is_null() || worked_out().any(|it| it == name);
    if let Some((column, problem)) = unmet(subject, need, is_filled) {
        blame(report, draft, (row, column), problem);
    }
}

fn inputs_are_buttons(actions: &Draft, inputs: &Draft, report: &mut Report) {
    for row in sound_rows(actions) {
        let kind = inputs.keyed(actions.named(row, "input")).map(|it| inputs.named(it, "kind"));
        if let Some(kind) = kind.filter(|&it| it != Cell::Text("button")) {
            let message =
                format!("an action is fired by a button, and this input's kind is {kind}");
            blame(report, actions, (row, "input"), Problem::new(Code::FailedCheck, message));
        }
    }
}

fn markers_are_in_their_levels(steps: &Draft, markers: &Draft, report: &mut Report) {
    for row in sound_rows(steps).filter(|&it| steps.named(it, "verb") == Cell::Text("level")) {
        let level = markers.keyed(steps.named(row, "marker")).map(|it| markers.named(it, "level"));
        let wanted = steps.named(row, "to_level");
        if let Some(level) = level.filter(|&it| !wanted.is_null() && it != wanted) {
            let message = format!("the marker is in {}, not {}", level.quoted(), wanted.quoted());
            blame(report, steps, (row, "marker"), Problem::new(Code::FailedCheck, message));
        }
    }
}
