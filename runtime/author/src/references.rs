//! Checks that every row that one table names exists.

use crate::draft::{Draft, Standing};
use crate::report::Report;
use rowcast_tables::{
    Cell, Code, Column, Group, List, Problem, Reference, TableId, Type, key_text,
};
use std::collections::{HashMap, HashSet};
use std::iter::once;
use std::sync::Arc;

/// The keys of the MEDIA rows that a table names, by their table.
pub type UsedMedia = HashMap<TableId, HashSet<String>>;

/// `drafts` has one draft for each table of the catalogue.
pub fn check(draft: &Draft, drafts: &[Arc<Draft>], report: &mut Report) -> UsedMedia {
    let mut used = UsedMedia::new();
    let mut note = |table: TableId, found: HashSet<usize>| {
        used.entry(table)
            .or_default()
            .extend(found.into_iter().map(|row| drafts[table.0].key_text(row)));
    };
    let is_known =
        |table: TableId| drafts[table.0].schema.group.is_authored() && !drafts[table.0].incomplete;
    for reference in draft.schema.references.iter().filter(|it| is_known(it.target)) {
        note(reference.target, through(draft, reference, &drafts[reference.target.0], report));
    }
    for (at, column) in draft.schema.columns.iter().enumerate() {
        if let Some(target) = column.items.filter(|&it| is_known(it)) {
            note(target, listed(draft, at, &drafts[target.0], report));
        }
    }
    used
}

/// The rows that count, and those of the game's own that do not, so that one run finds every error.
fn rows(draft: &Draft) -> impl Iterator<Item = usize> {
    let defaults = draft.order.iter().copied().filter(|&row| draft.is_default(row));
    (0..draft.len()).filter(|&row| draft.origins[row].standing > Standing::Default).chain(defaults)
}

/// The key that a list's item stands for.
pub fn item_key<'a>(item: &'a str, target: &Draft) -> Cell<'a> {
    let is_integer = target.schema.columns[target.schema.key()[0]].ty == Type::Integer;
    item.parse().ok().filter(|_| is_integer).map_or(Cell::Text(item), Cell::Integer)
}

/// Gives the rows that are found, if they are MEDIA.
fn listed(draft: &Draft, column: usize, target: &Draft, report: &mut Report) -> HashSet<usize> {
    let mut found = HashSet::new();
    for row in rows(draft) {
        for item in List::new(draft.cell(row, column).as_text().unwrap_or_default()).iter() {
            let key = once(item_key(item, target));
            match target.find(0, key.clone()) {
                Some(row) => found.extend((target.schema.group == Group::Media).then_some(row)),
                None => report.push_with(
                    draft.place(target.schema.no_such_row(key), row, Some(column)),
                    |it| with_mend(it, target, 0, Cell::Text(item)),
                ),
            }
        }
    }
    found
}

