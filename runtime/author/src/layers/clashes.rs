//! Remembers which layer changed what, and warns when a second changes the same.

use crate::draft::Draft;
use crate::report::Report;
use rowcast_tables::{Cell, Code, Problem, key_text};
use std::collections::HashMap;
use std::sync::Arc;

/// A column, or none for all of them, and the layer that changed it.
type Mark = (Option<String>, usize);

#[derive(Default)]
pub struct Clashes {
    /// The layers so far. The last is the one at hand.
    names: Vec<String>,
    /// By a table and a key, or by a file's path.
    changed: HashMap<(String, String), Vec<Mark>>,
}

impl Clashes {
    pub fn begin(&mut self, name: &str) {
        self.names.push(name.into());
    }

    /// The layer at hand was made knowing all before it.
    pub fn forget(&mut self) {
        self.changed.clear();
    }

    /// The layer at hand is an update, whose new rows are the game's own.
    pub fn forget_additions(&mut self, drafts: &[Arc<Draft>]) {
        let own = self.names.len() - 1;
        for ((table, key), marks) in &mut self.changed {
            let draft = drafts.iter().find(|it| it.schema.name == *table);
            if draft.is_some_and(|it| {
                it.schema.key_from(key).is_some_and(|key| it.with_key(&key).is_some())
            }) {
                marks.retain(|it| *it != (None, own));
            }
        }
    }

    /// Notes a change, and gives the earlier layer that it overrules.
    fn note(&mut self, table: &str, key: String, column: Option<&str>) -> Option<usize> {
        let (own, changes) =
            (self.names.len() - 1, self.changed.entry((table.into(), key)).or_default());
        let overlaps =
            |it: &Option<String>| it.is_none() || column.is_none() || it.as_deref() == column;
        let earlier = changes.iter().rev().find(|it| overlaps(&it.0)).map(|it| it.1);
        changes.push((column.map(String::from), own));
        earlier.filter(|it| *it != own)
    }

    fn clash(&self, earlier: usize, what: &str, outcome: &str) -> Problem {
        let (earlier, own) = (&self.names[earlier], &self.names[self.names.len() - 1]);
        let message = format!("{earlier} and {own} both change {what}; {outcome}");
        Problem::new(Code::Clash, message).warning()
    }

    fn overruling(&self, earlier: usize, what: &str, how: &str) -> Problem {
        let outcome = format!("{} comes later and wins{how}", self.names[self.names.len() - 1]);
        self.clash(earlier, what, &outcome).help("change their order to have it the other way")
    }

    /// The layer at hand has put other bytes at this path.
    pub fn file(&mut self, path: &str, report: &mut Report) {
        report.extend(self.note("", path.into(), None).map(|it| self.overruling(it, path, "")));
    }

    /// The warning that the layer at hand changes a row which is gone.
    pub fn gone(&self, table: &str, key: String) -> Problem {
        let what = format!("{table} {key:?}");
        match self.changed.get(&(table.into(), key)).and_then(|it| it.last()) {
            Some(&(_, earlier)) => {
                self.clash(earlier, &what, "the first removes it, and it stays gone")
            }
            None => {
                let message =
                    format!("the game no longer has {what}, so a change to it is left out");
                Problem::new(Code::Ignored, message).warning()
            }
        }
    }

    /// Finds what the layer at hand has done to the tables.
    pub fn compare(&mut self, before: &[Arc<Draft>], after: &[Arc<Draft>], report: &mut Report) {
        for new in after {
            let old = before.iter().find(|it| it.schema.name == new.schema.name);
            let old = old.filter(|it| it.schema.key().len() == new.schema.key().len());
            if old.is_none_or(|old| !Arc::ptr_eq(old, new)) {
                self.compare_table(old.map(|it| &**it), new, report);
            }
        }
    }

    fn compare_table(&mut self, old: Option<&Draft>, new: &Draft, report: &mut Report) {
        let table = &new.schema.name;
        let shown = |cell: Cell<'_>| if cell.is_null() { "NULL".into() } else { cell.quoted() };
        let before: Vec<_> = new.schema.column_names().map(|it| old?.schema.column(it)).collect();
        for &row in new.order.iter().filter(|&&it| !new.is_copied(it)) {
            let key = || key_text(new.key_of(row));
            let Some((old, was)) = old.and_then(|it| Some((it, it.find(0, new.key_of(row))?)))
            else {
                let earlier = self.note(table, key(), None).filter(|_| !new.schema.keyless);
                let clash =
                    earlier.map(|it| self.overruling(it, &format!("{table} {:?}", key()), ""));
                report.extend(clash.map(|it| new.place(it, row, None)));
                continue;
            };
            for (column, name) in new.schema.column_names().enumerate() {
                let (now, then) =
                    (new.cell(row, column), before[column].map(|it| old.cell(was, it)));
                if let Some(then) = then.filter(|it| *it != now)
                    && let Some(earlier) = self.note(table, key(), Some(name))
                {
                    let what = format!("{name} of {table} {:?}", key());
                    let how = format!(", with {} over {}", shown(now), shown(then));
                    report.push(new.place(
                        self.overruling(earlier, &what, &how),
                        row,
                        Some(column),
                    ));
                }
            }
        }
        for (old, &row) in old.into_iter().flat_map(|it| it.order.iter().map(move |row| (it, row)))
        {
            if !old.is_copied(row) && new.find(0, old.key_of(row)).is_none() {
                let key = key_text(old.key_of(row));
                let (what, earlier) = (format!("{table} {key:?}"), self.note(table, key, None));
                report.extend(earlier.map(|it| self.overruling(it, &what, ": the row is removed")));
            }
        }
    }
}
