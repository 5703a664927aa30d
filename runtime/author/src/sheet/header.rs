//! Finds a sheet's delimiter and header, and matches the header to a table's columns.

use super::records::Records;
use rowcast_tables::{Code, Problem, TableSchema};
use std::borrow::Cow;
use std::cmp::Reverse;

/// The header must be among this many rows that hold anything.
const ROWS_SEARCHED: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Column(usize),
    /// A note, or a name that has been reported already.
    Ignored,
    Unnamed,
}

pub struct Header<'a> {
    pub cells: Vec<Cow<'a, str>>,
    pub roles: Vec<Role>,
    /// For each of the table's columns, its position in the sheet.
    pub positions: Vec<Option<usize>>,
    /// Whether the file is typed with spaces round its delimiters, which are then no part of any
    /// cell.
    pub padded: bool,
    /// The records after the header.
    pub body: Records<'a>,
}

pub fn is_blank(cells: &[Cow<'_, str>]) -> bool {
    cells.iter().all(|cell| cell.trim().is_empty())
}

/// `Max Health`, `max-health` and `maxHealth` all come to the same.
fn essence(name: &str) -> String {
    let is_filler =
        |c: &char| c.is_whitespace() || matches!(c, '_' | '-' | '\u{feff}' | '\u{200b}');
    name.chars().filter(|c| !is_filler(c)).flat_map(char::to_lowercase).collect()
}

fn column_for(table: &TableSchema, essences: &[String], name: &str) -> Option<usize> {
    let essence = essence(name);
    table.column(name.trim()).or_else(|| essences.iter().position(|column| *column == essence))
}

/// None if the sheet is blank.
pub fn find<'a>(
    text: &'a str,
    table: &TableSchema,
    report: &mut Vec<Problem>,
) -> Result<Option<Header<'a>>, Problem> {
    let essences: Vec<_> = table.column_names().map(essence).collect();
    let (text, delimiters) = match stated_delimiter(text) {
        Some((delimiter, rest)) => (rest, vec![delimiter]),
        None => (text, b",;\t|".to_vec()),
    };
    let (mut best, mut failure): (Option<(_, Vec<_>, Records<'_>)>, _) = (None, None);
    for delimiter in delimiters {
        let (mut records, mut cells, mut seen) = (Records::new(text, delimiter), Vec::new(), 0);
        while seen < ROWS_SEARCHED {
            match records.next(&mut cells) {
                Ok(true) => {}
                Ok(false) => break,
                Err(problem) => {
                    failure.get_or_insert(problem);
                    break;
                }
            }
            if !is_blank(&cells) {
                seen += 1;
                let mut known: Vec<_> =
                    cells.iter().filter_map(|name| column_for(table, &essences, name)).collect();
                known.sort_unstable();
                known.dedup();
                let merit = (known.len(), Reverse(records.row), cells.len());
                if best.as_ref().is_none_or(|(best, ..)| merit > *best) {
                    best = Some((merit, cells.clone(), records.clone()));
                }
            }
        }
    }
    let ((known, ..), cells, body) = match (best, failure) {
        (Some(((0, ..), ..)) | None, Some(failure)) => return Err(failure),
        (None, None) => {
            let problem = Problem::new(Code::Sheet, "the file is empty, as after a failed export");
            report
                .push(problem.help("a sheet with no rows should still have its header").warning());
            return Ok(None);
        }
        (Some(best), _) => best,
    };
    if known == 0 && cells.iter().all(|name| table.no_such_column(name.trim()).help.is_none()) {
        let columns: Vec<_> = table.column_names().collect();
        return Err(Problem::new(
            Code::Sheet,
            format!("no row near the top names any column of {}", table.name),
        )
        .row(body.row)
        .help(format!("start the sheet with a header; the columns are {}", columns.join(", "))));
    }
    warn_of_rows_above(Records::new(text, body.delimiter), body.row, known, report);

    let padded = cells.iter().any(|name| !name.trim().is_empty() && name.trim() != name);
    let mut header = Header {
        cells,
        roles: Vec::new(),
        positions: vec![None; table.columns.len()],
        padded,
        body,
    };
    header.assign(table, &essences, report);
    Ok(Some(header))
}

/// Excel's `sep=;` line, which it does not show as a row.
fn stated_delimiter(text: &str) -> Option<(u8, &str)> {
    let text = text.strip_prefix('"').unwrap_or(text);
    let stated =
        text.get(..4).filter(|start| start.eq_ignore_ascii_case("sep=")).map(|_| &text[4..])?;
    let delimiter =
        *stated.as_bytes().first().filter(|byte| byte.is_ascii() && !b"\r\n\"".contains(byte))?;
    let rest = stated.trim_start_matches(|c| c != '\n' && c != '\r');
    Some((delimiter, rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default()))
}

/// A title is passed over in silence, but a full row may be data that was sorted above its header.
fn warn_of_rows_above(
    mut records: Records<'_>,
    header: u32,
    width: usize,
    report: &mut Vec<Problem>,
) {
    let mut cells = Vec::new();
    while records.next(&mut cells) == Ok(true) && records.row < header {
        let filled = cells.iter().filter(|cell| !cell.trim().is_empty()).count();
        if filled >= 2 && filled * 2 > width && !cells[0].trim_start().starts_with('#') {
            let problem = Problem::new(
                Code::Sheet,
                format!("this row is above the header in row {header}, so it is ignored"),
            );
            report.push(
                problem
                    .row(records.row)
                    .help("move it down if it is data, or start it with #")
                    .warning(),
            );
        }
    }
}

impl Header<'_> {
    fn assign(&mut self, table: &TableSchema, essences: &[String], report: &mut Vec<Problem>) {
        let mut guessed = Vec::new();
        for (position, name) in self.cells.iter().map(|name| name.trim()).enumerate() {
            let at =
                |problem: Problem| problem.row(self.body.row).cell(Some(position)).column(name);
            self.roles.push(match column_for(table, essences, name) {
                _ if name.is_empty() => Role::Unnamed,
                _ if name.starts_with('#') => Role::Ignored,
                Some(column) if self.positions[column].is_none() => {
                    self.positions[column] = Some(position);
                    Role::Column(column)
                }
                Some(_) => {
                    report.push(at(Problem::new(
                        Code::Sheet,
                        format!("the header has {name:?} twice"),
                    )));
                    Role::Ignored
                }
                None => {
                    let mut problem = at(table.no_such_column(name));
                    problem.help.get_or_insert_with(|| {
                        "start a column's name with # to keep it as a note".into()
                    });
                    report.push(problem);
                    guessed.extend(rowcast_tables::nearest(name, table.column_names()));
                    Role::Ignored
                }
            });
        }
        // A column whose name was mistyped has its error already.
        for (column, position) in table.columns.iter().zip(&self.positions) {
            if position.is_none()
                && column.is_required()
                && !guessed.contains(&column.name.as_str())
            {
                let message =
                    format!("the sheet has no column {}, which has no default", column.name);
                report.push(
                    Problem::new(Code::MissingValue, message)
                        .row(self.body.row)
                        .column(&column.name),
                );
            }
        }
    }
}
