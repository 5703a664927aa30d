//! Reads a sheet, as people and spreadsheets save it, into a table's draft.

pub mod cell;
pub mod date;
pub mod decimal;
pub mod header;
mod loose;
mod merges;
pub mod number;
pub mod remarks;

pub use header::ROWS_SEARCHED;
pub use loose::read_loose;

use crate::ImportSettings;
use crate::draft::{Draft, Giver, Source};
use crate::report::Report;
use crate::source::{Raw, Row, Sheet};
use cell::Taken;
use decimal::Marks;
use header::{Header, Role};
use merges::Merges;
use remarks::Suspects;
use rowcast_tables::{Cell, Code, Kind, Problem, TableSchema, Type, column_letters};

/// Adds the rows of a sheet in the file at `path` to `draft`. A bad cell is reported and left NULL,
/// so that its row can still be referred to.
pub fn read(
    sheet: &Sheet,
    path: &str,
    settings: ImportSettings,
    draft: &mut Draft,
    report: &mut Report,
) {
    let table = draft.schema.clone();
    let place = |problem: Problem| sheet.place(problem.table(&table.name), path);
    let mut read = || {
        let mut problems = Vec::new();
        let Some(header) = header::find(sheet, &table, &mut problems)? else {
            report.extend(problems.into_iter().map(place));
            return Ok(());
        };
        let mut merges = Merges { left: sheet.merges(), last_row: 0 };
        let merged = merges.reaching(header.row, &header);
        // Merged names leave columns with none.
        let (is_merged, problems) =
            (!merged.is_empty(), if merged.is_empty() { problems } else { merged });
        let lacks_key =
            !table.keyless && table.key().iter().any(|&it| header.positions[it].is_none());
        draft.incomplete |= is_merged || (lacks_key && problems.iter().any(Problem::is_error));
        report.extend(problems.into_iter().map(place));
        if is_merged {
            return Ok(());
        }
        let giver = Giver::Sheet(sheet.form, sheet.name.clone());
        draft.sources.push(Source {
            path: path.into(),
            giver,
            positions: header.positions.clone(),
        });
        read_rows(&header, merges, settings, draft, report)
    };
    if let Err(problem) = read() {
        draft.incomplete = true;
        report.push(place(problem));
    }
}

fn read_rows(
    header: &Header<'_>,
    mut merges: Merges<'_>,
    settings: ImportSettings,
    draft: &mut Draft,
    report: &mut Report,
) -> Result<(), Problem> {
    let table = draft.schema.clone();
    let numeric = table
        .columns
        .iter()
        .zip(&header.positions)
        .filter(|(it, _)| matches!(it.ty, Type::Integer | Type::Real));
    let numeric: Vec<_> = numeric.filter_map(|(_, position)| *position).collect();
    let marks = Marks::of_sheet(&header.body, numeric, settings.decimal);
    let keeps_spaces: Vec<_> =
        (0..table.columns.len()).map(|column| !header.padded && is_prose(&table, column)).collect();

    let (mut rows, mut cells, mut faults) = (header.body.clone(), Row::new(), Vec::new());
    let (mut slots, mut suspects) = (vec![None; table.columns.len()], Suspects::default());
    while let Some(number) = rows.next(&mut cells)? {
        if cells.len() > 1 && cells == header.cells {
            let problem =
                Problem::new(Code::DoubtfulRow, "this row repeats the header, and is left out");
            report.push(draft.place_in_newest(problem.help("delete it").warning(), number));
            continue;
        }
        if !is_data(number, &cells, header, &table, &mut suspects) {
            continue;
        }
        slots.fill(None);
        let (mut stray, mut is_named) = (None, false);
        for (at, (position, cell)) in cells.iter().enumerate() {
            match header.role(*position) {
                Role::Column(column) => (slots[column], is_named) = (Some(at), true),
                Role::Unnamed if !cell.is_blank() => _ = stray.get_or_insert(at),
                _ => {}
            }
        }
        faults.extend(stray.map(|at| (under_no_column(cells[at].0, header), None)));
        faults.extend(merges.reaching(number, header).into_iter().map(|problem| (problem, None)));
        if !is_named {
            report.extend(
                faults.drain(..).map(|(problem, _)| draft.place_in_newest(problem, number)),
            );
            continue;
        }
        let mut sound = faults.is_empty();
        for (column, described) in table.written_columns().iter().enumerate() {
            let (raw, array) = (slots[column].map(|at| &cells[at].1), &mut draft.columns[column]);
            if header.positions[column].is_none() {
                array.push(described.default.cell());
                sound &= !described.is_required();
                continue;
            }
            match cell::read(raw, described, keeps_spaces[column], &marks, |it| array.push(it)) {
                Ok(Taken::AsWritten) => {}
                Ok(Taken::Default) => draft.mark_blank(column),
                Ok(Taken::Retyped) => faults.push((retyped(&described.name), Some(column))),
                Err(problem) => {
                    array.push(Cell::Null);
                    sound = false;
                    let is_covered =
                        number <= merges.last_row && problem.code == Code::MissingValue;
                    faults.extend((!is_covered).then_some((problem, Some(column))));
                }
            }
        }
        let row = draft.end_row(number, sound)?;
        for (problem, column) in faults.drain(..) {
            report.push(match problem.code {
                Code::Merged => draft.place_in_newest(problem, number),
                _ => draft.place(problem, row, column),
            });
        }
    }
    report.extend(suspects.warnings().map(|(problem, row)| draft.place_in_newest(problem, row)));
    Ok(())
}

