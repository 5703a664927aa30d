//! Keeps copies of all a world's rows elsewhere, by sending only the cells that have changed. Both
//! ends hold the same content, so references travel as indices.
//!
//! Each message ends with the hash of a run of the world's own rows. The runs go round all the
//! tables, so that a copy that has gone astray is found at a cost that does not grow with the
//! world.

use super::Information;
use super::bytes::{Form, put_count, take_array, take_count};
use super::history::History;
use super::wire::Layout;
use crate::{Cell, Code, Content, Digest, Problem, TableId};
use std::sync::Arc;

/// A run of rows has about so many cells.
const AUDITED_CELLS: usize = 1024;

/// The INFORMATION tables, and the forms of their columns.
struct Layouts {
    content: Arc<Content>,
    tables: Vec<(TableId, Vec<Form>)>,
}

/// A table's place among the layouts, and a row's position in it.
type Spot = (usize, usize);

impl Layouts {
    fn new(content: Arc<Content>) -> Layouts {
        let tables = content
            .catalogue()
            .information()
            .map(|(table, schema)| (table, Form::all(&content, schema)));
        Layouts { tables: tables.collect(), content }
    }

    fn get(&self, at: usize) -> Option<(TableId, Layout<'_>)> {
        let (table, forms) = self.tables.get(at)?;
        Some((*table, Layout { schema: &self.content.catalogue()[*table], forms }))
    }

    /// The hash of the run that starts here, and where the next starts.
    fn audit(&self, info: &Information, (mut at, mut row): Spot) -> ([u8; 8], Spot) {
        let (mut digest, mut cells) = (Digest::default(), 0);
        while let Some((table, forms)) = self.tables.get(at).filter(|_| cells < AUDITED_CELLS) {
            match info.table(*table).row_at(row) {
                Some(stored) => {
                    (0..forms.len()).for_each(|it| digest.push(stored.stored(it)));
                    (row, cells) = (row + 1, cells + forms.len());
                }
                None => {
                    digest.push(Cell::Integer(info.row_count(*table) as i64));
                    (at, row) = (at + 1, 0);
                }
            }
        }
        let hash = digest.finish().bytes();
        (std::array::from_fn(|it| hash[it]), (at % self.tables.len(), row))
    }
}

pub struct Feed {
    layouts: Layouts,
    /// The rows as its followers have them.
    copy: Information,
    /// The world's stamp of each table, when that was last sent.
    stamps: Vec<Option<u64>>,
    history: Option<History>,
    audited: Spot,
}

impl Feed {
    pub fn new(content: Arc<Content>) -> Result<Feed, Problem> {
        let (copy, layouts) = (Information::new(content.clone())?, Layouts::new(content));
        let stamps = vec![None; layouts.tables.len()];
        Ok(Feed { layouts, copy, stamps, history: None, audited: (0, 0) })
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.layouts.content
    }

    /// Adds to `out` what a follower needs that has taken all before. `info` may be any world of
    /// the same content.
    pub fn next(&mut self, info: &Information, out: &mut Vec<u8>) {
        if info.history.replaces(&mut self.history) {
            self.stamps.fill(None);
        }
        for (at, stamp) in self.stamps.iter_mut().enumerate() {
            let Some((table, layout)) = self.layouts.get(at) else { continue };
            let (source, start) = (info.table(table), out.len());
            let seen = stamp.replace(source.last_stamp());
            if seen != *stamp {
                put_count(out, at as u64 + 1);
                let rows = out.len();
                self.copy.table_mut(table).send(source, seen, layout, out);
                if out[rows..] == [0, 0] {
                    out.truncate(start);
                }
            }
        }
        let (at, row) = self.audited;
        [0, at, row].into_iter().for_each(|it| put_count(out, it as u64));
        let hash;
        (hash, self.audited) = self.layouts.audit(info, self.audited);
        out.extend(hash);
    }

    /// What a new follower needs to be as the others are.
    pub fn whole(&self) -> Result<Vec<u8>, Problem> {
        let mut out = Vec::new();
        Feed::new(self.content().clone())?.next(&self.copy, &mut out);
        Ok(out)
    }
}

pub struct Follower {
    layouts: Layouts,
    pub info: Information,
}

impl Follower {
    pub fn new(content: Arc<Content>) -> Result<Follower, Problem> {
        Ok(Follower { info: Information::new(content.clone())?, layouts: Layouts::new(content) })
    }

    /// Takes a feed's next message. A follower that fails is dropped, as its rows are unfit.
    pub fn take(mut self: Box<Self>, mut message: &[u8]) -> Result<Box<Follower>, Problem> {
        let why = match self.read(&mut message) {
            Some(true) if message.is_empty() => return Ok(self),
            Some(false) => "its rows do not match the master's hash",
            _ => "it was sent rows that cannot be read",
        };
        Err(Problem::new(Code::Diverged, why))
    }

    /// Whether the hash agrees.
    fn read(&mut self, input: &mut &[u8]) -> Option<bool> {
        while let Some(at) = (take_count(input)? as usize).checked_sub(1) {
            let (table, layout) = self.layouts.get(at)?;
            self.info.table_mut(table).receive(layout, input)?;
        }
        let spot = (take_count(input)? as usize, take_count(input)? as usize);
        Some(self.layouts.audit(&self.info, spot).0 == take_array(input)?)
    }
}
