//! Cells from a spreadsheet's clipboard, as edits.

use super::{Desk, Edit, Listing};
use crate::source::{Records, Row};
use crate::text::essence;
use rowcast_tables::{Code, Problem, Value};
use std::ops::Range;

/// The cells that are chosen in a grid.
pub struct Landing<'a> {
    /// Those that it shows from the first of the chosen on, and how many of them are chosen.
    pub rows: &'a [u32],
    pub height: usize,
    pub columns: Range<usize>,
}

fn lines_of(text: &str) -> Result<Vec<Vec<String>>, Problem> {
    let (mut records, mut cells, mut lines) = (Records::new(text, b'\t'), Row::new(), Vec::new());
    while records.next(&mut cells)? {
        let mut line = vec![String::new(); records.width];
        cells.iter().for_each(|(at, cell)| line[*at] = cell.shown().into());
        lines.push(line);
    }
    Ok(lines)
}

impl Desk {
    /// One cell fills all that are chosen. More go right and down from the first, and add rows past the
    /// last. Under a header they go by its names; and by key, if it names the key.
    pub fn pasted(
        &self,
        listing: &Listing,
        text: &str,
        landing: Landing<'_>,
    ) -> Result<Vec<Edit>, Problem> {
        let (schema, mut lines) = (listing.schema(), lines_of(text)?);
        if let [[only]] = &Vec::from_iter(lines.iter().map(Vec::as_slice))[..] {
            lines = vec![vec![only.clone(); landing.columns.len()]; landing.height.max(1)];
        }
        let named = |name: &String| match name.trim().starts_with('#') {
            true => Some(None),
            false => schema
                .written_columns()
                .iter()
                .position(|it| essence(&it.name) == essence(name))
                .map(Some),
        };
        let header = lines.first().filter(|it| lines.len() > 1 && it.len() > 1);
        let header: Option<Vec<_>> = header.and_then(|it| it.iter().map(named).collect());
        let is_keyed = header
            .as_ref()
            .is_some_and(|it| schema.key().iter().all(|&key| it.contains(&Some(key))));
        let skipped = usize::from(header.is_some());
        let columns = header.unwrap_or_else(|| {
            (landing.columns.start..schema.written_columns().len()).map(Some).collect()
        });

        let (mut nursery, mut edits) = (self.nursery(), Vec::new());
        for (at, line) in lines[skipped..].iter().enumerate() {
            let placed = |mut problem: Problem| {
                problem.message.insert_str(
                    0,
                    &format!("nothing is pasted, as in row {} of it ", at + skipped + 1),
                );
                problem
            };
            if line.iter().skip(columns.len()).any(|it| !it.trim().is_empty()) {
                return Err(placed(Problem::new(
                    Code::Editing,
                    "a cell lies past the last column",
                )));
            }
            let cells =
                columns.iter().zip(line).filter_map(|(column, text)| Some(((*column)?, text)));
            let cells = cells.map(|(column, text)| Ok((column, self.parse(schema, column, text)?)));
            let cells: Vec<(usize, Option<Value>)> =
                cells.collect::<Result<_, Problem>>().map_err(placed)?;
            let part = |at: &usize| {
                cells
                    .iter()
                    .find(|it| it.0 == *at)
                    .and_then(|it| it.1.clone())
                    .unwrap_or(schema.columns[*at].default.clone())
            };
            let row = match is_keyed {
                true => listing.with_key(&Vec::from_iter(schema.key().iter().map(part))),
                false => landing.rows.get(at).map(|&it| it as usize),
            };
            let cells =
                cells.into_iter().map(|(column, value)| (&*schema.columns[column].name, value));
            match row {
                Some(row) => edits.extend(cells.map(|(column, value)| Edit::Set {
                    row: listing.name(row),
                    column: column.into(),
                    value,
                })),
                None => {
                    let given = Vec::from_iter(cells.filter_map(|it| Some((it.0, it.1?))));
                    if !given.is_empty() {
                        edits.push(
                            nursery
                                .row(
                                    listing,
                                    &given,
                                    landing
                                        .rows
                                        .last()
                                        .filter(|_| !is_keyed)
                                        .map(|&it| it as usize),
                                )
                                .map_err(placed)?,
                        );
                    }
                }
            }
        }
        Ok(edits)
    }
}