/// Gives the rows that are found, if they are MEDIA.
fn through(
    draft: &Draft,
    reference: &Reference,
    target: &Draft,
    report: &mut Report,
) -> HashSet<usize> {
    let columns = reference.columns.iter().map(|&column| &draft.schema.columns[column]);
    let defaults = columns.clone().map(|column| column.default.cell());
    // Rows that no source of the game's gives can only take the schema's defaults.
    let takes_defaults =
        !draft.schema.group.is_authored() || draft.order.iter().any(|&row| draft.is_default(row));
    let has_bad_default = takes_defaults
        && !defaults.clone().any(Cell::is_null)
        && target.find(reference.unique, defaults.clone()).is_none();
    if let Some(Column { name, origin: (file, line), .. }) =
        columns.clone().next().filter(|_| has_bad_default)
    {
        let mut problem = target.schema.no_such_row(defaults.clone());
        problem.message += ", which is the column's default";
        report.push(problem.file(file).row(*line).column(name));
    }

    let (mut found, mut missing) = (HashSet::new(), Vec::new());
    for row in rows(draft) {
        let cells = draft.cells_in(row, &reference.columns);
        if cells.clone().any(Cell::is_null) {
            report.extend(half_empty(draft, row, reference));
        } else if let Some(row) = target.find(reference.unique, cells.clone()) {
            found.extend((target.schema.group == Group::Media).then_some(row));
        } else if !(has_bad_default && draft.is_default(row) && cells.eq(defaults.clone())) {
            missing.push(row);
        }
    }
    // The rows whose keys could not be read have had their errors, and may be the ones that are
    // meant.
    let mut keys = HashSet::new();
    let is_explained = missing.iter().all(|&row| {
        keys.insert(key_text(draft.cells_in(row, &reference.columns)));
        keys.len() <= target.lost_keys
    });
    for row in missing.into_iter().filter(|_| !is_explained) {
        let cells = draft.cells_in(row, &reference.columns);
        let problem = draft.place(
            target.schema.no_such_row(cells.clone()),
            row,
            reference.columns.last().copied(),
        );
        report.push_with(problem, |it| {
            with_mend(it, target, reference.unique, cells.last().unwrap_or(Cell::Null))
        });
    }
    found
}

fn with_mend(problem: Problem, target: &Draft, unique: usize, wrong: Cell<'_>) -> Problem {
    if let Some(&spot) = target.removed.get(&wrong.to_string()).filter(|_| unique == 0) {
        return problem.help(format!(
            "{}, line {}, deletes that row or changes its key",
            target.source(spot).path,
            spot.row
        ));
    }
    let keys = target
        .order
        .iter()
        .map(|&row| key_text(target.cells_in(row, &target.schema.uniques[unique])));
    let problem = problem.help(match target.order.len() {
        1..=5 => format!(
            "add the row to {}, which has only {}",
            target.schema.name,
            keys.collect::<Vec<_>>().join("; ")
        ),
        _ => format!("add the row to {}, or name one that it has", target.schema.name),
    });
    let Some(wrong) = wrong.as_text() else {
        return problem;
    };
    let names = target
        .order
        .iter()
        .filter_map(|&row| target.cells_in(row, &target.schema.uniques[unique]).last()?.as_text());
    with_key_of_file(problem.suggest(wrong, names.filter(|&name| name != wrong)), target, wrong)
}

/// People write a file's name where the key of its MEDIA row belongs.
fn with_key_of_file(problem: Problem, target: &Draft, wrong: &str) -> Problem {
    let Some(files) = crate::patterns::column(&target.schema).filter(|_| wrong.contains('.'))
    else {
        return problem;
    };
    let has_it =
        |&&row: &&usize| target.cell(row, files).as_text().is_some_and(|it| it.ends_with(wrong));
    problem.help(match target.order.iter().find(has_it) {
        Some(&row) => format!("write the key of that file's row, {:?}", target.key_text(row)),
        None => {
            format!("give the file a row in {}, and write that row's key here", target.schema.name)
        }
    })
}

/// SQLite lets a reference with one empty part pass unchecked. Among the parts that may be empty,
/// all or none must be.
fn half_empty(draft: &Draft, row: usize, reference: &Reference) -> Option<Problem> {
    let schema = Some(&draft.schema).filter(|_| reference.columns.len() > 1)?;
    let has_other_use = |column: &usize| {
        schema.references.iter().any(|it| it != reference && it.columns.contains(column))
    };
    let mut optional =
        reference.columns.iter().filter(|&&it| schema.columns[it].nullable && !has_other_use(&it));
    let empty = *optional.clone().find(|&&column| draft.cell(row, column).is_null())?;
    let filled =
        *optional.find(|&&column| draft.is_sound(row) && !draft.cell(row, column).is_null())?;
    let message = format!(
        "{} is empty but {} is not, and they name a row together",
        schema.columns[empty].name, schema.columns[filled].name
    );
    Some(draft.place(Problem::new(Code::MissingValue, message), row, Some(empty)))
}
