//! Puts rows in transit into a database for a migration, and takes them out again.

use super::{failure, fixed};
use crate::container::Shape;
use crate::pack::ddl::default_of;
use crate::save::read::read_tie;
use crate::sqlite::{cells, in_memory, insert_all, internal, quote};
use crate::table_names_in;
use rowcast_tables::{
    Catalogue, Cell, Column, Content, Group, Migration, Problem, Sheet, Tie, Transit, Type,
};
use rusqlite::Connection;
use rusqlite::limits::Limit;

/// Of 4 KiB each.
const MOST_PAGES: u32 = 1 << 18;
const LONGEST_VALUE: i32 = 16 << 20;

/// `later` has the migrations that the rows have yet to go through.
pub fn lay_out(
    transit: &Transit,
    content: &Content,
    sql: &str,
    later: &[Migration],
) -> rusqlite::Result<Connection> {
    let (db, catalogue) = (in_memory()?, content.catalogue());
    db.set_limit(Limit::SQLITE_LIMIT_LENGTH, LONGEST_VALUE)?;
    db.pragma_update(None, "max_page_count", MOST_PAGES)?;
    db.pragma_update(None, "temp_store", "memory")?;
    for sheet in &transit.dump.sheets {
        create(&db, catalogue, sheet, &transit.ties)?;
    }
    let named = table_names_in(sql);
    for (table, _) in catalogue.fixed().filter(|it| named.contains(&it.1.name)) {
        fixed::add(&db, content, table, later)?;
    }
    Ok(db)
}

fn has_type(cell: Cell<'_>, ty: Type) -> bool {
    matches!(
        (cell, ty),
        (Cell::Null, _)
            | (Cell::Integer(_), Type::Integer)
            | (Cell::Real(_), Type::Real)
            | (Cell::Text(_), Type::Text)
            | (Cell::Blob(_), Type::Blob)
    )
}

pub fn declared(column: &Column) -> String {
    format!(" {}{}", column.ty.sql(), default_of(column))
}

/// The table takes today's types, defaults and key as far as its rows fit them. Its ties become
/// references, so that SQLite carries them through each renaming.
pub fn create(
    db: &Connection,
    tables: &Catalogue,
    sheet: &Sheet,
    ties: &[Tie],
) -> rusqlite::Result<()> {
    let (schema, name) = (tables.named(&sheet.table), quote(&sheet.table));
    let list = |names: &[String]| names.iter().map(|it| quote(it)).collect::<Vec<_>>().join(", ");
    let clause = |tie: &Tie| {
        let named = !tie.target_columns.is_empty() && tie.target_columns.len() == tie.columns.len();
        let to = if named { format!("({})", list(&tie.target_columns)) } else { String::new() };
        format!(" REFERENCES {}{to} ON DELETE {}", quote(&tie.target), tie.upshot.sql())
    };
    let ties = ties.iter().filter(|it| it.table == sheet.table && !it.columns.is_empty());
    let ties = ties.filter(|it| sheet.positions(&it.columns).is_some());
    let columns = sheet.columns.iter().enumerate().map(|(at, name)| {
        let today = schema.and_then(|it| Some(&it.columns[it.column(name)?]));
        let today = today.filter(|it| sheet.rows().all(|row| has_type(row[at].cell(), it.ty)));
        let ties = ties.clone().filter(|it| it.columns == [&**name]);
        let ties: String = ties.map(clause).collect();
        format!("{}{}{ties}", quote(name), today.map(declared).unwrap_or_default())
    });
    let composite = ties
        .clone()
        .filter(|it| it.columns.len() > 1)
        .map(|it| format!("FOREIGN KEY ({}){}", list(&it.columns), clause(it)));
    let parts: Vec<_> = columns.chain(composite).collect();
    db.execute(&format!("CREATE TABLE {name} ({})", parts.join(", ")), [])?;
    let rows = sheet.rows().map(|row| row.iter().map(|it| it.cell()));
    insert_all(db, &sheet.table, sheet.columns.len(), rows)?;
    if let Some(key) = schema.map(|it| list(&it.names_of(it.key()))) {
        let index = quote(&format!("key of {}", sheet.table));
        db.execute(&format!("CREATE UNIQUE INDEX {index} ON {name} ({key})"), []).ok();
    }
    Ok(())
}

pub fn read_back(
    db: &Connection,
    catalogue: &Catalogue,
    transit: &mut Transit,
) -> Result<(), Problem> {
    (transit.dump.sheets, transit.ties) = Default::default();
    for shape in Shape::all_in(db).map_err(|it| failure(&it))? {
        let table = shape.name.to_lowercase();
        if Group::of(&table) != Some(Group::Information) {
            continue;
        }
        let mut select = shape.select(db).map_err(|it| failure(&it))?;
        let (mut rows, mut values) = (select.query([]).map_err(internal)?, Vec::new());
        while let Some(row) = rows.next().map_err(|it| failure(&it))? {
            values.extend(cells(row)?.into_iter().map(Cell::to_value));
        }
        let sql = "SELECT ?2, group_concat(\"from\", char(10) ORDER BY seq), lower(\"table\"),
                ifnull(group_concat(\"to\", char(10) ORDER BY seq), ''),
                iif(on_delete = 'NO ACTION' AND min(\"notnull\" OR pk), 'RESTRICT', on_delete)
            FROM pragma_foreign_key_list(?1) JOIN pragma_table_info(?1) ON name = \"from\"
            GROUP BY id";
        let ties: rusqlite::Result<Vec<_>> = db
            .prepare(sql)
            .and_then(|mut it| it.query_map([&shape.name, &table], read_tie)?.collect());
        for mut tie in ties.map_err(internal)? {
            let fixed = catalogue.named(&tie.target).filter(|it| it.group.is_fixed());
            if fixed.is_some_and(|it| it.names_of(it.key()) == tie.target_columns) {
                tie.target_columns.clear();
            }
            transit.ties.push(tie);
        }
        transit.dump.sheets.push(Sheet { table, columns: shape.columns, cells: values });
    }
    Ok(())
}
