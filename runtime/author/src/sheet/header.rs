//! Finds a sheet's header, and with it the delimiter, and matches it to a table's columns.

use crate::source::{Form, Raw, Row, Rows, Sheet};
use crate::text::essence;
use rowcast_tables::{Code, Problem, TableSchema, nearest};
use std::cmp::Reverse;
use std::collections::HashMap;

/// The header must be among this many rows that hold anything.
pub const ROWS_SEARCHED: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Column(usize),
    /// A note, or a name that has been reported already.
    Ignored,
    Unnamed,
}

pub struct Header<'a> {
    pub row: u32,
    pub cells: Row<'a>,
    roles: Vec<Role>,
    /// For each of the table's columns, its position in the sheet.
    pub positions: Vec<Option<usize>>,
    /// Whether the file is typed with spaces round its delimiters, which are then no part of any
    /// cell.
    pub padded: bool,
    /// The rows after the header.
    pub body: Rows<'a>,
}

/// A table's columns by what a header may call them.
struct Names<'a> {
    exact: HashMap<&'a str, usize>,
    alike: HashMap<String, usize>,
}

impl<'a> Names<'a> {
    fn of(table: &'a TableSchema) -> Self {
        let columns = table.written_columns().iter().enumerate().rev();
        let aliases =
            columns.clone().filter_map(|(at, it)| Some((it.writing.alias.as_deref()?, at)));
        let names = columns.map(|(at, it)| (it.name.as_str(), at)).chain(aliases);
        let alike = names.clone().map(|(name, at)| (essence(name), at));
        Names {
            alike: alike.filter(|(name, _)| !name.is_empty()).collect(),
            exact: names.collect(),
        }
    }

    fn find(&self, cell: &Raw<'_>) -> Option<usize> {
        const LONGEST: usize = 1000;
        let name = Some(cell).filter(|it| !matches!(it, Raw::Exact(_)))?.shown();
        let name = Some(name.trim()).filter(|name| (1..=LONGEST).contains(&name.len()))?;
        self.exact.get(name).or_else(|| self.alike.get(&essence(name))).copied()
    }
}

fn filled(cells: &Row<'_>) -> usize {
    cells.iter().filter(|(_, cell)| !cell.is_blank()).count()
}

