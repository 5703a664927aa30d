//! Reads an ODS workbook cell by cell.
//!
//! calamine fills the whole rectangle round a sheet's cells, and shows neither merged cells nor
//! errors.

use super::archive::{Archive, attribute};
use super::grid::{Budget, Grid, Merge};
use super::{Form, Raw, Sheet, damaged, is_note, protected};
use crate::limits::{MOST_CELL_BYTES, over};
use crate::sheet::date;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use rowcast_tables::{Code, Problem};
use std::io::BufRead;
use std::sync::Arc;

pub fn read(archive: &mut Archive<'_>) -> Result<Vec<Arc<Sheet>>, Problem> {
    archive.verify()?;
    let mut is_encrypted = false;
    archive.each_element("META-INF/manifest.xml", |it| {
        is_encrypted |= it.local_name().as_ref() == "encryption-data"
    })?;
    if is_encrypted {
        return Err(protected());
    }
    let mut parser = Parser { xml: archive.xml("content.xml")?, budget: Budget::default() };
    let (mut sheets, mut buffer, mut is_spreadsheet) = (Vec::new(), Vec::new(), false);
    loop {
        match parser.next(&mut buffer)? {
            Event::Start(element) if element.local_name().as_ref() == "spreadsheet" => {
                is_spreadsheet = true
            }
            Event::Start(element) if element.local_name().as_ref() == "table" && is_spreadsheet => {
                let name = attribute(&element, "name").unwrap_or_default();
                // A copy of a sheet in another file has a name such as `'file:///a.ods'#Sheet1`.
                if is_note(&name) || name.contains("'#") || name.is_empty() {
                    parser.skip(&element)?;
                } else {
                    let grid = parser.table().map_err(|problem| problem.sheet(Some(&name)))?;
                    sheets.push(Arc::new(Sheet::of_grid(Form::Workbook, name, grid)));
                }
            }
            Event::End(element) if element.local_name().as_ref() == "spreadsheet" => {
                return Ok(sheets);
            }
            Event::End(element) if element.local_name().as_ref() == "body" => {
                return Err(Problem::new(
                    Code::Workbook,
                    "the file is a document, and not a spreadsheet",
                ));
            }
            _ => {}
        }
    }
}

struct Parser<R> {
    xml: quick_xml::Reader<R>,
    budget: Budget,
}

/// A count such as `number-rows-repeated`, which is 1 unless it is given.
fn count(element: &BytesStart<'_>, name: &str) -> Result<u32, Problem> {
    attribute(element, name).map_or(Ok(1), |text| {
        let count = text.trim().parse::<u64>().ok().filter(|&count| count > 0);
        Ok(count
            .ok_or_else(|| damaged(format!("{name} is {text:?}")))?
            .try_into()
            .unwrap_or(u32::MAX))
    })
}

