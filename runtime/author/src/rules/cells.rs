//! Which cells a row must fill and which it may, where that depends on its verb, cause or attack.

use super::{blame, sound_rows};
use crate::draft::Draft;
use crate::report::Report;
use crate::tables::Drafts;
use rowcast_tables::{Cell, Code, Problem};

/// Some words of a choice, the columns that they need, and the further ones that they read. Of
/// needed columns that are joined by `|`, exactly one is filled; by `/`, at least one.
type Usage = (&'static str, &'static str, &'static str);

const VERBS: &[Usage] = &[
    ("give take", "item", "amount target spawn trigger"),
    ("damage", "amount", "damage_type target spawn trigger"),
    ("heal armour", "", "amount target spawn trigger"),
    ("push", "amount", "marker target spawn trigger"),
    ("apply dispel", "modifier", "item target spawn trigger"),
    ("spawn", "spawn|actor|prop|item", "marker amount"),
    ("remove", "", "target spawn trigger"),
    ("fire", "projectile", "marker spawn"),
    ("move", "mover", "amount"),
    ("stop lock unlock", "mover", ""),
    ("teleport", "marker", "target spawn trigger"),
    ("level", "to_level/marker", ""),
    ("checkpoint", "", "marker target trigger"),
    ("camera", "", "camera marker target trigger"),
    ("set add", "variable", "amount"),
    ("enable disable run", "other", ""),
    ("win lose", "", ""),
];

const CAUSES: &[Usage] = &[
    ("start timer call", "", ""),
    ("input", "input", ""),
    ("use", "", "spawn actor prop mover block scenery"),
    ("enter leave", "trigger", "spawn actor prop"),
    ("pickup", "", "spawn item"),
    ("hit", "", "spawn actor prop mover block scenery item projectile damage_type"),
    ("hurt death", "", "spawn actor prop item projectile damage_type"),
    ("arrive", "mover", ""),
    ("locked", "", "mover item"),
    ("change", "variable", ""),
];

const ATTACKS: &[Usage] = &[
    ("projectile", "projectile", "pellets spread"),
    ("instant", "", "damage damage_type force modifier range pellets spread"),
    ("melee", "", "damage damage_type force modifier range arc"),
];

pub fn check(drafts: Drafts<'_>, report: &mut Report) {
    let (steps, actions) = (drafts.of("init_step"), drafts.of("init_action"));
    by_choice(steps, "verb", VERBS, report);
    by_choice(actions, "cause", CAUSES, report);
    by_choice(drafts.of("db_weapon"), "attack", ATTACKS, report);
    for (name, subject, needed) in [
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

fn columns((_, needed, optional): &Usage) -> impl Iterator<Item = &'static str> {
    needed.split([' ', '|', '/']).chain(optional.split(' ')).filter(|it| !it.is_empty())
}

fn by_choice(draft: &Draft, choice: &str, usages: &[Usage], report: &mut Report) {
    let mut all: Vec<_> = usages.iter().flat_map(columns).collect();
    all.sort_unstable();
    all.dedup();
    for row in sound_rows(draft) {
        let word = draft.named(row, choice).to_string();
        let Some(usage) = usages.iter().find(|it| it.0.split(' ').any(|it| it == word)) else {
            continue;
        };
        let subject = format!("the {choice} {word:?}");
        usage.1.split_whitespace().for_each(|it| need(draft, row, &subject, it, report));
        let is_set = |name: &&&str| {
            let column = draft.schema.column(name);
            column.is_some_and(|it| draft.cell(row, it) != draft.schema.columns[it].default.cell())
        };
        for name in all.iter().filter(is_set).filter(|&&name| columns(usage).all(|it| it != name)) {
            let help = match columns(usage).collect::<Vec<_>>().join(", ") {
                none if none.is_empty() => "empty the cell".into(),
                read => format!("it reads {read}"),
            };
            let problem = Problem::new(Code::UnusedCell, format!("{subject} does not read {name}"));
            // A filter that no event has would keep the action from ever firing.
            let problem = if choice == "cause" { problem } else { problem.warning() };
            blame(report, draft, (row, name), problem.help(help));
        }
    }
}

fn need(draft: &Draft, row: usize, subject: &str, needed: &str, report: &mut Report) {
    let names: Vec<_> = needed.split(['|', '/']).collect();
    let filled: Vec<_> = names.iter().filter(|it| !draft.named(row, it).is_null()).collect();
    let (code, column, message) = match (&names[..], &filled[..]) {
        ([name], []) => (Code::MissingValue, *name, format!("{subject} needs a value in {name}")),
        ([first, ..], []) => {
            (Code::MissingValue, *first, format!("{subject} needs one of {}", names.join(", ")))
        }
        (_, [first, second, ..]) if needed.contains('|') => {
            (Code::FailedCheck, **second, format!("{subject} takes {first} or {second}, not both"))
        }
        _ => return,
    };
    blame(report, draft, (row, column), Problem::new(code, message));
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
