//! Makes edits of rows one step: works out all that follows from them, and has the pen write that.

use super::history::{Debt, Step};
use super::pen::Pen;
use super::renaming::{self, Owed, Rule};
use super::renumbering;
use super::unsaved::{Change, Changes};
use super::{Desk, Listing, RowName};
use crate::Tables;
use crate::references::item_key;
use rowcast_tables::{Cell, Code, List, Place, Problem, TableId, Value, key_text};
use std::collections::{BTreeMap, BTreeSet, HashSet};

/// Of the rows that one step adds, so many of the last are named.
const MOST_NAMED: usize = 1000;

#[derive(Clone)]
pub enum Edit {
    /// With no value, the cell asks for its default. All that refers to a key follows it.
    Set { row: RowName, column: String, value: Option<Value> },
    /// It goes after the row that it is `beside`, if that is in a CSV file.
    Add { table: String, cells: Vec<(String, Value)>, beside: Option<RowName> },
    /// Its child rows go with it, and it leaves the lists that it is in.
    Remove(RowName),
    /// Gives a cell back the value that its override hides.
    Revert { row: RowName, column: String },
    /// Deletes the rule at this place in an override sheet.
    Forget(Place),
}

#[derive(Default)]
pub struct Done {
    /// False if all was as the edits would have it, so that there is no step to undo.
    pub is_step: bool,
    pub added: Vec<RowName>,
    pub renamed: Vec<[RowName; 2]>,
    /// How many cells and rows were changed or removed for the sake of others.
    pub followers: usize,
    pub overrides: usize,
    /// What saves that hold the old keys need.
    pub rules: Vec<Rule>,
    /// The scripts that have an old key in quotes.
    pub scripts: Vec<String>,
}

pub type RowAt = (TableId, usize);
/// By column.
pub type Cells = BTreeMap<usize, Option<Value>>;

/// A new row's table, its cells by column, and the row that it goes beside.
type Addition = (TableId, Vec<(usize, Value)>, Option<usize>);

#[derive(Default)]
pub struct Plan {
    pub sets: BTreeMap<RowAt, Cells>,
    pub removals: BTreeSet<RowAt>,
    pub additions: Vec<Addition>,
    pub forgotten: Vec<Place>,
}

impl Plan {
    fn of(edits: Vec<Edit>, tables: &Tables) -> Result<Plan, Problem> {
        let find = |name: &RowName| {
            let table = tables.catalogue.find(&name.table)?;
            let row = Listing(tables.drafts[table.0].clone()).find(name);
            row.map(|it| (table, it)).ok_or_else(|| {
                tables.catalogue[table].no_such_row(name.key.iter().map(Value::cell))
            })
        };
        let admit = |table: TableId, name: &str, value: Option<&Value>| {
            let (schema, columns) =
                (&tables.catalogue[table], tables.catalogue[table].written_columns());
            let at = columns
                .iter()
                .position(|it| it.name == name)
                .ok_or_else(|| schema.no_such_column(name))?;
            columns[at].admit(value.unwrap_or(&columns[at].default).cell()).map(|()| at)
        };
        let mut plan = Plan::default();
        for edit in edits {
            match edit {
                Edit::Set { row, column, value } => {
                    let row = find(&row)?;
                    plan.sets
                        .entry(row)
                        .or_default()
                        .insert(admit(row.0, &column, value.as_ref())?, value);
                }
                Edit::Add { table, cells, beside } => {
                    let table = tables.catalogue.find(&table)?;
                    let cells = cells
                        .into_iter()
                        .map(|(name, value)| Ok((admit(table, &name, Some(&value))?, value)));
                    let beside = beside
                        .and_then(|it| find(&it).ok())
                        .filter(|it| it.0 == table)
                        .map(|it| it.1);
                    plan.additions.push((table, cells.collect::<Result<_, Problem>>()?, beside));
                }
                Edit::Remove(row) => drop(plan.removals.insert(find(&row)?)),
                Edit::Revert { row, column } => {
                    let row = find(&row)?;
                    let draft = &tables.drafts[row.0.0];
                    let column = draft
                        .schema
                        .column(&column)
                        .ok_or_else(|| draft.schema.no_such_column(&column))?;
                    let (under, at) = draft.under(row.1);
                    plan.sets
                        .entry(row)
                        .or_default()
                        .insert(column, Some(under.cell(at, column).to_value()));
                }
                Edit::Forget(place) => plan.forgotten.push(place),
            }
        }
        Ok(plan)
    }

