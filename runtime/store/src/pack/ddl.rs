//! The SQL that declares a table in a pack.

use crate::sqlite::quote;
use rowcast_tables::{Catalogue, TableSchema, Type};

pub fn names(table: &TableSchema, columns: impl IntoIterator<Item = usize>) -> String {
    let names: Vec<_> =
        columns.into_iter().map(|column| quote(&table.columns[column].name)).collect();
    names.join(", ")
}

/// What follows `CREATE TABLE`. It has types, keys and references; defaults and checks have done
/// their work by now.
pub fn declaration(catalogue: &Catalogue, table: &TableSchema) -> String {
    let list = |table, columns: &[usize]| names(table, columns.iter().copied());
    let columns = table.columns.iter().map(|column| {
        format!(
            "{} {}{}",
            quote(&column.name),
            column.ty.sql(),
            if column.nullable { "" } else { " NOT NULL" }
        )
    });
    let uniques = table.uniques.iter().enumerate().map(|(position, columns)| {
        format!(
            "{} ({})",
            if position == 0 { "PRIMARY KEY" } else { "UNIQUE" },
            list(table, columns)
        )
    });
    let references = table.references.iter().map(|reference| {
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
