//! Names and values as they are written in SQL that people will read.

use crate::sqlite::quote;
use rowcast_tables::Cell;

/// The words that SQLite does not take for a name, or takes for something else in an expression.
const RESERVED: &str = "add all alter and as autoincrement between case cast check collate commit \
    constraint create cross current_date current_time current_timestamp default deferrable delete \
    distinct drop else escape except exists false filter foreign from full glob group having if in \
    index indexed inner insert intersect into is isnull join left like limit match natural not \
    nothing notnull null on or order outer over primary raise references regexp returning right \
    select set table then to transaction true union unique update using values when \
    where window with";

/// A name, in quotes only if it needs them.
pub fn sql_name(name: &str) -> String {
    let is_bare = name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && name.chars().all(|c| c.is_alphanumeric() || c == '_')
        && !RESERVED.split(' ').any(|word| word.eq_ignore_ascii_case(name));
    if is_bare { name.into() } else { quote(name) }
}

/// An expression that gives exactly this cell, whatever an editor does to the file's line ends.
pub fn sql_literal(cell: Cell<'_>) -> String {
    match cell {
        Cell::Null => "NULL".into(),
        Cell::Integer(integer) => integer.to_string(),
        Cell::Real(real) => format!("{real:?}"),
        Cell::Text(text) if text.contains(['\r', '\0']) => {
            format!("CAST(x'{}' AS TEXT)", Cell::Blob(text.as_bytes()))
        }
        Cell::Text(text) => format!("'{}'", text.replace('\'', "''")),
        Cell::Blob(_) => format!("x'{cell}'"),
    }
}
