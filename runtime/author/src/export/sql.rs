//! Writes one table's rows as SQL, a row to a line.

use super::Table;
use rowcast_store::{sql_literal, sql_name};
use rowcast_tables::Value;

const ROWS_IN_A_STATEMENT: usize = 500;

pub fn statements(Table { draft, in_sql, deleted, .. }: &Table<'_>) -> String {
    let (schema, mut sql) = (&draft.schema, String::new());
    let name = sql_name(&schema.name);
    for key in deleted {
        let is = |(&column, value): (&usize, &Value)| {
            format!("{} = {}", sql_name(&schema.columns[column].name), sql_literal(value.cell()))
        };
        let parts: Vec<_> = schema.key().iter().zip(key).map(is).collect();
        sql += &format!("DELETE FROM {name} WHERE {};\n", parts.join(" AND "));
    }
    let columns: Vec<_> = schema.written_columns().iter().map(|it| sql_name(&it.name)).collect();
    let values = |&row: &usize| {
        let cells: Vec<_> = draft.cells(row).take(columns.len()).map(sql_literal).collect();
        format!("  ({})", cells.join(", "))
    };
    for rows in in_sql.chunks(ROWS_IN_A_STATEMENT) {
        let rows: Vec<_> = rows.iter().map(values).collect();
        sql +=
            &format!("INSERT INTO {name} ({}) VALUES\n{};\n", columns.join(", "), rows.join(",\n"));
    }
    sql
}
