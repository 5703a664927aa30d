//! Finds how a pack differs from earlier ones, by walking their tables side by side in key order.

use super::{CellChange, Change, Patch, PatchTable, Release, Verb};
use crate::Pack;
use crate::container::{Container, Shape};
use rowcast_tables::{Cell, Problem, Value};
use std::collections::BTreeMap;

impl Pack {
    /// Its game's id, and which pack of that game its file says that it is.
    pub fn identity(&self) -> Result<(String, Release), Problem> {
        let sql = "SELECT id, version FROM rowcast_game LIMIT 1";
        let found = self.file.all(sql, |row| Ok((row.get(0)?, row.get(1)?)))?.pop();
        let (id, version) = found.ok_or_else(|| self.file.damaged("it names no game"))?;
        let hash = self.stored.as_ref().unwrap_or(&self.file).stated_hash()?;
        Ok((id, Release { version, hash }))
    }
}

impl Patch {
    /// `name` is what messages will call it. Every pack must have loaded.
    pub fn between(olds: &mut [Pack], new: &mut Pack, name: String) -> Result<Patch, Problem> {
        new.file.allow_a_reading()?;
        let ((game, result), shapes) = (new.identity()?, new.file.shapes()?);
        let sql = "SELECT name FROM rowcast_migration ORDER BY name";
        let migrations = new.file.all(sql, |row| row.get(0))?;
        let mut changes = vec![BTreeMap::<_, Vec<_>>::new(); shapes.len()];
        let (mut bases, mut is_redeclared) = (Vec::new(), vec![false; shapes.len()]);
        for old in olds {
            old.file.allow_a_reading()?;
            new.file.allow_a_reading()?;
            let (release, old_shapes) = (old.identity()?.1, old.file.shapes()?);
            if bases.contains(&release) {
                continue;
            }
            for (at, shape) in shapes.iter().enumerate() {
                let before = old_shapes.iter().find(|it| it.name == shape.name);
                is_redeclared[at] |= before.is_none_or(|it| it.sql != shape.sql);
                let mut keep = |change| changes[at].entry(change).or_default().push(bases.len());
                compare((&old.file, before), (&new.file, shape), &mut keep)?;
            }
            bases.push(release);
        }
        let table = |((shape, changes), is_redeclared): ((Shape, BTreeMap<_, _>), bool)| {
            let Shape { name, sql, columns, key } = shape;
            let (columns, key) =
                if changes.is_empty() { Default::default() } else { (columns, key) };
            let (sql, changes) = (is_redeclared.then_some(sql), changes.into_iter().collect());
            PatchTable { name, sql, columns, key, changes }
        };
        let tables = shapes.into_iter().zip(changes).zip(is_redeclared).map(table).collect();
        Ok(Patch { name, game, result, bases, migrations, tables, format: new.file.format })
    }
}

fn key_in<'a, 'c>(shape: &'a Shape, row: &'a [Cell<'c>]) -> impl Iterator<Item = Cell<'c>> + 'a {
    shape.key.iter().map(|&it| row[it])
}

fn change(verb: Verb, shape: &Shape, row: &[Cell<'_>], cells: Vec<CellChange>) -> Change {
    Change { key: key_in(shape, row).map(Cell::to_value).collect(), verb, cells }
}

fn addition(shape: &Shape, row: &[Cell<'_>]) -> Change {
    let filled = (0..row.len()).filter(|it| !shape.key.contains(it) && !row[*it].is_null());
    let cell = |column: usize| CellChange { column, old: Value::Null, new: row[column].to_value() };
    change(Verb::Add, shape, row, filled.map(cell).collect())
}

fn compare(
    (old, before): (&Container, Option<&Shape>),
    (new, shape): (&Container, &Shape),
    keep: &mut dyn FnMut(Change),
) -> Result<(), Problem> {
    let Some(before) = before.filter(|it| it.key_names() == shape.key_names()) else {
        if before.is_some() {
            keep(Change { key: Vec::new(), verb: Verb::Clear, cells: Vec::new() });
        }
        return new.each_row(shape, |row| {
            keep(addition(shape, row));
            Ok(())
        });
    };
    let sources: Vec<_> = shape.columns.iter().map(|it| before.column(it)).collect();
    let fills = commonest(new, shape, &sources)?;
    let mut select = shape.select(&new.db).map_err(|it| new.unreadable(it))?;
    let mut rows = select.query([]).map_err(|it| new.unreadable(it))?;
    // A new row that has been read, and whose key the old rows have yet to reach.
    let mut ahead: Option<Vec<Value>> = None;
    let mut meet = |was: Option<&[Cell<'_>]>| -> Result<(), Problem> {
        loop {
            let held = ahead.take();
            let row = match &held {
                Some(row) => row.iter().map(Value::cell).collect(),
                None => match rows.next().map_err(|it| new.unreadable(it))? {
                    Some(row) => new.cells(row)?,
                    None => break,
                },
            };
            let Some(was) = was.filter(|was| key_in(before, was).le(key_in(shape, &row))) else {
                keep(addition(shape, &row));
                continue;
            };
            if key_in(before, was).ne(key_in(shape, &row)) {
                ahead = Some(row.iter().map(|it| it.to_value()).collect());
                break;
            }
            let differing = row.iter().enumerate().filter_map(|(column, &new)| {
                let old = sources[column].map_or(fills[column].cell(), |it| was[it]);
                (old != new).then(|| CellChange {
                    column,
                    old: old.to_value(),
                    new: new.to_value(),
                })
            });
            let cells: Vec<_> = differing.collect();
            if !cells.is_empty() {
                keep(change(Verb::Set, shape, &row, cells));
            }
            return Ok(());
        }
        was.into_iter().for_each(|was| keep(change(Verb::Remove, before, was, Vec::new())));
        Ok(())
    };
    old.each_row(before, |was| meet(Some(was)))?;
    meet(None)?;
    let added = fills.into_iter().enumerate().filter(|it| sources[it.0].is_none());
    let cells: Vec<_> =
        added.map(|(column, new)| CellChange { column, old: Value::Null, new }).collect();
    if !cells.is_empty() {
        keep(Change { key: Vec::new(), verb: Verb::Fill, cells });
    }
    Ok(())
}

/// For each column with no source, the cell that most rows have, if most have the same.
fn commonest(
    new: &Container,
    shape: &Shape,
    sources: &[Option<usize>],
) -> Result<Vec<Value>, Problem> {
    let mut votes = vec![(Value::Null, 0_usize); sources.len()];
    if sources.contains(&None) {
        new.each_row(shape, |row| {
            let columns = votes.iter_mut().zip(row).zip(sources).filter(|it| it.1.is_none());
            for (((leader, lead), &cell), _) in columns {
                match leader.cell() == cell {
                    true => *lead += 1,
                    false if *lead == 0 => (*leader, *lead) = (cell.to_value(), 1),
                    false => *lead -= 1,
                }
            }
            Ok(())
        })?;
    }
    Ok(votes.into_iter().map(|it| it.0).collect())
}
