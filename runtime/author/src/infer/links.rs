//! Guesses references. Small numbers are found in every table, so for those the column's name must
//! point to the table too; words may speak for themselves.

use super::keys::{NAMES, declared_as};
use super::types::means_nothing;
use super::{Field, Table, names};
use crate::text::essence;
use rowcast_tables::{Cell, Group, Kind, Type, Value};
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashSet};

/// Words by which a column points to another row of its own table.
const KIN: &str = "parent_next_previous_prev_from_into_successor_predecessor";

/// A column that others may name.
struct Target<'a> {
    table: usize,
    column: usize,
    is_key: bool,
    ty: Type,
    values: HashSet<Cell<'a>>,
}

/// How well a column's name points to a table; the higher the better. It counts the last words
/// that they share, and the table's other words that the column's own table does not explain.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    shared: usize,
    unexplained: Reverse<usize>,
    unshared: Reverse<usize>,
}

enum Finding {
    Link { target: (usize, usize), list: Option<char>, empties: Vec<Value> },
    Doubt(String),
}

pub fn find(tables: &mut [Table]) {
    let targets = targets(tables);
    let columns = tables
        .iter()
        .enumerate()
        .flat_map(|(table, it)| (0..it.fields.len()).map(move |at| (table, at)));
    let findings: Vec<_> =
        columns.filter_map(|at| Some((at, judge(tables, at, &targets)?))).collect();
    for ((table, column), finding) in findings {
        let field = &mut tables[table].fields[column];
        match finding {
            Finding::Doubt(note) => field.column.comment = note,
            Finding::Link { target, list, empties } => {
                field.link = Some(target);
                field.column.comment.clear();
                list.into_iter().for_each(|mark| field.make_list(mark));
                field.drop_values(|value| empties.contains(value));
            }
        }
    }
}

fn targets(tables: &[Table]) -> Vec<Target<'_>> {
    let mut targets = Vec::new();
    for (table, it) in tables.iter().enumerate() {
        for (column, field) in it.fields.iter().enumerate() {
            let is_key = it.key == [column];
            let is_name = !it.is_engines
                && NAMES.contains(&&*field.column.name)
                && field.is_plain_text()
                && field.is_distinct();
            if is_key || is_name {
                let values = field.values.iter().map(Value::cell).collect();
                targets.push(Target { table, column, is_key, ty: field.column.ty, values });
            }
        }
    }
    targets
}

fn likeness(from: &Table, field: &Field, to: &Table, target: &Target<'_>) -> Likeness {
    let is_declared = |(column, table): &(String, String)| {
        declared_as(from, column).is_some_and(|at| from.fields[at].column.name == field.column.name)
            && essence(to.alias.as_ref().unwrap_or(&to.name)) == essence(table)
    };
    if from.declared.references.iter().any(is_declared) {
        return Likeness { shared: usize::MAX, ..Likeness::default() };
    }
    let (subject, is_id) = names::subject(&field.column.name);
    let (own, words) = (names::table_roots(&from.name), names::table_roots(&to.name));
    let shared = subject.iter().rev().zip(words.iter().rev()).take_while(|(a, b)| a == b).count();
    let others = &words[..words.len() - shared];
    let unexplained = others.iter().filter(|word| !own.contains(word)).count();
    let is_namesake =
        is_id && !subject.is_empty() && to.fields[target.column].column.name == field.column.name;
    let is_kin =
        from.name == to.name && subject.iter().any(|word| names::roots(KIN).contains(word));
    // `stat` names a row of `stats`, but `base_stat` is an amount.
    let is_amount = field.column.ty == Type::Integer && !is_id && shared < subject.len();
    match () {
        () if shared > 0 && !is_amount => {
            Likeness { shared, unexplained: Reverse(unexplained), unshared: Reverse(others.len()) }
        }
        () if is_namesake
            || (is_kin && (is_id || subject.len() == 1 || field.column.ty == Type::Text)) =>
        {
            Likeness { shared: 1, unexplained: Reverse(usize::MAX), ..Likeness::default() }
        }
        () => Likeness::default(),
    }
}

/// Whether a value that names no row says that there is none.
fn is_nothing(cell: Cell<'_>) -> bool {
    matches!(cell, Cell::Integer(0 | -1)) || cell.as_text().is_some_and(means_nothing)
}

