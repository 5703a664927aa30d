//! Reads each table of a SQLite database as a sheet, whose header is row 0.

use super::grid::{Budget, Grid};
use super::{Form, Raw, Sheet, is_note};
use rowcast_store::Database;
use rowcast_tables::{Code, Group, Problem};
use std::sync::Arc;

pub fn read(
    bytes: &[u8],
    companion: impl Fn(&str) -> Option<Vec<u8>>,
) -> Result<Vec<Arc<Sheet>>, Problem> {
    let companions =
        Database::COMPANIONS.into_iter().filter_map(|end| Some((end, companion(end)?)));
    let database = Database::open(bytes, &companions.collect::<Vec<_>>())?;
    let (mut sheets, mut budget) = (Vec::new(), Budget::default());
    for table in database.tables()?.into_iter().filter(|table| !is_note(&table.name)) {
        if table.is_view && Group::of(&table.name.to_lowercase()).is_some() {
            return Err(Problem::new(
                Code::Workbook,
                format!("{} is a view, and views are not read", table.name),
            )
            .help("make it a table, or move its SELECT into an INSERT in a .sql file"));
        } else if table.is_view {
            continue;
        }
        let declared = database.declared(&table.name).map_err(|it| it.table(&table.name))?;
        let (mut grid, mut row) = (Grid::default(), 0);
        let read = database.read(&table.name, &declared, |cells| {
            for (column, &cell) in (0..).zip(cells) {
                let name = cell.as_text().filter(|_| row == 0);
                grid.push(
                    row,
                    column,
                    &name.map_or(Raw::Exact(cell), |it| Raw::Text(it.into())),
                    &mut budget,
                )?;
            }
            row += 1;
            Ok(())
        });
        read.map_err(|problem| problem.table(&table.name))?;
        sheets.push(Arc::new(Sheet {
            declared: Some(declared),
            ..Sheet::of_grid(Form::Database, table.name, grid)
        }));
    }
    Ok(sheets)
}
