//! Carries a world's state over to other content of the same game.

use super::{Audience, Dump, Information, Sheet};
use crate::{Cell, Content, Group, OnDelete, Problem, Reference, TableSchema, Value};
use std::collections::HashSet;
use std::sync::Arc;

impl Information {
    /// The same state on `content`, less the tables and columns that its schema no longer has. A
    /// row that names one that is gone does as its reference's `ON DELETE` says. It is an error if
    /// that says nothing, or if a row breaks a rule that is new.
    pub fn carried_to(&self, content: Arc<Content>) -> Result<Information, Problem> {
        let (mut dump, catalogue) = (self.dump(Audience::Node), content.catalogue());
        dump.sheets.retain_mut(|sheet| {
            let schema = catalogue.find(&sheet.table).map(|table| &catalogue[table]).ok();
            schema.filter(|it| it.group == Group::Information).is_some_and(|it| fit(sheet, it))
        });
        while follow_deletions(&content, &mut dump)? {}
        Information::load(content, &dump)
    }
}

/// Drops the columns that the schema lacks. False if nothing is left to load.
fn fit(sheet: &mut Sheet, schema: &TableSchema) -> bool {
    let kept: Vec<_> = sheet.columns.iter().map(|name| schema.column(name).is_some()).collect();
    let mut is_kept = kept.iter().cycle();
    sheet.cells.retain(|_| is_kept.next() == Some(&true));
    sheet.columns.retain(|name| schema.column(name).is_some());
    !sheet.cells.is_empty()
}

/// One pass over every reference. True if it changed something, which may leave more to follow.
fn follow_deletions(content: &Content, dump: &mut Dump) -> Result<bool, Problem> {
    let (catalogue, mut has_changed) = (content.catalogue(), false);
    for at in 0..dump.sheets.len() {
        let schema = &catalogue[catalogue.find(&dump.sheets[at].table)?];
        for reference in schema.references.iter().filter(|it| it.on_delete != OnDelete::Refuse) {
            let Some(columns) = positions(&dump.sheets[at], schema, &reference.columns) else {
                continue;
            };
            let dangles = dangling(content, dump, &dump.sheets[at], reference, &columns);
            has_changed |= dangles.contains(&true);
            let sheet = &mut dump.sheets[at];
            let width = sheet.columns.len();
            if reference.on_delete == OnDelete::Cascade {
                let mut cells = 0..;
                sheet.cells.retain(|_| cells.next().is_some_and(|cell| !dangles[cell / width]));
                continue;
            }
            for (row, _) in sheet.cells.chunks_mut(width).zip(dangles).filter(|(_, it)| *it) {
                columns.iter().for_each(|&column| row[column] = Value::Null);
            }
        }
    }
    Ok(has_changed)
}

fn positions(sheet: &Sheet, schema: &TableSchema, columns: &[usize]) -> Option<Vec<usize>> {
    let position = |&it: &usize| sheet.columns.iter().position(|c| *c == schema.columns[it].name);
    columns.iter().map(position).collect()
}

fn cells<'a>(row: &'a [Value], columns: &[usize]) -> Vec<Cell<'a>> {
    columns.iter().map(|&column| row[column].cell()).collect()
}

/// For each row of `sheet`, whether its `columns` name a row that does not exist.
fn dangling(
    content: &Content,
    dump: &Dump,
    sheet: &Sheet,
    reference: &Reference,
    columns: &[usize],
) -> Vec<bool> {
    let target = &content.catalogue()[reference.target];
    let mut known = HashSet::new();
    for rows in dump.sheets.iter().filter(|it| it.table == target.name) {
        if let Some(unique) = positions(rows, target, &target.uniques[reference.unique]) {
            known.extend(rows.rows().map(|row| cells(row, &unique)));
        }
    }
    let exists = |named: &Vec<Cell<'_>>| match target.group.is_fixed() {
        true => content.resolve(reference, named.iter().copied()).is_some(),
        false => known.contains(named),
    };
    let named = sheet.rows().map(|row| cells(row, columns));
    named.map(|named| !named.contains(&Cell::Null) && !exists(&named)).collect()
}
