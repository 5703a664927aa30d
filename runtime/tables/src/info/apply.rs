//! Rows on their way into a world. Everything is checked before anything is written.

use super::history::History;
use super::table::Stored;
use super::{Diff, Dump, Information, Sheet};
use crate::{
    Cell, Code, Content, Group, Problem, Reference, TableId, TableSchema, Value, key_text,
};
use std::collections::HashSet;
use std::sync::Arc;

/// One table's change in stored cells, ready to be written.
struct Checked<'a> {
    table: TableId,
    whole: bool,
    keys: Vec<Cell<'a>>,
    rows: Vec<Cell<'a>>,
}

impl Information {
    /// A world's state from its dump. Each reference is looked up by key, so `content` may differ
    /// from the content that the dump was made with. A column that the dump lacks takes its
    /// default.
    pub fn load(content: Arc<Content>, dump: &Dump) -> Result<Information, Problem> {
        let mut info = Information::new(content)?;
        info.write(dump.sheets.iter().map(|sheet| (sheet, &[][..], true)))?;
        info.check_between_rows()?;
        info.history = History::new(info.counter.next_id);
        Ok(info)
    }

    /// Applies all of a diff, or on an error none of it.
    ///
    /// References between INFORMATION rows are not checked, since an audience may be sent one row
    /// and not another.
    pub fn apply(&mut self, diff: &Diff) -> Result<(), Problem> {
        let next_id = self.counter.next_id;
        self.write(
            diff.changes.iter().map(|change| (&change.written, &change.removed[..], change.whole)),
        )?;
        if self.counter.next_id < next_id {
            self.history = History::new(self.counter.next_id);
        }
        Ok(())
    }

    fn write<'a>(
        &mut self,
        changes: impl Iterator<Item = (&'a Sheet, &'a [Value], bool)>,
    ) -> Result<(), Problem> {
        let content = self.content().clone();
        let checked = changes.map(|(written, removed, whole)| {
            check(&content, written, removed, whole)
                .map_err(|problem| problem.table(&written.table))
        });
        for Checked { table, whole, keys, rows } in checked.collect::<Result<Vec<_>, _>>()? {
            self.table_mut(table).write(&content.catalogue()[table], whole, &keys, &rows);
        }
        Ok(())
    }

    /// Checks what no one row can show: unique values, references to other INFORMATION rows, and
    /// ids.
    fn check_between_rows(&self) -> Result<(), Problem> {
        let catalogue = self.content().catalogue();
        for (table, schema) in catalogue.information() {
            let rows = self.rows(table);
            let at = |problem: Problem, row: &dyn Stored, column: usize| {
                let key = key_text(self.cells(schema, row, schema.key()));
                problem.table(&schema.name).key(key).column(&schema.columns[column].name)
            };
            for unique in &schema.uniques[1..] {
                let mut seen = HashSet::new();
                for &row in &rows {
                    let cells = self.cells(schema, row, unique);
                    if !cells.contains(&Cell::Null) && !seen.insert(cells) {
                        return Err(at(
                            Problem::new(Code::DuplicateKey, "another row has this value"),
                            row,
                            unique[0],
                        ));
                    }
                }
            }
            for reference in
                schema.references.iter().filter(|it| !catalogue[it.target].group.is_fixed())
            {
                let target = &catalogue[reference.target];
                let targets = self.rows(reference.target).into_iter();
                let known: HashSet<_> = targets
                    .map(|row| self.cells(target, row, &target.uniques[reference.unique]))
                    .collect();
                for &row in &rows {
                    let cells = self.cells(schema, row, &reference.columns);
                    if !cells.contains(&Cell::Null) && !known.contains(&cells) {
                        return Err(at(target.no_such_row(cells), row, reference.columns[0]));
                    }
                }
            }
            let is_unissued = |row: &dyn Stored| {
                row.stored(schema.key()[0]) >= Cell::Integer(self.counter.next_id)
            };
            if let Some(&row) = rows.last().filter(|&&row| schema.is_counted() && is_unissued(row))
            {
                let problem =
                    Problem::new(Code::FailedCheck, "the counter has not yet given out this id")
                        .help("raise next_id in info_counter above it");
                return Err(at(problem, row, schema.key()[0]));
            }
        }
        Ok(())
    }

    fn rows(&self, table: TableId) -> Vec<&dyn Stored> {
        let mut rows = Vec::new();
        self.table(table).each(&mut |row| rows.push(row));
        rows
    }

    fn cells<'a>(
        &'a self,
        schema: &TableSchema,
        row: &'a dyn Stored,
        columns: &[usize],
    ) -> Vec<Cell<'a>> {
        columns.iter().map(|&column| self.keyed(schema, row, column)).collect()
    }
}

