//! How uneven the ticks of Outpost's playthrough are.

use crate::Result;
use crate::race::{Outcome, median, timed};
use rowcast::{Game, internal};
use rowcast_host::{Replay, Session};
use rowcast_tables::rows::ProgressOutcome;
use std::path::Path;

/// Each tick's time is its median over so many runs, which takes out the machine's own hitches.
const RUNS: usize = 5;

/// The seconds of each tick, but for those that change the level.
fn play(game: &Game, input: &Path) -> Result<Vec<f64>> {
    let mut session = Session::new(internal::simulation(game, None, None)?)?;
    let (recording, _) = internal::input_file::read(input, internal::content(game))?;
    let (end, mut times) = (recording.changes.iter().map(|it| it.tick).max(), Vec::new());
    session.replay = Some(Replay::new(recording));
    while session.world.info.progress.outcome != ProgressOutcome::Won {
        let level = session.world.info.progress.level;
        let time = timed(|| Ok(session.tick()?))?;
        times.extend((session.world.info.progress.level == level).then_some(time));
        if Some(session.now() / 2) > end {
            return Err("the playthrough does not win".into());
        }
    }
    Ok(times)
}

pub fn run() -> Result<Vec<Outcome>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../content/outpost");
    let game = Game::open(&folder)?;
    let runs = (0..RUNS).map(|_| play(&game, &folder.join("playthrough.csv")));
    let runs = runs.collect::<Result<Vec<_>>>()?;
    let mut ticks =
        Vec::from_iter((0..runs[0].len()).map(|at| median(runs.iter().map(|it| it[at]))));
    ticks.sort_by(f64::total_cmp);
    let [ours, theirs] = [99, 50].map(|it| ticks[ticks.len() * it / 100] * 1e6);
    let (name, baseline) = ("playthrough/p99".into(), "the median tick");
    Ok(vec![Outcome { name, baseline, ours, theirs, unit: "us", target: 3.0 }])
}
