//! Results go to standard output and messages to standard error. A closed pipe is no reason to
//! panic.

pub use rowcast_tables::counted;

use rowcast::{Cell, Problem};
use serde_json::{Value, json};
use std::io::{self, Write};
use std::path::Path;

pub fn say(text: impl std::fmt::Display) -> Result<(), Problem> {
    finished(writeln!(io::stdout(), "{text}"))
}

/// How writing results ended. A reader such as `head` that has had enough is not a failure.
pub fn finished(result: io::Result<()>) -> Result<(), Problem> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Problem::io("write", Path::new("standard output"), error))
        }
        _ => Ok(()),
    }
}

pub fn tell(problems: &[Problem]) {
    problems.iter().for_each(|problem| note(format_args!("{problem}\n")));
}

pub fn note(text: impl std::fmt::Display) {
    // There is nowhere left to report a failure to report.
    writeln!(io::stderr(), "{text}").ok();
}

pub fn cell_to_json(cell: Cell<'_>) -> Value {
    match cell {
        Cell::Null => Value::Null,
        Cell::Integer(integer) => integer.into(),
        Cell::Real(real) => real.into(),
        text_or_blob => text_or_blob.to_string().into(),
    }
}

/// A cell as a report shows it.
pub fn shown(cell: Cell<'_>) -> String {
    if cell.is_null() { "NULL".into() } else { cell.quoted() }
}

/// Tells the problems, and how many they are.
pub fn sum_up(path: &Path, problems: &[Problem]) -> Result<(), Problem> {
    tell(problems);
    let errors = problems.iter().filter(|problem| problem.is_error()).count();
    let (errors, warnings) =
        (counted(errors, "error"), counted(problems.len() - errors, "warning"));
    say(format_args!("{}: {errors}, {warnings}", path.display()))
}

pub fn to_json(problem: &Problem) -> Value {
    json!({
        "severity": problem.severity.name(),
        "code": problem.code.name(),
        "message": problem.message,
        "file": problem.place.file,
        "sheet": problem.place.sheet.as_ref().or(problem.place.table.as_ref()),
        "row": problem.place.row,
        "column": problem.place.column,
        "cell": problem.place.cell_name(),
        "table": problem.place.table,
        "repeats": problem.place.repeats,
        "key": problem.place.key,
        "help": problem.help,
    })
}
