//! Fills a new pack, patch or save. Its bytes depend on its tables and rows alone.

use super::{Container, FORMAT, FileKind, Shape};
use crate::sqlite::{harden, in_memory, internal, message, quote, to_sql};
use rowcast_tables::{Cell, Digest, Hash, Problem};
use rusqlite::backup::Backup;
use rusqlite::{Connection, Statement};
use std::path::Path;
use std::time::Duration;

pub struct Writer {
    db: Connection,
    kind: FileKind,
    format: u32,
    digests: Vec<(String, Digest)>,
}

/// Takes one table's rows, in key order.
pub struct Filler<'a> {
    insert: Statement<'a>,
    digest: &'a mut Digest,
}

impl Filler<'_> {
    #[inline]
    pub fn push<'c>(&mut self, row: impl IntoIterator<Item = Cell<'c>>) -> rusqlite::Result<()> {
        for (column, cell) in row.into_iter().enumerate() {
            self.digest.push(cell);
            self.insert.raw_bind_parameter(column + 1, to_sql(cell))?;
        }
        self.insert.raw_execute().map(drop)
    }
}

impl Writer {
    pub fn in_memory(kind: FileKind, format: u32) -> Result<Writer, Problem> {
        in_memory().and_then(|db| Writer::start(db, kind, format)).map_err(internal)
    }

    /// The file must be empty, and is whole only once the writer has finished.
    pub fn on_disk(kind: FileKind, path: &Path) -> rusqlite::Result<Writer> {
        let db = Connection::open(path)?;
        harden(&db)?;
        Writer::start(db, kind, FORMAT)
    }

    fn start(db: Connection, kind: FileKind, format: u32) -> rusqlite::Result<Writer> {
        // Each table takes a page, and a patch or a save has many that are all but empty.
        let page_size = if kind == FileKind::Patch { 1024 } else { 4096 };
        db.execute_batch(&format!(
            "PRAGMA page_size = {page_size}; PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;
             BEGIN; PRAGMA application_id = {}; PRAGMA user_version = {format};
             CREATE TABLE rowcast_meta (key TEXT NOT NULL PRIMARY KEY, value TEXT NOT NULL) STRICT",
            kind.application_id()
        ))?;
        Ok(Writer { db, kind, format, digests: Vec::new() })
    }

    /// Runs one `CREATE TABLE`, and nothing else.
    pub fn create(&self, sql: &str) -> rusqlite::Result<()> {
        let tokens = crate::tokens::tokenize(sql);
        let is_plain =
            matches!(&tokens[..], [a, b, _, c, ..] if a.is("create") && b.is("table") && c.is("("));
        if is_plain {
            self.db.execute(sql, []).map(drop)
        } else {
            Err(rusqlite::Error::InvalidQuery)
        }
    }

    /// In UTC, to the millisecond.
    pub fn now(&self) -> rusqlite::Result<String> {
        self.db.query_row("SELECT strftime('%Y-%m-%d %H:%M:%f', 'now')", [], |row| row.get(0))
    }

    /// The tables that have been made.
    pub fn shapes(&self) -> rusqlite::Result<Vec<Shape>> {
        Shape::all_in(&self.db)
    }

    pub fn filler(&mut self, table: &str, width: usize) -> rusqlite::Result<Filler<'_>> {
        let insert = self.db.prepare(&insertion(table, width, 1))?;
        let (_, digest) = self.digests.push_mut((table.into(), Digest::default()));
        Ok(Filler { insert, digest })
    }

    /// Writes one whole table.
    pub fn fill<'c, R: IntoIterator<Item = Cell<'c>>>(
        &mut self,
        table: &str,
        width: usize,
        rows: impl IntoIterator<Item = R>,
    ) -> rusqlite::Result<()> {
        let mut filler = self.filler(table, width)?;
        rows.into_iter().try_for_each(|row| filler.push(row))
    }

    /// The same, with many rows to a statement: starting one costs as much as a short row does.
    pub fn fill_in_batches<'c, R: IntoIterator<Item = Cell<'c>>>(
        &mut self,
        table: &str,
        width: usize,
        rows: impl IntoIterator<Item = R>,
    ) -> rusqlite::Result<()> {
        const CELLS: usize = 256;
        let (count, mut rows) = (CELLS.div_ceil(width), rows.into_iter());
        let (_, digest) = self.digests.push_mut((table.into(), Digest::default()));
        let (mut batch, mut bound, mut prepared) = (Vec::new(), Vec::new(), None::<Statement<'_>>);
        loop {
            batch.clear();
            rows.by_ref().take(count).for_each(|row| batch.extend(row));
            if batch.is_empty() {
                return Ok(());
            }
            let insert = match prepared.take_if(|it| it.parameter_count() == batch.len()) {
                Some(same) => same,
                None => {
                    bound.clear();
                    self.db.prepare(&insertion(table, width, batch.len() / width))?
                }
            };
            let insert = prepared.insert(insert);
            for (at, &cell) in batch.iter().enumerate() {
                digest.push(cell);
                // A parameter keeps its value, and many columns are the same in most rows.
                if bound.get(at) != Some(&cell) {
                    insert.raw_bind_parameter(at + 1, to_sql(cell))?;
                }
            }
            insert.raw_execute()?;
            std::mem::swap(&mut batch, &mut bound);
        }
    }

    /// States the hash of the rows. `name` is what messages will call the result.
    pub fn finish(self, name: String) -> rusqlite::Result<Container> {
        let Writer { db, kind, format, digests } = self;
        let (names, digests): (Vec<_>, Vec<_>) = digests.into_iter().unzip();
        let hash = Hash::of_tables(names.iter().map(String::as_str).zip(digests));
        db.execute("INSERT INTO rowcast_meta VALUES ('content_hash', ?)", [hash.to_string()])?;
        db.execute_batch("COMMIT")?;
        let sql = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size";
        let bytes = db.query_row(sql, [], |row| row.get::<_, i64>(0))? as u64;
        Ok(Container { db, kind, name, bytes, format, _copy: None })
    }
}

/// A failure ends the whole file, so no statement needs a journal to undo it by.
fn insertion(table: &str, width: usize, rows: usize) -> String {
    let row = format!("({})", vec!["?"; width].join(", "));
    format!("INSERT OR FAIL INTO {} VALUES {}", quote(table), vec![row; rows].join(", "))
}

/// Has `write` make the file that replaces `target`, whole or not at all. It refuses to replace one
/// of Rowcast's files with one of another kind.
pub fn write_to(
    kind: FileKind,
    target: &Path,
    previous: Option<&Path>,
    write: impl FnOnce(&Path) -> rusqlite::Result<()>,
) -> Result<(), Problem> {
    if let Some(other) = FileKind::of(target).filter(|it| *it != kind) {
        let why = format!("the {} would replace a {}", kind.noun(), other.noun());
        return Err(Problem::io("write", target, why).help("give it a name of its own"));
    }
    crate::atomic::sweep_drafts(target);
    crate::atomic::replace_keeping(target, previous, |path| {
        write(path).map_err(|error| std::io::Error::other(message(&error)))
    })
}

impl Container {
    /// Writes it to `target`, and gives its size in bytes.
    pub(crate) fn save(&self, target: &Path) -> Result<u64, Problem> {
        write_to(self.kind, target, None, |path| {
            let mut file = Connection::open(path)?;
            file.execute_batch("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")?;
            Backup::new(&self.db, &mut file)?.run_to_completion(i32::MAX, Duration::ZERO, None)?;
            file.close().map_err(|(_, error)| error)
        })?;
        Ok(self.bytes)
    }
}
