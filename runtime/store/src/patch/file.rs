//! A patch as a file. Each changed table is there under its own name, with a row for each change.

use super::{CellChange, Change, Patch, PatchTable, Release, Verb};
use crate::container::{Container, FileKind, Shape, Writer};
use crate::sqlite::{internal, quote};
use rowcast_tables::{Cell, Group, Problem, Value};
use std::path::Path;

/// They come before a table's own columns.
const LEADING: [&str; 4] = ["rowcast_row", "rowcast_bases", "rowcast_change", "rowcast_columns"];
/// The verb of the row before a `set`, which has the old cells.
const WAS: &str = "was";

/// Counted from 1, and parted by commas.
fn numbers(positions: impl Iterator<Item = usize>) -> String {
    positions.map(|it| (it + 1).to_string()).collect::<Vec<_>>().join(",")
}

fn positions(numbers: Cell<'_>, count: usize) -> Option<Vec<usize>> {
    let position = |it: &str| it.parse::<usize>().ok()?.checked_sub(1).filter(|&it| it < count);
    numbers.as_text()?.split_terminator(',').map(position).collect()
}

impl Patch {
    /// Writes it to `target`, whole or not at all, and gives its size in bytes.
    pub fn save(&self, target: &Path) -> Result<u64, Problem> {
        let mut writer = Writer::in_memory(FileKind::Patch, self.format)?;
        self.describe(&mut writer).map_err(internal)?;
        for table in self.tables.iter().filter(|it| !it.changes.is_empty()) {
            write_changes(table, &mut writer).map_err(|it| internal(it).table(&table.name))?;
        }
        writer.finish(self.name.clone()).map_err(internal)?.save(target)
    }

    fn describe(&self, writer: &mut Writer) -> rusqlite::Result<()> {
        include_str!("patch.sql").split(";\n").try_for_each(|sql| writer.create(sql))?;
        let migrations = self.migrations.join("\n");
        let result = [&self.game, &self.result.version, &self.result.hash, &migrations];
        writer.fill("rowcast_result", 4, [result.map(|it| Cell::Text(it))])?;
        let bases = (1..).zip(&self.bases).map(|(number, it)| {
            [Cell::Integer(number), Cell::Text(&it.version), Cell::Text(&it.hash)]
        });
        writer.fill("rowcast_base", 3, bases)?;
        let mut tables = writer.filler("rowcast_table", 5)?;
        (1..).zip(&self.tables).try_for_each(|(position, it)| {
            let key: Vec<_> = it.key.iter().map(|&at| &*it.columns[at]).collect();
            let lists = [key.join("\n"), it.columns.join("\n")];
            let [key, columns] = lists.map(|list| (!it.changes.is_empty()).then_some(list));
            let [sql, key, columns] =
                [&it.sql, &key, &columns].map(|it| it.as_deref().map_or(Cell::Null, Cell::Text));
            tables.push([Cell::Integer(position), Cell::Text(&it.name), sql, key, columns])
        })
    }

