//! The profiler's overlay: a bar for each of the latest frames, and a table of their figures.

use super::{Frames, RECENT};
use crate::session::Drawn;
use glam::{Vec2, Vec4};
use rowcast_ui::{Picture, Placard, Rect};
use std::time::{Duration, Instant};

/// Figures that change faster cannot be read.
const INTERVAL: Duration = Duration::from_millis(200);
const SHADE: Vec4 = Vec4::new(0.0, 0.0, 0.0, 0.85);
const INK: Vec4 = Vec4::new(0.8, 0.8, 0.8, 1.0);
const HEADING: Vec4 = Vec4::new(1.0, 0.65, 0.15, 1.0);
/// In pixels.
const LINE: f32 = 15.0;
const LETTERS: f32 = 12.0;
const COLUMN: f32 = 225.0;
const GRAPH: f32 = 50.0;
const MARGIN: f32 = 8.0;
/// A frame at 60 a second, in milliseconds.
const SMOOTH: f32 = 1000.0 / 60.0;

type Line = ([String; 3], Vec4);

#[derive(Default)]
pub struct Panel {
    placard: Placard,
    made: Option<(Instant, [u32; 2])>,
}

fn heading(words: [&str; 3]) -> Line {
    (words.map(String::from), HEADING)
}

fn columns(frames: &Frames, drawn: &Drawn) -> [Vec<Line>; 2] {
    let [systems, passes] = frames.summary().map(|all| {
        all.into_iter().map(|(name, mean, most)| {
            ([name.into(), format!("{mean:.2}"), format!("{most:.1}")], INK)
        })
    });
    let figure =
        |name: &str, figure: String| ([name.replace('_', " "), String::new(), figure], INK);
    let mut right = vec![heading(["GPU, ms", "mean", "most"])];
    right.extend(passes);
    right.push(heading(["This frame", "", ""]));
    right.extend(drawn.stats.named().map(|(name, count)| figure(name, count.to_string())));
    right.push(heading(["Memory", "", "MiB"]));
    right.extend(
        drawn
            .memory_by_kind()
            .map(|(name, bytes)| figure(name, format!("{:.1}", bytes as f64 / 1048576.0))),
    );
    [[heading(["CPU, ms", "mean", "most"])].into_iter().chain(systems).collect(), right]
}

impl Panel {
    /// For a picture of this size, in whose upper right corner it lies.
    pub fn picture(&mut self, frames: &Frames, drawn: &Drawn, size: [u32; 2]) -> Picture<'_> {
        if self.made.is_none_or(|it| it.0.elapsed() > INTERVAL || it.1 != size) {
            self.made = Some((Instant::now(), size));
            self.lay_out(frames, drawn, Vec2::from(size.map(|it| it as f32)));
        }
        self.placard.picture()
    }

    fn lay_out(&mut self, frames: &Frames, drawn: &Drawn, size: Vec2) {
        let (columns, placard) = (columns(frames, drawn), &mut self.placard);
        let lines = columns[0].len().max(columns[1].len()) as f32 + 3.0;
        let own = Vec2::new(2.0 * COLUMN + MARGIN, GRAPH + lines * LINE + MARGIN) + 2.0 * MARGIN;
        let size = size * (own / size).max_element().max(1.0);
        placard.clear(size);
        placard.fill(Rect::at(Vec2::new(size.x - own.x, 0.0), own), SHADE);
        let (corner, width) = (Vec2::new(size.x - own.x + MARGIN, MARGIN), own.x - 2.0 * MARGIN);

        let mut times = Vec::from_iter(frames.ended.iter().map(|it| it.duration));
        times.sort_by(f32::total_cmp);
        let [median, slow] =
            [50, 99].map(|it| times.get(times.len() * it / 100).copied().unwrap_or(0.0));
        let titles = [
            format!(
                "{median:.1} ms a frame; 99% within {slow:.1} ms; over the last {}",
                times.len()
            ),
            format!("{} quality, {} lighting", drawn.quality, drawn.lighting.word()),
            drawn.adapter.clone(),
        ];
        for (at, title) in titles.iter().enumerate() {
            placard.write(
                title,
                LETTERS,
                (Rect::at(corner + Vec2::Y * LINE * at as f32, Vec2::new(width, LINE)), 0.0),
                INK,
            );
        }
        let (foot, tallest) =
            (corner + Vec2::Y * (3.0 * LINE + GRAPH), (2.0 * median).max(2.0 * SMOOTH));
        for (at, frame) in frames.ended.iter().enumerate() {
            let bar = Vec2::new(width / RECENT as f32, (frame.duration / tallest).min(1.0) * GRAPH);
            let colour = if frame.duration > SMOOTH {
                Vec4::new(0.9, 0.3, 0.1, 1.0)
            } else {
                Vec4::new(0.15, 0.7, 0.2, 1.0)
            };
            placard.fill(Rect::at(foot + bar * Vec2::new(at as f32, -1.0), bar), colour);
        }
        placard.fill(
            Rect::at(foot - Vec2::Y * (SMOOTH / tallest * GRAPH).round(), Vec2::new(width, 1.0)),
            INK,
        );

        for (across, column) in columns.iter().enumerate() {
            for (down, (cells, colour)) in column.iter().enumerate() {
                let start = foot
                    + Vec2::new(across as f32 * (COLUMN + MARGIN), MARGIN + down as f32 * LINE);
                for (cell, (end, align)) in
                    cells.iter().zip([(COLUMN, 0.0), (COLUMN - 65.0, 1.0), (COLUMN - MARGIN, 1.0)])
                {
                    placard.write(
                        cell,
                        LETTERS,
                        (Rect::at(start, Vec2::new(end, LINE)), align),
                        *colour,
                    );
                }
            }
        }
    }
}
