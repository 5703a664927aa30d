//! Every key that a save can hold must still name the same row, or have a rule.

use super::{Proof, doubts};
use rowcast_tables::{
    Catalogue, Cell, Code, Content, Fate, Group, Migration, Problem, Renames, Scope, TableId,
    TableSchema, Type, Value, counted, spell_key,
};
use std::collections::{BTreeMap, HashMap, HashSet};

type Key = Vec<Value>;

/// One fixed table in the old content and in the new.
#[derive(Clone, Copy)]
struct Pair<'a> {
    old: (&'a Content, TableId),
    new: Option<(&'a Content, TableId)>,
    schema: &'a TableSchema,
}

fn cells_of(key: &Key) -> Vec<Cell<'_>> {
    key.iter().map(Value::cell).collect()
}

fn text_of(key: &Key) -> String {
    spell_key(cells_of(key))
}

pub(super) fn key_at((content, table): (&Content, TableId), row: usize) -> Key {
    let key = content.catalogue()[table].key();
    key.iter().map(|&it| content.cell(table, row, it).to_value()).collect()
}

fn listed(keys: impl ExactSizeIterator<Item = String>) -> String {
    const LISTED: usize = 8;
    let more = keys.len().checked_sub(LISTED).filter(|it| *it > 0).map(|it| format!("{it} more"));
    keys.take(LISTED).map(|it| format!("{it:?}")).chain(more).collect::<Vec<_>>().join(", ")
}

/// The key after these sheets of renames; none if one drops it.
pub(super) fn carried<'a>(
    catalogue: &Catalogue,
    sheets: impl IntoIterator<Item = &'a Renames>,
    table: &str,
    key: Key,
) -> Option<Key> {
    sheets.into_iter().try_fold(key, |key, it| match it.fate(catalogue, table, &cells_of(&key)) {
        Fate::Kept => Some(key),
        Fate::Moved(new) => Some(new),
        Fate::Dropped => None,
    })
}

pub(super) fn sheets(migrations: &[Migration]) -> impl Iterator<Item = &Renames> + Clone {
    migrations.iter().map(|it| &it.renames).filter(|it| !it.is_empty())
}

/// The saved tables that can hold keys of `target`, less those whose rows may be lost.
fn holders<'a>(catalogue: &'a Catalogue, target: &str) -> Vec<&'a str> {
    let saved = catalogue.information().map(|it| it.1);
    let saved = saved.filter(|it| it.scope != Scope::Local && !TableSchema::is_fleeting(&it.name));
    let holds = |table: &&TableSchema| table.targets().any(|it| catalogue[it].name == target);
    saved.filter(holds).map(|it| &*it.name).collect()
}

/// A row of a prefab is never played, so no save holds its key.
pub(super) fn is_played((content, table): (&Content, TableId), row: usize) -> bool {
    let schema = &content.catalogue()[table];
    let name = if schema.name == "init_level" { "key" } else { "level" };
    let column = schema.column(name).filter(|_| schema.group == Group::Init && schema.is_engines());
    let level = column.and_then(|it| content.levels.find(content.cell(table, row, it).as_text()?));
    level.is_none_or(|it| !content.levels[it].prefab)
}

fn has(table: (&Content, TableId), key: &Key) -> bool {
    table.0.find(table.1, &cells_of(key)).is_some_and(|row| is_played(table, row))
}

impl Pair<'_> {
    fn has(&self, key: &Key) -> bool {
        self.new.is_some_and(|it| has(it, key))
    }

    /// For each old row, the one new row of `among` that has its cells in these columns.
    fn twins(&self, columns: &[usize], among: &dyn Fn(usize) -> bool) -> HashMap<usize, Key> {
        let ((old, before), Some((new, now))) = (self.old, self.new) else {
            return HashMap::new();
        };
        let same =
            |&it: &usize| Some((it, new.catalogue()[now].column(&self.schema.columns[it].name)?));
        let (columns, mut found) =
            (columns.iter().filter_map(same).collect::<Vec<_>>(), HashMap::new());
        for row in (0..new.row_count(now)).filter(|&it| !columns.is_empty() && among(it)) {
            let cells: Vec<_> = columns.iter().map(|it| new.cell(now, row, it.1)).collect();
            found.entry(cells).and_modify(|it| *it = None).or_insert(Some(row));
        }
        let twin = |row| {
            let cells: Vec<_> = columns.iter().map(|it| old.cell(before, row, it.0)).collect();
            let twin = (*found.get(&cells).filter(|_| cells.iter().any(|it| !it.is_null()))?)?;
            Some((row, key_at((new, now), twin)))
        };
        (0..old.row_count(before)).filter(|_| !found.is_empty()).filter_map(twin).collect()
    }

    /// For each old row, a row that is new and differs from it only in its key.
    fn lookalikes(&self) -> HashMap<usize, Key> {
        let rest = (0..self.schema.columns.len()).filter(|it| !self.schema.key().contains(it));
        let is_added = |row| {
            let key = self.new.map(|it| key_at(it, row)).unwrap_or_default();
            self.old.0.find(self.old.1, &cells_of(&key)).is_none()
        };
        self.twins(&rest.collect::<Vec<_>>(), &is_added)
    }
}

