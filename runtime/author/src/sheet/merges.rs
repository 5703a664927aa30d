//! The merges of a sheet, met row by row.

use super::header::Header;
use crate::source::Merge;
use rowcast_tables::{Code, Problem, column_letters};

pub struct Merges<'a> {
    pub left: &'a [Merge],
    /// The last row of any that has been reported.
    pub last_row: u32,
}

impl Merges<'_> {
    /// A problem for each new merge that takes in a cell of the table in this row.
    #[inline]
    pub fn reaching(&mut self, row: u32, header: &Header<'_>) -> Vec<Problem> {
        let mut problems = Vec::new();
        while let [Merge { rows, columns }, rest @ ..] = self.left
            && *rows.start() <= row
        {
            self.left = rest;
            let is_within = |&position: &usize| columns.contains(&(position as u32));
            if rows.contains(&row) && header.positions.iter().flatten().any(is_within) {
                self.last_row = self.last_row.max(*rows.end());
                let [from, to] = [(columns.start(), rows.start()), (columns.end(), rows.end())]
                    .map(|(&column, row)| format!("{}{row}", column_letters(column)));
                let problem =
                    Problem::new(Code::Merged, format!("the cells {from}:{to} are merged"))
                        .help("unmerge them, and give each its own value");
                problems.push(problem.row(*rows.start()).cell(Some(*columns.start() as usize)));
            }
        }
        problems
    }
}
