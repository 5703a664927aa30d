//! Moves one table's rows from SQLite into arrays. For a big table, a second thread checks and
//! stores each batch of rows while this one reads the next.

use super::unreadable;
use crate::sqlite::to_cell;
use rowcast_tables::{Code, Problem, Sink, TableSchema, Type};
use rusqlite::Rows;
use rusqlite::types::ValueRef;
use std::ops::Range;
use std::sync::mpsc;
use std::thread;

/// Rows up to this many are not worth a thread.
const FEW_ROWS: usize = 4096;
const BATCH_BYTES: usize = 64 << 10;

pub fn scan(table: &TableSchema, mut rows: Rows<'_>, sink: &mut Sink<'_>) -> Result<(), Problem> {
    // Copying media through a batch would cost more than it gains.
    let has_blobs = table.columns.iter().any(|column| column.ty == Type::Blob);
    let mut count = 0;
    while let Some(row) = rows.next().map_err(unreadable)? {
        sink.push(|column| to_cell(row.get_ref(column).map_err(unreadable)?))?;
        count += 1;
        if count == FEW_ROWS
            && !has_blobs
            && thread::available_parallelism().is_ok_and(|it| it.get() > 1)
        {
            return in_batches(table.columns.len(), rows, sink);
        }
    }
    Ok(())
}

fn in_batches(width: usize, mut rows: Rows<'_>, sink: &mut Sink<'_>) -> Result<(), Problem> {
    // The batches go round: full ones to the helper, and used ones back.
    let ((give, full), (give_back, used)) = (mpsc::channel::<Batch>(), mpsc::channel());
    thread::scope(|scope| {
        let helper = thread::Builder::new().spawn_scoped(scope, move || {
            full.into_iter().try_for_each(|batch| {
                batch.store(width, sink)?;
                give_back.send(batch).ok();
                Ok(())
            })
        });
        let helper = helper
            .map_err(|error| Problem::new(Code::Io, format!("cannot start a thread: {error}")))?;
        let read = move || {
            for mut batch in [(); 4].map(|()| Batch::default()).into_iter().chain(used) {
                let has_more = batch.fill(width, &mut rows)?;
                if give.send(batch).is_err() || !has_more {
                    break;
                }
            }
            Ok(())
        };
        let read = read().map_err(unreadable);
        helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)).and(read)
    })
}

/// A cell whose bytes are in its batch.
enum Held {
    Null,
    Integer(i64),
    Real(f64),
    Text(Range<usize>),
    Blob(Range<usize>),
}

#[derive(Default)]
struct Batch {
    cells: Vec<Held>,
    bytes: Vec<u8>,
}

impl Batch {
    /// Whether there may be more rows.
    fn fill(&mut self, width: usize, rows: &mut Rows<'_>) -> rusqlite::Result<bool> {
        self.cells.clear();
        self.bytes.clear();
        while size_of_val(&self.cells[..]) + self.bytes.len() < BATCH_BYTES {
            let Some(row) = rows.next()? else {
                return Ok(false);
            };
            for column in 0..width {
                let mut keep = |bytes: &[u8]| {
                    self.bytes.extend_from_slice(bytes);
                    self.bytes.len() - bytes.len()..self.bytes.len()
                };
                self.cells.push(match row.get_ref(column)? {
                    ValueRef::Null => Held::Null,
                    ValueRef::Integer(integer) => Held::Integer(integer),
                    ValueRef::Real(real) => Held::Real(real),
                    ValueRef::Text(bytes) => Held::Text(keep(bytes)),
                    ValueRef::Blob(bytes) => Held::Blob(keep(bytes)),
                });
            }
        }
        Ok(true)
    }

    fn store(&self, width: usize, sink: &mut Sink<'_>) -> Result<(), Problem> {
        self.cells.chunks_exact(width).try_for_each(|row| {
            sink.push(|column| {
                to_cell(match &row[column] {
                    Held::Null => ValueRef::Null,
                    Held::Integer(integer) => ValueRef::Integer(*integer),
                    Held::Real(real) => ValueRef::Real(*real),
                    Held::Text(span) => ValueRef::Text(&self.bytes[span.clone()]),
                    Held::Blob(span) => ValueRef::Blob(&self.bytes[span.clone()]),
                })
            })
        })
    }
}
