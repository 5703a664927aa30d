//! What the engine asks of its own tables, beyond what their schema can say.

use crate::draft::Draft;
use crate::report::Report;
use rowcast_tables::{Code, Problem};
use std::collections::HashSet;

/// The engine reads its own actions as the kinds that it gave them.
pub fn actions_keep_their_kinds(actions: &Draft<'_>, report: &mut Report) {
    let Some(kind) = actions.schema.column("kind") else {
        return;
    };
    for standard in (0..actions.len()).filter(|&row| actions.source(row).is_default) {
        let (key, expected) = (actions.cell(standard, 0), actions.cell(standard, kind));
        let is_changed = |&&row: &&usize| {
            actions.cell(row, 0) == key
                && actions.is_sound(row)
                && actions.cell(row, kind) != expected
        };
        if let Some(&row) = actions.order.iter().find(is_changed) {
            let message = format!("the engine's action {} must keep its kind", key.quoted());
            let problem = Problem::new(Code::FailedCheck, message)
                .help(format!("set kind to {expected}, or leave the row out"));
            report.push(actions.place(problem, row, Some(kind)));
        }
    }
}

pub fn levels_have_starts(levels: &Draft<'_>, starts: &Draft<'_>, report: &mut Report) {
    let Some(column) = starts.schema.column("level").filter(|_| !report.has_errors()) else {
        return;
    };
    let started: HashSet<_> = starts.order.iter().map(|&row| starts.cell(row, column)).collect();
    for &row in levels.order.iter().filter(|&&row| !started.contains(&levels.cell(row, 0))) {
        let problem = Problem::new(
            Code::NoStart,
            "the level has no start, so players enter it at the origin",
        );
        report.push(levels.place(problem.help("add a row to init_start").warning(), row, None));
    }
}
