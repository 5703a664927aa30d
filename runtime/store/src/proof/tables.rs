//! A saved table that has changed needs SQL, which is tried on rows such as a save could hold.

use super::Proof;
use crate::pack::ddl::default_of;
use crate::{Strictness, migrate, sql_name, table_names_in};
use rowcast_tables::{
    Audience, Catalogue, Cell, Code, Column, Content, Information, Kind, Problem, Reference, Scope,
    Sheet, TableSchema, Transit, Type, Value,
};
use std::ops::Bound;

/// How a table differs, with SQL that is likely to make up for it.
type Difference = (String, Option<String>);

fn saved(catalogue: &Catalogue) -> impl Iterator<Item = &TableSchema> {
    catalogue.information().map(|it| it.1).filter(|it| it.scope != Scope::Local && !it.is_engines())
}

/// Its columns, its target, and the target's columns.
fn named(catalogue: &Catalogue, table: &TableSchema, reference: &Reference) -> String {
    let target = &catalogue[reference.target];
    let (from, to) = (&reference.columns, &target.uniques[reference.unique]);
    let (from, to) = (table.names_of(from).join(", "), target.names_of(to).join(", "));
    format!("{from} refers to {} ({to})", target.name)
}

/// What a table asks of its rows, in words. A range is left out, since loading clamps to it.
fn demands(catalogue: &Catalogue, table: &TableSchema) -> Vec<String> {
    let list = |columns: &[usize]| table.names_of(columns).join(", ");
    let mut all = vec![format!("the key is {}", list(table.key()))];
    all.extend(table.uniques[1..].iter().map(|it| format!("{} is unique", list(it))));
    all.extend(table.references.iter().map(|it| named(catalogue, table, it)));
    all.extend(table.checks.iter().map(|it| format!("it checks {}", it.sql)));
    all.extend(table.single.then(|| "it has exactly one row".into()));
    for Column { name, ty, kind, nullable, items, .. } in &table.columns {
        all.push(format!("{name} is {}", ty.in_words()));
        all.extend((!nullable).then(|| format!("{name} needs a value")));
        all.extend(items.map(|it| format!("{name} lists keys of {}", catalogue[it].name)));
        all.extend(match kind {
            Kind::Flag => Some(format!("{name} is true or false")),
            Kind::Colour => Some(format!("{name} is a colour")),
            Kind::Date => Some(format!("{name} is a date")),
            Kind::Choice(_) => Some(format!("{name} is one of its choices")),
            Kind::Plain | Kind::List | Kind::File => None,
        });
    }
    all
}

fn differences(old: &Catalogue, before: &TableSchema, new: &Catalogue) -> Vec<Difference> {
    let table = sql_name(&before.name);
    let Some(now) = saved(new).find(|it| it.name == before.name) else {
        return vec![("it is no longer saved".into(), Some(format!("DROP TABLE {table};")))];
    };
    let alter = |how: String| Some(format!("ALTER TABLE {table} {how};"));
    let only_in = |one: &'_ TableSchema, other: &TableSchema| -> Vec<Column> {
        one.columns.iter().filter(|it| other.column(&it.name).is_none()).cloned().collect()
    };
    let (dropped, added, mut all) = (only_in(before, now), only_in(now, before), Vec::new());
    match (&dropped[..], &added[..]) {
        ([old], [new]) if old.ty == new.ty => {
            let sql = format!("RENAME COLUMN {} TO {}", sql_name(&old.name), sql_name(&new.name));
            all.push((format!("{} is gone and {} is new", old.name, new.name), alter(sql)));
        }
        _ => {
            all.extend(dropped.iter().map(|Column { name, .. }| {
                (format!("{name} is gone"), alter(format!("DROP COLUMN {}", sql_name(name))))
            }));
            all.extend(added.iter().map(|it| {
                let default = if it.is_required() { " DEFAULT ...".into() } else { default_of(it) };
                let sql = format!("ADD COLUMN {} {}{default}", sql_name(&it.name), it.ty.sql());
                (format!("{} is new", it.name), alter(sql))
            }));
        }
    }
    let (earlier, mut later) = (demands(old, before), demands(new, now));
    let is_of_added = |it: &str| added.iter().any(|new| it.starts_with(&format!("{} ", new.name)));
    later.retain(|it| !earlier.contains(it) && !is_of_added(it));
    all.extend(later.into_iter().map(|it| (format!("now {it}"), None)));
    for column in &before.columns {
        let now = now.column(&column.name).map(|it| &now.columns[it].kind);
        if let (Kind::Choice(old), Some(Kind::Choice(new))) = (&column.kind, now) {
            all.extend(old.iter().filter(|it| !new.contains(it)).map(|it| {
                let (name, value) = (sql_name(&column.name), crate::sql_literal(it.cell()));
                let sql = format!("UPDATE {table} SET {name} = ... WHERE {name} = {value};");
                (format!("{} can no longer be {}", column.name, it.cell().quoted()), Some(sql))
            }));
        }
    }
    all
}

