//! Makes a new draft of a table that SQL has written, and judges the cells that it set.

use crate::ImportSettings;
use crate::draft::{Draft, Origin, Source, Spot, Standing};
use crate::report::Report;
use crate::sheet::cell;
use crate::sheet::decimal::Marks;
use crate::source::Raw;
use rowcast_store::Scratch;
use rowcast_tables::{Array, Cell, Code, Column, Problem};
use std::collections::{BTreeMap, HashMap};

/// What the statements have done to one table. The old draft's rows have the rowids from 1 up.
#[derive(Default)]
pub struct Changes {
    /// Those of the draft, and then one for each file and list of columns.
    pub sources: Vec<Source>,
    /// By rowid. A row that is not here is as it was in the draft.
    pub rows: HashMap<i64, Trace>,
    pub deleted: Vec<(i64, Spot)>,
    pub incomplete: bool,
    /// Whether a NULL may stand for a cell that has had its error.
    pub excuses_nulls: bool,
}

#[derive(Default)]
pub struct Trace {
    pub inserted: Option<Spot>,
    /// By column.
    pub edits: BTreeMap<usize, Spot>,
}

impl Changes {
    pub fn read_back(
        self,
        scratch: &Scratch<'_>,
        old: &Draft,
        settings: ImportSettings,
        report: &mut Report,
    ) -> Result<Draft, Problem> {
        let mut new = Draft::new(old.schema.clone());
        (new.sources, new.lost_keys) = (self.sources, old.lost_keys);
        new.incomplete = old.incomplete || self.incomplete;
        let old_row = |rowid: i64| old.order.get((rowid as usize).wrapping_sub(1)).copied();
        let mut removed: Vec<_> = self
            .deleted
            .iter()
            .rev()
            .filter_map(|&(rowid, spot)| Some((old_row(rowid)?, spot)))
            .collect();
        let (marks, untouched, mut faults) =
            (Marks::declared(settings.decimal), Trace::default(), Vec::new());
        scratch.each_row(&old.schema, |rowid, cells| {
            let trace = self.rows.get(&rowid).unwrap_or(&untouched);
            let before = old_row(rowid).filter(|_| trace.inserted.is_none());
            let inserted = trace.inserted.map(|spot| Origin {
                spot,
                standing: Standing::Written,
                sound: true,
            });
            let Some(mut origin) = inserted.or(before.map(|row| old.origins[row])) else {
                return Err(Problem::new(Code::Sql, "a rowid cannot be set"));
            };
            removed.extend(
                before.zip(old.schema.key().iter().find_map(|it| trace.edits.get(it).copied())),
            );
            for (column, (&cell, described)) in cells.iter().zip(&old.schema.columns).enumerate() {
                let edit = trace.edits.get(&column);
                new.edits.extend(edit.map(|&spot| ((new.origins.len(), column), spot)));
                if let Some(row) = before.filter(|_| edit.is_none()) {
                    new.columns[column].push(cell);
                    if old.is_blank(row, column) {
                        new.mark_blank(column);
                    }
                } else if let Err(problem) =
                    admit(cell, described, &marks, &mut new.columns[column])
                {
                    new.columns[column].push(Cell::Null);
                    origin.sound = false;
                    faults.extend(
                        (!self.excuses_nulls || !cell.is_null()).then_some((problem, column)),
                    );
                }
            }
            let row = new.end_row_from(origin)?;
            report.extend(
                faults.drain(..).map(|(problem, column)| new.place(problem, row, Some(column))),
            );
            Ok(())
        })?;
        new.removed = removed.into_iter().map(|(row, spot)| (old.key_text(row), spot)).collect();
        Ok(new)
    }
}

/// In SQL, NULL does not ask for the default.
fn admit(
    cell: Cell<'_>,
    column: &Column,
    marks: &Marks<'_>,
    array: &mut Array,
) -> Result<(), Problem> {
    if cell.is_null() && !column.nullable {
        let message = format!("{} needs a value, and the statement leaves it NULL", column.name);
        return Err(Problem::new(Code::MissingValue, message)
            .help("give it one; not even a key is numbered for you"));
    }
    cell::read(Some(&Raw::Exact(cell)), column, true, marks, |it| array.push(it)).map(drop)
}
