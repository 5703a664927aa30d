//! A prefab is only ever copied: nothing outside it may name it as a level, or name its rows.

use super::sound_rows;
use crate::draft::Draft;
use crate::layout::level_column;
use crate::report::Report;
use crate::tables::Drafts;
use rowcast_tables::{Cell, Code, Group, Problem};

/// The level that a row is in, itself or through the row whose child it is.
fn level_of<'a>(drafts: Drafts<'a>, mut draft: &'a Draft, mut row: usize) -> Option<Cell<'a>> {
    // Tables can be each other's parents.
    for _ in drafts.0 {
        if let Some(column) = level_column(drafts, draft) {
            return Some(draft.cell(row, column));
        }
        let first = draft.schema.key()[0];
        let parent = &drafts.0[draft.schema.columns[first].target?.0];
        (row, draft) = (parent.keyed(draft.cell(row, first))?, parent);
    }
    None
}

pub fn check(drafts: Drafts<'_>, report: &mut Report) {
    let (levels, steps) = (drafts.of("init_level"), drafts.of("init_step"));
    let is_flagged = |row| levels.named(row, "prefab") == Cell::Integer(1);
    if !levels.order.iter().any(|&row| is_flagged(row)) {
        return;
    }
    let is_prefab = |level| levels.keyed(level).is_some_and(is_flagged);
    for row in sound_rows(steps).filter(|&row| is_prefab(steps.named(row, "to_level"))) {
        let problem = Problem::new(Code::Prefab, "this is a prefab, which cannot be played");
        super::blame(report, steps, (row, "to_level"), problem);
    }
    for draft in drafts.0.iter().filter(|it| it.schema.group == Group::Init) {
        for (at, column) in draft.schema.columns.iter().enumerate() {
            let target = column.target.map(|it| &*drafts.0[it.0]);
            let Some((target, level)) = target.and_then(|it| Some((it, level_column(drafts, it)?)))
            else {
                continue;
            };
            for row in sound_rows(draft) {
                let theirs = target.keyed(draft.cell(row, at)).map(|it| target.cell(it, level));
                let is_foreign = |&it: &Cell<'_>| level_of(drafts, draft, row) != Some(it);
                if let Some(prefab) = theirs.filter(|&it| is_prefab(it)).filter(is_foreign) {
                    let key = draft.cell(row, at);
                    let message =
                        format!("{} belongs to the prefab {}", key.quoted(), prefab.quoted());
                    let help = format!("name one of its copies, as in \"placement/{key}\"");
                    report.push(draft.place(
                        Problem::new(Code::Prefab, message).help(help),
                        row,
                        Some(at),
                    ));
                }
            }
        }
    }
}
