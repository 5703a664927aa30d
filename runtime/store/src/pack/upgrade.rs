//! Brings a pack of an earlier format to today's, in memory.

use super::{Pack, PackWriter};
use crate::container::{FileKind, Writer};
use crate::format::{Formats, steps_after};
use rowcast_tables::{Cell, Problem, Value};

impl Pack {
    /// The file stays as it is.
    pub(super) fn upgrade(&mut self, formats: &Formats) -> Result<(), Problem> {
        let steps = steps_after(&formats.steps, self.file.format);
        let Some(last) = steps.last() else {
            return Ok(());
        };
        self.file.verify()?;
        let (file, unreadable) = (&self.file, |error| self.file.unreadable(error));
        let mut writer = Writer::in_memory(FileKind::Pack, file.format)?;
        for shape in file.shapes()? {
            writer.create(&shape.sql).map_err(unreadable)?;
            let mut filler = writer.filler(&shape.name, shape.columns.len()).map_err(unreadable)?;
            file.each_row(&shape, |row| filler.push(row.iter().copied()).map_err(unreadable))?;
        }
        let mut copy = Pack::of(writer.finish(file.name.clone()).map_err(unreadable)?);
        copy.file.allow_a_reading()?;
        steps
            .iter()
            .try_for_each(|it| copy.file.db.execute_batch(&it.pack_sql))
            .map_err(unreadable)?;

        let (catalogue, shapes) = (copy.catalogue(formats)?, copy.file.shapes()?);
        let mut writer = PackWriter::new(&catalogue, last.format)?;
        for (table, schema) in catalogue.fixed() {
            let mut rows: Vec<Vec<_>> = Vec::new();
            if let Some(shape) = shapes.iter().find(|it| it.name == schema.name) {
                let columns: Vec<_> =
                    schema.columns.iter().map(|it| (shape.column(&it.name), it)).collect();
                copy.file.each_row(shape, |row| {
                    let cells =
                        columns.iter().map(|(at, it)| at.map_or(it.default.cell(), |at| row[at]));
                    rows.push(cells.map(Cell::to_value).collect());
                    Ok(())
                })?;
            }
            rows.sort_by_cached_key(|row| {
                schema.key().iter().map(|&it| row[it].clone()).collect::<Vec<_>>()
            });
            let written = writer.table(table, rows.iter().map(|row| row.iter().map(Value::cell)));
            written.map_err(|it| file.damaged(it.message).table(&schema.name))?;
        }
        let upgraded = writer.finish(file.name.clone())?.file;
        self.stored = Some(std::mem::replace(&mut self.file, upgraded));
        Ok(())
    }

    /// The pack as its file has it, in whatever format that is.
    pub fn into_stored(self) -> Pack {
        Pack::of(self.stored.unwrap_or(self.file))
    }
}
