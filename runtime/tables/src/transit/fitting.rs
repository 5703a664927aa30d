//! Makes rows in transit fit the new content's tables, columns, ranges and levels.

use super::dropping::players_bodies;
use super::{Transit, cells};
use crate::rows::Level;
use crate::{
    Catalogue, Cell, Code, Column, Content, Group, Id, Problem, Sheet, Type, Value, counted,
    key_text,
};
use std::ops::Bound;

impl Content {
    /// The level in which a new game starts.
    pub fn first_level(&self) -> Option<Id<Level>> {
        let playable = self.levels.iter().filter(|(_, it)| !it.prefab);
        playable.min_by_key(|(_, it)| (it.sequence.is_none(), it.sequence)).map(|it| it.0)
    }
}

impl Transit {
    /// Drops the tables and columns that the catalogue lacks, and gives what that loses.
    pub(super) fn drop_unknown(&mut self, catalogue: &Catalogue) -> Vec<Problem> {
        let mut lost = Vec::new();
        let mut lose = |what: String| {
            let message = format!("dropping {what}, which the game no longer has");
            lost.push(Problem::new(Code::WouldLose, message).warning());
        };
        self.dump.sheets.retain_mut(|sheet| {
            let count = sheet.rows().len();
            let schema = catalogue.named(&sheet.table).filter(|it| it.group == Group::Information);
            let Some(schema) = schema.filter(|_| count > 0) else {
                if count > 0 {
                    lose(format!("{} of the table {}", counted(count, "row"), sheet.table));
                }
                return false;
            };
            let kept: Vec<_> = sheet.columns.iter().map(|it| schema.column(it).is_some()).collect();
            for (at, name) in sheet.columns.iter().enumerate().filter(|it| !kept[it.0]) {
                if sheet.rows().any(|row| row[at] != Value::Null) {
                    lose(format!("the column {name} of {}", sheet.table));
                }
            }
            let mut is_kept = kept.iter().cycle();
            sheet.cells.retain(|_| is_kept.next() == Some(&true));
            sheet.columns.retain(|name| schema.column(name).is_some());
            !sheet.cells.is_empty()
        });
        lost
    }

    /// Numbers the rows that a migration has added with no id.
    pub(super) fn give_ids(&mut self, catalogue: &Catalogue) -> Option<()> {
        let counter = self.dump.sheet("info_counter")?;
        let at = counter.column("next_id")?;
        let mut next = counter.cells.get(at)?.cell().as_integer()?;
        let is_counted =
            |it: &&mut Sheet| catalogue.named(&it.table).is_some_and(|it| it.is_counted());
        for sheet in self.dump.sheets.iter_mut().filter(is_counted) {
            if sheet.column("id").is_none() {
                let rows = sheet.rows().flat_map(|row| row.iter().cloned().chain([Value::Null]));
                sheet.cells = rows.collect();
                sheet.columns.push("id".into());
            }
            let id = sheet.column("id")?;
            for row in sheet.rows_mut().filter(|row| row[id] == Value::Null) {
                (row[id], next) = (Value::Integer(next), next.saturating_add(1));
            }
        }
        self.dump.sheet_mut("info_counter")?.cells[at] = Value::Integer(next);
        Some(())
    }

    /// Brings each number within its column's range.
    pub(super) fn clamp(&mut self, catalogue: &Catalogue) {
        for sheet in &mut self.dump.sheets {
            let Some(schema) = catalogue.named(&sheet.table) else {
                continue;
            };
            let key = sheet.positions(&schema.names_of(schema.key())).unwrap_or_default();
            for column in &schema.columns {
                let Some(at) = sheet.column(&column.name).filter(|it| !key.contains(it)) else {
                    continue;
                };
                for row in sheet.rows_mut().filter(|row| column.admit(row[at].cell()).is_err()) {
                    let Some(new) = nearest_admitted(column, row[at].cell()) else {
                        continue;
                    };
                    let old = std::mem::replace(&mut row[at], new.to_value());
                    if old.cell().as_number() != new.as_number() {
                        let (name, range) = (&column.name, column.bounds.in_words());
                        let message =
                            format!("{name} was {old}, and is now {new}: it must be {range}");
                        let note = Problem::new(Code::Adjusted, message).table(&schema.name);
                        self.notes.push(note.key(key_text(cells(row, &key))).warning());
                    }
                }
            }
        }
    }

    /// A player whose kind is gone becomes what players are in their level. Players whose level is
    /// gone are sent to the first.
    pub(super) fn rehome(&mut self, content: &Content) -> Option<()> {
        let at = self.dump.sheets.iter().position(|it| it.table == "info_body")?;
        let (players, first) = (players_bodies(&self.dump), content.first_level()?);
        let bodies = &mut self.dump.sheets[at];
        let (actor, level) = (bodies.column("actor")?, bodies.column("level")?);
        let (home, mut is_homeless) = (Value::from(content.levels.key(first)), false);
        for (_, row) in bodies.rows_mut().enumerate().filter(|it| players.contains(&(at, it.0))) {
            if row[level] == Value::Null {
                (row[level], is_homeless) = (home.clone(), true);
            }
            if row[actor] == Value::Null {
                let level = content.levels.find(row[level].cell().as_text()?)?;
                row[actor] = content.actors.key(content.levels[level].player).into();
            }
        }
        let progress = self.dump.sheet_mut("info_progress").filter(|_| is_homeless)?;
        let (level, marker) = (progress.column("next_level")?, progress.column("next_marker")?);
        let row = progress.rows_mut().next()?;
        (row[level], row[marker]) = (home, Value::Null);
        Some(())
    }
}

/// A number of the column's type within its range, if `cell` is a number.
fn nearest_admitted(column: &Column, cell: Cell<'_>) -> Option<Cell<'static>> {
    let inside = |limit: f64, is_low: bool| match (column.ty, column.narrow, is_low) {
        (Type::Integer, _, true) => limit.floor() + 1.0,
        (Type::Integer, _, false) => limit.ceil() - 1.0,
        (_, true, true) => (limit as f32).next_up().into(),
        (_, true, false) => (limit as f32).next_down().into(),
        (_, false, true) => limit.next_up(),
        (_, false, false) => limit.next_down(),
    };
    let [low, high] = [(column.bounds.low, true), (column.bounds.high, false)].map(|it| match it {
        (Bound::Included(limit), true) if column.ty == Type::Integer => limit.ceil(),
        (Bound::Included(limit), false) if column.ty == Type::Integer => limit.floor(),
        (Bound::Included(limit), _) => limit,
        (Bound::Excluded(limit), is_low) => inside(limit, is_low),
        (Bound::Unbounded, true) => f64::MIN,
        (Bound::Unbounded, false) => f64::MAX,
    });
    let number = cell.as_number().filter(|it| it.is_finite())?;
    Some(column.cell_of(number.max(low).min(high))).filter(|it| column.admit(*it).is_ok())
}
