//! The SQL that declares a table in a pack or a save.

use crate::sql_literal;
use crate::sqlite::quote;
use rowcast_tables::{Catalogue, Column, Reference, TableSchema, Type, Value};

pub fn names(table: &TableSchema, columns: impl IntoIterator<Item = usize>) -> String {
    let names: Vec<_> =
        columns.into_iter().map(|column| quote(&table.columns[column].name)).collect();
    names.join(", ")
}

/// What follows `CREATE TABLE`. It has types, keys and references; defaults and checks have done
/// their work by now.
pub fn declaration(catalogue: &Catalogue, table: &TableSchema) -> String {
    declare(catalogue, table, |_| String::new(), |_| true)
}

/// A whole statement. So that a client can add rows, it has defaults, and names no fixed table.
pub fn for_save(catalogue: &Catalogue, table: &TableSchema) -> String {
    let is_within = |it: &&Reference| !catalogue[it.target].group.is_fixed();
    format!("CREATE TABLE {}", declare(catalogue, table, default_of, is_within))
}

/// The column's `DEFAULT` clause after a space, if it has a default.
pub fn default_of(column: &Column) -> String {
    match &column.default {
        Value::Null => String::new(),
        value => format!(" DEFAULT ({})", sql_literal(value.cell())),
    }
}

fn declare(
    catalogue: &Catalogue,
    table: &TableSchema,
    default: fn(&Column) -> String,
    is_declared: impl Fn(&&Reference) -> bool,
) -> String {
    let list = |table, columns: &[usize]| names(table, columns.iter().copied());
    let columns = table.columns.iter().map(|column| {
        let rule = if column.nullable { "" } else { " NOT NULL" };
        format!("{} {}{rule}{}", quote(&column.name), column.ty.sql(), default(column))
    });
    let uniques = table.uniques.iter().enumerate().map(|(position, columns)| {
        format!(
            "{} ({})",
            if position == 0 { "PRIMARY KEY" } else { "UNIQUE" },
            list(table, columns)
        )
    });
    let references = table.references.iter().filter(is_declared).map(|reference| {
        let target = &catalogue[reference.target];
        let (from, to) =
            (list(table, &reference.columns), list(target, &target.uniques[reference.unique]));
        format!("FOREIGN KEY ({from}) REFERENCES {} ({to})", quote(&target.name))
    });
    let parts: Vec<_> = columns.chain(uniques).chain(references).collect();

    // Rows stored in key order load with no sort. An integer key is the rowid already, and big
    // blobs suit rowid tables.
    let has_integer_key =
        matches!(table.key(), [column] if table.columns[*column].ty == Type::Integer);
    let has_rowid = has_integer_key || table.columns.iter().any(|column| column.ty == Type::Blob);
    let options = if has_rowid { "STRICT" } else { "STRICT, WITHOUT ROWID" };
    format!("{} (\n  {}\n) {options}", quote(&table.name), parts.join(",\n  "))
}
