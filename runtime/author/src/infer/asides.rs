//! Finds the rows under a header that are no data: types, descriptions, comments and totals.

use super::layout::{Layout, number_in};
use super::types::means_nothing;
use crate::sheet::remarks::{first_filled, is_note, is_total, looks_like_note};
use crate::source::Row;
use rowcast_tables::Problem;
use std::collections::HashMap;

const TYPES: &str = "int integer long uint short byte float double real number decimal \
    bool boolean string str text enum list array";
/// How many rows may stand between a header and its data, and how many show what the data is like.
const MOST_ASIDES: usize = 3;
const ROWS_COMPARED: usize = 200;

/// What such rows start with, as `@skip` takes it.
pub fn find(layout: &Layout<'_>) -> Result<Vec<String>, Problem> {
    let (mut rows, mut cells, mut top) = (layout.body.clone(), Row::new(), Vec::new());
    let (mut starts, mut last) = (HashMap::<_, usize>::new(), String::new());
    let (mut comments, mut count, mut named) = (Vec::new(), 0, 0);
    while rows.next(&mut cells)?.is_some() {
        cells.retain(|(_, cell)| !cell.is_blank());
        let Some((_, first)) = first_filled(&cells).filter(|_| cells != layout.header) else {
            continue;
        };
        last = first.shown().trim().into();
        count += 1;
        if looks_like_note(&last) && !last.starts_with("#N") {
            comments.push((last.clone(), cells.len()));
            continue;
        }
        named += usize::from(number_in(first).is_none());
        if starts.len() < MOST_ASIDES || starts.contains_key(&last) || is_total(&last) {
            *starts.entry(last.clone()).or_default() += 1;
        }
        top.extend((top.len() < ROWS_COMPARED).then(|| cells.clone()));
    }
    let is_alone = |word: &String| starts.get(word) == Some(&1) && !word.ends_with('*');
    let first_of = |cells: &Row<'_>| cells[0].1.shown().trim().to_string();
    let data = top.iter().take(MOST_ASIDES).take_while(|row| !has_number(row)).count();
    let asides = top[..data]
        .iter()
        .take_while(|row| is_aside(row, &top[data..], layout) || names_types(row));
    let mut words: Vec<_> = asides.map(first_of).filter(is_alone).collect();
    words.extend(Some(last).filter(|it| is_total(it) && is_alone(it) && count > 2));

    // Among names, `#1 Fan` may be one. It is not among numbers, or with nothing beside it.
    let is_among_numbers = named <= words.len();
    for start in ["#", "//", "```"] {
        let mut alike = comments.iter().filter(|(text, _)| text.starts_with(start)).peekable();
        let is_comment = |(text, filled): &(String, usize)| {
            is_among_numbers
                || is_note(text, false, &[])
                || (*filled == 1 && layout.header.len() > 1)
        };
        if alike.peek().is_some() && comments.len() * 2 <= count && alike.all(is_comment) {
            words.push(format!("{start}*"));
        }
    }
    Ok(words)
}

fn has_number(cells: &Row<'_>) -> bool {
    cells.iter().any(|(_, cell)| number_in(cell).is_some())
}

pub fn names_types(cells: &Row<'_>) -> bool {
    let is_type = |text: &str| {
        let word = text.trim().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
        TYPES.split(' ').any(|it| it.eq_ignore_ascii_case(word)) && !text.trim().contains(' ')
    };
    let types = cells.iter().filter(|(_, cell)| is_type(&cell.shown())).count();
    types >= 2 && types * 3 >= cells.len() * 2
}

/// Whether a row has words where `data` has only numbers. One such cell may be a slip, unless the
/// row has no key of the usual kind either.
fn is_aside(cells: &Row<'_>, data: &[Row<'_>], layout: &Layout<'_>) -> bool {
    let is_numeric = |position: usize| {
        let column = data
            .iter()
            .flatten()
            .filter(|(at, cell)| *at == position && !means_nothing(&cell.shown()));
        let (numbers, others): (Vec<_>, Vec<_>) =
            column.partition(|(_, cell)| number_in(cell).is_some());
        numbers.len() >= 2 && others.len() <= usize::from(numbers.len() > 10)
    };
    let misfits = cells
        .iter()
        .filter(|(position, cell)| !means_nothing(&cell.shown()) && is_numeric(*position))
        .count();
    let first = layout.header[0].0;
    let is_void = cells[0].0 > first && cells.iter().all(|(_, cell)| means_nothing(&cell.shown()));
    is_void || misfits >= 2 || (misfits == 1 && (is_numeric(first) || cells[0].0 > first))
}
