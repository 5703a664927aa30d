//! A keyless row is known by its number. When an edit changes that, the row's overrides follow.

use super::Desk;
use super::matching::Matching;
use super::pen::Ruled;
use super::plan::Plan;
use crate::Tables;
use crate::draft::Draft;
use crate::overrides::{KEY, TABLE};
use crate::shelf::table_called;
use rowcast_tables::{Cell, TableId, Value, spell_key};
use std::collections::HashMap;

fn beneath(tables: &Tables, table: TableId) -> &Draft {
    let draft = &tables.drafts[table.0];
    draft.beneath.as_ref().map_or(draft, |it| &it.draft)
}

/// A row's file and its cells.
fn mark(draft: &Draft, row: usize) -> (&str, Vec<Value>) {
    (&draft.source(draft.spot(row, None)).path, draft.written(row).map(Cell::to_value).collect())
}

fn matched(before: &Tables, after: &Tables, table: TableId, plan: &Plan) -> Matching {
    let (old, new) = (beneath(before, table), beneath(after, table));
    let mut planned = HashMap::new();
    for (&(_, row), cells) in plan.sets.range((table, 0)..=(table, usize::MAX)) {
        let under = before.drafts[table.0].under(row).1;
        let own = &mut planned.entry(under).or_insert(mark(old, under)).1;
        cells.keys().for_each(|&it| own[it] = plan.cell(before, (table, row), it).to_value());
    }
    let mut matching = Matching::new(old.len(), new.len());
    matching.by_ends(|a, b| mark(old, a) == mark(new, b));
    matching.by(|it| mark(old, it), |it| mark(new, it));
    matching.by(|it| planned.get(&it).cloned(), |it| Some(mark(new, it)));
    matching.by_place(|a, b| mark(old, a).0 == mark(new, b).0);
    matching
}

/// The new key of each rule that needs one, now that the plan has been written. `ruled` gets them too.
pub fn keys(
    desk: &Desk,
    before: &Tables,
    plan: &Plan,
    ruled: &mut [Ruled],
) -> Vec<(usize, String)> {
    let (after, rules, mut known) = (&desk.tables, &desk.builder.overrides, HashMap::new());
    if !std::sync::Arc::ptr_eq(&before.catalogue, &after.catalogue) {
        return Vec::new();
    }
    let mut follow = |table: TableId, key: &str| {
        let (old, new) = (beneath(before, table), beneath(after, table));
        (old.schema.keyless && old.print != new.print).then_some(())?;
        let row = old.with_key(&old.schema.key_from(key)?)?;
        let matching = known.entry(table).or_insert_with(|| matched(before, after, table, plan));
        Some(spell_key(new.key_of(matching.news[row]?))).filter(|it| it != key)
    };
    for (table, key, _) in ruled {
        follow(*table, key).into_iter().for_each(|it| *key = it);
    }
    let new_key = |&rule: &usize| {
        let table = table_called(&after.catalogue, rules.cell(rule, TABLE).as_text()?)?;
        Some((rule, follow(table, rules.cell(rule, KEY).as_text()?)?))
    };
    rules.order.iter().filter_map(new_key).collect()
}