fn check<'a>(
    content: &'a Content,
    written: &'a Sheet,
    removed: &'a [Value],
    whole: bool,
) -> Result<Checked<'a>, Problem> {
    let table = content.catalogue().find(&written.table)?;
    let schema = &content.catalogue()[table];
    if schema.group != Group::Information {
        return Err(Problem::new(Code::GroupRule, "only INFORMATION tables change in play"));
    }
    if !written.cells.len().is_multiple_of(written.columns.len())
        || !removed.len().is_multiple_of(schema.key().len())
    {
        return Err(Problem::new(Code::MissingValue, "the last row is cut short"));
    }
    let key_columns = schema.key().iter().map(|&column| &schema.columns[column]).cycle();
    let keys =
        key_columns.zip(removed).map(|(column, value)| content.to_stored(column, value.cell()));
    let keys = keys.collect::<Result<_, _>>()?;
    let count = written.rows().len();
    if schema.single && count != 1 && (count > 1 || whole || !removed.is_empty()) {
        return Err(schema.not_single(count));
    }
    // A new row for a single table takes the old one's place, whatever its key.
    let whole = whole || (schema.single && count == 1);
    Ok(Checked { table, whole, keys, rows: stored(content, schema, written)? })
}

/// The sheet's rows as stored cells, in the catalogue's order of columns.
fn stored<'a>(
    content: &'a Content,
    schema: &'a TableSchema,
    sheet: &'a Sheet,
) -> Result<Vec<Cell<'a>>, Problem> {
    if let Some(unknown) = sheet.columns.iter().find(|name| schema.column(name).is_none()) {
        return Err(schema.no_such_column(unknown));
    }
    let positions: Vec<_> =
        schema.column_names().map(|name| sheet.columns.iter().position(|it| it == name)).collect();
    let is_linked = |it: &&Reference| {
        content.catalogue()[it.target].group.is_fixed() && schema.stored_in(it).is_none()
    };
    let linked: Vec<_> = schema.references.iter().filter(is_linked).collect();

    let mut cells = Vec::with_capacity(sheet.rows().len() * schema.columns.len());
    let mut keys = HashSet::with_capacity(sheet.rows().len());
    for row in sheet.rows() {
        let keyed = |&column: &usize| {
            positions[column].map_or(&schema.columns[column].default, |at| &row[at]).cell()
        };
        let in_row = |problem: Problem| problem.key(key_text(schema.key().iter().map(keyed)));
        for (column, described) in schema.columns.iter().enumerate() {
            cells.push(content.to_stored(described, keyed(&column)).map_err(in_row)?);
        }
        for reference in &linked {
            let named = reference.columns.iter().map(keyed);
            if !named.clone().any(Cell::is_null)
                && content.resolve(reference, named.clone()).is_none()
            {
                let column = &schema.columns[reference.columns[0]].name;
                return Err(in_row(
                    content.catalogue()[reference.target].no_such_row(named).column(column),
                ));
            }
        }
        if !keys.insert(schema.key().iter().map(keyed).collect::<Vec<_>>()) {
            return Err(in_row(Problem::new(Code::DuplicateKey, "two rows have this key")));
        }
    }
    Ok(cells)
}
