//! Finds a sheet's delimiter and header with no schema to go by.

use super::asides::names_types;
use crate::sheet::ROWS_SEARCHED;
use crate::sheet::number::{self, Reading};
use crate::sheet::remarks::is_note;
use crate::source::{Raw, Row, Rows, Sheet};
use rowcast_tables::{Code, Problem};
use std::cmp::Reverse;

pub struct Layout<'a> {
    pub row: u32,
    /// Its filled cells.
    pub header: Row<'a>,
    pub body: Rows<'a>,
}

impl Layout<'_> {
    /// The first values at a position.
    pub fn first_values(&self, position: usize) -> Vec<Raw<'_>> {
        let rows = sample(self.body.clone()).unwrap_or_default().into_iter();
        rows.flat_map(|row| row.header)
            .filter(|(at, _)| *at == position)
            .map(|(_, cell)| cell)
            .collect()
    }
}

pub fn find(sheet: &Sheet) -> Result<Layout<'_>, Problem> {
    let (mut found, mut failure) = (Vec::new(), None);
    for rows in sheet.readings() {
        match sample(rows) {
            Ok(sample) => found.extend(best_header(sample)),
            Err(problem) => _ = failure.get_or_insert(problem),
        }
    }
    let no_header = || {
        Problem::new(Code::Sheet, "the sheet seems to have no header")
            .help("put a row of column names above its data, or start its name with # to skip it")
    };
    match (found.into_iter().min_by_key(|(merit, _)| Reverse(*merit)), failure) {
        (Some(((false, ..), _)) | None, Some(failure)) => Err(failure),
        (None, None) => Err(no_header()),
        (Some((_, layout)), _) if is_data(&layout.header) || comes_again(&layout) => {
            Err(no_header().row(layout.row))
        }
        (Some((_, layout)), _) => Ok(layout),
    }
}

/// The first rows that hold anything, each as though it were the header. A fault further down is
/// met when the rows are read.
fn sample(mut rows: Rows<'_>) -> Result<Vec<Layout<'_>>, Problem> {
    let (mut sample, mut cells) = (Vec::new(), Row::new());
    while sample.len() < ROWS_SEARCHED {
        let row = match rows.next(&mut cells) {
            Ok(Some(row)) => row,
            Err(problem) if sample.is_empty() => return Err(problem),
            _ => break,
        };
        cells.retain(|(_, cell)| !cell.is_blank());
        if !cells.is_empty() {
            sample.push(Layout { row, header: cells.clone(), body: rows.clone() });
        }
    }
    Ok(sample)
}

/// The first row that is no mere title, with the merit of this reading: whether it parts the header
/// at all, how many rows are as wide as that, and how wide it is.
fn best_header(mut sample: Vec<Layout<'_>>) -> Option<((bool, usize, usize), Layout<'_>)> {
    let mut widths: Vec<_> = sample.iter().map(|row| row.header.len()).collect();
    widths.sort_unstable();
    let usual = *widths.get(widths.len() * 3 / 4)?;
    let is_wide = |row: &Layout<'_>| row.header.len() * 2 > usual;
    let first = (0..sample.len()).find(|&at| is_wide(&sample[at]) && !is_title(&sample[at..]))?;
    let width = sample[first].body.width();
    let alike = sample[first..].iter().filter(|row| row.body.width() == width).count();
    let layout = sample.swap_remove(first);
    Some(((layout.header.len() > 1 && !is_one_number(&layout), alike, layout.header.len()), layout))
}

/// Whether the first of these rows is a title of several cells, over a row that could be the
/// header.
fn is_title(rows: &[Layout<'_>]) -> bool {
    let [row, next, rest @ ..] = rows else {
        return false;
    };
    let (own, first) = (&row.header, row.header[0].1.shown());
    let lacks_only_first = own.len() + 1 == next.header.len() && own[0].0 == next.header[0].0 + 1;
    let is_set_apart = next.row > row.row + 1
        && rest.first().is_some_and(|it| it.row == next.row + 1 && is_data(&it.header));
    let is_narrower = own.len() < next.header.len()
        && !lacks_only_first
        && rest.first().is_some_and(|it| it.header.len() > own.len());
    let is_labelled =
        first.trim_end().ends_with(':') || (first.starts_with("# ") && is_note(&first, false, &[]));
    (is_set_apart || is_narrower || is_labelled)
        && !is_data(&next.header)
        && !names_types(&next.header)
}

/// A column's name is not among its values, again and again.
fn comes_again(layout: &Layout<'_>) -> bool {
    let rows = sample(layout.body.clone()).unwrap_or_default();
    let others = || rows.iter().filter(|row| row.header != layout.header);
    layout.header.iter().any(|cell| others().filter(|row| row.header.contains(cell)).count() >= 2)
}

/// Such as `1,5` in a file of one column.
fn is_one_number(layout: &Layout<'_>) -> bool {
    layout.body.delimiter() == Some(b',')
        && layout.header.len() == 2
        && layout.header.iter().all(|(_, it)| number_in(it).is_some())
}

pub fn number_in(cell: &Raw<'_>) -> Option<f64> {
    match number::read(cell.shown().trim()) {
        Reading::Invalid => None,
        Reading::Plain(value, _) | Reading::Ambiguous { decimal: value, .. } => Some(value),
    }
}

/// Numbers name columns only in a run, as levels or years do.
fn is_data(cells: &Row<'_>) -> bool {
    let numbers: Vec<_> = cells.iter().filter_map(|(_, cell)| number_in(cell)).collect();
    let is_run = numbers.len() >= 3 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1.0);
    (!numbers.is_empty() && !is_run)
        || cells.iter().any(|(_, cell)| matches!(cell, Raw::Truth(_) | Raw::Date(_)))
}
