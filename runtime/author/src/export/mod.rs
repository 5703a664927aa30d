//! Writes a game's tables as files that build the same tables.
//!
//! A sheet cannot hold every value: it has one empty cell for NULL, empty text and the default. So
//! each cell is read back as it is written, and a row that would not come back the same goes into a
//! file of SQL beside the sheets.

mod csv;
pub mod spelling;
mod sql;
mod xlsx;

use crate::draft::Draft;
use crate::report::Report;
use crate::tables::with_defaults;
use crate::{Engine, Tables, order};
use rowcast_tables::{Group, Problem, Value};

/// The file that has what the sheets cannot hold.
const REST: &str = "rest.sql";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Csv,
    Xlsx,
    Sql,
}

pub struct Exported {
    /// Each file's name and bytes.
    pub files: Vec<(String, Vec<u8>)>,
    /// How many rows are in SQL because a sheet could not hold them.
    pub rows_in_sql: usize,
}

/// What must be written of one table.
struct Table<'a> {
    draft: &'a Draft,
    /// The rows, in key order, that go into its sheet; none if it can have no sheet.
    in_sheet: Option<Vec<usize>>,
    in_sql: Vec<usize>,
    /// The keys of the engine's default rows that the game has deleted.
    deleted: Vec<Vec<Value>>,
}

impl Tables {
    pub fn export(&self, engine: &Engine, format: Format) -> Result<Exported, Problem> {
        let mut drafts: Vec<_> =
            self.drafts.iter().filter(|it| it.schema.group < Group::Information).collect();
        drafts.sort_by_key(|draft| draft.schema.group);
        let tables: Vec<_> =
            drafts.into_iter().map(|draft| self.plan(draft, engine, format)).collect();
        let needs_sql = |table: &&Table<'_>| !table.in_sql.is_empty() || !table.deleted.is_empty();
        let in_sql = tables.iter().filter(needs_sql);
        let mut files = match format {
            Format::Csv => tables.iter().filter_map(csv::file).collect(),
            Format::Xlsx => vec![("tables.xlsx".into(), xlsx::workbook(&self.catalogue, &tables)?)],
            Format::Sql => {
                let files = in_sql.map(|it| {
                    (file_name(&it.draft.schema.name, "sql"), sql::statements(it).into())
                });
                return Ok(Exported { files: files.collect(), rows_in_sql: 0 });
            }
        };
        let rest: Vec<_> = in_sql.map(sql::statements).collect();
        if !rest.is_empty() {
            let heading = "-- What the sheets beside this file cannot hold exactly.\n";
            files.push((REST.into(), format!("{heading}\n{}", rest.join("\n")).into()));
        }
        Ok(Exported { files, rows_in_sql: tables.iter().map(|table| table.in_sql.len()).sum() })
    }

    fn plan<'a>(&self, draft: &'a Draft, engine: &Engine, format: Format) -> Table<'a> {
        let (schema, mut defaults) = (&draft.schema, with_defaults(engine, draft.schema.clone()));
        order::settle(&mut defaults, &mut Report::default());
        let key_of = |it: &'_ Draft, row| {
            it.cells_in(row, schema.key()).map(|it| it.to_value()).collect::<Vec<_>>()
        };
        let deleted = defaults.order.iter().map(|&row| key_of(&defaults, row));
        let deleted =
            deleted.filter(|key| draft.find(0, key.iter().map(Value::cell)).is_none()).collect();
        // A workbook shows the engine's rows too, since its drop-downs offer them.
        let is_engines = |&row: &usize| {
            let twin = defaults.find(0, draft.cells_in(row, schema.key()));
            format != Format::Xlsx
                && twin.is_some_and(|twin| defaults.cells(twin).eq(draft.cells(row)))
        };
        // The build makes a placement's copies again.
        let is_authored = |&row: &usize| !draft.is_copied(row);
        let rows = draft.order.iter().copied().filter(is_authored);
        let rows: Vec<_> = rows.filter(|row| !is_engines(row)).collect();
        if format == Format::Sql || !spelling::can_have_sheet(&self.catalogue, schema, format) {
            return Table { draft, in_sheet: None, in_sql: rows, deleted };
        }
        let (mut in_sheet, mut in_sql, speller) =
            (Vec::new(), Vec::new(), spelling::Speller::new(schema, format));
        for row in rows {
            // SQL's rows come after a sheet's, and a keyless table keeps its order.
            let is_late = (schema.keyless && !in_sql.is_empty())
                || (format == Format::Xlsx && in_sheet.len() == xlsx::MOST_ROWS);
            if !is_late && speller.row(draft, row).is_some() {
                in_sheet.push(row)
            } else {
                in_sql.push(row)
            }
        }
        Table { draft, in_sheet: Some(in_sheet), in_sql, deleted }
    }
}

/// A name that every system allows, and that no other table's file has.
fn file_name(table: &str, extension: &str) -> String {
    let spelt = table.chars().map(|c| match spelling::is_plain(c) {
        true => c.to_string(),
        false => format!("%{:02x}", u32::from(c)),
    });
    format!("{}.{extension}", spelt.collect::<String>())
}
