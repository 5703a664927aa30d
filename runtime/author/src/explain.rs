//! Tells where each value of a row came from, and which rows refer to it.

use crate::Tables;
use crate::draft::{Draft, Giver, Standing};
use crate::references::item_key;
use crate::sheet::cell;
use crate::sheet::decimal::Marks;
use crate::shelf::table_called;
use crate::source::Raw;
use rowcast_tables::{Cell, Code, List, Place, Problem, TableId, Value};
use std::fmt;

pub struct Explanation {
    pub table: String,
    pub key: String,
    /// Each column's name, its value, and what set it.
    pub values: Vec<(String, Value, Setter)>,
    pub referrers: Vec<Referrers>,
}

pub enum Setter {
    /// A cell, a line of SQL, a row of a database, or a pack.
    Written(Place),
    /// The rule at this place, with the value that it hides and what set that.
    Overridden(Place, Value, Box<Setter>),
    /// The pattern of files at this place.
    Pattern(Place),
    /// A prefab's row, or the scenery whose model has a named empty, at this place.
    Copied(Place),
    /// The column's default, with the empty cell that asked for it if there was one.
    Default(Option<Place>),
    /// The engine's default row.
    Engine,
    /// The order of a keyless table's rows.
    Numbered,
}

impl fmt::Display for Setter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Setter::Written(place) => write!(f, "{place}"),
            Setter::Overridden(place, was, beneath) => {
                write!(
                    f,
                    "the override in {place}, in place of {} from {beneath}",
                    was.cell().quoted()
                )
            }
            Setter::Pattern(place) => write!(f, "the pattern in {place}"),
            Setter::Copied(place) => write!(f, "a placement of {place}"),
            Setter::Default(Some(place)) => write!(f, "the column's default; {place} is empty"),
            Setter::Default(None) => f.write_str("the column's default"),
            Setter::Engine => f.write_str("the engine's default row"),
            Setter::Numbered => f.write_str("the order of the rows"),
        }
    }
}

/// The rows of one table that refer to a row through one reference.
pub struct Referrers {
    pub table: String,
    pub column: String,
    /// Each one's key, and what set its reference.
    pub rows: Vec<(String, Setter)>,
}

impl Tables {
    /// `key` has a text for each of the key's columns, or one text with commas between them.
    pub fn explain(&self, table: &str, key: &[String]) -> Result<Explanation, Problem> {
        let id =
            table_called(&self.catalogue, table).map_or_else(|| self.catalogue.find(table), Ok)?;
        let draft = &self.drafts[id.0];
        if !draft.schema.group.is_authored() {
            let message = format!("no author writes the rows of {}", draft.schema.name);
            return Err(
                Problem::new(Code::UnknownTable, message).help("name a MEDIA, DB or INIT table")
            );
        }
        let row = find(draft, key)?;
        let value = |(at, name): (usize, &str)| {
            (name.into(), draft.cell(row, at).to_value(), setter(draft, row, at))
        };
        Ok(Explanation {
            table: draft.schema.name.clone(),
            key: whole_key(draft, row),
            values: draft.schema.column_names().enumerate().map(value).collect(),
            referrers: self
                .drafts
                .iter()
                .flat_map(|other| referrers(other, id, draft, row))
                .collect(),
        })
    }
}

fn whole_key(draft: &Draft, row: usize) -> String {
    rowcast_tables::key_text(draft.key_of(row))
}

