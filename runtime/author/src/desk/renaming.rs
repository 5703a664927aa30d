//! What follows from a new key: the references to it, the keys of child rows and of copies, and the
//! rules that saves need.

use super::plan::{Plan, RowAt};
use super::{Desk, Done, Listing, RowName};
use crate::Tables;
use crate::migrations::{Migrations, text_of};
use crate::references::item_key;
use rowcast_tables::{
    Cell, Code, Group, List, Migration, Problem, Renames, TableId, Value, spell_key,
};
use std::collections::{BTreeMap, HashMap, HashSet};

/// A row of a migration.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    pub table: String,
    pub old: String,
    pub new: String,
}

/// What renames leave to be done.
#[derive(Clone, Default)]
pub struct Owed {
    /// What saves that hold the old keys need.
    pub rules: Vec<Rule>,
    /// The scripts that had an old key in quotes.
    pub scripts: Vec<String>,
}

impl Owed {
    /// A key that is renamed again keeps one rule, from its first name to its last.
    pub(super) fn add(&mut self, later: &Owed) {
        if later.rules.is_empty() {
            return;
        }
        let mut fresh =
            BTreeMap::from_iter(later.rules.iter().map(|it| ((&*it.table, &*it.old), it)));
        for rule in &mut self.rules {
            let (table, new) = (rule.table.clone(), rule.new.clone());
            if let Some(&next) = fresh.get(&(&*table, &*new)) {
                fresh.remove(&(&*next.table, &*next.old));
                rule.new.clone_from(&next.new);
            }
        }
        // A row that has taken a key that was given up is in no save.
        let gone =
            HashSet::<_>::from_iter(self.rules.iter().map(|it| (it.table.clone(), it.old.clone())));
        let is_fresh = |it: &&Rule| {
            fresh.contains_key(&(&*it.table, &*it.old))
                && !gone.contains(&(it.table.clone(), it.old.clone()))
        };
        self.rules.extend(later.rules.iter().filter(is_fresh).cloned());
        self.rules.retain(|it| it.old != it.new);
        self.scripts.extend(later.scripts.iter().cloned());
        self.scripts.sort();
        self.scripts.dedup();
    }
}

/// By table and unique set: the new cells for each of the old.
type Moves = HashMap<(TableId, usize), HashMap<Vec<Value>, Vec<Value>>>;

/// The key of a copy is that of its placement, a slash, and that of the prefab's own row.
#[derive(Default)]
struct Copies {
    placers: Vec<[String; 2]>,
    originals: Vec<(TableId, [String; 2])>,
}

impl Copies {
    fn renamed(&self, tables: &Tables, table: TableId, key: Cell<'_>) -> Option<Value> {
        let old = key
            .as_text()
            .filter(|it| it.contains('/') && tables.catalogue[table].group == Group::Init)?;
        let placed = self.placers.iter().map(|it| it.each_ref().map(|it| format!("/{it}/")));
        let mut new = placed.fold(format!("/{old}"), |key, [old, new]| key.replace(&old, &new));
        for (_, [old, name]) in self.originals.iter().filter(|it| it.0 == table) {
            new = new
                .strip_suffix(&format!("/{old}"))
                .map_or(new.clone(), |it| format!("{it}/{name}"));
        }
        (new[1..] != *old).then(|| new[1..].into())
    }
}

pub fn follow(plan: &mut Plan, desk: &Desk, done: &mut Done) -> Result<(), Problem> {
    let (tables, mut copies) = (&desk.tables, Copies::default());
    let renamed =
        HashSet::<_>::from_iter(desk.owed().rules.into_iter().map(|it| (it.table, it.new)));
    for &(table, row) in plan.sets.keys() {
        let listing = Listing(tables.drafts[table.0].clone());
        let (old, new) =
            (listing.name(row), plan.cells(tables, (table, row), listing.schema().key()));
        if old.key == new {
            continue;
        }
        if listing.is_engines(row) {
            let message = format!(
                "{:?} is one of the engine's rows, which it knows by their keys",
                old.key_text()
            );
            return Err(
                Problem::new(Code::Editing, message).help("duplicate it, and rename the copy")
            );
        }
        let new = RowName::new(&old.table, new);
        let [from, to] = [&old, &new].map(|it| spell_key(it.key.iter().map(Value::cell)));
        if listing.with_key(&old.key) == Some(row) {
            let levels = tables.listing("init_level");
            let level = levels.and_then(|it| {
                Some(
                    it.named(it.with_key(&[listing.named(row, "level").to_value()])?, "prefab")
                        == Cell::Integer(1),
                )
            });
            copies
                .originals
                .extend((level == Some(true)).then(|| (table, [from.clone(), to.clone()])));
            copies.placers.extend(
                ["init_placement", "init_scenery"]
                    .contains(&&*old.table)
                    .then(|| [from.clone(), to.clone()]),
            );
            let quoted = ['"', '\'', '`'].map(|it| format!("{it}{from}{it}"));
            let scripts = desk
                .ledger
                .scripts
                .iter()
                .filter(|it| quoted.iter().any(|word| it.1.contains(word)));
            done.scripts.extend(scripts.map(|it| it.0.clone()));
            let is_kept = (desk.saved.find(&old).is_some()
                || renamed.contains(&(old.table.clone(), from.clone())))
                && listing.schema().group.is_fixed()
                && !listing.schema().keyless;
            done.rules.extend(is_kept.then(|| Rule {
                table: old.table.clone(),
                old: from,
                new: to,
            }));
        }
        done.renamed.push([old, new]);
    }
    done.scripts.sort();
    done.scripts.dedup();
    while follow_once(plan, tables, &copies) {}
    if let Some(built) = desk
        .built
        .as_ref()
        .map(|it| &it.tables)
        .filter(|it| !done.rules.is_empty() && it.catalogue == tables.catalogue)
    {
        let saved = tables.catalogue.information().flat_map(|it| it.1.targets());
        for table in std::collections::BTreeSet::from_iter(saved) {
            let draft = &built.drafts[table.0];
            let keys = draft
                .order
                .iter()
                .filter(|&&it| draft.is_copied(it) && draft.schema.key().len() == 1)
                .flat_map(|&it| draft.key_of(it));
            let rule = |old: Cell<'_>| {
                Some(Rule {
                    table: draft.schema.name.clone(),
                    old: old.to_string(),
                    new: copies.renamed(tables, table, old)?.to_string(),
                })
            };
            done.rules.extend(keys.filter_map(rule));
        }
    }
    Ok(())
}

