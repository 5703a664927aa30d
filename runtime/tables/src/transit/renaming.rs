//! Applies one sheet of renames to rows in transit.

use super::dropping::Tally;
use super::{Tie, Transit, cells};
use crate::{Catalogue, Cell, Code, Content, Fate, Renames, Sheet, Value};
use std::collections::HashMap;

impl Transit {
    pub fn rename(&mut self, content: &Content, name: &str, renames: &Renames) {
        let (catalogue, mut tally) = (content.catalogue(), Tally::default());
        let mut ties = self.ties.clone();
        let is_new = |new: &Tie| {
            let current = self.ties.iter().filter(|old| catalogue.named(&old.target).is_some());
            !current.into_iter().any(|old| old.table == new.table && old.columns == new.columns)
        };
        ties.extend(catalogue.ties().into_iter().filter(is_new));
        // A rule for a whole composite key outweighs the rules for its parts.
        ties.sort_by_key(|it| it.columns.len());

        for at in 0..self.dump.sheets.len() {
            let old = &self.dump.sheets[at];
            let own = ties.iter().filter(|it| it.table == old.table);
            // Every fate is found before any cell changes, so that keys may swap.
            let fates: Vec<_> = own
                .filter_map(|tie| {
                    let columns = old.positions(&tie.columns)?;
                    let fates = fates(catalogue, renames, tie, old, &columns);
                    Some((tie, columns, fates))
                })
                .collect();
            let (mut is_gone, mut is_moved) =
                (vec![false; old.rows().len()], vec![false; old.rows().len()]);
            for (tie, columns, fates) in &fates {
                let dangles: Vec<_> = fates.iter().map(|it| *it == Fate::Dropped).collect();
                self.sever(
                    catalogue,
                    at,
                    (columns, &tie.target),
                    &dangles,
                    &mut is_gone,
                    &mut tally,
                );
                for (row, (cells, fate)) in self.dump.sheets[at].rows_mut().zip(fates).enumerate() {
                    if let Fate::Moved(key) = fate {
                        columns.iter().zip(key).for_each(|(&at, new)| cells[at] = new.clone());
                        is_moved[row] = true;
                    }
                }
            }
            let sheet = &mut self.dump.sheets[at];
            rename_in_lists(catalogue, renames, sheet);
            if is_moved.contains(&true) {
                merge(catalogue, sheet, &is_moved, &mut is_gone);
            }
            sheet.remove_rows(&is_gone);
        }
        if !tally.is_empty() {
            self.follow_within(content);
        }
        self.notes.extend(tally.problems(Code::Adjusted, &format!("which {name} drops")));
    }
}

/// One for each row.
fn fates(
    catalogue: &Catalogue,
    renames: &Renames,
    tie: &Tie,
    sheet: &Sheet,
    columns: &[usize],
) -> Vec<Fate> {
    let mut known = HashMap::new();
    let fate = |key: &Vec<Cell<'_>>| match key.contains(&Cell::Null) {
        true => Fate::Kept,
        false => renames.fate(catalogue, &tie.target, key),
    };
    sheet
        .rows()
        .map(|row| known.entry(cells(row, columns)).or_insert_with_key(fate).clone())
        .collect()
}

fn rename_in_lists(catalogue: &Catalogue, renames: &Renames, sheet: &mut Sheet) {
    let columns = catalogue.named(&sheet.table).into_iter().flat_map(|it| &it.columns);
    for column in columns.filter(|it| it.items.is_some()) {
        let Some(at) = sheet.column(&column.name) else {
            continue;
        };
        for row in sheet.rows_mut() {
            if let Some(new) = renames.in_list(catalogue, column, row[at].cell()) {
                row[at] = new;
            }
        }
    }
}

/// Of rows that now share a key, the one that had it first stays. Stacks of items are added up.
fn merge(catalogue: &Catalogue, sheet: &mut Sheet, is_moved: &[bool], is_gone: &mut [bool]) {
    let schema = catalogue.named(&sheet.table);
    let Some(key) = schema.and_then(|it| sheet.positions(&it.names_of(it.key()))) else {
        return;
    };
    let mut rows: Vec<_> = sheet.rows().enumerate().filter(|it| !is_gone[it.0]).collect();
    rows.sort_by_key(|it| is_moved[it.0]);
    let (mut first, mut merged) = (HashMap::new(), Vec::new());
    for (at, row) in rows {
        let kept = *first.entry(cells(row, &key)).or_insert(at);
        merged.extend((kept != at).then_some((kept, at)));
    }
    let count = sheet.column("count").filter(|_| sheet.table == "info_inventory");
    for (kept, gone) in merged {
        is_gone[gone] = true;
        if let Some(count) = count {
            let [kept, gone] = [kept, gone].map(|row| row * sheet.columns.len() + count);
            let [a, b] = [kept, gone].map(|it| sheet.cells[it].cell().as_integer().unwrap_or(0));
            sheet.cells[kept] = Value::Integer(a.saturating_add(b));
        }
    }
}
