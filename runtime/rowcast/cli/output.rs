//! Results go to standard output and messages to standard error. A closed pipe is no reason to
//! panic.

use rowcast::Problem;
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
    for problem in problems {
        // There is nowhere left to report a failure to report.
        writeln!(io::stderr(), "{problem}\n").ok();
    }
}

/// Such as "1 error" or "2 errors".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
