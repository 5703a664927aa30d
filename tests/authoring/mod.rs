//! From what authors save to a game's tables, and back.

mod databases;
mod declarations;
mod explain;
mod export;
mod import;
mod limits;
mod mutation;
mod office;
mod outside;
mod patterns;
mod rebuilding;
mod round_trip;
mod sheets;
mod sql;
mod watch;
mod workbooks;

use crate::fixture::Folder;

const FOES: &str = "CREATE TABLE db_foe (
    key TEXT PRIMARY KEY, max_health INTEGER NOT NULL, speed REAL DEFAULT 1,
    flies BOOLEAN, taunt TEXT
);";
const CLEAN: &str = "key,max_health,speed,flies,taunt\nbat,7,0.25,1,Hé\nogre,1234,,0,\n";

/// A game with the table `db_foe`, and this file in `tables/`.
fn foes_in(name: &str, bytes: impl AsRef<[u8]>) -> Folder {
    Folder::empty().schema(FOES).with(&format!("tables/{name}"), bytes)
}

fn foes(sheet: impl AsRef<[u8]>) -> Folder {
    foes_in("db_foe.csv", sheet)
}
