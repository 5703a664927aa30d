//! What the engine asks of its own tables, beyond what their schema can say.

mod at;
mod cells;
mod futile;
mod looks;
mod movers;
mod prefabs;
mod shows;

use crate::Engine;
use crate::draft::Draft;
use crate::limits::over;
use crate::media::Models;
use crate::report::Report;
use crate::tables::{Drafts, with_defaults};
use rowcast_tables::rows::Widget;
use rowcast_tables::{Cell, Code, Problem};
use std::collections::HashMap;

/// A collision mask has 32 bits, and the other half are the engine's.
const MOST_OWN_GROUPS: usize = 16;

pub fn check(engine: &Engine, drafts: Drafts<'_>, models: &Models, report: &mut Report) {
    for name in ["db_input_action", "db_group", "db_damage_type"] {
        let draft = drafts.of(name);
        engine_rows_stay(&with_defaults(engine, draft.schema.clone()), draft, report);
    }
    let groups = drafts.of("db_group");
    let standard = with_defaults(engine, groups.schema.clone());
    let is_own =
        |&row: &usize| (0..standard.len()).all(|it| standard.cell(it, 0) != groups.cell(row, 0));
    let mut own: Vec<_> = groups.order.iter().copied().filter(is_own).collect();
    own.sort_unstable();
    if let Some(&row) = own.get(MOST_OWN_GROUPS) {
        let problem = over(format!("a game can add only {MOST_OWN_GROUPS} groups"));
        report.push(groups.place(problem, row, Some(0)));
    }
    let widgets = drafts.of("db_widget");
    widgets_stay_put(&with_defaults(engine, widgets.schema.clone()), widgets, report);
    cells::check(drafts, report);
    futile::check(drafts, report);
    looks::check(drafts, report);
    movers::check(drafts, models, report);
    prefabs::check(drafts, report);
    shows::check(drafts, models, report);
}

/// The rows that count and whose cells could all be read.
fn sound_rows(draft: &Draft) -> impl Iterator<Item = usize> {
    draft.order.iter().copied().filter(|&row| draft.is_sound(row))
}

fn blame(report: &mut Report, draft: &Draft, (row, column): (usize, &str), problem: Problem) {
    report.push(draft.place(problem, row, draft.schema.column(column)));
}

/// The engine reads its own rows, which `standard` holds; and its actions as the kinds that it gave
/// them.
fn engine_rows_stay(standard: &Draft, draft: &Draft, report: &mut Report) {
    for own in 0..standard.len() {
        let (key, kind) = (standard.cell(own, 0), standard.named(own, "kind"));
        let problem = |what| {
            Problem::new(
                Code::FailedCheck,
                format!("the engine's row {} must {what}", key.quoted()),
            )
        };
        let is_action = draft.schema.name == "db_input_action";
        match draft.keyed(key) {
            None => report.push(
                problem("exist")
                    .table(&draft.schema.name)
                    .help("change the SQL that deletes or renames it"),
            ),
            Some(row) if is_action && draft.is_sound(row) && draft.named(row, "kind") != kind => {
                let help = format!("set kind to {kind}, or leave the row out");
                blame(report, draft, (row, "kind"), problem("keep its kind").help(help));
            }
            Some(_) => {}
        }
    }
}

/// `find` gives the row that has a key.
fn screen_of<'a>(
    widgets: &'a Draft,
    row: usize,
    find: impl Fn(Cell<'a>) -> Option<usize>,
) -> Option<String> {
    let parent = |&row: &usize| find(widgets.named(row, "parent"));
    let top = std::iter::successors(Some(row), parent).take(Widget::DEEPEST).last()?;
    widgets.named(top, "screen").as_text().map(String::from)
}

/// A widget that has the key of one of the engine's, and lies elsewhere, has it by chance.
fn widgets_stay_put(standard: &Draft, draft: &Draft, report: &mut Report) {
    let find_standard = |key| (0..standard.len()).find(|&it| standard.cell(it, 0) == key);
    for own in 0..standard.len() {
        let row = draft.keyed(standard.cell(own, 0));
        if let Some(row) = row.filter(|&it| draft.is_sound(it) && !draft.is_default(it))
            && let Some(home) = screen_of(standard, own, find_standard)
            && screen_of(draft, row, |key| draft.keyed(key)).is_some_and(|it| it != home)
        {
            let message =
                format!("this takes the place of a widget of the engine's screen {home:?}");
            let problem = Problem::new(Code::Widget, message).help("give it another key");
            blame(report, draft, (row, "key"), problem.warning());
        }
    }
}

/// Warns of a level with no start, and of a start from which a player would fall out at once.
pub fn levels_can_be_entered(drafts: Drafts<'_>, report: &mut Report) {
    let (levels, starts) = (drafts.of("init_level"), drafts.of("init_start"));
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
    for &row in levels.order.iter().filter(|&&it| levels.named(it, "prefab") == Cell::Integer(0)) {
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
