//! Makes up rows such as a save could hold: every choice, key and NULL, and pairs that differ in
//! one column of a key.

use super::keys::is_played;
use rowcast_tables::{
    Audience, Cell, Column, Content, Information, Kind, Problem, Reference, Scope, TableId,
    TableSchema, Transit, Type, Value,
};
use std::collections::HashSet;
use std::ops::Bound;
use std::sync::Arc;

/// Of each table that a column refers to: if SQL names the column's table, and if none does.
const MOST_KEYS: [usize; 2] = [100_000, 100];

struct Sampler<'a> {
    content: &'a Content,
    /// The tables that SQL names.
    named: &'a [String],
    /// By table: the rows so far.
    rows: Vec<Vec<Vec<Value>>>,
    next_id: i64,
}

pub fn transit(content: &Arc<Content>, named: &[String]) -> Result<Transit, Problem> {
    let catalogue = content.catalogue();
    let mut sampler =
        Sampler { content, named, rows: vec![Vec::new(); catalogue.len()], next_id: 1 };
    let saved = catalogue.information().filter(|it| it.1.scope != Scope::Local);
    let mut waiting: Vec<_> = saved.filter(|it| !it.1.single || !it.1.is_engines()).collect();
    while !waiting.is_empty() {
        let is_ready = |(own, table): &(TableId, &TableSchema)| {
            table.targets().all(|target| target == *own || waiting.iter().all(|it| it.0 != target))
        };
        let (table, schema) = waiting.remove(waiting.iter().position(is_ready).unwrap_or(0));
        sampler.rows[table.0] = sampler.fill(schema);
    }
    let mut dump = Information::new(content.clone())?.dump(Audience::Save);
    for sheet in &mut dump.sheets {
        let rows = &sampler.rows[catalogue.find(&sheet.table)?.0];
        if let Some(at) = sheet.column("next_id").filter(|_| sheet.table == "info_counter") {
            sheet.cells[at] = Value::Integer(sampler.next_id);
        } else if !rows.is_empty() {
            sheet.cells = rows.concat();
        }
    }
    Ok(Transit::new(dump, catalogue.ties()))
}

