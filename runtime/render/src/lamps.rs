//! A level's lights, and those of them that light a frame.

use bytemuck::{Pod, Zeroable};
use glam::{UVec4, Vec3, Vec4};
use rowcast_assets::linear_colour;
use rowcast_tables::rows::Light;

/// `shaders/frame.wgsl` has the same number.
const MOST_LIT: usize = 32;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Lamp {
    /// Its `w` is the range.
    place: Vec4,
    light: Vec4,
}

impl Lamp {
    pub fn of_row(row: &Light) -> Lamp {
        Lamp {
            place: row.position.extend(row.range),
            light: linear_colour(row.colour) * row.strength,
        }
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Lamps {
    count: UVec4,
    /// Their places are measured from the eye.
    lit: [Lamp; MOST_LIT],
}

impl Lamps {
    /// Those whose light comes nearest to the eye. Where it looks plays no part, so that all views
    /// from one eye agree.
    pub fn nearest(all: &[Lamp], eye: Vec3) -> Lamps {
        let (mut lit, mut gaps) = ([Lamp::zeroed(); MOST_LIT], [f32::INFINITY; MOST_LIT]);
        for lamp in all {
            let place = lamp.place - eye.extend(0.0);
            let gap = place.truncate().length() - place.w;
            let rank = gaps.partition_point(|&other| other <= gap);
            if rank < MOST_LIT {
                gaps.copy_within(rank..MOST_LIT - 1, rank + 1);
                lit.copy_within(rank..MOST_LIT - 1, rank + 1);
                (gaps[rank], lit[rank]) = (gap, Lamp { place, ..*lamp });
            }
        }
        Lamps { count: UVec4::splat(all.len().min(MOST_LIT) as u32), lit }
    }
}
