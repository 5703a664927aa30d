//! Following a reference from a row to a value of the row that it names, at random in a big table.

use crate::games::{Games, Sample};
use crate::race::{Outcome, race, timed};
use crate::{Result, SIZES};
use rowcast::{Game, internal};
use rowcast_tables::{Cell, Content};
use rusqlite::types::Value;
use rusqlite::{Connection, OpenFlags};
use std::cell::RefCell;

const ROUNDS: usize = 9;
/// Each round follows other references, so that none is still in the processor's cache.
const A_ROUND: usize = 10_000;

pub fn run(games: &Games) -> Result<Vec<Outcome>> {
    let cases = [Sample::Blocks, Sample::Items].map(|sample| SIZES.map(|rows| (sample, rows)));
    cases.as_flattened().iter().map(|&(sample, rows)| case(games, sample, rows)).collect()
}

fn case(games: &Games, sample: Sample, rows: usize) -> Result<Outcome> {
    let pack = games.sample(sample, rows)?;
    let game = Game::open(&pack)?;
    let content = internal::content(&game);
    let (table, column, sql) = match sample {
        Sample::Items => ("db_item", "made_from", "SELECT price FROM db_item WHERE id = ?"),
        _ => ("init_block", "material", "SELECT tile_size FROM db_material WHERE key = ?"),
    };
    let keys = keys(content, table, column)?;

    // SQLite is given every advantage: the whole file in its cache, and one long transaction.
    let flags = OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let db = Connection::open_with_flags(&pack, flags)?;
    db.execute_batch("PRAGMA cache_size = -1000000; BEGIN")?;
    db.query_row("PRAGMA quick_check", [], |_| Ok(()))?;
    let mut query = db.prepare(sql)?;

    let sums = RefCell::new([0.0; 2]);
    let ours = |round: usize| {
        let from = round * A_ROUND..(round + 1) * A_ROUND;
        timed(|| {
            sums.borrow_mut()[0] += match sample {
                Sample::Items => by_catalogue(content, from)?,
                _ => by_type(content, from),
            };
            Ok(())
        })
    };
    let theirs = |round: usize| {
        timed(|| {
            let value = |key| query.query_row([key], |row| row.get::<_, f64>(0));
            let values = keys[round * A_ROUND..][..A_ROUND].iter().map(value);
            sums.borrow_mut()[1] += values.sum::<rusqlite::Result<f64>>()?;
            Ok(())
        })
    };
    let [ours, theirs] = race(ROUNDS, ours, theirs)?.map(|it| it * 1e9 / A_ROUND as f64);
    let [our_sum, their_sum] = sums.into_inner();
    if our_sum != their_sum {
        return Err(format!("the two sides read different values: {our_sum}, {their_sum}").into());
    }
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
    Ok((0..(ROUNDS + 1) * A_ROUND).map(key).collect())
}

/// As the engine's systems follow a reference.
fn by_type(content: &Content, from: std::ops::Range<usize>) -> f64 {
    let blocks = content.blocks.iter().skip(from.start).take(from.len());
    blocks.map(|(_, block)| f64::from(content.materials[block.material].tile_size)).sum()
}

/// As a game's own tables are reached, by the numbers of their columns.
fn by_catalogue(content: &Content, from: std::ops::Range<usize>) -> Result<f64> {
    let table = content.catalogue().find("db_item")?;
    let schema = &content.catalogue()[table];
    let made_from = schema.references.iter().position(|it| it.target == table);
    let (made_from, price) = made_from.zip(schema.column("price")).ok_or("a column is missing")?;
    let parts = from.filter_map(|row| content.follow(table, row, made_from));
    Ok(parts.filter_map(|part| content.cell(table, part, price).as_number()).sum())
}
