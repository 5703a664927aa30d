//! Finds which row of an old version of a table each row of a new one has come from.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

/// Each step pairs only rows that the steps before it have left over.
pub struct Matching {
    /// By new row, its old one.
    pub olds: Vec<Option<usize>>,
    /// By old row, its new one.
    pub news: Vec<Option<usize>>,
}

/// The rows that are left over, by the pair that they follow. A pair goes by its old row.
type Gaps = HashMap<Option<usize>, Vec<usize>>;

impl Matching {
    pub fn new(olds: usize, news: usize) -> Matching {
        Matching { olds: vec![None; news], news: vec![None; olds] }
    }

    fn pair(&mut self, old: usize, new: usize) {
        (self.olds[new], self.news[old]) = (Some(old), Some(new));
    }

    /// The runs of like rows at the start and at the end, so that twins keep their places.
    pub fn by_ends(&mut self, are_alike: impl Fn(usize, usize) -> bool) {
        let (olds, news) = (self.news.len(), self.olds.len());
        let head = (0..olds.min(news)).take_while(|&it| are_alike(it, it)).count();
        let tail =
            (head..olds).rev().zip((head..news).rev()).take_while(|it| are_alike(it.0, it.1));
        (0..head).zip(0..head).chain(tail).for_each(|(old, new)| self.pair(old, new));
    }

    /// Rows with one mark, wherever they are.
    pub fn by<Mark: Hash + Eq>(
        &mut self,
        old: impl Fn(usize) -> Mark,
        new: impl Fn(usize) -> Mark,
    ) {
        let mut waiting = HashMap::<_, VecDeque<_>>::new();
        for row in (0..self.news.len()).filter(|&it| self.news[it].is_none()) {
            waiting.entry(old(row)).or_default().push_back(row);
        }
        for row in 0..self.olds.len() {
            if self.olds[row].is_none()
                && let Some(found) = waiting.get_mut(&new(row)).and_then(VecDeque::pop_front)
            {
                self.pair(found, row);
            }
        }
    }

    /// Where as many rows have gone as have come, they have been changed in their places.
    pub fn by_place(&mut self, may_be: impl Fn(usize, usize) -> bool) {
        let gaps = |rows: &mut dyn Iterator<Item = Option<usize>>| {
            let (mut gaps, mut last) = (Gaps::new(), None);
            for (row, pair) in rows.enumerate() {
                last = pair.or(last);
                if pair.is_none() {
                    gaps.entry(last).or_default().push(row);
                }
            }
            gaps
        };
        let gone = gaps(&mut self.news.iter().enumerate().map(|(old, new)| new.and(Some(old))));
        for (last, news) in gaps(&mut self.olds.iter().copied()) {
            let olds = gone.get(&last).filter(|it| it.len() == news.len()).into_iter().flatten();
            let pairs = olds.copied().zip(news).filter(|it| may_be(it.0, it.1));
            pairs.for_each(|(old, new)| self.pair(old, new));
        }
    }
}
