//! The rows of each list, filtered and sorted again only when something that they depend on has
//! changed.

use super::{Reader, Row};
use crate::plan::Part;
use rowcast_tables::formula::Answer;
use rowcast_tables::rows::Widget;
use rowcast_tables::{Id, Scrap, TableId};
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

#[derive(Clone, Default)]
pub enum Listing {
    #[default]
    None,
    /// So many rows, in key order.
    All(TableId, usize),
    Some(TableId, Rc<Vec<u32>>),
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
    /// Empty if they cannot be told.
    inputs: Vec<Answer<'static>>,
    /// The round in which it was last found to be right.
    round: u64,
    /// Only for their room: the next inputs, and what each row is sorted by.
    spare_inputs: Vec<Answer<'static>>,
    keys: Vec<Answer<'static>>,
    order: Vec<(u32, u32)>,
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
        let mut kept = match lists.kept.borrow_mut().entry(list).or_default() {
            kept if kept.round == round => return kept.listing.clone(),
            kept => std::mem::replace(kept, Kept { round, ..Kept::default() }),
        };
        lists.depth.update(|it| it + 1);
        self.note_inputs(part, table, &mut kept.spare_inputs);
        let filled = self.memory.texts.filled.get();
        if kept.inputs.is_empty() || kept.inputs != kept.spare_inputs {
            self.select(part, table, &mut kept);
        }
        std::mem::swap(&mut kept.inputs, &mut kept.spare_inputs);
        // The braces of a row's text may read anything.
        if filled != self.memory.texts.filled.get() {
            kept.inputs.clear();
        }
        lists.depth.update(|it| it - 1);
        let listing = kept.listing.clone();
        lists.kept.borrow_mut().insert(list, Kept { round, ..kept });
        listing
    }

    /// The place of a list's chosen row.
    pub fn chosen(&self, list: Id<Widget>, listing: &Listing) -> usize {
        let chosen = self.info.scrolls.get(&list).map_or(0, |it| it.chosen as usize);
        chosen.min(listing.len().saturating_sub(1))
    }

    fn note_inputs(&self, part: &Part, table: TableId, inputs: &mut Vec<Answer<'static>>) {
        inputs.clear();
        inputs.push(Answer::Number(self.info.stamp_of(table) as f64));
        let mut formulas = part.filter.iter().chain(part.sort.iter().map(|it| &it.0));
        if !formulas.all(|it| it.inputs(&self.scope(None), inputs)) {
            inputs.clear();
        }
    }

    fn select(&self, part: &Part, table: TableId, Kept { listing, keys, order, .. }: &mut Kept) {
        let rows =
            (0..self.info.length(table)).filter(|&it| self.holds(&part.filter, Some((table, it))));
        order.extend((0..).zip(rows.map(|it| it as u32)));
        keys.extend(order.iter().flat_map(|&(_, row)| {
            part.sort.iter().map(move |(formula, _)| {
                match formula.answer(&self.scope(Some((table, row as usize)))).plain(self.info) {
                    Answer::Text(text) => Scrap::in_lower_case(&text).into(),
                    other => other.into_owned(),
                }
            })
        }));
        order.sort_unstable_by(|a, b| {
            let orders = part.sort.iter().enumerate().map(|(at, &(_, descends))| {
                let [a, b] = [a, b].map(|it| &keys[it.0 as usize * part.sort.len() + at]);
                if descends { b.order(a) } else { a.order(b) }
            });
            orders.fold(std::cmp::Ordering::Equal, std::cmp::Ordering::then).then(a.cmp(b))
        });
        keys.clear();
        let mut rows = match std::mem::take(listing) {
            Listing::Some(_, rows) => rows,
            _ => Rc::default(),
        };
        Rc::make_mut(&mut rows).clear();
        Rc::make_mut(&mut rows).extend(order.drain(..).map(|it| it.1));
        *listing = Listing::Some(table, rows);
    }
}
