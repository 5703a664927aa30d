//! Reads the numbers of glTF accessors, whatever their component type, stride or sparseness.

use super::document::{Document, damaged, valid};
use gltf::json::accessor::ComponentType;
use gltf::json::{Accessor, Index};
use rowcast_tables::{Code, Problem};

const MOST_NUMBERS: usize = 300_000_000;

impl Document<'_> {
    /// The numbers end to end, and how many make one element.
    pub fn floats(&self, index: Index<Accessor>) -> Result<(Vec<f32>, usize), Problem> {
        let normalised = self.get(index)?.normalized;
        self.numbers(index, |value, ty| {
            let full = match ty {
                ComponentType::I8 if normalised => 127.0,
                ComponentType::U8 if normalised => 255.0,
                ComponentType::I16 if normalised => 32767.0,
                ComponentType::U16 if normalised => 65535.0,
                _ => return value as f32,
            };
            (value as f32 / full).max(-1.0)
        })
    }

    pub fn vectors<const N: usize>(
        &self,
        index: Index<Accessor>,
    ) -> Result<Vec<[f32; N]>, Problem> {
        match self.floats(index)? {
            (numbers, width) if width == N => Ok(numbers.as_chunks().0.to_vec()),
            (_, width) => Err(damaged(format!(
                "accessor {} has {width} numbers where {N} belong",
                index.value()
            ))),
        }
    }

    pub fn integers(&self, index: Index<Accessor>) -> Result<Vec<u32>, Problem> {
        Ok(self.numbers(index, |value, _| value as u32)?.0)
    }

    fn numbers<T: Copy + Default>(
        &self,
        index: Index<Accessor>,
        convert: impl Fn(f64, ComponentType) -> T,
    ) -> Result<(Vec<T>, usize), Problem> {
        let accessor = self.get(index)?;
        let ty = valid(&accessor.component_type, "component type")?.0;
        let width = valid(&accessor.type_, "accessor type")?.multiplicity();
        let count = accessor.count.0 as usize;
        let short =
            || damaged(format!("accessor {} reaches past the end of its data", index.value()));
        let dense = accessor.buffer_view.map(|view| {
            let stride =
                self.get(view)?.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0);
            elements(
                self.view(view)?,
                accessor.byte_offset.map_or(0, |it| it.0),
                stride,
                ty,
                width,
                count,
            )
            .ok_or_else(short)
        });
        let dense = dense.transpose()?;
        self.numbers_read.set(self.numbers_read.get().saturating_add(count.saturating_mul(width)));
        if self.numbers_read.get() > MOST_NUMBERS {
            return Err(Problem::new(
                Code::Limit,
                format!("the model holds over {MOST_NUMBERS} numbers"),
            ));
        }
        let mut numbers = match dense {
            Some(dense) => dense.map(|value| convert(value, ty)).collect(),
            None => vec![T::default(); count * width],
        };
        if let Some(sparse) = &accessor.sparse {
            let (indices, values, count) =
                (&sparse.indices, &sparse.values, sparse.count.0 as usize);
            let index_type = valid(&indices.component_type, "component type")?.0;
            let indices = elements(
                self.view(indices.buffer_view)?,
                indices.byte_offset.0,
                None,
                index_type,
                1,
                count,
            );
            let values = elements(
                self.view(values.buffer_view)?,
                values.byte_offset.0,
                None,
                ty,
                width,
                count,
            );
            let (indices, mut values) = indices.zip(values).ok_or_else(short)?;
            for element in indices {
                let element =
                    numbers.chunks_exact_mut(width).nth(element as usize).ok_or_else(short)?;
                element
                    .iter_mut()
                    .zip(&mut values)
                    .for_each(|(number, value)| *number = convert(value, ty));
            }
        }
        Ok((numbers, width))
    }
}

/// The numbers of `count` elements, if they all lie within `bytes`.
fn elements(
    bytes: &[u8],
    offset: u64,
    stride: Option<usize>,
    ty: ComponentType,
    width: usize,
    count: usize,
) -> Option<impl Iterator<Item = f64>> {
    let size = ty.size() * width;
    let stride = stride.unwrap_or(size);
    let length =
        count.checked_sub(1).map_or(Some(0), |gaps| gaps.checked_mul(stride)?.checked_add(size))?;
    let bytes = bytes.get(offset as usize..)?.get(..length)?;
    let components = (0..count)
        .flat_map(move |element| bytes[element * stride..][..size].chunks_exact(ty.size()));
    Some(components.map(move |b| match ty {
        ComponentType::I8 => f64::from(b[0] as i8),
        ComponentType::U8 => f64::from(b[0]),
        ComponentType::I16 => f64::from(i16::from_le_bytes([b[0], b[1]])),
        ComponentType::U16 => f64::from(u16::from_le_bytes([b[0], b[1]])),
        ComponentType::U32 => f64::from(u32::from_le_bytes([b[0], b[1], b[2], b[3]])),
        ComponentType::F32 => f64::from(f32::from_le_bytes([b[0], b[1], b[2], b[3]])),
    }))
}