impl Proof<'_> {
    pub(super) fn check_keys(&mut self) {
        let (old, new, mut wanted) = (&**self.old, &**self.new, Renames::default());
        let mut tables: Vec<_> =
            old.catalogue().fixed().filter(|it| it.1.group.is_authored()).collect();
        // A child's key follows the rule for its parent.
        tables.sort_by_key(|(_, it)| it.key().len());
        let mut gone = BTreeMap::new();
        for (table, schema) in tables {
            let now = new.catalogue().find(&schema.name).ok().map(|it| (new, it));
            let pair = Pair { old: (old, table), new: now, schema };
            let keys = (0..old.row_count(table)).map(|row| key_at(pair.old, row));
            let is_removed =
                |(row, key): &(usize, Key)| is_played(pair.old, *row) && !pair.has(key);
            let removed: Vec<_> = keys.enumerate().filter(is_removed).collect();
            gone.extend(
                removed
                    .iter()
                    .filter(|it| it.1.len() == 1)
                    .map(|it| (text_of(&it.1), &*schema.name)),
            );
            // With no holder left, the change of the holders needs SQL, which is judged by itself.
            if [old, new].iter().all(|it| !holders(it.catalogue(), &schema.name).is_empty()) {
                self.check_table(pair, !removed.is_empty(), &mut wanted);
            }
        }
        self.check_retired();
        self.problems.extend(doubts::scripts(new, &gone));
    }

    /// Adds to `wanted` the rules that it asks for.
    fn check_table(&mut self, pair: Pair<'_>, has_removals: bool, wanted: &mut Renames) {
        let (catalogue, name) = (self.new.catalogue().clone(), &pair.schema.name);
        let lookalikes = if has_removals { pair.lookalikes() } else { HashMap::new() };
        let uniques = pair.schema.uniques[1..].iter();
        let twins: Vec<_> = uniques.map(|it| (it, pair.twins(it, &|_| true))).collect();
        let rules = sheets(&self.pending).flat_map(Renames::rules);
        let ruled: HashSet<_> =
            rules.filter(|it| it.0 == name).map(|it| it.1.to_string()).collect();
        let (mut removed, mut misled, mut moved) = (Vec::new(), Vec::new(), Vec::new());
        let mut unique = String::new();
        for row in (0..pair.old.0.row_count(pair.old.1)).filter(|&it| is_played(pair.old, it)) {
            let (key, rules) = (key_at(pair.old, row), sheets(&self.pending).chain([&*wanted]));
            let Some(now) = carried(&catalogue, rules, name, key.clone()) else {
                continue;
            };
            let twin = twins.iter().find_map(|(columns, it)| Some((*columns, it.get(&row)?)));
            let is_ruled = || ruled.contains(&*text_of(&key));
            match twin {
                _ if !pair.has(&now) && is_ruled() => misled.push((key, now)),
                Some((columns, twin)) if *twin != now && !is_ruled() => {
                    unique = pair.schema.names_of(columns).join(", ");
                    moved.push((now, Some(twin.clone())));
                }
                _ if !pair.has(&now) => removed.push((now, lookalikes.get(&row).cloned())),
                _ => {}
            }
        }
        for (key, now) in misled {
            let [key, now] = [key, now].map(|it| text_of(&it));
            let message = format!("the new migrations take {key:?} to {now:?}, which is no row");
            self.refuse(message, |it| it.table(name).help("correct the rule's new_key"));
        }
        let (holders, version) = (holders(self.old.catalogue(), name).join(", "), self.version());
        let what = |count| format!("{} of {name} in {version}", counted(count, "key"));
        let gone =
            format!("the new version lacks {}, which {holders} may hold", what(removed.len()));
        let renumbered = format!(
            "{} would name other rows, as their {unique} has moved, and {holders} may hold them",
            what(moved.len())
        );
        let hint = "check each line: a new_key is a guess from a row that looks the same, and an \
                    empty one drops or clears what holds the key";
        self.ask_for(name, &removed, (gone, hint), wanted);
        let hint = "if a key does still mean the same, give it a rule that names it twice";
        self.ask_for(name, &moved, (renumbered, hint), wanted);
        self.warn_of_shifts(pair, &ruled);
    }

    /// Rows that are numbered within a parent, as steps are, move when one is put between them.
    fn warn_of_shifts(&mut self, pair: Pair<'_>, ruled: &HashSet<String>) {
        let schema = pair.schema;
        let [_, .., number] = *schema.key() else {
            return;
        };
        let rest = Vec::from_iter((0..schema.columns.len()).filter(|it| *it != number));
        let twins =
            BTreeMap::from_iter(pair.twins(&rest, &|_| schema.columns[number].ty == Type::Integer));
        let moved = twins.into_iter().map(|(row, twin)| [key_at(pair.old, row), twin]);
        let moved = moved
            .filter(|[old, new]| old != new && pair.has(old) && !ruled.contains(&text_of(old)));
        let rules: Vec<_> = moved
            .map(|[old, new]| Renames::line(&schema.name, &text_of(&old), Some(&text_of(&new))))
            .collect();
        if !rules.is_empty() && rest.len() >= schema.key().len() {
            let (rows, file) = (counted(rules.len(), "row"), self.next_file("keys.csv"));
            let message = format!("{rows} of {} may have been renumbered", schema.name);
            let help =
                format!("if so, put this in {file}\n\ntable,old_key,new_key\n{}", rules.join("\n"));
            self.problems.push(Problem::new(Code::StrandsSaves, message).help(help).warning());
        }
    }

    fn ask_for(
        &mut self,
        table: &str,
        rules: &[(Key, Option<Key>)],
        (message, hint): (String, &str),
        wanted: &mut Renames,
    ) {
        if rules.is_empty() {
            return;
        }
        let file = self.next_file("keys.csv");
        let mut help = format!("put this in {file}; {hint}\n\ntable,old_key,new_key");
        for (old, new) in rules {
            let (old, new) = (text_of(old), new.as_ref().map(text_of));
            wanted.add(table, &old, new.as_deref());
            help += &format!("\n{}", Renames::line(table, &old, new.as_deref()));
        }
        let keys = listed(rules.iter().map(|it| text_of(&it.0)));
        self.refuse(format!("{message}: {keys}"), |it| it.table(table).help(help));
    }

    /// A key is retired by a sheet that takes it away and brings no other to it. It may come back
    /// only by a rule that leads back to it.
    fn check_retired(&mut self) {
        let (all, new) = ([&self.shipped[..], &self.pending].concat(), self.new);
        for (at, migration) in all.iter().enumerate() {
            let rules = migration.renames.rules();
            let refilled: HashSet<_> = rules.iter().map(|it| (it.0, it.2)).collect();
            for &(table, text, _) in
                rules.iter().filter(|it| !refilled.contains(&(it.0, Some(it.1))))
            {
                let held_in = |content: &Content| {
                    let id = content.catalogue().find(table).ok()?;
                    let key = content.catalogue()[id].key_from(text)?;
                    has((content, id), &key).then_some(key)
                };
                let is_old_news = at < self.shipped.len() && held_in(self.old).is_some();
                let Some(key) = held_in(new).filter(|_| !is_old_news) else {
                    continue;
                };
                if carried(new.catalogue(), sheets(&all[at..]), table, key.clone()) != Some(key) {
                    let name = &migration.name;
                    let message =
                        format!("{name} retires the key {text:?}, and a row has it again");
                    let help = "older saves and mods mean the old row by it: give this one another";
                    self.refuse(message, |it| it.table(table).key(text.into()).help(help));
                }
            }
        }
    }
}
