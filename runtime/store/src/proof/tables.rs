//! A saved table that has changed needs SQL, which is tried on rows such as a save could hold.

use super::keys::{carried, key_at, sheets};
use super::{Proof, samples};
use crate::pack::ddl::default_of;
use crate::{Strictness, migrate, sql_name, table_names_in};
use rowcast_tables::{
    Bounds, Catalogue, Cell, Code, Column, Information, Kind, Problem, Reference, Scope,
    TableSchema, key_text,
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
    for Column { name, ty, kind, nullable, .. } in &table.columns {
        all.push(format!("{name} is {}", ty.in_words()));
        all.extend((!nullable).then(|| format!("{name} needs a value")));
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

fn is_narrower(new: Bounds, old: Bounds) -> bool {
    // How far inwards a bound lies.
    let depth = |bound, sign: f64| match bound {
        Bound::Included(limit) => (sign * limit, false),
        Bound::Excluded(limit) => (sign * limit, true),
        Bound::Unbounded => (f64::NEG_INFINITY, false),
    };
    depth(new.low, 1.0) > depth(old.low, 1.0) || depth(new.high, -1.0) > depth(old.high, -1.0)
}

fn differences(old: &Catalogue, before: &TableSchema, new: &Catalogue) -> Vec<Difference> {
    let table = sql_name(&before.name);
    let Some(now) = saved(new).find(|it| it.name == before.name) else {
        let is_twin = |it: &&TableSchema| {
            old.named(&it.name).is_none() && it.column_names().eq(before.column_names())
        };
        let sql = match saved(new).find(is_twin) {
            Some(twin) => format!("ALTER TABLE {table} RENAME TO {};", sql_name(&twin.name)),
            None => format!("DROP TABLE {table};"),
        };
        return vec![("it is no longer saved".into(), Some(sql))];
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
    for &at in now.uniques.iter().flatten() {
        let Column { name, bounds, .. } = &now.columns[at];
        if before.column(name).is_some_and(|it| is_narrower(*bounds, before.columns[it].bounds)) {
            all.push((
                format!("{name} must now be {}, and cannot be clamped", bounds.in_words()),
                None,
            ));
        }
    }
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

impl Proof<'_> {
    pub(super) fn check_tables(&mut self) {
        let (old, new) = (self.old.catalogue(), self.new.catalogue());
        let sql = self.pending.iter().filter_map(|it| it.sql.as_deref());
        let named: Vec<_> = sql.flat_map(table_names_in).collect();
        for before in saved(old).filter(|it| !named.contains(&it.name)) {
            let (mut changes, sql): (Vec<_>, Vec<_>) =
                differences(old, before, new).into_iter().unzip();
            // A reference follows when SQL renames the table that it goes to.
            let follows = |change: &str| {
                named.iter().any(|it| {
                    it.starts_with("info_") && change.contains(&format!("refers to {it} ("))
                })
            };
            changes.retain(|it| !follows(it));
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
        }
        if !self.problems.has_errors() && !self.pending.is_empty() {
            let tried = self.try_migrations(&named);
            self.problems.keep(tried);
        }
    }

    /// No rule renames what is not a key, so such a value must stay with its row.
    fn lost_values(&self, table: &TableSchema) -> Vec<String> {
        let (old, new) = (self.old.catalogue(), self.new.catalogue());
        let lost = |before: &Reference| {
            let (now, words) = (new.named(&table.name)?, named(old, table, before));
            let now = now.references.iter().find(|it| named(new, now, it) == words)?;
            let (target, from) = (&old[before.target], (&**self.old, before.target));
            let cells = |row| {
                target.uniques[before.unique].iter().map(move |&it| from.0.cell(from.1, row, it))
            };
            let has_left = |&row: &usize| {
                let meant = carried(new, sheets(&self.pending), &target.name, key_at(from, row));
                let found =
                    self.new.resolve(now, cells(row)).map(|it| key_at((self.new, now.target), it));
                !cells(row).any(Cell::is_null) && (found.is_none() || found != meant)
            };
            let lost = key_text(cells((0..self.old.row_count(before.target)).find(has_left)?));
            Some(format!("{words}, where {lost:?} no longer names the same row"))
        };
        let references = table.references.iter();
        references
            .filter(|it| it.unique > 0 && old[it.target].group.is_fixed())
            .filter_map(lost)
            .collect()
    }

    /// Loads made-up rows of the old version as a save's would be.
    fn try_migrations(&self, named: &[String]) -> Result<(), Problem> {
        let mut transit = samples::transit(self.old, named)?;
        // The game must not be blamed for rows that its old version would refuse too.
        Information::load(self.old.clone(), &transit.dump).map_err(|it| {
            let message =
                format!("no rows could be made up to try the migrations on: {}", it.message);
            Problem::new(Code::StrandsSaves, message).help("try them with --saves").warning()
        })?;
        migrate(&mut transit, self.new, &self.pending, Strictness::LastVersion)?;
        let unsaved =
            |name: &str| self.new.catalogue().named(name).is_none_or(|it| it.scope == Scope::Local);
        let mut faults = transit.force_onto(self.new);
        faults.extend(transit.dump.sheets.iter().filter(|it| unsaved(&it.table)).map(|it| {
            Problem::new(Code::WouldLose, format!("{} is still there, and is now local", it.table))
        }));
        faults.extend(Information::load(self.new.clone(), &transit.dump).err());
        let Some(fault) = faults.into_iter().next() else {
            return Ok(());
        };
        let how = if fault.code == Code::WouldLose {
            "would be loaded only by"
        } else {
            "would be refused:"
        };
        let message = format!(
            "after the new migrations, a save of {} {how} {}",
            self.version(),
            fault.message
        );
        let help = "they were tried on made-up rows, with every key, choice and NULL";
        let mut problem = Problem::new(Code::StrandsSaves, message).help(help);
        problem.place = fault.place;
        Err(problem)
    }
}
