//! Gathers the cells of a table's sheets, column by column.

use super::inputs::Group;
use super::layout::{self, Layout};
use super::types::{self, Sample};
use super::{Table, names};
use crate::ImportSettings;
use crate::limits::{MOST_CELLS, over};
use crate::report::Report;
use crate::sheet::{cell, decimal_judge};
use crate::source::{Raw, Row};
use crate::text::essence;
use rowcast_tables::{Catalogue, Code, Column, Problem, TableSchema, Type};
use std::collections::{HashMap, HashSet};
use std::mem::discriminant;

#[derive(Default)]
struct Survey<'a> {
    samples: Vec<Sample<'a>>,
    rows: usize,
    /// By sheet: whether a point, and whether a comma, is its decimal mark.
    marks: Vec<[Option<bool>; 2]>,
}

/// None if a sheet cannot be read.
pub fn table(
    group: &Group<'_>,
    engine: &Catalogue,
    settings: ImportSettings,
    report: &mut Report,
) -> Option<Table> {
    let (mut survey, mut is_whole) = (Survey::default(), true);
    for &(sheet, path, _) in &group.sheets {
        let mut problems = Vec::new();
        let read =
            layout::find(sheet).and_then(|layout| survey.add(&layout, settings, &mut problems));
        is_whole &= read.is_ok();
        report.extend(problems.into_iter().chain(read.err()).map(|it| sheet.place(it, path)));
    }
    let known = engine.find(group.name).ok().map(|table| &engine[table]);
    let mut taken = vec!["rowid".into()];
    let fields = survey.samples.into_iter().enumerate().map(|(at, mut sample)| {
        sample.rows.resize(survey.rows, None);
        let column = column_for(&sample.header, at, known, &mut taken);
        types::guess(column, sample, &survey.marks)
    });
    let fields: Vec<_> = fields.collect();
    let key = known.map(|known| {
        let key = known.key().iter().map(|&column| {
            fields.iter().position(|it| it.column.name == known.columns[column].name)
        });
        key.collect::<Option<_>>().unwrap_or_default()
    });
    let mut files: Vec<_> = group.sheets.iter().map(|(.., place)| place.to_string()).collect();
    files.dedup();
    let (name, alias) = (group.name.into(), group.alias.map(String::from));
    is_whole.then(|| Table {
        name,
        alias,
        files,
        is_engines: known.is_some(),
        key: key.unwrap_or_default(),
        fields,
    })
}

/// The engine's column of this name, or else one of text under a name that is not `taken`.
fn column_for(
    header: &str,
    at: usize,
    known: Option<&TableSchema>,
    taken: &mut Vec<String>,
) -> Column {
    let engines = known
        .iter()
        .flat_map(|table| &table.columns)
        .find(|it| essence(&it.name) == essence(header));
    if let Some(column) = engines {
        return column.clone();
    }
    let wanted = match names::snake(header) {
        name if name.is_empty() => format!("column_{}", at + 1),
        name if name.starts_with(|c: char| c.is_ascii_digit()) => format!("column_{name}"),
        name => name,
    };
    let numbered = (2..).map(|number| format!("{wanted}_{number}"));
    let is_free = |name: &String| {
        !taken.contains(&essence(name)) && known.is_none_or(|it| it.column(name).is_none())
    };
    let name = std::iter::once(wanted.clone()).chain(numbered).find(is_free).unwrap_or_default();
    taken.push(essence(&name));
    let mut column = Column::plain(&name, Type::Text);
    column.writing.alias = (essence(header) != essence(&name)).then(|| header.into());
    column
}

impl<'a> Survey<'a> {
    fn add(
        &mut self,
        layout: &Layout<'a>,
        settings: ImportSettings,
        problems: &mut Vec<Problem>,
    ) -> Result<(), Problem> {
        let (sheet, homes) = (self.marks.len(), self.homes(layout, problems)?);
        self.marks.push([None; 2]);
        let (mut rows, mut cells, mut known) = (layout.body.clone(), Row::new(), HashMap::new());
        let home = |position: usize| homes.get(position).copied().flatten();
        while rows.next(&mut cells)?.is_some() {
            cells.retain(|(_, cell)| !cell.is_blank());
            if cells.iter().all(|(position, _)| home(*position).is_none())
                || (cells.len() > 1 && cells == layout.header)
            {
                continue;
            }
            for (home, cell) in
                cells.iter().filter_map(|(position, cell)| Some((home(*position)?, cell)))
            {
                let sample = &mut self.samples[home];
                let kind = (
                    discriminant(cell),
                    if let Raw::Exact(it) = cell { Some(discriminant(it)) } else { None },
                );
                let at =
                    *known.entry((home, kind, cell.shown().into_owned())).or_insert_with(|| {
                        sample.cells.push((sheet, cell.clone()));
                        sample.cells.len() as u32 - 1
                    });
                sample.rows.resize(self.rows, None);
                sample.rows.push(Some(at));
            }
            self.rows += 1;
            if self.rows * self.samples.len() > MOST_CELLS {
                return Err(over(format!("the table has over {MOST_CELLS} cells"))
                    .help("import a part of it, and add the rest afterwards"));
            }
        }
        let is_numeric =
            |&position: &usize| home(position).is_some_and(|it| self.samples[it].looks_numeric());
        let numeric: Vec<_> = (0..homes.len()).filter(is_numeric).collect();
        self.marks[sheet] = ['.', ','].map(decimal_judge(&layout.body, &numeric, settings));
        Ok(())
    }

    /// For each position in the sheet, the sample that takes its cells.
    fn homes(
        &mut self,
        layout: &Layout<'_>,
        problems: &mut Vec<Problem>,
    ) -> Result<Vec<Option<usize>>, Problem> {
        let mut homes = vec![None; layout.header.last().map_or(0, |(position, _)| position + 1)];
        let mut earlier: HashMap<_, _> = self
            .samples
            .iter()
            .enumerate()
            .rev()
            .map(|(at, it)| (essence(&it.header), at))
            .collect();
        let mut seen = HashSet::new();
        for (position, cell) in &layout.header {
            let header = cell.shown().split_whitespace().collect::<Vec<_>>().join(" ");
            let at = |problem: Problem| problem.row(layout.row).cell(Some(*position));
            if matches!(cell, Raw::Error(_)) || cell::is_error(&header) {
                return Err(at(cell::failed_formula(&header)));
            } else if header.starts_with('#') {
                let problem = Problem::new(
                    Code::Ignored,
                    format!("the column {header:?} is taken for a note, and left out"),
                );
                problems.push(at(problem
                    .help("to keep it, give it a name that does not start with #")
                    .warning()));
            } else if !seen.insert(header.clone()) {
                problems.push(at(Problem::new(
                    Code::Sheet,
                    format!("the header has {header:?} twice"),
                )
                .help("rename one of the two")));
            } else {
                homes[*position] = Some(earlier.remove(&essence(&header)).unwrap_or_else(|| {
                    self.samples.push(Sample { header, cells: Vec::new(), rows: Vec::new() });
                    self.samples.len() - 1
                }));
            }
        }
        match seen.is_empty() {
            true => {
                Err(Problem::new(Code::Sheet, "the header names no column but notes")
                    .row(layout.row))
            }
            false => Ok(homes),
        }
    }
}
