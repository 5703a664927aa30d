//! Reads delimited text, as people and spreadsheets save it, into a table's draft.

mod cell;
mod header;
mod number;
mod records;

use crate::ImportSettings;
use crate::draft::{Draft, Source};
use crate::folder::read_file;
use crate::report::Report;
use crate::text::{OR_DECLARE, decode};
use header::{Header, Role, is_blank};
use number::Reading;
use rowcast_tables::{Cell, Code, Kind, Problem, Problems, TableSchema, Type};
use std::borrow::Cow;
use std::cell::LazyCell;
use std::path::Path;

/// Adds a sheet's rows to `draft`. A bad cell is reported and left NULL, so that its row can still
/// be referred to.
pub fn read(
    bytes: &[u8],
    source: Source,
    settings: ImportSettings,
    draft: &mut Draft<'_>,
    report: &mut Report,
) {
    let (table, path) = (draft.schema, source.path.clone());
    let in_file = |problem: Problem| problem.file(&path).table(&table.name);
    let read = || {
        let text = decode(bytes, settings.encoding)?;
        let mut problems = Vec::new();
        let header = header::find(&text, table, &mut problems)?;
        draft.incomplete |= problems.iter().any(Problem::is_error) && {
            let has =
                |&column: &usize| header.as_ref().is_some_and(|it| it.positions[column].is_some());
            !table.key().iter().all(has)
        };
        report.extend(problems.into_iter().map(in_file));
        header.map_or(Ok(()), |header| {
            draft.sources.push(Source { positions: header.positions.clone(), ..source });
            read_rows(&header, settings, draft, report)
        })
    };
    if let Err(problem) = read() {
        draft.incomplete = true;
        report.push(in_file(problem));
    }
}

fn read_rows(
    header: &Header<'_>,
    settings: ImportSettings,
    draft: &mut Draft<'_>,
    report: &mut Report,
) -> Result<(), Problem> {
    let table = draft.schema;
    // The sheet's own numbers are the best witness. Only where semicolons part cells is a lone
    // point in doubt.
    let decimal = LazyCell::new(|| decimal_mark_shown(header, table).or(settings.decimal));
    let is_decimal = |mark| {
        decimal
            .map(|it| it == mark)
            .or((mark == '.' && header.body.delimiter != b';').then_some(true))
    };
    let keeps_spaces: Vec<_> =
        (0..table.columns.len()).map(|column| !header.padded && is_prose(table, column)).collect();

    let (mut records, mut cells, mut faults) = (header.body.clone(), Vec::new(), Vec::new());
    while records.next(&mut cells)? {
        let is_note = |(position, cell): (usize, &Cow<'_, str>)| {
            header.roles.get(position) == Some(&Role::Ignored) || cell.trim().is_empty()
        };
        if cells.iter().enumerate().all(is_note) || (cells.len() > 1 && cells == header.cells) {
            continue;
        }
        let mut sound = true;
        for (column, described) in table.columns.iter().enumerate() {
            let array = &mut draft.columns[column];
            let Some(position) = header.positions[column] else {
                array.push(described.default.cell());
                sound &= !described.is_required();
                continue;
            };
            let text = cells
                .get(position)
                .map_or("", |cell| if keeps_spaces[column] { cell } else { cell.trim() });
            if let Err(problem) = cell::read(text, described, &is_decimal, |cell| array.push(cell))
            {
                array.push(Cell::Null);
                faults.push((problem, Some(column)));
            }
        }
        let is_stray = |&position: &usize| {
            header.roles.get(position).is_none_or(|&role| role == Role::Unnamed)
        };
        if let Some(position) =
            (0..cells.len()).filter(is_stray).find(|&at| !is_blank(&cells[at..=at]))
        {
            let problem = Problem::new(
                Code::Sheet,
                format!("{} is under no column", Cell::Text(&cells[position]).quoted()),
            )
            .help(
                "quote a cell that holds the delimiter; for notes, start the column's name with #",
            );
            faults.push((problem.cell(Some(position)), None));
        }
        let row = draft.end_row(records.row, sound && faults.is_empty());
        report.extend(faults.drain(..).map(|(problem, column)| draft.place(problem, row, column)));
    }
    Ok(())
}

/// Whether a column is free text, in which spaces at the ends may be meant.
fn is_prose(table: &TableSchema, column: usize) -> bool {
    let names_rows = table
        .uniques
        .iter()
        .chain(table.references.iter().map(|it| &it.columns))
        .any(|it| it.contains(&column));
    table.columns[column].ty == Type::Text
        && table.columns[column].kind == Kind::Plain
        && !names_rows
}

/// The decimal mark, if the sheet's unambiguous numbers show one and only one.
fn decimal_mark_shown(header: &Header<'_>, table: &TableSchema) -> Option<char> {
    let numeric = table
        .columns
        .iter()
        .zip(&header.positions)
        .filter(|(it, _)| matches!(it.ty, Type::Integer | Type::Real));
    let positions: Vec<_> = numeric.filter_map(|(_, position)| *position).collect();
    let (mut records, mut cells, mut shown) = (header.body.clone(), Vec::new(), None);
    while records.next(&mut cells) == Ok(true) {
        let marked = positions
            .iter()
            .filter_map(|&position| cells.get(position))
            .filter(|it| it.contains(['.', ',']));
        for cell in marked {
            match number::read(cell.trim()) {
                Reading::Plain(_, Some(mark)) if *shown.get_or_insert(mark) != mark => return None,
                _ => {}
            }
        }
    }
    shown
}

/// Reads a sheet that is no part of a game, such as recorded input, and gives `take` each sound
/// row. A problem that `take` returns is placed at that row, in the column that it names. Gives the
/// warnings.
pub fn read_loose(
    path: &Path,
    table: &TableSchema,
    mut take: impl FnMut(&[Cell<'_>]) -> Result<(), Problem>,
) -> Result<Problems, Problems> {
    let (mut draft, mut report) = (Draft::new(table), Report::default());
    read(
        &read_file(path)?,
        Source::file(path.display().to_string()),
        ImportSettings::default(),
        &mut draft,
        &mut report,
    );
    for row in (0..draft.len()).filter(|&row| draft.is_sound(row)) {
        let cells: Vec<_> = draft.cells(row).collect();
        if let Err(problem) = take(&cells) {
            let column = problem.place.column.as_deref().and_then(|name| table.column(name));
            report.push(draft.place(problem, row, column));
        }
    }
    let mut problems = Problems::default();
    problems.extend(report.finish().into_iter().map(|mut problem| {
        (problem.place.table, problem.place.key) = (None, None);
        if let Some(help) = &mut problem.help {
            help.truncate(help.find(OR_DECLARE).unwrap_or(help.len()));
        }
        problem
    }));
    if problems.has_errors() { Err(problems) } else { Ok(problems) }
}
