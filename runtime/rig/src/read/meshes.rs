//! Warps in text files, which are Bourke's and OBJ, and masks.

use super::Reading;
use super::files::{extension, text_of};
use super::pfm::{Layout, Pfm};
use crate::mesh::Knot;
use crate::{Mask, Warp};
use glam::Vec2;
use rowcast_assets::Image;
use rowcast_tables::{Code, Problem};
use std::sync::Arc;

const MOST_TRIANGLES: usize = 2_000_000;
/// About the most that one takes, as a warp and as a mesh.
const TRIANGLE_BYTES: u64 = 200;
/// No place in a warp is further out than this many pictures.
pub const FURTHEST: f32 = 1000.0;

pub fn mask(reading: &Reading, bytes: &[u8], gamma: Option<f32>) -> Result<Mask, Problem> {
    reading.spend(
        Image::size_of(bytes).map_or(0, |[width, height]| u64::from(width) * u64::from(height) * 4),
    )?;
    Ok(Mask { image: Arc::new(Image::decode(bytes)?), gamma })
}

/// `size` is that of the output.
pub fn read(
    reading: &Reading,
    (name, bytes): (&str, &[u8]),
    size: [u32; 2],
    layout: Layout,
) -> Result<Warp, Problem> {
    // What a mesh takes is known only once it is read, so none is begun over the budget.
    reading.spend(0)?;
    let warp = match &*extension(name) {
        "data" => bourke(&text_of(bytes), size[0] as f32 / size[1] as f32)?,
        "obj" => obj(&text_of(bytes))?,
        "pfm" => Pfm::read(name, bytes)?.warp(reading, layout),
        other => {
            let problem = Problem::new(
                Code::Unsupported,
                format!("a warp in a .{other} file is not supported"),
            );
            return Err(problem.help("export it as MPCDI, PFM, OBJ or Bourke's .data"));
        }
    };
    reading.spend(warp.triangles.len() as u64 * TRIANGLE_BYTES)?;
    match warp.triangles.len() {
        0 => Err(Problem::new(Code::Rig, "the warp has nothing to draw")),
        1..=MOST_TRIANGLES => Ok(warp),
        _ => {
            Err(Problem::new(Code::Limit, format!("a warp has at most {MOST_TRIANGLES} triangles")))
        }
    }
}

/// The words of each line that has any, with its number.
fn lines(text: &str) -> impl Iterator<Item = (u32, Vec<&str>)> {
    let words = text.lines().map(|it| it.split('#').next().unwrap_or_default().split_whitespace());
    (1..).zip(words.map(Vec::from_iter)).filter(|it| !it.1.is_empty())
}

fn mistake(line: u32, words: impl Into<String>) -> Problem {
    Problem::new(Code::Rig, words).line(line)
}

/// The first few words, of which a writer may have used decimal commas.
fn numbers<const N: usize>(line: u32, words: &[&str]) -> Result<[f32; N], Problem> {
    let number = |it: &&str| it.replace(',', ".").parse().ok().filter(|it: &f32| it.is_finite());
    let all: Option<Vec<_>> = words.iter().take(N).map(number).collect();
    let all = all.and_then(|it| it.try_into().ok());
    all.ok_or_else(|| {
        mistake(line, format!("the line must have {}", rowcast_tables::counted(N, "number")))
    })
}

fn near(line: u32, place: Vec2) -> Result<Vec2, Problem> {
    match place.abs().max_element() <= FURTHEST {
        true => Ok(place),
        false => Err(mistake(line, "the point is far outside the picture")),
    }
}

fn bourke(text: &str, shape: f32) -> Result<Warp, Problem> {
    let mut lines = lines(text);
    let mut next = || lines.next().ok_or_else(|| Problem::new(Code::Rig, "the warp is cut short"));
    let (line, words) = next()?;
    let is_polar = match numbers(line, &words)? {
        [kind @ (1.0 | 2.0)] => kind == 1.0,
        _ => return Err(mistake(line, "the first line must be 1 for polar or 2 for rectangular")),
    };
    let (line, words) = next()?;
    let [width, height] = numbers(line, &words)?.map(|it| it as usize);
    if width.min(height) < 2 || width.saturating_mul(height) > MOST_TRIANGLES / 2 {
        let most = MOST_TRIANGLES / 2;
        return Err(mistake(
            line,
            format!("the grid must be at least 2 by 2, and have at most {most} points"),
        ));
    }
    let (mut knots, mut reach, mut ends) = (Vec::new(), 0.0_f32, 0);
    for _ in 0..width * height {
        let (line, words) = next()?;
        let [x, y, u, v, intensity] = numbers(line, &words)?;
        let (at, place) = (near(line, Vec2::new(x, y))?, Vec2::new(u, v));
        if x.abs() > reach + 1e-4 {
            (reach, ends) = (x.abs(), 0);
        }
        ends += usize::from(x.abs() > reach - 1e-4);
        let is_drawn =
            intensity >= 0.0 && place.min_element() >= -1e-3 && place.max_element() <= 1.001;
        knots.push(is_drawn.then_some(Knot { at, place, intensity }));
    }
    // A grid that is even across ends at the output's sides, whatever shape it was made for.
    let shape = if ends >= height && !is_polar { reach.max(1e-3) } else { shape };
    knots.iter_mut().flatten().for_each(|it| it.at = it.at / Vec2::new(shape, 1.0) / 2.0 + 0.5);
    if !is_polar {
        return Ok(Warp::grid(width, &knots));
    }
    // Each row is a ring, which closes on its first point.
    let rings = knots.chunks(width).flat_map(|it| it.iter().chain(&it[..1]).copied());
    Ok(Warp::grid(width + 1, &Vec::from_iter(rings)))
}

fn obj(text: &str) -> Result<Warp, Problem> {
    let (mut points, mut places, mut warp) = (Vec::new(), Vec::new(), Warp::default());
    for (line, words) in lines(text) {
        let pair = || near(line, numbers(line, &words[1..])?.into());
        match words[0] {
            "v" => points.push(pair()? / 2.0 + 0.5),
            "vt" => places.push(pair()?),
            "f" if warp.triangles.len() <= MOST_TRIANGLES => {
                let first = warp.knots.len() as u32;
                for corner in &words[1..] {
                    let mut indices = corner.split('/');
                    let point = indices.next().unwrap_or_default();
                    let place = indices.next().filter(|it| !it.is_empty()).unwrap_or(point);
                    let found = indexed(&points, point).zip(indexed(&places, place));
                    let (at, place) = found.ok_or_else(|| {
                        mistake(line, "the face names a `v` or a `vt` that is not there")
                    })?;
                    warp.knots.push(Knot { at, place, intensity: 1.0 });
                }
                let fan = first + 2..warp.knots.len() as u32;
                warp.triangles.extend(fan.map(|it| [first, it - 1, it]));
            }
            _ => {}
        }
    }
    Ok(warp)
}

/// From 1, or back from -1.
fn indexed(all: &[Vec2], index: &str) -> Option<Vec2> {
    let index: isize = index.parse().ok()?;
    all.get(if index < 0 {
        all.len().checked_add_signed(index)?
    } else {
        (index as usize).checked_sub(1)?
    })
    .copied()
}