fn moves(plan: &Plan, tables: &Tables) -> Moves {
    let mut moves = Moves::new();
    for &(table, row) in plan.sets.keys() {
        let draft = &tables.drafts[table.0];
        for (unique, columns) in draft.schema.uniques.iter().enumerate() {
            let (old, new) = (
                Vec::from_iter(draft.cells_in(row, columns).map(Cell::to_value)),
                plan.cells(tables, (table, row), columns),
            );
            // Whatever names a key that two rows have means the first.
            if old != new
                && !new.contains(&Value::Null)
                && draft.find(unique, draft.cells_in(row, columns)) == Some(row)
            {
                moves.entry((table, unique)).or_default().insert(old, new);
            }
        }
    }
    moves
}

/// Gives whether it has set any cell. One that the plan has already stays, so this comes to an end.
fn follow_once(plan: &mut Plan, tables: &Tables, copies: &Copies) -> bool {
    let (moves, mut found) = (moves(plan, tables), Vec::<(RowAt, usize, Value)>::new());
    let has_copies = !copies.placers.is_empty() || !copies.originals.is_empty();
    let may_move = |table: TableId, unique| {
        moves.contains_key(&(table, unique))
            || has_copies && tables.catalogue[table].group == Group::Init
    };
    let moved = |table, unique, old: &[Value]| {
        let copy = || {
            copies
                .renamed(tables, table, old[0].cell())
                .filter(|_| old.len() == 1)
                .map(|it| vec![it])
        };
        moves.get(&(table, unique)).and_then(|it| it.get(old)).cloned().or_else(copy)
    };
    for (table, draft) in tables.drafts.iter().enumerate().map(|it| (TableId(it.0), it.1)) {
        let references =
            draft.schema.references.iter().map(|it| (it.target, it.unique, &it.columns[..]));
        // A row may be written in the place of a copy, with its key.
        let own = (has_copies && !draft.schema.keyless).then(|| (table, 0, draft.schema.key()));
        for (target, unique, columns) in references.chain(own).filter(|it| may_move(it.0, it.1)) {
            for &row in &draft.order {
                let old = Vec::from_iter(draft.cells_in(row, columns).map(Cell::to_value));
                let new = columns.iter().zip(moved(target, unique, &old).unwrap_or_default());
                found.extend(
                    new.filter(|it| it.1.cell() != draft.cell(row, *it.0))
                        .map(|it| ((table, row), *it.0, it.1)),
                );
            }
        }
        let lists =
            draft.schema.columns.iter().enumerate().filter_map(|it| Some((it.0, it.1.items?)));
        for (column, target) in lists.filter(|it| may_move(it.1, 0)) {
            for (row, text) in
                draft.order.iter().filter_map(|&it| Some((it, draft.cell(it, column).as_text()?)))
            {
                let item = |it: &str| {
                    moved(target, 0, &[item_key(it, &tables.drafts[target.0]).to_value()])
                        .map_or(it.into(), |it| it[0].to_string())
                };
                let new = Vec::from_iter(List::new(text).iter().map(item)).join(",");
                found.extend((new != text).then(|| ((table, row), column, new.as_str().into())));
            }
        }
    }
    let written = |row: RowAt| tables.catalogue[row.0].written_columns().len();
    found.retain(|(row, column, _)| {
        *column < written(*row)
            && !plan.removals.contains(row)
            && plan.sets.get(row).is_none_or(|it| !it.contains_key(column))
    });
    let has_found = !found.is_empty();
    found.into_iter().for_each(|(row, column, value)| {
        drop(plan.sets.entry(row).or_default().insert(column, Some(value)))
    });
    has_found
}

/// The path and the text of one that comes after all of these.
pub fn migration(rules: &[Rule], earlier: &Migrations) -> Result<(String, String), Problem> {
    let number =
        earlier.keys().filter_map(|it| it.get(..4)?.parse::<u32>().ok()).max().unwrap_or(0) + 1;
    if number > 9999 {
        return Err(Problem::new(Code::Migration, "no number is left after migration 9999"));
    }
    let letters = rules.iter().take(1).flat_map(|it| it.new.chars()).take(40);
    let name =
        String::from_iter(letters.map(|it| if it.is_ascii_alphanumeric() { it } else { '_' }));
    let mut migration = Migration {
        name: format!("{number:04}_rename_{name}.csv"),
        sql: None,
        renames: Renames::default(),
    };
    rules.iter().for_each(|it| migration.renames.add(&it.table, &it.old, Some(&it.new)));
    Ok((migration.path(), text_of(&migration)))
}
