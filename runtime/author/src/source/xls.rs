//! Reads an XLS workbook, and turns calamine's cells into ours.

use super::grid::{Budget, Grid, Merge};
use super::{Form, Raw, Sheet, damaged, is_note, protected};
use crate::limits::over;
use crate::sheet::date;
use calamine::{Data, Dimensions, Range, Reader, SheetType, Xls, XlsError, XlsOptions};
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

pub fn merges(blocks: &[Dimensions]) -> Vec<Merge> {
    let merge = |Dimensions { start, end }: &Dimensions| Merge {
        rows: start.0.saturating_add(1)..=end.0.saturating_add(1),
        columns: start.1..=end.1,
    };
    blocks.iter().map(merge).collect()
}

pub fn push(
    grid: &mut Grid,
    row: u32,
    column: u32,
    data: &Data,
    budget: &mut Budget,
) -> Result<(), Problem> {
    let text;
    let raw = match data {
        Data::Empty => return Ok(()),
        Data::Int(integer) => Raw::Number(*integer as f64),
        Data::Float(real) => Raw::Number(*real),
        Data::String(text) => Raw::Text(text.into()),
        Data::Bool(truth) => Raw::Truth(*truth),
        Data::Error(error) => {
            text = error.to_string();
            Raw::Error(&text)
        }
        Data::DateTime(moment) => {
            const LAST_DAY: f64 = 2_958_465.0;
            text = match moment.as_f64() {
                days if moment.is_duration() || !(1.0..=LAST_DAY).contains(&days) => {
                    date::of_seconds(days * 86_400.0)
                }
                days => {
                    let (year, month, day, ..) = moment.to_ymd_hms_milli();
                    date::tidy(&format!(
                        "{year:04}-{month:02}-{day:02} {}",
                        date::of_seconds((days.fract() * 86_400.0).min(86_399.999))
                    ))
                }
            };
            Raw::Date(&text)
        }
        Data::DateTimeIso(iso) | Data::DurationIso(iso) => {
            text = date::tidy(iso);
            Raw::Date(&text)
        }
    };
    grid.push(row, column, &raw, budget)
}
