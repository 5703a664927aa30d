//! Guesses which columns tell a table's rows apart.

use super::{Field, Table, names};
use crate::text::essence;
use rowcast_tables::{Kind, Type};
use std::collections::HashSet;

/// What columns that name their rows are called.
pub const NAMES: [&str; 6] = ["identifier", "code", "slug", "internal_name", "name", "label"];
/// The last words of columns that count rows within a parent.
const ORDINALS: [&str; 13] = [
    "slot", "level", "order", "index", "position", "rank", "step", "stage", "tier", "number",
    "sequence", "line", "wave",
];
const MOST_KEY_COLUMNS: usize = 4;
const LONGEST_KEY: usize = 100;

fn may_be_in_key(field: &Field) -> bool {
    let is_exact = matches!(
        (field.column.ty, &field.column.kind),
        (Type::Integer | Type::Text, Kind::Plain | Kind::Date)
    );
    let is_short = field.values.iter().all(|it| {
        it.cell().as_text().is_none_or(|it| it.len() <= LONGEST_KEY && !it.contains('\n'))
    });
    is_exact && is_short && !field.rows.contains(&None) && field.column.language.is_none()
}

fn is_ordinal(field: &Field) -> bool {
    field.column.ty == Type::Integer
        && field.column.name.rsplit('_').next().is_some_and(|it| ORDINALS.contains(&it))
}

/// The column that a database's declaration means by this name.
pub fn declared_as(table: &Table, name: &str) -> Option<usize> {
    let is_it = |Field { column, .. }: &Field| {
        essence(column.writing.alias.as_ref().unwrap_or(&column.name)) == essence(name)
    };
    table.fields.iter().position(is_it)
}

fn tell_rows_apart(fields: &[Field], columns: &[usize]) -> bool {
    let cells =
        |row: usize| columns.iter().map(|&at| fields[at].rows[row]).collect::<Option<Vec<_>>>();
    let mut seen = HashSet::new();
    (0..fields[0].rows.len()).all(|row| cells(row).is_some_and(|cells| seen.insert(cells)))
}

/// The key that its database declares, or else one column.
pub fn find_single(table: &mut Table) {
    let declared: Option<Vec<_>> =
        table.declared.key.iter().map(|name| declared_as(table, name)).collect();
    if let Some(key) = declared
        .filter(|it| !it.is_empty() && !table.is_engines && tell_rows_apart(&table.fields, it))
    {
        table.key = key;
        return;
    }
    let own = names::table_roots(&table.name);
    let rank = |at: usize, field: &Field| {
        let (name, (subject, is_id)) = (&*field.column.name, names::subject(&field.column.name));
        match () {
            () if name == "id" || name == "key" => Some(0),
            () if is_id && !subject.is_empty() && own.ends_with(&subject) => Some(1),
            () if at == 0 && (is_id || is_ordinal(field) || field.column.ty == Type::Text) => {
                Some(2)
            }
            () if NAMES.contains(&name) && !table.fields[0].column.name.ends_with("_id") => Some(3),
            () => None,
        }
    };
    let mut ranked: Vec<_> =
        table.fields.iter().enumerate().filter_map(|(at, it)| Some((rank(at, it)?, at))).collect();
    ranked.sort_unstable();
    for (rank, at) in ranked.into_iter().filter(|_| !table.is_engines) {
        let field = &mut table.fields[at];
        if field.is_distinct() && may_be_in_key(field) {
            table.key = vec![at];
            return;
        }
        if rank == 0 && !field.is_distinct() {
            let mut seen = HashSet::new();
            field.column.comment = match field.rows.iter().flatten().find(|&it| !seen.insert(it)) {
                Some(&twice) => format!(
                    "Not the key, as {} is there twice.",
                    field.values[twice as usize].cell().quoted()
                ),
                None => "Not the key, as some rows have none.".into(),
            };
        }
    }
}

/// For a table with no single key: its first column with one that counts, or the references that
/// lead its columns.
pub fn find_composite(table: &mut Table) {
    let fields = &table.fields;
    let names_rows = |field: &Field| field.link.is_some() || names::subject(&field.column.name).1;
    if table.is_engines || !table.key.is_empty() || !names_rows(&fields[0]) {
        return;
    }
    let counted = (1..fields.len()).filter(|&at| is_ordinal(&fields[at])).map(|at| vec![0, at]);
    let leading = fields
        .iter()
        .take(MOST_KEY_COLUMNS)
        .take_while(|it| names_rows(it) || is_ordinal(it))
        .count();
    let is_key = |it: &Vec<usize>| {
        it.iter().all(|&at| may_be_in_key(&fields[at])) && tell_rows_apart(fields, it)
    };
    table.key = counted
        .chain((2..=leading).map(|count| (0..count).collect()))
        .find(is_key)
        .unwrap_or_default();
}