/// None if the sheet is blank.
pub fn find<'a>(
    sheet: &'a Sheet,
    table: &TableSchema,
    report: &mut Vec<Problem>,
) -> Result<Option<Header<'a>>, Problem> {
    let names = Names::of(table);
    let (mut best, mut failure): (Option<(_, Row<'_>, Rows<'_>, Rows<'_>)>, _) = (None, None);
    for start in sheet.readings() {
        let (mut rows, mut cells, mut seen) = (start.clone(), Row::new(), 0);
        while seen < ROWS_SEARCHED {
            let Some(row) = rows.next(&mut cells).unwrap_or_else(|problem| {
                failure.get_or_insert(problem);
                None
            }) else {
                break;
            };
            if filled(&cells) > 0 {
                seen += 1;
                let mut known: Vec<_> = cells.iter().filter_map(|(_, it)| names.find(it)).collect();
                known.sort_unstable();
                known.dedup();
                let merit = (known.len(), Reverse(row), cells.len());
                if best.as_ref().is_none_or(|(best, ..)| merit > *best) {
                    best = Some((merit, cells.clone(), start.clone(), rows.clone()));
                }
            }
        }
    }
    let ((known, Reverse(row), _), cells, start, body) = match (best, failure) {
        (Some(((0, ..), ..)) | None, Some(failure)) => return Err(failure),
        (None, None) => {
            let problem =
                Problem::new(Code::EmptyFile, "the file is empty, as after a failed export");
            report
                .push(problem.help("a sheet with no rows should still have its header").warning());
            return Ok(None);
        }
        (Some(best), _) => best,
    };
    let is_unlike =
        |(_, name): &(_, Raw<'_>)| nearest(name.shown().trim(), table.column_names()).is_none();
    if known == 0 && cells.iter().all(is_unlike) {
        if let Some((position, error)) = cells.iter().find(|(_, it)| matches!(it, Raw::Error(_))) {
            return Err(super::cell::failed_formula(&error.shown()).row(row).cell(Some(*position)));
        }
        let columns: Vec<_> = table.written_columns().iter().map(|it| &*it.name).collect();
        let message = format!("no row near the top names any column of {}", table.name);
        return Err(Problem::new(Code::Sheet, message).row(row).help(format!(
            "start the sheet with a header; the columns are {}",
            columns.join(", ")
        )));
    }
    warn_of_rows_above(start, row, known, report);

    let is_padded =
        |(_, name): &(_, Raw<'_>)| !name.is_blank() && name.shown().trim() != name.shown();
    let mut header = Header {
        padded: sheet.form == Form::Delimited && cells.iter().any(is_padded),
        roles: vec![Role::Unnamed; cells.last().map_or(0, |(position, _)| position + 1)],
        positions: vec![None; table.columns.len()],
        row,
        cells,
        body,
    };
    header.assign(sheet, table, &names, report);
    Ok(Some(header))
}

/// A title is passed over in silence, but a full row may be data that was sorted above its header.
fn warn_of_rows_above(mut rows: Rows<'_>, header: u32, width: usize, report: &mut Vec<Problem>) {
    let mut cells = Row::new();
    while let Some(row) = rows.next(&mut cells).ok().flatten().filter(|&row| row < header) {
        let filled = filled(&cells);
        if filled >= 2 && filled * 2 > width && !cells[0].1.shown().trim_start().starts_with('#') {
            let message = format!("this row is above the header in row {header}, so it is ignored");
            let help = "move it down if it is data, or start it with #";
            report.push(Problem::new(Code::Sheet, message).row(row).help(help).warning());
        }
    }
}

impl Header<'_> {
    #[inline]
    pub fn role(&self, position: usize) -> Role {
        self.roles.get(position).copied().unwrap_or(Role::Unnamed)
    }

    fn assign(
        &mut self,
        sheet: &Sheet,
        table: &TableSchema,
        names: &Names<'_>,
        report: &mut Vec<Problem>,
    ) {
        let mut guessed = Vec::new();
        for (position, cell) in self.cells.iter().filter(|(_, cell)| !cell.is_blank()) {
            let (position, name) = (*position, cell.shown());
            let name = name.trim();
            let at = |problem: Problem| problem.row(self.row).cell(Some(position)).column(name);
            let is_counter = table.keyless && table.column(name) == Some(table.columns.len() - 1);
            self.roles[position] = Role::Ignored;
            match names.find(cell) {
                _ if name.starts_with('#')
                    && !names.exact.contains_key(name)
                    && !matches!(cell, Raw::Error(_)) => {}
                Some(column) if self.positions[column].is_none() => {
                    self.positions[column] = Some(position);
                    self.roles[position] = Role::Column(column);
                }
                Some(_) => report
                    .push(at(Problem::new(Code::Sheet, format!("the header has {name:?} twice")))),
                // A copy of a pack has it as the end of its key, by which its rows are read.
                None if is_counter
                    && sheet.declared.as_ref().is_some_and(|it| it.is_in_order_of(name)) => {}
                None if is_counter => report.push(at(Problem::new(
                    Code::UnknownColumn,
                    format!("the build numbers {name} itself, in the order of the rows"),
                )
                .help("delete the column, or make it part of a PRIMARY KEY in the schema"))),
                None => {
                    let mut problem = at(table.no_such_column(name));
                    problem.help.get_or_insert_with(|| {
                        "start a column's name with # to keep it as a note".into()
                    });
                    report.push(problem);
                    guessed.extend(nearest(name, table.column_names()));
                }
            }
        }
        // Tables that programs write often have no name over their first column.
        let before =
            self.roles.iter().position(|&it| it != Role::Unnamed).and_then(|it| it.checked_sub(1));
        if let Some((&column, position)) =
            names.exact.get("").zip(before).filter(|&(&it, _)| self.positions[it].is_none())
        {
            (self.positions[column], self.roles[position]) = (Some(position), Role::Column(column));
        }
        // A column whose name was mistyped has its error already.
        for (column, position) in table.written_columns().iter().zip(&self.positions) {
            if position.is_none()
                && column.is_required()
                && !guessed.contains(&column.name.as_str())
            {
                let message =
                    format!("the sheet has no column {}, which has no default", column.name);
                report.push(
                    Problem::new(Code::MissingValue, message).row(self.row).column(&column.name),
                );
            }
        }
    }
}
