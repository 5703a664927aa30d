//! Gathers problems, so that one bad column cannot bury the rest under a million repeats.

use rowcast_tables::{Code, Problem, Problems};
use std::collections::HashMap;

const MOST_OF_A_KIND: usize = 20;

/// A file, a sheet, a column and a code.
type Kind = ([Option<String>; 3], Code);

#[derive(Default)]
pub struct Report {
    problems: Vec<Problem>,
    /// Of each kind, the positions of those that were kept, and how many more there were.
    kinds: HashMap<Kind, (Vec<usize>, usize)>,
}

impl Report {
    pub fn push(&mut self, problem: Problem) {
        self.push_with(problem, |problem| problem);
    }

    /// `refine` adds what is costly to find, and runs only if the problem is kept. One that differs
    /// from an earlier one only in its row is noted on that.
    pub fn push_with(&mut self, problem: Problem, refine: impl FnOnce(Problem) -> Problem) {
        let place = &problem.place;
        let kind = ([&place.file, &place.sheet, &place.column].map(Clone::clone), problem.code);
        let (kept, more) = self.kinds.entry(kind).or_default();
        let is_same = |it: &Problem| it.message == problem.message && it.place.table == place.table;
        match kept.iter().find(|&&at| is_same(&self.problems[at])) {
            Some(&at) => {
                let first = &mut self.problems[at].place;
                let last = first.repeats.last().copied().or(first.row);
                first.repeats.extend(place.row.filter(|&row| Some(row) != last));
            }
            None if kept.len() == MOST_OF_A_KIND => *more += 1,
            None => {
                kept.push(self.problems.len());
                self.problems.push(refine(problem));
            }
        }
    }

    pub fn keep<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.push(problem)).ok()
    }

    pub fn extend(&mut self, problems: impl IntoIterator<Item = Problem>) {
        problems.into_iter().for_each(|problem| self.push(problem));
    }

    /// Adds what another report has grouped already.
    pub fn append(&mut self, problems: &[Problem]) {
        self.problems.extend_from_slice(problems);
    }

    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(Problem::is_error)
    }

    /// The problems by file and row, as a designer will work through them.
    pub fn finish(mut self) -> Problems {
        for (kept, more) in self.kinds.into_values().filter(|(_, more)| *more > 0) {
            self.problems[kept[MOST_OF_A_KIND - 1]].message +=
                &format!(" (and {more} more like it)");
        }
        for problem in &mut self.problems {
            let place = &mut problem.place;
            place.repeats.sort_unstable();
            place.repeats.dedup();
            place.repeats.retain(|&row| Some(row) != place.row);
        }
        self.problems.sort_by_cached_key(|Problem { place, .. }| {
            (place.file.clone(), place.sheet.clone(), place.row, place.cell)
        });
        let mut problems = Problems::default();
        problems.extend(self.problems);
        problems
    }
}