impl Sampler<'_> {
    /// The cells by which rows of its target can be named, in order.
    fn targets(&self, from: &TableSchema, reference: &Reference) -> Vec<Vec<Value>> {
        let (content, table) = (self.content, reference.target);
        let unique = &content.catalogue()[table].uniques[reference.unique];
        let most = MOST_KEYS[usize::from(!self.named.contains(&from.name))];
        let is_players = |body: &[Value]| {
            let actor = content.catalogue()[table].column("actor").map(|it| body[it].cell());
            content
                .levels
                .iter()
                .any(|it| actor == Some(Cell::Text(content.actors.key(it.1.player))))
        };
        let mut all: Vec<Vec<_>> = match content.catalogue()[table].group.is_fixed() {
            true => (0..content.row_count(table))
                .filter(|&row| is_played((content, table), row))
                .take(most)
                .map(|row| {
                    unique.iter().map(|&it| content.cell(table, row, it).to_value()).collect()
                })
                .collect(),
            false => (self.rows[table.0].iter())
                .filter(|row| from.name != "info_player" || is_players(row))
                .take(most)
                .map(|row| unique.iter().map(|&it| row[it].clone()).collect())
                .collect(),
        };
        all.retain(|it| !it.contains(&Value::Null));
        all.sort_unstable();
        all
    }

    fn fill(&mut self, table: &TableSchema) -> Vec<Vec<Value>> {
        let mut references: Vec<_> =
            table.references.iter().map(|it| (it, self.targets(table, it))).collect();
        references.sort_by_key(|it| it.0.columns.len());
        let choices = table.columns.iter().map(|it| match &it.kind {
            Kind::Choice(choices) => choices.len(),
            _ => 2,
        });
        let count = 2 * choices.chain(references.iter().map(|it| it.1.len())).max().unwrap_or(0);
        let is_unique = |column: &usize| table.uniques.iter().any(|it| it.contains(column));
        let columns = || 0..table.columns.len();
        // A plan says which of its samples each column takes; none is NULL, where that may be.
        let plain = (0..count).map(|row| {
            Vec::from_iter(columns().map(|it| Some(if is_unique(&it) { row } else { row / 2 })))
        });
        let parts = table.uniques.iter().filter(|it| it.len() > 1);
        let pairs = (count..).zip(parts.flat_map(|all| all.iter().map(move |it| (all, it))));
        let pairs = pairs.map(|(fresh, (all, varied))| {
            let sample = |it| {
                if all.contains(&it) {
                    usize::from(it == *varied)
                } else {
                    fresh * usize::from(is_unique(&it))
                }
            };
            Vec::from_iter(columns().map(|it| Some(sample(it))))
        });
        let last = count + table.columns.len();
        let blank = columns()
            .map(|it| (!table.columns[it].nullable).then_some(last * usize::from(is_unique(&it))));
        let plans = [blank.collect()].into_iter().chain(pairs).chain(plain);

        let (mut rows, mut seen) = (Vec::new(), HashSet::new());
        for plan in plans.take(if table.single { 1 } else { usize::MAX }) {
            let Some(row) = self.row(table, &references, &plan) else {
                continue;
            };
            let keys =
                table.uniques.iter().enumerate().map(|(at, unique)| {
                    (at, Vec::from_iter(unique.iter().map(|&it| row[it].clone())))
                });
            let keys: Vec<_> = keys.filter(|it| !it.1.contains(&Value::Null)).collect();
            if !keys.iter().any(|it| seen.contains(it)) {
                seen.extend(keys);
                rows.push(row);
            }
        }
        rows
    }

    /// None if the plan gives no valid row.
    fn row(
        &mut self,
        table: &TableSchema,
        references: &[(&Reference, Vec<Vec<Value>>)],
        plan: &[Option<usize>],
    ) -> Option<Vec<Value>> {
        let cells = table.columns.iter().zip(plan);
        let mut row: Vec<_> =
            cells.map(|(column, it)| it.map_or(Value::Null, |it| sample(column, it))).collect();
        for (reference, targets) in references {
            let sample = reference.columns.iter().map(|&it| plan[it]).min().flatten();
            let target = sample.and_then(|it| targets.get(it.checked_rem(targets.len())?));
            for (part, &column) in reference.columns.iter().enumerate() {
                match target {
                    Some(target) => row[column] = target[part].clone(),
                    None if table.columns[column].nullable => row[column] = Value::Null,
                    None => {}
                }
            }
        }
        if table.is_counted() {
            (row[table.key()[0]], self.next_id) = (Value::Integer(self.next_id), self.next_id + 1);
        }
        let holds = |(reference, targets): &(&Reference, Vec<Vec<Value>>)| {
            let named = Vec::from_iter(reference.columns.iter().map(|&it| row[it].clone()));
            named.contains(&Value::Null) || targets.binary_search(&named).is_ok()
        };
        let is_admitted = table.columns.iter().zip(&row).all(|it| it.0.admit(it.1.cell()).is_ok());
        (is_admitted && references.iter().all(holds)).then_some(row)
    }
}

/// The first two of a number are the ends of its range.
fn sample(column: &Column, number: usize) -> Value {
    let [low, high] = [column.bounds.low, column.bounds.high].map(|it| match it {
        Bound::Included(edge) | Bound::Excluded(edge) => Some(edge),
        Bound::Unbounded => None,
    });
    let (step, end) = (number as f64 + 1.0, [low, high].get(number).copied().flatten());
    let middle = low.zip(high).map(|(low, high)| low.midpoint(high));
    let numbers = [end, Some(step), low.map(|it| it + step), high.map(|it| it - step), middle, low];
    let mut numbers = numbers.into_iter().flatten().map(|it| column.cell_of(it));
    match (&column.kind, column.ty) {
        (Kind::Choice(choices), _) => {
            choices.iter().cycle().nth(number).cloned().unwrap_or_default()
        }
        (Kind::Flag, _) => Value::Integer(number as i64 % 2),
        (Kind::Colour, _) => "#808080".into(),
        (Kind::Date, _) => "2030-01-01".into(),
        (_, Type::Text) => format!("sample_{step}").as_str().into(),
        (_, Type::Blob) => Value::Blob(number.to_le_bytes().into()),
        _ => numbers.find(|it| column.admit(*it).is_ok()).map(Cell::to_value).unwrap_or_default(),
    }
}