    /// As it will be.
    pub fn cell<'a>(&'a self, tables: &'a Tables, (table, row): RowAt, column: usize) -> Cell<'a> {
        let draft = &tables.drafts[table.0];
        match self.sets.get(&(table, row)).and_then(|it| it.get(&column)) {
            Some(value) => value.as_ref().unwrap_or(&draft.schema.columns[column].default).cell(),
            None => draft.cell(row, column),
        }
    }

    pub fn cells(&self, tables: &Tables, row: RowAt, columns: &[usize]) -> Vec<Value> {
        columns.iter().map(|&it| self.cell(tables, row, it).to_value()).collect()
    }

    fn size(&self) -> usize {
        self.removals.len() + self.sets.values().map(Cells::len).sum::<usize>()
    }

    /// A child row is one whose key starts with its parent's.
    fn follow_removals(&mut self, tables: &Tables) {
        let is_gone = |plan: &Plan, table: TableId, row: Option<usize>| {
            row.is_some_and(|it| plan.removals.contains(&(table, it)))
        };
        let loses = |plan: &Plan, table: TableId| {
            plan.removals.range((table, 0)..=(table, usize::MAX)).next().is_some()
        };
        let all = || tables.drafts.iter().enumerate().map(|it| (TableId(it.0), it.1));
        let mut count = 0;
        while std::mem::replace(&mut count, self.removals.len()) < self.removals.len() {
            for (table, draft) in all() {
                for it in draft
                    .schema
                    .references
                    .iter()
                    .filter(|it| draft.schema.key().starts_with(&it.columns))
                {
                    let parent = |&row: &usize| {
                        tables.drafts[it.target.0].find(it.unique, draft.cells_in(row, &it.columns))
                    };
                    let rows = draft.order.iter().take(if loses(self, it.target) {
                        usize::MAX
                    } else {
                        0
                    });
                    let orphans =
                        Vec::from_iter(rows.filter(|row| is_gone(self, it.target, parent(row))));
                    self.removals.extend(orphans.into_iter().map(|&row| (table, row)));
                }
            }
        }
        for (table, draft) in all() {
            for (at, target) in
                draft.schema.columns.iter().enumerate().filter_map(|it| Some((it.0, it.1.items?)))
            {
                for &row in
                    draft.order.iter().take(if loses(self, target) { usize::MAX } else { 0 })
                {
                    let (list, items) = (
                        List::new(
                            self.cell(tables, (table, row), at).as_text().unwrap_or_default(),
                        ),
                        &tables.drafts[target.0],
                    );
                    let kept = Vec::from_iter(
                        list.iter()
                            .filter(|it| !is_gone(self, target, items.keyed(item_key(it, items)))),
                    );
                    if kept.len() < list.iter().count() {
                        self.sets
                            .entry((table, row))
                            .or_default()
                            .insert(at, Some(kept.join(",").as_str().into()));
                    }
                }
            }
        }
        self.sets.retain(|row, _| !self.removals.contains(row));
    }

    /// No two rows may come to share a key, above or beneath the overrides.
    fn check_keys(&self, tables: &Tables) -> Result<(), Problem> {
        let key_of = |row: RowAt| self.cells(tables, row, tables.catalogue[row.0].key());
        let is_rekeyed = |row: RowAt| {
            let key = key_of(row);
            tables.drafts[row.0.0].key_of(row.1).zip(&key).any(|(old, new)| old != new.cell())
        };
        let moved = self
            .sets
            .keys()
            .filter(|&&it| is_rekeyed(it))
            .map(|&it| (it.0, key_of(it), Some(it.1)));
        let added = self.additions.iter().map(|(table, cells, _)| {
            (*table, super::fresh::key_in(&tables.catalogue[*table], cells), None)
        });
        let mut taken = HashSet::new();
        for (table, key, own) in moved.chain(added).filter(|it| !tables.catalogue[it.0].keyless) {
            let (listing, text) =
                (Listing(tables.drafts[table.0].clone()), key_text(key.iter().map(Value::cell)));
            let refuse = |words: &str| {
                Err(Problem::new(
                    Code::DuplicateKey,
                    format!("{} {words} {text:?}", listing.schema().name),
                ))
            };
            let above = listing.with_key(&key);
            if above
                .is_some_and(|it| !is_rekeyed((table, it)) && !self.removals.contains(&(table, it)))
                || !taken.insert((table, key.clone()))
            {
                return refuse("already has a row");
            }
            let hidden = listing
                .0
                .beneath
                .as_ref()
                .filter(|_| above.is_none())
                .and_then(|it| it.draft.with_key(&key));
            if hidden.is_some() && hidden != own.map(|it| listing.0.under(it).1) {
                return refuse("has, beneath an override that deletes or renames it, a row");
            }
        }
        Ok(())
    }
}

