//! A game's SQL: its files, cut into batches that can each run, and be remembered, by itself.

mod batch;
mod mend;
mod read_back;
mod run;

pub use batch::{Batch, batches};

use crate::ImportSettings;
use crate::memo::Print;
use crate::text::{decode, with_plain_newlines};
use rowcast_store::{Statement, statements, table_names_in};
use rowcast_tables::Problem;
use std::collections::BTreeSet;
use std::ops::Range;

#[derive(Default)]
pub struct SqlFile {
    path: String,
    text: String,
    stretches: Vec<Stretch>,
    /// Of what is no statement that a build can run.
    pub problems: Vec<Problem>,
    /// The names of the tables that may lack rows because of those.
    pub doubted: BTreeSet<String>,
}

/// Statements in a row that write one table and name the same ones.
struct Stretch {
    span: Range<usize>,
    line: u32,
    table: String,
    names: BTreeSet<String>,
    print: Print,
}

impl SqlFile {
    pub fn new(path: &str, bytes: Vec<u8>, settings: ImportSettings) -> SqlFile {
        let text = match decode(bytes.clone(), settings.encoding) {
            Ok(text) => with_plain_newlines(&text),
            Err(problem) => {
                let doubted = table_names_in(&String::from_utf8_lossy(&bytes));
                return SqlFile {
                    problems: vec![problem.file(path)],
                    doubted,
                    ..SqlFile::default()
                };
            }
        };
        let (mut stretches, mut problems, mut is_open) = (Vec::<Stretch>::new(), Vec::new(), false);
        for statement in statements(&text, 1) {
            match (statement, stretches.last_mut().filter(|_| is_open)) {
                (Err(problem), _) => {
                    problems.push(problem.file(path));
                    is_open = false;
                }
                (Ok(it), Some(last)) if last.table == it.table && last.names == it.names => {
                    last.span.end = it.span.end
                }
                (Ok(Statement { span, line, table, names, .. }), _) => {
                    stretches.push(Stretch { span, line, table, names, print: Print::default() });
                    is_open = true;
                }
            }
        }
        stretches
            .iter_mut()
            .for_each(|it| it.print = Print::of((path, it.line, &text[it.span.clone()])));
        SqlFile { path: path.into(), text, stretches, problems, doubted: BTreeSet::new() }
    }
}