fn find(draft: &Draft, key: &[String]) -> Result<usize, Problem> {
    let schema = &draft.schema;
    if let ([], true, &[row]) = (key, schema.single, &draft.order[..]) {
        return Ok(row);
    }
    let parts: Vec<_> = match key {
        [joined] if schema.key().len() > 1 => joined.split(',').map(str::trim).collect(),
        parts => parts.iter().map(String::as_str).collect(),
    };
    if parts.len() != schema.key().len() {
        let names: Vec<_> =
            schema.key().iter().map(|&column| &*schema.columns[column].name).collect();
        let message = format!("the key of {} is {}", schema.name, names.join(", "));
        return Err(
            Problem::new(Code::UnknownKey, message).help("give a value for each, parted by commas")
        );
    }
    let typed = |(&column, &part): (&usize, &&str)| {
        let (raw, mut value) = (Raw::Exact(Cell::Text(part)), Value::from(part));
        cell::read(Some(&raw), &schema.columns[column], true, &Marks::default(), |it| {
            value = it.to_value()
        })
        .ok();
        value
    };
    let key: Vec<_> = schema.key().iter().zip(&parts).map(typed).collect();
    draft.find(0, key.iter().map(Value::cell)).ok_or_else(|| {
        let keys: Vec<_> =
            draft.order.iter().take(20_000).map(|&row| whole_key(draft, row)).collect();
        let problem = schema.no_such_row(key.iter().map(Value::cell));
        match key.iter().all(|part| part.cell().as_text().is_some()) {
            true => problem.suggest(&parts.join(", "), keys.iter().map(String::as_str)),
            false => problem,
        }
    })
}

pub fn setter(draft: &Draft, row: usize, column: usize) -> Setter {
    let (source, mut place) =
        (draft.source(draft.spot(row, Some(column))), draft.address(row, Some(column)));
    let is_matched = |is_it: bool| is_it && draft.origins[row].standing == Standing::Matched;
    let (under, at) = draft.under(row);
    match () {
        () if draft.is_copied(row) => Setter::Copied(place),
        () if draft
            .beneath
            .as_ref()
            .is_some_and(|it| it.rules.contains_key(&(at, Some(column)))) =>
        {
            place.table = None;
            Setter::Overridden(
                place,
                under.cell(at, column).to_value(),
                setter(under, at, column).into(),
            )
        }
        () if draft.edits.contains_key(&(row, column)) => Setter::Written(place),
        () if column == draft.schema.written_columns().len() => Setter::Numbered,
        () if source.positions[column].is_none() => Setter::Default(None),
        () if source.giver == Giver::Engine => Setter::Engine,
        () if draft.is_blank(row, column) => Setter::Default(Some(place)),
        () if is_matched(Some(column) == crate::patterns::column(&draft.schema)) => {
            Setter::Pattern(place)
        }
        () if is_matched(draft.schema.key().contains(&column)) => Setter::Pattern(place),
        () => Setter::Written(place),
    }
}

fn referrers(other: &Draft, table: TableId, draft: &Draft, row: usize) -> Vec<Referrers> {
    let told = |(columns, rows): (Vec<usize>, Vec<usize>)| Referrers {
        table: other.schema.name.clone(),
        column: other.schema.names_of(&columns).join(", "),
        rows: rows
            .into_iter()
            .map(|it| (whole_key(other, it), setter(other, it, columns[0])))
            .collect(),
    };
    referring(other, table, draft, row).into_iter().map(told).collect()
}

/// The rows of `other` that name the `row`th row of `draft`, whose table is `table`: by the columns
/// that they do so in.
pub fn referring(
    other: &Draft,
    table: TableId,
    draft: &Draft,
    row: usize,
) -> Vec<(Vec<usize>, Vec<usize>)> {
    let mut all = Vec::new();
    let mut gather = |columns: &[usize], refers: &dyn Fn(usize) -> bool| {
        let rows = Vec::from_iter(other.order.iter().copied().filter(|&it| refers(it)));
        all.extend((!rows.is_empty()).then(|| (columns.into(), rows)));
    };
    for reference in other.schema.references.iter().filter(|it| it.target == table) {
        let own = draft.cells_in(row, &draft.schema.uniques[reference.unique]);
        let is_nameable = !own.clone().any(Cell::is_null);
        gather(&reference.columns, &|it| {
            is_nameable && other.cells_in(it, &reference.columns).eq(own.clone())
        });
    }
    for column in
        (0..other.columns.len()).filter(|&at| other.schema.columns[at].items == Some(table))
    {
        let own = draft.cell(row, draft.schema.key()[0]);
        let list = |it| List::new(other.cell(it, column).as_text().unwrap_or_default());
        gather(&[column], &|it| list(it).iter().any(|item| item_key(item, draft) == own));
    }
    all
}
