//! What packs, patches and saves share: each is a plain SQLite file with a kind, a format and a
//! hash of its rows.

mod header;
mod shape;
mod writer;

pub use shape::Shape;
pub use writer::{Writer, write_to};

use crate::sqlite::{harden, message, set_deadline};
use rowcast_tables::{Code, Digest, Hash, Problem};
use rusqlite::{Connection, OpenFlags};
use std::path::Path;
use std::time::Duration;

/// The format of the files and game folders that this build writes, and the newest that it reads.
pub const FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    Pack,
    Patch,
    Save,
}

impl FileKind {
    const ALL: [FileKind; 3] = [FileKind::Pack, FileKind::Patch, FileKind::Save];

    pub fn noun(self) -> &'static str {
        ["pack", "patch", "save"][self as usize]
    }

    /// It is at offset 68 of the file.
    fn application_id(self) -> u32 {
        u32::from_be_bytes(*[b"RCPK", b"RCPA", b"RCSV"][self as usize])
    }

    pub(crate) fn damaged(self, why: impl std::fmt::Display) -> Problem {
        let (code, help) = match self {
            FileKind::Pack => (
                Code::DamagedPack,
                "fetch it again, or make it again from its folder with `rowcast build`",
            ),
            FileKind::Patch => {
                (Code::DamagedPatch, "fetch it again, or make it again with `rowcast patch make`")
            }
            FileKind::Save => {
                (Code::DamagedSave, "load another; a slot keeps the save before it as .previous")
            }
        };
        Problem::new(code, format!("the {} is damaged: {why}", self.noun())).help(help)
    }

    pub(crate) fn unreadable(self, error: rusqlite::Error) -> Problem {
        self.damaged(message(&error))
    }
}

/// One that is open, on disk or in memory. Dropping it closes the file.
pub struct Container {
    pub(crate) db: Connection,
    pub(crate) kind: FileKind,
    /// What messages call it.
    pub(crate) name: String,
    pub(crate) bytes: u64,
    pub(crate) format: u32,
    /// Holds the copy that is open in place of the file.
    _copy: Option<tempfile::TempDir>,
}

impl Container {
    /// Never writes to the file, or beside it.
    pub(crate) fn open(kind: FileKind, path: &Path) -> Result<Container, Problem> {
        let header::Header { bytes, format, has_log } = header::check(kind, path)?;
        let failed = |error| Problem::io("read", path, error);
        // An absolute path cannot be taken for a `file:` URI.
        let mut real = std::path::absolute(path).map_err(failed)?;
        let (mut flags, mut copy) = (OpenFlags::SQLITE_OPEN_READ_ONLY, None);
        // SQLite must write to play a log that another program has left.
        if has_log {
            let inside = copy.insert(tempfile::tempdir().map_err(failed)?).path().join("copy");
            std::fs::write(&inside, std::fs::read(&real).map_err(failed)?).map_err(failed)?;
            for end in header::LOGS {
                std::fs::copy(header::beside(&real, end), header::beside(&inside, end)).ok();
            }
            (real, flags) = (inside, OpenFlags::SQLITE_OPEN_READ_WRITE);
        }
        let db = Connection::open_with_flags(real, flags | OpenFlags::SQLITE_OPEN_NO_MUTEX)
            .and_then(|db| harden(&db).map(|()| db))
            .map_err(|error| kind.unreadable(error).file(path.display()))?;
        let name = path.display().to_string();
        let mut opened = Container { db, kind, name, bytes, format, _copy: copy };
        opened.allow_a_reading()?;
        Ok(opened)
    }

    /// Sets a deadline that only a hostile file can miss.
    pub(crate) fn allow_a_reading(&mut self) -> Result<(), Problem> {
        const SLOWEST_BYTES_A_SECOND: u64 = 200_000;
        let allowed = Duration::from_secs(30 + self.bytes / SLOWEST_BYTES_A_SECOND);
        set_deadline(&mut self.db, allowed).map_err(|it| self.unreadable(it))
    }

    pub(crate) fn unreadable(&self, error: rusqlite::Error) -> Problem {
        self.kind.unreadable(error).file(&self.name)
    }

    pub(crate) fn damaged(&self, why: impl std::fmt::Display) -> Problem {
        self.kind.damaged(why).file(&self.name)
    }

    /// The rows of a statement, each as `read` makes it.
    pub(crate) fn all<T>(
        &self,
        sql: &str,
        read: impl FnMut(&rusqlite::Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>, Problem> {
        let run = || -> rusqlite::Result<Vec<T>> {
            self.db.prepare(sql)?.query_map([], read)?.take(self.most_rows()).collect()
        };
        run().map_err(|it| self.unreadable(it))
    }

    /// Damaged pages can lead to one row many times over. A true row takes some bytes.
    fn most_rows(&self) -> usize {
        (self.bytes as usize).max(64 << 20) / 4
    }

    pub(crate) fn stated_hash(&self) -> Result<String, Problem> {
        let sql = "SELECT value FROM rowcast_meta WHERE key = 'content_hash'";
        self.db.query_row(sql, [], |row| row.get(0)).map_err(|it| self.unreadable(it))
    }

    /// The hash of every table but `rowcast_meta`.
    pub(crate) fn hash(&self) -> Result<Hash, Problem> {
        let (shapes, mut digests) = (self.shapes()?, Vec::new());
        for shape in &shapes {
            let mut digest = Digest::default();
            self.each_row(shape, |cells| {
                cells.iter().for_each(|&cell| digest.push(cell));
                Ok(())
            })?;
            digests.push((&*shape.name, digest));
        }
        Ok(Hash::of_tables(digests))
    }

    /// Its hash, if that is the one that it states.
    pub(crate) fn verify(&self) -> Result<String, Problem> {
        let stated = self.stated_hash()?;
        if self.hash()?.to_string() == stated { Ok(stated) } else { Err(self.mismatch()) }
    }

    pub(crate) fn mismatch(&self) -> Problem {
        self.damaged("its rows do not match its content hash, so it was changed after it was made")
    }
}
