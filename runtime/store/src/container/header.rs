//! Judges a file by its first hundred bytes, before SQLite sees it.

use super::{FORMAT, FileKind};
use rowcast_tables::{Code, Problem};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

const MAGIC: &[u8] = b"SQLite format 3\0";
const LENGTH: usize = 100;

/// The endings of the files in which SQLite keeps changes that a database may not have yet.
pub const LOGS: [&str; 2] = ["-journal", "-wal"];

pub struct Header {
    pub bytes: u64,
    pub format: u32,
    pub has_log: bool,
}

pub fn beside(path: &Path, ending: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(ending);
    name.into()
}

/// The start of a file, and its size.
fn start_of(path: &Path) -> std::io::Result<(Vec<u8>, u64)> {
    let (found, mut start) = (std::fs::metadata(path)?, Vec::new());
    if found.is_dir() {
        return Err(std::io::Error::other("it is a folder"));
    }
    // Opening a pipe could wait for ever.
    if found.is_file() {
        File::open(path)?.take(LENGTH as u64).read_to_end(&mut start)?;
    }
    Ok((start, found.len()))
}

fn word(header: &[u8; LENGTH], at: usize) -> u32 {
    u32::from_be_bytes([header[at], header[at + 1], header[at + 2], header[at + 3]])
}

fn kind_in(header: &[u8; LENGTH]) -> Option<FileKind> {
    FileKind::ALL.into_iter().find(|it| it.application_id() == word(header, 68))
}

impl FileKind {
    /// What a file says that it is.
    pub fn of(path: &Path) -> Option<FileKind> {
        kind_in(start_of(path).ok()?.0.first_chunk().filter(|it| it.starts_with(MAGIC))?)
    }
}

/// Whether the file starts as a whole one of this kind, in a known format, does.
pub fn check(kind: FileKind, path: &Path) -> Result<Header, Problem> {
    let (start, bytes) = start_of(path).map_err(|error| Problem::io("read", path, error))?;
    let format = judge(kind, &start, bytes).map_err(|problem| problem.file(path.display()))?;
    let has_log = start[18] == 2 || LOGS.iter().any(|end| beside(path, end).is_file());
    Ok(Header { bytes, format, has_log })
}

fn judge(kind: FileKind, header: &[u8], size: u64) -> Result<u32, Problem> {
    let (noun, (code, help)) = (
        kind.noun(),
        match kind {
            FileKind::Pack => {
                (Code::NotAPack, "name a game's folder, or a file that `rowcast build` made")
            }
            FileKind::Patch => {
                (Code::NotAPatch, "name a mod's folder, or a file that `rowcast patch make` made")
            }
            FileKind::Save => (Code::NotASave, "name a file that a game, or `run --save`, wrote"),
        },
    );
    let foreign =
        |what: &str| Problem::new(code, format!("this is {what}, not a Rowcast {noun}")).help(help);
    if header.is_empty() {
        return Err(foreign("an empty file"));
    }
    if !header.starts_with(MAGIC) && !MAGIC.starts_with(header) {
        return Err(foreign("some other kind of file"));
    }
    let Some(header) = header.first_chunk::<LENGTH>() else {
        return Err(kind.damaged(format!("it is cut short at {size} bytes")));
    };
    match kind_in(header) {
        None => return Err(foreign("another program's SQLite database")),
        Some(other) if other != kind => return Err(foreign(&format!("a {}", other.noun()))),
        _ => {}
    }
    let page_size = match word(header, 16) >> 16 {
        1 => 65536,
        size => u64::from(size),
    };
    let expected = page_size * u64::from(word(header, 28));
    match word(header, 60) {
        0 => Err(kind.damaged("it states no format")),
        newer if newer > FORMAT => {
            let message =
                format!("the {noun} has format {newer}, and this Rowcast reads up to {FORMAT}");
            Err(Problem::new(Code::NewerFormat, message).help("update Rowcast"))
        }
        _ if size < expected => {
            Err(kind.damaged(format!("it is cut short at {size} of {expected} bytes")))
        }
        format => Ok(format),
    }
}
