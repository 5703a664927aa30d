//! Following a reference from a row to a value of the row that it names, at random in a big table.

use crate::games::{Games, Sample};
use crate::race::{Outcome, race, timed};
use crate::{Result, SIZES};
use rowcast::{Game, internal};
use rowcast_tables::{Cell, Content};
use rusqlite::types::Value;
use rusqlite::{Connection, OpenFlags};
use std::hint::black_box;

const ROUNDS: usize = 9;
/// In a round we follow every row's reference this many times, and SQLite makes so many queries.
/// Each turn is then long enough to refill the processor's caches after the other side's.
const PASSES: usize = 10;
const QUERIES: usize = 100_000;

pub fn run(games: &Games) -> Result<Vec<Outcome>> {
    let cases = |sample| games.sizes(&SIZES).into_iter().map(move |rows| case(games, sample, rows));
    [Sample::Blocks, Sample::Items].into_iter().flat_map(cases).collect()
}

fn case(games: &Games, sample: Sample, rows: usize) -> Result<Outcome> {
    let pack = games.sample(sample, rows)?;
    let game = Game::open(&pack)?;
    let content = internal::content(&game);
    let (table, column, sql) = match sample {
        Sample::Items => ("db_ware", "made_from", "SELECT price FROM db_ware WHERE id = ?"),
        _ => ("init_block", "material", "SELECT tile_size FROM db_material WHERE key = ?"),
    };
    let keys = keys(content, table, column)?;

    // SQLite is given every advantage: the whole file in its cache, and one long transaction.
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open_with_flags(&pack, flags)?;
    db.execute_batch("PRAGMA cache_size = -1000000; BEGIN")?;
    db.query_row("PRAGMA quick_check", [], |_| Ok(()))?;
    let mut query = db.prepare(sql)?;

    let follow = |count| match sample {
        Sample::Items => by_catalogue(content, count),
        _ => Ok(by_type(content, count)),
    };
    let mut ask = |keys: &[Value]| -> Result<f64> {
        let values = keys.iter().map(|key| query.query_row([key], |row| row.get::<_, f64>(0)));
        Ok(values.sum::<rusqlite::Result<_>>()?)
    };
    if follow(QUERIES)? != ask(&keys[..QUERIES])? {
        return Err("the two sides read different values".into());
    }
    let passes = || (0..PASSES).map(|_| follow(black_box(rows))).sum::<Result<f64>>();
    let ours = |_| Ok(timed(passes)? / (PASSES * rows) as f64);
    let theirs =
        |round| Ok(timed(|| ask(&keys[round * QUERIES % rows..][..QUERIES]))? / QUERIES as f64);
    let [ours, theirs] = race(ROUNDS, ours, theirs)?.map(|seconds| seconds * 1e9);
    let (name, baseline) = (format!("reference/{}/{rows}", sample.name()), "a prepared query");
    Ok(Outcome { name, baseline, ours, theirs, unit: "ns", target: 0.01 })
}

/// The keys in a column, as SQLite is given them.
fn keys(content: &Content, table: &str, column: &str) -> Result<Vec<Value>> {
    let table = content.catalogue().find(table)?;
    let column = content.catalogue()[table].column(column).ok_or("the column is missing")?;
    let key = |row| match content.cell(table, row, column) {
        Cell::Integer(key) => Value::Integer(key),
        key => Value::Text(key.to_string()),
    };
    Ok((0..content.row_count(table)).map(key).collect())
}

/// As the engine's systems follow a reference.
fn by_type(content: &Content, count: usize) -> f64 {
    let blocks = content.blocks.iter().take(count);
    blocks.map(|(_, block)| f64::from(content.materials[block.material].tile_size)).sum()
}

/// As a game's own tables are reached, by the numbers of their columns.
fn by_catalogue(content: &Content, count: usize) -> Result<f64> {
    let table = content.catalogue().find("db_ware")?;
    let schema = &content.catalogue()[table];
    let made_from = schema.references.iter().position(|it| it.target == table);
    let (made_from, price) = made_from.zip(schema.column("price")).ok_or("a column is missing")?;
    let (made_from, price) = (content.reference(table, made_from), content.column(table, price));
    Ok((0..count).filter_map(|row| price.get(made_from.follow(row)?).as_number()).sum())
}
