//! New rows: a key that is free, and a value for each cell that needs one.

use super::{Desk, Edit, Listing};
use crate::draft::Draft;
use rowcast_tables::{Cell, Code, Kind, Problem, TableSchema, Type, Value};
use std::collections::HashSet;
use std::ops::Bound;

type Cells = Vec<(usize, Value)>;

/// The key of a new row that has these cells.
pub fn key_in(schema: &TableSchema, cells: &[(usize, Value)]) -> Vec<Value> {
    values_in(schema, cells, schema.key())
}

fn values_in(schema: &TableSchema, cells: &[(usize, Value)], columns: &[usize]) -> Vec<Value> {
    let cell = |&at: &usize| {
        cells.iter().find(|it| it.0 == at).map_or(&schema.columns[at].default, |it| &it.1).clone()
    };
    columns.iter().map(cell).collect()
}

/// The rows of one step, whose keys differ from all others and from each other's.
pub struct Nursery<'a> {
    desk: &'a Desk,
    taken: HashSet<(String, usize, Vec<Value>)>,
}

impl Desk {
    pub fn nursery(&self) -> Nursery<'_> {
        Nursery { desk: self, taken: HashSet::new() }
    }
}

impl Nursery<'_> {
    /// A row with these cells, which are by their columns' names. A key among them that is taken gets
    /// the next number, and a column that the table lacks is passed over.
    pub fn row(
        &mut self,
        listing: &Listing,
        given: &[(&str, Value)],
        beside: Option<usize>,
    ) -> Result<Edit, Problem> {
        let schema = listing.schema();
        let mut cells = Vec::from_iter(
            given.iter().filter_map(|it| Some((schema.column(it.0)?, it.1.clone()))),
        );
        // A row that is added beside another belongs where that does.
        let parts = schema
            .key()
            .split_last()
            .map_or(&[][..], |it| it.1)
            .iter()
            .copied()
            .chain(schema.column("level"));
        cells.extend(
            beside.into_iter().flat_map(|row| {
                parts.clone().map(move |it| (it, listing.cell(row, it).to_value()))
            }),
        );
        self.complete(listing, cells, beside)
    }

    /// A copy of a row, with these cells in place of its own.
    pub fn copy(
        &mut self,
        listing: &Listing,
        row: usize,
        given: &[(&str, Value)],
    ) -> Result<Edit, Problem> {
        let given =
            given.iter().filter_map(|it| Some((listing.schema().column(it.0)?, it.1.clone())));
        self.complete(listing, given.chain(listing.0.givens(row)).collect(), Some(row))
    }

    /// Of two cells in one column, the first counts.
    fn complete(
        &mut self,
        listing: &Listing,
        mut cells: Cells,
        beside: Option<usize>,
    ) -> Result<Edit, Problem> {
        let (schema, width) = (listing.schema(), listing.schema().written_columns().len());
        let required = (0..width).filter(|&it| {
            schema.columns[it].is_required() && cells.iter().all(|cell| cell.0 != it)
        });
        let required = required.map(|it| {
            Ok((
                it,
                self.candidates(listing, it, Cell::Null)
                    .next()
                    .ok_or_else(|| self.lack(schema, it))?,
            ))
        });
        cells.extend(required.collect::<Result<Vec<_>, Problem>>()?);
        cells.sort_by_key(|it| it.0);
        cells.dedup_by_key(|it| it.0);
        cells.retain(|it| it.0 < width);
        for (unique, columns) in schema.uniques.iter().enumerate().skip(usize::from(schema.keyless))
        {
            let (mut values, last) =
                (values_in(schema, &cells, columns), columns[columns.len() - 1]);
            let mut drafts = vec![&*listing.0];
            drafts.extend(listing.0.beneath.as_ref().map(|it| &*it.draft));
            let has = |draft: &&Draft, values: &[Value]| {
                draft.find(unique, values.iter().map(Value::cell)).is_some()
            };
            let own = values[columns.len() - 1].clone();
            let is_free = std::iter::once(own.clone())
                .chain(
                    std::iter::once_with(|| self.candidates(listing, last, own.cell())).flatten(),
                )
                .any(|candidate| {
                    values[columns.len() - 1] = candidate;
                    values.contains(&Value::Null)
                        || !drafts.iter().any(|it| has(it, &values))
                            && !self.taken.contains(&(schema.name.clone(), unique, values.clone()))
                });
            if !is_free {
                return Err(self.lack(schema, last));
            }
            if values[columns.len() - 1] != own {
                cells.retain(|it| it.0 != last);
                cells.push((last, values[columns.len() - 1].clone()));
            }
            self.taken.insert((schema.name.clone(), unique, values));
        }
        cells.sort_by_key(|it| it.0);
        let cells =
            cells.into_iter().map(|(at, value)| (schema.columns[at].name.clone(), value)).collect();
        Ok(Edit::Add {
            table: schema.name.clone(),
            cells,
            beside: beside.map(|it| listing.name(it)),
        })
    }

    fn lack(&self, schema: &TableSchema, column: usize) -> Problem {
        let (name, holds) = (
            &schema.columns[column].name,
            self.desk.tables.catalogue.holds(schema, column, str::to_string, str::to_string),
        );
        Problem::new(
            Code::Editing,
            format!("a new row of {} needs {holds} for {name}, and none is free", schema.name),
        )
    }

    /// Values that a column admits, going on from `own`.
    fn candidates<'b>(
        &'b self,
        listing: &'b Listing,
        at: usize,
        own: Cell<'_>,
    ) -> impl Iterator<Item = Value> + use<'b> {
        const MOST_TRIED: usize = 1_000_000;
        let (schema, column) = (listing.schema(), &listing.schema().columns[at]);
        let all: Box<dyn Iterator<Item = Value>> =
            match (self.desk.choices(schema, at, "", MOST_TRIED), column.ty, &column.kind) {
                (Some(choices), ..) => Box::new(
                    choices
                        .into_iter()
                        .filter_map(move |it| self.desk.parse(schema, at, &it.text).ok()?),
                ),
                (_, Type::Text, Kind::Colour) => Box::new(["#ffffff".into()].into_iter()),
                (_, Type::Text, Kind::Date) => {
                    Box::new((2000..9999).map(|it| format!("{it}-01-01").as_str().into()))
                }
                (_, Type::Text, _) => {
                    let own = own.as_text().unwrap_or(&schema.name[schema.group.prefix().len()..]);
                    let (stem, number) = own
                        .rsplit_once('_')
                        .and_then(|it| Some((it.0, it.1.parse::<u32>().ok()?)))
                        .unwrap_or((own, 0));
                    let stem = stem.to_string();
                    Box::new(
                        (u64::from(number) + 1..)
                            .map(move |it| format!("{stem}_{it}").as_str().into()),
                    )
                }
                (_, Type::Blob, _) => {
                    Box::new((0..u32::MAX).map(|it| Value::Blob(it.to_be_bytes().into())))
                }
                _ => {
                    let last = listing
                        .keyed()
                        .last()
                        .filter(|_| schema.key() == [at])
                        .and_then(|&it| listing.cell(it, at).as_number());
                    let least = match column.bounds.low {
                        Bound::Included(it) | Bound::Excluded(it) => it,
                        Bound::Unbounded => f64::from(schema.key().contains(&at)),
                    };
                    let first = last.or(own.as_number()).map_or(least, |it| it + 1.0);
                    Box::new(
                        (0..u32::MAX)
                            .map(move |it| column.cell_of(first + f64::from(it)).to_value()),
                    )
                }
            };
        all.take(MOST_TRIED).filter(|it| column.admit(it.cell()).is_ok())
    }
}
