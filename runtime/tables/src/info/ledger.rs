//! A copy of the rows that players may see, at numbered moments. It can tell the change from any
//! moment that it remembers, so a reader that has missed some needs only the newest. Both ends hold
//! the same content, so references travel as indices.

use super::Information;
use super::book::{Book, Owner};
use super::bytes::{Form, put_count, take_count};
use super::history::History;
use super::wire::Layout;
use crate::rows::Player;
use crate::{Content, Problem, RowId, Scope, TableId};
use std::sync::Arc;

/// In one change. A row can take far less room there than in a table.
const MOST_ROWS: usize = 10_000_000;

struct Page {
    table: TableId,
    forms: Vec<Form>,
    /// The column that names a row's player, in an `owner` table.
    owner: Option<usize>,
    book: Box<dyn Book>,
    /// The world's stamp of the table, when that was last recorded.
    seen: Option<u64>,
}

pub struct Ledger {
    rows: Information,
    /// Those of shared tables come first.
    pages: Vec<Page>,
    number: u64,
    oldest: u64,
    history: Option<History>,
}

/// How much of a ledger one copy of the rows has been given.
#[derive(Default)]
pub struct Projection {
    /// The tables that are the copy's own.
    spared: Vec<TableId>,
    /// A number, and the copy's stamp of each page then.
    seen: Option<(u64, Vec<u64>)>,
}

impl Projection {
    pub fn sparing(spared: Vec<TableId>) -> Projection {
        Projection { spared, seen: None }
    }
}

impl Ledger {
    /// Its first record gets the number after this one.
    pub fn new(content: Arc<Content>, number: u64) -> Result<Ledger, Problem> {
        let (rows, catalogue) = (Information::new(content.clone())?, content.catalogue());
        let of = |scope| catalogue.information().filter(move |it| it.1.scope == scope);
        let pages = of(Scope::Shared).chain(of(Scope::Owner)).map(|(table, schema)| Page {
            table,
            forms: Form::all(&content, schema),
            owner: catalogue.owner_column(schema).filter(|_| schema.scope == Scope::Owner),
            book: rows.table(table).new_book(),
            seen: None,
        });
        Ok(Ledger { pages: pages.collect(), rows, number, oldest: number, history: None })
    }

    /// As they are at the newest number.
    pub fn rows(&self) -> &Information {
        &self.rows
    }

    pub fn number(&self) -> u64 {
        self.number
    }

    /// Gives a world's rows the next number, at a cost that follows the change.
    pub fn record(&mut self, info: &Information) {
        let is_new = info.history.replaces(&mut self.history);
        self.number += 1;
        for page in &mut self.pages {
            let source = info.table(page.table);
            let seen = page.seen.replace(source.last_stamp()).filter(|_| !is_new);
            if seen != page.seen {
                page.book.record(self.rows.table_mut(page.table), source, seen, self.number);
            }
        }
    }

    /// The change since `base`, or with none all rows: the part that all players get, and the part
    /// that follows it for each of these.
    pub fn write(&self, base: Option<u64>, players: &[RowId<Player>]) -> (Vec<u8>, Vec<Vec<u8>>) {
        let (mut shared, mut own) = (Vec::new(), vec![Vec::new(); players.len()]);
        for (at, page) in self.pages.iter().enumerate() {
            let schema = &self.rows.content().catalogue()[page.table];
            let rows = (self.rows.table(page.table) as _, Layout { schema, forms: &page.forms });
            let owners: Vec<Owner> = match page.owner {
                Some(column) => players.iter().map(|it| Some((column, it.get()))).collect(),
                None => vec![None],
            };
            page.book.write(rows, base, &owners, &mut |player, bytes| {
                let out = if page.owner.is_some() { &mut own[player] } else { &mut shared };
                if !bytes.is_empty() {
                    put_count(out, at as u64);
                    out.extend_from_slice(bytes);
                }
            });
        }
        (shared, own)
    }

    /// Takes what another ledger wrote at `number`. After a failure some of its tables are
    /// as they were, and it can read no more.
    #[must_use]
    pub fn read(&mut self, base: Option<u64>, number: u64, mut input: &[u8]) -> Option<()> {
        let is_known = base.is_none_or(|it| (self.oldest..=self.number).contains(&it));
        self.number = Some(number).filter(|&it| is_known && it > self.number)?;
        let (content, mut room) = (self.rows.content().clone(), MOST_ROWS);
        for (at, page) in self.pages.iter_mut().enumerate() {
            let mut rest = input;
            let is_named = take_count(&mut rest) == Some(at as u64);
            input = if is_named { rest } else { input };
            let layout = Layout { schema: &content.catalogue()[page.table], forms: &page.forms };
            let rows = (self.rows.table_mut(page.table) as _, layout);
            page.book.read(rows, (base, number), is_named.then_some((&mut input, &mut room)))?;
        }
        input.is_empty().then_some(())
    }

    /// Makes `copy` as the rows were at a number that it remembers, and undoes whatever else has
    /// been written there. The cost follows the change, unless the numbers go back.
    pub fn project(&self, number: u64, copy: &mut Information, projection: &mut Projection) {
        let seen = projection.seen.take().filter(|it| (self.oldest..=number).contains(&it.0));
        let stamps = self.pages.iter().enumerate().map(|(at, page)| {
            let (table, seen) = (copy.table_mut(page.table), seen.as_ref());
            if !projection.spared.contains(&page.table) {
                let seen = seen.map(|it| (it.0, it.1[at]));
                page.book.project(self.rows.table(page.table), table, seen, number);
            }
            table.last_stamp()
        });
        projection.seen = Some((number, stamps.collect()));
    }

    pub fn forget_before(&mut self, number: u64) {
        self.oldest = self.oldest.max(number.min(self.number));
        self.pages.iter_mut().for_each(|it| it.book.forget_before(self.oldest));
    }
}
