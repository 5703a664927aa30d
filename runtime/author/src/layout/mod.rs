//! Adds the rows that a level gets from named empties and from placements of prefabs. The runtime
//! knows nothing of either: it finds ordinary rows.

mod empties;
mod prefabs;

use crate::draft::{Draft, Origin, Source, Spot, Standing};
use crate::limits::{MOST_COPIED_ROWS, over};
use crate::media::Models;
use crate::migrations::Migrations;
use crate::report::Report;
use crate::tables::Drafts;
use rowcast_tables::{Cell, Group, Problem, TableId, Value};
use std::collections::{BTreeMap, HashMap, HashSet};

/// A row that is written in a table, or is about to be added to it.
#[derive(Clone)]
struct Row {
    table: usize,
    /// One for each written column.
    cells: Vec<Value>,
    /// The table and the position of the written row that it comes from.
    source: (usize, usize),
}

struct Layout<'a> {
    drafts: Drafts<'a>,
    migrations: &'a Migrations,
    added: Vec<Row>,
    keys: HashSet<(usize, Vec<Value>)>,
}

/// The column that says which level a table's rows are in.
pub fn level_column(drafts: Drafts<'_>, draft: &Draft) -> Option<usize> {
    let column = draft.schema.column("level").filter(|_| draft.schema.group == Group::Init)?;
    let target = draft.schema.columns[column].target?;
    (drafts.0[target.0].schema.name == "init_level").then_some(column)
}

/// Tidies a number that comes of a turn, so that a right angle gives whole metres.
fn rounded(number: f64) -> Value {
    Cell::Real((number * 1e5).round() / 1e5 + 0.0).to_value()
}

/// Gives the tables that have grown, yet to be settled.
pub fn expand(
    drafts: Drafts<'_>,
    models: &Models,
    migrations: &Migrations,
    report: &mut Report,
) -> Vec<(TableId, Draft)> {
    let mut layout = Layout { drafts, migrations, added: Vec::new(), keys: HashSet::new() };
    let placed =
        empties::place(&mut layout, models, report).and_then(|()| prefabs::place(&mut layout));
    let is_whole = report.keep(placed).is_some();

    let (mut grown, mut sources) = (BTreeMap::new(), HashMap::new());
    for Row { table, cells, source: (from, row) } in layout.added {
        let draft = grown.entry(table).or_insert_with(|| drafts.0[table].reopened());
        let Origin { mut spot, sound, .. } = drafts.0[from].origins[row];
        if from != table {
            // Every cell of a row that an empty made comes from the scenery's model.
            let source = drafts.0[from].source(spot);
            let model = drafts.0[from].schema.column("model").and_then(|it| source.positions[it]);
            let source = *sources.entry((table, spot.source)).or_insert_with(|| {
                let positions = vec![model; draft.columns.len()];
                draft.sources.push(Source { positions, ..source.clone() });
                draft.sources.len() as u32 - 1
            });
            spot = Spot { source, ..spot };
        }
        draft.columns.iter_mut().zip(&cells).for_each(|(column, cell)| column.push(cell.cell()));
        report.keep(draft.end_row_from(Origin {
            spot,
            standing: Standing::Copied { is_empty: from != table },
            sound,
        }));
    }
    // With copies missing, what names them would have errors of its own.
    for (table, draft) in drafts.0.iter().enumerate() {
        if !is_whole && level_column(drafts, draft).is_some() {
            grown.entry(table).or_insert_with(|| draft.reopened()).incomplete = true;
        }
    }
    grown.into_iter().map(|(table, draft)| (TableId(table), draft)).collect()
}

impl Row {
    fn written(drafts: Drafts<'_>, table: usize, row: usize) -> Row {
        let draft = &drafts.0[table];
        let cells = draft.cells(row).take(draft.schema.written_columns().len());
        Row { table, cells: cells.map(Cell::to_value).collect(), source: (table, row) }
    }

    fn named(&self, drafts: Drafts<'_>, column: &str) -> Cell<'_> {
        drafts.0[self.table].schema.column(column).map_or(Cell::Null, |it| self.cells[it].cell())
    }

    /// A place and a yaw; an empty or missing cell is 0.
    fn numbers(&self, drafts: Drafts<'_>) -> [f64; 4] {
        ["x", "y", "z", "yaw"].map(|it| self.named(drafts, it).as_number().unwrap_or(0.0))
    }

    /// Places a problem where the row was written.
    fn blame(&self, drafts: Drafts<'_>, column: &str, problem: Problem) -> Problem {
        let (draft, row) = (&drafts.0[self.source.0], self.source.1);
        let column = if self.source.0 == self.table { column } else { "model" };
        draft.place(problem, row, draft.schema.column(column))
    }
}

impl Layout<'_> {
    /// A row that the game has written with that key stands in its place.
    fn add(&mut self, row: Row) -> Result<(), Problem> {
        let (drafts, draft) = (self.drafts, &self.drafts.0[row.table]);
        let first = Cell::Integer(1).to_value();
        let key: Vec<_> = draft
            .schema
            .key()
            .iter()
            .map(|&it| row.cells.get(it).unwrap_or(&first).clone())
            .collect();
        let is_child = level_column(drafts, draft).is_none();
        if (is_child || !draft.schema.keyless)
            && draft.find(0, key.iter().map(Value::cell)).is_some()
        {
            return Ok(());
        }
        if self.added.len() == MOST_COPIED_ROWS {
            let problem = over(format!("prefabs and empties add over {MOST_COPIED_ROWS} rows"));
            return Err(row.blame(drafts, "level", problem));
        }
        // A placement that is written in the place of a copied one makes the same rows again.
        if !draft.schema.keyless && !self.keys.insert((row.table, key)) {
            return Ok(());
        }
        for (column, cell) in draft.schema.columns.iter().zip(&row.cells) {
            let is_sound = drafts.0[row.source.0].is_sound(row.source.1);
            if let Some(mut problem) = column.admit(cell.cell()).err().filter(|_| is_sound) {
                problem.message.insert_str(0, "where this is placed, ");
                return Err(row.blame(drafts, &column.name, problem));
            }
        }
        self.added.push(row);
        Ok(())
    }
}
