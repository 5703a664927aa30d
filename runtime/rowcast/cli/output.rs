//! Results go to standard output and messages to standard error. A closed pipe is no reason to
//! panic.

pub use rowcast_tables::counted;

use rowcast::{Cell, Problem};
use serde_json::Value;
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
