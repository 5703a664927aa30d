//! Settles which of a draft's rows count, and puts them in key order.

use crate::draft::{Draft, Standing};
use crate::report::Report;
use rowcast_tables::{Array, Cell, Code, Problem, Type, key_text};

/// Lets written rows replace the engine's defaults and a pattern's matches, and reports any other
/// repeat of a key.
pub fn settle(draft: &mut Draft, report: &mut Report) {
    let schema = draft.schema.clone();
    let rows: Vec<_> =
        (0..draft.len()).filter(|&row| draft.origins[row].standing != Standing::Pattern).collect();
    draft.lost_keys +=
        rows.iter().filter(|&&row| draft.cells_in(row, schema.key()).any(Cell::is_null)).count();
    draft.order = distinct(draft, rows, schema.key(), report);
    if schema.keyless {
        number_within_parents(draft);
    }
}

/// Until now a keyless row's last cell has been its place among all the rows.
fn number_within_parents(draft: &mut Draft) {
    let Some((&column, parent)) = draft.schema.key().split_last() else {
        return;
    };
    let (mut numbers, mut array) = (vec![0; draft.len()], Array::new(Type::Integer));
    for family in
        draft.order.chunk_by(|&a, &b| draft.cells_in(a, parent).eq(draft.cells_in(b, parent)))
    {
        (1..).zip(family).for_each(|(number, &row)| numbers[row] = number);
    }
    numbers.into_iter().for_each(|number| array.push(Cell::Integer(number)));
    draft.columns[column] = array;
}

/// One row for each value of `columns`, in their order. `rows` come in the order in which they were
/// read.
pub fn distinct(
    draft: &Draft,
    mut rows: Vec<usize>,
    columns: &[usize],
    report: &mut Report,
) -> Vec<usize> {
    let values = |row| draft.cells_in(row, columns);
    rows.retain(|&row| !values(row).any(Cell::is_null));
    rows.sort_by(|&a, &b| values(a).cmp(values(b)));
    let is_key = columns == draft.schema.key();
    rows.dedup_by(|&mut later, earlier| {
        if values(later).ne(values(*earlier)) {
            return false;
        }
        let [old, new] = [*earlier, later].map(|row| draft.origins[row].standing);
        let is_updated =
            |row| (0..draft.columns.len()).any(|it| draft.edits.contains_key(&(row, it)));
        if is_key && old != new && !is_updated(if new > old { *earlier } else { later }) {
            *earlier = if new > old { later } else { *earlier };
            return true;
        }
        // An UPDATE may have given an earlier row the value of a later one.
        let edited =
            |row| columns.iter().copied().find(|&column| draft.edits.contains_key(&(row, column)));
        let (first, second) =
            if edited(*earlier).is_some() { (later, *earlier) } else { (*earlier, later) };
        let names: Vec<_> =
            columns.iter().map(|&column| draft.schema.columns[column].name.as_str()).collect();
        let (what, value) =
            (if is_key { "the key".into() } else { names.join(", ") }, key_text(values(later)));
        let message = format!(
            "{what} {} is used twice; the first is in {}",
            Cell::Text(&value).quoted(),
            draft.address(first, edited(first))
        );
        let help = match is_key && old != new && edited(second).is_none() {
            true => "an UPDATE has changed the first: INSERT OR REPLACE, or UPDATE afterwards",
            false => "change one of the two, or delete it",
        };
        let problem = Problem::new(Code::DuplicateKey, message).help(help);
        report.push(draft.place(problem, second, edited(second).or(Some(columns[0]))));
        true
    });
    rows
}
