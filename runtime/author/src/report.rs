//! Gathers problems, so that one bad column cannot bury the rest under a million repeats.

use rowcast_tables::{Code, Problem, Problems};
use std::collections::HashMap;

const MOST_REPEATS: usize = 100;

/// A file, a column and a code.
type Kind = (Option<String>, Option<String>, Code);

#[derive(Default)]
pub struct Report {
    problems: Vec<Problem>,
    /// How many of each kind there were, and the position of the last one kept.
    repeats: HashMap<Kind, (usize, usize)>,
}

impl Report {
    pub fn push(&mut self, problem: Problem) {
        self.push_with(problem, |problem| problem);
    }

    /// `refine` adds what is costly to find, and runs only if the problem is kept.
    pub fn push_with(&mut self, problem: Problem, refine: impl FnOnce(Problem) -> Problem) {
        let kind = (problem.place.file.clone(), problem.place.column.clone(), problem.code);
        let (count, last) = self.repeats.entry(kind).or_default();
        *count += 1;
        if *count <= MOST_REPEATS {
            *last = self.problems.len();
            self.problems.push(refine(problem));
        }
    }

    pub fn keep<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.push(problem)).ok()
    }

    pub fn extend(&mut self, problems: impl IntoIterator<Item = Problem>) {
        problems.into_iter().for_each(|problem| self.push(problem));
    }

    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(Problem::is_error)
    }

    /// The problems by file and row, as a designer will work through them.
    pub fn finish(mut self) -> Problems {
        for (count, last) in self.repeats.into_values().filter(|(count, _)| *count > MOST_REPEATS) {
            self.problems[last].message += &format!(" (and {} more like it)", count - MOST_REPEATS);
        }
        self.problems.sort_by_cached_key(|it| (it.place.file.clone(), it.place.row, it.place.cell));
        let mut problems = Problems::default();
        problems.extend(self.problems);
        problems
    }
}
