//! How uneven the ticks of Outpost's playthrough are.

use crate::Result;
use crate::race::{Outcome, median, timed};
use rowcast::{Game, internal};
use rowcast_host::{Replay, Session};
use rowcast_tables::rows::ProgressOutcome;
use std::collections::BTreeMap;
use std::path::Path;

/// Each tick's time is its median over so many runs, which takes out the machine's own hitches.
const RUNS: usize = 5;
/// So many ticks on each side of a percentile say what its time goes on.
const NEAR: usize = 50;

/// Its seconds, and each system's milliseconds.
type Tick = (f64, Vec<(&'static str, f32)>);

/// All but those that change the level.
fn play(game: &Game, input: &Path) -> Result<Vec<Tick>> {
    let mut session = Session::new(internal::simulation(game, None, None)?)?;
    let (recording, _) = internal::input_file::read(input, internal::content(game))?;
    let (end, mut times) = (recording.changes.iter().map(|it| it.tick).max(), Vec::new());
    session.replay = Some(Replay::new(recording));
    while session.world.info.progress.outcome != ProgressOutcome::Won {
        let level = session.world.info.progress.level;
        let time = timed(|| Ok(session.tick()?))?;
        let frames = &mut session.profiler.frames;
        frames.end();
        let [systems, _] = frames.sums(frames.ended.back().ok_or("no frame has ended")?);
        times.extend((session.world.info.progress.level == level).then_some((time, systems)));
        if Some(session.now() / 2) > end {
            return Err("the playthrough does not win".into());
        }
    }
    Ok(times)
}

/// The systems that take most in these ticks, with their means.
fn largest(ticks: &[&Tick]) -> String {
    let mut sums = BTreeMap::<_, f32>::new();
    for (name, time) in ticks.iter().flat_map(|it| &it.1) {
        *sums.entry(name).or_default() += time * 1e3 / ticks.len() as f32;
    }
    let mut sums = Vec::from_iter(sums);
    sums.sort_by(|a, b| b.1.total_cmp(&a.1));
    Vec::from_iter(sums.iter().take(4).map(|(name, time)| format!("{name} {time:.0} us")))
        .join(", ")
}

pub fn run() -> Result<Vec<Outcome>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../content/outpost");
    let game = Game::open(&folder)?;
    let runs = (0..RUNS).map(|_| play(&game, &folder.join("playthrough.csv")));
    let runs = runs.collect::<Result<Vec<_>>>()?;
    let mut ticks = Vec::from_iter((0..runs[0].len()).map(|at| {
        let time = median(runs.iter().map(|it| it[at].0));
        runs.iter().map(|it| &it[at]).find(|it| it.0 == time).unwrap_or(&runs[0][at])
    }));
    ticks.sort_by(|a, b| a.0.total_cmp(&b.0));
    let [ours, theirs] = [99, 50].map(|it| {
        let at = ticks.len() * it / 100;
        eprintln!(
            "about percentile {it}: {}",
            largest(&ticks[at.saturating_sub(NEAR)..ticks.len().min(at + NEAR)])
        );
        ticks[at].0 * 1e6
    });
    let (name, baseline) = ("playthrough/p99".into(), "the median tick");
    Ok(vec![Outcome { name, baseline, ours, theirs, unit: "us", target: 3.0 }])
}
