//! The rows of each list, filtered and sorted again only when something that they depend on has
//! changed.

use super::{Reader, Row};
use crate::plan::Part;
use rowcast_tables::formula::Answer;
use rowcast_tables::rows::Widget;
use rowcast_tables::{Id, TableId};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

#[derive(Clone, Default)]
pub enum Listing {
    #[default]
    None,
    /// So many rows, in key order.
    All(TableId, usize),
    Some(TableId, Rc<[u32]>),
}

impl Listing {
    pub fn len(&self) -> usize {
        match self {
            Listing::None => 0,
            Listing::All(_, length) => *length,
            Listing::Some(_, rows) => rows.len(),
        }
    }

    pub fn row(&self, place: usize) -> Row {
        match self {
            Listing::None => None,
            Listing::All(table, length) => (place < *length).then_some((*table, place)),
            Listing::Some(table, rows) => Some((*table, *rows.get(place)? as usize)),
        }
    }
}

#[derive(Default)]
struct Kept {
    listing: Listing,
    /// None if they cannot be told.
    inputs: Option<Vec<Answer<'static>>>,
    /// The round in which it was last found to be right.
    round: u64,
}

#[derive(Default)]
pub struct Lists {
    kept: RefCell<HashMap<Id<Widget>, Kept>>,
    round: Cell<u64>,
    depth: Cell<usize>,
}

impl Lists {
    /// The rows may have changed since any list was last looked at.
    pub fn doubt(&self) {
        self.round.set(self.round.get() + 1);
    }
}

impl Reader<'_> {
    /// A list whose filter leads back to itself finds itself empty.
    pub fn listing(&self, list: Id<Widget>) -> Listing {
        let (lists, part) = (&self.memory.lists, self.plan.part(list));
        let round = lists.round.get();
        let Some(table) = part.table.filter(|_| lists.depth.get() < Widget::DEEPEST) else {
            return Listing::None;
        };
        if part.filter.is_none() && part.sort.is_empty() {
            return Listing::All(table, self.info.length(table));
        }
        let old = match lists.kept.borrow_mut().entry(list).or_default() {
            kept if kept.round == round => return kept.listing.clone(),
            kept => std::mem::replace(kept, Kept { round, ..Kept::default() }),
        };
        lists.depth.update(|it| it + 1);
        let inputs = self.inputs(part, table);
        let is_same = inputs.is_some() && inputs == old.inputs;
        let filled = self.memory.texts.filled.get();
        let listing = if is_same { old.listing } else { self.select(part, table) };
        // The braces of a row's text may read anything.
        let inputs = inputs.filter(|_| filled == self.memory.texts.filled.get());
        lists.depth.update(|it| it - 1);
        lists.kept.borrow_mut().insert(list, Kept { listing: listing.clone(), inputs, round });
        listing
    }

    /// The place of a list's chosen row.
    pub fn chosen(&self, list: Id<Widget>, listing: &Listing) -> usize {
        let chosen = self.info.scrolls.get(&list).map_or(0, |it| it.chosen as usize);
        chosen.min(listing.len().saturating_sub(1))
    }

    fn inputs(&self, part: &Part, table: TableId) -> Option<Vec<Answer<'static>>> {
        let mut inputs = vec![Answer::Number(self.info.stamp_of(table) as f64)];
        let mut formulas = part.filter.iter().chain(part.sort.iter().map(|it| &it.0));
        formulas.all(|it| it.inputs(&self.scope(None), &mut inputs)).then_some(inputs)
    }

    fn select(&self, part: &Part, table: TableId) -> Listing {
        let rows =
            (0..self.info.length(table)).filter(|&it| self.holds(&part.filter, Some((table, it))));
        let rows: Vec<_> = rows.collect();
        let keys = rows.iter().flat_map(|&row| {
            part.sort.iter().map(move |(formula, _)| {
                match formula.answer(&self.scope(Some((table, row)))).plain(self.info) {
                    Answer::Text(text) => text.to_lowercase().into(),
                    other => other.into_owned(),
                }
            })
        });
        let (keys, width): (Vec<_>, _) = (keys.collect(), part.sort.len());
        let mut order: Vec<_> = (0..rows.len()).collect();
        order.sort_by(|a, b| {
            let orders = part.sort.iter().enumerate().map(|(at, &(_, descends))| {
                let order = keys[a * width + at].order(&keys[b * width + at]);
                if descends { order.reverse() } else { order }
            });
            orders.fold(std::cmp::Ordering::Equal, std::cmp::Ordering::then)
        });
        Listing::Some(table, order.into_iter().map(|it| rows[it] as u32).collect())
    }
}
