//! The one form of every error and warning: a code, a message, a place and a mend.

use crate::{Code, nearest};
use std::fmt;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

/// Where a problem is, as far as is known.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    pub file: Option<String>,
    /// The sheet of a workbook.
    pub sheet: Option<String>,
    pub table: Option<String>,
    /// The row number that a spreadsheet shows, or a text file's line.
    pub row: Option<u32>,
    /// Whether `row` is a line of SQL that wrote the table.
    pub is_line: bool,
    /// The cell's position in its row, from 0.
    pub cell: Option<u32>,
    pub key: Option<String>,
    pub column: Option<String>,
    /// The other rows of the same sheet that have this very problem.
    pub repeats: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub place: Box<Place>,
    pub help: Option<String>,
}

impl Problem {
    pub fn new(code: Code, message: impl Into<String>) -> Problem {
        Problem {
            severity: Severity::Error,
            code,
            message: message.into(),
            place: Box::default(),
            help: None,
        }
    }

    /// A failure to `verb` the file, as in "cannot read".
    pub fn io(verb: &str, path: &Path, error: impl fmt::Display) -> Problem {
        Problem::new(Code::Io, format!("cannot {verb}: {error}")).file(path.display())
    }

    pub fn warning(mut self) -> Self {
        self.severity = Severity::Warning;
        self
    }

    pub fn file(mut self, file: impl fmt::Display) -> Self {
        self.place.file = Some(file.to_string());
        self
    }

    pub fn sheet(mut self, sheet: Option<&str>) -> Self {
        self.place.sheet = sheet.map(String::from);
        self
    }

    pub fn line(mut self, line: u32) -> Self {
        self.place.is_line = true;
        self.row(line)
    }

    pub fn table(mut self, table: &str) -> Self {
        self.place.table = Some(table.into());
        self
    }

    pub fn row(mut self, row: u32) -> Self {
        self.place.row = Some(row);
        self
    }

    pub fn cell(mut self, position: Option<usize>) -> Self {
        self.place.cell = position.map(|position| position as u32);
        self
    }

    pub fn key(mut self, key: String) -> Self {
        self.place.key = Some(key).filter(|key| !key.is_empty());
        self
    }

    pub fn column(mut self, column: &str) -> Self {
        self.place.column = Some(column.into());
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Offers the nearest of `names` as the mend, if one is near enough to be a slip.
    pub fn suggest<'a>(self, wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(wrong, names) {
            Some(name) => self.help(format!("did you mean {name:?}?")),
            None => self,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// A column as spreadsheets name it: 0 is `A`.
pub fn column_letters(position: u32) -> String {
    let letter = char::from(b'A' + (position % 26) as u8);
    match position / 26 {
        0 => letter.into(),
        rest => format!("{}{letter}", column_letters(rest - 1)),
    }
}

impl Place {
    /// Such as `D7`, if it is a cell of a sheet.
    pub fn cell_name(&self) -> Option<String> {
        Some(format!("{}{}", column_letters(self.cell?), self.row?))
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_plain = |table: &&String| self.file.as_ref().is_some_and(|it| it.contains(*table));
        let within = match &self.sheet {
            Some(sheet) => Some(format!("sheet {sheet}")),
            None => self.table.as_ref().filter(|it| !is_plain(it)).map(|it| format!("table {it}")),
        };
        let noun =
            if within.is_none() && self.table.is_none() || self.is_line { "line" } else { "row" };
        let spot = self.row.map(|row| match self.cell_name() {
            Some(cell) => format!("cell {cell}"),
            None => format!("{noun} {row}"),
        });
        let outer: Vec<_> = [self.file.clone(), within, spot].into_iter().flatten().collect();
        let inner: Vec<_> = [("row", &self.key), ("column", &self.column)]
            .into_iter()
            .filter_map(|(label, name)| {
                Some(format!("{label} {}", crate::Cell::Text(name.as_ref()?).quoted()))
            })
            .collect();
        f.write_str(&outer.join(", "))?;
        if !inner.is_empty() {
            write!(f, " ({})", inner.join(", "))?;
        }
        const LISTED: usize = 8;
        let rows: Vec<_> = self.repeats.iter().take(LISTED).map(u32::to_string).collect();
        match self.repeats.len() {
            0 => Ok(()),
            1 => write!(f, ", and {noun} {}", rows[0]),
            2..=LISTED => write!(f, ", and {noun}s {}", rows.join(", ")),
            count => write!(f, ", and {count} more {noun}s: {}, ...", rows.join(", ")),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}[{}]: {}", self.severity.name(), self.code.name(), self.message)?;
        if *self.place != Place::default() {
            write!(f, "\n  {}", self.place)?;
        }
        match &self.help {
            Some(help) => write!(f, "\n  help: {help}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Problem {}

/// All the problems of one run, in the order in which they were found.
#[derive(Clone, Debug, Default)]
pub struct Problems(Vec<Problem>);

impl Problems {
    pub fn push(&mut self, problem: Problem) {
        self.0.push(problem);
    }

    pub fn has_errors(&self) -> bool {
        self.0.iter().any(Problem::is_error)
    }

    /// Keeps the error, if `result` is one.
    pub fn keep<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.push(problem)).ok()
    }
}

impl std::ops::Deref for Problems {
    type Target = [Problem];

    fn deref(&self) -> &[Problem] {
        &self.0
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Problems(vec![problem])
    }
}

impl FromIterator<Problem> for Problems {
    fn from_iter<I: IntoIterator<Item = Problem>>(problems: I) -> Self {
        Problems(problems.into_iter().collect())
    }
}

impl Extend<Problem> for Problems {
    fn extend<I: IntoIterator<Item = Problem>>(&mut self, problems: I) {
        self.0.extend(problems);
    }
}

impl IntoIterator for Problems {
    type Item = Problem;
    type IntoIter = std::vec::IntoIter<Problem>;

    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts: Vec<_> = self.0.iter().map(Problem::to_string).collect();
        f.write_str(&texts.join("\n\n"))
    }
}

impl std::error::Error for Problems {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_problem_names_its_cell_as_a_spreadsheet_does() {
        let problem = Problem::new(Code::UnknownKey, "no shot is called \"plasma_blot\"")
            .file("tables/db_weapon.csv")
            .table("db_weapon")
            .row(7)
            .cell(Some(27))
            .key("rifle".into())
            .column("shot")
            .suggest("plasma_blot", ["rocket", "plasma_bolt"]);
        let expected = "error[unknown-key]: no shot is called \"plasma_blot\"\n  \
            tables/db_weapon.csv, cell AB7 (row \"rifle\", column \"shot\")\n  \
            help: did you mean \"plasma_bolt\"?";
        assert_eq!(problem.to_string(), expected);
    }
}
