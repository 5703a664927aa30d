//! Judges a file by its first hundred bytes, before SQLite sees it.

use super::{APPLICATION_ID, FORMAT};
use rowcast_tables::{Code, Problem};
use std::fs::File;
use std::io::Read;
use std::path::Path;

const MAGIC: &[u8] = b"SQLite format 3\0";
const LENGTH: usize = 100;

pub fn damaged(why: impl std::fmt::Display) -> Problem {
    Problem::new(Code::DamagedPack, format!("the pack is damaged: {why}"))
        .help("fetch it again, or make it again from its folder with `rowcast build`")
}

pub fn unreadable(error: rusqlite::Error) -> Problem {
    damaged(crate::sqlite::message(&error))
}

/// The file's size, if it starts as a whole pack of a known format does.
pub fn check(path: &Path) -> Result<u64, Problem> {
    let mut header = Vec::new();
    let read = |header| {
        let size = std::fs::metadata(path)?;
        // Opening a pipe could wait for ever.
        if size.is_file() {
            File::open(path)?.take(LENGTH as u64).read_to_end(header)?;
        }
        Ok::<_, std::io::Error>(size.len())
    };
    let size = read(&mut header).map_err(|error| Problem::io("read", path, error))?;
    judge(&header, size).map(|()| size).map_err(|problem| problem.file(path.display()))
}

fn judge(header: &[u8], size: u64) -> Result<(), Problem> {
    let foreign = |what: &str| {
        Problem::new(Code::NotAPack, format!("this is {what}, not a Rowcast pack"))
            .help("name a game's folder, or a file that `rowcast build` made")
    };
    if header.is_empty() {
        return Err(foreign("an empty file"));
    }
    if !header.starts_with(MAGIC) && !MAGIC.starts_with(header) {
        return Err(foreign("some other kind of file"));
    }
    let Some(header) = header.first_chunk::<LENGTH>() else {
        return Err(damaged(format!("it is cut short at {size} bytes")));
    };
    let word = |at: usize| {
        u32::from_be_bytes([header[at], header[at + 1], header[at + 2], header[at + 3]])
    };
    if word(68) != APPLICATION_ID {
        return Err(foreign("another program's SQLite database"));
    }
    match word(60) {
        0 => return Err(damaged("it states no format")),
        1..=FORMAT => {}
        newer => {
            let message =
                format!("the pack has format {newer}, and this Rowcast reads up to {FORMAT}");
            return Err(Problem::new(Code::NewerFormat, message).help("update Rowcast"));
        }
    }
    let page_size = match word(16) >> 16 {
        1 => 65536,
        size => u64::from(size),
    };
    let expected = page_size * u64::from(word(28));
    if size < expected {
        Err(damaged(format!("it is cut short at {size} of {expected} bytes")))
    } else {
        Ok(())
    }
}
