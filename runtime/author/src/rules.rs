//! What the engine asks of its own tables, beyond what their schema can say.

use crate::draft::Draft;
use crate::report::Report;
use rowcast_tables::{Code, Problem};
use std::collections::HashMap;
use std::iter::once;

/// The engine reads its own actions, which `standard` holds, as the kinds that it gave them.
pub fn actions_keep_their_kinds(standard: &Draft, actions: &Draft, report: &mut Report) {
    let Some(kind) = actions.schema.column("kind") else {
        return;
    };
    for (key, expected) in
        (0..standard.len()).map(|row| (standard.cell(row, 0), standard.cell(row, kind)))
    {
        let problem = |what| {
            Problem::new(
                Code::FailedCheck,
                format!("the engine's action {} must {what}", key.quoted()),
            )
        };
        match actions.find(0, once(key)) {
            None => report.push(
                problem("exist")
                    .table(&actions.schema.name)
                    .help("change the SQL that deletes or renames it"),
            ),
            Some(row) if actions.is_sound(row) && actions.cell(row, kind) != expected => {
                let problem = problem("keep its kind")
                    .help(format!("set kind to {expected}, or leave the row out"));
                report.push(actions.place(problem, row, Some(kind)));
            }
            Some(_) => {}
        }
    }
}

/// Warns of a level with no start, and of a start from which a player would fall out at once.
pub fn levels_can_be_entered(levels: &Draft, starts: &Draft, report: &mut Report) {
    let (Some(level), Some(y), Some(fall_limit)) = (
        starts.schema.column("level"),
        starts.schema.column("y"),
        levels.schema.column("fall_limit"),
    ) else {
        return;
    };
    let lowest = |a: usize, b| if starts.cell(b, y) < starts.cell(a, y) { b } else { a };
    let mut started = HashMap::new();
    for &row in &starts.order {
        started
            .entry(starts.cell(row, level))
            .and_modify(|it| *it = lowest(*it, row))
            .or_insert(row);
    }
    let warning = |message, help| Problem::new(Code::NoStart, message).help(help).warning();
    for &row in &levels.order {
        match started.get(&levels.cell(row, 0)) {
            None => {
                let message = "the level has no start, so players enter it at the origin";
                report.push(levels.place(warning(message, "add a row to init_start"), row, None));
            }
            Some(&start) if starts.cell(start, y) < levels.cell(row, fall_limit) => {
                let message =
                    "the start is below its level's fall_limit, so players cannot leave it";
                let problem = warning(message, "lower fall_limit in init_level");
                report.push(starts.place(problem, start, Some(y)));
            }
            Some(_) => {}
        }
    }
}