/// Whether a row under the header is neither blank nor a note.
#[inline]
fn is_data(
    number: u32,
    cells: &Row<'_>,
    header: &Header<'_>,
    table: &TableSchema,
    suspects: &mut Suspects,
) -> bool {
    let is_read = |(position, cell): &(usize, Raw<'_>)| {
        header.role(*position) != Role::Ignored && !cell.is_blank()
    };
    let Some((position, first)) =
        remarks::first_filled(cells).filter(|_| cells.iter().any(is_read))
    else {
        return false;
    };
    let Raw::Text(first) = first else {
        suspects.meet(number, None);
        return true;
    };
    let column =
        if let Role::Column(column) = header.role(*position) { Some(column) } else { None };
    // A note beside a row does not make the row one.
    let may_be_heading = || match header.role(*position) {
        Role::Column(column) => is_prose(table, column),
        role => role == Role::Ignored,
    };
    if remarks::is_note(first, first.contains('#') && may_be_heading(), &table.skipped) {
        return false;
    }
    let is_named = column.is_some_and(|it| table.columns[it].kind != Kind::Colour);
    suspects.meet(number, Some(&**first).filter(|_| is_named));
    true
}

fn under_no_column(position: usize, header: &Header<'_>) -> Problem {
    let message = format!("column {} has a value and no name", column_letters(position as u32));
    let is_past =
        header.body.delimiter().is_some() && header.cells.iter().all(|(it, _)| *it < position);
    let or = if is_past { "; put a cell that holds the delimiter in quotes" } else { "" };
    let help = format!("name it in row {}, with # for a note{or}", header.row);
    Problem::new(Code::Sheet, message).help(help).cell(Some(position))
}

fn retyped(column: &str) -> Problem {
    let message = format!(
        "{column} is text, but the cell holds a number or a truth value, \
         so zeros or a % sign may be lost"
    );
    Problem::new(Code::NotText, message)
        .help("format the column as text, and enter the value again")
        .warning()
}

/// Whether a column is free text, in which spaces at the ends may be meant.
pub fn is_prose(table: &TableSchema, column: usize) -> bool {
    let references = table.references.iter().map(|it| &it.columns);
    let names_rows = table.uniques.iter().chain(references).any(|it| it.contains(&column));
    let described = &table.columns[column];
    described.ty == Type::Text
        && described.kind == Kind::Plain
        && described.clip_of.is_none()
        && !names_rows
}
