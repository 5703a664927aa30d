//! Copies a prefab's rows into each level that places it, inner prefabs first.

use super::{Layout, Row, level_column, rounded};
use crate::limits::{DEEPEST_PREFAB, over};
use crate::tables::Drafts;
use glam::{DQuat, DVec3};
use rowcast_tables::{Cell, Code, Column, Group, List, Problem, TableSchema, Type, Value};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

/// All that is in a prefab, once the prefabs that it places have been copied into it.
#[derive(Default)]
struct Contents {
    rows: Vec<Row>,
    /// The table and the key of each row that has a key of its own.
    named: HashSet<(usize, Value)>,
}

struct Placer<'l, 'a> {
    layout: &'l mut Layout<'a>,
    /// By level, those that have yet to be copied.
    placements: BTreeMap<String, Vec<Row>>,
    done: HashMap<String, Rc<Contents>>,
    /// The levels that are being filled, outermost first.
    open: Vec<String>,
}

pub fn place(layout: &mut Layout<'_>) -> Result<(), Problem> {
    let (drafts, mut placements) = (layout.drafts, BTreeMap::<_, Vec<_>>::new());
    let table = drafts.position("init_placement");
    let written = drafts.0[table].order.iter().filter(|&&row| drafts.0[table].is_sound(row));
    let written = written.map(|&row| Row::written(drafts, table, row));
    for row in written.chain(layout.added.iter().filter(|it| it.table == table).cloned()) {
        placements.entry(row.named(drafts, "level").to_string()).or_default().push(row);
    }
    let mut placer = Placer { layout, placements, done: HashMap::new(), open: Vec::new() };
    while let Some(level) = placer.placements.keys().next().cloned() {
        placer.fill(&level)?;
    }
    Ok(())
}

impl Placer<'_, '_> {
    fn fill(&mut self, level: &str) -> Result<(), Problem> {
        let (drafts, levels) = (self.layout.drafts, self.layout.drafts.of("init_level"));
        self.open.push(level.into());
        // Longer keys go first, so that a placement written as `outer/inner` overrides that copy.
        for placement in self.placements.remove(level).unwrap_or_default().into_iter().rev() {
            let cell = placement.named(drafts, "prefab");
            let (prefab, refuse) =
                (cell.to_string(), |it| Err(placement.blame(drafts, "prefab", it)));
            match levels.keyed(cell).map(|it| levels.named(it, "prefab")) {
                Some(Cell::Integer(1)) => {}
                Some(Cell::Integer(_)) => {
                    let problem = Problem::new(Code::Prefab, format!("{prefab:?} is not a prefab"));
                    return refuse(problem.help("set prefab to true in its row of init_level"));
                }
                _ => continue,
            }
            if let Some(first) = self.open.iter().position(|it| *it == prefab) {
                let circle = self.open[first..].join(", which holds ");
                let message = format!("a prefab holds itself: {circle}, which holds {prefab}");
                return refuse(Problem::new(Code::Prefab, message));
            }
            if self.open.len() > DEEPEST_PREFAB {
                return refuse(over(format!("prefabs are nested over {DEEPEST_PREFAB} deep")));
            }
            if !self.done.contains_key(&prefab) {
                self.fill(&prefab)?;
                self.done.insert(prefab.clone(), Rc::new(contents(self.layout, cell)));
            }
            let contents = self.done[&prefab].clone();
            for row in &contents.rows {
                can_be_copied(drafts, row)?;
                self.layout.add(copy(drafts, row, &contents, &placement))?;
            }
        }
        self.open.pop();
        Ok(())
    }
}

/// The column of a table's key that tells copies apart.
fn name_column(schema: &TableSchema) -> Option<usize> {
    let is_name = |it: &Column| it.ty == Type::Text && it.target.is_none();
    schema.key().iter().copied().find(|&at| is_name(&schema.columns[at]))
}

