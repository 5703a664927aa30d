//! What a layer or an override sheet does to one table, and the new draft that comes of it.

use crate::draft::{Draft, Origin, Source, Spot, Standing};
use crate::memo::Print;
use crate::order;
use crate::report::Report;
use rowcast_tables::{Cell, Code, Problem, TableSchema, Value, key_text};
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Default)]
pub struct Edits {
    /// What the rows' spots are in.
    pub sources: Vec<Source>,
    /// Whether no old row stays.
    pub clears: bool,
    pub drops_copies: bool,
    /// By column: what old rows get in a new one, in place of its default.
    pub fills: HashMap<usize, Value>,
    pub rows: Vec<RowEdit>,
}

pub struct RowEdit {
    pub spot: Spot,
    /// The row of the old draft; none for a new one.
    pub row: Option<usize>,
    /// By column. None removes the row.
    pub cells: Option<Vec<(usize, Value)>>,
    /// None leaves it a copy, or not, as it is.
    pub is_copy: Option<bool>,
}

/// Makes a new draft, row by row.
struct Rewriter<'a> {
    new: Draft,
    edits: &'a Edits,
    /// Where the edits' sources start among the draft's.
    offset: u32,
    /// For each column, its position in the old draft.
    before: Vec<Option<usize>>,
    /// Whether old cells may break the table's rules.
    has_new_rules: bool,
    report: &'a mut Report,
}

impl Edits {
    pub fn apply(
        &self,
        old: Option<&Arc<Draft>>,
        schema: &TableSchema,
        report: &mut Report,
    ) -> Arc<Draft> {
        let old = old.filter(|_| !self.clears);
        if let Some(old) =
            old.filter(|it| self.rows.is_empty() && !self.drops_copies && *it.schema == *schema)
        {
            return old.clone();
        }
        Arc::new(self.rewrite(old, schema, report))
    }

    /// Its rows are those of the old one that count and stay, in their order, and then the new.
    pub fn rewrite(
        &self,
        old: Option<&Arc<Draft>>,
        schema: &TableSchema,
        report: &mut Report,
    ) -> Draft {
        let has_new_rules = old.is_none_or(|it| *it.schema != *schema);
        let mut new = Draft::new(Arc::new(schema.clone()));
        let before: Vec<_> = schema.column_names().map(|it| old?.schema.column(it)).collect();
        let moved = old.iter().flat_map(|it| &it.sources).map(|source| {
            let positions = before.iter().map(|&it| source.positions[it?]).collect();
            Source { positions, ..source.clone() }
        });
        new.sources = moved.collect();
        let offset = new.sources.len() as u32;
        new.sources.extend(self.sources.iter().cloned());
        new.removed = old.map(|it| it.removed.clone()).unwrap_or_default();

        let mut rewriter = Rewriter { new, edits: self, offset, before, has_new_rules, report };
        let mut by_row = HashMap::<_, Vec<_>>::new();
        self.rows.iter().for_each(|it| by_row.entry(it.row).or_default().push(it));
        let rows = old.into_iter().flat_map(|old| old.order.iter().map(move |&row| (&**old, row)));
        let rows = rows.filter(|(old, row)| !self.drops_copies || !old.is_copied(*row));
        rows.for_each(|it| rewriter.push(Some(it), by_row.get(&Some(it.1)).map_or(&[], |it| it)));
        by_row.get(&None).into_iter().flatten().for_each(|it| rewriter.push(None, &[it]));

        let mut new = rewriter.new;
        order::settle(&mut new, report);
        new.print = Print::of((&schema.name, old.map(|it| it.print), self.print()));
        new
    }

    fn print(&self) -> Print {
        let sources: Vec<_> = self.sources.iter().map(|it| (&it.path, &it.positions)).collect();
        let rows =
            self.rows.iter().map(|it| (it.spot.source, it.spot.row, it.row, &it.cells, it.is_copy));
        let mut fills: Vec<_> = self.fills.iter().collect();
        fills.sort();
        Print::of((sources, fills, self.drops_copies, rows.collect::<Vec<_>>()))
    }
}

impl Rewriter<'_> {
    fn spot(&self, edit: &RowEdit) -> Spot {
        Spot { source: edit.spot.source + self.offset, row: edit.spot.row }
    }

    /// A row that is not `old` has an edit.
    fn push(&mut self, old: Option<(&Draft, usize)>, edits: &[&RowEdit]) {
        if let Some((removal, (old, row))) = edits.iter().find(|it| it.cells.is_none()).zip(old) {
            self.new.removed.insert(old.key_text(row), self.spot(removal));
            return;
        }
        let fresh =
            || Origin { spot: self.spot(edits[0]), standing: Standing::Written, sound: true };
        let mut origin = old.map_or_else(fresh, |(old, row)| old.origins[row]);
        match edits.iter().rev().find_map(|it| it.is_copy) {
            Some(true) => origin.standing = Standing::Copied { is_empty: false },
            Some(false) if origin.standing > Standing::Matched => {
                origin.standing = Standing::Written
            }
            _ => {}
        }
        let (schema, at, mut faults) = (self.new.schema.clone(), self.new.len(), Vec::new());
        for (column, described) in schema.written_columns().iter().enumerate() {
            let set = edits.iter().rev().find_map(|edit| {
                let cell = edit.cells.as_ref()?.iter().find(|it| it.0 == column)?;
                Some((cell.1.cell(), self.spot(edit)))
            });
            let kept = old.zip(self.before[column]).filter(|_| set.is_none());
            let fill = || self.edits.fills.get(&column).filter(|_| old.is_some());
            let cell = match (set, kept) {
                (Some((cell, _)), _) => cell,
                (_, Some(((old, row), column))) => old.cell(row, column),
                _ => fill().unwrap_or(&described.default).cell(),
            };
            let earlier = kept.and_then(|((old, row), it)| old.edits.get(&(row, it)).copied());
            if let Some(spot) = set.filter(|_| old.is_some()).map(|it| it.1).or(earlier) {
                self.new.edits.insert((at, column), spot);
            }
            if kept.map_or(set.is_none(), |((old, row), column)| old.is_blank(row, column)) {
                self.new.mark_blank(column);
            }
            let is_known = kept.is_some() && !self.has_new_rules;
            let fault = if is_known { None } else { described.admit(cell).err() };
            self.new.columns[column].push(if fault.is_some() { Cell::Null } else { cell });
            faults.extend(fault.map(|it| (it, column)));
        }
        origin.sound &= faults.is_empty();
        self.report.keep(self.new.end_row_from(origin));
        for (mut problem, column) in faults {
            if old.is_none() && problem.code == Code::MissingValue {
                problem = self.as_new_row(problem, at);
            }
            self.report.push(self.new.place(problem, at, Some(column)));
        }
    }

    fn as_new_row(&self, mut problem: Problem, row: usize) -> Problem {
        let (table, key) = (&self.new.schema.name, key_text(self.new.key_of(row)));
        if !self.new.schema.keyless {
            problem
                .message
                .insert_str(0, &format!("{table} has no row {key:?}, and in a new one "));
        }
        problem.help("correct the key, or fill the cell")
    }
}

/// The same draft, less the rows that prefabs and empties have placed.
pub fn without_copies(draft: &Arc<Draft>) -> Arc<Draft> {
    match draft.order.iter().any(|&row| draft.is_copied(row)) {
        true => Edits { drops_copies: true, ..Edits::default() }.apply(
            Some(draft),
            &draft.schema,
            &mut Report::default(),
        ),
        false => draft.clone(),
    }
}