impl<R: BufRead> Parser<R> {
    fn next<'b>(&mut self, buffer: &'b mut Vec<u8>) -> Result<Event<'b>, Problem> {
        buffer.clear();
        match self.xml.read_event_into(buffer).map_err(damaged)? {
            Event::Eof => Err(damaged("its content is cut short")),
            event => Ok(event),
        }
    }

    fn skip(&mut self, element: &BytesStart<'_>) -> Result<(), Problem> {
        self.xml.read_to_end_into(element.name(), &mut Vec::new()).map(drop).map_err(damaged)
    }

    fn table(&mut self) -> Result<Grid, Problem> {
        let (mut grid, mut buffer) = (Grid::default(), Vec::new());
        // Of the row being read: its number, how often it stands, and its first cell in the grid.
        let (mut row, mut repeats, mut first, mut column) = (1u32, 1, 0, 0u32);
        loop {
            match self.next(&mut buffer)? {
                Event::Start(element) => match element.local_name().as_ref() {
                    "table-row" => {
                        (repeats, first, column) =
                            (count(&element, "number-rows-repeated")?, grid.len(), 0)
                    }
                    "table-cell" | "covered-table-cell" => {
                        column = self
                            .cell(&element, row, column, &mut grid)
                            .map_err(|it| it.row(row))?;
                    }
                    "shapes" => self.skip(&element)?,
                    _ => {}
                },
                Event::End(element) if element.local_name().as_ref() == "table-row" => {
                    grid.repeat_row(first, repeats - 1, &mut self.budget)?;
                    row = row.saturating_add(repeats);
                }
                Event::End(element) if element.local_name().as_ref() == "table" => return Ok(grid),
                _ => {}
            }
        }
    }

    /// Reads a cell and its repeats, and gives the column after them.
    fn cell(
        &mut self,
        element: &BytesStart<'_>,
        row: u32,
        column: u32,
        grid: &mut Grid,
    ) -> Result<u32, Problem> {
        let end = column.saturating_add(count(element, "number-columns-repeated")?);
        let spans =
            (count(element, "number-rows-spanned")?, count(element, "number-columns-spanned")?);
        if spans != (1, 1) {
            let (rows, columns) = (
                row..=row.saturating_add(spans.0 - 1),
                column..=column.saturating_add(spans.1 - 1),
            );
            grid.merges.push(Merge { rows, columns });
        }
        let shown = self.text()?;
        let value =
            |name| attribute(element, name).ok_or_else(|| damaged(format!("a cell has no {name}")));
        let is_error = element
            .try_get_attribute("calcext:value-type")
            .ok()
            .flatten()
            .is_some_and(|it| it.value == "error");
        let spelt;
        let raw = match attribute(element, "value-type").as_deref() {
            _ if is_error => Raw::Error(shown.as_deref().unwrap_or("#N/A")),
            Some("float" | "percentage" | "currency") => {
                Raw::Number(value("value")?.trim().parse().map_err(damaged)?)
            }
            Some("boolean") => {
                Raw::Truth(matches!(&*value("boolean-value")?.to_lowercase(), "true" | "1"))
            }
            Some(kind @ ("date" | "time")) => {
                spelt =
                    date::tidy(&value(if kind == "date" { "date-value" } else { "time-value" })?);
                Raw::Date(&spelt)
            }
            None if shown.is_none() && attribute(element, "formula").is_some() => Raw::NoResult,
            _ => match attribute(element, "string-value").filter(|it| !it.is_empty()).or(shown) {
                Some(text) if !text.is_empty() => Raw::Text(text.into()),
                _ => return Ok(end),
            },
        };
        (column..end).try_for_each(|column| grid.push(row, column, &raw, &mut self.budget))?;
        Ok(end)
    }

    /// The paragraphs up to the end of the open cell, if it has any. Its note and its drawings have
    /// paragraphs of their own.
    fn text(&mut self) -> Result<Option<String>, Problem> {
        let (mut text, mut buffer, mut depth) = (None::<String>, Vec::new(), 0);
        loop {
            match (self.next(&mut buffer)?, text.as_mut().filter(|_| depth > 0)) {
                (Event::Start(element), within) => {
                    match (element.local_name().as_ref(), within) {
                        ("p" | "h", None) => {
                            text = Some(text.map_or(String::new(), |text| text + "\n"))
                        }
                        ("s", Some(text)) => {
                            text.extend(std::iter::repeat_n(
                                ' ',
                                (count(&element, "c")? as usize).min(MOST_CELL_BYTES + 1),
                            ));
                        }
                        ("tab", Some(text)) => text.push('\t'),
                        ("line-break", Some(text)) => text.push('\n'),
                        ("annotation" | "frame" | "ruby-text", _) | (_, None) => {
                            self.skip(&element)?;
                            continue;
                        }
                        _ => {}
                    }
                    depth += 1;
                }
                (Event::End(_), None) => return Ok(text),
                (Event::End(_), Some(_)) => depth -= 1,
                (Event::Text(more), Some(text)) => *text += &more.xml10_content(),
                (Event::CData(more), Some(text)) => *text += &more.xml10_content(),
                (Event::GeneralRef(name), Some(text)) => {
                    match name.resolve_char_ref().map_err(damaged)? {
                        Some(letter) => text.push(letter),
                        None => {
                            *text += resolve_xml_entity(&name)
                                .ok_or_else(|| damaged("a cell has an unknown entity"))?
                        }
                    }
                }
                _ => {}
            }
            if text.as_ref().is_some_and(|text| text.len() > MOST_CELL_BYTES) {
                return Err(over("a cell is longer than 1 MiB"));
            }
        }
    }
}
