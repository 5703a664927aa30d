//! Splits delimited text into records.
//!
//! The `csv` crate skips blank lines, which a spreadsheet counts as rows, and lets a stray quote
//! swallow the rows after it without a word. This reader counts every row and refuses such a quote.

use super::{Raw, Row};
use crate::limits::MOST_COLUMNS;
use crate::text::with_plain_newlines;
use rowcast_tables::{Code, Problem};
use std::borrow::Cow;

#[derive(Clone)]
pub struct Records<'a> {
    rest: &'a str,
    pub delimiter: u8,
    /// The number, as a spreadsheet shows it, of the record last read.
    pub row: u32,
    /// How many cells it had, empty ones included.
    pub width: usize,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, delimiter: u8) -> Self {
        Records { rest: text, delimiter, row: 0, width: 0 }
    }

    /// A reading for each delimiter that the text may have.
    pub fn candidates(text: &'a str) -> Vec<Self> {
        match stated_delimiter(text) {
            Some((delimiter, rest)) => vec![Records::new(rest, delimiter)],
            None => b",;\t|".map(|delimiter| Records::new(text, delimiter)).into(),
        }
    }

    /// Reads the next record into `cells`. False at the end.
    pub fn next(&mut self, cells: &mut Row<'a>) -> Result<bool, Problem> {
        cells.clear();
        if self.rest.is_empty() {
            return Ok(false);
        }
        (self.row, self.width) = (self.row + 1, 0);
        loop {
            let cell = self.cell()?;
            if !cell.is_empty() {
                cells.push((self.width, Raw::Text(cell)));
            }
            self.width += 1;
            if self.width > MOST_COLUMNS {
                return Err(Problem::new(
                    Code::Limit,
                    format!("the row has over {MOST_COLUMNS} cells"),
                )
                .row(self.row));
            }
            if !self.pass_mark() {
                return Ok(true);
            }
        }
    }

    /// The same, with each cell as it is written, quotes and all. Gives the end of its line, which
    /// the last may lack.
    pub fn next_written(&mut self, cells: &mut Vec<&'a str>) -> Result<Option<&'a str>, Problem> {
        cells.clear();
        if self.rest.is_empty() {
            return Ok(None);
        }
        self.row += 1;
        loop {
            let start = self.rest;
            self.width = cells.len();
            self.cell()?;
            let (cell, after) = start.split_at(start.len() - self.rest.len());
            cells.push(cell);
            if !self.pass_mark() {
                return Ok(Some(&after[..after.len() - self.rest.len()]));
            }
        }
    }

    /// What has not been read.
    pub fn rest(&self) -> &'a str {
        self.rest
    }

    #[inline(always)]
    fn cell(&mut self) -> Result<Cow<'a, str>, Problem> {
        match self.rest.trim_start_matches(' ').strip_prefix('"') {
            Some(inside) if !self.starts_with_speech(inside) => {
                self.quoted(inside).map_err(|problem| problem.row(self.row).cell(Some(self.width)))
            }
            _ => Ok(self.plain().into()),
        }
    }

    /// Passes what ends a cell, and gives whether the record has another.
    #[inline(always)]
    fn pass_mark(&mut self) -> bool {
        let more = self.rest.strip_prefix(char::from(self.delimiter));
        let line = || {
            self.rest
                .strip_prefix("\r\r\n")
                .or(self.rest.strip_prefix("\r\n"))
                .or(self.rest.get(1..))
        };
        self.rest = more.or_else(line).unwrap_or_default();
        more.is_some()
    }

    /// Files of tabs are often written with no quoting, and then hold cells such as `"Halt!" he
    /// said`.
    fn starts_with_speech(&self, inside: &str) -> bool {
        let cell =
            || inside.split(['\t', '\n', '\r']).next().unwrap_or_default().replace("\"\"", "");
        self.delimiter == b'\t'
            && cell().split_once('"').is_some_and(|(_, after)| !after.trim().is_empty())
    }

    fn plain(&mut self) -> &'a str {
        let end = self
            .rest
            .bytes()
            .position(|byte| byte == self.delimiter || byte == b'\n' || byte == b'\r');
        let (cell, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
        self.rest = rest;
        cell
    }

    fn quoted(&mut self, inside: &'a str) -> Result<Cow<'a, str>, Problem> {
        let unclosed = || {
            Problem::new(Code::Sheet, "a quote opens this cell, and none closes it at its end")
                .help("inside a quoted cell, write each quote twice")
        };
        let mut end = inside.find('"').ok_or_else(unclosed)?;
        while inside[end + 1..].starts_with('"') {
            end += 2 + inside[end + 2..].find('"').ok_or_else(unclosed)?;
        }
        self.rest = &inside[end + 1..];
        if !self.plain().trim().is_empty() {
            return Err(unclosed());
        }
        let cell = &inside[..end];
        if self.delimiter == b'\t' && cell.contains('\t') && cell.contains(['\n', '\r']) {
            let message = "a quote opens this cell, and takes in the cells of other rows";
            return Err(
                Problem::new(Code::Sheet, message).help("if that is meant, save the sheet as CSV")
            );
        }
        Ok(if cell.contains(['"', '\r']) {
            with_plain_newlines(cell).replace("\"\"", "\"").into()
        } else {
            cell.into()
        })
    }
}

/// Excel's `sep=;` line, which it does not show as a row.
fn stated_delimiter(text: &str) -> Option<(u8, &str)> {
    let text = text.strip_prefix('"').unwrap_or(text);
    let stated =
        text.get(..4).filter(|start| start.eq_ignore_ascii_case("sep=")).map(|_| &text[4..])?;
    let delimiter =
        *stated.as_bytes().first().filter(|byte| byte.is_ascii() && !b"\r\n\"".contains(byte))?;
    let rest = stated.trim_start_matches(|c| c != '\n' && c != '\r');
    Some((delimiter, rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or_default()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<(u32, Vec<String>)>, Problem> {
        let (mut records, mut cells, mut all) = (Records::new(text, b','), Vec::new(), Vec::new());
        while records.next(&mut cells)? {
            all.push((records.row, cells.iter().map(|(_, cell)| cell.shown().into()).collect()));
        }
        Ok(all)
    }

    #[test]
    fn a_blank_line_is_a_row_and_a_line_within_a_cell_is_not() {
        let rows = read("a,\"b\r\n\"\"c\"\"\"\r\n\r\nd,").unwrap();
        assert_eq!(rows[0], (1, vec!["a".into(), "b\n\"c\"".into()]));
        assert_eq!(rows[2], (3, vec!["d".into()]));
    }

    #[test]
    fn a_stray_quote_cannot_swallow_the_next_row() {
        let problem = read("a,b\nc,\"d\ne,\"f\"\n").unwrap_err();
        assert_eq!((problem.place.row, problem.place.cell), (Some(2), Some(1)));
    }
}
