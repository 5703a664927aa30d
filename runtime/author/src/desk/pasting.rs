//! Cells from a spreadsheet's clipboard, as edits.

use super::{Desk, Edit, Listing, listing};
use crate::source::{Records, Row};
use crate::text::essence;
use rowcast_tables::{Code, Problem, TableSchema, Value};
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

/// By column.
type Cells = Vec<(usize, Option<Value>)>;

/// The column that each of the names stands for, if all are names. A note has none.
fn header(schema: &TableSchema, names: &[String]) -> Option<Vec<Option<usize>>> {
    let named = |name: &String| match name.trim().starts_with('#') {
        true => Some(None),
        false => schema.columns.iter().position(|it| essence(&it.name) == essence(name)).map(Some),
    };
    names.iter().map(named).collect()
}

impl Desk {
    /// One cell fills all that are chosen. More go right and down from the first, and add rows past the
    /// last. Under a header they go by its names. Rows go by key if the header names the key, or if they
    /// are the table's own in another order.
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
        let header = lines
            .first()
            .filter(|it| lines.len() > 1 && it.len() > 1)
            .and_then(|it| header(schema, it));
        let skipped = usize::from(header.is_some());
        let columns = header
            .unwrap_or_else(|| (landing.columns.start..schema.columns.len()).map(Some).collect());
        let placed = |at: usize, mut problem: Problem| {
            problem.message.insert_str(
                0,
                &format!("nothing is pasted, as in row {} of it ", at + skipped + 1),
            );
            problem
        };
        let rows = lines[skipped..].iter().enumerate();
        let rows = rows
            .map(|(at, line)| self.cells_of(schema, &columns, line).map_err(|it| placed(at, it)));
        let rows = rows.collect::<Result<Vec<_>, _>>()?;

        let key_of = |cells: &Cells| {
            let part = |&at: &usize| {
                Some(
                    cells
                        .iter()
                        .find(|it| it.0 == at)?
                        .1
                        .clone()
                        .unwrap_or(schema.columns[at].default.clone()),
                )
            };
            schema.key().iter().map(part).collect::<Option<Vec<_>>>()
        };
        let owner = |cells: &Cells| listing.with_key(&key_of(cells)?);
        let under = |at: usize| landing.rows.get(at).map(|&it| it as usize);
        let is_keyed = match skipped {
            0 => {
                rows.len() > 1
                    && rows
                        .iter()
                        .enumerate()
                        .any(|(at, it)| owner(it).is_some_and(|it| Some(it) != under(at)))
            }
            _ => !schema.keyless && schema.key().iter().all(|&key| columns.contains(&Some(key))),
        };
        let last = landing.rows.last().filter(|_| !is_keyed).map(|&it| it as usize);
        let (mut nursery, mut edits) = (self.nursery(), Vec::new());
        for (at, cells) in rows.into_iter().enumerate() {
            let row = if is_keyed { owner(&cells) } else { under(at) };
            let cells =
                cells.into_iter().map(|(column, value)| (&*schema.columns[column].name, value));
            if let Some(row) = row {
                edits.extend(cells.map(|(column, value)| Edit::Set {
                    row: listing.name(row),
                    column: column.into(),
                    value,
                }));
                continue;
            }
            let given = Vec::from_iter(cells.filter_map(|it| Some((it.0, it.1?))));
            if !given.is_empty() {
                edits.push(nursery.row(listing, &given, last).map_err(|it| placed(at, it))?);
            }
        }
        Ok(edits)
    }

    /// The number of a keyless row is passed over, as the build gives it.
    fn cells_of(
        &self,
        schema: &TableSchema,
        columns: &[Option<usize>],
        line: &[String],
    ) -> Result<Cells, Problem> {
        if line.iter().skip(columns.len()).any(|it| !it.trim().is_empty()) {
            return Err(Problem::new(Code::Editing, "a cell lies past the last column"));
        }
        let cells = columns.iter().zip(line).filter_map(|(column, text)| Some(((*column)?, text)));
        let read = |(column, text): (usize, &String)| {
            let value = self.parse(schema, column, text)?;
            // It may be from the grid, which shows a point, or from the game's spreadsheet.
            match listing::read(schema, column, text, self.ledger.manifest.import.decimal) {
                Ok(Some(other)) if Some(&other) != value.as_ref() => {
                    let problem = Problem::new(
                        Code::WrongType,
                        format!("{text:?} could be {} or {other}", value.unwrap_or(Value::Null)),
                    );
                    Err(problem.help("drop the mark or add a last 0"))
                }
                _ => Ok((column, value)),
            }
        };
        cells.filter(|it| it.0 < schema.written_columns().len()).map(read).collect()
    }
}
