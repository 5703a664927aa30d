//! One table's change as bytes, for a reader that has any of several earlier states of it. Rows go
//! by key, since their positions differ between those.
//!
//! For each row, in key order: `GONE` or `WRITTEN`, and its key as a step from the last. A written
//! one goes on with which columns differ, as a change from those of the last row; and those cells,
//! each as a step from what it was. A new row differs from a blank one. `END` ends it.

use super::bytes::{put_count, take_count};
use super::wire::Layout;
use crate::row::{KeyedRow, column_bit};

const END: u8 = 0;
const GONE: u8 = 1;
const WRITTEN: u8 = 2;

/// What the row with a key is, if there is one.
pub type Entry<R> = (<R as KeyedRow>::Key, Option<R>);

impl Layout<'_> {
    /// `new` need be filled only up to the column.
    #[inline]
    fn footing<R: KeyedRow>(&self, column: usize, old: &R, new: &R) -> Option<i64> {
        let of = |column: usize, row: &R| self.forms[column].footing(row.get(column));
        let lead = self.forms[column].leader.and_then(|it| of(it, new)?.checked_sub(of(it, old)?));
        Some(of(column, old)?.wrapping_add(lead.unwrap_or(0)))
    }

    /// Takes each row as it was and as it is, in key order. Writes nothing if none differs.
    pub fn put_delta<'r, R: KeyedRow>(
        &self,
        pairs: impl Iterator<Item = [Option<&'r R>; 2]>,
        out: &mut Vec<u8>,
    ) {
        let (key, blank, start) = (self.schema.key(), R::blank(self.schema), out.len());
        let key_bits = key.iter().filter(|&&it| it < 63).fold(0, |all, &it| all | column_bit(it));
        let (mut last, mut last_bits) = (&blank, 0);
        for [old, new] in pairs {
            let before = old.unwrap_or(&blank);
            let bits = new.map(|it| it.differences(before) & !key_bits);
            let Some(row) = new.or(old).filter(|_| old.is_none() || bits != Some(0)) else {
                continue;
            };
            out.push(if new.is_some() { WRITTEN } else { GONE });
            for (form, &column) in key.iter().map(|it| (&self.forms[*it], it)) {
                form.put_step(out, form.footing(last.get(column)), row.get(column));
            }
            last = row;
            let Some(bits) = bits else { continue };
            put_count(out, bits ^ std::mem::replace(&mut last_bits, bits));
            self.each(bits, |column| {
                if !key.contains(&column) {
                    let footing = self.footing(column, before, row);
                    self.forms[column].put_step(out, footing, row.get(column));
                }
                Some(())
            });
        }
        if out.len() > start {
            out.push(END);
        }
    }

    /// `earlier` gives a row as it was. No more rows are read than there is `room` for.
    pub fn take_delta<'r, R: KeyedRow>(
        &self,
        earlier: impl Fn(&R::Key) -> Option<&'r R>,
        input: &mut &[u8],
        room: &mut usize,
    ) -> Option<Vec<Entry<R>>> {
        let (Layout { schema, forms }, blank) = (*self, R::blank(self.schema));
        let (mut entries, mut keyed, mut bits) = (Vec::<Entry<R>>::new(), blank.clone(), 0);
        loop {
            let tag = *input.split_off_first()?;
            if tag == END {
                return Some(entries);
            }
            for &at in schema.key() {
                let footing = forms[at].footing(keyed.get(at));
                keyed.set(at, forms[at].take_step(&schema.columns[at], footing, input)?);
            }
            let key = keyed.key();
            *room = room.checked_sub(1).filter(|_| entries.last().is_none_or(|it| it.0 < key))?;
            if tag == GONE {
                entries.push((key, None));
                continue;
            }
            bits ^= take_count(input).filter(|_| tag == WRITTEN)?;
            let old = earlier(&key);
            let mut row = old.unwrap_or(&keyed).clone();
            self.each(bits, |at| {
                let form = forms.get(at)?;
                if !schema.key().contains(&at) {
                    let footing = self.footing(at, old.unwrap_or(&blank), &row);
                    row.set(at, form.take_step(&schema.columns[at], footing, input)?);
                }
                Some(())
            })?;
            (old.is_some() || self.admits(&row)).then_some(())?;
            entries.push((key, Some(row)));
        }
    }
}
