//! Numbers and stored cells as bytes. No type is written: both ends know each column's.

use crate::{Bounds, Cell, Column, Content, Kind, TableSchema, Type};

#[inline]
pub fn put_count(out: &mut Vec<u8>, mut count: u64) {
    while count >= 0x80 {
        out.push(count as u8 | 0x80);
        count >>= 7;
    }
    out.push(count as u8);
}

#[inline]
pub fn take_count(input: &mut &[u8]) -> Option<u64> {
    let mut count = 0;
    for shift in (0..64).step_by(7) {
        let byte = *input.split_off_first()?;
        count |= u64::from(byte & 0x7f) << shift;
        if byte < 0x80 {
            return Some(count);
        }
    }
    None
}

/// Numbers near 0 become small counts.
#[inline]
pub fn folded(number: i64) -> u64 {
    ((number << 1) ^ (number >> 63)) as u64
}

#[inline]
pub fn unfolded(count: u64) -> i64 {
    (count >> 1) as i64 ^ -((count & 1) as i64)
}

#[inline]
pub fn take_array<const N: usize>(input: &mut &[u8]) -> Option<[u8; N]> {
    let (first, rest) = input.split_first_chunk()?;
    *input = rest;
    Some(*first)
}

/// How one column's cells travel.
#[derive(Clone, Copy)]
pub struct Form {
    /// Whether it holds 32-bit reals, and any finite one will do. Most cells that change do.
    is_plain: bool,
    ty: Type,
    is_narrow: bool,
    is_nullable: bool,
    /// How many rows the table has whose indices it holds.
    indices: Option<i64>,
    /// For a column such as `last_x`, the earlier one that it trails, and mostly changes as much as.
    pub leader: Option<usize>,
}

impl Form {
    pub fn all(content: &Content, schema: &TableSchema) -> Vec<Form> {
        let form = |(at, column): (usize, &Column)| {
            let leader = column.name.strip_prefix("last_").and_then(|it| schema.column(it));
            Form::of(content, column, leader.filter(|&it| it < at))
        };
        schema.columns.iter().enumerate().map(form).collect()
    }

    fn of(content: &Content, column: &Column, leader: Option<usize>) -> Form {
        let indices = column.target.map(|it| content.row_count(it) as i64);
        let ty = if indices.is_some() { Type::Integer } else { column.ty };
        let is_free = column.bounds == Bounds::NONE && column.kind == Kind::Plain;
        let is_plain = ty == Type::Real && column.narrow && !column.nullable && is_free;
        Form {
            is_plain,
            ty,
            is_narrow: column.narrow,
            is_nullable: column.nullable,
            indices,
            leader,
        }
    }

    #[inline]
    pub fn put(&self, out: &mut Vec<u8>, cell: Cell<'_>) {
        if self.is_nullable {
            out.push(u8::from(!cell.is_null()));
        }
        let mut put_bytes = |bytes: &[u8]| {
            put_count(out, bytes.len() as u64);
            out.extend_from_slice(bytes);
        };
        match cell {
            Cell::Real(it) if self.is_narrow => out.extend_from_slice(&(it as f32).to_le_bytes()),
            Cell::Real(it) => out.extend_from_slice(&it.to_le_bytes()),
            Cell::Integer(it) => put_count(out, folded(it)),
            Cell::Text(it) => put_bytes(it.as_bytes()),
            Cell::Blob(it) => put_bytes(it),
            Cell::Null => {}
        }
    }

    /// None unless it is a cell that the column admits.
    #[inline]
    pub fn take<'a>(&self, column: &Column, input: &mut &'a [u8]) -> Option<Cell<'a>> {
        if self.is_plain {
            let real = Some(f32::from_le_bytes(take_array(input)?)).filter(|it| it.is_finite())?;
            return Some(Cell::Real((real + 0.0).into()));
        }
        self.take_any(input).filter(|&it| self.admits(column, it))
    }

    /// The number that a cell travels as a step from, if the cell was `old`. Reals go by their
    /// bits, so nothing is rounded.
    #[inline]
    pub fn footing(&self, old: Cell<'_>) -> Option<i64> {
        match old {
            Cell::Integer(it) => Some(it),
            Cell::Real(it) if self.is_narrow && it != 0.0 => Some((it as f32).to_bits().into()),
            _ => None,
        }
    }

    #[inline]
    pub fn put_step(&self, out: &mut Vec<u8>, footing: Option<i64>, cell: Cell<'_>) {
        let (from, to) = match (footing, cell) {
            (Some(from), Cell::Integer(it)) => (from, it),
            (Some(from), Cell::Real(it)) => (from, (it as f32).to_bits().into()),
            _ => return self.put(out, cell),
        };
        if self.is_nullable {
            out.push(1);
        }
        put_count(out, folded(to.wrapping_sub(from)));
    }

    #[inline]
    pub fn take_step<'a>(
        &self,
        column: &Column,
        footing: Option<i64>,
        input: &mut &'a [u8],
    ) -> Option<Cell<'a>> {
        let Some(from) = footing else {
            return self.take(column, input);
        };
        if self.is_nullable && *input.split_off_first()? == 0 {
            return Some(Cell::Null);
        }
        let to = from.wrapping_add(unfolded(take_count(input)?));
        let cell = match self.ty {
            Type::Real => {
                let real = Some(f32::from_bits(to.try_into().ok()?)).filter(|it| it.is_finite())?;
                Cell::Real((real + 0.0).into())
            }
            _ => Cell::Integer(to),
        };
        (self.is_plain || self.admits(column, cell)).then_some(cell)
    }

    fn take_any<'a>(&self, input: &mut &'a [u8]) -> Option<Cell<'a>> {
        if self.is_nullable && *input.split_off_first()? == 0 {
            return Some(Cell::Null);
        }
        let bytes = |input: &mut &'a [u8]| {
            let length = take_count(input)?.try_into().ok()?;
            input.split_off(..length)
        };
        Some(match self.ty {
            Type::Integer => Cell::Integer(unfolded(take_count(input)?)),
            Type::Real if self.is_narrow => {
                Cell::Real(f32::from_le_bytes(take_array(input)?).into())
            }
            Type::Real => Cell::Real(f64::from_le_bytes(take_array(input)?)),
            Type::Text => Cell::Text(str::from_utf8(bytes(input)?).ok()?),
            Type::Blob => Cell::Blob(bytes(input)?),
        })
    }

    pub fn admits(&self, column: &Column, stored: Cell<'_>) -> bool {
        match (self.indices, stored) {
            (Some(count), Cell::Integer(index)) => (0..count).contains(&index),
            _ => column.admit(stored).is_ok(),
        }
    }
}
