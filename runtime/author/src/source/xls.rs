//! Reads an XLS workbook.

use super::convert::{merges, push};
use super::grid::{Budget, Grid};
use super::{Form, Raw, Sheet, damaged, is_note, protected};
use crate::limits::over;
use calamine::{Data, Range, Reader, SheetType, Xls, XlsError, XlsOptions};
use rowcast_tables::Problem;
use std::io::Cursor;
use std::sync::Arc;

/// calamine fills the whole rectangle round each sheet's cells as it opens the file.
const MOST_SPANNED_CELLS: usize = 8_000_000;

/// Whether a file is the container that XLS uses, as does an XLSX file with a password.
pub fn is_compound(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

pub fn read(bytes: &[u8]) -> Result<Vec<Arc<Sheet>>, Problem> {
    let mut options = XlsOptions::default();
    options.max_cells = MOST_SPANNED_CELLS;
    let mut book = Xls::new_with_options(Cursor::new(bytes), options)
        .map_err(|error| refusal(&error, bytes))?;
    let sheets = book
        .sheets_metadata()
        .iter()
        .filter(|it| it.typ == SheetType::WorkSheet && !is_note(&it.name));
    let names: Vec<_> = sheets.map(|sheet| sheet.name.clone()).collect();
    let mut budget = Budget::default();
    let mut read = |name: String| {
        let mut grid = Grid::default();
        grid.merges = merges(&book.merge_cells_by_sheet_name(&name).map_err(damaged)?);
        let values = book.worksheet_range(&name).map_err(damaged)?;
        let formulas = book.worksheet_formula(&name).map_err(damaged)?;
        for ((row, column), value) in used(&values) {
            match formulas
                .get_value((row, column))
                .filter(|it| !it.is_empty() && *value == Data::Float(0.0))
            {
                // Even among numbers, such a formula may have meant an empty cell.
                Some(formula) if formula.contains(",\"\"") => {
                    grid.push(row + 1, column, &Raw::NoResult, &mut budget)?
                }
                Some(_) => grid.push(row + 1, column, &Raw::ZeroOrText, &mut budget)?,
                None => push(&mut grid, row + 1, column, value, &mut budget)?,
            }
        }
        // A library that cannot calculate stores empty text, which a formula with no text in it
        // does not give.
        for (place, formula) in used(&formulas) {
            let is_empty = values.get_value(place).is_none_or(|it| it.to_string().is_empty());
            if is_empty
                && formula.contains(['+', '-', '*', '/', '^'])
                && !formula.contains(['"', '!'])
            {
                grid.push(place.0 + 1, place.1, &Raw::NoResult, &mut budget)?;
            }
        }
        Ok(Arc::new(Sheet::of_grid(Form::Workbook, name, grid)))
    };
    names.into_iter().map(&mut read).collect()
}

/// The filled cells, each with its row and column from 0.
fn used<T: calamine::CellType>(range: &Range<T>) -> impl Iterator<Item = ((u32, u32), &T)> {
    let (top, left) = range.start().unwrap_or_default();
    range
        .used_cells()
        .map(move |(row, column, cell)| ((top + row as u32, left + column as u32), cell))
}

fn refusal(error: &XlsError, bytes: &[u8]) -> Problem {
    let marker: Vec<_> = "EncryptedPackage".encode_utf16().flat_map(u16::to_le_bytes).collect();
    match error {
        XlsError::Password => protected(),
        XlsError::CellLimitExceeded { .. } => {
            over(format!("the sheets span over {MOST_SPANNED_CELLS} cells"))
                .help("delete any stray cell far from the data, or save the workbook as XLSX")
        }
        _ if bytes.windows(marker.len()).any(|window| window == marker) => protected(),
        other => damaged(other),
    }
}
