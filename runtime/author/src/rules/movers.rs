//! A mover has parts of its own, in its own level, and a path with no gap.

use super::{blame, sound_rows};
use crate::draft::Draft;
use crate::media::Models;
use crate::report::Report;
use crate::tables::Drafts;
use rowcast_tables::{Cell, Code, List, Problem};
use std::collections::HashMap;

fn refusal(message: String) -> Problem {
    Problem::new(Code::FailedCheck, message)
}

pub fn check(drafts: Drafts<'_>, models: &Models, report: &mut Report) {
    let (movers, media) = (drafts.of("init_mover"), drafts.of("media_model"));
    // For each part, the movers that take it, and which of its nodes; none for all of it.
    let mut takers = HashMap::<_, Vec<(usize, Option<Vec<bool>>)>>::new();
    for row in sound_rows(movers) {
        let nodes = Some(movers.list(row, "nodes")).filter(|it| it.iter().next().is_some());
        let is_empty = |column| movers.list(row, column).iter().next().is_none();
        if is_empty("scenery") && (is_empty("blocks") || nodes.is_some()) {
            let what = if nodes.is_some() {
                "the scenery that has its nodes"
            } else {
                "scenery or blocks to move"
            };
            let problem = Problem::new(Code::MissingValue, format!("a mover needs {what}"));
            blame(report, movers, (row, "scenery"), problem);
        }
        for (column, parts) in
            [("scenery", drafts.of("init_scenery")), ("blocks", drafts.of("init_block"))]
        {
            for part in movers.list(row, column).iter().filter_map(|it| parts.keyed(Cell::Text(it)))
            {
                let (key, level) = (parts.cell(part, 0).quoted(), parts.named(part, "level"));
                if level != movers.named(row, "level") {
                    let message =
                        format!("{key} is in the level {}, not in the mover's", level.quoted());
                    blame(report, movers, (row, column), refusal(message));
                }
                let model = models
                    .called(media, parts.named(part, "model"))
                    .filter(|_| column == "scenery");
                let chosen = nodes
                    .as_ref()
                    .zip(model)
                    .map(|(it, (_, model))| model.select(it, &List::default()));
                let chosen = match chosen.transpose() {
                    Ok(chosen) => chosen,
                    Err(problem) => {
                        blame(report, movers, (row, "nodes"), problem);
                        continue;
                    }
                };
                let takers = takers.entry((column, part)).or_default();
                if let Some((other, _)) = takers.iter().find(|(_, theirs)| overlap(theirs, &chosen))
                {
                    let message =
                        format!("{key} is moved by {} already", movers.cell(*other, 0).quoted());
                    let help =
                        "give a part to one mover; two can take different nodes of one model";
                    blame(report, movers, (row, column), refusal(message).help(help));
                }
                takers.push((row, chosen));
            }
        }
    }
    stops_have_no_gap(drafts.of("init_stop"), report);
}

fn overlap(first: &Option<Vec<bool>>, second: &Option<Vec<bool>>) -> bool {
    let both = first.as_ref().zip(second.as_ref());
    both.is_none_or(|(first, second)| first.iter().zip(second).any(|(a, b)| *a && *b))
}

fn stops_have_no_gap(stops: &Draft, report: &mut Report) {
    if stops.has_faults() {
        return;
    }
    for path in stops.order.chunk_by(|&a, &b| stops.named(a, "mover") == stops.named(b, "mover")) {
        let is_out_of_turn =
            |&(number, &row): &(i64, _)| stops.named(row, "number") != Cell::Integer(number);
        if let Some((number, &row)) = (2..).zip(path).find(is_out_of_turn) {
            let problem = refusal(format!("the mover has no stop {number}"));
            blame(
                report,
                stops,
                (row, "number"),
                problem.help("number its further stops 2, 3, 4 and so on"),
            );
        }
    }
}