/// Rows that go through every choice, and the last of which has NULL wherever it may.
fn samples(content: &Content, table: &TableSchema) -> Option<Vec<Value>> {
    const MOST_KEYS: usize = 1000;
    let catalogue = content.catalogue();
    let fixed = || table.references.iter().filter(|it| catalogue[it.target].group.is_fixed());
    let choices = table.columns.iter().map(|it| match &it.kind {
        Kind::Choice(choices) => choices.len(),
        _ => 1,
    });
    let keys = fixed().map(|it| content.row_count(it.target).min(MOST_KEYS));
    let count = if table.single { 1 } else { choices.chain(keys).max()? + 1 };
    let mut cells = Vec::new();
    for row in 0..count {
        for (at, column) in table.columns.iter().enumerate() {
            let part =
                fixed().find_map(|it| Some((it, it.columns.iter().position(|it| *it == at)?)));
            let value = match part {
                Some((to, part)) => row.checked_rem(content.row_count(to.target)).map(|row| {
                    let column = catalogue[to.target].uniques[to.unique][part];
                    content.cell(to.target, row, column).to_value()
                }),
                None => Some(sample(column, row)),
            };
            cells.push(match value {
                Some(_) if column.nullable && row + 1 == count => Value::Null,
                None if column.nullable => Value::Null,
                value => value?,
            });
        }
    }
    Some(cells)
}

fn sample(column: &Column, row: usize) -> Value {
    let edges = [column.bounds.low, column.bounds.high].map(|it| match it {
        Bound::Included(edge) | Bound::Excluded(edge) => edge,
        Bound::Unbounded => 0.0,
    });
    let [low, high] = edges;
    let numbers = [row as f64 + 1.0, low + 1.0, high - 1.0, low.midpoint(high), low];
    let mut numbers = numbers.into_iter().map(|it| column.cell_of(it));
    match (&column.kind, column.ty) {
        (Kind::Choice(choices), _) => choices.iter().cycle().nth(row).cloned().unwrap_or_default(),
        (Kind::Flag, _) => Value::Integer(row as i64 % 2),
        (Kind::Colour, _) => "#808080".into(),
        (Kind::Date, _) => "2030-01-01".into(),
        (Kind::List, _) => "".into(),
        (_, Type::Text) => format!("sample {}", row + 1).as_str().into(),
        (_, Type::Blob) => Value::Blob(row.to_le_bytes().into()),
        _ => numbers.find(|it| column.admit(*it).is_ok()).map(Cell::to_value).unwrap_or_default(),
    }
}

