//! Reads an XLSX workbook cell by cell.

use super::archive::{Archive, attribute};
use super::grid::{Budget, Grid};
use super::stored::{Part, Texts};
use super::{Form, Raw, Sheet, convert, damaged, is_note};
use crate::memo::Print;
use calamine::{Data, DataRef, Reader, SheetType, Xlsx};
use rowcast_tables::Problem;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::io::Cursor;
use std::sync::Arc;

type Book<'a> = Xlsx<Cursor<&'a [u8]>>;

/// What calamine does not show.
#[derive(Default)]
struct Outline {
    asks_to_recalculate: bool,
    /// The path of each sheet's part, by the sheet's name.
    parts: BTreeMap<String, String>,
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
                let target = attribute(element, "id").and_then(|id| targets.remove(&id));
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
    let (texts, styles, mut parts) = (
        Texts::read(archive)?,
        archive.spelling("xl/styles.xml").and_then(|it| archive.packed(&it)),
        HashMap::new(),
    );
    let mut seen = HashSet::new();
    for (name, path) in outline.parts.iter().filter(|(_, path)| seen.insert(*path)) {
        let known = earlier.iter().filter_map(|sheet| Some(&sheet.stored_as.as_ref()?.0));
        parts.extend(Part::read(archive, path, known)?.map(|part| (name, part)));
    }
    archive.verify()?;
    let mut book = Book::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets = book
        .sheets_metadata()
        .iter()
        .filter(|it| it.typ == SheetType::WorkSheet && !is_note(&it.name));
    let names: Vec<_> = sheets.map(|sheet| sheet.name.clone()).collect();

    let (mut budget, mut results) = (Budget::default(), Results::default());
    let (mut kept, mut grids) = (Vec::new(), Vec::new());
    for name in names {
        let stored_as = parts.remove(&name).zip(texts.as_ref()).map(|(part, texts)| {
            let rest = (styles, book.has_1904_epoch(), outline.asks_to_recalculate);
            let print = Print::of((&name, part.print(texts), rest));
            (part, print)
        });
        let print_of = |stored: &Option<(_, Print)>| stored.as_ref().map(|(_, print)| *print);
        let is_same = |it: &&Arc<Sheet>| {
            stored_as.is_some() && print_of(&it.stored_as) == print_of(&stored_as)
        };
        if let Some(same) = earlier.iter().find(is_same) {
            kept.push(Arc::new(Sheet { stored_as, ..Sheet::clone(same) }));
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
    grid.merges = convert::merges(&book.merge_cells_by_sheet_name(name).map_err(damaged)?);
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
            other => convert::push(&mut grid, row, column, &Data::from(other), budget)?,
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
