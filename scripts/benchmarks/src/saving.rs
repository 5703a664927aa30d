//! A whole save, and the part of it that the loop waits for, against bare inserts of the same rows.

use crate::Result;
use crate::games::Games;
use crate::race::{Outcome, race, timed};
use rowcast::{Game, World, internal};
use rowcast_host::Session;
use rusqlite::types::Value;
use rusqlite::{Connection, params_from_iter};
use std::fs;
use std::path::Path;

const ROUNDS: usize = 21;
const SCHEMA: &str = "CREATE TABLE info_note (
    id INTEGER PRIMARY KEY, item TEXT NOT NULL REFERENCES db_item, text TEXT NOT NULL,
    count INTEGER NOT NULL, x REAL NOT NULL, y REAL NOT NULL, z REAL NOT NULL) STRICT;";

/// A table, and how to fill it for each `n`.
const CASES: [(&str, &str); 2] = [
    ("info_pickup", "(id, item, level, count, x, y, z) SELECT n, 'coin', 'level', 1 + n % 9"),
    ("info_note", "SELECT n, 'coin', 'Note number ' || n, n % 9"),
];

/// Plays on from a save that has been given these rows.
fn session(game: &Game, save: &Path, (table, fill): (&str, &str), rows: usize) -> Result<Session> {
    World::new(game)?.save(save)?;
    Connection::open(save)?.execute_batch(&format!(
        "WITH numbers (n) AS (SELECT 100 UNION ALL SELECT n + 1 FROM numbers LIMIT {rows})
         INSERT INTO {table} {fill}, n * 0.37, n % 7 * 0.1, n % 1000 * 1.3 FROM numbers;
         UPDATE info_counter SET next_id = 100 + {rows}"
    ))?;
    Ok(Session::new(internal::load(game, save)?.world)?)
}

/// Into a new file, in one transaction, with no journal and no sync.
fn inserting(save: &Path, table: &str) -> Result<impl Fn() -> Result<f64>> {
    let (db, path) = (Connection::open(save)?, save.with_extension("bare"));
    let sql = "SELECT sql FROM sqlite_schema WHERE name = ?";
    let declaration: String = db.query_row(sql, [table], |row| row.get(0))?;
    let mut select = db.prepare(&format!("SELECT * FROM {table}"))?;
    let width = select.column_count();
    let rows = select.query_map([], |row| (0..width).map(|it| row.get(it)).collect())?;
    let rows: Vec<Vec<Value>> = rows.collect::<rusqlite::Result<_>>()?;
    let insert = format!("INSERT INTO {table} VALUES ({})", vec!["?"; width].join(", "));
    Ok(move || {
        fs::remove_file(&path).ok();
        timed(|| {
            let db = Connection::open(&path)?;
            let start =
                "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA foreign_keys = OFF";
            db.execute_batch(&format!("{start}; BEGIN; {declaration}"))?;
            let mut insert = db.prepare(&insert)?;
            rows.iter().try_for_each(|row| insert.execute(params_from_iter(row)).map(drop))?;
            Ok(db.execute_batch("COMMIT")?)
        })
    })
}

pub fn run(games: &Games) -> Result<Vec<Outcome>> {
    let files = [("schema/notes.sql", SCHEMA), ("tables/db_item.csv", "key\ncoin")];
    let folder = games.write("saving", files)?;
    let (game, save, mut all) = (Game::open(&folder)?, folder.join("a.save"), Vec::new());
    for (case, rows) in CASES
        .into_iter()
        .flat_map(|it| games.sizes(&[10_000, 100_000]).into_iter().map(move |rows| (it, rows)))
    {
        let mut session = session(&game, &save, case, rows)?;
        let bare = inserting(&save, case.0)?;
        for (part, target) in [("whole", 1.5), ("loop", 0.1)] {
            let ours = |_| {
                let begun = timed(|| {
                    session.save(&save);
                    Ok(session.start_saves(&mut ())?)
                })?;
                let rest = timed(|| Ok(session.finish_saves(&mut ())?))?;
                let seconds = if part == "loop" { begun } else { begun + rest };
                session.saves.failures.pop().map_or(Ok(seconds), |problem| Err(problem.into()))
            };
            let [ours, theirs] = race(ROUNDS, ours, |_| bare())?.map(|it| it * 1e3);
            let (name, baseline) = (format!("save/{part}/{}/{rows}", case.0), "bare inserts");
            all.push(Outcome { name, baseline, ours, theirs, unit: "ms", target });
        }
    }
    Ok(all)
}
