//! Reads a sheet, as people and spreadsheets save it, into a table's draft.

pub mod cell;
pub mod date;
mod header;
mod loose;
pub mod number;

pub use header::ROWS_SEARCHED;
pub use loose::read_loose;

use crate::ImportSettings;
use crate::draft::{Draft, Giver, Source};
use crate::report::Report;
use crate::source::{Merge, Raw, Row, Rows, Sheet};
use cell::Taken;
use header::{Header, Role};
use number::Reading;
use rowcast_tables::{Cell, Code, Kind, Problem, TableSchema, Type, column_letters};
use std::cell::LazyCell;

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
    let is_decimal = decimal_judge(&header.body, &numeric, settings);
    let keeps_spaces: Vec<_> =
        (0..table.columns.len()).map(|column| !header.padded && is_prose(&table, column)).collect();

    let (mut rows, mut cells, mut faults) = (header.body.clone(), Row::new(), Vec::new());
    let mut slots = vec![None; table.columns.len()];
    while let Some(number) = rows.next(&mut cells)? {
        let is_data = |(position, cell): &(usize, Raw<'_>)| {
            header.role(*position) != Role::Ignored && !cell.is_blank()
        };
        if !cells.iter().any(is_data) || (cells.len() > 1 && cells == header.cells) {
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
        faults.extend(stray.map(|at| (under_no_column(&cells[at]), None)));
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
            match cell::read(raw, described, keeps_spaces[column], &is_decimal, |it| array.push(it))
            {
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
    Ok(())
}

fn under_no_column((position, cell): &(usize, Raw<'_>)) -> Problem {
    Problem::new(Code::Sheet, format!("{} is under no column", Cell::Text(&cell.shown()).quoted()))
        .help("quote a cell that holds the delimiter; for notes, start the column's name with #")
        .cell(Some(*position))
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

/// The merges of a sheet, met row by row.
struct Merges<'a> {
    left: &'a [Merge],
    /// The last row of any that has been reported.
    last_row: u32,
}

impl Merges<'_> {
    /// A problem for each new merge that takes in a cell of the table in this row.
    #[inline]
    fn reaching(&mut self, row: u32, header: &Header<'_>) -> Vec<Problem> {
        let mut problems = Vec::new();
        while let [Merge { rows, columns }, rest @ ..] = self.left
            && *rows.start() <= row
        {
            self.left = rest;
            let is_within = |&position: &usize| columns.contains(&(position as u32));
            if rows.contains(&row) && header.positions.iter().flatten().any(is_within) {
                self.last_row = self.last_row.max(*rows.end());
                let [from, to] = [(columns.start(), rows.start()), (columns.end(), rows.end())]
                    .map(|(&column, row)| format!("{}{row}", column_letters(column)));
                let problem =
                    Problem::new(Code::Merged, format!("the cells {from}:{to} are merged"))
                        .help("unmerge them, and give each its own value");
                problems.push(problem.row(*rows.start()).cell(Some(*columns.start() as usize)));
            }
        }
        problems
    }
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

/// Says, if it can, whether a mark is the decimal mark of the numbers at these positions. They are
/// their own best witness. Only where semicolons part cells is a lone point in doubt.
pub fn decimal_judge(
    body: &Rows<'_>,
    positions: &[usize],
    settings: ImportSettings,
) -> impl Fn(char) -> Option<bool> {
    let decimal =
        LazyCell::new(move || decimal_mark_shown(body.clone(), positions).or(settings.decimal));
    move |mark| {
        decimal
            .map(|it| it == mark)
            .or((mark == '.' && body.delimiter() != Some(b';')).then_some(true))
    }
}

/// The decimal mark, if the unambiguous numbers show one and only one.
fn decimal_mark_shown(mut rows: Rows<'_>, positions: &[usize]) -> Option<char> {
    let (mut cells, mut shown) = (Row::new(), None);
    while let Ok(Some(_)) = rows.next(&mut cells) {
        for (position, cell) in &cells {
            let text = match cell {
                Raw::Text(text) => text,
                Raw::Exact(Cell::Text(text)) => *text,
                _ => continue,
            };
            if text.contains(['.', ','])
                && positions.contains(position)
                && let Reading::Plain(_, Some(mark)) = number::read(text.trim())
                && *shown.get_or_insert(mark) != mark
            {
                return None;
            }
        }
    }
    shown
}
