//! Rows under a header that are no data: notes, and what merely looks like one.

use crate::source::{Raw, Row};
use rowcast_tables::{Code, Problem};

const TOTALS: [&str; 12] = [
    "total",
    "totals",
    "grand total",
    "sum",
    "average",
    "summe",
    "gesamt",
    "totale",
    "итого",
    "合計",
    "合计",
    "总计",
];

/// Whether a row is a note. `first` is its first filled cell, and `is_prose` says whether that is
/// in a column of free text, where it may be a heading in Markdown.
pub fn is_note(first: &str, is_prose: bool, skipped: &[String]) -> bool {
    let first = first.trim();
    let is_marked = first.strip_prefix('#').is_some_and(|rest| rest.starts_with([' ', '#']));
    let is_listed = |word: &String| {
        word.strip_suffix('*').map_or(word == first, |start| first.starts_with(start))
    };
    (is_marked && !is_prose) || skipped.iter().any(is_listed)
}

pub fn is_total(first: &str) -> bool {
    first.len() < 20 && TOTALS.contains(&first.trim().trim_end_matches(':').to_lowercase().as_str())
}

/// Whether it starts as a comment does in some other program's files.
pub fn looks_like_note(first: &str) -> bool {
    ["#", "//", "```"].iter().any(|start| first.trim_start().starts_with(start))
}

pub fn first_filled<'r, 'a>(cells: &'r Row<'a>) -> Option<&'r (usize, Raw<'a>)> {
    cells.iter().find(|(_, cell)| !cell.is_blank())
}

/// The rows of one sheet that were read as data, and may not have been meant as that.
#[derive(Default)]
pub struct Suspects {
    rows: usize,
    commented: Vec<u32>,
    /// The last row, if it says that it is a total.
    total: Option<u32>,
}

impl Suspects {
    /// `first` is the row's first cell, unless that is no name.
    #[inline]
    pub fn meet(&mut self, number: u32, first: Option<&str>) {
        self.rows += 1;
        self.commented.extend(first.is_some_and(looks_like_note).then_some(number));
        self.total = first.is_some_and(is_total).then_some(number);
    }

    /// Where most rows start alike, that is how they are named.
    pub fn warnings(self) -> impl Iterator<Item = (Problem, u32)> {
        let warning = |what: &str, row| {
            let problem = Problem::new(
                Code::DoubtfulRow,
                format!("this row looks like {what}, but is read as data"),
            );
            (
                problem
                    .help("to leave it out, put # and a space before its key, or use @skip")
                    .warning(),
                row,
            )
        };
        let are_few = self.commented.len() * 2 <= self.rows;
        let notes = self
            .commented
            .into_iter()
            .filter(move |_| are_few)
            .map(move |row| warning("a note", row));
        notes.chain(self.total.filter(|_| self.rows > 2).map(|row| warning("a total", row)))
    }
}
