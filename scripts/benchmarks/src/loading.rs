//! The time and the memory that opening a pack takes.

use crate::games::{Games, Sample};
use crate::race::{Outcome, race, timed};
use crate::{Result, SIZES, peak};
use rowcast::Game;
use rusqlite::types::Value;
use rusqlite::{Connection, OpenFlags};
use std::path::Path;

fn cases(games: &Games) -> impl Iterator<Item = (Sample, usize)> {
    Sample::ALL
        .into_iter()
        .flat_map(|sample| games.sizes(&SIZES).into_iter().map(move |rows| (sample, rows)))
}

pub fn time(games: &Games) -> Result<Vec<Outcome>> {
    let case = |(sample, rows)| {
        let pack = games.sample(sample, rows)?;
        let rounds = if rows == SIZES[0] { 15 } else { 5 };
        let ours = |_| timed(|| Ok(Game::open(&pack)?));
        let [ours, theirs] = race(rounds, ours, |_| timed(|| scan(&pack)))?.map(|it| it * 1e3);
        let (name, baseline) = (format!("load/{}/{rows}", sample.name()), "a bare SQLite scan");
        Ok(Outcome { name, baseline, ours, theirs, unit: "ms", target: 1.5 })
    };
    cases(games).map(case).collect()
}

/// Decodes every cell of every table into an owned value, and keeps none.
fn scan(pack: &Path) -> Result<()> {
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open_with_flags(pack, flags)?;
    let mut tables = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'")?;
    for table in tables.query_map([], |row| row.get::<_, String>(0))? {
        let mut query = db.prepare(&format!("SELECT * FROM {}", table?))?;
        let width = query.column_count();
        let mut rows = query.query([])?;
        while let Some(row) = rows.next()? {
            for column in 0..width {
                std::hint::black_box(row.get::<_, Value>(column)?);
            }
        }
    }
    Ok(())
}

pub fn memory(games: &Games) -> Result<Vec<Outcome>> {
    if !cfg!(target_os = "linux") {
        eprintln!("memory is measured only on Linux");
        return Ok(Vec::new());
    }
    let case = |(sample, rows)| {
        let bytes = peak::of(&games.sample(sample, rows)?)?;
        let [ours, theirs] = bytes.map(|bytes| bytes / f64::from(1 << 20));
        let (name, baseline) =
            (format!("memory/{}/{rows}", sample.name()), "the arrays' final size");
        Ok(Outcome { name, baseline, ours, theirs, unit: "MiB", target: 2.0 })
    };
    cases(games).map(case).collect()
}