    /// Reads the whole file, if it matches its hash.
    pub fn open(path: &Path) -> Result<Patch, Problem> {
        let file = Container::open(FileKind::Patch, path)?;
        file.verify()?;
        let release =
            |row: &rusqlite::Row<'_>| Ok(Release { version: row.get(0)?, hash: row.get(1)? });
        let sql = "SELECT version, hash, game, migrations FROM rowcast_result";
        let result = file.all(sql, |it| Ok((release(it)?, it.get(2)?, it.get::<_, String>(3)?)))?;
        let bases = file.all("SELECT version, hash FROM rowcast_base ORDER BY number", release)?;
        let (Ok([(result, game, migrations)]), [_, ..]) = (<[_; 1]>::try_from(result), &bases[..])
        else {
            return Err(file.damaged("it must name one result, and a base"));
        };
        let sql = "SELECT name, sql, key, columns FROM rowcast_table ORDER BY position";
        let listed: Vec<(String, _, Option<String>, Option<String>)> =
            file.all(sql, |row| Ok((row.get(0)?, row.get(1)?, row.get(2)?, row.get(3)?)))?;
        let (shapes, mut tables) = (file.shapes()?, Vec::new());
        for (name, sql, key, columns) in listed {
            if !Group::of(&name).is_some_and(Group::is_fixed) {
                return Err(file.damaged(format!("{name} is no fixed table")));
            }
            let shape = shapes.iter().find(|it| it.name == name);
            let table = tables.push_mut(PatchTable { name, sql, ..PatchTable::default() });
            match (key, shape) {
                (Some(key), Some(shape))
                    if shape.columns.get(LEADING.len()..).map(|it| it.join("\n")) == columns =>
                {
                    read_changes(&file, shape, &key, bases.len(), table)?
                }
                (None, None) => {}
                _ => return Err(file.damaged("its list of tables is wrong").table(&table.name)),
            }
        }
        let migrations = migrations.lines().map(String::from).collect();
        let (name, format) = (file.name.clone(), file.format);
        Ok(Patch { name, game, result, bases, migrations, tables, format })
    }
}

fn write_changes(table: &PatchTable, writer: &mut Writer) -> rusqlite::Result<()> {
    let names = LEADING[1..].iter().copied().chain(table.columns.iter().map(String::as_str));
    let (names, number) = (names.map(quote).collect::<Vec<_>>().join(", "), LEADING[0]);
    let name = quote(&table.name);
    writer.create(&format!("CREATE TABLE {name} ({number} INTEGER PRIMARY KEY, {names})"))?;
    let (mut rows, mut count) =
        (writer.filler(&table.name, LEADING.len() + table.columns.len())?, 0);
    for (change, bases) in &table.changes {
        let bases = numbers(bases.iter().copied());
        let columns = numbers(change.cells.iter().map(|it| it.column));
        let mut push = |verb, row: &[Value]| {
            count += 1;
            let leading = [&*bases, verb, &*columns].map(Cell::Text);
            let leading = [Cell::Integer(count)].into_iter().chain(leading);
            rows.push(leading.chain(row.iter().map(Value::cell)))
        };
        let row = table.row_of(change);
        if change.verb == Verb::Set {
            let mut old = row.clone();
            change.cells.iter().for_each(|it| old[it.column] = it.old.clone());
            push(WAS, &old)?;
        }
        push(change.verb.word(), &row)?;
    }
    Ok(())
}

fn read_changes(
    file: &Container,
    shape: &Shape,
    key: &str,
    bases: usize,
    table: &mut PatchTable,
) -> Result<(), Problem> {
    let wrong = || file.damaged("a change cannot be read").table(&shape.name);
    table.columns = shape.columns.get(LEADING.len()..).ok_or_else(wrong)?.into();
    let key = key.split('\n').map(|name| table.columns.iter().position(|it| it == name));
    table.key = key.collect::<Option<_>>().ok_or_else(wrong)?;
    let mut old = Vec::new();
    file.each_row(shape, |cells| {
        let (leading, row) = cells.split_at(LEADING.len());
        if leading[2] == Cell::Text(WAS) {
            old = row.iter().map(|it| it.to_value()).collect();
            return Ok(());
        }
        let verb = Verb::ALL.into_iter().find(|it| Cell::Text(it.word()) == leading[2]);
        let (verb, old) = (verb.ok_or_else(wrong)?, std::mem::take(&mut old));
        let cells = positions(leading[3], row.len()).ok_or_else(wrong)?.into_iter().map(|column| {
            let old = old.get(column).cloned().unwrap_or_default();
            CellChange { column, old, new: row[column].to_value() }
        });
        let key = table.key.iter().filter(|_| verb > Verb::Fill).map(|&it| row[it].to_value());
        let change = Change { key: key.collect(), verb, cells: cells.collect() };
        table.changes.push((change, positions(leading[1], bases).ok_or_else(wrong)?));
        Ok(())
    })
}
