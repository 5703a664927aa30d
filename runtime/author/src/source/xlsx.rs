//! Reads an XLSX workbook cell by cell.

use super::archive::{Archive, attribute};
use super::grid::{Budget, Grid};
use super::{Form, Raw, Sheet, damaged, is_note, xls};
use crate::memo::Print;
use calamine::{Data, DataRef, Reader, SheetType, Xlsx};
use rowcast_tables::Problem;
use std::collections::HashMap;
use std::io::Cursor;
use std::sync::Arc;

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

/// What calamine does not show.
#[derive(Default)]
struct Outline {
    asks_to_recalculate: bool,
    /// The path of each sheet's part, by the sheet's name.
    parts: HashMap<String, String>,
}

impl Outline {
    fn read(archive: &mut Archive<'_>) -> Result<Outline, Problem> {
        let (mut outline, mut targets) = (Outline::default(), HashMap::new());
        archive.each_element("xl/_rels/workbook.xml.rels", |element| {
            targets.extend(attribute(element, "Id").zip(attribute(element, "Target")));
        })?;
        archive.each_element("xl/workbook.xml", |element| match element.local_name().as_ref() {
            "calcPr" => {
                let asks = attribute(element, "fullCalcOnLoad");
                outline.asks_to_recalculate = matches!(asks.as_deref(), Some("1" | "true"));
            }
            "sheet" => {
                let target = attribute(element, "id").and_then(|id| targets.get(&id));
                let part =
                    target.map(|it| it.strip_prefix('/').map_or(format!("xl/{it}"), String::from));
                outline.parts.extend(attribute(element, "name").zip(part));
            }
            _ => {}
        })?;
        Ok(outline)
    }
}

/// The formulas of a workbook that have a stored result.
#[derive(Default)]
struct Results {
    /// Those that hold 0 or empty text: the position of the sheet, the row and the column.
    blanks: Vec<(usize, u32, u32)>,
    has_other: bool,
}

/// A sheet whose part has not changed is taken from `earlier`.
pub fn read(
    bytes: &[u8],
    archive: &mut Archive<'_>,
    earlier: &[Arc<Sheet>],
) -> Result<Vec<Arc<Sheet>>, Problem> {
    let outline = Outline::read(archive)?;
    let mut book = Book::new(Cursor::new(bytes)).map_err(damaged)?;
    let shared = ["xl/sharedStrings.xml", "xl/styles.xml"].map(|part| archive.summary(part));
    let sheets = book
        .sheets_metadata()
        .iter()
        .filter(|it| it.typ == SheetType::WorkSheet && !is_note(&it.name));
    let names: Vec<_> = sheets.map(|sheet| sheet.name.clone()).collect();

    let (mut budget, mut results) = (Budget::default(), Results::default());
    let (mut kept, mut grids) = (Vec::new(), Vec::new());
    for name in names {
        let own = outline.parts.get(&name).and_then(|part| archive.summary(part));
        let stored_as = own.map(|own| {
            Print::of((&name, own, shared, book.has_1904_epoch(), outline.asks_to_recalculate))
        });
        if let Some(same) =
            earlier.iter().find(|it| stored_as.is_some() && it.stored_as == stored_as)
        {
            kept.push(same.clone());
            continue;
        }
        let counted = (results.blanks.len(), std::mem::take(&mut results.has_other));
        let grid = sheet(&mut book, &name, grids.len(), &mut results, &mut budget)
            .map_err(|it| it.sheet(Some(&name)))?;
        // What a formula's 0 means depends on the other sheets, so such a sheet is always read.
        let has_formulas = results.has_other || results.blanks.len() > counted.0;
        results.has_other |= counted.1;
        grids.push((
            name,
            grid,
            stored_as.filter(|_| !(has_formulas && outline.asks_to_recalculate)),
        ));
    }
    // A library that cannot calculate writes 0 or nothing for every result, and leaves the rest to
    // Excel.
    if outline.asks_to_recalculate && !results.has_other {
        for (sheet, row, column) in results.blanks {
            grids[sheet].1.push(row, column, &Raw::NoResult, &mut budget)?;
        }
    }
    let read = grids.into_iter().map(|(name, grid, stored_as)| Sheet {
        stored_as,
        ..Sheet::of_grid(Form::Workbook, name, grid)
    });
    kept.extend(read.map(Arc::new));
    // The order must not depend on which sheets were kept.
    kept.sort_by_key(|sheet| {
        book.sheets_metadata().iter().position(|it| Some(&it.name) == sheet.name.as_ref())
    });
    Ok(kept)
}

fn sheet(
    book: &mut Book<'_>,
    name: &str,
    position: usize,
    results: &mut Results,
    budget: &mut Budget,
) -> Result<Grid, Problem> {
    let mut grid = Grid::default();
    grid.merges = xls::merges(&book.merge_cells_by_sheet_name(name).map_err(damaged)?);
    let mut cells = book.worksheet_cells_reader(name).map_err(damaged)?;
    while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
        let (row, column) = (cell.pos.0.saturating_add(1), cell.pos.1);
        if cell.formula.is_some() {
            match &cell.value {
                DataRef::Empty => grid.push(row, column, &Raw::NoResult, budget)?,
                value if is_blank(value) => results.blanks.push((position, row, column)),
                _ => results.has_other = true,
            }
        }
        match cell.value {
            DataRef::SharedString(text) => {
                grid.push(row, column, &Raw::Text(text.into()), budget)?
            }
            other => xls::push(&mut grid, row, column, &Data::from(other), budget)?,
        }
    }
    Ok(grid)
}

fn is_blank(result: &DataRef<'_>) -> bool {
    match result {
        DataRef::Float(number) => *number == 0.0,
        DataRef::DateTime(date) => date.as_f64() == 0.0,
        DataRef::String(text) => text.is_empty(),
        _ => false,
    }
}
