//! Applies one sheet of renames to rows in transit.

use super::dropping::{Link, Severing, Tally};
use super::ties::add_inherited;
use super::{Tie, Transit, cells};
use crate::{Catalogue, Cell, Code, Fate, Problem, Renames, Sheet, Value, counted};
use std::collections::HashMap;

impl Transit {
    pub fn rename(&mut self, catalogue: &Catalogue, name: &str, renames: &Renames) {
        let (ties, mut tally) = (self.ties_in_force(catalogue), Tally::default());
        let links = ties.iter().filter(|it| it.holds_fixed_key());
        let links = links.filter_map(|it| Link::of(it, &self.dump, catalogue));
        // Every fate is found before any cell changes, so that keys may swap.
        let fated: Vec<_> = links
            .map(|it| (fates(catalogue, renames, &it, &self.dump.sheets[it.sheet]), it))
            .collect();
        let mut severing = Severing::new(&mut self.dump, &mut tally);
        let mut is_moved = severing.is_gone.clone();
        for (fates, link) in &fated {
            for (row, fate) in fates.iter().enumerate() {
                let sheet = &mut severing.dump.sheets[link.sheet];
                match fate {
                    Fate::Kept => {}
                    Fate::Dropped => _ = severing.sever(link, row),
                    Fate::Moved(key) => {
                        let start = row * sheet.columns.len();
                        link.columns
                            .iter()
                            .zip(key)
                            .for_each(|(at, it)| sheet.cells[start + at] = it.clone());
                        is_moved[link.sheet][row] = true;
                    }
                }
            }
        }
        let sheets = severing.dump.sheets.iter_mut().zip(&mut severing.is_gone).zip(&is_moved);
        for ((sheet, is_gone), is_moved) in sheets.filter(|it| it.1.contains(&true)) {
            if let count @ 1.. = merge(catalogue, sheet, is_moved, is_gone) {
                let (rows, table) = (counted(count, "row"), &sheet.table);
                let message =
                    format!("dropping {rows} of {table}, which {name} makes the same as another");
                self.notes.push(Problem::new(Code::Adjusted, message).warning());
            }
        }
        severing.finish(catalogue, ties.iter());
        self.notes.extend(tally.problems(Code::Adjusted, &format!("which {name} drops")));
    }

    /// Its own, and today's for columns that have come to hold a fixed key since.
    fn ties_in_force(&self, catalogue: &Catalogue) -> Vec<Tie> {
        let is_tied = |new: &Tie| {
            let mut current = self.ties.iter().filter(|old| catalogue.named(&old.target).is_some());
            current.any(|old| old.table == new.table && old.columns == new.columns)
        };
        let new = catalogue.ties().into_iter().filter(|it| it.holds_fixed_key() && !is_tied(it));
        let mut ties: Vec<_> = self.ties.iter().cloned().chain(new).collect();
        add_inherited(&mut ties);
        // A rule for a whole composite key outweighs the rules for its parts.
        ties.sort_by_key(|it| it.columns.len());
        ties
    }
}

/// One for each row.
fn fates(catalogue: &Catalogue, renames: &Renames, link: &Link<'_>, sheet: &Sheet) -> Vec<Fate> {
    let mut known = HashMap::new();
    let fate = |key: &Vec<Cell<'_>>| match key.contains(&Cell::Null) {
        true => Fate::Kept,
        false => renames.fate(catalogue, &link.tie.target, key),
    };
    sheet
        .rows()
        .map(|row| known.entry(cells(row, &link.columns)).or_insert_with_key(fate).clone())
        .collect()
}

/// Of rows that now share a key or a unique value, the one that had it first stays. Stacks of items
/// are added up. Gives how many other rows have gone.
fn merge(
    catalogue: &Catalogue,
    sheet: &mut Sheet,
    is_moved: &[bool],
    is_gone: &mut [bool],
) -> usize {
    let (schema, mut merged) = (catalogue.named(&sheet.table), Vec::new());
    let uniques =
        schema.into_iter().flat_map(|table| table.uniques.iter().map(|it| table.names_of(it)));
    for unique in uniques.filter_map(|it| sheet.positions(&it)) {
        let mut rows: Vec<_> = sheet.rows().enumerate().filter(|it| !is_gone[it.0]).collect();
        rows.sort_by_key(|it| is_moved[it.0]);
        let mut first = HashMap::new();
        for (at, key) in rows.into_iter().map(|(at, row)| (at, cells(row, &unique))) {
            let kept = if key.contains(&Cell::Null) { at } else { *first.entry(key).or_insert(at) };
            if kept != at && is_moved[at] {
                is_gone[at] = true;
                merged.push((kept, at));
            }
        }
    }
    let Some(count) = sheet.column("count").filter(|_| sheet.table == "info_inventory") else {
        return merged.len();
    };
    for (kept, gone) in merged {
        let [kept, gone] = [kept, gone].map(|row| row * sheet.columns.len() + count);
        let [a, b] = [kept, gone].map(|it| sheet.cells[it].cell().as_integer().unwrap_or(0));
        sheet.cells[kept] = Value::Integer(a.saturating_add(b));
    }
    0
}