impl Desk {
    /// All of them are made, or none. `label` names the step, as in "moving crate_1".
    pub fn edit(&mut self, label: &str, edits: Vec<Edit>) -> Result<Done, Problem> {
        self.refresh();
        let done = self.write(label, edits);
        if !done.as_ref().is_ok_and(|it| it.is_step) {
            self.keep_journal();
        }
        self.build();
        done
    }

    fn write(&mut self, label: &str, edits: Vec<Edit>) -> Result<Done, Problem> {
        if !self.is_current {
            let problem =
                Problem::new(Code::Editing, "the game's files cannot be read as they are");
            return Err(problem.help("first mend the errors among the problems"));
        }
        let (tables, mut done) = (self.tables.clone(), Done::default());
        let mut plan = Plan::of(edits, &tables)?;
        let asked = plan.size();
        plan.follow_removals(&tables);
        renaming::follow(&mut plan, self, &mut done)?;
        plan.check_keys(&tables)?;
        done.followers = plan.size().saturating_sub(asked);

        let (mut changes, mut ruled) = Pen::new(self).write(&plan)?;
        self.take(&changes);
        let keys = renumbering::keys(self, &tables, &plan, &mut ruled);
        self.take_more(Pen::new(self).rekey(&keys), &mut changes);
        // SQL may have made of the new CSV cells just what these overrides say.
        self.take_more(Pen::new(self).tidy(&ruled), &mut changes);
        done.overrides = ruled.len();
        let named = &plan.additions[plan.additions.len().saturating_sub(MOST_NAMED)..];
        done.added = named
            .iter()
            .filter_map(|(table, cells, _)| self.newest(&tables.catalogue[*table].name, cells))
            .collect();
        let owed = Owed { rules: done.rules.clone(), scripts: done.scripts.clone() };
        done.is_step =
            self.add_step(Step { debt: Debt::Made(owed), ..Step::new(label.into(), changes) });
        Ok(done)
    }

    /// If these cannot be written, `check` tells of the rules that are left as they were.
    fn take_more(&mut self, more: Result<Changes, Problem>, changes: &mut Changes) {
        let more = more.unwrap_or_default();
        self.take(&more);
        for (path, Change { old, new }) in more {
            changes
                .entry(path)
                .and_modify(|it| it.new.clone_from(&new))
                .or_insert(Change { old, new });
        }
    }

    fn take(&mut self, changes: &Changes) {
        changes.iter().for_each(|(path, it)| self.unsaved.put(path, it.clone()));
        if !changes.is_empty() {
            self.read();
        }
    }

    /// Its changes have been taken. False if there are none.
    fn add_step(&mut self, mut step: Step) -> bool {
        step.changes.retain(|_, it| it.old != it.new);
        let is_step = !step.changes.is_empty();
        if is_step {
            self.history.add(step);
            self.keep_journal();
        }
        is_step
    }

    /// The row that has just been added with these cells.
    fn newest(&self, table: &str, cells: &[(usize, Value)]) -> Option<RowName> {
        let listing = self.tables.listing(table)?;
        let has_them =
            |&&row: &&usize| cells.iter().all(|it| listing.cell(row, it.0) == it.1.cell());
        let key = super::fresh::key_in(listing.schema(), cells);
        let row = match key.split_last().filter(|_| listing.schema().keyless) {
            Some((_, parent)) => {
                let is_up_to = |&row: &usize| {
                    listing.0.key_of(row).take(parent.len()).le(parent.iter().map(Value::cell))
                };
                listing.keyed()[..listing.keyed().partition_point(is_up_to)]
                    .iter()
                    .rfind(has_them)
                    .copied()
            }
            None => listing.with_key(&key),
        };
        row.map(|it| listing.name(it))
    }

    /// Writes the rules that are owed into a new migration, and gives its path.
    pub fn add_migration(&mut self) -> Result<String, Problem> {
        self.refresh();
        let (path, text) = renaming::migration(&self.owed().rules, &self.ledger.migrations)?;
        let changes = [(
            path.clone(),
            Change { old: self.unsaved.get(&path)?, new: Some(text.as_bytes().into()) },
        )]
        .into();
        self.take(&changes);
        self.add_step(Step { debt: Debt::Paid, ..Step::new(format!("adding {path}"), changes) });
        self.build();
        Ok(path)
    }
}
