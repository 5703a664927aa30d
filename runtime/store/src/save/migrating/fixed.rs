//! Gives a migration today's fixed rows under the keys of its own time, which the rows in transit
//! still have.

use crate::pack::ddl::names;
use crate::sqlite::{insert_all, quote};
use rowcast_tables::{Cell, Content, Migration, TableId, TableSchema, Value};
use rusqlite::Connection;
use std::collections::BTreeMap;

type Key = Vec<Value>;

/// Each sheet's rules for one table, from the last sheet to the first.
fn rules(table: &TableSchema, later: &[Migration]) -> Vec<Vec<(Key, Option<Key>)>> {
    let sheet = |migration: &Migration| {
        let own = migration.renames.rules().into_iter().filter(|it| it.0 == table.name);
        own.filter_map(|(_, old, new)| {
            Some((table.key_from(old)?, new.and_then(|it| table.key_from(it))))
        })
        .collect()
    };
    later.iter().rev().map(sheet).collect()
}

/// For each key that the `later` rules take away, the key of today that it becomes.
fn outcomes(table: &TableSchema, later: &[Migration]) -> BTreeMap<Key, Option<Key>> {
    let mut outcomes = BTreeMap::<Key, Option<Key>>::new();
    for mut sheet in rules(table, later) {
        for (_, new) in &mut sheet {
            *new = new.take().and_then(|new| outcomes.get(&new).cloned().unwrap_or(Some(new)));
        }
        outcomes.extend(sheet);
    }
    outcomes
}

/// A row that a `later` rule renames is there under its old key too, in the place of whatever has
/// that today. A reference to it has the old key.
pub fn add(
    db: &Connection,
    content: &Content,
    table: TableId,
    later: &[Migration],
) -> rusqlite::Result<()> {
    let (catalogue, schema) = (content.catalogue(), &content.catalogue()[table]);
    let columns = schema.columns.iter().map(|it| format!("{} {}", quote(&it.name), it.ty.sql()));
    let (name, columns) = (quote(&schema.name), columns.collect::<Vec<_>>().join(", "));
    db.execute(&format!("CREATE TABLE {name} ({columns})"), [])?;

    let earlier = schema.columns.iter().map(|column| {
        let moved = column.target.into_iter().flat_map(|it| outcomes(&catalogue[it], later));
        BTreeMap::from_iter(moved.filter_map(|(mut old, new)| Some((new?.pop()?, old.pop()?))))
    });
    let (earlier, own) = (&earlier.collect::<Vec<_>>(), outcomes(schema, later));
    let key_of = |row| {
        Vec::from_iter(schema.key().iter().map(|&it| content.cell(table, row, it).to_value()))
    };
    let kept = (0..content.row_count(table))
        .filter(|&it| own.is_empty() || !own.contains_key(&key_of(it)));
    let moved = own.iter().filter_map(|(old, new)| {
        Some((
            content.find(table, &Vec::from_iter(new.as_ref()?.iter().map(Value::cell)))?,
            &old[..],
        ))
    });
    let cell = |row, key, column| -> Cell<'_> {
        let (key, today): (&[Value], _) = (key, content.cell(table, row, column));
        let part = schema.key().iter().position(|it| *it == column).and_then(|it| key.get(it));
        let named = || Some(&earlier[column]).filter(|it| !it.is_empty())?.get(&today.to_value());
        part.or_else(named).map_or(today, Value::cell)
    };
    let (cell, width) = (&cell, schema.columns.len());
    let rows = kept.map(|row| (row, &[][..])).chain(moved);
    insert_all(
        db,
        &schema.name,
        width,
        rows.map(|(row, key)| (0..width).map(move |it| cell(row, key, it))),
    )?;
    schema.uniques.iter().enumerate().try_for_each(|(at, unique)| {
        let (index, columns) =
            (quote(&format!("{at} of {}", schema.name)), names(schema, unique.iter().copied()));
        db.execute(&format!("CREATE INDEX {index} ON {name} ({columns})"), []).map(drop)
    })
}