fn can_be_copied(drafts: Drafts<'_>, row: &Row) -> Result<(), Problem> {
    let draft = &drafts.0[row.table];
    if level_column(drafts, draft).is_none()
        || draft.schema.keyless
        || name_column(&draft.schema).is_some()
    {
        return Ok(());
    }
    let problem = Problem::new(Code::Prefab, "copies of this row would all have one key");
    Err(row.blame(drafts, "level", problem.help("give its table a key of text")))
}

/// The rows whose level is the prefab, and their child rows.
fn contents(layout: &Layout<'_>, prefab: Cell<'_>) -> Contents {
    let (drafts, mut contents) = (layout.drafts, Contents::default());
    let tables = || drafts.0.iter().enumerate().filter(|(_, it)| it.schema.group == Group::Init);
    let chosen = |table: usize, column: usize, is_chosen: &dyn Fn(Cell<'_>) -> bool| {
        let draft = &drafts.0[table];
        let written = draft.order.iter().filter(|&&row| is_chosen(draft.cell(row, column)));
        let added = layout
            .added
            .iter()
            .filter(|it| it.table == table && is_chosen(it.cells[column].cell()));
        written
            .map(|&row| Row::written(drafts, table, row))
            .chain(added.cloned())
            .collect::<Vec<_>>()
    };
    let mut reached: Vec<_> = (tables())
        .filter_map(|(table, draft)| {
            Some((table, chosen(table, level_column(drafts, draft)?, &|it| it == prefab)))
        })
        .collect();
    let mut seen: HashSet<_> = reached.iter().map(|(table, _)| *table).collect();
    while let Some((parent, rows)) = reached.pop() {
        if let [key] = *drafts.0[parent].schema.key() {
            contents
                .named
                .extend(rows.iter().filter_map(|it| Some((parent, it.cells.get(key)?.clone()))));
        }
        contents.rows.extend(rows);
        for (table, draft) in tables() {
            let first = draft.schema.key()[0];
            if draft.schema.columns[first].target.is_some_and(|it| it.0 == parent)
                && seen.insert(table)
            {
                let is_child = |cell: Cell<'_>| contents.named.contains(&(parent, cell.to_value()));
                reached.push((table, chosen(table, first, &is_child)));
            }
        }
    }
    contents
}

/// The row in the placement's level and place. Its key, and each key of the prefab's that it names,
/// start with the placement's.
fn copy(drafts: Drafts<'_>, row: &Row, contents: &Contents, placement: &Row) -> Row {
    let (draft, mut copy) = (&drafts.0[row.table], row.clone());
    let (schema, level) = (&draft.schema, level_column(drafts, draft));
    let prefixed = |key: &dyn std::fmt::Display| format!("{}/{key}", placement.cells[0]);
    let is_own = |table: usize, key: Cell<'_>| {
        key.as_text().is_some() && contents.named.contains(&(table, key.to_value()))
    };
    let name = name_column(schema).filter(|_| level.is_some());
    for (at, (column, cell)) in schema.columns.iter().zip(&mut copy.cells).enumerate() {
        if Some(at) == level {
            *cell = placement.named(drafts, "level").to_value();
        } else if Some(at) == name || column.target.is_some_and(|it| is_own(it.0, cell.cell())) {
            *cell = Value::from(&*prefixed(cell));
        } else if let Some((table, text)) = column.items.zip(cell.cell().as_text()) {
            let item =
                |it: &str| if is_own(table.0, Cell::Text(it)) { prefixed(&it) } else { it.into() };
            *cell = Value::from(&*List::new(text).iter().map(item).collect::<Vec<_>>().join(","));
        }
    }
    let ([x, y, z, yaw], [dx, dy, dz, turn]) = (row.numbers(drafts), placement.numbers(drafts));
    let place =
        DQuat::from_rotation_y(turn.to_radians()) * DVec3::new(x, y, z) + DVec3::new(dx, dy, dz);
    for (name, number) in [("x", place.x), ("y", place.y), ("z", place.z), ("yaw", yaw + turn)] {
        let column = schema.column(name).filter(|&it| schema.columns[it].ty == Type::Real);
        if let Some(column) =
            column.filter(|&it| level.is_some() && !copy.cells[it].cell().is_null())
        {
            copy.cells[column] = rounded(number);
        }
    }
    copy
}
