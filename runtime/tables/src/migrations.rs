//! A game's migrations, and what a sheet of renames makes of a key.

use crate::{Catalogue, Cell, Column, Content, TableSchema, Value};
use std::collections::HashMap;

#[derive(Clone, Debug, PartialEq)]
pub struct Migration {
    /// Its file's name, after its mod's name and `/` if it is a mod's.
    pub name: String,
    /// None for a sheet of renames.
    pub sql: Option<String>,
    pub renames: Renames,
}

/// Rules that apply at once. They are kept by table, and then by old key.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Renames(HashMap<String, HashMap<String, Option<String>>>);

#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    Kept,
    Moved(Vec<Value>),
    Dropped,
}

impl Content {
    /// In the order in which they run: the game's own, and then those of each mod.
    pub fn migration_list(&self) -> Vec<Migration> {
        let mut all: Vec<_> = (self.migrations.iter())
            .map(|(id, row)| Migration {
                name: self.migrations.key(id).into(),
                sql: row.sql.as_deref().map(String::from),
                renames: Renames::default(),
            })
            .collect();
        for (_, it) in self.renames.iter() {
            all[it.migration.index()].renames.add(
                &it.table_name,
                &it.old_key,
                it.new_key.as_deref(),
            );
        }
        all.sort_by_key(|it| it.layer().is_some());
        all
    }
}

impl Migration {
    /// The mod that brings it.
    pub fn layer(&self) -> Option<&str> {
        self.name.rsplit_once('/').map(|it| it.0)
    }

    /// What messages call its file.
    pub fn path(&self) -> String {
        match self.name.rsplit_once('/') {
            Some((layer, name)) => format!("{layer}/migrations/{name}"),
            None => format!("migrations/{}", self.name),
        }
    }
}

impl Renames {
    pub fn add(&mut self, table: &str, old: &str, new: Option<&str>) {
        self.0.entry(table.into()).or_default().insert(old.into(), new.map(String::from));
    }

    /// A rule as a line of CSV.
    pub fn line(table: &str, old: &str, new: Option<&str>) -> String {
        let field = |text: &str| match text.contains([',', ';', '"', '\t', '\n', '\r']) {
            true => format!("\"{}\"", text.replace('"', "\"\"")),
            false => text.into(),
        };
        [table, old, new.unwrap_or_default()].map(field).join(",")
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each rule's table, old key and new key, in the order of the first two.
    pub fn rules(&self) -> Vec<(&str, &str, Option<&str>)> {
        let tables = self.0.iter();
        let mut rules: Vec<_> = tables
            .flat_map(|(table, rules)| rules.iter().map(|it| (&**table, &**it.0, it.1.as_deref())))
            .collect();
        rules.sort_unstable();
        rules
    }

    /// What becomes of a key of one text; none if it is dropped.
    pub fn after<'a>(&'a self, table: &str, key: &'a str) -> Option<&'a str> {
        self.0.get(table).and_then(|it| it.get(key)).map_or(Some(key), |it| it.as_deref())
    }

    /// With no rule of its own, a key follows the rows that its parts refer to.
    pub fn fate(&self, catalogue: &Catalogue, table: &str, key: &[Cell<'_>]) -> Fate {
        self.fate_within(catalogue, &[table], key)
    }

    /// The key is of the last table of `path`. Keys may refer to each other in a ring.
    fn fate_within(&self, tables: &Catalogue, path: &[&str], key: &[Cell<'_>]) -> Fate {
        let Some((&table, _)) = path.split_last().filter(|(last, rest)| !rest.contains(last))
        else {
            return Fate::Kept;
        };
        let schema = tables.named(table).filter(|it| it.key().len() == key.len());
        match self.0.get(table).and_then(|rules| rules.get(&spell_key(key.iter().copied()))) {
            Some(None) => return Fate::Dropped,
            Some(Some(new)) => {
                let new = schema.and_then(|it| it.key_from(new)).or_else(|| like(key, new));
                return new.map_or(Fate::Kept, Fate::Moved);
            }
            None => {}
        }
        let Some(schema) = schema else {
            return Fate::Kept;
        };
        let mut moved: Option<Vec<_>> = None;
        for reference in schema.references.iter().filter(|it| it.unique == 0) {
            let part = |column: &usize| schema.key().iter().position(|it| it == column);
            let Some(parts) = reference.columns.iter().map(part).collect::<Option<Vec<_>>>() else {
                continue;
            };
            let named: Vec<_> = parts.iter().map(|&part| key[part]).collect();
            match self.fate_within(
                tables,
                &[path, &[&tables[reference.target].name]].concat(),
                &named,
            ) {
                Fate::Kept => {}
                Fate::Dropped => return Fate::Dropped,
                Fate::Moved(new) => {
                    let moved =
                        moved.get_or_insert_with(|| key.iter().map(|it| it.to_value()).collect());
                    parts.iter().zip(new).for_each(|(&part, value)| moved[part] = value);
                }
            }
        }
        moved.map_or(Fate::Kept, Fate::Moved)
    }

    /// A cell that lists keys, with each renamed or left out. None if that changes nothing.
    pub fn in_list(&self, catalogue: &Catalogue, column: &Column, list: Cell<'_>) -> Option<Value> {
        let (target, mut has_changed): (&TableSchema, _) = (&catalogue[column.items?], false);
        let mut items = Vec::new();
        for item in crate::List::new(list.as_text()?).iter() {
            let key = target.key_from(item).unwrap_or_else(|| vec![item.into()]);
            let fate = self.fate(catalogue, &target.name, &[key[0].cell()]);
            has_changed |= fate != Fate::Kept;
            match fate {
                Fate::Kept => items.push(item.to_string()),
                Fate::Moved(new) => items.push(new[0].to_string()),
                Fate::Dropped => {}
            }
        }
        has_changed.then(|| items.join(",").as_str().into())
    }
}

/// The key that reads so, for a table that is gone: its cells have the types of `old`.
fn like(old: &[Cell<'_>], text: &str) -> Option<Vec<Value>> {
    let parts = split_key(text, old.len()).into_iter().zip(old);
    let cells = parts.map(|(part, old)| match (old, part.parse()) {
        (Cell::Integer(_), Ok(number)) => Value::Integer(number),
        _ => part.as_str().into(),
    });
    Some(cells.collect::<Vec<_>>()).filter(|it| it.len() == old.len())
}

/// A key as a rule gives it. In one of several parts, a backslash goes before each comma and
/// backslash of a part's own.
pub fn spell_key<'a>(key: impl IntoIterator<Item = Cell<'a>>) -> String {
    let parts: Vec<_> = key.into_iter().map(|it| it.to_string()).collect();
    match &parts[..] {
        [only] => only.clone(),
        _ => Vec::from_iter(parts.iter().map(|it| it.replace('\\', "\\\\").replace(',', "\\,")))
            .join(", "),
    }
}

/// The parts of such a text, of which there are at most `count`.
pub fn split_key(text: &str, count: usize) -> Vec<String> {
    let (mut parts, mut part, mut letters) = (Vec::new(), String::new(), text.chars().peekable());
    while let Some(letter) = letters.next() {
        match letter {
            '\\' if count > 1 => {
                part.push(letters.next_if(|it| ",\\".contains(*it)).unwrap_or('\\'))
            }
            ',' if parts.len() + 1 < count => parts.push(std::mem::take(&mut part)),
            _ => part.push(letter),
        }
    }
    parts.into_iter().chain([part]).map(|it| it.trim().into()).collect()
}
