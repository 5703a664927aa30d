//! A script reads cells, against reading the fields of plain Luau tables. Each side is a whole tick
//! whose one handler does nothing else.

use crate::Result;
use crate::games::{Games, sheet};
use crate::race::{Outcome, race, timed};
use rowcast::{Game, World};

const ROWS: usize = 1000;
const ROUNDS: usize = 21;
/// A turn of a loop is a step, which costs several reads, so each turn holds this many.
const READS_A_TURN: usize = 100;

/// Its name, our read, the plain one, and how many times a tick goes over all the rows.
const CASES: [(&str, &str, &str, usize); 4] = [
    ("fixed", "fixed.c#", "plain.c#", 20),
    ("fixed/by-key", "db_wide[id].c#", "plains[id].c#", 20),
    ("info", "changing.c#", "plain.c#", 20),
    ("info/by-key", "info_wide[id].c#", "plains[id].c#", 20),
];
const COLUMNS: usize = 10;

/// With one pass every row has changed, and each read is the first since. Otherwise one in 100 has.
fn files(rows: usize, read: &str, passes: usize, reads: usize) -> [(&'static str, String); 4] {
    let each = |text: &str, count: usize| {
        String::from_iter((0..count).map(|it| text.replace('#', &(it % COLUMNS).to_string())))
    };
    let columns = each(", c# INTEGER NOT NULL DEFAULT 1", COLUMNS);
    let table = |name| format!("CREATE TABLE {name} (n INTEGER PRIMARY KEY{columns}) STRICT;");
    let script = include_str!("reading.luau")
        .replace("ROWS", &rows.to_string())
        .replace("PASSES", &passes.to_string())
        .replace("CHANGED", &(if passes == 1 { rows } else { rows / 100 }).to_string())
        .replace("FIELDS", &each("c# = 1, ", COLUMNS))
        .replace("READS", &each(&format!(" + {read}"), reads));
    [
        ("schema/wide.sql", table("db_wide") + &table("info_wide")),
        ("tables/db_wide.csv", sheet("n", rows, |it| (it + 1).to_string())),
        ("tables/db_setting.csv", "script_steps\n100000000".into()),
        ("scripts/reading.luau", script),
    ]
}

fn case(
    games: &Games,
    (name, ours, theirs, passes): (&str, &str, &str, usize),
    reads: usize,
) -> Result<Outcome> {
    let rows = games.scaled(ROWS);
    let world = |side: &str, read| -> Result<World> {
        let name = format!("script-{}-{side}", name.replace('/', "-"));
        let mut world =
            World::new(&Game::open(games.write(&name, files(rows, read, passes, reads))?)?)?;
        world.tick()?;
        Ok(world)
    };
    let tick = |world: &mut World| {
        world.tick()?;
        let seconds = timed(|| Ok(world.tick()?))?;
        world.take_script_errors().pop().map_or(Ok(seconds), |problem| Err(problem.into()))
    };
    let (mut ours, mut theirs) = (world("ours", ours)?, world("plain", theirs)?);
    let [ours, theirs] = race(games.rounds(ROUNDS), |_| tick(&mut ours), |_| tick(&mut theirs))?
        .map(|seconds| seconds * 1e9 / (rows * passes * reads) as f64);
    let (name, baseline) = (format!("script/{name}"), "a plain Luau table's field");
    Ok(Outcome { name, baseline, ours, theirs, unit: "ns", target: 5.0 })
}

pub fn run(games: &Games) -> Result<Vec<Outcome>> {
    let often = CASES.into_iter().map(|it| case(games, it, READS_A_TURN));
    let once = case(games, ("info/first-read", "changing.c#", "plain.c#", 1), COLUMNS);
    often.chain([once]).collect()
}
