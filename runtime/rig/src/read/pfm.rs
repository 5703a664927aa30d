//! Warps in PFM images. Writers disagree on what their numbers mean and on the order of their
//! rows, so whatever is not stated is guessed, and the guess is told.

use super::Reading;
use super::meshes::FURTHEST;
use crate::Warp;
use crate::mesh::Knot;
use glam::{Vec2, Vec4, Vec4Swizzles};
use rowcast_tables::{Code, Problem};
use std::sync::Arc;

/// A finer grid is thinned to so many points a side.
const FINEST: usize = 321;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holds {
    /// For each point of the output, the place of the picture that shows there.
    Uv,
    /// For each point of the picture, how far it moves, with Y up.
    Offsets,
    /// For each point of the picture, where it goes.
    Positions,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    pub holds: Option<Holds>,
    pub is_top_first: Option<bool>,
}

#[derive(Debug)]
pub struct Pfm {
    name: String,
    width: usize,
    /// Each with how far it is along its row and through the rows, from 0 to 1.
    values: Vec<(Vec2, Option<Vec2>)>,
    /// The part of a larger picture that it is for: left, top, width and height. Its values may be
    /// measured in either.
    pub region: Vec4,
}

/// Its width and height, whether it is little-endian, and what follows.
fn header(bytes: &[u8]) -> Option<([usize; 2], bool, &[u8])> {
    let mut rest = bytes.strip_prefix(b"PF")?;
    let mut word = || {
        rest = rest.trim_ascii_start();
        let (word, after) = rest.split_at(rest.iter().position(u8::is_ascii_whitespace)?);
        rest = after;
        str::from_utf8(word).ok()
    };
    let size: [usize; 2] = [word()?.parse().ok()?, word()?.parse().ok()?];
    let is_little = word()?.starts_with('-');
    let length = size[0].checked_mul(size[1])?.checked_mul(12)?;
    let skipped =
        if rest.starts_with(b"\r\n") && rest.len() > length.checked_add(1)? { 2 } else { 1 };
    Some((size, is_little, rest.get(skipped..)?.get(..length)?))
}

impl Pfm {
    pub fn read(name: &str, bytes: &[u8]) -> Result<Pfm, Problem> {
        let found = header(bytes).filter(|it| it.0.iter().all(|&it| it >= 2));
        let ([width, height], is_little, data) = found.ok_or_else(|| {
            Problem::new(
                Code::Rig,
                "the warp is not a whole PFM image of three channels and at least 2 by 2",
            )
        })?;
        let number = |at: usize| {
            let bytes = data.as_chunks().0[at];
            if is_little { f32::from_le_bytes(bytes) } else { f32::from_be_bytes(bytes) }
        };
        let kept = |count: usize| {
            let steps = count.min(FINEST) - 1;
            (0..=steps).map(move |it| it * (count - 1) / steps)
        };
        let values = kept(height).flat_map(|y| kept(width).map(move |x| (x, y))).map(|(x, y)| {
            let value = Vec2::new(number((y * width + x) * 3), number((y * width + x) * 3 + 1));
            let along = Vec2::new(x as f32 / (width - 1) as f32, y as f32 / (height - 1) as f32);
            (along, value.abs().cmple(Vec2::splat(FURTHEST)).all().then_some(value))
        });
        let region = Vec4::new(0.0, 0.0, 1.0, 1.0);
        Ok(Pfm { name: name.into(), width: width.min(FINEST), values: values.collect(), region })
    }

    fn valid(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        self.values.iter().filter_map(|it| Some((it.0, it.1?)))
    }

    pub fn warp(self, reading: &Reading, layout: Layout) -> Warp {
        Arc::new(self).warp_by(reading, layout)
    }

    /// The earlier guess no longer stands.
    pub fn read_again(self: Arc<Pfm>, reading: &Reading, layout: Layout) -> Warp {
        let is_stale =
            |it: &Problem| it.code == Code::Guess && it.place.file.as_ref() == Some(&self.name);
        reading
            .problems
            .replace_with(|all| all.iter().filter(|it| !is_stale(it)).cloned().collect());
        self.warp_by(reading, layout)
    }

    fn warp_by(self: Arc<Pfm>, reading: &Reading, layout: Layout) -> Warp {
        let mean = self.valid().map(|it| it.1.as_dvec2()).sum::<glam::DVec2>().as_vec2()
            / self.valid().count().max(1) as f32;
        let (low, high) =
            self.valid().fold((Vec2::MAX, Vec2::MIN), |all, it| (all.0.min(it.1), all.1.max(it.1)));
        // Places lie round the middle of a picture or of a region, and offsets round 0.
        let (corner, size) = (self.region.xy(), self.region.zw());
        let spans_region = (high - low).cmpgt(size / 2.0).all() && low.cmpgt(-size / 8.0).all();
        let are_places = mean.max_element() > 0.25 || spans_region;
        let holds = layout.holds.unwrap_or(if are_places { Holds::Uv } else { Holds::Offsets });
        let is_top_first = layout.is_top_first.unwrap_or(true);
        // V runs whichever way leaves the picture upright.
        let grows = self.valid().map(|it| (it.0.y - 0.5) * (it.1.y - mean.y)).sum::<f32>() > 0.0;
        let runs_down = grows == is_top_first;
        let is_in_whole = (high - low).distance(size) < (high - low).distance(Vec2::ONE);

        let knot = |&(along, value): &(Vec2, Option<Vec2>)| {
            let even = along.with_y(if is_top_first { 1.0 - along.y } else { along.y });
            let down = value?.with_y(if runs_down { value?.y } else { 1.0 - value?.y });
            let own = if is_in_whole { (down - corner) / size } else { down };
            let (at, place) = match holds {
                Holds::Uv => (even, own.with_y(1.0 - own.y)),
                Holds::Offsets => (even + value?, even),
                Holds::Positions => (own.with_y(1.0 - own.y), even),
            };
            Some(Knot { at, place, intensity: 1.0 })
        };
        let warp = Warp::grid(self.width, &Vec::from_iter(self.values.iter().map(knot)));
        if (layout.holds.is_none() || layout.is_top_first.is_none()) && !warp.is_identity() {
            let holds = ["uv", "offsets", "positions"][holds as usize];
            let rows = if is_top_first { "top_first" } else { "bottom_first" };
            let message =
                format!("the warp is read with warp_holds = {holds:?} and warp_rows = {rows:?}");
            let help = "if the grid pattern looks wrong, set both for its channel in a TOML rig";
            reading.tell(Problem::new(Code::Guess, message).file(&self.name).help(help).warning());
        }
        Warp { grid: Some(self), ..warp }
    }
}
