//! Gathers the cells of a table's sheets, column by column.

use super::inputs::Group;
use super::layout::{self, Layout, number_in};
use super::types::{self, Sample};
use super::{Table, asides, names};
use crate::ImportSettings;
use crate::limits::{MOST_CELLS, over};
use crate::report::Report;
use crate::sheet::decimal::Marks;
use crate::sheet::{cell, remarks};
use crate::source::{Raw, Row};
use crate::text::essence;
use rowcast_tables::{Catalogue, Code, Column, Problem, TableSchema, Type};
use std::collections::{HashMap, HashSet};
use std::mem::discriminant;

#[derive(Default)]
struct Survey<'a> {
    samples: Vec<Sample<'a>>,
    rows: usize,
    /// By sheet.
    marks: Vec<Marks<'a>>,
    skipped: Vec<String>,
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
    let declared =
        group.sheets.iter().find_map(|(sheet, ..)| sheet.declared.clone()).unwrap_or_default();
    let mut taken = vec!["rowid".into()];
    let fields = survey.samples.into_iter().enumerate().map(|(at, mut sample)| {
        sample.rows.resize(survey.rows, None);
        let column = column_for(&sample.header, at, known, &mut taken);
        sample.is_text = declared.texts.contains(&sample.header);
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
        skipped: survey.skipped,
        declared,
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
        _ if header.is_empty() => "row_key".into(),
        _ if header == "#" => "number".into(),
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
        let (sheet, homes) = (self.marks.len(), self.homes(layout, settings, problems)?);
        self.marks.push(Marks::default());
        let new: Vec<_> =
            asides::find(layout)?.into_iter().filter(|it| !self.skipped.contains(it)).collect();
        self.skipped.extend(new);
        let (mut rows, mut cells, mut known) = (layout.body.clone(), Row::new(), HashMap::new());
        let home = |position: usize| homes.get(position).copied().flatten();
        while rows.next(&mut cells)?.is_some() {
            cells.retain(|(_, cell)| !cell.is_blank());
            let is_note =
                |(_, first): &(_, Raw<'_>)| remarks::is_note(&first.shown(), true, &self.skipped);
            if cells.iter().all(|(position, _)| home(*position).is_none())
                || cells.first().is_some_and(is_note)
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
        self.marks[sheet] = Marks::of_sheet(&layout.body, numeric, settings.decimal);
        Ok(())
    }

    /// For each position in the sheet, the sample that takes its cells.
    fn homes(
        &mut self,
        layout: &Layout<'_>,
        settings: ImportSettings,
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
        // What programs write often has no name over its first column.
        let unnamed =
            layout.header[0].0.checked_sub(1).filter(|&it| layout.first_values(it).len() > 1);
        for (position, cell) in
            unnamed.map(|it| (it, Raw::Text("".into()))).iter().chain(&layout.header)
        {
            let header = cell.shown().split_whitespace().collect::<Vec<_>>().join(" ");
            let at = |problem: Problem| problem.row(layout.row).cell(Some(*position));
            if matches!(cell, Raw::Error(_)) || cell::is_error(&header) {
                return Err(at(cell::failed_formula(&header)));
            } else if header.starts_with('#') && !counts(&layout.first_values(*position)) {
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
                    let has_comma_numbers =
                        settings.decimal.is_some() || layout.body.delimiter() == Some(b';');
                    self.samples.push(Sample { header, has_comma_numbers, ..Sample::default() });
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

/// Over numbers, a `#` stands for the word.
fn counts(values: &[Raw<'_>]) -> bool {
    !values.is_empty() && values.iter().all(|value| number_in(value).is_some())
}