fn judge(
    tables: &[Table],
    (table, column): (usize, usize),
    targets: &[Target<'_>],
) -> Option<Finding> {
    let (from, field) = (&tables[table], &tables[table].fields[column]);
    let is_number = (field.column.ty, &field.column.kind) == (Type::Integer, &Kind::Plain)
        && !field.column.engine;
    if !is_number && !field.is_plain_text() {
        return None;
    }
    let (list, is_key) =
        (field.as_list().filter(|_| !from.key.contains(&column)), from.key.contains(&column));
    let (mut fits, mut near) = (Vec::new(), Vec::new());
    for target in targets.iter().filter(|it| (it.table, it.column) != (table, column)) {
        let to = &tables[target.table];
        let like = likeness(from, field, to, target);
        let may_refer =
            Group::of(&from.name).zip(Group::of(&to.name)).is_some_and(|(a, b)| a.may_refer_to(b));
        let is_named_alike = NAMES.contains(&&*field.column.name)
            || field.column.name == to.fields[target.column].column.name;
        let speaks_for_itself = (target.is_key || !is_named_alike)
            && target.ty == Type::Text
            && !is_key
            && target.table != table;
        if !may_refer
            || (like.shared == 0 && !speaks_for_itself)
            || (is_key && target.table == table)
        {
            continue;
        }
        let whole = (target.ty == field.column.ty)
            .then(|| (None, field.values.iter().map(Value::cell).collect()));
        let items = list.as_ref().filter(|_| target.is_key).map(|(mark, items)| {
            let key = |&item: &&str| {
                item.parse().ok().filter(|_| target.ty == Type::Integer).map(Cell::Integer)
            };
            (
                Some(*mark),
                items
                    .iter()
                    .map(|item| key(item).unwrap_or(Cell::Text(item)))
                    .collect::<BTreeSet<_>>(),
            )
        });
        for (list, cells) in whole.into_iter().chain(items) {
            let lacking = cells.iter().copied().filter(|cell| !target.values.contains(cell));
            // Only a whole cell can be empty.
            let is_empty = |&cell: &Cell<'_>| {
                is_nothing(cell)
                    && !is_key
                    && list.is_none_or(|mark| stands_alone(field, cell, mark))
            };
            let (empties, lacking): (Vec<_>, Vec<_>) = lacking.partition(is_empty);
            let found = cells.len() - empties.len() - lacking.len();
            if lacking.is_empty() && found >= if like.shared > 0 { 1 } else { 2 } {
                fits.push((Reverse((like, target.is_key)), target, list, empties));
            } else if found >= lacking.len().max(1) * if like.shared > 0 { 1 } else { 4 }
                && !lacking.is_empty()
            {
                near.push((like, to, lacking));
            }
        }
    }
    fits.sort_by_key(|(merit, ..)| *merit);
    let nearest = near.into_iter().max_by_key(|(like, _, lacking)| (*like, Reverse(lacking.len())));
    Some(
        match (
            &fits[..],
            nearest.filter(|(like, ..)| {
                fits.first().is_none_or(|(Reverse((best, _)), ..)| like > best)
            }),
        ) {
            (_, Some((_, to, lacking))) => {
                let some: Vec<_> = lacking.iter().take(3).map(|it| it.quoted()).collect();
                let more = if lacking.len() > some.len() { " and more" } else { "" };
                Finding::Doubt(format!(
                    "Nearly a reference to {}, which lacks {}{more}.",
                    to.name,
                    some.join(", ")
                ))
            }
            ([(best, one, ..), (next, other, ..), ..], _)
                if best == next && one.table != other.table =>
            {
                Finding::Doubt(format!(
                    "May refer to {} or to {}.",
                    tables[one.table].name, tables[other.table].name
                ))
            }
            ([(_, target, list, empties), ..], _) => {
                let typed = |cell: &Cell<'_>| {
                    if list.is_some() { cell.to_string().as_str().into() } else { cell.to_value() }
                };
                Finding::Link {
                    target: (target.table, target.column),
                    list: *list,
                    empties: empties.iter().map(typed).collect(),
                }
            }
            ([], _) => return None,
        },
    )
}

fn stands_alone(field: &Field, item: Cell<'_>, mark: char) -> bool {
    let (item, texts) =
        (item.to_string(), field.values.iter().filter_map(|it| it.cell().as_text()));
    texts
        .filter(|text| text.contains(mark))
        .all(|text| text.split(mark).all(|it| it.trim() != item))
}
