//! The checks that look across rows: keys, unique values, references and `CHECK`s.

use crate::draft::Draft;
use crate::report::Report;
use rowcast_store::RowJudge;
use rowcast_tables::{Cell, Code, Column, Group, Index, Kind, Problem, Reference, key_text};
use std::collections::HashMap;

/// Puts a draft's rows in key order, lets the game's rows replace the engine's defaults, and checks
/// each row.
pub fn settle(draft: &mut Draft<'_>, report: &mut Report) {
    let schema = draft.schema;
    draft.order = distinct(draft, 0..draft.len(), schema.key(), report);
    for unique in &schema.uniques[1..] {
        let mut rows = draft.order.clone();
        rows.sort_unstable();
        distinct(draft, rows, unique, report);
    }
    if schema.single
        && draft.order.len() != 1
        && !draft.incomplete
        && (0..draft.len()).all(|row| draft.is_sound(row))
    {
        let problem = schema.not_single(draft.order.len());
        report.push(match draft.order.last() {
            Some(&row) => draft.place(problem, row, None),
            None => problem.help(format!("write it in tables/{}.csv", schema.name)),
        });
    }
    for &row in
        draft.order.iter().filter(|&&row| draft.source(row).is_default && !draft.is_sound(row))
    {
        let key = key_text(draft.cells_in(row, schema.key()));
        let mut columns = schema.columns.iter().zip(draft.cells(row));
        if let Some((column, _)) = columns.find(|(column, cell)| column.admit(*cell).is_err()) {
            let message = format!(
                "the engine's row {key:?} has no {} that the game's schema allows",
                column.name
            );
            let help = "give the column a default, or write this row in the game's own sheet";
            let problem = Problem::new(Code::MissingValue, message).help(help);
            report.push(problem.table(&schema.name).column(&column.name));
        }
    }
    if !schema.checks.is_empty()
        && let Some(judge) = report.keep(RowJudge::new(schema))
    {
        for &row in draft.order.iter().filter(|&&row| draft.is_sound(row)) {
            for (position, check) in schema.checks.iter().enumerate() {
                let problem = judge.judge(position, |column| draft.cell(row, column));
                report.extend(
                    problem
                        .map(|problem| draft.place(problem, row, check.columns.first().copied())),
                );
            }
        }
    }
}

/// One row for each value of `columns`, in their order. `rows` come in the order in which they were
/// read.
fn distinct(
    draft: &Draft<'_>,
    rows: impl IntoIterator<Item = usize>,
    columns: &[usize],
    report: &mut Report,
) -> Vec<usize> {
    let values = |row| draft.cells_in(row, columns);
    let mut rows: Vec<_> =
        rows.into_iter().filter(|&row| !values(row).any(Cell::is_null)).collect();
    rows.sort_by(|&a, &b| values(a).cmp(values(b)));
    let is_key = columns == draft.schema.key();
    rows.dedup_by(|&mut later, earlier| {
        if values(later).ne(values(*earlier)) {
            return false;
        }
        if is_key && draft.source(*earlier).is_default {
            *earlier = later;
            return true;
        }
        let names: Vec<_> =
            columns.iter().map(|&column| draft.schema.columns[column].name.as_str()).collect();
        let (what, value) =
            (if is_key { "the key".into() } else { names.join(", ") }, key_text(values(later)));
        let (file, row) = (&draft.source(*earlier).path, draft.row_number(*earlier));
        let message = format!(
            "{what} {} is used twice; the first is in {file}, row {row}",
            Cell::Text(&value).quoted()
        );
        report.push(draft.place(
            Problem::new(Code::DuplicateKey, message),
            later,
            Some(columns[0]),
        ));
        true
    });
    rows
}

/// Checks every reference. `drafts` has one draft for each table of the catalogue.
pub fn references(drafts: &[Draft<'_>], report: &mut Report) {
    let mut indices = HashMap::new();
    let is_known = |it: &&Reference| {
        let target = &drafts[it.target.0];
        target.schema.group < Group::Information && !target.incomplete
    };
    for draft in drafts.iter().filter(|it| it.len() > 0 || !it.schema.group.is_fixed()) {
        // Rows that no sheet of the game's gives can only take the schema's defaults.
        let takes_defaults = !draft.schema.group.is_fixed()
            || draft.order.iter().any(|&row| draft.source(row).is_default);
        for reference in draft.schema.references.iter().filter(is_known) {
            let target = &drafts[reference.target.0];
            let key_of = |row| target.cells_in(row, &target.schema.uniques[reference.unique]);
            let index = indices.entry((reference.target, reference.unique));
            let index = index.or_insert_with(|| Index::new(target.order.iter().copied(), key_of));
            let columns = reference.columns.iter().map(|&column| &draft.schema.columns[column]);
            let defaults = columns.clone().map(|column| column.default.cell());
            if takes_defaults
                && !defaults.clone().any(Cell::is_null)
                && index.find(defaults.clone(), key_of).is_none()
                && let Some(Column { name, origin: (file, line), .. }) = columns.clone().next()
            {
                let mut problem = target.schema.no_such_row(defaults);
                problem.message += ", which is the column's default";
                report.push(problem.file(file).row(*line).column(name));
            }
            for row in (0..draft.len()).filter(|&row| !draft.source(row).is_default) {
                let cells = draft.cells_in(row, &reference.columns);
                if cells.clone().any(Cell::is_null) {
                    report.extend(half_empty(draft, row, reference));
                } else if index.find(cells.clone(), key_of).is_none() {
                    let problem = draft.place(
                        target.schema.no_such_row(cells.clone()),
                        row,
                        reference.columns.last().copied(),
                    );
                    report.push_with(problem, |problem| {
                        let names =
                            target.order.iter().filter_map(|&row| key_of(row).last()?.as_text());
                        let wrong = cells.last().and_then(Cell::as_text).unwrap_or_default();
                        let problem = problem.suggest(wrong, names.filter(|&name| name != wrong));
                        with_key_of_file(problem, target, wrong)
                    });
                }
            }
        }
    }
}

/// People write a file's name where the key of its MEDIA row belongs.
fn with_key_of_file(problem: Problem, target: &Draft<'_>, wrong: &str) -> Problem {
    let files = target.schema.columns.iter().position(|column| column.kind == Kind::File);
    let Some(files) = files.filter(|_| wrong.contains('.')) else {
        return problem;
    };
    let has_it =
        |&&row: &&usize| target.cell(row, files).as_text().is_some_and(|it| it.ends_with(wrong));
    problem.help(match target.order.iter().find(has_it) {
        Some(&row) => format!(
            "write the key of that file's row, {:?}",
            key_text(target.cells_in(row, target.schema.key()))
        ),
        None => {
            format!("give the file a row in {}, and write that row's key here", target.schema.name)
        }
    })
}

/// SQLite lets a reference with one empty part pass unchecked. Among the parts that may be empty,
/// all or none must be.
fn half_empty(draft: &Draft<'_>, row: usize, reference: &Reference) -> Option<Problem> {
    let schema = draft.schema;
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
