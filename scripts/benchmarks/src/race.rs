//! Times two contenders turn by turn, so that a busy moment on the machine slows both.

use crate::Result;
use std::time::Instant;

pub struct Outcome {
    pub name: String,
    pub baseline: &'static str,
    pub ours: f64,
    pub theirs: f64,
    pub unit: &'static str,
    /// The most that `ours / theirs` should be.
    pub target: f64,
}

/// The seconds that `work` takes. Dropping what it gives is not counted.
pub fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<f64> {
    let start = Instant::now();
    let _made = std::hint::black_box(work()?);
    Ok(start.elapsed().as_secs_f64())
}

/// The medians of what `ours` and `theirs` measure. One more round first warms both up.
pub fn race(
    rounds: usize,
    mut ours: impl FnMut(usize) -> Result<f64>,
    mut theirs: impl FnMut(usize) -> Result<f64>,
) -> Result<[f64; 2]> {
    let mut figures = [Vec::new(), Vec::new()];
    for round in 0..=rounds {
        figures[0].push(ours(round)?);
        figures[1].push(theirs(round)?);
    }
    Ok(figures.map(|it| median(it.into_iter().skip(1))))
}

pub fn median(figures: impl IntoIterator<Item = f64>) -> f64 {
    let mut figures = Vec::from_iter(figures);
    figures.sort_by(f64::total_cmp);
    figures.get(figures.len() / 2).copied().unwrap_or(f64::NAN)
}
