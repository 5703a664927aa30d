//! One table's change as bytes, for a reader that holds the same content and the same earlier rows.
//!
//! First comes the count of the rows that are gone, and the position of each. Then for each written
//! row: `NEW`, or the step to its position from the last; which columns differ, as a change from
//! those of the last row; and those cells. A new row differs from a blank one. `END` ends it.

use super::Rows;
use super::bytes::{Form, folded, put_count, take_count, unfolded};
use crate::TableSchema;
use crate::row::{KeyedRow, column_bit};
use std::any::Any;

const END: u64 = 0;
const NEW: u64 = 1;
const FIRST_STEP: u64 = 2;

#[derive(Clone, Copy)]
pub(crate) struct Layout<'a> {
    pub schema: &'a TableSchema,
    pub forms: &'a [Form],
}

impl Layout<'_> {
    /// Visits the columns that these bits stand for, until one fails.
    #[inline]
    pub fn each(&self, bits: u64, mut visit: impl FnMut(usize) -> Option<()>) -> Option<()> {
        let (mut single, shared) = (bits & !column_bit(63), bits & column_bit(63) != 0);
        while single != 0 {
            visit(single.trailing_zeros() as usize)?;
            single &= single - 1;
        }
        if shared { (63..self.forms.len()).try_for_each(visit) } else { Some(()) }
    }

    /// Whether a row that was blank has been given all that it needs.
    pub fn admits<R: KeyedRow>(&self, row: &R) -> bool {
        let mut columns = self.forms.iter().zip(&self.schema.columns).enumerate();
        columns.all(|(at, it)| it.0.admits(it.1, row.get(at)))
    }

    #[inline]
    fn put<R: KeyedRow>(&self, row: &R, bits: u64, last_bits: &mut u64, out: &mut Vec<u8>) {
        put_count(out, bits ^ std::mem::replace(last_bits, bits));
        self.each(bits, |column| {
            self.forms[column].put(out, row.get(column));
            Some(())
        });
    }

    #[inline]
    fn take<R: KeyedRow>(&self, row: &mut R, bits: u64, input: &mut &[u8]) -> Option<()> {
        self.each(bits, |column| {
            row.set(column, self.forms.get(column)?.take(&self.schema.columns[column], input)?);
            Some(())
        })
    }
}

pub(crate) trait Wired: Any {
    /// Makes itself the same as `source`, and writes how. If it was the same at the stamp `seen`,
    /// the cost follows the change.
    fn send(&mut self, source: &dyn Any, seen: Option<u64>, layout: Layout<'_>, out: &mut Vec<u8>);
    /// After a failure its rows are unfit for use.
    fn receive(&mut self, layout: Layout<'_>, input: &mut &[u8]) -> Option<()>;
}

impl<R: KeyedRow> Rows<R> {
    fn send_rows<'a>(
        &mut self,
        rows: impl Iterator<Item = &'a R>,
        layout: Layout<'_>,
        out: &mut Vec<u8>,
    ) {
        let (mut last, mut stride, mut last_bits, mut new) = (0_usize, 1, 0, Vec::new());
        for row in rows {
            let Ok(position) = self.position_near(&row.key(), last.wrapping_add_signed(stride))
            else {
                new.push(row);
                continue;
            };
            let known = self.unstamped(position);
            let bits = row.differences(known);
            if bits != 0 {
                let step = position as isize - last as isize;
                put_count(out, FIRST_STEP + folded(step as i64));
                layout.put(row, bits, &mut last_bits, out);
                known.clone_from(row);
                (last, stride) = (position, step.signum());
            }
        }
        // In key order, they mostly land at the end.
        new.sort_by_cached_key(|it| it.key());
        for row in new {
            put_count(out, NEW);
            layout.put(row, row.differences(&R::blank(layout.schema)), &mut last_bits, out);
            self.put_tidy(row.clone());
        }
        put_count(out, END);
    }
}

impl<R: KeyedRow> Wired for Rows<R> {
    fn send(&mut self, source: &dyn Any, seen: Option<u64>, layout: Layout<'_>, out: &mut Vec<u8>) {
        let source: &Rows<R> = source.downcast_ref().expect("both tables have one schema");
        let logged = seen.and_then(|it| source.removed_since(it));
        let seen = seen.filter(|_| logged.is_some());
        let mut gone: Vec<_> = match logged {
            Some(rows) => rows.map(R::key).filter(|it| self.get(it).is_some()).collect(),
            None => self.iter().map(R::key).filter(|it| source.get(it).is_none()).collect(),
        };
        gone.sort_unstable();
        gone.dedup();
        put_count(out, gone.len() as u64);
        for key in &gone {
            put_count(out, self.position_near(key, 0).unwrap_or_default() as u64);
            self.remove(key);
        }
        match seen {
            Some(stamp) => self.send_rows(source.changed_since(stamp), layout, out),
            None => self.send_rows(source.iter(), layout, out),
        }
    }

    fn receive(&mut self, layout: Layout<'_>, input: &mut &[u8]) -> Option<()> {
        for _ in 0..take_count(input)? {
            let key = self.nth(take_count(input)? as usize)?.key();
            self.remove(&key);
        }
        let key_bits = layout.schema.key().iter().fold(0, |all, &it| all | column_bit(it));
        let (mut position, mut bits) = (0_usize, 0);
        loop {
            let step = take_count(input)?;
            if step == END {
                return (!layout.schema.single || self.len() == 1).then_some(());
            }
            bits ^= take_count(input)?;
            if step == NEW {
                let mut row = R::blank(layout.schema);
                layout.take(&mut row, bits, input)?;
                layout.admits(&row).then_some(())?;
                self.put_tidy(row);
                continue;
            }
            position = position.wrapping_add_signed(unfolded(step - FIRST_STEP) as isize);
            let row = self.overwrite(position)?;
            let key = (bits & key_bits != 0).then(|| row.key());
            layout.take(row, bits, input)?;
            key.is_none_or(|it| it == row.key()).then_some(())?;
        }
    }
}
