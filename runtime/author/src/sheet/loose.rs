//! Reads delimited text that is no part of a game, such as recorded input.

use crate::ImportSettings;
use crate::draft::Draft;
use crate::folder::read_file;
use crate::report::Report;
use crate::source::Sheet;
use crate::text::OR_DECLARE;
use rowcast_tables::{Cell, Code, Problem, Problems, TableSchema};
use std::path::Path;
use std::sync::Arc;

/// Gives `take` each sound row. A problem that `take` returns is placed at that row, in the column
/// that it names. Gives the warnings.
pub fn read_loose(
    path: &Path,
    table: &TableSchema,
    allows_other_columns: bool,
    mut take: impl FnMut(&[Cell<'_>]) -> Result<(), Problem>,
) -> Result<Problems, Problems> {
    let (mut draft, mut report) = (Draft::new(Arc::new(table.clone())), Report::default());
    let (name, settings) = (path.display().to_string(), ImportSettings::default());
    if let Some(sheet) =
        report.keep(Sheet::delimited(read_file(path)?, settings).map_err(|it| it.file(&name)))
    {
        super::read(&sheet, &name, settings, &mut draft, &mut report);
    }
    for row in (0..draft.len()).filter(|&row| draft.is_sound(row)) {
        let cells: Vec<_> = draft.cells(row).collect();
        if let Err(problem) = take(&cells) {
            let column = problem.place.column.as_deref().and_then(|name| table.column(name));
            report.push(draft.place(problem, row, column));
        }
    }
    let mut problems = Problems::default();
    let matters = |it: &Problem| !allows_other_columns || it.code != Code::UnknownColumn;
    problems.extend(report.finish().into_iter().filter(matters).map(|mut problem| {
        (problem.place.table, problem.place.key) = (None, None);
        if let Some(help) = &mut problem.help {
            help.truncate(help.find(OR_DECLARE).unwrap_or(help.len()));
        }
        problem
    }));
    if problems.has_errors() { Err(problems) } else { Ok(problems) }
}
