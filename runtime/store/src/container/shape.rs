//! A file's tables as the file itself declares them, so that they can be read with no catalogue.

use super::Container;
use crate::sqlite::{quote, to_cell};
use rowcast_tables::{Cell, Problem, Sheet};
use rusqlite::{Connection, Row, Statement};

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub name: String,
    /// Its `CREATE TABLE`.
    pub sql: String,
    pub columns: Vec<String>,
    /// Positions in `columns`.
    pub key: Vec<usize>,
}

impl Shape {
    /// The ordinary tables but `rowcast_meta`, in the order in which they were made.
    pub(crate) fn all_in(db: &Connection) -> rusqlite::Result<Vec<Shape>> {
        let mut tables = db.prepare(
            "SELECT name, sql FROM sqlite_schema WHERE type = 'table' AND sql LIKE 'CREATE TABLE%'
             AND name NOT LIKE 'sqlite\\_%' ESCAPE '\\' AND name != 'rowcast_meta' ORDER BY rowid",
        )?;
        let mut columns = db.prepare("SELECT name, pk FROM pragma_table_info(?)")?;
        let shape = |row: &Row<'_>| {
            let (name, sql): (String, _) = (row.get(0)?, row.get(1)?);
            let found = columns
                .query_map([&name], |it| Ok((it.get::<_, String>(0)?, it.get::<_, i64>(1)?)))?;
            let (columns, ranks): (Vec<_>, Vec<i64>) = found.collect::<Result<_, _>>()?;
            let mut key: Vec<_> = (0..ranks.len()).filter(|&it| ranks[it] > 0).collect();
            key.sort_by_key(|&it| ranks[it]);
            Ok(Shape { name, sql, columns, key })
        };
        tables.query_map([], shape)?.collect()
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.columns.iter().position(|it| it == name)
    }

    pub fn key_names(&self) -> Vec<&str> {
        self.key.iter().map(|&it| &*self.columns[it]).collect()
    }

    /// Of every row, in key order.
    pub(crate) fn select<'a>(&self, db: &'a Connection) -> rusqlite::Result<Statement<'a>> {
        let columns: Vec<_> = self.columns.iter().map(|it| quote(it)).collect();
        let key: Vec<_> = self.key.iter().map(|it| (it + 1).to_string()).collect();
        let order = if key.is_empty() { "" } else { "ORDER BY" };
        let (columns, name, key) = (columns.join(", "), quote(&self.name), key.join(", "));
        db.prepare(&format!("SELECT {columns} FROM {name} {order} {key}"))
    }
}

impl Container {
    pub(crate) fn shapes(&self) -> Result<Vec<Shape>, Problem> {
        Shape::all_in(&self.db).map_err(|it| self.unreadable(it))
    }

    pub(crate) fn cells<'a>(&self, row: &'a Row<'_>) -> Result<Vec<Cell<'a>>, Problem> {
        let cell = |column| {
            to_cell(row.get_ref(column).map_err(|it| self.unreadable(it))?)
                .map_err(|it| self.damaged(it.message))
        };
        (0..row.as_ref().column_count()).map(cell).collect()
    }

    /// Gives `take` each row, in key order.
    pub(crate) fn each_row(
        &self,
        shape: &Shape,
        mut take: impl FnMut(&[Cell<'_>]) -> Result<(), Problem>,
    ) -> Result<(), Problem> {
        let unreadable = |error| self.unreadable(error).table(&shape.name);
        let mut select = shape.select(&self.db).map_err(unreadable)?;
        let mut rows = select.query([]).map_err(unreadable)?;
        for _ in 0..self.most_rows() {
            match rows.next().map_err(unreadable)? {
                Some(row) => take(&self.cells(row).map_err(|it| it.table(&shape.name))?)?,
                None => return Ok(()),
            }
        }
        Err(self.damaged("it gives more rows than it can hold").table(&shape.name))
    }

    pub(crate) fn sheet(&self, shape: &Shape) -> Result<Sheet, Problem> {
        let mut cells = Vec::new();
        self.each_row(shape, |row| {
            cells.extend(row.iter().map(|it| it.to_value()));
            Ok(())
        })?;
        Ok(Sheet { table: shape.name.clone(), columns: shape.columns.clone(), cells })
    }
}