impl Proof<'_> {
    pub(super) fn check_tables(&mut self) {
        let (old, new) = (self.old.catalogue(), self.new.catalogue());
        let sql = self.pending.iter().filter_map(|it| it.sql.as_deref());
        let (named, mut is_whole): (Vec<_>, _) = (sql.flat_map(table_names_in).collect(), true);
        for before in saved(old).filter(|it| !named.contains(&it.name)) {
            let (mut changes, sql): (Vec<_>, Vec<_>) =
                differences(old, before, new).into_iter().unzip();
            changes.extend(self.lost_values(before));
            if changes.is_empty() {
                continue;
            }
            let mut sql: Vec<_> = sql.into_iter().flatten().collect();
            if sql.len() < changes.len() {
                sql.push(format!("UPDATE {} SET ...;", sql_name(&before.name)));
            }
            let (name, version, file) =
                (&before.name, self.version(), self.next_file("tables.sql"));
            let message = format!(
                "{name} has changed since {version}, and no new migration names it: {}",
                changes.join("; ")
            );
            let help =
                format!("say in {file} what becomes of its rows, such as\n\n{}", sql.join("\n"));
            self.refuse(message, |it| it.table(name).help(help));
            is_whole = false;
        }
        if is_whole {
            let tried = self.try_migrations();
            self.problems.keep(tried);
        }
    }

    /// No rule renames what is not a key.
    fn lost_values(&self, table: &TableSchema) -> Vec<String> {
        let (old, new) = (self.old.catalogue(), self.new.catalogue());
        let lost = |before: &Reference| {
            let (now, words) = (new.named(&table.name)?, named(old, table, before));
            let now = now.references.iter().find(|it| named(new, now, it) == words)?;
            let unique = &old[before.target].uniques[before.unique];
            let cells = |row| unique.iter().map(move |&it| self.old.cell(before.target, row, it));
            let mut rows = (0..self.old.row_count(before.target)).map(cells);
            let lost = rows.find(|it| {
                !it.clone().any(Cell::is_null) && self.new.resolve(now, it.clone()).is_none()
            })?;
            Some(format!("{words}, where {:?} is gone", rowcast_tables::key_text(lost)))
        };
        let fixed =
            table.references.iter().filter(|it| it.unique > 0 && old[it.target].group.is_fixed());
        fixed.filter_map(lost).collect()
    }

    fn try_migrations(&mut self) -> Result<(), Problem> {
        let (old, new) = (self.old.catalogue(), self.new.catalogue());
        let mut transit =
            Transit::new(Information::new(self.old.clone())?.dump(Audience::Save), old.ties());
        for table in saved(old) {
            let columns = table.column_names().map(String::from).collect();
            let cells = samples(self.old, table).unwrap_or_default();
            transit.dump.sheets.retain(|it| it.table != table.name);
            transit.dump.sheets.push(Sheet { table: table.name.clone(), columns, cells });
        }
        migrate(&mut transit, self.new, &self.pending, Strictness::LastVersion)?;
        for sheet in &transit.dump.sheets {
            let fault = match new.named(&sheet.table).filter(|it| it.scope != Scope::Local) {
                Some(table) => self.fault_in(sheet, table),
                None => Some("it is still there, and the game no longer saves it".into()),
            };
            let (name, version) = (&sheet.table, self.version().to_string());
            if let Some(fault) = fault {
                let message =
                    format!("the new migrations leave {name} of {version} unfit: {fault}");
                let help = "they were tried on made-up rows, with every choice and every NULL";
                self.refuse(message, |it| it.table(name).help(help));
            }
        }
        Ok(())
    }

    fn fault_in(&self, sheet: &Sheet, table: &TableSchema) -> Option<String> {
        let (old, new) = (self.old.catalogue(), self.new.catalogue());
        if let Some(name) = sheet.columns.iter().find(|it| table.column(it).is_none()) {
            return Some(format!("it still has the column {name}"));
        }
        for column in table.columns.iter().filter(|it| !table.is_counted() || it.name != "id") {
            let Some(at) = sheet.column(&column.name) else {
                if column.is_required() {
                    return Some(format!("it lacks {}, which has no default", column.name));
                }
                continue;
            };
            let cells = sheet.rows().map(|row| match row[at].cell().as_number() {
                Some(number) if column.ty != Type::Text => column.cell_of(number),
                _ => row[at].cell(),
            });
            let is_clamped =
                |it: &Problem| it.code == Code::FailedCheck && column.kind == Kind::Plain;
            if let Some(it) =
                cells.filter_map(|it| column.admit(it).err()).find(|it| !is_clamped(it))
            {
                return Some(it.message);
            }
        }
        let earlier = old.named(&table.name).map(|it| demands(old, it)).unwrap_or_default();
        let added = table.references.iter().filter(|it| !earlier.contains(&named(new, table, it)));
        added.filter(|it| new[it.target].group.is_fixed()).find_map(|reference| {
            let columns = sheet.positions(&table.names_of(&reference.columns))?;
            let mut keys = sheet.rows().map(|row| columns.iter().map(|&it| row[it].cell()));
            let stray = keys.find(|it| {
                !it.clone().any(Cell::is_null) && self.new.resolve(reference, it.clone()).is_none()
            });
            Some(new[reference.target].no_such_row(stray?).message)
        })
    }
}
