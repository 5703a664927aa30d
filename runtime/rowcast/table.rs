//! Reads any table by name.

use crate::{Cell, Code, Problem};
use rowcast_tables::{Content, Information, TableId, TableSchema};
use std::fmt;

/// A table's rows, in key order.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    content: &'a Content,
    info: Option<&'a Information>,
    id: TableId,
}

/// One row of a [`Table`].
#[derive(Clone, Copy)]
pub struct Row<'a> {
    table: Table<'a>,
    position: usize,
}

impl<'a> Table<'a> {
    pub(crate) fn named(
        content: &'a Content,
        info: Option<&'a Information>,
        name: &str,
    ) -> Result<Self, Problem> {
        Ok(Table { content, info, id: content.catalogue().find(name)? })
    }

    fn schema(self) -> &'a TableSchema {
        &self.content.catalogue()[self.id]
    }

    fn column(self, name: &str) -> Result<usize, Problem> {
        self.schema().column(name).ok_or_else(|| self.schema().no_such_column(name))
    }

    /// The position of the narrowest reference that a column is part of.
    fn reference(self, name: &str) -> Result<usize, Problem> {
        let (column, references) = (self.column(name)?, self.schema().references.iter());
        let through = references.enumerate().filter(|(_, it)| it.columns.contains(&column));
        through.min_by_key(|(_, it)| it.columns.len()).map(|(position, _)| position).ok_or_else(
            || {
                Problem::new(Code::UnknownColumn, format!("{name} is no reference"))
                    .table(&self.schema().name)
            },
        )
    }

    /// The names of its columns.
    pub fn columns(self) -> impl Iterator<Item = &'a str> {
        self.schema().column_names()
    }

    /// How many rows it has.
    pub fn len(self) -> usize {
        match self.schema().group.is_fixed() {
            true => self.content.row_count(self.id),
            false => self.info.map_or(0, |info| info.row_count(self.id)),
        }
    }

    /// Whether it has no rows.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Its rows, in key order.
    pub fn rows(self) -> impl ExactSizeIterator<Item = Row<'a>> {
        (0..self.len()).map(move |position| Row { table: self, position })
    }

    /// The row with this key, given as a cell for each of the key's columns.
    pub fn find(self, key: &[Cell<'_>]) -> Option<Row<'a>> {
        let position = match self.schema().group.is_fixed() {
            true => self.content.find(self.id, key),
            false => self.info?.find(self.id, key),
        };
        position.map(|position| Row { table: self, position })
    }
}

impl<'a> Row<'a> {
    fn cell(self, column: usize) -> Cell<'a> {
        let Table { content, info, id } = self.table;
        match self.table.schema().group.is_fixed() {
            true => content.cell(id, self.position, column),
            false => {
                info.and_then(|info| info.cell(id, self.position, column)).unwrap_or(Cell::Null)
            }
        }
    }

    /// A cell. A reference reads as the key that it holds, and the engine's own reals have 32 bits
    /// of precision.
    pub fn get(self, column: &str) -> Result<Cell<'a>, Problem> {
        Ok(self.cell(self.table.column(column)?))
    }

    /// The row that a column refers to; none if the cell is empty. A reference of several columns
    /// is followed by any that is not a reference by itself.
    pub fn follow(self, column: &str) -> Result<Option<Row<'a>>, Problem> {
        Ok(self.through(self.table.reference(column)?))
    }

    /// The rows of another table whose `column` refers to this row, in key order.
    pub fn referring(self, table: &str, column: &str) -> Result<Vec<Row<'a>>, Problem> {
        let Table { content, info, id } = self.table;
        let table = Table::named(content, info, table)?;
        let reference = table.reference(column)?;
        if table.schema().references[reference].target != id {
            let message = format!("{column} does not refer to {}", self.table.schema().name);
            return Err(Problem::new(Code::UnknownColumn, message).table(&table.schema().name));
        }
        if table.schema().group.is_fixed() {
            let rows = content.referring(table.id, reference, self.position);
            return Ok(rows.iter().map(|&row| Row { table, position: row as usize }).collect());
        }
        let leads_here =
            |row: &Row<'_>| row.through(reference).is_some_and(|it| it.position == self.position);
        Ok(table.rows().filter(leads_here).collect())
    }

    fn through(self, position: usize) -> Option<Row<'a>> {
        let (Table { content, id, .. }, schema) = (self.table, self.table.schema());
        let reference = &schema.references[position];
        let table = Table { id: reference.target, ..self.table };
        if schema.group.is_fixed() {
            let position = content.reference(id, position).follow(self.position)?;
            return Some(Row { table, position });
        }
        let cells: Vec<_> = reference.columns.iter().map(|&column| self.cell(column)).collect();
        let unique = &table.schema().uniques[reference.unique];
        match reference.unique {
            _ if cells.contains(&Cell::Null) => None,
            0 => table.find(&cells),
            _ => table.rows().find(|row| {
                unique.iter().map(|&column| row.cell(column)).eq(cells.iter().copied())
            }),
        }
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({} rows)", self.schema().name, self.len())
    }
}

impl fmt::Debug for Row<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map()
            .entries(self.table.columns().enumerate().map(|(at, name)| (name, self.cell(at))))
            .finish()
    }
}
