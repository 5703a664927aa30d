//! The time from one changed cell to a world that plays with it, in a game of 100 tables.

use crate::Result;
use crate::games::{Games, sheet};
use crate::race::{Outcome, race, timed};
use fastrand::Rng;
use rowcast::internal;
use rowcast_author::{Builder, Format};
use rowcast_host::Session;
use rowcast_store::write_file;
use std::path::Path;
use std::time::Duration;

const TABLES: usize = 100;
const ROWS: usize = 1000;
/// The table whose cell changes. The next one refers to it.
const CHANGED: usize = TABLES / 2;
/// A file that is younger than this is read and hashed by every build.
const SETTLING: Duration = Duration::from_millis(2100);

fn schema() -> String {
    let table = |number: usize| {
        include_str!("chained.sql")
            .replace("db_this", &format!("db_t{number}"))
            .replace("db_previous", &format!("db_t{}", number.saturating_sub(1)))
    };
    (0..TABLES).map(table).collect()
}

/// `first` is the name and the price of its first row.
fn rows(games: &Games, table: usize, first: (&str, usize)) -> String {
    let (mut random, count) = (Rng::with_seed(table as u64), games.scaled(ROWS));
    sheet("key,name,source,price,weight,rare", count, |row| {
        let own = format!("Thing {row} of table {table}");
        let (name, price) = if row == 0 { first } else { (&*own, row) };
        format!(
            "thing_{row},{name},thing_{},{price},{},{}",
            random.usize(..count),
            random.f32(),
            random.bool()
        )
    })
}

pub fn run(games: &Games) -> Result<Vec<Outcome>> {
    let tables = (0..TABLES)
        .map(|table| (format!("tables/db_t{table}.csv"), rows(games, table, ("First", 0))));
    let sheets = games.write("sheets", tables.chain([("schema/own.sql".into(), schema())]))?;
    let change = |first: (&str, usize)| {
        write_file(
            &sheets.join(format!("tables/db_t{CHANGED}.csv")),
            rows(games, CHANGED, first).as_bytes(),
        )
    };

    let book = games.write("book", [("schema/own.sql", schema())])?;
    std::fs::remove_dir_all(book.join("tables"))?;
    let save_book = |first: (&str, usize)| -> Result<()> {
        change(first)?;
        let exported = internal::open(&sheets, &|_| {})?
            .into_tables()?
            .export(&internal::engine(), Format::Xlsx)?;
        Ok(exported
            .files
            .iter()
            .try_for_each(|(name, bytes)| write_file(&book.join("tables").join(name), bytes))?)
    };
    Ok(vec![
        measure(games, "reload/csv", &sheets, |round| Ok(change(("First", round))?))?,
        measure(games, "reload/xlsx/number", &book, |round| save_book(("First", round)))?,
        // A text that comes and goes renumbers those of every later sheet.
        measure(games, "reload/xlsx/text", &book, |round| {
            save_book((["First", "thing_0"][round % 2], 0))
        })?,
    ])
}

/// `save` writes the folder's files with a cell that differs for each number.
fn measure(
    games: &Games,
    name: &str,
    folder: &Path,
    save: impl Fn(usize) -> Result<()>,
) -> Result<Outcome> {
    save(0)?;
    std::thread::sleep(SETTLING);
    let mut builder = Builder::new(internal::engine(), folder);
    let first = internal::Opened::from(builder.build(&|_| {})?);
    let mut session = Session::new(internal::simulation(&first.game, None, None)?)?;
    let reload = |round: usize| {
        let before = session.world.content().hash();
        save(round + 1)?;
        let time = timed(|| {
            let built = builder.build(&|_| {})?;
            Ok(session.reload(built.content, built.assets)?)
        });
        if session.world.content().hash() == before {
            Err("the change was not taken".into())
        } else {
            time
        }
    };
    let clean = |_| timed(|| Ok(Builder::new(internal::engine(), folder).build(&|_| {})?));
    let [ours, theirs] = race(games.rounds(7), reload, clean)?.map(|it| it * 1e3);
    Ok(Outcome {
        name: name.into(),
        baseline: "a clean build",
        ours,
        theirs,
        unit: "ms",
        target: 0.1,
    })
}
