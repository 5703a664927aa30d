//! Writes one table as CSV.

use super::spelling::Speller;
use super::{Format, Table, file_name};

/// Its name and bytes. An engine's table that the game leaves alone has none.
pub fn file(table: &Table<'_>) -> Option<(String, Vec<u8>)> {
    let schema = &table.draft.schema;
    let rows = table.in_sheet.as_ref().filter(|rows| !rows.is_empty() || !schema.is_engines())?;
    let (mut out, speller) =
        (csv::Writer::from_writer(Vec::new()), Speller::new(schema, Format::Csv));
    // Writing to memory cannot fail.
    out.write_record(schema.written_columns().iter().map(|column| &column.name)).ok()?;
    for cells in rows.iter().filter_map(|&row| speller.row(table.draft, row)) {
        out.write_record(cells.iter().map(|cell| cell.shown().into_owned())).ok()?;
    }
    let mut bytes = out.into_inner().ok()?;
    // Excel takes a file for UTF-8 only if it has this mark.
    if !bytes.is_ascii() {
        bytes.splice(..0, "\u{feff}".bytes());
    }
    Some((file_name(&schema.name, "csv"), bytes))
}
